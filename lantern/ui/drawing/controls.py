"""What a player can press, and the keys that move among it."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from lantern.ui.drawing.geometry import Point, Rect

Action = Callable[[], object]


class Key(Enum):
    """The keys that move the focus, press controls and edit text. A command is a `Shortcut`."""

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
    COPY = auto()
    PASTE = auto()
    SELECT_ALL = auto()
    LETTER = auto()
    """Any letter. A control that takes typing uses it up, and it is then no shortcut."""
    READER = auto()
    """A screen reader's own way to press a control."""
    OTHER = auto()


ARROWS = {Key.UP: (0, -1), Key.DOWN: (0, 1), Key.LEFT: (-1, 0), Key.RIGHT: (1, 0)}


class Role(Enum):
    """What kind of thing a screen reader calls it."""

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


class Control(NamedTuple):
    """One thing in a frame that can be pressed or focused. Most need only the first six fields."""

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
    is_arming: bool = False
    """It is disabled only until it is armed. `Frame.add` sets this."""

    # The keyboard
    tab_stop: bool = True
    ring: bool = True
    """False if it shows the focus in a way of its own."""
    presses: Mapping[Key, str] = {}
    """While it has the focus, these keys press those controls instead of this one."""
    on_key: Callable[[Key], bool] | None = None
    """Offered each key first while it has the focus. True means that it used the key."""
    on_text: Callable[[str], None] | None = None

    # The pointer
    pointer: bool = True
    """False for a control that only holds the focus for others, as the table does for its cells."""
    focus: str | None = None
    """Where a click on it moves the keyboard focus. None leaves the focus where it is."""
    on_click_at: Callable[[float], None] | None = None
    """Told where along its width it was clicked."""
    on_right_click: Action | None = None
    on_drop: Callable[[Point], None] | None = None
    """Makes it a thing to drag from. Told where the pointer let go."""

    # A screen reader
    group: str = ""
    """The name of its set: of a cell's row, or of some radio buttons."""
    active: str | None = None
    """While it has the focus, a reader is on this control or passage inside it."""
    on_reader_focus: Action | None = None
    """For a control that is no tab stop: what moving a reader onto it does."""
    caret: tuple[int, int] | None = None
    caret_x: float = 0
    """Of a text field: where its caret is drawn, for an input method to show the word in hand."""
