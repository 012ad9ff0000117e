"""The scripted seat and `lantern verify`, each run as a process of its own."""

import json
import os
import subprocess
import sys

import pytest

from tools.bootstrap.environment import ROOT


def verify(*paths):
    """The exit code of `lantern verify`."""
    command = [sys.executable, "-m", "lantern", "verify", *paths]
    return subprocess.run(command, cwd=ROOT, capture_output=True).returncode


class SeatProcess:
    """A running tools/seat.py."""

    def __init__(self, home, arguments):
        self.home = home
        self.process = subprocess.Popen(
            [sys.executable, ROOT / "tools" / "seat.py", *arguments],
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
