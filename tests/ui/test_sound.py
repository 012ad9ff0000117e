"""Sounds, as heard at the output of a real PulseAudio server that has no loudspeaker."""

import array
import os
import signal
import subprocess
import sys
import wave
from contextlib import ExitStack

import pytest

from lantern import resources
from lantern.ui.sound import Cue
from tools.desktop import wait_for

pytestmark = [
    pytest.mark.slow,
    pytest.mark.xdist_group("sound"),
    pytest.mark.skipif(sys.platform != "linux", reason="it starts PulseAudio"),
]

RATE = 8000


class Server:
    def __init__(self, folder):
        self._folder, self._processes = folder, ExitStack()
        self.address = f"unix:{folder}/socket"

    def _start(self, *command, **options):
        own = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(self._folder))
        process = subprocess.Popen(command, env=os.environ | own, **options)
        self._processes.enter_context(process)
        self._processes.callback(process.kill)
        return process

    def start(self):
        listen = f"module-native-protocol-unix socket={self._folder}/socket auth-anonymous=1"
        self.process = self._start(
            *("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"),
            *("-L", "module-null-sink norewinds=1", "-L", listen),
            stderr=subprocess.DEVNULL,
        )
        wait_for(lambda: self._list("sinks"), "PulseAudio")
        with (self._folder / "heard").open("wb") as heard:
            form = "--format=s16ne", f"--rate={RATE}", "--channels=1", "--latency-msec=20"
            self._start("parec", "-d", "null.monitor", *form, stdout=heard)
        wait_for(lambda: self.heard, "the recording")

    def stop(self):
        self._processes.close()

    def _list(self, kind):
        return subprocess.run(["pactl", "list", "short", kind], capture_output=True).stdout

    @property
    def streams(self):
        return self._list("sink-inputs").splitlines()

    @property
    def heard(self):
        recorded = (self._folder / "heard").read_bytes()
        return array.array("h", recorded[: len(recorded) & ~1])

    def hears(self, play):
        """What is heard from now, until a sound has come and its stream has been closed."""
        start = len(self.heard)
        play()
        wait_for(lambda: any(abs(sample) > 50 for sample in self.heard[start:]), "a sound")
        wait_for(lambda: not self.streams, "the stream to close")
        return self.heard[start:]


@pytest.fixture
def server(tmp_path_factory, monkeypatch):
    server = Server(tmp_path_factory.mktemp("pa"))
    monkeypatch.setenv("PULSE_SERVER", server.address)
    server.start()
    yield server
    server.stop()


GAME = """
import sys, threading
from lantern.ui.sound import Cue, Sounds
from lantern.ui.window.quirks import audio
from lantern.storage.settings import Store
store = Store()
sounds = Sounds(store)
for line in sys.stdin:
    print(eval(line), flush=True)
"""


class Game:
    """In a process of its own, because OpenAL settles on a sound server once."""

    def __init__(self, process):
        self.process = process

    def ask(self, expression):
        print(expression, file=self.process.stdin, flush=True)
        return self.process.stdout.readline().strip()

    def play(self, cue):
        self.ask(f"sounds.play(Cue.{cue.name})")

    @property
    def threads(self):
        return int(self.ask("threading.active_count()"))


@pytest.fixture
def game(request, server):
    driver = {"PYGLET_AUDIO": getattr(request, "param", "pulse"), "ALSOFT_DRIVERS": "pulse"}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = sys.executable, "-c", GAME
    with subprocess.Popen(command, env=os.environ | driver, text=True, **pipes) as process:
        yield Game(process)
        process.kill()


def seconds_of(cue):
    with wave.open(str(resources.SOUNDS / f"{cue}.wav")) as sound:
        return sound.getnframes() / sound.getframerate()


@pytest.mark.parametrize("game", ["pulse", "openal"], indirect=True)
def test_the_shortest_sound_is_heard_and_again_after_the_server_is_restarted(server, game):
    def workers():
        return game.ask("threading.enumerate()").count("PlayerWorkerThread")

    def closes_the_device():
        wait_for(lambda: game.ask("sounds._device_in_use.locked()") == "False", "it to close")
        assert workers() == at_first

    shortest, at_first = min(Cue, key=seconds_of), workers()
    server.hears(lambda: game.play(shortest))
    game.play(Cue.WIN)
    wait_for(lambda: server.streams, "the sound")
    server.stop()
    closes_the_device()
    for _ in range(3):
        game.play(shortest)
    server.start()
    server.hears(lambda: game.play(Cue.ROLL))
    closes_the_device()


def test_sounds_play_over_each_other_until_they_are_stopped(server, game):
    game.ask("setattr(audio, '_LATENCY', 600)")  # They won't end by themselves.
    for cues in (list(Cue), [Cue.WIN]):
        for cue in cues:
            game.play(cue)
        wait_for(lambda cues=cues: len(server.streams) == len(cues), "every sound")
        game.ask("sounds.stop()")
        wait_for(lambda: not server.streams, "silence")


def test_a_sound_is_as_loud_as_the_settings_say(server, game):
    threads = game.threads
    for silence in ("volume=0", "volume=100, muted=True"):
        game.ask(f"store.override({silence})")
        game.play(Cue.WIN)
    assert game.threads == threads

    def peak(volume):
        game.ask(f"store.override(volume={volume}, muted=False)")
        return max(server.hears(lambda: game.play(Cue.KNOCK)))

    assert peak(40) / peak(100) == pytest.approx(0.4, abs=0.05)


def test_a_sound_server_that_has_hung_holds_up_neither_the_game_nor_its_exit(server, game):
    server.process.send_signal(signal.SIGSTOP)
    game.play(Cue.WIN)
    wait_for(lambda: game.ask("sounds._device_in_use.locked()") == "True", "it to try")
    assert game.process.communicate(timeout=20) == ("", "")
    assert game.process.returncode == 0
