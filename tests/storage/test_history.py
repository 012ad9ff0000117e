import os
import time
from datetime import UTC, datetime, timedelta

import pytest

from lantern.storage import folders, history


def record(name):
    folders.transcripts().mkdir(exist_ok=True)
    path = folders.transcripts() / name
    path.touch()
    return path


def test_a_new_session_is_listed_with_its_time_code_and_seat(home):
    path = history.new_path("7K2M-Q9XA", 3)
    assert path.parent == home / "transcripts"
    assert path.name.endswith("_7K2M-Q9XA_seat-3.jsonl")
    record(path.name)
    [entry] = history.entries()
    assert entry.path == path
    assert abs(datetime.now() - entry.when) < timedelta(minutes=5)


def test_a_code_cannot_lead_out_of_the_folder(home):
    path = history.new_path("../..\\x:y", 0)
    assert path.parent == home / "transcripts" and path.name.endswith("_x-y_seat-0.jsonl")


def test_sessions_are_newest_first_by_their_names_or_else_their_files_times():
    new = record("2026-03-01_20-15-00_BBBB_seat-0.jsonl")
    old = record("2025-12-31_23-59-59_AAAA_seat-1.jsonl")
    passed_on = record("from a friend.JSONL")
    between = datetime(2026, 1, 15, 12)
    os.utime(passed_on, (between.timestamp(),) * 2)
    assert [(entry.path, entry.when) for entry in history.entries()] == [
        (new, datetime(2026, 3, 1, 20, 15)),
        (passed_on, between),
        (old, datetime(2025, 12, 31, 23, 59, 59)),
    ]


def test_other_things_in_the_folder_are_not_sessions():
    record("notes.txt")
    record("._2026-03-01_20-15-00_BBBB_seat-0.jsonl")
    (folders.transcripts() / "old.jsonl").mkdir()
    assert history.entries() == []


def test_before_the_first_game_there_is_no_history():
    assert history.entries() == []


def test_a_folder_that_cannot_be_listed_is_not_taken_for_an_empty_one():
    folders.transcripts().write_text("a file")
    with pytest.raises(OSError):
        history.entries()


def test_only_a_name_that_the_game_gave_tells_the_code_and_seat():
    record("2026-03-01_20-15-00_4MXR-VRE5-5PV7_seat-2.jsonl")
    record("2026-13-01_20-15-00_4MXR-VRE5-5PV7_seat-2 (1).jsonl")
    assert {(entry.code, entry.seat) for entry in history.entries()} == {
        ("4MXR-VRE5-5PV7", 2),
        (None, None),
    }


def test_a_name_with_an_impossible_date_is_still_listed():
    path = record("2026-13-01_20-15-00Z_4MXR-VRE5-5PV7_seat-2.jsonl")
    assert [entry.path for entry in history.entries()] == [path]


@pytest.fixture
def in_berlin(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("Windows can't change a process's time zone")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        history._midnight.cache_clear()
        yield
    time.tzset()
    history._midnight.cache_clear()


@pytest.mark.parametrize("older", ["00-50-00Z", "02-50-00"])
@pytest.mark.parametrize("newer", ["01-10-00Z", "02-10-00"])
def test_games_keep_their_order_as_summer_time_ends(in_berlin, older, newer):
    # At 01:00 UTC on this day, 03:00 becomes 02:00. Each game's file is written for five minutes.
    paths = [record(f"2026-10-25_{at}_4MXR-VRE5-5PV7_seat-0.jsonl") for at in (newer, older)]
    for path, (hour, minute) in zip(paths, [(1, 15), (0, 55)], strict=True):
        os.utime(path, (datetime(2026, 10, 25, hour, minute, tzinfo=UTC).timestamp(),) * 2)
    assert [(entry.path, f"{entry.when:%H:%M}") for entry in history.entries()] == [
        (paths[0], "02:10"),
        (paths[1], "02:50"),
    ]


def test_a_new_session_is_named_in_utc(in_berlin):
    named = datetime.strptime(history.new_path("7K2M", 0).name[:20], "%Y-%m-%d_%H-%M-%S%z")
    assert abs(datetime.now(UTC) - named) < timedelta(minutes=5)
