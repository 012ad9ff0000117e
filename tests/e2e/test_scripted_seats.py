"""Whole games between processes of tools/seat.py, on real aiortc links."""

import json
import os
import secrets
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHORT = "--limits=peer=4,receipts=4"


class Seat:
    def __init__(self, home, arguments):
        self.home = home
        self.process = subprocess.Popen(
            [sys.executable, ROOT / "tools" / "seat.py", *arguments],
            env={**os.environ, "LANTERN_HOME": str(home)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def event(self, *names):
        for line in self.process.stdout:
            if (event := json.loads(line))["event"] in names:
                return event
        pytest.fail(f"the seat ended with no {names}: {self.process.stderr.read()}")

    def exit(self):
        """The exit code and stderr."""
        _, errors = self.process.communicate(timeout=120)
        return self.process.returncode, errors

    @property
    def transcripts(self):
        return sorted(self.home.glob("transcripts/*.jsonl"))


@pytest.fixture
def seat(tmp_path):
    with ExitStack() as cleanup:

        def start(*arguments):
            started = Seat(tmp_path / secrets.token_hex(4), arguments)
            cleanup.enter_context(started.process)
            cleanup.callback(started.process.kill)
            return started

        yield start


def verify(*paths):
    command = [sys.executable, "-m", "lantern", "verify", *paths]
    return subprocess.run(command, cwd=ROOT, capture_output=True).returncode


def table(seat, *options, odd_one):
    """A host and an honest guest, and a third seat with options of its own."""
    host = seat("host", "--seats=3", "--port=0", *options)
    address = host.event("hosting")["address"]
    return (
        [host, seat("join", address, *options)],
        seat("join", address, "--name=Odd", *options, *odd_one),
    )


def test_eight_seats_write_the_same_transcript_and_verify_accepts_it(seat):
    host = seat("host", "--seats=8", "--port=0")
    address = host.event("hosting")["address"]
    seats = [host, *(seat("join", address) for _ in range(7))]
    assert [each.exit() for each in seats] == [(0, "")] * 8
    paths = [path for each in seats for path in each.transcripts]
    assert len(paths) == 8
    assert len({path.read_bytes() for path in paths}) == 1
    assert verify(*paths) == 0


def test_a_guest_finds_the_table_by_discovery_and_plays_twice(seat):
    name = f"Ann {secrets.token_hex(4)}"
    seats = [
        seat("host", "--port=0", "--name", name, "--sessions=2"),
        seat("join", "--table", f"{name}’s table", "--sessions=2"),
    ]
    assert [each.exit() for each in seats] == [(0, "")] * 2
    ours, theirs = ({path.read_bytes() for path in each.transcripts} for each in seats)
    assert ours == theirs and len(ours) == 2


@pytest.mark.parametrize(
    ("misbehaviour", "limits", "reason"),
    [
        ("quit", SHORT, "left"),
        ("backgrounded", SHORT, "backgrounded"),
        ("never-confirm", "--limits=confirm=3,result=0.1", "missed-deadline"),
        ("withhold-lock", SHORT, "withheld"),
        ("withhold-reveal", SHORT, "withheld"),
        ("withhold-receipt", SHORT, "withheld"),
        ("false-reveal", SHORT, "false-reveal"),
        ("two-commitments", SHORT, "equivocation"),
        ("garbage", SHORT, "invalid-message"),
    ],
)
def test_a_misbehaving_seat_ends_the_session_and_is_named(seat, misbehaviour, limits, reason):
    honest, odd = table(seat, limits, odd_one=["--misbehave", misbehaviour, "--round=2"])
    number = odd.event("round")["seat"]
    for each in honest:
        ending = each.event("aborted", "complete")
        assert (ending["reason"], ending["about"]) == (reason, number)
        assert "Odd" in ending["explanation"]
        assert each.exit() == (3, "")
    assert verify(*(path for each in honest for path in each.transcripts)) == 3


def test_a_killed_seat_ends_the_session_with_no_answer(seat):
    honest, odd = table(seat, SHORT, odd_one=["--pause=60"])
    number = odd.event("round")["seat"]
    for each in honest:
        each.event("round")
    odd.process.kill()
    for each in honest:
        ending = each.event("aborted", "complete")
        assert (ending["reason"], ending["about"]) == ("no-answer", number)


def test_a_busy_port_and_a_wrong_address_each_get_a_plain_message(seat):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert seat("host", f"--port={port}").exit() == (
            1,
            f"Port {port} is already in use. Choose another with --port.\n",
        )
    code, errors = seat("join", "127.0.0").exit()
    assert code == 1 and errors.startswith("That address looks mistyped.")
