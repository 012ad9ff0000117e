"""The search of every order holds for two seats, and finds faults that are put in its way."""

import pytest

from lantern.protocol import endings
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Outcome, Reason
from tools.orders.__main__ import main
from tools.orders.search import Search

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("cheat", [0, 1])
def test_no_order_lets_one_of_two_seats_break_a_promise_and_every_ending_is_reached(cheat):
    search = Search(2, cheat)
    search.run()
    games = {table.seats[0].shown.game for table in search.reached}
    assert len({game.rounds for game in games if game.outcome is Outcome.COMPLETE}) == 2
    assert {game.ending.reason for game in games if game.ending} == {
        Reason.LEFT,
        Reason.NO_ANSWER,
        Reason.WITHHELD,
        Reason.INVALID_MESSAGE,
        Reason.FALSE_REVEAL,
        Reason.EQUIVOCATION,
    }


def test_two_honest_seats_finish_in_every_order():
    search = Search(2, None)
    search.run()
    last = list(search.reached)[-1]
    assert [seat.shown.game.outcome for seat in last.seats] == [Outcome.COMPLETE] * 2


def test_it_finds_a_seat_that_never_gives_up(monkeypatch, capsys):
    monkeypatch.setattr(Session, "_check_deadlines", lambda self: None)
    assert main(["--seats", "2"]) == 1
    assert capsys.readouterr().out.splitlines()[-2:] == [
        "2 seats, seat 0 cheats: a seat hangs",
        "Seat 1 hears nothing more until its time runs out.",
    ]


def test_it_finds_a_proof_against_the_wrong_seat(monkeypatch, capsys):
    faults = endings._faults
    monkeypatch.setattr(endings, "_faults", lambda *a: ((why, 1 - s) for why, s in faults(*a)))
    assert main(["--seats", "2"]) == 1
    assert "a fault is proven against an honest seat" in capsys.readouterr().out
