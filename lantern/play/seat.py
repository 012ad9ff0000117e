"""The player's seat, as the table sees it: the same whether solo or online."""

from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from lantern.net.lobby.evening import Evening
from lantern.play.solo import Solo
from lantern.play.status import Status
from lantern.protocol.snapshot import Reason, Snapshot
from lantern.rules.draft import Draft
from lantern.storage.problems import FileProblem

if TYPE_CHECKING:
    from lantern.play.online import Online


class Seat(Protocol):
    is_online: bool

    @property
    def snapshot(self) -> Snapshot: ...
    @property
    def transcript(self) -> Path | None: ...
    @property
    def warning(self) -> FileProblem | None: ...
    @property
    def can_play_again(self) -> bool: ...
    @property
    def evening(self) -> Evening: ...
    @property
    def closes_table(self) -> bool:
        """Whether leaving would close a table for other people."""

    def confirm(self, draft: Draft) -> None: ...
    def leave(self, reason: Reason) -> None: ...


class SoloSeat(Solo):
    is_online = False
    can_play_again = True
    closes_table = False
    evening = Evening()


class OnlineSeat:
    is_online = True

    def __init__(self, online: "Online", status: Status, snapshot: Snapshot) -> None:
        self._online = online
        self._status, self._snapshot = status, snapshot

    def _follow(self) -> None:
        """Keep this session's last state, even once the table has moved on to another."""
        status = self._online.status
        if status.snapshot and status.snapshot.game.session == self._snapshot.game.session:
            self._status, self._snapshot = status, status.snapshot

    @property
    def snapshot(self) -> Snapshot:
        self._follow()
        return self._snapshot

    @property
    def transcript(self) -> Path | None:
        return self._status.transcript

    @property
    def warning(self) -> FileProblem | None:
        return self._status.warning

    @property
    def can_play_again(self) -> bool:
        return self._online.status.can_play_again

    @property
    def evening(self) -> Evening:
        return self._online.status.evening

    @property
    def closes_table(self) -> bool:
        return self._snapshot.me == 0 and self.can_play_again

    def confirm(self, draft: Draft) -> None:
        self._online.confirm(self._snapshot.round, draft)

    def leave(self, reason: Reason) -> None:
        if reason is Reason.BACKGROUNDED:
            self._online.backgrounded()
        else:
            self._online.leave(reason)
