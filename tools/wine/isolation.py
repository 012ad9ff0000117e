"""Namespaces that keep Wine's services off the network, and end all that a command started."""

import os
from collections.abc import Sequence

from tools.bootstrap.debian import is_root

_MARK = "LANTERN_WINE_ISOLATED"


def is_isolated() -> bool:
    return _MARK in os.environ


def isolated(command: Sequence[str]) -> list[str]:
    """The command, wrapped to run in namespaces of its own, with loopback alone."""
    unshare = ["unshare", "--net", "--pid", "--mount-proc", "--kill-child"]
    as_root = [] if is_root() else ["--map-root-user"]
    # Debian keeps `ip` where an ordinary user's PATH doesn't look.
    script = f'PATH="$PATH:/usr/sbin" ip link set lo up && {_MARK}=1 "$@"'
    return ["setpriv", "--pdeathsig=KILL", *unshare, *as_root, "sh", "-c", script, "sh", *command]
