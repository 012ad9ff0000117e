"""Real aiortc links: each workaround, and each kind of bad input on a data channel."""

import asyncio
import random
import socket

import aioice.ice
import aioice.stun
import pytest
from aiortc import rtcsctptransport
from aiortc.rtcsctptransport import DataChunk, InitAckChunk, InitChunk
from msgspec.structs import replace

from lantern.net.link import link
from lantern.net.link.rtc import ADDRESS_LIMIT, BadDescription, vet
from lantern.net.link.stream import WINDOW, Stream
from tests.net.link.pair import VISIT, linked, lose_chunks, pair
from tests.signalling.loop import in_loop, new_credentials, until

pytestmark = pytest.mark.slow


def candidates(sdp):
    return [line.split() for line in sdp.splitlines() if line.startswith("a=candidate")]


@pytest.fixture
def quick_offers(monkeypatch):
    monkeypatch.setattr(link, "OFFER_AGAIN_AFTER", 0.4)
    monkeypatch.setattr(link, "_UNANSWERED", 1)


@pytest.fixture
def sctp_never_resends(monkeypatch):
    for name in ("SCTP_RTO_INITIAL", "SCTP_RTO_MIN", "SCTP_RTO_MAX"):
        monkeypatch.setattr(rtcsctptransport, name, 600)
    monkeypatch.setattr(rtcsctptransport.RTCSctpTransport, "_t3_expired", lambda self: None)


@in_loop
async def test_a_link_forms_on_loopback_alone_and_asks_no_stun_server(monkeypatch):
    asked = []

    async def stun(_, server):
        asked.append(server)
        raise OSError

    monkeypatch.setattr(aioice.ice, "server_reflexive_candidate", stun)
    async with pair() as (one, other):
        await linked(one, other)
        for end in (one, other):
            assert [(c[4], c[7]) for c in candidates(end.signals[0].sdp)] == [("127.0.0.1", "host")]
    assert asked == []


@in_loop
async def test_only_a_few_of_many_addresses_are_offered():
    async with pair() as (one, other):
        one.addresses = [f"127.0.0.{host}" for host in range(1, 7)]
        await linked(one, other)
        assert len(candidates(one.signals[0].sdp)) == ADDRESS_LIMIT


def test_a_description_keeps_no_candidate_that_may_not_be_contacted():
    def describe(*hosts, media="application"):
        lines = [f"a=candidate:{n} 1 udp 1 {host} 9 typ host" for n, host in enumerate(hosts)]
        return "\r\n".join(["v=0", f"m={media} 9 UDP/DTLS/SCTP", "a=fingerprint:x y", *lines])

    kept = candidates(vet(describe("printer.local", "192.168.1.1", *["127.0.0.1"] * 9)))
    assert [candidate[4] for candidate in kept] == ["127.0.0.1"] * ADDRESS_LIMIT
    with pytest.raises(BadDescription):
        vet(describe(media="video"))


@in_loop
async def test_what_is_sent_before_the_link_opens_arrives():
    async with pair() as (one, other):
        await until(lambda: other.signals)
        one.send(b"early")
        other.send(b"earlier")
        await until(lambda: one.received and other.received)
        assert (other.received, one.received) == ([b"early"], [b"earlier"])


@in_loop
async def test_a_link_that_loses_both_init_acks_forms_on_a_fresh_offer(monkeypatch):
    # The lab's test of this has the real wait.
    monkeypatch.setattr(link, "OFFER_AGAIN_AFTER", 1.0)

    def is_lost(transport, chunk):
        first = isinstance(chunk, InitAckChunk) and len(one.signals) == 1 and transport not in hit
        return first and not hit.add(transport)

    hit = set()
    async with pair() as (one, other):
        lost = lose_chunks(monkeypatch, is_lost)
        await until(lambda: len(lost) == 2)
        wedged = one.pipes[0]
        assert wedged._connection.connectionState == "connected"
        assert not one.mesh.linked and not other.mesh.linked
        await linked(one, other)
        assert len(one.signals) > 1 and wedged not in one.pipes


@in_loop
async def test_a_lost_init_is_resent_well_within_one_offer(monkeypatch):
    async with pair() as (one, other):
        lose_chunks(monkeypatch, lambda _, chunk: type(chunk) is InitChunk)
        resend = await until(lambda: one.pipes and one.pipes[0]._channel.transport._t1_handle)
        assert resend.when() - asyncio.get_running_loop().time() <= link.OFFER_AGAIN_AFTER / 4
        monkeypatch.undo()
        await linked(one, other)


@in_loop
async def test_an_answer_that_comes_after_a_fresh_offer_is_still_used(quick_offers):
    async with pair() as (one, other):
        other.post = lambda signal: None
        await until(lambda: len(other.signals) >= 2)
        slow = other.signals[-2]
        one.mesh.signalled(slow)
        one.mesh.is_forming = False
        await linked(one, other)
        assert len(one.pipes) == 1
        assert one.lost == other.lost == []


@in_loop
async def test_offers_that_are_never_answered_do_not_pile_up(monkeypatch):
    monkeypatch.setattr(link, "OFFER_AGAIN_AFTER", 0.05)
    async with pair() as (one, _):
        one.post = lambda signal: None
        await until(lambda: len(one.signals) > 2 * link.PIPE_LIMIT)
        assert len(one.pipes) == link.PIPE_LIMIT


@in_loop
async def test_a_lost_message_is_resent_without_waiting_for_sctp(monkeypatch, request):
    async with pair() as (one, other):
        await linked(one, other)
        request.getfixturevalue("sctp_never_resends")
        # Nor can SCTP's fast retransmit help: every copy of the first chunk is lost.
        first = []

        def is_lost(_, chunk):
            if isinstance(chunk, DataChunk) and b"commit" in chunk.user_data and not first:
                first.append(chunk)
            return chunk in first

        lose_chunks(monkeypatch, is_lost)
        one.send(b"commit")
        one.send(b"lock")
        await until(lambda: len(other.received) == 2)
        assert first and other.received == [b"commit", b"lock"]


@in_loop
async def test_a_pipe_backs_up_while_the_far_end_answers_nothing_and_clears_after(monkeypatch):
    """The simulator's pipes take this for granted. Here the link's own repeats fill it."""
    async with pair() as (one, other):
        await linked(one, other)
        [near], [far] = one.pipes, other.pipes
        assert not near.is_congested
        lose_chunks(monkeypatch, lambda transport, _: transport is far._channel.transport)
        one.send(bytes(300))
        await until(lambda: near.is_congested)
        monkeypatch.undo()
        await until(lambda: not near.is_congested)
        assert other.received == [bytes(300)]


@in_loop
async def test_closing_waits_until_the_last_messages_are_through(monkeypatch):
    messages = [bytes([number]) * 300 for number in range(20)]
    rng = random.Random(1)
    async with pair() as (one, other):
        await linked(one, other)
        lose_chunks(monkeypatch, lambda _, c: isinstance(c, DataChunk) and rng.random() < 0.2)
        for message in messages:
            one.send(message)
        await one.mesh.close(patience=30)
        await until(lambda: other.lost)
        assert other.received == messages
        assert other.lost == ["closed"]


@in_loop
async def test_missed_consent_checks_do_not_close_a_working_link(monkeypatch):
    real, missed = aioice.ice.Connection._pair_request, []

    async def request(connection, *args, consent=False):
        if not consent:
            return await real(connection, *args)
        missed.append(connection)
        raise aioice.stun.TransactionTimeout

    monkeypatch.setattr(aioice.ice.Connection, "_pair_request", request)
    monkeypatch.setattr(aioice.ice, "CONSENT_INTERVAL", 0.02)
    async with pair() as (one, other):
        await linked(one, other)
        await until(lambda: len(missed) > 40)
        one.send(b"still here")
        await until(lambda: other.received)
        assert one.lost == other.lost == []


@in_loop
async def test_a_silent_peer_is_noticed_by_our_own_clock_and_welcomed_back(monkeypatch):
    monkeypatch.setattr(link, "QUIET_AFTER", 0.6)
    async with pair() as (one, other):
        await linked(one, other)
        one.mesh.is_forming = False
        cut = [True]
        lose_chunks(monkeypatch, lambda *_: cut)
        one.send(b"during the outage")
        await until(lambda: not one.mesh.linked and not other.mesh.linked)
        cut.clear()
        await linked(one, other)
        await until(lambda: other.received == [b"during the outage"])


@in_loop
async def test_an_honest_backlog_is_within_the_rate_limit():
    async with pair() as (one, other):
        await linked(one, other)
        for _ in range(150):
            one.pipes[0].send(Stream().beat(b"beat", 0))
        await until(lambda: len(other.received) == 150)
        assert other.lost == []


@in_loop
async def test_more_than_a_window_of_idle_messages_all_arrive_and_hold_up_no_other(monkeypatch):
    monkeypatch.setattr("lantern.net.link.mesh._TICK", 0.01)
    monkeypatch.setattr("lantern.net.link.stream.ACK_AFTER", 0)
    bulk = [bytes([number]) for number in range(WINDOW + 10)]
    async with pair() as (one, other):
        for payload in bulk:
            one.mesh.send_when_idle(other.key, payload)
        await until(lambda: other.received)
        one.send(b"urgent")
        await until(lambda: len(other.received) > len(bulk))
        assert other.received.index(b"urgent") < WINDOW / 2 and other.lost == []
        assert [payload for payload in other.received if payload != b"urgent"] == bulk


@in_loop
async def test_a_system_error_while_making_an_offer_costs_only_that_offer(monkeypatch):
    monkeypatch.setattr(link, "OFFER_AGAIN_AFTER", 0.2)
    gather, errors = aioice.ice.Connection.get_component_candidates, [OSError("no buffer space")]

    def fail_once(*arguments, **options):
        if errors:
            raise errors.pop()
        return gather(*arguments, **options)

    monkeypatch.setattr(aioice.ice.Connection, "get_component_candidates", fail_once)
    async with pair() as (one, other):
        await linked(one, other)
    assert not errors


def flood(pipe):
    for _ in range(1000):
        pipe.send(Stream().beat(b"", 0))


@pytest.mark.parametrize(
    "abuse",
    [
        lambda pipe: pipe.send(b"\xff garbage and more"),
        lambda pipe: pipe.send("text"),
        lambda pipe: pipe.send(Stream().send(bytes(20_000), 0)),
        lambda pipe: pipe._connection.createDataChannel("unasked"),
        flood,
    ],
    ids=["garbage", "text", "oversized", "another-channel", "flood"],
)
@in_loop
async def test_bad_input_on_a_data_channel_drops_the_link(abuse, monkeypatch):
    monkeypatch.setattr(link, "_LAST_WORD", 0.1)
    async with pair() as (one, other):
        await linked(one, other)
        abuse(one.pipes[0])
        await until(lambda: other.lost and one.lost)
        assert other.lost == ["abused"]
        assert other.pipes == []


@in_loop
async def test_a_huge_message_is_refused_long_before_it_is_whole(monkeypatch):
    async with pair() as (one, other):
        await linked(one, other)
        sent = []
        lose_chunks(monkeypatch, lambda _, c: isinstance(c, DataChunk) and sent.append(c.user_data))
        [pipe] = one.pipes
        pipe._channel.transport._remote_max_message_size = 0
        pipe.send(bytes(8 << 20))
        await until(lambda: other.lost)
        assert other.lost == ["abused"]
        assert sum(map(len, sent)) < 1 << 20


@in_loop
async def test_a_strangers_datagrams_do_not_disturb_a_link():
    rng = random.Random(2)
    request = aioice.stun.Message(aioice.stun.Method.BINDING, aioice.stun.Class.REQUEST)
    async with pair() as (one, other):
        await linked(one, other)
        port = int(candidates(other.signals[-1].sdp)[0][5])
        with socket.socket(type=socket.SOCK_DGRAM) as stranger:
            for _ in range(100):
                for datagram in (b"", b"\x15\xfe\xfd" + rng.randbytes(60), bytes(request)):
                    stranger.sendto(datagram, ("127.0.0.1", port))
                await asyncio.sleep(0)
        one.send(b"unharmed")
        await until(lambda: other.received == [b"unharmed"])
        assert other.lost == []


@in_loop
async def test_an_offer_that_its_sender_did_not_sign_for_this_visit_is_ignored():
    async with pair() as (one, other):
        one.post = lambda signal: None
        [offer] = await until(lambda: one.signals[:1])
        for forged in (
            replace(offer, sdp=offer.sdp.replace("a=fingerprint:sha-256 ", "a=fingerprint:x ")),
            offer.signed(new_credentials(), VISIT),
            offer.signed(one.credentials, "cd" * 16),
        ):
            other.mesh.signalled(forged)
        assert other.pipes == []
        other.mesh.signalled(offer)
        assert len(other.pipes) == 1


@pytest.mark.parametrize(
    "spoil",
    [
        lambda sdp: "garbage",
        lambda sdp: "m=application",
        lambda sdp: sdp.replace("a=fingerprint", "a=x"),
        lambda sdp: sdp.replace("a=ice-pwd", "a=x"),
        lambda sdp: sdp.replace("a=sctp-port:5000", "a=sctp-port:x"),
    ],
    ids=["garbage", "bare", "no-fingerprint", "no-password", "bad-port"],
)
@in_loop
async def test_a_bad_offer_costs_only_that_attempt(spoil, quick_offers):
    def post(signal):
        if signal.attempt == 1:
            signal = replace(signal, sdp=spoil(signal.sdp)).signed(one.credentials, VISIT)
        other.mesh.signalled(signal)

    async with pair() as (one, other):
        one.post = post
        await linked(one, other)
        assert len(one.signals) > 1
