"""Adding divisors over the real numbers, in floating point, for pictures."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.polynomial import Polynomial

Point = tuple[float, float]
_TINY = 1e-9


class Cut(NamedTuple):
    """The curve y = above/below, and the x of the further points at which it meets y^2 = f."""

    above: Polynomial
    below: Polynomial
    further: Collection[complex]


def _branch(f: Polynomial, point: Point, terms: int) -> Polynomial:
    """The Taylor series of y in x - x0."""
    x, y = point
    shifted, series = f(Polynomial([x, 1])), Polynomial([y])
    for k in range(1, terms):
        series += (
            Polynomial.basis(k) * (shifted - series**2).deriv(k)(0) / math.factorial(k) / (2 * y)
        )
    return series


def cut_through(f: Polynomial, points: Sequence[Point]) -> Cut:
    """Returns the curve through 2g points, with a pole of order 3g at infinity. It touches at a
    repeated point."""
    g = len(points) // 2
    counts = Counter(points)
    if any((x, -y) in counts and (y or counts[x, y] > 1) for x, y in counts):
        raise ValueError("two of the points are opposite, so they cancel and leave nothing to draw")
    split, rows = 3 * g // 2 + 1, []
    for point, count in counts.items():
        x, y = Polynomial([point[0], 1]), _branch(f, point, count)
        basis = [x**i for i in range(split)] + [-y * x**i for i in range(2 * g + 1 - split)]
        rows += [[term.deriv(k)(0) for term in basis] for k in range(count)]
    kernel = np.linalg.svd(np.array(rows))[2][-1]
    above, below = Polynomial(kernel[:split]), Polynomial(kernel[split:])
    rest = (above**2 - below**2 * f) // Polynomial.fromroots([x for x, _ in points])
    further = rest.trim(_TINY * max(map(abs, rest))).roots().astype(complex)
    if any(abs(below(x)) < _TINY for x in further):
        raise ValueError("the curve through these points has a vertical line as a part; move one")
    return Cut(above, below, further)
