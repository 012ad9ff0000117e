"""The panel under the board: a preview while choosing, and the breakdown after a roll."""

from functools import lru_cache

from lantern.protocol.snapshot import Round
from lantern.rules.draft import STEP, Draft
from lantern.rules.predictions import BY_ID, ROLLS, Group, Prediction
from lantern.rules.scoring import lines, outlook
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import DOT, Line, Span, bold, serif, strong
from lantern.ui.drawing.theme import Theme
from lantern.ui.drawing.viewport import Form
from lantern.ui.table.state import TableState
from lantern.ui.wording.game import roll_heading, signed, unbroken, winner_names

GUIDE = "Choose a cell, Allocate, then Confirm and roll."
_SIZES = ((24, 16), (21, 15), (18, 14), (16, 14), (14, 14))
"""A heading's size and its text's, from the most generous."""


def _chance(ways: int) -> str:
    return f"{ways / len(ROLLS):.1%}"


@lru_cache(maxsize=32)
def outlook_words(draft: Draft) -> str:
    seen = outlook(draft)
    ahead = f"{seen.ways_ahead} of {len(ROLLS)} rolls ({_chance(seen.ways_ahead)})"
    parts = (
        f"Your draft: ahead on {ahead}",
        f"best {signed(seen.best)}",
        f"worst {signed(seen.worst)}",
        f"average {signed(float(seen.average), 1)}",
    )
    return DOT.join(map(unbroken, parts))


def _panel(frame: Frame, rect: Rect, alert: str | None) -> Rect:
    theme, wide = frame.theme, frame.form is Form.WIDE
    surface = theme.panel._replace(edge=theme.bad) if alert else theme.panel
    frame.surface(rect, surface, 12 if wide else 9)
    return rect.inset(16, 7) if wide else rect.inset(9, 3)


def _with_alert(
    frame: Frame, choices: list[list[Span | Line]], alert: str | None
) -> list[list[Span | Line]]:
    """An alert always shows. For want of room, the text gives way to it, and then the heading."""
    if not alert:
        return choices
    warning = strong(alert, frame.theme.bad)
    return [*([*choice, warning] for choice in choices), [choices[-1][0], warning], [warning]]


def draw_preview(
    frame: Frame, rect: Rect, prediction: Prediction, draft: Draft, alert: str | None
) -> None:
    theme, ways = frame.theme, prediction.ways
    gains = f"{STEP * prediction.pays:,}"
    if prediction.group is Group.SINGLES:
        gains = f"{STEP}, {2 * STEP} or {3 * STEP}"
    chance = f"{ways} way{'s' * (ways > 1)} in {len(ROLLS)}"

    def wording(large: float, small: float, *, brief: bool) -> list[Span | Line]:
        heading = (
            serif(prediction.name, theme.text, large),
            bold(f"   pays {prediction.odds}   ", theme.gold, small),
            Span(unbroken(chance if brief else f"{chance} ({_chance(ways)})"), theme.text, small),
        )
        keep = "" if brief else f", and you keep the {STEP}"
        terms = f"{prediction.condition}. Each {STEP} points wins {gains}{keep}."
        if not draft:
            return [heading, Span(terms, theme.text, small), strong(GUIDE, theme.good, small)]
        return [heading, Span(terms, theme.text, small), Span(outlook_words(draft), theme.quiet)]

    sizes = _SIZES[1:] if frame.form is Form.WIDE else _SIZES[2:]
    brevity = (True,) if rect.w < 480 else (False, True)
    choices = [wording(*size, brief=brief) for size in sizes for brief in brevity]
    frame.paragraphs(_panel(frame, rect, alert), *_with_alert(frame, choices, alert), gap=5)


def _breakdown(theme: Theme, result: Round, seat: int, size: float) -> Line:
    """Each of a seat's predictions, with what it won or lost."""
    spans: list[Span] = []
    for id_, net in lines(result.drafts[seat], result.dice).items():
        spans += [
            Span(DOT, theme.quiet, size),
            Span(unbroken(f"{BY_ID[id_].name}  "), theme.text, size),
            bold(signed(net), theme.net(net), size),
        ]
    return tuple(spans[1:]) or (Span("Sat this round out.", theme.text, size),)


def draw_result(frame: Frame, rect: Rect, table: TableState, alert: str | None) -> None:
    theme, inside, result = frame.theme, _panel(frame, rect, alert), table.result
    if result is None:
        words = [serif("Rolling…", theme.text, 24), Span("Any key or click skips.", theme.quiet)]
        frame.paragraphs(inside, words, align=CENTRE, gap=4)
        return
    net = round(result.nets[table.me] * table.lit)
    colour = theme.net(result.nets[table.me])
    if beside := inside.w > 600:
        score, inside = inside.cut_left(150, 18)
        number, caption = score.centred(score.w, 68).cut_top(48)
        frame.text(number, *(bold(signed(net), colour, size) for size in (46, 36)), align=CENTRE)
        frame.text(caption, Span("points this round", theme.quiet), align=CENTRE)

    def wording(result: Round, large: float, small: float) -> list[Span | Line]:
        heading: Line = (serif(roll_heading(result.dice), theme.text, large),)
        if not beside:
            heading += (bold(f"    {signed(net)}", colour, large), Span(" points", theme.quiet))
        winning = Span(f"Winning: {winner_names(result)}.", theme.quiet)
        return [heading, _breakdown(theme, result, table.me, small), winning]

    choices = [wording(result, *size) for size in _SIZES]
    frame.paragraphs(inside, *_with_alert(frame, choices, alert), gap=4)
