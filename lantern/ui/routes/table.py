"""A game: the table, and then the final screen."""

from collections.abc import Callable
from functools import partial

from lantern.play.seat import Seat
from lantern.protocol.snapshot import Game
from lantern.ui.navigator import Navigator
from lantern.ui.routes.overlays import overlays
from lantern.ui.routes.recorded import open_replay
from lantern.ui.views.final import FinalView
from lantern.ui.views.play import PlayView

Again = Callable[[Game], None]
"""Leads on from a finished game to the next."""


def play_solo(go: Navigator) -> None:
    seat = go.sitting.sit_alone(go.shell.settings.current.name)
    open_table(go, seat, again=lambda _: play_solo(go))


def open_table(go: Navigator, seat: Seat, again: Again) -> None:
    go.sitting.seat = seat
    view = PlayView(
        go.shell,
        go.sounds,
        seat,
        overlays(go),
        settings=go.settings,
        leave=go.menu,
        finish=partial(open_final, go, seat, again),
        complain=go.complain,
    )
    go.replace(view)


def open_final(go: Navigator, seat: Seat, again: Again) -> None:
    watch = partial(open_replay, go)
    view = FinalView(
        go.shell, go.sounds, seat, again=again, watch=watch, leave=go.menu, tell=go.tell
    )
    go.replace(view, *(other for other in go.views if other.outlasts_game))
