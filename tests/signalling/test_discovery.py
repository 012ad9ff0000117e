import asyncio
import secrets
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from zeroconf import Zeroconf
from zeroconf.asyncio import AsyncZeroconf

from signalling import discovery
from signalling.discovery import Advertiser, Browser
from signalling.invite import Address
from signalling.messages import Advert
from signalling.problems import Obstacle
from tests.signalling.loop import in_loop, until

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    """The lab's tests have the real times."""
    monkeypatch.setattr(discovery, "_ADAPTER_INTERVAL", 0.2)
    monkeypatch.setattr(discovery, "_RESOLVE_INTERVAL", 0.1)
    monkeypatch.setattr("zeroconf._core._UNREGISTER_TIME", 1)


@pytest.fixture
def advert():
    return Advert(f"小明 {secrets.token_hex(4)}", "7K2M", 1, False, Address("127.0.0.1", 9), 2)


@asynccontextmanager
async def running(service):
    task = asyncio.create_task(service.run())
    try:
        yield service
    finally:
        task.cancel()
        await asyncio.wait([task])


def listed(browser, advert):
    return [table for table in browser.tables if table.host == advert.host]


def nothing():
    pass


@in_loop
async def test_a_table_is_listed_as_it_comes_changes_and_goes(advert):
    async with running(Browser(nothing)) as browser:
        async with running(Advertiser(lambda: advert, nothing)):
            await until(lambda: listed(browser, advert) == [advert])
            advert = replace(advert, seats=5, playing=True)
            await until(lambda: listed(browser, advert) == [advert])
        await until(lambda: not listed(browser, advert))


@in_loop
async def test_two_tables_of_one_name_are_both_listed(advert):
    twin = replace(advert, badge="Q9XD", address=Address("127.0.0.1", 10))
    async with (
        running(Advertiser(lambda: advert, nothing)),
        running(Advertiser(lambda: twin, nothing)),
        running(Browser(nothing)) as browser,
    ):
        await until(lambda: set(listed(browser, advert)) == {advert, twin})


@in_loop
async def test_a_host_that_dies_without_a_goodbye_leaves_the_list(advert, monkeypatch):
    monkeypatch.setattr(discovery, "_RECORD_TTL", 1)
    monkeypatch.setattr(discovery, "_RESOLVE_TIMEOUT_MS", 500)
    monkeypatch.setattr(Zeroconf, "generate_unregister_all_services", lambda self: None)
    async with running(Browser(nothing)) as browser:
        async with running(Advertiser(lambda: advert, nothing)):
            await until(lambda: listed(browser, advert))
        await until(lambda: not listed(browser, advert), seconds=15)


@in_loop
async def test_while_the_port_is_held_discovery_says_so_and_then_recovers(advert, monkeypatch):
    def held(**_):
        raise OSError(98, "Address already in use")

    monkeypatch.setattr(discovery, "AsyncZeroconf", held)
    async with (
        running(Browser(nothing)) as browser,
        running(Advertiser(lambda: advert, nothing)) as host,
    ):
        await until(lambda: browser.obstacle is host.obstacle is Obstacle.PORT_HELD)
        monkeypatch.setattr(discovery, "AsyncZeroconf", AsyncZeroconf)
        await until(lambda: listed(browser, advert))
        assert browser.obstacle is host.obstacle is None


@in_loop
async def test_a_system_error_while_announcing_is_no_crash_and_is_tried_again(advert, monkeypatch):
    register, errors = AsyncZeroconf.async_register_service, [OSError("network is down")]

    def fail_once(*arguments, **options):
        if errors:
            raise errors.pop()
        return register(*arguments, **options)

    monkeypatch.setattr(AsyncZeroconf, "async_register_service", fail_once)
    async with running(Browser(nothing)) as browser, running(Advertiser(lambda: advert, nothing)):
        await until(lambda: listed(browser, advert))
    assert not errors
