"""Hosts a table, finds it and links to it, all on this machine and by the game's own code."""

import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

from lantern.play.online import Online
from lantern.play.status import Lobby, Status
from lantern.protocol.keys import badge
from lantern.protocol.names import harmless
from lantern.storage import profile
from signalling.invite import parse

_PATIENCE = 5.0
# Opening the table waits for the network libraries to load, and joining has a limit of its own.
_LONG_PATIENCE = 30.0


@dataclass(slots=True)
class Rehearsal:
    """How far it got."""

    port: int | None = None
    listed: bool = False
    linked: bool = False
    problem: str | None = None
    discovery_problem: str | None = None


def rehearse() -> Rehearsal:
    trial, changed = Rehearsal(), threading.Event()
    host_key, guest_key = profile.guest().key, profile.guest().key

    def wait(condition: Callable[[], object], seconds: float = _PATIENCE) -> bool:
        give_up = time.monotonic() + seconds
        while not (condition() or _problem(host) or _problem(guest)):
            if not changed.wait(give_up - time.monotonic()):
                break
            changed.clear()
        return bool(condition())

    def is_listed() -> bool:
        return any(table.badge == badge(host_key.public) for table in guest.status.listings)

    def has_knocked() -> bool:
        return any(player.key == guest_key.public for player in _lobby(host.status).knocks)

    with (
        closing(Online(host_key, "Doctor", changed.set)) as host,
        closing(Online(guest_key, "Patient", changed.set)) as guest,
    ):
        host.host()
        if wait(lambda: _lobby(host.status).invites, _LONG_PATIENCE):
            address = _lobby(host.status).invites[0].address
            trial.port = parse(address).port
            guest.browse(True)
            wait(lambda: is_listed() or guest.status.discovery_problem)
            trial.listed, trial.discovery_problem = is_listed(), guest.status.discovery_problem
            guest.join(address)
            if wait(has_knocked, _LONG_PATIENCE):
                host.admit(guest_key.public)
                trial.linked = wait(lambda: _is_linked(host.status))
        trial.problem = _problem(host) or _problem(guest)
    return trial


def _lobby(status: Status) -> Lobby:
    return status.lobby or Lobby((), 0)


def _is_linked(status: Status) -> bool:
    return [seat.unlinked for seat in _lobby(status).seats] == [(), ()]


def _problem(seat: Online) -> str | None:
    if seat.failure:
        return f"The network code failed ({harmless(repr(seat.failure))}). Install the game again."
    return seat.status.problem
