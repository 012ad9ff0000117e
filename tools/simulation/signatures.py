"""Spares seats that share a process from each checking the same signature."""

from contextlib import AbstractContextManager
from functools import lru_cache
from unittest.mock import patch

from lantern.protocol.keys import SigningKey, is_signed


def checked_once() -> AbstractContextManager[object]:
    """The check is a pure function, so remembering its answers changes only the time taken."""
    return patch("lantern.protocol.ledger.is_signed", lru_cache(maxsize=16384)(is_signed))


class Signatures:
    """Hands out real keys, and knows without the arithmetic that what they signed is signed."""

    def __init__(self) -> None:
        self.made: set[tuple[str, bytes, str]] = set()

    def key(self, seed: bytes) -> SigningKey:
        return _NotingKey(seed, self)

    def is_signed(self, key: str, data: bytes, signature: str) -> bool:
        return (key, data, signature) in self.made or is_signed(key, data, signature)


class _NotingKey(SigningKey):
    def __init__(self, seed: bytes, signatures: Signatures) -> None:
        super().__init__(seed)
        self._made = signatures.made

    def sign(self, data: bytes) -> str:
        signature = super().sign(data)
        self._made.add((self.public, data, signature))
        return signature
