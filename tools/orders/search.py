"""Visits every state that a table can reach from the opening of its last round.

Honest seats confirm whenever they like, and each link between two of them keeps its order. A cheat
has no session: at any moment it may play any of its tricks on any seat, again and again, or never.
With a cheat at the table, any seat's time may also run out at any moment.
"""

from collections import deque
from collections.abc import Iterator
from itertools import combinations, permutations
from typing import NamedTuple

from lantern.protocol.snapshot import Outcome
from lantern.rules.scoring import ROUNDS
from tools.orders.events import CONFIRMING, TIMING_OUT, Event
from tools.orders.opening import play, tricks
from tools.orders.seat import Breach, SeatState, SeatStates


class Table(NamedTuple):
    """The honest seats, and what is on its way over each link between them."""

    seats: tuple[SeatState, ...]
    links: tuple[tuple[Event, ...], ...]


class Move(NamedTuple):
    """An event at one of `Table.seats`, and the link that it is taken from, if any."""

    at: int
    event: Event
    link: int | None = None


class Search:
    """One size of table, with one seat as the cheat or with none."""

    def __init__(self, seats: int, cheat: int | None) -> None:
        self._cheat, self._states = cheat, SeatStates()
        self._trouble = [] if cheat is None else [*tricks(seats, cheat), TIMING_OUT]
        opening = play(seats, ROUNDS - 1, {})
        honest = [seat for seat in opening.seats if seat != cheat]
        self._links = list(permutations(range(len(honest)), 2))
        states = tuple(self._states.of(opening.sessions[s], opening.transcripts[s]) for s in honest)
        self._first = Table(states, ((),) * len(self._links))
        self.reached: dict[Table, tuple[Table, Move] | None] = {self._first: None}
        """Each state, with the one that it was first reached from."""

    def run(self) -> None:
        """Whatever it raises has a note of a shortest way there."""
        due = deque([self._first])
        while due:
            table = due.popleft()
            for move in self._moves(table):
                try:
                    if (after := self._after(table, move)) not in self.reached:
                        self._check(after)
                        self.reached[after] = table, move
                        due.append(after)
                except Exception as error:
                    error.add_note(self._story(table, move))
                    raise

    def _moves(self, table: Table) -> Iterator[Move]:
        for link, (_, to) in enumerate(self._links):
            if table.links[link]:
                yield Move(to, table.links[link][0], link)
        for at, seat in enumerate(table.seats):
            if seat.shown.can_confirm:
                yield Move(at, CONFIRMING)
            if seat.session:
                yield from (Move(at, event) for event in self._trouble)

    def _after(self, table: Table, move: Move) -> Table:
        seats, links = list(table.seats), list(table.links)
        seats[move.at], sent = self._states.after(seats[move.at], move.event)
        if move.link is not None:
            links[move.link] = links[move.link][1:]
        for link, (sender, to) in enumerate(self._links):
            if seats[to].session is None:
                links[link] = ()
            elif sender == move.at:
                links[link] += sent
        return Table(tuple(seats), tuple(links))

    def _check(self, table: Table) -> None:
        games = [seat.shown.game for seat in table.seats]
        for one, other in combinations(games, 2):
            if any(a != b for a, b in zip(one.rounds, other.rounds, strict=False)):
                raise Breach("honest seats show different rounds")
        if any(g.ending and g.ending.proven and g.ending.about != self._cheat for g in games):
            raise Breach("a fault is proven against an honest seat")
        complete = [s.transcript for s in table.seats if s.shown.game.outcome is Outcome.COMPLETE]
        if len(set(complete)) > 1:
            raise Breach("honest seats finish with different transcripts")
        if self._cheat is None and len(complete) < len(games) and not any(self._moves(table)):
            raise Breach("an honest table does not finish")

    def _story(self, table: Table, last: Move) -> str:
        moves = [last]
        while before := self.reached[table]:
            table, move = before
            moves.append(move)
        return "\n".join(f"Seat {table.seats[m.at].shown.me} {m.event.words}." for m in moves[::-1])
