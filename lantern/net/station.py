"""One player's way onto the network: it finds tables, opens lobbies, and sees them closed."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from lantern.net import advice
from lantern.net.guest import GuestLobby
from lantern.net.host import HostLobby
from lantern.net.lobby import BaseLobby, LobbyOwner
from lantern.protocol.keys import SigningKey
from lantern.protocol.names import harmless
from signalling.discovery import Advert, Browser
from signalling.invite import BadInvite, parse
from signalling.listener import CannotListen
from signalling.tasks import Tasks


class NoLobby(Exception):
    """The message tells the player why, and what to do."""


class Station:
    def __init__(self, key: SigningKey, name: str, changed: Callable[[], None]) -> None:
        self._key, self._name, self._changed = key, name, changed
        self._browser: Browser | None = None
        self._browsing: asyncio.Task[None] | None = None
        self._tasks = Tasks()

    @property
    def tables(self) -> list[Advert]:
        found = self._browser.tables if self._browser else []
        return [replace(t, name=harmless(t.name), badge=harmless(t.badge)) for t in found]

    @property
    def discovery_problem(self) -> str | None:
        cause = self._browser.problem if self._browser else None
        return cause and advice.not_browsing(cause)

    def browse(self, on: bool) -> None:
        if on and self._browser is None:
            self._browser = Browser(self._changed)
            self._browsing = self._tasks.start(self._browser.run())
        elif not on and self._browsing:
            self._browsing.cancel()
            self._browser = self._browsing = None

    def host(self, port: int | None, owner: LobbyOwner) -> HostLobby:
        try:
            return HostLobby(self._key, self._name, owner, port)
        except CannotListen as error:
            raise NoLobby(str(error)) from None

    def join(self, code_or_address: str, owner: LobbyOwner) -> GuestLobby:
        try:
            return GuestLobby(self._key, self._name, owner, parse(code_or_address))
        except BadInvite as error:
            raise NoLobby(str(error)) from None

    def leave(self, lobby: BaseLobby, patience: float) -> None:
        lobby.leave()
        self._tasks.start(lobby.close(patience))

    async def close(self) -> None:
        self.browse(False)
        await self._tasks.wait()
