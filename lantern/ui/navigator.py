"""The stack of open views, and what is common to them all: some keys, crashes and closing."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from lantern.phrases import Phrase, Text, sentences, tr, trc
from lantern.play.current_game import CurrentGame
from lantern.protocol.names import harmless
from lantern.storage.settings import DisplayMode, Store
from lantern.ui.drawing.controls import Action
from lantern.ui.drawing.shortcuts import Binding, Shortcut, When, bind
from lantern.ui.drawing.speech import Fact
from lantern.ui.sound import Sounds
from lantern.ui.views.base import View, ViewContext
from lantern.ui.views.dialog import DialogView
from lantern.ui.views.languages import LanguagesView
from lantern.ui.views.name import NameView
from lantern.ui.views.settings import SettingsView
from lantern.ui.widgets.question import STAY, Choice, Question
from lantern.ui.window.game_window import GameWindow

Print = Callable[[str], None]
V = TypeVar("V", bound=View)


class Navigator:
    """Arcade knows only the top view. This keeps the rest, from the menu up, and updates them."""

    def __init__(
        self, window: GameWindow, settings: Store, sounds: Sounds, *, report: Print, complain: Print
    ) -> None:
        """The terminal hears a table's code by `report`, and any problem by `complain`."""
        self.views: tuple[View, ...] = ()
        self.shortcuts: Sequence[Binding] = bind(SHORTCUTS, self)
        self.context, self.sounds = ViewContext(window, settings, self), sounds
        self.report, self.complain = report, complain
        self.current_game = CurrentGame()
        self._windowed = DisplayMode.STANDARD
        self._asked_to_quit: View | None = None
        window.push_handlers(self)

    # The stack

    def show(self, *views: View) -> None:
        self.views = views
        if self.context.window.current_view is not views[-1]:
            self.context.window.show_view(views[-1])
        self.context.window.update_soon()  # A view that came in beneath the top one needs it too.

    def replace(self, *views: View) -> None:
        """Show these in place of all but the menu."""
        self.show(self.views[0], *views)

    def open(self, view: View) -> None:
        self.show(*self.views, view)

    def close(self, view: View) -> None:
        """Close the view, and any above it."""
        if view in self.views:
            self.show(*self.views[: self.views.index(view)])

    def find(self, kind: type[V]) -> V | None:
        return next((view for view in self.views if isinstance(view, kind)), None)

    # The menu, and what opens over any view

    def menu(self) -> None:
        self.current_game.leave()
        self.replace()

    def ask(self, question: Question) -> None:
        self.open(DialogView(self.context, question))

    def tell(self, title: Text, text: Text) -> None:
        self.complain(text)
        self.ask(Question(title, text))

    def settings(self) -> None:
        def languages() -> None:
            self.open(LanguagesView(self.context))

        view = SettingsView(self.context, self.sounds, rename=self.ask_name, languages=languages)
        self.open(view)

    def ask_name(self, then: Action | None = None) -> None:
        self.open(NameView(self.context, then))

    # The keys that work anywhere

    def toggle_help(self) -> None:
        # Help pictures the table and lists its keys, and the launch must not wait for the game.
        from lantern.ui.table import drafting, reacting
        from lantern.ui.views import replay
        from lantern.ui.views.help import HelpView

        shortcuts: dict[str, Sequence[Shortcut[Any]]] = {
            trc("heading in Help, over keys", "At the table"): drafting.SHORTCUTS,
            trc("heading in Help, over keys", "With other people"): reacting.SHORTCUTS,
            trc("heading in Help, over keys", "Anywhere"): SHORTCUTS,
            tr("In a replay"): replay.SHORTCUTS,
        }
        if isinstance(self.views[-1], HelpView):
            self.close(self.views[-1])
        else:
            self.open(HelpView(self.context, shortcuts))

    def toggle_mute(self) -> None:
        muted = not self.context.settings.current.muted
        self.context.settings.change(muted=muted)
        self.context.announcer.say(tr("Muted.") if muted else tr("Sound on."))
        self.sounds.stop()

    def toggle_full_screen(self) -> None:
        settings = self.context.settings
        if settings.current.display is DisplayMode.FULLSCREEN:
            settings.change(display=self._windowed)
        else:
            self._windowed = settings.current.display
            settings.change(display=DisplayMode.FULLSCREEN)

    def say_fact(self, fact: Fact) -> None:
        from lantern.ui.table.facts import fact_lines  # It loads the rules.

        table = next(filter(None, (view.table_state for view in reversed(self.views))), None)
        self._say(fact_lines(fact, table) if table else [tr("No game is in play.")])

    def say_again(self) -> None:
        self._say([self.context.announcer.last or tr("Nothing has been announced yet.")])

    def _say(self, lines: Sequence[str]) -> None:
        self.context.announcer.show_and_say(lines, self.context.window.now())

    # The window's events. The top view has had each of them first.

    def on_update(self, delta_time: float) -> None:
        self.current_game.check()
        for view in self.views[:-1]:
            if view in self.views:  # An earlier one's update may have closed it.
                view.on_update(delta_time)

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
        recorded = tr("The game so far is in History.") if self.current_game.seat else None
        with suppress(Exception):  # What failed once may fail again, and is logged already.
            self.current_game.leave(crashed=True)
        self.menu()
        self.tell(tr("Something went wrong"), sentences(what, recorded, where))
        self.views[-1].hold_keys()

    def on_close(self) -> bool:
        """Ask first if that would end a game for other people. Closing again quits."""
        warning = next(filter(None, (view.leave_warning for view in self.views)), None)
        if not warning or self._asked_to_quit is self.views[-1]:
            return False
        label = trc("button: close the program", "Quit")
        choices = STAY, Choice("quit", label, self.context.window.quit)
        self.ask(Question(tr("Quit Triad Lantern?"), warning, choices))
        self._asked_to_quit = self.views[-1]
        return True

    def on_quit(self) -> None:
        self.current_game.leave()
        self.sounds.stop()


def _fact_key(help_: Phrase, chord: str, fact: Fact) -> Shortcut[Navigator]:
    return Shortcut(help_, {chord: partial(Navigator.say_fact, fact=fact)}, when=When.ALWAYS)


# Function keys are the same in every layout, and no field or input method wants them.
SHORTCUTS: Sequence[Shortcut[Navigator]] = (
    Shortcut(tr("Help"), {"F1": Navigator.toggle_help}),
    _fact_key(tr("Say your points and your draft"), "F2", Fact.POINTS),
    _fact_key(tr("Say the clock"), "F3", Fact.CLOCK),
    _fact_key(tr("Say the last roll"), "F4", Fact.LAST_ROLL),
    _fact_key(tr("Say the standings"), "F5", Fact.STANDINGS),
    Shortcut(tr("Say the last announcement again"), {"F6": Navigator.say_again}, when=When.ALWAYS),
    Shortcut(
        trc("short button", "Full screen"),
        {"F11": Navigator.toggle_full_screen},
        when=When.RELEASED,
    ),
    Shortcut(trc("very small button: turn the sound off", "Mute"), {"M": Navigator.toggle_mute}),
)
