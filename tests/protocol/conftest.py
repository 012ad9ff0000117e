import pytest

from tools.simulation.signatures import checked_once


@pytest.fixture(autouse=True)
def each_signature_is_checked_once():
    with checked_once():
        yield
