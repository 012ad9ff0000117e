import pytest

from tests.net.lobby.by_hand import by_hand


@pytest.fixture
def empty():
    """Ann's table, with no guest yet."""
    with by_hand() as table:
        yield table
