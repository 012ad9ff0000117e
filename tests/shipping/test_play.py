"""A shipped `lantern`, seen only from outside: its pixels, its sound and its transcript.

Set SHIPPED_LANTERN to try another command than the wheel's, such as a bundle's.
"""

import array
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from lantern.storage import settings
from lantern.ui.widgets.presses import ARMING
from tools.bootstrap.environment import ROOT
from tools.desktop import Desktop, wait_for

pytestmark = pytest.mark.xdist_group("wheel")

SAMPLES = ROOT / "tests" / "samples"
WAV_HEADER_BYTES = 100


@pytest.fixture
def lantern(request, tmp_path, monkeypatch):
    command = Path(os.environ.get("SHIPPED_LANTERN") or request.getfixturevalue("installed"))
    command = command.absolute()
    monkeypatch.chdir(tmp_path)
    return str(command)


def test_the_table_has_the_same_art_and_fonts_as_in_the_checkout(lantern, desktop):
    # A recorded game, since the dice of a new one rest in a new way.
    replay = "replay", str(SAMPLES / "eight-seats.jsonl")
    with Desktop() as reference:
        reference.start(sys.executable, "-m", "lantern", *replay, PYTHONPATH=str(ROOT))
        desktop.start(lantern, *replay)

        def same_picture():
            time.sleep(0.3)  # Two screenshots take a while, which the windows need more.
            shipped, expected = desktop.screenshot(), reference.screenshot()
            has_art = shipped.getcolors(maxcolors=10_000) is None
            return has_art and shipped.tobytes() == expected.tobytes()

        wait_for(same_picture, "both windows to show the same table")


def test_it_plays_an_online_game_with_sound(lantern, desktop, tmp_path, home):
    sound, events = tmp_path / "heard.wav", tmp_path / "events"
    (tmp_path / "openal.conf").write_text(f"sample-type=int16\n[wave]\nfile={sound}\n")
    speaker = {"ALSOFT_CONF": "openal.conf", "ALSOFT_DRIVERS": "wave", "PYGLET_AUDIO": "openal"}
    with events.open("w") as output:
        script = sys.executable, str(ROOT / "tools" / "seat.py"), "host", "--port", "0"
        host = desktop.start(*script, stdout=output.fileno(), LANTERN_HOME=str(tmp_path / "host"))
    hosting = wait_for(lambda: events.read_text().partition("\n")[0], "the table to open")
    game = desktop.start(lantern, "join", json.loads(hosting)["code"], "--name", "Zoë", **speaker)
    window = desktop.window()

    def press(*keys):
        desktop.xdotool("key", *keys)
        time.sleep(ARMING + 0.2)

    # There is no looking inside, so keys are pressed until the other seat sees their effect.
    wait_for(lambda: settings.Store().current.recent, "the table to be remembered, once seated")
    wait_for(lambda: '"round"' in events.read_text() or press("Return"), "Ready to be pressed")
    wait_for(lambda: host.poll() is not None or press("space", "Return"), "five rounds", 120)
    assert [log.read_text(encoding="utf-8") for log in home.glob("logs/*")] == []
    desktop.run("wmctrl", "-i", "-c", window)
    assert (host.returncode, game.wait(20)) == (0, 0)

    [ours], [theirs] = home.glob("transcripts/*"), tmp_path.glob("host/transcripts/*")
    assert ours.read_bytes() == theirs.read_bytes()
    report = json.loads(subprocess.check_output([lantern, "replay", ours, "--json"]))
    assert any(each["seats"][1]["choices"] for each in report["rounds"])
    samples = array.array("h", sound.read_bytes()[WAV_HEADER_BYTES:])
    assert max(samples) > 2000


def test_orca_says_its_controls_and_its_news(lantern, orca):
    orca.start_orca()
    orca.start(lantern, "solo")
    orca.hear("^Small")
    orca.xdotool("key", "F2")
    orca.hear("You have 1,000 points")


def test_verify_starts_its_workers(lantern, tmp_path):
    for number in range(60):
        shutil.copy(SAMPLES / "solo.jsonl", tmp_path / f"{number}.jsonl")
    verdicts = subprocess.check_output([lantern, "verify", "--jobs", "2", "--json", tmp_path])
    assert len(json.loads(verdicts)) == 60
