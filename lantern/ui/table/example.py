"""One round in three pictures, for Help: 30 on Big, a roll of 15, and what that wins."""

from lantern.phrases import tr
from lantern.rules.predictions import BY_ID
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.text import Span, bold, serif, strong
from lantern.ui.table.cells import RADIUS
from lantern.ui.widgets.labels import height_for
from lantern.ui.widgets.pieces import CHIP, chip, faces
from lantern.ui.wording.game import signed

_PREDICTION, _POINTS, _ROLL = BY_ID["big"], 30, (4, 5, 6)
_GAIN = _POINTS * _PREDICTION.multiple(_ROLL)
_CAPTIONS = (
    # Translators: three short captions under pictures: 30 points on Big, a roll of 15, a win.
    tr("Put {points} on {prediction}", points=_POINTS, prediction=_PREDICTION.name),
    tr("The dice make {total}", total=sum(_ROLL)),
    tr("{prediction} wins: you gain {points}", prediction=_PREDICTION.name, points=_GAIN),
)


def height(frame: Frame) -> float:
    """In the narrowest that Help's page can be, beside its scroll bar."""
    column = (min(540, frame.rect.w - 84) - 36) / 3
    return 70 + max(34.2, *(height_for(Span(caption, 0), column) for caption in _CAPTIONS))


def draw_example(frame: Frame, rect: Rect) -> None:
    theme = frame.theme
    steps = [step.cut_top(60, 2) for step in rect.at_most(540, rect.h).cut_top(6)[1].columns(3, 18)]
    for (art, words), caption in zip(steps, _CAPTIONS, strict=True):
        frame.paragraphs(words, [Span(caption, theme.quiet)], align=CENTRE, place=0)
        if art is not steps[-1][0]:
            arrow = Rect(art.right + 2, art.cy - 7, 14, 14)
            frame.marks.append(Icon(arrow, Symbol.RIGHT, theme.quiet))
    cell, dice, plaque = (art for art, _ in steps)
    frame.surface(cell, theme.cell, RADIUS)
    name, foot = cell.inset(4).rows(2)
    names = (serif(_PREDICTION.name, theme.cell.ink, size) for size in (24, 18))
    frame.text(name, *names, align=CENTRE)
    odds, stake = foot.centred(52, foot.h).cut_left(27)
    frame.text(odds, strong(_PREDICTION.odds, theme.cell.soft_ink))
    chip(frame, stake.centred(CHIP, CHIP), theme.seats[0], _POINTS)
    faces(frame, dice, _ROLL, most=48)
    frame.surface(plaque, theme.prize, RADIUS)
    frame.text(plaque, bold(signed(_GAIN), theme.prize.ink, 32), align=CENTRE)
