"""Nothing is submitted by accident, and no draft is lost."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from lantern.rules.draft import Draft
from lantern.storage.settings import DisplayMode
from lantern.ui.kit.controls import Key
from lantern.ui.table.play import Play
from tests.ui.user import User

DISTURBANCES = {
    "blur": lambda app: app.interrupt(),
    "resize": lambda app: app.resize((1281, 720), 1),
    "rotate": lambda app: app.resize((720, 1280), 1),
    "mode": lambda app: app.key_up(Key.FULL_SCREEN),
    "minimise": lambda app: app.backgrounded(),
}


@pytest.mark.parametrize("disturbance", DISTURBANCES)
def test_a_disturbance_cancels_a_press(solo, disturbance):
    solo.app.key_down(Key.ENTER)
    DISTURBANCES[disturbance](solo.app)
    solo.app.key_up(Key.ENTER)
    assert solo.rounds == ()


def test_a_press_acts_on_release_inside_the_same_control(solo):
    confirm, allocate = solo.point("confirm"), solo.point("allocate")
    for down, up in ((confirm, allocate), (allocate, confirm)):
        solo.app.pointer_down(down)
        solo.app.pointer_up(up)
    solo.app.pointer_down(confirm)
    solo.app.pointer_move(allocate)
    assert (solo.rounds, solo.draft) == ((), {})
    solo.app.pointer_up(confirm)
    assert len(solo.rounds) == 1


def test_a_double_enter_or_click_takes_one_step(user):
    user.press(Key.ENTER, Key.ENTER, pause=0.15)
    assert (user.screen, user.rounds) == ("Play", ())
    user.wait()
    user.press(Key.ENTER, pause=2)
    point = user.point("next")
    user.click_at(point, pause=0.15)
    user.click_at(point, pause=0.15)
    assert (len(user.rounds), user.can("confirm")) == (1, True)


def test_a_slow_frame_does_not_turn_a_double_enter_into_two(user):
    for _ in range(2):
        user.app.key_down(Key.ENTER)
        user.app.key_up(Key.ENTER)
        user.desk.now += 3
    assert user.rounds == ()


def test_a_button_that_turns_illegal_keeps_the_focus_and_does_nothing(solo):
    solo.tab_to("allocate")
    solo.press(*[Key.ENTER] * 12, Key.SPACE)
    assert (solo.focus, solo.draft, solo.rounds) == ("allocate", {"small": 100}, ())


def test_the_pointer_leaves_the_focus_off_the_rail_and_a_round_opens_on_the_table(solo):
    solo.click("allocate", "undo")
    assert solo.focus == "table"
    solo.tab_to("confirm")
    solo.press(Key.SPACE, pause=2)
    solo.tab_to("help")
    solo.click("next")
    assert solo.focus == "table"


def test_tab_visits_the_table_the_dropdown_and_every_legal_button(solo):
    visited = []
    while solo.focus not in visited:
        visited.append(solo.focus)
        solo.press(Key.TAB)
    assert visited[:7] == ["table", "dropdown", "allocate", "confirm", "help", "mute", "menu"]
    assert len(visited) == 7 + 6
    solo.press(Key.BACK_TAB)
    assert solo.focus == "tab-singles"


def test_an_arrow_pressed_before_space_is_up_still_allocates_to_the_first_cell(solo):
    solo.app.key_down(Key.SPACE)
    solo.app.key_down(Key.RIGHT)
    solo.app.key_up(Key.SPACE)
    assert (solo.draft, solo.table.selection.id) == ({"small": 10}, "double-1")


KEYS = st.sampled_from([Key.ENTER, Key.SPACE, Key.TAB, *Key])
PLACES = st.sampled_from(["confirm", "allocate", "next", "reset"]) | st.integers(0, 99)
SIZES = st.sampled_from([(1280, 720), (360, 640), (640, 360), (1920, 1080), (300, 200)])
EDITS = {"allocate", "undo", "repeat", "reset"}


class Masher(RuleBasedStateMachine):
    """Random input, beside a plain record of which press is under way and what it began on."""

    confirmed = 0

    def __init__(self):
        super().__init__()
        self.user = User()
        self.user.click("solo")
        self.app, self.table = self.user.app, self.user.table
        self.down, self.pressing = set(), None

    def at_table(self):
        return self.table in self.app.stack

    def act(self, action, *, completes=None, may_edit=False):
        """Only a completed press on Confirm may roll, and only an edit may change the draft."""
        before, draft = len(self.table.seat.snapshot.game.rounds), self.table.drafting.draft
        action()
        self.app.refresh()
        rounds = self.table.seat.snapshot.game.rounds
        if len(rounds) > before:
            assert (completes, len(rounds)) == ("confirm", before + 1)
            assert (rounds[-1].drafts[0], self.table.drafting.draft) == (draft, Draft())
            Masher.confirmed += 1
        elif not may_edit and completes not in EDITS:
            assert self.table.drafting.draft == draft

    def aimed_at(self, name):
        return name if isinstance(self.app.top, Play) and self.user.can(name) else None

    def place(self, wanted):
        names = list(self.user.frame.controls)
        if isinstance(wanted, int):
            return self.user.point(names[wanted % len(names)])
        return self.user.point(wanted if wanted in names else names[0])

    def under(self, point):
        unit = self.app.viewport.unit
        control = self.user.frame.control_at(point[0] / unit, point[1] / unit)
        return control and self.aimed_at(control.id)

    @rule(key=KEYS)
    def key_down(self, key):
        if key in self.down:
            return
        rolling_over = self.pressing is not None and self.pressing[0] is Key.SPACE
        edit = key in (Key.RESET, Key.UNDO, Key.REPEAT) or (
            rolling_over and self.pressing[1] in EDITS
        )
        on_table = {Key.ENTER: "confirm", Key.SPACE: "allocate"}
        target = on_table.get(key) if self.user.focus == "table" else self.user.focus
        self.down.add(key)
        self.pressing = (key, self.aimed_at(target)) if key in on_table else None
        self.act(lambda: self.app.key_down(key), may_edit=edit)

    @rule(key=KEYS)
    def key_up(self, key):
        self.down.discard(key)
        completes = None
        if key is Key.FULL_SCREEN or (self.pressing and self.pressing[0] is key):
            completes, self.pressing = key is not Key.FULL_SCREEN and self.pressing[1], None
        self.act(lambda: self.app.key_up(key), completes=completes)

    @rule(key=KEYS)
    def tap(self, key):
        self.key_down(key)
        self.key_up(key)

    @rule(place=PLACES)
    def pointer_down(self, place):
        point = self.place(place)
        self.pressing = "pointer", self.under(point)
        self.act(lambda: self.app.pointer_down(point))

    @rule(place=PLACES)
    def drag(self, place):
        self.act(lambda: self.app.pointer_move(self.place(place)))

    @rule(place=PLACES)
    def pointer_up(self, place):
        point, completes = self.place(place), None
        if self.pressing and self.pressing[0] == "pointer":
            completes = self.pressing[1] if self.pressing[1] == self.under(point) else None
            self.pressing = None
        self.act(lambda: self.app.pointer_up(point), completes=completes)

    @rule(place=PLACES)
    def click(self, place):
        self.pointer_down(place)
        self.pointer_up(place)

    @rule(name=st.sampled_from(["blur", "minimise"]))
    def disturb(self, name):
        self.pressing = None
        self.act(lambda: DISTURBANCES[name](self.app))

    @rule(size=SIZES)
    def resize(self, size):
        kept = self.table.selection
        if size != self.app.viewport.pixels:
            self.pressing = None
        self.act(lambda: self.app.resize(size, 1))
        assert self.table.selection is kept

    @rule(mode=st.sampled_from(DisplayMode))
    def change_mode(self, mode):
        focus, self.pressing = self.table.focus, None
        self.act(lambda: self.app.change(display=mode))
        assert self.table.focus == focus

    @rule(seconds=st.sampled_from([0.05, 0.5, 2]))
    def wait(self, seconds):
        self.act(lambda: self.user.wait(seconds))

    @precondition(at_table)
    @invariant()
    def the_focus_is_on_something(self):
        assert self.user.focus in self.user.frame.controls


def test_only_a_completed_confirm_confirms_and_no_draft_is_lost():
    run_state_machine_as_test(Masher, settings=settings(max_examples=80, stateful_step_count=50))
    assert Masher.confirmed > 20, "the walk must reach Confirm for the check to mean anything"
