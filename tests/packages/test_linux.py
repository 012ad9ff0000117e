"""The .deb and the tarball, each through its whole life on a Debian system with no Python."""

import json
import shutil
import subprocess
import sys

import pytest

from lantern import __version__
from tests.packages.bare_debian import BareDebian, bootstrap
from tests.packages.players_files import players_files
from tests.shipping.outside import play_against_a_seat, play_from_the_menu
from tools.bootstrap.debian import GAME, is_root
from tools.bootstrap.environment import ROOT
from tools.bundle import elf
from tools.desktop import wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these packages are for Linux")

UNPACKED = f"triad-lantern-{__version__}"


@pytest.fixture(scope="module")
def pristine(tmp_path_factory):
    assert is_root(), "making a Debian system in a folder needs root"
    folder = tmp_path_factory.mktemp("debian") / "root"
    bootstrap(folder)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def debian(pristine, tmp_path):
    subprocess.run(["cp", "--archive", pristine, tmp_path], check=True)
    yield BareDebian(tmp_path / "root")
    shutil.rmtree(tmp_path / "root")


def play(debian, desktop, entry, scratch):
    """First with nothing but what the package asked for. A menu's launcher brings libraries."""
    debian.as_player("lantern", "--smoke-test", display=desktop.display)
    assert "150:1" in debian.as_player("lantern", "odds")
    debian.apt_install("libglib2.0-bin")
    assert debian.find("-path", "/usr/bin/python*") == []

    subprocess.run(["desktop-file-validate", debian.path(entry)], check=True)
    launch = debian.player_command(desktop.display, "sh", "-c", f"gio launch {entry} | cat")
    play_from_the_menu(desktop, launch, debian.home)
    lantern = debian.player_command(desktop.display, "lantern")
    play_against_a_seat(desktop, lantern, debian.home, scratch)


def games_verified(debian):
    verdicts = json.loads(debian.as_player("sh", "-c", "lantern verify --json; [ $? = 3 ]"))
    return len(verdicts)


def older_version(deb, scratch):
    """The same package, but numbered 1.0.0 and with a file that the real one lacks."""
    folder, older = scratch / "older", scratch / "older.deb"
    subprocess.run(["dpkg-deb", "--raw-extract", deb, folder], check=True)
    control = folder / "DEBIAN/control"
    control.write_text(control.read_text().replace(f"Version: {__version__}", "Version: 1.0.0"))
    (folder / "usr/lib/triad-lantern/_internal/obsolete.so").touch()
    subprocess.run(["dpkg-deb", "-Znone", "--build", folder, older], check=True)
    return older


def test_the_deb_is_installed_played_upgraded_and_removed(built, debian, desktop, tmp_path):
    debian.apt_install(debian.download(older_version(built("deb"), tmp_path)))
    play(debian, desktop, "/usr/share/applications/triad-lantern.desktop", tmp_path)
    kept = players_files(debian.home)

    debian.apt_install(debian.download(built("deb")))
    assert debian.as_root("dpkg-query", "--show", "triad-lantern").split()[1] == __version__
    assert debian.as_root("dpkg", "--verify", "triad-lantern") == ""
    assert (debian.find("-name", "obsolete.so"), games_verified(debian)) == ([], 2)

    debian.as_root("apt-get", "remove", "--yes", "triad-lantern")
    assert debian.find("-name", "*lantern*", "-not", "-path", "/home/*") == []
    assert players_files(debian.home) == kept


def test_the_tarball_is_installed_played_upgraded_and_removed(built, debian, desktop, tmp_path):
    def install():
        script = f'cd && tar -xf "$0" && {UNPACKED}/install && rm -r {UNPACKED}'
        debian.as_player("sh", "-c", script, debian.download(built("tarball")))

    debian.apt_install("xz-utils", *GAME)
    install()
    local = "/home/player/.local"
    play(debian, desktop, f"{local}/share/applications/triad-lantern.desktop", tmp_path)
    kept = players_files(debian.home)

    debian.as_player("touch", f"{local}/lib/triad-lantern/_internal/obsolete.so")
    install()
    assert (debian.find("-name", "obsolete.so"), games_verified(debian)) == ([], 2)

    debian.as_player(f"{local}/lib/triad-lantern/uninstall")
    assert debian.find("-name", "*lantern*", "-not", "-type", "d") == []
    assert not debian.path(f"{local}/lib/triad-lantern").exists()
    assert players_files(debian.home) == kept


def test_lintian_and_appstream_accept_the_deb(built, tmp_path):
    strictly = "--fail-on=error,warning", "--tag-display-limit=0"
    assert subprocess.call(["lintian", *strictly, built("deb")]) == 0
    subprocess.run(["dpkg-deb", "--extract", built("deb"), tmp_path], check=True)
    [metainfo] = tmp_path.glob("usr/share/metainfo/*")
    assert subprocess.call(["appstreamcli", "validate", "--no-net", metainfo]) == 0


@pytest.fixture
def bundle(built, tmp_path):
    subprocess.run(["tar", "-xf", built("tarball"), "-C", tmp_path], check=True)
    return tmp_path / UNPACKED


def test_the_bundle_is_small_and_runs_on_ubuntu_22_04(bundle):
    assert sum(path.lstat().st_size for path in bundle.rglob("*")) <= 70e6
    assert int(elf.glibc_needed(bundle).removeprefix("2.")) <= 35


def test_a_system_program_does_not_get_the_bundles_libraries(bundle, desktop, tmp_path):
    """With no OpenGL 3.3 and no terminal, the game calls zenity to say so."""
    (tmp_path / "zenity").write_text(f'#!/bin/sh\necho "$LD_LIBRARY_PATH" > {tmp_path}/heard\n')
    (tmp_path / "zenity").chmod(0o755)
    environment = desktop.environment(
        PATH=str(tmp_path), LD_LIBRARY_PATH="/opt/driver", MESA_GL_VERSION_OVERRIDE="2.1"
    )
    subprocess.run([bundle / "lantern"], env=environment, input=b"", capture_output=True)
    heard = tmp_path / "heard"
    assert wait_for(lambda: heard.exists() and heard.read_text(), "zenity") == "/opt/driver\n"


def test_the_bundle_passes_what_the_wheel_does(bundle, monkeypatch):
    """The same pixels as the checkout's, sound, Orca, and the workers of `verify`."""
    monkeypatch.setenv("SHIPPED_LANTERN", str(bundle / "lantern"))
    tests = [sys.executable, "-m", "pytest", "tests/shipping/test_play.py"]
    assert subprocess.call(tests, cwd=ROOT) == 0
