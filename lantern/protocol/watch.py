"""One online seat's clocks: when each step is due, who has gone quiet, and whom to name."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from lantern.protocol.charter import Limits
from lantern.protocol.messages import Commit, Heartbeat, Receipt, due_at, round_at
from lantern.protocol.snapshot import Quiet, Reason

WAITING_REASONS = (Reason.NO_ANSWER, Reason.WITHHELD, Reason.MISSED_DEADLINE)
"""The reasons that a seat gives when it stops waiting for a peer. A bad link can cause each."""


class Deadline(NamedTuple):
    when: float
    reason: Reason
    about: int | None


class Watch:
    def __init__(self, limits: Limits, me: int, peers: Sequence[int], now: float) -> None:
        self.limits = limits
        self.peers = peers
        self.now = now
        self.next_heartbeat = now
        self.cut_off_at: float | None = None
        """When this seat last could reach none of two or more peers."""
        self._me = me
        self._began = now
        self._step = 0
        self._step_began = now
        self._heard = dict.fromkeys(peers, now)
        self._needed = list(peers)
        self._heartbeats: dict[int, Heartbeat] = {}

    def advance(self, now: float) -> None:
        self.now = now
        if len(self._needed) > 1 and all(map(self._is_unreached, self.peers)):
            self.cut_off_at = now

    def begin(self, step: int) -> None:
        self._step, self._step_began = step, self.now

    def hear(self, seat: int) -> None:
        self._heard[seat] = self.now

    def take_heartbeat(self, seat: int, heartbeat: Heartbeat) -> None:
        latest = self._heartbeats.get(seat)
        if latest is None or heartbeat.step >= latest.step:
            self._heartbeats[seat] = heartbeat

    def release(self, seat: int) -> None:
        """The seat owes nothing more. Hearing it still shows that this one is not cut off."""
        self._needed.remove(seat)
        self._heartbeats.pop(seat, None)

    @property
    def result_until(self) -> float | None:
        follows_a_roll = due_at(self._step) is Commit and round_at(self._step) != 1
        return self._step_began + self.limits.result if follows_a_roll else None

    @property
    def confirm_by(self) -> float | None:
        if due_at(self._step) is not Commit:
            return None
        return (self.result_until or self._step_began) + self.limits.confirm

    @property
    def unreached(self) -> frozenset[int]:
        """The peers that are still needed, and are silent or not getting what this seat sends."""
        return frozenset(filter(self._is_unreached, self._needed))

    def first_deadline(self, awaited: Collection[int]) -> Deadline:
        """What ends the session first, if nothing more arrives."""
        first = min(self._deadlines(awaited), key=lambda deadline: deadline.when)
        if first.about in self.peers and self.is_within_wait(self.cut_off_at, first.when):
            return Deadline(first.when, Reason.NO_ANSWER, self._me)
        return first

    def suspect(self, peer: int, wait_ends: float) -> int:
        """Whom to name for a peer's silence: this seat, if it was cut off while it waited."""
        return self._me if self.is_within_wait(self.cut_off_at, wait_ends) else peer

    def quiet(self, awaited: Collection[int]) -> tuple[Quiet, ...]:
        waits = [(self._heard[s] + self.limits.peer, s) for s in self._needed if self.is_silent(s)]
        if self.now >= (self.confirm_by or self._step_began + self.limits.quiet):
            waits += [(self._step_ends, seat) for seat in self._owing(awaited)]
        soonest = {self.suspect(seat, until): until for until, seat in sorted(waits, reverse=True)}
        return tuple(Quiet(seat, soonest[seat]) for seat in sorted(soonest))

    def is_within_wait(self, moment: float | None, wait_ends: float) -> bool:
        """Whether trouble at that moment is recent enough to be why a wait runs out."""
        return moment is not None and moment > wait_ends - self.limits.peer

    def is_silent(self, seat: int) -> bool:
        return self.now >= self._heard[seat] + self.limits.quiet

    def stuck_behind(self, seat: int) -> list[int]:
        """The third seats that this peer says it needs, before it can send what it owes."""
        needs = self._needs(seat)
        # A seat that was really stuck would have aborted long before the time to confirm is up.
        if not needs or self._me in needs or self.is_silent(seat) or due_at(self._step) is Commit:
            return []
        return [other for other in needs if other in self.peers and other != seat]

    @property
    def _step_ends(self) -> float:
        if due_at(self._step) is Receipt:
            return self._step_began + self.limits.receipts
        return (self.confirm_by or self._step_began) + self.limits.peer

    def _deadlines(self, awaited: Collection[int]) -> Iterator[Deadline]:
        confirm_by = self.confirm_by
        if confirm_by is not None and self._me in awaited:
            yield Deadline(confirm_by, Reason.MISSED_DEADLINE, self._me)
        for seat in self._needed:
            yield Deadline(self._heard[seat] + self.limits.peer, Reason.NO_ANSWER, seat)
        for seat in self._owing(awaited)[:1]:
            late = Reason.WITHHELD if confirm_by is None else Reason.MISSED_DEADLINE
            # A seat that holds every receipt falls silent, whether or not it sent its own.
            silent = self.is_silent(seat) and due_at(self._step) is not Receipt
            yield Deadline(self._step_ends, Reason.NO_ANSWER if silent else late, seat)
        yield Deadline(self._began + self.limits.session, Reason.SESSION_LIMIT, None)

    def _is_unreached(self, seat: int) -> bool:
        is_overdue = self.now >= self._step_began + self.limits.quiet
        return self.is_silent(seat) or (is_overdue and self._me in self._needs(seat))

    def _owing(self, awaited: Collection[int]) -> list[int]:
        """The seats that hold up this step, unreached ones first, and not those stuck behind them.

        A heartbeat can lie, so it moves the blame only when no seat is plainly at fault.
        """
        behind = {seat: self.stuck_behind(seat) for seat in awaited if seat != self._me}
        owing = {seat for seat, others in behind.items() if not others}
        owing = owing or {other for others in behind.values() for other in others}
        return sorted(owing, key=lambda seat: (not self._is_unreached(seat), seat))

    def _needs(self, seat: int) -> tuple[int, ...]:
        """Whose messages the peer's heartbeat says it lacks, if it is a step behind this seat."""
        heartbeat = self._heartbeats.get(seat)
        if heartbeat is None:
            return ()
        # A seat can be one step behind this one, and no more. Before step 0 comes the charter.
        step = -1 if heartbeat.session is None else heartbeat.step
        return heartbeat.awaiting if step == self._step - 1 else ()
