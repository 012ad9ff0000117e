"""The emblems and the colours: that they differ, are picked, and are drawn."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from arcade import key

from lantern.protocol.looks import BY_SEAT, Emblem, Hue, Look
from lantern.storage.settings import Store
from lantern.ui.drawing.marks import Icon
from lantern.ui.drawing.theme import HIGH_CONTRAST, HUES, NIGHT
from lantern.ui.render.masks import icon_mask
from tests.assets.contrast import contrast
from tests.ui.online import online
from tests.ui.user import User
from tools.gallery.lobby_scenes import lobby, one_has_left
from tools.gallery.posing import FAMILY

KNOT = Look(Emblem.KNOT, Hue.INDIGO)
_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def rgb(colour):
    return tuple(colour.to_bytes(4)[:3])


def lab(colour):
    """CIELAB, in which a distance of 2 or 3 can just be seen."""
    shares = np.array(rgb(colour)) / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    x, y, z = np.cbrt(_TO_XYZ @ linear / _TO_XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def drawn(user):
    icons = (mark for mark in user.frame.marks if isinstance(mark, Icon))
    return [(icon.shape, icon.colour) for icon in icons if isinstance(icon.shape, Emblem)]


def as_drawn(*looks):
    return [(look.emblem, HUES[look.colour]) for look in looks]


@pytest.mark.parametrize("size", [8, 14, 40])
def test_any_two_emblems_differ_in_a_good_share_of_their_ink(size):
    inks = {emblem: np.array(icon_mask(emblem, size).image, float) for emblem in Emblem}
    for (one, a), (other, b) in combinations(inks.items(), 2):
        assert np.abs(a - b).sum() / np.maximum(a, b).sum() > 0.25, (one, other)


@pytest.mark.parametrize("hue", Hue)
def test_a_colour_is_no_grey_is_apart_from_the_rest_and_keeps_its_contrast(hue):
    colour = HUES[hue]
    meanings = NIGHT.gold, NIGHT.marker, NIGHT.good, NIGHT.bad, NIGHT.focus, NIGHT.alarm.top
    meanings += NIGHT.primary.bottom, NIGHT.chosen.top, NIGHT.chosen.bottom
    others = {*HUES.values(), *meanings} - {colour}
    assert np.hypot(*lab(colour)[1:]) > 30
    assert min(np.linalg.norm(lab(colour) - lab(other)) for other in others) > 22
    for theme in NIGHT, HIGH_CONTRAST:
        for ground in theme.ink, theme.sheet.top, theme.tile.top:
            assert contrast(rgb(colour), rgb(ground)) >= 4.5
        assert contrast(rgb(colour), rgb(theme.cell.top)) >= 3


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1280, 720)])
def test_a_look_is_picked_with_the_name_kept_and_worn_in_solo(size):
    user = User(size)
    user.click("settings", "name", "look-knot", "look-indigo", "name")
    user.type("Mei")
    user.click("save", "back", "solo")
    assert Store().current.look == KNOT
    assert drawn(user) == as_drawn(KNOT) and user.frame.theme.seats == (HUES[Hue.INDIGO],)


def test_a_look_is_picked_by_keys_and_going_back_changes_nothing(user):
    user.store.change(name="Mei")
    for last, expected in (key.ESCAPE, Look()), (key.ENTER, Look(Emblem.KOI)):
        user.navigator.ask_name()
        user.tab_to("look-fan")
        user.press(key.RIGHT, key.SPACE)
        user.tab_to("save")
        user.press(last)
        assert user.store.current.look == expected


def test_the_table_draws_the_looks_that_it_settled_and_not_those_of_the_seats(user):
    network = online(user, 0)
    looks = KNOT, *BY_SEAT[5:8]
    network.status = replace(network.status, looks=looks)
    assert drawn(user) == as_drawn(*looks)


def test_the_lobby_offers_what_nobody_has_and_passes_the_wish_on(user):
    network = lobby(FAMILY, 4, 1, False, user.navigator)
    user.click("look")
    assert not user.can("look-moon") and not user.can("look-blue") and user.can("look-koi")
    user.click("look-knot")
    assert network.wish == Store().current.look == Look(Emblem.KNOT, Hue.ORANGE)
    user.click("look-indigo")
    assert network.wish == KNOT, "the host has not yet granted the emblem, which must not be lost"


def test_a_look_picked_in_settings_reaches_the_lobby_beneath(user):
    user.store.change(name="Mei")
    network = lobby(FAMILY, 4, 1, False, user.navigator)
    user.click("settings", "name", "look-knot", "look-indigo", "save")
    assert network.wish == KNOT


def test_after_a_game_the_lobby_says_that_a_new_look_is_for_the_next_table(user):
    one_has_left(user.navigator)
    user.click("look")
    assert "for your next table" in user.sees and user.can("look-moon")
