"""Cantor's algorithm on models of even degree (Galbraith, Harrison and Mireles Morales 2008)."""

from collections.abc import Iterable, Iterator
from itertools import product

from hecc.reference._cantor import Divisor, Ideals
from hecc.reference._fields import Field, multiple
from hecc.reference._polynomials import Polynomial, trim

Triple = tuple[Polynomial, Polynomial, int]


class EvenJacobian:
    """The divisor classes of a smooth curve y^2 + h y = f, with max(deg f, 2 deg h) = 2g + 2.

    A class is a triple (u, v, n). On a split model, `slope` is the limit of y/x^(g+1) at inf+, and
    n is as hecc's divisors have it. On an inert model, `slope` is None and n is 0. There a class of
    odd genus has many triples, so compare classes with `same`.
    """

    def __init__(
        self, field: Field, f: Iterable[int], h: Iterable[int] = (), slope: int | None = None
    ) -> None:
        self._ideals = Ideals(field, f, h)
        self.ring, self.f, self.h = self._ideals.ring, self._ideals.f, self._ideals.h
        if (degree := max(len(self.f) - 1, 2 * len(self.h) - 2)) % 2:
            raise ValueError(f"the curve must have an even degree; got f = {self.f}, h = {self.h}")
        self.genus, self.is_split = degree // 2 - 1, slope is not None
        self._half = (self.genus + 1) // 2 if self.is_split else 0
        self.weight = self.genus if self.is_split else self.genus + self.genus % 2
        """The largest degree of a reduced u."""
        self.zero: Triple = ((1,), (), self._half)
        self.branches = () if slope is None else self._branches(slope)
        """The polynomial parts of y at inf+ and at inf-."""

    def _branches(self, slope: int) -> tuple[Polynomial, ...]:
        R, y = self.ring, trim((*[0] * (self.genus + 1), slope))
        while step := R.div(self._ideals.norm(y), R.add(R.add(y, y), self.h)):  # Newton's method
            y = R.add(y, step)
        return y, R.neg(R.add(y, self.h))

    def _is_reduced(self, degree: int, n: int) -> bool:
        if self.is_split:
            return 0 <= n <= self.genus - degree
        return degree <= self.weight and degree % 2 == n == 0

    def contains(self, divisor: Triple) -> bool:
        """Tells whether (u, v, n) is a reduced triple."""
        u, v, n = divisor
        return self._ideals.contains((u, v)) and self._is_reduced(len(u) - 1, n)

    def reduce(self, divisor: Triple) -> Triple:
        """Returns the reduced triple of a class. On an inert model, deg u must be even.

        Each step takes a function y - w through the divisor's points. On a split model, w is as
        near as it can be to one branch, and n changes by the pole of that function at inf+.
        """
        R, (u, v, n) = self.ring, divisor
        while len(u) - 1 > self.weight or (self.is_split and not self._is_reduced(len(u) - 1, n)):
            near = self.branches[n < 0] if self.is_split else ()
            w = R.sub(near, R.mod(R.sub(near, v), u))
            other = R.monic(R.div(self._ideals.norm(w), u))
            if self.is_split:
                gap = R.sub(self.branches[0], w)
                n += len(gap) - len(other) if gap else len(u) - self.genus - 2
            u, v = self._ideals.opposite((other, w))
        return u, v, n

    def neg(self, divisor: Triple) -> Triple:
        """Returns the opposite of a class."""
        u, v, n = divisor
        opposite = 2 * self._half - n - (len(u) - 1) if self.is_split else 0
        return self.reduce((*self._ideals.opposite((u, v)), opposite))

    def add(self, first: Triple, second: Triple) -> Triple:
        """Returns the sum of two classes. Two opposite points count as inf+ and inf-."""
        u, v = self._ideals.compose(first[:2], second[:2])
        cancelled = (len(first[0]) + len(second[0]) - len(u) - 1) // 2
        n = first[2] + second[2] + cancelled - self._half if self.is_split else 0
        return self.reduce((u, v, n))

    def same(self, first: Triple, second: Triple) -> bool:
        """Tells whether two triples stand for one class."""
        return first == second or self.add(first, self.neg(second)) == self.zero

    def mul(self, k: int, divisor: Triple) -> Triple:
        """Returns k times a class, by doubling and adding."""
        return multiple(abs(k), self.neg(divisor) if k < 0 else divisor, self.zero, self.add)

    def __iter__(self) -> Iterator[Triple]:
        """Gives every reduced triple. Use it only for tiny groups."""
        pairs: Iterable[Divisor] = self._ideals.up_to(self.weight)
        for (u, v), n in product(pairs, range(self.genus + 1)):
            if self._is_reduced(len(u) - 1, n):
                yield u, v, n
