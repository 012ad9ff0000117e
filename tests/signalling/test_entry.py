from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from signalling.entry import LENGTH_LIMIT, BadInvite, ComputerName, Typo, mentioned, parse
from signalling.invite import Address

HOME = Address("192.168.1.20")
addresses = st.builds(
    Address,
    (st.ip_addresses(network="192.168.0.0/16") | st.ip_addresses(v=4)).map(str),
    st.just(24216) | st.integers(1, 65535),
)


def typo(text):
    with pytest.raises(BadInvite) as refusal:
        parse(text)
    return refusal.value.typo


@pytest.mark.parametrize(
    "typed",
    [
        "192,168,1,20",
        "192.168,1.20",
        "192。168。1。20",
        "１９２．１６８．１．２０",
        "١٩٢٫١٦٨٫١٫٢٠",
        "192. 168. 1. 20",
        "192 168 1 20",
        "192.168.001.020",
        "http://192.168.1.20:24216/",
        "<HTTPS://192.168.1.20/index.html>",
        "ws://192,168,1,20",
        "192.168.1.20/24",
        "Invite code: X804-A03",
        "Invite code: X804-A03\nAddress: 192.168.1.20\n",
        "or the address 192.168.1.20 (wlan0)",
        "lantern join x804-a03",
        "the code is X804-A03",
        "the code is **X8O4‑AO3**, thanks for sharing!",
        "[25/12/2026, 19:30:05] Mum: it’s X804-A03.See you at 8.30",
        "邀请码X804-A03",
        "地址是192.168.1.20。",
        "Die Adresse ist 192,168,1,20, bis gleich",
        "\u200fהקוד: \u202aX804-A03\u202c",
    ],
)
def test_a_code_or_an_address_is_taken_as_people_type_and_paste_it(typed):
    assert parse(typed) == HOME


@pytest.mark.parametrize(
    "typed",
    ["192.168.1.20 : 5000", "192,168,1,20;5000", "192.168.1.20 5000", "at 192.168.1.20, port 5000"],
)
def test_a_port_is_not_lost(typed):
    assert parse(typed) == Address(HOME.host, 5000)


@given(addresses, st.sampled_from(["code {}", "look {} ok?", "Try “{}”.", "({})", "码{}吧"]))
def test_every_code_and_address_is_found_among_words(address, sentence):
    assert parse(sentence.format(address.code)) == parse(sentence.format(address)) == address


def test_a_word_that_is_a_valid_code_counts_only_as_the_whole_entry():
    assert isinstance(parse("sharing"), Address)
    assert typo("thanks for sharing") is typo("the code is X804A03") is Typo.NOTHING_FOUND


@pytest.mark.parametrize(
    ("typed", "name", "port"),
    [
        ("mum-laptop.local", "mum-laptop.local", 24216),
        (" DESKTOP-4F7K2LM ", "desktop-4f7k2lm", 24216),
        ("http://den.tail1234.ts.net:24217/", "den.tail1234.ts.net", 24217),
        ("müller-pc.fritz.box.", "müller-pc.fritz.box", 24216),
        ("t480.local", "t480.local", 24216),
        ("shar-ing.local", "shar-ing.local", 24216),
        ("sharing:24216", "sharing", 24216),
    ],
)
def test_a_computers_name_is_taken_as_the_whole_entry(typed, name, port):
    assert parse(typed) == ComputerName(name, port)


def test_localhost_needs_no_lookup():
    assert parse("localhost:5000") == Address("127.0.0.1", 5000)


@pytest.mark.parametrize(
    ("expected", "entries"),
    [
        (Typo.ADDRESS, ["192.168.1", "192.168.1.256", "192.168.1.20.5", "at 192.168.1.2000"]),
        (Typo.ADDRESS, ["192..168.1.20", "192.168.1.2O", f"1.2.3.{'4' * 5000}"]),
        (Typo.PORT, ["127.0.0.1:0", "127.0.0.1:70000", "den:70000"]),
        (Typo.CODE, ["X804-A04", "x804a04", "the code is X804-A04"]),
        (Typo.CODE_LENGTH, ["X804-A0", "X804-A033"]),
        (Typo.IPV6, ["::1", "fe80::1%eth0", "[2001:db8::7]:24216", "http://[fd7a:115c::1]/"]),
        (Typo.IPV6, ["it is 2001:0DB8:0:0:0:0:0:7."]),
        (Typo.NOTHING_FOUND, ["", "it is mum-laptop.local", "see you at 19:30:05", "a@b.example"]),
        (Typo.TOO_LONG, ["X804-A03".ljust(LENGTH_LIMIT + 1)]),
    ],
)
def test_what_is_wrong_is_named_and_never_looked_up(expected, entries):
    assert [typo(entry) for entry in entries] == [expected] * len(entries)


@pytest.mark.parametrize(
    "other", ["192.168.1.21", "192.168.1.20:24217", Address("10.0.0.7").code, "10,0,0,7"]
)
@pytest.mark.parametrize("first", ["X804-A03", "192.168.1.20"])
@pytest.mark.parametrize("between", [" or ", "\n", "/", ", "])
def test_two_different_tables_are_never_guessed_between(first, between, other):
    assert typo(first + between + other) is Typo.SEVERAL
    assert list(mentioned(first + between + other).values()) == [first, other]


@given(st.text() | st.text("0123456789ABXYZ.,:-/ ", max_size=20))
def test_any_text_gives_a_table_or_the_one_error(text):
    with suppress(BadInvite):
        target = parse(text)
        assert parse(str(target)) == target
