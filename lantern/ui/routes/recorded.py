"""History, and the views of a recorded game."""

from functools import partial
from pathlib import Path

from lantern.phrases import tr
from lantern.play.own_games import OwnGames
from lantern.play.recorded_game import RecordedGame
from lantern.ui.navigator import Navigator
from lantern.ui.routes.overlays import overlays
from lantern.ui.views.comparison import ComparisonView
from lantern.ui.views.files import FilesView
from lantern.ui.views.history import HistoryView
from lantern.ui.views.replay import ReplayView
from lantern.ui.views.summary import SummaryView


def open_history(go: Navigator) -> None:
    def open_file() -> None:
        go.open(FilesView(go.shell, lambda paths: open_replay(go, paths[0])))

    show, compare = partial(open_summary, go), partial(_choose_copies, go)
    go.open(HistoryView(go.shell, show=show, open_file=open_file, compare=compare))


def open_summary(go: Navigator, path: Path, home: str = "watch") -> None:
    recorded = RecordedGame.load(path)
    view = SummaryView(
        go.shell,
        recorded,
        OwnGames().compare(path, recorded.verdict),
        home=home if recorded.verdict.game else "back",
        watch=partial(open_replay, go, path),
        compare=partial(_choose_copies, go, path),
    )
    go.open(view)


def open_replay(go: Navigator, path: Path) -> None:
    """In place of any recorded game that is open."""
    recorded = RecordedGame.load(path)
    if recorded.verdict.game is None:
        go.tell(tr("This can’t be replayed"), recorded.verdict.message)
        return
    if earlier := go.find(ReplayView) or go.find(SummaryView):
        earlier.close()
    view = ReplayView(
        go.shell,
        go.sounds,
        recorded,
        OwnGames().compare(path, recorded.verdict),
        overlays(go, recorded.failed),
        summarise=partial(open_summary, go, path, home="back"),
    )
    go.open(view)


def open_comparison(go: Navigator, paths: list[Path]) -> None:
    go.open(ComparisonView(go.shell, paths))


def _choose_copies(go: Navigator, *marked: Path) -> None:
    go.open(FilesView(go.shell, partial(open_comparison, go), marked))
