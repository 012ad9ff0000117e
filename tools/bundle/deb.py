"""The package for Debian and Ubuntu."""

import gzip
import hashlib
import shutil
import tempfile
from pathlib import Path

from lantern import resources
from tools.bootstrap.environment import ROOT
from tools.bundle import templates
from tools.bundle.freezing import run_step
from tools.bundle.names import NAME

_ICON_SIZES = (16, 32, 64, 128, 256)
_APPSTREAM_ID = "local.triad_lantern.game"


def make_deb(bundle: Path, package: Path) -> Path:
    with tempfile.TemporaryDirectory() as folder:
        root, fields = Path(folder), templates.fields_for(bundle)
        home = shutil.copytree(bundle, root / "usr/lib" / NAME, symlinks=True)
        for path, content in _shared_files(fields).items():
            _write(root / "usr/share" / path, content)
        _write(root / "DEBIAN/md5sums", _checksums(root))
        _write(root / "DEBIAN/control", templates.filled("control", fields))
        (root / "usr/bin").mkdir()
        (root / "usr/bin/lantern").symlink_to(f"../lib/{NAME}/lantern")
        for entry in (root, *root.rglob("*")):
            if not entry.is_symlink():
                entry.chmod(0o755 if entry.is_dir() or entry == home / "lantern" else 0o644)
        run_step(["dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, package])
    return package


def _shared_files(fields: dict[str, object]) -> dict[str, bytes]:
    """What goes under /usr/share."""

    def filled(name: str) -> bytes:
        return templates.filled(name, fields)

    def icon(size: int) -> bytes:
        return (resources.ART / f"icon-{size}.png").read_bytes()

    return {
        f"applications/{NAME}.desktop": filled(f"{NAME}.desktop"),
        f"metainfo/{_APPSTREAM_ID}.metainfo.xml": filled("metainfo.xml"),
        f"lintian/overrides/{NAME}": filled("lintian-overrides"),
        f"doc/{NAME}/copyright": (ROOT / "LICENSE").read_bytes() + filled("copyright"),
        f"doc/{NAME}/changelog.gz": gzip.compress(filled("changelog"), mtime=0),
        f"doc/{NAME}/NEWS.gz": gzip.compress((ROOT / "CHANGELOG.md").read_bytes(), mtime=0),
        **{f"icons/hicolor/{size}x{size}/apps/{NAME}.png": icon(size) for size in _ICON_SIZES},
    }


def _checksums(root: Path) -> bytes:
    """For `dpkg --verify`."""
    files = sorted(path for path in root.rglob("*") if path.is_file() and not path.is_symlink())
    digests = {path: hashlib.md5(path.read_bytes(), usedforsecurity=False) for path in files}
    lines = (f"{each.hexdigest()}  {path.relative_to(root)}\n" for path, each in digests.items())
    return "".join(lines).encode()


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
