"""A real window on X11: its launch, its place, an input method, and the loss of its display."""

import json
import re

import pytest

from lantern import api
from lantern.storage.settings import Store
from tests.e2e.player import Player, large_screen
from tools.desktop import Desktop, wait_for

pytestmark = pytest.mark.slow


class BareDesktop(Desktop):
    def __init__(self):
        super().__init__("1400x900", managed=False)

    def window(self, title="Triad Lantern"):
        found = self.xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[0]
        self.xdotool("mousemove", "--window", found, 5, 5)
        return found


def test_with_no_window_manager_f11_fills_the_screen_and_the_keys_go_on_working(home):
    with BareDesktop() as desktop:
        player = Player(desktop, home)
        standard = player.box
        player.keys("F11")
        player.until(size=[1400, 900])
        assert player.box == (0, 0, 1400, 900)
        desktop.xdotool("mousemove", 1, 1)
        player.keys("F11")
        wait_for(lambda: player.box == standard, "the window as it was")
        player.keys("F1")
        player.until(screen="Help")


@large_screen
def test_the_window_opens_where_it_stood_and_maximising_it_by_hand_is_not_remembered(desktop, home):
    saved = {"version": 2, "size": [900, 600], "position": [130, 90]}
    (home / "settings.json").write_text(json.dumps(saved))
    player = Player(desktop, home)
    assert player.box == (130, 90, 900, 600)
    desktop.run("wmctrl", "-i", "-r", player.window, "-b", "add,maximized_vert,maximized_horz")
    player.until(lambda state: state.size[0] > 900)
    player.close()
    assert json.loads((home / "settings.json").read_text()) == saved


def test_a_window_that_was_not_resized_keeps_the_size_that_another_saved(desktop, home):
    player = Player(desktop, home)
    Store().change(size=(800, 600))
    before = player.box
    desktop.xdotool("windowmove", player.window, 50, 60)
    moved = wait_for(lambda: player.box != before and player.box, "the move")
    player.close()
    assert (Store().current.size, Store().current.position) == ((800, 600), moved[:2])


def test_a_launch_tidies_what_an_earlier_version_left(desktop, home):
    (home / "transcripts").mkdir(0o755)
    Player(desktop, home).close()
    assert (home / "transcripts").stat().st_mode & 0o077 == 0
    assert (home / "early-solo-games.json").exists()


def own_folders(folder):
    names = "HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"
    return dict.fromkeys(names, str(folder))


def name_saved_by_a_click(player):
    # Not `click`, which sends a key first, and so would finish the word itself.
    player.move_to("save")
    player.desktop.xdotool("click", 1)
    player.until(screen="Lobby")
    return Store().current.name


def test_in_fcitx_telex_shows_its_word_at_the_caret_and_a_click_keeps_it(desktop, home, tmp_path):
    (tmp_path / "fcitx5").mkdir()
    (tmp_path / "fcitx5/profile").write_text(
        "[Groups/0]\nName=G\nDefault Layout=us\nDefaultIM=unikey\n"
        "[Groups/0/Items/0]\nName=unikey\n[GroupOrder]\n0=G\n"
    )
    only = "--disable=all", "--enable=xim,xcb,keyboard,unikey,classicui"
    desktop.start("fcitx5", *only, XMODIFIERS="@im=fcitx", **own_folders(tmp_path))
    wait_for(lambda: "fcitx" in desktop.run("xprop", "-root", "XIM_SERVERS"), "fcitx")
    player = Player(desktop, home, "host", XMODIFIERS="@im=fcitx")
    player.until(screen="Name")

    def left_of_word():
        facts = desktop.run("xwininfo", "-name", "Fcitx5 Input Window", check=False)
        return "IsViewable" in facts and int(re.search(r"upper-left X: +(\d+)", facts)[1])

    player.keys(*"minh")
    first = wait_for(left_of_word, "the word in hand")
    desktop.xdotool("key", "space", *"tuaasn")
    # "minh " is about 45 pixels wide.
    wait_for(lambda: 35 < left_of_word() - first < 55, "the next word, at the caret")
    assert name_saved_by_a_click(player) == "minh tuấn"


def test_in_ibus_too_a_click_keeps_the_word_in_hand(desktop, home, tmp_path):
    folders = own_folders(tmp_path) | {"GSETTINGS_BACKEND": "memory"}
    without = (f"--{part}=disable" for part in ("config", "panel", "emoji-extension"))
    desktop.start("ibus-daemon", "--xim", *without, **folders)
    wait_for(lambda: "ibus" in desktop.run("xprop", "-root", "XIM_SERVERS"), "IBus")
    engine = "env", *(f"{name}={value}" for name, value in folders.items()), "ibus", "engine"
    desktop.run(*engine, "Unikey", check=False)  # It also tries to set a keyboard layout.
    player = Player(desktop, home, "host", XMODIFIERS="@im=ibus")
    player.until(screen="Name")
    player.keys(*"minh", "space", *"tuaasn")
    player.sees("minh")
    assert name_saved_by_a_click(player) == "minh tuấn"


def test_only_the_display_ending_ends_a_game_and_the_other_seat_is_told(desktop, home, start_seat):
    host = Player(desktop, home, "host", "--name", "Ana")
    guest = start_seat("join", host.address, "--name=Ben")
    host.admit_and_start()
    # Some tiling window managers do this to the windows of another workspace.
    desktop.xdotool("windowunmap", "--sync", host.window)
    wait_for(lambda: "Normal" not in desktop.run("xprop", "-id", host.window, "WM_STATE"), "it")
    desktop.xdotool("windowmap", "--sync", host.window)
    desktop.window()
    host.confirm("space")
    host.until(screen="Play", rolls=1)
    desktop.xdotool("windowkill", host.window)
    assert host.process.wait(20) == 143
    ending = guest.event("aborted", "complete")
    assert (ending["reason"], ending["about"]) == ("left", 0)
    assert api.read(*host.transcripts).ending.reason == "left"
    assert "Traceback" not in host.output
