"""One side of a window benchmark. It prints its figures as a JSON list, and exits.

A frame counts as drawn once it has been flipped and OpenGL has finished.
"""

import json
import os
import signal
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from math import sin
from random import Random
from typing import TYPE_CHECKING, NoReturn

import arcade
import psutil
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
    from lantern.cli.window_commands import calm_collector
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
    calm_collector()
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


def _show() -> None:
    _time_shows([(1, 2, 4), (3, 5, 6), (2, 2, 6)])


def _fanfare() -> None:
    """The draft has points on Triple 4."""
    _time_shows([(4, 4, 4)] * 3)


def _time_frames(window: "GameWindow", counts: Callable[[], object]) -> list[float]:
    """From now on, the list gains the time of each frame that is drawn while `counts` holds."""
    times, pump = [], window.pump

    def timed_pump() -> None:
        began, drawn, counted = time.perf_counter(), window.frames_drawn, counts()
        pump()
        if (counted or counts()) and window.frames_drawn > drawn:
            pyglet.gl.glFinish()
            times.append(time.perf_counter() - began)

    window.pump = timed_pump  # type: ignore[method-assign]
    return times


def _time_shows(rolls: "list[Roll]") -> None:
    """Eight seats, the player's with ten predictions. Every frame counts, from the one that
    follows the confirmed table to the result at rest."""
    from lantern.play.status import InSession
    from lantern.ui.views.play import PlayView
    from tools.gallery.at_table import AT_REST, SPREAD, sit, snapshot_after
    from tools.gallery.posing import CROWD

    window, navigator = _full_hd_table()

    def is_showing() -> bool:
        view = navigator.views[-1]
        return isinstance(view, PlayView) and bool(view.show and view.show.is_running(window.now()))

    def choose(_: float) -> None:
        assert window.get_framebuffer_size() == _FULL_HD
        if not rolls:
            _report(times)
        rolled = snapshot_after(window.now() + 1, CROWD, 1 + len(rolls), SPREAD, rolls.pop())
        before = replace(rolled.game, rounds=rolled.game.rounds[:-1])
        network = sit(navigator, replace(rolled, game=before, deadline=window.now() + 20))
        view = navigator.find(PlayView)
        assert view
        view.rolls_begun = len(before.rounds)  # So that it opens on the round, not on a result.
        view.drafting.change(SPREAD)
        view.drafting.is_open = False

        def reveal(_: float) -> None:
            assert isinstance(network.status, InSession)
            network.status = replace(network.status, snapshot=rolled)
            window.update_soon()

        pyglet.clock.schedule_once(reveal, 1)
        pyglet.clock.schedule_once(choose, 1 + AT_REST)

    times = _time_frames(window, is_showing)
    pyglet.clock.schedule_once(choose, 1)
    arcade.run()


def _drag() -> None:
    """A chip is dragged to and fro over the board of a table of eight, with its tip."""
    from tools.gallery.at_table import SPREAD, sit, snapshot_after
    from tools.gallery.posing import CROWD

    window, navigator = _full_hd_table()
    sit(navigator, replace(snapshot_after(0, CROWD, 0, SPREAD), deadline=window.now() + 25))
    steps_made = 0
    times = _time_frames(window, lambda: steps_made)

    def begin(_: float) -> None:
        frame = navigator.views[-1].frame
        chip, unit = frame.input.controls["chip-50"].rect, frame.viewport.unit
        place = chip.cx * unit, _FULL_HD[1] - chip.cy * unit
        window.dispatch_event("on_mouse_press", *place, arcade.MOUSE_BUTTON_LEFT, 0)
        pyglet.clock.schedule_interval(move, 1 / 60)

    def move(_: float) -> None:
        nonlocal steps_made
        if steps_made == 400:
            assert navigator.views[-1].frame.input.drag
            _report(times)
        steps_made += 1
        place = 960 + 880 * sin(steps_made / 45), 500 + 260 * sin(steps_made / 19)
        window.dispatch_event("on_mouse_drag", *place, 0, 0, arcade.MOUSE_BUTTON_LEFT, 0)

    pyglet.clock.schedule_once(begin, 2)
    arcade.run()


def _megabytes() -> float:
    return psutil.Process().memory_info().rss / 2**20


def _memory() -> None:
    """After 10 rounds of eight seats, and after 100 more. Each show is drawn at ten moments."""
    from lantern.rules.predictions import ROLLS
    from tools.gallery.at_table import AT_REST, SPREAD, sit, snapshot_after
    from tools.gallery.posing import CROWD

    (window, navigator), sizes, random = _full_hd_table(), [], Random(1)

    def play(_: float) -> None:
        now = window.now()
        window.now = lambda: now  # type: ignore[method-assign]
        for number in range(110):
            sit(navigator, snapshot_after(now, CROWD, 1 + number % 4, SPREAD, random.choice(ROLLS)))
            for _ in range(10):
                window.pump()
                now += AT_REST / 9
            sizes.append(_megabytes())
        _report([sizes[9], sizes[-1]])

    pyglet.clock.schedule_once(play, 1)
    arcade.run()


def _memory_empty() -> None:
    pyglet.clock.schedule_once(lambda _: _report([_megabytes()]), 2)
    _empty_window(_FULL_HD).run()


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
    subjects = _sprite, _show, _fanfare, _drag, _keys, _memory, _memory_empty, _idle, _idle_empty
    {subject.__name__[1:]: subject for subject in subjects}[sys.argv[1]]()
