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
from lantern.protocol.messages import RECEIPT_STEP, Heartbeat
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Game, Player, Reason
from lantern.rules.draft import Draft
from lantern.rules.predictions import PREDICTIONS
from tools.simulation.cheats import tamper
from tools.simulation.faults import REASONS, Fault, Kind

NAMES = ("Ana", "Bo", "Chidi", "Dagný", "Eun-ji", "Farid", "Gwen", "Hiro")
# The real deadlines. Fewer heartbeats only make a run quicker.
LIMITS = Limits(heartbeat=1.0)

_THINKING = 0.6
_LATENCY = (0.002, 0.03, 0.25)
_OUTAGE, _FREEZE = 5.0, 20.0

_Action = Callable[[float], Effects]


@dataclass
class SimulatedSeat:
    key: SigningKey
    session: Session
    transcript: bytes = b""
    ended_at: float | None = None
    final: Game | None = None
    """The game as it stood at the moment that it ended."""
    stopped_until: float = 0.0
    planned_round: int = 0
    alarm: float | None = None


@dataclass
class Played:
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


class _Table:
    def __init__(self, rng: Random, names: Sequence[str], faults: tuple[Fault, ...]) -> None:
        self._rng, self._now = rng, 0.0
        self._latency = rng.choice(_LATENCY)
        self._faults = {fault.seat: fault for fault in faults}
        self._queue: list[tuple[float, int, Callable[[], None]]] = []
        self._order = itertools.count()
        self._busy_until: dict[tuple[int, int], float] = {}
        self._down_until: dict[frozenset[int], float] = {}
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
            for send in tamper(cheat, seat.key, honest) if cheat else [honest]:
                self._send(number, send)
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

    def _linger(self, cheat: int) -> None:
        """A cheat goes on seeming alive, though the honest session inside it has ended."""
        if any(seat.ended_at is None and seat.stopped_until < math.inf for seat in self._seats):
            others = tuple(number for number in range(len(self._seats)) if number != cheat)
            session = self._seats[cheat].session.snapshot.game.session or None
            beat = Heartbeat(session, RECEIPT_STEP, ())
            self._send(cheat, Send(others, encode(beat), heartbeat=True))
            self._at(self._now + LIMITS.heartbeat, partial(self._linger, cheat))

    def _close_links(self, sender: int) -> None:
        for to, seat in enumerate(self._seats):
            if to != sender:
                self._carry(sender, to, partial(seat.session.link_closed, sender))

    def _carry(self, sender: int, to: int, arrival: _Action) -> None:
        """Each link keeps its own order, and the mesh has none."""
        leaves = max(self._now, self._down_until.get(frozenset((sender, to)), 0.0))
        when = leaves + self._rng.random() * self._latency
        when = self._busy_until[sender, to] = max(when, self._busy_until.get((sender, to), 0.0))
        self._at(when, partial(self._call, to, arrival))

    def _plan_round(self, number: int) -> None:
        seat, fault = self._seats[number], self._faults.get(number)
        snapshot = seat.session.snapshot
        if not snapshot.can_confirm or seat.planned_round == snapshot.round:
            return
        seat.planned_round = snapshot.round
        self._played.opened.setdefault(snapshot.round, self._now)
        if fault and fault.round == snapshot.round and not fault.kind.cheats:
            if fault.kind in (Kind.NEVER_CONFIRM, Kind.SESSION_LIMIT):
                return
            delay = self._rng.random() * (_THINKING + 2 * self._latency) if fault.midway else 0.0
            self._at(self._now + delay, partial(self._strike, fault))
        confirm = partial(seat.session.confirm, random_draft(self._rng))
        self._at(self._now + self._rng.random() * _THINKING, partial(self._call, number, confirm))

    def _strike(self, fault: Fault) -> None:
        seat = self._seats[fault.seat]
        if fault.kind in (Kind.CUT_LINKS, Kind.OUTAGE):
            until = self._now + _OUTAGE if fault.kind is Kind.OUTAGE else math.inf
            for other in filter(fault.touches, range(len(self._seats))):
                link = frozenset((fault.seat, other))
                self._down_until[link] = max(until, self._down_until.get(link, 0.0))
        elif fault.kind in (Kind.KILL, Kind.FREEZE, Kind.CLOSE_LINKS):
            seat.stopped_until = self._now + _FREEZE if fault.kind is Kind.FREEZE else math.inf
            if fault.kind is Kind.CLOSE_LINKS:
                self._close_links(fault.seat)
        else:
            self._call(fault.seat, partial(seat.session.leave, REASONS[fault.kind] or Reason.LEFT))
