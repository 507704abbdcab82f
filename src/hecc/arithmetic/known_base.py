"""Sums j A + k B for one A and many B, as verifying signatures needs them."""

from hecc._native import LIMB_BYTES, STOP, as_bytes, check, ffi, lib, raise_for
from hecc.arithmetic.engine import Engine

_MOST_LIMBS = 1 << 15  # of the tables, so that they are quick to make and stay in the cache


class KnownBase:
    """The tables of the base A. Divisors are bytes here, as elements hold them."""

    def __init__(self, engine: Engine, a: bytes) -> None:
        self._engine, window = engine, lib.HECC_MAX_WINDOW
        while window > 1 and lib.hecc_known_base_limbs(engine.handle, window) > _MOST_LIMBS:
            window -= 1
        self._tables = ffi.new("hecc_limb[]", lib.hecc_known_base_limbs(engine.handle, window))
        self._base = ffi.new("hecc_known_base *", [window, self._tables])
        check(lib.hecc_known_base_fill(engine.handle, self._base, engine.enter(a), STOP))

    def combine(self, j: int, b: bytes, k: int) -> bytes:
        """Returns j A + k B. The scalars are not negative."""
        engine = self._engine
        j, k = engine.shortened(j), engine.shortened(k)
        limbs = (j | k).bit_length() + 63 >> 6
        size, out = limbs * LIMB_BYTES, ffi.new(engine.divisor)
        terms = j.to_bytes(size, "little"), engine.enter(b), k.to_bytes(size, "little"), limbs
        if status := lib.hecc_known_base_combine(engine.handle, out, self._base, *terms, STOP):
            raise_for(status)
        return engine.leave(as_bytes(out))
