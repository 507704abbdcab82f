"""The group law of Cantor (1987), with Koblitz's (1989) terms for h."""

from collections.abc import Iterable, Iterator
from itertools import product

from hecc.reference._fields import Field, multiple
from hecc.reference._polynomials import Polynomial, PolynomialRing, trim

Divisor = tuple[Polynomial, Polynomial]


class Ideals:
    """The pairs (u, v) on a smooth curve y^2 + h y = f. Each stands for some affine points."""

    def __init__(self, field: Field, f: Iterable[int], h: Iterable[int]) -> None:
        self.ring, self.f, self.h = PolynomialRing(field), trim(f), trim(h)

    def norm(self, v: Polynomial) -> Polynomial:
        """Returns f - h v - v^2, which vanishes where the graph of v meets the curve."""
        R = self.ring
        return R.sub(self.f, R.mul(v, R.add(v, self.h)))

    def contains(self, divisor: Divisor) -> bool:
        u, v = divisor
        return u[-1:] == (1,) and len(v) < len(u) and not self.ring.mod(self.norm(v), u)

    def opposite(self, divisor: Divisor) -> Divisor:
        R, (u, v) = self.ring, divisor
        return u, R.mod(R.neg(R.add(v, self.h)), u)

    def up_to(self, degree: int) -> Iterator[Divisor]:
        """Gives every pair whose u has at most that degree, by trying all."""
        elements = range(self.ring.field.order)
        for weight in range(degree + 1):
            for v in map(trim, product(elements, repeat=weight)):
                norm = self.norm(v)
                for lower in product(elements, repeat=weight):
                    if not self.ring.mod(norm, (*lower, 1)):
                        yield (*lower, 1), v

    def compose(self, first: Divisor, second: Divisor) -> Divisor:
        """Puts the points of both divisors together, and removes each pair of opposite points."""
        R, (u1, v1), (u2, v2) = self.ring, first, second
        d1, e1, e2 = R.xgcd(u1, u2)
        d, c1, c2 = R.xgcd(d1, R.add(R.add(v1, v2), self.h))
        u = R.div(R.mul(u1, u2), R.mul(d, d))
        crossed = R.add(R.mul(R.mul(e1, u1), v2), R.mul(R.mul(e2, u2), v1))
        v = R.add(R.mul(c1, crossed), R.mul(c2, R.add(R.mul(v1, v2), self.f)))
        return u, R.mod(R.div(v, d), u)


class Jacobian:
    """The divisor classes of a smooth curve y^2 + h y = f, with deg f = 2g + 1 and deg h <= g."""

    zero: Divisor = ((1,), ())

    def __init__(self, field: Field, f: Iterable[int], h: Iterable[int] = ()) -> None:
        self.ring, self.f, self.h = PolynomialRing(field), trim(f), trim(h)
        self.genus = (len(self.f) - 1) // 2
        if len(self.f) % 2 or len(self.h) > self.genus + 1:
            raise ValueError(
                f"the curve must have deg f = 2g + 1 and deg h <= g; got f = {self.f}, h = {self.h}"
            )

    @property
    def _ideals(self) -> Ideals:
        return Ideals(self.ring.field, self.f, self.h)

    def contains(self, divisor: Divisor) -> bool:
        """Tells whether (u, v) is a reduced Mumford pair."""
        return len(divisor[0]) <= self.genus + 1 and self._ideals.contains(divisor)

    def neg(self, divisor: Divisor) -> Divisor:
        """Returns the opposite of a divisor."""
        return self._ideals.opposite(divisor)

    def compose(self, first: Divisor, second: Divisor) -> Divisor:
        """Puts the points of both divisors together, and removes each pair of opposite points."""
        return self._ideals.compose(first, second)

    def reduce(self, divisor: Divisor) -> Divisor:
        """Returns the equivalent divisor with at most g points.

        The graph of v meets the curve in the divisor's points and in some others. Each step
        replaces the divisor by the opposites of those others.
        """
        u, v = divisor
        while len(u) - 1 > self.genus:
            u, v = self.neg((self.ring.monic(self.ring.div(self._ideals.norm(v), u)), v))
        return u, v

    def add(self, first: Divisor, second: Divisor) -> Divisor:
        """Returns the sum of two divisors. It composes them, and then reduces the result."""
        return self.reduce(self.compose(first, second))

    def mul(self, k: int, divisor: Divisor) -> Divisor:
        """Returns k times a divisor, by doubling and adding."""
        return multiple(abs(k), self.neg(divisor) if k < 0 else divisor, self.zero, self.add)

    def __iter__(self) -> Iterator[Divisor]:
        """Gives every class, by trying all q^(2g) pairs. Use it only for tiny groups."""
        return self._ideals.up_to(self.genus)
