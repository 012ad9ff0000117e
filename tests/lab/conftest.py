import contextlib

import pytest

from tools.lab.network import Lab, unavailable


@pytest.fixture(autouse=True, scope="package")
def namespaces():
    if reason := unavailable():
        pytest.skip(reason)


@pytest.fixture
def build():
    """Builds labs that last until the test ends."""
    with contextlib.ExitStack() as labs:
        yield lambda *arguments, **options: labs.enter_context(Lab(*arguments, **options))
