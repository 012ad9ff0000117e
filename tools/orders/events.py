"""What can happen to one seat. Equal events are one object, so they are quick to compare."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from lantern.protocol.effects import Effects
from lantern.protocol.messages import Signed, kind, parse
from lantern.protocol.session import Session
from tools.simulation.table import SMALL

NOW = 0.0
"""The clock stands still, until a seat's time runs out."""
_LONGEST_WAIT = 70


@dataclass(frozen=True, eq=False)
class Event:
    words: str
    happen: Callable[[Session], list[Effects]]


@cache
def arrival(link: int, data: bytes) -> Event:
    signed = parse(data)
    assert isinstance(signed, Signed)
    words = f"gets the {kind(signed.body)} {signed.signature[:4]} from seat {link}"
    return Event(words, lambda session: [session.receive(link, data, NOW)])


@cache
def closing(link: int) -> Event:
    return Event(f"loses its link to seat {link}", lambda session: [session.link_closed(link, NOW)])


@cache
def passing_on(receipts: tuple[Signed, ...]) -> Event:
    return Event("is passed every receipt", lambda session: [session.take_receipts(receipts, NOW)])


def _wait(session: Session) -> list[Effects]:
    return [session.tick(NOW + second) for second in range(_LONGEST_WAIT) if not session.ended]


CONFIRMING = Event("confirms", lambda session: [session.confirm(SMALL, NOW)])
TIMING_OUT = Event("hears nothing more until its time runs out", _wait)
