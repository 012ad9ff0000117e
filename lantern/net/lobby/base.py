"""What the host's lobby and a guest's share: told what happened, each says what to do."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from lantern.net.lobby.effects import Begin, Effect, ToPeer, ToSession
from lantern.net.lobby.evening import Evening
from lantern.net.lobby.messages import (
    NOTE,
    OVER_LINK,
    Again,
    Note,
    Report,
    Roster,
    Unreached,
    unnumbered,
)
from lantern.protocol.charter import NONCE_BYTES
from lantern.protocol.snapshot import Game, Player
from signalling.messages import TOKEN_BYTES, BadMessage, Signal, decode
from signalling.problems import Problem

_EARLY_LIMIT = 64


class BaseLobby(ABC):
    """`chance` gives so many random bytes."""

    def __init__(self, me: Player, chance: Callable[[int], bytes]) -> None:
        self.me, self.table = me, ""
        self.visit = chance(TOKEN_BYTES).hex()
        self.roster: Roster | None = None
        self.ready = False
        self.problem: Problem | None = None
        """Why there is no longer a table to stay at."""
        self.session = 0
        """The number of the last session begun, from 1."""
        self.evening = Evening()
        self._seats: list[str] = []
        self._chance, self._nonce = chance, chance(NONCE_BYTES).hex()
        self._linked: frozenset[str] = frozenset()
        self._present: frozenset[str] = frozenset()
        self._early: defaultdict[str, list[bytes]] = defaultdict(list)
        self._effects: list[Effect] = []

    @property
    @abstractmethod
    def is_open(self) -> bool:
        """Whether this seat is in the lobby of a session still to come, with signalling open."""

    @property
    def peers(self) -> dict[str, str]:
        """The visit of each key to keep a link to."""
        members = self.roster.members if self.roster and not self.problem else ()
        return {member.key: member.visit for member in members if member.key != self.me.key}

    @property
    def can_play_again(self) -> bool:
        return self.problem is None

    def play_again(self) -> list[Effect]:
        self._on_note(self.me.key, Again(self.session))
        self._effects += (ToPeer(peer, Again(self.session)) for peer in self.peers)
        return self._flush()

    def session_ended(self, game: Game) -> list[Effect]:
        self.evening = self.evening.after(self.session, game)
        return self._flush()

    def set_ready(self, ready: bool) -> list[Effect]:
        self.ready = ready and self.is_open
        return self._flush()

    def links_changed(self, linked: frozenset[str], present: frozenset[str]) -> list[Effect]:
        """Takes the peers heard lately, and those not yet silent for long enough to give up on."""
        self.evening = replace(self.evening, again=self.evening.again - (self._present - present))
        self._linked, self._present = linked, present
        return self._flush()

    def link_received(self, peer: str, payload: bytes) -> list[Effect]:
        number, data = unnumbered(payload)
        if number == NOTE:
            # A note that can't be read may be a newer version's, so it is no offence.
            with suppress(BadMessage):
                self._on_note(peer, decode(data, OVER_LINK))
        elif number == self.session and peer in self._seats:
            return [ToSession(self._seats.index(peer), data)]
        elif number == self.session + 1 and len(self._early[peer]) < _EARLY_LIMIT:
            # Another guest can hear of the start before this one does.
            self._early[peer].append(data)
        return self._flush()

    @abstractmethod
    def send_signal(self, signal: Signal) -> list[Effect]:
        """Takes an offer or answer from this seat's own mesh."""

    @abstractmethod
    def tick(self, now: float) -> list[Effect]:
        """Due a few times a second."""

    def _on_note(self, peer: str, note: Note) -> None:
        if note == Again(self.session):
            self.evening = replace(self.evening, again=self.evening.again | {peer})
        elif isinstance(note, Unreached) and note.session == self.session and peer in self._seats:
            self._effects.append(ToSession(self._seats.index(peer), note))

    @abstractmethod
    def _review(self) -> None:
        """Does whatever follows from the state that an event has left."""

    def _report(self, revision: int) -> Report:
        return Report(revision, self.ready, self._nonce, self._linked)

    def _begin(self, roster: Roster, nonces: tuple[str, ...] | None = None) -> None:
        players = tuple(member.player for member in roster.members)
        self.session, self._seats = roster.session, [player.key for player in players]
        self._effects.append(Begin(players, self.ready, self._nonce, nonces))
        for seat, key in enumerate(self._seats):
            self._effects += (ToSession(seat, data) for data in self._early[key])
        self._early.clear()
        self.evening = replace(self.evening, again=frozenset())
        # With its old nonce, a rematch of the same seats would be the same session over again.
        self.ready, self._nonce = False, self._chance(NONCE_BYTES).hex()

    def _flush(self) -> list[Effect]:
        self._review()
        for departed in self._early.keys() - self.peers.keys():
            del self._early[departed]
        effects, self._effects = self._effects, []
        return effects
