"""The menu, and where it leads. Each way is imported when taken, which keeps the launch short."""

from pathlib import Path
from typing import TYPE_CHECKING

from lantern.phrases import tr
from lantern.ui.navigator import Navigator, Print
from lantern.ui.views.menu import MenuView

if TYPE_CHECKING:
    from lantern.play.solo_record import SoloRecord


def open_menu(navigator: Navigator) -> None:
    """The first view, which stays under all the others."""
    view = MenuView(
        navigator.context,
        solo=lambda: solo(navigator),
        host=lambda: host(navigator),
        join=lambda: join(navigator),
        history=lambda: history(navigator),
        settings=navigator.settings,
        record=lambda solo_games: record(navigator, solo_games),
    )
    navigator.context.window.push_handlers(
        on_file_drop=lambda x, y, paths: files(navigator, [*map(Path, paths)])
    )
    navigator.show(view)


def solo(navigator: Navigator) -> None:
    from lantern.ui.routes.table import play_solo

    play_solo(navigator)


def host(navigator: Navigator, port: int | None = None, failed: Print | None = None) -> None:
    from lantern.ui.routes.online import host_table

    host_table(navigator, port, failed)


def join(navigator: Navigator, target: str | None = None) -> None:
    from lantern.ui.routes.online import join_table

    join_table(navigator, target)


def history(navigator: Navigator) -> None:
    from lantern.ui.routes.recorded import open_history

    open_history(navigator)


def record(navigator: Navigator, solo_games: "SoloRecord") -> None:
    from lantern.ui.routes.recorded import open_record

    open_record(navigator, solo_games)


def files(navigator: Navigator, paths: list[Path]) -> None:
    """One file is replayed, and several are compared."""
    from lantern.ui.routes.recorded import open_comparison, open_replay

    if any(view.live_notice(navigator.context.window.now()) for view in navigator.views):
        # Translators: a file was dragged onto the window.
        navigator.tell(tr("Not during a game"), tr("Drop the file again once this game is over."))
    elif paths[1:]:
        open_comparison(navigator, paths)
    elif paths:
        open_replay(navigator, paths[0])
