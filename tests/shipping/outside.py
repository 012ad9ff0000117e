"""Playing a shipped game with no look inside it: keys are pressed until their effect is seen."""

import json
import sys
import time

from lantern import api
from lantern.ui.widgets.presses import ARMING
from tools.bootstrap.environment import ROOT
from tools.desktop import wait_for


def _press(desktop, *keys):
    desktop.xdotool("key", *keys)
    time.sleep(ARMING + 0.2)


def _transcripts(home):
    return {*home.glob("**/transcripts/*.jsonl")}


def play_from_the_menu(desktop, command, home, **environment):
    """Open a solo game, and close the window. The game keeps its files somewhere in `home`."""
    before = _transcripts(home)
    desktop.start(*command, **environment)
    window = desktop.window()
    wait_for(lambda: _transcripts(home) - before or _press(desktop, "Return"), "a solo game")

    def is_closed():
        desktop.run("wmctrl", "-i", "-c", window, check=False)
        time.sleep(0.5)
        return window not in desktop.run("wmctrl", "-l", check=False)

    wait_for(is_closed, "the window to close")


def play_against_a_seat(desktop, command, home, scratch, **environment):
    """Join a scripted host for a whole game, and check that both sides recorded the same."""
    before, events = _transcripts(home), scratch / "events"
    with events.open("w") as output:
        script = sys.executable, str(ROOT / "tools" / "seat.py"), "host", "--port", "0"
        host = desktop.start(*script, stdout=output.fileno(), LANTERN_HOME=str(scratch / "host"))
    hosting = wait_for(lambda: events.read_text().partition("\n")[0], "the table to open")
    joining = "join", json.loads(hosting)["code"], "--name", "Zoë"
    game = desktop.start(*command, *joining, **environment)
    window = desktop.window()

    def is_seated():
        saved = home.glob("**/settings.json")
        return any(json.loads(path.read_bytes()).get("recent") for path in saved)

    def is_over():
        return host.poll() is not None

    wait_for(is_seated, "the table to be remembered, once seated")
    wait_for(lambda: '"round"' in events.read_text() or _press(desktop, "Return"), "Ready")
    wait_for(lambda: is_over() or _press(desktop, "space", "Return"), "five rounds", 120)
    assert [log.read_text(encoding="utf-8") for log in home.glob("**/*.log")] == []
    desktop.run("wmctrl", "-i", "-c", window)
    assert (host.returncode, game.wait(20)) == (0, 0)

    [ours], [theirs] = _transcripts(home) - before, _transcripts(scratch / "host")
    assert ours.read_bytes() == theirs.read_bytes()
    assert any(each["seats"][1]["choices"] for each in api.replay(ours)["rounds"])
