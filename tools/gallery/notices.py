"""The scenes in which something has gone wrong, or needs a second thought."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from lantern.storage import profile
from lantern.storage.problems import FileError, FileProblem
from lantern.ui.navigator import Navigator
from lantern.ui.routes.menu import files
from lantern.ui.routes.recorded import open_replay
from lantern.ui.wording.languages import missing_font
from signalling.problems import Cause, Problem
from tools.gallery import at_table, lobby_scenes
from tools.gallery.posing import CROWD, FAMILY, Scene, game_of, press, wait
from tools.gallery.recorded import receive
from tools.simulation.faults import Kind


def _crash(navigator: Navigator) -> None:
    at_table.family(navigator)
    navigator.on_crash(KeyError(7))


def _quitting(navigator: Navigator) -> None:
    at_table.family(navigator)
    navigator.on_close()


def _dropped(navigator: Navigator) -> None:
    at_table.family(navigator)
    files(navigator, [Path("game.jsonl")])


def _unrecorded(ended: bool, navigator: Navigator) -> None:
    snapshot = at_table.snapshot_after(navigator.context.window.now(), CROWD, 0)
    if ended:
        snapshot = replace(snapshot, game=game_of(CROWD, Kind.LEAVE))
    network = at_table.sit(navigator, snapshot)
    warning = FileProblem(FileError.GAME_NOT_RECORDED, Path("game.jsonl"), IsADirectoryError())
    network.status = replace(
        network.status, warning=warning, why_no_rematch=Problem(Cause.HOST_GONE)
    )
    wait(navigator, 2)


def _key_in_use(navigator: Navigator) -> None:
    navigator.context.settings.override(name=FAMILY[0])
    identity = profile.claim()
    press(navigator, "host")
    identity.release()


SCENES: dict[str, Scene] = {
    "no-chinese-font": lambda navigator: navigator.tell(*missing_font("zh_TW")),
    "problem": lobby_scenes.refused,
    "crash": _crash,
    "quitting": _quitting,
    "dropped-in-a-game": _dropped,
    "unrecorded": partial(_unrecorded, False),
    "unrecorded-final": partial(_unrecorded, True),
    "unreplayable": lambda navigator: open_replay(navigator, receive("game.jsonl", b"PK")),
    "key-in-use": _key_in_use,
}
