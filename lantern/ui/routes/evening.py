"""Leaving a table, and the summary of its evening."""

from functools import partial

from lantern.phrases import Text, tr
from lantern.storage.evenings import StoredEvening
from lantern.ui.navigator import Navigator
from lantern.ui.routes.saved_files import report_saved
from lantern.ui.sound import Cue
from lantern.ui.views.evening import EveningView
from lantern.ui.wording.storage import file_problem


def leave_table(navigator: Navigator) -> None:
    """To the menu, by way of the evening if there is one."""
    if not show_evening(navigator):
        navigator.menu()


def show_evening(navigator: Navigator, why: Text | None = None) -> bool:
    """Leave the table for its evening, if a game there had a result. Says whether it did.

    `why` is for a player who lost their seat by other means than the table's closing.
    """
    recorder = navigator.current_game.follow_evening()
    if not (recorder and (evening := recorder.evening)):
        return False
    navigator.menu()
    open_evening(navigator, evening, has_just_ended=True)
    navigator.sounds.play(Cue.BIG_WIN)
    if recorder.warning:
        navigator.tell(tr("This evening isn’t saved yet"), file_problem(recorder.warning))
    if why:
        navigator.tell(tr("You have no seat"), why)
    return True


def open_evening(
    navigator: Navigator, evening: StoredEvening, has_just_ended: bool = False
) -> None:
    saved = partial(report_saved, navigator)
    navigator.open(
        EveningView(navigator.context, evening, saved=saved, has_just_ended=has_just_ended)
    )
