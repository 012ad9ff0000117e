"""pyglet's key symbols, text motions and typed text, as the game's keys and chords."""

from typing import NamedTuple

from pyglet.window import key as symbols

from lantern.ui.drawing.controls import Key


class Keystroke(NamedTuple):
    key: Key
    chord: str = ""
    """As a `Shortcut` names it."""


_PLAIN = {
    symbols.TAB: Key.TAB,
    symbols.ENTER: Key.ENTER,
    symbols.NUM_ENTER: Key.ENTER,
    symbols.SPACE: Key.SPACE,
    symbols.ESCAPE: Key.ESCAPE,
    **dict.fromkeys(range(symbols.A, symbols.Z + 1), Key.LETTER),
}

_COMMANDS = {
    symbols.C: Key.COPY,
    symbols.INSERT: Key.COPY,
    symbols.V: Key.PASTE,
    symbols.A: Key.SELECT_ALL,
}

_SHIFTED = {symbols.TAB: Key.BACK_TAB, symbols.INSERT: Key.PASTE}

# These are taken as motions, because motions repeat while a key is held and presses don't.
_MOTIONS = {
    symbols.MOTION_UP: Key.UP,
    symbols.MOTION_DOWN: Key.DOWN,
    symbols.MOTION_LEFT: Key.LEFT,
    symbols.MOTION_RIGHT: Key.RIGHT,
    symbols.MOTION_BEGINNING_OF_LINE: Key.HOME,
    symbols.MOTION_BEGINNING_OF_FILE: Key.HOME,
    symbols.MOTION_END_OF_LINE: Key.END,
    symbols.MOTION_END_OF_FILE: Key.END,
    symbols.MOTION_PREVIOUS_PAGE: Key.PAGE_UP,
    symbols.MOTION_NEXT_PAGE: Key.PAGE_DOWN,
    symbols.MOTION_BACKSPACE: Key.ERASE_BACK,
    symbols.MOTION_DELETE: Key.ERASE_FORWARD,
}

ERASING = {"BACKSPACE": Key.ERASE_BACK, "DELETE": Key.ERASE_FORWARD}
"""These come twice: as a press with this chord, and then as a motion."""

_COME_AS_MOTIONS = {
    *(symbols.UP, symbols.DOWN, symbols.LEFT, symbols.RIGHT),
    *(symbols.HOME, symbols.END, symbols.PAGEUP, symbols.PAGEDOWN),
}


def pressed(symbol: int, modifiers: int) -> Keystroke | None:
    if symbol in _COME_AS_MOTIONS:
        return None
    if modifiers & symbols.MOD_ALT:  # With Ctrl too, it is AltGr typing a letter.
        return Keystroke(Key.OTHER)
    if modifiers & (symbols.MOD_ACCEL | symbols.MOD_CTRL):
        return Keystroke(_COMMANDS.get(symbol, Key.OTHER), f"Ctrl+{_name(symbol)}")
    if modifiers & symbols.MOD_SHIFT and symbol in _SHIFTED:
        return Keystroke(_SHIFTED[symbol])
    return released(symbol)


def released(symbol: int) -> Keystroke:
    return Keystroke(_PLAIN.get(symbol, Key.OTHER), _name(symbol))


def moved(motion: int) -> Keystroke | None:
    key = _MOTIONS.get(motion)
    return Keystroke(key, key.name) if key else None


def typed(text: str) -> str:
    """The chord of a digit in any script, or of a minus. Empty for any other text."""
    if len(text) == 1 and text.isdecimal():
        return str(int(text))
    return "-" if text in ("-", "−") else ""


def _name(symbol: int) -> str:
    """pyglet gives a key that has no name its number, which must not pass for a typed digit."""
    name = symbols.symbol_string(symbol)
    return "" if name.isdecimal() else name
