"""The commands that open the window."""

import sys
from pathlib import Path
from typing import Literal

from lantern.protocol.names import harmless, tidy_name
from lantern.storage import crashlog, settings

Command = Literal["menu", "solo", "host", "join", "replay"]

FAILED = 2


def _complain(text: str) -> None:
    print(f"lantern: {text}", file=sys.stderr, flush=True)


def run(
    command: Command,
    *,
    name: str | None = None,
    display: str | None = None,
    port: int | None = None,
    target: str | None = None,
) -> int:
    if name is not None and not tidy_name(name):
        _complain("--name needs at least one visible character.")
        return FAILED
    if command == "replay":
        from lantern.transcript.verify import check_file

        if (verdict := check_file(Path(target or ""))).game is None:
            _complain(f"{harmless(target or '')}: {verdict.message}")
            return verdict.exit_code

    status = 0

    def crashed(error: Exception) -> None:
        nonlocal status
        again, status = status != 0, 1
        log = crashlog.save(error)
        where = f"A log is in {log}" if log else "No log could be saved."
        try:
            window.app.go.crashed(
                harmless(f"{type(error).__name__}: {error}")[:160], harmless(where)
            )
        finally:
            # If even the notice can't be drawn, the terminal has it.
            window.quit() if again else window.later()

    def cannot_host(problem: str) -> None:
        nonlocal status
        status = FAILED
        _complain(problem)
        window.app.go.menu()
        window.quit()

    saved, warning = settings.load()
    try:
        from lantern.ui.desktop.quirks import run_event_loop
        from lantern.ui.desktop.window import GameWindow

        window = GameWindow(saved, crashed)
    except Exception as error:
        from lantern.ui.probe import explain

        _complain(explain(error))
        return FAILED

    app, go = window.app, window.app.go
    go.complain, go.report = _complain, lambda text: print(text, flush=True)
    if name:
        app.override(name=tidy_name(name))
    if display:
        app.override(display=settings.DisplayMode(display))
    go.menu()
    openings = {
        "menu": go.menu,
        "solo": go.solo,
        "host": lambda: go.host(port, None if port is None else cannot_host),
        "join": lambda: go.join(target),
        "replay": lambda: go.replay(Path(target or "")),
    }
    window.later(openings[command])
    if warning:
        window.later(lambda: go.tell("About your settings", warning))
    try:
        run_event_loop()
    except KeyboardInterrupt:
        status = 130
    window.shut_down()
    return status
