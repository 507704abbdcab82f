"""Finite fields and their elements."""

from __future__ import annotations

import builtins
import numbers
import random
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import lru_cache, partial
from itertools import islice
from typing import ClassVar, NoReturn, SupportsIndex

import gmpy2

from hecc._runtime.checks import (
    MAX_FIELD_BITS,
    MAX_PRIME_BITS,
    as_list,
    fraction,
    integer,
    random_source,
    refuse_sympy,
    scalar,
    shown,
    wrong_type,
)
from hecc._runtime.native import lib
from hecc._runtime.pickling import Recipe, recipe
from hecc._runtime.primes import is_prime
from hecc._runtime.stopping import stop_if_asked
from hecc.fields import binary, extension
from hecc.fields.context import USUAL, Arithmetic, FieldContext
from hecc.fields.digits import as_text, digits_of, from_digits
from hecc.fields.expression import Expression, is_written, require_one_variable
from hecc.fields.naming import read_field_name
from hecc.fields.typesetting import latex, latex_of_field


def _as_prime_power(order: int) -> tuple[int, int]:
    """Returns (base, exponent) with the least base."""
    if order > 1 and order.bit_count() == 1:
        return 2, order.bit_length() - 1
    if 1 < order.bit_length() <= MAX_FIELD_BITS and order > 0 and gmpy2.is_power(order):
        for exponent in range(order.bit_length(), 1, -1):
            root, exact = gmpy2.iroot(order, exponent)
            if exact:
                return int(root), exponent
    return order, 1


def _characteristic_and_degree(order: int, n: int) -> tuple[int, int]:
    if n < 1:
        raise ValueError(f"n must be at least 1; got {shown(n)}")
    p, n = _as_prime_power(order) if n == 1 else (order, n)
    if p.bit_length() > MAX_PRIME_BITS:
        raise ValueError(f"p may have at most {MAX_PRIME_BITS} bits; got {shown(p)}")
    if not is_prime(p):
        raise ValueError(f"p must be prime, or a prime power if you give no n; got {shown(order)}")
    if n * (p.bit_length() - 1) > MAX_FIELD_BITS or (p**n - 1).bit_length() > MAX_FIELD_BITS:
        raise ValueError(
            f"a field may have at most {MAX_FIELD_BITS} bits; got GF({shown(p)}^{shown(n)})"
        )
    return p, n


def _coefficient(value: object, p: int) -> int:
    if isinstance(value, FieldElement):
        return GF(p)(value).to_integer()
    return integer(value, "a coefficient") % p


def _read_modulus(modulus: object, p: int, n: int) -> int:
    """Returns the modulus as digits.py writes polynomials. A prime field needs none, and gets 0."""
    if is_written(modulus):
        require_one_variable([written := Expression(modulus, GF(p))])
        terms = written.terms("".join(written.variables), n)
        modulus = [terms.get(i, 0) for i in range(n + 1)]
    if callable(modulus) and type(modulus).__module__.partition(".")[0] == "numpy":
        # Such a class lists its coefficients from the highest degree, or in another basis.
        raise wrong_type(
            "modulus", "coefficients from the lowest degree, and not a numpy polynomial", modulus
        )
    if not isinstance(modulus, Iterable) or isinstance(modulus, bytes | Set | Mapping):
        raise wrong_type(
            "modulus", "a polynomial, or its coefficients from the lowest degree", modulus
        )
    digits = [_coefficient(c, p) for c in islice(modulus, n + 2)]
    if len(digits) != n + 1 or digits[-1] != 1:
        raise ValueError(
            f"modulus must be monic of degree {n}, listed from the lowest degree; got "
            f"{shown(modulus)}"
        )
    return from_digits(digits, p) if n > 1 else 0


def _require_irreducible(modulus: int, p: int, n: int) -> None:
    if not (
        binary.is_irreducible(modulus)
        if p == 2
        else extension.is_irreducible(modulus, p, n, GF(p)._context)
    ):
        raise ValueError(
            f"modulus must be irreducible over GF({shown(p)}); got {shown(as_text(modulus, p))}, "
            f"which factors"
        )


class GF:
    """A finite field.

    `GF(p)` is the field of a prime p of up to 4096 bits. `GF(p, n)` or `GF(p**n)` is the field with
    p^n elements, of up to 8192 bits. `GF(text)` reads a field as hecc prints it.

    The elements of GF(p^n) are the polynomials in t modulo an irreducible `modulus`. Give that as
    text, or as its coefficients from the lowest degree.

    For p = 2, the default modulus has the fewest terms and then the least value, as in NIST's
    fields and in AES. For an odd p, the default is t^n - w with the least w. If no such binomial is
    irreducible, it is the irreducible polynomial whose value at t = p is least. Sage has other
    defaults.

    >>> GF(101)(3) / 4, GF(101)(-1).sqrt()
    (26, 10)
    >>> F = GF(2, 8)
    >>> F, ~F.from_integer(0x53) == F.from_integer(0xCA)
    (GF(2^8) modulo t^8 + t^4 + t^3 + t + 1, True)
    >>> GF(7, 3), GF(7, 3)([1, 0, 3]) ** 2
    (GF(7^3) modulo t^3 + 5, 6*t^2 + 4*t + 1)
    """

    __slots__ = (
        "__weakref__",
        "_context",
        "_contexts",
        "_degree",
        "_modulus",
        "_order",
        "_p",
        "_traces",
        "_units",
    )
    _made: ClassVar[dict[tuple[int, int], weakref.ref[GF]]] = {}
    _p: int
    _degree: int
    _modulus: int  # as digits.py writes polynomials; 0 in a prime field of odd order
    _order: int
    _traces: int | None
    _units: (
        tuple[int, int] | None
    )  # in GF(p) for an odd p: what the core holds for 1, and its inverse
    _context: FieldContext
    _contexts: dict[Arithmetic, FieldContext]

    def __new__(cls, p: SupportsIndex | str, n: SupportsIndex = 1, modulus: object = None) -> GF:
        if isinstance(p, str) and (n, modulus) == (1, None) and (name := read_field_name(p)):
            p, n, modulus = name
        p, n = integer(p, "p"), integer(n, "n")
        if (p, 0) not in cls._made or n != 1:  # a known prime is not tested again
            p, n = _characteristic_and_degree(p, n)
        value = given = 0 if modulus is None else _read_modulus(modulus, p, n)
        if not given and (p == 2 or n > 1):
            value = binary.default_modulus(n) if p == 2 else extension.default_modulus(p, n)
        field = known() if (known := cls._made.get((p, value))) else None
        if field is None:
            if given:
                _require_irreducible(given, p, n)
            field = super().__new__(cls)
            field._p, field._degree, field._modulus = p, n, value
            field._order, field._traces, field._contexts = p**n, None, {}
            field._context = field._context_for(USUAL)
            field._units = None if value else field._context.units()
            # The callback runs no Python code, in which a Ctrl-C would be lost.
            cls._made[p, value] = weakref.ref(field, partial(cls._made.pop, (p, value)))
        return field

    def order(self) -> int:
        """Returns the number of elements."""
        return self._order

    def characteristic(self) -> int:
        """Returns the prime p."""
        return self._p

    def degree(self) -> int:
        """Returns the n for which the field has p^n elements."""
        return self._degree

    def modulus(self) -> list[int]:
        """Returns the coefficients of the modulus, from the lowest degree. `gen()` is a root of
        it."""
        if self._degree == 1:
            return [self._p - 1, 1]
        return digits_of(self._modulus, self._p)

    def gen(self) -> FieldElement:
        """Returns t, which generates the field over GF(p). For a prime field it returns 1."""
        return self.from_integer(1 if self._degree == 1 else self._p)

    def __call__(self, value: object) -> FieldElement:
        """Returns the element that a value stands for.

        An integer or a fraction is taken modulo p. A list gives the coefficients of 1, t, t^2 and
        so on. Text is read as a polynomial in t.

        An element of a subfield is taken into this field. Every route through a tower of
        fields gives the same element.
        """
        if isinstance(value, FieldElement):
            if (own := value._field) is self:
                return value
            if self._extends(own):
                return self(value.to_integer())
            if own._p == self._p and own._degree < self._degree and self._degree % own._degree == 0:
                from hecc.fields.subfields import embedded  # it finds roots of polynomials over GF

                return embedded(value, self)
            self._require_same(own)
            return value
        return self._of_integer(self._to_integer(value))

    def from_integer(self, i: SupportsIndex) -> FieldElement:
        """Returns the element whose coefficients are the digits of i in base p."""
        i = integer(i, "i")
        if not 0 <= i < self.order():
            raise ValueError(f"i must be at least 0 and below the order of {self}; got {shown(i)}")
        return self._of_integer(i)

    def random_element(self, rng: random.Random | None = None) -> FieldElement:
        """Returns a uniformly random element. Give a `random.Random` to make it repeatable."""
        return self.from_integer(random_source(rng).randrange(self.order()))

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, GF) and (self._p, self._modulus) == (other._p, other._modulus)
        )

    def __hash__(self) -> int:
        return hash((self._p, self._modulus))

    def __repr__(self) -> str:
        if self._degree > 1:
            return f"GF({self._p}^{self._degree}) modulo {as_text(self._modulus, self._p)}"
        return f"GF({self._p})"

    def __reduce__(self) -> Recipe:
        return recipe(
            None, "GF", self._p, *((self._degree, self.modulus()) if self._degree > 1 else ())
        )

    def _repr_latex_(self) -> str:
        name = latex_of_field(self._p, self._degree)
        if self._degree == 1:
            return f"${name}$"
        modulus = latex(f"({as_text(self._modulus, self._p)})")
        return f"${name} = {latex_of_field(self._p, 1)}[t]/{modulus}$"

    def _context_for(self, arithmetic: Arithmetic) -> FieldContext:
        if arithmetic not in self._contexts:
            self._contexts.setdefault(arithmetic, FieldContext(self._p, arithmetic, self._modulus))
        return self._contexts[arithmetic]

    def _extends(self, other: GF) -> bool:
        """Whether the other is the prime field below this one."""
        return self._degree > other._degree == 1 and self._p == other._p

    def _trace_mask(self) -> int:
        """In a binary field, bit k is the trace of t^k."""
        if self._traces is None:
            self._traces = binary.trace_mask(self._modulus)
        return self._traces

    def _require_same(self, other: GF) -> None:
        if other is not self and other != self:
            raise ValueError(
                f"operands must be over the same field; got {shown(self)} and {shown(other)}"
            )

    def _to_integer(self, value: object) -> int:
        """`to_integer()` of the element that a user's value stands for."""
        if isinstance(value, int):
            return value % self._p
        if isinstance(value, FieldElement):
            return self(value).to_integer()
        if isinstance(value, str):
            return int(Expression(value, self).value())
        if isinstance(value := as_list(value), list | tuple):
            if len(value) > self._degree:
                raise ValueError(
                    f"an element of {shown(self)} has at most {self._degree} coordinates; got "
                    f"{shown(value)}"
                )
            return from_digits([_coefficient(c, self._p) for c in value], self._p)
        if not is_constant(value):
            raise wrong_type("a field element", "an integer, a fraction, a list or text", value)
        numerator, denominator = fraction(value, "a field element")
        if denominator % self._p == 0:
            raise ValueError(
                f"a denominator must not be divisible by p = {shown(self._p)}; got {shown(value)}"
            )
        return numerator * pow(denominator, -1, self._p) % self._p

    def _encode(self, values: Sequence[object]) -> bytes:
        if self._units or self._p == 2:
            return self._context.encode(map(self._to_integer, values))
        return b"".join([self(value)._data for value in values])  # splitting into digits is slow

    def _of_integer(self, i: int) -> FieldElement:
        return self._residue(i) if self._units else self._element(self._context.encode_one(i))

    def _residue(self, n: int) -> FieldElement:
        """Returns n modulo p, in a prime field of odd order."""
        element = object.__new__(PrimeFieldElement)
        element._field, element._value = self, n % self._p
        return element

    def _element(self, data: bytes) -> FieldElement:
        if self._units:
            return self._residue(int.from_bytes(data, "little") * self._units[1])
        element = object.__new__(FieldElement)
        element._field, element._data = self, data
        return element


@lru_cache(maxsize=16)
def _prime_field(p: int) -> GF:
    """Saves the test of p."""
    return GF(p)


class FieldElement:
    """An element of a finite field. You can mix it with integers in arithmetic and comparisons."""

    __slots__ = ("_data", "_field")
    __array_ufunc__ = None  # numpy's integers then leave arithmetic to this class
    _op_priority = 100  # and sympy's, which would take int() of it
    _field: GF
    _data: bytes

    def __init__(self, *_: object) -> None:
        raise TypeError(
            "you cannot call this class. Make an element with its field, as in GF(7)(3)."
        )

    def parent(self) -> GF:
        """Returns the field that this element belongs to."""
        return self._field

    def to_integer(self) -> int:
        """Returns the integer whose digits in base p are the coefficients of this element."""
        return self._field._context.decode(self._data)[0]

    def list(self) -> builtins.list[FieldElement]:
        """Returns the coefficients of 1, t, ..., t^(n-1), as elements of GF(p)."""
        p, n = self._field._p, self._field._degree
        return [*map(GF(p).from_integer, digits_of(self.to_integer(), p, n))]

    def frobenius(self, k: SupportsIndex = 1) -> FieldElement:
        """Returns this element to the power p^k."""
        data = self._data
        for _ in range(integer(k, "k") % self._field._degree):
            data = self._field._context.frobenius(data)
            stop_if_asked()
        return self._field._element(data)

    def is_zero(self) -> bool:
        """Tells whether this element is zero."""
        return not self

    def is_square(self) -> bool:
        """Tells whether this element has a square root in its field."""
        return self._any_root() is not None

    def trace(self) -> FieldElement:
        """Returns the sum of the conjugates of this element, as an element of GF(p)."""
        if self._field._degree == 1:
            return self
        if self._field._p == 2:
            return GF(2)((self.to_integer() & self._field._trace_mask()).bit_count())
        total = self
        for _ in range(self._field._degree - 1):
            total = total.frobenius() + self
        return _prime_field(self._field._p)(total.to_integer())

    def sqrt(self) -> FieldElement:
        """Returns the square root with the smaller `to_integer()`.

        It raises a `ValueError` if the element is not a square.
        """
        root = self._any_root()
        if root is None:
            raise ValueError(f"{shown(self)} is not a square in {shown(self._field)}")
        return min(root, -root, key=type(root).to_integer)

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
        if not is_constant(other):
            return NotImplemented
        return self * ~(other if isinstance(other, FieldElement) else self._field(other))

    def __rtruediv__(self, other: object) -> FieldElement:
        return ~self * other if is_constant(other) else NotImplemented

    def __pow__(self, exponent: SupportsIndex) -> FieldElement:
        n = scalar(exponent, "an exponent")
        if n < 0:
            return (~self) ** -n
        if n < 2:
            return self if n else self._field(1)
        n = (n - 1) % (self._field.order() - 1) + 1
        return self._field._element(self._field._context.power(self._data, n))

    def __eq__(self, other: object) -> bool:
        if type(other) is FieldElement and other._field is self._field:
            return self._data == other._data
        if isinstance(other, FieldElement):
            if self._field._extends(other._field) or other._field._extends(self._field):
                return self.to_integer() == other.to_integer()
            return self._data == other._data and self._field == other._field
        is_whole = isinstance(other, (int, numbers.Integral))  # the first is quick to test
        return self == self._field(other) if is_whole else NotImplemented

    def __hash__(self) -> int:
        return hash(self.to_integer())

    def __bool__(self) -> bool:
        return any(self._data)

    def __int__(self) -> int:
        return self.to_integer()

    def __repr__(self) -> str:
        return as_text(self.to_integer(), self._field._p)

    def __reduce__(self) -> Recipe:
        return recipe(self._field, "from_integer", self.to_integer())

    def _repr_latex_(self) -> str:
        return f"${latex(self)}$"

    @property
    def _sympy_(self) -> Callable[[], NoReturn]:
        """Without this hook sympy takes int(), which is the value only in the prime field."""
        if self.to_integer() < self._field._p:
            raise AttributeError("_sympy_")
        return lambda: refuse_sympy(
            self, f"sympy has no field {shown(self._field)}; list() gives the coordinates"
        )

    def _apply(self, op: int, a: object, b: object) -> FieldElement:
        other, field = b if a is self else a, self._field
        if (
            type(a) is type(b) is FieldElement  # the usual case, which needs no conversion
            and a._field is b._field
            and (result := field._context.apply(op, a._data, b._data))
        ):
            element = object.__new__(FieldElement)
            element._field, element._data = field, result
            return element
        if not is_constant(other):
            return NotImplemented  # type: ignore[no-any-return]
        if isinstance(other, FieldElement) and other._field is not field:
            if other._field._extends(field):
                field = other._field
            elif not field._extends(other._field):  # any other embedding is a choice
                field._require_same(other._field)
        if (result := field._context.apply(op, field(a)._data, field(b)._data)) is None:
            raise ZeroDivisionError(f"zero has no inverse in {shown(field)}")
        return field._element(result)

    def _any_root(self) -> FieldElement | None:
        root = self._field._context.sqrt(self._data)
        return None if root is None else self._field._element(root)


class PrimeFieldElement(FieldElement):
    """An element of GF(p) for an odd p. You can mix it with integers."""

    # It holds an integer, since one operation on integers is quicker than a call into the core.
    __slots__ = ("_value",)
    _value: int

    @property
    def _data(self) -> bytes:  # type: ignore[override]
        field = self._field
        assert field._units
        return (self._value * field._units[0] % field._p).to_bytes(field._context.size, "little")

    def to_integer(self) -> int:
        return self._value

    def _operand(self, other: object) -> int | None:
        """Returns the integer of an operand that needs no conversion, or else None."""
        if type(other) is PrimeFieldElement:
            return other._value if other._field is self._field else None
        return other if type(other) is int else None

    def __add__(self, other: object) -> FieldElement:
        b = self._operand(other)
        return super().__add__(other) if b is None else self._field._residue(self._value + b)

    def __sub__(self, other: object) -> FieldElement:
        b = self._operand(other)
        return super().__sub__(other) if b is None else self._field._residue(self._value - b)

    def __mul__(self, other: object) -> FieldElement:
        b = self._operand(other)
        return super().__mul__(other) if b is None else self._field._residue(self._value * b)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> FieldElement:
        return self._field._residue(-self._value)

    def __invert__(self) -> FieldElement:
        if not self._value:
            return super().__invert__()  # which raises
        return self._field._residue(int(gmpy2.invert(self._value, self._field._p)))

    def __eq__(self, other: object) -> bool:
        b = self._operand(other)
        return super().__eq__(other) if b is None else self._value == b % self._field._p

    def __hash__(self) -> int:
        return hash(self._value)

    def __bool__(self) -> bool:
        return self._value != 0


def is_constant(value: object) -> bool:
    """Whether arithmetic takes the value as a field element."""
    return isinstance(value, (FieldElement, int)) or (
        (hasattr(value, "__index__") or isinstance(value, numbers.Rational))
        and not getattr(value, "ndim", 0)  # numpy's arrays all have __index__
    )
