"""tests/lab/test_names.py has the real lookups."""

import socket

import pytest

from signalling import lookup
from signalling.entry import ComputerName
from signalling.problems import Cause, ProblemError
from tests.signalling.loop import in_loop


@in_loop
async def test_confined_to_loopback_no_name_is_looked_up(monkeypatch):
    asked = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *question: asked.append(question) or [])
    monkeypatch.setattr(lookup, "AsyncZeroconf", asked.append)
    with pytest.raises(ProblemError) as refusal:
        await lookup.resolve(ComputerName("mum-laptop.local"))
    assert (refusal.value.problem.cause, asked) == (Cause.NAME_CONFINED, [])
