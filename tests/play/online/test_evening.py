"""Several games at one table, over real links."""

from functools import partial

import pytest

from lantern.play.status import Connecting, InSession
from lantern.protocol.charter import Limits
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Reason
from lantern.ui.wording.network import explain
from signalling.problems import Cause
from tests.signalling.loop import new_key
from tools.scripted import table
from tools.scripted.cheat import cheating
from tools.simulation.faults import Kind

pytestmark = pytest.mark.slow


def test_all_see_who_wants_another_and_a_latecomer_knocks_by_itself_and_learns_the_score(room):
    host, guest = bots = room.start(room.table(2))
    late = room.bot("Cy")
    late.online.browse(True)
    late.online.join(str(host.address), wait=True)
    waiting = late.reach(Connecting, lambda status: status.delay)
    listing = late.listing(lambda found: getattr(found.table_at(host.address), "playing", False))
    assert (waiting.delay.cause, listing.table_at(waiting.address).host) == (Cause.REFUSED, "Ann")

    game = room.finish(bots)
    guest.online.play_again()
    host.reach(InSession, lambda status: status.wanting_another == {guest.key})
    host.online.play_again()
    table.hear_knock(host, late)
    host.online.admit(late.key)
    for bot in (host, guest, late):
        tally = bot.lobby(lambda lobby: lobby.tally.games == 1).tally
        assert [tally.wins[each.key] for each in bots] == [rank == 1 for rank in game.ranks]
    assert guest.status.previous.game == game


def test_a_proven_cheat_has_to_knock_and_the_host_is_told_why(room):
    host, honest = room.table(2)
    key = new_key()
    cheat = room.seat(host, "Eve", key=key, session_type=cheating(Kind.FALSE_REVEAL, 1))
    table.confirm(room.start([host, honest, cheat]), 1)
    for bot in (host, honest, cheat):
        bot.ended()
        bot.online.play_again()
    assert [seat.name for seat in host.lobby().seats] == ["Ann", "Bo"]
    assert explain(cheat.problem()).startswith("You lost your seat: the host says")
    cheat.online.join(str(host.address))
    table.hear_knock(host, cheat)
    assert host.lobby().cheats[cheat.key].ending.reason is Reason.FALSE_REVEAL


def test_a_guest_who_leaves_is_counted_and_named_for_a_latecomer_too(room):
    host, stays, leaves = room.start(room.table(3))
    leaves.online.leave()
    for bot in (host, stays):
        bot.ended()
        bot.online.play_again()
    host.lobby()
    for bot in (host, stays, room.seat(host, "Di")):
        tally = bot.lobby(lambda lobby: lobby.tally.left).tally
        assert (tally.games, tally.no_result, tally.left) == (0, 1, {leaves.key: 1})


def test_a_host_that_proposes_a_game_which_is_not_tied_to_the_evening_is_refused(room):
    class Untied(Session):
        def __init__(self, key, players, nonce, *rest, host_nonce):
            super().__init__(key, players, "5a" * 32, *rest)

        def propose(self, nonces, now):
            return super().propose(["5a" * 32, *nonces[1:]], now)

    host = room.host(session_type=Untied)
    guest = room.seat(host, "Bo")
    for bot in (host, guest):
        bot.online.set_ready(True)
    host.lobby(lambda lobby: lobby.can_start)
    host.online.start()
    game = guest.ended()
    assert (game.session, game.ending.reason, game.ending.about) == ("", Reason.INVALID_MESSAGE, 0)


def test_the_third_seat_passes_on_the_receipts_that_a_cut_link_loses(room, monkeypatch):
    host, guest, _ = bots = room.start(room.table(3))

    def lose_receipts_to(peer, visit):
        link = visit._mesh._links[peer.key]
        send = link._transmit
        lossy = lambda frame, pipes: b'"chain"' in frame or send(frame, pipes)  # noqa: E731
        monkeypatch.setattr(link, "_transmit", lossy)

    host.tamper(partial(lose_receipts_to, guest))
    guest.tamper(partial(lose_receipts_to, host))
    game = room.finish(bots)
    [tally] = {bot.status.tally for bot in bots}
    assert [entry.points for entry in tally.entries] == [game.points]


def test_a_result_that_only_one_guest_got_counts_when_it_comes_back(room):
    key, results, limits = new_key(), {}, Limits(receipts=0.5)
    host = room.host(limits=limits)
    guest = room.seat(host, "Bo", key=key, own_results=results, limits=limits)
    bots = room.start([host, guest])

    def lose_receipts(visit):
        link = visit._mesh._links[host.key]
        send = link._transmit
        link._transmit = lambda frame, pipes: b'"chain"' in frame or send(frame, pipes)

    guest.tamper(lose_receipts)
    table.play(bots)
    assert guest.ended().ranks and not host.ended().ranks
    guest.online.close()
    host.online.play_again()
    assert host.lobby(lambda lobby: len(lobby.seats) == 1).tally.no_result == 1
    for bot in (host, room.seat(host, "Bo", key=key, own_results=results)):
        assert bot.lobby(lambda lobby: lobby.tally.games).tally.no_result == 0
