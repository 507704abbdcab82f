"""The prime factors of a polynomial, by the method of Cantor and Zassenhaus (1981)."""

from __future__ import annotations

import random
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Poly's own methods call this module
    from hecc.fields.poly import Poly


def by_degree(f: Poly) -> Iterator[tuple[Poly, int, int]]:
    """Yields (part, d, e) for a monic f. The part is the product of its primes of degree d and
    multiplicity e."""
    x, degree = type(f)([0, 1], f.base_ring()), 0
    frobenius = x
    while f.degree() >= 2 * (degree + 1):
        degree += 1
        frobenius = pow(frobenius, f.base_ring().order(), f)
        primes, multiplicity = f.gcd(frobenius - x), 0
        while primes.degree() > 0:
            f, multiplicity = f // primes, multiplicity + 1
            remaining = primes.gcd(f)
            if remaining != primes:
                yield primes // remaining, degree, multiplicity
            primes = remaining
    if f.degree() > 0:
        yield f, f.degree(), 1


def _split(f: Poly, degree: int) -> Iterator[Poly]:
    """The factors of a product of distinct primes of one degree."""
    field, pending = f.base_ring(), [f]
    rng = None
    while pending:
        f = pending.pop()
        if f.degree() == degree:
            yield f
            continue
        rng = rng or random.Random(0)  # the factors do not depend on it
        integers = [rng.randrange(field.order()) for _ in range(f.degree())]
        a = f._trimmed(field, field._context.encode(integers))
        if field.characteristic() == 2:
            part = f.gcd(a._trace_mod(field.degree() * degree, f))
        else:
            part = f.gcd(pow(a, field.order() ** degree // 2, f) - 1)
        pending += [piece for piece in (part, f // part) if piece.degree() > 0]


def prime_factors(f: Poly) -> Iterator[tuple[Poly, int]]:
    """The monic prime factors of f != 0 with their multiplicities, by rising degree."""
    for part, degree, multiplicity in by_degree(f.monic()):
        for prime in sorted(_split(part, degree), key=type(f)._integers):
            yield prime, multiplicity


def linear_factors(f: Poly) -> Iterator[tuple[Poly, int]]:
    """Yields only the factors of degree 1. That takes a single modular power."""
    x = type(f)([0, 1], f.base_ring())
    primes, multiplicity = f.gcd(pow(x, f.base_ring().order(), f) - x), 0
    while primes.degree() > 0:
        f, multiplicity = f // primes, multiplicity + 1
        remaining = primes.gcd(f)
        if remaining != primes:
            yield from ((prime, multiplicity) for prime in _split(primes // remaining, 1))
        primes = remaining
