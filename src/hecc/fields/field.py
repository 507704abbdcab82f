"""Finite fields and their elements."""

from __future__ import annotations

import numbers
import random
from collections.abc import Sequence
from typing import ClassVar, SupportsIndex
from weakref import WeakValueDictionary

import gmpy2

from hecc._checks import MAX_PRIME_BITS, integer, scalar, shown, wrong_type
from hecc._native import STOP, check, ffi, lib, pack_integer
from hecc._pickling import Recipe, recipe
from hecc.fields.context import Arithmetic, FieldContext


def generator(rng: random.Random | None) -> random.Random:
    """The caller's source of randomness, or the operating system's."""
    if rng is None:
        return random.SystemRandom()
    if not isinstance(rng, random.Random):
        raise wrong_type("rng", "a random.Random", rng)
    return rng


def _require_odd_prime(p: int) -> None:
    if p.bit_length() > MAX_PRIME_BITS:
        raise ValueError(f"p may have at most {MAX_PRIME_BITS} bits; got {shown(p)}")
    if p < 2 or not gmpy2.is_bpsw_prp(p):
        raise ValueError(
            f"p must be prime; got {shown(p)}, which is {'composite' if p > 1 else 'below 2'}"
        )
    if p == 2:
        raise ValueError("p must be odd, as characteristic 2 is not supported; got 2")


class GF:
    """The finite field with p elements, for an odd prime p of up to 4096 bits.

    >>> F = GF(101)
    >>> F(3) / 4, F(-1).sqrt()
    (26, 10)
    """

    __slots__ = ("__weakref__", "_context", "_contexts", "_p")
    _made: ClassVar[WeakValueDictionary[int, GF]] = WeakValueDictionary()
    _p: int
    _context: FieldContext
    _contexts: dict[Arithmetic, FieldContext]

    def __new__(cls, p: SupportsIndex) -> GF:
        p = integer(p, "p")
        field = cls._made.get(p)
        if field is None:
            _require_odd_prime(p)
            field = super().__new__(cls)
            field._p, field._contexts = p, {}
            field._context = field._context_for(Arithmetic())
            cls._made[p] = field
        return field

    def order(self) -> int:
        """The number of elements."""
        return self._p

    def characteristic(self) -> int:
        return self._p

    def degree(self) -> int:
        """The degree over the prime field."""
        return 1

    def gen(self) -> FieldElement:
        """The generator over the prime field, which for a prime field is 1."""
        return self(1)

    def __call__(self, value: object) -> FieldElement:
        """An integer or a fraction is taken modulo p; a list gives coordinates."""
        if isinstance(value, FieldElement):
            self._require_same(value._field)
            return value
        return self._element(self._context.encode([self._to_integer(value)]))

    def from_integer(self, i: SupportsIndex) -> FieldElement:
        """The element whose coordinates are the base-p digits of i."""
        i = integer(i, "i")
        if not 0 <= i < self.order():
            raise ValueError(f"i must be at least 0 and below the order of {self}; got {shown(i)}")
        return self._element(self._context.encode([i]))

    def random_element(self, rng: random.Random | None = None) -> FieldElement:
        """A uniform element."""
        return self.from_integer(generator(rng).randrange(self.order()))

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, GF) and self._p == other._p)

    def __hash__(self) -> int:
        return hash(self._p)

    def __repr__(self) -> str:
        return f"GF({self._p})"

    def __reduce__(self) -> Recipe:
        return recipe(None, "GF", self._p)

    def _context_for(self, arithmetic: Arithmetic) -> FieldContext:
        if arithmetic not in self._contexts:
            self._contexts.setdefault(arithmetic, FieldContext(self._p, arithmetic))
        return self._contexts[arithmetic]

    def _require_same(self, other: GF) -> None:
        if other is not self and other != self:
            raise ValueError(
                f"operands must be over the same field; got {shown(self)} and {shown(other)}"
            )

    def _to_integer(self, value: object) -> int:
        """`to_integer()` of the element that a user's value stands for."""
        if isinstance(value, FieldElement):
            return self(value).to_integer()
        if isinstance(value, list | tuple):
            if len(value) > 1:
                raise ValueError(
                    f"an element of {shown(self)} has 1 coordinate; got {shown(value)}"
                )
            return integer(value[0], "a coordinate") % self._p if value else 0
        if isinstance(value, SupportsIndex):
            return integer(value, "a field element") % self._p
        if not isinstance(value, numbers.Rational):
            raise wrong_type("a field element", "given as an integer, a fraction or a list", value)
        if int(value.denominator) % self._p == 0:
            raise ValueError(
                f"a denominator must not be divisible by p = {shown(self._p)}; got {shown(value)}"
            )
        return int(value.numerator) * pow(int(value.denominator), -1, self._p) % self._p

    def _encode(self, values: Sequence[object]) -> bytes:
        return self._context.encode(map(self._to_integer, values))

    def _element(self, data: bytes) -> FieldElement:
        element = object.__new__(FieldElement)
        element._field, element._data = self, data
        return element


class FieldElement:
    """An element of a finite field. It mixes with integers in arithmetic and comparisons."""

    __slots__ = ("_data", "_field")
    __array_ufunc__ = None  # numpy's integers then leave arithmetic to this class
    _field: GF
    _data: bytes

    def __init__(self, *_: object) -> None:
        raise TypeError("field elements are made by their field, as in GF(7)(3)")

    def parent(self) -> GF:
        return self._field

    def to_integer(self) -> int:
        """The integer whose base-p digits are the coordinates."""
        return self._field._context.decode(self._data)[0]

    def is_zero(self) -> bool:
        return not any(self._data)

    def is_square(self) -> bool:
        return self._any_root() is not None

    def sqrt(self) -> FieldElement:
        """The square root with the smaller `to_integer()`. ValueError if there is none."""
        root = self._any_root()
        if root is None:
            raise ValueError(f"{shown(self)} is not a square in {shown(self._field)}")
        return min(root, -root, key=FieldElement.to_integer)

    def __add__(self, other: object) -> FieldElement:
        return self._apply(lib.HECC_ADD, self, other)

    def __sub__(self, other: object) -> FieldElement:
        return self._apply(lib.HECC_SUB, self, other)

    def __rsub__(self, other: object) -> FieldElement:
        return self._apply(lib.HECC_SUB, other, self)

    def __mul__(self, other: object) -> FieldElement:
        return self._apply(lib.HECC_MUL, self, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> FieldElement:
        return self._apply(lib.HECC_NEG, self, self)

    def __invert__(self) -> FieldElement:
        return self._apply(lib.HECC_INV, self, self)

    def __truediv__(self, other: object) -> FieldElement:
        return self * ~self._field(other) if is_constant(other) else NotImplemented

    def __rtruediv__(self, other: object) -> FieldElement:
        return ~self * other if is_constant(other) else NotImplemented

    def __pow__(self, exponent: SupportsIndex) -> FieldElement:
        n = scalar(exponent, "an exponent")
        if n < 0:
            return (~self) ** -n
        if n:
            n = (n - 1) % (self._field.order() - 1) + 1
        out = ffi.new("char[]", len(self._data))
        check(
            lib.hecc_field_pow(self._field._context.handle, out, self._data, *pack_integer(n), STOP)
        )
        return self._field._element(ffi.buffer(out)[:])

    def __eq__(self, other: object) -> bool:
        if isinstance(other, FieldElement):
            return self._data == other._data and self._field == other._field
        return self == self._field(other) if isinstance(other, numbers.Integral) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.to_integer())

    def __bool__(self) -> bool:
        return any(self._data)

    def __int__(self) -> int:
        return self.to_integer()

    def __repr__(self) -> str:
        return str(self.to_integer())

    def __reduce__(self) -> Recipe:
        return recipe(self._field, "from_integer", self.to_integer())

    def _apply(self, op: int, a: object, b: object) -> FieldElement:
        if not (is_constant(a) and is_constant(b)):
            return NotImplemented  # type: ignore[no-any-return]
        field, out = self._field, ffi.new("char[]", len(self._data))
        if lib.hecc_field_apply(field._context.handle, op, out, field(a)._data, field(b)._data):
            raise ZeroDivisionError(f"zero has no inverse in {shown(field)}")
        return field._element(ffi.buffer(out)[:])

    def _any_root(self) -> FieldElement | None:
        out = ffi.new("char[]", len(self._data))
        status = lib.hecc_field_sqrt(self._field._context.handle, out, self._data, STOP)
        if status == lib.HECC_NO_SOLUTION:
            return None
        check(status)
        return self._field._element(ffi.buffer(out)[:])


def is_constant(value: object) -> bool:
    """Whether arithmetic takes the value as a field element."""
    return isinstance(value, (FieldElement, int, SupportsIndex, numbers.Rational))
