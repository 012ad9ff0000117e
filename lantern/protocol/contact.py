"""What one seat can tell of who lost contact with whom. It informs the screen, and nothing else.

Silence alone looks the same whether a peer has dropped out or one link is cut. So seats tell each
other whom they cannot reach. That news is unsigned, and a released copy sends none, so:

- It never reaches the `Watch`, which alone decides when and how a session ends.
- A peer counts as cut off only if this seat has lost it too.
- Whatever rests on one peer's word is shown as that peer's report.
"""

from collections.abc import Collection, Iterable
from itertools import product

from lantern.protocol.snapshot import CutOff, Finding, Game, LostContact, Outcome, Reason, Stuck
from lantern.protocol.watch import WAITING_REASONS, Watch

_NEWS_EVERY = 1.0


class Contact:
    def __init__(self, watch: Watch, me: int) -> None:
        self._watch, self._me = watch, me
        self._news: dict[int, frozenset[int]] = {}
        self._news_due = watch.now
        # Links come back one by one, so an outage can end a session after it seems to be over.
        self._cut_off_at: dict[int, float] = {}
        self._lost_at: dict[tuple[int, int], float] = {}

    def take_news(self, peer: int, unreached: Collection[int]) -> None:
        self._news[peer] = frozenset(unreached)
        for seat in self._news[peer] - {peer}:
            self._lost_at[peer, seat] = self._watch.now

    def review(self) -> frozenset[int] | None:
        """Remembers how things stand at this moment. Gives this seat's own news, when it is due."""
        unreached = self._watch.unreached
        for seat in unreached:
            self._lost_at[self._me, seat] = self._watch.now
            witnesses = [
                news
                for peer, news in self._news.items()
                if peer != seat and not self._watch.is_silent(peer)
            ]
            # Several lost seats may still have each other, on the far side of a split network.
            if len(unreached) == 1 and witnesses and all(seat in news for news in witnesses):
                self._cut_off_at[seat] = self._watch.now
        if self._watch.now < self._news_due:
            return None
        self._news_due = self._watch.now + _NEWS_EVERY
        return unreached

    def finding(self, game: Game, awaited: Collection[int]) -> Finding | None:
        """What lies behind the most urgent wait, or behind an abort that is about waiting."""
        if game.outcome is Outcome.UNFINISHED:
            first = min(self._watch.quiet(awaited), key=lambda quiet: quiet.until, default=None)
            if first is None:
                return None
            return self._cut_off([first.seat], first.until) or self._held_up(first.seat, awaited)
        ending = game.ending
        if not ending or ending.proven or ending.about is None:
            return None
        if ending.reason not in WAITING_REASONS:
            return None
        # The signer comes first: a released copy that was cut off names one of those that it lost.
        seats = [ending.reporter, ending.about]
        if ending.reason is Reason.NO_ANSWER:
            return self._cut_off(seats, self._watch.now)
        # A seat that is heard but late may have been waiting for any other.
        cut_off = self._cut_off([*seats, self._me, *self._watch.peers], self._watch.now)
        return cut_off or self._held_up(ending.about, awaited)

    def _cut_off(self, seats: Iterable[int], wait_ends: float) -> CutOff | None:
        moments = {**self._cut_off_at, self._me: self._watch.cut_off_at}
        recent = (s for s in seats if self._watch.is_within_wait(moments.get(s), wait_ends))
        return next(map(CutOff, recent), None)

    def _held_up(self, seat: int, awaited: Collection[int]) -> LostContact | Stuck | None:
        """A sign that it is a link or a third seat, and not that one, which holds a message up."""
        # A peer's own news is no excuse for it.
        listeners = [self._me, *(peer for peer in self._news if peer != seat)]
        for lost, listener in product([seat, *awaited], listeners):
            if self._watch.is_within_wait(self._lost_at.get((listener, lost)), self._watch.now):
                return LostContact(listener, lost)
        for peer in awaited:
            if seat in self._watch.stuck_behind(peer):
                return Stuck(peer, seat)
        waits = self._watch.quiet(awaited) if seat == self._me else ()
        return Stuck(self._me, waits[0].seat) if waits else None
