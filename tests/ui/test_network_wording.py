import pytest

from lantern.ui.wording.network import explain
from signalling.adapters import Adapter, rank
from signalling.invite import Address, Typo
from signalling.messages import Dismissal
from signalling.problems import Cause, Problem

HOST = Address("192.168.1.20")
WIFI = Adapter("wlan0", "192.168.1.7", 24)
OTHER_WIFI = Adapter("wlan0", "192.168.179.7", 24)
VPN = Adapter("wg0", "10.8.0.2", 24)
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
    message = explain(Problem(failure, HOST, adapters=tuple(rank(found))), platform)
    assert [cause for cause in CAUSES if cause in message] == named
    assert "192.168.1.20" in message
    assert "game may have started" in message


def test_every_cause_has_words_of_its_own():
    causes = [*Cause, *Dismissal, *Typo]
    assert len({explain(Problem(cause, HOST, adapters=(WIFI,))) for cause in causes}) == len(causes)


def test_a_typing_mistake_is_called_one():
    assert all("looks mistyped" in explain(Problem(typo)) for typo in Typo)


def test_a_version_mismatch_says_who_should_update():
    assert "You need to update" in explain(Problem(Cause.OTHER_VERSION, number=2))
    assert "The host needs to update" in explain(Problem(Cause.OTHER_VERSION, number=0))
