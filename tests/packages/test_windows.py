"""The installer: on Windows itself, or on Linux under Wine."""

import subprocess
import sys
from pathlib import Path

import pytest

from tools.bootstrap.environment import ROOT
from tools.desktop import wait_for


@pytest.mark.skipif(sys.platform != "win32", reason="it needs Windows")
def test_the_installed_game_plays_a_round_and_is_removed(built, tmp_path):
    folder = tmp_path / "Triad Lantern"
    # NSIS takes all that follows /D= as the folder, unquoted.
    subprocess.run(f'"{built("installer")}" /S /D={folder}', check=True)
    try:
        for program in ("lantern.exe", "Triad Lantern.exe"):
            assert subprocess.call([folder / program, "--smoke-test"], timeout=300) == 0
    finally:
        subprocess.run([folder / "Uninstall Triad Lantern.exe", "/S"], check=True)
    wait_for(lambda: not folder.exists(), "the uninstaller")


@pytest.mark.skipif(sys.platform != "linux", reason="Wine needs Linux")
def test_under_wine(built):
    """Wine runs in namespaces of its own, and so in another pytest."""
    built("installer")
    tests = Path(__file__).with_name("under_wine.py")
    assert subprocess.call([sys.executable, "-m", "tools.wine", "test", tests], cwd=ROOT) == 0
