"""The game's sounds. Whatever goes wrong with audio, the game goes on in silence."""

import logging
from enum import StrEnum
from functools import cache

import arcade
from pyglet import media

from lantern import resources
from lantern.storage.settings import Store

_log = logging.getLogger(__name__)


class Cue(StrEnum):
    ALLOCATE = "allocate"
    ROLL = "roll"
    WIN = "win"
    TICK = "tick"
    KNOCK = "knock"


@cache
def _sound(cue: Cue) -> arcade.Sound:
    return arcade.Sound(resources.SOUNDS / f"{cue}.wav")


class Sounds:
    def __init__(self, settings: Store) -> None:
        self._settings = settings
        self._playing: list[tuple[Cue, media.Player]] = []
        self._broken = False

    def play(self, cue: Cue) -> None:
        """Start a sound at the player's volume, over any that are playing."""
        settings = self._settings.current
        if self._broken or settings.muted or not settings.volume:
            return
        try:
            self._start(cue, settings.volume / 100)
        except Exception:  # Each platform's driver raises errors of its own.
            _log.info("Sound is off, because %s could not be played", cue, exc_info=True)
            self._broken = True
            self.stop()

    def stop(self) -> None:
        """Cut short whatever is playing."""
        playing, self._playing = self._playing, []
        for cue, player in playing:
            try:
                _sound(cue).stop(player)
            except Exception:
                _log.info("A sound could not be stopped", exc_info=True)

    def _start(self, cue: Cue, volume: float) -> None:
        # With no device pyglet would still run a player, and wake the window when it ends.
        driver = media.get_audio_driver()  # type: ignore[no-untyped-call]
        if type(driver).__name__ not in ("SilentDriver", "NoneType"):
            self._playing = [(c, player) for c, player in self._playing if player.source]
            self._playing.append((cue, _sound(cue).play(volume)))
