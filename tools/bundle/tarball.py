"""The package for any other Linux: the bundle, with scripts that install it for one user."""

import shutil
import tempfile
from pathlib import Path

from lantern import __version__
from tools.bundle import templates
from tools.bundle.contents import ICON
from tools.bundle.freezing import run_step
from tools.bundle.names import NAME


def make_tarball(bundle: Path, package: Path) -> Path:
    with tempfile.TemporaryDirectory() as parent:
        folder = shutil.copytree(bundle, Path(parent, f"{NAME}-{__version__}"), symlinks=True)
        shutil.copyfile(ICON, folder / f"{NAME}.png")
        shutil.copyfile(templates.FOLDER / f"{NAME}.desktop", folder / f"{NAME}.desktop")
        for script in ("install", "uninstall"):
            shutil.copyfile(templates.FOLDER / script, folder / script).chmod(0o755)
        readme = templates.filled("README.txt", templates.fields_for(bundle))
        (folder / "README.txt").write_bytes(readme)
        options = ["--create", "--xz", "--sort=name", "--owner=0", "--group=0", "--mode=a+rX"]
        run_step(["tar", *options, "--file", package, "--directory", parent, folder.name])
    return package
