"""Spares seats that share a process from each checking the same signature."""

from contextlib import AbstractContextManager
from functools import lru_cache
from unittest.mock import patch

from lantern.protocol.keys import is_signed


def checked_once() -> AbstractContextManager[object]:
    """The check is a pure function, so remembering its answers changes only the time taken."""
    return patch("lantern.protocol.ledger.is_signed", lru_cache(maxsize=16384)(is_signed))
