"""Montgomery curves, Edwards curves and Kummer surfaces, each by its own textbook law."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product

from hecc.reference._fields import Field, multiple

Point = tuple[int | None, int | None]
"""A coordinate that is None is infinite."""


class _Curve:
    zero: Point

    def __init__(self, field: Field) -> None:
        self.field = field

    def _sum(self, *terms: int) -> int:
        return reduce(self.field.add, terms)

    def _product(self, *factors: int) -> int:
        return reduce(self.field.mul, factors)

    def _less(self, a: int, *terms: int) -> int:
        return self.field.add(a, self.field.neg(self._sum(*terms)))

    def _ratio(self, a: int, b: int) -> int | None:
        return self.field.mul(a, self.field.inv(b)) if b else None

    def add(self, first: Point, second: Point) -> Point:
        raise NotImplementedError

    def mul(self, k: int, point: Point) -> Point:
        """Returns k times a point for k >= 0, by doubling and adding."""
        return multiple(k, point, self.zero, self.add)


class MontgomeryCurve(_Curve):
    """The curve B y^2 = x^3 + A x^2 + x, with the law of chords and tangents."""

    zero: Point = (None, None)

    def __init__(self, field: Field, A: int, B: int) -> None:
        super().__init__(field)
        self.A, self.B = A, B

    def add(self, first: Point, second: Point) -> Point:
        """Returns the sum of two points."""
        (x1, y1), (x2, y2), times = first, second, self._product
        if x1 is None or y1 is None:
            return second
        if x2 is None or y2 is None:
            return first
        if x1 != x2:
            slope = self._ratio(self._less(y2, y1), self._less(x2, x1))
        else:
            rise = self._sum(*[times(x1, x1)] * 3, *[times(self.A, x1)] * 2, 1)
            slope = self._ratio(rise, times(self.B, self._sum(y1, y2)))
        if slope is None:
            return self.zero
        x = self._less(times(self.B, slope, slope), self.A, x1, x2)
        return x, self._less(times(slope, self._less(x1, x)), y1)

    def __iter__(self) -> Iterator[Point]:
        """Gives every point, by trying all pairs. Use it only for tiny fields."""
        yield self.zero
        times = self._product
        for x, y in product(range(self.field.order), repeat=2):
            if times(self.B, y, y) == self._sum(times(x, x, x), times(self.A, x, x), x):
                yield x, y


class EdwardsCurve(_Curve):
    """The curve a x^2 + y^2 = 1 + d x^2 y^2, with its points at infinity.

    For any two points, one of two addition laws gives the sum (Bernstein and Lange 2011).
    """

    zero: Point = (0, 1)

    def __init__(self, field: Field, a: int, d: int) -> None:
        super().__init__(field)
        self.a, self.d = a, d

    @staticmethod
    def _fractions(point: Point) -> list[int]:
        """Returns (X, Z, Y, T), where x = X/Z and y = Y/T."""
        return [part for value in point for part in ((1, 0) if value is None else (value, 1))]

    def add(self, first: Point, second: Point) -> Point:
        """Returns the sum of two points."""
        (X1, Z1, Y1, T1), (X2, Z2, Y2, T2) = self._fractions(first), self._fractions(second)
        times, plus, less = self._product, self._sum, self._less
        x1y2, x2y1 = times(X1, Y2, Z2, T1), times(X2, Y1, Z1, T2)
        x1y1, x2y2 = times(X1, Y1, Z2, T2), times(X2, Y2, Z1, T1)
        ax1x2, y1y2 = times(self.a, X1, X2, T1, T2), times(Y1, Y2, Z1, Z2)
        one, cross = times(Z1, Z2, T1, T2), times(self.d, X1, X2, Y1, Y2)
        xs = (plus(x1y2, x2y1), plus(one, cross)), (plus(x1y1, x2y2), plus(ax1x2, y1y2))
        ys = (less(y1y2, ax1x2), less(one, cross)), (less(x1y1, x2y2), less(x1y2, x2y1))
        return self._ratio(*next(filter(any, xs))), self._ratio(*next(filter(any, ys)))

    def __iter__(self) -> Iterator[Point]:
        """Gives every point, by trying all pairs. Use it only for tiny fields."""
        values = [*range(self.field.order), None]
        for x, y in product(values, repeat=2):
            XX, ZZ, YY, TT = (self._product(c, c) for c in self._fractions((x, y)))
            left = self._sum(self._product(self.a, XX, TT), self._product(YY, ZZ))
            if left == self._sum(self._product(ZZ, TT), self._product(self.d, XX, YY)):
                yield x, y


class KummerSurface:
    """The ladder of Gaudry (2007), for the squared theta constants (a, b, c, d)."""

    def __init__(self, field: Field, theta: Sequence[int]) -> None:
        self.field, self.zero = field, tuple(theta)

    def _hadamard(self, point: Sequence[int]) -> list[int]:
        F = self.field
        signs = "++++", "++--", "+-+-", "+--+"
        return [
            reduce(
                F.add, (c if sign == "+" else F.neg(c) for sign, c in zip(row, point, strict=True))
            )
            for row in signs
        ]

    def _sum(self, P: Sequence[int], Q: Sequence[int], difference: Sequence[int]) -> list[int]:
        F = self.field
        terms = zip(self._hadamard(P), self._hadamard(Q), self._hadamard(self.zero), strict=True)
        roots = self._hadamard([F.mul(F.mul(p, q), F.inv(dual)) for p, q, dual in terms])
        return [F.mul(F.mul(r, r), F.inv(c)) for r, c in zip(roots, difference, strict=True)]

    def mul(self, k: int, point: Sequence[int]) -> tuple[int, ...]:
        """Returns k times a point, for k >= 0 and a point with no zero coordinate.

        The result is scaled so that its last coordinate that is not zero is 1.
        """
        low, high = [*self.zero], [*point]
        for bit in bin(k)[2:]:
            middle = self._sum(low, high, point)
            if bit == "0":
                low, high = self._sum(low, low, self.zero), middle
            else:
                low, high = middle, self._sum(high, high, self.zero)
        factor = self.field.inv([c for c in low if c][-1])
        return tuple(self.field.mul(c, factor) for c in low)
