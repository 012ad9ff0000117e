"""One scripted seat, and the things that it can wait for."""

import random
from collections.abc import Callable
from typing import TypeVar

from lantern.play.online import Online
from lantern.play.status import Idle, InSession, Listing, Lobby, Status, problem_of
from lantern.play.waiter import Condition, Waiter
from lantern.protocol.snapshot import Game, Snapshot
from lantern.rules.draft import ROUND_LIMIT, STEP, Draft
from lantern.rules.predictions import BY_ID
from lantern.ui.wording.network import explain, lobby_trouble
from signalling.problems import Problem

S = TypeVar("S", bound=Status)


class GaveUp(Exception):
    """What was waited for didn't happen."""


def random_draft(rng: random.Random) -> Draft:
    draft = Draft()
    for _ in range(rng.randint(0, ROUND_LIMIT // STEP)):
        draft = draft.allocate(rng.choice(list(BY_ID)))
    return draft


class Bot(Waiter):
    """A seat that a script plays. Each wait raises `GaveUp` if it comes to nothing."""

    patience = 60.0
    """Seconds to wait for any one thing."""

    def __init__(self, name: str, go_online: Callable[[Callable[[], None]], Online]) -> None:
        self.name = name
        super().__init__(go_online)

    @property
    def status(self) -> Status:
        return self.online.status

    @property
    def key(self) -> str:
        return self.online.me.key

    def until(self, condition: Condition, what: str = "get there") -> Status:
        """Raises `GaveUp` if the seat loses its table first, or its patience runs out."""
        status = self.wait(condition, self.patience)
        if not condition(status):
            raise GaveUp(f"{self.name} didn't {what}: {_summary(status)}")
        return status

    def reach(
        self, phase: type[S], condition: Callable[[S], object] = bool, what: str = "get there"
    ) -> S:
        """Waits for a status of that phase which meets the condition."""
        status = self.until(lambda status: isinstance(status, phase) and condition(status), what)
        assert isinstance(status, phase)
        return status

    def lobby(self, condition: Callable[[Lobby], object] = bool, what: str = "see it") -> Lobby:
        return self.reach(Lobby, condition, what)

    def listing(self, condition: Callable[[Listing], object], what: str = "see it") -> Listing:
        self.until(lambda _: condition(self.online.listing), what)
        return self.online.listing

    def next_round(self, after: int) -> Snapshot | None:
        """Waits until a later round can be confirmed. None if the session ends instead."""

        def is_due(status: InSession) -> bool:
            snapshot = status.snapshot
            return (snapshot.can_confirm and snapshot.round > after) or status.has_ended

        status = self.reach(InSession, is_due, f"reach round {after + 1}")
        return None if status.has_ended else status.snapshot

    def ended(self) -> Game:
        return self.reach(InSession, has_ended, "finish").snapshot.game

    def problem(self) -> Problem:
        problem = self.reach(Idle, problem_of, "lose its table").problem
        assert problem
        return problem


def has_ended(status: Status) -> bool:
    return isinstance(status, InSession) and status.has_ended


def trouble(status: Status) -> str | None:
    """What is wrong, in the window's words."""
    if problem := problem_of(status):
        return explain(problem)
    return lobby_trouble(status) if isinstance(status, Lobby) else None


def _summary(status: Status) -> str:
    if isinstance(status, InSession):
        ending = status.snapshot.game.ending
        return ending.explanation if ending else f"it is in round {status.snapshot.round}"
    return f"its status is {type(status).__name__}. {trouble(status) or ''}".strip()
