import wave

import numpy as np
import pytest

from lantern import assets
from lantern.ui.sound import Cue
from lantern.ui.stage.tumble import DELAYS, LANDINGS

RATE = 44_100


def samples(cue):
    with assets.path(f"{cue}.wav").open("rb") as file, wave.open(file) as sound:
        assert (sound.getnchannels(), sound.getsampwidth(), sound.getframerate()) == (1, 2, RATE)
        return np.frombuffer(sound.readframes(sound.getnframes()), np.int16) / 32768


def loudness(sound, begins, ends):
    return np.sqrt(np.mean(sound[round(begins * RATE) : round(ends * RATE)] ** 2))


@pytest.mark.parametrize("cue", Cue)
def test_a_sound_is_short_and_audible_and_far_from_clipping(cue):
    sound = samples(cue)
    assert len(sound) < 2 * RATE
    assert 0.2 < abs(sound).max() < 0.6


@pytest.mark.parametrize("cue", Cue)
def test_a_sound_begins_and_ends_in_silence_with_no_offset(cue):
    sound = samples(cue)
    assert abs(sound[:2]).max() < 0.001
    assert abs(sound[-RATE // 500 :]).max() < 0.001
    assert abs(sound.mean()) < 0.001


@pytest.mark.parametrize("cue", Cue)
def test_a_sound_has_no_click_in_it(cue):
    """A break in a wave has every frequency, so it shows far above any that were synthesised."""
    sound = samples(cue)
    spectrum = np.fft.rfft(sound)
    spectrum[np.fft.rfftfreq(len(sound), 1 / RATE) < 15_000] = 0
    assert abs(np.fft.irfft(spectrum)).max() < 0.001


def test_the_rattle_strikes_when_a_die_lands_and_has_died_away_as_the_dice_stop():
    sound = samples(Cue.ROLL)
    for moment in (1.1 * (landing + delay) for landing in LANDINGS for delay in DELAYS):
        assert loudness(sound, moment, moment + 0.005) > 1.5 * loudness(
            sound, moment - 0.005, moment
        )
    assert loudness(sound, 1.0, 1.1) < loudness(sound, 0.2, 0.5) / 8


def test_the_chime_keeps_to_a_pentatonic_scale():
    sound = samples(Cue.WIN)
    power = abs(np.fft.rfft(sound))[1:] ** 2
    above_d = np.round(12 * np.log2(np.fft.rfftfreq(len(sound), 1 / RATE)[1:] / 293.66)) % 12
    assert power[np.isin(above_d, (0, 2, 4, 7, 9))].sum() > 0.98 * power.sum()
