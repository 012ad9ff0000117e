"""History, and the views of a recorded game."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from lantern.phrases import Text, tr
from lantern.play.recorded_game import RecordedGame
from lantern.play.solo_record import SoloRecord
from lantern.play.stored_games import StoredGames
from lantern.protocol.looks import BY_SEAT, Look
from lantern.storage.evenings import StoredEvening
from lantern.ui.navigator import Navigator
from lantern.ui.routes.evening import open_evening
from lantern.ui.routes.overlays import overlays
from lantern.ui.routes.saved_files import report_saved, show_file
from lantern.ui.views.record import RecordView
from lantern.ui.views.recorded.comparison import ComparisonView
from lantern.ui.views.recorded.files import FilesView
from lantern.ui.views.recorded.history import HistoryView
from lantern.ui.views.recorded.summary import SummaryView
from lantern.ui.views.replay import ReplayView

Looks = Mapping[str, Look]
"""By key."""


def open_history(navigator: Navigator) -> None:
    def open_file() -> None:
        navigator.open(FilesView(navigator.context, lambda paths: open_replay(navigator, paths[0])))

    def show(path: Path, evening: StoredEvening | None) -> None:
        open_summary(navigator, path, looks=evening.looks if evening else None)

    view = HistoryView(
        navigator.context,
        show=show,
        show_evening=partial(open_evening, navigator),
        open_file=open_file,
        compare=partial(_choose_copies, navigator),
    )
    navigator.open(view)


def open_record(navigator: Navigator, record: SoloRecord) -> None:
    navigator.open(RecordView(navigator.context, record))


def _by_seat(navigator: Navigator, recorded: RecordedGame, looks: Looks | None) -> Sequence[Look]:
    """A transcript holds no looks, so a game that is of no known evening has the seats' own."""
    keys = [player.key for player in game.players] if (game := recorded.verdict.game) else []
    if looks and keys and all(key in looks for key in keys):
        return [looks[key] for key in keys]
    if len(keys) == 1 and recorded.me == 0:
        return [navigator.context.settings.current.look]
    return BY_SEAT


def open_summary(
    navigator: Navigator, path: Path, looks: Looks | None = None, home: str = "watch"
) -> None:
    recorded = RecordedGame.load(path)
    view = SummaryView(
        navigator.context,
        recorded,
        StoredGames().compare(path, recorded.verdict),
        home=home if recorded.verdict.game else "back",
        looks=_by_seat(navigator, recorded, looks),
        show_file=partial(show_file, navigator, path),
        saved=partial(report_saved, navigator),
        watch=partial(open_replay, navigator, path, looks),
        compare=partial(_choose_copies, navigator, path),
    )
    navigator.open(view)


def open_replay(navigator: Navigator, path: Path, looks: Looks | None = None) -> None:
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
        looks=_by_seat(navigator, recorded, looks),
        summarise=partial(open_summary, navigator, path, looks, home="back"),
    )
    navigator.open(view)


def open_comparison(navigator: Navigator, paths: list[Path]) -> None:
    navigator.open(ComparisonView(navigator.context, paths))


def _choose_copies(navigator: Navigator, *marked: Path) -> None:
    navigator.open(FilesView(navigator.context, partial(open_comparison, navigator), marked))
