"""Numbers and names, as every screen writes them."""

import sys
from collections.abc import Sequence

from lantern.protocol.snapshot import Round
from lantern.rules.predictions import BY_ID, Group, Roll

UNDO_HINT = "Cmd+Z" if sys.platform == "darwin" else "Ctrl+Z"


def unbroken(text: str) -> str:
    """The text with spaces at which no line breaks."""
    return text.replace(" ", "\u00a0")


def signed(points: float, places: int = 0) -> str:
    return f"{points:+,.{places}f}".replace("-", "−") if points else "0"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def roll_kind(roll: Roll) -> str:
    return next(
        (BY_ID[id_].name for id_ in ("small", "big") if BY_ID[id_].multiple(roll)), "Triple"
    )


def roll_heading(roll: Roll) -> str:
    return f"{' · '.join(map(str, roll))} makes {sum(roll)}"


def winner_names(result: Round) -> str:
    def name(id_: str) -> str:
        prediction = BY_ID[id_]
        times = prediction.multiple(result.dice) if prediction.group is Group.SINGLES else 1
        return unbroken(prediction.name + ("", " (twice)", " (three times)")[times - 1])

    return ", ".join(map(name, result.winners))
