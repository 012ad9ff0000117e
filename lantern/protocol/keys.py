"""Ed25519 keys and signatures, as lower-case hex."""

from functools import lru_cache

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from lantern.protocol import canonical

SEED_BYTES = 32
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32, which has no two characters that are easily mixed up."""

# Every encoding of the curve's eight points of small order, with the sign bit clear. It is the
# list that libsodium refuses.
_SMALL_ORDER = {
    "00" * 32,
    "01" + "00" * 31,
    "26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05",
    "c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a",
    *(f"{low}{'ff' * 30}7f" for low in ("ec", "ed", "ee")),
}


class SigningKey:
    """A private key. Callers put their own domain label in front of what they sign."""

    def __init__(self, seed: bytes) -> None:
        self._private = Ed25519PrivateKey.from_private_bytes(seed)
        self.public = self._private.public_key().public_bytes_raw().hex()

    def sign(self, data: bytes) -> str:
        return self._private.sign(data).hex()


@lru_cache(maxsize=16)
def _public(key: str) -> Ed25519PublicKey:
    return Ed25519PublicKey.from_public_bytes(bytes.fromhex(key))


def is_signed(key: str, data: bytes, signature: str) -> bool:
    try:
        _public(key).verify(bytes.fromhex(signature), data)
    except (InvalidSignature, ValueError):
        return False
    return True


def is_weak(key: str) -> bool:
    """Whether anyone can sign for this key, so that its signatures prove nothing."""
    return f"{key[:-2]}{int(key[-2:], 16) & 0x7F:02x}" in _SMALL_ORDER


def spell(digest: bytes, length: int) -> str:
    """The digest's leading bits in Crockford's base 32, for people to read aloud."""
    bits = int.from_bytes(digest) >> (8 * len(digest) - 5 * length)
    return "".join(ALPHABET[bits >> 5 * place & 31] for place in reversed(range(length)))


def badge(key: str, length: int = 4) -> str:
    """A few characters from a key, which tell equal names apart."""
    return spell(canonical.digest("badge", bytes.fromhex(key)), length)
