"""Whole games between processes of tools/seat.py, on real aiortc links."""

import secrets
import socket

import pytest

from tests.processes import verify

SHORT = "--limits=peer=2,receipts=2,quiet=1"


def table(start_seat, *options, odd_one):
    """A host and an honest guest, and a third seat with options of its own."""
    host = start_seat("host", "--seats=3", "--port=0", *options)
    address = host.event("hosting")["address"]
    return (
        [host, start_seat("join", address, *options)],
        start_seat("join", address, "--name=Odd", *options, *odd_one),
    )


def test_eight_seats_write_the_same_transcript_and_verify_accepts_it(start_seat):
    # Fresh, so that each has a hash seed of its own, and so its own order of every set.
    host = start_seat("host", "--seats=8", "--port=0", fresh=True)
    address = host.event("hosting")["address"]
    seats = [host, *(start_seat("join", address, fresh=True) for _ in range(7))]
    assert [each.exit() for each in seats] == [(0, "")] * 8
    paths = [path for each in seats for path in each.transcripts]
    assert len(paths) == 8
    assert len({path.read_bytes() for path in paths}) == 1
    assert verify(*paths) == 0


def test_a_guest_finds_the_table_by_discovery_and_plays_twice(start_seat):
    name = f"Ann {secrets.token_hex(4)}"
    seats = [
        start_seat("host", "--port=0", "--name", name, "--sessions=2"),
        start_seat("join", "--table", f"{name}’s table", "--sessions=2"),
    ]
    first, second = ([each.event("tally") for each in seats] for _ in range(2))
    for games, tallies in enumerate((first, second), 1):
        assert [(tally["games"], tally["no_result"]) for tally in tallies] == [(games, 0)] * 2
        assert tallies[0]["wins"] == tallies[1]["wins"]
        assert sum(tallies[0]["wins"].values()) >= games
    assert [each.exit() for each in seats] == [(0, "")] * 2
    ours, theirs = ({path.read_bytes() for path in each.transcripts} for each in seats)
    assert ours == theirs and len(ours) == 2


@pytest.mark.parametrize(
    ("misbehaviour", "limits", "reason"),
    [
        ("quit", SHORT, "left"),
        ("backgrounded", SHORT, "backgrounded"),
        ("never-confirm", "--limits=confirm=1.5,result=0.1", "missed-deadline"),
        ("withhold-lock", SHORT, "withheld"),
        ("withhold-reveal", SHORT, "withheld"),
        ("withhold-receipt", SHORT, "withheld"),
        ("false-reveal", SHORT, "false-reveal"),
        ("two-commitments", SHORT, "equivocation"),
        ("garbage", SHORT, "invalid-message"),
    ],
)
def test_a_misbehaving_seat_ends_the_session_and_is_named(start_seat, misbehaviour, limits, reason):
    honest, odd = table(start_seat, limits, odd_one=["--misbehave", misbehaviour, "--round=2"])
    number = odd.event("round")["seat"]
    for each in honest:
        ending = each.event("aborted", "complete")
        assert (ending["reason"], ending["about"]) == (reason, number)
        assert "Odd" in ending["explanation"]
        assert each.exit() == (3, "")
    assert verify(*(path for each in honest for path in each.transcripts)) == 3


def test_a_killed_seat_ends_the_session_with_no_answer(start_seat):
    honest, odd = table(start_seat, SHORT, odd_one=["--pause=60"])
    number = odd.event("round")["seat"]
    for each in honest:
        each.event("round")
    odd.process.kill()
    for each in honest:
        ending = each.event("aborted", "complete")
        assert (ending["reason"], ending["about"]) == ("no-answer", number)


def test_a_busy_port_and_a_wrong_address_each_get_a_plain_message(start_seat):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert start_seat("host", f"--port={port}").exit() == (
            1,
            f"Port {port} is already in use. Choose another with --port.\n",
        )
    code, errors = start_seat("join", "127.0.0").exit()
    assert code == 1 and errors.startswith("That address looks mistyped.")


def test_a_seat_can_abort_one_session_and_stay_until_the_table_closes(start_seat):
    host = start_seat("host", "--port=0", "--sessions=3")
    lapse = "--misbehave=backgrounded", "--session=2", "--round=3"
    guest = start_seat("join", host.event("hosting")["address"], "--sessions=0", *lapse)
    events = [guest.event("complete", "aborted", "closed")["event"] for _ in range(4)]
    assert events == ["complete", "aborted", "complete", "closed"]
    assert guest.exit() == host.exit() == (3, "")
