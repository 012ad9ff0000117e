"""The lobby's view, with a network that holds still."""

from dataclasses import replace

import pytest
from arcade import key
from msgspec import structs

from lantern.play.seat import OnlineSeat
from lantern.play.status import Connecting, Idle, InSession, Knocking
from lantern.protocol.keys import badge
from lantern.protocol.snapshot import Snapshot
from lantern.storage import background, folders
from lantern.storage.settings import RecentTable
from lantern.ui.access.tree import node_id, tree_of
from lantern.ui.routes.online import open_join, play_again
from lantern.ui.sound import Cue
from signalling.messages import Dismissal
from signalling.problems import Cause, Problem
from tests.ui.online import confirms, online
from tests.ui.user import User, listening
from tools.gallery import at_table, endings
from tools.gallery.at_table import snapshot_after
from tools.gallery.evenings import long_evening
from tools.gallery.lobby_scenes import (
    ADDRESS,
    PLAYING,
    REFUSED,
    SCENES,
    after,
    cheat_knocks,
    joining,
    lobby,
    one_has_left,
    pose,
    returning,
    seated,
    too_many_knock,
)
from tools.gallery.posing import CROWD, FAMILY, game_of
from tools.gallery.stand_ins import Network
from tools.simulation.faults import Kind


@pytest.fixture
def user():
    return User()


def test_a_knock_sounds_but_takes_no_focus_and_moves_nothing(user):
    network = lobby(FAMILY, 3, 0, False, user.navigator)
    knocking = network.status
    network.status = replace(knocking, knocks=())
    before = {name: control.rect for name, control in user.frame.input.controls.items()}
    network.status = knocking
    assert "Sofía" in user.sees and user.focus == "ready" and user.heard == [Cue.KNOCK]
    assert all(user.frame.input.controls[name].rect == rect for name, rect in before.items())
    _, guest, _, knocker = (player.key for player in game_of(FAMILY).players)
    user.click(f"admit-{knocker}", f"seat-{guest}", "remove")
    assert network.asked == [("admit", knocker), ("remove", guest)]


def test_the_lobby_warns_beside_ready_and_shares_its_code(user):
    network = lobby(FAMILY, 4, 0, True, user.navigator)
    assert "Minimising, leaving or not confirming within 45 s ends the game" in user.sees
    assert "can’t reach each other" in user.sees and user.sees.count("2 of 3 links") == 2
    user.click("start", "copy", "network")
    user.send("on_background")
    assert user.window.clipboard == "X804-A03"
    assert network.asked == [("offer", 1), ("backgrounded",)]


@pytest.mark.parametrize("charter_comes", [True, False])
def test_a_guest_stays_in_the_lobby_until_the_charter_or_an_ending(user, charter_comes):
    network = lobby(FAMILY, 4, 2, False, user.navigator)
    begun = snapshot_after(user.window.time, FAMILY, 0)
    early = replace(begun, game=replace(begun.game, session="", code=""), can_confirm=False)
    network.status = InSession(early)
    assert user.screen == "Lobby"
    aborted = replace(game_of(FAMILY, Kind.LEAVE), session="", code="", rounds=())
    later = begun if charter_comes else replace(early, game=aborted)
    network.status = InSession(later)
    assert ("Round 1 of 5" if charter_comes else "No result") in user.sees


def test_badges_show_only_where_names_clash_and_links_only_on_request(user):
    lobby(CROWD, 8, 2, False, user.navigator)
    players = game_of(CROWD).players
    assert [player.name for player in players if badge(player.key) in user.sees] == ["Sam", "Sam"]
    assert "link" not in user.sees.lower()
    user.click(f"seat-{players[7].key}")
    assert f"Badge {badge(players[7].key)}. Linked directly" in user.sees


def test_a_knock_shows_its_badge_if_a_seat_has_the_same_name(user):
    lobby(CROWD, 3, 0, False, user.navigator)
    assert f"Sam {badge(game_of(CROWD).players[3].key)} is knocking" in user.sees


def test_a_knocking_guest_can_read_out_its_badge(user):
    network = joining(Knocking("Mei"), user.navigator)
    assert f"your badge is {badge(network.me.key)}" in user.sees


def test_a_host_who_gets_ready_has_start_under_the_focus(user):
    status = seated(FAMILY[2:], 2, 0)
    unready = structs.replace(status.seats[0], ready=False)
    network = pose(replace(status, seats=(unready,)), user.navigator)
    user.wait(2)
    user.press(key.ENTER, key.ENTER)
    assert (network.asked, user.focus) == ([("set_ready", True)], "start")


def test_a_host_reads_that_the_table_is_opening(user):
    SCENES["lobby-opening"](user.navigator)
    assert "Opening your table…" in user.sees


def test_the_lobby_counts_games_and_wins(user):
    SCENES["lobby-rematch"](user.navigator)
    assert "13 games had a result." in user.sees
    assert "Mei host ✓ Ready · 2 wins" in user.sees
    assert "Arjun Not ready · 11 wins" in user.sees


def test_the_lobby_and_the_final_screen_count_the_games_with_no_result_and_say_who_ended_them(user):
    said = "3 games had no result. Grandpa ended 2. Mei reports losing contact with Grandpa in one."
    SCENES["lobby-rematch"](user.navigator)
    assert said in user.sees and user.sees.count("reports losing") == 1
    endings.SCENES["final"](user.navigator)
    assert said in user.sees and "13 games had a result." in user.sees


def test_a_game_whose_last_receipts_came_late_is_not_said_to_have_no_winner(user):
    whole = game_of(FAMILY)
    ended = replace(game_of(FAMILY, Kind.WITHHOLD_RECEIPT), session=whole.session)
    at_table.ended(ended, user.navigator, tally=long_evening(whole))
    assert "counts that game after all" in user.sees and "no winner" not in user.sees


def test_a_cheats_own_final_screen_says_that_it_lost_its_seat_and_why(user):
    game = game_of(FAMILY, Kind.FALSE_REVEAL)
    at_table.ended(game, user.navigator, why_no_rematch=Problem(Dismissal.CHEATED))
    assert "You lost your seat: the host says that your game cheated." in user.sees
    assert "has gone" not in user.sees


def test_a_seat_does_not_follow_the_table_into_its_next_session():
    first = InSession(Snapshot(game_of(FAMILY), 0, ()), 1)
    network = Network(first)
    seat = OnlineSeat(network.online, first)
    network.status = later = replace(first, wanting_another=frozenset("k"))
    assert seat.table is later
    network.status = InSession(Snapshot(game_of(CROWD), 0, ()), 2)
    assert seat.snapshot is first.snapshot


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1280, 720)])
def test_why_the_last_game_ended_stays_in_view_on_the_way_back_and_beside_a_knock(size):
    user = User(size)
    network = pose(returning(FAMILY, Kind.LEAVE), user.navigator)
    assert "Waiting for the host to reopen" in user.sees and "Grandpa" in user.sees
    network.status = after(FAMILY, Kind.LEAVE, seated(FAMILY, 3, 0))
    assert "left the table" in user.sees and "is knocking" in user.sees


def test_a_guest_on_the_way_back_is_asked_before_giving_up_its_seat(user):
    SCENES["lobby-returning"](user.navigator)
    user.wait(2)
    user.press(key.ESCAPE)
    assert "You would have to knock again." in user.sees
    user.press(key.SPACE)
    assert user.screen == "Lobby"


def test_the_host_is_told_why_a_cheat_is_knocking_before_admitting_it(user):
    network = cheat_knocks(FAMILY, user.navigator)
    cheat = game_of(FAMILY).players[1].key
    assert "cheated here before" in user.sees
    user.click(f"admit-{cheat}")
    assert "revealed choices" in user.sees and network.asked == []
    user.click("admit")
    assert network.asked == [("admit", cheat)]


def test_a_slow_join_names_its_likely_cause_until_the_player_cancels(user):
    slow = Problem(Cause.MUTE, ADDRESS)
    network = joining(Connecting(slow), user.navigator)
    assert "Still trying…" in user.sees and "Wi-Fi may be too weak" in user.sees
    user.click("back")
    assert ("leave",) in network.asked and user.screen == "Join"


@pytest.mark.parametrize(
    ("status", "listed", "said"),
    [
        (Connecting(REFUSED), PLAYING, f"{PLAYING.host}’s table is in a game."),
        (Connecting(REFUSED), None, "The table at 192.168.1.20 is closed, or in a game."),
        (Connecting(Problem(Dismissal.STARTED), "Mei"), None, "Mei’s table is in a"),
    ],
)
def test_a_table_that_is_not_open_is_waited_for_with_no_question(user, status, listed, said):
    network = joining(Connecting(), user.navigator, listed)
    network.status = replace(status, address=ADDRESS)
    user.wait(2)
    assert said in user.sees and "You will knock as soon as" in user.sees
    assert len(user.window.printed) == 1


def test_the_window_always_asks_to_wait_for_a_table_in_a_game(user):
    network = Network(Idle())
    network.join = lambda *given, wait: setattr(network, "status", Knocking("Mei") if wait else 0)
    network.me = game_of(FAMILY).players[1]
    open_join(user.navigator, network.online, ADDRESS.code)
    user.click("knock")
    assert "Knocking…" in user.sees


def test_a_table_joined_by_code_is_remembered_once_by_name_and_address(user):
    other = RecentTable("Arjun’s table", "192.168.1.9")
    before = RecentTable("Mei’s table", ADDRESS.code), other, RecentTable("Old", str(ADDRESS))
    user.store.change(recent=before)
    joining(seated(FAMILY, 4, 1), user.navigator)
    user.wait()
    assert user.store.current.recent == (RecentTable("Mei", "192.168.1.20"), other)


SIZES = (360, 640), (640, 360), (1280, 720)


@pytest.mark.parametrize("size", SIZES)
def test_five_who_knock_are_all_named_and_admitted_by_one_press(size):
    user, names = User(size), ("Mei", "Ana", "Bo", "Cy", "Di", "Ed")
    network = lobby(names, 1, 0, False, user.navigator)
    assert set(names[1:]) <= set(user.sees.split())
    assert not user.can("admit-all"), "the host has not had time to see the last of them"
    user.wait(1)
    user.click("admit-all")
    assert network.asked == [("admit", player.key) for player in game_of(names).players[1:]]


def test_admit_all_leaves_out_a_player_who_cheated_here(user):
    room = seated(FAMILY, 1, 0)
    cheat, *honest = room.knocks
    cheats = {cheat.key: game_of(FAMILY, Kind.FALSE_REVEAL)}
    network = pose(replace(room, cheats=cheats), user.navigator)
    user.wait(1)
    user.click("admit-all")
    assert network.asked == [("admit", player.key) for player in honest]


@pytest.mark.parametrize("size", SIZES)
def test_with_more_knocks_than_seats_the_host_can_pick_any_of_them(size):
    user = User(size)
    network = too_many_knock(user.navigator)
    last = network.status.knocks[-1].key
    user.click("knocks", f"admit-{last}")
    assert network.asked == [("admit", last)]
    network.status = replace(network.status, knocks=())
    assert user.screen == "Lobby"


@pytest.mark.parametrize("size", SIZES)
def test_between_games_the_lobby_says_who_left_and_has_the_standings(size):
    user = User(size)
    one_has_left(user.navigator)
    assert "Grandpa has left." in user.sees
    if size != (1280, 720):
        user.click("standings")
    assert "1 win You 1 win Arjun 3 0 wins left Grandpa 3 0 wins Sofía" in user.sees


def test_a_host_who_comes_back_ready_has_start_under_the_focus(user):
    game = game_of(FAMILY)
    network = Network(InSession(Snapshot(game, 0, ())))
    play_again(user.navigator, network.online, game)
    network.status = replace(seated(FAMILY, 4, 0), can_start=True)
    user.wait(2)
    user.press(key.ENTER)
    assert network.asked == [("play_again",), ("start",)]


def test_a_listener_hears_the_clock_and_its_penalty_with_ready():
    user = listening()
    lobby(FAMILY, 4, 2, False, user.navigator)
    ready = tree_of(user.frame).nodes[node_id(user.frame, user.focus)]
    assert ready.name == "I’m ready"
    assert "45" in ready.description and "ends the game for everyone" in ready.description


@pytest.mark.parametrize("scene", ["knocking", "lobby-waiting", "lobby-guest", "lobby-returning"])
def test_a_waiting_guest_can_open_help_settings_and_a_practice_board(user, scene):
    SCENES[scene](user.navigator)
    for control, screen in ("help", "Help"), ("settings", "Settings"), ("practise", "Practice"):
        user.wait(2)
        user.click(control)
        assert user.screen == screen
        user.press(key.ESCAPE)
        assert user.screen == "Lobby"


def test_at_an_online_table_settings_is_under_menu_and_not_under_leave(user):
    online(user, 1)
    assert user.frame.input.controls["menu"].name == "Menu"
    user.click("menu")
    assert user.view.title == "Menu"
    user.click("settings")
    assert user.screen == "Settings"


def test_a_whole_practice_game_records_nothing_and_tells_the_table_nothing(user):
    network = joining(Knocking("Mei"), user.navigator)
    user.click("practise")
    assert "counts for nothing" in user.sees
    for _ in range(5):
        user.click("cell-big", "allocate", "confirm")
        user.watch_the_show()
        user.click("next")
    background.finish()
    assert user.screen == "Lobby" and network.asked == []
    assert [path for path in folders.data().rglob("*") if path.is_file()] == []


def test_a_guest_who_is_admitted_while_practising_plays_on_and_is_told(user):
    network = joining(Knocking("Mei"), user.navigator)
    user.click("practise", "cell-big")
    network.status = seated(FAMILY, 4, 2)
    user.click("allocate")
    assert user.draft == {"big": 10} and "You have a seat." in user.sees


@pytest.mark.parametrize("by_key", [True, False])
def test_practice_gives_way_to_the_game_and_no_press_leaks_into_it(user, by_key):
    network = lobby(FAMILY, 4, 1, False, user.navigator)
    user.click("practise", "cell-big", "allocate")
    confirm = user.point("confirm")
    user.key_down(key.ENTER) if by_key else user.pointer_down(confirm)
    network.status = InSession(snapshot_after(user.window.time, FAMILY, 0))
    assert user.screen == "Play"
    if by_key:
        user.key_up(key.ENTER)
        user.press(*[key.KEY_5, key.SPACE, key.ENTER] * 3)
    else:
        user.wait(3)
        user.pointer_up(confirm)
    assert user.draft == {} and confirms(network) == []
