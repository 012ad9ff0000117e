"""The menu, and where it leads. Each way is imported when taken, which keeps the launch short."""

from pathlib import Path

from lantern.phrases import tr
from lantern.ui.navigator import Navigator, Print
from lantern.ui.views.menu import MenuView


def open_menu(go: Navigator) -> None:
    """The first view, which stays under all the others."""
    view = MenuView(
        go.shell,
        solo=lambda: solo(go),
        host=lambda: host(go),
        join=lambda: join(go),
        history=lambda: history(go),
        settings=go.settings,
    )
    go.shell.window.push_handlers(on_file_drop=lambda x, y, paths: files(go, [*map(Path, paths)]))
    go.show(view)


def solo(go: Navigator) -> None:
    from lantern.ui.routes.table import play_solo

    play_solo(go)


def host(go: Navigator, port: int | None = None, failed: Print | None = None) -> None:
    from lantern.ui.routes.online import host_table

    host_table(go, port, failed)


def join(go: Navigator, target: str | None = None) -> None:
    from lantern.ui.routes.online import join_table

    join_table(go, target)


def history(go: Navigator) -> None:
    from lantern.ui.routes.recorded import open_history

    open_history(go)


def files(go: Navigator, paths: list[Path]) -> None:
    """One file is replayed, and several are compared."""
    from lantern.ui.routes.recorded import open_comparison, open_replay

    if any(view.live_note(go.shell.window.now()) for view in go.views):
        # Translators: a file was dragged onto the window.
        go.tell(tr("Not during a game"), tr("Drop the file again once this game is over."))
    elif paths[1:]:
        open_comparison(go, paths)
    elif paths:
        open_replay(go, paths[0])
