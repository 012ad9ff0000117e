"""Turns what each seat reports of itself into the roster that all of them see."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from msgspec.structs import replace

from lantern.net.lobby.messages import Member, Report, Roster, Seal
from lantern.protocol.looks import Look
from lantern.protocol.snapshot import Player

STUCK_AFTER = 10.0
"""Seconds without a link before two seats are named."""
LINKING_PACE = 4.0
"""Seconds between rosters while links form. On bad Wi-Fi more would crowd out the offers."""


@dataclass(slots=True)
class Visitor:
    """What the host knows of someone who is knocking or seated."""

    player: Player
    visit_id: str
    connection: int | None = None
    """None for the host, and for a guest from the start of a session until it returns."""
    report: Report | None = None
    address: str = ""
    tunnels: frozenset[str] = frozenset()
    """The host's addresses on the tunnels that it came by."""
    waits_until: float = 0.0
    """For a knock with a seated key, when the host stops waiting for that seat to go."""
    wish: Look = field(default_factory=Look)


class Rosters:
    """Draws up one table's rosters, and says which are worth sending."""

    def __init__(self) -> None:
        self._sent: Roster | None = None
        self._sent_at = 0.0
        self._apart_since: dict[tuple[str, str], float] = {}

    def draw_up(
        self,
        seal: Seal,
        revision: int,
        seated: Sequence[Visitor],
        looks: Mapping[str, Look],
        now: float,
    ) -> Roster:
        members = tuple(_member(visitor, seated, looks[visitor.player.key]) for visitor in seated)
        apart = {
            (members[one].key, members[other].key): (one, other)
            for one, other in combinations(range(len(members)), 2)
            if other in members[one].unlinked
        }
        self._apart_since = {pair: self._apart_since.get(pair, now) for pair in apart}
        stuck = (apart[p] for p, since in self._apart_since.items() if now - since >= STUCK_AFTER)
        return Roster(seal.session, seal.head, seal.signature, revision, members, next(stuck, None))

    def take_if_due(self, roster: Roster, now: float) -> bool:
        """Says whether to send it now, and if so counts it as sent."""
        if self._sent and _without_links(roster) == _without_links(self._sent):
            is_linking = any(member.unlinked for member in roster.members)
            if roster == self._sent or (is_linking and now < self._sent_at + LINKING_PACE):
                return False
        self._sent, self._sent_at = roster, now
        return True


def as_heard_by(key: str, report: Report, members: Sequence[Member]) -> tuple[Member, ...]:
    """The members, corrected by one seat's own report, which is newer than any roster."""
    me = [member.key for member in members].index(key)
    unheard = {seat for seat, m in enumerate(members) if seat != me and m.key not in report.linked}

    def corrected(seat: int, member: Member) -> Member:
        down = unheard if seat == me else {me} if seat in unheard else set()
        ready = report.ready if seat == me else member.ready
        return replace(member, ready=ready, unlinked=tuple(sorted({*member.unlinked, *down})))

    return tuple(corrected(seat, member) for seat, member in enumerate(members))


def _member(visitor: Visitor, seated: Sequence[Visitor], look: Look) -> Member:
    def hears(one: Visitor, other: Visitor) -> bool:
        return one.report is not None and other.player.key in one.report.linked

    unlinked = tuple(
        seat
        for seat, other in enumerate(seated)
        if other is not visitor and not (hears(visitor, other) and hears(other, visitor))
    )
    ready = bool(visitor.report and visitor.report.ready)
    who = visitor.player.key, visitor.player.name, visitor.visit_id, look.number
    return Member(*who, ready, unlinked, bool(visitor.tunnels))


def _without_links(roster: Roster) -> tuple[int, list[bool]]:
    return roster.revision, [member.ready for member in roster.members]
