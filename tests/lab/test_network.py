"""The lab itself: its faults are real, its counters see everything, and it leaves nothing."""

import contextlib
import json
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tools.lab.network import Lab, LabError
from tools.lab.weather import Flow

GROUP = "224.0.0.251"

ECHO = f"""
import socket
s = socket.socket(type=socket.SOCK_DGRAM)
s.bind(("", 7))
s.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton("{GROUP}") + bytes(4))
print(flush=True)
while True:
    s.sendto(*s.recvfrom(99))
"""

PING = """
import contextlib, json, socket, sys, time
s = socket.socket(type=socket.SOCK_DGRAM)
s.settimeout(0.7)
s.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
for _ in range(int(sys.argv[2])):
    s.sendto(str(time.monotonic()).encode(), (sys.argv[1], 7))
    time.sleep(0.001)
trips = []
with contextlib.suppress(TimeoutError):
    while len(trips) < int(sys.argv[2]):
        sent = float(s.recv(99))
        trips.append(time.monotonic() - sent)
print(json.dumps(trips))
"""


def echo(host):
    host.spawn([sys.executable, "-c", ECHO], stdout=subprocess.PIPE).stdout.readline()
    return host.address


def ping(host, address, count=1):
    """The round trips of the packets that came back."""
    return json.loads(host.run(sys.executable, "-c", PING, address, str(count)))


def test_delay_applies_each_way_and_loss_to_each_packet():
    with Lab(2, delay=0.05) as lab:
        address = echo(lab.machines[1])
        ping(lab.machines[0], address)
        assert ping(lab.machines[0], address)[0] >= 0.1
        lab.impair(loss=0.3)
        before = lab.traffic()
        returned = len(ping(lab.machines[0], address, 300))
        sent = lab.traffic() - before
    # Of 300, 210 should arrive and 147 return. The bounds are four standard deviations.
    assert sent[Flow(lab.machines[0].address, address, "udp")] == 300
    assert 178 <= sent[Flow(address, lab.machines[0].address, "udp")] <= 242
    assert 112 <= returned <= 182


def test_a_cut_parts_only_the_hosts_named_until_it_heals():
    with Lab(3) as lab:
        first, second, third = lab.machines
        echo(second), echo(third)
        assert ping(first, second.address) and ping(first, third.address)
        lab.cut(0, 1)
        assert not ping(first, second.address)
        assert ping(first, third.address) and ping(third, second.address)
        lab.cut(2)
        assert not ping(first, third.address)
        lab.heal()
        assert ping(first, second.address) and ping(first, third.address)


def test_multicast_can_be_blocked_alone():
    with Lab(3) as lab:
        address = echo(lab.machines[1])
        assert ping(lab.machines[0], GROUP)
        lab.block_multicast()
        assert not ping(lab.machines[0], GROUP)
        assert ping(lab.machines[2], address)


def test_a_packet_for_another_subnet_is_counted_and_goes_nowhere():
    with Lab(2) as lab:
        lab.machines[1].ip("address add 10.8.0.2/24 dev lo")
        echo(lab.machines[1])
        assert not ping(lab.machines[0], "10.8.0.2")
        assert lab.traffic()[Flow(lab.machines[0].address, "10.8.0.2", "udp")] == 1


def test_a_failing_command_says_why():
    with Lab(1) as lab, pytest.raises(LabError, match="wlan9"):
        lab.machines[0].ip("link set wlan9 up")


def parents():
    """The parent of each running process."""
    found = {}
    for path in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            state, parent, *_ = (path / "stat").read_bytes().rpartition(b") ")[2].split()
            if state != b"Z":
                found[int(path.name)] = int(parent)
    return found


@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_however_it_ends_the_lab_leaves_no_process_or_interface(ending, tmp_path, monkeypatch):
    script = (
        "import signal, subprocess; from tools.lab.network import Lab\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "with Lab(2) as lab:\n"
        "    seat = ['sh', '-c', 'echo; exec sleep 600']\n"
        "    lab.machines[0].spawn(seat, stdout=subprocess.PIPE).stdout.readline()\n"
        "    print(flush=True); signal.pause()"
    )
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    interfaces = socket.if_nameindex()
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", script], stdout=pipe, stderr=pipe) as owner:
        owner.stdout.readline()
        started = [pid for pid, parent in parents().items() if parent == owner.pid]
        during = socket.if_nameindex()
        owner.send_signal(getattr(signal, ending))
    assert len(started) == 4  # The bridge, two hosts and the seat.
    assert during == interfaces
    deadline = time.monotonic() + 20
    while parents().keys() & started:
        assert time.monotonic() < deadline
        time.sleep(0.05)
