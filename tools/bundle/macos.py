"""The macOS disk image: the application, beside a link to drag it to."""

import tempfile
from pathlib import Path

from tools.bundle.freezing import run_step
from tools.bundle.names import APP


def make_disk_image(bundle: Path, image: Path) -> Path:
    with tempfile.TemporaryDirectory() as volume:
        # It keeps the links and attributes on which the application's signature rests.
        run_step(["ditto", bundle.with_name(APP), Path(volume, APP)])
        Path(volume, "Applications").symlink_to("/Applications")
        Path(volume).chmod(0o755)
        options = ["-ov", "-fs", "HFS+", "-format", "ULMO", "-volname", "Triad Lantern"]
        run_step(["hdiutil", "create", *options, "-srcfolder", volume, image])
    return image
