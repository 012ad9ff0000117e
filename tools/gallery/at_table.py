"""The scenes of a game: choosing, and the show."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, cast

from arcade import MOUSE_BUTTON_LEFT

from lantern.play.seat import OnlineSeat
from lantern.play.status import InSession
from lantern.protocol.charter import Limits
from lantern.protocol.snapshot import (
    ContactFinding,
    CutOff,
    Game,
    Outcome,
    Quiet,
    Snapshot,
)
from lantern.rules.draft import Draft
from lantern.rules.predictions import BY_GROUP, BY_ID, Group, Roll, winners
from lantern.rules.scoring import ROUNDS, net
from lantern.ui.drawing.speech import Fact
from lantern.ui.navigator import Navigator
from lantern.ui.routes.online import play_again
from lantern.ui.routes.table import open_final, open_table, play_solo
from lantern.ui.views.play import PlayView
from tools.gallery.lobby_scenes import reactions
from tools.gallery.posing import CROWD, FAMILY, Scene, game_of, press, still, then, wait
from tools.gallery.stand_ins import Network
from tools.simulation.faults import Kind

DRAFT = Draft.of({"big": 30, "double-4": 10, "total-14": 10, "pair-2-5": 10})
SPREAD = Draft.of({"triple-4": 10} | {p.id: 10 for p in BY_GROUP[Group.PAIRS][:9]})
JACKPOT = Draft.of({"triple-6": 100})
AT_REST = Limits().result - 0.02
"""Seconds after which any show is over, and the next round's clock is about to start."""


def posed_round(game: Game, drafts: Sequence[Draft], dice: Roll) -> Game:
    """The game, with these choices and dice in its last round."""
    *earlier, last = game.rounds
    nets = tuple(net(draft, dice) for draft in drafts)
    points = tuple(a + b for a, b in zip(game.points_after(len(earlier)), nets, strict=True))
    last = replace(last, dice=dice, winners=winners(dice), drafts=tuple(drafts))
    return replace(game, rounds=(*earlier, replace(last, nets=nets, points=points)))


def snapshot_after(
    now: float,
    names: tuple[str, ...],
    rounds: int,
    mine: Draft = DRAFT,
    dice: Roll = (4, 6, 4),
    *,
    alike: bool = False,
) -> Snapshot:
    """A game whose last roll was revealed just now. Seat 0's draft, or all, are as given."""
    game = game_of(names)
    game = replace(game, rounds=game.rounds[:rounds], outcome=Outcome.UNFINISHED)
    if rounds:
        others = (mine,) * (len(names) - 1) if alike else game.rounds[-1].drafts[1:]
        game = posed_round(game, (mine, *others), dice)
    confirmed = tuple(seat % 2 == 1 for seat in range(len(names)))
    starts = now + Limits().result * bool(rounds)
    return Snapshot(game, 0, confirmed, None, True, starts, starts + 45)


def sit(navigator: Navigator, snapshot: Snapshot, **table: Any) -> Network:
    """`table` holds any other fields of the status."""
    network = Network(InSession(snapshot, transcript=Path("game.jsonl"), **table))
    seat = OnlineSeat(network.online, network.status)
    open_table(navigator, seat, partial(play_again, navigator, network.online))
    return network


def table(navigator: Navigator) -> PlayView:
    navigator.context.window.pump()
    view = navigator.find(PlayView)
    assert view is not None
    return view


def choosing(
    names: tuple[str, ...],
    selection: str,
    draft: Draft,
    navigator: Navigator,
    *,
    rounds: int = 2,
    seconds: int = 22,
    lost: int | None = None,
    behind: int = 0,
) -> None:
    """With that many seconds left, once the round has been open for a while."""
    now = navigator.context.window.now()
    snapshot = replace(
        snapshot_after(now - Limits().result, names, rounds), deadline=now + 2 + seconds
    )
    if behind:
        *earlier, last = snapshot.game.rounds
        last = replace(last, points=(max(last.points[1:]) - behind, *last.points[1:]))
        snapshot = replace(snapshot, game=replace(snapshot.game, rounds=(*earlier, last)))
    if lost is not None:
        snapshot = replace(
            snapshot, quiet=(Quiet(lost, now + 9),), finding=CutOff(lost, (2,) if lost else ())
        )
    sit(navigator, snapshot)
    table(navigator).table.selection.pick(BY_ID[selection])
    table(navigator).drafting.change(draft)
    wait(navigator, 2)


def rolled(
    names: tuple[str, ...],
    draft: Draft,
    dice: Roll,
    since: float,
    navigator: Navigator,
    alike: bool = False,
) -> None:
    sit(
        navigator,
        snapshot_after(navigator.context.window.now(), names, 3, draft, dice, alike=alike),
    )
    table(navigator).table.selection.move_to(BY_ID[draft.choices[-1][0] if draft else "big"])
    wait(navigator, since)


def in_show(scene: Scene, beat: str, share: float, navigator: Navigator) -> None:
    """The scene's show, stopped that far into one of the beats of `Progress`."""
    scene(navigator)
    show, window = table(navigator).show, still(navigator)
    assert show is not None
    while getattr(show.progress(window.time), beat) < share:
        window.time += 0.01
    window.pump()


def _pointing(cell: str, dragged: str | None, navigator: Navigator) -> None:
    family(navigator)
    window = still(navigator)
    controls, unit = window.painted.input.controls, window.painted.viewport.unit

    def middle(id_: str) -> tuple[float, float]:
        return window.to_pixels(controls[id_].rect.cx * unit, controls[id_].rect.cy * unit)

    if dragged:
        window.dispatch_event("on_mouse_press", *middle(dragged), MOUSE_BUTTON_LEFT, 0)
    window.dispatch_event("on_mouse_motion", *middle(cell), 0, 0)


def _receipt_awaited(navigator: Navigator) -> None:
    now = navigator.context.window.now()
    snapshot = snapshot_after(now, CROWD, ROUNDS)
    sit(navigator, replace(snapshot, deadline=None, quiet=(Quiet(1, now + AT_REST + 3),)))
    wait(navigator, AT_REST)


def ended(
    game: Game,
    navigator: Navigator,
    finding: ContactFinding | None = None,
    seconds: float = 20,
    **table: Any,
) -> None:
    """The final screen, that long after it opened."""
    sit(navigator, Snapshot(game, 0, (False,) * len(game.players), finding=finding), **table)
    assert navigator.current_game.seat is not None
    open_final(navigator, navigator.current_game.seat, lambda _: None)
    wait(navigator, seconds)


def _solo(navigator: Navigator) -> None:
    play_solo(navigator)
    wait(navigator, 2)


def _solo_goal(best: int, navigator: Navigator) -> None:
    seat = navigator.current_game.sit_alone(FAMILY[0])
    open_table(navigator, seat, lambda _: None, best=lambda: best)
    wait(navigator, 2)


def _last_result(navigator: Navigator) -> None:
    sit(navigator, replace(snapshot_after(still(navigator).time, CROWD, ROUNDS), deadline=None))
    wait(navigator, AT_REST)


def _fact(navigator: Navigator) -> None:
    """The longest that a key can say."""
    _quiet(navigator)
    navigator.say_fact(Fact.STANDINGS)


def _rolled_unseen(to_its_end: bool, navigator: Navigator) -> None:
    """The game moves on while Help is open."""
    now = navigator.context.window.now()
    network = sit(navigator, snapshot_after(now, CROWD, 0))
    press(navigator, "help")
    snapshot = snapshot_after(now, CROWD, 1)
    if to_its_end:
        snapshot = replace(snapshot, game=game_of(CROWD, Kind.LEAVE))
    network.status = replace(network.status, snapshot=snapshot)
    wait(navigator, AT_REST + 3)


def _seat_list(navigator: Navigator) -> None:
    """Only a small window has it, though it can then be made large."""
    window = still(navigator)
    pixels, density = window.pixels, window.density
    window.resize((360, 640))
    _crowded(navigator)
    press(navigator, "seats")
    window.resize(pixels, density)


def _reacting(scene: Scene, navigator: Navigator) -> None:
    scene(navigator)
    network = cast(Network, cast(OnlineSeat, table(navigator).seat).online)
    said = reactions(network.status.players, still(navigator).time)
    network.status = replace(network.status, reactions=said)


family = partial(choosing, FAMILY, "total-14", DRAFT)
result = partial(rolled, FAMILY, DRAFT, (4, 6, 4), AT_REST)
_quiet = partial(choosing, CROWD, "small", SPREAD, seconds=8, lost=1)
_crowded = partial(rolled, CROWD, SPREAD, (1, 2, 4), AT_REST)
_family_show = partial(rolled, FAMILY, DRAFT, (4, 6, 4), 0)
_crowded_show = partial(rolled, CROWD, SPREAD, (1, 2, 4), 0)
_late = partial(choosing, CROWD, "single-3", SPREAD, seconds=12)

SCENES: dict[str, Scene] = {
    "solo-start": _solo,
    "solo-paused": then(_solo, "table", "menu"),
    "solo-goal": partial(_solo_goal, 1850),
    "choosing": family,
    **{
        f"choosing-{group}": partial(
            choosing, CROWD, members[-2].id, Draft.of({members[-2].id: 100})
        )
        for group, members in BY_GROUP.items()
    },
    "last-round": partial(choosing, CROWD[::-1], "single-2", Draft(), rounds=4, behind=650),
    "last-round-drafted": partial(choosing, CROWD, "triple-4", SPREAD, rounds=4),
    "last-round-behind": partial(choosing, CROWD[::-1], "any-triple", SPREAD, rounds=4, behind=60),
    "muted": then(partial(choosing, FAMILY, "big", Draft(), rounds=1), "mute"),
    "deadline": _late,
    "confirmed": then(family, "confirm"),
    "confirmed-late": then(_late, "confirm"),
    "reactions": partial(_reacting, family),
    "reactions-crowded": partial(_reacting, partial(choosing, CROWD, "big", DRAFT)),
    "reactions-result": partial(_reacting, partial(rolled, CROWD, JACKPOT, (6, 6, 6), AT_REST)),
    "react": then(family, "react"),
    "react-late": then(_late, "react"),
    "quiet-seat": _quiet,
    "own-connection": partial(choosing, FAMILY, "big", DRAFT, lost=0),
    "receipt-awaited": _receipt_awaited,
    "fact": _fact,
    "dropdown": then(family, "dropdown"),
    "online-help": then(_quiet, "help"),
    "online-leave": then(_quiet, "menu"),
    "online-settings": then(_quiet, "menu", "settings"),
    "help-over-a-roll": partial(_rolled_unseen, False),
    "help-over-the-end": partial(_rolled_unseen, True),
    "hovering": partial(_pointing, "cell-total-9", None),
    "dragging": partial(_pointing, "cell-total-9", "chip-50"),
    "show-chips": partial(in_show, _crowded_show, "chips", 0.6),
    "show-dice": partial(in_show, _family_show, "second_die", 0.5),
    "show-outs": partial(in_show, _crowded_show, "last_die", 0.3),
    "show-all-alike": partial(in_show, partial(_crowded_show, alike=True), "last_die", 0.3),
    "show-call": partial(in_show, _family_show, "call", 1),
    "show-sweep": partial(in_show, _crowded_show, "sweep", 0.5),
    "show-payout": partial(in_show, _family_show, "payout", 0.6),
    "show-150-to-1": partial(
        in_show, partial(rolled, CROWD, JACKPOT, (6, 6, 6), 0), "fanfare", 0.6
    ),
    "show-triple": partial(in_show, partial(rolled, FAMILY, DRAFT, (3, 3, 3), 0), "fanfare", 0.6),
    "result": result,
    "result-loss": partial(rolled, FAMILY, DRAFT, (1, 3, 5), AT_REST),
    "result-sat-out": partial(rolled, FAMILY, Draft(), (4, 6, 4), AT_REST),
    "result-triple": partial(rolled, FAMILY, Draft.of({"small": 20}), (3, 3, 3), AT_REST),
    "result-clock": partial(rolled, CROWD[::-1], DRAFT, (2, 5, 6), AT_REST + 3),
    "result-crowded": _crowded,
    "result-all-alike": partial(rolled, CROWD, SPREAD, (1, 2, 4), AT_REST, alike=True),
    "result-jackpot": partial(rolled, CROWD, JACKPOT, (6, 6, 6), AT_REST),
    "result-last": _last_result,
    "seats": _seat_list,
    "round-choices": then(_crowded, "details"),
    "round-checks": then(result, "details", "checks"),
}
