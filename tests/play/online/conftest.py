"""Bots in this process, each with its own network thread, sockets and aiortc links."""

import threading
from contextlib import contextmanager

import pytest

from lantern.play.online import Online
from tests.signalling.loop import PATIENCE, new_key
from tools.scripted import table
from tools.scripted.bot import Bot


class LocalBot(Bot):
    patience = PATIENCE

    def __init__(self, name, key=None, **options):
        self.signing_key = key or new_key()
        self.wakes = []

        def go_online(wake):
            def note():
                self.wakes.append((threading.current_thread(), self.status))
                wake()

            return Online(self.signing_key, name, note, **options)

        super().__init__(name, go_online)

    def tamper(self, action):
        """Runs `action` on the network thread, with this seat's visit."""
        self.online._thread.post(lambda: action(self.online._visit))

    @contextmanager
    def frozen(self):
        stopped, thaw = threading.Event(), threading.Event()
        self.tamper(lambda _: stopped.set() or thaw.wait())
        try:
            assert stopped.wait(PATIENCE)
            yield
        finally:
            thaw.set()


class Room:
    def __init__(self):
        self.bots = []

    def bot(self, name, **options):
        self.bots.append(LocalBot(name, **options))
        return self.bots[-1]

    def host(self, name="Ann", **options):
        host = self.bot(name, **options)
        host.address = table.open_table(host, port=0)
        return host

    def knock(self, host, name, **options):
        guest = self.bot(name, **options)
        guest.online.join(str(host.address))
        table.hear_knock(host, guest)
        return guest

    def seat(self, host, name, **options):
        guest = self.bot(name, **options)
        table.seat_guests(host, [guest], host.address)
        return guest

    def table(self, seats, **options):
        host = self.host(**options)
        names = ["Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"][: seats - 1]
        guests = [self.bot(name, **options) for name in names]
        table.seat_guests(host, guests, host.address)
        return [host, *guests]

    def start(self, bots):
        table.start(bots)
        return bots

    def finish(self, bots):
        """The game, which must have the same result for all."""
        table.play(bots)
        games = [bot.ended() for bot in bots]
        assert games[0].ranks and games == games[:1] * len(bots)
        return games[0]


@pytest.fixture
def room(monkeypatch):
    # A closing host says goodbye three times over multicast, and nothing is lost here.
    monkeypatch.setattr("zeroconf._core._UNREGISTER_TIME", 1)
    monkeypatch.setattr("lantern.net.link.mesh._TICK", 0.02)
    room = Room()
    yield room
    for bot in room.bots:
        bot.online.close(patience=0)
    assert [bot.online.failure for bot in room.bots if bot.online.failure] == []
