import pytest

from tools.netlab.network import unavailable


@pytest.fixture(autouse=True, scope="package")
def namespaces():
    if reason := unavailable():
        pytest.skip(reason)
