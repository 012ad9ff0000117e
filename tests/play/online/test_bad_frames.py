"""A guest breaks the link's rules towards one seat, on real links."""

import pytest

from lantern.protocol.snapshot import Reason

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("frame", [b"\xff garbage and more", "text"], ids=["garbage", "text"])
def test_every_seat_names_the_guest_even_if_the_hosts_word_to_the_third_is_lost(
    room, monkeypatch, frame
):
    host, bad, third = bots = room.start(room.table(3))

    def lose_all_to_the_third(visit):
        monkeypatch.setattr(visit._mesh._links[third.key], "_transmit", lambda *_: None)

    def send_bad_frame(visit):
        [pipe] = visit._mesh._links[host.key]._open_pipes()
        pipe.send(frame)

    host.tamper(lose_all_to_the_third)
    bad.tamper(send_bad_frame)
    endings = [bot.ended().ending for bot in bots]
    assert {(e.reporter, e.reason, e.about) for e in endings} == {(0, Reason.INVALID_MESSAGE, 1)}
