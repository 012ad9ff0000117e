"""The test vectors in docs/reference/transcript.md, which were worked out apart from this code."""

import json
from pathlib import Path

import pytest

from lantern.protocol import dice, records
from lantern.protocol.canonical import digest, encode
from lantern.protocol.charter import Deadlines, Limits, draw_up, typed_code
from lantern.protocol.keys import badge
from lantern.protocol.looks import Emblem, Hue, Look
from lantern.protocol.messages import Abort, Accept, Receipt, parse
from lantern.protocol.snapshot import Player, Reason
from lantern.rules.draft import Draft
from tools.simulation.table import HASH, Table

DOC = (Path(__file__).parents[2] / "docs/reference/transcript.md").read_text(encoding="utf-8")
VECTORS = dict(
    line.split(None, 1) for line in DOC.split("```text\n")[1].split("\n```")[0].split("\n")
)


def numbered_salts(seat):
    rounds = iter(range(1, 6))
    return lambda size: bytes.fromhex(f"{next(rounds)}{seat}") * size


def test_a_session_gives_every_documented_vector():
    table = Table(2, names=("Ana", "Zoë"), limits=Limits(result=6), salts=numbered_salts).settle()
    for _ in range(5):
        table.act(0, "confirm", Draft.of({"small": 20, "double-4": 10}))
        table.act(1, "confirm", Draft())
        table.settle()
    game, first = table.game(0), table.game(0).rounds[0]
    second = {"session": game.session, "round": 2, "seat": 1, "choices": {}, "salt": "21" * 32}
    second["chain"] = VECTORS["chain-1"]
    assert digest("commitment", encode(second)).hex() == game.rounds[1].commitments[1]
    assert digest("commitment", VECTORS["sealed-1-0"].encode()).hex() == first.commitments[0]
    assert {k: v for k, v in VECTORS.items() if k not in ("chain-1", "sealed-1-0")} == {
        "charter": encode(table.charter).decode(),
        "session": game.session,
        "code": game.code,
        "badge-0": badge(game.players[0].key),
        "accept-0": encode(table.said(0, Accept)[0]).decode(),
        "commitment-1-0": first.commitments[0],
        "commitment-1-1": first.commitments[1],
        "digest-1": first.digest,
        "dice": encode([played.dice for played in game.rounds]).decode(),
        "chain-5": table.said(1, Receipt)[0].body.chain,
        "points": encode(game.points).decode(),
        "redraw": digest("redraw", b"\xff" * 32).hex(),
        "redraw-dice": encode(dice.roll(b"\xff" * 32)[0]).decode(),
    }


def test_every_character_has_the_documented_canonical_form():
    text = "".join(chr(c) for c in range(0x110000) if not 0xD800 <= c <= 0xDFFF)
    assert encode(text) == json.dumps(text, ensure_ascii=False).encode()


def test_one_key_cannot_hold_two_seats():
    twice = [Player("Ana", HASH), Player("Bo", HASH)]
    with pytest.raises(ValueError, match="one key holds two seats"):
        draw_up(twice, ["a0" * 32, "a1" * 32], Limits())


@pytest.mark.parametrize("name", ["", "x" * 25, "a\ud800"])
def test_a_charter_refuses_a_name_that_is_empty_too_long_or_not_unicode(name):
    with pytest.raises(ValueError, match="1 to 24 characters"):
        draw_up([Player(name, HASH)], [HASH], None)


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("d7xp wq0q\u2013h6j9", "D7XP-WQ0Q-H6J9"),
        ("D7XPWQOQH6J9-ZlYA-RZ9A-3K98", "D7XP-WQ0Q-H6J9-Z1YA-RZ9A-3K98"),
        ("D7XP-WQ0Q", None),
        ("D7XP-WQ0Q-H6JU", None),
    ],
)
def test_a_code_may_be_typed_in_any_case_and_grouping(typed, code):
    assert typed_code(typed) == code


def test_a_look_travels_as_its_emblems_place_times_ten_and_its_colours():
    assert Look(Emblem.MOON, Hue.ORANGE).number == 21


def test_limits_are_signed_in_whole_milliseconds_and_never_none():
    deadlines = Limits(confirm=0.0001, result=1.2344, peer=2, receipts=3, session=4).deadlines
    assert deadlines == Deadlines(confirm=1, result=1234, peer=2000, receipts=3000, session=4000)


@pytest.mark.parametrize("name", ["x", "x" * 24, "\ud7ff\ue000"])
def test_a_name_may_have_1_to_24_characters(name):
    assert draw_up([Player(name, HASH)], [HASH], None).players[0].name == name


def test_what_a_message_cannot_hold_is_refused_with_its_cause():
    table = Table(2).settle()
    abort = table.signed(Abort(table.id, 0, Reason.LEFT, 0, ()))
    twice = [Player("Ana", HASH), Player("Bo", HASH)]
    for cause, make in {
        "an abort cannot be evidence": lambda: Abort(table.id, 1, Reason.LEFT, 1, (abort,)),
        "one key holds two seats": lambda: draw_up(twice, [HASH] * 2, None),
        "a name must be 1 to 24 characters of valid Unicode": (
            lambda: draw_up([Player("\udfff", HASH)], [HASH], None)
        ),
        "the message is over 16384 bytes": lambda: parse(b" " * 16385),
        "Input data was truncated": lambda: parse(b" " * 16384),
        "a `type` is missing, or the JSON is not canonical": lambda: parse(encode(abort) + b" "),
        "Invalid value '" + "x" * 185: lambda: parse(b'{"type":"' + b"x" * 300 + b'"}'),
    }.items():
        with pytest.raises(ValueError) as refused:
            make()
        assert str(refused.value) == cause


def test_a_charter_needs_a_nonce_for_each_player():
    with pytest.raises(ValueError):
        draw_up([Player("Ana", HASH)], [HASH, HASH], None)


def test_a_round_keeps_all_that_its_dice_came_from():
    played = Table(2, salts=numbered_salts).play(1).game(0).rounds[0]
    assert (played.number, played.salts) == (1, ("10" * 32, "11" * 32))
    assert played.drawn == tuple(bytes.fromhex(played.digest)[: len(played.drawn)])
    assert tuple(byte % 6 + 1 for byte in played.drawn if byte < 252) == played.dice
    assert played.nets == tuple(points - 1000 for points in played.points)


def test_a_header_is_written_with_sorted_keys_and_no_spaces():
    line = records.header_line(Table(2).charter)
    keys = []
    json.loads(line, object_pairs_hook=lambda pairs: keys.append([key for key, _ in pairs]))
    assert b" " not in line and all(each == sorted(each) for each in keys)
