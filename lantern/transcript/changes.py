"""What a damaged copy of a game says, where a sound copy says something else."""

from collections.abc import Mapping
from typing import NamedTuple

from lantern.phrases import Name, figure, listed, tr, trc, trn
from lantern.protocol.messages import Receipt, Reveal, Signed
from lantern.protocol.names import harmless
from lantern.protocol.records import Rolled
from lantern.protocol.snapshot import Game
from lantern.rules.predictions import BY_ID
from lantern.transcript.verify import Audit


class Change(NamedTuple):
    """Two short phrases, such as "30 on Total 16" and "30 on Total 17". Neither says whose."""

    damaged: str
    sound: str
    round: int | None = None


def find(damaged: Audit, sound: Game) -> Change | None:
    """At the record that failed. None unless it differs in something that a player sees."""
    record, players = damaged.refused, damaged.ledger.game.players
    body = record.body if isinstance(record, Signed) else record
    if damaged.ledger.session != sound.session:
        # A changed name gives the header another session, and the signatures keep the true one.
        if getattr(body, "session", None) == sound.session:
            for ours, theirs in zip(players, sound.players, strict=False):
                if ours.name != theirs.name:
                    return Change(Name(harmless(ours.name)), Name(harmless(theirs.name)))
        return None
    if isinstance(body, Receipt) and sound.is_rolled_out:
        return _points(body.points, sound.points, None)
    if not isinstance(body, Reveal | Rolled) or body.round > len(sound.rounds):
        return None
    played = sound.rounds[body.round - 1]
    # A record whose round or seat was changed is not comparable with that round's.
    if body.round != damaged.ledger.open_round - isinstance(body, Rolled):
        return None
    if isinstance(body, Reveal):
        if body.seat != damaged.ledger.awaited[0]:
            return None
        these, those = dict(body.choices), dict(played.drafts[body.seat].choices)
        if these == those:
            return None
        return Change(_choices(these, those), _choices(those, these), body.round)
    if body.dice != played.dice:
        rolls = ["-".join(map(str, dice)) for dice in (body.dice, played.dice)]
        return Change(rolls[0], rolls[1], body.round)
    return _points(body.points, played.points, body.round)


def _points(these: tuple[int, ...], those: tuple[int, ...], number: int | None) -> Change | None:
    for this, that in zip(these, those, strict=False):
        if this != that:
            return Change(trn("{n} point", "{n} points", this), figure(that), number)
    return None


def _choices(these: Mapping[str, int], others: Mapping[str, int]) -> str:
    """Those that the other draft lacks."""
    lines = [
        tr("{points} on {prediction}", points=points, prediction=_name(id_))
        for id_, points in these.items()
        if others.get(id_) != points
    ]
    return listed(lines) or trc("in place of a player’s choice", "nothing")


def _name(id_: str) -> str:
    return BY_ID[id_].name if id_ in BY_ID else id_
