"""Announcing a table and finding others by multicast DNS, with what zeroconf needs for that.

Either may be off, for instance while another program holds the port. It then sets `obstacle`
and keeps trying, and tables are still reached by code.
"""

import asyncio
import logging
import secrets
import socket
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

import zeroconf
from zeroconf import DNSQuestionType, IPVersion, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from signalling.adapters import adapters, best_address, is_allowed, nearby, nearby_and_tunnels
from signalling.invite import Address
from signalling.messages import Advert
from signalling.problems import Obstacle
from signalling.tasks import Tasks

SERVICE = "_triad-lantern._tcp.local."
TABLE_LIMIT = 64

# Browsers keep a killed host's pointer for 19 minutes whatever it asked for, but they do honour
# the short life of its other records. So a table is listed only while it still resolves.
_RECORD_TTL = 5
_RESOLVE_INTERVAL = 1.0
_RESOLVE_TIMEOUT_MS = 4000
# zeroconf stops asking for new tables after a few tries, which a late or lossy network loses.
_SEARCH_INTERVAL = 5.0
_ADAPTER_INTERVAL = 2.0
_ADVERT_INTERVAL = 0.25

_GROUP = "224.0.0.251", 5353
_QUERY_WITH_NO_QUESTIONS = bytes(12)
_SYSTEM_ERRORS = OSError, RuntimeError, zeroconf.Error

_logger = logging.getLogger(__name__)


class _Multicast(ABC):
    """Keeps a zeroconf open on the right addresses, and opens another when those change."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.obstacle: Obstacle | None = None
        self._changed = changed

    async def run(self) -> None:
        """Until cancelled."""
        while True:
            addresses = self._addresses()
            try:
                opened = AsyncZeroconf(interfaces=addresses, ip_version=IPVersion.V4Only)
            except _SYSTEM_ERRORS:
                self._set_obstacle(Obstacle.PORT_HELD)
                await asyncio.sleep(_ADAPTER_INTERVAL)
                continue
            tasks = Tasks()
            try:
                using = tasks.start(self._use_until_it_fails(opened, addresses))
                while self._addresses() == addresses and not using.done():
                    can_send = any(map(_can_send_from, nearby(adapters())))
                    self._set_obstacle(None if can_send else Obstacle.SEND_REFUSED)
                    await asyncio.sleep(_ADAPTER_INTERVAL)
            finally:
                await tasks.stop()
                with suppress(*_SYSTEM_ERRORS):
                    await opened.async_close()

    async def _use_until_it_fails(self, opened: AsyncZeroconf, addresses: list[str]) -> None:
        """A game needs no discovery, so a failure only has `run` begin again."""
        try:
            await self._use(opened, addresses)
        except _SYSTEM_ERRORS:
            _logger.debug("Discovery failed", exc_info=True)

    def _set_obstacle(self, obstacle: Obstacle | None) -> None:
        if obstacle is not self.obstacle:
            self.obstacle = obstacle
            self._changed()

    @abstractmethod
    def _addresses(self) -> list[str]: ...

    @abstractmethod
    async def _use(self, opened: AsyncZeroconf, addresses: list[str]) -> None: ...


def _can_send_from(address: str) -> bool:
    """zeroconf only logs a refusal, such as macOS gives without its Local Network permission."""
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.setblocking(False)
            probe.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(address))
            probe.sendto(_QUERY_WITH_NO_QUESTIONS, _GROUP)
    except OSError:
        return False
    return True


class Advertiser(_Multicast):
    """Announces a table. Asks `advert` a few times a second, and announces any change."""

    def __init__(self, advert: Callable[[], Advert], changed: Callable[[], None]) -> None:
        super().__init__(changed)
        self._advert = advert
        # A random name needs no probing for clashes, and lets two tables be called the same.
        self._instance = secrets.token_hex(8)

    def _addresses(self) -> list[str]:
        """A tunnel may lead to an office or to strangers, so only an offered one is told."""
        ranked = adapters()
        offered = [a.address for a in ranked if a.address == self._advert().address.host]
        return sorted({*offered, *nearby(ranked)})

    async def _use(self, opened: AsyncZeroconf, addresses: list[str]) -> None:
        advert = self._advert()
        record = self._record(advert, addresses)
        await (await opened.async_register_service(record, cooperating_responders=True))
        while True:
            await asyncio.sleep(_ADVERT_INTERVAL)
            if advert != (advert := self._advert()):
                await (await opened.async_update_service(self._record(advert, addresses)))

    def _record(self, advert: Advert, addresses: list[str]) -> AsyncServiceInfo:
        return AsyncServiceInfo(
            SERVICE,
            f"{self._instance}.{SERVICE}",
            server=f"{self._instance}.local.",
            port=advert.address.port,
            parsed_addresses=addresses,
            properties={
                "name": advert.host,
                "version": str(advert.version),
                "badge": advert.badge,
                "seats": str(advert.seats),
                "playing": str(int(advert.playing)),
                "offered": advert.address.host,
            },
            host_ttl=_RECORD_TTL,
            other_ttl=_RECORD_TTL,
        )


class Browser(_Multicast):
    """Keeps a list of the tables that are announced."""

    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__(changed)
        self._found: dict[str, Advert] = {}

    @property
    def tables(self) -> list[Advert]:
        """In the order found, so that a new one doesn't move those already shown."""
        return [*self._found.values()]

    def _addresses(self) -> list[str]:
        return nearby_and_tunnels(adapters())

    async def _use(self, opened: AsyncZeroconf, addresses: list[str]) -> None:
        tasks = Tasks()
        followed: dict[str, asyncio.Task[None]] = {}

        def noticed(name: str, state_change: ServiceStateChange, **_: object) -> None:
            if state_change is ServiceStateChange.Removed:
                if name in followed:
                    followed[name].cancel()
            elif name not in followed and len(followed) < TABLE_LIMIT:
                followed[name] = tasks.start(self._follow(opened, name))
                followed[name].add_done_callback(lambda _: followed.pop(name))

        try:
            while True:
                # A unicast answer would reach only one of the programs that share the port.
                async with AsyncServiceBrowser(
                    opened.zeroconf, SERVICE, [noticed], question_type=DNSQuestionType.QM
                ):
                    await asyncio.sleep(_SEARCH_INTERVAL)
        finally:
            await tasks.stop()

    async def _follow(self, opened: AsyncZeroconf, name: str) -> None:
        try:
            with suppress(*_SYSTEM_ERRORS):
                while found := await _resolve(opened, name):
                    if found != self._found.get(name):
                        self._found[name] = found
                        self._changed()
                    await asyncio.sleep(_RESOLVE_INTERVAL)
        finally:
            if self._found.pop(name, None):
                self._changed()


async def _resolve(opened: AsyncZeroconf, instance: str) -> Advert | None:
    record = AsyncServiceInfo(SERVICE, instance)
    if not await record.async_request(opened.zeroconf, _RESOLVE_TIMEOUT_MS, DNSQuestionType.QM):
        return None
    announced = sorted(filter(is_allowed, record.parsed_addresses(IPVersion.V4Only)))
    fields = record.decoded_properties
    name, badge = fields.get("name") or "", fields.get("badge") or ""
    seats, version = _small_number(fields.get("seats")), _small_number(fields.get("version"))
    if not (announced and record.port and name) or seats is None:
        return None
    # Two homes often have the same subnet, and then only the host knows that a tunnel is meant.
    announced.sort(key=lambda host: host != fields.get("offered"))
    address = Address(best_address(announced, adapters()), record.port)
    others = frozenset(Address(host, record.port) for host in announced) - {address}
    playing = fields.get("playing") == "1"
    return Advert(name[:64], badge[:8], seats, playing, address, version, others)


def _small_number(text: str | None) -> int | None:
    return int(text) if text and text.isdecimal() and len(text) < 3 else None
