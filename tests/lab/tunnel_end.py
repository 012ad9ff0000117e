"""One end of a tunnel: it makes an adapter, and carries its packets over the socket on stdin."""

import contextlib
import fcntl
import os
import select
import struct
import sys

TUNSETIFF = 0x400454CA
WITHOUT_HEADER = {"tun": 0x1001, "tap": 0x1002}
FIRST_MULTICAST_BYTE = 224


def carry(name, kind):
    device, wire = os.open("/dev/net/tun", os.O_RDWR), sys.stdin.fileno()
    fcntl.ioctl(device, TUNSETIFF, struct.pack("16sH22x", name.encode(), WITHOUT_HEADER[kind]))
    print(flush=True)
    while True:
        for source in select.select([device, wire], [], [])[0]:
            if not (packet := os.read(source, 65_536)):
                return
            if kind == "tap" or packet[16] < FIRST_MULTICAST_BYTE:
                # An adapter that isn't up yet refuses the packet.
                with contextlib.suppress(OSError):
                    os.write(wire if source == device else device, packet)


if __name__ == "__main__":
    carry(*sys.argv[1:])
