import wave

import numpy as np

from lantern import resources
from lantern.ui.sound import Cue


def loudness(cue):
    """Of its loudest tenth of a second."""
    with wave.open(str(resources.SOUNDS / f"{cue}.wav")) as sound:
        samples = np.frombuffer(sound.readframes(sound.getnframes()), np.int16).astype(float)
        window = sound.getframerate() // 10
    energy = np.cumsum(samples**2)
    return (energy[window:] - energy[:-window]).max()


def test_the_warning_is_the_loudest_sound_and_a_larger_win_is_louder():
    assert max(Cue, key=loudness) is Cue.TICK
    assert loudness(Cue.WIN) < loudness(Cue.BIG_WIN) < loudness(Cue.JACKPOT)
