"""Plays one session as a queue of timed events."""

import heapq
import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random

from lantern.protocol.canonical import encode
from lantern.protocol.charter import Limits
from lantern.protocol.effects import Effects, Send
from lantern.protocol.keys import SigningKey
from lantern.protocol.messages import RECEIPT_STEP, Abort, Heartbeat, Signed, parse, step_of
from lantern.protocol.session import Session
from lantern.protocol.snapshot import CutOff, Game, Player, Reason
from lantern.rules.draft import Draft
from lantern.rules.predictions import PREDICTIONS
from tools.simulation.cheats import tamper
from tools.simulation.faults import DISTURBANCES, REASONS, START, Fault, Kind
from tools.simulation.network import Network

NAMES = ("Ana", "Bo", "Chidi", "Dagný", "Eun-ji", "Farid", "Gwen", "Hiro")
# The real deadlines. Fewer heartbeats only make a run quicker.
LIMITS = Limits(heartbeat=1.0)

_THINKING = 0.6
_FREEZE = 20.0

_Action = Callable[[float], Effects]


@dataclass
class SimulatedSeat:
    """A session, and what it has recorded and shown."""

    key: SigningKey
    session: Session
    transcript: bytes = b""
    ended_at: float | None = None
    final: Game | None = None
    """The game as it stood at the moment that it ended."""
    stopped_until: float = 0.0
    planned_round: int = 0
    alarm: float | None = None
    warned_of: set[int] = field(default_factory=set)
    """The seats that its screen has called cut off, at any time during play."""


@dataclass
class Played:
    """A finished simulation."""

    seats: list[SimulatedSeat]
    faults: tuple[Fault, ...]
    opened: dict[int, float] = field(default_factory=dict)
    """When each round first opened on any seat."""

    @property
    def transcripts(self) -> list[bytes]:
        return [seat.transcript for seat in self.seats]

    @property
    def games(self) -> list[Game]:
        return [seat.session.snapshot.game for seat in self.seats]


def random_draft(rng: Random) -> Draft:
    draft, favourites = Draft(), rng.sample(PREDICTIONS, rng.randint(1, 6))
    for _ in range(rng.randint(0, 10)):
        draft = draft.allocate(rng.choice(favourites).id)
    return draft


def play(
    seed: int,
    seats: int = 8,
    fault: Fault | Sequence[Fault] | None = None,
    names: Sequence[str] = NAMES,
) -> Played:
    """The same arguments always give the same session. One seat plays solo, with no deadlines."""
    faults = (fault,) if isinstance(fault, Fault) else tuple(fault or ())
    return _Table(Random(seed), names[:seats], faults).run()


def _is_at(step: int | None, send: Send) -> bool:
    """Whether this carries the seat's move for that step."""
    message = None if step is None or send.heartbeat else parse(send.data)
    body = message.body if isinstance(message, Signed) else None
    return body is not None and not isinstance(body, Abort) and step_of(body) == step


class _Table:
    def __init__(self, rng: Random, names: Sequence[str], faults: tuple[Fault, ...]) -> None:
        self._rng, self._now = rng, 0.0
        self._network = Network(rng)
        self._faults = {fault.seat: fault for fault in faults}
        self._queue: list[tuple[float, int, Callable[[], None]]] = []
        self._order = itertools.count()
        limits = LIMITS if len(names) > 1 else None
        if limits and any(fault.kind is Kind.SESSION_LIMIT for fault in faults):
            limits = replace(limits, session=limits.confirm / 2)
        keys = [SigningKey(rng.randbytes(32)) for _ in names]
        players = [Player(name, key.public) for name, key in zip(names, keys, strict=True)]
        self._nonces = [rng.randbytes(32).hex() for _ in names]
        self._seats = [
            SimulatedSeat(key, Session(key, players, nonce, limits, rng.randbytes, 0.0))
            for key, nonce in zip(keys, self._nonces, strict=True)
        ]
        self._played = Played(self._seats, faults)

    def run(self) -> Played:
        for fault in self._faults.values():
            if fault.kind.is_sudden and fault.step == START:
                self._strike(fault)
        self._call(0, partial(self._seats[0].session.propose, self._nonces))
        for number, seat in enumerate(self._seats):
            self._call(number, seat.session.tick)
        # A session that outlives its own limit has hung, and is left for the caller to find.
        while self._queue and self._now < 2 * LIMITS.session:
            self._now, _, event = heapq.heappop(self._queue)
            event()
        return self._played

    def _at(self, when: float, event: Callable[[], None]) -> None:
        if when < math.inf:
            heapq.heappush(self._queue, (when, next(self._order), event))

    def _call(self, number: int, action: _Action) -> None:
        seat = self._seats[number]
        if self._now < seat.stopped_until:
            self._at(seat.stopped_until, partial(self._call, number, action))
            return
        effects, fault = action(self._now), self._faults.get(number)
        seat.transcript += b"".join(effects.lines)
        cheat = fault if fault and fault.kind.cheats else None
        for honest in effects.sends:
            if fault and fault.kind.is_sudden and _is_at(fault.step, honest):
                self._strike(fault)
            for send in tamper(cheat, seat.key, honest) if cheat else [honest]:
                self._send(number, send)
        if any(send.heartbeat for send in effects.sends):
            self._look_at_screen(seat)
        if seat.session.ended and seat.ended_at is None:
            seat.ended_at, seat.final = self._now, seat.session.snapshot.game
            (self._linger if cheat else self._close_links)(number)
        if effects.lines:
            self._plan_round(number)
        if effects.lines or seat.alarm is None:
            self._set_alarm(number)

    def _set_alarm(self, number: int) -> None:
        """As in the game's driver, only a new step or the last alarm's ringing sets a new one."""
        seat = self._seats[number]
        wake_at = seat.session.wake_at
        if wake_at is not None and wake_at != seat.alarm:
            seat.alarm = wake_at
            self._at(max(wake_at, self._now), partial(self._ring, number, wake_at))

    def _ring(self, number: int, alarm: float) -> None:
        seat = self._seats[number]
        if seat.alarm == alarm:
            seat.alarm = None
            self._call(number, seat.session.tick)

    def _send(self, sender: int, send: Send) -> None:
        for to in send.to:
            self._carry(sender, to, partial(self._seats[to].session.receive, sender, send.data))

    def _look_at_screen(self, seat: SimulatedSeat) -> None:
        if not seat.session.ended and isinstance(finding := seat.session.snapshot.finding, CutOff):
            seat.warned_of.add(finding.about)

    def _linger(self, cheat: int) -> None:
        """A cheat goes on seeming alive, though the honest session inside it has ended."""
        if any(seat.ended_at is None and seat.stopped_until < math.inf for seat in self._seats):
            others = tuple(number for number in range(len(self._seats)) if number != cheat)
            session = self._seats[cheat].session.snapshot.game.session or None
            beat = Heartbeat(session, RECEIPT_STEP, (), ())
            self._send(cheat, Send(others, encode(beat), heartbeat=True))
            self._at(self._now + LIMITS.heartbeat, partial(self._linger, cheat))

    def _close_links(self, sender: int) -> None:
        for to, seat in enumerate(self._seats):
            if to != sender:
                self._carry(sender, to, partial(seat.session.link_closed, sender))

    def _carry(self, sender: int, to: int, arrival: _Action) -> None:
        self._at(self._network.arrival((sender, to), self._now), partial(self._call, to, arrival))

    def _plan_round(self, number: int) -> None:
        seat, fault = self._seats[number], self._faults.get(number)
        snapshot = seat.session.snapshot
        if not snapshot.can_confirm or seat.planned_round == snapshot.round:
            return
        seat.planned_round = snapshot.round
        self._played.opened.setdefault(snapshot.round, self._now)
        if fault and fault.round == snapshot.round and not fault.kind.cheats:
            if not fault.kind.is_sudden:
                return
            if fault.step is None:
                exchange = _THINKING + 2 * self._network.latency
                delay = self._rng.random() * exchange if fault.midway else 0.0
                self._at(self._now + delay, partial(self._strike, fault))
        confirm = partial(seat.session.confirm, random_draft(self._rng))
        self._at(self._now + self._rng.random() * _THINKING, partial(self._call, number, confirm))

    def _strike(self, fault: Fault) -> None:
        seat = self._seats[fault.seat]
        if disturbance := DISTURBANCES.get(fault.kind):
            seconds, delay = (
                self._rng.uniform(*bounds) if bounds else math.inf
                for bounds in (disturbance.lasts, disturbance.delay)
            )
            links = fault.links(len(self._seats))
            self._network.disturb(links, self._now, seconds, delay, disturbance.ragged)
        elif fault.kind in (Kind.KILL, Kind.FREEZE, Kind.CLOSE_LINKS):
            seat.stopped_until = self._now + _FREEZE if fault.kind is Kind.FREEZE else math.inf
            if fault.kind is Kind.CLOSE_LINKS:
                self._at(self._now, partial(self._close_links, fault.seat))
        else:
            leave = partial(seat.session.leave, REASONS[fault.kind] or Reason.LEFT)
            self._at(self._now, partial(self._call, fault.seat, leave))
