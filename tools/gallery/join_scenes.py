"""The Join view's scenes."""

from functools import partial

from lantern.play.status import Status
from lantern.storage.settings import RecentTable
from lantern.ui.navigator import Navigator
from lantern.ui.routes.online import open_join
from signalling.invite import Address
from signalling.messages import Advert
from signalling.problems import Obstacle
from tools.gallery.posing import CROWD, FAMILY, Scene, then
from tools.gallery.stand_ins import Network


def adverts(names: tuple[str, ...]) -> tuple[Advert, ...]:
    """From 192.168.1.20 up. The second is in a game."""
    return tuple(
        Advert(f"{name}’s table", "7KQ4", 1 + n, n == 1, Address(f"192.168.1.{20 + n}"))
        for n, name in enumerate(names)
    )


def _join(status: Status, entry: str, navigator: Navigator) -> None:
    if status.tables:
        navigator.context.settings.override(recent=(RecentTable("Arjun’s table", "192.168.1.9"),))
    open_join(navigator, Network(status).online, entry)


_family = Status(tables=adverts(FAMILY[:2]))

SCENES: dict[str, Scene] = {
    "join-empty": partial(_join, Status(), ""),
    "join": partial(_join, Status(tables=adverts(CROWD)), ""),
    "join-refused": partial(_join, Status(discovery_blocked=Obstacle.SEND_REFUSED), ""),
    "join-mistyped": then(partial(_join, _family, "see you at eight"), "knock"),
    "join-which": then(partial(_join, _family, "X804-A03, or is it 192.168.1.34?"), "knock"),
}
