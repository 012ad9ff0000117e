"""Starts the seats' processes by forking one that has loaded the game, which is most of their cost.

That one is this module, run as a program. It ends with the lab's process, and its forks with it.
"""

import atexit
import contextlib
import ctypes
import functools
import gc
import os
import socket
import subprocess
import sys
import threading
from pathlib import Path

from tools.lab.network import Machine

_ROOT = Path(__file__).resolve().parents[2]
_PR_SET_PDEATHSIG = 1
_SIGKILL = 9

_one_at_a_time = threading.Lock()


class SeatProcess:
    """Runs `remote.py` on the machine, as `Machine.spawn` would."""

    def __init__(self, machine: Machine, env: dict[str, str]) -> None:
        # The fork takes its namespaces and environment from this, once it has answered from inside.
        model = machine.spawn(["cat"], env, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert model.stdin and model.stdout
        print(file=model.stdin, flush=True)
        model.stdout.readline()
        (its_input, orders), (reports, its_output) = os.pipe(), os.pipe()
        self.stdin, self.stdout = os.fdopen(orders, "wb", 0), os.fdopen(reports, "rb")
        with _one_at_a_time:
            requests = _parent()
            if sys.platform == "linux":
                socket.send_fds(requests, [b"%d" % model.pid], [its_input, its_output, 2])
            self.pid = int(requests.recv(32))
        os.close(its_input)
        os.close(its_output)
        machine.at_end(self.stdin.close)
        machine.at_end(self.kill)

    def send_signal(self, number: int) -> None:
        """A fork isn't waited for until the lab's process ends, so its id is still its own."""
        os.kill(self.pid, number)

    def kill(self) -> None:
        self.send_signal(_SIGKILL)


@functools.cache
def _parent() -> socket.socket:
    """Starts the process that makes the forks, and gives the way to ask it for one."""
    ours, theirs = socket.socketpair()
    with theirs:
        command = [sys.executable, "-m", "tools.lab.forking"]
        process = subprocess.Popen(
            command, stdin=theirs.fileno(), cwd=_ROOT, start_new_session=True
        )
    atexit.register(process.wait)
    atexit.register(ours.close)
    return ours


def _become(model: Path, files: list[int]) -> None:
    """Takes these as the standard files, and joins that process's namespaces."""
    for number, file in enumerate(files):
        os.dup2(file, number)
        os.close(file)
    os.environ.clear()
    for setting in (model / "environ").read_text().split("\0")[:-1]:
        name, _, value = setting.partition("=")
        os.environ[name] = value
    libc, own = ctypes.CDLL(None, use_errno=True), Path("/proc/self/ns")
    spaces = [model / "ns" / kind for kind in ("user", "net", "mnt")]
    for space in [s.open("rb") for s in spaces if s.readlink() != (own / s.name).readlink()]:
        with space:
            if libc.setns(space.fileno(), 0):
                raise OSError(ctypes.get_errno(), f"can't join {space.name}")
    os.chdir(_ROOT)
    libc.prctl(_PR_SET_PDEATHSIG, _SIGKILL)


def main() -> None:
    from tools.lab import remote

    # Or each fork's first collection would go through, and so copy, all that is loaded.
    gc.freeze()
    requests = socket.socket(fileno=os.dup(0))
    if sys.platform == "linux":
        while (request := socket.recv_fds(requests, 32, 3))[0]:
            model, files = int(request[0]), request[1]
            if (pid := os.fork()) == 0:
                requests.close()
                # Linux shares the processor out by session, and each seat is a machine of its own.
                os.setsid()
                _become(Path(f"/proc/{model}"), files)
                remote.main()
                return
            for file in files:
                os.close(file)
            requests.send(b"%d" % pid)
        # So that their processor time counts as that of whoever ran the lab.
        with contextlib.suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass


if __name__ == "__main__":
    main()
