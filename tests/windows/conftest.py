"""Here the game is a Windows program under Wine, while the tests themselves run on Linux."""

import pytest

from tools.wine.desktop import WindowsDesktop
from tools.wine.isolation import is_isolated


@pytest.fixture(autouse=True, scope="package")
def isolation():
    assert is_isolated(), "run these with `python3 tools/dev.py wine test`"


@pytest.fixture
def desktop():
    with WindowsDesktop() as windows:
        yield windows
