import pytest

from lantern.protocol.endings import seat_label
from lantern.protocol.keys import badge
from lantern.protocol.names import harmless, tidy_name
from lantern.protocol.snapshot import Player


@pytest.mark.parametrize("steering", "\x1b\x07\r\n\x7f\x9b\u202e\u2066\u2028\ud800\U00013439")
def test_a_character_that_could_steer_a_display_is_replaced(steering):
    assert harmless(f"a{steering}b") == "a\ufffdb"


@pytest.mark.parametrize("name", ["Zoë", "은지", "می\u200cخواهم", "👩\u200d🚀", "=1+1"])
def test_real_names_are_left_alone(name):
    assert harmless(name) == tidy_name(name) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [("  Ana \t Bo\n", "Ana Bo"), ("e\u0301", "é"), ("x" * 200, "x" * 24), ("\u202e\u200d ", "")],
)
def test_a_typed_name_is_tidied(typed, name):
    assert tidy_name(typed) == name


def test_equal_names_are_told_apart_by_their_badges():
    players = [Player("Ana", "01" * 32), Player("Bo", "02" * 32), Player("Ana", "03" * 32)]
    labels = [seat_label(players, seat) for seat in range(3)]
    assert labels == [f"Ana ({badge('01' * 32)})", "Bo", f"Ana ({badge('03' * 32)})"]
    assert len(set(labels)) == 3
