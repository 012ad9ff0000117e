"""All that the game's windows import, for the process that they are forked from."""

import os

import lantern.ui.window.quirks  # As the command does, before anything loads Arcade.

# isort: split
import filelock  # noqa: F401
import pyglet.app

import lantern.cli.commands
import lantern.play.guest_visit
import lantern.play.host_visit
import lantern.ui.access.linux
import lantern.ui.routes.menu
import lantern.ui.routes.online
import lantern.ui.routes.recorded
import lantern.ui.routes.table  # noqa: F401
import signalling.discovery  # noqa: F401


def renew_event_loop():
    """pyglet's is woken through a pipe, and windows that shared one would miss their wakings."""
    pyglet.app.platform_event_loop = pyglet.app.PlatformEventLoop()


os.register_at_fork(after_in_child=renew_event_loop)
