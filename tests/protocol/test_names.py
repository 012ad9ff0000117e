import pytest

from lantern.protocol.names import harmless, tidy_name

BLANKS = ["\u3164", "\u2800\u2800", "\u115f\u1160", "\uffa0 \u3000", "\ufe0f", "\u034f", "\u0301"]
BLANKS += ["\u180b", "\u17b4", "\U000e0100", "\U0001d159", "\u200d\u3164\u200c", " ", "\u200b"]
BLANKS += ["\u20dd"]


@pytest.mark.parametrize("steering", "\x1b\x07\r\n\x7f\x9b\u202e\u2066\u2028\ud800\U00013439")
def test_a_character_that_could_steer_a_display_is_replaced(steering):
    assert harmless(f"a{steering}b") == "a\ufffdb"


@pytest.mark.parametrize("name", ["Zoë", "은지", "می\u200cخواهم", "👩\u200d🚀", "=1+1"])
def test_real_names_are_left_alone(name):
    assert harmless(name) == tidy_name(name) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ana \t Bo\n", "Ana Bo"),
        ("Ana\tBo", "Ana Bo"),
        ("\u200dXX\u200c", "XX"),
        ("e\u0301", "é"),
        ("x" * 200, "x" * 24),
        ("\u202e\u200d ", ""),
    ],
)
def test_a_typed_name_is_tidied(typed, name):
    assert tidy_name(typed) == name


@pytest.mark.parametrize("blank", BLANKS)
def test_a_blank_looking_name_cannot_be_typed(blank):
    assert tidy_name(blank) == ""
