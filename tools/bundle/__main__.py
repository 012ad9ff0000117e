"""Build a folder that runs the game with no Python installed, and on Windows its installer."""

import argparse
import sys
from pathlib import Path

from tools.bootstrap.environment import ROOT, SetupError, prepare_venv, print_status
from tools.bundle.steps import freeze, make_installer


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bundle", description=__doc__)
    parser.add_argument("--into", type=Path, default=ROOT / "dist", metavar="FOLDER")
    into = parser.parse_args().into.absolute()
    # An environment of its own, or PyInstaller would also pack whatever else is installed.
    folder = freeze([str(prepare_venv("bundle", "bundle"))], into)
    print_status(f"Built {make_installer(folder) if sys.platform == 'win32' else folder}")


if __name__ == "__main__":
    try:
        main()
    except SetupError as error:
        sys.exit(str(error))
