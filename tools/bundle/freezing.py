"""The first step of every package: PyInstaller makes the bundle."""

import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from tools.bootstrap.environment import ROOT, SetupError
from tools.bundle.names import NAME

HERE = Path(__file__).parent


def freeze(python: Sequence[str], into: Path, environment: Mapping[str, str] | None = None) -> Path:
    """Run PyInstaller with this Python, and return the bundle's folder."""
    with tempfile.TemporaryDirectory() as work:
        options = ["--noconfirm", "--log-level=WARN", f"--workpath={work}", f"--distpath={into}"]
        run_step([*python, "-m", "PyInstaller", *options, HERE / "lantern.spec"], environment)
    return into / NAME


def require_licences(bundle: Path) -> None:
    if bare := [part.name for part in bundle.glob("licences/*/") if not any(part.iterdir())]:
        raise SetupError(f"{bundle} runs, but a package needs the licences of: {', '.join(bare)}")


def run_step(command: Sequence[str | Path], environment: Mapping[str, str] | None = None) -> None:
    if subprocess.call(command, cwd=ROOT, env=environment):
        raise SetupError("The build failed, for the reason above.")
