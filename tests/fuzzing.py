"""What the tests of signed lies share. LANTERN_FUZZ=N gives each N times its examples."""

import os

from hypothesis import settings
from hypothesis import strategies as st


def examples(count):
    return settings(max_examples=count * int(os.environ.get("LANTERN_FUZZ", "1")))


def picker(data):
    """A function that lets Hypothesis pick one of its arguments. The first is the plainest."""
    return lambda *options: options[data.draw(st.integers(0, len(options) - 1))]
