"""All that the game's windows import or decode, for the process that they are forked from."""

import os

import lantern.ui.window.quirks  # As the command does, before anything loads Arcade.

# isort: split
import arcade.gl.backends.opengl.context  # noqa: F401
import pyglet.app

import lantern.cli.commands
import lantern.cli.main
import lantern.cli.window_commands
import lantern.play.evening_recorder
import lantern.storage.upkeep
import lantern.storage.warning_log
import lantern.ui.access.linux
import lantern.ui.routes.menu
import lantern.ui.routes.online
import lantern.ui.routes.recorded
import lantern.ui.routes.table  # noqa: F401
import tests.ui.words  # noqa: F401
import tools.scripted.preloaded  # noqa: F401
from lantern.protocol import labels
from lantern.ui.render import pictures


def renew_event_loop():
    """pyglet's is woken through a pipe, and windows that shared one would miss their wakings."""
    pyglet.app.platform_event_loop = pyglet.app.PlatformEventLoop()


labels._prototypes()
pictures.load_first()
os.register_at_fork(after_in_child=renew_event_loop)
