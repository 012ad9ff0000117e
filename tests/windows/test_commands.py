"""The commands that open no window."""

import json
import shutil
import subprocess

from tools.bootstrap.environment import ROOT

SAMPLES = ROOT / "tests" / "samples"


def lantern(desktop, *words, **options):
    command = [*desktop.python, "-m", "lantern", *words]
    return subprocess.run(
        command, env=desktop.environment(), capture_output=True, timeout=120, **options
    )


def test_it_is_windows_that_runs_them(desktop):
    assert desktop.run(*desktop.python, "-c", "import sys; print(sys.platform)") == "win32\n"


def test_reports_are_the_same_bytes_as_on_linux(desktop):
    for form, suffix in ("--text", "txt"), ("--json", "json"), ("--csv", "csv"):
        report = lantern(desktop, "replay", SAMPLES / "eight-seats.jsonl", form)
        assert report.stdout == (SAMPLES / "reports" / f"eight-seats.{suffix}").read_bytes()
    assert len(json.loads(lantern(desktop, "odds", "--json").stdout)) == 50


def test_verify_expands_the_star_that_windows_shells_pass_on(desktop, tmp_path):
    shutil.copy(SAMPLES / "solo.jsonl", tmp_path / "李.jsonl")
    shutil.copy(SAMPLES / "aborted.jsonl", tmp_path)
    verified = lantern(desktop, "verify", "*.jsonl", "--json", cwd=tmp_path)
    assert (verified.returncode, len(json.loads(verified.stdout))) == (3, 2)


def test_doctor_finds_nothing_to_fix(desktop):
    examined = lantern(desktop, "doctor")
    assert (examined.returncode, examined.stdout[-27:]) == (0, b"Nothing needs fixing here.\n")


def test_a_closed_pipe_ends_a_command_silently(desktop):
    script = (
        "import os, subprocess, sys; reader, writer = os.pipe(); os.close(reader)\n"
        "command = [sys.executable, '-m', 'lantern', 'odds']\n"
        "done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)\n"
        "print(done.returncode, done.stderr)"
    )
    assert desktop.run(*desktop.python, "-c", script) == "141 b''\n"
