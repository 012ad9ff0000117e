"""One evening from a seed: who comes and goes, what goes wrong, and what must be so by the end."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random

from lantern.play.status import Connecting, Idle, InSession, Lobby
from lantern.protocol.charter import MAX_SEATS
from lantern.protocol.looks import LOOKS
from lantern.protocol.messages import RECEIPT_STEP
from lantern.protocol.reactions import Reaction
from tools.simulation import lies
from tools.simulation.clock import Process
from tools.simulation.faults import Fault, Kind, random_fault
from tools.simulation.players import Players
from tools.simulation.referee import Breach, Referee
from tools.simulation.stored import Stored
from tools.simulation.table import NAMES
from tools.simulation.world import Copy, Played, World, new_world

_LATENCIES = 0.002, 0.002, 0.02, 0.02, 0.1
_GLANCE = 0.1
_PATIENCE = 30.0
"""Seconds after the last trouble within which the table must be able to play again."""
_TRIES_TO_START = 5
_LONGEST_GAME = 120.0
_LOBBY_KINDS = [kind for kind in Kind if kind.is_sudden]


class _Stuck(Exception):
    """A lying host has left the table unable to go on, as a host always can."""


class Evening:
    """Leads the players through a table's games, under the referee's eye."""

    def __init__(self, world: World, seats: int, names: Sequence[str] = NAMES) -> None:
        self.world, self._rng, self._seats = world, world.rng, seats
        self._players, self._referee = Players(world), Referee(world)
        self.stored = Stored(world, self._referee)
        self._fate = Process(world.system.clock, "")
        world.watchers += self._referee, self._players
        spare = ["Ida", "Jo"]
        world.arrive(world.person(names[0]))
        self._guests = [world.person(name) for name in (*names[1:seats], *spare)]

    def play_at_random(self) -> None:
        world, rng = self.world, self._rng
        if rng.random() < 0.2:
            rng.choice([world.host.person, self._guests[0]]).is_liar = True
        world.faults_for = self._random_faults
        with suppress(_Stuck):
            for _ in range(rng.choices((2, 3, 4, 6), (160, 32, 7, 1))[0]):
                self._invite(self._seats)
                for _ in range(rng.choice((0, 1, 2))):
                    self._fate.call_later(rng.random() * 0.6, self._meddle)
                self._players.impatient = {c for c in world.present[1:] if rng.random() < 0.15}
                if not self._play(is_patient=rng.random() < 0.25):
                    break
        self.end()

    def play_one(self, *faults: Fault) -> Played:
        """One game of everyone, with just these faults."""
        self.world.faults_for = lambda seats: faults
        self._invite(self._seats)
        self._play(is_patient=True)
        self.end()
        [played] = self.world.games.values()
        return played

    def end(self) -> None:
        world = self.world
        with suppress(_Stuck):
            self._gather(is_patient=True)
        if not world.host.is_open:
            # One who hasn't reached the table goes on knocking, until told to stop.
            self._wait(
                lambda: all(isinstance(copy.status, Connecting | Idle) for copy in world.present),
                "A guest waits for ever for a host who has gone",
            )
        world.run(max([world.now, *world.system.disks.full_until.values()]) - world.now)
        for copy in world.present:
            copy.close()
        self._wait(lambda: all(c.process.has_ended for c in world.copies), "A copy never exits")
        self.stored.check()

    def _wait(self, is_so: Callable[[], object], breach: str, seconds: float = _PATIENCE) -> None:
        world, began = self.world, self.world.now
        while not is_so():
            if world.now > began + seconds and world.now > world.calm_at + seconds:
                raise Breach(breach)
            world.run(_GLANCE)
            self._referee.look_for_ghosts()

    def _invite(self, seats: int) -> None:
        """Those who have left come back, or others come in their place."""
        here = [copy.person for copy in self.world.present]
        away = [person for person in self._guests if person not in here]
        if self.world.games:
            self._rng.shuffle(away)
        for person in away[: max(0, seats - len(here))]:
            self.world.arrive(person, self._rng.choice(LOOKS[:3]))

    def _gather(self, *, is_patient: bool) -> None:
        """Waits until the host can start. A patient one waits for everyone, and for calm."""
        world, host = self.world, self.world.host

        def can_start() -> bool:
            self._invite(2)
            status = host.status
            if not host.is_open or not (isinstance(status, Lobby) and status.can_start):
                return not host.is_open
            is_everyone = [copy.visit_id for copy in world.present] == sorted(
                (seat.visit_id for seat in status.seats), key=self._arrival
            )
            if not is_patient:
                return is_everyone or self._rng.random() < 0.2
            return is_everyone and world.now >= world.calm_at

        try:
            self._wait(can_start, "The table can never start")
        except Breach as breach:
            if host.person.is_liar and str(breach) == "The table can never start":
                raise _Stuck from None
            raise
        if is_patient and host.is_open:
            deadline = world.now + _PATIENCE
            while differ := self._referee.tallies_differ():
                if world.now > max(deadline, world.calm_at + _PATIENCE):
                    raise Breach(differ)
                world.run(_GLANCE)

    def _arrival(self, visit_id: str) -> int:
        return [copy.visit_id for copy in self.world.copies].index(visit_id)

    def _play(self, *, is_patient: bool) -> bool:
        """False if the host has gone."""
        world, host = self.world, self.world.host
        last = host.played
        for _ in range(_TRIES_TO_START):
            if host.is_open and host.played is last:
                self._gather(is_patient=is_patient)
                host.online.start()
                world.run(max(_GLANCE, host.process.wakes_at - world.now if host.is_open else 0))
        if host.is_open and host.played is last:
            raise Breach("Start does nothing")
        if not (played := host.played) or played is last:
            return False

        def is_over() -> bool:
            seats = enumerate(played.copies)
            waiting = {n for n, copy in seats if copy.is_open and _is_in(copy, played, n)}
            return waiting <= {fault.seat for fault in played.faults if fault.kind.cheats}

        self._wait(is_over, "A game never ends", _LONGEST_GAME)
        played.is_over = True
        # A cheat waits for nobody's deadline, so its player must end its game.
        for fault in played.faults:
            if fault.seat in played.sessions and not played.sessions[fault.seat].ended:
                played.copies[fault.seat].online.backgrounded()
        return host.is_open

    def _random_faults(self, seats: int) -> list[Fault]:
        rng = self._rng
        faulty = rng.sample(range(seats), rng.choices((0, 1, 2), (4, 5, 1))[0])
        faults = [random_fault(rng, seat, seats) for seat in faulty]
        if rng.random() < 0.2:
            self._fate.call_later(rng.random(), self._meddle)
        elif faults and rng.random() < 0.2:
            # One seat has the result, the others lack its receipt, and its player may be off.
            seat = rng.randrange(1, seats)
            kind = rng.choice([Kind.OUTAGE_OUTWARD, Kind.OUTAGE_OUTWARD, Kind.CUT_OUTWARD])
            if kind is Kind.OUTAGE_OUTWARD:
                self._players.impatient.update(self.world.present[1:])
            return [Fault(kind, seat, step=RECEIPT_STEP)]
        return faults

    def _meddle(self) -> None:
        """One thing that a player or the network does, whether or not it fits the moment."""
        world, rng, present = self.world, self._rng, self.world.present
        if len(present) < 2 or not world.host.is_open:
            return
        copy, guest = rng.choice(present), rng.choice(present[1:])
        liars = [each for each in present if each.person.is_liar]
        name, online = copy.person.name, copy.online
        acts = ["mishap", "newcomer", "fickle", "remove", "reset", "unready", "chatter"]
        match "lie" if liars and rng.random() < 0.7 else rng.choice(acts):
            case "lie":
                others = [each for each in present if each is not liars[0]]
                world.tell(f"{liars[0].person.name} {lies.lie(rng, liars[0], others)}")
            case "mishap":
                fault = random_fault(rng, present.index(copy), len(present))
                kind = fault.kind if fault.kind.is_sudden else rng.choice(_LOBBY_KINDS)
                world.strike(Fault(kind, fault.seat, victims=fault.victims), present)
            case "newcomer":
                self._invite(min(len(present) + 1, MAX_SEATS + 1))
            case "fickle":
                self._invite(min(len(present) + 1, MAX_SEATS))
                self._players.fickle.add(world.copies[-1].key)
            case "remove":
                world.tell(f"the host sends {guest.person.name} away")
                world.note(None, guest, 0)
                world.host.online.decline(guest.key)
                world.host.online.remove(guest.key)
            case "reset":
                world.tell(f"{guest.person.name}'s connection to the host breaks")
                world.note(None, guest, 0)
                world.system.sockets.reset(guest.process)
            case "unready":
                world.tell(f"{name} takes Ready back")
                world.note(None, copy, 0)
                online.set_ready(False)
            case "chatter":
                online.wish_for(rng.choice(LOOKS))
                online.react(rng.choice(list(Reaction)))


def _is_in(copy: Copy, played: Played, seat: int) -> bool:
    """Whether it is still in that game, or has yet to hear of its start."""
    if seat in played.sessions:
        return not played.sessions[seat].ended
    return isinstance(copy.status, Lobby | InSession)


@contextmanager
def new_evening(seed: int, seats: int = 0, names: Sequence[str] = NAMES) -> Iterator[Evening]:
    """An error that is raised in it gets the story so far as a note."""
    rng = Random(f"table {seed}")
    # Most tables are small, since blame is hardest where witnesses are few.
    seats = seats or rng.choices(range(2, MAX_SEATS + 1), (170, 196, 26, 3, 2, 1, 2))[0]
    with new_world(seed, rng.choice(_LATENCIES)) as world:
        try:
            yield Evening(world, seats, names)
        except Exception as error:
            error.add_note("\n".join(world.story))
            raise
