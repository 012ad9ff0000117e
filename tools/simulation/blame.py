"""Whether what a seat's screen says of the others is fair, given what really went wrong."""

from collections.abc import Iterator

from lantern.protocol.endings import OWN_REASONS
from lantern.protocol.labels import full_label
from lantern.protocol.session import HOST
from lantern.protocol.snapshot import CutOff, Reason, Snapshot
from lantern.ui.wording.endings import ending_text
from tools.simulation.faults import SURVIVABLE, Kind
from tools.simulation.world import LIMITS, Played, Trouble, World

_SILENCING = (Kind.KILL, Kind.POWER_CUT, Kind.CUT_LINKS, Kind.DROP_OUT)


class Truth:
    """What has gone wrong in one game so far, by seat."""

    def __init__(self, world: World, played: Played) -> None:
        self._games, self._seats = played.games, range(len(played.copies))
        self.cheats, self._liars, self._copies = played.cheats, played.liars, played.copies
        seats = {copy.person.address: seat for seat, copy in enumerate(played.copies)}
        # A link that has only just come back may still hold a backlog.
        recent = [each for each in world.troubles if each.ends >= played.began - LIMITS.quiet]
        self._troubles: list[Trouble] = []
        self._broken: set[tuple[int, int]] = set()
        self.guilty = {f.seat for f in played.faults if not f.kind.is_sudden} | self.cheats
        """The seats that cheated, or that had a mishap of their own before their game ended."""
        if HOST in self._liars:
            # It can start before a guest is ready, and that guest then withdraws.
            endings = (game.ending for game in self._games.values() if not game.session)
            self.guilty |= {e.reporter for e in endings if e and e.about == e.reporter}
        for trouble in recent:
            links = {(seats[a], seats[b]) for a, b in trouble.routes if a in seats and b in seats}
            # A player who closes the game once it has ended does nothing wrong.
            is_farewell = trouble.kind is Kind.LEAVE and trouble.after is played
            is_own = not trouble.routes and trouble.copy in played.copies and not is_farewell
            self._broken |= links
            self.guilty |= {played.copies.index(trouble.copy)} if is_own else set()
            self._troubles += [trouble] if links or is_own else []
        self._began, self._faults = played.began, played.faults

    @property
    def is_survivable(self) -> bool:
        """Whether every honest seat must reach a result."""
        repeaters = {f.seat for f in self._faults if f.kind is Kind.REPEAT} - self._liars
        is_mild = all(each.kind in SURVIVABLE for each in self._troubles)
        return is_mild and len(self._troubles) <= 1 and self.guilty <= repeaters

    def is_connected(self, seat: int) -> bool:
        """Whether the seat is honest, and at least one peer is a witness that it was there."""
        peers = set(self._seats) - {seat}
        witnesses = {peer for peer in peers if self._is_witness(peer, seat)}
        if len(peers - witnesses) >= 2:
            # A peer that has done with the game, or not begun it, is silent on any link.
            witnesses &= {peer for peer, game in self._games.items() if not game.is_rolled_out}
        # With one peer, no seat can tell which end is at fault, so neither may be named.
        return seat not in self.guilty and (bool(witnesses) or len(peers) == 1)

    def _is_witness(self, peer: int, seat: int) -> bool:
        """A witness is faultless, has a sound link to the seat, and is in the game with it."""
        is_linked = self._broken.isdisjoint({(seat, peer), (peer, seat)})
        # A lying host can start a game for some, before they are linked to the rest.
        has_come = peer in self._games or HOST not in self._liars
        # A seat with no charter can't read the abort that a peer passed on before going.
        has_no_charter = seat in self._games and not self._games[seat].session
        has_gone = has_no_charter and not self._copies[peer].is_open
        return peer not in self.guilty and is_linked and has_come and not has_gone

    @property
    def plainly_lost(self) -> int | None:
        """The seat that every screen must name, if its silence is all that went wrong."""
        if len(self._troubles) != 1 or len(self._faults) != 1 or len(self._seats) == 2:
            return None
        [trouble], [fault] = self._troubles, self._faults
        is_plain = trouble.kind is fault.kind in _SILENCING and fault.victims is None
        # A seat with no charter can't say whom it lost, and one with its result falls silent too.
        games = [self._games.get(seat) for seat in self._seats]
        is_in_play = all(game and game.session and not game.is_rolled_out for game in games)
        is_only_cause = trouble.begins >= self._began and self.guilty <= {fault.seat}
        return fault.seat if is_plain and is_in_play and is_only_cause else None


def injustices(truth: Truth, snapshot: Snapshot) -> Iterator[str]:
    """What is unfair on this screen."""
    game, finding = snapshot.game, snapshot.finding
    if game.ending:
        text = ending_text(game, snapshot.me, finding)
        yield from (f"{injustice}: {text}" for injustice in _of_ending(truth, snapshot, text))
    elif isinstance(finding, CutOff) and truth.is_connected(finding.about):
        yield f"warns that {game.players[finding.about].name}, who is connected, is cut off"


def _of_ending(truth: Truth, snapshot: Snapshot, text: str) -> Iterator[str]:
    ending, finding, cheats = snapshot.game.ending, snapshot.finding, truth.cheats
    assert ending
    is_self_report = (ending.reason, ending.about) == (Reason.NO_ANSWER, ending.reporter)
    if ending.proven and ending.about not in (
        truth.guilty if ending.reason in OWN_REASONS else cheats
    ):
        yield "holds a fault proven against a faultless seat"
    if ending.reporter in cheats and not ending.proven:
        signer = full_label(snapshot.game.players, ending.reporter)
        if f"{signer} reports" not in text and not (finding and signer in text):
            yield "does not show a cheat's word as that cheat's claim"
    # Unless it speaks of lost contact, an honest seat's report is a charge against one end alone.
    is_charge = not finding and ending.reason is not Reason.NO_ANSWER
    is_innocent = ending.about is not None and truth.is_connected(ending.about)
    if is_charge and is_innocent and ending.reporter not in cheats:
        yield "blames an honest, connected seat"
    cut_off = finding.about if isinstance(finding, CutOff) else None
    if is_self_report and ending.reporter not in cheats:
        cut_off = ending.reporter if cut_off is None else cut_off
    if cut_off is not None and truth.is_connected(cut_off):
        yield "says that a connected seat was cut off"
    lost = truth.plainly_lost
    if lost is not None and lost not in (cut_off, ending.reporter if is_self_report else None):
        yield f"does not name {snapshot.game.players[lost].name}, who lost everyone"
