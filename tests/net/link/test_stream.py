import random
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lantern.net.link.stream import PAYLOAD_LIMIT, RESEND_AFTER, WINDOW, BadFrame, Stream
from lantern.protocol.messages import MESSAGE_LIMIT


@given(st.integers(), st.floats(0, 0.6))
def test_messages_arrive_once_and_in_order_through_loss_repeats_and_reordering(seed, loss):
    chance = random.Random(seed)
    ends = Stream(), Stream()
    messages = [bytes([number]) for number in range(20)]
    unsent, got, wire = (list(messages), list(messages)), ([], []), []
    for step in range(4000):
        now = step / 20
        for me, end in enumerate(ends):
            frames = end.due(now) + ([end.send(unsent[me].pop(0), now)] if unsent[me] else [])
            wire += [(1 - me, frame) for frame in 2 * frames if chance.random() >= loss]
        chance.shuffle(wire)
        for _ in range((len(wire) + 1) // 2):
            to, frame = wire.pop()
            got[to].extend(ends[to].receive(frame, now))
        if not any(unsent) and all(not end.unacknowledged for end in ends):
            break
    assert got == (messages, messages)
    assert all(not end.unacknowledged for end in ends)


def test_a_lost_message_is_resent_long_before_sctps_second():
    sender, receiver = Stream(), Stream()
    sender.send(b"lock", 0)
    assert sender.due(RESEND_AFTER / 2) == []
    [again] = sender.due(0.2)
    assert receiver.receive(again, 0.2) == [b"lock"]


def test_an_acknowledgement_rides_on_traffic_and_goes_alone_only_if_there_is_none():
    one, other = Stream(), Stream()
    other.receive(one.send(b"commit", 0), 0)
    one.receive(other.send(b"commit", 0), 0)
    assert not one.unacknowledged and other.unacknowledged
    assert one.due(0.001) == []
    [ack] = one.due(0.1)
    assert other.receive(ack, 0.1) == []
    assert not other.unacknowledged


def test_a_beat_overtakes_a_missing_message_and_is_never_resent():
    sender, receiver = Stream(), Stream()
    assert sender.beat(b"first", 0) and not sender.unacknowledged
    sender.send(b"lost", 0)
    assert receiver.receive(sender.beat(b"second", 0), 0) == [b"second"]


def test_the_protocols_largest_message_fits():
    largest = bytes(4 + MESSAGE_LIMIT)
    assert Stream().receive(Stream().send(largest, 0), 0) == [largest]


@pytest.mark.parametrize(
    "frame",
    [
        b"short",
        struct.pack("!BII", 9, 0, 0),
        struct.pack("!BII", 0, 1, 0),
        struct.pack("!BII", 1, 0, WINDOW),
        struct.pack("!BII", 1, 0, 0) + bytes(PAYLOAD_LIMIT + 1),
    ],
    ids=["short", "unknown-kind", "acks-the-unsent", "far-ahead", "oversized"],
)
def test_a_frame_that_no_honest_peer_sends_is_refused(frame):
    with pytest.raises(BadFrame):
        Stream().receive(frame, 0)
