"""This machine's IPv4 addresses, and which of them lead to the home network."""

import os
import re
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from ipaddress import IPv4Address, IPv4Interface, IPv4Network

import ifaddr

LOOPBACK = "127.0.0.1"

# Linux and macOS give an adapter's short name, and Windows its description.
_VPN_NAME = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|feth|ham\d|nordlynx|proton|cscotun|gpd)"
    r"|vpn|tunnel|wireguard|wintun|tailscale|zerotier|hamachi|mullvad|anyconnect|pangp|fortinet"
    r"|cloudflare",
    re.IGNORECASE,
)
_VIRTUAL_NAME = re.compile(
    r"^(docker|br-[0-9a-f]{12}|virbr|vmnet|vboxnet|lx[cd]br|incusbr|cni|podman|flannel|bridge1\d\d)"
    r"|hyper-v|vethernet|virtualbox|vmware virtual|parallels|wi-fi direct|bluetooth",
    re.IGNORECASE,
)
_SHARED_RANGE = IPv4Network("100.64.0.0/10")
_HOME_RANGES = [IPv4Network(r) for r in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


class AdapterKind(IntEnum):
    """In the order that a host offers them."""

    HOME = 0
    VIRTUAL = 1
    SELF_ASSIGNED = 2
    """No router handed out this address: the adapter is idle, or cabled to one other machine."""
    LOOPBACK = 3
    VPN = 4


@dataclass(frozen=True, slots=True)
class Adapter:
    name: str
    address: str
    prefix: int

    @property
    def kind(self) -> AdapterKind:
        address = IPv4Address(self.address)
        if address.is_loopback:
            return AdapterKind.LOOPBACK
        # A home network has room for neighbours, and mesh VPNs use the shared address range.
        if _VPN_NAME.search(self.name) or self.prefix > 30 or address in _SHARED_RANGE:
            return AdapterKind.VPN
        if _VIRTUAL_NAME.search(self.name):
            return AdapterKind.VIRTUAL
        return AdapterKind.SELF_ASSIGNED if address.is_link_local else AdapterKind.HOME

    def reaches(self, address: str) -> bool:
        """Whether the address is on this adapter's own subnet."""
        return IPv4Address(address) in IPv4Interface((self.address, self.prefix)).network


def confined() -> bool:
    """Whether the environment keeps all traffic on this machine."""
    return os.environ.get("LANTERN_NETWORK") == "loopback"


def is_allowed(address: str) -> bool:
    """Whether this is the IPv4 address of a single machine that may be contacted."""
    try:
        parsed = IPv4Address(address)
    except ValueError:
        return False
    if confined():
        return parsed.is_loopback
    return not (parsed.is_multicast or parsed.is_unspecified or parsed.is_reserved)


def rank(found: Iterable[Adapter], in_use: str | None = None) -> list[Adapter]:
    """The likeliest home network first. Loopback is always there, ahead of any VPN.

    An unplugged adapter can keep its address, so the one known to be `in_use` leads its kind.
    """

    def order(adapter: Adapter) -> tuple[AdapterKind, bool, list[bool]]:
        ranges = [IPv4Address(adapter.address) not in home for home in _HOME_RANGES]
        return adapter.kind, adapter.address != in_use, ranges

    real = [adapter for adapter in found if adapter.kind is not AdapterKind.LOOPBACK]
    return sorted([*real, Adapter("lo", LOOPBACK, 8)], key=order)


def adapters() -> list[Adapter]:
    """The adapters that have an address now, ranked. Never empty."""
    if confined():
        return rank([])
    found = (
        Adapter(adapter.nice_name, ip.ip, ip.network_prefix)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )
    return rank(found, _routed_address())


def _routed_address() -> str | None:
    """The address that the system would send discovery from. Asking sends nothing."""
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect(("224.0.0.251", 5353))
            return str(probe.getsockname()[0])
    except OSError:
        return None


def nearby(ranked: list[Adapter]) -> list[str]:
    """The addresses on which neighbours are expected: the home network's, if there is one."""
    for kinds in ({AdapterKind.HOME}, {AdapterKind.VIRTUAL, AdapterKind.SELF_ASSIGNED}):
        if found := [adapter.address for adapter in ranked if adapter.kind in kinds]:
            return found
    return [LOOPBACK]
