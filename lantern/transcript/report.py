"""A game as text, JSON or CSV. Each depends on the game alone, so it is the same on any machine."""

import csv
import io
import json
import re
from collections.abc import Iterator
from typing import Any

from lantern.protocol.keys import badge
from lantern.protocol.labels import seat_label
from lantern.protocol.names import harmless
from lantern.protocol.snapshot import Game, Round
from lantern.rules.chances import average_net, ways_to_lead
from lantern.rules.predictions import BY_ID, Group
from lantern.rules.scoring import lines
from lantern.transcript.checks import FailedRound

_COLUMNS = (
    *("session", "outcome", "round", "die1", "die2", "die3", "winners"),
    *("seat", "name", "key", "choices", "net", "points", "rank"),
)
# Where a spreadsheet could begin a formula: at the start, or after the other sign that it may
# take for the separator. Some read the full-width signs as the plain ones.
_FORMULA = r"""(^|{other})(?=[\s"]*[-=+@－＝＋＠])"""


def as_dict(game: Game) -> dict[str, Any]:
    """What `lantern replay --json` prints. Names are exactly as signed."""
    rounds = [
        {
            "round": played.number,
            "dice": list(played.dice),
            "winners": list(played.winners),
            "seats": _seats(game, played),
        }
        for played in game.rounds
    ]
    return {
        "session": game.session,
        "outcome": game.outcome.value,
        "seats": [{"name": player.name, "key": player.key} for player in game.players],
        "rounds": rounds,
        "ranks": list(game.ranks) if game.ranks else None,
    }


def _seats(game: Game, played: Round) -> list[dict[str, Any]]:
    ways = ways_to_lead(game.points_after(played.number - 1), played.drafts)
    return [
        {
            "choices": dict(draft.choices),
            "net": played.nets[seat],
            "points": played.points[seat],
            "ways_to_lead": ways[seat],
            "average_net": float(round(average_net(draft), 2)),
        }
        for seat, draft in enumerate(played.drafts)
    ]


def as_json(game: Game) -> str:
    return json.dumps(as_dict(game), indent=2) + "\n"


def as_csv(game: Game, delimiter: str = ",") -> str:
    """One row for each seat in each round."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter, lineterminator="\n")
    writer.writerow(_COLUMNS)
    ranks = game.ranks
    formula = re.compile(_FORMULA.format(other=";" if delimiter == "," else "[,;]"))
    for played in game.rounds:
        roll = (game.session, game.outcome, played.number, *played.dice, " ".join(played.winners))
        for seat, player in enumerate(game.players):
            name = formula.sub(r"\1'", harmless(player.name))
            choices = " ".join(f"{id_}:{points}" for id_, points in played.drafts[seat].choices)
            score = (played.nets[seat], played.points[seat], ranks[seat] if ranks else "")
            writer.writerow((*roll, seat, name, player.key, choices, *score))
    return out.getvalue()


def as_text(game: Game, failed: FailedRound | None = None) -> str:
    text = [f"Session {game.code} ({game.outcome})", f"Id {game.session}", ""]
    for seat, player in enumerate(game.players):
        text.append(f"Seat {seat}  badge {badge(player.key)}  {harmless(player.name)}")
    for played in game.rounds:
        text += ["", *_round_text(game, played)]
    if failed:
        if failed.number > len(game.rounds):
            text += ["", f"Round {failed.number}: not rolled"]
            text += [f"  Passed: {check}" for check in failed.passed]
        text.append(f"  Failed: {failed.failed}")
    return "\n".join([*text, "", *_outcome_text(game), ""])


def _name(id_: str) -> str:
    """A prediction's. "Four" alone would read as a total, with no board around it."""
    prediction = BY_ID[id_]
    return (
        f"Single {prediction.numbers[0]}" if prediction.group is Group.SINGLES else prediction.name
    )


# Names come last on a line: their width differs between terminals, and some run right to left.
def _round_text(game: Game, played: Round) -> Iterator[str]:
    yield f"Round {played.number}: {'-'.join(map(str, played.dice))}, total {sum(played.dice)}"
    yield f"  Winners: {', '.join(map(_name, played.winners))}"
    for seat, draft in enumerate(played.drafts):
        score = f"{played.nets[seat]:+6d} net {played.points[seat]:6d} points"
        yield f"  {score}  {seat_label(game.players, seat)}"
        nets = lines(draft, played.dice)
        for id_, points in draft.choices:
            yield f"{'':12}{points:3d} on {_name(id_):<12} {nets[id_]:+6d}"
        if not draft:
            yield f"{'':12}sat the round out"


def _outcome_text(game: Game) -> Iterator[str]:
    ranks = game.ranks
    if ranks is None:
        yield f"No result. {game.ending.explanation if game.ending else 'The file stops here.'}"
        return
    yield "Result"
    for seat in sorted(range(len(ranks)), key=ranks.__getitem__):
        yield f"  {ranks[seat]}. {game.points[seat]:6d} points  {seat_label(game.players, seat)}"
