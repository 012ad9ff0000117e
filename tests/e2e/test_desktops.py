"""A real window on desktops that differ: locale, keyboard, density, panels and terminal."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from lantern import api
from tests.e2e.player import Player, large_screen
from tools.desktop import Desktop, wait_for

GAME = sys.executable, "-m", "lantern"
# Keys by their place, which is named as on a US keyboard.
CTRL, SHIFT, NUM_LOCK, INSERT = 37, 50, 77, 118
THREE, W, R, A, SEMICOLON, Z, V, M = 12, 25, 27, 38, 47, 52, 55, 58
PAD_2, PAD_4, PAD_6, PAD_DOT, PAD_MINUS = 88, 83, 85, 91, 82


@pytest.fixture
def locales(desktop, tmp_path, locale):
    """A LOCPATH. Only their names and encodings matter, and whole ones are slow to build."""
    for name in ("en_IN", "en_NG"):
        (tmp_path / name).symlink_to("/usr/lib/locale/C.utf8")
    if locale == "fr_FR":
        subprocess.run(["localedef", "-i", "C", "-f", "ISO-8859-1", tmp_path / locale], check=True)
    return str(tmp_path)


def press(player, *chord):
    player.ready()
    player.desktop.xdotool("keydown", *chord, "keyup", *reversed(chord))


def copy(desktop, tmp_path, text):
    """Returns the process that owns the clipboard."""
    (tmp_path / "clipboard").write_text(text, encoding="utf-8")
    owner = desktop.start("xclip", "-quiet", "-selection", "clipboard", str(tmp_path / "clipboard"))
    paste = "xclip", "-o", "-selection", "clipboard"
    wait_for(lambda: desktop.run(*paste, check=False) == text, "xclip")
    return owner


@pytest.fixture
def online(desktop, home, start_seat):
    host = Player(desktop, home, "host", "--name", "Ana")
    guest = start_seat("join", host.address, "--name=Ben")
    host.admit_and_start()
    return host, guest


# Locales, keyboards and densities


@pytest.mark.parametrize(
    ("locale", "layout", "dpi", "size", "chord", "typed"),
    [
        ("en_IN", "gb", "96.1025390625", [1280, 720], (SHIFT, THREE), "£"),
        ("en_NG", "ru", "105.6", [1413, 795], (A,), "ф"),
        ("fr_FR", "fr", "72", [960, 540], (SHIFT, THREE), "3"),
        ("fr_FR", "gr", "", [1280, 720], (A,), "α"),
        ("C", "il", "large", [1280, 720], (A,), "ש"),
        ("xx_NOWHERE.UTF-8", "ara", "0", [1280, 720], (A,), "ش"),
    ],
)
@large_screen
def test_text_and_shortcuts_work_under_any_locale_layout_and_density(
    desktop, home, locales, tmp_path, locale, layout, dpi, size, chord, typed
):
    m, z, three = (SEMICOLON, W, (SHIFT, THREE)) if layout == "fr" else (M, Z, (THREE,))
    desktop.run("setxkbmap", layout)
    desktop.run("xrdb", "-nocpp", "-merge", stdin=f"Xft.dpi: {dpi}\n")
    copy(desktop, tmp_path, "Zoë")
    player = Player(desktop, home, "host", LC_ALL=locale, LOCPATH=locales)
    player.until(screen="Name", size=size)
    press(player, CTRL, V)
    press(player, *chord)
    player.sees(f"Zoë{typed}")
    player.keys("Escape")
    player.click("solo")
    player.until(is_choosing=True)
    player.keys("space", "space")
    player.until(draft={"small": 20})
    press(player, CTRL, z)
    player.until(draft={"small": 10})
    player.play_round(1)
    player.can("repeat")
    press(player, R)
    player.until(draft={"small": 10})
    press(player, *three)
    player.until(draft={"small": 30})
    press(player, m)
    wait_for(lambda: (home / "settings.json").exists(), "Mute to be saved")
    assert (player.close(), player.output) == (0, "")
    assert json.loads((home / "settings.json").read_bytes())["muted"]
    logged = [log.read_text(encoding="utf-8") for log in home.glob("logs/*")]
    assert ["Xft.dpi was ignored" in log for log in logged] == [True] * (dpi in ("large", "0"))


@pytest.mark.parametrize("locale", ["en_NG"])
def test_the_command_itself_starts_under_a_locale_that_python_cannot_name(desktop, locales, locale):
    game = desktop.start(*GAME, LC_ALL=locale, LOCPATH=locales)
    desktop.run("wmctrl", "-i", "-c", desktop.window())
    assert game.wait(20) == 0


def test_a_layout_with_its_own_r_does_not_also_repeat_at_the_american_one(desktop, home):
    desktop.run("setxkbmap", "tr", "-variant", "f")  # It has ı where a US keyboard has R.
    player = Player(desktop, home, "solo")
    player.play_round(1, "space")
    player.can("repeat")
    press(player, R)
    player.drain()
    assert player.state.draft == {}


def test_the_keypad_moves_with_num_lock_off_and_types_with_it_on(desktop, home, tmp_path):
    copy(desktop, tmp_path, "Ann")
    player = Player(desktop, home, "host")
    player.until(screen="Name")
    press(player, SHIFT, INSERT)
    player.keys(PAD_4, PAD_4, PAD_DOT, PAD_6, NUM_LOCK, PAD_2, PAD_MINUS, PAD_6, NUM_LOCK)
    player.sees("An2-6")
    player.keys("Escape")
    player.click("solo")
    player.until(is_choosing=True)
    player.keys(PAD_6, "space")
    player.until(draft={"double-1": 10})
    player.keys(NUM_LOCK, PAD_6, PAD_MINUS, NUM_LOCK)
    player.until(draft={"double-1": 50})
    player.keys(PAD_DOT)
    player.until(draft={})


def test_fcitx_writes_chinese_in_a_field_and_leaves_the_table_its_keys(desktop, home, tmp_path):
    (tmp_path / "fcitx5").mkdir()
    (tmp_path / "fcitx5/profile").write_text(
        "[Groups/0]\nName=G\nDefault Layout=us\nDefaultIM=pinyin\n"
        "[Groups/0/Items/0]\nName=pinyin\n[GroupOrder]\n0=G\n"
    )
    folders = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
    only = "--disable=all", "--enable=xim,xcb,keyboard,pinyin,punctuation"
    fcitx = desktop.start("fcitx5", *only, XMODIFIERS="@im=fcitx", **folders)
    wait_for(lambda: "fcitx" in desktop.run("xprop", "-root", "XIM_SERVERS"), "fcitx")
    player = Player(desktop, home, "host", XMODIFIERS="@im=fcitx")
    player.until(screen="Name")
    player.keys(*"nihao", "space")
    player.sees("你好")
    player.keys("Escape")
    player.click("solo")
    player.keys("space")
    player.drain()
    assert player.state.draft == {"small": 10}
    player.keys("Escape")
    player.click("settings")
    player.click("name")
    player.until(screen="Name")
    fcitx.kill()

    def types_again():
        desktop.xdotool("key", "q")
        return "qq" in player.state.words

    wait_for(types_again, "plain keys, with fcitx gone")
    assert (player.close(), player.output) == (0, "")


def test_nothing_is_pasted_from_a_program_that_has_hung(desktop, home, tmp_path):
    owner = copy(desktop, tmp_path, "late")
    player = Player(desktop, home, "host")
    player.until(screen="Name")
    owner.send_signal(signal.SIGSTOP)
    player.keys("x", "ctrl+v", "y")
    player.sees("xy")
    owner.send_signal(signal.SIGCONT)
    player.keys("z")
    player.sees("xyz")
    player.keys("ctrl+v")
    player.sees("xyzlate")


# The window manager


def test_the_first_window_and_its_title_bar_lie_inside_the_work_area(home):
    with Desktop("1920x1080") as desktop:
        desktop.run("xrdb", "-nocpp", "-merge", stdin="Xft.dpi: 144\n")
        desktop.start("xev", "-name", "Panel")
        struts = "-f", "_NET_WM_STRUT", "32c", "-set", "_NET_WM_STRUT", "90,0,40,72"
        desktop.run("xprop", "-id", desktop.window("Panel"), *struts)
        wait_for(lambda: "= 90, 40" in desktop.run("xprop", "-root", "_NET_WORKAREA"), "panels")
        player = Player(desktop, home)
        extents = desktop.run("xprop", "-id", player.window, "_NET_FRAME_EXTENTS")
        left, right, top, bottom = map(int, re.findall(r"\d+", extents))
        x, y, width, height = player.box
        assert top and width > 1700 and height > 840
        assert 90 + left <= x <= 1920 - width - right
        assert 40 + top <= y <= 1080 - 72 - height - bottom


@large_screen
def test_at_an_odd_density_the_window_keeps_its_size_from_launch_to_launch(desktop, home):
    desktop.run("xrdb", "-nocpp", "-merge", stdin="Xft.dpi: 110\n")
    first = Player(desktop, home)
    size = first.state.size
    first.close()
    assert Player(desktop, home).state.size == size


def test_another_workspace_does_not_end_an_online_game_but_minimising_from_there_does(online):
    host, guest = online
    host.desktop.run("wmctrl", "-s", "1")
    wait_for(lambda: "Iconic" in host.desktop.run("xprop", "-id", host.window, "WM_STATE"), "it")
    time.sleep(1)  # Time in which to leave the game, if it were going to.
    host.desktop.window()
    host.confirm("space")
    host.until(screen="Play", rolls=1)
    host.desktop.run("wmctrl", "-s", "1")
    host.desktop.run("wmctrl", "-i", "-r", host.window, "-b", "add,hidden")
    assert guest.event("aborted", "complete")["reason"] == "backgrounded"


# Signals and terminals


def test_a_signal_to_stop_tells_the_other_seats(online):
    host, guest = online
    host.process.terminate()
    assert host.process.wait(20) == 143
    ending = guest.event("aborted", "complete")
    assert (ending["reason"], ending["about"]) == ("left", 0)
    assert api.verify(*host.transcripts).exit_code == 3
    assert "Traceback" not in host.output


def test_ctrl_c_closes_the_window_without_a_word(desktop, home):
    player = Player(desktop, home)
    player.process.send_signal(signal.SIGINT)
    assert (player.process.wait(20), player.output) == (130, "")


def test_a_table_opens_after_its_terminal_has_been_closed(desktop, home):
    terminal, line = os.openpty()
    (home / "output.txt").symlink_to(os.ttyname(line))
    player = Player(desktop, home, "host", fresh=True)
    (home / "output.txt").unlink()
    (home / "output.txt").touch()
    player.until(screen="Name")
    os.close(line)
    os.close(terminal)
    player.process.send_signal(signal.SIGHUP)
    player.keys("A", "Return")
    player.can("copy")
    assert player.close() == 0


# A game that can't start


def test_with_no_terminal_the_cause_comes_in_a_message_box(desktop, tmp_path):
    script = f'#!/bin/sh\nexec {shutil.which("xmessage")} "$@" "Libraries: $LD_LIBRARY_PATH."\n'
    (tmp_path / "xmessage").write_text(script)
    (tmp_path / "xmessage").chmod(0o755)
    environment = desktop.environment(
        MESA_GL_VERSION_OVERRIDE="2.1", PATH=str(tmp_path), LD_LIBRARY_PATH="/opt/driver"
    )
    nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    assert subprocess.run(GAME, env=environment, timeout=60, **nowhere).returncode == 2
    box = desktop.window("Triad Lantern can't start")
    said = desktop.run("xprop", "-id", box, "WM_COMMAND")
    assert "needs OpenGL 3.3" in said and "Libraries: /opt/driver." in said


@pytest.mark.parametrize("step", ["render.painter.Painter.__init__", "views.menu.MenuView.draw"])
def test_an_unknown_error_before_the_first_frame_is_not_blamed_on_opengl(desktop, home, step):
    script = (
        "import sys, unittest.mock as mock, lantern.ui.window.quirks, lantern.cli.main as cli\n"
        f"mock.patch('lantern.ui.{step}', side_effect=KeyError('planted')).start()\n"
        "sys.exit(cli.main([]))"
    )
    command = sys.executable, "-c", script
    done = subprocess.run(command, env=desktop.environment(), capture_output=True, timeout=60)
    said = done.stderr.decode().splitlines()[-1]
    assert done.returncode == 2
    assert "from opening (KeyError: 'planted')" in said and "OpenGL" not in said
    assert "planted" in Path(said.partition("A log is in ")[2]).read_text()
