"""No choice of name lets a seat pass for another, and ordinary names stay bare."""

import pytest

from lantern.protocol.keys import badge
from lantern.protocol.labels import _prototypes, full_label, seat_label
from lantern.protocol.snapshot import Player
from tests.protocol.test_names import BLANKS

KEYS = [f"{seat + 1:02}" * 32 for seat in range(8)]
LOOK_ALIKES = {
    "equal": ("Ana", "Ana"),
    "cyrillic": ("Ana", "\u0410na"),
    "wholly-cyrillic": ("Eve", "\u0415\u0475\u0435"),
    "two-stand-ins-for-one-letter": ("\u0410na", "\u0391na"),
    "digraph": ("\u01c9ilja", "ljilja"),
    "greek": ("Zoe", "\u0396\u03bfe"),
    "cherokee": ("Ana", "\u13aana"),
    "latin-for-cyrillic": ("Пётр", "Пëтp"),
    "capital-i": ("Bill", "BiII"),
    "rn": ("Tom", "Torn"),
    "zero": ("BO", "B0"),
    "case": ("Ian", "IAN"),
    "small-i": ("Mia", "MIA"),
    "katakana": ("口力", "ロカ"),
    "persian": ("علي", "علی"),
    "hebrew": ("דן", "דו"),
    "jamo": ("은지", "\u110b\u1173\u11ab지"),
    "mathematical": ("Ana", "\U0001d5a0na"),
    "joiner": ("Ana", "A\u200dna"),
    "selector": ("Ana", "Ana\ufe0f"),
    "filler": ("Ana", "Ana\u3164"),
    "space": ("Ana", "Ana "),
    "dot": ("Ana", "Ana."),
    "mark": ("Ana", "Ana\u0323"),
}


def table(*names):
    return [Player(name, key) for name, key in zip(names, KEYS, strict=False)]


def labels(players):
    return [seat_label(players, seat) for seat in range(len(players))]


@pytest.mark.parametrize(("real", "twin"), LOOK_ALIKES.values(), ids=LOOK_ALIKES)
def test_look_alike_names_both_get_their_badges(real, twin):
    expected = [f"{real} ({badge(KEYS[0])})", "Cy", f"{twin} ({badge(KEYS[2])})"]
    assert labels(table(real, "Cy", twin)) == expected


def test_names_that_differ_at_a_glance_stay_bare_in_any_script():
    names = ["Ana", "Anna", "Zoë", "李明", "王芳", "Нина", "علي", "👩\u200d🚀"]
    assert labels(table(*names)) == names


@pytest.mark.parametrize("name", ["You", "you", "YOU", "Y\u043eu", "Y0u", "You\u200d"])
def test_a_seat_cannot_pass_for_the_reader(name):
    assert labels(table(name)) == [f"{name} ({badge(KEYS[0])})"]


@pytest.mark.parametrize("blank", BLANKS)
def test_a_blank_name_shows_as_no_name_with_its_badge(blank):
    players = table("Ana", blank)
    assert labels(players) == ["Ana", f"No name ({badge(KEYS[1])})"]
    assert full_label(players, 1) == f"No name (badge {badge(KEYS[1])})"


def test_a_name_cannot_spell_out_another_seats_label():
    stolen = f"Ana (badge {badge(KEYS[0])})"
    players = table("Ana", stolen)
    assert full_label(players, 0) == stolen
    assert full_label(players, 1) == f"“{stolen}” (badge {badge(KEYS[1])})"
    assert seat_label(players, 1) == f"“{stolen}” ({badge(KEYS[1])})"


def test_look_alikes_with_one_badge_are_told_apart_by_longer_badges():
    seen = {}
    keys = (f"{number:064x}" for number in range(10_000))
    second = next(key for key in keys if seen.setdefault(badge(key), key) != key)
    shared = badge(second)
    players = [Player("Ana", seen[shared]), Player("Ana", second)]
    longer = [badge(player.key, 12) for player in players]
    assert labels(players) == [f"Ana ({each})" for each in longer] and longer[0] != longer[1]
    assert [full_label(players, seat) for seat in (0, 1)] == [f"Ana (badge {b})" for b in longer]


def test_no_label_has_a_number_that_could_be_read_as_another_players_row():
    players = table("Ana", "", "Cy")
    for seat, player in enumerate(players):
        words = full_label(players, seat).replace(badge(player.key), "")
        assert not any(map(str.isdigit, words))


def test_letters_that_look_alike_all_stand_for_the_one_with_most_look_alikes():
    prototypes = _prototypes.__wrapped__()
    assert {prototypes[ord(letter)] for letter in "A\u0410\u0391"} == {"A"}
