import pytest

from lantern.ui.wording.joining import invite_advice, link_advice
from lantern.ui.wording.network import explain
from signalling.adapters import NetworkAdapter, rank
from signalling.entry import Typo
from signalling.invite import Address
from signalling.messages import Dismissal
from signalling.problems import Cause, Problem

HOST = Address("192.168.1.20")
WIFI = NetworkAdapter("wlan0", "192.168.1.7", 24)
OTHER_WIFI = NetworkAdapter("wlan0", "192.168.179.7", 24)
VPN = NetworkAdapter("wg0", "10.8.0.2", 24)
CAUSES = ["firewall", "Public", "Local Network", "VPN", "isolate", "another network", "not on any"]


@pytest.mark.parametrize(
    ("failure", "found", "platform", "named"),
    [
        (Cause.REFUSED, [WIFI, VPN], "linux", []),
        (Cause.SILENT, [WIFI], "win32", ["firewall", "Public", "isolate"]),
        (Cause.SILENT, [WIFI, VPN], "linux", ["firewall", "Public", "VPN", "isolate"]),
        (Cause.SILENT, [OTHER_WIFI], "linux", ["another network"]),
        (Cause.UNREACHABLE, [WIFI], "linux", ["isolate"]),
        (Cause.UNREACHABLE, [WIFI], "darwin", ["Local Network", "isolate"]),
        (Cause.UNREACHABLE, [], "linux", ["not on any"]),
    ],
)
def test_a_failed_join_names_the_likely_causes_and_no_others(failure, found, platform, named):
    via = WIFI if WIFI in found else None
    message = explain(Problem(failure, HOST, adapters=tuple(rank(found)), via=via), platform)
    assert [cause for cause in CAUSES if cause in message] == named
    assert "192.168.1.20" in message
    assert "game may have started" in message


def test_every_cause_has_words_of_its_own():
    causes = [*Cause, *Dismissal, *Typo]
    messages = {explain(Problem(cause, HOST, adapters=(WIFI,), via=WIFI)) for cause in causes}
    assert len(messages) == len(causes)


def test_a_typing_mistake_is_called_one():
    mistakes = set(Typo) - {Typo.IPV6, Typo.SEVERAL, Typo.TOO_LONG}
    assert all("mistyped" in explain(Problem(typo)) for typo in mistakes)
    assert "IPv6 isn’t supported" in explain(Problem(Typo.IPV6))


@pytest.mark.parametrize(
    ("host", "via", "advised"),
    [
        ("10.8.0.1", VPN, "connected at both ends"),
        ("100.70.1.2", None, "connect to the host’s tunnel"),
        ("93.184.0.9", None, "use a private tunnel"),
        ("192.168.1.20", WIFI, "ask for the code of their tunnel"),
        ("169.254.1.2", NetworkAdapter("eth0", "169.254.9.9", 16), "Check the cable"),
        ("172.17.0.2", NetworkAdapter("docker0", "172.17.0.1", 16), "virtual machines"),
    ],
)
def test_the_advice_fits_the_kind_of_address(host, via, advised):
    assert advised in explain(Problem(Cause.SILENT, Address(host), adapters=(WIFI, VPN), via=via))


def test_seats_that_meet_on_a_tunnel_are_not_told_to_turn_it_off():
    assert "turn off any VPN" in link_advice(WIFI)
    assert "turn off" not in link_advice(VPN) and "tunnel" in invite_advice(VPN)


def test_a_version_mismatch_says_who_should_update():
    assert "You need to update" in explain(Problem(Cause.OTHER_VERSION, number=3))
    assert "The host needs to update" in explain(Problem(Cause.OTHER_VERSION, number=1))
