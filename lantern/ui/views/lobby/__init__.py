"""The lobby: its view, and the parts that it draws."""

from lantern.ui.views.lobby.view import LobbyView

__all__ = ["LobbyView"]
