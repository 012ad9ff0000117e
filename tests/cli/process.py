"""Runs the real command in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMAND = (sys.executable, "-m", "lantern")


def lantern(*words, **options):
    return python(*COMMAND[1:], *words, **options)


def python(*words, env=(), **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    environment = {k: v for k, v in os.environ.items() if k != "DISPLAY"} | dict(env)
    done = subprocess.run(
        [sys.executable, *map(str, words)], cwd=ROOT, env=environment, timeout=120, **options
    )
    assert b"Traceback" not in (done.stderr or b"")
    return done
