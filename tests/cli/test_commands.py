"""What each command without a window prints, and how it exits."""

import json
import os
import shutil
from types import SimpleNamespace

import pytest

import lantern.cli
from lantern import __version__
from tests.samples import sample
from tests.transcript.edits import changed, save
from tools.simulation.table import play


@pytest.fixture
def by_code(tmp_path):
    """A file for each of `verify`'s exit codes."""
    solo = sample("solo").read_bytes()
    contents = [solo, changed(solo, 6, ("dice", 0), 1), b"hello", sample("aborted").read_bytes()]
    return save(tmp_path, contents)


def test_the_version_is_printed(run):
    assert run("--version")[:2] == (0, f"Triad Lantern {__version__}\n")


@pytest.mark.parametrize(
    ("words", "command", "options"),
    [
        ([], "menu", {}),
        (["solo", "--display", "theater"], "solo", {"display": "theater"}),
        (["host", "--port", "4000", "--name", " A\x1bna "], "host", {"port": 4000, "name": "Ana"}),
        (["join", "10.0.0.2"], "join", {"target": "10.0.0.2"}),
        (["replay", "a.jsonl"], "replay", {"target": "a.jsonl"}),
    ],
)
def test_a_window_command_is_handed_its_options(run, monkeypatch, words, command, options):
    calls = []
    window = SimpleNamespace(run=lambda *given, **named: calls.append((given, named)) or 5)
    monkeypatch.setattr(lantern.cli, "window_commands", window, raising=False)
    assert run(*words)[0] == 5
    [(given, named)] = calls
    assert (given, {k: v for k, v in named.items() if v is not None}) == ((command,), options)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("odds --roll 4,4", "three dice"),
        ("odds --roll 4,4,7", "three dice"),
        ("host --port 70000", "1 to 65535"),
        ("host --port ²", "1 to 65535"),
        ("solo --name \x1b", "visible character"),
        ("verify . --jobs 0", "number of processes"),
        ("replay a --json --csv", "not allowed"),
    ],
)
def test_a_bad_argument_is_named(run, words, cause):
    code, out, err = run(*words.split(" "))
    assert (code, out) == (2, "") and cause in err


def test_odds_lists_the_pay_table(run):
    rows = json.loads(run("odds", "--json")[1])
    assert len(rows) == 50
    assert rows[0] == {"id": "small", "group": "small-big", "ways": 105, "pays": 1}
    assert rows[-1] == {"id": "single-6", "group": "singles", "ways": 91, "pays": 1}
    table = run("odds")[1]
    assert all(row["id"] in table for row in rows) and "1:1, 2:1, 3:1" in table


def test_odds_lists_the_winners_of_a_roll(run):
    rows = json.loads(run("odds", "--roll", "4,4,6", "--json")[1])
    paid = {"big": 1, "double-4": 8, "total-14": 12, "pair-4-6": 5, "single-4": 2, "single-6": 1}
    assert {row["id"]: row["pays"] for row in rows} == paid
    assert "small" not in run("odds", "--roll", "4-4-6")[1]


@pytest.mark.parametrize("codes", [[0], [1], [2], [3], [0, 3], [3, 0, 2], [2, 1, 3, 0]])
def test_verify_exits_with_the_gravest_code(run, by_code, codes):
    code, out, _ = run("verify", *(by_code[each] for each in codes))
    assert code == min(codes, key=[1, 2, 3, 0].index)
    assert len(out.splitlines()) == len(codes)


def test_verify_shows_the_code_that_the_seats_showed(run, tmp_path):
    played = play(1, 2)
    out = run("verify", save(tmp_path, played.transcripts)[0])[1]
    assert len(played.games[1].code) == 29 and played.games[1].code in out


def test_one_bad_file_in_a_folder_does_not_stop_the_rest(run, by_code, tmp_path):
    code, out, err = run("verify", tmp_path, "--json")
    rows = json.loads(out)
    assert (code, [row["exit_code"] for row in rows]) == (1, [0, 1, 2, 3])
    assert [row["outcome"] for row in rows] == ["complete", None, None, "aborted"]
    assert rows[1]["failure"] | {"line": 6, "round": 1, "check": "roll"} == rows[1]["failure"]
    assert rows[3]["ending"] | {"reason": "equivocation", "about": 2} == rows[3]["ending"]
    assert "4 files: 1 complete" in err


def test_a_folder_yields_transcripts_of_any_name_and_skips_other_files(run, tmp_path):
    (tmp_path / "inner").mkdir()
    shutil.copy(sample("solo"), tmp_path / "inner" / "game (1).txt")
    (tmp_path / "notes.txt").write_text("hello")
    (tmp_path / "._game.jsonl").write_bytes(b"\0\5")
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe.jsonl")
    code, out, err = run("verify", tmp_path)
    assert (code, len(out.splitlines())) == (0, 1) and "Skipped 1 file" in err


def test_a_wildcard_that_the_shell_passed_on_is_expanded(run, tmp_path):
    (tmp_path / "games [old]").mkdir()
    save(tmp_path / "games [old]", [sample("solo").read_bytes()] * 2)
    for pattern, code, lines in [("*.jsonl", 0, 2), ("?.jsonl", 0, 2), ("*.txt", 2, 1)]:
        exited, out, _ = run("verify", tmp_path / "games [old]" / pattern)
        assert (exited, len(out.splitlines())) == (code, lines)


def test_a_folder_without_transcripts_does_not_pass(run, tmp_path):
    assert run("verify", tmp_path, "--json") == (2, "[]\n", "No transcripts were found.\n")


@pytest.mark.parametrize("words", [["verify"], ["stats"], ["replay", "--text"], ["compare", "b"]])
def test_a_hostile_file_name_stays_text(run, words):
    _, out, err = run(*words, "\x1b[2J\u202e.jsonl")
    assert "\ufffd[2J\ufffd.jsonl" in out + err


@pytest.mark.parametrize(("file", "code"), [(0, 0), (1, 1), (2, 2), (3, 0)])
def test_replay_reports_only_on_a_file_that_checks_out(run, by_code, file, code):
    exited, out, err = run("replay", by_code[file], "--json")
    assert (exited, bool(out), bool(err)) == (code, code == 0, file != 0)


def test_stats_counts_a_session_once_by_its_longest_copy(run, tmp_path):
    data = sample("solo").read_bytes()
    save(tmp_path, [data[:3000], data, data.replace(b"\n", b"\r\n"), data[:3000]])
    code, out, _ = run("stats", tmp_path)
    assert code == 0 and out.startswith("1 session, 5 rolls.")
    # The sample's dice are 2-5-3, 5-2-6, 4-3-3, 3-3-6 and 4-5-2.
    rows = [line.split()[:4] for line in out.splitlines()]
    assert ["3", "5", "33.3%", "16.7%"] in rows and ["10", "2", "40.0%", "12.5%"] in rows
    assert out.count("too small to judge") == 2 and "never prove" in out


@pytest.mark.parametrize("columns", [34, 40, 50, 68, 80])
def test_in_a_narrow_terminal_the_bars_of_stats_shrink_and_its_figures_stay(
    run, monkeypatch, columns
):
    monkeypatch.setattr("lantern.cli.tables.width", lambda: columns)
    lines = run("stats", sample("solo"))[1].splitlines()
    for figures in (["3", "5", "33.3%", "16.7%"], ["10", "2", "40.0%", "12.5%"]):
        [line] = [line for line in lines if line.split()[:4] == figures]
        assert len(line) <= columns and ("#|" in line or columns < 50)
    assert "…" not in "".join(lines)


def test_the_text_report_names_predictions_as_the_table_does(run):
    out = run("replay", sample("solo"), "--text")[1]
    assert "Winners: Big, Total 11, Pair 2 and 4" in out and "20 on Single 4" in out
    assert "single-" not in out and "total-" not in out


def test_stats_leaves_out_an_altered_file_and_says_so(run, by_code):
    code, out, err = run(
        "stats", by_code[1], by_code[3], sample("eight-seats"), sample("unfinished")
    )
    assert code == 1 and out.startswith("3 sessions, 9 rolls.") and "is left out" in err
    assert run("stats", by_code[2])[:2] == (2, "0 sessions, 0 rolls.\n")
