"""Starts a Python program by forking a process that has done its imports, on Linux.

Imports are most of what a short run costs. The process that forks is this module, run as a program.
A fork is a process like any other, and exits as one, but it is too late for what Python reads as it
starts, such as the locale. Forks of one process also share their hash seed, and any file that an
import has opened.
"""

import atexit
import gc
import importlib
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
import threading

from tools.bootstrap.environment import ROOT
from tools.desktop import wait_for


class ForkServer:
    """Imports these modules when it is first asked for a fork, and ends with the tests."""

    def __init__(self, *modules, **environment):
        self._modules, self._environment = modules, environment
        self._socket, self._one_at_a_time = None, threading.Lock()

    def start(self, module, arguments, *, env, stdout, stderr):
        """As `python -m MODULE ARGUMENTS`, writing to these open files."""
        request = {"argv": [module, *map(str, arguments)], "env": env}
        return Fork(self, self.ask(request, [stdout.fileno(), stderr.fileno()]))

    def ask(self, request, files=()):
        with self._one_at_a_time:
            self._socket = self._socket or self._launch()
            socket.send_fds(self._socket, [json.dumps(request).encode()], files)
            return json.loads(self._socket.recv(32))

    def _launch(self):
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        command = [sys.executable, "-m", __name__, *self._modules]
        with theirs:
            env = os.environ | self._environment
            process = subprocess.Popen(command, stdin=theirs, cwd=ROOT, env=env)
        atexit.register(process.wait)
        atexit.register(ours.close)
        return ours


class Fork:
    """Has as much of `Popen` as the tests use."""

    def __init__(self, server, pid):
        self._server, self.pid, self.returncode = server, pid, None

    def poll(self):
        if self.returncode is None:
            self.returncode = self._server.ask({"poll": self.pid})
        return self.returncode

    def wait(self, timeout=40):
        wait_for(lambda: self.poll() is not None, "the process to end", timeout)
        return self.returncode

    def send_signal(self, number):
        # Only `poll` reaps it, so until then the id is still its own.
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def serve(requests):
    """Answers until the tests end. In a fork it returns the request and its files instead."""
    while (received := socket.recv_fds(requests, 1 << 20, 2))[0]:
        request, files = json.loads(received[0]), received[1]
        if "poll" in request:
            ended, status = os.waitpid(request["poll"], os.WNOHANG)
            answer = os.waitstatus_to_exitcode(status) if ended else None
        elif (answer := os.fork()) == 0:
            return request, files
        for file in files:
            os.close(file)
        requests.send(json.dumps(answer).encode())
    sys.exit()


def main():
    gc.disable()
    for module in sys.argv[1:]:
        importlib.import_module(module)
    # Or each fork's first collection would go through, and so copy, all that is loaded.
    gc.freeze()
    gc.enable()
    with socket.socket(fileno=os.dup(0)) as requests:
        request, files = serve(requests)
    for number, file in enumerate([os.open(os.devnull, os.O_RDONLY), *files]):
        os.dup2(file, number)
        os.close(file)
    os.environ.clear()
    os.environ.update(request["env"])
    sys.argv = request["argv"]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
