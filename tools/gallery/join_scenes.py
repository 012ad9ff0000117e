"""The Join view's scenes."""

from functools import partial

from lantern.play.status import Idle, Listing
from lantern.protocol.messages import WIRE_VERSION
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
        Advert(name, "7KQ4", 1 + n, n == 1, Address(f"192.168.1.{20 + n}"), WIRE_VERSION)
        for n, name in enumerate(names)
    )


def _join(listing: Listing, entry: str, navigator: Navigator) -> None:
    if listing.tables:
        navigator.context.settings.override(recent=(RecentTable("Arjun", "192.168.1.9"),))
    open_join(navigator, Network(Idle(), listing).online, entry)


_family = Listing(tables=adverts(FAMILY[:2]))

SCENES: dict[str, Scene] = {
    "join-empty": partial(_join, Listing(), ""),
    "join": partial(_join, Listing(tables=adverts(CROWD)), ""),
    "join-refused": partial(_join, Listing(obstacle=Obstacle.SEND_REFUSED), ""),
    "join-mistyped": then(partial(_join, _family, "see you at eight"), "knock"),
    "join-which": then(partial(_join, _family, "X804-A03, or is it 192.168.1.34?"), "knock"),
}
