"""What the people do by themselves: admit, get ready, confirm, ask for another game, give up."""

from collections.abc import Callable, Hashable
from functools import partial

from lantern.play.status import Idle, InSession, Lobby, Status
from tools.simulation.faults import Kind
from tools.simulation.table import random_draft
from tools.simulation.world import Copy, World

_THINKING = 0.1


class Players:
    """A watcher that answers each screen after a moment."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.impatient: set[Copy] = set()
        """Those who close the game the moment that it ends."""
        self.fickle: set[str] = set()
        """The keys that cancel their knock just as the host admits them."""
        self._planned: set[Hashable] = set()

    def __call__(self, copy: Copy, status: Status) -> None:
        online = copy.online
        match status:
            case InSession(has_ended=False):
                number = status.snapshot.round
                if status.snapshot.can_confirm and not self._is_away(copy, status.me, number):
                    self._soon(copy, (status.number, number), partial(self._confirm, copy, number))
            case InSession() if copy in self.impatient:
                copy.close()
            case InSession():
                self._soon(copy, "again", online.play_again)
            case Lobby():
                if not status.seats[status.me].ready:
                    self._soon(copy, "ready", partial(online.set_ready, True))
                for knock in status.knocks:
                    self._soon(copy, knock.key, partial(self._admit, knock.key))
            case Idle():
                self._soon(copy, "close", copy.close)

    def _soon(self, copy: Copy, what: Hashable, act: Callable[[], None]) -> None:
        def do() -> None:
            self._planned.remove((copy, what))
            act()

        if (copy, what) not in self._planned:
            self._planned.add((copy, what))
            copy.process.call_later(self._world.rng.random() * _THINKING, do)

    def _confirm(self, copy: Copy, number: int) -> None:
        copy.online.confirm(number, random_draft(self._world.rng))

    def _is_away(self, copy: Copy, seat: int, number: int) -> bool:
        lapses = Kind.NEVER_CONFIRM, Kind.SESSION_LIMIT
        faults = copy.played.faults if copy.played else ()
        return any(f.kind in lapses and (f.seat, f.round) == (seat, number) for f in faults)

    def _admit(self, key: str) -> None:
        if key in self.fickle:
            self.fickle.remove(key)
            for copy in self._world.present:
                if copy.key == key:
                    copy.close()
        self._world.host.online.admit(key)
