"""Check that dist/ holds a tag's packages, write their checksums, and print its release notes."""

import argparse
import hashlib
import re
import sys
from pathlib import Path

from lantern import __version__
from tools.bootstrap.environment import ROOT, SetupError
from tools.bundle.names import DIST, NAME

FILES = [
    f"{NAME}_{__version__}_amd64.deb",
    f"{NAME}-{__version__}-linux-x86_64.tar.xz",
    f"{NAME}-{__version__}-setup.exe",
    f"{NAME}-{__version__}-macos-arm64.dmg",
    f"{NAME}-{__version__}-macos-x86_64.dmg",
]


def notes(changelog: str, version: str) -> str:
    """The changelog's entry for this version, without its heading."""
    entry = re.search(rf"^## {re.escape(version)}\n(.*?)(?=^## |\Z)", changelog, re.M | re.S)
    if not (entry and entry[1].strip()):
        raise SetupError(f"CHANGELOG.md has no entry for {version}.")
    return entry[1].strip()


def write_checksums(folder: Path) -> None:
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise SetupError(f"{folder} lacks {', '.join(missing)}.")
    lines = (f"{hashlib.sha256((folder / n).read_bytes()).hexdigest()}  {n}\n" for n in FILES)
    (folder / "SHA256SUMS").write_bytes("".join(lines).encode())


def prepare(tag: str, folder: Path) -> str:
    """Returns the notes."""
    if tag != f"v{__version__}":
        raise SetupError(f"The tag is {tag}, but lantern/__init__.py calls for v{__version__}.")
    entry = notes((ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), __version__)
    write_checksums(folder)
    return entry


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.bundle.release", description=__doc__)
    parser.add_argument("tag", help=f"such as v{__version__}")
    try:
        sys.stdout.buffer.write(f"{prepare(parser.parse_args().tag, DIST)}\n".encode())
    except SetupError as error:
        sys.exit(str(error))
