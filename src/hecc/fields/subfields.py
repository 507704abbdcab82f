"""Carrying polynomials between a field and its subfields."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from hecc._runtime.checks import shown, wrong_type
from hecc._runtime.primes import prime_divisors
from hecc.fields.digits import digits_of
from hecc.fields.field import GF, FieldElement
from hecc.fields.poly import Poly, polygen


def _value_at(a: FieldElement, root: FieldElement) -> FieldElement:
    """Returns the image of a, under the embedding that takes its field's generator to the root."""
    return Poly(a.list(), root.parent())(root)


def _roots_of_modulus(small: GF, large: GF) -> list[FieldElement]:
    """Returns them by rising `to_integer()`."""
    if small == large:
        return sorted(
            accumulate(range(1, small.degree()), _conjugate, initial=large.gen()), key=int
        )
    return [root for root, _ in Poly(small.modulus(), large).roots()]


def _conjugate(a: FieldElement, _: object) -> FieldElement:
    return a.frobenius()


@lru_cache(maxsize=256)
def _anchor(field: GF, prime: int, degree: int) -> FieldElement:
    """Returns the element that stands for the generator of GF(p, degree), for a power of the prime.

    It is the least root of that field's modulus which agrees with the anchor one step below.
    """
    standard = GF(field.characteristic(), degree)
    roots = _roots_of_modulus(standard, field)
    if degree == prime:
        return roots[0]
    there, here = (_anchor(F, prime, degree // prime) for F in (standard, field))
    return next(root for root in roots if _value_at(there, root) == here)


@lru_cache(maxsize=64)
def _image_of_generator(small: GF, large: GF) -> FieldElement:
    """Returns it for the one embedding that takes anchors to anchors.

    The anchors of a field generate it, and depend on that field alone. So all such embeddings
    commute. As in Lübeck (2023), there is one tower for each prime, and no number is factored.
    """
    if (n := small.degree()) == 1:
        return large(1)
    parts = [(prime, math.gcd(n, prime**n)) for prime in prime_divisors(n)]
    anchors = [(_anchor(small, *part), _anchor(large, *part)) for part in parts]
    if anchors[0][0] == small.gen():
        return anchors[0][1]
    roots = _roots_of_modulus(small, large)
    return next(root for root in roots if all(_value_at(a, root) == b for a, b in anchors))


def embedded(a: FieldElement, large: GF) -> FieldElement:
    if a.to_integer() < large.characteristic():
        return large(a.to_integer())
    return _value_at(a, _image_of_generator(a.parent(), large))


def _coordinates(a: FieldElement, generator: FieldElement, degree: int) -> list[int] | None:
    """Writes a in the powers of the generator, by elimination over GF(p). It returns None if that
    fails."""
    field = a.parent()
    p, n = field.characteristic(), field.degree()
    rows = [
        digits_of((generator**i).to_integer(), p, n) + digits_of(p**i, p, degree)
        for i in range(degree)
    ]
    rows.append(digits_of(a.to_integer(), p, n + degree))
    for i in range(degree):
        place = next(j for j in range(n) if rows[i][j])
        inverse = pow(rows[i][place], -1, p)
        for k in range(i + 1, degree + 1):
            c = rows[k][place] * inverse % p
            rows[k] = [(x - c * y) % p for x, y in zip(rows[k], rows[i], strict=True)]
    return None if any(rows[-1][:n]) else [-c % p for c in rows[-1][n:]]


def _descend(f: Poly, small: GF, generator: FieldElement) -> Poly:
    coefficients = [_coordinates(c, generator, small.degree()) for c in f]
    if None in coefficients:
        raise ValueError(
            f"the curve is not defined over the subfield {shown(small)}: it has the coefficient "
            f"{shown(f[coefficients.index(None)])}"
        )
    return Poly(coefficients, small)


def change_ring(f: Poly, field: GF) -> Poly:
    """Returns f over an extension of its field, or over a subfield that holds its coefficients."""
    if not isinstance(field, GF):
        raise wrong_type("field", "a GF", field)
    own = f.base_ring()
    if field == own:
        return f
    if field.characteristic() == own.characteristic():
        if field.degree() % own.degree() == 0:
            return Poly([embedded(c, field) for c in f], field)
        if own.degree() % field.degree() == 0:
            return _descend(f, field, _image_of_generator(field, own))
    raise ValueError(
        f"field must be an extension or a subfield of {shown(own)}; got {shown(field)}"
    )


def degree_of_definition(polynomials: Sequence[Poly]) -> int:
    """Returns the degree of the least subfield that holds every coefficient."""
    n = polynomials[0].base_ring().degree()
    coefficients = {c for f in polynomials for c in f}
    return next(
        d
        for d in range(1, n + 1)
        if n % d == 0 and (d == n or all(c.frobenius(d) == c for c in coefficients))
    )


def over_subfield(polynomials: Sequence[Poly], degree: int) -> list[Poly]:
    """Returns the polynomials over some model of the subfield of that degree, which must hold
    them."""
    field, rng = polynomials[0].base_ring(), random.Random(0)
    p = field.characteristic()
    small, generator = GF(p), field(1)
    while small.degree() < degree:
        generator = field.random_element(rng) ** ((field.order() - 1) // (p**degree - 1))
        conjugates = {generator.frobenius(i) for i in range(degree)}
        if len(conjugates) == degree:
            modulus = Poly(1, field)
            for root in conjugates:
                modulus *= polygen(field) - root
            small = GF(p, degree, [c.to_integer() for c in modulus])
    return [_descend(f, small, generator) for f in polynomials]
