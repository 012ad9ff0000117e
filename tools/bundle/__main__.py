"""Build a folder that runs the game with no Python installed, for the system that this runs on."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.bootstrap.environment import ROOT, SetupError, prepare, say


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.bundle", description=__doc__)
    parser.add_argument("--into", type=Path, default=ROOT / "dist", metavar="FOLDER")
    into = parser.parse_args().into.absolute()
    try:
        # An environment of its own, or PyInstaller would also pack whatever else is installed.
        python = prepare("bundle", "bundle")
    except SetupError as error:
        say(str(error))
        return 1
    with tempfile.TemporaryDirectory() as work:
        options = ["--noconfirm", "--log-level=WARN", f"--workpath={work}", f"--distpath={into}"]
        recipe = ROOT / "tools" / "bundle" / "lantern.spec"
        if failure := subprocess.call([python, "-m", "PyInstaller", *options, recipe], cwd=ROOT):
            return failure
    print(into / "triad-lantern")
    return 0


if __name__ == "__main__":
    sys.exit(main())
