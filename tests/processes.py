"""The scripted seat and `lantern verify`, each run as a process of its own."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.forking import ForkServer
from tools.bootstrap.environment import ROOT

_SEATS = ForkServer("tools.scripted.plan", "tools.scripted.preloaded")


def verify(*paths):
    """The exit code of `lantern verify`."""
    command = [sys.executable, "-m", "lantern", "verify", *paths]
    return subprocess.run(command, cwd=ROOT, capture_output=True).returncode


class SeatProcess:
    """A running tools/seat.py. It is forked where that can be done, unless it must be `fresh`."""

    def __init__(self, home, arguments, *, fresh):
        self.home = home
        (events, its_output), (errors, its_errors) = os.pipe(), os.pipe()
        self._events, self._errors = (os.fdopen(end, encoding="utf-8") for end in (events, errors))
        with os.fdopen(its_output, "wb") as stdout, os.fdopen(its_errors, "wb") as stderr:
            env = {**os.environ, "LANTERN_HOME": str(home)}
            if fresh or sys.platform != "linux":
                command = [sys.executable, ROOT / "tools" / "seat.py", *arguments]
                self.process = subprocess.Popen(command, env=env, stdout=stdout, stderr=stderr)
            else:
                self.process = _SEATS.start(
                    "tools.seat", arguments, env=env, stdout=stdout, stderr=stderr
                )

    def event(self, *names):
        for line in self._events:
            if (event := json.loads(line))["event"] in names:
                return event
        pytest.fail(f"the seat ended with no {names}: {self._errors.read()}")

    def exit(self):
        """The exit code and stderr."""
        # A pipe that nobody reads would fill up, and stop the seat.
        with ThreadPoolExecutor() as readers:
            _, errors = (readers.submit(pipe.read) for pipe in (self._events, self._errors))
            try:
                return self.process.wait(120), errors.result()
            finally:
                self.process.kill()

    def close(self):
        self.process.kill()
        self.process.wait()
        self._events.close()
        self._errors.close()

    @property
    def transcripts(self):
        return sorted(self.home.glob("transcripts/*.jsonl"))
