"""What holds for every test: its own data folder, loopback only, English, silence, fixed seeds."""

import os
import tempfile
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, is_hypothesis_test, settings

from lantern.ui import language
from tests.processes import SeatProcess
from tools.desktop import Desktop
from tools.orca import OrcaDesktop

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

# Folders and files that are slow throughout. So is a property test, and one that opens a window.
SLOW = {
    *("e2e", "lab", "online", "shipping"),
    *("test_discovery.py", "test_doctor.py", "test_mesh.py", "test_process.py"),
    *("test_accidents.py", "test_layout.py", "test_looks.py", "test_tumble.py", "test_views.py"),
    *("test_bundle.py", "test_catalogued.py", "test_second_verifier.py", "test_simulation.py"),
}
# The tests in each of these share a costly fixture, which every worker would otherwise repeat.
ON_ONE_WORKER = {"shipping", "test_endings.py", "test_tumble.py"}


def pytest_configure(config):
    # Set here too, because module and session fixtures start before any test's own folder exists.
    shared_home = tempfile.TemporaryDirectory(prefix="lantern-home-")
    config.add_cleanup(shared_home.cleanup)
    os.environ["LANTERN_HOME"] = shared_home.name
    os.environ["LANTERN_NETWORK"] = "loopback"
    os.environ["PYGLET_AUDIO"] = "silent"
    os.environ["DBUS_SESSION_BUS_ADDRESS"] = Desktop.session_bus
    os.environ["LANGUAGE"] = "en"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Slow tests start first, so that no worker is left with one at the end."""
    for item in items:
        place = set(item.path.relative_to(config.rootpath).parts)
        opens_window = {"desktop", "orca", "window"} & set(item.fixturenames)
        if place & SLOW or is_hypothesis_test(item.function) or opens_window:
            item.add_marker("slow")
        if (group := place & ON_ONE_WORKER) and config.getoption("loadgroup", False):
            item.add_marker(pytest.mark.xdist_group(min(group)))
    items.sort(key=lambda item: not item.get_closest_marker("slow"))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """The test's LANTERN_HOME: an empty folder, apart from `tmp_path`."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("LANTERN_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """Each test begins in English, whatever the last one's window was in."""
    monkeypatch.setattr(language, "current", language.ENGLISH)


@pytest.fixture
def desktop():
    """An X desktop of the test's own, with a window manager."""
    with Desktop() as private:
        yield private


@pytest.fixture
def orca():
    """A desktop with an accessibility bus, on which the test can start Orca."""
    with OrcaDesktop() as private:
        yield private


@pytest.fixture
def start_seat(tmp_path_factory):
    """Starts tools/seat.py with these arguments and a home of its own, until the test ends."""
    with ExitStack() as cleanup:

        def start(*arguments):
            seat = SeatProcess(tmp_path_factory.mktemp("seat"), arguments)
            cleanup.enter_context(seat.process)
            cleanup.callback(seat.process.kill)
            return seat

        yield start
