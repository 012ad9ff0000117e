"""Runs a test on an event loop of its own."""

import asyncio
import functools
import secrets

from lantern.protocol.keys import SigningKey, is_signed
from signalling.messages import Credentials

PATIENCE = 30


def in_loop(test):
    """An error in any callback or task fails the test, but for a dying link's own."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        errors = []

        async def guarded():
            asyncio.get_running_loop().set_exception_handler(
                lambda _, context: errors.append(context.get("exception"))
            )
            async with asyncio.timeout(3 * PATIENCE):
                await test(*args, **kwargs)

        # As the game does. The default loop on Windows stops reading UDP after a port-unreachable.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(guarded())
        assert [error for error in errors if not isinstance(error, ConnectionError)] == []

    return run


async def until(condition, seconds=PATIENCE):
    async with asyncio.timeout(seconds):
        while not (found := condition()):
            await asyncio.sleep(0.01)
    return found


def new_key():
    return SigningKey(secrets.token_bytes(32))


def new_credentials():
    key = new_key()
    return Credentials(key.public, key.sign, is_signed)
