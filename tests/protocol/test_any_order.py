"""One to eight seats under any order, delay, repeat and forgery of their messages."""

from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from lantern.protocol.canonical import encode
from lantern.protocol.messages import (
    Abort,
    Commit,
    Lock,
    Receipt,
    Reveal,
    Signed,
    parse,
    sign,
    step_of,
)
from lantern.protocol.snapshot import Outcome, Reason
from lantern.transcript.verify import check_bytes
from tools.simulation.table import HASH, Table, random_draft

FORGERIES = ("alter", "alter-unsigned", "flip-a-bit", "relay", "replay", "accuse", "drop")


class WatchedTable(Table):
    """Checks, at the very moment of each reveal, what its seat had been given."""

    def __init__(self, seats):
        self.given = [[] for _ in range(seats)]
        super().__init__(seats)

    def act(self, seat, method, *arguments):
        if method == "receive":
            with suppress(ValueError):
                self.given[seat].append(getattr(parse(arguments[1]), "body", None))
        before = len(self.sent(seat))
        super().act(seat, method, *arguments)
        for message in self.sent(seat)[before:]:
            if isinstance(getattr(message, "body", None), Reveal):
                self.check_all_are_bound(seat, message.body.round)

    def check_all_are_bound(self, seat, number):
        locked = self.said(seat, Lock)[number - 1].body.commitments
        for other in set(self.seats) - {seat}:
            assert Commit(self.id, other, number, locked[other]) in self.given[seat]
            assert Lock(self.id, other, number, locked) in self.given[seat]


def altered(body, rng):
    match body:
        case Commit():
            return replace(body, commitment=HASH)
        case Lock():
            listed = list(body.commitments)
            listed[rng.randrange(len(listed))] = HASH
            return replace(body, commitments=tuple(listed))
        case Reveal():
            return replace(body, choices={"triple-1": 100})
        case Receipt():
            return replace(body, chain=HASH)
    return replace(body, session=HASH)


def forge(table, cheat, to, forgery, rng):
    """Replaces the next message on the cheat's link."""
    data = table.links[cheat, to].popleft()
    message = parse(data)
    heard = [m for seat in table.seats for m in table.sent(seat) if isinstance(m, Signed)]
    moves = [m for m in heard if not isinstance(m.body, Abort)]
    if forgery == "flip-a-bit":
        at = rng.randrange(len(data))
        table.inject(cheat, to, data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])
    elif forgery == "relay":
        table.inject(cheat, to, rng.choice(heard))
    elif forgery == "replay":
        table.inject(cheat, to, replace(rng.choice(moves).body, seat=cheat))
    elif forgery == "accuse":
        quoted = tuple(rng.choices(moves, k=9))
        blamed = rng.choice(table.seats)
        table.inject(cheat, to, Abort(table.id, cheat, rng.choice(list(Reason)), blamed, quoted))
    elif forgery != "drop" and isinstance(message, Signed):
        forged = sign(table.keys[cheat], altered(message.body, rng))
        signature = forged.signature if forgery == "alter" else message.signature
        table.inject(cheat, to, Signed(forged.body, signature))


def run(table, rng, cheats=(), forgeries=()):
    """Moves one random thing at a time. A slow link moves only when nothing else can."""
    slow = {link for link in table.links if rng.random() < 0.2}
    forgeries = sorted(forgeries)
    while True:
        thinking = [seat for seat in table.seats if table.snapshot(seat).can_confirm]
        waiting = table.waiting()
        if not thinking and not waiting:
            return
        if thinking and (not waiting or rng.random() < 0.1):
            table.act(rng.choice(thinking), "confirm", random_draft(rng))
            continue
        for sender, to in rng.sample(
            ready := [k for k in waiting if k not in slow] or waiting, k=min(4, len(ready))
        ):
            if sender in cheats and forgeries and reached(table, sender, to) >= forgeries[0][0]:
                forge(table, sender, to, forgeries.pop(0)[1], rng)
                continue
            table.deliver(sender, to)
            if rng.random() < 0.05:
                repeat(table, sender, to, rng)


def reached(table, sender, to):
    body = getattr(parse(table.links[sender, to][0]), "body", None)
    return 0 if body is None or isinstance(body, Abort) else step_of(body)


def repeat(table, sender, to, rng):
    delivered = table.sent(sender)[: len(table.sent(sender)) - len(table.links[sender, to])]
    table.inject(sender, to, encode(rng.choice(delivered)))


@settings(max_examples=25)
@given(st.integers(1, 8), st.integers())
def test_honest_seats_finish_alike_under_any_order_delay_and_repeats(seats, seed):
    table = WatchedTable(seats)
    run(table, Random(seed))
    assert {table.game(seat) for seat in table.seats} == {check_bytes(table.transcripts[0]).game}
    assert table.game(0).outcome is Outcome.COMPLETE
    assert len(set(table.transcripts)) == 1


@settings(max_examples=120)
@given(
    st.integers(2, 8).flatmap(
        lambda n: st.tuples(st.just(n), st.sets(st.integers(0, n - 1), min_size=1, max_size=n - 1))
    ),
    st.lists(st.tuples(st.integers(0, 16), st.sampled_from(FORGERIES)), min_size=1, max_size=3),
    st.integers(),
)
def test_no_forgery_splits_or_frames_the_honest_seats(seating, forgeries, seed):
    seats, cheats = seating
    table = WatchedTable(seats)
    run(table, Random(seed), cheats, forgeries)
    honest = [seat for seat in table.seats if seat not in cheats]
    for _ in range(62):
        if not all(table.sessions[seat].ended for seat in honest):
            table.wait(1)
    games = [table.game(seat) for seat in honest]
    longest = max((game.rounds for game in games), key=len)
    assert len({game for game in games if game.outcome is Outcome.COMPLETE}) <= 1
    for seat, game in zip(honest, games, strict=True):
        assert game.outcome is not Outcome.UNFINISHED
        assert game.rounds == longest[: len(game.rounds)]
        if game.ending and game.ending.proven:
            assert game.ending.about in cheats
        if game.session:
            verdict = check_bytes(table.transcripts[seat])
            assert (verdict.failure, verdict.game) == (None, game)
