"""The states of one honest seat. The real `Session` works out each step between two, once."""

from collections.abc import Hashable
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from lantern.protocol.canonical import encode
from lantern.protocol.effects import Effects
from lantern.protocol.ledger import Ledger
from lantern.protocol.messages import RECEIPT_STEP, Lock, Reveal, Signed, parse
from lantern.protocol.precharter import PreCharter
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Outcome, Snapshot
from lantern.protocol.timeouts import Timeouts
from lantern.rules.scoring import ROUNDS
from lantern.transcript.verify import check_bytes
from tools.orders.events import TIMING_OUT, Event, arrival, passing_on

_MUTABLE = Session, Ledger, Timeouts, PreCharter
"""A session's parts. All else in it is a container or never changes."""


class Breach(Exception):
    """Something that docs/fairness.md promises does not hold."""


@dataclass(eq=False)
class SeatState:
    """Equal states are one object."""

    session: Session | None
    """None once it has ended."""
    shown: Snapshot
    transcript: bytes
    steps: dict[Event, "Step"] = field(default_factory=dict)


Step = tuple[SeatState, tuple[Event, ...]]
"""The next state, and what is then on its way to each peer."""


class SeatStates:
    """Every state that any seat has been seen in."""

    def __init__(self) -> None:
        self._known: dict[Hashable, SeatState] = {}

    def of(self, session: Session, transcript: bytes) -> SeatState:
        shown = session.snapshot
        key = shown.me, transcript, shown.game if session.ended else _frozen(session)
        if key not in self._known:
            verdict = check_bytes(transcript)
            if (verdict.failure, verdict.game) != (None, shown.game):
                raise Breach(f"a seat shows another game than it recorded: {verdict.message}")
            self._known[key] = SeatState(None if session.ended else session, shown, transcript)
        return self._known[key]

    def after(self, state: SeatState, event: Event) -> Step:
        if event not in state.steps:
            state.steps[event] = self._step(state, event)
        return state.steps[event]

    def _step(self, state: SeatState, event: Event) -> Step:
        session: Session = _copied(state.session)
        effects = event.happen(session)
        if event is TIMING_OUT and not session.ended:
            raise Breach("a seat hangs")
        transcript = state.transcript + b"".join(line for each in effects for line in each.lines)
        sent = [send.data for each in effects for send in each.sends if not send.heartbeat]
        after = self.of(session, transcript)
        locks = _count(Lock, transcript.splitlines()[1:]) if _count(Reveal, sent) else None
        if locks not in (None, ROUNDS * len(after.shown.game.players)):
            raise Breach("a seat reveals before every seat has locked")
        events = [arrival(session.me, data) for data in sent]
        if session.conclusion and after.shown.game.outcome is Outcome.COMPLETE:
            events.append(passing_on(session.conclusion.messages))
        return after, tuple(events)


def _count(kind: type[Lock | Reveal], lines: list[bytes]) -> int:
    """How many of these messages or records are signed messages of that kind."""
    messages = (parse(line) for line in lines if line.startswith(b'{"body"'))
    return sum(isinstance(each, Signed) and isinstance(each.body, kind) for each in messages)


def _copied(value: Any) -> Any:
    """As `deepcopy` would give, but sharing what never changes, which is most of it."""
    if isinstance(value, _MUTABLE):
        twin = copy(value)
        vars(twin).update(_copied(vars(value)))
        return twin
    if isinstance(value, dict):
        return {key: _copied(each) for key, each in value.items()}
    if isinstance(value, list | set):
        return type(value)(map(_copied, value))
    return Effects() if isinstance(value, Effects) else value


def _frozen(value: Any) -> Hashable:
    """All that a session holds. Only the order in which its ledger was filled is left out."""
    if isinstance(value, Ledger):
        return value.game, encode([value.messages(step) for step in range(RECEIPT_STEP + 1)])
    if isinstance(value, _MUTABLE):
        return _frozen(vars(value))
    if isinstance(value, dict):
        return _frozen(list(value.items()))
    if isinstance(value, list | tuple):
        return tuple(map(_frozen, value))
    if isinstance(value, set):
        return frozenset(value)
    if isinstance(value, Struct | Effects):
        return encode(value)
    assert isinstance(value, Hashable)
    return value
