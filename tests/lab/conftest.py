"""Labs for the tests. Those that mostly wait for a real deadline all run at the same time."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from tools.lab.network import Lab, unavailable

AT_ONCE = 5


@pytest.fixture(autouse=True, scope="package")
def namespaces():
    if reason := unavailable():
        pytest.skip(reason)


@contextlib.contextmanager
def labs():
    with contextlib.ExitStack() as built:
        yield lambda *arguments, **options: built.enter_context(Lab(*arguments, **options))


@pytest.fixture
def build():
    """Builds labs that last until the test ends."""
    with labs() as build:
        yield build


def seconds_waited(item):
    """As given to `waiting.waits`, or None."""
    mark = item.get_closest_marker("xdist_group")
    return mark and mark.kwargs.get("seconds")


@pytest.fixture(scope="session")
def waiting_tests(request):
    """Starts all the selected ones on threads, the longest first."""

    def run(item):
        with labs() as build:
            item.function(build, **(item.callspec.params if hasattr(item, "callspec") else {}))

    chosen = sorted(filter(seconds_waited, request.session.items), key=seconds_waited, reverse=True)
    with ThreadPoolExecutor(AT_ONCE) as pool:
        yield {item: pool.submit(run, item) for item in chosen}
        pool.shutdown(cancel_futures=True)


@pytest.fixture(autouse=True)
def take_outcome_from_its_thread(request):
    if seconds_waited(request.node):
        request.node.runtest = request.getfixturevalue("waiting_tests")[request.node].result
