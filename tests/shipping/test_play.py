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

from tests.shipping.outside import play_against_a_seat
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


def test_the_table_has_the_same_art_and_fonts_as_in_the_checkout(lantern, desktop, screen):
    # A recorded game, since the dice of a new one rest in a new way.
    replay = "replay", str(SAMPLES / "eight-seats.jsonl")
    with Desktop(screen) as reference:
        reference.start(sys.executable, "-m", "lantern", *replay, PYTHONPATH=str(ROOT))
        desktop.start(lantern, *replay)

        def same_picture():
            time.sleep(0.3)  # Two screenshots take a while, which the windows need more.
            shipped, expected = desktop.screenshot(), reference.screenshot()
            has_art = shipped.getcolors(maxcolors=10_000) is None
            return has_art and shipped.tobytes() == expected.tobytes()

        wait_for(same_picture, "both windows to show the same table")


def test_it_plays_an_online_game_with_sound(lantern, desktop, tmp_path, home):
    sound = tmp_path / "heard.wav"
    (tmp_path / "openal.conf").write_text(f"sample-type=int16\n[wave]\nfile={sound}\n")
    speaker = {"ALSOFT_CONF": "openal.conf", "ALSOFT_DRIVERS": "wave", "PYGLET_AUDIO": "openal"}
    play_against_a_seat(desktop, [lantern], home, tmp_path, **speaker)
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
