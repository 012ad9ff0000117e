"""The scenes. Each takes a navigator at the menu and brings it to one state."""

from functools import partial

from lantern.ui.navigator import Navigator
from tools.gallery import at_table, endings, join_scenes, lobby_scenes, notices, recorded
from tools.gallery.posing import Scene, then


def _high_contrast(scene: Scene, navigator: Navigator) -> None:
    navigator.context.settings.override(high_contrast=True)
    scene(navigator)


def _start(navigator: Navigator) -> None:
    pass


SCENES: dict[str, Scene] = {
    "menu": _start,
    "name": then(_start, "host"),
    "settings": then(_start, "settings"),
    "rename": then(_start, "settings", "name"),
    "languages": then(_start, "settings", "language"),
    "help-playing": then(_start, "help"),
    "help-pay-table": then(_start, "help", "pay-table"),
    "help-keys": then(_start, "help", "keys"),
    "help-fairness": then(_start, "help", "fairness"),
    **at_table.SCENES,
    **endings.SCENES,
    **join_scenes.SCENES,
    **lobby_scenes.SCENES,
    **notices.SCENES,
    **recorded.SCENES,
    "contrast-choosing": partial(_high_contrast, at_table.family),
    "contrast-result": partial(_high_contrast, at_table.result),
    "contrast-final": partial(_high_contrast, endings.SCENES["final-story"]),
    "contrast-lobby": partial(_high_contrast, lobby_scenes.SCENES["lobby-knock"]),
}
