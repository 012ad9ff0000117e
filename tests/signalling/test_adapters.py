from dataclasses import replace

import psutil
import pytest

from signalling.adapters import (
    AdapterKind,
    NetworkAdapter,
    adapters,
    best_address,
    is_allowed,
    nearby,
    nearby_and_tunnels,
    rank,
)

WIFI = NetworkAdapter("wlp3s0", "192.168.1.20", 24)
ETHERNET = NetworkAdapter("enp0s31f6", "10.0.0.7", 24)
CABLE = NetworkAdapter("eth1", "169.254.3.4", 16)
DOCKER = NetworkAdapter("docker0", "172.17.0.1", 16)
TUNNEL = NetworkAdapter("tun0", "192.168.200.6", 24)
TAILSCALE = NetworkAdapter("Tailscale Tunnel", "100.101.102.103", 32)
HYPER_V = "Hyper-V Virtual Ethernet NetworkAdapter"


def routed(adapter):
    return replace(adapter, has_default_route=True)


@pytest.mark.parametrize(
    ("adapter", "kind"),
    [
        (NetworkAdapter("en0", "192.168.1.20", 24), AdapterKind.HOME),
        (NetworkAdapter("br0", "192.168.1.20", 24), AdapterKind.HOME),
        (NetworkAdapter("Intel(R) Wi-Fi 6 AX201 160MHz", "172.20.10.2", 28), AdapterKind.HOME),
        (NetworkAdapter("wlan0", "100.64.1.7", 24), AdapterKind.HOME),
        (NetworkAdapter("en0", "100.110.20.7", 10), AdapterKind.HOME),
        (routed(NetworkAdapter("en0", "192.168.1.1", 24)), AdapterKind.HOME),
        (routed(NetworkAdapter(HYPER_V, "192.168.1.20", 24)), AdapterKind.HOME),
        (CABLE, AdapterKind.CABLE),
        (NetworkAdapter("wlan0", "10.42.0.1", 24), AdapterKind.HOTSPOT),
        (NetworkAdapter("utun3", "10.8.0.2", 24), AdapterKind.TUNNEL),
        (NetworkAdapter("ztabcdef12", "10.147.17.5", 24), AdapterKind.TUNNEL),
        (
            routed(NetworkAdapter("TAP-Windows NetworkAdapter V9", "10.8.0.2", 24)),
            AdapterKind.TUNNEL,
        ),
        (NetworkAdapter("work", "10.8.0.2", 32), AdapterKind.TUNNEL),
        (NetworkAdapter("mesh", "100.101.102.103", 10, is_point_to_point=True), AdapterKind.TUNNEL),
        (NetworkAdapter("br-0123456789ab", "172.18.0.1", 16), AdapterKind.VIRTUAL),
        (
            NetworkAdapter("VirtualBox Host-Only Ethernet NetworkAdapter", "192.168.56.1", 24),
            AdapterKind.VIRTUAL,
        ),
        (NetworkAdapter(HYPER_V, "172.22.0.1", 20), AdapterKind.VIRTUAL),
    ],
)
def test_an_adapter_is_judged_by_its_link_its_route_its_subnet_and_its_name(adapter, kind):
    assert adapter.kind is kind


def test_the_networks_where_guests_are_likeliest_come_first():
    ranked = rank([DOCKER, TUNNEL, CABLE, ETHERNET, WIFI])
    assert ranked[:-1] == [WIFI, ETHERNET, CABLE, TUNNEL, DOCKER]
    assert nearby(ranked) == [WIFI.address, ETHERNET.address, CABLE.address]
    assert nearby_and_tunnels(ranked) == [*nearby(ranked), TUNNEL.address]


def test_the_adapter_with_the_default_route_leads_unless_it_is_a_tunnel():
    assert rank([WIFI, routed(ETHERNET), TUNNEL])[0].name == ETHERNET.name
    assert rank([WIFI, ETHERNET, routed(TUNNEL)])[0] == WIFI


def test_with_no_network_loopback_is_offered():
    assert [rank([])[0].address] == nearby(rank([])) == ["127.0.0.1"]


@pytest.mark.parametrize(
    ("announced", "found", "best"),
    [
        (["10.0.0.9", "172.17.0.1", "192.168.1.9"], [DOCKER, WIFI], "192.168.1.9"),
        (["172.17.0.1", "192.168.1.9", "10.0.0.9"], [DOCKER, ETHERNET], "10.0.0.9"),
        (["172.17.0.1", "192.168.2.9"], [DOCKER, WIFI], "192.168.2.9"),
        (["100.70.1.2", "192.168.1.9"], [TAILSCALE, WIFI], "100.70.1.2"),
        (["100.70.1.2", "192.168.1.9"], [WIFI], "192.168.1.9"),
        ([WIFI.address, DOCKER.address], [DOCKER, WIFI], WIFI.address),
    ],
)
def test_a_guest_picks_the_first_address_on_a_network_of_its_own_but_not_itself(
    announced, found, best
):
    assert best_address(announced, rank(found)) == best


def test_confined_to_loopback_no_other_address_is_offered_or_allowed():
    assert [adapter.address for adapter in adapters()] == ["127.0.0.1"]
    assert is_allowed("127.0.0.1")
    assert not is_allowed(WIFI.address)


def test_only_the_address_of_one_machine_is_ever_allowed(monkeypatch):
    monkeypatch.delenv("LANTERN_NETWORK")
    assert is_allowed(WIFI.address)
    assert not any(map(is_allowed, ["0.0.0.0", "224.0.0.251", "255.255.255.255", "a.local", ""]))


@pytest.mark.parametrize("error", [OSError, RuntimeError, psutil.AccessDenied])
def test_when_the_system_will_not_list_the_adapters_the_last_list_stands(monkeypatch, error):
    def fail():
        raise error

    wifi = NetworkAdapter("wlan0", "192.168.1.7", 24)
    monkeypatch.delenv("LANTERN_NETWORK")
    monkeypatch.setattr("signalling.adapters._last_found", [])
    with monkeypatch.context() as working:
        working.setattr("signalling.adapters._connected", lambda: [wifi])
        before = adapters()
    monkeypatch.setattr(psutil, "net_if_stats", fail)
    assert adapters() == before and wifi in before
