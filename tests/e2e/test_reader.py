"""The real window beside real Orca, real buses and a real AT-SPI client, when things go wrong."""

import json
import signal
import socket
import subprocess
import time
from pathlib import Path

import psutil
import pytest

from tests.e2e.player import Player
from tools.desktop import wait_for

CLIENT = ("/usr/bin/python3", "-I", str(Path(__file__).with_name("atspi_client.py")))
COUNT_WINDOWS = (
    *(*CLIENT[:2], "-c"),
    "import pyatspi; print(sum(each.childCount for each in pyatspi.Registry.getDesktop(0)))",
)


def at_table(desktop, home, **environment):
    player = Player(desktop, home, "solo", **environment)
    player.until(screen="Play")
    return player


def warnings(player):
    return "".join(log.read_text() for log in player.home.glob("logs/*"))


def plays_a_round_and_closes(player):
    player.confirm("space")
    player.until(rolls=1)
    assert player.close() == 0


def falls_idle(player):
    """No thread of the game's runs for a whole second."""
    process = psutil.Process(player.process.pid)

    def idle():
        before = sum(process.cpu_times()[:2]), player.state.pumps
        time.sleep(1)
        return (sum(process.cpu_times()[:2]), player.state.pumps) == before

    return wait_for(idle, "the game to stop using the CPU")


# What Orca says


def test_orca_says_the_page_the_control_and_the_news_each_only_once(orca, home):
    orca.start_orca()
    player = Player(orca, home)
    orca.hear("Five rounds")

    def said_after(key, last):
        mark = orca.heard_up_to
        player.keys(key)
        orca.hear(last)
        return [words.rstrip(".") for words in orca.said[mark : orca.heard_up_to]]

    player.enter("solo")
    wait_for(lambda: len(orca.said) >= orca.heard_up_to + 4, "the table")
    *place, news = sorted(
        orca.said[orca.heard_up_to :], key=lambda words: words.startswith("Round")
    )
    small = "pays 1 to 1. The dice add up to 4–10, but not as a triple. 105 ways in 216"
    assert place == ["Table.", "Small.", f"{small}."] and news.startswith("Round 1")
    orca.heard_up_to += 4
    double = "pays 8 to 1. Two or three dice show 1. 16 ways in 216"
    assert said_after("Right", "pays") == ["Double 1", double]
    assert len(said_after("space", "10 on Double 1")) == 1
    assert said_after("F2", "points") == said_after("F2", "points")
    assert said_after("Left", "pays") == ["Small", small]
    name, description = said_after("Right", "pays")
    assert name == "Double 1" and "10 points" in description and "You have" not in description
    question, _ = said_after("Escape", "Resume")
    assert question.startswith("Paused") and "no result" in question
    assert (player.close(), warnings(player)) == (0, "")


def test_orcas_where_am_i_key_does_not_confirm_the_round(orca, home):
    orca.start_orca()
    player = at_table(orca, home)
    orca.hear("Small")
    player.keys("space")
    orca.hear("10 on Small")
    player.enter("confirm", "KP_Enter")
    orca.hear("^Small")
    player.drain()
    assert player.state.rolls == 0


def test_orca_may_start_die_and_start_again_in_the_middle_of_an_online_round(
    orca, home, start_seat
):
    host = Player(orca, home, "host", "--name=Ann")
    guest = start_seat("join", host.address, "--name=Ben")
    host.admit_and_start()
    host.click("cell-big")
    host.until(selection="big", heard=False)
    orca.start_orca()
    orca.hear("^Big")
    orca.kill_orca()
    host.keys("space")
    host.until(draft={"big": 10})
    host.enter("confirm")
    guest.event("round")
    host.skip_show(1)
    orca.start_orca()
    orca.hear("^Big")
    host.keys("F4")
    orca.hear("makes")
    assert warnings(host) == ""


def test_the_library_takes_every_scene(orca):
    orca.set_accessibility(True)
    scenes = orca.start(*orca.python, "-m", "tests.e2e.every_scene", stderr=subprocess.PIPE)
    assert (scenes.communicate(timeout=240)[1], scenes.returncode) == ("", 0)


# A client's actions


def test_a_clients_focus_and_click_obey_the_rules_of_a_key(orca, home):
    orca.set_accessibility(True)
    player = at_table(orca, home, SITTING_OUT="3600")
    orca.run(*CLIENT, "click", "Sit out and roll", "click", "Big")
    assert player.until(selection="big").rolls == 0
    orca.run(*CLIENT, "click", "Allocate", "focus", "Undo")
    player.until(lambda state: "confirm" in state.controls, draft={"big": 10}, focus="undo")
    orca.run(*CLIENT, "click", "Confirm", "click", "Confirm")
    player.skip_show(1)
    player.ready(lambda state: "next" in state.controls)
    orca.run(*CLIENT, "click", "Next", "click", "Next", "focus", "Double 1")
    assert player.until(selection="double-1", draft={}).rolls == 1


def test_a_client_finds_a_control_where_it_is_drawn_and_focused_only_with_the_window(orca, home):
    orca.set_accessibility(True)
    player = Player(orca, home)

    def facts():
        return json.loads(orca.run(*CLIENT, "describe", "Play solo"))

    def is_in_place():
        (x, y, width, height), (left, top, *_) = facts()["box"], player.box
        middle = x + width / 2 - left, y + height / 2 - top
        return middle == pytest.approx(player.state.controls["solo"], abs=2)

    orca.xdotool("getactivewindow", "windowsize", "--sync", 900, 600, "windowmove", 9, 70)
    wait_for(is_in_place, "the button's place")
    assert "focused" in facts()["states"]
    orca.xdotool("windowminimize", "--sync", player.window)
    wait_for(lambda: "focused" not in facts()["states"], "the focus to go")


def test_a_field_gives_its_text_and_caret_to_a_reader_that_can_use_them(orca, home):
    orca.set_accessibility(True)
    player = Player(orca, home, "host", NEW_ORCA="1")
    player.until(heard=True)
    player.keys("Z", "o", "e", "space", "L", "Left")

    def field():
        facts = json.loads(orca.run(*CLIENT, "describe", "Type a name"))
        return facts["text"], facts["caret"]

    wait_for(lambda: field() == ("Zoe L", 4), field)


# Hangs and failures


def test_a_reader_attaches_and_leaves_50_times_during_play(orca, home):
    player = at_table(orca, home)
    orca.start("xdotool", "key", "--delay=80", "--repeat=9999", "Right", "space", "Left", "Delete")
    for _ in range(50):
        for attached in (True, False):
            orca.set_accessibility(attached)
            player.until(heard=attached)
    for attached in (True, False) * 25 + (True,):  # And faster than the game can follow.
        orca.set_accessibility(attached)
    assert json.loads(orca.run(*CLIENT, "describe", "Big"))["role"] == "table cell"
    assert (player.close(), warnings(player)) == (0, "")


def test_a_waiting_table_uses_no_cpu_with_a_reader_or_after_one(orca, home):
    player = at_table(orca, home)
    player.can("confirm")
    for attached in (True, False):
        orca.set_accessibility(attached)
        player.until(heard=attached)
        assert falls_idle(player)


def test_requests_that_come_while_frames_are_sent_do_not_hang_the_game(orca, home):
    orca.set_accessibility(True)
    player = at_table(orca, home)
    client = orca.start(*CLIENT, "pester", "Big", stdout=subprocess.PIPE)
    with client.stdout:
        assert client.stdout.readline()
    orca.xdotool("key", "--delay=20", "--repeat=100", "Right", "Left")
    assert client.poll() is None
    plays_a_round_and_closes(player)


def test_a_panic_drops_the_adapter_and_the_game_plays_on(orca, home):
    orca.set_accessibility(True)
    player = at_table(orca, home)
    wait_for(lambda: orca.run(*COUNT_WINDOWS).strip() == "1", "the tree")
    player.plant_panic()
    player.keys("Right", "Left")
    player.until(heard=False)
    wait_for(lambda: orca.run(*COUNT_WINDOWS).strip() == "0", "the dead tree to go")
    plays_a_round_and_closes(player)
    assert "PanicException" in warnings(player)


@pytest.mark.parametrize("bus", ["missing", "dead", "hung"])
def test_the_game_plays_and_closes_without_a_session_bus(desktop, home, tmp_path, bus):
    with socket.socket(socket.AF_UNIX) as listener:
        if bus != "missing":
            listener.bind(str(tmp_path / "bus"))
        if bus == "hung":
            listener.listen()
        player = at_table(desktop, home, DBUS_SESSION_BUS_ADDRESS=f"unix:path={tmp_path}/bus")
        plays_a_round_and_closes(player)
    assert (player.output, warnings(player)) == ("", "")


@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP], ids=["dies", "hangs"])
def test_the_game_plays_and_closes_when_the_accessibility_bus(orca, home, fate):
    orca.set_accessibility(True)
    player = at_table(orca, home)
    orca.run(*CLIENT, "describe", "Big")
    orca.accessibility_bus.send_signal(fate)
    orca.xdotool("key", "--repeat=10", "Right", "Left")
    plays_a_round_and_closes(player)
