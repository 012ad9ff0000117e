import pytest

from signalling.adapters import Adapter, AdapterKind, adapters, is_allowed, nearby, rank
from signalling.discovery import best_address

WIFI = Adapter("wlp3s0", "192.168.1.20", 24)
ETHERNET = Adapter("enp0s31f6", "10.0.0.7", 24)
DOCKER = Adapter("docker0", "172.17.0.1", 16)
VPN = Adapter("tun0", "192.168.200.6", 24)


@pytest.mark.parametrize(
    ("name", "address", "prefix", "kind"),
    [
        ("en0", "192.168.1.20", 24, AdapterKind.HOME),
        ("br0", "192.168.1.20", 24, AdapterKind.HOME),
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "172.20.10.2", 28, AdapterKind.HOME),
        ("utun3", "10.8.0.2", 24, AdapterKind.VPN),
        ("wg0", "10.8.0.2", 24, AdapterKind.VPN),
        ("TAP-Windows Adapter V9", "10.8.0.2", 24, AdapterKind.VPN),
        ("work", "10.8.0.2", 32, AdapterKind.VPN),
        ("mesh", "100.101.102.103", 10, AdapterKind.VPN),
        ("br-0123456789ab", "172.18.0.1", 16, AdapterKind.VIRTUAL),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", 24, AdapterKind.VIRTUAL),
        ("Hyper-V Virtual Ethernet Adapter", "172.22.0.1", 20, AdapterKind.VIRTUAL),
        ("eth0", "169.254.3.4", 16, AdapterKind.SELF_ASSIGNED),
    ],
)
def test_an_adapter_is_known_by_its_name_or_its_subnet(name, address, prefix, kind):
    assert Adapter(name, address, prefix).kind is kind


def test_the_home_network_comes_first_and_a_vpn_last():
    ranked = rank([VPN, DOCKER, ETHERNET, WIFI])
    assert ranked[:3] == [WIFI, ETHERNET, DOCKER]
    assert ranked[-1] == VPN
    assert nearby(ranked) == [WIFI.address, ETHERNET.address]


def test_the_adapter_in_use_leads_unless_it_is_a_vpn():
    assert rank([WIFI, ETHERNET, VPN], in_use=ETHERNET.address)[0] == ETHERNET
    assert rank([WIFI, ETHERNET, VPN], in_use=VPN.address)[0] == WIFI


@pytest.mark.parametrize("found", [[], [VPN]])
def test_with_no_home_network_loopback_is_offered_and_never_the_vpn(found):
    assert rank(found)[0].address == "127.0.0.1"
    assert nearby(rank(found)) == ["127.0.0.1"]


def test_a_guest_picks_the_hosts_address_on_its_own_subnet():
    announced = ["10.0.0.9", "172.17.0.1", "192.168.1.9"]
    assert best_address(announced, rank([DOCKER, WIFI])) == "192.168.1.9"
    assert best_address(announced, rank([DOCKER, ETHERNET])) == "10.0.0.9"


def test_confined_to_loopback_no_other_address_is_offered_or_allowed():
    assert [adapter.address for adapter in adapters()] == ["127.0.0.1"]
    assert is_allowed("127.0.0.1")
    assert not is_allowed(WIFI.address)


def test_only_the_address_of_one_machine_is_ever_allowed(monkeypatch):
    monkeypatch.delenv("LANTERN_NETWORK")
    assert is_allowed(WIFI.address)
    assert not any(map(is_allowed, ["0.0.0.0", "224.0.0.251", "255.255.255.255", "a.local", ""]))
