"""The middle of the final screen for a game with a result: its stage, and its story."""

from collections.abc import Callable, Sequence
from functools import partial

from lantern.phrases import figure, tr, trc
from lantern.play.solo_record import SoloRecord
from lantern.protocol.snapshot import Game
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import LANTERN_ASPECT, Dice
from lantern.ui.drawing.text import strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table.collection import draw_small_collection
from lantern.ui.views.final.reveal import Moment
from lantern.ui.widgets.celebration import draw_stars
from lantern.ui.widgets.chart import draw_chart
from lantern.ui.widgets.document import Picture
from lantern.ui.widgets.figures import draw_figures
from lantern.ui.widgets.podium import PILLARS, draw_podium, rows_under
from lantern.ui.widgets.ranking import Aside
from lantern.ui.widgets.scroller import Scroller
from lantern.ui.widgets.story import (
    GAP,
    Card,
    Story,
    Tile,
    card_picture,
    column_height,
    draw_column,
    pictures_of,
)
from lantern.ui.wording import solo as words

_LEAST_CHART, _LEAST_LANTERN = 120, 90


def draw_finale(
    frame: Frame,
    body: Rect,
    game: Game,
    me: int,
    moment: Moment,
    story: Story,
    scroller: Scroller,
    aside: Aside | None,
) -> None:
    def podium(rect: Rect) -> None:
        draw_podium(frame, rect, moment.places, moment.burst, aside=aside)
        for index, place in reversed(list(enumerate(moment.places))):
            # A pillar's figures come once it has risen.
            is_shown = place.risen == 1 or (place.risen and index >= PILLARS)
            frame.speech.announce(place.spoken if is_shown else "")

    if moment.cards == 0:
        _draw_reveal(frame, body, moment, podium)
        return
    needs = 150 + 23 * rows_under(len(game.players))
    _draw(frame, body, game, me, podium, needs, story, (), moment.cards, scroller)


def _draw_reveal(frame: Frame, body: Rect, moment: Moment, podium: Callable[[Rect], None]) -> None:
    """Until the story comes, the podium has the window to itself."""
    stage = _columns(body)[1] if frame.layout is LayoutKind.WIDE else body.at_most(420, 400)
    sky = stage.cut_top(stage.h * 0.3)[0]
    if not moment.contenders and sky.h >= _LEAST_LANTERN:
        frame.marks.append(Dice(sky.fitted(LANTERN_ASPECT), None))
    if moment.burst and frame.layout is not LayoutKind.PORTRAIT:
        for side in body.cut_left(stage.x - body.x)[0], body.cut_right(stage.x - body.x)[0]:
            for shrunk, count in (0.05, 16), (0.3, 7):
                draw_stars(frame, side.inset(side.w * shrunk, side.h * shrunk), count, moment.burst)
    podium(stage)


def _columns(body: Rect) -> list[Rect]:
    """In a wide window: how the game went, the stage, and the titles."""
    return body.at_most(body.w, 520).columns((28.5, 43, 28.5), 20)


def draw_solo(
    frame: Frame,
    body: Rect,
    game: Game,
    story: Story,
    earlier: SoloRecord | None,
    burst: float,
    scroller: Scroller,
) -> None:
    """`earlier` is the record without this game, once History has been read."""
    more: list[Tile] = []
    if earlier:
        won = earlier.including(game).collection
        new = won - earlier.collection
        more.append(Card(words.COLLECTION, [words.collected(won), *words.newly(new)]))
        if frame.layout is LayoutKind.WIDE:
            more.append(Picture(130, partial(draw_small_collection, won, new)))
    stage = partial(_draw_score, frame, game, earlier, burst)
    _draw(frame, body, game, 0, stage, 150, story, more, None, scroller)


def _draw(
    frame: Frame,
    body: Rect,
    game: Game,
    me: int,
    draw_stage: Callable[[Rect], None],
    least_stage: float,
    story: Story,
    more: Sequence[Tile],
    shown: int | None,
    scroller: Scroller,
) -> None:
    """`shown` is how many of the story's parts are out, until all are."""
    tiles: list[Tile] = [*story.cards, *more]
    if frame.layout is LayoutKind.WIDE:
        left, stage, column = _columns(body)
        _draw_how_it_went(frame, left, game, me, story.moment)
        tiles, shown = [tile for tile in tiles if tile is not story.moment], shown and shown - 1
    elif frame.layout is LayoutKind.PORTRAIT:
        spare = body.h - column_height(pictures_of(frame, tiles, body.w)) - 7
        stage, column = body.cut_top(min(max(least_stage, body.h / 2, spare), body.h - 106), 6)
    else:
        stage, column = body.columns((50, 50), 10)
    draw_stage(stage)
    if shown != 0:
        draw_column(frame, column, tiles, scroller, is_news=True, shown=shown)


def _draw_how_it_went(frame: Frame, rect: Rect, game: Game, me: int, moment: Card | None) -> None:
    """The deciding roll in the lantern, and the chart, as far as there is room."""
    if moment:
        height = card_picture(frame, moment, rect.w).height
        lantern = min(rect.w / LANTERN_ASPECT, rect.h - height - _LEAST_CHART - 2 * GAP)
        if lantern >= _LEAST_LANTERN and len(game.players) > 1:
            art, rect = rect.cut_top(lantern, GAP)
            frame.marks.append(Dice(art.fitted(LANTERN_ASPECT), moment.dice))
            moment = moment._replace(dice=None)
        else:
            rect = rect.at_most(rect.w, height + 240)
        card, rect = rect.cut_top(height, GAP)
        card_picture(frame, moment, rect.w, is_news=True).draw(frame, card)
    rect = rect.at_most(rect.w, 260)
    frame.surface(rect, frame.theme.sheet, 10)
    draw_chart(frame, rect.inset(10, 8), game, me)


def _draw_score(
    frame: Frame, game: Game, earlier: SoloRecord | None, burst: float, rect: Rect
) -> None:
    theme, wide = frame.theme, frame.layout is LayoutKind.WIDE
    size, lines = (40, 76) if wide else (22, 54)
    rect = rect.at_most(rect.w, rect.w / LANTERN_ASPECT + size + 24 + lines)
    foot, art = rect.cut_bottom(size + 24 + lines)
    frame.marks.append(Dice(art.fitted(LANTERN_ASPECT), game.rounds[-1].dice))
    if burst:
        draw_stars(frame, art, 36 if wide else 18, burst)
    row, text = foot.cut_top(size + 24)
    figures: list[tuple[str, str]] = [
        (figure(game.points[0]), trc("under final points", "this game"))
    ]
    if earlier:
        record = earlier.including(game)
        # A game that is the best needn't give its points twice.
        figures += words.figures(record)[record.best == game.points[0] :] if earlier.games else []
        compared: str = tr("A game that you sit out doesn’t count in your record.")
        if record.games > earlier.games:
            compared = words.comparison(game.points[0], earlier)
        frame.speech.announce(compared)
        choices = (
            [strong(compared, theme.text, each)] for each in ((20, 16) if wide else (16, 14))
        )
        frame.paragraphs(text, *choices, align=CENTRE)
    draw_figures(frame, row, figures, size, CENTRE)
