"""One real window under a real window manager."""

import json
import subprocess
import sys
import time

import pytest
from PIL import ImageChops

from lantern import api
from tests.e2e.player import Player, large_screen
from tools.bootstrap.environment import ROOT
from tools.desktop import Desktop, wait_for


@pytest.fixture
def table(desktop, home):
    player = Player(desktop, home, "solo")
    player.until(screen="Play")
    return player


def recorded_choices(player):
    (path,) = player.transcripts
    wait_for(lambda: api.verify(path).exit_code == 0, "a complete transcript")
    return [played["seats"][0]["choices"] for played in api.replay(path)["rounds"]]


def test_a_whole_session_by_keyboard_alone(desktop, home):
    player = Player(desktop, home, fresh=True)
    player.until(screen="Menu")
    player.enter("solo")
    player.until(screen="Play")
    rounds = (
        ("3", "minus"),
        ("Right", "space", "Down", "space"),
        ("r",),
        ("space", "BackSpace"),
        ("space", "space", "ctrl+z"),
    )
    for number, keys in enumerate(rounds, 1):
        player.until(is_choosing=True)
        player.keys(*keys)
        below = player.drain().selection
        player.enter("confirm", "KP_Enter" if number == 2 else "Return")
        if number > 1:  # The first show is watched to its end.
            player.skip_show(number)
        player.until(rolls=number, moving=False)
        player.enter("next")
    player.until(screen="Final")
    # Which total lies below Double 1 is the layout's affair.
    assert below.startswith("total-")
    twice = {"double-1": 10, below: 10}
    assert recorded_choices(player) == [{"small": 20}, twice, twice, {}, {below: 10}]
    player.keys("Tab", "Return")
    player.sees("Complete and consistent")
    player.keys("End")
    player.sees("Last round")
    player.keys("Escape", "Escape")
    player.until(screen="Menu")
    player.tab_to("quit")
    player.keys("space")
    assert player.process.wait(20) == 0
    assert player.output == ""


@large_screen
def test_a_whole_session_by_mouse_alone(desktop, home):
    player = Player(desktop, home)
    player.click("solo")
    rounds = (
        ("cell-big", "allocate"),
        ("repeat",),
        ("dropdown", "item-triple-2", "allocate"),
        ("tab-pairs", "chip-20", "cell-pair-1-2", "cell-pair-1-2", "reset", "undo"),
        (),
    )
    for number, controls in enumerate(rounds, 1):
        for control in (*controls, "confirm"):
            player.click(control)
        player.until(rolls=number)
        player.click("cell-big")  # A click skips the show.
        player.until(moving=False)
        player.click("next")
    player.until(screen="Final")
    expected = [{"big": 10}, {"big": 10}, {"triple-2": 10}, {"pair-1-2": 20}, {}]
    assert recorded_choices(player) == expected


def test_a_real_pointer_drags_chips_and_a_right_click_takes_ten_back(table):
    table.drag("chip-50", "cell-big")
    table.until(draft={"big": 50})
    table.drag("cell-big", "cell-total-9")
    table.until(draft={"total-9": 50})
    table.desktop.xdotool("click", 3)
    table.until(draft={"total-9": 40})
    table.drag("cell-total-9", "help")
    table.until(draft={}, screen="Play")


def test_a_held_enter_acts_once(table):
    table.can("confirm")
    table.desktop.xdotool("keydown", "Return", "sleep", 1.5)
    assert table.until(pressed="confirm").rolls == 0
    table.desktop.xdotool("keyup", "Return")
    table.skip_show(1)
    after = table.drain()
    assert (after.rolls, "next" in after.controls) == (1, True)


def test_a_blur_cancels_a_press_and_enter_still_works_after_it(table):
    desktop = table.desktop
    desktop.start("xev", "-name", "Elsewhere")
    desktop.window("Elsewhere")
    desktop.window()
    table.ready(lambda state: "confirm" in state.controls)
    desktop.xdotool("keydown", "Return")
    table.until(pressed="confirm")
    desktop.window("Elsewhere")
    table.until(pressed=None)
    desktop.xdotool("keyup", "Return")
    desktop.window()
    table.drain()
    assert (table.state.screen, table.state.rolls) == ("Play", 0)
    table.enter("confirm")
    table.until(rolls=1)


def test_an_enter_held_in_another_window_does_nothing_here(table):
    desktop = table.desktop
    desktop.start("xev", "-name", "Elsewhere")
    desktop.window("Elsewhere")
    table.can("confirm")
    desktop.xdotool("keydown", "Return")
    desktop.window()
    desktop.xdotool("sleep", 1.2, "keyup", "Return")
    table.drain()
    assert table.state.rolls == 0


def test_shift_tab_works_twice_whichever_key_comes_up_first(table):
    table.keys("Right")
    for order in (("Tab", "shift"), ("shift", "Tab")):
        table.keys("Tab", "Tab")
        table.until(focus="allocate")
        for expected in ("dropdown", "table"):
            table.desktop.xdotool("keydown", "shift", "Tab", "keyup", *order)
            table.until(focus=expected)


@large_screen
def test_two_quick_presses_of_f11_come_back_to_the_same_window(table):
    before = table.box
    table.keys("F11", "F11")
    table.drain()
    wait_for(lambda: table.box == before, "the standard window")
    table.keys("F11")
    table.until(size=[1600, 1000])


@large_screen
def test_every_mode_keeps_the_draft_the_size_and_the_icon(table):
    def facts():
        return table.desktop.run("xprop", "-id", table.window, "_NET_WM_ICON", "WM_NORMAL_HINTS")

    table.desktop.xdotool("windowsize", "--sync", table.window, 1310, 700)
    table.until(size=[1310, 700])
    table.keys("Right", "space", "space", "Tab")
    table.until(focus="dropdown")
    box, hints = table.box, facts()
    assert "Icon (64 x 64)" in hints
    assert "minimum size: 360 by 360" in hints
    table.keys("Escape")
    table.click("settings")
    table.click("theater")
    assert 900 < table.until(lambda state: state.size[0] == 1600).size[1] < 1000
    table.click("fullscreen")
    table.until(size=[1600, 1000])
    table.click("standard")
    table.until(size=[1310, 700])
    table.keys("Escape", "Escape")
    table.until(screen="Play", draft={"double-1": 20}, selection="double-1", focus="dropdown")
    assert (table.box, facts()) == (box, hints)


@large_screen
def test_the_name_field_takes_dead_keys_and_paste_even_after_full_screen(desktop, home):
    desktop.run("setxkbmap", "us", "-variant", "intl")
    player = Player(desktop, home, "host", "--display", "fullscreen")
    player.until(screen="Name", size=[1600, 1000])
    player.keys("F11")
    player.until(size=[1280, 720])
    player.move_to("name")
    player.keys("M", "r", "space", "x", "BackSpace", "dead_acute", "e", "dead_acute", "J", "space")
    (home / "clipboard").write_text("李小龍", encoding="utf-8")
    desktop.start("xclip", "-quiet", "-selection", "clipboard", str(home / "clipboard"))
    wait_for(lambda: desktop.run("xclip", "-o", "-selection", "clipboard", check=False), "xclip")
    player.keys("ctrl+v", "Return")
    player.until(screen="Lobby")
    saved = json.loads((home / "settings.json").read_text(encoding="utf-8"))
    assert (saved["name"], saved.get("muted", False)) == ("Mr éJ\u0301 李小龍", False)
    player.click("copy")
    player.sees("Copied")
    assert (
        f"Invite code: {desktop.run('xclip', '-o', '-selection', 'clipboard')}\n" in player.output
    )


def test_a_waiting_or_minimised_table_draws_nothing_and_solo_just_pauses(table):
    table.can("confirm")  # That it turns on is the round's last change.
    table.keys("space")
    table.ready()
    time.sleep(0.5)
    waiting = table.drain()
    time.sleep(1.5)
    assert (table.state.frames, table.state.pumps) == (waiting.frames, waiting.pumps)
    table.desktop.xdotool("windowminimize", "--sync", table.window)
    assert table.sees("Paused").frames == waiting.frames
    table.desktop.window()
    table.until(lambda state: state.frames > waiting.frames)
    table.keys("Escape")
    table.until(screen="Play", draft={"small": 10})


@large_screen
def test_the_window_shows_what_was_painted_and_again_once_uncovered(table):
    x, y, width, height = table.box

    def picture():
        return table.desktop.screenshot().crop((x, y, x + width, y + height))

    table.desktop.xdotool("mousemove", 0, 0)
    table.can("confirm")  # That it turns on is the round's last change.
    table.drain()
    before = picture()
    left, top = table.state.controls["cell-big"]
    red, green, blue = before.getpixel((left - 60, top + 30))
    assert red > 70 > green and blue < 70, "the Big cell is lacquer red"
    cover = table.desktop.start("xev", "-name", "Cover", "-geometry", "400x400+300+300")
    table.desktop.window("Cover")
    wait_for(lambda: ImageChops.difference(picture(), before).getbbox(), "the cover")
    cover.terminate()
    wait_for(lambda: not ImageChops.difference(picture(), before).getbbox(), "the table again")


def test_a_dense_screen_gets_more_pixels_and_the_same_clicks(home):
    with Desktop("2560x1500") as desktop:
        desktop.run("xrdb", "-nocpp", "-merge", stdin="Xft.dpi: 144\n")
        player = Player(desktop, home, "solo")
        player.until(size=[1920, 1080], unit=1.5)
        player.click("cell-triple-3")
        player.until(selection="triple-3")
        assert player.close() == 0
        assert Player(desktop, home).box[2:] == (1920, 1080)


@large_screen
def test_the_window_reopens_where_it_was_unless_that_screen_is_gone(desktop, home):
    player = Player(desktop, home)
    desktop.xdotool(
        "windowsize", player.window, 700, 500, "windowmove", "--sync", player.window, 200, 150
    )
    player.until(size=[700, 500])
    box = player.box
    player.close()
    player = Player(desktop, home)
    wait_for(lambda: player.box == box, lambda: f"{box}, not {player.box}")
    player.close()
    saved = json.loads((home / "settings.json").read_text())
    (home / "settings.json").write_text(json.dumps(saved | {"position": [5000, -3000]}))
    x, y, width, height = Player(desktop, home).box
    assert 0 <= x <= 1600 - width and 0 <= y <= 1000 - height


@large_screen
def test_a_window_dragged_to_any_size_keeps_the_draft(table):
    table.keys("space")
    for size in ([360, 640], [640, 360], [360, 360], [1599, 361], [361, 960]):
        table.desktop.xdotool("windowsize", table.window, *size)
        table.until(size=size, screen="Play", draft={"small": 10}, rolls=0)
    assert table.output == ""


def test_damaged_settings_are_set_aside_and_reported(desktop, home):
    (home / "settings.json").write_text('{"version": 1, "name": ')
    player = Player(desktop, home, "solo", "--name", "é" * 200)
    player.sees("About your settings")
    assert [p.read_text() for p in home.glob("settings*")] == ['{"version": 1, "name": ']
    player.enter("ok")
    player.until(screen="Play", rolls=0)


def test_an_unwritable_data_folder_costs_the_recording_and_not_the_game(desktop, home):
    (home / "transcripts").write_text("in the way")
    player = Player(desktop, home, "solo")
    player.sees("isn’t being recorded")
    player.confirm("space")
    player.skip_show(1)
    assert "transcripts" in player.output
    assert "Traceback" not in player.output


def test_after_a_kill_in_round_three_history_shows_two_rounds(table):
    for number in (1, 2):
        table.play_round(number, "space")
    table.until(is_choosing=True)
    table.process.kill()
    table.process.wait()
    windows = "xprop", "-root", "_NET_CLIENT_LIST"
    wait_for(lambda: "0x" not in table.desktop.run(*windows), "the window to go")
    player = Player(table.desktop, table.home)
    player.click("history")
    player.sees("Unfinished")
    player.enter()
    player.sees("Watch replay")
    player.enter()
    player.sees("it stops after 2 of 5 rounds")
    player.keys("End")
    state = player.sees("Round 2 of 5")
    assert [name for name in state.controls if name.startswith("roll-")] == ["roll-1", "roll-2"]


@pytest.mark.parametrize("forms", [1, 4])
def test_a_file_dropped_on_the_window_opens_and_dropped_text_does_nothing(desktop, home, forms):
    player, path = Player(desktop, home), home / "Zoë’s game.jsonl"
    path.write_bytes((ROOT / "tests/samples/eight-seats.jsonl").read_bytes())
    drop = sys.executable, str(ROOT / "tests/e2e/drag.py"), player.window
    desktop.run(*drop, "", "text/plain")
    desktop.run(*drop, path.as_uri(), *["a", "b", "c", "text/uri-list"][-forms:])
    assert player.sees("Complete and consistent").screen == "Replay"
    assert player.output == ""


def test_an_unexpected_error_saves_a_log_and_the_transcript(table):
    table.plant_fault()
    table.keys("Right")
    state = table.sees("Something went wrong")
    (log,) = (table.home / "logs").iterdir()
    assert "planted by a test" in log.read_text()
    assert log.name in state.words.replace(" ", "")
    assert api.verify(table.transcripts[0]).exit_code == 3
    assert table.close() == 1
    assert "Traceback" not in table.output


@pytest.mark.parametrize(
    ("environment", "cause"),
    [({"DISPLAY": ""}, "no display"), ({"MESA_GL_VERSION_OVERRIDE": "2.1"}, "OpenGL 3.3")],
)
def test_a_missing_display_or_opengl_is_named(desktop, environment, cause):
    command, env = [sys.executable, "-m", "lantern"], desktop.environment(**environment)
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (2, True, False)
