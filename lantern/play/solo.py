"""A game for one: the same session as online, with one seat and no clock."""

import secrets
from pathlib import Path

from lantern.play.recording import Recording
from lantern.protocol.charter import NONCE_BYTES
from lantern.protocol.effects import Effects
from lantern.protocol.names import tidy_name
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Player, Reason, Snapshot
from lantern.rules.draft import Draft
from lantern.storage import profile
from lantern.storage.problems import FileProblem

_NO_CLOCK = 0.0


class Solo:
    """The `Seat` of a solo game."""

    is_online = False
    table = None

    def __init__(self, name: str) -> None:
        key, nonce = profile.solo_key(), secrets.token_hex(NONCE_BYTES)
        player = Player(tidy_name(name) or "Player", key.public)
        self._session = Session(key, [player], nonce, None, secrets.token_bytes, _NO_CLOCK)
        self._recording = Recording()
        self._apply(self._session.propose([nonce], _NO_CLOCK))

    @property
    def transcript(self) -> Path | None:
        return self._recording.path

    @property
    def warning(self) -> FileProblem | None:
        return self._recording.warning

    def confirm(self, draft: Draft) -> None:
        self._apply(self._session.confirm(draft, _NO_CLOCK))

    def leave(self, reason: Reason = Reason.LEFT) -> None:
        self._apply(self._session.leave(reason, _NO_CLOCK))

    def _apply(self, effects: Effects) -> None:
        self.snapshot: Snapshot = self._session.snapshot
        self._recording.append(effects.lines, self.snapshot)
