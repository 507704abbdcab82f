"""Many multiples of one element, by the comb of Lim and Lee (1994)."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, Protocol, Self, SupportsIndex, TypeVar

from hecc._runtime.checks import MAX_SCALAR_BITS, integer, scalar, shown
from hecc._runtime.pickling import Recipe, recipe
from hecc.multiply.kernel import Kernel
from hecc.multiply.multiples import Comb


class _Element(Protocol):
    _divisor: bytes

    def _sibling(self, data: bytes) -> Self: ...
    def __mul__(self, k: SupportsIndex) -> Self: ...
    def __neg__(self) -> Self: ...


E = TypeVar("E", bound=_Element)

DEFAULT_SIZE = 1024
_MAX_BYTES = 2**29


class FixedBase(Generic[E]):
    """A table of multiples of one element D, as `D.precompute()` returns it.

    For a table T and any integer k, `k * T` equals `k * D`, and is faster. It takes variable time.
    """

    __slots__ = ("_base", "_bits", "_comb", "_size")
    __array_ufunc__ = None

    def __init__(
        self, base: E, kernel_for: Callable[[int], Kernel], size: SupportsIndex, bits: SupportsIndex
    ) -> None:
        self._base, self._size, self._bits = base, integer(size, "size"), integer(bits, "bits")
        most = _MAX_BYTES // len(base._divisor)
        if not 1 <= self._size <= most:
            raise ValueError(
                f"size must be from 1 to {most} elements in this group; got {shown(size)}"
            )
        if not 1 <= self._bits <= MAX_SCALAR_BITS:
            raise ValueError(f"bits must be from 1 to 2^20; got {shown(bits)}")
        self._comb = Comb(
            kernel_for(self._size + self._bits), base._divisor, self._size, self._bits
        )

    def __mul__(self, k: SupportsIndex) -> E:
        base = self._base
        if (k := scalar(k, "a scalar")).bit_length() > self._bits:
            return base * k
        product = base._sibling(self._comb.multiply(abs(k)))
        return product if k >= 0 else -product

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FixedBase) and bool(self._base == other._base)

    def __hash__(self) -> int:
        return hash(self._base)

    def __repr__(self) -> str:
        entries = self._comb.entries
        return f"Table of {entries} multiples of {self._base}, for scalars of {self._bits} bits"

    def __reduce__(self) -> Recipe:
        return recipe(self._base, "precompute", size=self._size, bits=self._bits)
