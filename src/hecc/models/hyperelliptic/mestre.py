"""A curve of genus 2 from its invariants (Mestre 1991; Cardona and Quer 2005), for p > 5."""

import math
import random
from collections.abc import Mapping, Sequence
from itertools import product

from hecc.fields.factor import roots_of
from hecc.fields.field import FieldElement
from hecc.fields.poly import Poly, polygen

Invariants = Sequence[FieldElement]  # I2, I4, I6 and I10
_Conic = Sequence[Sequence[FieldElement]]  # a symmetric matrix
_Cubic = Mapping[str, FieldElement]  # a symmetric tensor, by its sorted indices


def absolute(invariants: Invariants) -> tuple[FieldElement, FieldElement, FieldElement]:
    """This is a bijection from the moduli space to the triples of the field."""
    I2, I4, I6, I10 = invariants
    if I2:
        return I2**5 / I10, I2**3 * I4 / I10, I2**2 * I6 / I10
    return (I2, I4**5 / I10**2, I4 * I6 / I10) if I4 else (I2, I4, I6**5 / I10**3)


def _clebsch(invariants: Invariants) -> Invariants:
    I2, I4, I6, I10 = invariants
    A = -I2 / 120
    B = (I4 + 720 * A**2) / 6750
    C = (I6 - 8640 * A**3 + 108000 * A * B) / 202500
    rest = 62208 * A**5 - 972000 * A**3 * B - 1620000 * A**2 * C + 3037500 * A * B**2
    return A, B, C, -(I10 + rest + 6075000 * B * C) / 4556250


def _conic(A: FieldElement, B: FieldElement, C: FieldElement, D: FieldElement) -> _Conic:
    L11, L12 = 2 * C + A * B / 3, 2 * (B**2 + A * C) / 3
    L23, L33 = B * L12 / 2 + C * L11 / 3, B * D / 2 + C * L12 / 3
    return (L11, L12, D), (L12, D, L23), (D, L23, L33)


def _cubic(A: FieldElement, B: FieldElement, C: FieldElement, D: FieldElement) -> _Cubic:
    AB, AC, BC = A * B, A * C, B * C
    mixed = 4 * (A * B**3 + 4 * AB * AC / 3 + 4 * B * BC + 6 * AC * C + 3 * B * D)
    shared = 2 * B**4 + 4 * AB * BC + 4 * AC**2 / 3
    return {
        "111": 8 * (A * AC - 6 * BC + 9 * D),
        "112": 4 * (2 * B**3 + 4 * A * BC + 12 * C**2 + 3 * A * D),
        "113": mixed,
        "122": mixed,
        "123": 2 * (shared + 4 * BC * C + 3 * AB * D + 12 * C * D),
        "133": 2 * (
            A * B**4 + 4 * AB**2 * C / 3 + 16 * B**2 * BC / 3 + 26 * AC * BC / 3
            + 8 * C**3 + 3 * B**2 * D + 2 * AC * D
        ),
        "222": 4 * (3 * B**4 + 6 * AB * BC + 8 * AC**2 / 3 + 2 * BC * C - 3 * C * D),
        "223": 2 * (-2 * B**2 * BC / 3 - 4 * AC * BC / 3 - 4 * C**3 + 9 * B**2 * D + 8 * AC * D),
        "233": 2 * (B**5 + 2 * AC * B**3 + 8 * AC**2 * B / 9 + 2 * BC**2 / 3 - BC * D + 9 * D**2),
        "333": (
            -2 * B**4 * C - 4 * A * BC**2 - 16 * AC**2 * C / 9 - 4 * BC * C**2 / 3
            + 9 * B**3 * D + 12 * A * BC * D + 20 * C**2 * D
        ),
    }  # fmt: skip


def _minor(conic: _Conic) -> FieldElement:
    return conic[0][0] * conic[1][1] - conic[0][1] ** 2


def _is_smooth(conic: _Conic) -> bool:
    (a, b, d), (_, _, e), (_, _, f) = conic
    return bool(_minor(conic) * f + 2 * b * d * e - a * e**2 - d**3)


def _parametrised(conic: _Conic) -> list[Poly]:
    """Returns three quadratics that trace the conic. About half of all lines meet it."""
    field, rng = conic[0][0].parent(), random.Random(0)
    x = polygen(field)

    def paired(U: Sequence[Poly], V: Sequence[Poly]) -> Poly:
        return sum((U[i] * V[j] * conic[i][j] for i, j in product(range(3), repeat=2)), 0 * x)

    while True:
        line = [x * field.random_element(rng) + field.random_element(rng) for _ in range(3)]
        for root in roots_of(paired(line, line) or x**0):
            if any(point := [Poly(coordinate(root)) for coordinate in line]):
                other = [x**0, x]
                other.insert(next(i for i in range(3) if point[i]), 0 * x)
                length, product_of_both = paired(other, other), paired(point, other)
                return [
                    length * P - 2 * product_of_both * Q for P, Q in zip(point, other, strict=True)
                ]


def _intersection(conic: _Conic, cubic: _Cubic) -> Poly:
    X = _parametrised(conic)
    words = ("".join(sorted(word)) for word in product("123", repeat=3))
    terms = (
        math.prod((X[int(i) - 1] for i in word), start=Poly(cubic[word]))
        for word in words
        if word in cubic
    )
    return sum(terms, 0 * X[0])


def with_many_automorphisms(invariants: Invariants) -> Poly | None:
    """Returns x^5 + a x^3 + b x or x^6 + a x^3 + b, if a curve of that form has the invariants."""
    A, B, C, D = _clebsch(invariants)
    conic, x = _conic(A, B, C, D), polygen(A.parent())
    if _is_smooth(conic) or _minor(conic) or not (A or B or C):
        return None
    if not D:
        return x**6 - 1 if B else x**5 - x
    if 6 * C**2 == B**3:
        return x**6 + x**3 + (3 * B * C - D) / (50 * D)
    return x**5 + x**3 + (8 * C * (6 * B - A**2) + 9 * D) / (900 * D) * x


def polynomial_with(invariants: Invariants) -> Poly:
    """Returns an f with these invariants, up to their scale. I10 is not zero."""
    A, B, C, D = _clebsch(invariants)
    if not (A or B or C):
        return polygen(A.parent()) ** 5 - 1
    if special := with_many_automorphisms(invariants):
        return special
    conic, cubic = _conic(A, B, C, D), _cubic(A, B, C, D)
    if _is_smooth(conic):
        return _intersection(conic, cubic)
    # The curve has one further involution.
    (L11, L12, _), zero = conic[0], 0 * D
    even = {word: cubic[word] for word in ("111", "112", "122", "222")}
    even["133"] = 2 * L12 * even["112"] - D * even["111"] - L11 * even["122"]
    even["233"] = 2 * L12 * even["122"] - D * even["112"] - L11 * even["222"]
    return _intersection([(L11, L12, zero), (L12, D, zero), (zero, zero, _minor(conic))], even)
