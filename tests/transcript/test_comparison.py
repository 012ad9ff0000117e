"""What copies of one game say of each other."""

import pytest

from lantern.transcript import changes
from lantern.transcript.changes import Change
from lantern.transcript.compare import Comparison
from lantern.transcript.verify import audit_bytes, check_bytes
from tests.transcript.edits import changed, joined, save
from tests.transcript.forgery import charter, forge

RECORDS = forge()
GAME, RIVAL = joined(RECORDS), joined(forge(choices={"big": 10}))
ELSEWHERE = joined(forge(terms=charter(limits=None)))
RENAMED = changed(GAME, 1, ("charter", "seats", 1, "name"), "Zed")
LAST_ROLL = RECORDS[37]


def compared(*contents):
    return Comparison(dict(zip("ABC", map(audit_bytes, contents), strict=False)))


@pytest.mark.parametrize(
    "other",
    [RIVAL, ELSEWHERE, joined(RECORDS[:10]), changed(GAME, 10, ("round",), 2), b"PK"],
    ids=["conflicting", "another-game", "shorter", "damaged", "unreadable"],
)
def test_only_whole_and_equal_copies_all_agree(other):
    assert compared(GAME, GAME).all_agree is True
    assert compared(GAME, other).all_agree is False


def test_copies_of_two_sessions_do_not_conflict():
    assert (len(compared(GAME, ELSEWHERE).sessions), compared(GAME, ELSEWHERE).conflicts) == (2, [])


def test_a_damaged_header_is_no_second_session_but_a_sound_one_is():
    assert len(compared(GAME, RENAMED).sessions) == 1
    assert len(compared(GAME, ELSEWHERE.splitlines()[0]).sessions) == 2


def test_no_more_files_are_compared_than_there_are_letters(tmp_path):
    paths = save(tmp_path, [joined(RECORDS[:1])] * 27)
    assert len(Comparison.of_files(paths).verdicts) == 26


@pytest.mark.parametrize(
    ("line", "path", "value", "change"),
    [
        (36, ("body", "choices", "small"), 30, Change("30 on Small", "20 on Small", 5)),
        (9, ("body", "choices"), {"odd": 10}, Change("10 on odd", "nothing", 1)),
        (38, ("dice",), [6, 6, 1], Change("6-6-1", "-".join(map(str, LAST_ROLL["dice"])), 5)),
        (17, ("points", 1), 1, Change("1 point", "1,000", 2)),
        (40, ("body", "points", 1), 70, Change("70 points", "1,000")),
        (17, ("points",), RECORDS[16]["points"][:1], None),
        (8, ("body", "salt"), "5a" * 32, None),
        (8, ("body", "seat"), 1, None),
        (8, ("body", "round"), 2, None),
        (4, ("body", "commitment"), "5a" * 32, None),
    ],
)
def test_a_damaged_copy_is_told_what_it_says_and_in_which_round(line, path, value, change):
    assert compared(changed(GAME, line, path, value), GAME).change_in("A") == change


def test_a_changed_name_is_told_even_if_a_seat_was_added():
    third = {"key": "5a" * 32, "name": "Cy", "nonce": "5a" * 32}
    seats = [*charter()["seats"], third]
    seats[1]["name"] = "Zed"
    damaged = changed(GAME, 1, ("charter", "seats"), seats)
    assert compared(damaged, GAME).change_in("A") == Change("Zed", "Zoë")


def test_no_change_is_told_without_one_sound_story_that_reaches_that_far():
    damaged = changed(GAME, 17, ("points", 1), 1)
    for others in [joined(RECORDS[:10])], [GAME, RIVAL], [damaged], [ELSEWHERE]:
        assert compared(damaged, *others).change_in("A") is None
    assert compared(b"PK", GAME).change_in("A") is compared(GAME, GAME).change_in("A") is None


def test_a_header_that_has_lost_a_seat_shows_no_changed_name():
    alone = changed(GAME, 1, ("charter", "seats"), RECORDS[0]["charter"]["seats"][:1])
    assert changes.find(audit_bytes(alone)[1], check_bytes(GAME).game) is None
