"""What the lab's network does to a frame on its way, and the count of what was sent."""

import random
import socket
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

_IPV4, _IPV6 = b"\x08\x00", b"\x86\xdd"
_ETHERNET_HEADER = 14
_PROTOCOLS = {1: "icmp", 2: "igmp", 6: "tcp", 17: "udp", 58: "icmp"}
_MAC_PREFIX = b"\x02\x4c\x41\x42\x00"


def mac(machine: int) -> bytes:
    """A machine's hardware address, by which its frames are known whatever IP address they bear."""
    return _MAC_PREFIX + bytes([machine])


class Flow(NamedTuple):
    source: str
    destination: str
    protocol: str


def flow_of(frame: bytes) -> Flow | None:
    """None for a frame that isn't IP, such as ARP."""
    kind, packet = frame[12:_ETHERNET_HEADER], frame[_ETHERNET_HEADER:]
    if kind == _IPV4:
        family, protocol, ends = socket.AF_INET, packet[9], (packet[12:16], packet[16:20])
    elif kind == _IPV6:
        family, protocol, ends = socket.AF_INET6, packet[6], (packet[8:24], packet[24:40])
    else:
        return None
    source, destination = (socket.inet_ntop(family, end) for end in ends)
    return Flow(source, destination, _PROTOCOLS.get(protocol, "other"))


@dataclass(slots=True)
class Weather:
    rng: random.Random
    loss: float = 0.0
    delay: float = 0.0
    multicast: bool = True
    cuts: list[list[int]] = field(default_factory=list)
    """Each is one machine, whose cable is cut, or two that can't reach each other."""
    sent: Counter[Flow] = field(default_factory=Counter)

    def count(self, frame: bytes) -> None:
        if flow := flow_of(frame):
            self.sent[flow] += 1

    def delivers(self, frame: bytes, receiver: int) -> bool:
        ends = {receiver, frame[11]} if frame[6:11] == _MAC_PREFIX else {receiver}
        if any(ends.issuperset(cut) for cut in self.cuts):
            return False
        # ARP is broadcast, and a network that blocks multicast still lets it through.
        if not self.multicast and frame[0] & 1 and flow_of(frame):
            return False
        return self.rng.random() >= self.loss
