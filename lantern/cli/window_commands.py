"""The commands that open the window."""

import gc
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from lantern.ui.desktop.window import GameWindow

Command = Literal["menu", "solo", "host", "join", "replay"]

CRASHED, CANNOT_START, INTERRUPTED = 1, 2, 130


def _complain(text: str) -> None:
    print(f"lantern: {text}", file=sys.stderr, flush=True)


def _open_window() -> "tuple[GameWindow, str | None] | None":
    """The window, and any warning about the settings."""
    # What loads now lives until the end, so collecting it only slows the launch, and later frames.
    gc.disable()
    try:
        from lantern.ui import pictures

        pictures.load_ahead()
        from lantern.ui.desktop.quirks import loading_driver

        with loading_driver():
            from lantern.storage import settings
            from lantern.ui.desktop.window import GameWindow
            from lantern.ui.wording.storage import file_problem

            store = settings.Store()
        return GameWindow(store.current), file_problem(store.problem) if store.problem else None
    except Exception as error:  # Each platform and driver raises errors of its own.
        from lantern.ui.probe import explain

        _complain(explain(error))
        return None
    finally:
        gc.freeze()
        gc.enable()


def run(
    command: Command,
    *,
    name: str | None = None,
    display: str | None = None,
    port: int | None = None,
    target: str | None = None,
) -> int:
    if command == "replay":
        from lantern.protocol.names import harmless
        from lantern.transcript.verify import check_file

        if (verdict := check_file(target or "")).game is None:
            _complain(f"{harmless(target or '')}: {verdict.message}")
            return verdict.exit_code
    if (opened := _open_window()) is None:
        return CANNOT_START
    window, warning = opened
    app, go, status = window.app, window.app.go, 0

    def cannot_host(problem: str) -> None:
        nonlocal status
        status = CANNOT_START
        _complain(problem)
        go.menu()
        window.quit()

    go.complain, go.report = _complain, lambda text: print(text, flush=True)
    if name:
        app.override(name=name)
    if display:
        from lantern.storage.settings import DisplayMode

        app.override(display=DisplayMode(display))
    go.menu()
    openings = {
        "solo": go.solo,
        "host": lambda: go.host(port, None if port is None else cannot_host),
        "join": lambda: go.join(target),
        "replay": lambda: go.replay(Path(target or "")),
    }
    window.later(openings.get(command))
    if warning:
        window.later(lambda: go.tell("About your settings", warning))
    try:
        window.run_until_closed()
    except KeyboardInterrupt:
        return INTERRUPTED
    return CRASHED if window.crashes else status
