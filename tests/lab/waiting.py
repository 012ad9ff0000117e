import pytest


def waits(seconds):
    """Marks a test that idles for about that long, to run beside the others that do.

    It may take only `build` and its own parameters: see conftest.py.
    """
    return pytest.mark.xdist_group("lab", seconds=seconds)
