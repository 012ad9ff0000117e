"""A sound device that can be closed and opened again. pyglet opens its own once, and for good."""

import os
import time
from contextlib import ExitStack, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Self

from pyglet import media

# Not XAudio2, whose driver keeps timers on the window's clock, and so can't leave its thread.
_SYSTEMS = {"directsound": "DirectSound", "openal": "OpenAL", "pulse": "PulseAudio"}
_PADDING = 0.5
"""Seconds of silence after each sound. PulseAudio plays nothing until its buffer has filled."""
_LATENCY = 0.3
"""How much later than that a device may still be playing."""


class NoDevice(Exception):
    pass


@cache  # Or each sound would be read and decoded before it starts.
def _padded(path: Path) -> Any:
    sound: Any = media.load(str(path), streaming=False)
    sound._data += bytes(sound.audio_format.timestamp_to_bytes_aligned(_PADDING))
    return sound


class _Voice(media.Player):
    def __init__(self, driver: Any, sound: Any, volume: float) -> None:
        super().__init__()
        self.queue(sound)
        self.ends_at = time.monotonic() + sound.duration + _PADDING + _LATENCY
        self._audio_player = driver.create_audio_player(self.source, self)
        self.volume = volume

    def on_eos(self) -> None:
        """pyglet would rewind here, on the window's thread, and raise if the device is gone."""

    def delete(self) -> None:
        with suppress(Exception):  # With the device gone, there is nothing left to stop.
            super().delete()
        self._audio_player = None


def _open(system: str) -> Any:
    adaptation = import_module(f"pyglet.media.drivers.{system}.adaptation")
    driver = getattr(adaptation, f"{_SYSTEMS[system]}Driver")()
    if system == "pulse":
        # pyglet would leave two threads running each time that this fails.
        with ExitStack() as on_failure:
            on_failure.callback(driver.delete)
            driver.connect()
            on_failure.pop_all()
    return driver


@cache
def _worth_trying(system: str) -> bool:
    """With no sound card, OpenAL fills the terminal with complaints each time that it is asked."""
    try:
        if system == "openal":
            _open(system).delete()
    except Exception:
        return False
    return True


class Device:
    """The default one of the first sound system that works. Raises NoDevice."""

    def __init__(self) -> None:
        self._voices: list[_Voice] = []
        allowed = os.environ.get("PYGLET_AUDIO", ",".join(_SYSTEMS)).split(",")
        for system in filter(_worth_trying, allowed):
            with suppress(Exception):  # Each platform's driver raises errors of its own.
                self.system, self._driver = _SYSTEMS[system], _open(system)
                return
        raise NoDevice

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for voice in self._voices:
            voice.delete()
        self._driver.delete()

    @property
    def time_left(self) -> float:
        """Seconds until all is quiet."""
        return max([0, *(voice.ends_at - time.monotonic() for voice in self._voices)])

    def play(self, path: Path, volume: float) -> None:
        for voice in [voice for voice in self._voices if voice.ends_at < time.monotonic()]:
            self._voices.remove(voice)
            voice.delete()
        self._voices.append(_Voice(self._driver, _padded(path), volume))
        self._voices[-1].play()
