"""Players in this process, each with its own network thread, sockets and aiortc links."""

import threading
import time
from contextlib import contextmanager

import pytest

from lantern.play.online import Online
from lantern.play.status import Stage
from lantern.protocol.snapshot import Outcome
from lantern.rules.draft import Draft
from tests.signalling.loop import PATIENCE, new_key


class Player(Online):
    def __init__(self, name, key=None, **options):
        self.key = key or new_key()
        self.woken = threading.Event()
        self.wakes = []
        super().__init__(self.key, name, self._woke, **options)

    def _woke(self):
        self.wakes.append((threading.current_thread(), self.status))
        self.woken.set()

    def until(self, condition, seconds=PATIENCE):
        """What `condition` makes of the status, once that is true."""
        give_up = time.monotonic() + seconds
        while True:
            self.woken.clear()
            if found := condition(self.status):
                return found
            if self.failure:
                raise self.failure
            assert self.woken.wait(give_up - time.monotonic()), self.status

    def tamper(self, action):
        """Runs `action` on the network thread, with this player's own end of the lobby."""
        self._post(lambda: action(self._network.visit.lobby))

    @contextmanager
    def frozen(self):
        stopped, thaw = threading.Event(), threading.Event()
        self._post(lambda: stopped.set() or thaw.wait())
        try:
            assert stopped.wait(PATIENCE)
            yield
        finally:
            thaw.set()

    def lobby(self, condition=lambda lobby: True):
        return self.until(lambda s: s.lobby and condition(s.lobby) and s.lobby)

    def problem(self):
        problem = self.until(lambda status: status.problem)
        assert self.status.stage is Stage.IDLE
        return problem

    def ended(self):
        """The game, once it is over."""

        def over(status):
            game = status.snapshot and status.snapshot.game
            return game and game.outcome is not Outcome.UNFINISHED and game

        return self.until(over)

    def opened(self, number):
        """The snapshot, once that round can be confirmed."""
        return self.until(
            lambda s: (shot := s.snapshot) and shot.can_confirm and shot.round == number and shot
        )


class Room:
    def __init__(self):
        self.players = []

    def player(self, name, **options):
        self.players.append(Player(name, **options))
        return self.players[-1]

    def host(self, name="Ann", **options):
        host = self.player(name, **options)
        host.host(0)
        host.address = host.lobby().invites[0].address
        return host

    def knock(self, host, name, **options):
        guest = self.player(name, **options)
        guest.join(host.address)
        host.lobby(lambda lobby: guest.key.public in [knock.key for knock in lobby.knocks])
        return guest

    def seat(self, host, name, **options):
        guest = self.knock(host, name, **options)
        host.admit(guest.key.public)
        for player in (host, guest):
            player.lobby(lambda lobby: guest.key.public in [s.player.key for s in lobby.seats])
        return guest

    def table(self, seats, **options):
        host = self.host(**options)
        names = ["Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"][: seats - 1]
        return [host, *(self.seat(host, name, **options) for name in names)]

    def start(self, players):
        for player in players:
            player.lobby()
            player.set_ready(True)
        players[0].lobby(lambda lobby: lobby.can_start and len(lobby.seats) == len(players))
        players[0].start()
        for player in players:
            player.opened(1)
        return players

    def finish(self, players, first=1):
        for number in range(first, 6):
            for player in players:
                player.opened(number)
                player.confirm(number, Draft.of({"small": 10 * number}))
        games = [player.ended() for player in players]
        assert games[0].outcome is Outcome.COMPLETE
        assert games == games[:1] * len(players)
        return games[0]


@pytest.fixture
def room():
    room = Room()
    yield room
    for player in room.players:
        player.close()
    assert [player.failure for player in room.players if player.failure] == []
