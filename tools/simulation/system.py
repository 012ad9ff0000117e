"""All that lies under the game's own code, and where each part is put in the real one's place."""

import asyncio
import os
import tempfile
from collections.abc import Callable, Coroutine, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

from lantern.protocol.snapshot import Reason
from tools.simulation import sockets
from tools.simulation.clock import Clock, running
from tools.simulation.disks import Disks
from tools.simulation.network import Network
from tools.simulation.pipes import Pipes
from tools.simulation.signatures import Signatures

_Close = Callable[[Reason, float], Coroutine[Any, Any, None]]

_DUSK = datetime(2026, 3, 1, 19, tzinfo=UTC)
_LINK_TICK, _LOBBY_TICK = 0.2, 0.5
"""The game looks at its links and its lobby more often. Fewer looks only make a run quicker."""


class System:
    """One clock, one network, and a disk for each address. No real socket is opened."""

    def __init__(self, rng: Random, latency: float, root: Path) -> None:
        self.rng, self.clock = rng, Clock()
        self.network = Network(self.clock, rng, latency)
        self.pipes, self.sockets = Pipes(self.network), sockets.Sockets(self.network)
        self.disks, self.signatures = Disks(root, rng), Signatures()

    def end_process(self, *, closes_sockets: bool = True, closes_pipes: bool = False) -> None:
        """The running one. Its system closes its sockets, unless the power has gone."""
        process = running()
        self.pipes.silence(process, tell=closes_pipes)
        if closes_sockets:
            self.sockets.reset(process)
        process.wakes_at = float("inf")

    def stand_ins(self) -> dict[str, object]:
        def stamp() -> str:
            return f"{_DUSK + timedelta(seconds=self.clock.now):%Y-%m-%d_%H-%M-%SZ}"

        return {
            "time.monotonic": lambda: self.clock.now,
            "lantern.play.clock._seconds_asleep": lambda: running().slept,
            "lantern.storage.history.stamp": stamp,
            "lantern.play.online.NetworkThread": lambda close, failed: _NetworkThread(self, close),
            "secrets.token_bytes": self.rng.randbytes,
            "lantern.protocol.ledger.is_signed": self.signatures.is_signed,
            "lantern.play.visit.is_signed": self.signatures.is_signed,
            "lantern.net.link.mesh._TICK": _LINK_TICK,
            "lantern.play.visit._TICK": _LOBBY_TICK,
            "lantern.net.link.link.Pipe": self.pipes.make,
            "lantern.play.host_visit.Advertiser": _Unlisted,
            "socket.create_server": self.sockets.listen,
            "signalling.server.serve": sockets.serve,
            "signalling.server._Metered": sockets.WebSocket,
            "signalling.client._connect": self.sockets.reach,
            "signalling.client.connect": self.sockets.connect,
            "signalling.connection.broadcast": sockets.broadcast,
            "lantern.storage.folders._home": self.disks.home,
            "lantern.storage.files.create": self.disks.create,
            "lantern.storage.files.extend": self.disks.extend,
            "lantern.storage.background.start": self.disks.start,
            "lantern.storage.background.closing": self.disks,
            "os.fsync": lambda descriptor: None,
        }


@contextmanager
def virtual_system(rng: Random, latency: float) -> Iterator[System]:
    """While this lasts, no real game may run in the same process."""
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="lantern-evening-")))
        system = System(rng, latency, root)
        # So the game asks for none of this machine's adapters.
        stack.enter_context(patch.dict(os.environ, LANTERN_NETWORK="loopback"))
        for name, stand_in in system.stand_ins().items():
            stack.enter_context(patch(name, stand_in))
        stack.callback(system.clock.stop)
        yield system


class _NetworkThread:
    """Once it has closed, its process exits."""

    def __init__(self, system: System, close: _Close) -> None:
        self._system, self._close = system, close
        self._process, self._is_stopping = running(), False

    def post(self, work: Callable[[], object]) -> None:
        self._process.call_soon(lambda: self._is_stopping or work())

    def stop(self, reason: Reason, patience: float) -> None:
        def begin() -> None:
            self._is_stopping = True
            self._process.create_task(self._close(reason, patience)).add_done_callback(self._exit)

        self.post(begin)

    def _exit(self, closing: asyncio.Task[None]) -> None:
        if self._process.is_checked:
            closing.result()
            self._system.disks.finish()
            self._system.end_process()


class _Unlisted:
    """Guests are given the address, so a table announces nothing."""

    obstacle = None

    def __init__(self, *unused: object) -> None:
        pass

    async def run(self) -> None:
        pass
