"""Honest seats agree on the tally, whatever is cut and whoever lies."""

import pytest
from msgspec.structs import replace

from lantern.net.link.stream import PAYLOAD_LIMIT
from lantern.net.lobby import base
from lantern.net.lobby.evening import Evening, proof_of
from lantern.net.lobby.messages import GAME_LIMIT, Lineup, Result, Stop, Vouch, as_payload
from lantern.net.lobby.tally import Account
from lantern.protocol.charter import draw_up
from lantern.protocol.messages import MESSAGE_LIMIT, RECEIPT_STEP
from lantern.protocol.snapshot import Outcome, Reason
from signalling.messages import encode
from signalling.problems import Cause
from tests.net.lobby.by_hand import LEVEL, WON
from tests.net.lobby.lying_host import abort
from tools.simulation.faults import Fault, Kind
from tools.simulation.lies import (
    made_up_game,
    send,
    signed_result,
    tell_a_false_evening,
    withhold,
)
from tools.simulation.world import LIMITS

BO_WINS, ANN_WINS = (LEVEL, WON, LEVEL), (WON, LEVEL, LEVEL)


@pytest.fixture
def table(empty):
    """Ann, Bo and Cy, in their first game."""
    empty.seat("Bo", "Cy")
    empty.start()
    return empty


def finish(table, *winners):
    """Ends the game with a result, goes back to the lobby, and gives the result's record."""
    table.finish(*winners or [1])
    table.reopen()
    return proof_of(table.host.session.conclusion)


def stop(table, seat):
    """The same with no result, and gives the game's charter."""
    table.stop(table.present[seat])
    table.reopen()
    return table.host.session.conclusion.charter


def agreed(table, copies=None):
    """The one tally that they all show: games, wins by name, and games with no result."""
    table.run(2)
    [tally] = {copy.status.tally for copy in copies or table.present}
    wins = {player.name: tally.wins[player.key] for player in tally.players}
    return tally.games, {name: count for name, count in wins.items() if count}, tally.no_result


def fool(table, *names):
    tell_a_false_evening(table.host, lambda guest: guest.person.name in names)


def test_every_seat_counts_wins_and_games_with_no_result_and_a_latecomer_learns_them(table):
    finish(table)
    table.start()
    stop(table, 1)
    table.start()
    finish(table, 0, 1)
    [di] = table.seat("Di")
    assert agreed(table) == (2, {"Ann": 1, "Bo": 2}, 1)
    entries, bo = di.status.tally.entries, table.present[1].online.me
    assert [(e.number, e.points) for e in entries] == [
        (1, BO_WINS),
        (2, None),
        (3, (WON, WON, LEVEL)),
    ]
    assert (entries[0].winners, di.status.tally.left) == ((bo,), {bo.key: 1})


def test_a_guest_who_leaves_unless_ahead_has_those_games_counted_too(table):
    for ahead in [True, False, False, True, False] * 2:
        finish(table) if ahead else stop(table, 1)
        table.start()
    assert agreed(table) == (4, {"Bo": 4}, 6)
    assert table.host.status.tally.left == {table.present[1].key: 6}


@pytest.mark.parametrize("unlucky", range(3))
@pytest.mark.parametrize("links", [1, 2])
def test_a_result_reaches_a_seat_that_missed_the_receipts(empty, unlucky, links):
    empty.seat("Bo", "Cy")
    cut = [seat for seat in range(3) if seat != unlucky][:links]
    empty.start(*(Fault(Kind.CUT_OUTWARD, s, 5, frozenset({unlucky}), RECEIPT_STEP) for s in cut))
    empty.finish(1)
    empty.run(1 if links == 1 else 14)
    assert agreed(empty) == (1, {"Bo": 1}, 0)
    # Over a sound link the receipts are passed on in time for the game itself.
    outcome = empty.present[unlucky].status.snapshot.game.outcome
    assert outcome is (Outcome.COMPLETE if links == 1 else Outcome.ABORTED)


@pytest.mark.parametrize("liar", [0, 2], ids=["host", "guest"])
def test_no_game_is_counted_twice_or_made_up_or_replayed_from_another_evening(table, liar):
    liar, real = table.present[liar], finish(table)
    first = next(table.host.lobby.evening.records())
    # The same keys and the same first head. Only Bo, who is honest, had another visit id.
    ann, bo, cy = first.seats
    earlier = replace(first, seats=(ann, replace(bo, visit_id="e" * 32), cy))
    charter = draw_up(earlier.players, (earlier.digest, *real.nonces[1:]), LIMITS)
    replayed = signed_result(charter, [copy.person.key for copy in table.present], ANN_WINS)
    lies = [real, replace(real, points=ANN_WINS), earlier, replayed]
    lies += [*made_up_game(liar, first.previous, 1), *made_up_game(liar, first.digest, 2)]
    [di] = table.seat("Di")
    honest = [copy for copy in table.present if copy is not liar]
    for copy in honest:
        send(liar, copy, *lies, *lies)
    assert di in honest and agreed(table, honest) == (1, {"Bo": 1}, 0)


def test_a_game_with_no_result_cannot_be_given_one_without_every_seats_signature(table):
    host, bo, cy = table.present
    charter, ann, puppet = stop(table, 0), host.person.key, cy.person.key
    nonces = [seat.nonce for seat in charter.seats[:2]]
    without_bo = draw_up((host.online.me, cy.online.me), nonces, LIMITS)
    send(host, bo, signed_result(charter, [ann, puppet, puppet], ANN_WINS))
    send(host, bo, signed_result(without_bo, [ann, puppet], (WON, LEVEL)))
    assert agreed(table) == (0, {}, 1)


def test_what_the_host_keeps_from_a_latecomer_the_earlier_guests_tell_it(table):
    withhold(table.host, Lineup, Result, Stop)
    finish(table)
    table.seat("Di")
    assert agreed(table) == (1, {"Bo": 1}, 0)


def test_latecomers_whom_the_host_tells_of_another_evening_take_the_earlier_guests_word(table):
    finish(table)
    fool(table, "Di", "Ed")
    latecomers = table.seat("Di", "Ed")
    assert agreed(table) == (1, {"Bo": 1}, 0)
    assert [guest.lobby.problem for guest in latecomers] == [None, None]


def test_a_latecomer_who_cannot_tell_whose_word_is_true_leaves_and_the_honest_guest_keeps_its_win(
    table,
):
    _, bo, puppet = table.present
    finish(table)
    withhold(puppet, Vouch)
    fool(table, "Di")
    [di] = table.seat("Di")
    send(puppet, di, Vouch(di.lobby.roster.seal, True))
    assert agreed(table, [bo]) == (1, {"Bo": 1}, 0)
    assert di.status.problem.cause is Cause.TWO_EVENINGS


def test_two_newcomers_who_are_told_different_evenings_do_not_stay_to_disagree(empty):
    fool(empty, "Cy")
    problems = {guest.lobby.problem for guest in empty.seat("Bo", "Cy")}
    assert {problem.cause for problem in problems if problem} == {Cause.TWO_EVENINGS}


def test_a_guest_leaves_a_host_that_rewrites_games_that_it_played_and_keeps_its_win(table):
    bo = table.present[1]
    fool(table, "Bo")
    finish(table)
    assert bo.status.problem.cause is Cause.TWO_EVENINGS
    assert agreed(table, [bo]) == (1, {"Bo": 1}, 0)


def test_a_guest_cannot_tell_a_latecomer_of_another_evening(table):
    _, bo, cy = table.present
    before_the_win = cy.lobby.roster.seal
    finish(table)
    withhold(cy, Vouch)
    [di] = table.seat("Di")
    lineup, won = made_up_game(cy, "f" * 64, 1)
    forged = replace(di.lobby.roster.seal, head=lineup.digest)
    send(cy, di, Vouch(before_the_win, True), Vouch(forged, True), lineup, won)
    assert agreed(table, [bo, di]) == (1, {"Bo": 1}, 0)
    table.run(4)
    assert di.status.seats[3].unlinked == (2,)


def test_a_guest_cannot_add_a_game_with_no_result_or_pin_one_on_another_as_a_fact(table):
    host, bo, cy = table.present
    finish(table)
    won = host.session.conclusion.charter
    table.start()
    left = stop(table, 2)
    table.start()
    nobodys = host.session._ledger.charter
    for copy in table.present:
        copy.lobby.session_ended(copy.status.snapshot.game, None)
    own_key = dict.fromkeys((bo.key, cy.key), cy.person.key)
    for charter in (won, left, nobodys):
        lies = (abort(charter, own_key, seat, Reason.LEFT, 1) for seat in (2, 1, 2, 1))
        send(cy, host, *map(proof_of, lies))
    table.run(1)
    [tally] = {host.lobby.evening.tally, bo.lobby.evening.tally}
    assert (tally.wins, tally.no_result, tally.left) == ({bo.key: 1}, 2, {cy.key: 1})
    assert tally.reports == {Account(cy.key, Reason.LEFT, bo.key): 1}


def test_a_table_closes_at_its_limit_of_games_with_every_win_kept(table, monkeypatch):
    monkeypatch.setattr(base, "GAME_LIMIT", 2)
    finish(table)
    table.start()
    finish(table)
    assert {copy.status.problem.cause for copy in table.present} == {Cause.GAME_LIMIT}
    assert agreed(table) == (2, {"Bo": 2}, 0)


def test_a_newcomer_takes_the_longest_evening_whole_and_no_longer_one(empty):
    records, head = [], "f" * 64
    for number in (1, *range(1, GAME_LIMIT + 1)):
        lineup, won = made_up_game(empty.host, head, number)
        records, head = [lineup, won, *records], lineup.digest
    evening = Evening(head)
    assert sum(map(evening.take, records)) == 2 * GAME_LIMIT
    assert evening.tally.wins == {empty.host.key: GAME_LIMIT}


def test_the_largest_abort_can_be_passed_on_in_one_payload(table):
    stop(table, 0)
    record = proof_of(table.host.session.conclusion)
    wrapping = len(as_payload(replace(record, nonces=("0" * 64,) * 8))) - len(encode(record.abort))
    assert wrapping + MESSAGE_LIMIT <= PAYLOAD_LIMIT
