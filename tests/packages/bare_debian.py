"""A Debian system in a folder, with apt, one ordinary user, and no Python."""

import os
import shutil
import subprocess
from pathlib import Path

SUITE = os.environ.get("DEBIAN_SUITE", "bookworm")
# The mounts and every process end with the command.
_ENTER = (
    'mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" && exec chroot "$0" env -i "$@"'
)
_PATH = "/usr/sbin:/usr/bin:/sbin:/bin"


def bootstrap(folder):
    contents = "--variant=apt", "--include=passwd"
    # apt fetches as a user of its own, who can't enter pytest's folders.
    fetching = '--aptopt=APT::Sandbox::User "root"'
    subprocess.run(["mmdebstrap", "--quiet", *contents, fetching, SUITE, folder], check=True)
    system = BareDebian(folder)
    system.as_root("useradd", "--create-home", "--user-group", "player")
    system.as_root("apt-get", "update")


class BareDebian:
    def __init__(self, folder):
        self.folder = folder
        self.home = folder / "home/player"

    def path(self, inside):
        return self.folder / Path(inside).relative_to("/")

    def download(self, file):
        """Returns its path inside."""
        shutil.copy(file, self.folder / "tmp")
        return f"/tmp/{file.name}"

    def _command(self, *words):
        unshare = "unshare", "--mount", "--pid", "--fork", "--kill-child"
        entering = "setpriv", "--pdeathsig=KILL", *unshare, "sh", "-c", _ENTER, str(self.folder)
        return [*entering, "LANG=C.UTF-8", f"PATH={_PATH}", *words]

    def as_root(self, *words):
        return _output(self._command("DEBIAN_FRONTEND=noninteractive", *words))

    def apt_install(self, *packages):
        self.as_root("apt-get", "install", "--yes", "--no-install-recommends", *packages)

    def player_command(self, display, *words):
        player = "setpriv", "--reuid=player", "--regid=player", "--clear-groups"
        session = "HOME=/home/player", f"PATH=/home/player/.local/bin:{_PATH}", f"DISPLAY={display}"
        apart = "LANTERN_NETWORK=loopback", "PYGLET_AUDIO=silent"
        # The first process of a namespace is unlike any other, so that one is a shell.
        return self._command(*session, *apart, *player, "sh", "-c", '"$@"; exit', "sh", *words)

    def as_player(self, *words, display=""):
        return _output(self.player_command(display, *words))

    def find(self, *tests):
        """The paths, outside /tmp, that pass these tests of `find`."""
        found = self.as_root(
            "find", "/", "-xdev", "-path", "/tmp", "-prune", "-o", *tests, "-print"
        )
        return found.splitlines()


def _output(command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=1200)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
