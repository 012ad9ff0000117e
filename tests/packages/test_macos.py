"""The disk image, on a Mac."""

import subprocess
import sys

import pytest

from tools.bundle.names import APP


@pytest.mark.skipif(sys.platform != "darwin", reason="it needs macOS")
def test_the_application_is_dragged_out_of_the_image_and_plays_a_round(built, tmp_path):
    volume, application = tmp_path / "volume", tmp_path / APP
    mounting = "-nobrowse", "-readonly", "-mountpoint", volume
    subprocess.run(["hdiutil", "attach", *mounting, built("dmg")], check=True)
    try:
        assert (volume / "Applications").is_symlink()
        subprocess.run(["ditto", volume / APP, application], check=True)
    finally:
        subprocess.run(["hdiutil", "detach", "-force", volume], check=True)
    subprocess.run(["codesign", "--verify", "--deep", application], check=True)
    program = application / "Contents/MacOS/lantern"
    assert subprocess.call([program, "--smoke-test"], timeout=300) == 0
