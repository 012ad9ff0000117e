"""Synthesises every sound into assets/sounds, or into the folder given."""

import argparse
import wave
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lantern.ui.render.dice.tumble import DELAYS, FALLS_FLAT, LANDINGS, STOPS
from lantern.ui.sound import Cue

Samples = NDArray[np.float64]
Mode = tuple[float, float, float]
"""One way in which a thing rings: its frequency, its strength, and its decay time in seconds."""

RATE = 44_100
_THROW = 0.82
"""Seconds from the toss until the first die rests."""

_CLAY = ((2150, 1.0, 0.009), (3320, 0.6, 0.007), (5100, 0.25, 0.004), (620, 0.4, 0.012))
_IVORY = ((1850, 0.8, 0.006), (2730, 1.0, 0.005), (3900, 0.55, 0.004), (5600, 0.2, 0.0025))
_TRAY = ((236, 0.5, 0.03), (415, 0.6, 0.02), (730, 0.5, 0.013), (1170, 0.4, 0.009))
_DOOR = (
    (172, 0.9, 0.04),
    (318, 1.0, 0.028),
    (545, 0.7, 0.018),
    (930, 0.4, 0.01),
    (1650, 0.2, 0.005),
)
_GONG = ((146.8, 0.8, 0.6), (221, 0.5, 0.5), (297, 0.4, 0.4), (412, 0.25, 0.3), (583, 0.15, 0.2))
# D, E, F sharp, A and D: up the pentatonic scale to the octave.
_CHIME_NOTES = (587.33, 659.26, 739.99, 880.0, 1174.66)


def _time(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _strike(modes: Iterable[Mode], pitch: float = 1.0, attack: float = 0.0006) -> Samples:
    modes = list(modes)
    time = _time(9 * max(decay for _, _, decay in modes))
    ring = np.zeros_like(time)
    for frequency, strength, decay in modes:
        ring += strength * np.sin(2 * np.pi * frequency * pitch * time) * np.exp(-time / decay)
    ring *= 1 - np.exp(-((time / attack) ** 2))
    return ring


def _mix(seconds: float, parts: Iterable[tuple[float, Samples]]) -> Samples:
    """Each part begins at its own time."""
    mixed = np.zeros_like(_time(seconds))
    for begins, part in parts:
        room = mixed[round(begins * RATE) :][: len(part)]
        room += part[: len(room)]
    return mixed


def _in_a_room(dry: Samples, decay: float, wet: float) -> Samples:
    """Adds a dull, diffuse echo, without which struck things sound like beeps."""
    time = _time(7 * decay)
    noise = np.random.default_rng(1).standard_normal(len(time))
    echo = np.convolve(noise, np.hanning(14), "same") * np.exp(-time / decay)
    echo *= 1 - np.exp(-time / 0.008)
    length = 2 ** (len(dry) + len(echo)).bit_length()
    echoed = np.fft.irfft(np.fft.rfft(dry, length) * np.fft.rfft(echo, length))[: len(dry)]
    return np.asarray(dry + wet * echoed / np.linalg.norm(echo))


def allocate() -> Samples:
    """A chip set down on another, with a small rebound."""
    touches = [(0.0, _strike(_CLAY)), (0.038, 0.38 * _strike(_CLAY, 1.07))]
    return _in_a_room(_mix(0.18, touches), 0.025, 0.12)


def roll() -> Samples:
    """The dice clatter as they are tossed, and then each is heard whenever it is seen to land."""
    random = np.random.default_rng(2)
    parts = []
    for progress in (np.cumsum(random.uniform(0.012, 0.04, 20)) - 0.012).tolist():
        strength = random.uniform(0.2, 0.6) * (1 - 1.2 * progress)
        parts.append((progress, strength * _strike(_IVORY, random.uniform(0.85, 1.25))))
    for delay in DELAYS:
        for touch, strength in zip(LANDINGS, (1.0, 0.75, 0.52), strict=True):
            parts.append((touch + delay, strength * _strike(_IVORY, random.uniform(0.88, 1.1))))
            parts.append(
                (touch + delay, strength**1.5 * _strike(_TRAY, random.uniform(0.95, 1.05)))
            )
    timed = [(progress * _THROW, part) for progress, part in parts]
    return _in_a_room(_mix(_THROW + 0.2, [*timed, (FALLS_FLAT * _THROW, _fall())]), 0.035, 0.18)


def _fall() -> Samples:
    """A die falls flat, and rocks twice."""
    rocks = (STOPS - FALLS_FLAT) * _THROW
    touches = zip((0, rocks / 2, rocks), (1.0, 0.3, 0.1), strict=True)
    return _mix(0.4, [(at, loud * _strike((*_IVORY, *_TRAY))) for at, loud in touches])


def die() -> Samples:
    return _in_a_room(_fall(), 0.035, 0.18)


def spin() -> Samples:
    """A die whirrs on its edge, ever slower and fainter."""
    shares = np.linspace(0, 1, 16) ** 1.5
    whirr = [(0.9 * s, (1 - 0.6 * s) * _strike(_IVORY, 1.25 - 0.3 * s)) for s in shares]
    return _in_a_room(_mix(1.0, whirr), 0.035, 0.18)


def call() -> Samples:
    """A wooden stamp comes down."""
    return _in_a_room(_mix(0.35, [(0.04, _strike(_DOOR, 1.5))]), 0.04, 0.14)


def sweep() -> Samples:
    """Chips are drawn across cloth."""
    time, noise = _time(0.42), np.random.default_rng(4).standard_normal(round(0.42 * RATE))
    cloth = np.convolve(noise, np.hanning(18), "same") * np.sin(np.pi * time / 0.42) ** 2
    clicks = [(0.07 * n, 1.5 * _strike(_CLAY, 0.85 + 0.04 * n)) for n in range(1, 5)]
    return _mix(0.45, [(0.0, cloth), *clicks])


def payout() -> Samples:
    """A chip lands, with one bright note."""
    return _mix(0.5, [(0.0, allocate()), (0.0, 0.5 * _bar(_CHIME_NOTES[-1]))])


def gong() -> Samples:
    return _in_a_room(_mix(2.2, [(0.0, _strike(_GONG, attack=0.004))]), 0.12, 0.1)


def chips() -> Samples:
    """Everyone's chips, set down in turn."""
    random = np.random.default_rng(3)
    times = np.cumsum(random.uniform(0.05, 0.14, 10))
    clicks = [
        (at, random.uniform(0.5, 1) * _strike(_CLAY, random.uniform(0.9, 1.15))) for at in times
    ]
    return _in_a_room(_mix(1.2, clicks), 0.025, 0.12)


def _bar(frequency: float) -> Samples:
    """A soft mallet on a tuned bar."""
    modes = ((1, 1.0, 0.26), (1.003, 0.3, 0.3), (2, 0.2, 0.14), (3.98, 0.09, 0.05))
    return _strike(modes, frequency, attack=0.003)


def _tune(seconds: float, pace: float, *notes: float) -> Samples:
    struck = [(pace * n, (0.7 + 0.3 * n / len(notes)) * _bar(note)) for n, note in enumerate(notes)]
    return _in_a_room(_mix(seconds, struck), 0.12, 0.1)


def opening() -> Samples:
    return _tune(0.7, 0.11, _CHIME_NOTES[3] / 2, _CHIME_NOTES[0])


def loss() -> Samples:
    """Two low notes, falling."""
    return _tune(0.8, 0.16, _CHIME_NOTES[2] / 2, _CHIME_NOTES[0] / 2)


def win() -> Samples:
    return _tune(1.0, 0.085, *_CHIME_NOTES[::2])


def big_win() -> Samples:
    """The whole scale, over the octave below."""
    bass = [(0.0, 0.5 * _bar(_CHIME_NOTES[0] / 2)), (0.3, 0.4 * _bar(_CHIME_NOTES[3] / 2))]
    return _mix(1.6, [(0.0, _tune(1.6, 0.075, *_CHIME_NOTES)), *bass])


def jackpot() -> Samples:
    """A gong, two octaves of the scale, a chord, and a shower of chips."""
    scale = (*(note / 2 for note in _CHIME_NOTES[:-1]), *_CHIME_NOTES)
    chord = [(at, 0.6 * _bar(note)) for at in (0.75, 1.05) for note in _CHIME_NOTES[::2]]
    shower = [(at, 0.5 * chips() / np.abs(chips()).max()) for at in (0.8, 1.5)]
    return _mix(
        2.9, [(0.0, _strike(_GONG, attack=0.004)), (0.05, _tune(2, 0.07, *scale)), *chord, *shower]
    )


def abort() -> Samples:
    """Three notes down by a tritone, which no result sounds like."""
    return _tune(1.2, 0.2, 440.0, 311.13, 220.0)


def tick() -> Samples:
    """The deadline's warning: the loudest sound, and one plain held tone."""
    time = _time(0.16)
    tone = np.sin(2 * np.pi * 988 * time) + 0.25 * np.sin(2 * np.pi * 1976 * time)
    return _mix(0.19, [(0.0, tone * np.minimum(1, np.minimum(time, 0.16 - time) / 0.012))])


def knock() -> Samples:
    knuckles = [(0.0, _strike(_DOOR, attack=0.001)), (0.16, 0.85 * _strike(_DOOR, 0.96, 0.001))]
    return _in_a_room(_mix(0.48, knuckles), 0.04, 0.14)


def nudge() -> Samples:
    """A small counter bell, rung twice."""
    bell = (1568, 1.0, 0.09), (2361, 0.35, 0.06), (4230, 0.1, 0.03)
    return _in_a_room(_mix(0.6, [(0.0, _strike(bell)), (0.13, 0.8 * _strike(bell))]), 0.05, 0.12)


# Each with its peak, low enough to leave room for sounds that overlap.
_SOUNDS: dict[Cue, tuple[Callable[[], Samples], float]] = {
    Cue.ALLOCATE: (allocate, 0.4),
    Cue.ROLL: (roll, 0.55),
    Cue.SPIN: (spin, 0.16),
    Cue.DIE: (die, 0.55),
    Cue.CALL: (call, 0.36),
    Cue.SWEEP: (sweep, 0.16),
    Cue.PAYOUT: (payout, 0.4),
    Cue.GONG: (gong, 0.42),
    Cue.OPEN: (opening, 0.22),
    Cue.CHIPS: (chips, 0.36),
    Cue.LOSS: (loss, 0.24),
    Cue.WIN: (win, 0.3),
    Cue.BIG_WIN: (big_win, 0.44),
    Cue.JACKPOT: (jackpot, 0.6),
    Cue.ABORT: (abort, 0.42),
    Cue.TICK: (tick, 0.56),
    Cue.KNOCK: (knock, 0.55),
    Cue.NUDGE: (nudge, 0.2),
}


def _save(path: Path, samples: Samples, peak: float) -> None:
    # The last eighth fades to nothing, because a sound that is cut off clicks.
    left = np.minimum(np.linspace(8, 0, len(samples)), 1)
    faded = samples * np.sin(left * np.pi / 2) ** 2
    levels = np.round(faded / np.abs(faded).max() * peak * 32767)
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(levels.astype(np.int16).tobytes())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.sounds", description=__doc__)
    assets = Path(__file__).parents[1] / "assets" / "sounds"
    parser.add_argument("folder", nargs="?", type=Path, default=assets)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for cue, (synthesise, peak) in _SOUNDS.items():
        _save(folder / f"{cue}.wav", synthesise(), peak)


if __name__ == "__main__":
    main()
