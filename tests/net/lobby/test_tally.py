"""What is counted from a table's games, and which of a seat's aborts all keep."""

import hashlib

import pytest
from msgspec.structs import replace

from lantern.net.lobby.evening import Evening, proof_of
from lantern.net.lobby.messages import Result, Seal, Seated, Stop
from lantern.net.lobby.tally import Account, TalliedGame, Tally
from lantern.protocol.canonical import encode
from lantern.protocol.looks import BY_SEAT
from lantern.protocol.messages import MESSAGE_LIMIT
from lantern.protocol.snapshot import Player, Reason
from tests.net.lobby.lying_host import KEY, LOOK, ORIGIN, charter_of, made_up, stopped, won_by

ANN, CY = KEY["Ann"], KEY["Cy"]
FIRST = made_up(1, ORIGIN)


def evening_of(*records):
    evening = Evening(FIRST.digest)
    return evening, [evening.take(record) for record in (FIRST, *records)][1:]


def test_a_result_gives_its_entry_the_session_the_points_and_the_looks():
    evening, _ = evening_of(proof_of(won_by(1, FIRST)))
    session, looks = charter_of(FIRST).session, (LOOK["Ann"], LOOK["Cy"])
    entry = TalliedGame(1, FIRST.players, session, (900, 1100), (), FIRST.digest, looks)
    assert evening.tally == Tally((entry,))
    assert evening.tally.has_result(session) and not evening.tally.has_result(ORIGIN)


def test_a_result_outranks_every_abort_and_nothing_is_taken_twice():
    left, won = stopped(FIRST, 1, Reason.LEFT, 1), proof_of(won_by(0, FIRST))
    evening, taken = evening_of(left, left, won, won, left, FIRST)
    assert taken == [True, False, True, False, False, False]
    assert (list(evening.records()), evening.tally.left) == ([FIRST, won], {})


def test_a_game_with_no_result_is_passed_on_with_each_seats_abort():
    aborts = stopped(FIRST, 1, Reason.NO_ANSWER, 0), stopped(FIRST, 0, Reason.SESSION_LIMIT, None)
    evening, _ = evening_of(*aborts)
    report = Account(CY, Reason.NO_ANSWER, ANN)
    assert list(evening.records()) == [FIRST, *aborts]
    assert evening.tally.entries[0].accounts == (Account(ANN, Reason.SESSION_LIMIT, None), report)
    assert (evening.tally.reports, evening.tally.left) == ({report: 1}, {})


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("kept", "other"),
    [
        ((Reason.LEFT, 1), (Reason.CRASHED, 0)),
        ((Reason.WITHHELD, 0), (Reason.CRASHED, None)),
        ((Reason.NO_ANSWER, 0), (Reason.WITHHELD, 0)),
    ],
    ids=["an-admission", "one-that-names-a-seat", "by-its-reason"],
)
def test_of_one_seats_two_aborts_all_keep_the_same(kept, other, order):
    evening, _ = evening_of(*(stopped(FIRST, 1, *each) for each in (kept, other)[::order]))
    assert list(evening.records()) == [FIRST, stopped(FIRST, 1, *kept)]


def test_a_report_does_not_count_beside_an_admission():
    evening, _ = evening_of(
        stopped(FIRST, 0, Reason.NO_ANSWER, 1), stopped(FIRST, 1, Reason.LEFT, 1)
    )
    assert (evening.tally.reports, evening.tally.left) == ({}, {CY: 1})


def test_a_proof_of_an_unknown_game_or_for_other_seats_is_not_taken():
    other, left = made_up(2, ORIGIN), stopped(FIRST, 1, Reason.LEFT, 1)
    three = proof_of(won_by(0, made_up(1, ORIGIN, ("Ann", "Cy", "Weak"))))
    _, taken = evening_of(
        proof_of(won_by(0, other)),
        stopped(other, 1, Reason.LEFT, 1),
        replace(three, nonces=(FIRST.digest, *three.nonces[1:])),
        replace(left, nonces=(*left.nonces, ORIGIN)),
        stopped(FIRST, 1, Reason.LEFT, 7),
    )
    assert taken == [False] * 5


@pytest.mark.parametrize(("size", "is_taken"), [(MESSAGE_LIMIT, True), (MESSAGE_LIMIT + 1, False)])
def test_an_abort_that_no_session_would_take_is_not_passed_on(size, is_taken, monkeypatch):
    left = stopped(FIRST, 1, Reason.LEFT, 1)
    spare = size - len(encode(left.abort))
    monkeypatch.setattr("lantern.net.lobby.evening.MESSAGE_LIMIT", MESSAGE_LIMIT - spare)
    assert evening_of(left)[1] == [is_taken]


def test_the_game_in_play_is_counted_once_it_has_a_result_or_has_ended():
    evening = Evening(ORIGIN)
    evening.begin(FIRST)
    assert evening.tally == Tally() and evening.tally is evening.tally
    evening.end()
    assert evening.tally.no_result == 1
    evening.begin(second := made_up(2, FIRST.digest))
    evening.take(proof_of(won_by(0, second)))
    assert (evening.tally.games, evening.tally.no_result) == (1, 1)


def test_a_player_is_listed_once_under_their_latest_name():
    games = (TalliedGame(1, (Player(name, ANN),)) for name in ("Ann", "Annie"))
    assert Tally(tuple(games)).players == (Player("Annie", ANN),)


@pytest.mark.parametrize(
    ("cause", "make"),
    [
        ("a stop holds an abort", lambda won: Stop(won.nonces, None, won_by(0, FIRST).messages[0])),
        (
            "a result needs points and a signature for each seat",
            lambda won: Result(won.nonces, None, won.chain, (1,), won.signatures),
        ),
        (
            "a result needs points and a signature for each seat",
            lambda won: Result(won.nonces, None, won.chain, won.points, ()),
        ),
        ("one key holds two seats", lambda won: made_up(1, ORIGIN, ("Ann", "Ann"))),
        ("a seat has a name that can't be shown", lambda won: Seated(ANN, "A\x1b", "0" * 32, 0)),
        ("a seat has a name that can't be shown", lambda won: Seated(ANN, "A" * 25, "0" * 32, 0)),
    ],
)
def test_a_record_of_an_impossible_shape_is_refused_with_its_cause(cause, make):
    with pytest.raises(ValueError, match=f"^{cause}$"):
        make(proof_of(won_by(0, FIRST)))


def test_a_lineup_and_a_seal_are_hashed_and_signed_under_labels_of_their_own():
    seats = f'[["{ANN}","Ann","{"0" * 32}",0]]'
    lineup = f'{{"number":1,"previous":"{ORIGIN}","seats":{seats},"type":"lineup"}}'
    digest = hashlib.sha256(f"triad-lantern/1/lineup\0{lineup}".encode()).hexdigest()
    assert made_up(1, ORIGIN, ("Ann",)).digest == digest
    signed = f'triad-lantern/1/seal\0[2,"{ORIGIN}",["{"0" * 32}"]]'
    assert Seal(2, ORIGIN, ("0" * 32,)).signed_bytes == signed.encode()


def test_a_result_that_is_refused_is_not_news():
    lineup, evening = made_up(1, ORIGIN), Evening(ORIGIN)
    evening.begin(lineup)
    true = proof_of(won_by(0, lineup))
    three = replace(
        proof_of(won_by(0, made_up(1, ORIGIN, ("Ann", "Cy", "Bo")))),
        nonces=(*true.nonces, "1" * 64),
    )
    assert not evening.take(three)
    assert not evening.take(replace(true, points=(900, 1100)))
    assert evening.take(true) and not evening.take(true)


def test_a_new_evening_has_an_empty_tally_and_a_game_with_no_looks_has_those_by_seat():
    assert Evening(ORIGIN).tally == Tally()
    players = made_up(1, ORIGIN).players
    assert list(Tally((TalliedGame(1, players),)).looks.values()) == list(BY_SEAT[:2])


def test_a_game_is_not_counted_behind_one_of_the_same_number():
    first, evening = made_up(2, ORIGIN), Evening(ORIGIN)
    for lineup in first, made_up(2, first.digest):
        evening.begin(lineup)
        evening.end()
    assert len(evening.tally.entries) == 1
