"""Gathers the licence of each part that went into a bundle, and lists any that has none."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from lantern import __version__

_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice|authors|ofl)(?!.*\.py[ci]?$)", re.I)
_MICROSOFT_RUNTIME = re.compile(r"(vcruntime|msvcp)140.*\.dll", re.I)
_MAC_OPENSSL = re.compile(r"lib(ssl|crypto)\.3\.dylib")
_BASE = Path(sys.base_prefix).resolve()
_PYTHON = Path(sysconfig.get_path("stdlib")).resolve()

_PREFACE = """\
Triad Lantern is under the MIT licence. This folder also holds the parts below, each under its own
terms, whose texts are in the folder of that name.

zeroconf is under the LGPL. It is included unchanged, and as separate files in _internal/zeroconf,
so that you can replace it. Its source is at https://github.com/python-zeroconf/python-zeroconf.
"""


@dataclass(frozen=True, slots=True)
class Part:
    """A package or library in the bundle, with its licence files."""

    name: str
    version: str
    texts: tuple[Path, ...]


def parts(sources: Iterable[Path], project: Path) -> list[Part]:
    """The parts that these files came from."""
    left = {source.resolve() for source in sources}
    found = [_python(), Part("triad-lantern", __version__, (project / "LICENSE",))]
    for distribution in metadata.distributions():
        if used := _files(distribution) & left:
            found.append(_distribution(distribution, used))
            left -= used
    for part, files in _conda_packages():
        if files & left:
            found.append(part)
            left -= files
    ours = (project.resolve(), _BASE / "DLLs", _PYTHON)
    others = (path for path in left if not any(map(path.is_relative_to, ours)))
    found += {_system_library(path) for path in others if not _is_python_itself(path)}
    return sorted(found, key=lambda part: part.name.lower())


def write(found: list[Part], folder: Path) -> None:
    for part in found:
        (folder / part.name).mkdir(parents=True, exist_ok=True)
        for number, text in enumerate(part.texts):
            same_name = [other.name for other in part.texts[:number]].count(text.name)
            shutil.copyfile(text, folder / part.name / f"{same_name or ''}{text.name}")
    listing = "".join(f"{part.name} {part.version}\n" for part in found)
    (folder / "README.txt").write_text(f"{_PREFACE}\n{listing}", encoding="utf-8")


def _python() -> Part:
    places = (_PYTHON / "LICENSE.txt", _BASE / "LICENSE.txt", _BASE / "LICENSE_PYTHON.txt")
    return Part("Python", sys.version.split()[0], tuple(filter(Path.exists, places)))


def _is_python_itself(path: Path) -> bool:
    return bool(re.match(r"(lib)?python|base_library\.zip", path.name, re.I))


def _distribution(distribution: metadata.Distribution, used: set[Path]) -> Part:
    files = _files(distribution)
    record = min(
        (file for file in files if file.name == "RECORD"), key=lambda f: len(f.parts)
    ).parent
    folders = {file.parent for file in used}
    texts = [
        file
        for file in sorted(files)
        if _LICENCE_FILE.match(file.name) and (record in file.parents or file.parent in folders)
    ]
    # Arcade has its licence only in there.
    if not texts and "\n" in distribution.metadata.json.get("license", ""):
        texts = [record / "METADATA"]
    return Part(distribution.name, distribution.version, tuple(texts))


def _files(distribution: metadata.Distribution) -> set[Path]:
    # Resolving each of thousands of files takes minutes under Wine.
    site = Path(str(distribution.locate_file(""))).resolve()
    return {site / file for file in distribution.files or ()}


def _conda_packages() -> Iterator[tuple[Part, set[Path]]]:
    """The libraries that came with a Python from conda, Microsoft's among them."""
    for path in _BASE.glob("conda-meta/*.json"):
        package = json.loads(path.read_bytes())
        if package["name"] != "python":
            texts = filter(Path.is_file, Path(package["link"]["source"]).glob("info/licenses/**/*"))
            part = Part(package["name"], package["version"], tuple(texts))
            yield part, {_BASE / file for file in package["files"]}


def _system_library(path: Path) -> Part:
    if _MICROSOFT_RUNTIME.fullmatch(path.name):
        # python.org's Python for Windows brings it, and has Microsoft's terms in its own licence.
        return Part("Microsoft Visual C++ runtime", "", _python().texts)
    if _MAC_OPENSSL.fullmatch(path.name):
        # Python for macOS brings it without its terms, which are Apache's. cryptography has those.
        files = _files(metadata.distribution("cryptography"))
        return Part("OpenSSL", "3", tuple(file for file in files if file.name == "LICENSE.APACHE"))
    if shutil.which("dpkg-query"):
        # By its name, because the package may know it by way of /lib or of /usr/lib.
        search = ["dpkg-query", "--search", f"*/{path.parent.name}/{path.name}"]
        package = subprocess.run(search, capture_output=True, text=True).stdout.partition(":")[0]
        if package and (text := Path("/usr/share/doc", package, "copyright")).exists():
            return Part(package, "(Debian)", (text,))
    return Part(path.name, "", ())
