"""One online seat's timeouts: when each step is due, who has gone quiet, and whom to name.

Silence looks the same whether a peer has dropped out or one link is cut, so each heartbeat lists
the seats that its sender can't reach. That list is unsigned. It never decides when or how a session
ends: it goes only into `finding`, for the screen, which shows it as its sender's word.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from lantern.protocol.charter import Limits
from lantern.protocol.messages import Commit, Heartbeat, Receipt, due_at, round_at
from lantern.protocol.snapshot import (
    ContactFinding,
    CutOff,
    Game,
    LostContact,
    Outcome,
    Quiet,
    Reason,
    Stuck,
)

_WAITING_REASONS = (Reason.NO_ANSWER, Reason.WITHHELD, Reason.MISSED_DEADLINE)
"""The reasons that a seat gives when it stops waiting for a peer. A bad link can cause each."""


class Deadline(NamedTuple):
    """When the session will be aborted, why, and about which seat."""

    when: float
    reason: Reason
    about: int | None


class Timeouts:
    """What one seat has heard from each peer and when, and the deadlines that follow."""

    def __init__(self, limits: Limits, me: int, peers: Sequence[int], now: float) -> None:
        self.limits = limits
        self._peers = peers
        self.now = now
        self.next_heartbeat = now
        self._me = me
        self._began = now
        self._step = 0
        self._step_began = now
        self._heard = dict.fromkeys(peers, now)
        self._needed = list(peers)
        self._heartbeats: dict[int, Heartbeat] = {}
        # Links come back one by one, so an outage can end a session after it seems to be over.
        self._cut_off: dict[int, tuple[float, CutOff]] = {}
        """When each seat, this one too, last seemed to have lost everyone."""
        self._lost_at: dict[tuple[int, int], float] = {}
        """When one seat last said, or this one saw, that it couldn't reach another."""

    def advance(self, now: float) -> None:
        self.now = now
        if len(self._needed) > 1 and all(map(self._is_unreached, self._peers)):
            self._cut_off[self._me] = now, CutOff(self._me)

    def begin(self, step: int) -> None:
        self._step, self._step_began = step, self.now

    def hear(self, seat: int) -> None:
        self._heard[seat] = self.now

    def take_heartbeat(self, seat: int, heartbeat: Heartbeat) -> None:
        latest = self._heartbeats.get(seat)
        if latest is None or heartbeat.step >= latest.step:
            self._heartbeats[seat] = heartbeat
        for lost in set(heartbeat.unreached) - {seat}:
            self._lost_at[seat, lost] = self.now

    def note_lost(self, seat: int) -> None:
        self._lost_at[self._me, seat] = self.now

    def note_outages(self) -> None:
        """Remembers whom this seat can't reach now, and whether every other peer says the same."""
        unreached = self.unreached
        for seat in unreached:
            self.note_lost(seat)
            witnesses = [
                p for p in sorted(self._heartbeats) if p != seat and not self._is_silent(p)
            ]
            all_agree = all(self._heartbeats[peer].unreached == (seat,) for peer in witnesses)
            # Several lost seats may still have each other, on the far side of a split network.
            if len(unreached) == 1 and witnesses and all_agree:
                self._cut_off[seat] = self.now, CutOff(seat, tuple(witnesses))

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
        if first.about in self._peers and self._first_cut_off([self._me], first.when):
            return Deadline(first.when, Reason.NO_ANSWER, self._me)
        return first

    def suspect(self, peer: int, wait_ends: float) -> int:
        """Whom to name for a peer's silence: this seat, if it was cut off while it waited."""
        return self._me if self._first_cut_off([self._me], wait_ends) else peer

    def quiet(self, awaited: Collection[int]) -> tuple[Quiet, ...]:
        """The seats to warn of, because they are silent or hold up the step."""
        waits = [(self._heard[s] + self.limits.peer, s) for s in self._needed if self._is_silent(s)]
        if self.now >= (self.confirm_by or self._step_began + self.limits.quiet):
            waits += [(self._step_ends, seat) for seat in self._owing(awaited)]
        soonest = {self.suspect(seat, until): until for until, seat in sorted(waits, reverse=True)}
        return tuple(Quiet(seat, soonest[seat]) for seat in sorted(soonest))

    def finding(self, game: Game, awaited: Collection[int]) -> ContactFinding | None:
        """What lies behind the most urgent wait, or behind an abort that is about waiting."""
        if game.outcome is Outcome.UNFINISHED:
            first = min(self.quiet(awaited), key=lambda quiet: quiet.until, default=None)
            if first is None:
                return None
            cut_off = self._first_cut_off([first.seat], first.until)
            return cut_off or self._held_up(first.seat, awaited)
        ending = game.ending
        if not ending or ending.proven or ending.about is None:
            return None
        if ending.reason not in _WAITING_REASONS:
            return None
        if ending.reason is Reason.NO_ANSWER:
            return self._first_cut_off([ending.about], self.now)
        # A seat that is heard but late may have been waiting for any other.
        cut_off = self._first_cut_off([ending.about, self._me, *self._peers], self.now)
        return cut_off or self._held_up(ending.about, awaited)

    def _first_cut_off(self, seats: Iterable[int], wait_ends: float) -> CutOff | None:
        known = (self._cut_off[seat] for seat in seats if seat in self._cut_off)
        return next((found for when, found in known if self._is_within_wait(when, wait_ends)), None)

    def _held_up(self, seat: int, awaited: Collection[int]) -> LostContact | Stuck | None:
        """A sign that it is a link or a third seat, and not that one, which holds a message up."""
        # A peer's own word is no excuse for it.
        listeners = [self._me, *(peer for peer in self._peers if peer != seat)]
        for lost, listener in product([seat, *awaited], listeners):
            if self._is_within_wait(self._lost_at.get((listener, lost)), self.now):
                return LostContact(listener, lost)
        for peer in awaited:
            if seat in self._stuck_behind(peer):
                return Stuck(peer, seat)
        waits = self.quiet(awaited) if seat == self._me else ()
        return Stuck(self._me, waits[0].seat) if waits else None

    def _is_within_wait(self, moment: float | None, wait_ends: float) -> bool:
        """Whether trouble at that moment is recent enough to be why a wait runs out."""
        return moment is not None and moment > wait_ends - self.limits.peer

    def _is_silent(self, seat: int) -> bool:
        return self.now >= self._heard[seat] + self.limits.quiet

    def _stuck_behind(self, seat: int) -> list[int]:
        """The third seats that this peer says it needs, before it can send what it owes."""
        needs = self._needs(seat)
        # A seat that was really stuck would have aborted long before the time to confirm is up.
        if not needs or self._me in needs or self._is_silent(seat) or due_at(self._step) is Commit:
            return []
        return [other for other in needs if other in self._peers and other != seat]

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
            silent = self._is_silent(seat) and due_at(self._step) is not Receipt
            yield Deadline(self._step_ends, Reason.NO_ANSWER if silent else late, seat)
        yield Deadline(self._began + self.limits.session, Reason.SESSION_LIMIT, None)

    def _is_unreached(self, seat: int) -> bool:
        is_overdue = self.now >= self._step_began + self.limits.quiet
        return self._is_silent(seat) or (is_overdue and self._me in self._needs(seat))

    def _owing(self, awaited: Collection[int]) -> list[int]:
        """The seats that hold up this step, unreached ones first, and not those stuck behind them.

        A heartbeat can lie, so it moves the blame only when no seat is plainly at fault.
        """
        behind = {seat: self._stuck_behind(seat) for seat in awaited if seat != self._me}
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
