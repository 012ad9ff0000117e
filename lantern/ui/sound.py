"""The game's sounds. Whatever goes wrong with audio, the game goes on in silence.

They play on a thread of their own, which opens the device for a sound and closes it once all is
quiet. So each sound finds the device that is there now, a stalled one holds up nothing, and no
driver's thread runs while the table is idle.
"""

import atexit
import logging
import time
from contextlib import suppress
from enum import StrEnum
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import NamedTuple

from lantern import resources
from lantern.storage.settings import Store
from lantern.ui.window.quirks.audio import Device, NoDevice

_log = logging.getLogger(__name__)

_STALE = 3
"""Seconds after which a sound that still waits for the device is dropped."""


class Cue(StrEnum):
    OPEN = "open"
    ALLOCATE = "allocate"
    CHIPS = "chips"
    ROLL = "roll"
    SPIN = "spin"
    DIE = "die"
    CALL = "call"
    SWEEP = "sweep"
    PAYOUT = "payout"
    GONG = "gong"
    LOSS = "loss"
    WIN = "win"
    BIG_WIN = "big-win"
    JACKPOT = "jackpot"
    ABORT = "abort"
    TICK = "tick"
    KNOCK = "knock"
    NUDGE = "nudge"


class _Request(NamedTuple):
    cue: Cue
    volume: float
    made_at: float


class Sounds:
    def __init__(self, settings: Store) -> None:
        self._settings = settings
        self._requests = SimpleQueue[_Request | None]()
        """None asks for silence."""
        self._thread = Thread(target=self._serve, name="sound", daemon=True)
        self._device_in_use = Lock()

    def play(self, cue: Cue, loudness: float = 1) -> None:
        """Start a sound at that share of the player's volume, over any that are playing."""
        settings = self._settings.current
        if settings.volume and not settings.muted:
            self._start(cue, loudness * settings.volume / 100)

    def stop(self) -> None:
        """Cut short whatever is playing."""
        self._requests.put(None)

    def _start(self, cue: Cue, volume: float) -> None:
        self._requests.put(_Request(cue, volume, time.monotonic()))
        if self._thread.ident is None:
            self._thread.start()
            atexit.register(self._let_go)

    def _let_go(self) -> None:
        """A driver that is still open as the process ends may complain, or crash."""
        self.stop()
        self._device_in_use.acquire(timeout=1)

    def _serve(self) -> None:
        while True:
            request = self._requests.get()
            try:
                if request:
                    with self._device_in_use, Device() as device:
                        self._play_until_quiet(device, request)
            except NoDevice:
                pass
            except Exception:  # Each platform's driver raises errors of its own.
                _log.warning("A sound could not be played", exc_info=True)

    def _play_until_quiet(self, device: Device, request: _Request | None) -> None:
        with suppress(Empty):
            while request:
                if time.monotonic() - request.made_at < _STALE:
                    device.play(resources.SOUNDS / f"{request.cue}.wav", request.volume)
                request = self._requests.get(timeout=device.time_left)
