"""The launch of the Linux packages in dist/, each unpacked into a temporary folder."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tools.benchmark.row import Row
from tools.benchmark.window import launch_rows
from tools.bundle.names import PACKAGES


def rows() -> Iterator[Row]:
    if not (PACKAGES["deb"].exists() and PACKAGES["tarball"].exists()):
        raise FileNotFoundError("build the packages first: tools/dev.py package deb tarball")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["dpkg-deb", "--extract", PACKAGES["deb"], folder], check=True)
        subprocess.run(["tar", "-xf", PACKAGES["tarball"], "-C", folder], check=True)
        [unpacked] = Path(folder).glob("*/lantern")
        deb = Path(folder, "usr/bin/lantern")
        yield from launch_rows({"Launch from the .deb": deb, "Launch from the tarball": unpacked})
