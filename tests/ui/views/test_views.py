"""The screens around the table, in a player's actions."""

import pytest
from arcade import key

from lantern.storage import settings
from lantern.storage.settings import DisplayMode
from lantern.ui.drawing.controls import Role, State
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.sound import Cue
from tests.ui.user import PASTE, SELECT_ALL, User, read_through
from tools.gallery.scenes import SCENES


def test_a_control_keeps_its_id_when_its_label_and_state_change(solo):
    def said(id_):
        control = solo.frame.input.controls[id_]
        return control.role, control.name, control.state

    solo.click("cell-big", "allocate", "mute")
    about = "pays 1 to 1, 10 points on it. The dice add up to 11–17, but not as a triple"
    assert said("cell-big") == (Role.CELL, "Big", State(value=f"{about}. 105 ways in 216"))
    assert said("mute") == (Role.BUTTON, "Unmute", State())
    assert said("repeat") == (Role.BUTTON, "Repeat", State(enabled=False))
    solo.click("menu", "settings")
    assert said("muted") == (Role.SWITCH, "Mute", State(chosen=True))


def test_help_covers_the_flow_the_pay_table_the_keys_and_the_limits_of_fairness(user):
    user.press(key.F1)
    expected = {
        "playing": (
            "Sic Bo is a game of three dice",
            "Put 30 on Big",
            "Choose a prediction",
            "adds the chip in hand",
            "Confirm and roll seals",
        ),
        "pay-table": (
            *(
                "Small, Big 1:1 105 ways",
                "Triple 1 to Triple 6 150:1 1 way",
                "Any triple 24:1 6 ways",
            ),
            *("Total 8, Total 13 8:1 21 ways", "One to Six 1:1, 2:1, 3:1 91 ways"),
            "Control Agency’s Standard Rules for Sic Bo, v1.0. Other Sic Bo tables pay differently",
        ),
        "keys": ("Shift+Tab", "Backspace, Delete Reset", "F11", "1 to 9, 0", "Minus"),
        "fairness": (
            *("no authority", "see the roll first and quit", "withholding its receipt", "collude"),
            *(
                "software can be modified",
                "nothing about luck",
                "not who held them",
                "session code",
            ),
        ),
    }
    for topic, phrases in expected.items():
        user.click(topic)
        text = read_through(user)
        assert [phrase for phrase in phrases if phrase not in text] == []
    user.press(key.F1)
    assert user.screen == "Menu"


def test_settings_last(user):
    user.click("settings", "theater", "volume-less", "muted", "reduced_motion", "high_contrast")
    user.click("scale-more", "name")
    user.type("Mr  M")
    user.press(key.ENTER)
    saved = settings.Settings("Mr M", DisplayMode.THEATER, 125, 60, True, True, True)
    assert settings.Store().current == saved


def test_down_visits_every_row_of_the_settings_in_turn(user):
    user.click("settings")
    rows = []
    for _ in range(8):
        user.press(key.DOWN)
        rows.append(user.focus.split("-")[0])
    assert (
        " ".join(rows)
        == "language theater scale volume muted reactions reduced_motion high_contrast"
    )


def test_a_change_of_volume_plays_a_sample(user):
    user.click("settings", "volume-less", "reduced_motion")
    assert user.heard == [Cue.WIN]


@pytest.mark.parametrize("size", [(1280, 720), (360, 640)])
@pytest.mark.parametrize("scene", ["menu", "help-keys", "final", "history", "online-leave"])
def test_mute_is_at_once_and_shows_on_any_screen(scene, size):
    def signs():
        marks = user.frame.marks[user.frame.layer_start :]
        return [m.rect for m in marks if isinstance(m, Icon) and m.shape is Symbol.MUTED]

    user = User(size)
    SCENES[scene](user.navigator)
    stops = user.window.sounds.stops
    assert signs() == []
    user.press(key.M)
    (sign,) = signs()
    assert user.window.sounds.stops == stops + 1
    assert not any(sign.overlaps(control.rect) for control in user.frame.input.controls.values())


def test_flags_hold_for_one_run_and_are_not_saved(user):
    user.store.override(name="Guest", display=DisplayMode.THEATER)
    user.press(key.M)
    assert settings.Store().current == settings.Settings(muted=True)


def test_f11_goes_back_to_the_mode_that_it_left(user):
    user.store.change(display=DisplayMode.THEATER)
    user.press(key.F11)
    assert user.store.current.display is DisplayMode.FULLSCREEN
    user.press(key.F11)
    assert user.store.current.display is DisplayMode.THEATER


def test_the_name_field_edits_as_text(user):
    user.click("host")
    field = user.view.field
    user.press(key.ENTER)
    assert user.screen == "Name", "an empty name is not taken"
    user.type("Mr Xy")
    user.press(key.BACKSPACE, key.HOME, key.DELETE, key.RIGHT)
    user.type("e\u0301")
    assert (field.text, user.store.current.muted) == ("ré X", False)
    user.window.clipboard = "\u202e李\x1b\n" + "W" * 200
    user.press(SELECT_ALL, PASTE)
    assert field.text == "李 " + "W" * 22
    user.window.resize((360, 640), 1)
    assert user.frame.misfits == []
