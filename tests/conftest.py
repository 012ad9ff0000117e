"""What holds for every test: its own data folder, loopback only, no noise, no random seeds."""

import os
import tempfile
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from tests.copies import CURRENT, RELEASE, SeatProcess, unpack_release
from tools.desktop import Desktop

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    # How long an example takes depends on the machine's load, not on the code.
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
    print_blob=True,
)
settings.load_profile("repeatable")

SLOW_FOLDERS = {"lab", "e2e", "shipping", "online"}


def pytest_configure(config):
    # Set here too, because module and session fixtures start before any test's own folder exists.
    shared_home = tempfile.TemporaryDirectory(prefix="lantern-home-")
    config.add_cleanup(shared_home.cleanup)
    os.environ["LANTERN_HOME"] = shared_home.name
    os.environ["LANTERN_NETWORK"] = "loopback"
    os.environ["PYGLET_AUDIO"] = "silent"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Slow tests start first, so that no worker is left with one at the end."""
    for item in items:
        if item.path.parent.name in SLOW_FOLDERS or "desktop" in item.fixturenames:
            item.add_marker("slow")
    items.sort(key=lambda item: not item.get_closest_marker("slow"))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """The test's LANTERN_HOME: an empty folder, apart from `tmp_path`."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("LANTERN_HOME", str(folder))
    return folder


@pytest.fixture
def desktop():
    """An X desktop of the test's own, with a window manager."""
    with Desktop() as private:
        yield private


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """The released copy of the game. CI may not go without it."""
    if not (copy := unpack_release(tmp_path_factory.mktemp("released"))):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"it needs commit {RELEASE[:7]}, which a shallow clone or an sdist lacks")
    return copy


@pytest.fixture
def start_seat(tmp_path_factory):
    """Starts tools/seat.py with these arguments and a home of its own, until the test ends."""
    with ExitStack() as cleanup:

        def start(*arguments, copy=CURRENT):
            seat = SeatProcess(copy, tmp_path_factory.mktemp("seat"), arguments)
            cleanup.enter_context(seat.process)
            cleanup.callback(seat.process.kill)
            return seat

        yield start
