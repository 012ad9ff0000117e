"""A real window on Windows' code, driven by real keys and clicks."""

import re

import pytest

from lantern import api
from tests.e2e.player import Player
from tests.processes import verify
from tools.desktop import wait_for
from tools.wine.desktop import WindowsDesktop


@pytest.fixture
def table(desktop, home):
    player = Player(desktop, home, "solo")
    player.can("confirm")
    return player


@pytest.fixture
def online(desktop, home, start_seat):
    """A Windows host in a game with a Linux seat."""
    host = Player(desktop, home, "host", "--name", "李小龍")
    guest = start_seat("join", host.address, "--name=Zoë")
    # Nothing touches the window until then, so only the network can have woken it.
    host.sees("is knocking")
    host.admit_and_start()
    return host, guest


def close_cleanly(player):
    code = player.close()
    assert (code, [log.read_text(encoding="utf-8") for log in player.home.glob("logs/*")]) == (
        0,
        [],
    )


def test_it_opens_on_the_menu_plays_a_solo_round_and_closes_cleanly(desktop, home):
    player = Player(desktop, home)
    player.click("solo")
    player.click("cell-big")
    player.until(selection="big")
    wait_for(lambda: not desktop.screenshot().getcolors(maxcolors=10_000), "the table's art")
    player.confirm("space", "space")
    player.until(rolls=1, moving=False)
    close_cleanly(player)
    [played] = api.replay(*player.transcripts)["rounds"]
    assert played["seats"][0]["choices"] == {"big": 20}


def test_the_smoke_test_plays_its_round(desktop, home):
    assert desktop.start(*desktop.python, "-m", "tools.smoke").wait(180) == 0
    assert list(home.iterdir()) == []


def test_shift_tab_with_no_scan_codes_goes_back_as_a_screen_readers_does(desktop, home):
    player = Player(desktop, home)
    player.keys("Tab")
    player.until(focus="host")
    shift, tab, up = 0x10, 0x09, 2
    strokes = [(shift, 0), (tab, 0), (tab, up), (shift, up)]
    send = f"import ctypes; [ctypes.windll.user32.keybd_event(k, 0, f, 0) for k, f in {strokes}]"
    assert desktop.start(*desktop.python, "-c", send).wait(60) == 0
    assert player.until(lambda state: state.focus != "host").focus == "solo"


def test_minimising_pauses_a_solo_game(table):
    table.desktop.xdotool("windowminimize", "--sync", table.window)
    frames = table.sees("Paused").frames
    table.desktop.window()
    table.until(lambda state: state.frames > frames)


def test_the_three_modes_keep_the_draft_and_full_screen_returns_to_theater(table):
    def is_theater(state):
        return state.size[0] == 1600 and 900 < state.size[1] < 1000

    table.keys("space", "Escape")
    table.click("settings")
    table.click("theater")
    table.until(is_theater)
    table.keys("F11")
    table.until(size=[1600, 1000])
    table.keys("F11")
    table.until(is_theater)
    table.click("standard")
    table.until(size=[1280, 720], draft={"small": 10})
    close_cleanly(table)


def test_at_150_percent_the_first_window_and_its_title_bar_are_on_the_screen(home):
    with WindowsDesktop("1920x1080", percent=150) as desktop:
        player = Player(desktop, home, "solo")
        player.click("cell-triple-3")
        player.until(selection="triple-3")
        extents = desktop.run("xprop", "-id", player.window, "_NET_FRAME_EXTENTS")
        left, right, top, bottom = map(int, re.findall(r"\d+", extents))
        x, y, width, height = player.box
        assert top and width > 1600
        assert left <= x <= 1920 - width - right and top <= y <= 1080 - height - bottom


def test_a_whole_game_against_a_linux_seat_leaves_the_same_transcript(online):
    host, guest = online
    for number in range(1, 6):
        host.play_round(number, "space")
    assert guest.exit() == (0, "")
    [on_windows], [on_linux] = host.transcripts, guest.transcripts
    assert on_windows.read_bytes() == on_linux.read_bytes()
    assert verify(on_windows) == 0


def test_minimising_ends_an_online_game(online):
    host, guest = online
    host.desktop.xdotool("windowminimize", host.window)
    ending = guest.event("aborted", "complete")
    assert (ending["reason"], ending["about"]) == ("backgrounded", 0)
