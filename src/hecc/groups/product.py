"""Products of two elliptic curves."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, SupportsIndex, overload

from hecc._runtime.checks import is_zero, shown, wrong_type
from hecc._runtime.pickling import Recipe, recipe
from hecc.counting import weil
from hecc.fields.field import GF, FieldElement
from hecc.groups.genus_one import GenusOneCurve, GenusOnePoint
from hecc.groups.typesetting import FrobeniusPolynomial

if TYPE_CHECKING:
    from hecc.groups.isogenies.isogeny import Isogeny

Factor = GenusOneCurve[GenusOnePoint]


@dataclass(frozen=True, eq=False)
class Pair:
    """An element of a product. `P, Q = R` gives its two points, and so do `R[0]` and `R[1]`.

    You can add, subtract and negate it, and multiply it by any integer.
    """

    _points: tuple[GenusOnePoint, GenusOnePoint]

    def parent(self) -> EllipticProduct:
        """Returns the product that this element belongs to."""
        return EllipticProduct(*(point.parent() for point in self))

    def is_zero(self) -> bool:
        """Tells whether both points are zero."""
        return not self

    def order(self, *, multiple: SupportsIndex | None = None) -> int:
        """Returns the least k > 0 for which `k * self` is zero. You may give a `multiple` of it."""
        return math.lcm(*(point.order(multiple=multiple) for point in self))

    def weil_pairing(self, other: Pair, n: SupportsIndex) -> FieldElement:
        """Returns the product of the Weil pairings on both factors."""
        if not isinstance(other, Pair):
            raise wrong_type("other", "an element of the same product", other)
        return self[0].weil_pairing(other[0], n) * self[1].weil_pairing(other[1], n)

    @overload
    def __getitem__(self, index: int) -> GenusOnePoint: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[GenusOnePoint, ...]: ...

    def __getitem__(self, index: int | slice) -> GenusOnePoint | tuple[GenusOnePoint, ...]:
        return self._points[index]

    def __iter__(self) -> Iterator[GenusOnePoint]:
        return iter(self._points)

    def __add__(self, other: Pair | int) -> Pair:
        if not isinstance(other, Pair):
            return self if is_zero(other) else NotImplemented
        return Pair((self[0] + other[0], self[1] + other[1]))

    __radd__ = __add__

    def __neg__(self) -> Pair:
        return Pair((-self[0], -self[1]))

    def __sub__(self, other: Pair) -> Pair:
        return self + -other if isinstance(other, Pair) else NotImplemented

    def __mul__(self, k: SupportsIndex) -> Pair:
        return Pair((self[0] * k, self[1] * k))

    __rmul__ = __mul__

    def __bool__(self) -> bool:
        return any(self._points)

    def __eq__(self, other: object) -> bool:
        return (
            self._points == other._points
            if isinstance(other, Pair)
            else is_zero(other) and not self
        )

    def __hash__(self) -> int:
        return hash(self._points) if self else 0

    def __repr__(self) -> str:
        return repr(self._points)

    def _repr_latex_(self) -> str:
        return rf"$\left({', '.join(point._repr_latex_().strip('$') for point in self)}\right)$"

    def __reduce__(self) -> Recipe:
        return recipe(self.parent(), "__call__", *self._points)


class EllipticProduct:
    """The product of two elliptic curves over one field. Its elements are pairs of points.

    >>> from hecc import GF, EllipticCurve
    >>> E = EllipticCurve(GF(23), [1, 1])
    >>> A = EllipticProduct(E, E)
    >>> 14 * A(E(9, 7), 0), A.order()
    (((4, 0), (0 : 1 : 0)), 784)
    """

    __slots__ = ("_factors",)

    def __init__(self, first: object, second: object) -> None:
        if not (isinstance(first, GenusOneCurve) and isinstance(second, GenusOneCurve)):
            wrong = second if isinstance(first, GenusOneCurve) else first
            raise wrong_type("each factor", "an elliptic curve in any model", wrong)
        if first.base_ring() != second.base_ring():
            raise ValueError(
                f"both curves must be over one field; got {shown(first.base_ring())} and "
                f"{shown(second.base_ring())}"
            )
        self._factors: tuple[Factor, Factor] = first, second

    def factors(self) -> tuple[Factor, Factor]:
        """Returns the two curves."""
        return self._factors

    def base_ring(self) -> GF:
        """Returns the field over which the curves are defined."""
        return self._factors[0].base_ring()

    def change_ring(self, field: GF) -> EllipticProduct:
        """Returns the product of the same curves over another field."""
        return EllipticProduct(*(curve.change_ring(field) for curve in self._factors))

    def zero(self) -> Pair:
        """Returns the neutral element."""
        return self(0, 0)

    def random_element(self, rng: random.Random | None = None) -> Pair:
        """Returns a pair of random points."""
        return self(*(curve.random_element(rng) for curve in self._factors))

    def order(self) -> int:
        """Returns the number of elements."""
        return math.prod(curve.order() for curve in self._factors)

    def frobenius_polynomial(self) -> list[int]:
        """Returns the product of the Frobenius polynomials of both curves."""
        return FrobeniusPolynomial(
            weil.product([curve.frobenius_polynomial() for curve in self._factors])
        )

    def isogeny(self, kernel: object) -> Isogeny:
        """Returns the (2^n, 2^n)-isogeny whose kernel has these two generators.

        Both must have the order 2^n, be independent, and have the Weil pairing 1.
        """
        from hecc.groups.isogenies.chains import chain_of  # slow to load

        return chain_of(self, kernel)

    def __call__(self, first: object, second: object) -> Pair:
        """Returns the pair of two points. Each may be 0, or lie over a subfield."""

        def point(curve: Factor, given: object) -> GenusOnePoint:
            if isinstance(given, GenusOnePoint):
                return curve._own(given)
            if not is_zero(given):
                raise wrong_type("each part", "a point of its curve, or 0", given)
            return curve.zero()

        return Pair((point(self._factors[0], first), point(self._factors[1], second)))

    def __contains__(self, element: object) -> bool:
        return isinstance(element, Pair) and element.parent() == self

    def __iter__(self) -> Iterator[Pair]:
        return map(Pair, itertools.product(*self._factors))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EllipticProduct) and self._factors == other._factors

    def __hash__(self) -> int:
        return hash(self._factors)

    def __repr__(self) -> str:
        return "Product of {} and {}".format(*self._factors)

    def _repr_latex_(self) -> str:
        return r"$({}) \times ({})$".format(
            *(curve._repr_latex_().strip("$") for curve in self._factors)
        )

    def __reduce__(self) -> Recipe:
        return recipe(None, "EllipticProduct", *self._factors)
