"""Putting chips down by hand."""

from itertools import permutations

import pytest
from arcade import key

from lantern.rules.draft import Draft
from lantern.rules.predictions import PREDICTIONS
from tests.ui.online import confirms, online, revealed
from tests.ui.user import UNDO, User

SIZES = [(1280, 720), (640, 360), (360, 640)]


def at_table(size):
    user = User(size)
    user.click("solo", pause=2)
    return user


@pytest.mark.parametrize("size", SIZES)
def test_picking_a_chip_and_then_a_cell_places_nothing(size):
    user = at_table(size)
    user.click("chip-50", "cell-big")
    assert (user.draft, user.selection) == ({}, "big") and "50 wins 50" in user.sees
    user.click("cell-big")
    assert user.draft == {"big": 50} and "50 left" in user.sees


@pytest.mark.parametrize(
    "order", list(permutations(["chip-50", "cell-big", "allocate", "tab-pairs"]))
)
def test_no_order_of_presses_backs_a_cell_that_was_not_picked(solo, order):
    solo.click(*order)
    assert set(solo.draft) <= {"big"}


def test_the_first_click_on_the_cell_that_a_round_opens_on_only_selects_it(solo):
    for _ in range(2):
        solo.click("cell-small")
        assert solo.draft == {}
        solo.click("cell-small", "cell-small", pause=0.05)
        assert solo.draft == {"small": 20}
        solo.click("confirm")
        solo.watch_the_show()
        solo.click("next")


def test_100_on_any_cell_takes_three_presses(solo):
    for prediction in PREDICTIONS:
        solo.click("chip-100", f"cell-{prediction.id}", f"cell-{prediction.id}", pause=0)
        assert solo.draft == {prediction.id: 100}
        solo.press(key.DELETE, pause=0)


@pytest.mark.parametrize("size", SIZES)
def test_the_rail_has_nine_controls(size):
    controls = list(at_table(size).frame.input.controls)
    rail = controls[controls.index("dropdown") + 1 :][:10]
    chips = [f"chip-{points}" for points in (10, 20, 50, 100)]
    assert rail[:9] == ["undo", "repeat", "reset", "allocate", "confirm", *chips]
    assert rail[9] in ("help", "rolls")


def test_a_chip_adds_as_far_as_the_100_allow_and_stays_in_hand(solo):
    solo.click("chip-20", "cell-big", "allocate", "chip-50", "cell-small", "allocate")
    assert "Allocate 30" in solo.sees
    solo.press(key.SPACE)
    assert (solo.draft, solo.can("allocate")) == ({"big": 20, "small": 80}, False)
    solo.press(key.ENTER)
    solo.watch_the_show()
    solo.press(key.ENTER, key.SPACE)
    assert solo.draft == {"small": 50}


@pytest.mark.parametrize("size", SIZES)
def test_a_chip_is_dragged_from_the_rail_between_cells_and_off_the_board(size):
    user = at_table(size)
    user.drag_between("chip-50", "cell-big")
    user.drag_between("chip-20", "cell-small")
    assert user.draft == {"big": 50, "small": 20}
    user.drag_between("cell-big", "cell-small")
    assert user.draft == {"small": 70}
    user.drag_between("chip-10", "confirm")
    user.drag_between("cell-big", "cell-small")
    assert (user.draft, user.rounds) == ({"small": 70}, ())
    user.drag_between("cell-small", "confirm")
    assert (user.draft, user.rounds) == ({}, ())
    user.press(UNDO)
    assert user.draft == {"small": 70}


def test_a_click_that_slips_still_adds_and_a_chip_put_back_does_not(solo):
    solo.click("cell-big", "cell-big")
    x, y = solo.point("cell-big")
    solo.drag_between((x, y), (x + 6, y))
    assert solo.draft == {"big": 20}
    solo.drag_between((x, y), (x + 30, y))
    assert solo.draft == {"big": 20}


def test_a_chip_cannot_fall_between_two_cells(solo):
    (left, y), (right, _) = solo.point("cell-total-9"), solo.point("cell-total-10")
    solo.press(key.KEY_3)
    solo.drag_between("cell-small", ((left + right) / 2, y))
    assert solo.draft in ({"total-9": 30}, {"total-10": 30})


def test_a_right_click_takes_ten_back_and_presses_nothing_else(solo):
    solo.click("chip-20", "cell-big", "cell-big", "cell-small")
    for control in ("cell-big", "cell-total-9", "confirm", "allocate"):
        solo.right_click(control)
    assert (solo.draft, solo.rounds) == ({"big": 10}, ())


def test_the_cell_under_the_pointer_shows_what_the_chip_in_hand_would_win(solo):
    solo.click("chip-20")
    solo.hover("cell-total-17")
    assert "Total 17 pays 50:1 20 wins 1,000 3 ways in 216" in solo.sees
    solo.press(key.RIGHT, key.LEFT)
    assert "Total 17 pays" not in solo.sees, "the arrow keys put it away"
    solo.hover("cell-total-17")
    assert (solo.selection, solo.draft) == ("small", {})
    solo.click("cell-total-17")
    assert "Click again to add 20" in solo.sees


def test_a_confirmed_draft_cannot_be_changed_by_hand(user):
    network = online(user, 0)
    user.click("cell-big", "cell-big", "confirm", "cell-big", "cell-big")
    user.right_click("cell-big")
    user.drag_between("cell-big", "cell-small")
    user.drag_between("chip-50", "cell-small")
    assert user.draft == {"big": 10} and confirms(network) == [(1, Draft.of({"big": 10}))]


@pytest.mark.parametrize(
    ("act", "draft"),
    [
        (lambda user: (user.click("cell-total-9"), user.type("5")), {"total-9": 50}),
        (lambda user: user.click("chip-20", "cell-big", "cell-big"), {"big": 20}),
        (lambda user: user.press(key.RIGHT, key.SPACE), {"double-1": 10}),
        (lambda user: user.type("3"), {"small": 30}),
        (lambda user: user.drag_between("chip-50", "cell-big"), {"big": 50}),
    ],
)
def test_on_a_result_a_cell_a_chip_an_arrow_or_a_digit_moves_on_and_acts(user, act, draft):
    network = revealed(user, 2)
    user.watch_the_show()
    act(user)
    assert "Round 3 of 5" in user.sees and (user.draft, confirms(network)) == (draft, [])


def test_a_tab_leaves_the_result_and_nothing_moves_on_from_the_last(user):
    revealed(user, 2)
    user.watch_the_show()
    user.click("tab-pairs")
    user.press(key.SPACE, key.R, key.MINUS, key.DELETE)
    assert user.can("next")
    revealed(user, 5)
    user.watch_the_show()
    user.click("cell-big", "cell-big")
    user.press(key.RIGHT, key.KEY_5)
    assert (user.screen, user.can("next"), user.draft) == ("Play", True, {})


def test_one_who_lingers_on_a_result_sees_who_is_waiting(user):
    revealed(user, 2)
    user.wait(9)
    assert "Ready and waiting: Grandpa and Sofía." in user.sees
