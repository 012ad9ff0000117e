"""Nothing is submitted by accident, and no draft is lost."""

import pytest
from arcade import key
from hypothesis import Phase, settings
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
from tests.ui.user import BACK_TAB, COPY, PASTE, SELECT_ALL, UNDO, User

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
    DISTURBANCES[disturbance](solo)
    solo.key_up(key.ENTER)
    assert solo.rounds == ()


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
    user.wait()
    user.press(key.ENTER, pause=2)
    point = user.point("next")
    user.click_at(point, pause=0.15)
    user.click_at(point, pause=0.15)
    assert (len(user.rounds), user.can("confirm")) == (1, True)


def test_a_slow_frame_does_not_turn_a_double_enter_into_two(user):
    for _ in range(2):
        user.key_down(key.ENTER)
        user.key_up(key.ENTER)
        user.window.time += 3
    assert user.rounds == ()


def test_a_button_that_turns_illegal_keeps_the_focus_and_does_nothing(solo):
    solo.tab_to("allocate")
    solo.press(*[key.ENTER] * 12, key.SPACE)
    assert (solo.focus, solo.draft, solo.rounds) == ("allocate", {"small": 100}, ())


def test_the_pointer_leaves_the_focus_off_the_rail_and_a_round_opens_on_the_table(solo):
    solo.click("allocate", "undo")
    assert solo.focus == "table"
    solo.tab_to("confirm")
    solo.press(key.SPACE, pause=2)
    solo.tab_to("help")
    solo.click("next")
    assert solo.focus == "table"


def test_tab_visits_the_table_the_dropdown_and_every_legal_button(solo):
    visited = []
    while solo.focus not in visited:
        visited.append(solo.focus)
        solo.press(key.TAB)
    assert visited[:7] == ["table", "dropdown", "allocate", "confirm", "help", "mute", "menu"]
    assert len(visited) == 7 + 6
    solo.press(BACK_TAB)
    assert solo.focus == "tab-singles"


def test_an_arrow_pressed_before_space_is_up_still_allocates_to_the_first_cell(solo):
    solo.key_down(key.SPACE)
    solo.key_down(key.RIGHT)
    solo.key_up(key.SPACE)
    assert (solo.draft, solo.selection) == ({"small": 10}, "double-1")


EVERY_KEY = [
    *(key.UP, key.DOWN, key.LEFT, key.RIGHT, key.HOME, key.END, key.PAGEUP, key.PAGEDOWN),
    *(key.TAB, BACK_TAB, key.ENTER, key.SPACE, key.ESCAPE, key.BACKSPACE, key.DELETE, UNDO),
    *(key.R, key.M, key.F1, key.F11, COPY, PASTE, SELECT_ALL, key.Q),
]
KEYS = st.sampled_from([key.ENTER, key.SPACE, key.TAB, *EVERY_KEY])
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
        self.table = self.user.play
        self.down, self.pressing = set(), None

    def at_table(self):
        return self.table in self.user.go.views

    def act(self, action, *, completes=None, may_edit=False):
        """Only a completed press on Confirm may roll, and only an edit may change the draft."""
        before, draft = len(self.table.seat.snapshot.game.rounds), self.table.drafting.draft
        action()
        self.user.wait(0)
        rounds = self.table.seat.snapshot.game.rounds
        if len(rounds) > before:
            assert (completes, len(rounds)) == ("confirm", before + 1)
            assert (rounds[-1].drafts[0], self.table.drafting.draft) == (draft, Draft())
            Masher.confirmed += 1
        elif not may_edit and completes not in EDITS:
            assert self.table.drafting.draft == draft

    def aimed_at(self, name):
        return name if self.user.view is self.table and self.user.can(name) else None

    def place(self, wanted):
        names = list(self.user.frame.controls)
        if isinstance(wanted, int):
            return self.user.point(names[wanted % len(names)])
        return self.user.point(wanted if wanted in names else names[0])

    def under(self, point):
        frame, (x, y) = self.user.frame, self.user.window.to_pixels(*point)
        control = frame.control_at(x / frame.viewport.unit, y / frame.viewport.unit)
        return control and self.aimed_at(control.id)

    @rule(symbol=KEYS)
    def key_down(self, symbol):
        if symbol in self.down:
            return
        rolling_over = self.pressing is not None and self.pressing[0] == key.SPACE
        edit = symbol in (key.BACKSPACE, key.DELETE, UNDO, key.R) or (
            rolling_over and self.pressing[1] in EDITS
        )
        on_table = {key.ENTER: "confirm", key.SPACE: "allocate"}
        target = on_table.get(symbol) if self.user.focus == "table" else self.user.focus
        self.down.add(symbol)
        self.pressing = (symbol, self.aimed_at(target)) if symbol in on_table else None
        self.act(lambda: self.user.key_down(symbol), may_edit=edit)

    @rule(symbol=KEYS)
    def key_up(self, symbol):
        self.down.discard(symbol)
        completes = None
        if symbol == key.F11 or (self.pressing and self.pressing[0] == symbol):
            completes, self.pressing = symbol != key.F11 and self.pressing[1], None
        self.act(lambda: self.user.key_up(symbol), completes=completes)

    @rule(symbol=KEYS)
    def tap(self, symbol):
        self.key_down(symbol)
        self.key_up(symbol)

    @rule(place=PLACES)
    def pointer_down(self, place):
        point = self.place(place)
        self.pressing = "pointer", self.under(point)
        self.act(lambda: self.user.pointer_down(point))

    @rule(place=PLACES)
    def drag(self, place):
        self.act(lambda: self.user.drag(self.place(place)))

    @rule(place=PLACES)
    def pointer_up(self, place):
        point, completes = self.place(place), None
        if self.pressing and self.pressing[0] == "pointer":
            completes = self.pressing[1] if self.pressing[1] == self.under(point) else None
            self.pressing = None
        self.act(lambda: self.user.pointer_up(point), completes=completes)

    @rule(place=PLACES)
    def click(self, place):
        self.pointer_down(place)
        self.pointer_up(place)

    @rule(name=st.sampled_from(["blur", "minimise"]))
    def disturb(self, name):
        self.pressing = None
        self.act(lambda: DISTURBANCES[name](self.user))

    @rule(size=SIZES)
    def resize(self, size):
        kept = self.table.table.selection
        if size != self.user.window.pixels:
            self.pressing = None
        self.act(lambda: self.user.window.resize(size, 1))
        assert self.table.table.selection is kept

    @rule(mode=st.sampled_from(DisplayMode))
    def change_mode(self, mode):
        focus = self.table.focus
        if mode is not self.user.store.current.display:
            self.pressing = None
        self.act(lambda: self.user.store.change(display=mode))
        assert self.table.focus == focus

    @rule(seconds=st.sampled_from([0.05, 0.5, 2]))
    def wait(self, seconds):
        self.act(lambda: self.user.wait(seconds))

    @precondition(at_table)
    @invariant()
    def the_focus_is_on_something(self):
        assert self.user.focus in self.user.frame.controls


def test_only_a_completed_confirm_confirms_and_no_draft_is_lost():
    # Shrinking a failure takes minutes, and the walk that found it is short enough to read.
    run_state_machine_as_test(
        Masher, settings=settings(max_examples=80, stateful_step_count=50, phases=[Phase.generate])
    )
    assert Masher.confirmed > 20, "the walk must reach Confirm for the check to mean anything"
