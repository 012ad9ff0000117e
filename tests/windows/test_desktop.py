"""What Windows' code does with AltGr, a language, an idle table and a game that can't start."""

import subprocess

from tests.e2e.player import Player

ALT_GR, A = 108, 38

IDLING = """
import os, sys, threading, time
from lantern.cli.main import main

woken = set()

def note(frame, event, argument):
    woken.add(threading.current_thread().name)

def watch(window):
    sys.setprofile(None)
    while not window.frames_drawn:
        time.sleep(0.5)
    for _ in range(8):
        woken.clear()
        time.sleep(2)
        if not woken:
            break
    print(sorted(woken), flush=True)
    os._exit(0)

def run_and_watch(window):
    threading.Thread(target=watch, args=(window,)).start()
    sys.setprofile(note)
    run(window)

threading.setprofile(note)
import lantern.ui.window.quirks  # first, as in the command
from lantern.ui.window.game_window import GameWindow
run, GameWindow.run_until_closed = GameWindow.run_until_closed, run_and_watch
main(["solo"])
"""


def test_a_letter_typed_with_altgr_leaves_the_rest_of_the_name(desktop, home):
    desktop.run("setxkbmap", "pl")
    player = Player(desktop, home, "host")
    player.until(screen="Name")
    player.keys("D")
    desktop.xdotool("keydown", ALT_GR, A, "keyup", A, ALT_GR)
    player.keys("b")
    player.sees("Dąb")


def test_the_window_is_in_windows_display_language(desktop, home, tmp_path):
    """Wine takes that from the name of Linux's locale."""
    subprocess.run(["localedef", "-i", "C", "-f", "UTF-8", tmp_path / "es_MX.UTF-8"], check=True)
    player = Player(desktop, home, LANGUAGE="", LC_ALL="es_MX.UTF-8", LOCPATH=str(tmp_path))
    player.sees("Jugar en solitario")


def test_an_idle_table_wakes_no_thread(desktop):
    desktop.xdotool("mousemove", 0, 0)  # Wine polls a pointer that is over the window.
    game = desktop.start(*desktop.python, "-c", IDLING, stdout=subprocess.PIPE)
    assert game.communicate(timeout=180)[0] == "[]\n"


def test_with_no_console_the_cause_of_a_failed_start_comes_in_a_message_box(desktop):
    script = (
        "import sys; sys.stdout = sys.stderr = sys.__stderr__ = None\n"
        "from lantern.cli.main import main; sys.exit(main())"
    )
    game = desktop.start(*desktop.python, "-c", script, MESA_GL_VERSION_OVERRIDE="2.1")
    desktop.window("Triad Lantern can't start")
    desktop.xdotool("key", "Return")
    assert game.wait(40) == 2
