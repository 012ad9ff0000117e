"""These try the packages in dist/. `python3 tools/dev.py package test` runs them."""

import pytest

from tools.bundle.names import PACKAGES


@pytest.fixture(autouse=True, scope="package")
def something_is_built():
    if not any(package.exists() for package in PACKAGES.values()):
        pytest.exit("dist/ has no package of this version. Run `tools/dev.py package` first.", 1)


@pytest.fixture
def built():
    """Gives the package of a kind. It skips the test if this system didn't build that."""

    def package(kind):
        if not PACKAGES[kind].exists():
            pytest.skip(f"there is no {PACKAGES[kind]}")
        return PACKAGES[kind]

    return package
