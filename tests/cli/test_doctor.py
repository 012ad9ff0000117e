"""`lantern doctor` on this machine. tests/lab tries it on broken networks."""

import os
import re
import runpy
import subprocess
import sys

import pytest

from lantern.cli import firewalls
from lantern.ui.wording.starting import explain

pytestmark = pytest.mark.slow
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it sets up X11 and Mesa")


def findings(output):
    """Grade and text by topic, with a topic's further lines added to its text."""
    found = {}
    for grade, topic, text in re.findall(r"^(ok|note|FIX) +(\w+) +(.*)$", output, re.MULTILINE):
        first_grade, before = found.get(topic, (grade, ""))
        found[topic] = first_grade, before + text
    return found


def doctor(**environment):
    command = [sys.executable, "-m", "lantern", "doctor"]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    return done.returncode, findings(done.stdout)


@linux_only
def test_a_sound_machine_needs_no_fixing_and_is_left_no_files(desktop, home):
    code, found = doctor(DISPLAY=desktop.display, PYGLET_AUDIO="openal", ALSOFT_DRIVERS="null")
    assert code == 0
    assert re.match(r"OpenGL [34]\.\d on ", found["Graphics"][1])
    assert found["Audio"] == ("ok", "Sound goes through OpenAL.")
    assert {found[topic][0] for topic in ("Folders", "Hosting", "Discovery", "Links")} == {"ok"}
    assert "LANTERN_NETWORK" in found["Network"][1]
    assert [path for path in home.rglob("*") if path.is_file()] == []


@linux_only
def test_old_opengl_must_be_fixed_but_missing_audio_only_means_silence(desktop):
    code, found = doctor(DISPLAY=desktop.display, MESA_GL_VERSION_OVERRIDE="2.1")
    assert (code, found["Graphics"][0], found["Audio"][0]) == (1, "FIX", "note")
    assert "OpenGL 3.3" in found["Graphics"][1] and "silent" in found["Audio"][1]


@linux_only
def test_no_display_and_an_unwritable_folder_are_both_named_and_the_rest_is_still_tried(home):
    (home / "transcripts").write_text("a file")
    code, found = doctor(DISPLAY="")
    assert (code, found["Graphics"][0], found["Folders"][0]) == (1, "FIX", "FIX")
    assert "no display" in found["Graphics"][1]
    assert str(home / "transcripts") in found["Folders"][1]
    assert found["Links"][0] == "ok"


@linux_only
def test_a_missing_system_library_comes_with_the_command_that_installs_it():
    assert "apt-get install libgl1" in explain(ImportError('Library "GL" not found.'))
    assert "apt-get" not in explain(ModuleNotFoundError("No module named 'arcade'"))


@pytest.mark.parametrize(
    ("platform", "answer", "advised"),
    [
        ("win32", "Private\r\nPublic\r\n", ["make it Private"]),
        ("win32", "Private\r\n", []),
        ("win32", "Allow\r\nBlock\r\n", ["wf.msc"]),
        ("win32", "Allow\r\nAllow\r\n", []),
        ("darwin", "Firewall is enabled. (State = 1)\n", ["Firewall, Options", "Local Network"]),
        ("darwin", "Firewall is disabled. (State = 0)\n", ["Local Network"]),
        ("linux", "# Set to yes to start on boot.\nENABLED=yes\n", ["ufw"]),
        ("linux", "ENABLED=no\n", []),
        ("linux", "active\n", ["firewalld"]),
        ("linux", "inactive\n", []),
    ],
)
def test_a_firewall_is_mentioned_only_when_it_is_on(monkeypatch, platform, answer, advised):
    monkeypatch.setattr(firewalls, "_answer", lambda command: answer)
    for found, words in zip(firewalls.diagnoses(platform), advised, strict=True):
        assert words in found.text and (found.grade == "FIX") == (words == "wf.msc")


def test_the_installed_command_also_asks_about_the_start_menus_program(monkeypatch):
    folder = "C:\\Users\\O'Neil\\Triad Lantern\\"
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", f"{folder}lantern.exe")
    query = runpy.run_path(firewalls.__file__)["_BLOCK_RULES"]
    quoted = folder.replace("'", "''")
    assert f"-in @('{quoted}Triad Lantern.exe', '{quoted}lantern.exe')" in query


def test_a_firewall_that_cannot_be_asked_is_passed_over(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert list(firewalls.diagnoses("linux")) == []
