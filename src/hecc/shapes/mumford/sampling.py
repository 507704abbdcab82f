"""Random divisors, as (u, v, plus) in the sense of csrc/group/mumford/mumford.h."""

import random
from collections.abc import Callable, Iterator

from hecc.fields.factor import factor, random_poly
from hecc.fields.poly import Poly
from hecc.shapes.mumford.lifting import Lifts
from hecc.shapes.mumford.model import Model

LARGEST_UNIFORM_GENUS = 6
Triple = tuple[Poly, Poly, int]


def _random_monic(
    model: Model, max_degree: int, copies: Callable[[int], int], rng: random.Random
) -> Poly:
    """Draws a monic polynomial up to a degree. Each has a weight of `copies(degree)`."""
    sizes = [copies(degree) * model.field.order() ** degree for degree in range(max_degree + 1)]
    index, degree = rng.randrange(sum(sizes)), max_degree
    while index >= sizes[degree]:
        index, degree = index - sizes[degree], degree - 1
    return random_poly(model.field, degree, rng, monic=True)


def uniform_divisor(model: Model, rng: random.Random) -> Triple:
    """A u has at most 2^g lifts. Draw u and a number below 2^g until the number names a lift."""
    while True:
        u = _random_monic(model, model.genus, lambda degree: len(model.forms(degree)), rng)
        index, factors = rng.getrandbits(model.genus), list(factor(u))
        if index < 1 << len(factors) and index < (lifts := Lifts(model, u, factors)).count:
            return u, lifts[index], rng.choice(model.forms(u.degree()))


def spread_summands(model: Model, rng: random.Random) -> Iterator[Triple]:
    """Small random divisors whose sum is well spread, and can be any class.

    The places up to degree d generate the group once q^(d/2) >= 4g - 2 (by Weil's bound), and there
    is no limit to how many are drawn. Their degrees add up to 3g at least.
    """
    g, q = model.genus, model.field.order()
    step = 2 if model.infinity == "inert" else 1  # places of odd degree must come in pairs there
    largest = step * next(d for d in range(1, 64) if q**d >= (4 * g - 2) ** 2)
    total = 0
    while total < 3 * g + 16 or rng.getrandbits(1):
        u = _random_monic(model, largest, lambda degree: 0 if degree % step else 1, rng)
        if count := (lifts := Lifts(model, u)).count:
            total += max(u.degree(), 1)
            plus = -(u.degree() // 2) - rng.getrandbits(1) if model.infinity == "split" else 0
            yield u, lifts[rng.randrange(count)], plus
