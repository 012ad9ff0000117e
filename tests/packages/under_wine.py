"""The players' own installer, through its whole life. Wine shows nothing in this build's window."""

import json

from tests.packages.players_files import players_files
from tests.shipping.outside import play_against_a_seat, play_from_the_menu
from tools.desktop import wait_for
from tools.wine.desktop import WindowsDesktop
from tools.wine.prefix import wine_command

# Windows' own folders, and none of the libraries of the Python that built it.
AS_A_PLAYER = {"LANTERN_HOME": "", "PYTHONPATH": "", "WINEPATH": ""}


def test_the_installer_is_installed_played_upgraded_and_removed(built, tmp_path):
    with WindowsDesktop() as desktop:

        def run(*command, **options):
            return desktop.start(*wine_command(*command), **AS_A_PLAYER, **options).wait(300)

        [data] = desktop.prefix.folder.glob("drive_c/users/*/AppData")
        folder, home = data / "Local/Programs/Triad Lantern", data / "Local/triad-lantern"
        shortcut = data / "Roaming/Microsoft/Windows/Start Menu/Programs/Triad Lantern.lnk"
        lantern = folder / "lantern.exe"

        assert run(built("installer"), "/S") == 0
        assert run(folder / "Triad Lantern.exe", "--smoke-test") == 0
        assert run(lantern, "doctor") == 0
        start_menu = wine_command("start", "/unix", str(shortcut))
        play_from_the_menu(desktop, start_menu, home, **AS_A_PLAYER)
        play_against_a_seat(desktop, wine_command(lantern), home, tmp_path, **AS_A_PLAYER)
        kept = players_files(home)

        (folder / "_internal/obsolete.dll").touch()
        assert run(built("installer"), "/S") == 0
        assert not (folder / "_internal/obsolete.dll").exists()
        with (tmp_path / "verdicts").open("w") as output:
            assert run(lantern, "verify", "--json", stdout=output.fileno()) == 3
        assert len(json.loads(wait_for((tmp_path / "verdicts").read_text, "the verdicts"))) == 2

        assert run(folder / "Uninstall Triad Lantern.exe", "/S") == 0
        wait_for(lambda: not folder.exists(), "the uninstaller")
        assert not shortcut.exists() and players_files(home) == kept
