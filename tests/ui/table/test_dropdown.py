import pytest
from arcade import key

from lantern.rules.predictions import PREDICTIONS
from lantern.ui import language


@pytest.fixture
def listing(solo):
    solo.click("dropdown")
    return solo


def highlighted(user):
    name = f"item-{user.view.highlighted.id}"
    assert name in user.frame.input.controls, "the highlight is scrolled into view"
    return name[5:]


def test_arrows_walk_all_fifty_under_their_headings_and_stop_at_the_ends(listing):
    assert "SMALL / BIG Small 1:1 Big 1:1 DOUBLES Double 1 8:1" in listing.sees
    listing.press(key.UP)
    for prediction in PREDICTIONS:
        assert highlighted(listing) == prediction.id
        listing.press(key.DOWN, pause=0)
    assert highlighted(listing) == "single-6"


def test_home_end_and_the_page_keys(listing):
    listing.press(key.END)
    assert highlighted(listing) == "single-6"
    listing.press(key.HOME, key.PAGEDOWN)
    assert highlighted(listing) == "triple-6"
    listing.press(key.PAGEUP)
    assert highlighted(listing) == "small"


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("tr", "triple-1"),
        ("total14", "total-14"),
        ("pair25", "pair-2-5"),
        ("ddd", "double-3"),
        ("q", "small"),
    ],
)
def test_typing_finds_a_name(listing, typed, found):
    listing.type(typed)
    assert highlighted(listing) == found


@pytest.mark.parametrize("is_open", [False, True])
def test_a_space_in_the_middle_of_a_name_is_part_of_it(solo, is_open):
    solo.tab_to("dropdown")
    solo.press(*[key.ENTER] * is_open)
    solo.type("total 12")
    assert solo.screen == ("Dropdown" if is_open else "Play")
    assert (highlighted(solo) if is_open else solo.selection) == "total-12"


def test_a_pause_starts_a_new_word_and_letters_are_not_shortcuts(listing):
    listing.type("b")
    listing.wait(1.1)
    listing.type("sm")
    listing.type("a")
    assert (highlighted(listing)[0], listing.store.current.muted) == ("s", False)


@pytest.mark.parametrize("symbol", [key.ENTER, key.SPACE])
def test_enter_or_space_picks_and_does_nothing_more(listing, symbol):
    listing.press(key.END)
    listing.press(symbol, symbol, pause=0.1)
    assert (listing.screen, listing.selection) == ("Play", "single-6")
    assert (listing.draft, listing.rounds) == ({}, ())


def test_escape_or_a_click_elsewhere_closes_without_change(listing):
    listing.press(key.DOWN, key.ESCAPE)
    assert (listing.screen, listing.selection) == ("Play", "small")
    allocate = listing.point("allocate")
    listing.click("dropdown")
    listing.click_at(allocate)
    assert (listing.screen, listing.selection, listing.draft) == ("Play", "small", {})


def test_the_wheel_scrolls_and_so_do_buttons(listing):
    listing.wheel(0.5)
    assert listing.can("item-small")
    listing.wheel(0.5)
    assert not listing.can("item-small")
    while listing.can("scroll-down"):
        listing.click("scroll-down", pause=0)
    listing.click("item-single-6")
    assert listing.selection == "single-6"


def test_tabs_cells_and_dropdown_agree(solo):
    solo.click("cell-pair-2-5")
    assert "Pairs › Pair 2 and 5" in solo.sees
    solo.click("tab-totals")
    assert "Totals › Total 4" in solo.sees
    solo.tab_to("dropdown")
    solo.press(key.UP)
    assert (
        solo.frame.input.controls["table"].rect == solo.frame.input.controls["cell-any-triple"].rect
    )
    solo.click("tab-pairs", "dropdown")
    assert highlighted(solo) == "pair-2-5"


NAMES = {
    **{"Small": "Xỉu", "Big": "大", "One": "Một", "Six": "Sáu"},
    **{"Double {face}": "Đôi {face}", "Pair {low} and {high}": "Cặp {low} và {high}"},
}


class Renamed:
    def gettext(self, message):
        return NAMES.get(message, message)

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, singular, plural, n):
        return plural


@pytest.fixture
def renamed(listing, monkeypatch):
    monkeypatch.setitem(language.by_setting, "vi", language.Language("vi", Renamed()))
    listing.store.override(language="vi")
    listing.press(key.DOWN, key.DOWN)
    return listing


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        *(("xiu", "small"), ("doi3", "double-3"), ("đôi3", "double-3"), ("cap25", "pair-2-5")),
        *(("s", "single-6"), ("大", "big"), ("mot", "single-1")),
        *(("small", "small"), ("big", "big"), ("pair25", "pair-2-5")),
    ],
)
def test_typing_finds_a_name_as_it_is_shown_or_in_english(renamed, typed, found):
    renamed.type(typed)
    assert highlighted(renamed) == found


def test_m_is_still_the_key_for_mute_though_a_name_begins_with_it(renamed):
    for muted in (True, False):
        renamed.type("m")
        assert (renamed.store.current.muted, highlighted(renamed)) == (muted, "double-1")
