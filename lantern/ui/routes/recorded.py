"""History, and the views of a recorded game."""

from functools import partial
from pathlib import Path
from typing import cast

from lantern.phrases import Text, tr
from lantern.play.recorded_game import RecordedGame
from lantern.play.stored_games import StoredGames
from lantern.ui.navigator import Navigator
from lantern.ui.routes.overlays import overlays
from lantern.ui.views.recorded.comparison import ComparisonView
from lantern.ui.views.recorded.files import FilesView
from lantern.ui.views.recorded.history import HistoryView
from lantern.ui.views.recorded.summary import SummaryView
from lantern.ui.views.replay import ReplayView


def open_history(navigator: Navigator) -> None:
    def open_file() -> None:
        navigator.open(FilesView(navigator.context, lambda paths: open_replay(navigator, paths[0])))

    show, compare = partial(open_summary, navigator), partial(_choose_copies, navigator)
    navigator.open(HistoryView(navigator.context, show=show, open_file=open_file, compare=compare))


def open_summary(navigator: Navigator, path: Path, home: str = "watch") -> None:
    recorded = RecordedGame.load(path)
    view = SummaryView(
        navigator.context,
        recorded,
        StoredGames().compare(path, recorded.verdict),
        home=home if recorded.verdict.game else "back",
        watch=partial(open_replay, navigator, path),
        compare=partial(_choose_copies, navigator, path),
    )
    navigator.open(view)


def open_replay(navigator: Navigator, path: Path) -> None:
    """In place of any recorded game that is open."""
    recorded = RecordedGame.load(path)
    if recorded.verdict.game is None:
        navigator.tell(tr("This can’t be replayed"), cast(Text, recorded.verdict.message))
        return
    if earlier := navigator.find(ReplayView) or navigator.find(SummaryView):
        earlier.close()
    view = ReplayView(
        navigator.context,
        navigator.sounds,
        recorded,
        StoredGames().compare(path, recorded.verdict),
        overlays(navigator, recorded.failed),
        summarise=partial(open_summary, navigator, path, home="back"),
    )
    navigator.open(view)


def open_comparison(navigator: Navigator, paths: list[Path]) -> None:
    navigator.open(ComparisonView(navigator.context, paths))


def _choose_copies(navigator: Navigator, *marked: Path) -> None:
    navigator.open(FilesView(navigator.context, partial(open_comparison, navigator), marked))
