"""What the evening's screen and its picture share: the podium, the best moment and the games."""

from collections.abc import Sequence
from functools import partial

from lantern.phrases import figure, series, tr
from lantern.rules.scoring import ranks
from lantern.storage.evenings import EveningGame, StoredEvening
from lantern.ui.drawing.abridging import abridgements
from lantern.ui.drawing.frame import RIGHT, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, bold, strong
from lantern.ui.widgets.document import Picture
from lantern.ui.widgets.people import Person, draw_name
from lantern.ui.widgets.pieces import draw_look
from lantern.ui.widgets.podium import PILLARS
from lantern.ui.widgets.ranking import Place
from lantern.ui.widgets.story import Card
from lantern.ui.wording import evening as words
from lantern.ui.wording.game import games_won


def _person(evening: StoredEvening, player: int, me: str | None) -> Person:
    person = evening.people[player]
    return Person(evening.players, player, person.look, person.key == me)


def standings(evening: StoredEvening, me: str | None, most: int) -> tuple[list[Place], int]:
    """The players by their wins, and how many have a pillar. Those with no win have no rank."""
    wins = evening.wins

    def place(player: int, rank: int) -> Place:
        person, won = _person(evening, player, me), games_won(wins[player])
        spoken = series((person.label, won))
        return (
            Place(person, rank, won, "", spoken)
            if wins[player]
            else Place(person, None, "", won, spoken)
        )

    best = sorted(range(len(wins)), key=lambda player: -wins[player])[:most]
    placed = zip(best, ranks([wins[player] for player in best]), strict=True)
    return [place(*each) for each in placed], min(PILLARS, sum(map(bool, wins)))


def best_moment(evening: StoredEvening, me: str | None) -> list[Card]:
    if not (moment := evening.best_moment):
        return []
    game, win = moment
    person = _person(evening, game.seats[win.seat], me)
    return [Card(tr("Best moment"), [words.moment(game, win)], person, win.dice)]


def game_rows(
    evening: StoredEvening, games: Sequence[EveningGame], me: str | None, height: float
) -> list[Picture]:
    return [Picture(height, partial(_draw_game, evening, game, me)) for game in games]


def _draw_game(
    evening: StoredEvening, game: EveningGame, me: str | None, frame: Frame, rect: Rect
) -> None:
    theme, size = frame.theme, 18 if rect.h >= 40 else 14
    frame.surface(rect, theme.tile if game.points else theme.panel, 8)
    frame.speech.describe(f"game-{game.number}", rect, words.about_game(evening, game))
    frame.speech.announce(words.about_game(evening, game))
    widest = Span(words.game_number(evening.games[-1].number), 0, size).width
    number, rest = rect.inset(10, 0).cut_left(widest + 1, 10)
    frame.text(number, Span(words.game_number(game.number), theme.quiet, size))
    if game.points is None:
        frame.text(rest, *(Span(tr("No result"), theme.quiet, each) for each in (size, 14)))
        return
    points = bold(figure(max(game.points)), theme.text, size)
    corner, rest = rest.cut_right(points.width + 1, 6)
    frame.text(corner, points, align=RIGHT)
    winners = [_person(evening, player, me) for player in game.winners]
    for winner in winners[:PILLARS]:
        sign, rest = rest.cut_left(size + 2, 4)
        draw_look(frame, sign, winner.look, size + 2)
    style = strong("", theme.text, size)
    if len(winners) == 1:
        draw_name(frame, rest, winners[0], style)
    else:
        names = series(winner.label for winner in winners)
        cut = abridgements(names, style._replace(size=14))
        frame.text(rest, style.saying(names), *cut, Span(words.SHARED, theme.text), style)
