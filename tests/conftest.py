"""What holds for every test: its own data folder, loopback only, no noise, no random seeds."""

import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings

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


def pytest_configure(config):
    # Set here too, because module and session fixtures start before any test's own folder exists.
    shared_home = tempfile.TemporaryDirectory(prefix="lantern-home-")
    config.add_cleanup(shared_home.cleanup)
    os.environ["LANTERN_HOME"] = shared_home.name
    os.environ["LANTERN_NETWORK"] = "loopback"
    os.environ["PYGLET_AUDIO"] = "silent"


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
