"""A state machine of random input: only a deliberate press confirms, and no draft is lost."""

from collections import Counter
from dataclasses import replace

import pytest
from arcade import key
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from lantern.storage.settings import DisplayMode
from tests.ui.online import confirms, end, revealed
from tests.ui.user import BACK_TAB, COPY, PASTE, SELECT_ALL, UNDO, User
from tools.gallery.at_table import snapshot_after
from tools.gallery.posing import FAMILY

EDITING_KEYS = [key.BACKSPACE, key.DELETE, UNDO, key.R, key.KEY_0, key.KEY_3, key.MINUS]
OTHER_KEYS = [
    *(key.UP, key.DOWN, key.LEFT, key.RIGHT, key.HOME, key.END, key.PAGEUP, key.PAGEDOWN),
    *(key.TAB, BACK_TAB, key.ESCAPE, key.M, key.F1, key.F11, COPY, PASTE, SELECT_ALL, key.Q),
]
KEYS = st.sampled_from([key.ENTER, key.SPACE]) | st.sampled_from(EDITING_KEYS + OTHER_KEYS)
PLACES = st.sampled_from(
    ["confirm", "allocate", "next", "reset", "chip-50", "cell-big"]
) | st.integers(0, 99)
SIZES = st.sampled_from([(1280, 720), (360, 640), (640, 360), (1920, 1080), (300, 200)])
MOMENTS = st.sampled_from([3, 0.05, 0.9, 1.9, 28])
EDITS = ("allocate", "undo", "repeat", "reset", "cell-", "chip-", "table")


class Masher(RuleBasedStateMachine):
    """Beside the game it keeps a plain record of the press under way, and of when things began."""

    def __init__(self, is_online, seen):
        super().__init__()
        self.user, self.seen, self.network = User(), seen, None
        if is_online:
            self.network = revealed(self.user, 1)
        else:
            self.user.click("solo", pause=0)
        self.play, self.down, self.pressing = self.user.play, set(), None
        self.opened_at, self.by_itself, self.ended_at = self.now, False, None

    @property
    def now(self):
        return self.user.window.time

    @property
    def frame(self):
        return self.user.window.painted

    @property
    def submitted(self):
        if self.network:
            return [draft for _, draft in confirms(self.network)]
        return [played.drafts[0] for played in self.play.seat.snapshot.game.rounds]

    def act(self, action, *, completes=None, may_edit=False, dropped=False, is_waiting=False):
        """`completes` is the control and the starting time of a press that this action ends."""
        before, draft, staged = len(self.submitted), self.play.drafting.draft, self.play.show
        control, began = completes or (None, None)
        on_ending = self.user.window.current_view.title == "No result"
        action()
        if is_waiting or self.user.window.due <= self.now:  # As the real window does.
            self.user.window.pump()
        if len(self.submitted) > before:
            assert (control, self.submitted[before:]) == ("confirm", [draft])
            assert began >= self.opened_at + (2 if not draft else self.by_itself) and not staged
            self.seen["confirmed" if draft else "sat out"] += 1
        elif staged and not self.play.show:
            self.opened_at, self.by_itself = self.now, is_waiting
            assert self.network or not self.by_itself
            assert may_edit or dropped or not self.play.drafting.draft
            self.seen["opened by itself" if self.by_itself else "opened"] += 1
        elif staged or not (may_edit or dropped or (control or "").startswith(EDITS)):
            assert self.play.drafting.draft == draft
        if on_ending and self.user.window.current_view.title != "No result":
            assert (self.now if began is None else began) >= self.ended_at + 1

    def aimed_at(self, id_):
        control = self.frame.input.controls.get(id_)
        return (id_ if control and control.state.enabled else None), self.now

    def place(self, wanted):
        ids = list(self.frame.input.controls)
        if isinstance(wanted, int):
            wanted = ids[wanted % len(ids)]
        rect, unit = (
            self.frame.input.controls[wanted if wanted in ids else ids[0]].rect,
            self.frame.viewport.unit,
        )
        return rect.cx * unit, self.user.window.pixels[1] - rect.cy * unit

    def under(self, point):
        (x, y), unit = self.user.window.to_pixels(*point), self.frame.viewport.unit
        control = self.frame.input.control_at(x / unit, y / unit)
        return control and control.id

    @rule(symbol=KEYS)
    def key_down(self, symbol):
        if symbol in self.down:
            return
        self.down.add(symbol)
        rolling_over = self.pressing and self.pressing[0] == key.SPACE
        edit = symbol in EDITING_KEYS or (
            rolling_over and (self.pressing[1] or "").startswith(EDITS)
        )
        self.seen["key in show"] += bool(self.frame.input.skip)
        if symbol in (key.ENTER, key.SPACE):
            onward = "next" if self.play.show else "confirm"
            is_picked = self.play.table.selection.is_picked or self.play.show
            on_table = onward if symbol == key.ENTER else "allocate" if is_picked else "table"
            aim = self.aimed_at(
                on_table if self.frame.input.focus == "table" else self.frame.input.focus
            )
        self.act(lambda: self.user.key_down(symbol), may_edit=edit)
        # A key that the game ignores, as an echo or after an ending, leaves a press as it was.
        if symbol in (key.ENTER, key.SPACE) and self.frame.input.pressed == aim[0]:
            self.pressing = (symbol, *aim)
        elif not self.frame.input.pressed and self.pressing and self.pressing[0] != "pointer":
            self.pressing = None

    @rule(symbol=KEYS)
    def key_up(self, symbol):
        self.down.discard(symbol)
        completes = self.pressing[1:] if self.pressing and self.pressing[0] == symbol else None
        if completes or symbol == key.F11:
            self.pressing = None
        self.act(lambda: self.user.key_up(symbol), completes=completes)

    @rule(symbol=KEYS, seconds=st.sampled_from([0.05, 0.5]))
    def tap(self, symbol, seconds):
        self.key_down(symbol)
        self.key_up(symbol)
        self.wait(seconds)

    @initialize(early=st.sampled_from([0.05, 0.9, 1.9]), then=KEYS)
    def begin(self, early, then):
        """Every walk first tries to sit a round out too early, does so, and drafts the next."""
        if self.network:
            self.wait(28)
        self.enter_after(early, key.Q, key.Q)
        self.wait(0.5)
        self.enter_after(3, key.Q, key.Q)
        if self.is_in_play:
            self.the_others_reveal(0)
        self.enter_after(0.5, key.Q, key.Q)
        self.enter_after(early, key.KEY_3, then)

    @rule(seconds=MOMENTS, first=st.sampled_from([key.KEY_3, key.Q]), then=KEYS)
    def enter_after(self, seconds, first, then):
        """Leads the walk into rounds, at moments on either side of each guard."""
        self.wait(seconds)
        for symbol in (first, key.ENTER, then):
            self.tap(symbol, 0.05)

    @rule(place=PLACES)
    def pointer_down(self, place):
        point = self.place(place)
        self.pressing = "pointer", *self.aimed_at(self.under(point))
        self.act(lambda: self.user.pointer_down(point))

    @rule(place=PLACES)
    def drag(self, place):
        self.act(lambda: self.user.drag(self.place(place)))

    @rule(place=PLACES)
    def pointer_up(self, place):
        point, completes = self.place(place), None
        dropped = self.pressing and (self.pressing[1] or "").startswith(("cell-", "chip-"))
        if self.pressing and self.pressing[0] == "pointer":
            completes = self.pressing[1:] if self.pressing[1] == self.under(point) else None
            self.pressing = None
        self.act(lambda: self.user.pointer_up(point), completes=completes, dropped=dropped)

    @rule(place=PLACES, seconds=st.sampled_from([0.05, 0.5]))
    def click(self, place, seconds):
        self.pointer_down(place)
        self.pointer_up(place)
        self.wait(seconds)

    @rule(event=st.sampled_from(["on_deactivate", "on_background"]))
    def disturb(self, event):
        self.pressing = None
        self.act(lambda: self.user.send(event))

    @rule(size=SIZES, mode=st.sampled_from(DisplayMode))
    def reshape(self, size, mode):
        window, kept = self.user.window, (self.play.table.selection.prediction, self.play.show)
        if (size, mode) != (window.pixels, self.user.store.current.display):
            self.pressing = None
        self.user.store.override(display=mode)
        self.act(lambda: window.resize(size))
        assert (self.play.table.selection.prediction, self.play.show) == kept

    @rule(seconds=MOMENTS)
    def wait(self, seconds):
        self.user.window.time += seconds
        self.act(lambda: None, is_waiting=True)

    @property
    def is_in_play(self):
        return self.network is not None and self.play in self.user.navigator.views

    @precondition(lambda self: self.is_in_play)
    @rule(seconds=st.sampled_from([0, 28]))
    def the_others_reveal(self, seconds):
        if len(self.submitted) == (rolled := len(self.play.seat.snapshot.game.rounds)) < 5:
            snapshot = snapshot_after(self.now, FAMILY, rolled + 1)
            self.network.status = replace(self.network.status, snapshot=snapshot)
        self.wait(0)
        self.wait(seconds)

    @precondition(lambda self: self.is_in_play and self.submitted)
    @rule(place=st.sampled_from(["help", "next", "confirm"]), by_key=st.booleans())
    def the_game_ends_in_mid_press(self, place, by_key):
        self.key_down(key.ENTER) if by_key else self.pointer_down(place)
        self.seen["ended in mid-press"] += bool(self.frame.input.pressed)
        end(self.network)
        self.ended_at = self.now
        self.wait(0)

    def teardown(self):
        """No online walk gets away without an ending."""
        if self.is_in_play:
            self.wait(3)
            self.the_game_ends_in_mid_press("help", by_key=len(self.submitted) % 2)
            self.key_up(key.ENTER)
            self.pointer_up("menu")
            self.tap(key.ENTER, 0.5)
            self.tap(key.ESCAPE, 0.5)

    @invariant()
    def the_focus_is_on_something(self):
        assert self.frame.input.focus in self.frame.input.controls


@pytest.mark.slow
@pytest.mark.parametrize("is_online", [False, True])
def test_only_a_deliberate_confirm_confirms_and_no_draft_is_lost(is_online):
    seen = Counter()
    # Shrinking a failure takes minutes, and the walk that found it is short enough to read.
    walks = settings(max_examples=24, stateful_step_count=30, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Masher(is_online, seen), settings=walks)
    reached = ["confirmed", "sat out", "opened", "key in show"]
    reached += ["opened by itself", "ended in mid-press"] * is_online
    assert [what for what in reached if seen[what] < 3] == [], f"the walks prove too little: {seen}"
