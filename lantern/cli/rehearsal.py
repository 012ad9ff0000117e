"""Hosts a table, finds it and links to it, all on this machine and by the game's own code."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial

from lantern.cli.diagnoses import Diagnosis, Grade
from lantern.play.online import Online
from lantern.play.status import Knocking, Lobby, Status, problem_of
from lantern.play.waiter import Waiter
from lantern.protocol.keys import badge
from lantern.protocol.names import harmless
from lantern.storage import profile
from lantern.ui.wording.joining import NOT_LISTED
from lantern.ui.wording.network import explain
from signalling.invite import DEFAULT_PORT

_PATIENCE = 5.0
# Opening the table waits for the network libraries to load, and joining has a limit of its own.
_LONG_PATIENCE = 30.0


def rehearse() -> Iterator[Diagnosis]:
    host, guest = (Waiter(partial(Online, profile.guest().key, n)) for n in ("Doctor", "Patient"))
    with closing(host.online), closing(guest.online):
        try:
            yield from _meet(host, guest)
        except Exception as error:
            text = f"The network code failed ({harmless(repr(error))}). Install the game again."
            yield Diagnosis(Grade.FIX, "Hosting", text)


def _meet(host: Waiter, guest: Waiter) -> Iterator[Diagnosis]:
    host.online.host()
    opened = host.wait(lambda status: isinstance(status, Lobby), _LONG_PATIENCE)
    if not isinstance(opened, Lobby):
        yield _fault("Hosting", opened, "A table didn't open in time.")
        return
    address = opened.invites[0].address
    text = f"A trial table opened on TCP port {address.port}."
    if address.port != DEFAULT_PORT:
        text += f" The usual {DEFAULT_PORT} is in use, perhaps by another copy of the game."
    yield Diagnosis(Grade.OK, "Hosting", text)

    def is_listed() -> bool:
        return any(t.badge == badge(host.online.me.key) for t in guest.online.listing.tables)

    guest.online.browse(True)
    guest.wait(lambda _: is_listed() or guest.online.listing.obstacle, _PATIENCE)
    if is_listed():
        yield Diagnosis(Grade.OK, "Discovery", "It was found by multicast on UDP port 5353.")
    elif obstacle := guest.online.listing.obstacle:
        yield Diagnosis(Grade.NOTE, "Discovery", NOT_LISTED[obstacle])
    else:
        text = "It wasn't found. Allow multicast on UDP port 5353, or join by invite code."
        yield Diagnosis(Grade.NOTE, "Discovery", text)

    guest.online.join(str(address))
    guest.wait(lambda status: isinstance(status, Knocking) or problem_of(status), _LONG_PATIENCE)
    host.online.admit(guest.online.me.key)
    if _is_linked(joined := guest.wait(_is_linked, _PATIENCE)):
        text = (
            "A trial guest on this computer linked to it. Whether the Wi-Fi lets devices reach "
            "each other can't be seen from here, and guest networks often don't."
        )
        yield Diagnosis(Grade.OK, "Links", text)
    else:
        text = "A trial guest couldn't link to it. Allow the game's UDP traffic in the firewall."
        yield _fault("Links", joined, text)


def _is_linked(status: Status) -> bool:
    return isinstance(status, Lobby) and not any(seat.unlinked for seat in status.seats)


def _fault(topic: str, status: Status, otherwise: str) -> Diagnosis:
    problem = problem_of(status)
    return Diagnosis(Grade.FIX, topic, explain(problem) if problem else otherwise)
