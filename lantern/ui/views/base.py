"""The Arcade view that every screen is: it follows the clock, picks its viewport and draws."""

from itertools import count
from typing import TYPE_CHECKING, ClassVar

from lantern.storage.settings import DisplayMode, Settings
from lantern.ui import language
from lantern.ui.drawing.controls import Role
from lantern.ui.drawing.frame import Frame, Note, Page
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.theme import HIGH_CONTRAST, NIGHT
from lantern.ui.drawing.viewport import Viewport, viewport_for
from lantern.ui.views.interactive import Interactive
from lantern.ui.views.shell import Shell
from lantern.ui.wording.speech import spoken

if TYPE_CHECKING:  # The menu must not wait for the rules to load.
    from lantern.ui.table.state import TableState

_serials = count(1)


class View(Interactive):
    home = ""
    """The control that has the focus at first, and if the focused one goes. Else the first one."""
    opaque: ClassVar[bool] = True
    """False for a view that is drawn over the one beneath."""
    dims_beneath: ClassVar[bool] = True
    shows_through: ClassVar[bool] = False
    """True for a game in play, which no view over it may hide."""
    outlasts_game: ClassVar[bool] = False
    """True if it stays open when the game beneath it ends."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, self.home)
        self.store, self._id = shell.settings, f"view {next(_serials)}"
        self._frame: Frame | None = None
        self._fitted = self._fit()

    # What each screen supplies

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def summary(self) -> str:
        """What a screen reader says after the title, as the view opens."""
        return ""

    def draw(self, frame: Frame) -> None:
        """Add marks and controls to the frame. This changes nothing else, and plays no sound."""
        raise NotImplementedError

    def follow(self, now: float) -> float | None:
        """Keep up with the clock and the network, covered or not. Returns when to do so next."""
        return None

    def live_note(self, now: float) -> Note | None:
        """What a view that covers this one must keep showing."""
        return None

    @property
    def parting(self) -> str | None:
        """What leaving now would cost other people, if anything."""
        return None

    @property
    def shown_game(self) -> "TableState | None":
        """What the keys that say a fact tell of."""
        return None

    def backgrounded(self) -> None:
        """The window was minimised or hidden."""

    # What each screen can use

    @property
    def settings(self) -> Settings:
        return self.store.current

    @property
    def is_covered(self) -> bool:
        return self.window.current_view is not self

    def close(self) -> None:
        self.navigation.close(self)

    # Scaling and drawing

    @property
    def viewport(self) -> Viewport:
        return self._fitted[0]

    @property
    def frame(self) -> Frame:
        """What is drawn, and what input is judged against."""
        language.follow(self.settings.language)
        if self._frame is None:
            frame = self._build()
            if frame.controls and self.focus not in frame.controls:
                first = next(iter(frame.controls))
                self.focus = self.home if self.home in frame.controls else first
                frame = self._build()
            self._frame = frame
        return self._frame

    def on_resize(self, width: int, height: int) -> None:
        if (fitted := self._fit()) != self._fitted:
            self._fitted = fitted
            self.on_deactivate()

    def on_update(self, delta_time: float) -> None:
        # The language, the scale, the display mode and the density change with no event to say so.
        language.follow(self.settings.language)
        self.on_resize(*self.window.get_size())
        self._frame, top = None, self.window.current_view
        if (when := self.follow(self.window.now())) is not None:
            self.window.update_at(when)
        if self.window.current_view is not top:
            self.hold_keys()

    def on_draw(self) -> None:
        if news := self._announcer.due(self.frame):
            self.window.reader.announce(spoken(news))
        self.window.paint(self.frame)
        self.window.update_at(self.frame.changes_at)
        self._guard.shown(self.window.now())

    def on_show_view(self) -> None:
        self._fitted = self._fit()
        self._changed()

    def _fit(self) -> tuple[Viewport, DisplayMode]:
        pixels, settings = self.window.get_framebuffer_size(), self.settings
        return viewport_for(pixels, self.window.density, settings.scale), settings.display

    def _build(self) -> Frame:
        theme = HIGH_CONTRAST if self.settings.high_contrast else NIGHT
        frame = Frame(self.viewport, theme, self.window.now())
        frame.begin_layer(self.navigation.shortcuts)
        role = Role.PAGE if self.opaque else Role.DIALOG
        frame.page = Page(self._id, role, self.title, self.summary)
        frame.heard = self.window.reader.attached
        if theme.veil:
            frame.fill(frame.rect.inset(-2), theme.veil)
        if self.navigation.draw_beneath(self, frame):
            if self.dims_beneath:
                frame.fill(frame.rect.inset(-2), theme.scrim)
            frame.begin_layer(self.navigation.shortcuts)
        frame.live_note, frame.armed_at = self.navigation.live_note(frame.now), self._guard.rests_at
        frame.focus, frame.hovered, frame.pressed = self.focus, self._hovered, self._pressed
        self.draw(frame)
        if self.settings.muted and frame.mute_sign:
            frame.marks.append(Icon(frame.mute_sign.centred(22, 22), Symbol.MUTED, theme.text))
        if (focused := frame.controls.get(self.focus)) and focused.ring:
            frame.focus_ring(focused.rect)
        self._announcer.draw_caption(frame)
        return frame

    def _changed(self) -> None:
        self._frame = None
        self.window.update_soon()
