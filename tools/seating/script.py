"""Plays one seat through `Online`, as a window would."""

import random
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from lantern.play.online import Online
from lantern.play.status import Stage, Status
from lantern.protocol.charter import Limits
from lantern.protocol.keys import SigningKey
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Outcome, Snapshot
from lantern.rules.draft import ROUND_LIMIT, STEP, Draft
from lantern.rules.predictions import BY_ID
from lantern.ui.wording.storage import file_problem
from tools.seating.cheat import CHEATS, cheating
from tools.simulation.faults import Kind

LAPSES = ("quit", "backgrounded", "never-confirm")
MISBEHAVIOURS = (*LAPSES, *(kind.value for kind in CHEATS))

# A script may be started before its host is.
_JOIN_PATIENCE = 5.0
_PARTING_PATIENCE = 3.0
_CHEAT_LINGERS = 15.0


class Exit(IntEnum):
    RESULT = 0
    NO_TABLE = 1
    NO_RESULT = 3


class Stopped(Exception):
    """The seat can't go on, for the reason given."""


@dataclass(frozen=True, slots=True)
class Plan:
    name: str
    seats: int | None = None
    """To host, how many seats to wait for."""
    port: int | None = None
    address: str | None = None
    """To join, where. With neither this nor `seats`, it joins a table found on the network."""
    table: str | None = None
    sessions: int = 1
    pause: float = 0.0
    limits: Limits | None = None
    misbehaviour: str | None = None
    round: int = 1
    seed: int | None = None
    timeout: float = 120.0


def random_draft(chance: random.Random) -> Draft:
    draft = Draft()
    for _ in range(chance.randint(0, ROUND_LIMIT // STEP)):
        draft = draft.allocate(chance.choice(list(BY_ID)))
    return draft


class Script:
    """`tell` takes an event's name and its fields."""

    def __init__(self, key: SigningKey, plan: Plan, tell: Callable[..., None]) -> None:
        self._plan, self._tell = plan, tell
        self._chance = random.Random(plan.seed)
        self._woken = threading.Event()
        session_type = Session
        if plan.misbehaviour and plan.misbehaviour not in LAPSES:
            session_type = cheating(key, Kind(plan.misbehaviour), plan.round)
        self.online = Online(
            key, plan.name, self._woken.set, limits=plan.limits, session_type=session_type
        )

    def run(self) -> Exit:
        try:
            self.arrive()
            outcomes = []
            for number in range(self._plan.sessions):
                if number:
                    self.play_again()
                self.wait_in_lobby()
                outcomes.append(self.play())
            if self._plan.misbehaviour not in (None, *LAPSES):
                # Its own honest core may end first, and leaving then would change the blame.
                self.until(lambda status: not status.can_play_again, _CHEAT_LINGERS)
            return Exit.RESULT if set(outcomes) == {Outcome.COMPLETE} else Exit.NO_RESULT
        finally:
            self.online.close(patience=_PARTING_PATIENCE)

    def arrive(self) -> None:
        if self._plan.seats:
            self.online.host(self._plan.port)
            lobby = self.until(lambda status: status.lobby).lobby
            assert lobby
            self._tell("hosting", address=lobby.invites[0].address, code=lobby.invites[0].code)
            return None
        address = self._plan.address or self._find_table()
        give_up = time.monotonic() + _JOIN_PATIENCE
        while True:
            self.online.join(address)
            try:
                table = self.until(lambda status: status.stage is not Stage.CONNECTING).table
                return self._tell("knocked", table=table)
            except Stopped as problem:
                if "nothing at" not in str(problem) or time.monotonic() > give_up:
                    raise
                time.sleep(0.25)

    def wait_in_lobby(self) -> None:
        def tend(status: Status) -> bool:
            if lobby := status.lobby:
                if not lobby.seats[lobby.me].ready:
                    self.online.set_ready(True)
                for knock in lobby.knocks[: (self._plan.seats or 0) - len(lobby.seats)][:1]:
                    self.online.admit(knock.key)
                if lobby.can_start and len(lobby.seats) == self._plan.seats:
                    self.online.start()
            return status.stage is Stage.SESSION

        self.until(tend)

    def play(self) -> Outcome:
        number = 0
        while snapshot := self.next_round(number):
            number = snapshot.round
            self._tell("round", round=number, seat=snapshot.me, session=snapshot.game.code)
            lapse = self._plan.misbehaviour if number == self._plan.round else None
            if lapse == "quit":
                self._tell("quit")
                return Outcome.ABORTED
            if lapse == "backgrounded":
                self.online.backgrounded()
            elif lapse != "never-confirm":
                self._pause()
                self.online.confirm(number, random_draft(self._chance))
        return self._tell_outcome()

    def next_round(self, after: int) -> Snapshot | None:
        """Waits for a later round to open. None if the session ends instead."""

        def is_due(status: Status) -> bool:
            snapshot = status.snapshot
            opened = snapshot and snapshot.can_confirm and snapshot.round > after
            return bool(opened) or _has_ended(status)

        status = self.until(is_due)
        return None if _has_ended(status) else status.snapshot

    def play_again(self) -> None:
        self.online.play_again()
        self.until(lambda status: status.stage is not Stage.SESSION)

    def until(self, condition: Callable[[Status], object], seconds: float | None = None) -> Status:
        """The first status that meets the condition, or the latest once `seconds` are up."""
        give_up = time.monotonic() + (self._plan.timeout if seconds is None else seconds)
        while True:
            self._woken.clear()
            status = self.online.status
            if self.online.failure:
                raise self.online.failure
            if status.problem:
                raise Stopped(status.problem)
            if condition(status):
                return status
            if not self._woken.wait(give_up - time.monotonic()):
                if seconds is not None:
                    return status
                trouble = status.lobby and status.lobby.trouble
                raise Stopped(trouble or f"Nothing came of waiting {self._plan.timeout:g} s.")

    def _pause(self) -> None:
        if self._plan.pause:
            self.until(_has_ended, self._plan.pause)

    def _find_table(self) -> str:
        def open_tables(status: Status) -> list[str]:
            wanted = (t for t in status.listings if self._plan.table in (None, t.name))
            return [table.address for table in wanted if not table.playing]

        self.online.browse(True)
        address = open_tables(self.until(open_tables))[0]
        self.online.browse(False)
        self._tell("found", address=address)
        return address

    def _tell_outcome(self) -> Outcome:
        status = self.online.status
        assert status.snapshot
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


def _has_ended(status: Status) -> bool:
    return status.snapshot is not None and status.snapshot.game.outcome is not Outcome.UNFINISHED
