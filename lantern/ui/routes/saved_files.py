"""The dialogs that say where a file was saved, and show it."""

from functools import partial
from pathlib import Path

from lantern.phrases import Phrase, tr
from lantern.protocol.names import harmless
from lantern.storage import copies
from lantern.storage.problems import FileProblem
from lantern.ui.navigator import Navigator
from lantern.ui.widgets.question import OK, Choice, Question
from lantern.ui.wording.storage import file_problem


def _where(path: Path) -> Phrase:
    return tr("Its path is {path}", path=harmless(str(path)))


def report_saved(navigator: Navigator, saved: Path | FileProblem) -> None:
    if isinstance(saved, FileProblem):
        navigator.ask(Question(tr("The copy wasn’t saved"), file_problem(saved)))
        return
    title = tr("The picture is saved") if saved.suffix == ".png" else tr("The copy is saved")
    choices = OK, Choice("show", tr("Show file"), partial(show_file, navigator, saved))
    navigator.ask(Question(title, _where(saved), choices))


def show_file(navigator: Navigator, path: Path) -> None:
    # The path is given as well, since a file browser can fail to open without a word.
    path, title = path.absolute(), tr("The file is here")
    try:
        copies.show(path)
    except OSError:
        title = tr("No file browser opened")
    copy_path = partial(navigator.context.window.set_clipboard_text, str(path))
    choices = OK, Choice("copy", tr("Copy path"), copy_path)
    navigator.ask(Question(title, _where(path), choices))
