"""Keys of small order, for which anyone can sign."""

import pytest

from lantern import api
from lantern.protocol.keys import SigningKey, is_signed, is_weak
from tests.transcript.agreement import agreed
from tests.transcript.edits import joined
from tests.transcript.forgery import with_weak_seat
from tools import second_verifier

P = 2**255 - 19
# The y of the points of order 8, which solves d·y⁴ + 2·y² − 1 = 0.
Y8 = 2707385501144840649318225287225658788936804267575313519463743609750303402022
WEAK = [
    (y + sign).to_bytes(32, "little").hex()
    for y in (0, 1, P - 1, Y8, P - Y8, P, P + 1)
    for sign in (0, 2**255)
]


@pytest.mark.parametrize("key", WEAK)
def test_every_encoding_of_a_small_order_point_is_weak_to_both_verifiers(key):
    keyless = "01" + "00" * 63
    assert any(is_signed(key, bytes([n]), keyless) for n in range(256))
    assert is_weak(key) and second_verifier.SMALL_ORDER.fullmatch(key)


def test_a_real_key_is_not_weak():
    for key in (SigningKey(bytes([n]) * 32).public for n in range(50)):
        assert not is_weak(key) and not second_verifier.SMALL_ORDER.fullmatch(key)


def test_a_transcript_with_such_a_seat_still_verifies_with_a_warning():
    data = joined(with_weak_seat())
    assert agreed(data) == 0 and "its signatures prove nothing" in api.verify(data).message
