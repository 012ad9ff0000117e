"""What a player can press, and the keys that the game tells apart."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from lantern.ui.drawing.geometry import Rect

Action = Callable[[], object]


class Key(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    HOME = auto()
    END = auto()
    PAGE_UP = auto()
    PAGE_DOWN = auto()
    ERASE_BACK = auto()
    ERASE_FORWARD = auto()
    # Those above repeat while held. Those below come once for each press.
    TAB = auto()
    BACK_TAB = auto()
    ENTER = auto()
    SPACE = auto()
    ESCAPE = auto()
    RESET = auto()
    UNDO = auto()
    REPEAT = auto()
    MUTE = auto()
    HELP = auto()
    FULL_SCREEN = auto()
    COPY = auto()
    PASTE = auto()
    SELECT_ALL = auto()
    SAY_POINTS = auto()
    SAY_CLOCK = auto()
    SAY_ROLL = auto()
    SAY_STANDINGS = auto()
    SAY_AGAIN = auto()
    READER = auto()
    """A screen reader's own way to press a control."""
    OTHER = auto()


ARROWS = {Key.UP: (0, -1), Key.DOWN: (0, 1), Key.LEFT: (-1, 0), Key.RIGHT: (1, 0)}
FACT_KEYS = (Key.SAY_POINTS, Key.SAY_CLOCK, Key.SAY_ROLL, Key.SAY_STANDINGS, Key.SAY_AGAIN)


class Role(Enum):
    BUTTON = auto()
    TAB = auto()
    RADIO_BUTTON = auto()
    SWITCH = auto()
    TEXT_FIELD = auto()
    GRID = auto()
    CELL = auto()
    COMBO_BOX = auto()
    LIST = auto()
    LIST_ITEM = auto()
    DOCUMENT = auto()
    # The rest are not controls, and are only for a screen reader.
    TEXT = auto()
    ROW = auto()
    TAB_LIST = auto()
    RADIO_GROUP = auto()
    PAGE = auto()
    DIALOG = auto()
    WINDOW = auto()

    # Enum's own hash is written in Python, and a tree looks up each node's role several times.
    __hash__ = object.__hash__


class State(NamedTuple):
    enabled: bool = True
    chosen: bool | None = None
    """Selected, or switched on. None for a control that can't be."""
    value: str = ""
    """What it holds or shows, besides its name."""


@dataclass(slots=True)
class Control:
    id: str
    """The same in every frame, whatever its label says."""
    role: Role
    name: str
    """What to call it, to someone who can't see it."""
    rect: Rect
    action: Action | None = None
    state: State = State()
    advances: bool = False
    """It takes the player onward, so the second half of a double press must not follow it."""
    armed_at: float = 0
    """Presses begun before this time are ignored."""
    tab_stop: bool = True
    pointer: bool = True
    """False for a control that only holds the focus for others, as the table does for its cells."""
    focus: str | None = None
    """Where a click on it moves the keyboard focus. None leaves the focus where it is."""
    ring: bool = True
    """False if it draws its own focus ring."""
    presses: Mapping[Key, str] = field(default_factory=dict)
    """While it has the focus, these keys press those controls instead of this one."""
    on_key: Callable[[Key], bool] | None = None
    """Offered each key first while it has the focus. True means that it used the key."""
    on_text: Callable[[str], None] | None = None
    on_point: Callable[[float], None] | None = None
    """Told where along its width it was clicked."""
    group: str = ""
    """The name of its set: of a cell's row, or of some radio buttons."""
    active: str | None = None
    """While it has the focus, a screen reader is on this control or passage inside it."""
    caret: tuple[int, int] | None = None
    is_arming: bool = False
    """It is disabled only until it is armed."""


class Passage(NamedTuple):
    """Words for a screen reader, which stand for all the text that is drawn in their place."""

    id: str
    """Empty for the drawn text itself."""
    rect: Rect
    text: str
