"""Random divisors."""

import random
from collections.abc import Callable, Iterator

from hecc.fields.core_form import context_of, poly_from
from hecc.fields.factor import factor
from hecc.fields.poly import Poly
from hecc.models.hyperelliptic.lifting import Lifts
from hecc.models.hyperelliptic.model import Model, Triple
from hecc.models.hyperelliptic.on_integers import Genus2, OnIntegers

LARGEST_UNIFORM_GENUS = 6


def _weights(model: Model, max_degree: int, copies: Callable[[int], int]) -> list[int]:
    """Returns the weight of each degree, if each monic polynomial counts `copies(degree)` times."""
    return [copies(degree) * model.field.order() ** degree for degree in range(max_degree + 1)]


def _random_monic(order: int, weights: list[int], rng: random.Random) -> list[int]:
    """Returns the coefficients below the leading one, as integers."""
    index, degree = rng.randrange(sum(weights)), len(weights) - 1
    while index >= weights[degree]:
        index, degree = index - weights[degree], degree - 1
    return [rng.randrange(order) for _ in range(degree)]


def _monic(model: Model, lower: list[int]) -> Poly:
    return poly_from(model.field, context_of(model.field).encode([*lower, 1]))


def uniform_divisor(
    model: Model, rng: random.Random, quick: OnIntegers | None = None
) -> Triple | bytes:
    """A u of full weight n has at most 2^n lifts. Draw u and a number below 2^n until the number
    names a lift.

    The same numbers give the same divisor with or without the `quick` code, which returns bytes.
    """
    order = model.field.order()

    def copies(degree: int) -> int:
        """A class that has one pair must be as likely as one that has a pencil of them."""
        is_alone = model.has_pencils and degree < model.weight
        return len(model.forms(degree)) * (order + 1 if is_alone else 1)

    weights = _weights(model, model.weight, copies)
    while True:
        lower, index = _random_monic(order, weights, rng), rng.getrandbits(model.weight)
        if isinstance(quick, Genus2) and len(lower) == 2 and (vs := quick.lifts(lower)) is not None:
            if index < len(vs):
                rng.choice(model.forms(2))  # as below, so that later draws agree too
                return quick.divisor(lower, vs[index])
            continue
        factors = list(factor(u := _monic(model, lower)))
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
    total, weights = 0, _weights(model, largest, lambda degree: 0 if degree % step else 1)
    while total < 3 * g + 16 or rng.getrandbits(1):
        u = _monic(model, _random_monic(q, weights, rng))
        if count := (lifts := Lifts(model, u)).count:
            total += max(u.degree(), 1)
            plus = -(u.degree() // 2) - rng.getrandbits(1) if model.infinity == "split" else 0
            yield u, lifts[rng.randrange(count)], plus
