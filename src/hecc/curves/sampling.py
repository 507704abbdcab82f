"""Random Mumford pairs."""

import random
from collections.abc import Iterator

from hecc.curves.lifting import Lifts
from hecc.curves.model import Model
from hecc.fields.factor import factor, random_poly
from hecc.fields.poly import Poly

LARGEST_UNIFORM_GENUS = 6


def _random_monic(model: Model, max_degree: int, rng: random.Random) -> Poly:
    """Uniform among the monic polynomials up to a degree."""
    q = model.field.order()
    index, degree = rng.randrange((q ** (max_degree + 1) - 1) // (q - 1)), max_degree
    while index >= q**degree:
        index, degree = index - q**degree, degree - 1
    return random_poly(model.field, degree, rng, monic=True)


def uniform_pair(model: Model, rng: random.Random) -> tuple[Poly, Poly]:
    """A u has at most 2^g lifts. Draw u and a number below 2^g until the number names a lift."""
    while True:
        u, index = _random_monic(model, model.genus, rng), rng.getrandbits(model.genus)
        factors = list(factor(u))
        if index < 1 << len(factors) and index < (lifts := Lifts(model, u, factors)).count:
            return u, lifts[index]


def spread_summands(model: Model, rng: random.Random) -> Iterator[tuple[Poly, Poly]]:
    """Small random pairs whose sum is well spread, and can be any class.

    The places up to degree d generate the group once q^(d/2) >= 4g - 2 (by Weil's bound), and there
    is no limit to how many are drawn. Their degrees add up to 3g at least.
    """
    g, q = model.genus, model.field.order()
    degree = next(d for d in range(1, 64) if q**d >= (4 * g - 2) ** 2)
    total = 0
    while total < 3 * g + 16 or rng.getrandbits(1):
        u = _random_monic(model, degree, rng)
        if count := (lifts := Lifts(model, u)).count:
            total += max(u.degree(), 1)
            yield u, lifts[rng.randrange(count)]
