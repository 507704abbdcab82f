"""Bounds on values that are not fully reduced. Every back end proves its bounds with these."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

UNIT = 256  # bounds are whole numbers of p/UNIT, and are always rounded outwards


def _ceiling(a: int, b: int) -> int:
    return -(-a // b)


class Bounds(NamedTuple):
    """A value is at least low p/UNIT, and below high p/UNIT."""

    low: int
    high: int

    @classmethod
    def below(cls, multiple: int) -> Bounds:
        """Returns the bounds from 0 to below so many times p."""
        return cls(0, multiple * UNIT)

    def plus(self, other: Bounds, factor: int = 1) -> Bounds:
        """Returns the bounds of this value plus a multiple of the other."""
        least, most = sorted((factor * other.low, factor * other.high))
        return Bounds(self.low + least, self.high + most)

    def times(self, other: Bounds, room: Fraction) -> Bounds:
        """Returns the bounds of a product over R, where R is at least `room` times p."""
        assert self.low >= 0
        assert other.low >= 0
        return Bounds(0, _ceiling(self.high * other.high * room.denominator, UNIT * room.numerator))

    def halved(self) -> Bounds:
        """An odd value gains p before it is halved."""
        assert self.low >= 0
        return Bounds(0, _ceiling(self.high + UNIT, 2))

    @property
    def deficit(self) -> int:
        """The least multiple of p that makes the value non-negative."""
        return max(_ceiling(-self.low, UNIT), 0)

    def lifted(self) -> Bounds:
        """Returns the bounds after adding the `deficit`."""
        return Bounds(0, self.high + self.deficit * UNIT)

    @property
    def span(self) -> int:
        """The number of times that p fits between the multiples of p on either side."""
        return _ceiling(self.lifted().high, UNIT)

    @property
    def middle(self) -> int:
        """The least multiple of p that leaves less than itself, if it is taken off where it can."""
        return _ceiling(self.high, 2 * UNIT)

    def is_within(self, other: Bounds) -> bool:
        return other.low <= self.low and self.high <= other.high


ZERO = Bounds(0, 1)
REDUCED = Bounds.below(1)
