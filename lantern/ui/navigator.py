"""Shows the views, and answers for all of them: the keys that work anywhere, crashes and closing.

A view is imported when first opened, which keeps the launch short.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress

from lantern.phrases import sentences, tr, trc
from lantern.play.sitting import Sitting
from lantern.protocol.names import harmless
from lantern.storage.settings import DisplayMode, Store
from lantern.ui.drawing.controls import Action, Key
from lantern.ui.sound import Sounds
from lantern.ui.stack import Stack
from lantern.ui.views.base import View
from lantern.ui.views.shell import Shell
from lantern.ui.widgets.question import STAY, Choice, Question
from lantern.ui.window.game_window import GameWindow

Print = Callable[[str], None]


class Navigator(Stack):
    def __init__(
        self, window: GameWindow, settings: Store, sounds: Sounds, *, report: Print, complain: Print
    ) -> None:
        """The terminal hears a table's code by `report`, and any problem by `complain`."""
        super().__init__(window)
        self._settings, self.sounds = settings, sounds
        self.report, self.complain = report, complain
        self._windowed = DisplayMode.STANDARD
        self._asked_to_quit: View | None = None
        self.sitting = Sitting()
        self.shell = Shell(window, settings, self)
        self.shortcuts: Mapping[Key, Action] = {
            Key.HELP: self.help,
            Key.MUTE: self._toggle_mute,
            Key.FULL_SCREEN: self._toggle_full_screen,
        }
        window.push_handlers(self)

    # The window's events. The top view has had each of them first.

    def on_update(self, delta_time: float) -> None:
        self.sitting.check()
        self.update_covered(delta_time)

    def on_background(self) -> None:
        for view in self.views:
            view.backgrounded()

    def on_crash(self, error: Exception) -> None:
        """Save a log, tell the peers, close the transcript, and say where the log is."""
        from lantern.storage import crashlog

        log = crashlog.save(error)
        where = tr("No log could be saved.")
        if log:
            where = tr("A log is in {path}", path=harmless(str(log)))
        cause = harmless(f"{type(error).__name__}: {error}"[:160])
        what = tr("Unexpected error ({cause}).", cause=cause)
        recorded = tr("The game so far is in History.") if self.sitting.seat else None
        with suppress(Exception):  # What failed once may fail again, and is logged already.
            self.sitting.leave(crashed=True)
        self.menu()
        self.tell(tr("Something went wrong"), sentences(what, recorded, where))
        self.views[-1].hold_keys()

    def on_close(self) -> bool:
        """Ask first if that would end a game for other people. Closing again quits."""
        if not self.parting or self._asked_to_quit is self.views[-1]:
            return False
        label = trc("button: close the program", "Quit")
        choices = STAY, Choice("quit", label, self.shell.window.quit)
        self.ask(Question(tr("Quit Triad Lantern?"), self.parting, choices))
        self._asked_to_quit = self.views[-1]
        return True

    def on_quit(self) -> None:
        self.sitting.leave()
        self.sounds.stop()

    def fact(self, key: Key) -> list[str]:
        if key is Key.SAY_AGAIN:
            return [self.shell.announcer.last or tr("Nothing has been announced yet.")]
        if table := next(filter(None, (view.shown_game for view in reversed(self.views))), None):
            from lantern.ui.table.facts import fact

            return fact(key, table)
        return [tr("No game is in play.")]

    def _toggle_mute(self) -> None:
        self._settings.change(muted=not self._settings.current.muted)
        self.sounds.stop()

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
        self.replace()

    def ask(self, question: Question) -> None:
        from lantern.ui.views.dialog import DialogView

        self.open(DialogView(self.shell, question))

    def tell(self, title: str, text: str) -> None:
        self.complain(text)
        self.ask(Question(title, text))

    def help(self) -> None:
        from lantern.ui.views.help import HelpView

        self.open(HelpView(self.shell))

    def settings(self) -> None:
        from lantern.ui.views.settings import SettingsView

        self.open(
            SettingsView(self.shell, self.sounds, rename=self.ask_name, languages=self._languages)
        )

    def _languages(self) -> None:
        from lantern.ui.views.languages import LanguagesView

        self.open(LanguagesView(self.shell))

    def ask_name(self, then: Action | None = None) -> None:
        from lantern.ui.views.name import NameView

        self.open(NameView(self.shell, then))
