"""Seats a user at an online table whose network is a stand-in."""

from dataclasses import replace

from lantern.protocol.snapshot import Outcome
from tools.gallery.at_table import sit, snapshot_after
from tools.gallery.posing import FAMILY, game_of
from tools.simulation.faults import Kind


def revealed(user, rounds, *posing, **changes):
    """That many rounds are rolled, the last of them just now."""
    snapshot = snapshot_after(user.window.time, FAMILY, rounds, *posing)
    network = sit(user.navigator, replace(snapshot, **changes))
    user.wait(0)
    return network


def online(user, rounds, **changes):
    """The next round has been open for 2 s, and has 23 s to go."""
    network = revealed(user, rounds, result_until=0, deadline=user.window.time + 25, **changes)
    user.wait(2)
    return network


def end(network):
    """Seat 1 leaves."""
    snapshot = network.status.snapshot
    game = replace(
        snapshot.game, outcome=Outcome.ABORTED, ending=game_of(FAMILY, Kind.LEAVE).ending
    )
    network.status = replace(network.status, snapshot=replace(snapshot, game=game, deadline=None))


def confirms(network):
    return [asked[1:] for asked in network.asked if asked[0] == "confirm"]
