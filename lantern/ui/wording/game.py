"""Numbers and names, as every screen writes them."""

import sys
from collections.abc import Sequence

from lantern.protocol.endings import seat_label
from lantern.protocol.keys import badge
from lantern.protocol.names import harmless
from lantern.protocol.snapshot import Player, Round
from lantern.rules.predictions import BY_ID, Group, Roll
from lantern.rules.scoring import lines
from lantern.ui.kit.frame import Frame
from lantern.ui.kit.geometry import Rect
from lantern.ui.kit.text import DOT, Line, Span, bold, unbroken
from lantern.ui.kit.theme import Colour, Theme

UNDO_HINT = "Cmd+Z" if sys.platform == "darwin" else "Ctrl+Z"


def signed(points: float, places: int = 0) -> str:
    return f"{points:+,.{places}f}".replace("-", "−") if points else "0"


def net_colour(theme: Theme, net: int) -> Colour:
    return theme.gold if net > 0 else theme.bad if net < 0 else theme.quiet


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def draw_seat_name(
    frame: Frame, rect: Rect, players: Sequence[Player], seat: int, style: Span
) -> None:
    """A seat's name, with its badge if it could be taken for another's. The badge is cut last."""
    name = style.saying(harmless(players[seat].name))
    tag = Span(f" {badge(players[seat].key)}", frame.theme.quiet)
    if seat_label(players, seat) == name.text and name.text.casefold() != "you":
        frame.name(rect, name)
    elif rect.w > tag.width + 24:
        frame.name(rect, name, tag)
    else:
        frame.name(rect, tag.saying(tag.text.strip()))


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


def breakdown(theme: Theme, result: Round, seat: int, size: float) -> Line:
    """Each of a seat's predictions, with what it won or lost."""
    spans: list[Span] = []
    for id_, net in lines(result.drafts[seat], result.dice).items():
        spans += [
            Span(DOT, theme.quiet, size),
            Span(unbroken(f"{BY_ID[id_].name}  "), theme.text, size),
            bold(signed(net), net_colour(theme, net), size),
        ]
    return tuple(spans[1:]) or (Span("Sat this round out.", theme.text, size),)
