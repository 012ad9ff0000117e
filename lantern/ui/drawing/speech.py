"""The part of a frame that a screen reader gets: what there is to visit, and the news to say."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from lantern.ui.drawing.controls import Control, Role
from lantern.ui.drawing.geometry import Rect


class Fact(Enum):
    """What a player can ask to be told of a game, without moving the focus."""

    POINTS = auto()
    CLOCK = auto()
    LAST_ROLL = auto()
    STANDINGS = auto()


class Page(NamedTuple):
    """The top view, as a screen reader introduces it."""

    id: str = ""
    role: Role = Role.PAGE
    title: str = ""
    summary: str = ""


class Passage(NamedTuple):
    """Words for a screen reader, which stand for all the text that is drawn in their place."""

    id: str
    """Empty for the drawn text itself."""
    rect: Rect
    text: str


@dataclass(slots=True)
class Speech:
    reader_attached: bool = False
    page: Page = field(default_factory=Page)
    contents: list[Control | Passage] = field(default_factory=list)
    """All that a reader can visit, in order."""
    news: dict[Hashable, str] = field(default_factory=dict)
    asides: dict[Hashable, str] = field(default_factory=dict)
    reading: str | None = None
    """The id of a passage that the reader is on, though the keyboard focus is elsewhere."""

    def describe(self, id_: str, rect: Rect, text: str) -> None:
        """Give a reader these words for whatever is drawn here."""
        if self.reader_attached and text.strip():
            self.contents.append(Passage(id_, rect, text))

    def announce(self, text: str, key: Hashable = None) -> None:
        """News that this frame shows. It is said unless the last frame had it too.

        Give a key for news whose words go on changing, as with a count of seconds.
        """
        if text:
            self.news[key or text] = text

    def mention(self, text: str, key: Hashable = None) -> None:
        """As `announce`, for what matters less. It waits until all news has been said, and is
        dropped if the frame no longer has it by then."""
        if text:
            self.asides[key or text] = text
