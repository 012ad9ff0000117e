"""Which view leads to which. Each is imported when first opened, which keeps the launch short."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lantern.play.sitting import Sitting
from lantern.protocol.names import harmless
from lantern.protocol.snapshot import Game, Reason
from lantern.storage.settings import DisplayMode, Store
from lantern.ui.drawing.controls import Action, Key
from lantern.ui.sound import Sounds
from lantern.ui.stack import Stack
from lantern.ui.views.base import View
from lantern.ui.views.menu import MenuView
from lantern.ui.views.shell import Shell
from lantern.ui.widgets.question import Choice, Question
from lantern.ui.window.game_window import GameWindow
from lantern.ui.wording.storage import file_problem

if TYPE_CHECKING:
    from lantern.play.online import Online
    from lantern.play.seat import Seat
    from lantern.storage.profile import Identity
    from lantern.transcript.checks import FailedRound
    from lantern.ui.table.table import Overlays

Print = Callable[[str], None]


class Navigator(Stack):
    def __init__(
        self, window: GameWindow, settings: Store, sounds: Sounds, *, report: Print, complain: Print
    ) -> None:
        """The terminal hears a table's code by `report`, and any problem by `complain`."""
        super().__init__(window)
        self._settings, self._sounds = settings, sounds
        self._report, self._complain = report, complain
        self._windowed = DisplayMode.STANDARD
        self._asked_to_quit: View | None = None
        self.sitting = Sitting()
        self.shell = Shell(window, settings, self)
        self.shortcuts: Mapping[Key, Action] = {
            Key.HELP: self.help,
            Key.MUTE: self._toggle_mute,
            Key.FULL_SCREEN: self._toggle_full_screen,
        }
        self._menu = MenuView(
            self.shell,
            solo=self.solo,
            host=self.host,
            join=self.join,
            history=self.history,
            settings=self.settings,
        )
        window.push_handlers(self)
        self.menu()

    # The window's events. The top view has had each of them first.

    def on_update(self, delta_time: float) -> None:
        self.sitting.check()
        self.update_covered(delta_time)

    def on_background(self) -> None:
        for view in self.views:
            view.backgrounded()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if any(view.live_note(self.shell.window.now()) for view in self.views):
            self.tell("Not during a game", "Drop the file again once this game is over.")
        elif paths[1:]:
            self.compare(list(map(Path, paths)))
        elif paths:
            self.replay(Path(paths[0]))

    def on_crash(self, error: Exception) -> None:
        """Save a log, tell the peers, close the transcript, and say where the log is."""
        from lantern.storage import crashlog

        log = crashlog.save(error)
        where = f"A log is in {log}" if log else "No log could be saved."
        what = f"{type(error).__name__}: {error}"[:160]
        recorded = " The game so far is in History." if self.sitting.seat else ""
        with suppress(Exception):  # What failed once may fail again, and is logged already.
            self.sitting.leave(Reason.CRASHED)
        self.menu()
        self.tell("Something went wrong", harmless(f"Unexpected error ({what}).{recorded} {where}"))
        self.views[-1].hold_keys()

    def on_close(self) -> bool:
        """Ask first if that would end a game for other people. Closing again quits."""
        if not self.parting or self._asked_to_quit is self.views[-1]:
            return False
        choices = Choice("stay", "Stay"), Choice("quit", "Quit", self.shell.window.quit)
        self.ask(Question("Quit Triad Lantern?", self.parting, choices))
        self._asked_to_quit = self.views[-1]
        return True

    def on_quit(self) -> None:
        self.sitting.leave()
        self._sounds.stop()

    def _toggle_mute(self) -> None:
        self._settings.change(muted=not self._settings.current.muted)
        self._sounds.stop()

    def _toggle_full_screen(self) -> None:
        mode = self._settings.current.display
        if mode is DisplayMode.FULLSCREEN:
            self._settings.change(display=self._windowed)
        else:
            self._windowed = mode
            self._settings.change(display=DisplayMode.FULLSCREEN)

    # The menu, and what opens over any view

    def menu(self) -> None:
        self.sitting.leave()
        self.show(self._menu)

    def ask(self, question: Question) -> None:
        from lantern.ui.views.dialog import DialogView

        self.open(DialogView(self.shell, question))

    def tell(self, title: str, text: str) -> None:
        self._complain(text)
        self.ask(Question(title, text))

    def help(self) -> None:
        from lantern.ui.views.help import HelpView

        self.open(HelpView(self.shell))

    def settings(self) -> None:
        from lantern.ui.views.settings import SettingsView

        self.open(SettingsView(self.shell, self._sounds, rename=self._name))

    def _name(self, then: Action | None = None) -> None:
        from lantern.ui.views.name import NameView

        self.open(NameView(self.shell, then))

    # Recorded games

    def history(self) -> None:
        from lantern.ui.views.history import HistoryView

        view = HistoryView(
            self.shell, show=self.summary, open_file=self._open_file, compare=self._choose_copies
        )
        self.open(view)

    def summary(self, path: Path, home: str = "watch") -> None:
        from lantern.play.own_games import OwnGames
        from lantern.play.recorded_game import RecordedGame
        from lantern.ui.views.summary import SummaryView

        recorded = RecordedGame.load(path)
        view = SummaryView(
            self.shell,
            recorded,
            OwnGames().compare(path, recorded.verdict),
            home=home if recorded.verdict.game else "back",
            watch=partial(self.replay, path),
            compare=partial(self._choose_copies, path),
        )
        self.open(view)

    def replay(self, path: Path) -> None:
        """In place of any recorded game that is open."""
        from lantern.play.own_games import OwnGames
        from lantern.play.recorded_game import RecordedGame
        from lantern.ui.views.replay import ReplayView
        from lantern.ui.views.summary import SummaryView

        recorded = RecordedGame.load(path)
        if recorded.verdict.game is None:
            self.tell("This can’t be replayed", recorded.verdict.message)
            return
        if earlier := self.find(ReplayView) or self.find(SummaryView):
            earlier.close()
        view = ReplayView(
            self.shell,
            self._sounds,
            recorded,
            OwnGames().compare(path, recorded.verdict),
            self._overlays(recorded.failed),
            summarise=partial(self.summary, path, home="back"),
        )
        self.open(view)

    def compare(self, paths: list[Path]) -> None:
        from lantern.ui.views.comparison import ComparisonView

        self.open(ComparisonView(self.shell, paths))

    def _open_file(self) -> None:
        from lantern.ui.views.files import FilesView

        self.open(FilesView(self.shell, lambda paths: self.replay(paths[0])))

    def _choose_copies(self, *marked: Path) -> None:
        from lantern.ui.views.files import FilesView

        self.open(FilesView(self.shell, self.compare, marked))

    # The table

    def solo(self) -> None:
        self.table(self.sitting.sit_alone(self._settings.current.name))

    def table(self, seat: "Seat") -> None:
        from lantern.ui.views.play import PlayView

        self.sitting.seat = seat
        view = PlayView(
            self.shell,
            self._sounds,
            seat,
            self._overlays(),
            settings=self.settings,
            leave=self.menu,
            finish=partial(self.final, seat),
            complain=self._complain,
        )
        self.show(self._menu, view)

    def final(self, seat: "Seat") -> None:
        from lantern.ui.views.final import FinalView

        view = FinalView(
            self.shell,
            self._sounds,
            seat,
            again=self._again,
            watch=self.replay,
            leave=self.menu,
            tell=self.tell,
        )
        self.show(self._menu, view, *(other for other in self.views if other.outlasts_game))

    def _again(self, finished: Game) -> None:
        if online := self.sitting.online:
            online.play_again()
            self.lobby(online, finished=finished)
        else:
            self.solo()

    def _overlays(self, failed: "FailedRound | None" = None) -> "Overlays":
        from lantern.ui.table.table import Overlays
        from lantern.ui.views.dropdown import DropdownView
        from lantern.ui.views.round import RoundView
        from lantern.ui.views.seats import SeatsView

        shell = self.shell
        return Overlays(
            dropdown=lambda chosen, pick: self.open(DropdownView(shell, chosen, pick)),
            round=lambda table, n, checks: self.open(RoundView(shell, table, n, checks, failed)),
            seats=lambda table, pick: self.open(SeatsView(shell, table, pick)),
        )

    # Online

    def host(self, port: int | None = None, failed: Print | None = None) -> None:
        def open_table(online: "Online") -> None:
            online.host(port)
            self.lobby(online, failed=failed)

        self._sign_in(open_table)

    def join(self, target: str | None = None) -> None:
        self._sign_in(lambda online: self._knock(online, target) if target else self.tables(online))

    def tables(self, online: "Online", target: str = "", problem: str | None = None) -> None:
        from lantern.ui.views.join import JoinView

        online.browse(True)
        view = JoinView(
            self.shell, online, target, knock=partial(self._knock, online), leave=self.menu
        )
        self.show(self._menu, view)
        if problem:
            self.tell("You have no seat", problem)

    def lobby(
        self,
        online: "Online",
        *,
        target: str | None = None,
        finished: Game | None = None,
        failed: Print | None = None,
    ) -> None:
        from lantern.ui.views.lobby import LobbyView

        view = LobbyView(
            self.shell,
            self._sounds,
            online,
            target,
            finished,
            start=self.table,
            leave=self.menu,
            back=partial(self.tables, online, target) if target else self.menu,
            failed=failed or self._table_closed,
            report=self._report,
        )
        self.show(self._menu, view)

    def _knock(self, online: "Online", target: str) -> None:
        # The list tells a table that is in a game from one that has closed.
        online.browse(True)
        online.join(target)
        self.lobby(online, target=target, failed=partial(self.tables, online, target))

    def _table_closed(self, problem: str) -> None:
        self.menu()
        self.tell("The table isn’t open", problem)

    def _sign_in(self, then: "Callable[[Online], None]") -> None:
        from lantern.storage import profile

        def connect(identity: "Identity") -> None:
            then(self.sitting.go_online(identity, name, self.shell.window.wake))
            if identity.problem:
                self.tell("Your key wasn’t saved", file_problem(identity.problem))

        if not (name := self._settings.current.name):
            self._name(lambda: self._sign_in(then))
            return
        try:
            identity = profile.claim()
        except profile.KeyInUse:
            text = (
                "Another copy of the game on this machine is using your key, and one key takes "
                "one seat. You can play as a guest, with a key that isn’t kept."
            )
            as_guest = Choice("guest", "Play as guest", lambda: connect(profile.guest()))
            self.ask(Question("Your key is in use", text, (as_guest, Choice("back", "Back"))))
        else:
            connect(identity)
