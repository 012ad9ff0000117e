"""One online seat's clocks: when each step is due, who has gone quiet, and whom to name."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from lantern.protocol.charter import Limits
from lantern.protocol.messages import Commit, Heartbeat, Receipt, due_at, round_at
from lantern.protocol.snapshot import Quiet, Reason


class Deadline(NamedTuple):
    when: float
    reason: Reason
    about: int | None


class Watch:
    def __init__(self, limits: Limits, me: int, peers: Iterable[int], now: float) -> None:
        self.limits = limits
        self.now = now
        self.next_heartbeat = now
        self._me = me
        self._began = now
        self._step = 0
        self._step_began = now
        self._peers = frozenset(peers)
        self._heard = dict.fromkeys(sorted(self._peers), now)
        self._heartbeats: dict[int, Heartbeat] = {}

    def begin(self, step: int) -> None:
        self._step, self._step_began = step, self.now

    def hear(self, seat: int) -> None:
        if seat in self._heard:
            self._heard[seat] = self.now

    def take_heartbeat(self, seat: int, heartbeat: Heartbeat) -> None:
        latest = self._heartbeats.get(seat)
        if latest is None or heartbeat.step >= latest.step:
            self._heartbeats[seat] = heartbeat

    def release(self, seat: int) -> None:
        """The seat owes nothing more, so its silence no longer counts."""
        self._heard.pop(seat, None)

    @property
    def result_until(self) -> float | None:
        follows_a_roll = due_at(self._step) is Commit and round_at(self._step) != 1
        return self._step_began + self.limits.result if follows_a_roll else None

    @property
    def confirm_by(self) -> float | None:
        if due_at(self._step) is not Commit:
            return None
        return (self.result_until or self._step_began) + self.limits.confirm

    def first_deadline(self, awaited: Collection[int]) -> Deadline:
        """What ends the session first, if nothing more arrives."""
        return min(self._deadlines(awaited), key=lambda deadline: deadline.when)

    def quiet(self, awaited: Collection[int]) -> tuple[Quiet, ...]:
        until = {s: self._heard[s] + self.limits.peer for s in self._heard if self._is_silent(s)}
        if self.now >= (self.confirm_by or self._step_began + self.limits.quiet):
            for seat in self._owing(awaited):
                until[seat] = min(until.get(seat, self._step_ends), self._step_ends)
        return tuple(Quiet(seat, until[seat]) for seat in sorted(until))

    @property
    def _step_ends(self) -> float:
        if due_at(self._step) is Receipt:
            return self._step_began + self.limits.receipts
        return (self.confirm_by or self._step_began) + self.limits.peer

    def _deadlines(self, awaited: Collection[int]) -> Iterator[Deadline]:
        confirm_by = self.confirm_by
        if confirm_by is not None and self._me in awaited:
            yield Deadline(confirm_by, Reason.MISSED_DEADLINE, self._me)
        for seat, heard in self._heard.items():
            yield Deadline(heard + self.limits.peer, Reason.NO_ANSWER, seat)
        for seat in self._owing(awaited):
            late = Reason.WITHHELD if confirm_by is None else Reason.MISSED_DEADLINE
            # A seat that holds every receipt falls silent, whether or not it sent its own.
            silent = self._is_silent(seat) and due_at(self._step) is not Receipt
            yield Deadline(self._step_ends, Reason.NO_ANSWER if silent else late, seat)
        yield Deadline(self._began + self.limits.session, Reason.SESSION_LIMIT, None)

    def _is_silent(self, seat: int) -> bool:
        return seat in self._heard and self.now >= self._heard[seat] + self.limits.quiet

    def _owing(self, awaited: Collection[int]) -> list[int]:
        """The seats that hold up this step, silent ones first, and not those stuck behind them.

        A heartbeat can lie, so it moves the blame only when no seat is plainly at fault.
        """
        behind = {seat: self._stuck_behind(seat) for seat in awaited if seat != self._me}
        owing = {seat for seat, others in behind.items() if not others}
        owing = owing or {other for others in behind.values() for other in others}
        return sorted(owing, key=lambda seat: (not self._is_silent(seat), seat))

    def _stuck_behind(self, seat: int) -> list[int]:
        heartbeat = self._heartbeats.get(seat)
        # A seat that was really stuck would have aborted long before the time to confirm is up.
        if heartbeat is None or self._is_silent(seat) or due_at(self._step) is Commit:
            return []
        # A seat can be one step behind this one, and no more. Before step 0 comes the charter.
        step = -1 if heartbeat.session is None else heartbeat.step
        if step != self._step - 1:
            return []
        return [other for other in heartbeat.awaiting if other in self._peers and other != seat]
