"""A bot that plays by itself, from a plan."""

import random
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from enum import IntEnum
from functools import partial

from lantern.net.lobby.reactions import NUDGE_PAUSE, Reacted
from lantern.net.lobby.tally import Tally
from lantern.play.online import Online
from lantern.play.status import (
    AtTable,
    Connecting,
    Idle,
    InSession,
    Knocking,
    Listing,
    Lobby,
    Status,
    problem_of,
)
from lantern.play.waiter import Condition
from lantern.protocol.charter import Limits
from lantern.protocol.keys import SigningKey
from lantern.protocol.looks import Emblem, Hue, Look
from lantern.protocol.reactions import Reaction
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Outcome
from lantern.ui.wording.lobby import table_name
from lantern.ui.wording.network import explain
from lantern.ui.wording.storage import file_problem
from signalling.problems import Cause
from tools.scripted.bot import Bot, GaveUp, has_ended, random_draft, trouble
from tools.scripted.cheat import CHEATS, cheating
from tools.scripted.table import open_table
from tools.simulation.faults import Kind

LAPSES = ("quit", "backgrounded", "never-confirm")
MISBEHAVIOURS = (*LAPSES, *(kind.value for kind in CHEATS))

# A script may be started before its host is.
_JOIN_PATIENCE = 5.0
_PARTING_PATIENCE = 3.0
_CHEAT_LINGERS = 15.0
_CHATTINESS = 0.6


def limits(text: str) -> Limits:
    """Reads a command's option, such as `peer=3,confirm=5`."""
    try:
        pairs = (pair.split("=") for pair in text.split(","))
        return Limits(**{name: float(seconds) for name, seconds in pairs})
    except TypeError as error:
        raise ValueError(text) from error


def look(text: str) -> Look:
    """Reads a command's option, such as `koi,orange`."""
    emblem, colour = text.split(",")
    return Look(Emblem(emblem), Hue(colour))


class Exit(IntEnum):
    """The exit codes of tools/seat.py."""

    RESULT = 0
    NO_TABLE = 1
    NO_RESULT = 3


@dataclass(frozen=True, slots=True)
class Plan:
    """What a bot is to do."""

    name: str
    seats: int | None = None
    """To host, how many seats to wait for."""
    port: int | None = None
    address: str | None = None
    """To join, where. With neither this nor `seats`, it joins a table found on the network."""
    table: str | None = None
    late: float | None = None
    """Seconds before it joins. With this it also waits for a table that isn't open."""
    sessions: int = 1
    """How many it plays before it leaves. With 0 it stays until the table closes."""
    look: Look | None = None
    react: bool = False
    pause: float = 0.0
    limits: Limits | None = None
    misbehaviour: str | None = None
    round: int = 1
    session: int | None = None
    """The only one of its sessions in which it lapses."""
    seed: int | None = None
    timeout: float = 120.0


class PlannedBot(Bot):
    """Carries out a plan. `tell` takes an event's name and its fields."""

    def __init__(self, key: SigningKey, plan: Plan, tell: Callable[..., None]) -> None:
        self._plan, self._tell = plan, tell
        self._rng = random.Random(plan.seed)
        self._tally, self._other_version = Tally(), 0
        self._sessions, self._reactions = 0, set[Reacted]()
        session_type = Session
        if plan.misbehaviour and plan.misbehaviour not in LAPSES:
            session_type = cheating(Kind(plan.misbehaviour), plan.round)
        online = partial(Online, key, plan.name, limits=plan.limits, session_type=session_type)
        super().__init__(plan.name, online)
        self.online.wish_for(plan.look or Look())

    def run(self) -> Exit:
        try:
            self.arrive()
            outcomes = list(self._play_sessions())
            if self._plan.misbehaviour not in (None, *LAPSES):
                # Its own honest core may end first, and leaving then would change the blame.
                self.wait(lambda status: not _may_play_on(status), _CHEAT_LINGERS)
            return Exit.RESULT if set(outcomes) == {Outcome.COMPLETE} else Exit.NO_RESULT
        finally:
            self.online.close(patience=_PARTING_PATIENCE)

    def _play_sessions(self) -> Iterator[Outcome]:
        while True:
            try:
                self.wait_in_lobby()
            except GaveUp:
                if self._plan.sessions or not (self._sessions and isinstance(self.status, Idle)):
                    raise
                return self._tell("closed")
            self._sessions += 1
            yield self.play()
            if self._sessions == self._plan.sessions or not has_ended(self.status):
                return
            self.play_again()

    def arrive(self) -> None:
        if self._plan.seats:
            hosted = open_table(self, self._plan.port)
            return self._tell("hosting", address=str(hosted), code=hosted.code)
        time.sleep(self._plan.late or 0)
        address = self._plan.address or self._find_table()
        if self._plan.late is not None:
            self.online.join(address, wait=True)
            self._tell("waiting")
            status = self.until(lambda status: isinstance(status, Knocking | Lobby))
            assert isinstance(status, Knocking | Lobby)
            return self._tell("knocked", table=table_name(status.host))
        give_up = time.monotonic() + _JOIN_PATIENCE
        while True:
            self.online.join(address)
            status = self.until(lambda s: not isinstance(s, Connecting) or _has_no_answer(s))
            if not (problem := problem_of(status)):
                assert isinstance(status, Knocking | Lobby)
                return self._tell("knocked", table=table_name(status.host))
            if problem.cause is not Cause.REFUSED or time.monotonic() > give_up:
                raise GaveUp(explain(problem))
            time.sleep(0.25)

    def wait_in_lobby(self) -> None:
        def tend(status: Status) -> bool:
            if isinstance(lobby := status, Lobby):
                if not lobby.seats[lobby.me].ready:
                    self.online.set_ready(True)
                for knock in lobby.knocks[: (self._plan.seats or 0) - len(lobby.seats)][:1]:
                    self.online.admit(knock.key)
                if lobby.can_start and len(lobby.seats) == self._plan.seats:
                    self.online.start()
            return isinstance(status, InSession)

        self.until(tend)
        game = self.reach(InSession)
        seats = zip(game.players, game.looks, strict=True)
        self._tell("looks", looks={p.name: f"{each.emblem},{each.colour}" for p, each in seats})

    def play(self) -> Outcome:
        number = 0
        while snapshot := self.next_round(number):
            number = snapshot.round
            self._tell("round", round=number, seat=snapshot.me, session=snapshot.game.code)
            is_due = number == self._plan.round and self._plan.session in (None, self._sessions)
            lapse = self._plan.misbehaviour if is_due else None
            if lapse == "quit":
                self._tell("quit")
                return Outcome.ABORTED
            if lapse == "backgrounded":
                self.online.backgrounded()
            elif lapse != "never-confirm":
                self.wait(has_ended, self._plan.pause)
                self.online.confirm(number, random_draft(self._rng))
                if self._plan.react:
                    self._react_until_rolled(number)
        return self._tell_outcome()

    def _react_until_rolled(self, number: int) -> None:
        """Always in round 1, and in later ones now and then. It nudges each time it has waited."""

        def is_rolled(status: Status) -> bool:
            if not isinstance(status, InSession) or status.has_ended:
                return True
            return len(status.snapshot.game.rounds) >= number

        if number == 1:
            self.online.react(Reaction.GOOD_LUCK)
        elif random.random() < _CHATTINESS:
            self.online.react(random.choice([r for r in Reaction if r is not Reaction.NUDGE]))
        while not is_rolled(self.wait(is_rolled, NUDGE_PAUSE * random.uniform(1.5, 3))):
            self.online.react(Reaction.NUDGE)

    def play_again(self) -> None:
        self.online.play_again()
        self.wait(lambda status: not isinstance(status, InSession), self._plan.timeout)

    def wait(self, condition: Condition, seconds: float) -> Status:
        def tell_and_test(status: Status) -> object:
            self._tell_news(status)
            return condition(status)

        return super().wait(tell_and_test, seconds)

    def until(self, condition: Condition, what: str = "") -> Status:
        """Its errors are worded for someone at a terminal."""
        status = self.wait(condition, self._plan.timeout)
        if condition(status):
            return status
        raise GaveUp(trouble(status) or f"Nothing came of waiting {self._plan.timeout:g} s.")

    def _find_table(self) -> str:
        def open_tables(listing: Listing) -> list[str]:
            wanted, waits = self._plan.table, self._plan.late is not None
            named = (t for t in listing.tables if wanted in (None, t.host, table_name(t.host)))
            return [str(table.address) for table in named if waits or not table.playing]

        self.online.browse(True)
        address = open_tables(self.listing(open_tables))[0]
        self.online.browse(False)
        self._tell("found", address=address)
        return address

    def _tell_news(self, status: Status) -> None:
        if isinstance(status, Lobby) and status.other_version not in (None, self._other_version):
            self._other_version = status.other_version or 0
            self._tell("other-version", version=status.other_version, advice=trouble(status))
        if isinstance(status, AtTable):
            names = {player.key: player.name for player in status.players}
            for key, reaction, _ in set(status.reactions) - self._reactions:
                self._tell("reaction", name=names.get(key), reaction=reaction)
            self._reactions |= set(status.reactions)
        if isinstance(status, Connecting | Knocking) or status.tally == self._tally:
            return
        self._tally = tally = status.tally
        reports = [{**asdict(account), "games": count} for account, count in tally.reports.items()]
        self._tell(
            "tally",
            games=tally.games,
            wins=tally.wins,
            no_result=tally.no_result,
            left=tally.left,
            reports=reports,
        )

    def _tell_outcome(self) -> Outcome:
        status = self.reach(InSession)
        game, ending = status.snapshot.game, status.snapshot.game.ending
        self._tell(
            game.outcome.value,
            seat=status.snapshot.me,
            session=game.code,
            points=game.points,
            reason=ending and ending.reason,
            about=ending and ending.about,
            explanation=ending and ending.explanation,
            transcript=status.transcript and str(status.transcript),
            warning=status.warning and file_problem(status.warning),
        )
        return game.outcome


def _may_play_on(status: Status) -> bool:
    return isinstance(status, InSession) and not status.why_no_rematch


def _has_no_answer(status: Status) -> bool:
    """A script has nobody to cancel it, so it keeps trying only where something is there."""
    delay = problem_of(status)
    return delay is not None and delay.cause in (Cause.SILENT, Cause.UNREACHABLE)
