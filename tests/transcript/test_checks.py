"""What the viewer and the text report say was checked in a round, and what failed."""

from dataclasses import replace

import pytest

from lantern.protocol.messages import Abort, Commit, Lock, Receipt, Reveal
from lantern.protocol.snapshot import Reason
from lantern.transcript.checks import dice_story, failed_round, round_checks
from lantern.transcript.verify import audit_bytes
from tests.transcript.edits import changed
from tools.simulation.faults import Fault, Kind
from tools.simulation.table import HASH, SMALL, Table, holding, play

RECEIPTS = "Every seat signed a receipt for these five rounds and the final points."


def rolled(seats, rounds):
    """A game whose last round is said to be 2-2-5, on which 6 predictions win."""
    game = Table(seats).play(rounds).game(0)
    winners = ("small", "double-2", "total-9", "pair-2-5", "single-2", "single-5")
    last = replace(game.rounds[-1], dice=(2, 2, 5), winners=winners)
    return replace(game, rounds=(*game.rounds[:-1], last))


def failure(table, seat=0):
    number, passed, failed = failed_round(audit_bytes(table.transcripts[seat]))
    return number, passed, table.brief(failed)


def signed(number, *steps):
    return [f"Every seat signed its round {number} {step}." for step in steps]


def test_a_round_of_three_seats():
    assert round_checks(rolled(3, 2), 2) == [
        "All 3 seats signed a commit, a lock and a reveal for this game and round.",
        "Every seat locked the same 3 commitments.",
        "Each seat’s revealed choices and salt match its commitment.",
        "Each draft is legal: at most 100 points, in steps of 10.",
        "The 3 salts together give the dice 2-2-5.",
        "6 predictions win, and the pay table gives the points.",
    ]


def test_a_solo_round_claims_nothing_about_luck():
    assert round_checks(rolled(1, 5), 5) == [
        "The seat’s key signed its commit, lock and reveal for this game and round.",
        "The revealed choices and salt match the commitment.",
        "The draft is legal: at most 100 points, in steps of 10.",
        "The salt gives the dice 2-2-5. With one seat, that proves nothing about luck.",
        "6 predictions win, and the pay table gives the points.",
        RECEIPTS,
    ]


def test_receipts_are_told_of_only_in_the_last_round_of_a_game_that_has_them():
    table = Table(2).play(4).confirm_all().settle(holding(Receipt, (1, 0)))
    assert RECEIPTS not in round_checks(table.game(0), 5) + round_checks(table.game(1), 4)


def test_the_story_of_the_dice_goes_from_the_salts_to_the_faces():
    played = rolled(2, 1).rounds[0]
    played = replace(played, salts=("aa", "bb"), digest="cc", drawn=(7, 252, 1, 250))
    assert dice_story(played) == [
        "Salt 0: aa",
        "Salt 1: bb",
        "SHA-256 of the game’s id, round and salts: cc",
        "Byte 07 is 7: 7 mod 6, plus 1, gives a 2.",
        "Byte fc is 252: over 251, so it is skipped.",
        "Byte 01 is 1: 1 mod 6, plus 1, gives a 2.",
        "Byte fa is 250: 250 mod 6, plus 1, gives a 5.",
        "The dice are 2-2-5.",
    ]


@pytest.mark.parametrize("fault", [None, Fault(Kind.LEAVE, 1), Fault(Kind.GARBAGE, 1)])
def test_no_round_failed_unless_a_check_did_or_a_cheat_is_proven(fault):
    assert failed_round(audit_bytes(play(1, 2, fault).transcripts[0])) is None
    assert failed_round(audit_bytes(b"PK")) is None


def test_a_false_reveal_fails_its_round_after_the_steps_that_passed():
    assert failure(play(1, 3, Fault(Kind.FALSE_REVEAL, 2, round=2))) == (
        2,
        signed(2, "commit", "lock"),
        "The reveal of CY fails the reveal check: "
        "the choices and salt do not match the commitment.",
    )


def test_the_cheats_reveal_is_found_among_others_that_the_abort_quotes():
    table = Table(3).play(1).confirm_all().settle(holding(Reveal, (2, 0), (2, 1)))
    too_early = table.signed(Reveal(table.id, 2, 3, {}, HASH))
    false = table.signed(Reveal(table.id, 2, 2, dict(SMALL.choices), HASH))
    others = table.signed(Reveal(table.id, 1, 2, {"odd": 10}, HASH))
    honest = table.said(2, Commit)[0], table.said(1, Reveal)[0], table.said(2, Reveal)[0]
    table.inject(1, 0, Abort(table.id, 1, Reason.LEFT, 1, (*honest, too_early, false, others)))
    assert failure(table)[2].startswith("The reveal of CY fails the reveal check")


def test_two_commitments_fail_as_a_conflict():
    table = Table(2).play(1).confirm_all().settle(holding(Lock, (1, 0)))
    table.inject(1, 0, Commit(table.id, 1, 2, HASH))
    conflict = "The messages of BO conflict: a seat signs only one version of each step."
    assert failure(table) == (2, signed(2, "commit"), conflict)


def test_a_false_receipt_fails_the_last_round():
    assert failure(play(1, 2, Fault(Kind.FALSE_RECEIPT, 1))) == (
        5,
        signed(5, "commit", "lock", "reveal"),
        "The receipt of BO fails the receipt check: it does not match the five rounds.",
    )


@pytest.mark.parametrize(
    ("line", "path", "value", "number", "steps", "check"),
    [
        (2, ("signature",), HASH * 2, 1, (), "signature check: the signature does not fit"),
        (17, ("points", 1), 0, 2, ("commit", "lock", "reveal"), "roll check: "),
    ],
)
def test_a_damaged_line_fails_its_own_round(line, path, value, number, steps, check):
    failed = failed_round(audit_bytes(changed(Table(2).play(5).transcripts[0], line, path, value)))
    assert failed[:2] == (number, signed(number, *steps))
    assert failed.failed.startswith(f"Line {line} fails the {check}")


def test_a_quoted_reveal_of_the_round_that_has_only_opened_is_passed_over():
    table = Table(3).play(1)
    early, false = (table.signed(Reveal(table.id, 2, number, {}, HASH)) for number in (2, 1))
    table.inject(1, 0, Abort(table.id, 1, Reason.LEFT, 1, (early, false)))
    assert failure(table)[2].startswith("The reveal of CY fails the reveal check")
