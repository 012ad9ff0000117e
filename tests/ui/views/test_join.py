from dataclasses import replace

import pytest
from arcade import key

from lantern.play.status import Connecting, Listing
from lantern.storage.settings import RecentTable
from lantern.ui.routes.online import open_join
from signalling.problems import Obstacle
from tests.ui.user import PASTE
from tools.gallery.join_scenes import adverts
from tools.gallery.posing import FAMILY
from tools.gallery.stand_ins import Network

CHAT = "Hello everyone, we are playing tonight after dinner, do come. " * 9


@pytest.fixture
def network(user):
    """The user is at Join, and no table has been found yet."""
    network = Network(Connecting())
    open_join(user.navigator, network.online)
    user.wait(2)
    return network


def find(user, network, names=FAMILY):
    network.listing = Listing(adverts(names))
    user.wait(2)


def knocks(network):
    return [asked[1] for asked in network.asked if asked[0] == "join"]


def rows(user):
    return [
        control.name
        for id_, control in user.frame.input.controls.items()
        if id_.startswith("table")
    ]


def test_the_first_table_found_takes_the_focus_and_enter_knocks_on_it(user, network):
    assert user.focus == "code"
    find(user, network)
    user.press(key.ENTER)
    assert knocks(network) == ["192.168.1.20"]


def test_a_table_that_appears_does_not_take_the_focus_from_someone_typing(user, network):
    user.type("X80")
    find(user, network)
    user.type("4-A03")
    user.press(key.ENTER)
    assert knocks(network) == ["X804-A03"]


def test_typing_or_pasting_at_the_list_goes_to_the_field(user, network):
    find(user, network)
    user.type("mum-laptop.local")
    assert (user.view.field.text, user.store.current.muted) == ("mum-laptop.local", False)
    user.tab_to("table-192.168.1.22")
    user.window.clipboard = " x804 a03\n"
    user.press(PASTE, key.ENTER)
    assert knocks(network) == ["x804 a03"]


def test_a_table_in_a_game_says_so_and_can_be_chosen(user, network):
    find(user, network)
    assert "In a game" in user.sees
    user.click("table-192.168.1.21")
    assert knocks(network) == ["192.168.1.21"]


def test_a_table_of_another_version_is_listed_as_such(user, network):
    network.listing = Listing((replace(adverts(("Mei’s table",))[0], version=None),))
    assert rows(user) == ["Mei’s table"] and "Other version" in user.sees


def test_a_recent_table_is_listed_once_by_name_however_it_was_typed(user, network):
    recent = [
        RecentTable("Mei’s table", "x804 a03"),
        RecentTable("Mei", "192.168.1.77"),
        RecentTable("Mei’s old name", "192,168,1,20"),
        RecentTable("Damaged", "not an address"),
        RecentTable("Bo’s table", "192.168.1.9"),
    ]
    user.store.override(recent=tuple(recent))
    assert rows(user) == ["Mei’s table", "Bo’s table"] and "x804" not in user.sees
    assert user.focus == "table-192.168.1.20"
    find(user, network, ("Ann", "Mei"))
    assert rows(user) == ["Ann’s table", "Mei’s table", "Bo’s table"]


@pytest.mark.parametrize("padding", ["", CHAT, "." * 109])
def test_an_address_is_found_whole_in_a_message_of_any_length(user, network, padding):
    user.window.clipboard = f"{padding}\n192.168.1.20\n{padding}"
    user.click("paste", "knock")
    assert knocks(network) == ["192.168.1.20"]


@pytest.mark.parametrize("between", [" or ", f" {CHAT}"])
def test_two_different_tables_in_the_text_are_asked_about(user, network, between):
    user.window.clipboard = f"X804-A03{between}192.168.1.34"
    user.press(PASTE, key.ENTER)
    assert "Which one do you mean?" in user.sees and knocks(network) == []
    user.press(key.DOWN, key.ENTER)
    assert knocks(network) == ["192.168.1.34"]


def test_a_mistake_is_shown_beside_the_text_until_that_changes(user, network):
    user.type("X804-A04")
    assert "mistyped" not in user.sees
    user.press(key.ENTER)
    assert "mistyped" in user.sees and (user.focus, knocks(network)) == ("code", [])
    user.press(key.BACKSPACE)
    assert "mistyped" not in user.sees


def test_a_huge_paste_is_refused_and_not_cut_short(user, network):
    user.window.clipboard = f"X804-A03 {CHAT * 1000} 192.168.1.34"
    user.press(PASTE)
    assert "too long" in user.sees and user.view.field.text == ""


def test_when_tables_cannot_be_looked_for_it_says_why_and_stops_saying_that_it_looks(user, network):
    network.listing = Listing(obstacle=Obstacle.SEND_REFUSED)
    assert "Local Network" in user.sees and "Looking" not in user.sees
