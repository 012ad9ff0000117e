"""Lobby messages that are properly signed and false change nothing that fairness.md promises."""

from contextlib import suppress

import pytest
from hypothesis import event, given
from hypothesis import strategies as st
from msgspec.structs import replace

from lantern.net.lobby.effects import ToHost
from lantern.net.lobby.evening import proof_of
from lantern.net.lobby.guest import GuestState
from lantern.net.lobby.messages import (
    Lineup,
    PlayAgain,
    Reopened,
    Report,
    Seated,
    Start,
    Unseated,
    Vouch,
)
from lantern.protocol.keys import is_signed
from lantern.protocol.looks import LOOKS
from lantern.protocol.messages import WIRE_VERSION
from lantern.protocol.snapshot import Reason
from signalling.client import knock
from signalling.invite import Address
from signalling.messages import Credentials
from signalling.problems import Cause, ProblemError
from tests.fuzzing import examples, picker
from tests.net.lobby.by_hand import by_hand
from tests.net.lobby.lying_host import (
    HONEST,
    KEY,
    KEYS,
    LIMITS,
    LOOK,
    ORIGIN,
    PORT,
    LyingHost,
    abort,
    made_up,
    result,
    stopped,
    won_by,
)
from tools.simulation.lies import send, withhold

EVERYONE = ("Bo", "Cy", "Di", "Ed")
REASONS = (Reason.LEFT, Reason.NO_ANSWER, Reason.EQUIVOCATION, Reason.CRASHED)


def false_ending(pick, lineup):
    seats = range(len(lineup.seats))
    if pick(True, False):
        return proof_of(won_by(pick(0, 0, 1), lineup, pick(LIMITS, None)))
    seat = pick(*seats)
    return stopped(lineup, seat, pick(*REASONS), pick(seat, seat, *seats, None, 7))


def check_own_games(table):
    """What each guest holds to, whatever it has been told."""
    assert table.wins("Bo")["Bo"] == 2
    for name, guest in table.guests.items():
        tally = guest.evening.tally
        assert table.wins(name).get("Bo", 0) <= 2
        assert tally.left.keys() <= {KEY["Ann"], KEY["Cy"]}
        numbers = [entry.number for entry in tally.entries]
        assert numbers == sorted(set(numbers))
        ended = table.begun[name][: -1 if guest.state is GuestState.PLAYING else None]
        winners = {entry.lineup: [p.name for p in entry.winners] for entry in tally.entries}
        for count, lineup in enumerate(ended):
            assert winners[lineup.digest] == (["Bo"] if name == "Bo" and count < 2 else [])
        seats = [*(seat for lineup in ended for seat in lineup.seats), *guest.members]
        owned = {(seat.key, seat.look) for seat in seats}
        assert len(owned) == len(dict(owned)) == len({look for _, look in owned})


def check_latecomers(table, taught):
    """Once all that the guests have sent has come. `taught` have been seated beside Bo."""
    table.settle()
    bo = table.guests["Bo"].evening
    for name in ("Di", "Ed"):
        evening = table.guests[name].evening
        if table.shows_linked(name, "Bo"):
            taught.add(name)
            if table.shows_linked("Bo", name) and evening.head == bo.head:
                assert evening.tally == bo.tally
        assert name not in taught or table.wins(name).get("Bo") == 2


@examples(60)
@given(st.data())
def test_no_host_and_guest_together_change_what_an_honest_guest_played(data):
    pick, table, taught = picker(data), LyingHost(), set()
    before = made_up(pick(1, 2), ORIGIN, ("Ann", pick("Cy", "Weak")))
    first = table.let_bo_win(pick(2, 1), before.digest)
    last = table.let_bo_win(first.number + 1, first.digest)
    fork = made_up(pick(1, 2, 3), pick(last, first, before).digest, ("Ann", pick("Cy", "Bo")))

    def story():
        return last.number + pick(1, 1, 1, 1, 0, -1, 2), pick(last, fork, fork, first).digest

    told = {"Bo": (last.number + 1, last.digest), "Di": story(), "Ed": story()}
    for name in HONEST:
        table.tell(name, *told[name], EVERYONE)
    table.send("Ann", "Bo", *pick([before], []))
    for _ in range(pick(8, 16, 24)):
        to = pick("Di", "Di", "Ed", "Bo")
        guest = table.guests[to]
        match pick("deliver", "deliver", "game", "game", "vouch", "roster", "play", "settle"):
            case "deliver" if links := [link for link in table.waiting() if link[1] == to]:
                table.deliver(*pick(*links))
            case "game":
                lineup = pick(fork, fork, before, before, last, *table.begun[to][-1:])
                table.send(pick("Ann", "Cy"), to, lineup, false_ending(pick, lineup))
            case "vouch":
                table.vouch(to, *story(), has_played=pick(True, False))
            case "roster":
                away = pick(*EVERYONE, None)
                seated = [name for name in EVERYONE if name == to or name != away]
                looks = LOOK | pick({}, {}, {}, {pick(*KEYS): pick(LOOKS[-1], LOOK["Bo"])})
                table.tell(to, *pick(*[told[to]] * 7, story()), seated, looks)
            case "play" if guest.state is GuestState.PLAYING:
                table.end(to)
                told[to] = guest.session + 1, guest.evening.head
                table.tell(to, *told[to], EVERYONE)
            case "play":
                table.start(to)
            case "settle":
                check_latecomers(table, taught)
        check_own_games(table)
    check_latecomers(table, taught)
    check_own_games(table)
    event("a latecomer stayed beside Bo", bool(taught))


def lie_as_a_guest(pick, table, cheat, charters, seals):
    host, key = table.host.lobby, cheat.person.key
    keys, charter = {copy.key: key for copy in table.present}, pick(*charters[::-1])
    number = host.session + pick(0, 1)
    victim = pick(*(copy for copy in table.present if copy is not cheat))
    match pick("abort", "abort", "result", "vouch", "order", "report", "knock"):
        case "abort":
            seat = pick(1, 2, 2)
            signed = abort(charter, keys, seat, pick(*REASONS), pick(seat, 1, 0, None, 7))
            send(cheat, victim, proof_of(signed))
        case "result":
            real = [record for record in host.evening.records() if hasattr(record, "points")]
            copied = pick(proof_of(result(charter, keys, (900, 900, 1200))), *real)
            nonces = pick(copied.nonces, tuple(seat.nonce for seat in charter.seats))
            points = pick(copied.points, (900, 900, 1200))
            send(cheat, victim, replace(copied, nonces=nonces, points=points))
        case "vouch":
            seal = pick(*seals, host.roster.seal)
            seal = replace(seal, head=pick(seal.head, ORIGIN), session=pick(seal.session, number))
            signature = pick(seal.signature, key.sign(seal.signed_bytes))
            send(cheat, victim, Vouch(replace(seal, signature=signature), pick(True, False)))
        case "order":
            lineup = made_up(number, host.evening.head)
            orders = Start(number), Reopened(1), Unseated("cheated"), PlayAgain(number), lineup
            send(cheat, victim, pick(*orders))
        case "report":
            wish = pick(*(member.look_number for member in host.roster.members), len(LOOKS) - 1)
            report = Report(pick(0, 2**31 - 1), True, ORIGIN, frozenset(keys), wish)
            cheat.visit.carry_out([ToHost(report)])
        case "knock":
            claim = victim.person.name, victim.visit_id, pick(0, 2**31 - 1)
            cheat.process.create_task(knock_as(pick(key, KEYS["Cy"]), *claim))
    table.run(0.01)


async def knock_as(key, *claim):
    address, credentials = Address("127.0.0.1", PORT), Credentials(key.public, key.sign, is_signed)
    with suppress(ProblemError):
        await knock(address, credentials, WIRE_VERSION, *claim)


@examples(12)
@given(st.data())
def test_no_guest_unseats_another_or_changes_the_tally_or_a_look(data):
    pick, charters, seals = picker(data), [], []

    def lie():
        for _ in range(pick(2, 4, 6)):
            lie_as_a_guest(pick, table, cy, charters, seals)

    with by_hand() as table:
        bo, cy = table.seat("Bo", "Cy")
        looks = {member.key: member.look for member in bo.status.seats}
        for has_result in True, False:
            seals.append(cy.lobby.roster.seal)
            table.start()
            charters.append(bo.session._ledger.charter)
            lie()
            table.finish(1) if has_result else table.stop(cy)
            table.reopen()
        withhold(cy, Vouch)
        [di] = table.seat("Di")
        lie()
        table.run(2)
        [tally] = {copy.status.tally for copy in (table.host, bo, di)}
        assert (tally.wins, tally.no_result, tally.looks) == ({bo.key: 1}, 1, looks)
        assert (tally.left, tally.reports) == ({cy.key: 1}, {})
        assert bo.lobby.state is di.lobby.state is GuestState.SEATED


@pytest.fixture
def table():
    return LyingHost()


def beside_bo(table, session, head):
    """Bo has won game 1, and Di, who is told this of the evening, is seated with him and Cy."""
    game = table.begun["Bo"][-1]
    table.tell("Bo", 2, game.digest, ("Bo", "Cy", "Di"))
    table.tell("Di", session, head, ("Bo", "Cy", "Di"))


def test_a_false_lineup_does_not_shut_out_the_real_game_that_it_follows(table):
    false = made_up(1, table.let_bo_win(1, ORIGIN).digest)
    beside_bo(table, 2, false.digest)
    table.deliver("Bo", "Di")
    table.send("Ann", "Di", false)
    table.settle()
    assert table.wins("Di") == {"Bo": 1}


def test_a_latecomer_keeps_what_a_player_told_it_once_that_player_is_sent_away(table):
    game = table.let_bo_win(1, ORIGIN)
    beside_bo(table, 2, game.digest)
    table.settle()
    table.tell("Di", 2, game.digest, ("Cy", "Di"))
    table.vouch("Di", 2, ORIGIN)
    assert table.guests["Di"].problem.cause is Cause.TWO_EVENINGS
    assert table.wins("Di") == {"Bo": 1}


def test_a_latecomer_leaves_a_host_who_gives_the_next_game_a_false_number(table):
    beside_bo(table, 1, table.let_bo_win(1, ORIGIN).digest)
    table.settle()
    assert table.guests["Di"].problem.cause is Cause.TWO_EVENINGS


def test_a_guest_cannot_replay_the_seal_of_a_lobby_that_the_latecomer_never_reached(table):
    game = table.let_bo_win(1, ORIGIN)
    beside_bo(table, 2, game.digest)
    table.vouch("Di", 1, ORIGIN)
    table.settle()
    assert (table.guests["Di"].state, table.wins("Di")) == (GuestState.SEATED, {"Bo": 1})


def test_a_made_up_game_cannot_have_the_number_of_a_real_one(table):
    false = made_up(1, ORIGIN)
    table.let_bo_win(1, false.digest)
    table.send("Ann", "Bo", false, proof_of(won_by(0, false)))
    assert table.wins("Bo") == {"Bo": 1}


def test_newcomers_compare_their_evenings_when_a_guest_who_never_vouched_is_gone(table):
    heads = {"Di": ORIGIN, "Ed": "e" * 64}
    for seated in ("Cy", "Di", "Ed"), ("Di", "Ed"):
        for name, head in heads.items():
            table.tell(name, 1, head, seated)
        table.settle()
    assert {table.guests[name].problem.cause for name in heads} == {Cause.TWO_EVENINGS}


def test_word_of_another_evening_waits_for_the_game_to_end(table):
    table.tell("Di", 1, ORIGIN, ("Cy", "Di"))
    table.start("Di")
    table.vouch("Di", 2, ORIGIN)
    assert table.guests["Di"].state is GuestState.PLAYING
    table.end("Di")
    assert table.guests["Di"].problem.cause is Cause.TWO_EVENINGS


def test_of_two_results_that_differ_only_in_their_limits_all_keep_the_same(table):
    false = made_up(1, ORIGIN)
    for name, limits in ("Di", LIMITS), ("Ed", None):
        table.tell(name, 2, false.digest, ("Di", "Ed"))
        table.send("Ann", name, false, proof_of(won_by(0, false, limits)))
    table.settle()
    assert table.wins("Di") == {"Ann": 1}
    assert table.guests["Di"].evening.tally == table.guests["Ed"].evening.tally


def test_a_key_that_anyone_can_sign_for_admits_nothing_in_the_tally(table):
    false = made_up(1, ORIGIN, ("Ann", "Weak"))
    table.tell("Di", 2, false.digest, ("Di",))
    table.send("Ann", "Di", false, stopped(false, 1, Reason.LEFT, 1))
    tally = table.guests["Di"].evening.tally
    assert (tally.left.total(), tally.reports.total()) == (0, 1)


def test_how_a_game_ended_is_kept_if_it_comes_before_word_of_its_start(table):
    table.tell("Bo", 1, ORIGIN, ("Bo", "Cy"))
    members = table.guests["Bo"].roster.members
    lineup = Lineup(
        1, ORIGIN, tuple(Seated(m.key, m.name, m.visit_id, m.look_number) for m in members)
    )
    table.send("Cy", "Bo", stopped(lineup, 2, Reason.LEFT, 2))
    table.start("Bo")
    table.end("Bo")
    assert table.guests["Bo"].evening.tally.left == {KEY["Cy"]: 1}
