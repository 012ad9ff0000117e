"""Whether what a seat's screen says of the others is fair, given what really went wrong."""

from collections.abc import Iterator

from lantern.protocol.labels import full_label
from lantern.protocol.snapshot import CutOff, Reason, Snapshot
from lantern.ui.wording.endings import ending_text
from tools.simulation.faults import Kind
from tools.simulation.table import Played

_SILENCING = (Kind.KILL, Kind.CUT_LINKS, Kind.DROP_OUT)


def injustices(played: Played, me: int) -> Iterator[str]:
    seat = played.seats[me]
    snapshot = seat.session.snapshot
    for named in sorted(seat.warned_of):
        if _is_connected(played, named):
            yield f"seat {me} warns that seat {named}, which is connected, is cut off"
    if snapshot.game.ending:
        text = ending_text(snapshot.game, me, snapshot.finding)
        for injustice in _of_ending(played, snapshot, text):
            yield f"seat {me} {injustice}: {text}"


def _of_ending(played: Played, snapshot: Snapshot, text: str) -> Iterator[str]:
    ending, finding = snapshot.game.ending, snapshot.finding
    assert ending
    cheats = {fault.seat for fault in played.faults if fault.kind.cheats}
    guilty = {fault.seat for fault in played.faults if not fault.kind.strikes_links}
    is_self_report = (ending.reason, ending.about) == (Reason.NO_ANSWER, ending.reporter)
    if ending.proven and ending.about not in guilty:
        yield "holds a fault proven against a faultless seat"
    if ending.reporter in cheats and not ending.proven:
        signer = full_label(snapshot.game.players, ending.reporter)
        if f"{signer} reports" not in text and not (finding and signer in text):
            yield "does not show a cheat's word as that cheat's claim"
    # Unless it speaks of lost contact, an honest seat's report is a charge against one end alone.
    is_charge = not finding and ending.reason is not Reason.NO_ANSWER
    is_innocent = ending.about is not None and _is_connected(played, ending.about)
    if is_charge and is_innocent and ending.reporter not in cheats:
        yield "blames an honest, connected seat"
    cut_off = finding.about if isinstance(finding, CutOff) else None
    if is_self_report and ending.reporter not in cheats:
        cut_off = ending.reporter if cut_off is None else cut_off
    if cut_off is not None and _is_connected(played, cut_off):
        yield "says that a connected seat was cut off"
    lost = _plainly_lost(played)
    if lost is not None and cut_off != lost:
        yield f"does not name seat {lost}, which lost everyone"


def _is_connected(played: Played, seat: int) -> bool:
    """Whether the seat is honest and had a sound link to at least one faultless peer."""
    count = len(played.seats)
    broken = {link for fault in played.faults for link in fault.links(count)}
    faulty = {fault.seat for fault in played.faults if not fault.kind.strikes_links}
    peers = set(range(count)) - faulty - {seat}
    sound = {peer for peer in peers if broken.isdisjoint({(seat, peer), (peer, seat)})}
    if count - 1 - len(sound) >= 2:
        # A peer that has done with the game is silent on any link, so it can vouch for nobody.
        sound = {peer for peer in sound if not played.games[peer].is_rolled_out}
    # With one peer, no seat can tell which end is at fault, so neither may be named.
    return seat not in faulty and (bool(sound) or count == 2)


def _plainly_lost(played: Played) -> int | None:
    """The seat that every screen must name, if its silence is all that went wrong."""
    if len(played.faults) != 1 or len(played.seats) == 2:
        return None
    (fault,) = played.faults
    is_plain = fault.kind in _SILENCING and fault.victims is None
    # A seat with no charter can't say whom it lost, and one that has its result falls silent too.
    is_in_play = all(game.session and not game.is_rolled_out for game in played.games)
    return fault.seat if is_plain and is_in_play else None
