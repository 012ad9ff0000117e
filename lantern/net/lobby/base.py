"""What the host's lobby and a guest's share: told what happened, each returns what to do."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable

from lantern.net.lobby.effects import Begin, DropLink, Effect, Receipts, ToPeer
from lantern.net.lobby.evening import Evening, proof_of
from lantern.net.lobby.messages import (
    GAME_LIMIT,
    OVER_LINK,
    EveningRecord,
    Lineup,
    LinkMessage,
    PlayAgain,
    Proof,
    Report,
    Result,
    Roster,
    Seated,
    Stop,
)
from lantern.protocol.charter import MAX_SEATS, NONCE_BYTES
from lantern.protocol.looks import Look
from lantern.protocol.session import Conclusion
from lantern.protocol.snapshot import Game, Player
from signalling.messages import TOKEN_BYTES, BadMessage, Credentials, Signal, decode
from signalling.problems import Cause, Problem


class BaseLobby(ABC):
    """One seat's side of a table between sessions, and its record of the evening."""

    def __init__(
        self, name: str, credentials: Credentials, random_bytes: Callable[[int], bytes], wish: Look
    ) -> None:
        self.me = Player(name, credentials.key)
        self.wish = wish
        """The look that the player would like. The roster has the one that they got."""
        self.visit_id = random_bytes(TOKEN_BYTES).hex()
        self.roster: Roster | None = None
        self.ready = False
        self.problem: Problem | None = None
        """Why there is no longer a table to stay at."""
        self.session = 0
        """The number of the last session begun, from 1."""
        self.evening = Evening(random_bytes(NONCE_BYTES).hex())
        self.own_results: dict[str, Result] = {}
        """By their lineups' digests. One from an earlier visit may be news to the table."""
        self.wanting_another: frozenset[str] = frozenset()
        """The keys that have asked for another game since the last one began."""
        self._credentials, self._random_bytes = credentials, random_bytes
        self._nonce = random_bytes(NONCE_BYTES).hex()
        self._linked: frozenset[str] = frozenset()
        self._present: frozenset[str] = frozenset()
        self._greeted: dict[str, str] = {}
        """The peers as they were when each new one was last sent the evening."""
        self._early: dict[str, deque[Proof]] = {}
        """By sender, how a game ended that this seat hasn't yet heard the start of."""
        self._effects: list[Effect] = []

    @property
    @abstractmethod
    def is_open(self) -> bool:
        """Whether this seat is in the lobby of a session still to come, with signalling open."""

    @property
    def peers(self) -> dict[str, str]:
        """The visit id of each key to keep a link to."""
        members = self.roster.members if self.roster and not self.problem else ()
        return {member.key: member.visit_id for member in members if member.key != self.me.key}

    @property
    def why_no_rematch(self) -> Problem | None:
        """Why this seat can't play another game here, if it can't."""
        return self.problem or (Problem(Cause.GAME_LIMIT) if self.session >= GAME_LIMIT else None)

    def play_again(self) -> list[Effect]:
        """The seat is ready from the moment that it is back in the lobby."""
        self.ready = True
        self.wanting_another |= {self.me.key}
        self._effects += (ToPeer(peer, PlayAgain(self.session)) for peer in self.peers)
        return self._flush()

    def session_ended(self, game: Game, conclusion: Conclusion | None) -> list[Effect]:
        self.evening.end()
        if conclusion:
            proof = proof_of(conclusion)
            if isinstance(proof, Result):
                self.own_results[proof.nonces[0]] = proof
            self._take(self.me.key, proof)
        return self._flush()

    def set_ready(self, ready: bool) -> list[Effect]:
        self.ready = ready and self.is_open
        return self._flush()

    def wish_for(self, look: Look) -> list[Effect]:
        self.wish = look
        return self._flush()

    def links_changed(self, linked: frozenset[str], present: frozenset[str]) -> list[Effect]:
        """Takes the peers heard lately, and those not yet silent for long enough to give up on."""
        self.wanting_another -= self._present - present
        self._linked, self._present = linked, present
        return self._flush()

    def link_received(self, peer: str, data: bytes) -> list[Effect]:
        try:
            self._on_link_message(peer, decode(data, OVER_LINK))
        except BadMessage:
            self._effects.append(DropLink(peer))
        return self._flush()

    @abstractmethod
    def send_signal(self, signal: Signal) -> list[Effect]:
        """Takes an offer or answer from this seat's own mesh."""

    @abstractmethod
    def tick(self, now: float) -> list[Effect]:
        """Due a few times a second."""

    @abstractmethod
    def _review(self) -> None:
        """Does whatever follows from the state that an event has left."""

    def _on_link_message(self, peer: str, message: LinkMessage) -> None:
        match message:
            case PlayAgain(self.session):
                self.wanting_another |= {peer}
            case Result() | Stop() if not self.evening.knows_game_of(message):
                self._early.setdefault(peer, deque(maxlen=MAX_SEATS)).append(message)
            case Lineup() | Result() | Stop():
                self._take(peer, message)

    def _take(self, source: str, record: EveningRecord) -> None:
        """What is new is passed on to all, so one honest seat's record becomes every one's."""
        if self.evening.take(record):
            self._effects += (ToPeer(peer, record) for peer in self._greeted if peer != source)
            if isinstance(record, Result) and record.nonces[0] == self.evening.head:
                self._effects.append(Receipts(self.evening.receipts(record)))
            if isinstance(record, Lineup) and record.digest in self.own_results:
                self._take(self.me.key, self.own_results[record.digest])

    def _greet(self, peer: str) -> None:
        """Sends what a new link must begin with."""
        self._effects += (ToPeer(peer, record) for record in self.evening.records())

    def _report(self, revision: int) -> Report:
        return Report(revision, self.ready, self._nonce, self._linked, self.wish.number)

    def _begin(self, roster: Roster, guests_nonces: tuple[str, ...] | None = None) -> None:
        """Only the host has `guests_nonces`."""
        seats = tuple(Seated(m.key, m.name, m.visit_id, m.look_number) for m in roster.members)
        lineup = Lineup(roster.session, self.evening.head, seats)
        self.evening.begin(lineup)
        self.session, self.wanting_another = lineup.number, frozenset()
        nonce = lineup.digest if guests_nonces else self._nonce
        self._effects.append(Begin(lineup, self.ready, nonce, guests_nonces))
        self.ready, self._nonce = False, self._random_bytes(NONCE_BYTES).hex()
        early, self._early = self._early, {}
        for peer, proofs in early.items():
            for proof in proofs:
                self._take(peer, proof)

    def _flush(self) -> list[Effect]:
        self._review()
        if (peers := self.peers) != self._greeted:
            for peer in [peer for peer in peers if peers[peer] != self._greeted.get(peer)]:
                self._greet(peer)
            self._early = {peer: early for peer, early in self._early.items() if peer in peers}
            self._greeted = peers
        effects, self._effects = self._effects, []
        return effects
