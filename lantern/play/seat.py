"""The player's seat, as the table sees it: the same whether solo or online."""

from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from lantern.play.status import InSession
from lantern.protocol.looks import Look
from lantern.protocol.snapshot import Reason, Snapshot
from lantern.rules.draft import Draft
from lantern.storage.problems import FileProblem
from lantern.storage.settings import Settings

if TYPE_CHECKING:
    from lantern.play.online import Online


class Seat(Protocol):
    """What a view needs to play a game. `Solo` and `OnlineSeat` are the two kinds."""

    is_online: bool

    @property
    def snapshot(self) -> Snapshot: ...
    @property
    def transcript(self) -> Path | None: ...
    @property
    def warning(self) -> FileProblem | None: ...
    @property
    def table(self) -> InSession | None:
        """How the online table stands. None in solo."""

    def confirm(self, draft: Draft) -> None: ...
    def leave(self, reason: Reason) -> None: ...


def looks_at(seat: Seat, settings: Settings) -> tuple[Look, ...]:
    """By seat: as the table has settled them, or in solo the player's own."""
    table = seat.table
    return table.looks if table else (settings.look,)


class OnlineSeat:
    """The seat in one online session. It follows no other."""

    is_online = True

    def __init__(self, online: "Online", status: InSession) -> None:
        self.online, self._last_known = online, status

    @property
    def table(self) -> InSession:
        status = self.online.status
        if isinstance(status, InSession) and status.number == self._last_known.number:
            return status
        return self._last_known

    @property
    def snapshot(self) -> Snapshot:
        return self.table.snapshot

    @property
    def transcript(self) -> Path | None:
        return self.table.transcript

    @property
    def warning(self) -> FileProblem | None:
        return self.table.warning

    def confirm(self, draft: Draft) -> None:
        self.online.confirm(self.snapshot.round, draft)

    def leave(self, reason: Reason) -> None:
        if reason is Reason.BACKGROUNDED:
            self.online.backgrounded()
        else:
            self._last_known = self.table
            self.online.leave(reason)
