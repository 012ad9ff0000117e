"""Several games at one table, over real links."""

from lantern.play.status import Phase
from lantern.protocol.snapshot import Reason
from signalling.problems import Cause
from tests.signalling.loop import new_key
from tools.scripted import table
from tools.scripted.cheat import cheating
from tools.simulation.faults import Kind


def test_all_see_who_wants_another_and_a_latecomer_knocks_by_itself_and_learns_the_score(room):
    host, guest = bots = room.start(room.table(2))
    late = room.bot("Cy")
    late.online.browse(True)
    late.online.join(str(host.address), wait=True)
    waiting = late.until(lambda status: status.delay and status.advert and status.advert.playing)
    assert (waiting.delay.cause, waiting.advert.name) == (Cause.REFUSED, "Ann’s table")

    game = room.finish(bots)
    guest.online.play_again()
    host.until(lambda status: status.has_ended and status.evening.again == {guest.key})
    host.online.play_again()
    table.hear_knock(host, late)
    host.online.admit(late.key)
    for bot in (host, guest, late):
        evening = bot.until(lambda status: status.lobby and status.evening.games == 1).evening
        assert [evening.wins(each.key) for each in bots] == [rank == 1 for rank in game.ranks]
    assert guest.status.previous.game == game


def test_a_proven_cheat_has_to_knock_and_the_host_is_told_why(room):
    host, honest = room.table(2)
    key = new_key()
    cheat = room.seat(host, "Eve", key=key, session_type=cheating(key, Kind.FALSE_REVEAL, 1))
    table.confirm(room.start([host, honest, cheat]), 1)
    for bot in (host, honest, cheat):
        bot.ended()
        bot.online.play_again()
    assert [seat.name for seat in host.lobby().seats] == ["Ann", "Bo"]
    cheat.until(lambda status: status.phase is Phase.IDLE)
    cheat.online.join(str(host.address))
    table.hear_knock(host, cheat)
    assert host.lobby().cheats[cheat.key].ending.reason is Reason.FALSE_REVEAL
