"""One scripted seat, and the things that it can wait for."""

import random
from collections.abc import Callable

from lantern.play.online import Online
from lantern.play.script import Condition, Script
from lantern.play.status import Lobby, Status
from lantern.protocol.snapshot import Game, Snapshot
from lantern.rules.draft import ROUND_LIMIT, STEP, Draft
from lantern.rules.predictions import BY_ID
from lantern.ui.wording.network import explain, lobby_trouble
from signalling.problems import Problem


class Stuck(Exception):
    """What was waited for didn't happen."""


def random_draft(chance: random.Random) -> Draft:
    draft = Draft()
    for _ in range(chance.randint(0, ROUND_LIMIT // STEP)):
        draft = draft.allocate(chance.choice(list(BY_ID)))
    return draft


class Bot(Script):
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
        """Raises `Stuck` if the seat loses its table first, or its patience runs out."""
        status = self.wait(condition, self.patience)
        if not condition(status):
            raise Stuck(f"{self.name} didn't {what}: {_summary(status)}")
        return status

    def lobby(self, condition: Callable[[Lobby], object] = bool, what: str = "see it") -> Lobby:
        lobby = self.until(lambda status: status.lobby and condition(status.lobby), what).lobby
        assert lobby
        return lobby

    def next_round(self, after: int) -> Snapshot | None:
        """Waits until a later round can be confirmed. None if the session ends instead."""

        def is_due(status: Status) -> bool:
            snapshot = status.snapshot
            opened = snapshot and snapshot.can_confirm and snapshot.round > after
            return bool(opened) or status.has_ended

        status = self.until(is_due, f"reach round {after + 1}")
        return None if status.has_ended else status.snapshot

    def ended(self) -> Game:
        snapshot = self.until(lambda status: status.has_ended, "finish").snapshot
        assert snapshot
        return snapshot.game

    def problem(self) -> Problem:
        problem = self.until(lambda status: status.problem, "lose its table").problem
        assert problem
        return problem


def trouble(status: Status) -> str | None:
    problem = status.problem or status.delay
    return explain(problem) if problem else lobby_trouble(status)


def _summary(status: Status) -> str:
    if status.snapshot:
        ending = status.snapshot.game.ending
        return ending.explanation if ending else f"it is in round {status.snapshot.round}"
    return f"it is at {status.phase.name}. {trouble(status) or ''}".strip()
