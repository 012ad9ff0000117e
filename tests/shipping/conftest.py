"""The game as a player gets it: an sdist, a wheel built from that, and an install of the wheel."""

import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tools.bootstrap.environment import ROOT


@pytest.fixture(autouse=True, scope="package")
def without_the_checkout():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        yield


@pytest.fixture(scope="package")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True)
    return folder


@pytest.fixture(scope="package")
def wheel(built):
    [path] = built.glob("*.whl")
    return path


def needed(requirements):
    for requirement in map(Requirement, requirements or ()):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            distribution = metadata.distribution(requirement.name)
            yield distribution
            yield from needed(distribution.requires)


@pytest.fixture(scope="package")
def installed(wheel, tmp_path_factory):
    """The `lantern` command of a fresh environment, which knows nothing of the checkout.

    The declared dependencies, and no others, are linked in from this environment, so that the test
    downloads nothing and an undeclared import still fails.
    """
    if sys.platform == "win32":
        pytest.skip("making links needs a privilege on Windows")
    folder = tmp_path_factory.mktemp("installed")
    venv.create(folder, symlinks=True)
    site = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for distribution in needed(project["dependencies"]):
        for name in {file.parts[0] for file in distribution.files} - {"..", "__pycache__"}:
            if not (site / name).exists():
                (site / name).symlink_to(distribution.locate_file(name))
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin" / "python"]
    subprocess.run([*pip, "install", "--no-index", "--no-deps", "--quiet", wheel], check=True)
    return folder / "bin" / "lantern"
