"""A home network to test on: each machine in its own namespace, on a bridge in one more.

The namespaces have no names and no way out. Each lasts only as long as a process that ends when
ours does, so even kill -9 leaves nothing behind, and the machine's own network is never touched.
"""

import contextlib
import functools
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from ipaddress import IPv4Network
from pathlib import Path
from typing import Any, Self

from tools.lab.weather import Flow, mac

SUBNET = IPv4Network("192.168.77.0/24")
ROUTER = str(SUBNET[1])
"""The machines' default route. It forwards nothing, but what is sent its way gets counted."""

_ROOT = Path(__file__).resolve().parents[2]
# Debian keeps `ip` where an ordinary user's PATH doesn't look.
_PATH = os.pathsep.join([os.environ.get("PATH", os.defpath), "/usr/sbin", "/sbin"])


class LabError(Exception):
    """The lab can't be built or changed as asked. The message says why."""


@functools.cache
def unavailable() -> str | None:
    """Why the lab can't run on this machine, or None if it can."""
    if sys.platform != "linux":
        return "the network lab needs Linux's network namespaces"
    for program in ("ip", "unshare", "nsenter", "setpriv"):
        if not shutil.which(program, path=_PATH):
            return f"the network lab needs `{program}` (Debian: iproute2 and util-linux)"
    try:
        with Lab(1):
            return None
    except LabError as error:
        return f"the network lab needs network namespaces and /dev/net/tun, but {error}"


def _is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


class Namespace:
    """A network namespace, held open by a process that runs until its stdin closes."""

    def __init__(self, holder: Sequence[str], cleanup: contextlib.ExitStack) -> None:
        self._cleanup = cleanup
        self._environment = {**os.environ, "PATH": _PATH}
        self._holder = self._start(
            holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, cwd=_ROOT
        )
        # Until the holder answers, its process id still leads to the namespace that we are in.
        self.ask("{}")

    @property
    def pid(self) -> int:
        return self._holder.pid

    def ask(self, line: str) -> str:
        """The holder's answer to a line."""
        assert self._holder.stdin and self._holder.stdout and self._holder.stderr
        with contextlib.suppress(BrokenPipeError):
            os.write(self._holder.stdin.fileno(), f"{line}\n".encode())
        if answer := self._holder.stdout.readline():
            return answer
        raise LabError((self._holder.stderr.read().splitlines() or ["its process ended"])[-1])

    def enter(self) -> list[str]:
        """What to put before a command to run it in here."""
        as_its_root = [] if _is_root() else ["--user", "--preserve-credentials"]
        return ["nsenter", f"--target={self.pid}", "--net", *as_its_root]

    def spawn(
        self, command: Sequence[str], env: Mapping[str, str] | None = None, **options: Any
    ) -> "subprocess.Popen[str]":
        """Start a command that won't outlive the lab or the calling thread. `env` is added."""
        return self._start([*self.enter(), "setpriv", "--pdeathsig=KILL", *command], env, **options)

    def at_end(self, action: Callable[[], object]) -> None:
        """Do this when the lab ends, before the namespace goes."""
        self._cleanup.callback(action)

    def run(self, *command: str, stdin: str = "") -> str:
        """Run a command to its end, and give its output."""
        pipe = subprocess.PIPE
        process = self.spawn(command, stdin=pipe, stdout=pipe, stderr=pipe)
        output, errors = process.communicate(stdin)
        if process.returncode:
            raise LabError(f"`{' '.join(command)}` failed: {errors.strip()}")
        return output

    def ip(self, *commands: str) -> None:
        """Change the interfaces, addresses or routes, as in `ip("route del default")`."""
        self.run("ip", "-batch", "-", stdin="".join(f"{command}\n" for command in commands))

    def _start(
        self, command: Sequence[str], env: Mapping[str, str] | None = None, **options: Any
    ) -> "subprocess.Popen[str]":
        process = subprocess.Popen(
            command,
            env={**self._environment, **(env or {})},
            encoding="utf-8",
            start_new_session=True,
            **options,
        )
        self._cleanup.callback(_end, process)
        return process


def _end(process: "subprocess.Popen[str]") -> None:
    # Once a process has been waited for, its id may be a stranger's.
    if sys.platform != "win32" and process.returncode is None:
        os.killpg(process.pid, signal.SIGKILL)
    with contextlib.suppress(BrokenPipeError), process:
        pass


class Machine(Namespace):
    """One machine on the lab's network, with its own LANTERN_HOME."""

    def __init__(
        self, number: int, bridge: Namespace, home: Path, cleanup: contextlib.ExitStack
    ) -> None:
        super().__init__([*bridge.enter(), "unshare", "--net", "cat"], cleanup)
        self.address = str(SUBNET[10 + number])
        self.home = home
        # The game needs no confining to loopback in here.
        self._environment.pop("LANTERN_NETWORK", None)
        self._environment["LANTERN_HOME"] = str(home)
        bridge.ip(
            f"link set port{number} master br0 up",
            f"link set cable{number} netns {self.pid} name eth0 address {mac(number).hex(':')}",
        )
        self.ip("link set lo up")
        self.plug_in()

    def plug_in(self) -> None:
        self.ip(
            "link set eth0 up",
            f"address add {self.address}/{SUBNET.prefixlen} dev eth0",
            f"route add default via {ROUTER}",
        )

    def unplug(self) -> None:
        """Leave the machine knowing that it has no network, which a cut doesn't."""
        self.ip("address flush dev eth0", "link set eth0 down")


class Lab:
    """A context manager. `loss` is each frame's chance, and `delay` is in seconds each way."""

    def __init__(self, machines: int, loss: float = 0.0, delay: float = 0.0, seed: int = 0) -> None:
        self._cuts: list[list[int]] = []
        self._cleanup = cleanup = contextlib.ExitStack()
        try:
            homes = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="lantern-lab-")))
            unshare = ["unshare", "--net", *([] if _is_root() else ["--map-root-user"])]
            cables = [sys.executable, "-m", "tools.lab.cables", str(machines), str(seed)]
            self._bridge = Namespace([*unshare, *cables], cleanup)
            self._bridge.ip(
                "link add name br0 type bridge mcast_snooping 0",
                f"address add {ROUTER}/{SUBNET.prefixlen} dev br0",
                "link set br0 up",
            )
            self.machines = [
                Machine(n, self._bridge, homes / str(n), cleanup) for n in range(machines)
            ]
            self.impair(loss, delay)
        except BaseException:
            cleanup.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def impair(self, loss: float = 0.0, delay: float = 0.0) -> None:
        self._order(loss=loss, delay=delay)

    def cut(self, *machines: int) -> None:
        """Silently drop all that one machine sends or is sent, or all between two."""
        self._cuts.append(list(machines))
        self._order(cuts=self._cuts)

    def heal(self) -> None:
        """Mend every cut."""
        self._cuts = []
        self._order(cuts=self._cuts)

    def block_multicast(self) -> None:
        self._order(multicast=False)

    def traffic(self) -> Counter[Flow]:
        """The IP packets sent so far, lost ones too. Subtract two for a period."""
        return Counter({Flow(*flow): count for flow, count in self._order()})

    def _order(self, **changes: object) -> Any:
        return json.loads(self._bridge.ask(json.dumps(changes)))
