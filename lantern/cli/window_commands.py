"""The commands that open the window."""

import gc
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from lantern.storage.settings import Store
    from lantern.ui.window.game_window import GameWindow

Command = Literal["menu", "solo", "host", "join", "replay"]

CRASHED, CANNOT_START, INTERRUPTED = 1, 2, 130


def _report(text: str) -> None:
    print(text, flush=True)


def _complain(text: str) -> None:
    print(f"lantern: {text}", file=sys.stderr, flush=True)


def _open_window() -> "tuple[GameWindow, Store] | None":
    # What loads now lives until the end, so collecting it only slows the launch, and later frames.
    gc.disable()
    try:
        from lantern.ui.render import pictures

        pictures.load_ahead()
        from lantern.ui.window.quirks import SystemWindow

        with SystemWindow.loading_driver():
            from lantern.storage.settings import Store
            from lantern.ui.window.game_window import GameWindow

            settings = Store()
        return GameWindow(settings), settings
    except Exception as error:  # Each platform and driver raises errors of its own.
        from lantern.ui.window.probe import explain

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
    from lantern.storage.settings import DisplayMode
    from lantern.ui.navigator import Navigator
    from lantern.ui.sound import Sounds
    from lantern.ui.wording.storage import file_problem

    window, settings = opened
    status = 0

    def cannot_host(problem: str) -> None:
        nonlocal status
        status = CANNOT_START
        _complain(problem)
        go.menu()
        window.quit()

    if name:
        settings.override(name=name)
    if display:
        settings.override(display=DisplayMode(display))
    go = Navigator(window, settings, Sounds(settings), report=_report, complain=_complain)
    openings = {
        "solo": go.solo,
        "host": lambda: go.host(port, None if port is None else cannot_host),
        "join": lambda: go.join(target),
        "replay": lambda: go.replay(Path(target or "")),
    }
    if opening := openings.get(command):
        window.guarded(opening)
    if settings.problem:
        go.tell("About your settings", file_problem(settings.problem))
    try:
        window.run_until_closed()
    except KeyboardInterrupt:
        return INTERRUPTED
    return CRASHED if window.crashes else status
