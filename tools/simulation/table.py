"""One game with nothing round it: sessions whose messages move only when they are told to.

It needs no stand-in, so it can make a transcript anywhere, or hold one message back in a test.
"""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from itertools import permutations
from random import Random
from typing import Any, Self

from lantern.protocol.canonical import Malformed, encode
from lantern.protocol.charter import Limits, draw_up
from lantern.protocol.effects import Effects
from lantern.protocol.keys import SigningKey, badge
from lantern.protocol.messages import Abort, Move, SessionMessage, Signed, Statement, parse, sign
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Game, Player, Reason, Snapshot
from lantern.rules.draft import Draft
from lantern.rules.predictions import PREDICTIONS
from lantern.rules.scoring import ROUNDS
from lantern.transcript.verify import ExitCode, check_bytes
from lantern.ui.wording.endings import ending_text, quiet_text
from tools.simulation.cheats import PatientCheat
from tools.simulation.faults import LEAVING, REASONS, Fault, Kind, Link

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
HASH = "5a" * 32
LIMITS = Limits()
SMALL = Draft.of({"small": 10})

Hold = Callable[[int, int, SessionMessage], bool]
"""Takes the sender, the receiver and the message, and says whether that link must stop there."""


class Table:
    """The keys are always the same. Another seed gives other nonces and salts."""

    def __init__(
        self,
        seats: int,
        *,
        seed: int = 0,
        names: Sequence[str] = NAMES,
        limits: Limits | None = LIMITS,
        salts: Callable[[int], Callable[[int], bytes]] | None = None,
        cheat: Fault | None = None,
        propose: bool = True,
    ) -> None:
        self.seats, self.now = range(seats), 0.0
        self.keys = [SigningKey(bytes([seat + 1]) * 32) for seat in self.seats]
        self.players = [Player(names[seat], self.keys[seat].public) for seat in self.seats]
        self.nonces = [f"{int(f'a{seat}' * 32, 16) + seed:064x}" for seat in self.seats]
        self.sessions: list[Session] = []
        for seat, key in enumerate(self.keys):
            salt = salts(seat) if salts else Random(f"{seed} {seat}").randbytes
            terms = key, self.players, self.nonces[seat], limits, salt, self.now
            if cheat and cheat.seat == seat:
                self.sessions.append(session := PatientCheat(*terms))
                session.fault = cheat
            else:
                self.sessions.append(Session(*terms))
        self.charter = draw_up(self.players, self.nonces, limits)
        self.id = self.charter.session
        self.links = {(one, other): deque[bytes]() for one, other in permutations(self.seats, 2)}
        self.blocked: set[Link] = set()
        self.transcripts = [b""] * seats
        self._sent: list[list[SessionMessage]] = [[] for _ in self.seats]
        if propose:
            self.act(0, "propose", self.nonces)

    @property
    def games(self) -> list[Game]:
        return [self.game(seat) for seat in self.seats]

    def game(self, seat: int) -> Game:
        return self.snapshot(seat).game

    def snapshot(self, seat: int) -> Snapshot:
        return self.sessions[seat].snapshot

    def sent(self, seat: int) -> list[SessionMessage]:
        """All but its heartbeats, and a cheat's garbage."""
        return self._sent[seat]

    def said(self, seat: int, kind: type[Statement]) -> list[Signed]:
        return [m for m in self.sent(seat) if isinstance(m, Signed) and isinstance(m.body, kind)]

    def screen(self, seat: int) -> str | None:
        """What the seat reads: the ending, or else the warning."""
        snapshot = self.snapshot(seat)
        if not snapshot.game.ending:
            return quiet_text(snapshot, self.now)
        return self.brief(ending_text(snapshot.game, seat, snapshot.finding))

    def brief(self, text: str) -> str:
        """Each full label becomes the name in capitals, so a bare name stands out in a test."""
        for player in self.players:
            text = text.replace(f"{player.name} (badge {badge(player.key)})", player.name.upper())
        return text

    def blame(self, seat: int) -> tuple[Reason, int | None, bool]:
        """The seat's ending, once its transcript is seen to have no result and tell the same."""
        verdict, game = check_bytes(self.transcripts[seat]), self.game(seat)
        assert game.ending and (verdict.exit_code, verdict.game) == (ExitCode.NO_RESULT, game)
        return game.ending.reason, game.ending.about, game.ending.proven

    def act(self, seat: int, method: str, *arguments: object) -> Effects:
        effects: Effects = getattr(self.sessions[seat], method)(*arguments, self.now)
        self.transcripts[seat] += b"".join(effects.lines)
        for send in effects.sends:
            if not send.heartbeat:
                with suppress(Malformed):
                    self._sent[seat].append(parse(send.data))
            for to in send.to:
                self.links[seat, to].append(send.data)
        return effects

    def signed(self, body: Move | Abort) -> Signed:
        return sign(self.keys[body.seat], body)

    def deliver(self, sender: int, to: int) -> None:
        self.act(to, "receive", sender, self.links[sender, to].popleft())

    def inject(self, sender: int, to: int, message: Any) -> None:
        """Hands `to` a message on the link from `sender`. A bare body is signed by that sender."""
        if hasattr(message, "seat"):
            message = sign(self.keys[sender], message)
        self.act(to, "receive", sender, message if isinstance(message, bytes) else encode(message))

    def waiting(self) -> list[Link]:
        return [link for link, queue in self.links.items() if queue and link not in self.blocked]

    def settle(self, hold: Hold | None = None, asleep: Collection[int] = ()) -> Self:
        """Delivers everything, except that a link stops at a message that is to be held."""

        def is_free(link: Link) -> bool:
            return link[1] not in asleep and not (hold and hold(*link, parse(self.links[link][0])))

        while ready := list(filter(is_free, self.waiting())):
            for link in ready:
                self.deliver(*link)
        return self

    def confirm_all(self, draft: Draft = SMALL) -> Self:
        for seat in self.seats:
            self.act(seat, "confirm", draft)
        return self

    def play(self, rounds: int) -> Self:
        self.settle()
        for _ in range(rounds):
            self.confirm_all().settle()
        return self

    def wait(self, seconds: float, asleep: Collection[int] = ()) -> Self:
        """Lets time pass in steps of one heartbeat."""
        for _ in range(round(seconds / LIMITS.heartbeat)):
            self.now += LIMITS.heartbeat
            for seat in self.seats:
                if seat not in asleep:
                    self.act(seat, "tick")
            self.settle(asleep=asleep)
        return self

    def cut(self, seat: int, *others: int) -> Self:
        """Stops the seat's links to those others, or else to all, in both directions."""
        for other in others or set(self.seats) - {seat}:
            self.blocked |= {(seat, other), (other, seat)}
        return self


def holding(kind: type[Statement], *links: Link) -> Hold:
    """Stops these links at their first message of a kind."""
    return lambda sender, to, message: (
        (sender, to) in links and isinstance(getattr(message, "body", None), kind)
    )


def random_draft(rng: Random) -> Draft:
    draft, favourites = Draft(), rng.sample(PREDICTIONS, rng.randint(1, 6))
    for _ in range(rng.randint(0, 10)):
        draft = draft.allocate(rng.choice(favourites).id)
    return draft


def play(
    seed: int, seats: int = 8, fault: Fault | None = None, names: Sequence[str] = NAMES
) -> Table:
    """A whole game of random drafts, in which one seat may cheat, leave or be killed.

    One seat plays solo, with no deadlines.
    """
    rng, cheat = Random(seed), fault if fault and fault.kind.cheats else None
    table = Table(seats, seed=seed, names=names, limits=LIMITS if seats > 1 else None, cheat=cheat)
    killed: list[int] = []
    for number in range(1, ROUNDS + 1):
        table.settle(asleep=killed)
        if fault and fault.round == number and not cheat:
            if fault.kind is Kind.KILL:
                killed.append(fault.seat)
            else:
                assert fault.kind in LEAVING, "this takes a network and a disk"
                table.act(fault.seat, "leave", REASONS[fault.kind])
        for seat in set(table.seats).difference(killed):
            table.act(seat, "confirm", random_draft(rng))
    table.settle(asleep=killed)
    while not all(s.ended for s in table.sessions if not fault or s.me != fault.seat):
        table.wait(1, asleep=killed)
    return table
