import pytest

from lantern.net import advice
from signalling.adapters import Adapter, rank
from signalling.dialler import Failure
from signalling.invite import Address
from signalling.messages import Farewell

HOST = Address("192.168.1.20")
WIFI = Adapter("wlan0", "192.168.1.7", 24)
OTHER_WIFI = Adapter("wlan0", "192.168.179.7", 24)
VPN = Adapter("wg0", "10.8.0.2", 24)
CAUSES = ["firewall", "Public", "Local Network", "VPN", "isolate", "another network", "not on any"]


@pytest.mark.parametrize(
    ("failure", "found", "platform", "named"),
    [
        (Failure.REFUSED, [WIFI, VPN], "linux", []),
        (Failure.SILENT, [WIFI], "win32", ["firewall", "Public", "isolate"]),
        (Failure.SILENT, [WIFI, VPN], "linux", ["firewall", "Public", "VPN", "isolate"]),
        (Failure.SILENT, [OTHER_WIFI], "linux", ["another network"]),
        (Failure.UNREACHABLE, [WIFI], "linux", ["isolate"]),
        (Failure.UNREACHABLE, [WIFI], "darwin", ["Local Network", "isolate"]),
        (Failure.UNREACHABLE, [], "linux", ["not on any"]),
    ],
)
def test_a_failed_join_names_the_likely_causes_and_no_others(failure, found, platform, named):
    message = advice.no_table(failure, HOST, rank(found), platform)
    assert [cause for cause in CAUSES if cause in message] == named
    assert "192.168.1.20" in message
    assert "game may have started" in message


def test_every_way_of_hanging_up_has_words_of_its_own():
    assert len({advice.farewell(reason) for reason in [*Farewell, None]}) == len(Farewell) + 1


def test_a_version_mismatch_says_who_should_update():
    assert "You need to update" in advice.other_version(2)
    assert "The host needs to update" in advice.other_version(0)
