"""The elliptic curves with one j-invariant (Schoof 1987; Menezes 1993)."""

import math
import random
from collections.abc import Callable

from hecc.fields.field import GF, FieldElement

Coefficients = tuple[FieldElement | int, ...]  # a1, a2, a3, a4 and a6


def _first(field: GF, suits: Callable[[FieldElement], bool]) -> FieldElement:
    """Returns the same element on every call."""
    rng = random.Random(0)
    while not suits(element := field.random_element(rng)):
        pass
    return element


def twists_with(j: FieldElement) -> list[Coefficients]:
    """Returns one curve of each isomorphism class over the field of j."""
    field = j.parent()
    p, q = field.characteristic(), field.order()
    primes = [prime for prime in (2, 3) if (q - 1) % prime == 0]
    d = _first(field, lambda c: all(c ** ((q - 1) // prime) not in (0, 1) for prime in primes))
    w = _first(field, lambda c: p > 3 or c.trace() == 1)
    if p == 2:
        if j:
            return [(1, a2, 0, 0, ~j) for a2 in (0, w)]
        if q % 3 == 2:
            return [(0, 0, 1, 0, 0), (0, 0, 1, 1, 0), (0, 0, 1, 1, 1)]
        cubic_twists = ((0, 0, s, 0, s * s * c) for s in (d**0, d, d * d) for c in (0, w))
        return [*cubic_twists, (0, 0, 1, w, 0)]
    if p == 3:
        if j:
            return [(0, s, 0, 0, -(s**3) / j) for s in (d**0, d)]
        plain = ((0, 0, 0, -(d**i), 0) for i in range(math.gcd(4, q - 1)))
        return [*plain, *((0, 0, 0, -s * s, s**3 * w) for s in (d**0, d))]
    if not j:
        return [(0, 0, 0, 0, d**i) for i in range(math.gcd(6, q - 1))]
    if j == field(1728):
        return [(0, 0, 0, d**i, 0) for i in range(math.gcd(4, q - 1))]
    k = j / (1728 - j)
    return [(0, 0, 0, 3 * k * s**2, 2 * k * s**3) for s in (d**0, d)]
