"""Which screen leads to which. Screens ask this, so that none imports another.

Each screen is imported when first opened, which keeps the launch short.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from lantern.ui.screens.menu import Menu
from lantern.ui.wording.storage import file_problem

if TYPE_CHECKING:
    from lantern.play.online import Online
    from lantern.protocol.snapshot import Game
    from lantern.storage.profile import Identity
    from lantern.ui.app import App
    from lantern.ui.table.seats import Seat


class Flow:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._menu = Menu(app)
        self._identity: Identity | None = None
        self._online: Online | None = None
        self._seat: Seat | None = None
        self.report: Callable[[str], None] = lambda line: None
        """Tells the terminal a table's code and address."""
        self.complain: Callable[[str], None] = lambda line: None
        """Tells the terminal of a problem that is also on screen."""

    def update(self) -> None:
        if self._online and self._online.failure:
            raise self._online.failure

    def leave(self, *, crashed: bool = False) -> None:
        """End whatever game or table the player is at."""
        if self._seat or self._online:
            from lantern.protocol.snapshot import Reason

            reason = Reason.CRASHED if crashed else Reason.LEFT
            if self._online:
                self._online.close(reason)
            elif self._seat:
                self._seat.leave(reason)
        if self._identity:
            self._identity.release()
        self._seat = self._online = self._identity = None

    def crashed(self, error: Exception) -> None:
        """Save a log, tell the peers, close the transcript, and say where the log is."""
        from lantern.protocol.names import harmless
        from lantern.storage import crashlog

        log = crashlog.save(error)
        where = f"A log is in {log}" if log else "No log could be saved."
        what = f"{type(error).__name__}: {error}"[:160]
        recorded = " The game so far is in History." if self._seat else ""
        with suppress(Exception):  # What failed once may fail again, and is logged already.
            self.leave(crashed=True)
        self._seat = self._online = None
        self.menu()
        self.tell("Something went wrong", harmless(f"Unexpected error ({what}).{recorded} {where}"))

    def menu(self) -> None:
        self.leave()
        self._app.show(self._menu)

    def tell(self, title: str, text: str) -> None:
        from lantern.ui.screens.dialog import Choice, Dialog

        self.complain(text)
        self._app.open(Dialog(self._app, title, text, Choice("OK")))

    def help(self) -> None:
        from lantern.ui.screens.help import Help

        self._app.open(Help(self._app))

    def settings(self) -> None:
        from lantern.ui.screens.settings import SettingsPage

        self._app.open(SettingsPage(self._app))

    def name(self, then: Callable[[], None] | None = None) -> None:
        from lantern.ui.screens.name import NamePage

        self._app.open(NamePage(self._app, then))

    def history(self) -> None:
        from lantern.ui.screens.history import History

        self._app.open(History(self._app))

    def replay(self, path: Path) -> None:
        from lantern.transcript.verify import check_file
        from lantern.ui.table.replay import Replay

        verdict = check_file(path)
        if verdict.game is None:
            self.tell("This can’t be replayed", verdict.message)
        else:
            self._app.open(Replay(self._app, verdict.game, verdict))

    def dropped(self, path: Path) -> None:
        """Open a dropped file, in place of any replay that is open."""
        from lantern.ui.table.replay import Replay

        if self._app.live_note(self._app.clock()):
            self.tell("Not during a game", "Drop the file again once this session is over.")
            return
        for screen in self._app.stack:
            if isinstance(screen, Replay):
                screen.close()
        self.replay(path)

    def solo(self) -> None:
        from lantern.ui.table.seats import SoloSeat

        self.leave()
        self.table(SoloSeat(self._app.settings.name or "Player"))

    def table(self, seat: "Seat") -> None:
        from lantern.ui.table.play import Play

        self._seat = seat
        self._app.show(self._menu, Play(self._app, seat))

    def final(self, seat: "Seat") -> None:
        from lantern.ui.screens.final import Final

        self._app.show(self._menu, Final(self._app, seat))

    def play_again(self) -> None:
        if self._online and self._seat:
            self._online.play_again()
            self._lobby(self._online, finished=self._seat.snapshot.game)
        else:
            self.solo()

    def host(self, port: int | None = None, failed: Callable[[str], None] | None = None) -> None:
        def open_table(online: "Online") -> None:
            online.host(port)
            self._lobby(online, failed=failed or self._table_closed)

        self._sign_in(open_table)

    def join(self, target: str | None = None) -> None:
        self._sign_in(lambda online: self.knock(online, target) if target else self._list(online))

    def knock(self, online: "Online", target: str) -> None:
        online.browse(False)
        online.join(target)
        self._lobby(online, target=target, failed=lambda why: self._list(online, target, why))

    def _list(self, online: "Online", target: str = "", problem: str | None = None) -> None:
        from lantern.ui.screens.join import Join

        online.browse(True)
        self._app.show(self._menu, Join(self._app, online, target))
        if problem:
            self.tell("You have no seat", problem)

    def _table_closed(self, problem: str) -> None:
        self.menu()
        self.tell("The table isn’t open", problem)

    def _lobby(
        self,
        online: "Online",
        *,
        target: str | None = None,
        finished: "Game | None" = None,
        failed: Callable[[str], None] | None = None,
    ) -> None:
        from lantern.ui.screens.lobby import LobbyPage

        page = LobbyPage(self._app, online, failed or self._table_closed, target, finished)
        self._app.show(self._menu, page)

    def _sign_in(self, then: Callable[["Online"], None]) -> None:
        from lantern.play.online import Online
        from lantern.storage import profile
        from lantern.ui.screens.dialog import Choice, Dialog

        def connect(identity: "Identity") -> None:
            self._identity = identity
            self._online = Online(identity.key, self._app.settings.name, self._app.desk.wake)
            then(self._online)
            if identity.problem:
                self.tell("Your key wasn’t saved", file_problem(identity.problem))

        if not self._app.settings.name:
            self.name(lambda: self._sign_in(then))
            return
        try:
            identity = profile.claim()
        except profile.KeyInUse:
            text = (
                "Another copy of the game on this machine is using your key, and one key takes "
                "one seat. You can play as a guest, with a key that isn’t kept."
            )
            as_guest = Choice("Play as guest", lambda: connect(profile.guest()))
            self._app.open(Dialog(self._app, "Your key is in use", text, as_guest, Choice("Back")))
        else:
            connect(identity)
