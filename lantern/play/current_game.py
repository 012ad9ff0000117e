"""What the player holds while at a table: a seat, and online a key and the network thread.

The launch needs none of these, so each is imported when it is first wanted.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lantern.net.lobby.messages import Result
    from lantern.play.evening_recorder import EveningRecorder
    from lantern.play.online import Online
    from lantern.play.seat import Seat
    from lantern.storage.profile import Identity


class CurrentGame:
    def __init__(self) -> None:
        self.online: Online | None = None
        self.seat: Seat | None = None
        self._identity: Identity | None = None
        self._evening: EveningRecorder | None = None
        self._own_results: dict[str, Result] = {}

    def sit_alone(self, name: str) -> "Seat":
        from lantern.play.solo import Solo

        self.leave()
        self.seat = Solo(name)
        return self.seat

    def go_online(self, identity: "Identity", name: str, wake: Callable[[], None]) -> "Online":
        from lantern.play.evening_recorder import EveningRecorder
        from lantern.play.online import Online

        self._identity, self._evening = identity, EveningRecorder(identity.key.public)
        self.online = Online(identity.key, name, wake, own_results=self._own_results)
        return self.online

    def follow_evening(self) -> "EveningRecorder | None":
        """Brings the evening's record up to date. None if the player isn't online."""
        if self.online and self._evening:
            self._evening.follow(self.online.status)
            return self._evening
        return None

    def check(self) -> None:
        """Raises the error that stopped the network thread, if one did."""
        self.follow_evening()
        if self.online and self.online.failure:
            raise self.online.failure

    def leave(self, *, crashed: bool = False) -> None:
        """End whatever game or table the player is at, and free the key."""
        from lantern.protocol.snapshot import Reason

        reason = Reason.CRASHED if crashed else Reason.LEFT
        if not crashed:
            self.follow_evening()
        online, seat, identity = self.online, self.seat, self._identity
        self.online = self.seat = self._identity = self._evening = None
        try:
            if online:
                online.close(reason)
            elif seat:
                seat.leave(reason)
        finally:
            if identity:
                identity.release()
