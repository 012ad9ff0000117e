"""Two real meshes on loopback, with signalling by hand and a way to lose packets."""

import asyncio
from contextlib import asynccontextmanager

from aiortc.rtcsctptransport import RTCSctpTransport

from lantern.net.link.mesh import Mesh
from tests.signalling.loop import new_credentials, until

VISIT = "ab" * 16


class End:
    def __init__(self, credentials):
        self.credentials, self.key = credentials, credentials.key
        self.mesh = Mesh(
            credentials,
            VISIT,
            addresses=lambda peer: self.addresses,
            signal=self.send_signal,
            received=lambda peer, payload: self.received.append(payload),
            aside=lambda peer, payload: self.asides.append(payload),
            lost=lambda peer, abused: self.lost.append("abused" if abused else "closed"),
            changed=lambda: None,
        )
        self.other = None
        self.signals, self.received, self.asides, self.lost = [], [], [], []
        self.addresses = ["127.0.0.1"]
        self.post = lambda signal: self.other.mesh.signalled(signal)

    @property
    def pipes(self):
        return list(self.mesh._links[self.other.key]._pipes.values())

    def send(self, payload):
        self.mesh.send(self.other.key, payload)

    def send_signal(self, signal):
        self.signals.append(signal)
        asyncio.get_running_loop().call_soon(self.post, signal)


@asynccontextmanager
async def pair():
    """The offering end and then the answering one. They begin to link at the next await."""
    both = sorted([new_credentials(), new_credentials()], key=lambda credentials: credentials.key)
    one, other = ends = [End(credentials) for credentials in both]
    one.other, other.other = other, one
    for end in ends:
        end.mesh.add_peers({end.other.key: VISIT})
    try:
        yield ends
    finally:
        for end in ends:
            await end.mesh.close(0)


async def linked(*ends):
    await until(lambda: all(end.mesh.linked for end in ends))


def lose_chunks(monkeypatch, is_lost):
    """Drops each outgoing SCTP chunk that `is_lost`, and returns the list that they go into."""
    real, lost = RTCSctpTransport._send_chunk, []

    async def send(transport, chunk, *args, **kwargs):
        if is_lost(transport, chunk):
            lost.append(chunk)
        else:
            await real(transport, chunk, *args, **kwargs)

    monkeypatch.setattr(RTCSctpTransport, "_send_chunk", send)
    return lost
