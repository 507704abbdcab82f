"""Polynomials in one variable over a finite field."""

from __future__ import annotations

import builtins
from collections.abc import Iterator
from typing import TYPE_CHECKING, NoReturn, SupportsIndex, cast, overload

from hecc._runtime.checks import (
    MAX_DEGREE,
    as_list,
    integer,
    one_of,
    refuse_sympy,
    scalar,
    shown,
    wrong_type,
)
from hecc._runtime.native import lib
from hecc._runtime.pickling import Recipe, recipe
from hecc.fields.context import USUAL, VARIANTS, Arithmetic, forcing
from hecc.fields.expression import Expression, is_written
from hecc.fields.field import GF, FieldElement, is_constant
from hecc.fields.long_polynomials import LEAST_DEGREE, ask_flint, is_for_flint
from hecc.fields.prime_factors import is_irreducible, linear_factors, prime_factors
from hecc.fields.symbolic import sympy_poly
from hecc.fields.typesetting import latex

if TYPE_CHECKING:
    import sympy

_HALF_GCD_FROM = 4096  # terms; `hecc tune` measures only up to the degrees of a curve
_HALF_GCD = Arithmetic(forced=(("half_gcd", 256),))


def _limit_degree(degree: int) -> None:
    if degree > MAX_DEGREE:
        raise ValueError(f"the degree of a polynomial may be at most 2^18; got {shown(degree)}")


def require_field(field: object, *values: object) -> GF:
    """Returns the given field, or else that of the first polynomial or element among the values."""
    if field is None:
        for value in values:
            for item in value if isinstance(value, list | tuple) else [value]:
                if isinstance(item, Poly | FieldElement):
                    return item._field
        raise TypeError(
            f"hecc cannot tell the field of {shown(values[0])}. Give it, as in field=GF(101)."
        )
    if not isinstance(field, GF):
        raise wrong_type("field", "a GF", field)
    return field


class Poly:
    """A polynomial in x over a finite field.

    Give its coefficients from the lowest degree, or give it as text or as a sympy expression.

    >>> F = GF(101)
    >>> Poly([7, 1, 0, 3], F) == Poly("3x^3 + x + 7", F)
    True
    >>> divmod(polygen(F)**2 + 1, polygen(F) - 1)
    (x + 1, 2)
    """

    __slots__ = ("_data", "_field")
    __array_ufunc__ = None
    _iterable = False  # sympy would read the coefficients from the highest degree
    _field: GF
    _data: bytes

    def __new__(cls, coefficients: object, field: GF | None = None) -> Poly:
        if type(coefficients) is Poly and coefficients._field is field:  # as in most arithmetic
            return coefficients
        if type(coefficients) is FieldElement and field in (None, coefficients._field):
            return cls._trimmed(coefficients._field, coefficients._data)
        coefficients = as_list(coefficients)
        field = require_field(field, coefficients)
        if isinstance(coefficients, Poly):
            field._require_same(coefficients._field)
            return coefficients
        if isinstance(coefficients, list | tuple):
            _limit_degree(len(coefficients) - 1)
            return cls._trimmed(field, field._encode(coefficients))
        if is_written(coefficients):
            (written := Expression(coefficients, field)).require_clear_variable()
            return Poly(written.value(polygen(field)), field)
        if is_constant(coefficients):
            return cls._trimmed(field, field(coefficients)._data)
        raise wrong_type("a polynomial", "a Poly, a list, text or a sympy expression", coefficients)

    def base_ring(self) -> GF:
        """Returns the field of the coefficients."""
        return self._field

    def degree(self) -> int:
        """Returns the degree. The zero polynomial has the degree -1."""
        return len(self._data) // self._field._context.size - 1

    def list(self) -> builtins.list[FieldElement]:
        """Returns the coefficients, from the constant term to the leading one."""
        return [self[i] for i in range(self.degree() + 1)]

    def leading_coefficient(self) -> FieldElement:
        """Returns the coefficient of the highest power of x."""
        return self[max(self.degree(), 0)]

    def is_zero(self) -> bool:
        """Tells whether this is the zero polynomial."""
        return not self._data

    def monic(self) -> Poly:
        """Returns this polynomial divided by its leading coefficient."""
        return self / self.leading_coefficient()

    def derivative(self) -> Poly:
        """Returns the derivative with respect to x."""
        if self._field._degree == 1:  # integers are much quicker than elements
            terms = [i * c % self._field._p for i, c in enumerate(self._integers())]
            return self._trimmed(self._field, self._field._context.encode(terms[1:]))
        return Poly([i * c for i, c in enumerate(self.list())][1:], self._field)

    def gcd(self, other: object) -> Poly:
        """Returns the monic greatest common divisor of the two polynomials."""
        b = Poly(other, self._field)
        if not b:
            return self.monic() if self else self
        return self._apply(lib.HECC_POLY_GCD, self, b)

    def xgcd(self, other: object, algorithm: str = "automatic") -> tuple[Poly, Poly, Poly]:
        """Returns (d, s, t), where d is the monic gcd and `d = s * self + t * other`.

        The algorithm is "euclid", "pseudo-division" or "half-gcd". All three give the same result.
        """
        one_of(algorithm, ["automatic", *VARIANTS["xgcd"]], "algorithm")
        b = Poly(other, self._field)
        if not b:
            return self.gcd(b), Poly(~self.leading_coefficient()) if self else self, b
        s = self._apply(lib.HECC_POLY_COFACTOR, self, b, Arithmetic(forced=forcing(xgcd=algorithm)))
        t, d = divmod(s * self, b)
        return (d, s, -t) if d else (b.monic(), s, Poly(~b.leading_coefficient()))

    def resultant(self, other: object) -> FieldElement:
        """Returns the resultant, which is zero exactly if the two have a common root."""
        a, b = self, Poly(other, self.base_ring())
        if a and b.degree() == 0:
            return b[0] ** a.degree()
        total = self.base_ring()(int(bool(a and b)))
        while a and b.degree() > 0:
            rest = a % b
            sign = (-1) ** (a.degree() * b.degree())
            total *= sign * b.leading_coefficient() ** (a.degree() - max(rest.degree(), 0))
            a, b = b, rest
        return total * b[0] ** max(a.degree(), 0)

    def discriminant(self) -> FieldElement:
        """Returns the discriminant, which is zero exactly if the polynomial has a multiple root."""
        if (n := self.degree()) < 1:
            raise ValueError(f"a constant has no discriminant; got {shown(self)}")
        slope = self.derivative()
        scale = self.leading_coefficient() ** (n - 2 - slope.degree())
        value = self.resultant(slope) * scale
        return -value if n // 2 % 2 else value

    def roots(self) -> builtins.list[tuple[FieldElement, int]]:
        """Returns the roots in the field as pairs (root, multiplicity), by rising `to_integer()`.

        >>> Poly("(x - 3)^2 (x - 1) (x^2 + 1)", GF(7)).roots()
        [(1, 1), (3, 2)]
        """
        if not self:
            raise ValueError("every element of the field is a root of the zero polynomial")
        roots = [(-prime[0], multiplicity) for prime, multiplicity in linear_factors(self)]
        return sorted(roots, key=lambda pair: pair[0].to_integer())

    def factor(self) -> builtins.list[tuple[Poly, int]]:
        """Returns the monic irreducible factors as pairs (factor, multiplicity), by rising degree.

        The polynomial is the product of these factors and of its `leading_coefficient()`.

        >>> Poly("2 (x - 3)^2 (x^2 + 1)", GF(7)).factor()
        [(x + 4, 2), (x^2 + 1, 1)]
        """
        if not self:
            raise ValueError("the zero polynomial has no factorisation")
        return sorted(prime_factors(self), key=lambda pair: (pair[0].degree(), pair[0]._integers()))

    def is_irreducible(self) -> bool:
        """Tells whether the polynomial is not constant, and has no proper factor."""
        return self.degree() > 0 and is_irreducible(self)

    def to_sympy(self) -> sympy.Poly:
        """Returns this polynomial as a `sympy.Poly` in x, modulo p.

        sympy has no GF(p^n). Over such a field, the result is a polynomial in x and t.
        """
        return sympy_poly(self._field, [self._integers()])

    def __getitem__(self, index: SupportsIndex) -> FieldElement:
        """Returns the coefficient of x^index."""
        i, size = integer(index, "an index"), self._field._context.size
        if i < 0:
            raise IndexError(f"an index is a degree, and must not be negative; got {shown(i)}")
        return self._field._element(self._data[i * size : (i + 1) * size] or bytes(size))

    def __iter__(self) -> Iterator[FieldElement]:
        return iter(self.list())

    @overload
    def __call__(self, argument: Poly) -> Poly: ...  # type: ignore[overload-overlap]

    @overload
    def __call__(self, argument: object) -> FieldElement: ...

    def __call__(self, argument: object) -> Poly | FieldElement:
        """Returns the value at a field element, or the composition with another polynomial."""
        inner = Poly(argument if isinstance(argument, Poly) else self._field(argument), self._field)
        result = self._apply(lib.HECC_POLY_COMPOSE, self, inner)
        return result if isinstance(argument, Poly) else result[0]

    def __add__(self, other: object) -> Poly:
        return self._apply(lib.HECC_POLY_ADD, self, other)

    def __sub__(self, other: object) -> Poly:
        return self._apply(lib.HECC_POLY_SUB, self, other)

    def __rsub__(self, other: object) -> Poly:
        return self._apply(lib.HECC_POLY_SUB, other, self)

    def __neg__(self) -> Poly:
        return 0 - self

    def __mul__(self, other: object) -> Poly:
        return self._apply(lib.HECC_POLY_MUL, self, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, constant: object) -> Poly:
        """Divides by a constant. To divide by a polynomial, use `//` and `%`."""
        return self * ~self._field(constant) if is_constant(constant) else NotImplemented

    def __floordiv__(self, other: object) -> Poly:
        return self._apply(lib.HECC_POLY_QUOTIENT, self, other)

    def __mod__(self, other: object) -> Poly:
        return self._apply(lib.HECC_POLY_REMAINDER, self, other)

    def __divmod__(self, other: object) -> tuple[Poly, Poly]:
        if (quotient := self.__floordiv__(other)) is NotImplemented:
            return NotImplemented
        return quotient, self - quotient * other

    def __pow__(self, exponent: SupportsIndex, modulus: object = None) -> Poly:
        """Raises to a power. With a modulus, as in `pow(f, -1, m)`, the exponent may be
        negative."""
        n = scalar(exponent, "an exponent")
        if modulus is not None:
            return self._power_mod(n, Poly(modulus, self._field))
        if self.degree() < 1:
            return Poly(self[0] ** n)
        if n < 0:
            raise ValueError(f"the exponent of a polynomial must not be negative; got {shown(n)}")
        _limit_degree(self.degree() * n)
        size = self._field._context.size
        if not any(self._data[:-size]):  # a monomial, as most terms that people type are
            return self._of(
                self._field,
                bytes(self.degree() * n * size) + (self.leading_coefficient() ** n)._data,
            )
        result = Poly(1, self._field)
        for bit in bin(n)[2:]:
            result = result * result * self if bit == "1" else result * result
        return result

    def __xor__(self, exponent: object) -> NoReturn:
        raise TypeError("in Python a power is x**5, not x^5; ^ works only inside text")

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Poly):
            return self._data == other._data and self._field == other._field
        return self.degree() < 1 and self[0] == other

    def __hash__(self) -> int:
        return hash(self[0]) if self.degree() < 1 else hash(tuple(self._integers()))

    def __bool__(self) -> bool:
        return bool(self._data)

    def __repr__(self) -> str:
        terms = []
        for degree, c in reversed([*enumerate(self.list())]):
            power = "" if degree == 0 else "x" if degree == 1 else f"x^{degree}"
            factor = f"({c})" if " + " in str(c) else str(c)
            if c:
                terms.append(f"{factor}*{power}" if power and c != 1 else power or str(c))
        return " + ".join(terms) or "0"

    def __reduce__(self) -> Recipe:
        return recipe(None, "Poly", self.list(), self._field)

    def _repr_latex_(self) -> str:
        return f"${latex(self)}$"

    def _sympy_(self) -> NoReturn:
        refuse_sympy(self, "for a polynomial f, use f.to_sympy()")

    def _integers(self) -> builtins.list[int]:
        return self._field._context.decode(self._data)

    def _operand(self) -> tuple[bytes, int]:
        """Returns the coefficients and their number, as the core takes a polynomial."""
        return self._data, self.degree() + 1

    @staticmethod
    def _of(field: GF, data: bytes) -> Poly:
        poly = object.__new__(Poly)
        poly._field, poly._data = field, data
        return poly

    @staticmethod
    def _trimmed(field: GF, data: bytes) -> Poly:
        return Poly._of(field, field._context.trimmed(data))

    def _apply(
        self, op: int, first: object, second: object, arithmetic: Arithmetic | None = None
    ) -> Poly:
        other = second if first is self else first
        if not (isinstance(other, Poly) or is_constant(other)):
            return NotImplemented  # type: ignore[no-any-return]
        field = self._field
        if not (type(other) is Poly and other._field is field):
            first, second = Poly(first, field), Poly(second, field)
        size = field._context.size
        a, b = [(x._data, len(x._data) // size) for x in cast("list[Poly]", (first, second))]
        room = a[1] + b[1]
        if op == lib.HECC_POLY_MUL:
            _limit_degree(room - 2)
        elif op == lib.HECC_POLY_COMPOSE:
            _limit_degree(max(a[1] - 1, 0) * (b[1] - 1))
            room = a[1] * max(b[1], 1)
        elif not b[1] and op not in (lib.HECC_POLY_ADD, lib.HECC_POLY_SUB):
            raise ZeroDivisionError("division by the zero polynomial")
        if min(a[1], b[1]) > LEAST_DEGREE and arithmetic in (None, USUAL):
            if (result := _by_flint(op, Poly(first, field), Poly(second, field))) is not None:
                return result
            arithmetic = _HALF_GCD if min(a[1], b[1]) > _HALF_GCD_FROM else None
        context = field._context_for(arithmetic) if arithmetic else field._context
        if (data := context.poly_apply(op, room, a[0], b[0])) is None:
            raise ZeroDivisionError(f"{shown(first)} has no inverse modulo {shown(second)}")
        return self._of(field, data)

    def _ask_flint(self, operation: str, *operands: Poly | int) -> builtins.list[Poly]:
        """Of this polynomial, only the field counts."""
        plain = (a._data if isinstance(a, Poly) else a for a in operands)
        return [self._of(self._field, data) for data in ask_flint(operation, self._field, *plain)]

    def _power_mod(self, n: int, modulus: Poly) -> Poly:
        if not modulus:
            raise ZeroDivisionError("the modulus must not be the zero polynomial")
        base = self._apply(lib.HECC_POLY_INVERSE, self, modulus) if n < 0 else self
        context, degree = self._field._context, modulus.degree()
        if degree >= LEAST_DEGREE and is_for_flint(self._field, n.bit_length() * degree**2):
            return self._ask_flint("power", abs(n), base % modulus, modulus)[0]
        return self._of(self._field, context.power_mod(base._data, abs(n), modulus._data))

    def _trace_mod(self, terms: int, modulus: Poly, tau: Poly | None = None) -> Poly:
        """In characteristic 2: a + a^2 + a^4 + ..., or with tau a root; see hecc_poly_trace_mod."""
        operands = self._data, tau._data if tau else b"", terms, modulus._data
        return self._of(self._field, self._field._context.trace_mod(*operands))


def _by_flint(op: int, a: Poly, b: Poly) -> Poly | None:
    """Returns the result of an operation of the core, or None if the core is quick enough."""
    field, (shorter, longer) = a._field, sorted((a.degree(), b.degree()))
    if op == lib.HECC_POLY_MUL and is_for_flint(field, longer * shorter**0.585):  # Karatsuba's
        return a._ask_flint("product", a, b)[0]
    if op in (lib.HECC_POLY_QUOTIENT, lib.HECC_POLY_REMAINDER):
        steps = a.degree() - b.degree()
        if steps >= LEAST_DEGREE and is_for_flint(field, steps * b.degree()):
            quotient, remainder = a._ask_flint("divmod", a, b)
            return quotient if op == lib.HECC_POLY_QUOTIENT else remainder
    if op == lib.HECC_POLY_GCD and is_for_flint(field, shorter * longer):
        return a._ask_flint("gcd", a, b)[0]
    if op in (lib.HECC_POLY_INVERSE, lib.HECC_POLY_COFACTOR) and is_for_flint(
        field, shorter * longer
    ):
        gcd, cofactor = a._ask_flint("xgcd", a, b)
        if op == lib.HECC_POLY_INVERSE and gcd != 1:
            raise ZeroDivisionError(f"{shown(a)} has no inverse modulo {shown(b)}")
        return cofactor % (b // gcd)
    return None


def polygen(field: GF) -> Poly:
    """Returns the polynomial x over a field."""
    return Poly([0, 1], field)
