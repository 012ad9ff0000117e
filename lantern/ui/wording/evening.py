"""An evening in sum: its champions, its games and its best moment.

`me` is the reader's key, or None for words that anyone may read.
"""

from collections.abc import Sequence

from lantern.phrases import Phrase, Text, listed, sentences, series, tr, trc, trn
from lantern.protocol.charter import MAX_SEATS
from lantern.protocol.labels import seat_label
from lantern.rules.highlights import Win
from lantern.rules.predictions import BY_ID
from lantern.storage.evenings import EveningGame, StoredEvening
from lantern.ui.wording import verdicts
from lantern.ui.wording.game import signed

TITLE = trc("title: all the games at one table", "The evening")
SHARED = trc("a win, by several players", "Shared")


def names(evening: StoredEvening, players: Sequence[int]) -> Text:
    """Only a table's worth are named. Any number may have come and gone."""
    if len(players) > MAX_SEATS:
        return trn("{n} player", "{n} players", len(players))
    return listed(seat_label(evening.players, player) for player in players)


def _is_champion(evening: StoredEvening, me: str | None) -> bool:
    return any(evening.people[player].key == me for player in evening.champions)


def champions(evening: StoredEvening, me: str | None) -> list[Text]:
    """Alternative wordings, longest first."""
    players = evening.champions
    if len(players) == 1 and _is_champion(evening, me):
        return [tr("You are the champion!")]
    who = names(evening, players)
    if len(players) == 1:
        return [tr("{name} is the champion!", name=who)]
    return [tr("{names} share the evening!", names=who), tr("The evening is shared!")]


def score(evening: StoredEvening, me: str | None) -> Text:
    """The champions' wins, of the games with a result, and how many had none."""
    players, games, won = evening.champions, evening.results, max(evening.wins)
    if len(players) > 1:
        wins = tr("Each won {some} of {all}.")
    elif _is_champion(evening, me):
        wins = tr("You won {some} of {all}.")
    else:
        wins = tr("{name} won {some} of {all}.")
    wins = wins.given(name=names(evening, players), some=won, all=games)
    if not (rest := len(evening.games) - games):
        return wins
    return sentences(wins, trn("One game had no result.", "{n} games had no result.", rest))


def date(evening: StoredEvening) -> Phrase:
    return verdicts.date(evening.began.astimezone())


def game_number(number: int) -> Phrase:
    return trc("one of an evening’s games", "Game {number}", number=number)


def about_game(evening: StoredEvening, game: EveningGame) -> Text:
    if game.points is None:
        return series((game_number(game.number), tr("No result")))
    who = names(evening, game.winners)
    won = trn("{names} wins!", "{names} win!", len(game.winners), names=who)
    return series((game_number(game.number), won))


def moment(game: EveningGame, win: Win) -> Phrase:
    return tr(
        "{gain} on {prediction} in game {number}.",
        gain=signed(win.gain),
        prediction=BY_ID[win.prediction].name,
        number=game.number,
    )
