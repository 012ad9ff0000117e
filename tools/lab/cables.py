"""The process that holds the lab's own namespace and carries frames between machines and bridge.

A cable is two tap devices: `cableN`, which becomes machine N's eth0, and `portN` on the bridge.
Frames are copied between them here because many kernels, containers' among them, have no netem.
Each line on stdin is a JSON object of changes to the weather, answered on stdout with the packet
counts. The process ends with stdin, and the namespace and its devices end with the process.
"""

import contextlib
import heapq
import itertools
import json
import os
import random
import select
import struct
import sys
import time

from tools.lab.weather import Weather

assert sys.platform == "linux"

import fcntl  # noqa: E402

_TUNSETIFF = 0x400454CA
_TAP_WITHOUT_HEADER = 0x1002
_LARGEST_FRAME = 65_536


def _tap(name: str) -> int:
    device = os.open("/dev/net/tun", os.O_RDWR | os.O_NONBLOCK)
    fcntl.ioctl(device, _TUNSETIFF, struct.pack("16sH22x", name.encode(), _TAP_WITHOUT_HEADER))
    return device


def _send(device: int, frame: bytes) -> None:
    # A device that is down refuses the frame, which is lost as it would be on a real cable.
    with contextlib.suppress(OSError):
        os.write(device, frame)


def _obey(line: str, weather: Weather) -> None:
    for name, value in json.loads(line).items():
        setattr(weather, name, value)
    print(json.dumps(list(weather.sent.items())), flush=True)


def carry(machines: int, seed: int) -> None:
    weather = Weather(random.Random(seed))
    cables = [_tap(f"cable{machine}") for machine in range(machines)]
    ports = [_tap(f"port{machine}") for machine in range(machines)]
    under_way: list[tuple[float, int, int, bytes]] = []
    order = itertools.count()
    orders = sys.stdin.fileno()
    while True:
        wait = max(0.0, under_way[0][0] - time.monotonic()) if under_way else None
        for device in select.select([orders, *cables, *ports], [], [], wait)[0]:
            if device == orders:
                if not (line := sys.stdin.readline()):
                    return
                _obey(line, weather)
                continue
            frame = os.read(device, _LARGEST_FRAME)
            if device in cables:
                weather.count(frame)
                _send(ports[cables.index(device)], frame)
            elif weather.delivers(frame, machine := ports.index(device)):
                due = time.monotonic() + weather.delay
                heapq.heappush(under_way, (due, next(order), cables[machine], frame))
        while under_way and under_way[0][0] <= time.monotonic():
            _send(*heapq.heappop(under_way)[2:])


if __name__ == "__main__":
    # Ahead of the seats where that is allowed, so that a busy machine doesn't stretch the delay.
    with contextlib.suppress(PermissionError):
        os.nice(-10)
    carry(machines=int(sys.argv[1]), seed=int(sys.argv[2]))
