"""The claims of docs/fairness.md, in its order: what holds, and also what it admits does not."""

import itertools
import re
from pathlib import Path

from lantern import api
from lantern.protocol import dice
from lantern.protocol.charter import draw_up, session_code
from lantern.protocol.keys import badge
from lantern.protocol.messages import Abort, Commit, Lock, Receipt, Reveal
from lantern.protocol.snapshot import Outcome, Reason
from lantern.rules.draft import Draft
from lantern.transcript.compare import Comparison
from lantern.transcript.stats import Sample
from lantern.transcript.verify import audit_bytes
from tests.transcript.edits import joined, records_of
from tests.transcript.forgery import KEYS, PUBLIC, charter, ended, forge
from tools.simulation.table import HASH, LIMITS, SMALL, Table, holding

ROOT = Path(__file__).parents[1]


def fixed(salt):
    return lambda size: bytes([salt]) * size


def test_every_test_that_is_cited_for_a_claim_exists():
    page = (ROOT / "docs" / "contributing" / "testing.md").read_text("utf-8")
    cited = set(re.findall(r"test_\w+(?=`)", page))
    sources = "".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    assert cited and cited <= set(re.findall(r"def (test_\w+)", sources))


def test_one_seats_salt_changes_the_roll_whatever_the_others_pick():
    def roll(salt):
        table = Table(2, salts=lambda seat: fixed(0 if seat else salt))
        return table.play(1).game(0).rounds[0].dice

    assert len({roll(salt) for salt in range(12)}) > 8


def test_neither_salt_nor_choices_leave_a_seat_until_all_have_sealed():
    table = Table(3, salts=lambda seat: fixed(0x77 + seat)).settle()
    table.act(0, "confirm", SMALL)
    table.act(1, "confirm", SMALL)
    table.wait(2).act(2, "confirm", SMALL)
    table.settle(holding(Lock, (2, 0)))
    assert not re.search("small|7777777777", repr(table.sent(0)))
    assert re.search("small.*7777777777", repr(table.settle().sent(0)))


def test_choices_cannot_be_changed_once_sealed():
    table = Table(2).settle().confirm_all().settle(holding(Reveal, (1, 0)))
    table.inject(1, 0, Reveal(table.id, 1, 1, {"big": 100}, table.said(1, Reveal)[0].body.salt))
    assert table.blame(0) == (Reason.FALSE_REVEAL, 1, True)
    assert f"badge {badge(table.players[1].key)}" in table.game(0).ending.explanation


def test_nothing_is_confirmed_for_a_seat_that_lets_its_time_run_out():
    table = Table(2).settle().wait(LIMITS.confirm + 1)
    assert table.game(0).outcome is Outcome.ABORTED and not table.said(0, Commit)


def test_the_other_seats_together_cannot_rewrite_a_finished_game():
    honest = forge(choices={"big": 10})
    # Seat 0 signs a better game. For seat 1 it has only what seat 1 really signed.
    rewritten = [
        real if real.get("body", {}).get("seat") == 1 else false
        for real, false in zip(honest, forge(choices={"small": 10}), strict=True)
    ]
    assert api.verify(joined(honest)).exit_code == 0
    assert api.verify(joined(rewritten)).exit_code == 1


def test_the_last_to_reveal_can_see_the_roll_and_void_the_game():
    table = Table(3).settle().confirm_all().settle(holding(Reveal, (2, 0), (2, 1)))
    assert len(table.game(2).rounds) == 1 and not table.game(0).rounds
    table.links[2, 0].clear()
    table.links[2, 1].clear()
    table.wait(LIMITS.peer + 1, asleep=[2])
    assert table.blame(0)[1:] == (2, False) and table.game(0).ranks is None


def test_a_withheld_receipt_voids_the_game_for_those_that_lack_it():
    table = Table(3).play(4).confirm_all().settle(holding(Receipt, (2, 1)))
    table.links[2, 1].clear()
    table.wait(LIMITS.peer + 1)
    assert [table.game(seat).outcome for seat in (0, 1)] == [Outcome.COMPLETE, Outcome.ABORTED]
    assert table.game(0).rounds == table.game(1).rounds
    comparison = Comparison(dict(zip("AB", map(audit_bytes, table.transcripts), strict=False)))
    assert comparison.having(api.ExitCode.COMPLETE) == ["A"] and not comparison.conflicts


def test_the_rolls_of_a_voided_game_count_in_the_statistics():
    sample = Sample()
    sample.add(api.read(ended(forge()[:-2])))
    assert sample.totals.size == 5


def test_a_false_report_ends_the_game_and_is_never_proof():
    table = Table(3).play(1)
    quoted = (table.said(0, Commit)[0], table.said(0, Reveal)[0])
    table.inject(2, 1, Abort(table.id, 2, Reason.FALSE_REVEAL, 0, quoted))
    assert table.blame(1) == (Reason.FALSE_REVEAL, 0, False)
    assert "reports" in table.game(1).ending.explanation
    assert "proves it" not in table.game(1).ending.explanation


def test_a_table_that_acts_together_can_pick_its_dice():
    def roll(salt):
        return dice.roll(dice.round_digest(session, 1, [f"{salt:064x}"] * seats))[0]

    for seats in (1, 2):
        session = Table(seats).id
        lucky = next(salt for salt in itertools.count() if roll(salt) == (6, 6, 6)).to_bytes(32)
        table = Table(seats, salts=lambda seat, lucky=lucky: lambda size: lucky).settle()
        table.confirm_all(Draft.of({"triple-6": 100})).settle()
        assert api.read(table.transcripts[0]).points == (16_000,) * seats


def test_a_made_up_game_with_the_same_names_verifies_under_another_code():
    terms = charter()
    terms["seats"][1]["key"] = PUBLIC[2]
    real = api.read(joined(forge()))
    made_up = api.read(joined(forge(terms=terms, keys=[KEYS[0], KEYS[2]])))
    assert [p.name for p in made_up.players] == [p.name for p in real.players]
    assert made_up.outcome is Outcome.COMPLETE and made_up.code != real.code


def test_a_host_can_match_the_start_of_a_code_and_not_the_rest():
    players, codes = Table(2).players, {}
    for nonce in itertools.count():
        code = session_code(draw_up(players, [f"{nonce:064x}", HASH], LIMITS).session)
        if (twin := codes.setdefault(code[:4], code)) != code:
            break
    # Twenty bits took about 2¹⁰ tries, where matching one given code would take 2²⁰.
    assert nonce < 2**13 and twin[-14:] != code[-14:]


def test_a_code_spells_120_bits_of_the_session_and_a_badge_20_of_the_key():
    codes = {session_code(f"{1 << bit:064x}") for bit in range(256)}
    assert len(codes - {session_code("0" * 64)}) == 120
    assert api.read(joined(forge())).code == "D7XP-WQ0Q-H6J9-Z1YA-RZ9A-3K98"
    assert re.fullmatch("[0-9A-HJKMNP-TV-Z]{4}", badge(PUBLIC[0]))


def test_a_game_with_no_result_can_be_made_to_tell_less_and_never_more():
    table = Table(2).play(3)
    table.act(1, "leave", Reason.LEFT)
    whole = table.settle().transcripts[0]
    *records, end = records_of(whole)
    for less in (joined(records[:10]), joined([*records[:10], end])):
        game = api.read(less)
        assert game.ranks is None and game.rounds == table.game(0).rounds[:1]
        assert (
            Comparison({"A": audit_bytes(whole), "B": audit_bytes(less)}).first_differing_step == 4
        )
