"""The files in linux/, which go into the Linux packages with their $fields filled in."""

import time
from email.utils import formatdate
from pathlib import Path
from string import Template

from lantern import __version__
from tools.bundle import elf
from tools.bundle.names import DEBIAN_ARCHITECTURE

FOLDER = Path(__file__).with_name("linux")
# The project has no address of its own, and Debian's format wants one.
_MAINTAINER = "The Triad Lantern authors <nobody@triad-lantern.invalid>"


def fields_for(bundle: Path) -> dict[str, object]:
    files = (path.lstat().st_size for path in bundle.rglob("*"))
    return {
        "version": __version__,
        "architecture": DEBIAN_ARCHITECTURE,
        "glibc": elf.glibc_needed(bundle),
        "kibibytes": sum(files) // 1024,
        "maintainer": _MAINTAINER,
        "day": time.strftime("%Y-%m-%d", time.gmtime()),
        "moment": formatdate(localtime=True),
    }


def filled(name: str, fields: dict[str, object]) -> bytes:
    return Template((FOLDER / name).read_text(encoding="utf-8")).substitute(fields).encode()
