"""The game's sounds. Whatever goes wrong with audio, the game goes on in silence."""

import logging
from enum import StrEnum
from typing import TYPE_CHECKING

from lantern import resources

if TYPE_CHECKING:
    from pyglet.media import Player, StaticSource

_log = logging.getLogger(__name__)


class Cue(StrEnum):
    ALLOCATE = "allocate"
    ROLL = "roll"
    WIN = "win"
    TICK = "tick"
    KNOCK = "knock"


class Sounds:
    def __init__(self) -> None:
        self._sources: dict[Cue, StaticSource] = {}
        self._players: list[Player] = []
        self._broken = False

    def play(self, cue: Cue, volume: float) -> None:
        """Start a sound, over any that are playing. `volume` runs from 0 to 1."""
        if self._broken or volume <= 0:
            return
        try:
            self._start(cue, min(volume, 1.0))
        except Exception:  # Each platform's driver raises errors of its own.
            _log.info("Sound is off, because %s could not be played", cue, exc_info=True)
            self._broken = True
            self.stop()

    def stop(self) -> None:
        """Cut short whatever is playing."""
        players, self._players = self._players, []
        for player in players:
            try:
                player.pause()
                player.delete()
            except Exception:
                _log.info("A sound could not be stopped", exc_info=True)

    def _start(self, cue: Cue, volume: float) -> None:
        from pyglet import media
        from pyglet.media.codecs.wave import WaveSource
        from pyglet.media.drivers.silent.adaptation import SilentDriver

        # With no device pyglet would still run a player, and wake the window when it ends.
        driver = media.get_audio_driver()  # type: ignore[no-untyped-call]
        if driver is None or isinstance(driver, SilentDriver):
            return
        if cue not in self._sources:
            name = f"{cue}.wav"
            with (resources.SOUNDS / name).open("rb") as file:
                stream = WaveSource(name, file)  # type: ignore[no-untyped-call]
                self._sources[cue] = media.StaticSource(stream)
        player = media.Player()
        # A player that nobody holds is collected in mid-sound. One that ends drops its source.
        self._players = [*(p for p in self._players if p.source is not None), player]
        player.volume = volume
        player.queue(self._sources[cue])
        player.play()
