"""Why a table can't be opened, reached or kept, and the facts that a player needs to mend it."""

from dataclasses import dataclass
from enum import Enum, auto

from signalling.adapters import Adapter
from signalling.invite import Address, Typo
from signalling.messages import Dismissal


class Cause(Enum):
    NO_SUCH_PORT = auto()
    PORT_IN_USE = auto()
    PORT_FORBIDDEN = auto()
    """The system keeps the port for itself, or won't let this program listen."""
    NO_FREE_PORT = auto()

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


@dataclass(frozen=True, slots=True)
class Problem:
    cause: Cause | Dismissal | Typo
    address: Address | None = None
    number: int = 0
    """The port that couldn't be opened, or the other side's version."""
    adapters: tuple[Adapter, ...] = ()
    """This machine's, which hint at why an address gave no answer."""


class ProblemError(Exception):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem
