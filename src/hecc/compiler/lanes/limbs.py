"""Numbers modulo p in the limbs of a vector lane, and what one step can do with them."""

import math
from fractions import Fraction
from itertools import pairwise

from hecc.compiler.bounds import REDUCED, UNIT, Bounds
from hecc.compiler.sums import Machine, Product, Sum

RADIX = 52
_SPARE_BITS = 4
_LEADING_BITS = 30  # of p, from which a trim estimates its quotient
_TRIMMED = Bounds(0, UNIT + UNIT // 64)
_HEAVIEST = 2**10  # the most limbs of 52 bits that add up in one signed word, with room to spare
_LARGEST_FACTOR = 64


def limbs_of(n: int, count: int, radix: int = RADIX) -> list[int]:
    """Splits a number into limbs. The last limb takes all that is left."""
    lower = [n >> radix * i & (1 << radix) - 1 for i in range(count - 1)]
    return [*lower, n >> radix * (count - 1)]


def ordered_products(total: Sum) -> list[tuple[Product, int]]:
    """Sorts by falling size of the factor, with few changes of sign. Only the first can run as a
    squaring."""
    return sorted(total.products.items(), key=lambda x: (-abs(x[1]), x[1] > 0, len({*x[0]})))


class LaneField(Machine):
    """GF(p) with one element in each lane. A step trims its result only if the bound would
    otherwise be too large."""

    def __init__(self, p: int) -> None:
        self.p, bits = p, p.bit_length()
        self.limbs = 1 if bits <= RADIX else -(-(bits + _SPARE_BITS) // RADIX)
        self.R = 1 << RADIX * self.limbs
        self.room = Fraction(self.R, p)
        self.is_tight = p > self.R >> _SPARE_BITS
        """Whether p leaves no spare bits in one limb. Every value is then brought below p, which
        is quicker than a second limb."""
        if not self.is_tight:  # a factor is below R/2, so Montgomery's trick stays below 2p
            self.factor = Bounds.below(min(math.isqrt(4 * self.R // p), 64))
            self.inverse = Bounds.below(2)
            self.resting = Bounds(0, max(self.inverse.high, self.factor.high // 8))

    def is_small(self, factor: int) -> bool:
        return abs(factor) <= _LARGEST_FACTOR

    def sum_bounds(self, total: Sum) -> Bounds:
        """The reduction adds up to p, and that takes the last factor."""
        bounds = total.bounds(self.room)
        return bounds.plus(REDUCED, ordered_products(total)[-1][1]) if total.products else bounds

    def fits(self, total: Sum) -> bool:
        sizes = sorted(map(abs, total.products.values()))
        weight = 2 * self.limbs * sum(sizes + sizes[:1]) + sum(map(abs, total.summands.values()))
        divides = all(larger % smaller == 0 for smaller, larger in pairwise(sizes))
        largest = Bounds.below(2**10 if self.is_tight else 2**13)  # before a trim
        is_short = self.sum_bounds(total).lifted().is_within(largest)
        return divides and weight <= _HEAVIEST and is_short

    def _untrimmed(self, total: Sum) -> Bounds:
        bounds = self.sum_bounds(total).lifted()
        return bounds.halved() if total.is_halved else bounds

    def trims(self, total: Sum, result: Bounds) -> bool:
        """With spare bits, a sum that is not trimmed is below twice the limit, and so below R."""
        return not self._untrimmed(total).is_within(Bounds.below(2) if self.is_tight else result)

    def result_bounds(self, total: Sum, limit: Bounds) -> Bounds:
        if self.is_tight:
            return REDUCED
        if self.trims(total, limit):
            return _TRIMMED.halved() if total.is_halved else _TRIMMED
        return self._untrimmed(total)

    def as_c(self) -> dict[str, int | list[int]]:
        """The members of hecc_lane_field.

        A trim sees a value below 2^13 p, and takes its leading part t, which is below 2^43. Pending
        carries move t by less than the margin, so t is at most 2^13 too small. That loses 2^-16
        of the quotient, and the rounding of the reciprocal loses 2^-9.
        """
        dropped, top = max(self.p.bit_length() - _LEADING_BITS, 0), RADIX * (self.limbs - 1)
        return {
            "limbs": self.limbs,
            "p": limbs_of(self.p, self.limbs),
            "minus_p": limbs_of(self.R - self.p, self.limbs),
            "p_inverse": pow(self.p, -1, 1 << RADIX),
            "up": max(top - dropped, 0),
            "down": max(dropped - top, 0),
            "rest": min(dropped - top + RADIX, 63),
            "margin": 1 << 12,
            "reciprocal": (1 << RADIX + dropped) // self.p,
        }
