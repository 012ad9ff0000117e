"""The scenes in which something has gone wrong, or needs a second thought."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from lantern.storage import profile
from lantern.storage.problems import FileProblem, Loss
from lantern.ui.navigator import Navigator
from lantern.ui.routes.menu import files
from lantern.ui.routes.recorded import open_replay
from lantern.ui.wording.languages import missing_font
from tools.gallery import at_table, lobby_scenes
from tools.gallery.posing import CROWD, FAMILY, Scene, game_of, press, wait
from tools.gallery.recorded import receive
from tools.simulation.faults import Kind


def _crash(go: Navigator) -> None:
    at_table.family(go)
    go.on_crash(KeyError(7))


def _quitting(go: Navigator) -> None:
    at_table.family(go)
    go.on_close()


def _dropped(go: Navigator) -> None:
    at_table.family(go)
    files(go, [Path("game.jsonl")])


def _unrecorded(ended: bool, go: Navigator) -> None:
    snapshot = at_table.snapshot_after(go.shell.window.now(), CROWD, 0)
    if ended:
        snapshot = replace(snapshot, game=game_of(CROWD, Kind.LEAVE))
    network = at_table.sit(go, snapshot)
    warning = FileProblem(Loss.GAME_NOT_RECORDED, Path("game.jsonl"), IsADirectoryError())
    network.status = replace(network.status, warning=warning, can_play_again=False)
    wait(go, 2)


def _key_in_use(go: Navigator) -> None:
    go.shell.settings.override(name=FAMILY[0])
    identity = profile.claim()
    press(go, "host")
    identity.release()


SCENES: dict[str, Scene] = {
    "no-chinese-font": lambda go: go.tell(*missing_font("zh_TW")),
    "problem": lobby_scenes.refused,
    "crash": _crash,
    "quitting": _quitting,
    "dropped-in-a-game": _dropped,
    "unrecorded": partial(_unrecorded, False),
    "unrecorded-final": partial(_unrecorded, True),
    "unreplayable": lambda go: open_replay(go, receive("game.jsonl", b"PK")),
    "key-in-use": _key_in_use,
}
