"""What a host's lobby and a guest's have in common: the roster, the mesh, and sessions over it.

Links outlast a session, so each payload starts with the number of the session that it is for.
Number 0 marks the host's notes about the lobby itself.
"""

import secrets
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from typing import Protocol

from lantern.net.mesh import Mesh
from lantern.net.notes import Member, Reopened, Report, Roster, Start
from lantern.protocol.charter import NONCE_BYTES
from lantern.protocol.keys import SigningKey, is_signed
from lantern.protocol.snapshot import Player
from signalling.adapters import adapters, nearby
from signalling.messages import Credentials, Signal, encode
from signalling.tasks import Tasks

_NUMBER_BYTES = 4
_EARLY_LIMIT = 64


class LobbyOwner(Protocol):
    def lobby_changed(self) -> None: ...

    def lobby_ended(self, problem: str) -> None:
        """There is no table to stay at, for the reason given."""

    def session_started(
        self, players: Sequence[Player], nonce: str, nonces: Sequence[str] | None
    ) -> None:
        """Only the host is given every seat's nonce."""

    def session_received(self, seat: int, data: bytes) -> None: ...
    def session_lost(self, seat: int, abused: bool) -> None: ...


class BaseLobby(ABC):
    def __init__(self, key: SigningKey, name: str, owner: LobbyOwner) -> None:
        self.table = ""
        self.roster: Roster | None = None
        """None until this seat is admitted."""
        self.ready = False
        self.key = key.public
        self._name, self._owner = name, owner
        self._credentials = Credentials(key.public, key.sign, is_signed)
        self._visit = secrets.token_hex(16)
        self._nonce = secrets.token_hex(NONCE_BYTES)
        self._mesh = Mesh(self._credentials, self._visit, self)
        self._tasks = Tasks()
        self._has_left = False
        self._session = 0
        self._seats: list[str] = []
        self._early: defaultdict[str, list[bytes]] = defaultdict(list)

    @property
    def is_open(self) -> bool:
        """Whether the roster is that of a session still to be played."""
        return self.roster is not None and self.roster.session > self._session

    @property
    @abstractmethod
    def can_play_again(self) -> bool: ...

    @abstractmethod
    def set_ready(self, ready: bool) -> None: ...

    @abstractmethod
    def session_ended(self) -> None: ...

    @abstractmethod
    def play_again(self) -> None: ...

    def send(self, seats: Sequence[int], data: bytes, *, beat: bool) -> None:
        payload = self._session.to_bytes(_NUMBER_BYTES) + data
        for seat in seats:
            self._mesh.send(self._seats[seat], payload, beat=beat)

    def leave(self) -> None:
        """Stops signalling at once. `close` must follow."""
        self._has_left = True
        self._mesh.is_forming = False
        self._tasks.cancel()

    async def close(self, patience: float) -> None:
        """Closes the links, once the peers have what was sent or `patience` has run out."""
        await self._mesh.close(patience)
        await self._tasks.wait()

    # What the mesh asks and tells.

    def link_addresses(self, peer: str) -> list[str]:
        """The address that signalling has shown to work, and then the home network's."""
        proven = self._signalling_address(peer)
        home = nearby(adapters())
        return list(dict.fromkeys([proven, *home] if proven else home))

    @abstractmethod
    def send_signal(self, signal: Signal) -> None: ...

    @abstractmethod
    def links_changed(self) -> None: ...

    def link_received(self, peer: str, payload: bytes) -> None:
        number, data = int.from_bytes(payload[:_NUMBER_BYTES]), payload[_NUMBER_BYTES:]
        if number == 0:
            self._note_received(peer, data)
        elif number == self._session and peer in self._seats:
            self._owner.session_received(self._seats.index(peer), data)
        elif self.roster and self.is_open and number == self.roster.session:
            # Another guest can hear of the start before this one does.
            self._early[peer].append(data)
            del self._early[peer][_EARLY_LIMIT:]

    def link_lost(self, peer: str, abused: bool) -> None:
        if peer in self._seats:
            self._owner.session_lost(self._seats.index(peer), abused)

    # For the two kinds of lobby.

    @abstractmethod
    def _signalling_address(self, peer: str) -> str | None: ...

    @abstractmethod
    def _note_received(self, peer: str, data: bytes) -> None: ...

    def _report(self, revision: int) -> Report:
        return Report(revision, self.ready, self._nonce, self._mesh.linked)

    def _tell(self, peer: str, note: Start | Reopened) -> None:
        self._mesh.send(peer, bytes(_NUMBER_BYTES) + encode(note))

    def _link_to(self, members: Sequence[Member]) -> None:
        peers = {member.key: member.visit for member in members if member.key != self.key}
        for departed in self._early.keys() - peers.keys():
            del self._early[departed]
        self._mesh.set_peers(peers)

    def _begin(self, roster: Roster, nonces: Sequence[str] | None) -> None:
        self._mesh.settle()
        self._session = roster.session
        self._seats = [member.key for member in roster.members]
        nonce, self._nonce = self._nonce, secrets.token_hex(NONCE_BYTES)
        self.ready = False
        self._owner.session_started([Player(m.name, m.key) for m in roster.members], nonce, nonces)
        while self._early:
            peer, messages = self._early.popitem()
            for data in messages:
                self._owner.session_received(self._seats.index(peer), data)
