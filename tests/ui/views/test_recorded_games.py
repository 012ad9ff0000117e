"""History, the replay viewer and what opens from them, in a player's actions."""

import codecs
import os
import re
import sys
import time

import pytest
from arcade import key

from lantern import api
from lantern.storage import folders, profile
from lantern.ui.routes.recorded import open_replay, open_summary
from tests.samples import frozen_report, sample
from tests.transcript.edits import in_history, joined
from tests.transcript.forgery import forge
from tests.ui.user import User, read_through
from tools.gallery.posing import FAMILY, game_of, transcript
from tools.gallery.recorded import SCENES, edited, receive, record
from tools.simulation.faults import Kind

GAME = game_of(FAMILY)
WINNER = GAME.ranks.index(1)
WON = f"{FAMILY[WINNER]} won with {max(GAME.points):,} points"


def choose(user, control):
    user.tab_to(control)
    user.press(key.ENTER)


def test_history_says_how_each_game_ended_and_scrolls_by_key():
    user = User((640, 360))
    SCENES["history"](user.navigator)
    text = user.sees
    for _ in range(8):
        user.press(key.DOWN)
        text += user.sees
    for words in (
        *(WON, f"Rank {GAME.ranks[2]} of 4", "9 Mar 2026, 20:15"),
        *("You finished with", "left the table", "No result", "Unfinished", "Damaged"),
    ):
        assert words in text
    user.press(key.ENTER)
    assert user.view.title == "Unreadable" and not user.can("watch")


def test_a_row_of_history_leaves_the_code_to_the_games_page(user):
    record(FAMILY)
    user.click("history")
    row = user.frame.input.controls["game-0"]
    assert GAME.code[:4] not in row.name + row.state.value
    user.press(key.ENTER)
    assert GAME.code in user.sees and "1 Mar 2026, 20:15" in user.sees


def test_the_players_own_key_outranks_the_seat_in_a_files_name(user):
    # The second seat of the protocol's test vectors, which lost.
    profile.path().write_text(f'{{"version": 1, "private_key": "{"02" * 32}"}}')
    in_history(joined(forge()), seat=0, own=False)
    user.click("history")
    assert "Ana won with 1,010 points Rank 2 of 2" in user.sees


@pytest.mark.parametrize(
    ("names", "fault", "seat"),
    [(FAMILY, None, WINNER), (FAMILY[:1], None, 0), (FAMILY, Kind.LEAVE, 1)],
)
def test_somebody_elses_file_in_history_never_says_you(user, names, fault, seat):
    in_history(transcript(names, fault), seat, own=False)
    user.click("history")
    assert "Not your game" in user.sees and not re.search(r"\bYou\b|Rank", user.sees)
    user.click("game-0")
    assert names[seat] in user.sees and not re.search(r"\b[Yy]ou\b", user.sees)
    user.click("watch")
    user.press(key.END)
    assert not re.search(r"\b[Yy]our?\b", user.sees)


def test_a_folder_that_cannot_be_listed_is_not_an_empty_history(user):
    SCENES["history-unlistable"](user.navigator)
    assert "can’t be listed" in user.sees and "No games yet" not in user.sees


def test_a_game_goes_from_history_to_its_replay_and_back_by_keyboard(user):
    record(FAMILY, seat=2)
    choose(user, "history")
    user.press(key.ENTER, key.ENTER)
    assert (user.screen, user.view.seat) == ("Replay", 2)
    user.press(key.ESCAPE)
    assert user.screen == "History"


def test_a_copy_is_saved_in_each_form_and_never_over_another(user):
    open_summary(user.navigator, sample("eight-seats"))
    for form in ("transcript", "text", "csv", "csv"):
        user.click("save", form)
        assert "The copy is saved" in user.sees
        user.click("ok")
    stem = "triad-lantern_WRE6-TYDE-AQ2G"
    assert {path.name: path.read_bytes() for path in folders.downloads().iterdir()} == {
        f"{stem}.jsonl": sample("eight-seats").read_bytes(),
        f"{stem}.txt": frozen_report("eight-seats", "text"),
        f"{stem}.csv": codecs.BOM_UTF8 + frozen_report("eight-seats", "csv"),
        f"{stem}_2.csv": codecs.BOM_UTF8 + frozen_report("eight-seats", "csv"),
    }


def test_a_name_stays_text_in_a_saved_copy(user):
    open_summary(user.navigator, record(("=1+1", "../../x")))
    user.click("save", "csv")
    [path] = folders.downloads().iterdir()
    assert "x" not in path.name and ",'=1+1," in path.read_text(encoding="utf-8")


def test_a_damaged_file_is_copied_only_as_it_is(user):
    open_summary(user.navigator, receive("game.jsonl", edited(FAMILY)))
    user.click("save")
    assert user.can("transcript") and not user.can("text") and not user.can("csv")


def test_a_copy_that_cannot_be_saved_says_why(user):
    folders.downloads().write_text("in the way")
    open_summary(user.navigator, record(FAMILY))
    user.click("save", "text")
    assert "wasn’t saved" in user.sees and "a file is where its folder should be" in user.sees


@pytest.mark.skipif(sys.platform != "linux", reason="stands in for xdg-open")
def test_show_file_opens_its_folder_or_else_still_gives_its_path(user, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    open_summary(user.navigator, path := record(FAMILY))
    user.click("show-file")
    assert "No file browser opened" in user.sees
    user.click("copy")
    assert user.window.clipboard == str(path)
    (tmp_path / "xdg-open").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/asked\n')
    (tmp_path / "xdg-open").chmod(0o755)
    (asked := tmp_path / "asked").touch()
    user.click("show-file")
    deadline = time.monotonic() + 60
    while not os.path.getsize(asked) and time.monotonic() < deadline:  # noqa: PTH202
        time.sleep(0.02)
    assert asked.read_text() == f"{path.parent}\n" and "The file is here" in user.sees


def test_a_file_in_any_folder_is_opened_by_keyboard(user):
    receive("sent/game.txt", transcript(FAMILY))
    receive("notes.txt", b"")
    choose(user, "history")
    choose(user, "open-file")
    user.press(key.ENTER)
    assert "This can’t be replayed" in user.sees
    user.press(key.ESCAPE, key.DOWN, key.ENTER, key.ENTER)
    assert (user.screen, user.view.game) == ("Replay", GAME)


def test_up_stays_under_the_pointer_and_a_missing_folder_says_why(user):
    for number in range(9):
        receive(f"{number}.txt", b"")
    user.click("history", "open-file")
    point = user.point("up")
    user.click("up")
    assert user.point("up") == pytest.approx(point) and "downloads" in user.sees
    user.click("history")
    assert "This folder can’t be listed" in user.sees


def test_copies_are_marked_and_compared_by_keyboard(user):
    for name, data in (("a", edited(FAMILY)), ("b", b""), ("c", transcript(FAMILY))):
        receive(f"{name}.jsonl", data)
    choose(user, "history")
    choose(user, "compare")
    user.press(key.SPACE)
    assert not user.can("compare")
    user.press(key.DOWN, key.SPACE, key.SPACE, key.DOWN, key.SPACE)
    choose(user, "compare")
    assert f"A was damaged or changed after the game; B is sound, and says that {WON}" in user.sees
    assert "B c.jsonl" in user.sees


def test_a_game_is_compared_with_another_copy_by_pointer(user):
    record(FAMILY)
    receive("theirs.jsonl", transcript(FAMILY))
    user.click("history", "game-0", "compare", "file-0", "compare")
    assert f"A and B agree that {WON}" in user.sees
    assert "A Your copy, 1 Mar 2026, 20:15" in user.sees and "B theirs.jsonl" in user.sees


def test_a_changed_choice_is_told_in_the_games_own_words(user):
    solo = sample("solo").read_bytes()
    copies = receive("a", solo.replace(b'"total-4":20', b'"total-5":20')), receive("b", solo)
    user.send("on_file_drop", 0, 0, [*map(str, copies)])
    assert "this copy says 20 on Total 5; the sound one says 20 on Total 4." in user.sees
    assert "signature" not in user.sees


def test_a_games_page_has_its_date_if_the_files_name_does(user):
    open_summary(user.navigator, record(FAMILY, day=9))
    assert "9 Mar 2026, 20:15" in user.sees
    open_summary(user.navigator, receive("game.jsonl", transcript(FAMILY)))
    assert "2026" not in user.sees


def test_several_dropped_files_are_compared(user):
    user.send("on_file_drop", 0, 0, [str(receive(name, transcript(FAMILY))) for name in "abc"])
    assert "A, B and C agree" in user.sees


def test_the_viewer_steps_both_ways_and_shows_any_seat(user):
    open_replay(user.navigator, record(FAMILY))
    viewer = user.view
    user.click("seat-2")
    user.press(key.ENTER, key.ENTER, key.ENTER, key.BACKSPACE, pause=0)
    assert f"{sum(GAME.rounds[1].dice)}, " in user.sees and viewer.position == 2
    for seat in (1, 2, 3, 0):
        user.click(f"seat-{seat}")
        net = GAME.rounds[1].nets[seat]
        outcome = f"{net:+}".replace("-", "−") if GAME.rounds[1].drafts[seat] else "Sat out"
        assert f"{FAMILY[seat]} {outcome}" in user.sees
    user.press(key.END)
    user.click("roll-4", "checks")
    text = read_through(user)
    assert all(value in text for value in (*GAME.rounds[3].salts, GAME.rounds[3].digest, "mod 6"))
    user.press(key.ESCAPE, key.HOME)
    assert viewer.position == 0


def test_rolls_appear_as_they_are_reached(user):
    open_replay(user.navigator, record(FAMILY))
    for reached in range(6):
        shown = [id_ for id_ in user.frame.input.controls if id_.startswith("roll-")]
        assert shown == [f"roll-{number + 1}" for number in range(reached)]
        user.press(key.PAGEDOWN)


@pytest.mark.parametrize(
    ("fault", "title"),
    [(None, "Result"), (Kind.LEAVE, "No result"), (Kind.KILL, "Unfinished")],
)
def test_autoplay_shows_each_round_and_ends_on_the_ranks(user, fault, title):
    open_replay(user.navigator, path := record(FAMILY, fault))
    viewer, steps = user.view, []
    user.press(key.SPACE)
    while user.screen == "Replay":
        steps.append(viewer.position)
        user.wait(viewer.show.ends - user.window.time + 3.01)
    assert (steps, user.view.title) == ([each.number for each in api.read(path).rounds], title)
    assert all(f"{points:,}" in user.sees for points in viewer.game.points)
    user.wait(1)
    assert user.window.due == float("inf")


def test_the_viewer_goes_on_to_the_round_with_the_false_reveal(user):
    open_replay(user.navigator, record(FAMILY, Kind.FALSE_REVEAL))
    user.press(key.END)
    assert "Round 3 fails a check" in user.sees and "fails the reveal check" in user.sees
    user.click("checks")
    assert "× The reveal of Grandpa (badge" in user.sees and "not rolled" in user.sees
    user.press(key.LEFT)
    assert user.view.title == "Round 2" and "×" not in user.sees


def test_a_rolled_round_that_was_edited_is_not_all_ticks(user):
    open_replay(user.navigator, receive("game.jsonl", edited(FAMILY)))
    user.press(key.END, key.PAGEUP)
    user.click("checks")
    assert user.view.title == "Round 3" and "fails the roll check" in user.sees


def test_a_dropped_file_is_checked_against_the_copy_in_history(user):
    user.send("on_file_drop", 0, 0, [str(receive("game.txt", edited(FAMILY)))])
    assert "Damaged" in user.sees and "your History" not in user.sees
    user.send("on_file_drop", 0, 0, [str(record(FAMILY))])
    assert "Complete" in user.sees and "your History" not in user.sees
    user.send("on_file_drop", 0, 0, [str(folders.downloads() / "game.txt")])
    assert "Unlike the copy in History" in user.sees and WON in user.sees
    assert [type(view).__name__ for view in user.navigator.views] == ["MenuView", "ReplayView"]


def test_a_hostile_name_stays_harmless_in_the_viewer(user):
    open_replay(user.navigator, receive("game.jsonl", transcript(("=1+1", "\x1b2J\u202eevil\n"))))
    for controls in ((), ("summary",), ("back", "forward", "checks", "choices")):
        user.click(*controls)
        assert "=1+1" in user.sees and "\ufffd2J\ufffdevil\ufffd" in user.sees
