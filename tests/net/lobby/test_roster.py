import pytest

from lantern.net.lobby.messages import Report, Seal
from lantern.net.lobby.roster import LINKING_PACE, STUCK_AFTER, Rosters, Visitor
from lantern.protocol.looks import BY_SEAT
from lantern.protocol.snapshot import Player

ANN, BO, CY = KEYS = "a" * 64, "b" * 64, "c" * 64
LOOKS = dict(zip(KEYS, BY_SEAT, strict=False))
SEAL = Seal(1, ANN, ())


def table(cy_hears=KEYS, ready=True):
    def visitor(key, linked):
        report = Report(0, ready, key, frozenset(linked) - {key})
        return Visitor(Player("Sam", key), key[:32], report=report)

    return [visitor(ANN, KEYS), visitor(BO, KEYS), visitor(CY, cy_hears)]


@pytest.fixture
def rosters():
    return Rosters()


def test_a_link_counts_only_if_both_ends_hear_it_and_is_named_after_a_while(rosters):
    roster = rosters.draw_up(SEAL, 0, table([ANN]), LOOKS, now=100)
    assert [member.unlinked for member in roster.members] == [(), (2,), (1,)]
    assert roster.stuck is None
    assert rosters.draw_up(SEAL, 0, table([ANN]), LOOKS, now=100 + STUCK_AFTER).stuck == (1, 2)


def test_news_of_links_is_paced_but_the_last_link_and_readiness_go_at_once(rosters):
    def is_sent(seated, now):
        return rosters.take_if_due(rosters.draw_up(SEAL, 0, seated, LOOKS, now), now)

    assert is_sent(table([]), now=0)
    assert not is_sent(table([]), now=LINKING_PACE)
    assert is_sent(table([BO]), now=LINKING_PACE)
    assert not is_sent(table([ANN]), now=LINKING_PACE + 0.1)
    assert is_sent(table([ANN], ready=False), now=LINKING_PACE + 0.1)
    assert is_sent(table(ready=False), now=LINKING_PACE + 0.2)
