"""A game to try while waiting for a real one. Its key is thrown away, and nothing is recorded."""

import secrets

from lantern.protocol.charter import NONCE_BYTES
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Player, Reason, Snapshot
from lantern.rules.draft import Draft
from lantern.storage import profile

_NO_CLOCK = 0.0


class Practice:
    """The `Seat` of a practice game."""

    is_online = False
    table = transcript = warning = None

    def __init__(self) -> None:
        key, nonce = profile.guest().key, secrets.token_hex(NONCE_BYTES)
        players = [Player("Player", key.public)]
        self._session = Session(key, players, nonce, None, secrets.token_bytes, _NO_CLOCK)
        self._session.propose([nonce], _NO_CLOCK)

    @property
    def snapshot(self) -> Snapshot:
        return self._session.snapshot

    def confirm(self, draft: Draft) -> None:
        self._session.confirm(draft, _NO_CLOCK)

    def leave(self, reason: Reason) -> None:
        self._session.leave(reason, _NO_CLOCK)
