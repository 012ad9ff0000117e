"""Why a table can't be opened, reached or kept, and the facts that a player needs to mend it."""

from dataclasses import dataclass
from enum import Enum, auto

from signalling.adapters import NetworkAdapter
from signalling.entry import Typo
from signalling.invite import Address
from signalling.messages import Dismissal


class Cause(Enum):
    """What went wrong, unless it is a host's dismissal or a typing mistake."""

    NO_SUCH_PORT = auto()
    PORT_IN_USE = auto()
    PORT_FORBIDDEN = auto()
    """The system keeps the port for itself, or won't let this program listen."""
    NO_FREE_PORT = auto()

    UNKNOWN_NAME = auto()
    NAME_CONFINED = auto()
    """The environment keeps all traffic on this machine, so no name is looked up."""
    CONFINED = auto()
    """The address is another machine's, and the environment keeps all traffic on this one."""
    NOT_A_MACHINE = auto()
    REFUSED = auto()
    """The machine is there, and nothing listens on the port."""
    UNREACHABLE = auto()
    SILENT = auto()
    MUTE = auto()
    """The port is open, and whatever holds it didn't finish a greeting."""
    NOT_A_TABLE = auto()
    OTHER_VERSION = auto()

    STALLED = auto()
    """The connection is open, and nothing gets through it."""
    CONNECTION_LOST = auto()
    GARBLED = auto()
    HOST_GONE = auto()
    TWO_EVENINGS = auto()
    """The host's word on the table's earlier games is not what a seat knows, or was told."""
    LOOK_TAKEN = auto()
    GAME_LIMIT = auto()


class Obstacle(Enum):
    """Why tables can't be listed or announced."""

    PORT_HELD = auto()
    SEND_REFUSED = auto()


@dataclass(frozen=True, slots=True)
class Problem:
    """A cause, with the facts that its wording needs."""

    cause: Cause | Dismissal | Typo
    address: Address | None = None
    number: int = 0
    """The port that couldn't be opened, or the other side's version."""
    adapters: tuple[NetworkAdapter, ...] = ()
    """This machine's, which hint at why an address gave no answer."""
    via: NetworkAdapter | None = None
    """The one of them that leads to the address."""
    name: str = ""
    """The computer's name that gave no address."""


class ProblemError(Exception):
    """Carries a `Problem`."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem
