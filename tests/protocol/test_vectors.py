"""The test vectors in docs/reference/transcript.md, which were worked out apart from this code."""

import json
from pathlib import Path

import pytest

from lantern.protocol import dice
from lantern.protocol.canonical import digest, encode
from lantern.protocol.charter import Limits, draw_up
from lantern.protocol.keys import badge
from lantern.protocol.messages import Accept, Receipt
from lantern.protocol.snapshot import Player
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
