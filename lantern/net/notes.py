"""What a host and its admitted guests tell each other about the lobby."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.json import Decoder

from lantern.protocol.charter import MAX_SEATS, is_name
from lantern.protocol.names import harmless, tidy_name
from signalling.messages import Count, Key, Message, Signal, Token

Nonce = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]


def is_fit_name(name: str) -> bool:
    """Whether a name is visible, short enough, and safe to show as it is."""
    return is_name(name) and harmless(name) == name and bool(tidy_name(name))


class Member(Struct, frozen=True, forbid_unknown_fields=True):
    key: Key
    name: str
    visit: Token
    ready: bool
    unlinked: Annotated[tuple[SeatNumber, ...], Meta(max_length=MAX_SEATS)]

    def __post_init__(self) -> None:
        if not is_fit_name(self.name):
            raise ValueError("a seat has a name that can't be shown")


class Roster(Message, frozen=True):
    """The lobby as the host sees it."""

    session: Count
    """Which of this table's sessions comes next, from 1."""
    revision: Count
    """Changes whenever the seats do."""
    members: Annotated[tuple[Member, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    stuck: tuple[SeatNumber, SeatNumber] | None
    """Two seats that have been trying to link for too long."""

    def __post_init__(self) -> None:
        if len({member.key for member in self.members}) < len(self.members):
            raise ValueError("one key holds two seats")
        named = [*(self.stuck or ()), *(seat for m in self.members for seat in m.unlinked)]
        if any(seat >= len(self.members) for seat in named):
            raise ValueError("there is no such seat")


class Report(Message, frozen=True):
    """A guest's own state. The host starts only when all have seen the latest revision."""

    revision: Count
    ready: bool
    nonce: Nonce
    linked: Annotated[frozenset[Key], Meta(max_length=MAX_SEATS)]


class Start(Message, frozen=True):
    session: Count


class Reopened(Message, frozen=True):
    """Signalling is open again for another session."""

    port: Annotated[int, Meta(ge=1, le=65535)]


FROM_HOST: Decoder[Roster | Signal] = Decoder(Roster | Signal)
FROM_GUEST: Decoder[Report | Signal] = Decoder(Report | Signal)
OVER_LINK: Decoder[Start | Reopened] = Decoder(Start | Reopened)
