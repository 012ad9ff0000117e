"""What else is found on the machines of a home network."""

import subprocess
import sys


def add_adapter(host, name, address):
    """One that leads nowhere. A bridge stands in, as the lab's kernel must have those anyway."""
    host.ip(
        f"link add name {name} type bridge",
        f"address add {address} dev {name}",
        f"link set {name} up",
    )


def hold_port_5353(host):
    """As a program does that won't share it."""
    script = (
        "import signal, socket; held = socket.socket(type=socket.SOCK_DGRAM)\n"
        "held.bind(('', 5353)); print(flush=True); signal.pause()"
    )
    assert host.spawn([sys.executable, "-c", script], stdout=subprocess.PIPE).stdout.readline()
