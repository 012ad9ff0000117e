"""The scenes. Each takes a navigator at the menu and brings it to one state."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from lantern.play.seat import OnlineSeat
from lantern.play.status import Phase, Status
from lantern.protocol.snapshot import Game, Outcome, Quiet, Snapshot
from lantern.rules.draft import Draft
from lantern.rules.predictions import BY_GROUP, BY_ID, Group, Roll, winners
from lantern.rules.scoring import net
from lantern.storage.settings import RecentTable
from lantern.ui.navigator import Navigator
from lantern.ui.table.roll import TUMBLE
from lantern.ui.views.play import PlayView
from signalling.invite import Address
from signalling.messages import Advert
from tools.gallery import lobby_scenes, recorded
from tools.gallery.posing import CROWD, FAMILY, Scene, game_of, then
from tools.gallery.stand_ins import Network
from tools.simulation.faults import Kind

DRAFT = Draft.of({"big": 30, "double-4": 10, "total-14": 10, "pair-2-5": 10})
SPREAD = Draft.of({"triple-4": 10} | {p.id: 10 for p in BY_GROUP[Group.PAIRS][:9]})


def snapshot_after(
    now: float, names: tuple[str, ...], rounds: int, mine: Draft = DRAFT, dice: Roll = (4, 6, 4)
) -> Snapshot:
    """A session in play, whose last roll and first seat's draft are as given."""
    game = game_of(names)
    played = game.rounds[:rounds]
    if played:
        drafts = (mine, *played[-1].drafts[1:])
        nets = tuple(net(draft, dice) for draft in drafts)
        points = tuple(a + b for a, b in zip(game.points_after(rounds - 1), nets, strict=True))
        last = replace(played[-1], dice=dice, winners=winners(dice), drafts=drafts)
        played = (*played[:-1], replace(last, nets=nets, points=points))
    game = replace(game, rounds=played, outcome=Outcome.UNFINISHED)
    confirmed = tuple(seat % 2 == 1 for seat in range(len(names)))
    return Snapshot(game, 0, confirmed, None, True, now + 6, now + 31)


def sit(go: Navigator, snapshot: Snapshot) -> Network:
    status = Status(Phase.SESSION, snapshot=snapshot, can_play_again=True)
    network = Network(replace(status, transcript=Path("game.jsonl")))
    go.table(OnlineSeat(network.online, network.status, snapshot))
    return network


def table(go: Navigator) -> PlayView:
    go.shell.window.pump()
    view = go.find(PlayView)
    assert view is not None
    return view


def choosing(
    names: tuple[str, ...], selection: str, draft: Draft, go: Navigator, *, quiet: bool = False
) -> None:
    snapshot = replace(
        snapshot_after(go.shell.window.now(), names, 2), result_until=go.shell.window.now()
    )
    if quiet:
        snapshot = replace(
            snapshot,
            quiet=(Quiet(1, go.shell.window.now() + 7),),
            deadline=go.shell.window.now() + 8,
        )
    sit(go, snapshot)
    table(go).table.select(BY_ID[selection])
    table(go).drafting.change(draft)


def rolled(names: tuple[str, ...], draft: Draft, dice: Roll, since: float, go: Navigator) -> None:
    sit(go, snapshot_after(go.shell.window.now(), names, 3, draft, dice))
    screen = table(go)
    assert screen.showing is not None
    screen.table.select(BY_ID[draft.choices[-1][0]])
    screen.showing.began -= since


def ended(names: tuple[str, ...], fault: Kind | None, go: Navigator) -> None:
    ended_in(game_of(names, fault), go)


def ended_in(game: Game, go: Navigator) -> None:
    sit(go, Snapshot(game, 0, (False,) * len(game.players)))
    assert go.sitting.seat is not None
    go.final(go.sitting.seat)


def _longest_ending(go: Navigator) -> None:
    game = game_of(CROWD, Kind.WITHHOLD_REVEAL)
    assert game.ending is not None
    why = (
        f"{game.ending.explanation} The round 3 reveal is missing from {', '.join([CROWD[0]] * 7)}."
    )
    ended_in(replace(game, ending=replace(game.ending, explanation=why)), go)


def solo_ended(go: Navigator) -> None:
    go.solo()
    seat = table(go).seat
    while seat.snapshot.can_confirm:
        seat.confirm(DRAFT)
    go.final(seat)


def join(names: tuple[str, ...], go: Navigator) -> Network:
    listings = tuple(
        Advert(
            f"{name}’s table", "7KQ4", 1 + number, number == 1, Address(f"192.168.1.{20 + number}")
        )
        for number, name in enumerate(names)
    )
    go.shell.settings.override(recent=(RecentTable("Arjun’s table", "192.168.1.9"),) * bool(names))
    network = Network(Status(tables=listings))
    go.tables(network.online)
    return network


def _high_contrast(scene: Scene, go: Navigator) -> None:
    go.shell.settings.override(high_contrast=True)
    scene(go)


def _start(go: Navigator) -> None:
    pass


_TROUBLE = (
    f"{CROWD[1]} and Sam can’t reach each other. Check that both are on the same network and not "
    "on guest Wi-Fi, that no VPN is on, and that their firewalls allow Triad Lantern."
)
_family = partial(choosing, FAMILY, "total-14", DRAFT)
_quiet = partial(choosing, CROWD, "small", SPREAD, quiet=True)
_result = partial(rolled, FAMILY, DRAFT, (4, 6, 4), 2)
_crowded = partial(rolled, CROWD, SPREAD, (1, 2, 4), 2)

SCENES: dict[str, Scene] = {
    "menu": _start,
    "name": then(_start, "host"),
    "settings": then(_start, "settings"),
    "help-playing": then(_start, "help"),
    "help-pay-table": then(_start, "help", "pay-table"),
    "help-keys": then(_start, "help", "keys"),
    "help-fairness": then(_start, "help", "fairness"),
    "solo-start": then(_start, "solo"),
    "solo-paused": then(_start, "solo", "allocate", "menu"),
    "solo-final": solo_ended,
    "choosing": _family,
    **{
        f"choosing-{group}": partial(
            choosing, CROWD, members[-2].id, Draft.of({members[-2].id: 100})
        )
        for group, members in BY_GROUP.items()
    },
    "confirmed": then(_family, "confirm"),
    "quiet-seat": _quiet,
    "dropdown": then(_family, "dropdown"),
    "online-help": then(_quiet, "help"),
    "online-leave": then(_quiet, "menu"),
    "online-settings": then(_quiet, "menu", "settings"),
    "rolling": partial(rolled, FAMILY, DRAFT, (4, 6, 4), TUMBLE * 0.4),
    "result": _result,
    "result-crowded": _crowded,
    "result-jackpot": partial(rolled, CROWD, Draft.of({"triple-6": 100}), (6, 6, 6), 2),
    "round-choices": then(_crowded, "details"),
    "round-checks": then(_result, "details", "checks"),
    "final": partial(ended, FAMILY, None),
    "final-crowded": partial(ended, CROWD, None),
    "no-result": partial(ended, CROWD, Kind.TWO_COMMITMENTS),
    "no-result-longest": _longest_ending,
    "join-empty": partial(join, ()),
    "join": partial(join, CROWD),
    **lobby_scenes.SCENES,
    "problem": lambda go: go.tell("You have no seat", f"{_TROUBLE} {_TROUBLE}"),
    **recorded.SCENES,
    "contrast-choosing": partial(_high_contrast, _family),
    "contrast-result": partial(_high_contrast, _result),
    "contrast-lobby": partial(_high_contrast, lobby_scenes.SCENES["lobby-knock"]),
}
