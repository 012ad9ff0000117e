"""One side of a window benchmark. It prints its figures as a JSON list, and exits.

A frame counts as drawn once it has been flipped and OpenGL has finished.
"""

import gc
import json
import os
import signal
import sys
import time
from typing import TYPE_CHECKING, NoReturn

import arcade
import pyglet

if TYPE_CHECKING:
    from lantern.rules.predictions import Roll
    from lantern.ui.navigator import Navigator
    from lantern.ui.window.game_window import GameWindow

_FULL_HD = (1920, 1080)
_SETTLING, _IDLING = 4, 10


def _report(figures: list[float]) -> NoReturn:
    print(json.dumps(figures), flush=True)
    os._exit(0)


def _empty_window(size: tuple[int, int] = (1280, 720)) -> arcade.Window:
    class Empty(arcade.Window):
        def on_draw(self) -> None:
            self.clear()

    return Empty(*size, antialiasing=False, fullscreen=size == _FULL_HD)


def _full_hd_table() -> "tuple[GameWindow, Navigator]":
    from lantern.storage.settings import DisplayMode, Store
    from lantern.ui.navigator import Navigator
    from lantern.ui.routes.menu import open_menu
    from lantern.ui.routes.table import play_solo
    from lantern.ui.sound import Sounds
    from lantern.ui.window.game_window import GameWindow

    settings = Store()
    settings.override(display=DisplayMode.FULLSCREEN)
    window = GameWindow(settings)
    navigator = Navigator(window, settings, Sounds(settings), report=print, complain=print)
    open_menu(navigator)
    play_solo(navigator)
    gc.freeze()  # as the `lantern` command does
    return window, navigator


def _report_cpu_share() -> None:
    def begin(_: float) -> None:
        cpu = time.process_time()
        pyglet.clock.schedule_once(
            lambda elapsed: _report([(time.process_time() - cpu) / elapsed * 100]), _IDLING
        )

    pyglet.clock.schedule_once(begin, _SETTLING)


def _sprite() -> None:
    from PIL import Image

    window, sprites = _empty_window(_FULL_HD), arcade.SpriteList[arcade.Sprite]()
    noise = Image.effect_noise(_FULL_HD, 40).convert("RGBA")
    sprites.append(arcade.Sprite(arcade.Texture(noise), center_x=960, center_y=540))
    times = []
    for _ in range(120):
        began = time.perf_counter()
        window.dispatch_events()
        window.clear()
        sprites.draw()
        window.flip()
        pyglet.gl.glFinish()
        times.append(time.perf_counter() - began)
    assert window.get_framebuffer_size() == _FULL_HD
    _report(times[20:])


def _roll() -> None:
    _stage([(1, 2, 4), (3, 5, 6), (2, 2, 6)])


def _big_win() -> None:
    """The draft has points on Triple 4."""
    _stage([(4, 4, 4)] * 3)


def _stage(rolls: "list[Roll]") -> None:
    """Eight seats, the player's with ten predictions. Every frame of the staging counts."""
    from tools.gallery.at_table import AT_REST, SPREAD, sit, snapshot_after
    from tools.gallery.posing import CROWD, game_of

    game_of(CROWD)
    (window, navigator), times = _full_hd_table(), []
    pump = window.pump

    def timed_pump() -> None:
        began, drawn, rolling = (
            time.perf_counter(),
            window.frames_drawn,
            navigator.views[-1].frame.input.skip,
        )
        pump()
        if rolling and window.frames_drawn > drawn:
            pyglet.gl.glFinish()
            times.append(time.perf_counter() - began)

    def next_roll(_: float) -> None:
        assert window.get_framebuffer_size() == _FULL_HD
        if not rolls:
            _report(times)
        sit(navigator, snapshot_after(window.now(), CROWD, 1 + len(rolls), SPREAD, rolls.pop()))
        pyglet.clock.schedule_once(next_roll, AT_REST)

    window.pump = timed_pump  # type: ignore[method-assign]
    pyglet.clock.schedule_once(next_roll, 1)
    arcade.run()


def _keys() -> None:
    """From the handler of a real key event to the frame that it causes, if it causes one.

    The pump that draws the frame also gives it to a screen reader.
    """
    (window, _go), times = _full_hd_table(), []
    waiting: list[float] = []
    pump, dispatch = window.pump, window.dispatch_event

    def stamp_and_dispatch(*event: object) -> None:
        if event[0] in ("on_key_press", "on_key_release"):
            waiting[:] = [time.perf_counter()]
        dispatch(*event)

    def timed_pump() -> None:
        drawn = window.frames_drawn
        pump()
        if waiting and window.frames_drawn > drawn:
            pyglet.gl.glFinish()
            times.append(time.perf_counter() - waiting[0])
        waiting.clear()

    def begin(_: float) -> None:
        times.clear()
        print("ready", flush=True)

    window.dispatch_event = stamp_and_dispatch  # type: ignore[method-assign]
    window.pump = timed_pump  # type: ignore[method-assign]
    signal.signal(signal.SIGTERM, lambda *_: _report(times))
    pyglet.clock.schedule_once(begin, _SETTLING)
    arcade.run()


def _idle() -> None:
    from lantern.cli.main import main

    _report_cpu_share()
    main(["solo"])


def _idle_empty() -> None:
    _report_cpu_share()
    _empty_window().run()


if __name__ == "__main__":
    subjects = _sprite, _roll, _big_win, _keys, _idle, _idle_empty
    {subject.__name__[1:]: subject for subject in subjects}[sys.argv[1]]()
