"""Who sits at the host's table, what each has reported, and the roster that follows from it."""

from dataclasses import dataclass
from itertools import combinations

from lantern.net.notes import Member, Report, Roster
from lantern.protocol.charter import MAX_SEATS
from signalling.line import Line

STUCK_AFTER = 10.0
"""Seconds without a link before two seats are named."""

_LINKING_PACE = 0.5


@dataclass(slots=True)
class Seat:
    name: str
    visit: str
    line: Line | None = None
    """None for the host, and for a guest from the start of a session until it calls again."""
    report: Report | None = None


class Seating:
    """The host's own state comes in as a report like any guest's."""

    def __init__(self, host_key: str, host: Seat) -> None:
        self.guests: dict[str, Seat] = {}
        self.revision = 0
        self._host_key, self._host = host_key, host
        self._sent: Roster | None = None
        self._sent_at = 0.0
        self._apart_since: dict[tuple[str, str], float] = {}

    @property
    def count(self) -> int:
        return 1 + len(self.guests)

    @property
    def is_full(self) -> bool:
        return self.count >= MAX_SEATS

    def nonces(self, own: Report) -> list[str] | None:
        """Every seat's nonce, if all have seen these seats, are linked to them and are ready."""
        seats = self._seats(own)
        reports = [seat.report for seat in seats.values() if seat.report]
        agreed = len(reports) == len(seats) and all(r.revision == self.revision for r in reports)
        if self.guests and agreed and all(m.ready and not m.unlinked for m in _members(seats)):
            return [report.nonce for report in reports]
        return None

    def is_due(self, own: Report, now: float) -> bool:
        """Whether there is news worth a roster.

        Eight seats report 56 links, and a roster for each would hold up the offers behind it.
        """
        if self._sent is None:
            return True
        roster = self._draw_up(self._sent.session, own, now)
        only_links = [m.ready for m in roster.members] == [m.ready for m in self._sent.members]
        still_linking = only_links and any(member.unlinked for member in roster.members)
        return roster != self._sent and not (still_linking and now < self._sent_at + _LINKING_PACE)

    def send_roster(self, session: int, own: Report, now: float) -> Roster:
        self._sent, self._sent_at = self._draw_up(session, own, now), now
        for guest in self.guests.values():
            if guest.line:
                guest.line.send(self._sent)
        return self._sent

    def _draw_up(self, session: int, own: Report, now: float) -> Roster:
        members = _members(self._seats(own))
        apart = {
            (members[one].key, members[other].key): (one, other)
            for one, other in combinations(range(len(members)), 2)
            if other in members[one].unlinked
        }
        self._apart_since = {pair: self._apart_since.get(pair, now) for pair in apart}
        stuck = (apart[p] for p, since in self._apart_since.items() if now - since >= STUCK_AFTER)
        return Roster(session, self.revision, members, next(stuck, None))

    def _seats(self, own: Report) -> dict[str, Seat]:
        self._host.report = own
        return {self._host_key: self._host, **self.guests}


def _members(seats: dict[str, Seat]) -> tuple[Member, ...]:
    def hears(key: str, other: str) -> bool:
        report = seats[key].report
        return report is not None and other in report.linked

    def unlinked(key: str) -> tuple[int, ...]:
        others = ((number, other) for number, other in enumerate(seats) if other != key)
        return tuple(n for n, other in others if not (hears(key, other) and hears(other, key)))

    return tuple(
        Member(key, seat.name, seat.visit, bool(seat.report and seat.report.ready), unlinked(key))
        for key, seat in seats.items()
    )
