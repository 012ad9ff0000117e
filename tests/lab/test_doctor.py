"""`lantern doctor` on networks that are broken in known ways."""

import subprocess
import sys

from tests.cli.test_doctor import findings
from tests.lab.appliances import add_adapter, add_idle_adapter, hold_udp_port, lay_tunnel, readdress
from tests.lab.waiting import waits


def doctor(host):
    command = [sys.executable, "-m", "lantern", "doctor"]
    return findings(host.spawn(command, {"DISPLAY": ""}, stdout=subprocess.PIPE).communicate()[0])


def test_a_vpn_and_a_held_port_are_named_beside_the_home_address(build):
    [host] = build(1).machines
    add_adapter(host, "wg0", "10.8.0.2/24")
    hold_udp_port(host, 5353)
    found = doctor(host)
    assert found["Network"][0] == found["Links"][0] == "ok"
    assert f"{host.address} (eth0)" in found["Network"][1] and "wg0" in found["Network"][1]
    assert found["Discovery"][0] == "note" and "another program" in found["Discovery"][1]


def test_each_adapter_is_judged_as_the_lobby_judges_it(build):
    host, far = build(2).machines
    readdress(host, "100.64.1.7/24")
    lay_tunnel("family", {host: "10.9.0.2/24", far: "10.9.0.1/24"}, like_ethernet=False)
    add_adapter(host, "docker0", "172.17.0.1/16")
    add_idle_adapter(host, "wlan0", "192.168.1.20/24")
    grade, text = doctor(host)["Network"]
    assert grade == "ok" and text.startswith("This computer is 100.64.1.7 (eth0).")
    assert "(family) is a tunnel" in text and "(docker0) leads only" in text and "wlan0" not in text


def test_being_on_no_network_must_be_fixed(build):
    [host] = build(1).machines
    host.unplug()
    assert doctor(host)["Network"][0] == "FIX"


@waits(11)
def test_udp_that_is_thrown_away_must_be_fixed(build):
    [host] = build(1).machines
    chain = "chain in { type filter hook input priority 0; ip protocol udp drop; }"
    host.run("nft", f"table ip wall {{ {chain}; }}")
    found = doctor(host)
    assert [found[topic][0] for topic in ("Hosting", "Discovery", "Links")] == ["ok", "note", "FIX"]
    assert "UDP" in found["Links"][1]
