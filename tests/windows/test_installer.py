"""The installer, round a tiny stand-in for the game, since the real one takes minutes to build."""

import re
import shutil

import pytest
from PIL import Image

from tools.bundle.freezing import HERE
from tools.bundle.windows import make_installer
from tools.desktop import wait_for
from tools.wine.prefix import TEMPLATE, wine_command

USER_PATH = r"HKCU\Environment", "/v", "Path"
FOLDER = r"C:\李 games"


def installer(parent, library):
    folder = parent / library / "triad-lantern"
    for file in f"_internal/{library}", "licences/part/LICENSE":
        (folder / file).parent.mkdir(parents=True)
        (folder / file).touch()
    for name in "lantern.exe", "Triad Lantern.exe":
        shutil.copy(TEMPLATE / "drive_c/windows/system32/hostname.exe", folder / name)
    Image.new("RGBA", (32, 32)).save(folder / "triad-lantern.ico")
    return make_installer(folder, folder.with_name("triad-lantern-setup.exe"))


def install(desktop, setup):
    # NSIS takes all that follows /D= as the folder, unquoted.
    desktop.run(*wine_command(setup, "/S", *f"/D={FOLDER}".split()))
    return desktop.prefix.folder / "drive_c" / "李 games"


def uninstall(desktop, folder):
    desktop.run(*wine_command(folder / "Uninstall Triad Lantern.exe", "/S"))
    wait_for(lambda: not (folder / "Uninstall Triad Lantern.exe").exists(), "the uninstaller")


def set_user_path(desktop, value):
    desktop.run(*wine_command("reg", "add", *USER_PATH, "/t", "REG_EXPAND_SZ", "/d", value, "/f"))


def user_path(desktop):
    script = (
        "import winreg; key = winreg.OpenKey(winreg.HKEY_CURRENT_USER, 'Environment')\n"
        "print(winreg.QueryValueEx(key, 'Path')[0], end='')"
    )
    return desktop.run(*desktop.python, "-X", "utf8", "-c", script)


def test_an_upgrade_and_an_uninstall_take_away_only_what_was_installed(desktop, tmp_path):
    [user] = {path.parent for path in desktop.prefix.folder.glob("drive_c/users/*/AppData")}
    key = user / "AppData/Local/triad-lantern/profile.json"
    key.parent.mkdir()
    key.write_text("the player's key")
    shortcut = user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Triad Lantern.lnk"
    set_user_path(desktop, r"%USERPROFILE%\bin")

    folder = install(desktop, installer(tmp_path / "李", "old.dll"))
    (folder / "saved.jsonl").touch()
    install(desktop, installer(tmp_path / "李", "new.dll"))
    assert [path.name for path in folder.glob("_internal/*")] == ["new.dll"]
    assert "Triad Lantern.exe".encode("utf-16-le") in shortcut.read_bytes()
    assert user_path(desktop) == rf"%USERPROFILE%\bin;{FOLDER}"

    uninstall(desktop, folder)
    assert [path.name for path in folder.iterdir()] == ["saved.jsonl"]
    assert (shortcut.exists(), user_path(desktop)) == (False, r"%USERPROFILE%\bin")
    assert key.read_text() == "the player's key"


@pytest.mark.parametrize("length", [1015, 3000])
def test_a_path_that_nsis_would_cut_short_is_left_alone(desktop, tmp_path, length):
    set_user_path(desktop, long := "C:\\".ljust(length, "x"))
    folder = install(desktop, installer(tmp_path, "part.dll"))
    assert user_path(desktop) == long
    uninstall(desktop, folder)
    assert user_path(desktop) == long


def test_a_user_with_no_path_of_their_own_gets_one(desktop, tmp_path):
    install(desktop, installer(tmp_path, "part.dll"))
    assert user_path(desktop) == FOLDER


def test_every_path_that_nsis_reads_is_split_as_on_windows():
    script = (HERE / "installer.nsi").read_text(encoding="utf-8")
    assert set(re.findall(r"\$\{FOLDER\}(.)", script)) == {"\\"}
