"""The scenes of how things end: the finale, a game with no result, solo's record, the evening."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from msgspec import structs

from lantern.play.seat import Seat
from lantern.protocol.snapshot import Game, LostContact, Snapshot
from lantern.rules.draft import Draft
from lantern.rules.predictions import Roll
from lantern.rules.scoring import ROUNDS
from lantern.storage import background
from lantern.storage.evenings import StoredEvening
from lantern.ui.navigator import Navigator
from lantern.ui.routes.evening import open_evening
from lantern.ui.routes.table import open_final, play_solo
from signalling.problems import Cause, Problem
from tools.gallery import at_table
from tools.gallery.at_table import DRAFT, posed_round, snapshot_after
from tools.gallery.evenings import crowded_evening, family_evening, long_evening
from tools.gallery.lobby_scenes import reactions
from tools.gallery.posing import CROWD, FAMILY, Scene, game_of, still, then, wait
from tools.gallery.recorded import record
from tools.simulation.faults import Kind

Script = Sequence[tuple[Roll, Sequence[Mapping[str, int]]]]
"""Each round's dice, and each seat's choices."""

COMEBACK: Script = (
    ((2, 3, 6), ({"big": 50}, {"big": 100}, {"triple-4": 20, "double-2": 30}, {"small": 100})),
    ((4, 4, 1), ({"small": 50}, {"single-4": 100}, {"triple-4": 20, "double-2": 30}, {"big": 100})),
    ((5, 6, 3), ({"big": 50}, {"small": 100}, {"total-8": 50}, {"big": 100})),
    ((6, 6, 2), ({"small": 50}, {"small": 100}, {"any-triple": 50}, {"total-14": 50})),
    ((1, 2, 5), ({"small": 50}, {"big": 100}, {}, {"big": 10})),
)
"""Sofía is last after two rounds, and wins with 1,490, before Mei, Grandpa and Arjun."""
_SHARED: Script = (((2, 3, 6), ({"big": 50}, {"big": 100}, {"big": 100}, {})),) * ROUNDS


def scripted(names: tuple[str, ...], script: Script) -> Game:
    """A complete game, with these choices and dice in place of its own."""
    whole = game_of(names)
    game = replace(whole, rounds=())
    for played, (dice, choices) in zip(whole.rounds, script, strict=True):
        game = replace(game, rounds=(*game.rounds, played))
        game = posed_round(game, [*map(Draft.of, choices)], dice)
    return game


def _late_in_the_evening(names: tuple[str, ...], fault: Kind | None, navigator: Navigator) -> None:
    game = game_of(names, fault)
    keen = frozenset(player.key for player in game.players[1::2])
    waiting = game_of(CROWD).players[-1:] if names == FAMILY else game_of(FAMILY).players
    tally, said = long_evening(game), reactions(game.players[1:], still(navigator).time + 19)
    at_table.ended(
        game, navigator, tally=tally, wanting_another=keen, waiting=waiting, reactions=said
    )


def _scripted(script: Script, seconds: float, navigator: Navigator) -> None:
    at_table.ended(scripted(FAMILY[: len(script[0][1])], script), navigator, seconds=seconds)


def _crowd(seconds: float, navigator: Navigator) -> None:
    at_table.ended(game_of(CROWD), navigator, seconds=seconds)


def _table_closed(navigator: Navigator) -> None:
    game = scripted(FAMILY, COMEBACK)
    at_table.ended(
        game, navigator, tally=long_evening(game), why_no_rematch=Problem(Cause.HOST_GONE)
    )


def _longest_ending(navigator: Navigator) -> None:
    """It names three seats."""
    game = game_of(("Mei", *CROWD[:2], CROWD[1]), Kind.WITHHOLD_REVEAL)
    assert game.ending is not None
    ending = replace(game.ending, reporter=3)
    at_table.ended(replace(game, ending=ending), navigator, LostContact(2, 1))


def _signing(navigator: Navigator) -> None:
    at_table.ended(snapshot_after(0, FAMILY, ROUNDS).game, navigator)


def read_history(navigator: Navigator) -> None:
    """Lets the thread that works out the solo record finish."""
    wait(navigator, 1)
    background.wait()
    wait(navigator, 2)


def _earlier_solo_games() -> None:
    for day, name in enumerate((*FAMILY, *CROWD[2:]), 1):
        record((name,), day=day, seed=day)


def solo_ended(navigator: Navigator, draft: Draft = DRAFT) -> None:
    play_solo(navigator)
    seat = at_table.table(navigator).seat
    while seat.snapshot.can_confirm:
        seat.confirm(draft)
    open_final(navigator, seat, lambda _: play_solo(navigator))
    read_history(navigator)


class _FinishedSolo:
    """A solo seat whose game is posed."""

    is_online, table, transcript, warning = False, None, None, None

    def __init__(self, game: Game) -> None:
        self.snapshot = Snapshot(game, 0, (False,))


def solo_scripted(script: Script, navigator: Navigator) -> None:
    open_final(navigator, cast(Seat, _FinishedSolo(scripted(("Ana",), script))), lambda _: None)
    read_history(navigator)


def _solo_later(script: Script, navigator: Navigator) -> None:
    _earlier_solo_games()
    solo_scripted(script, navigator)


def _menu_with_best(navigator: Navigator) -> None:
    _earlier_solo_games()
    navigator.views[0].on_show_view()
    read_history(navigator)


def _one_crowded_game() -> StoredEvening:
    evening = crowded_evening()
    return structs.replace(evening, games=evening.games[1:2])


def _evening(make: Callable[[], StoredEvening], has_just_ended: bool, navigator: Navigator) -> None:
    open_evening(navigator, make(), has_just_ended)
    wait(navigator, 2)


_family = partial(_late_in_the_evening, FAMILY, None)
_ALONE = [(dice, choices[3:]) for dice, choices in COMEBACK]
_TRIPLE: Script = [*_ALONE[:4], ((6, 6, 6), [{"triple-6": 50, "any-triple": 50}])]

SCENES: dict[str, Scene] = {
    "final": _family,
    "final-story": partial(_scripted, COMEBACK, 20),
    "final-shared": partial(_scripted, _SHARED, 20),
    "final-pair": partial(_scripted, [(dice, each[2:]) for dice, each in COMEBACK], 20),
    "final-all-level": partial(_scripted, [((2, 3, 6), [{}] * 4)] * ROUNDS, 20),
    "final-crowded": partial(_late_in_the_evening, CROWD, None),
    "final-signing": _signing,
    "final-leave": then(_family, "menu"),
    "final-closed": _table_closed,
    "finale-opening": partial(_crowd, 0.2),
    "finale-rows": partial(_crowd, 2.8),
    "finale-suspense": partial(_scripted, COMEBACK, 4),
    "finale-winner": partial(_scripted, COMEBACK, 7.4),
    "no-result": partial(_late_in_the_evening, CROWD, Kind.TWO_COMMITMENTS),
    "no-result-receipt": partial(_late_in_the_evening, FAMILY, Kind.WITHHOLD_RECEIPT),
    "no-result-longest": _longest_ending,
    "solo-final": solo_ended,
    "solo-final-later": partial(_solo_later, [*_ALONE[:3], *_ALONE[1:3]]),
    "solo-final-best": partial(_solo_later, _TRIPLE),
    "menu-best": _menu_with_best,
    "record": then(_menu_with_best, "record"),
    "evening": partial(_evening, family_evening, True),
    "evening-one-game": partial(_evening, _one_crowded_game, True),
    "evening-crowded": partial(_evening, crowded_evening, False),
}
