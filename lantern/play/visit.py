"""One stay at one table: it gives a lobby its sockets and its clock, and runs its sessions."""

import asyncio
import secrets
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from lantern.net.link.mesh import Mesh
from lantern.net.lobby.base import BaseLobby
from lantern.net.lobby.effects import Begin, DropLink, Effect, Receipts, Signalling, ToPeer
from lantern.net.lobby.messages import (
    LOBBY,
    EveningRecord,
    Result,
    as_payload,
    numbered,
    unnumbered,
)
from lantern.net.lobby.reactions import Reactions
from lantern.play.clock import SleepAwareClock
from lantern.play.driver import Driver
from lantern.play.status import AtTable, InSession, Status, may_nudge
from lantern.protocol.canonical import encode
from lantern.protocol.charter import Limits
from lantern.protocol.keys import SigningKey, is_signed
from lantern.protocol.looks import BY_SEAT, Look
from lantern.protocol.messages import ACCEPT_STEP, Heartbeat
from lantern.protocol.reactions import Reaction
from lantern.protocol.session import HOST, Session
from lantern.protocol.snapshot import Player, Reason, Snapshot
from signalling.messages import Credentials, Signal
from signalling.tasks import Tasks

_TICK = 0.25
_EARLY_LIMIT = 64
_REACTIONS = {reaction.encode(): reaction for reaction in Reaction}

L = TypeVar("L", bound=BaseLobby)


class Setup(NamedTuple):
    """What every visit of one player needs."""

    key: SigningKey
    name: str
    look: Look
    limits: Limits
    session_type: Callable[..., Session]
    own_results: dict[str, Result]
    changed: Callable[[], None]
    """To be called whenever the status may have changed."""

    @property
    def credentials(self) -> Credentials:
        return Credentials(self.key.public, self.key.sign, is_signed)


class Visit(ABC, Generic[L]):
    """A lobby with its links and its sessions, from arriving at a table to leaving it."""

    def __init__(self, lobby: L, setup: Setup) -> None:
        self.lobby, self._setup = lobby, setup
        lobby.own_results = setup.own_results
        self.driver: Driver | None = None
        """Kept after its session ends, for as long as the player looks at the outcome."""
        self._looks = BY_SEAT
        """Those of the driver's session."""
        self._reactions = Reactions()
        self._previous: Snapshot | None = None
        """The session that the player last came back from."""
        self._previous_receipt_due = 0.0
        self._clock = SleepAwareClock(slept=self.backgrounded)
        self._early: defaultdict[str, list[bytes]] = defaultdict(list)
        """By sender, messages for the next session: a peer can hear of the start first."""
        self._missed_host = False
        """Whether the link to the host was down while those came."""
        self._why_unready = Reason.LEFT
        self._has_left = False
        self._mesh: Mesh = Mesh(
            setup.credentials,
            lobby.visit_id,
            addresses=self._link_addresses,
            signal=lambda signal: self.carry_out(lobby.send_signal(signal)),
            received=self._route,
            aside=self._take_aside,
            lost=lambda peer, abused: self.driver.lose(peer, abused) if self.driver else None,
            changed=lambda: self.carry_out(
                lobby.links_changed(self._mesh.linked, self._mesh.present)
            ),
        )
        self._tasks = Tasks()
        self._tasks.start(self._keep_time())

    @property
    def status(self) -> Status:
        lobby, driver = self.lobby, self.driver
        if driver is None:
            return self._status_outside_session()
        return InSession(
            driver.session.snapshot,
            driver.number,
            driver.recording.path,
            driver.recording.warning,
            lobby.evening.tally,
            lobby.wanting_another,
            lobby.why_no_rematch if driver.session.ended else None,
            self._looks,
            self._reactions.latest,
            self._waiting,
        )

    @property
    def receipt_due(self) -> float:
        """Until when the peers wait for the last receipt that this seat signed."""
        return self.driver.receipt_due if self.driver else self._previous_receipt_due

    def set_ready(self, ready: bool) -> None:
        if self.driver is None:
            self._why_unready = Reason.LEFT
            self.carry_out(self.lobby.set_ready(ready))

    def react(self, reaction: Reaction) -> None:
        if self._take_reaction(self.lobby.me.key, reaction):
            self._mesh.send_aside(reaction.encode())

    def backgrounded(self) -> None:
        self._why_unready = Reason.BACKGROUNDED
        self.carry_out(self.lobby.set_ready(False))
        if self.driver:
            self.driver.leave(Reason.BACKGROUNDED)

    def play_again(self) -> None:
        if self.driver and self.driver.session.ended:
            self._previous_receipt_due = self.driver.receipt_due
            self._previous, self.driver = self.driver.session.snapshot, None
            self.carry_out(self.lobby.play_again())

    def leave(self, reason: Reason) -> None:
        """Tells the peers, and stops signalling at once. `close` must follow."""
        self._has_left, self._mesh.is_forming = True, False
        self._tasks.cancel()
        if self.driver:
            self.driver.leave(reason)

    async def close(self, patience: float) -> None:
        """Closes the links, once the peers have what was sent or `patience` has run out."""
        await self._mesh.close(patience)
        await self._tasks.wait()

    def carry_out(self, effects: Iterable[Effect]) -> None:
        """Does what the lobby has asked for."""
        if self._has_left:
            return
        self._mesh.is_forming = self.lobby.is_open
        self._mesh.add_peers(self.lobby.peers)
        for effect in effects:
            match effect:
                case Signal():
                    self._mesh.signalled(effect)
                case ToPeer(peer, message) if isinstance(message, EveningRecord):
                    self._mesh.send_when_idle(peer, as_payload(message))
                case ToPeer(peer, message):
                    self._mesh.send(peer, as_payload(message))
                case DropLink(peer):
                    self._mesh.drop(peer)
                case Begin():
                    self._begin(effect)
                case Receipts(receipts):
                    if self.driver:
                        self.driver.take_receipts(receipts)
                case _:
                    self._signal(effect)
        # Only now, so that a peer who has lost its seat is first told why.
        self._mesh.keep_only(self.lobby.peers)
        # In play the driver says when there is news, and gathers the lesser kind.
        if self.driver is None or self.driver.session.ended:
            self._setup.changed()

    def _route(self, peer: str, payload: bytes) -> None:
        """Gives what a link has brought to the lobby or to a session, by its session number."""
        number, data = unnumbered(payload)
        if number == LOBBY:
            self.carry_out(self.lobby.link_received(peer, data))
        elif self.driver and number == self.driver.number:
            self.driver.receive(peer, data)
        elif number == self._next_session and len(self._early[peer]) < _EARLY_LIMIT:
            self._early[peer].append(data)
            self._mesh.send(peer, numbered(number, self._awaiting_start()), beat=True)

    def _awaiting_start(self) -> bytes:
        """If this seat said nothing until the host's word came, it would seem lost to everyone."""
        assert self.lobby.roster
        is_cut = self.lobby.roster.members[HOST].key not in self._mesh.linked
        self._missed_host |= is_cut
        return encode(Heartbeat(None, ACCEPT_STEP, (HOST,), (HOST,) if is_cut else ()))

    def _take_aside(self, peer: str, payload: bytes) -> None:
        """Anything but a reaction is ignored, and is no error."""
        if reaction := _REACTIONS.get(payload):
            self._take_reaction(peer, reaction)

    def _take_reaction(self, key: str, reaction: Reaction) -> bool:
        now = self._clock.now()
        if not self._reactions.allows(key, reaction, now):
            return False
        status = self.status
        if not isinstance(status, AtTable):
            return False
        if reaction is Reaction.NUDGE and not may_nudge(status, key):
            return False
        self._reactions.keep(key, reaction, now)
        self._setup.changed()
        return True

    @property
    def _next_session(self) -> int | None:
        """None while the roster is still that of the last session, whose messages may come late."""
        roster = self.lobby.roster
        return roster.session if roster and roster.session > self.lobby.session else None

    def _begin(self, begin: Begin) -> None:
        self._mesh.renew_allowances()
        setup, lineup = self._setup, begin.lineup
        session = setup.session_type(
            setup.key,
            lineup.players,
            begin.nonce,
            setup.limits,
            secrets.token_bytes,
            self._clock.now(),
            host_nonce=lineup.digest,
        )
        if self._missed_host:
            session.note_lost_contact(HOST)
        driver = Driver(
            session,
            lineup.number,
            setup.limits,
            self._mesh,
            self._clock,
            changed=setup.changed,
            ended=lambda: self._ended(session),
        )
        # A player who is still looking at the last outcome isn't ready, and goes on seeing it.
        if self.driver is None:
            self.driver, self._looks = driver, lineup.looks
        if begin.ready:
            driver.begin(begin.guests_nonces and (begin.nonce, *begin.guests_nonces))
        else:
            driver.leave(self._why_unready)
        early, self._early, self._missed_host = self._early, defaultdict(list), False
        for peer, messages in early.items():
            for data in messages:
                driver.receive(peer, data)

    def _ended(self, session: Session) -> None:
        self.carry_out(self.lobby.session_ended(session.snapshot.game, session.conclusion))

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(_TICK)
            self.carry_out(self.lobby.tick(self._clock.now()))

    # Where a host and a guest differ.

    @property
    def _waiting(self) -> tuple[Player, ...]:
        return ()

    @abstractmethod
    def _signal(self, effect: Signalling) -> None:
        """Does what the lobby asks of its signalling connections."""

    @abstractmethod
    def _link_addresses(self, peer: str) -> list[str]:
        """This machine's addresses to offer to the peer, the one known to work first."""

    @abstractmethod
    def _status_outside_session(self) -> Status: ...
