"""The commands as real processes: on other machines' settings, in pipes and on terminals."""

import errno
import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from itertools import product, starmap
from pathlib import Path

import pytest

from lantern.cli import terminal
from lantern.cli.main import main
from tests.cli.process import COMMAND, ROOT, lantern, python
from tests.samples import EXIT_CODES, frozen_report, sample

pytestmark = pytest.mark.slow
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX terminals and signals")
linux = pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")

SOLO, EIGHT = sample("solo"), sample("eight-seats")
WITHOUT_WINDOW = {
    "odds": ["odds"],
    "verify": ["verify", EIGHT],
    "replay": ["replay", EIGHT, "--text"],
    "compare": ["compare", EIGHT, EIGHT],
    "stats": ["stats", EIGHT],
}


def script(commands):
    """Runs them all in one process, and exits with the highest code."""
    lists = [[*map(str, words)] for words in commands]
    return f"from lantern.cli.main import main; raise SystemExit(max(map(main, {lists!a})))"


EVERY_COMMAND = script(WITHOUT_WINDOW.values())
MACHINES = {
    "ascii": {"PYTHONHASHSEED": "1", "TZ": "Pacific/Kiritimati", "LC_ALL": "C", "PYTHONUTF8": "0"},
    "utf-8": {"PYTHONHASHSEED": "2", "TZ": "America/St_Johns", "LC_ALL": "C.UTF-8", "COLUMNS": "9"},
    "turkish": {"PYTHONHASHSEED": "3", "LC_ALL": "tr_TR.ISO-8859-9", "PYTHONIOENCODING": "cp1254"},
}


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    folder = tmp_path_factory.mktemp("many")
    for number in range(100):
        shutil.copy(SOLO if number % 7 else sample("unfinished"), folder / f"{number:03}.jsonl")
    return folder


def on_terminal(words, streams, env):
    """What a terminal shows of these streams, and what went to a piped standard output."""
    ours, theirs = os.openpty()
    pipes = {"stdout": subprocess.PIPE, **dict.fromkeys(streams, theirs)}
    environment = {k: v for k, v in os.environ.items() if k != "NO_COLOR"} | {"TERM": "xterm"} | env
    with subprocess.Popen([sys.executable, *words], cwd=ROOT, env=environment, **pipes) as process:
        os.close(theirs)
        shown = b""
        with os.fdopen(ours, "rb", buffering=0) as screen, suppress(OSError):
            while more := screen.read(4096):
                shown += more
        piped = process.communicate()[0]
    return process.returncode, shown, piped


@pytest.mark.parametrize("machine", MACHINES)
def test_the_frozen_samples_replay_to_the_same_bytes_on_any_machine(machine):
    reports = list(product(EXIT_CODES, ("text", "json", "csv")))
    commands = [["replay", str(sample(name)), f"--{form}"] for name, form in reports]
    done = python("-c", script(commands), env=MACHINES[machine])
    assert (done.returncode, done.stdout) == (0, b"".join(starmap(frozen_report, reports)))


def test_no_command_without_a_window_loads_arcade_or_aiortc():
    done = python("-c", EVERY_COMMAND, env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = set(re.findall(r"\| +(\w+)", done.stderr.decode()))
    assert done.returncode == 0 and "lantern" in loaded
    assert not loaded & {"arcade", "pyglet", "aiortc", "aioice", "zeroconf", "websockets"}
    assert b"\x1b" not in done.stdout


def test_several_processes_give_the_same_output_as_one(many):
    one, two = (lantern("verify", many, "--json", "--jobs", jobs) for jobs in (1, 2))
    assert (one.returncode, one.stdout, one.stderr) == (two.returncode, two.stdout, two.stderr)
    assert one.returncode == 3 and len(json.loads(one.stdout)) == 100


@posix
@pytest.mark.parametrize("words", WITHOUT_WINDOW.values(), ids=WITHOUT_WINDOW)
def test_a_closed_pipe_is_no_error_and_no_verdict(words):
    reading, writing = os.pipe()
    os.close(reading)
    done = lantern(*words, stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_named():
    with Path("/dev/full").open("wb") as full:
        done = lantern("replay", SOLO, "--csv", stdout=full)
    assert done.returncode == 74 and b"No space left" in done.stderr


@posix
def test_a_console_that_is_not_utf_8_gets_only_what_it_can_show():
    words, console = ["-c", EVERY_COMMAND], {"PYTHONIOENCODING": "ascii"}
    code, shown, _ = on_terminal(words, ["stdout", "stderr"], console)
    assert code == 0 and b"never prove" in shown and shown.isascii()


@posix
def test_a_long_run_shows_progress_on_the_terminal_and_keeps_it_out_of_the_results(many):
    words = ["-m", "lantern", "verify", many, "--json", "--jobs", "1"]
    coloured = re.compile(rb"\x1b\[[0-9;]*[39][0-8][0-9;]*m")
    _, shown, piped = on_terminal(words, ["stderr"], {})
    assert b"Checking" in shown and coloured.search(shown) and len(json.loads(piped)) == 100
    _, shown, _ = on_terminal(words, ["stderr"], {"NO_COLOR": "1"})
    assert b"Checking" in shown and not coloured.search(shown)


@posix
def test_ctrl_c_stops_a_long_run_quietly(many):
    with subprocess.Popen(
        [*COMMAND, "verify", "--jobs", "2", *[many] * 100],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run that was started in the background passes on an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        for _ in range(200):
            process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (130, b"")


@contextmanager
def long_run(many):
    """`verify` in mid-run, and the ids of its workers."""
    words = [*COMMAND, "verify", "--jobs", "2", *[many] * 100]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(words, cwd=ROOT, start_new_session=True, **pipes) as process:
        try:
            process.stdout.readline()
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            commands = {int(id_): Path(f"/proc/{id_}/cmdline").read_text() for id_ in children}
            yield process, [id_ for id_, command in commands.items() if "spawn_main" in command]
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@linux
def test_a_killed_worker_gives_a_plain_error(many):
    with long_run(many) as (process, workers):
        os.kill(workers[0], signal.SIGKILL)
        _, errors = process.communicate(timeout=60)
    assert process.returncode == 74
    assert errors == b"lantern could not finish: a process that checks files was stopped.\n"


@linux
def test_a_killed_command_leaves_no_worker(many):
    with long_run(many) as (process, workers):
        process.kill()
        # The workers share its pipes, so these close only when the last has gone.
        _, errors = process.communicate(timeout=60)
    assert (len(workers), errors) == (2, b"")


SPEAKING = "from lantern.cli import terminal; terminal.announce('code'); terminal.tell('problem')"


@posix
def test_a_game_goes_on_when_its_terminal_is_closed():
    ours, theirs = os.openpty()
    os.close(ours)
    done = python("-c", f"{SPEAKING}; terminal.tell('again')", stdout=theirs, stderr=theirs)
    os.close(theirs)
    assert done.returncode == 0


@pytest.mark.parametrize("words", WITHOUT_WINDOW.values(), ids=WITHOUT_WINDOW)
def test_a_command_needs_no_streams_at_all(words, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(list(map(str, words))) == 0


@pytest.mark.parametrize(("platform", "code"), [("win32", 141), ("linux", 74)])
def test_on_windows_an_invalid_argument_is_a_closed_pipe(monkeypatch, capsys, platform, code):
    def command():
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "platform", platform)
    assert terminal.guarded(command) == code
    assert bool(capsys.readouterr().err) == (code == 74)
