"""pyglet's key symbols and text motions, as the game's keys."""

from pyglet.window import key as symbols

from lantern.ui.drawing.controls import Key

_PLAIN = {
    symbols.TAB: Key.TAB,
    symbols.ENTER: Key.ENTER,
    symbols.NUM_ENTER: Key.ENTER,
    symbols.SPACE: Key.SPACE,
    symbols.ESCAPE: Key.ESCAPE,
    symbols.BACKSPACE: Key.RESET,
    symbols.DELETE: Key.RESET,
    symbols.R: Key.REPEAT,
    symbols.M: Key.MUTE,
    symbols.F1: Key.HELP,
    # Function keys are the same in every layout, and no field or input method wants them.
    symbols.F2: Key.SAY_POINTS,
    symbols.F3: Key.SAY_CLOCK,
    symbols.F4: Key.SAY_ROLL,
    symbols.F5: Key.SAY_STANDINGS,
    symbols.F6: Key.SAY_AGAIN,
    symbols.F11: Key.FULL_SCREEN,
}

_COMMANDS = {
    symbols.Z: Key.UNDO,
    symbols.C: Key.COPY,
    symbols.INSERT: Key.COPY,
    symbols.V: Key.PASTE,
    symbols.A: Key.SELECT_ALL,
}

_SHIFTED = {symbols.TAB: Key.BACK_TAB, symbols.INSERT: Key.PASTE}

MOTIONS = {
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
"""These come as motions, because motions repeat while a key is held and presses don't."""

_COME_AS_MOTIONS = {
    *(symbols.UP, symbols.DOWN, symbols.LEFT, symbols.RIGHT),
    *(symbols.HOME, symbols.END, symbols.PAGEUP, symbols.PAGEDOWN),
}


def pressed(symbol: int, modifiers: int) -> Key | None:
    if symbol in _COME_AS_MOTIONS:
        return None
    if modifiers & symbols.MOD_ALT:  # With Ctrl too, it is AltGr typing a letter.
        return Key.OTHER
    if modifiers & (symbols.MOD_ACCEL | symbols.MOD_CTRL):
        return _COMMANDS.get(symbol, Key.OTHER)
    if modifiers & symbols.MOD_SHIFT and symbol in _SHIFTED:
        return _SHIFTED[symbol]
    return _PLAIN.get(symbol, Key.OTHER)


def released(symbol: int) -> Key | None:
    return _PLAIN.get(symbol)
