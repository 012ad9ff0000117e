"""The people of one evening, their copies of the game, and the record of what befell them."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, NamedTuple

from lantern.net.lobby.messages import Result
from lantern.play.evening_recorder import EveningRecorder
from lantern.play.online import Online
from lantern.play.status import Status
from lantern.play.visit import Visit
from lantern.protocol.charter import Limits
from lantern.protocol.keys import SigningKey
from lantern.protocol.ledger import Ledger
from lantern.protocol.looks import Look
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Game, Player, Reason
from tools.simulation.cheats import PatientCheat
from tools.simulation.clock import Process
from tools.simulation.faults import DISTURBANCES, REASONS, START, Fault, Kind
from tools.simulation.network import Route
from tools.simulation.system import System, virtual_system

LIMITS = Limits(heartbeat=1.0)
"""The real deadlines. Fewer heartbeats only make a run quicker."""
_STOPPED_FOR = 12, 15
_FULL_FOR = 0.01, 3


@dataclass(eq=False)
class Person:
    """A player, with a computer of their own."""

    name: str
    key: SigningKey
    address: str
    own_results: dict[str, Result] = field(default_factory=dict)
    is_liar: bool = False
    """Whether their game is modified to lie in the lobby. Nothing is promised to a liar."""


class Trouble(NamedTuple):
    """What really went wrong, by which the screens are judged."""

    kind: Kind | None
    """None for what can only happen in the lobby."""
    copy: "Copy"
    begins: float
    ends: float
    routes: Collection[Route]
    after: "Played | None"
    """The copy's last game, if that had ended for it."""


@dataclass(eq=False)
class Played:
    """One game, as it really went."""

    copies: list["Copy"]
    """By seat."""
    faults: Sequence[Fault]
    began: float
    sessions: dict[int, Session] = field(default_factory=dict)
    """Of the seats that have heard of the start."""
    opened: dict[int, float] = field(default_factory=dict)
    """When each round first opened on any screen."""
    ended: dict[int, float] = field(default_factory=dict)
    """When each seat's screen first showed an end."""
    is_over: bool = False
    """A seat that hears of the start only now has nobody left to cheat."""

    @property
    def liars(self) -> set[int]:
        return {seat for seat, copy in enumerate(self.copies) if copy.person.is_liar}

    @property
    def cheats(self) -> set[int]:
        return self.liars | {fault.seat for fault in self.faults if fault.kind.cheats}

    @property
    def games(self) -> dict[int, Game]:
        return {seat: session.snapshot.game for seat, session in self.sessions.items()}


class World:
    """Whoever is in `watchers` is told of each new status of any copy."""

    def __init__(self, system: System) -> None:
        self.system, self.rng = system, system.rng
        self.people: list[Person] = []
        self.copies: list[Copy] = []
        self.games: dict[str, Played] = {}
        """By their lineups' digests."""
        self.troubles: list[Trouble] = []
        self.faults_for: Callable[[int], Sequence[Fault]] = lambda seats: ()
        """Asked as each game begins."""
        self.watchers: list[Callable[[Copy, Status], None]] = []
        self.story: list[str] = []

    @property
    def now(self) -> float:
        return self.system.clock.now

    @property
    def host(self) -> "Copy":
        return self.copies[0]

    @property
    def present(self) -> list["Copy"]:
        return [copy for copy in self.copies if copy.is_open]

    @property
    def calm_at(self) -> float:
        """When the last trouble that will pass has passed."""
        return max((each.ends for each in self.troubles if each.ends < math.inf), default=0.0)

    def run(self, seconds: float) -> None:
        self.system.clock.run(seconds)

    def tell(self, words: str) -> None:
        self.story.append(f"{self.now:6.2f} s  {words}")

    def person(self, name: str) -> Person:
        key = self.system.signatures.key(self.rng.randbytes(32))
        self.people.append(Person(name, key, f"127.0.0.{len(self.people) + 1}"))
        return self.people[-1]

    def arrive(self, person: Person, wish: Look | None = None, *, waits: bool = True) -> "Copy":
        """The first to come is the host, and the others knock."""
        self.copies.append(copy := Copy(self, person))
        copy.online.wish_for(wish or Look())
        if copy is self.host:
            copy.online.host()
        else:
            copy.online.join(self.host.person.address, waits)
        self.tell(f"{person.name} {'opens a table' if copy is self.host else 'arrives'}")
        return copy

    def note(
        self, kind: Kind | None, copy: "Copy", seconds: float, routes: Collection[Route] = ()
    ) -> None:
        after = copy.played if copy.session and copy.session.ended else None
        self.troubles.append(Trouble(kind, copy, self.now, self.now + seconds, routes, after))

    def strike(self, fault: Fault, seats: Sequence["Copy"]) -> None:
        """Brings a mishap on one of these copies, now."""
        kind, copy, system = fault.kind, seats[fault.seat], self.system
        if not copy.is_open:
            return
        words = f"{kind} strikes {copy.person.name}"
        if disturbance := DISTURBANCES.get(kind):
            addresses = [each.person.address for each in seats]
            routes = [(addresses[one], addresses[other]) for one, other in fault.links(len(seats))]
            seconds = self.rng.uniform(*disturbance.lasts)
            delay = self.rng.uniform(*disturbance.delay) if disturbance.delay else math.inf
            system.network.disturb(routes, seconds, delay, disturbance.ragged)
            self.note(kind, copy, seconds + disturbance.ragged, routes)
            far = ", ".join(seats[s].person.name for s in range(len(seats)) if fault.touches(s))
            self.tell(f"{words}, towards {far}, for {seconds:.1f} s")
            return
        self.tell(words)
        if kind is Kind.FULL_DISK:
            system.disks.full_until[copy.person.address] = self.now + self.rng.uniform(*_FULL_FOR)
        elif kind in (Kind.FREEZE, Kind.SLEEP):
            seconds = self.rng.uniform(*_STOPPED_FOR)
            copy.process.wakes_at = self.now + seconds
            copy.process.slept += seconds if kind is Kind.SLEEP else 0
            self.note(kind, copy, seconds)
        elif kind is Kind.BACKGROUND:
            self.note(kind, copy, 0)
            copy.online.backgrounded()
        elif kind in (Kind.LEAVE, Kind.CRASH):
            copy.close(REASONS[kind] or Reason.LEFT)
        else:
            copy.kill(kind)


class Copy:
    """One running copy of the game, from its knock to its exit. A window would do the same."""

    def __init__(self, world: World, person: Person) -> None:
        self.world, self.person = world, person
        self.process = Process(world.system.clock, person.address)
        self.arrived_at, self.left_at = world.now, math.inf
        self.was_killed = False
        self.played: Played | None = None
        """The last game that it began."""
        self.key = person.key.public
        self.lobby: Any = None
        """Its state machine, which is kept here once the visit is over."""
        self.evening = EveningRecorder(self.key)
        self.online = self.process.within(
            lambda: Online(
                person.key,
                person.name,
                self._look,
                limits=LIMITS,
                session_type=self._begin,
                own_results=person.own_results,
            )
        )

    @property
    def is_open(self) -> bool:
        return self.left_at == math.inf

    @property
    def status(self) -> Status:
        return self.online.status

    @property
    def visit_id(self) -> str:
        return str(self.lobby.visit_id) if self.lobby else ""

    @property
    def session(self) -> Session | None:
        return self.played.sessions[self.played.copies.index(self)] if self.played else None

    @property
    def visit(self) -> Visit[Any] | None:
        return self.online._visit

    def close(self, reason: Reason = Reason.LEFT) -> None:
        if self.is_open:
            self.world.tell(f"{self.person.name} closes the game")
            self.world.note(Kind.LEAVE, self, math.inf)
            self.left_at = self.world.now
            self.online.close(reason)

    def kill(self, how: Kind = Kind.KILL) -> None:
        self.world.note(how, self, math.inf)
        self.left_at, self.was_killed = self.world.now, True
        self.person.own_results = {}
        self.process.within(
            lambda: self.world.system.end_process(
                closes_sockets=how is not Kind.POWER_CUT, closes_pipes=how is Kind.CLOSE_LINKS
            )
        )

    def _look(self) -> None:
        if self.visit:
            self.lobby = self.visit.lobby
        if self.is_open and self.process.is_checked:
            status = self.status
            self.evening.follow(status)
            for watcher in self.world.watchers:
                watcher(self, status)

    def _begin(
        self,
        key: SigningKey,
        players: Sequence[Player],
        nonce: str,
        limits: Limits,
        *rest: Any,
        host_nonce: str,
    ) -> Session:
        """Makes the session that the lobby has asked for, with this seat's fault in it."""
        world, me = self.world, [player.key for player in players].index(key.public)
        if host_nonce not in world.games:
            copies = {copy.visit_id: copy for copy in world.copies}
            seats = [copies[member.visit_id] for member in self.lobby.roster.members]
            world.games[host_nonce] = Played(seats, world.faults_for(len(seats)), world.now)
            world.tell(f"a game begins for {', '.join(player.name for player in players)}")
        self.played = played = world.games[host_nonce]
        if any(fault.kind is Kind.SESSION_LIMIT for fault in played.faults):
            limits = replace(limits, session=limits.confirm / 2)
        terms: tuple[Any, ...] = key, players, nonce, limits, *rest, host_nonce
        fault = next((fault for fault in played.faults if fault.seat == me), None)
        if fault and fault.kind.cheats and not played.is_over:
            world.tell(f"{self.person.name} will cheat: {fault.kind} in round {fault.round}")
            played.sessions[me] = cheat = PatientCheat(*terms)
            cheat.fault = fault
        elif fault and fault.kind.is_sudden:
            played.sessions[me] = unlucky = _Unlucky(*terms)
            unlucky.await_mishap(fault, self, played)
        else:
            played.sessions[me] = Session(*terms)
        return played.sessions[me]


class _Unlucky(Session):
    """An honest session, at one of whose steps a mishap strikes."""

    def await_mishap(self, fault: Fault, copy: Copy, played: Played) -> None:
        self._fault, self._copy, self._played = fault, copy, played
        self._reach(START)

    def _begin_step(self, ledger: Ledger) -> None:
        self._reach(ledger.step)
        super()._begin_step(ledger)

    def _reach(self, step: int) -> None:
        fault, copy = self._fault, self._copy
        if step == fault.strikes_at and fault.delay:
            copy.process.call_later(fault.delay, copy.world.strike, fault, self._played.copies)
        elif step == fault.strikes_at:
            copy.world.strike(fault, self._played.copies)


@contextmanager
def new_world(seed: int, latency: float) -> Iterator[World]:
    """The same seed, and the same things done to it, give the same evening."""
    with virtual_system(Random(seed), latency) as system:
        yield World(system)
