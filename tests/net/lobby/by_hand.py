"""A simulated evening in which nobody does anything until a test says so."""

from contextlib import contextmanager
from unittest.mock import patch

from lantern.play.status import InSession
from lantern.rules.draft import Draft
from lantern.rules.scoring import ROUNDS
from tools.simulation.faults import Fault
from tools.simulation.world import new_world

SMALL_ROLL = (1, 2, 4), ()
WON, LEVEL = 1500, 1000
"""The points of a seat that `finish` makes a winner, and of any other."""


class ByHand:
    """Ann's table. Every roll is small, so that a test can say who wins."""

    def __init__(self, world):
        self.world, self.run = world, world.run
        self.host = self.arrive("Ann")
        self.run(0)

    @property
    def present(self):
        return self.world.present

    def arrive(self, who, wish=None, **options):
        person = self.world.person(who) if isinstance(who, str) else who
        return self.world.arrive(person, wish, **options)

    def admit(self, *guests):
        self.run(0.25)
        for guest in guests:
            self.host.online.admit(guest.key)
        self.run(0.75)
        return guests

    def seat(self, *names):
        guests = []
        for name in names:
            guests.append(self.arrive(name))
            self.run(0.1)
        return self.admit(*guests)

    def strike(self, kind, copy, *victims):
        seats = frozenset(map(self.present.index, victims)) or None
        self.world.strike(Fault(kind, self.present.index(copy), victims=seats), self.present)

    def break_connection(self, guest):
        self.world.system.sockets.reset(guest.process)

    def get_ready(self):
        for copy in self.present:
            copy.online.set_ready(True)
        self.run(0.25)

    def start(self, *faults):
        self.get_ready()
        self.world.faults_for = lambda seats: faults
        self.host.online.start()
        self.run(0.25)

    def finish(self, *winners):
        """Plays the five rounds, in which those seats win."""
        for number in range(1, ROUNDS + 1):
            for seat, copy in enumerate(self.host.played.copies):
                copy.online.confirm(number, Draft.of({"small": 100} if seat in winners else {}))
            self.run(0.05)

    def stop(self, copy):
        """It ends the game, and stays at the table."""
        copy.online.backgrounded()
        self.run(0.1)

    def reopen(self):
        for copy in self.present:
            if isinstance(copy.status, InSession):
                copy.online.play_again()
        self.run(0.5)


@contextmanager
def by_hand(seed=0):
    with (
        new_world(seed, latency=0) as world,
        patch("lantern.protocol.dice.roll", lambda block: SMALL_ROLL),
    ):
        yield ByHand(world)
