"""Honest seats agree on the tally, whatever is cut and whoever lies."""

import pytest
from msgspec.structs import replace

from lantern.net.link.stream import PAYLOAD_LIMIT
from lantern.net.lobby import base
from lantern.net.lobby.effects import Receipts
from lantern.net.lobby.evening import Evening, proof_of
from lantern.net.lobby.messages import GAME_LIMIT, EveningRecord, Lineup, Seated, Vouch, as_payload
from lantern.net.lobby.tally import Account
from lantern.protocol.charter import Limits, draw_up
from lantern.protocol.messages import MESSAGE_LIMIT
from lantern.protocol.snapshot import Reason
from signalling.messages import encode
from signalling.problems import Cause
from tests.net.lobby.world import NO_RESULT, World, abort, result

BO_WINS, ANN_WINS = (900, 1100, 800), (1200, 900, 800)


@pytest.fixture
def world():
    """Ann, Bo and Cy, in their first session."""
    world = World()
    world.seat("Bo", "Cy")
    world.start()
    return world


def finish(world, points=BO_WINS):
    """Ends the session with a result, goes back to the lobby, and gives the result's record."""
    conclusion = result(world.charter, world.keys, points)
    world.finish(conclusion=conclusion)
    world.reopen()
    return proof_of(conclusion)


def stop(world, seat, reason, about):
    world.finish(conclusion=abort(world.charter, world.keys, seat, reason, about))
    world.reopen()


def agreed(world, lobbies=None):
    """The one tally that they all show: games, wins by name, and games with no result."""
    world.run(2)
    [tally] = {lobby.evening.tally for lobby in lobbies or world.lobbies}
    wins = {player.name: tally.wins[player.key] for player in tally.players}
    return tally.games, {name: count for name, count in wins.items() if count}, tally.no_result


def made_up(world, previous, number):
    """A game that the host won, against a key of its own."""
    players = world.host.me, world.player("Bo")
    seats = (Seated(p.key, p.name, "0" * 32, look) for look, p in enumerate(players))
    lineup = Lineup(number, previous, tuple(seats))
    charter = draw_up(players, (lineup.digest, "0" * 64), Limits())
    return lineup, proof_of(result(charter, world.keys, (2000, 500)))


def test_every_seat_counts_wins_and_games_with_no_result_and_a_latecomer_learns_them(world):
    finish(world)
    world.start()
    stop(world, 1, Reason.LEFT, 1)
    world.start()
    finish(world, (990, 990, 980))
    [di] = world.seat("Di")
    assert agreed(world) == (2, {"Ann": 1, "Bo": 2}, 1)
    entries, bo = di.evening.tally.entries, world.lobbies[1].me
    assert [(e.number, e.points) for e in entries] == [
        (1, BO_WINS),
        (2, None),
        (3, (990, 990, 980)),
    ]
    assert (entries[0].winners, di.evening.tally.left) == ((bo,), {bo.key: 1})


def test_a_guest_who_leaves_unless_ahead_has_those_games_counted_too(world):
    for ahead in [True, False, False, True, False] * 2:
        finish(world) if ahead else stop(world, 1, Reason.LEFT, 1)
        world.start()
    assert agreed(world) == (4, {"Bo": 4}, 6)
    assert world.host.evening.tally.left == {world.lobbies[1].me.key: 6}


@pytest.mark.parametrize("lucky", range(3))
def test_a_result_that_only_one_seat_got_reaches_the_others(world, lucky):
    for seat, lobby in enumerate(world.lobbies):
        waited = abort(world.charter, world.keys, seat, Reason.WITHHELD, (seat + 1) % 3)
        conclusion = result(world.charter, world.keys, BO_WINS) if seat == lucky else waited
        world.do(lobby, lobby.session_ended(NO_RESULT, conclusion))
    assert agreed(world) == (1, {"Bo": 1}, 0)
    assert {lobby for lobby, e in world.log if isinstance(e, Receipts)} == set(world.lobbies)


def test_how_a_game_ended_is_kept_if_it_comes_before_word_of_its_start():
    world = World()
    bo, cy = world.seat("Bo", "Cy")
    world.get_ready()
    world.do(world.host, world.host.start())
    world.send(cy, bo, proof_of(abort(world.charter, world.keys, 2, Reason.LEFT, 2)))
    world.run(1)
    world.finish()
    assert bo.evening.tally.left == {cy.me.key: 1}


@pytest.mark.parametrize("liar", [0, 2], ids=["host", "guest"])
def test_no_game_is_counted_twice_or_made_up_or_replayed_from_another_evening(world, liar):
    # The same keys and the same first head. Only Bo, who is honest, has a new visit id.
    earlier = World()
    guests = [earlier.arrive(earlier.player(name)) for name in ("Bo", "Cy")]
    guests[0].visit_id = "e" * 32
    earlier.cut(0)
    earlier.run(3)
    for guest in guests:
        earlier.do(earlier.host, earlier.host.admit(guest.me.key))
    earlier.run(2)
    earlier.start()
    assert earlier.charter.players == world.charter.players
    finish(earlier, ANN_WINS)

    real = finish(world)
    first = next(world.host.evening.records())
    forged = replace(real, points=ANN_WINS)
    lies = [real, forged, *earlier.host.evening.records()]
    lies += [*made_up(world, first.previous, 1), *made_up(world, first.digest, 2)]
    [di] = world.seat("Di")
    honest = [lobby for lobby in world.lobbies if lobby is not world.lobbies[liar]]
    for lobby in honest:
        world.send(world.lobbies[liar], lobby, *lies, *lies)
    assert di in honest and agreed(world, honest) == (1, {"Bo": 1}, 0)


def test_a_game_with_no_result_cannot_be_given_one_without_every_seats_signature(world):
    host, bo, cy = world.lobbies
    charter = world.charter
    stop(world, 0, Reason.LEFT, 0)
    all_but_bo = {**world.keys, bo.me.key: world.keys[cy.me.key]}
    without_bo = draw_up((host.me, cy.me), [seat.nonce for seat in charter.seats[:2]], Limits())
    lies = result(charter, all_but_bo, ANN_WINS), result(without_bo, world.keys, (1200, 900))
    world.send(host, bo, *map(proof_of, lies))
    assert agreed(world) == (0, {}, 1)


def test_what_the_host_keeps_from_a_latecomer_the_earlier_guests_tell_it(world):
    world.withholds = lambda lobby, message: (
        lobby is world.host and isinstance(message, EveningRecord)
    )
    finish(world)
    world.seat("Di")
    assert agreed(world) == (1, {"Bo": 1}, 0)


def tell_a_false_evening(world, *latecomers):
    """From now on the host seals, for these guests alone, an evening of one game that it won."""
    lineup, won = made_up(world, "f" * 64, 1)
    hand, sign = world._hand, world.keys[world.host.me.key].sign

    def lie(guest, message):
        if guest.me.name not in latecomers or not hasattr(message, "seal"):
            return hand(guest, message)
        seal = replace(message.seal, head=lineup.digest)
        roster = replace(message, head=seal.head, signature=sign(seal.signed_bytes))
        world.do(guest, hand(guest, roster))
        world.send(world.host, guest, lineup, won)
        return []

    world._hand = lie


def test_latecomers_whom_the_host_tells_of_another_evening_take_the_earlier_guests_word(world):
    finish(world)
    tell_a_false_evening(world, "Di", "Ed")
    latecomers = world.seat("Di", "Ed")
    assert agreed(world) == (1, {"Bo": 1}, 0)
    assert [guest.problem for guest in latecomers] == [None, None]


def test_a_latecomer_who_cannot_tell_whose_word_is_true_leaves_and_the_honest_guest_keeps_its_win(
    world,
):
    _, bo, puppet = world.lobbies
    finish(world)
    world.withholds = lambda lobby, message: lobby is puppet and isinstance(message, Vouch)
    tell_a_false_evening(world, "Di")
    [di] = world.seat("Di")
    world.send(puppet, di, Vouch(di.roster.seal, True))
    assert di.problem.cause is Cause.TWO_EVENINGS
    assert agreed(world, [bo]) == (1, {"Bo": 1}, 0)


def test_two_newcomers_who_are_told_different_evenings_do_not_stay_to_disagree():
    world = World()
    tell_a_false_evening(world, "Cy")
    guests = world.seat("Bo", "Cy")
    assert {guest.problem.cause for guest in guests if guest.problem} == {Cause.TWO_EVENINGS}


def test_a_guest_leaves_a_host_that_rewrites_games_that_it_played_and_keeps_its_win(world):
    bo = world.lobbies[1]
    tell_a_false_evening(world, "Bo")
    finish(world)
    assert bo.problem.cause is Cause.TWO_EVENINGS
    assert agreed(world, [bo]) == (1, {"Bo": 1}, 0)


def test_a_guest_cannot_tell_a_latecomer_of_another_evening(world):
    _, bo, cy = world.lobbies
    before_the_win = cy.roster.seal
    finish(world)
    world.withholds = lambda lobby, message: lobby is cy and isinstance(message, Vouch)
    [di] = world.seat("Di")
    lineup, won = made_up(world, "f" * 64, 1)
    forged = replace(di.roster.seal, head=lineup.digest)
    world.send(cy, di, Vouch(before_the_win, True), Vouch(forged, True), lineup, won)
    assert agreed(world, [bo, di]) == (1, {"Bo": 1}, 0)
    world.run(4)
    assert di.members[3].unlinked == (2,)


def test_a_guest_cannot_add_a_game_with_no_result_or_pin_one_on_another_as_a_fact(world):
    host, bo, cy = world.lobbies
    won = world.charter
    finish(world)
    world.start()
    left = world.charter
    stop(world, 2, Reason.LEFT, 2)
    world.start()
    unsigned = world.charter
    world.finish()
    as_bo = {bo.me.key: world.keys[cy.me.key]}
    for charter in (won, left, unsigned):
        lies = (
            abort(charter, world.keys, 2, Reason.LEFT, 1),
            abort(charter, as_bo, 1, Reason.LEFT, 1),
        )
        world.send(cy, host, *map(proof_of, lies * 2))
    assert agreed(world, [host, bo]) == (1, {"Bo": 1}, 2)
    assert bo.evening.tally.left == {cy.me.key: 1}
    assert bo.evening.tally.reports == {Account(cy.me.key, Reason.LEFT, bo.me.key): 1}


def test_a_table_closes_at_its_limit_of_games_with_every_win_kept(world, monkeypatch):
    monkeypatch.setattr(base, "GAME_LIMIT", 2)
    finish(world)
    world.start()
    world.finish(conclusion=result(world.charter, world.keys, BO_WINS))
    for lobby in world.lobbies:
        world.do(lobby, lobby.play_again())
        assert lobby.problem.cause is Cause.GAME_LIMIT
    assert agreed(world) == (2, {"Bo": 2}, 0)


def test_a_newcomer_takes_the_longest_evening_whole_and_no_longer_one(world):
    records, head = [], "f" * 64
    for number in (1, *range(1, GAME_LIMIT + 1)):
        lineup, won = made_up(world, head, number)
        records, head = [lineup, won, *records], lineup.digest
    evening = Evening(head)
    assert sum(map(evening.take, records)) == 2 * GAME_LIMIT
    assert evening.tally.wins == {world.host.me.key: GAME_LIMIT}


def test_the_largest_abort_can_be_passed_on_in_one_payload(world):
    record = proof_of(abort(world.charter, world.keys, 0, Reason.LEFT, 0))
    wrapping = len(as_payload(replace(record, nonces=("0" * 64,) * 8))) - len(encode(record.abort))
    assert wrapping + MESSAGE_LIMIT <= PAYLOAD_LIMIT
