"""The rings Z[zeta] for a root of unity zeta of order 3, 4, 5, 7 or 8. Each is Euclidean."""

import math
from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import product, zip_longest

from hecc.counting.cm_fields import Number, NumberField

_MINIMAL = {3: (1, 1, 1), 4: (1, 0, 1), 5: (1,) * 5, 7: (1,) * 7, 8: (1, 0, 0, 0, 1)}


def difference(a: Sequence[int], b: Sequence[int]) -> Number:
    return tuple(x - y for x, y in zip_longest(a, b, fillvalue=0))


class CyclotomicRing:
    def __init__(self, order: int) -> None:
        self.order, self.modulus = order, _MINIMAL[order]
        self.mul = NumberField(self.modulus).mul

    def product(self, factors: Sequence[Sequence[int]]) -> Number:
        return reduce(self.mul, factors, self.mul((1,), (1,)))

    def conjugate(self, a: Sequence[int], j: int) -> Number:
        """Returns a with zeta^j in the place of zeta."""
        image = [0] * self.order
        for i, c in enumerate(a):
            image[i * j % self.order] += c
        return self.mul(image, (1,))

    def units(self) -> list[Number]:
        """The roots of unity."""
        powers = ([*[0] * i, sign] for i in range(self.order) for sign in (1, -1))
        return [*dict.fromkeys(self.mul(power, (1,)) for power in powers)]

    def _other_conjugates(self, a: Sequence[int]) -> Number:
        others = (j for j in range(2, self.order) if math.gcd(j, self.order) == 1)
        return self.product([self.conjugate(a, j) for j in others])

    def norm(self, a: Sequence[int]) -> int:
        return self.mul(a, self._other_conjugates(a))[0]

    def remainder(self, a: Number, b: Number) -> Number:
        """Returns a remainder with a smaller norm than b. The quotient is the rounded one, or lies
        next to it."""
        others = self._other_conjugates(b)
        norm = self.mul(b, others)[0]
        nearest = [(2 * c + norm) // (2 * norm) for c in self.mul(a, others)]
        quotients = (difference(nearest, step) for step in product((0, 1, -1), repeat=len(b)))
        rests = (difference(a, self.mul(quotient, b)) for quotient in quotients)
        return next(rest for rest in rests if self.norm(rest) < norm)

    def gcd(self, first: Sequence[int], second: Sequence[int]) -> Number:
        return _gcd(self.order, self.product([first]), self.product([second]))


@lru_cache(maxsize=64)  # many curves share one prime
def _gcd(order: int, a: Number, b: Number) -> Number:
    ring = CyclotomicRing(order)
    while any(b):
        a, b = b, ring.remainder(a, b)
    return a
