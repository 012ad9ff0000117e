"""Advice on finding and reaching a table, to fit the kind of network in use."""

from ipaddress import IPv4Address

from lantern.phrases import Text, sentences, tr
from lantern.protocol.names import harmless
from signalling.adapters import SHARED_RANGE, AdapterKind, NetworkAdapter
from signalling.entry import Typo
from signalling.problems import Cause, Obstacle, Problem

TYPOS = {
    Typo.ADDRESS: tr(
        "That address looks mistyped. An address looks like 192.168.1.20, "
        "or 192.168.1.20:24217 with a port."
    ),
    Typo.PORT: tr("That address looks mistyped: a port is a number from 1 to 65535."),
    Typo.CODE_LENGTH: tr(
        "That code looks mistyped: a code has 7 or 11 letters and digits. "
        "An address such as 192.168.1.20 works too."
    ),
    Typo.CODE: tr("That code looks mistyped. Check each character with the host."),
    Typo.IPV6: tr(
        "That is an IPv6 address, and IPv6 isn’t supported. Ask the host for the invite code."
    ),
    Typo.NOTHING_FOUND: tr(
        "That has no code or address, or it is mistyped. They look like X804-A03 and 192.168.1.20."
    ),
    Typo.SEVERAL: tr("That has different codes or addresses. Which one do you mean?"),
    Typo.TOO_LONG: tr("That text is too long to search. Copy just the code or the address."),
}
NOT_LISTED = {
    Obstacle.PORT_HELD: tr(
        "Tables can’t be listed: UDP port 5353 is held by another program, or is "
        "blocked. Ask the host for the invite code."
    ),
    # Translators: Use the names that macOS itself gives these settings in your language.
    Obstacle.SEND_REFUSED: tr(
        "This computer won’t let the game look for tables. Allow it in the "
        "firewall or the VPN, or on a Mac under System Settings, Privacy & Security, Local Network."
    ),
}
NOT_ANNOUNCED = {
    Obstacle.PORT_HELD: tr(
        "Your table isn’t listed on the network: UDP port 5353 is held by another "
        "program, or is blocked. Guests can still use the code."
    ),
    Obstacle.SEND_REFUSED: tr(
        "This computer won’t let the game list your table. Allow it in the "
        "firewall or the VPN, or on a Mac under System Settings, Privacy & Security, Local Network."
    ),
}

_ADAPTER_NAMES = {
    # Translators: {adapter} is the system's name for a network connection, such as "eth0".
    AdapterKind.CABLE: tr("direct cable, {adapter}"),
    AdapterKind.TUNNEL: tr("private tunnel, {adapter}"),
    AdapterKind.VIRTUAL: tr("virtual machines, {adapter}"),
    AdapterKind.LOOPBACK: tr("this computer only"),
}
_ON_THIS_NETWORK = tr(
    "Friends on this network see your table under Join. If they don’t, give them this code:"
)
_INVITE_ADVICE = {
    AdapterKind.HOME: _ON_THIS_NETWORK,
    AdapterKind.CABLE: tr(
        "A friend on your cable sees your table under Join, or can use this code:"
    ),
    AdapterKind.HOTSPOT: _ON_THIS_NETWORK,
    AdapterKind.TUNNEL: tr("Every player must be on your private tunnel. Give them this code:"),
    AdapterKind.VIRTUAL: tr("Only this computer and its virtual machines can use this code:"),
    AdapterKind.LOOPBACK: tr("Only another copy of the game on this computer can use this code:"),
}


def adapter_name(adapter: NetworkAdapter) -> str:
    name, described = harmless(adapter.name), _ADAPTER_NAMES.get(adapter.kind)
    return described.given(adapter=name) if described else name


def invite_advice(offered: NetworkAdapter) -> Text:
    return _INVITE_ADVICE[offered.kind]


def link_advice(in_use: NetworkAdapter | None) -> Text:
    """For two seats that both reach the host, but not each other."""
    if in_use and in_use.kind is AdapterKind.TUNNEL:
        return tr("Both must be on the tunnel, and it and their firewalls must let UDP through.")
    return tr(
        "Put both on the same Wi-Fi (not a guest network), turn off any VPN, and allow the game "
        "through their firewalls."
    )


def no_answer(problem: Problem, platform: str) -> Text:
    silence = tr("No answer from {address}.", address=str(problem.address))
    return sentences(silence, *_likely_causes(problem, platform))


def _likely_causes(problem: Problem, platform: str) -> list[Text]:
    assert problem.address
    kinds = {adapter.kind for adapter in problem.adapters}
    via = problem.via.kind if problem.via else None
    if via is AdapterKind.TUNNEL:
        return [
            tr(
                "That address is on your private tunnel. Check that the tunnel is connected at "
                "both ends, and that the host’s firewall allows the game on it (on Windows, a "
                "tunnel often has the Public network profile)."
            )
        ]
    if via is None and kinds <= {AdapterKind.VIRTUAL, AdapterKind.LOOPBACK}:
        return [tr("This computer is not on any network: connect to the host’s Wi-Fi.")]
    if via is None:
        return [_elsewhere(IPv4Address(problem.address.host))]
    causes: list[Text] = []
    if platform == "darwin" and problem.cause is Cause.UNREACHABLE:
        causes.append(
            tr("Allow the game under System Settings, Privacy & Security, Local Network.")
        )
    causes.append(_on_this_network(problem.cause, via))
    if AdapterKind.TUNNEL in kinds:
        causes.append(
            tr(
                "If the host is in another home, ask for the code of their tunnel. "
                "If not, your VPN may be hiding the home network."
            )
        )
    return causes


def _elsewhere(host: IPv4Address) -> Text:
    if host in SHARED_RANGE:
        return tr(
            "That address is on another network, often a private tunnel such as Tailscale: "
            "connect to the host’s tunnel, or join their Wi-Fi."
        )
    if host.is_global:
        return tr(
            "That address is on the internet, where home routers turn the game away. "
            "Between homes, use a private tunnel such as Tailscale, ZeroTier or WireGuard."
        )
    return tr(
        "That address is on another network: join the host’s Wi-Fi, not a guest one. "
        "From another home, connect to the host’s tunnel, and ask for its code."
    )


def _on_this_network(cause: object, via: AdapterKind) -> Text:
    if via is AdapterKind.CABLE:
        return tr(
            "Check the cable, and the host’s firewall (on Windows, the Public network profile)."
        )
    if via is AdapterKind.VIRTUAL:
        return tr("That address is for virtual machines: ask the host for another network’s code.")
    if cause is Cause.UNREACHABLE:
        return tr("There may be nothing at that address, or guest Wi-Fi may isolate devices.")
    return tr(
        "A firewall on the host (on Windows, the Public network profile) can cause this, "
        "and so can guest Wi-Fi that isolates devices."
    )
