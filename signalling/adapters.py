"""This machine's IPv4 addresses, and what kind of network each one leads to."""

import logging
import os
import re
import socket
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from ipaddress import IPv4Address, IPv4Interface, IPv4Network

import ifaddr
import psutil

LOOPBACK = "127.0.0.1"
SHARED_RANGE = IPv4Network("100.64.0.0/10")
"""Tailscale's addresses come from here, and so do those of some Wi-Fi networks."""

# Linux and macOS give an adapter's short name, and Windows its description.
_TUNNEL_NAME = re.compile(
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
_HOME_RANGES = [IPv4Network(r) for r in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Kept for documentation (RFC 5737), so only a default route leads there.
_FAR_AWAY = "203.0.113.1"

_logger = logging.getLogger(__name__)
_last_found: list["NetworkAdapter"] = []


class AdapterKind(IntEnum):
    """In the order that a host offers them."""

    HOME = 0
    CABLE = 1
    """No router handed out this address, as when two computers share a cable."""
    HOTSPOT = 2
    """This machine has the router's address. An unknown kind of virtual network looks the same."""
    TUNNEL = 3
    """Between homes, or to an office or a VPN service: they all look alike."""
    VIRTUAL = 4
    LOOPBACK = 5


@dataclass(frozen=True, slots=True)
class NetworkAdapter:
    """One IPv4 address of one of this machine's network interfaces."""

    name: str
    address: str
    prefix: int
    is_point_to_point: bool = False
    has_default_route: bool = False

    @property
    def kind(self) -> AdapterKind:
        address = IPv4Address(self.address)
        if address.is_loopback:
            return AdapterKind.LOOPBACK
        # A home network has room for neighbours. Some tunnels pose as Ethernet in all but name.
        if self.is_point_to_point or self.prefix > 30 or _TUNNEL_NAME.search(self.name):
            return AdapterKind.TUNNEL
        # Hyper-V gives a virtual name to the real network, when that is shared with its machines.
        if _VIRTUAL_NAME.search(self.name) and not self.has_default_route:
            return AdapterKind.VIRTUAL
        if address.is_link_local:
            return AdapterKind.CABLE
        if address == self._subnet[1] and not self.has_default_route:
            return AdapterKind.HOTSPOT
        return AdapterKind.HOME

    def reaches(self, host: str) -> bool:
        """Whether the host is on this adapter's own network."""
        is_mesh = self.kind is AdapterKind.TUNNEL and IPv4Address(self.address) in SHARED_RANGE
        return IPv4Address(host) in (SHARED_RANGE if is_mesh else self._subnet)

    @property
    def _subnet(self) -> IPv4Network:
        return IPv4Interface((self.address, self.prefix)).network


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


def rank(found: Iterable[NetworkAdapter]) -> list[NetworkAdapter]:
    """The one that guests can most likely reach comes first. Loopback is always there, last."""

    def order(adapter: NetworkAdapter) -> tuple[AdapterKind, bool, list[bool]]:
        ranges = [IPv4Address(adapter.address) not in home for home in _HOME_RANGES]
        return adapter.kind, not adapter.has_default_route, ranges

    real = [adapter for adapter in found if adapter.kind is not AdapterKind.LOOPBACK]
    return sorted([*real, NetworkAdapter("lo", LOOPBACK, 8)], key=order)


def adapters() -> list[NetworkAdapter]:
    """The adapters that are connected now, ranked, or the last known if the system won't say."""
    if confined():
        return rank([])
    try:
        _last_found[:] = _connected()
    except Exception:
        # An adapter that comes or goes in mid-listing raises a different error on each system.
        _logger.debug("The adapters can't be listed", exc_info=True)
    return rank(_last_found)


def _connected() -> Iterator[NetworkAdapter]:
    """An unplugged cable or an idle bridge can keep its address, so the carrier is asked for."""
    states, routed = psutil.net_if_stats(), _source_for(_FAR_AWAY)
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            state = states.get(ip.nice_name)
            if isinstance(ip.ip, str) and (state is None or state.isup):
                yield NetworkAdapter(
                    adapter.nice_name,
                    ip.ip,
                    ip.network_prefix,
                    is_point_to_point=state is not None and "pointopoint" in state.flags,
                    has_default_route=ip.ip == routed,
                )


def _source_for(host: str) -> str | None:
    """The address that the system would send from. Asking sends nothing."""
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect((host, 9))
            return str(probe.getsockname()[0])
    except OSError:
        return None


def leading_to(host: str, ranked: Sequence[NetworkAdapter]) -> NetworkAdapter | None:
    """The adapter on the host's network, or with a route to it other than the default one."""
    if sharing := next((adapter for adapter in ranked if adapter.reaches(host)), None):
        return sharing
    source = _source_for(host)
    return next((a for a in ranked if a.address == source and not a.has_default_route), None)


def tunnels_used(local: str, remote: str, ranked: Sequence[NetworkAdapter]) -> frozenset[str]:
    """The addresses of the tunnels that a connection between these two ends arrived by."""
    ends = [adapter for adapter in ranked if adapter.address == local]
    # Most systems take a packet for any of their addresses on any adapter.
    route = leading_to(remote, ranked)
    return frozenset(a.address for a in (*ends, route) if a and a.kind is AdapterKind.TUNNEL)


def nearby(ranked: Sequence[NetworkAdapter]) -> list[str]:
    """The addresses on which neighbours are expected, or else those for this machine alone."""
    local = _addresses(ranked, AdapterKind.HOME, AdapterKind.CABLE, AdapterKind.HOTSPOT)
    return local or _addresses(ranked, AdapterKind.VIRTUAL) or [LOOPBACK]


def nearby_and_tunnels(ranked: Sequence[NetworkAdapter]) -> list[str]:
    """The addresses on which another player might be met."""
    return [*nearby(ranked), *_addresses(ranked, AdapterKind.TUNNEL)]


def _addresses(ranked: Sequence[NetworkAdapter], *kinds: AdapterKind) -> list[str]:
    return [adapter.address for adapter in ranked if adapter.kind in kinds]


def best_address(hosts: Sequence[str], ranked: Sequence[NetworkAdapter]) -> str:
    """Of one machine's addresses, the first that shares a network with this machine, if any does.

    Every machine with Docker is 172.17.0.1, so an address of our own is the last resort.
    """
    own = {adapter.address for adapter in ranked}
    return min(hosts, key=lambda host: (host in own, not any(a.reaches(host) for a in ranked)))
