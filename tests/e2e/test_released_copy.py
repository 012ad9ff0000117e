"""This copy at one table with the released one."""

from pathlib import Path

import pytest

from tests.copies import CURRENT


def test_the_released_copy_runs_its_own_code(released):
    where = "import lantern, signalling; print(lantern.__file__); print(signalling.__file__)"
    files = released.python("-c", where).stdout.splitlines()
    assert [Path(file).parents[1] for file in files] == [released.root] * 2


@pytest.mark.parametrize("role", ["host", "guest"])
def test_a_released_copy_plays_a_session_and_a_rematch_with_this_one(start_seat, released, role):
    hosts, joins = (released, CURRENT) if role == "host" else (CURRENT, released)
    host = start_seat("host", "--port=0", "--name=Zoë", "--sessions=2", copy=hosts)
    code = host.event("hosting")["code"]
    guest = start_seat("join", code, "--name=李小龍", "--sessions=2", copy=joins)
    assert [host.exit(), guest.exit()] == [(0, "")] * 2

    by_host, by_guest = ({p.read_bytes() for p in seat.transcripts} for seat in (host, guest))
    assert by_host == by_guest and len(by_host) == 2
    for copy in (released, CURRENT):
        assert copy.verify(*host.transcripts, *guest.transcripts) == 0
