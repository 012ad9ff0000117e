"""The parts of the packages. Whole ones take minutes to build, and tests/packages tries those."""

import configparser
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from lantern import __version__
from lantern.ui.drawing.fonts import Font
from tools.bootstrap.environment import ROOT, SetupError
from tools.bundle import contents, library_path, licences, release
from tools.bundle.freezing import require_licences
from tools.bundle.templates import FOLDER

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it is part of the Linux packages")


@pytest.mark.slow
def test_arcade_loads_and_seats_link_up_with_the_stand_ins():
    script = (
        "import sys; from tools.bundle import stand_ins; stand_ins.install()\n"
        "import pyglet; pyglet.options.shadow_window = False; import arcade\n"
        "from lantern.cli.rehearsal import rehearse\n"
        "print({found.topic: found.grade for found in rehearse()}['Links'])\n"
        "print([name for name, module in sys.modules.items()"
        " if name.split('.')[0] in ('av', 'pymunk') and hasattr(module, '__file__')])"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.split() == ["ok", "[]"], done.stderr


@pytest.mark.slow
def test_each_part_brings_its_own_licence_and_one_without_is_reported(tmp_path, capsys):
    package, face = Font.REGULAR.value
    font = Path(find_spec(package).origin).parent / "files" / face
    modules = [Path(find_spec(name).origin) for name in ("arcade", "zeroconf", "lantern")]
    modules.append(Path(find_spec("accesskit.accesskit").origin))
    libraries = [tmp_path / name for name in ("libstray.so", "libssl.3.dylib", "libcrypto.3.dylib")]
    contents.add_extras(tmp_path, licences.parts([font, *modules, *libraries], ROOT))

    texts = {
        folder.name: "".join(text.read_text(encoding="utf-8") for text in folder.iterdir())
        for folder in (tmp_path / "licences").iterdir()
        if folder.is_dir()
    }
    assert "Permission is hereby granted" in texts.pop("arcade")
    assert "Permission is hereby granted" in texts.pop("triad-lantern")
    assert "The Chromium Authors" in texts.pop("accesskit")
    assert "SIL OPEN FONT LICENSE" in texts.pop("font-source-sans-pro")
    assert "LESSER GENERAL PUBLIC LICENSE" in texts.pop("zeroconf")
    assert "PYTHON SOFTWARE FOUNDATION" in texts.pop("Python")
    assert "Apache License" in texts.pop("OpenSSL")
    assert texts == {"libstray.so": ""}
    assert capsys.readouterr().err.strip().endswith("licences of: libstray.so")
    with pytest.raises(SetupError, match=r"licences of: libstray\.so"):
        require_licences(tmp_path)


def test_what_a_graphics_driver_needs_is_left_to_the_system_but_a_wheels_copy_is_kept():
    assert not contents.is_wanted("libstdc++.so.6") and not contents.is_wanted("libXau.so.6")
    assert contents.is_wanted("libXau-154567c4.so.6.0.0") and contents.is_wanted("libssl.so.3")


@linux_only
@pytest.mark.parametrize("original", [None, "/opt/driver"])
def test_a_system_program_gets_the_library_path_that_the_player_had(monkeypatch, original):
    launched = {"LD_LIBRARY_PATH": "/bundle/_internal"}
    if original:
        launched = {"LD_LIBRARY_PATH": f"/bundle:{original}", "LD_LIBRARY_PATH_ORIG": original}
    monkeypatch.setattr(os, "environ", launched)
    library_path.restore()
    assert launched.get("LD_LIBRARY_PATH") == original


@pytest.fixture
def unpacked(tmp_path):
    """The tarball's folder, round a stand-in for the game."""
    folder = shutil.copytree(FOLDER, tmp_path / "unpacked")
    for name in ("_internal", "licences", "triad-lantern.png"):
        (folder / name).touch()
    (folder / "lantern").symlink_to(shutil.which("true"))
    return folder


def run_script(script, home):
    return subprocess.call([script], env={"HOME": str(home), "PATH": os.environ["PATH"]})


@linux_only
def test_the_menu_entry_leads_to_the_game_whatever_the_home_folder_is_called(unpacked, tmp_path):
    home = tmp_path / 'my "home" 100% é'
    assert run_script(unpacked / "install", home) == 0
    entry = configparser.ConfigParser()
    entry.read(home / ".local/share/applications/triad-lantern.desktop", encoding="utf-8")
    command = entry["Desktop Entry"]["Exec"].replace("\\\\", "\\")
    assert shlex.split(command) == [str(home / ".local/lib/triad-lantern/lantern")]
    assert Path(entry.get("Desktop Entry", "Icon", raw=True)).is_file()


@linux_only
def test_another_program_called_lantern_is_left_alone(unpacked, tmp_path):
    other = tmp_path / ".local/bin/lantern"
    other.parent.mkdir(parents=True)
    other.write_text("another program")
    assert [run_script(unpacked / name, tmp_path) for name in ("install", "uninstall")] == [0, 0]
    assert [path for path in tmp_path.glob(".local/**/*") if not path.is_dir()] == [other]
    assert other.read_text() == "another program"


@linux_only
def test_a_game_that_cannot_run_here_is_not_installed(unpacked, tmp_path):
    (unpacked / "lantern").unlink()
    (unpacked / "lantern").symlink_to(shutil.which("false"))
    assert run_script(unpacked / "install", tmp_path) == 1
    assert not (tmp_path / ".local").exists()


def test_the_notes_are_one_versions_entry():
    changelog = "# Log\n\n## 2.10\n\nNew.\n\n### Fixes\n\nSome.\n\n## 2.1\n\nOld.\n"
    assert release.notes(changelog, "2.10") == "New.\n\n### Fixes\n\nSome."
    assert release.notes(changelog, "2.1") == "Old."
    with pytest.raises(SetupError, match="no entry for 3"):
        release.notes(changelog, "3")


def test_a_release_needs_its_own_tag_and_every_package(tmp_path):
    for name in release.FILES[1:]:
        (tmp_path / name).write_bytes(name.encode())
    with pytest.raises(SetupError, match=r"The tag is v0\.1,"):
        release.prepare("v0.1", tmp_path)
    with pytest.raises(SetupError, match=r"lacks \S+amd64\.deb\.$"):
        release.prepare(f"v{__version__}", tmp_path)
    (tmp_path / release.FILES[0]).write_bytes(release.FILES[0].encode())
    assert release.prepare(f"v{__version__}", tmp_path)
    lines = [line.split("  ") for line in (tmp_path / "SHA256SUMS").read_text().splitlines()]
    assert lines == [[hashlib.sha256(name.encode()).hexdigest(), name] for name in release.FILES]
