"""Real windows, each a process on a desktop of its own, over real links."""

import json
import re
import signal
import socket
import subprocess
import sys
import time

import pytest

from lantern import api
from tests.e2e.player import Player, large_screen
from tools.desktop import Desktop, wait_for


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return str(listener.getsockname()[1])


def start(host, *guests):
    """Get everyone ready and start, by keyboard."""
    for player in (*guests, host):
        player.until(screen="Lobby")
        player.sees("to get ready")
        player.press("ready")
    host.press("start")
    for player in (host, *guests):
        player.until(screen="Play")


def admit(host):
    host.sees("is knocking")
    assert host.state.focus == "ready", "a knock never takes the focus"
    host.press("admit")


@pytest.fixture
def host(desktop, tmp_path):
    return Player(desktop, tmp_path / "host", "host", "--name", "Mei", "--port", free_port())


@pytest.fixture
def other_desktop(screen):
    with Desktop(screen) as desktop:
        yield desktop


@pytest.fixture
def against_script(host, start_seat):
    """The host's window in a game with a scripted seat, and that seat."""
    seat = start_seat("join", host.address, "--name", "Arjun")
    admit(host)
    start(host)
    return host, seat


def test_two_windows_play_five_rounds_and_write_the_same_transcript(host, other_desktop, tmp_path):
    guest = Player(other_desktop, tmp_path / "guest", "join", host.address, "--name", "Arjun")
    guest.sees("Knocking")
    admit(host)
    start(host, guest)
    for number in range(1, 6):
        host.confirm("space", "space")
        guest.confirm("Right", "space")
        guest.skip_show(number)
        if number > 1:  # The host watches the first show to its end.
            host.skip_show(number)
        for player in (host, guest):
            player.until(rolls=number, moving=False)
            player.enter("next")
    guest.skip_finale()  # The host watches this too.
    finals = [player.sees("A casual game").words for player in (host, guest)]
    (ours,), (theirs,) = host.transcripts, guest.transcripts
    wait_for(lambda: not any(api.verify(path).exit_code for path in (ours, theirs)), "the disk")
    assert ours.read_bytes() == theirs.read_bytes()
    command = [sys.executable, "-m", "lantern", "verify", ours]
    verified = subprocess.run(command, capture_output=True, text=True, check=True)
    code = api.verify(ours).game.code
    assert all(code in text for text in (*finals, verified.stdout))
    chosen = [[seat["choices"] for seat in r["seats"]] for r in api.replay(ours)["rounds"]]
    walked = ("double-1", "double-2", "double-3", "triple-2", "any-triple")
    assert chosen == [[{"small": 20}, {id_: 10}] for id_ in walked]

    for player in (guest, host):
        player.enter("again")
    assert "One game played." in guest.sees("Everyone is ready.").words
    host.enter("start")
    guest.until(screen="Play")
    assert guest.close(asked=True) == 0
    assert re.search(r"No result Arjun \(.*\) left", host.sees("left the table").words)


def test_a_guest_finds_the_table_and_sits_down_without_an_address(host, other_desktop, tmp_path):
    guest = Player(other_desktop, tmp_path / "guest")
    guest.click("join")
    guest.until(screen="Name")
    guest.keys(*"Arjun")
    guest.click("save")
    guest.click(f"table-{host.address}")
    knocking = host.until(lambda state: any(id_.startswith("decline") for id_ in state.controls))
    host.click(next(id_ for id_ in knocking.controls if id_.startswith("decline")))
    guest.sees("declined")
    guest.click("ok")
    guest.click(f"table-{host.address}")
    admit(host)
    guest.sees("to get ready")
    recent = json.loads((guest.home / "settings.json").read_text())["recent"]
    assert recent == [{"name": "Mei", "address": host.address}]


@large_screen
def test_help_blur_a_mode_change_and_a_stall_abort_nothing_but_minimising_does(against_script):
    host, seat = against_script
    host.keys("space", "F1")
    host.sees("The game goes on. Confirm within 0:")
    host.keys("Escape", "F11")
    host.until(size=[1600, 1000])
    host.keys("F11")
    host.until(size=[1280, 720])
    host.desktop.start("xev", "-name", "Elsewhere")
    host.desktop.window("Elsewhere")
    before, began = host.state.frames, time.monotonic()
    time.sleep(3)
    drawn = host.until(lambda state: state.frames >= before + 2).frames - before
    assert drawn <= 2 * (time.monotonic() - began)
    host.desktop.window()
    host.plant_stall()
    host.enter("confirm")
    host.until(screen="Play", rolls=1)
    host.desktop.xdotool("windowminimize", host.window)
    ending = seat.event("aborted")
    assert (ending["reason"], ending["about"]) == ("backgrounded", 0)
    host.sees("No result")
    assert api.verify(host.transcripts[0]).exit_code == 3


def test_a_window_that_is_minimised_but_still_mapped_as_on_gnome_ends_the_game(against_script):
    host, seat = against_script
    states = ("WM_STATE", "32c", "3"), ("_NET_WM_STATE", "32a", "_NET_WM_STATE_HIDDEN")
    for name, form, value in states:
        host.desktop.run("xprop", "-id", host.window, "-f", name, form, "-set", name, value)
    assert seat.event("aborted")["reason"] == "backgrounded"


def test_a_frozen_seat_is_named_with_a_countdown_which_clears(against_script):
    host, seat = against_script
    seat.process.send_signal(signal.SIGSTOP)
    host.sees("Contact with Arjun is lost. The game ends in")
    seat.process.send_signal(signal.SIGCONT)
    assert host.until(lambda state: "The game ends in" not in state.words).screen == "Play"


def test_an_unexpected_error_tells_the_peers(against_script):
    host, seat = against_script
    host.plant_fault()
    host.sees("Something went wrong")
    assert seat.event("aborted")["reason"] == "crashed"


def test_a_second_copy_offers_a_guest_identity(host, other_desktop, tmp_path):
    address = host.address
    twin = Player(
        other_desktop,
        tmp_path / "twin",
        "join",
        address,
        "--name",
        "Mei",
        LANTERN_HOME=str(host.home),
    )
    twin.sees("Your key is in use")
    twin.enter()
    admit(host)
    host.sees("to get ready")


def test_a_wrong_address_is_explained_on_screen_and_in_the_terminal(desktop, home):
    player = Player(desktop, home, "join", f"127.0.0.1:{free_port()}", "--name", "Mei")
    player.sees("is closed, or in a game")
    assert "may have started" in player.output
    player.keys("Escape")
    player.until(screen="Join")


def test_a_busy_port_is_named_and_the_command_fails(desktop):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        command = [sys.executable, "-m", "lantern", "host", "--name", "Mei", "--port", port]
        done = subprocess.run(
            command, env=desktop.environment(), capture_output=True, text=True, timeout=60
        )
    assert (done.returncode, port in done.stderr, "Traceback" in done.stderr) == (2, True, False)
