"""Copies of the game, this one and the released one, each run in processes of its own."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from tools.bootstrap.environment import ROOT

RELEASE = "999e1fe3570ae8a395025297663cde19005c018f"
"""The first commit that players have. Every later copy must share a table with it."""


@dataclass(frozen=True)
class Copy:
    root: Path

    def python(self, *arguments):
        """Run Python to its end, with this copy's packages."""
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=self.root, capture_output=True, encoding="utf-8")

    def verify(self, *paths):
        """The exit code of `lantern verify`."""
        return self.python("-m", "lantern", "verify", *paths).returncode


CURRENT = Copy(ROOT)


def unpack_release(folder):
    """The released copy, from git's history. None if there is no git, or no such history."""
    archive = folder / "release.zip"
    export = ["git", "archive", "--output", archive, RELEASE, "lantern", "signalling", "tools"]
    if not shutil.which("git") or subprocess.run(export, cwd=ROOT).returncode:
        return None
    shutil.unpack_archive(archive, folder)
    return Copy(folder)


class SeatProcess:
    """A copy's tools/seat.py."""

    def __init__(self, copy, home, arguments):
        self.home = home
        self.process = subprocess.Popen(
            [sys.executable, copy.root / "tools" / "seat.py", *arguments],
            env={**os.environ, "LANTERN_HOME": str(home)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def event(self, *names):
        for line in self.process.stdout:
            if (event := json.loads(line))["event"] in names:
                return event
        pytest.fail(f"the seat ended with no {names}: {self.process.stderr.read()}")

    def exit(self):
        """The exit code and stderr."""
        _, errors = self.process.communicate(timeout=120)
        return self.process.returncode, errors

    @property
    def transcripts(self):
        return sorted(self.home.glob("transcripts/*.jsonl"))
