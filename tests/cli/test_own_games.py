"""The commands and History: session codes, no path at all, and a file against one's own copy."""

import json

import pytest

from lantern.play import stored_games
from lantern.protocol import ledger
from lantern.protocol.charter import session_code
from lantern.storage import folders
from lantern.ui.wording import rulings
from tests.samples import frozen_report, sample
from tests.transcript.edits import changed, in_history, joined, save
from tests.transcript.forgery import charter, forge

SOLO = sample("solo").read_bytes()
GAME = joined(forge())
# Of the protocol's test vectors, whose session id begins 69fb6e5c1789a49f87cac7d2a1cd28.
CODE = "D7XP-WQ0Q-H6J9-Z1YA-RZ9A-3K98"


@pytest.mark.parametrize(
    "typed",
    [
        [CODE],
        [CODE[:14]],
        ["d7xpwq0qh6j9"],
        ["d7xp", "wqoq", "h6j9"],
        [" D7XP WQ0Q H6J9  ZlYA–RZ9A–3K98 "],
    ],
)
def test_a_session_code_stands_for_its_game(run, typed):
    in_history(SOLO)
    path = in_history(GAME)
    assert run("verify", *typed)[:2] == (0, f"{path}: session {CODE}: Complete and consistent.\n")
    assert run("replay", *typed, "--json") == run("replay", path, "--json")
    assert run("stats", *typed)[1].startswith("1 session, 5 rolls")
    assert run("compare", *typed, path)[0] == 0


def test_a_file_put_in_history_under_any_name_is_found_by_its_code(run):
    save(folders.transcripts(), [SOLO])
    assert run("replay", "4mxr-vre5-5pv7", "--csv")[1].encode() == frozen_report("solo", "csv")


@pytest.mark.parametrize("command", ["verify", "stats", "replay", "replay --text", "compare"])
@pytest.mark.parametrize("code", ["0000-0000-0000", CODE[:-1] + "9"])
def test_a_code_that_matches_no_game_says_so(run, command, code):
    in_history(GAME)
    exited, out, err = run(*command.split(), code)
    assert exited == 2 and f"no game in History has the code {code}" in out + err


def test_a_file_that_is_named_like_a_code_is_that_file(run, tmp_path, monkeypatch):
    in_history(GAME)
    monkeypatch.chdir(tmp_path)
    (tmp_path / CODE).write_bytes(SOLO)
    assert "4MXR-VRE5-5PV7" in run("verify", CODE)[1]


def test_with_no_path_verify_and_stats_take_history(run):
    assert run("verify") == (2, "", "There are no games in History yet.\n")
    in_history(SOLO)
    in_history(sample("aborted").read_bytes())
    assert [row["exit_code"] for row in json.loads(run("verify", "--json")[1])] == [0, 3]
    assert run("stats")[1].startswith("2 sessions, 7 rolls")


def test_with_no_path_a_friends_game_is_checked_as_theirs_and_not_counted(run):
    mine, theirs = in_history(SOLO), in_history(GAME, own=False)
    first, second, note = run("verify")[1].splitlines()
    assert first.startswith(str(mine)) and second.startswith(str(theirs))
    assert "somebody else’s" in note
    code, out, err = run("stats")
    assert code == 0 and out.startswith("1 session, 5 rolls") and "Left out 1 file" in err
    assert run("stats", folders.transcripts())[1].startswith("2 sessions, 10 rolls")


def test_a_history_that_cannot_be_listed_is_the_cause_of_no_match(run):
    folders.transcripts().write_text("a file")
    code, out, _ = run("verify", CODE)
    assert code == 2 and "can’t be listed" in out


@pytest.mark.parametrize(
    ("passed_on", "finding"),
    [
        (GAME, "A and B agree that Ana won"),
        (changed(GAME, 10, ("points", 1), 2000), "A was damaged or changed after the game"),
        (joined(forge()[:-1]), "B has every receipt, so its result stands"),
    ],
    ids=["same", "edited", "short"],
)
def test_only_verifys_text_adds_what_history_holds(run, tmp_path, passed_on, finding):
    [path] = save(tmp_path, [passed_on])
    (code, text, _), as_json = run("verify", path), run("verify", path, "--json")
    in_history(GAME)
    exited, out, _ = run("verify", path)
    assert (exited, run("verify", path, "--json")) == (code, as_json)
    assert out.startswith(f"{text}  A is this file, and B is the game in your History. {finding}")


def test_a_twin_with_the_same_first_12_characters_is_exposed(run, tmp_path, monkeypatch):
    # Stands in for the minutes that it takes to find such a pair.
    def alike(session):
        return CODE[:14] + session_code(session)[14:]

    for module in (ledger, stored_games, rulings):
        monkeypatch.setattr(module, "session_code", alike)
    in_history(GAME)
    twin = joined(forge(terms=charter(limits=None)))
    assert "codes were made to begin alike" in run("verify", *save(tmp_path, [twin]))[1]
    in_history(twin, seat=1)
    assert "Give all 24 characters" in run("replay", CODE[:14], "--json")[2]
    assert len(stored_games.StoredGames().with_code(CODE)) == 1
