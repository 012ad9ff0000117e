import pytest

from lantern.net.notes import Report
from lantern.net.seating import STUCK_AFTER, Seat, Seating

ANN, BO, CY = KEYS = "a" * 64, "b" * 64, "c" * 64


def report(key, linked=KEYS, ready=True, revision=0):
    return Report(revision, ready, key[0] * 64, frozenset(linked) - {key})


@pytest.fixture
def seating():
    seating = Seating(ANN, Seat("Ann", "0" * 32))
    seating.guests[BO] = Seat("Bo", "1" * 32, report=report(BO))
    seating.guests[CY] = Seat("Cy", "2" * 32, report=report(CY))
    return seating


def test_the_nonces_come_in_seat_order_once_all_agree(seating):
    assert seating.nonces(report(ANN)) == ["a" * 64, "b" * 64, "c" * 64]


@pytest.mark.parametrize(
    "lagging", [None, report(CY, ready=False), report(CY, linked=[ANN]), report(CY, revision=9)]
)
def test_one_seat_that_lags_holds_the_start(seating, lagging):
    seating.guests[CY].report = lagging
    assert seating.nonces(report(ANN)) is None


def test_a_link_counts_only_if_both_ends_hear_it_and_is_named_after_a_while(seating):
    seating.guests[CY].report = report(CY, linked=[ANN])
    roster = seating.send_roster(1, report(ANN), now=100)
    assert [member.unlinked for member in roster.members] == [(), (2,), (1,)]
    assert roster.stuck is None
    assert seating.send_roster(1, report(ANN), now=100 + STUCK_AFTER).stuck == (1, 2)


def test_news_of_links_is_paced_but_the_last_link_and_readiness_go_at_once(seating):
    own = report(ANN)
    seating.guests[CY].report = report(CY, linked=[])
    seating.send_roster(1, own, now=0)
    assert not seating.is_due(own, now=1)
    seating.guests[CY].report = report(CY, linked=[ANN])
    assert not seating.is_due(own, now=0.1)
    assert seating.is_due(own, now=1)
    assert seating.is_due(report(ANN, ready=False), now=0.1)
    seating.guests[CY].report = report(CY)
    assert seating.is_due(own, now=0.1)
