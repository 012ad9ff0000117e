"""Nothing is submitted by accident, and no draft is lost."""

import pytest
from arcade import key

from lantern.ui.sound import Cue
from tests.ui.online import end, online
from tests.ui.user import BACK_TAB

DISTURBANCES = {
    "blur": lambda user: user.send("on_deactivate"),
    "resize": lambda user: user.window.resize((1281, 720)),
    "rotate": lambda user: user.window.resize((720, 1280)),
    "mode": lambda user: user.key_up(key.F11),
    "minimise": lambda user: user.send("on_background"),
}


@pytest.mark.parametrize("disturbance", DISTURBANCES)
def test_a_disturbance_cancels_a_press(solo, disturbance):
    solo.key_down(key.ENTER)
    assert solo.frame.input.pressed == "confirm"
    DISTURBANCES[disturbance](solo)
    solo.key_up(key.ENTER)
    assert solo.rounds == ()


@pytest.mark.parametrize("disturbance", [*DISTURBANCES, "key"])
@pytest.mark.parametrize("source", ["chip-50", "cell-small"])
def test_a_disturbance_cancels_a_drag(solo, source, disturbance):
    solo.press(key.KEY_2)
    target = solo.point("cell-big")
    solo.pointer_down(solo.point(source))
    solo.drag(target)
    assert solo.frame.input.drag
    DISTURBANCES.get(disturbance, lambda user: user.press(key.Q))(solo)
    assert not solo.frame.input.drag
    solo.pointer_up(target)
    assert solo.draft == {"small": 20}


def test_a_press_acts_on_release_inside_the_same_control(solo):
    confirm, allocate = solo.point("confirm"), solo.point("allocate")
    for down, up in ((confirm, allocate), (allocate, confirm)):
        solo.pointer_down(down)
        solo.pointer_up(up)
    solo.pointer_down(confirm)
    solo.drag(allocate)
    assert (solo.rounds, solo.draft) == ((), {})
    solo.pointer_up(confirm)
    assert len(solo.rounds) == 1


def test_a_double_enter_or_click_takes_one_step(user):
    user.press(key.ENTER, key.ENTER, pause=0.15)
    assert (user.screen, user.rounds) == ("Play", ())
    user.wait(2)
    user.press(key.ENTER, pause=0)
    user.watch_the_show()
    point = user.point("next")
    user.click_at(point, pause=0.15)
    user.click_at(point, pause=0.15)
    assert (len(user.rounds), user.can("confirm")) == (1, False)
    user.wait(2)
    assert user.can("confirm")


def test_a_slow_frame_does_not_turn_a_double_enter_into_two(user):
    for _ in range(2):
        user.key_down(key.ENTER)
        user.key_up(key.ENTER)
        user.window.time += 3
    assert user.rounds == ()


def test_a_button_that_turns_illegal_keeps_the_focus_and_does_nothing(solo):
    solo.click("cell-small")
    solo.tab_to("allocate")
    solo.press(*[key.ENTER] * 12, key.SPACE)
    assert (solo.focus, solo.draft, solo.rounds) == ("allocate", {"small": 100}, ())


def test_the_pointer_leaves_the_focus_off_the_rail_and_a_round_opens_on_the_table(solo):
    solo.click("cell-big", "allocate", "undo")
    assert solo.focus == "table"
    solo.tab_to("confirm")
    solo.press(key.SPACE, pause=0)
    solo.watch_the_show()
    solo.tab_to("help")
    solo.click("next")
    assert solo.focus == "table"


def test_tab_visits_the_table_the_dropdown_and_every_legal_button(solo):
    visited = []
    solo.press(key.RIGHT)
    while solo.focus not in visited:
        visited.append(solo.focus)
        solo.press(key.TAB)
    amounts = [f"chip-{points}" for points in (10, 20, 50, 100)]
    assert visited[:-6] == [
        "table",
        "dropdown",
        "allocate",
        "confirm",
        *amounts,
        "help",
        "mute",
        "menu",
    ]
    solo.press(BACK_TAB)
    assert solo.focus == "tab-singles"


def test_an_arrow_pressed_before_space_is_up_still_allocates_to_the_first_cell(solo):
    solo.key_down(key.SPACE)
    solo.key_down(key.RIGHT)
    solo.key_up(key.SPACE)
    assert (solo.draft, solo.selection) == ({"small": 10}, "double-1")


def test_a_late_enter_never_sits_a_round_out_and_the_button_looks_it(user):
    user.click("solo", pause=0)
    for _ in range(2):
        for _ in range(3):
            user.press(key.ENTER, pause=0.6)
            assert not user.can("confirm")
        user.key_down(key.ENTER)
        user.wait(1)
        user.key_up(key.ENTER)
        rolled = len(user.rounds)
        assert user.can("confirm") and "Sit out and roll" in user.sees
        user.press(key.ENTER, pause=0)
        user.watch_the_show()
        assert len(user.rounds) == rolled + 1
        user.press(key.ENTER, pause=0)
    assert len(user.rounds) == 2


def test_a_guest_who_keeps_pressing_space_still_reads_why_the_game_ended(user):
    network = online(user, 0, me=1)
    end(network)
    for _ in range(20):
        user.press(key.SPACE, pause=0.25)
    assert (user.screen, network.asked, user.can("again")) == ("Final", [], False)
    user.wait(0.8)
    user.press(key.SPACE)
    assert network.asked[0] == ("play_again",)


def test_help_stays_over_an_ending_and_the_host_is_asked_before_its_table_closes(user):
    network = online(user, 0)
    user.press(key.F1)
    end(network)
    assert (user.screen, "The game has ended" in user.sees) == ("Help", True)
    user.press(key.ESCAPE, key.ESCAPE, pause=0.2)
    assert (user.screen, "No result" in user.sees) == ("Final", True)
    user.wait(1)
    user.press(key.ESCAPE)
    assert "That closes the table for everyone" in user.sees and network.asked == []


def test_the_close_button_asks_when_others_would_lose_their_game_and_quits_the_second_time(solo):
    assert not solo.send("on_close"), "alone, the window may close at once"
    online(solo, 0)
    assert solo.send("on_close") and "That ends the game for everyone" in solo.sees
    solo.press(key.ESCAPE)
    assert solo.send("on_close") and not solo.send("on_close")
    solo.click("quit")
    assert solo.window.has_quit


def test_an_ending_behind_help_is_heard_at_once_and_guarded_as_help_closes(user):
    network = online(user, 1)
    user.press(key.F1)
    back = user.point("back")
    user.pointer_down(back)
    end(network)
    user.wait(0)
    assert Cue.ABORT in user.heard
    user.pointer_up(back)
    user.press(key.ENTER)
    assert user.screen == "Final"
