"""What every file of scenes poses with: some players, their games, and presses."""

from collections.abc import Callable
from functools import cache
from typing import cast

from lantern.protocol.snapshot import Game
from lantern.transcript.verify import check_bytes
from lantern.ui.navigator import Navigator
from tools.gallery.stand_ins import StillWindow
from tools.simulation.faults import Fault, Kind
from tools.simulation.table import play

FAMILY = ("Mei", "Grandpa", "Arjun", "Sofía")
CROWD = (
    "Wilhelmina Woolloomooloo",
    "W" * 24,
    "Sam",
    "Sam",
    "李小龍",
    "Екатерина",
    "محمد علي",
    "Zoë",
)
WRITTEN = (
    *("see you at eight", "X804-A03, or is it 192.168.1.34?"),
    *("Wi-Fi", "wg0", "7KQ4", "game.jsonl", "KeyError"),
)
"""All else in the scenes that a player or a system wrote, and no catalogue has."""

Scene = Callable[[Navigator], object]


@cache
def transcript(names: tuple[str, ...], fault: Kind | None = None) -> bytes:
    trouble = Fault(fault, seat=1, round=3) if fault else None
    return play(21, seats=len(names), fault=trouble, names=names).transcripts[
        int(fault is Kind.KILL)
    ]


@cache
def game_of(names: tuple[str, ...], fault: Kind | None = None) -> Game:
    game = check_bytes(transcript(names, fault)).game
    assert game is not None
    return game


def still(navigator: Navigator) -> StillWindow:
    return cast(StillWindow, navigator.context.window)


def wait(navigator: Navigator, seconds: float) -> None:
    window = still(navigator)
    window.pump()
    window.time += seconds
    window.pump()


def press(navigator: Navigator, *controls: str) -> None:
    for name in controls:
        navigator.context.window.pump()
        action = navigator.views[-1].frame.input.controls[name].action
        assert action is not None
        action()


def then(scene: Scene, *controls: str) -> Scene:
    def longer(navigator: Navigator) -> None:
        scene(navigator)
        press(navigator, *controls)

    return longer
