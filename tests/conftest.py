"""What holds for every test: its own data folder, loopback only, English, silence, fixed seeds."""

import gc
import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import HealthCheck, is_hypothesis_test, settings

from lantern.storage import background
from lantern.ui import language
from tests.processes import SeatProcess
from tools.desktop import Desktop
from tools.orca import OrcaDesktop
from tools.simulation.signatures import checked_once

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

WHOLE_PRODUCT = {"e2e", "lab", "shipping"}
"""The folders whose tests run real processes, and spend most of their time waiting."""
COMPUTING = {"ui", "simulation", "protocol", "transcript", "rules"}
"""Those whose tests never wait, unless they take a desktop."""


def pytest_configure(config):
    gc.disable()  # Until the tests are loaded.
    # Set here too, because module and session fixtures start before any test's own folder exists.
    shared_home = tempfile.TemporaryDirectory(prefix="lantern-home-")
    config.add_cleanup(shared_home.cleanup)
    os.environ["LANTERN_HOME"] = shared_home.name
    os.environ["LANTERN_NETWORK"] = "loopback"
    os.environ["PYGLET_AUDIO"] = "silent"
    os.environ["DBUS_SESSION_BUS_ADDRESS"] = Desktop.session_bus
    os.environ["LANGUAGE"] = "en"
    # Numbers follow the system's region.
    os.environ["LC_NUMERIC"] = "C"
    os.environ.pop("LC_ALL", None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Marks the tests that are slow by their kind, shares them out, and orders them all.

    Workers outnumber the cores for the sake of the tests that wait. Those that only compute go to
    one worker a core, or every worker would fill the same caches of fonts, words and games.
    The longest start first, so that no worker is left with one at the end. Orca comes well after
    the lab, whose seats each take a machine's share of the processor, and would starve it.
    """

    def folder(item):
        return item.path.relative_to(config.rootpath).parts[1]

    cores = os.cpu_count() or 1
    has_spare_workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1")) > cores
    computing = set()
    for item in items:
        window_or_sweep = {"desktop", "window", "scene"} & set(item.fixturenames)
        if folder(item) in WHOLE_PRODUCT or window_or_sweep or is_hypothesis_test(item.function):
            item.add_marker("slow")
        if folder(item) == "lab":  # Each worker that had any would start a process to fork from.
            item.add_marker(pytest.mark.xdist_group("lab"))
        is_placed = "desktop" in item.fixturenames or item.get_closest_marker("xdist_group")
        if has_spare_workers and folder(item) in COMPUTING and not is_placed:
            item.add_marker(pytest.mark.xdist_group(f"core-{len(computing) % cores}"))
            computing.add(item)
    items.sort(
        key=lambda item: (
            item not in computing,
            folder(item) != "lab",
            folder(item) not in WHOLE_PRODUCT,
            "orca" in item.fixturenames,
            not item.get_closest_marker("slow"),
        )
    )


def pytest_collection_finish():
    # All that is loaded by now stays, and the collector would go through it again and again.
    gc.freeze()
    # A frame is thousands of objects that free themselves, and by default 700 start a collection.
    gc.set_threshold(50_000)
    gc.enable()


@pytest.fixture(autouse=True, scope="session")
def each_signature_is_checked_once():
    with checked_once():
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """The test's LANTERN_HOME: an empty folder, apart from `tmp_path`."""
    # Not `mktemp`, which lists every earlier test's folder to number the next.
    folder = Path(tempfile.mkdtemp(prefix="home-", dir=tmp_path_factory.getbasetemp()))
    monkeypatch.setenv("LANTERN_HOME", str(folder))
    yield folder
    background.finish()


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """Each test begins in English, whatever the last one's window was in."""
    monkeypatch.setattr(language, "current", language.ENGLISH)


@pytest.fixture
def screen():
    """A desktop's size: just room for the wide layout, as software OpenGL pays by the pixel."""
    return "1024x640"


@pytest.fixture
def desktop(screen):
    """An X desktop of the test's own, with a window manager."""
    with Desktop(screen) as private:
        yield private


@pytest.fixture
def orca(screen):
    """A desktop with an accessibility bus, on which the test can start Orca."""
    with OrcaDesktop(screen) as private:
        yield private


@pytest.fixture
def start_seat(tmp_path_factory):
    """Starts tools/seat.py with these arguments and a home of its own, until the test ends."""
    with ExitStack() as cleanup:

        def start(*arguments, fresh=False):
            seat = SeatProcess(tmp_path_factory.mktemp("seat"), arguments, fresh=fresh)
            cleanup.callback(seat.close)
            return seat

        yield start
