"""The bundle's own parts. Building it takes a minute and downloads, so that is done by hand."""

import configparser
import os
import shlex
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from lantern.ui.drawing.fonts import Font
from tools.bootstrap.environment import ROOT
from tools.bundle import contents, licences


@pytest.mark.slow
def test_seats_link_up_without_av():
    script = (
        "import sys; from tools.bundle import without_av; without_av.install()\n"
        "from lantern.cli.rehearsal import rehearse\n"
        "print({found.topic: found.grade for found in rehearse()}['Links'])\n"
        "print([name for name, module in sys.modules.items()"
        " if name.split('.')[0] == 'av' and hasattr(module, '__file__')])"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.split() == ["ok", "[]"], done.stderr


@pytest.mark.slow
def test_each_part_brings_its_own_licence_and_one_without_is_reported(tmp_path, capsys):
    package, face = Font.REGULAR.value
    font = Path(find_spec(package).origin).parent / "files" / face
    modules = [Path(find_spec(name).origin) for name in ("arcade", "zeroconf", "lantern")]
    modules.append(Path(find_spec("accesskit.accesskit").origin))
    stray = tmp_path / "libstray.so"
    stray.touch()
    contents.add_extras(tmp_path, licences.parts([font, *modules, stray], ROOT))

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
    assert texts == {"libstray.so": ""}
    assert capsys.readouterr().err.strip().endswith("licences of: libstray.so")


def test_what_a_graphics_driver_needs_is_left_to_the_system_but_a_wheels_copy_is_kept():
    assert not contents.is_wanted("libstdc++.so.6") and not contents.is_wanted("libXau.so.6")
    assert contents.is_wanted("libXau-154567c4.so.6.0.0") and contents.is_wanted("libssl.so.3")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for Linux")
def test_the_menu_entry_leads_to_the_folder_wherever_that_is(tmp_path):
    folder = tmp_path / 'my "games" 100%'
    contents.add_extras(folder, licences.parts([], ROOT))
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    subprocess.run([folder / "add-to-menu"], env=environment, check=True)

    entry = configparser.ConfigParser()
    entry.read(tmp_path / "applications" / "triad-lantern.desktop")
    command = entry["Desktop Entry"]["Exec"].replace("\\\\", "\\")
    assert shlex.split(command) == [str(folder / "lantern")]
    assert Path(entry.get("Desktop Entry", "Icon", raw=True)).is_file()
