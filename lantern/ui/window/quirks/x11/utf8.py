"""A locale in which pyglet takes any character from the keyboard."""

import locale
import re
from contextlib import suppress

from pyglet.libs.x11 import xlib


def set_locale() -> None:
    """pyglet judges by the locale's name whether keys can give more than ASCII, and raises at a
    name that Python doesn't know. The language is kept if possible, for its dead keys."""
    language = re.split("[.@]", locale.setlocale(locale.LC_CTYPE))[0]
    for name in (f"{language}.UTF-8", "C.UTF-8", "en_US.UTF-8", "C"):
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, name)
            if xlib.XSupportsLocale():
                return
