import subprocess
import sys

import pytest

SCRIPT = """
import queue, signal, sys
from lantern.cli import signals
heard = queue.SimpleQueue()
signals.watch(heard.put)
ending = signal.Signals[sys.argv[1]]
signal.raise_signal(ending)
print(signal.Signals(heard.get()).name, flush=True)
signal.raise_signal(ending)
print("still running")
"""


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_first_signal_asks_the_game_to_stop_and_a_second_kills_it(name):
    command = [sys.executable, "-c", SCRIPT, name]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr, done.returncode != 0) == (f"{name}\n", "", True)
