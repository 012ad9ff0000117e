"""Finding the address of a computer that the player has named."""

import asyncio
import socket
import threading
from concurrent.futures import Future
from contextlib import suppress

import zeroconf
from zeroconf import AddressResolverIPv4, DNSQuestionType, IPVersion  # type: ignore[attr-defined]
from zeroconf.asyncio import AsyncZeroconf

from signalling.adapters import adapters, best_address, confined, is_allowed, nearby_and_tunnels
from signalling.entry import ComputerName
from signalling.invite import Address
from signalling.problems import Cause, Problem, ProblemError
from signalling.tasks import Tasks

GIVE_UP_AFTER = 7.0

_MULTICAST_TIMEOUT_MS = 4000


async def resolve(target: Address | ComputerName) -> Address:
    """Raises `ProblemError`."""
    if isinstance(target, Address):
        return target
    if confined():
        raise ProblemError(Problem(Cause.NAME_CONFINED, name=target.name))
    # Many Linux systems can't look up a name in .local themselves.
    ways = [_ask_system, _ask_neighbours] if target.name.endswith(".local") else [_ask_system]
    answers: asyncio.Queue[list[str]] = asyncio.Queue()
    tasks = Tasks()
    try:
        for way in ways:
            tasks.start(way(target.name, answers))
        with suppress(TimeoutError):
            async with asyncio.timeout(GIVE_UP_AFTER):
                for _ in ways:
                    if hosts := list(filter(is_allowed, await answers.get())):
                        return Address(best_address(hosts, adapters()), target.port)
    finally:
        await tasks.stop()
    raise ProblemError(Problem(Cause.UNKNOWN_NAME, name=target.name))


async def _ask_system(name: str, answers: asyncio.Queue[list[str]]) -> None:
    """A lookup can't be interrupted, and on asyncio's own threads it would delay quitting."""
    found: Future[list[str]] = Future()
    found.set_running_or_notify_cancel()

    def look_up() -> None:
        try:
            records = socket.getaddrinfo(name, None, socket.AF_INET, socket.SOCK_STREAM)
            found.set_result([str(address[0]) for *_, address in records])
        except (OSError, UnicodeError):
            found.set_result([])

    threading.Thread(target=look_up, name="lookup", daemon=True).start()
    answers.put_nowait(await asyncio.wrap_future(found))


async def _ask_neighbours(name: str, answers: asyncio.Queue[list[str]]) -> None:
    hosts = []
    with suppress(OSError, RuntimeError, zeroconf.Error):
        record = AddressResolverIPv4(f"{name}.")
        async with AsyncZeroconf(nearby_and_tunnels(adapters())) as opened:
            await record.async_request(opened.zeroconf, _MULTICAST_TIMEOUT_MS, DNSQuestionType.QM)
            hosts = record.parsed_addresses(IPVersion.V4Only)
    answers.put_nowait(hosts)
