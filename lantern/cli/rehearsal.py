"""Hosts a table, finds it and links to it, all on this machine and by the game's own code."""

from contextlib import closing
from dataclasses import dataclass
from functools import partial

from lantern.play.online import Online
from lantern.play.script import Script
from lantern.play.status import Phase, Status
from lantern.protocol.keys import badge
from lantern.protocol.names import harmless
from lantern.storage import profile
from lantern.ui.wording.network import NOT_BROWSING, explain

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
    trial = Rehearsal()
    host = Script(partial(Online, profile.guest().key, "Doctor"))
    guest = Script(partial(Online, profile.guest().key, "Patient"))
    with closing(host.online), closing(guest.online):
        try:
            _meet(host, guest, trial)
        except Exception as error:
            what = harmless(repr(error))
            trial.problem = f"The network code failed ({what}). Install the game again."
        if problem := host.online.status.problem or guest.online.status.problem:
            trial.problem = explain(problem)
    return trial


def _meet(host: Script, guest: Script, trial: Rehearsal) -> None:
    host.online.host()
    if not (lobby := host.wait(lambda status: status.lobby, _LONG_PATIENCE).lobby):
        return
    address, host_badge = lobby.invites[0].address, badge(lobby.seats[0].key)
    trial.port = address.port

    def is_listed(status: Status) -> bool:
        return any(table.badge == host_badge for table in status.tables)

    guest.online.browse(True)
    found = guest.wait(lambda status: is_listed(status) or status.discovery_blocked, _PATIENCE)
    trial.listed = is_listed(found)
    trial.discovery_problem = NOT_BROWSING if found.discovery_blocked else None
    guest.online.join(str(address))
    if guest.wait(lambda status: status.phase is Phase.KNOCKING, _LONG_PATIENCE).table:
        host.online.admit(guest.online.me.key)
        trial.linked = _is_linked(host.wait(_is_linked, _PATIENCE))


def _is_linked(status: Status) -> bool:
    return status.lobby is not None and [seat.unlinked for seat in status.lobby.seats] == [(), ()]
