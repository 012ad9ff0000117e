"""A game: the table, and then the final screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lantern.play import solo_record
from lantern.play.seat import OnlineSeat, Seat, looks_at
from lantern.protocol.snapshot import Game
from lantern.ui.navigator import Navigator
from lantern.ui.routes.evening import leave_table
from lantern.ui.routes.overlays import overlays
from lantern.ui.routes.recorded import open_record, open_replay
from lantern.ui.table.reacting import Reacting
from lantern.ui.views.final import FinalView
from lantern.ui.views.play import PlayView
from lantern.ui.views.reactions import ReactionsView

if TYPE_CHECKING:  # Solo must not wait for it to load.
    from lantern.play.online import Online

Again = Callable[[Game], None]
"""Leads on from a finished game to the next."""


def play_solo(navigator: Navigator) -> None:
    seat = navigator.current_game.sit_alone(navigator.context.settings.current.name)
    record = solo_record.look_up(navigator.context.window.wake)

    def best() -> int | None:
        return record.result().without(seat.snapshot.game.session).best if record.done() else None

    open_table(navigator, seat, again=lambda _: play_solo(navigator), best=best)


def open_table(
    navigator: Navigator, seat: Seat, again: Again, best: Callable[[], int | None] = lambda: None
) -> None:
    navigator.current_game.seat = seat
    view = PlayView(
        navigator.context,
        navigator.sounds,
        seat,
        overlays(navigator),
        settings=navigator.settings,
        leave=partial(leave_table, navigator),
        finish=partial(open_final, navigator, seat, again),
        complain=navigator.complain,
        best=best,
        reacting=_reacting(navigator, seat),
    )
    navigator.replace(view)


def open_final(navigator: Navigator, seat: Seat, again: Again) -> None:
    def watch(path: Path) -> None:
        keys = (player.key for player in seat.snapshot.game.players)
        looks = looks_at(seat, navigator.context.settings.current)
        open_replay(navigator, path, dict(zip(keys, looks, strict=False)))

    view = FinalView(
        navigator.context,
        navigator.sounds,
        seat,
        again=again,
        watch=watch,
        record=partial(open_record, navigator),
        settings=navigator.settings,
        leave=partial(leave_table, navigator),
        tell=navigator.tell,
        reacting=_reacting(navigator, seat),
    )
    navigator.replace(view, *(other for other in navigator.views if other.outlasts_game))


def reacting_at(navigator: Navigator, online: "Online") -> Reacting:
    context = navigator.context

    def choose(reacting: Reacting) -> None:
        navigator.open(ReactionsView(context, reacting))

    return Reacting(online, context.settings, navigator.sounds, context.window.now, choose)


def _reacting(navigator: Navigator, seat: Seat) -> Reacting | None:
    return reacting_at(navigator, seat.online) if isinstance(seat, OnlineSeat) else None
