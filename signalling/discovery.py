"""Announcing a table and finding others by multicast DNS, with what zeroconf needs for that.

Either may be off, for instance while another program holds the port. It then sets
`is_blocked` and keeps trying, and tables are still reached by code.
"""

import asyncio
import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

import zeroconf
from zeroconf import DNSQuestionType, IPVersion, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from signalling.adapters import Adapter, adapters, is_allowed, nearby
from signalling.invite import Address
from signalling.messages import Advert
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


class _Multicast(ABC):
    """Keeps a zeroconf open on the right addresses, and opens another when those change."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.is_blocked = False
        self._changed = changed

    async def run(self) -> None:
        """Until cancelled."""
        while True:
            addresses = self._addresses()
            try:
                opened = AsyncZeroconf(interfaces=addresses, ip_version=IPVersion.V4Only)
            except (OSError, RuntimeError, zeroconf.Error):
                self._set_blocked(True)
                await asyncio.sleep(_ADAPTER_INTERVAL)
                continue
            self._set_blocked(False)
            tasks = Tasks()
            try:
                tasks.start(self._use(opened, addresses))
                while self._addresses() == addresses:
                    await asyncio.sleep(_ADAPTER_INTERVAL)
            finally:
                await tasks.stop()
                await opened.async_close()

    def _set_blocked(self, is_blocked: bool) -> None:
        self.is_blocked = is_blocked
        self._changed()

    def _addresses(self) -> list[str]:
        return nearby(adapters())

    @abstractmethod
    async def _use(self, opened: AsyncZeroconf, addresses: list[str]) -> None: ...


class Announcer(_Multicast):
    """Asks `advert` a few times a second, and announces any change."""

    def __init__(self, advert: Callable[[], Advert], changed: Callable[[], None]) -> None:
        super().__init__(changed)
        self._advert = advert
        # A random name needs no probing for clashes, and lets two tables be called the same.
        self._instance = secrets.token_hex(8)

    def _addresses(self) -> list[str]:
        ranked = adapters()
        offered = [a.address for a in ranked if a.address == self._advert().address.host]
        return sorted({*offered, *nearby(ranked)})

    async def _use(self, opened: AsyncZeroconf, addresses: list[str]) -> None:
        with suppress(zeroconf.NotRunningException):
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
                "name": advert.name,
                "badge": advert.badge,
                "seats": str(advert.seats),
                "playing": str(int(advert.playing)),
            },
            host_ttl=_RECORD_TTL,
            other_ttl=_RECORD_TTL,
        )


class Browser(_Multicast):
    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__(changed)
        self._found: dict[str, Advert] = {}

    @property
    def tables(self) -> list[Advert]:
        """In the order found, so that a new one doesn't move those already shown."""
        return list(self._found.values())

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
            with suppress(zeroconf.Error):
                while advert := await _resolve(opened, name):
                    if advert != self._found.get(name):
                        self._found[name] = advert
                        self._changed()
                    await asyncio.sleep(_RESOLVE_INTERVAL)
        finally:
            if self._found.pop(name, None):
                self._changed()


def best_address(announced: list[str], ranked: list[Adapter]) -> str:
    """The one that shares a subnet with this machine's likeliest home adapter, if any does."""
    local = (address for adapter in ranked for address in announced if adapter.reaches(address))
    return next(local, announced[0])


async def _resolve(opened: AsyncZeroconf, name: str) -> Advert | None:
    record = AsyncServiceInfo(SERVICE, name)
    if not await record.async_request(opened.zeroconf, _RESOLVE_TIMEOUT_MS, DNSQuestionType.QM):
        return None
    announced = sorted(filter(is_allowed, record.parsed_addresses(IPVersion.V4Only)))
    fields = record.decoded_properties
    table, badge, seats = (fields.get(field) or "" for field in ("name", "badge", "seats"))
    if not (announced and record.port and table and seats.isdecimal() and len(seats) < 3):
        return None
    address = Address(best_address(announced, adapters()), record.port)
    return Advert(table[:64], badge[:8], int(seats), fields.get("playing") == "1", address)
