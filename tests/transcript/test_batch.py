"""Finding many files, and sharing them out among processes."""

import errno
import multiprocessing
import os
import signal
import threading
from multiprocessing.reduction import ForkingPickler
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from lantern.transcript import batch
from lantern.transcript.batch import Candidate
from lantern.transcript.verify import ExitCode, Verdict
from tests.transcript.edits import joined, save
from tests.transcript.forgery import forge

CONTENTS = [joined(forge()[:3]), b"PK", b'{"triad-lantern":1}']
CODES = [3, 2, 1]


def test_files_and_folders_are_taken_in_order_without_hidden_ones(tmp_path):
    for name in "b/2.txt", "b/1.JSONL", "b/.hidden", "b/.git/3.jsonl", "b/c/4.jsonl", "a":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    found = batch.find([str(tmp_path / "a"), str(tmp_path / "b")])
    assert [(os.path.relpath(each.path, tmp_path), each.expected) for each in found] == [
        ("a", True),
        (str(Path("b/1.JSONL")), True),
        (str(Path("b/2.txt")), False),
        (str(Path("b/c/4.jsonl")), True),
    ]


def test_a_wildcard_is_expanded_unless_a_file_has_that_very_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "[a]1", "[a]2", "a1":
        (tmp_path / name).touch()

    def found(pattern):
        return [each.path for each in batch.find([pattern])]

    assert found("[a]?") == found("[*") == ["[a]1", "[a]2"]
    assert found("x*") == ["x*"]
    monkeypatch.setattr(os.path, "lexists", lambda path: True)
    assert found("[*") == ["[*"]


def test_a_folder_that_cannot_be_listed_is_an_unreadable_file(tmp_path, monkeypatch):
    def refuse(path):
        raise PermissionError(errno.EACCES, "Not for you", path)

    monkeypatch.setattr(os, "scandir", refuse)
    [found] = batch.find([str(tmp_path)])
    why = "Unreadable: it cannot be listed (Not for you)."
    assert found == Candidate(str(tmp_path), True, why)
    assert batch.audit(found) == (Verdict(ExitCode.UNREADABLE, None, why), None)


def test_a_file_that_goes_while_its_folder_is_listed_is_still_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "walk", lambda top, onerror: [(top, [], ["gone.jsonl"])])
    assert batch.find([str(tmp_path)]) == [Candidate(str(tmp_path / "gone.jsonl"), True)]


@pytest.fixture
def workers(monkeypatch):
    """Threads on real pipes, in place of the processes that tests/cli/test_process.py starts."""
    made = SimpleNamespace(threads=[], ignored=[], work=lambda target, pipe: target(pipe))

    def process(target, args, daemon):
        assert daemon is True
        [pipe] = args
        own = ForkingPickler.loads(ForkingPickler.dumps(pipe))

        def run():
            with own:
                made.work(target, own)

        made.threads.append(threading.Thread(target=run))
        return made.threads[-1]

    contexts = {"spawn": SimpleNamespace(Pipe=multiprocessing.Pipe, Process=process)}
    monkeypatch.setattr(multiprocessing, "get_context", contexts.__getitem__)
    monkeypatch.setattr(signal, "signal", lambda *how: made.ignored.append(how))
    yield made
    for thread in made.threads:
        thread.join()


def candidates(folder, count):
    paths = save(folder, CONTENTS)
    return [Candidate(str(paths[number % 3]), True) for number in range(count)]


@pytest.mark.parametrize(
    ("files", "jobs", "started"), [(47, 4, 0), (48, 4, 2), (73, 4, 3), (73, 2, 2), (73, 1, 0)]
)
def test_each_process_gets_24_files_or_more_and_the_verdicts_keep_their_order(
    tmp_path, workers, files, jobs, started
):
    verdicts = batch.check_all(candidates(tmp_path, files), jobs)
    assert [verdict.exit_code for verdict in verdicts] == (CODES * 25)[:files]
    assert workers.ignored == [(signal.SIGINT, signal.SIG_IGN)] * started


@pytest.mark.parametrize(
    ("allowed", "cores", "started"), [({0, 5, 6}, 8, 3), (None, 2, 2), (None, None, 0)]
)
def test_by_default_there_is_a_process_for_each_core_that_may_be_used(
    tmp_path, workers, monkeypatch, allowed, cores, started
):
    monkeypatch.setattr(os, "cpu_count", lambda: cores)
    monkeypatch.delattr(os, "sched_getaffinity", raising=False)
    if allowed:
        monkeypatch.setattr(os, "sched_getaffinity", {0: allowed}.get, raising=False)
    assert len(list(batch.check_all(candidates(tmp_path, 96)))) == 96
    assert len(workers.threads) == started


def test_a_process_that_stops_is_an_error_and_no_wait(tmp_path, workers):
    workers.work = lambda target, pipe: pipe.recv()
    with pytest.raises(ChildProcessError, match=r"^a process that checks files was stopped$"):
        list(batch.check_all(candidates(tmp_path, 48), 2))


@pytest.mark.parametrize("error", [EOFError, BrokenPipeError])
def test_a_process_whose_parent_has_gone_ends_quietly(workers, error):
    pipe = Mock(**{"recv.side_effect": error})
    batch._work(pipe)
    assert not pipe.send.called
