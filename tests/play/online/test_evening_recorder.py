"""The evening that each seat keeps, from games over real links."""

from dataclasses import replace

import pytest

from lantern.net.lobby.tally import TalliedGame, Tally
from lantern.play.evening_recorder import EveningRecorder
from lantern.play.history_rows import EveningRow, HistoryRows
from lantern.play.status import Idle, InSession
from lantern.protocol.snapshot import Player
from lantern.rules.highlights import best_win
from lantern.storage import background, evenings, folders
from tools.scripted import table

pytestmark = pytest.mark.slow


def recorded(bot, recorder=None):
    """What a window would have kept, had it seen each status that the bot was woken for."""
    recorder = recorder or EveningRecorder(bot.key)
    for _, status in list(bot.wakes):
        recorder.follow(status)
    background.wait()
    return recorder.evening


def test_every_seat_keeps_the_same_evening_with_a_latecomer_a_leaver_and_an_abort(room):
    host, stays, leaves = first = room.start(room.table(3))
    games = [room.finish(first)]
    table.same_tally(first)
    room.start(first)
    leaves.online.leave()
    table.same_tally([host, stays])
    late = room.seat(host, "Di")
    games.append(room.finish(last := room.start([host, stays, late])))
    table.same_tally(last)

    kept = {bot.name: recorded(bot) for bot in (host, stays, leaves, late)}
    results = [games[0].points, None, games[1].points]
    for name in ("Ann", "Bo", "Di"):
        assert [game.points for game in kept[name].games] == results
        assert [person.name for person in kept[name].people] == ["Ann", "Bo", "Cy", "Di"]
        assert kept[name].champions == kept["Ann"].champions
    assert [game.points for game in kept["Cy"].games] == results[:2]
    assert len({evening.table for evening in kept.values()}) == 1
    assert [bool(game.transcript) for game in kept["Di"].games] == [False, False, True]
    assert kept["Ann"].best_moment[1].gain == max(best_win(game.rounds).gain for game in games)

    # All four share one home here, so History has four evenings, each over its own seat's files.
    rows, under = HistoryRows(), {}
    for row in map(rows.__getitem__, range(len(rows))):
        if isinstance(row, EveningRow):
            numbers = under[row.evening.me] = []
        else:
            numbers.append(row.number)
    assert under == {host.key: [3, 2, 1], stays.key: [3, 2, 1], leaves.key: [2, 1], late.key: [3]}


def test_a_guest_who_crashes_and_comes_back_goes_on_in_the_same_evening(room):
    host, guest = bots = room.start(room.table(2))
    room.finish(bots)
    guest.reach(InSession, lambda status: status.tally.games)
    before = recorded(guest)
    [name] = evenings.names()
    assert evenings.load(folders.evenings() / name) == before

    guest.online.close(patience=1)
    host.online.play_again()
    host.lobby(lambda lobby: len(lobby.seats) == 1)
    back = room.seat(host, "Bo", key=guest.signing_key)
    room.finish(again := room.start([host, back]))
    table.same_tally(again)
    after = recorded(back)
    assert after.games[0] == before.games[0] and after.games[0].transcript
    assert (after.results, after.began) == (2, before.began)
    assert [evenings.load(folders.evenings() / name) for name in evenings.names()] == [after]


def test_a_host_who_tells_a_returning_player_of_another_game_erases_no_stored_result():
    ann, bo, cy = (Player(name, digit * 64) for name, digit in zip("ABC", "abc", strict=True))
    first = TalliedGame(1, (ann, bo), "1" * 64, (1100, 900), lineup="e" * 64)
    won = TalliedGame(2, (ann, bo), "2" * 64, (900, 1100), lineup="f" * 64)
    for second in won, replace(won, players=(ann, cy)), replace(won, points=(1100, 900)):
        recorder = EveningRecorder(bo.key)
        recorder.follow(Idle(tally=Tally((first, second))))
        background.wait()
    [stored] = (evenings.load(folders.evenings() / name) for name in evenings.names())
    assert [(game.seats, game.points) for game in stored.games] == [
        ((0, 1), (1100, 900)),
        ((0, 1), (900, 1100)),
    ]
