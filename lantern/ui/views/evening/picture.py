"""The evening as one upright picture, as wide as a phone's screen, to pass round."""

from io import BytesIO

from arcade import ArcadeContext

from lantern.phrases import trn
from lantern.storage.evenings import StoredEvening
from lantern.ui.drawing.abridging import abridgements
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.marks import LANTERN_ASPECT, Dice
from lantern.ui.drawing.text import Span, serif, strong
from lantern.ui.drawing.theme import NIGHT
from lantern.ui.drawing.viewport import LayoutKind, Viewport
from lantern.ui.render.painter import Painter
from lantern.ui.views.evening.parts import best_moment, game_rows, standings
from lantern.ui.widgets.banner import SHOWPIECE
from lantern.ui.widgets.headline import MUTE_ROOM, draw_headline
from lantern.ui.widgets.labels import draw_label
from lantern.ui.widgets.podium import draw_podium, rows_under
from lantern.ui.widgets.story import GAP, Tile, column_height, pictures_of
from lantern.ui.wording import evening as words
from lantern.ui.wording.finals import CASUAL

_WIDTH, _UNIT, _MARGIN = 360, 3, 14
"""In units, of three pixels each. A chat then shows the text about as large as the game does."""
_HEAD, _HEADLINE, _LINE, _PODIUM = 58, 44, 22, 190
_MOST_PLAYERS, _MOST_GAMES = 12, 8


def picture_frame(evening: StoredEvening) -> Frame:
    """It calls everyone by name, since its reader may be any of them."""
    places, pillars = standings(evening, None, _MOST_PLAYERS)
    games = evening.games[-_MOST_GAMES:]
    tiles: list[Tile] = [*best_moment(evening, None), *game_rows(evening, games, None, 27)]
    pictures = pictures_of(_frame(_WIDTH), tiles, _WIDTH - 2 * _MARGIN)
    left_out = len(evening.games) - len(games)
    heights = (
        *(_HEAD, _HEADLINE, _LINE, _PODIUM + 28 * rows_under(len(places), pillars)),
        *(column_height(pictures) + _LINE * bool(left_out), _LINE),
    )
    frame = _frame(sum(heights) + 6 * (len(heights) - 1) + 2 * _MARGIN)
    theme = frame.theme
    head, headline, line, podium, column, foot = frame.rect.inset(_MARGIN).rows(heights, 6)
    lantern, titles = head.cut_left(_HEAD * LANTERN_ASPECT, 10)
    frame.marks.append(Dice(lantern, SHOWPIECE))
    name, date = titles.inset(0, 4).rows((3, 2))
    frame.text(name, serif("Triad Lantern", theme.gold, 26))
    frame.text(date, Span(words.date(evening), theme.text, 16))
    draw_headline(
        frame, headline.inset(-MUTE_ROOM, 0), words.champions(evening, None), cheered=True
    )
    score = words.score(evening, None)
    frame.text(line, *abridgements(score, strong("", theme.text)), align=CENTRE)
    draw_podium(frame, podium, places, 1, pillars)
    for picture in pictures:
        row, column = column.cut_top(picture.height, GAP)
        picture.draw(frame, row)
    if left_out:
        more = trn("And {n} game before these.", "And {n} games before these.", left_out)
        frame.text(column, Span(more, theme.quiet), align=CENTRE)
    draw_label(frame, foot, Span(CASUAL, theme.quiet))
    return frame


def _frame(height: float) -> Frame:
    pixels = _WIDTH * _UNIT, round(height * _UNIT) + 1
    return Frame(Viewport(LayoutKind.PORTRAIT, pixels, _UNIT), NIGHT, 0)


def as_png(ctx: ArcadeContext, frame: Frame) -> bytes:
    painter, file = Painter(ctx), BytesIO()
    painter.paint(frame.marks, frame.viewport)
    painter.canvas.picture().save(file, "PNG", compress_level=3)
    return file.getvalue()
