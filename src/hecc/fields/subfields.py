"""Carrying polynomials between a field and its subfields."""

import random
from collections.abc import Sequence
from functools import lru_cache

from hecc._checks import shown, wrong_type
from hecc.fields.digits import digits_of
from hecc.fields.factor import factor
from hecc.fields.field import GF, FieldElement
from hecc.fields.poly import Poly, polygen


@lru_cache(maxsize=64)
def _image_of_generator(small: GF, large: GF) -> FieldElement:
    """The root of the small field's modulus with the least `to_integer()`."""
    if small.degree() == 1:
        return large(1)
    return min((-x[0] for x, _ in factor(Poly(small.modulus(), large))), key=int)


def _embedded(a: FieldElement, large: GF) -> FieldElement:
    return Poly(a.list(), large)(_image_of_generator(a.parent(), large))


GF._embedded = _embedded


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
            return Poly([_embedded(c, field) for c in f], field)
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
