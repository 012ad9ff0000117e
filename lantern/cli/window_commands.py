"""The commands that open the window."""

import gc
import os
from pathlib import Path
from signal import SIGTERM
from typing import TYPE_CHECKING, Literal

from lantern.cli import terminal

if TYPE_CHECKING:
    from lantern.storage.settings import Store
    from lantern.ui.window.game_window import GameWindow

Command = Literal["menu", "solo", "host", "join", "replay"]

CRASHED, CANNOT_START = 1, 2
_SIGNALLED = 128
"""As a shell reports it, with the signal's number added."""


def _complain(text: str) -> None:
    terminal.tell(f"lantern: {text}")


def _cannot_start(error: Exception) -> int:
    from lantern.cli import message_box
    from lantern.storage import crashlog
    from lantern.ui.wording.starting import explain

    text = explain(error, crashlog.save(error))
    _complain(text)
    message_box.show_if_no_terminal(text)
    return CANNOT_START


def _open_window() -> "tuple[GameWindow, Store]":
    # What loads now lives until the end, so collecting it only slows the launch, and later frames.
    gc.disable()
    try:
        from lantern.ui.render import pictures

        pictures.load_ahead()
        # These come before the driver, since no compiled module can load while that does.
        from lantern.storage import upkeep, warning_log
        from lantern.storage.settings import Store
        from lantern.ui import language

        upkeep.run()
        warning_log.keep("lantern.ui")
        settings = Store()
        language.load_ahead(settings.current.language)
        from lantern.ui.window.quirks import SystemWindow

        with SystemWindow.loading_driver():
            import lantern.ui.routes.menu  # noqa: F401  The first screen's code, meanwhile.
            from lantern.ui.window.game_window import GameWindow
        return GameWindow(settings), settings
    finally:
        calm_collector()


def calm_collector() -> None:
    """A full collection costs a frame. So it leaves out what is loaded by now, and the thousands of
    values that each frame makes and frees don't set one off."""
    gc.freeze()
    gc.set_threshold(10_000)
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
    try:
        return _play(command, name, display, port, target)
    except KeyboardInterrupt:
        return terminal.INTERRUPTED
    except Exception as error:  # Each platform and driver raises errors of its own.
        return _cannot_start(error)


def _play(
    command: Command, name: str | None, display: str | None, port: int | None, target: str | None
) -> int:
    """Once the window has shown a frame, it reports its own errors. Until then they are raised."""
    window, settings = _open_window()
    from lantern.cli import signals
    from lantern.phrases import tr
    from lantern.storage import background
    from lantern.storage.settings import DisplayMode
    from lantern.ui import language
    from lantern.ui.language.choice import code_for
    from lantern.ui.navigator import Navigator
    from lantern.ui.routes import menu
    from lantern.ui.sound import Sounds
    from lantern.ui.wording.languages import missing_font
    from lantern.ui.wording.storage import file_problem

    status = 0
    errors: list[Exception] = []

    def stop(signal: int) -> None:
        nonlocal status
        status = _SIGNALLED + signal
        window.quit()

    def save() -> None:
        settings.save()
        background.finish()

    def display_lost() -> None:
        """As on SIGTERM, but no window is left to close, and nothing to return to."""
        try:
            navigator.on_quit()
            save()
        finally:
            os._exit(_SIGNALLED + SIGTERM)

    def cannot_host(problem: str) -> None:
        nonlocal status
        status = CANNOT_START
        _complain(problem)
        navigator.menu()
        window.quit()

    if name:
        settings.override(name=name)
    if display:
        settings.override(display=DisplayMode(display))
    navigator = Navigator(
        window, settings, Sounds(settings), report=terminal.announce, complain=_complain
    )
    menu.open_menu(navigator)
    window.push_handlers(on_crash=errors.append)
    signals.watch(stop)
    window.when_display_is_lost(display_lost)
    openings = {
        "solo": lambda: menu.solo(navigator),
        "host": lambda: menu.host(navigator, port, None if port is None else cannot_host),
        "join": lambda: menu.join(navigator, target),
        "replay": lambda: menu.files(navigator, [Path(target or "")]),
    }
    if opening := openings.get(command):
        window.guarded(opening)
    if settings.problem:
        navigator.tell(tr("About your settings"), file_problem(settings.problem))
    if language.lacks_font(code := code_for(settings.current.language)):
        navigator.tell(*missing_font(code))
    window.run_until_closed()
    save()
    if errors and not window.frames_drawn:
        raise errors[0]
    return CRASHED if errors else status
