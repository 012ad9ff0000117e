from collections import Counter
from itertools import product

import pytest

from lantern.protocol import dice


def test_each_face_has_exactly_as_many_bytes_as_any_other():
    faces = Counter(dice.face(byte) for byte in range(256))
    assert faces == {1: 42, 2: 42, 3: 42, 4: 42, 5: 42, 6: 42, None: 4}


@pytest.mark.parametrize("place", range(3))
def test_each_die_is_its_own_bytes_face_whatever_the_bytes_beside_it(place):
    """With the count above, this makes all 216 rolls exactly as likely as each other."""
    for byte, other in product(range(252), repeat=2):
        block = [other] * 32
        block[place] = byte
        expected = [other % 6 + 1] * 3
        expected[place] = byte % 6 + 1
        assert dice.roll(bytes(block))[0] == tuple(expected)


def test_a_skipped_byte_only_moves_the_reading_on():
    for skipped, gaps in product(range(252, 256), product(range(3), repeat=3)):
        read = [
            b for gap, byte in zip(gaps, (0, 251, 9), strict=True) for b in [skipped] * gap + [byte]
        ]
        assert dice.roll(bytes(read).ljust(32, b"\1")) == ((1, 6, 4), tuple(read))


def test_a_digest_that_runs_out_keeps_the_faces_it_gave():
    roll, drawn = dice.roll(b"\xff" * 30 + b"\x02\x03")
    assert roll[:2] == (3, 4)
    assert roll[2] == drawn[-1] % 6 + 1 and len(drawn) > 32


def test_the_session_the_round_each_salt_and_their_order_all_count():
    a, b, c = "aa" * 32, "bb" * 32, "cc" * 32
    inputs = [(a, 1, [a, b]), (b, 1, [a, b]), (a, 2, [a, b])]
    inputs += [(a, 1, [c, b]), (a, 1, [a, c]), (a, 1, [b, a])]
    assert len({dice.round_digest(*each) for each in inputs}) == len(inputs)
