"""What people do at a table, for bots that one process directs. The host comes first in a list."""

import random
import time
from collections.abc import Sequence
from pathlib import Path

from lantern.net.lobby.tally import Tally
from lantern.play.status import InSession, Knocking, Lobby, Status
from lantern.rules.scoring import ROUNDS
from signalling.invite import Address
from tools.scripted.bot import Bot, GaveUp, random_draft

_SETTLING = 5.0
"""Seconds for what one seat knows to reach the others."""


def is_linked(status: Status, seats: int) -> bool:
    return isinstance(status, Lobby) and [seat.unlinked for seat in status.seats] == [()] * seats


def open_table(host: Bot, port: int | None = None) -> Address:
    """Gives the address that is offered."""
    host.online.host(port)
    return host.lobby(what="open a table").invites[0].address


def discover(guests: Sequence[Bot]) -> Address:
    """The address of the one table that they all find."""
    for guest in guests:
        guest.online.browse(True)
    [address] = {g.listing(lambda found: found.tables, "find it").tables[0].address for g in guests}
    return address


def hear_knock(host: Bot, guest: Bot) -> None:
    guest.reach(Knocking, what="knock")
    host.lobby(lambda lobby: guest.online.me in lobby.knocks, f"hear {guest.name} knock")


def seat_guests(host: Bot, guests: Sequence[Bot], address: Address) -> None:
    """All knock at once, by the invite code, and are admitted in order."""
    for guest in guests:
        guest.online.browse(False)
        guest.online.join(address.code)
    for guest in guests:
        hear_knock(host, guest)
        host.online.admit(guest.key)
    keys = {guest.key for guest in guests}
    for bot in (host, *guests):
        bot.lobby(lambda lobby: keys <= {seat.key for seat in lobby.seats}, "see the guests seated")


def start(bots: Sequence[Bot]) -> None:
    """Everyone gets ready, and the host starts once all are linked."""
    for bot in bots:
        bot.lobby(lambda lobby: len(lobby.seats) == len(bots), "see every seat")
        bot.online.set_ready(True)
    bots[0].lobby(lambda lobby: lobby.can_start, "see all linked")
    bots[0].online.start()
    await_round(bots, 1)


def gather(bots: Sequence[Bot]) -> None:
    """From launch to round 1."""
    seat_guests(bots[0], bots[1:], open_table(bots[0]))
    start(bots)


def await_round(bots: Sequence[Bot], number: int) -> None:
    for bot in bots:
        if bot.next_round(number - 1) is None:
            ending = bot.ended().ending
            why = ending and ending.explanation
            raise GaveUp(f"{bot.name}'s session ended before round {number}: {why}")


def confirm(bots: Sequence[Bot], number: int) -> None:
    """Once the round is open everywhere, each confirms a legal draft of its own."""
    await_round(bots, number)
    for bot in bots:
        bot.online.confirm(number, random_draft(random.Random(f"{bot.name} {number}")))


def play(bots: Sequence[Bot], first_round: int = 1) -> None:
    for number in range(first_round, ROUNDS + 1):
        confirm(bots, number)


def finish(bots: Sequence[Bot], first_round: int = 1) -> Path:
    play(bots, first_round)
    return result(bots)


def result(bots: Sequence[Bot]) -> Path:
    """Waits for a result, and gives its transcript, which must be the same on every seat."""
    paths = []
    for bot in bots:
        ending, status = bot.ended().ending, bot.reach(InSession)
        if ending or status.warning or not status.transcript:
            why = ending.explanation if ending else status.warning
            raise GaveUp(f"{bot.name} has no recorded result: {why}")
        paths.append(status.transcript)
    if len({path.read_bytes() for path in paths}) > 1:
        raise GaveUp("the seats' transcripts differ")
    return paths[0]


def same_tally(bots: Sequence[Bot]) -> Tally:
    """Takes everyone back to the lobby, and waits for one tally that has any result shown."""
    results = {game.session for game in (bot.ended() for bot in bots) if game.ranks}
    for bot in bots:
        bot.online.play_again()
    for bot in bots:
        bot.lobby(lambda lobby: is_linked(lobby, len(bots)), "come back")
    give_up = time.monotonic() + _SETTLING
    while len(tallies := {bot.lobby().tally for bot in bots}) > 1:
        if time.monotonic() > give_up:
            raise GaveUp(f"the seats' tallies differ: {tallies}")
        time.sleep(0.05)
    tally = tallies.pop()
    if not all(map(tally.has_result, results)):
        raise GaveUp("a result that a seat showed is not in the tally")
    return tally
