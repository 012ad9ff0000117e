"""What else is found on the machines of a home network."""

import socket
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def add_adapter(host, name, address):
    """One that leads nowhere. A bridge stands in, as the lab's kernel must have those anyway."""
    host.ip(
        f"link add name {name} type bridge",
        f"address add {address} dev {name}",
        f"link set {name} up",
    )


def add_idle_adapter(host, name, address):
    """One that keeps its address with nothing at the other end, as an unplugged one can."""
    host.ip(
        f"link add name {name} type veth peer name far-{name}",
        f"address add {address} dev {name}",
        f"link set {name} up",
    )


def readdress(host, address):
    """Puts the machine's own adapter on another subnet, with no router."""
    host.ip("address flush dev eth0", f"address add {address} dev eth0")


def lay_tunnel(name, ends, *, like_ethernet):
    """Joins two machines, of any labs, given as a dict of their addresses on the tunnel.

    ZeroTier poses as Ethernet. WireGuard and Tailscale are point-to-point, and drop multicast.
    """
    kind = "tap" if like_ethernet else "tun"
    for (host, address), wire in zip(
        ends.items(), socket.socketpair(type=socket.SOCK_SEQPACKET), strict=True
    ):
        with wire:
            command = [sys.executable, "-m", "tests.lab.tunnel_end", name, kind]
            end = host.spawn(command, stdin=wire, stdout=subprocess.PIPE, cwd=ROOT)
        assert end.stdout.readline()
        host.ip(f"address add {address} dev {name}", f"link set {name} mtu 1280 up")


def hold_udp_port(host, port):
    """As a program does that won't share it, and never answers."""
    _keep_running(host, f"held = socket.socket(type=socket.SOCK_DGRAM); held.bind(('', {port}))")


def answer_to(host, name):
    """As Windows, macOS and Avahi do for a computer's name in .local."""
    service = "_device-info._tcp.local."
    _keep_running(
        host,
        f"import zeroconf; responder = zeroconf.Zeroconf(['{host.address}'])\n"
        f"info = zeroconf.ServiceInfo('{service}', 'it.{service}', 9, server='{name}.', "
        f"parsed_addresses=['{host.address}'])\n"
        "responder.register_service(info, cooperating_responders=True)",
    )


def _keep_running(host, setup):
    script = f"import signal, socket\n{setup}\nprint(flush=True); signal.pause()"
    assert host.spawn([sys.executable, "-c", script], stdout=subprocess.PIPE).stdout.readline()


def set_names(host, hosts, name_server):
    """From now on, the machine's programs know only this hosts file and this name server."""
    folder = host.home.with_suffix(".etc")
    folder.mkdir()
    (folder / "hosts").write_text(hosts)
    (folder / "resolv.conf").write_text(f"nameserver {name_server}\noptions timeout:30\n")
    (folder / "nsswitch.conf").write_text("passwd: files\nhosts: files dns\n")
    steps = [f"mount --bind '{file}' /etc/{file.name}" for file in folder.iterdir()]
    # nscd would answer from outside the namespace.
    steps += ["{ [ ! -d /run/nscd ] || mount -t tmpfs none /run/nscd; }", 'exec "$@"']
    enter = [*host.enter(), "unshare", "--mount", "sh", "-c", " && ".join(steps), "sh"]
    host.enter = lambda: enter
