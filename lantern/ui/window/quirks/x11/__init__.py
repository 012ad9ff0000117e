"""The workarounds for X11, which serves Wayland desktops too. `window.py` puts them together."""

from lantern.ui.window.quirks.x11 import utf8

# pyglet's window module reads the locale as it loads. Arcade must be what loads it, or it opens
# a hidden window before any workaround is in place.
utf8.set_locale()

import arcade  # noqa: E402, F401
