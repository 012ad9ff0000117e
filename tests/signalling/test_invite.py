import pytest
from hypothesis import given
from hypothesis import strategies as st

from signalling.entry import parse
from signalling.invite import DEFAULT_PORT, DEFAULT_PORTS, Address, read_code

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
HOME = Address("192.168.1.20")
addresses = st.builds(
    Address,
    (st.ip_addresses(network="192.168.0.0/16") | st.ip_addresses(v=4)).map(str),
    st.sampled_from(DEFAULT_PORTS) | st.integers(1, 65535),
)


@given(addresses)
def test_a_code_and_an_address_both_lead_back_to_the_table(address):
    assert parse(address.code) == parse(str(address)) == address


def test_a_code_spells_the_address_as_documented():
    # 11 (192), 10101000 (168), 00000001, 00010100 (20), 0000 (the first port), five bits at a time.
    assert HOME.code[:-1] == "X804-A0"


@pytest.mark.parametrize("host", ["192.168.1.20", "10.200.3.4", "172.20.10.2", "127.0.0.1"])
def test_a_home_address_on_a_default_port_needs_only_seven_characters(host):
    assert {len(Address(host, port).code.replace("-", "")) for port in DEFAULT_PORTS} == {7}


def test_case_spaces_dashes_and_lookalikes_are_forgiven():
    address = Address("10.0.0.2", DEFAULT_PORT + 1)
    code = address.code
    assert {"0", "1"} <= set(code)
    for typed in [
        code.lower(),
        f" {' '.join(code.replace('-', ''))}\n",
        code.replace("-", "–"),
        code.replace("0", "O").replace("1", "I"),
        code.replace("0", "o").replace("1", "l"),
        f"“\u200b{code}.”",
    ]:
        assert parse(typed) == address


@pytest.mark.parametrize("address", [HOME, Address("192.168.1.20", 5000)])
def test_every_wrong_character_and_every_swap_of_neighbours_is_caught(address):
    code = address.code.replace("-", "")
    wrong = {code[:i] + c + code[i + 1 :] for i in range(len(code)) for c in ALPHABET}
    swapped = {code[:i] + code[i + 1] + code[i] + code[i + 2 :] for i in range(len(code) - 1)}
    dropped = {code[:i] + code[i + 1 :] for i in range(len(code))}
    for typed in (wrong | swapped | dropped) - {code}:
        assert read_code(typed) is None
