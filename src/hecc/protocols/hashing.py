"""Hash functions by name, and the nonces of RFC 6979."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from operator import methodcaller
from typing import NamedTuple, Protocol, TypeAlias, cast

from hecc._runtime.checks import shown, wrong_type

HashChoice: TypeAlias = str | Callable[..., object]
_BYTES = bytes | bytearray | memoryview
_SHAKE_BYTES = {"shake_128": 32, "shake_256": 64}  # as in FIPS 186-5
_INNER_PAD, _OUTER_PAD = (bytes(byte ^ pad for byte in range(256)) for pad in (0x36, 0x5C))


class _State(Protocol):
    """What a constructor of hashlib gives."""

    name: str
    digest_size: int
    block_size: int

    def digest(self, *length: int) -> bytes: ...


class Hash(NamedTuple):
    new: Callable[..., _State]
    digest: Callable[[_State], bytes]
    size: int
    block_size: int

    def pads(self, key: bytes) -> tuple[bytes, bytes]:
        """Returns HMAC's inner and outer block, for a key of one digest at most. The hmac module
        takes twice as long, and refuses SHAKE."""
        key = key.ljust(self.block_size, b"\0")
        return key.translate(_INNER_PAD), key.translate(_OUTER_PAD)


@lru_cache(maxsize=64)
def _hash(choice: HashChoice) -> Hash:
    new = cast(Callable[..., _State], choice)
    if isinstance(choice, str):
        plain = choice.lower().replace("-", "").replace("_", "").replace("/", "")
        names = [
            name
            for name in sorted(hashlib.algorithms_available)
            if name.replace("-", "").replace("_", "") == plain
        ]
        if not names:
            known = ", ".join(sorted(hashlib.algorithms_guaranteed))
            raise ValueError(
                f"hash must be one that hashlib has, such as {known}; got {shown(choice)}"
            )
        new = cast(
            Callable[..., _State], getattr(hashlib, names[0], partial(hashlib.new, names[0]))
        )
    if not hasattr(state := new(), "digest_size"):
        raise wrong_type("hash", "a name, or a constructor such as hashlib.sha256", choice)
    size = state.digest_size or _SHAKE_BYTES[state.name]
    if size > state.block_size:
        raise ValueError(
            f"hash must have a block at least as long as its digest; got {shown(choice)}"
        )
    digest = type(state).digest if state.digest_size else methodcaller("digest", size)
    return Hash(new, digest, size, state.block_size)


def hash_for(choice: HashChoice) -> Hash:
    if not isinstance(choice, str) and not callable(choice):
        raise wrong_type("hash", "a name, or a constructor such as hashlib.sha256", choice)
    return _hash(choice)


def message_number(message: object, chosen: Hash, prehashed: bool, order: int) -> int:
    """The leading bits of the digest, modulo the order."""
    if not isinstance(message, _BYTES):
        raise TypeError(f"message must be bytes; got one of type {type(message).__name__}")
    digest = bytes(message) if prehashed else chosen.digest(chosen.new(message))
    if len(digest) != chosen.size:
        raise ValueError(
            f"a prehashed message is a digest, which has {chosen.size} bytes for this hash; got "
            f"{len(digest)}. Give hash= the function that made the digest."
        )
    return (int.from_bytes(digest) >> max(8 * len(digest) - order.bit_length(), 0)) % order


def nonce_candidates(chosen: Hash, seed: bytes, length: int) -> Iterator[bytes]:
    """Follows section 3.2 of RFC 6979. The seed is the key and then the message's number, each
    `length` bytes."""
    new, digest, size, _ = chosen
    (inner, outer), value = chosen.pads(b""), b"\1" * size
    additions: tuple[bytes, ...] = b"\0" + seed, b"\1" + seed
    while True:
        for addition in additions:
            inner, outer = chosen.pads(digest(new(outer + digest(new(inner + value + addition)))))
            value = digest(new(outer + digest(new(inner + value))))
        candidate, additions = b"", (b"\0",)
        while len(candidate) < length:
            candidate += (value := digest(new(outer + digest(new(inner + value)))))
        yield candidate
