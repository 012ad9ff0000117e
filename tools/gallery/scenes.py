"""The scenes. Each takes a navigator at the menu and brings it to one state."""

from functools import partial

from lantern.ui.navigator import Navigator
from lantern.ui.wording.languages import missing_font
from tools.gallery import at_table, join_scenes, lobby_scenes, recorded
from tools.gallery.posing import CROWD, Scene, then


def _high_contrast(scene: Scene, go: Navigator) -> None:
    go.shell.settings.override(high_contrast=True)
    scene(go)


def _start(go: Navigator) -> None:
    pass


_TROUBLE = (
    f"{CROWD[1]} and Sam can’t reach each other. Check that both are on the same network and not "
    "on guest Wi-Fi, that no VPN is on, and that their firewalls allow Triad Lantern."
)

SCENES: dict[str, Scene] = {
    "menu": _start,
    "name": then(_start, "host"),
    "settings": then(_start, "settings"),
    "languages": then(_start, "settings", "language"),
    "no-chinese-font": lambda go: go.tell(*missing_font("zh_TW")),
    "help-playing": then(_start, "help"),
    "help-pay-table": then(_start, "help", "pay-table"),
    "help-keys": then(_start, "help", "keys"),
    "help-fairness": then(_start, "help", "fairness"),
    **at_table.SCENES,
    **join_scenes.SCENES,
    **lobby_scenes.SCENES,
    "problem": lambda go: go.tell("You have no seat", f"{_TROUBLE} {_TROUBLE}"),
    **recorded.SCENES,
    "contrast-choosing": partial(_high_contrast, at_table.family),
    "contrast-result": partial(_high_contrast, at_table.result),
    "contrast-lobby": partial(_high_contrast, lobby_scenes.SCENES["lobby-knock"]),
}
