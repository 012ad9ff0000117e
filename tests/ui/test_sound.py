import subprocess
import sys
import time

import pyglet
import pyglet.media as media  # `from pyglet import media` may give a lazy proxy instead.
import pytest
from pyglet.media.drivers.silent.adaptation import SilentDriver

from lantern.storage.settings import Store
from lantern.ui.sound import Cue, Sounds


class Device:
    """Stands in for a sound card. pyglet's real players run on it, in real time, unheard."""

    def __init__(self, driver):
        self.driver = driver
        self.sample_formats = driver.sample_formats
        self.players = []

    def create_audio_player(self, source, player):
        self.players.append(player)
        return self.driver.create_audio_player(source, player)


@pytest.fixture
def silent_driver():
    driver = SilentDriver()
    yield driver
    driver.delete()


@pytest.fixture
def plug_in(monkeypatch):
    def plug_in(driver):
        monkeypatch.setattr(media, "get_audio_driver", lambda: driver)
        monkeypatch.setattr(media.player, "get_audio_driver", lambda: driver)
        return driver

    return plug_in


@pytest.fixture
def device(plug_in, silent_driver):
    return plug_in(Device(silent_driver))


@pytest.fixture
def store():
    return Store()


@pytest.fixture
def sounds(silent_driver, store):
    sounds = Sounds(store)
    yield sounds
    sounds.stop()


def test_every_cue_plays_at_the_volume_asked_for_and_over_the_others(device, sounds, store):
    store.override(volume=40)
    for cue in Cue:
        sounds.play(cue)
    assert [(p.playing, p.volume) for p in device.players] == [(True, 0.4)] * len(Cue)
    assert len({player.source.duration for player in device.players}) == len(Cue)


@pytest.mark.parametrize("silence", [{"volume": 0}, {"muted": True}])
def test_no_volume_or_mute_plays_nothing(device, sounds, store, silence):
    store.override(**silence)
    sounds.play(Cue.WIN)
    assert device.players == []


def test_stop_cuts_every_sound_short_and_later_ones_still_play(device, sounds):
    sounds.play(Cue.ROLL)
    sounds.play(Cue.WIN)
    sounds.stop()
    assert not device.driver.worker.players
    sounds.play(Cue.WIN)
    assert [player.playing for player in device.players] == [False, False, True]


def test_a_sound_sets_no_timer_and_leaves_nothing_running_when_it_ends(device, sounds, monkeypatch):
    clock = pyglet.clock.Clock()
    monkeypatch.setattr(pyglet.clock, "_default", clock)
    sounds.play(Cue.TICK)
    assert device.driver.worker.players
    deadline = time.monotonic() + 30
    while device.driver.worker.players:
        assert time.monotonic() < deadline
        assert clock.get_sleep_time(sleep_idle=True) is None
        pyglet.app.platform_event_loop.dispatch_posted_events()
        time.sleep(0.01)
    assert not device.players[0].playing


def test_with_no_device_nothing_is_started(plug_in, silent_driver, sounds):
    plug_in(silent_driver)
    sounds.play(Cue.WIN)
    assert not silent_driver.worker.players


def test_a_device_that_fails_is_given_up_without_an_error(device, sounds):
    def unplugged(source, player):
        device.players.append(player)
        raise OSError("the device is gone")

    device.create_audio_player = unplugged
    sounds.play(Cue.ROLL)
    sounds.play(Cue.WIN)
    assert len(device.players) == 1


def test_a_sound_does_not_keep_the_process_alive():
    script = """
from lantern.storage.settings import Store
from lantern.ui.sound import Cue, Sounds
Sounds(Store()).play(Cue.WIN)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
