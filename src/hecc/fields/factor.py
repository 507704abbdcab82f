"""Random polynomials, and what the other packages ask about factors."""

import random
from collections.abc import Iterator

from hecc.fields.field import GF, FieldElement
from hecc.fields.poly import Poly, polygen
from hecc.fields.prime_factors import prime_factors


def random_poly(field: GF, length: int, rng: random.Random, *, monic: bool = False) -> Poly:
    """`length` uniform coefficients, with a 1 above them if monic."""
    order = field.order()
    integers = [rng.randrange(order) for _ in range(length)]
    if monic:
        integers.append(1)
    return Poly._trimmed(field, field._context.encode(integers))


def factor(f: Poly) -> Iterator[tuple[Poly, int]]:
    """The monic prime factors of f != 0 with their multiplicities, one by one by rising degree."""
    return prime_factors(f)


def splits(f: Poly) -> bool:
    """Whether f != 0 is a product of linear factors: then it divides (x^q - x)^(deg f)."""
    x = polygen(f.base_ring())
    return not pow(pow(x, f.base_ring().order(), f) - x, max(f.degree(), 1), f)


def roots_of(f: Poly) -> list[FieldElement]:
    """Returns each root once, by rising `to_integer()`. f is not zero."""
    return [root for root, _ in f.roots()]
