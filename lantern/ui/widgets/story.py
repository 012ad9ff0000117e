"""Small cards that each tell one thing of a game, and a column of them that scrolls."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from lantern.phrases import sentences, series
from lantern.protocol.looks import Look
from lantern.protocol.snapshot import Game
from lantern.rules import highlights
from lantern.rules.predictions import Roll
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, serif, strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.widgets.document import Picture
from lantern.ui.widgets.labels import height_for
from lantern.ui.widgets.people import Person, draw_medallion, draw_name
from lantern.ui.widgets.pieces import faces
from lantern.ui.widgets.scroller import Scroller, bar_width
from lantern.ui.wording import highlights as words

GAP = 5
_LEAST_NAME = 64


class Card(NamedTuple):
    heading: str
    text: Sequence[str]
    """Its sentences, each of which begins a line."""
    person: Person | None = None
    dice: Roll | None = None

    @property
    def spoken(self) -> str:
        who = [self.person.label] if self.person else []
        return series((self.heading, *who, sentences(*self.text)))


class Story(NamedTuple):
    """What is told of a game with a result."""

    titles: list[Card]
    moment: Card | None
    luck: Card | None
    """Only for a reader who had a seat."""

    @property
    def cards(self) -> list[Card]:
        return [*self.titles, *filter(None, (self.moment, self.luck))]


def story_of(game: Game, looks: Sequence[Look], me: int | None) -> Story:
    def person(seat: int) -> Person:
        return Person(game.players, seat, looks[seat], seat == me)

    rounds, moment = game.rounds, None
    titles = [
        Card(words.FEATS[title.feat], [words.feat(game, title)], person(title.seat))
        for title in highlights.titles(rounds)
    ]
    if decider := highlights.decider(rounds):
        heading, text = words.decided_in(decider), words.how_decided(decider)
        moment = Card(heading, text, person(decider.seat), decider.dice)
    elif len(game.players) == 1 and (win := highlights.best_win(rounds)):
        moment = Card(words.FEATS[highlights.Feat.BEST_HIT], [words.win(win)], None, win.dice)
    luck = None if me is None else Card(words.LUCK, words.luck(game, me))
    return Story(titles, moment, luck)


class _Measures(NamedTuple):
    padding: float
    sign: float
    """The room for a medallion."""
    heading: Span
    text: Sequence[Span]
    is_name_beneath: bool

    @property
    def line(self) -> float:
        return self.heading.size * 1.25


def card_picture(frame: Frame, card: Card, width: float, *, is_news: bool = False) -> Picture:
    """With `is_news`, it is said as it is first shown."""
    theme, roomy = frame.theme, frame.layout is LayoutKind.WIDE and frame.rect.h > 640
    padding, sign = (10 if roomy else 6), (44 if roomy else 32) * bool(card.person)
    inside = width - 2 * padding - 4 - (sign + padding) * bool(sign)
    heading = serif(card.heading, theme.gold, 20 if roomy else 16)
    if heading.width > inside:
        heading = strong(card.heading, theme.gold)
    ink = theme.quiet if card.person else theme.text
    text = [Span(sentence, ink, 16 if roomy else 14) for sentence in card.text]
    is_beneath = bool(card.person) and inside - heading.width < (220 if roomy else _LEAST_NAME + 8)
    measures = _Measures(padding, sign, heading, text, is_beneath)
    height = 2 * padding + measures.line * (1 + is_beneath)
    height += sum(height_for(sentence, inside) for sentence in text)
    return Picture(height, partial(_draw_card, card, measures, is_news))


def _draw_card(card: Card, measures: _Measures, is_news: bool, frame: Frame, rect: Rect) -> None:
    theme, (padding, sign, heading, text, is_name_beneath) = frame.theme, measures
    frame.surface(rect, theme.sheet, 10)
    frame.speech.describe(f"card-{card.heading}", rect, card.spoken)
    frame.speech.announce(card.spoken if is_news else "")
    rest = rect.inset(padding + 2, padding)
    if card.person:
        medallion, rest = rest.cut_left(sign, padding)
        draw_medallion(frame, medallion.centred(sign, sign), card.person.look)
    line, rest = rest.cut_top(measures.line)
    line = line.cut_left(frame.text(line, heading).w, 8)[1]
    if is_name_beneath:
        line, rest = rest.cut_top(measures.line)
    if card.dice and line.w > 3.4 * line.h + _LEAST_NAME * bool(card.person):
        dice, line = line.cut_right(3.2 * line.h, 4)
        faces(frame, dice.inset(0, 1), card.dice)
    if card.person:
        draw_name(frame, line, card.person, strong("", theme.text, max(14, heading.size - 2)))
    frame.paragraphs(rest._replace(h=rest.h + 0.1), text)


Tile = Card | Picture


def pictures_of(
    frame: Frame, tiles: Sequence[Tile], width: float, is_news: bool = False
) -> list[Picture]:
    return [
        card_picture(frame, tile, width, is_news=is_news) if isinstance(tile, Card) else tile
        for tile in tiles
    ]


def column_height(pictures: Sequence[Picture]) -> float:
    return sum(picture.height + GAP for picture in pictures)


def draw_column(
    frame: Frame,
    rect: Rect,
    tiles: Sequence[Tile],
    scroller: Scroller,
    *,
    is_news: bool = False,
    shown: int | None = None,
) -> None:
    """The first `shown` of the tiles, where they will be once all are. Few are centred."""
    pictures = pictures_of(frame, tiles, rect.w, is_news)
    if column_height(pictures) > rect.h:
        pictures = pictures_of(frame, tiles, rect.w - bar_width(frame), is_news)
    rect = rect.at_most(rect.w, column_height(pictures) + 0.01)
    visible = scroller.lay_out(frame, rect, [picture.height + GAP for picture in pictures])
    for index, row in visible.rows[:shown]:
        pictures[index].draw(frame, row.inset(0, GAP / 2))
    visible.take_keys(frame, arrows=False)
