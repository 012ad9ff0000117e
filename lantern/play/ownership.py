"""Which games are the player's own: those that one of their keys signed."""

from pathlib import Path

from lantern.protocol.charter import code_prefix, session_code
from lantern.protocol.messages import ACCEPT_STEP
from lantern.protocol.snapshot import Game
from lantern.storage import history, own_games, profile
from lantern.transcript.verify import audit_file


class Ownership:
    """The player's keys, as they were when this was made."""

    def __init__(self) -> None:
        self._key = profile.public_key()
        self._keys = own_games.played_keys() | {self._key}
        self._early_solo = own_games.early_solo_codes()

    def owns_solo(self, session: str, key: str) -> bool:
        """Whether the solo game that this key signed is the player's."""
        return key in self._keys or code_prefix(session_code(session)) in self._early_solo

    def seat(self, path: Path, game: Game) -> int | None:
        """The player's seat in the game that this file holds, if they had one."""
        keys = [player.key for player in game.players]
        if len(keys) == 1:
            seats = [0] if self.owns_solo(game.session, keys[0]) else []
        else:
            seats = [seat for seat, key in enumerate(keys) if key in self._keys]
        if seats and not game.rounds:
            # Anyone can list a key in a header, but there is no roll until all have signed.
            _, audit = audit_file(path)
            seats = [seat for seat in seats if audit and audit.ledger.held(ACCEPT_STEP, seat)]
        # Two windows may have sat at one table, one of them as a guest. Each recorded its own file.
        recorder = history.seat_in(path.name)
        return max(
            seats, key=lambda seat: (seat == recorder, keys[seat] == self._key), default=None
        )
