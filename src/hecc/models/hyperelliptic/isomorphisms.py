"""Finding all isomorphisms between two curves, over their field.

Each search gives a few maps on x, among which are those of all isomorphisms.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import count, permutations

from hecc.fields.factor import factor, roots_of
from hecc.fields.field import GF, FieldElement
from hecc.fields.poly import Poly, polygen
from hecc.fields.subfields import change_ring
from hecc.models.hyperelliptic.model import Model
from hecc.models.hyperelliptic.substitution import (
    Matrix,
    Substitution,
    from_infinity_to,
    substitutions_above,
)
from hecc.models.weierstrass.invariants import c4_and_discriminant, third_division_polynomial

Place = tuple[FieldElement, FieldElement]  # (x, 1), or (1, 0) at infinity


def zeros_of(form: Poly, degree: int) -> list[Place]:
    field = form.base_ring()
    at_infinity = [(field(1), field(0))] * (form.degree() < degree)
    return at_infinity + [(root, field(1)) for root in roots_of(form)]


def frame(P: Place, Q: Place, S: Place) -> Matrix:
    """Returns the map that takes infinity, 0 and 1 to those places."""
    l, m = S[0] * Q[1] - S[1] * Q[0], P[0] * S[1] - P[1] * S[0]
    return Matrix(l * P[0], m * Q[0], l * P[1], m * Q[1])


def taylor_coefficient(f: Poly, k: int) -> Poly:
    """Returns the coefficient of x^k in f(x + m), as a polynomial in m."""
    return Poly([math.comb(i, k) * f[i] for i in range(k, f.degree() + 1)], f.base_ring())


def _of_cubics(source: Model, target: Model) -> Iterator[Matrix]:
    """The maps x -> a x + b, which keep the zero. They scale the discriminant by a^6."""
    field, pairs = source.field, [(m.working.f, m.working.h) for m in (source, target)]
    before, after = (c4_and_discriminant(*pair)[1] for pair in pairs)
    is_odd = field.characteristic() != 2
    old, new = (f if is_odd else third_division_polynomial(f, h) for f, h in pairs)
    for a in roots_of(polygen(field) ** 6 - after / before):
        for b in roots_of(new - a ** old.degree() * old[0]):
            yield Matrix.over(field, a, b, 0, 1)


# ---- From the image of one point, with no extension of the field ----


def _centred(form: Poly, n: int, view: Matrix) -> tuple[Poly, Matrix]:
    """Returns the form after the view and a shift, as a monic one without x^(n-1)."""
    seen = view.into(form, n)
    view @= Matrix.over(form.base_ring(), 1, -seen[n - 1] / (n * seen[n]), 0, 1)
    return view.into(form, n).monic(), view


def _places_that_look_like(wanted: Poly, first: int, form: Poly) -> list[FieldElement]:
    """Returns some m, with all those from which the centred form may be the wanted one, scaled.

    Its coefficient of x^(n-k) is c_k(m)/(n form(m))^k. The first that is not zero fixes the scale.
    """
    n, common = wanted.degree(), 0 * form
    taylor, slope, pivot = [form, form.derivative()], -form.derivative(), form

    def reduced(a: Poly) -> Poly:
        return a % common if common else a

    def power(a: Poly, exponent: int) -> Poly:
        return pow(a, exponent, common) if common else a**exponent

    for k in range(2, n + 1):
        taylor.append(taylor_coefficient(form, k))
        c = 0 * form
        for j in range(k, 0, -1):
            c = reduced(c * form + math.comb(n - j, k - j) * n**j * taylor[j] * power(slope, k - j))
        c += math.comb(n, k) * power(slope, k)
        if k == first:
            pivot = c
        elif k > first:
            c = power(c, first) * wanted[n - first] ** k - power(pivot, k) * wanted[n - k] ** first
        common = common.gcd(c) if k != first and c else common
        if 0 <= common.degree() <= 2:
            break
    return roots_of(common)


def _by_one_point(old: Poly, new: Poly, n: int) -> Iterator[Matrix]:
    """It needs a p that does not divide n, more than n elements, and three zeros of each form."""
    field = old.base_ring()
    start = next(x for x in map(field.from_integer, count()) if old(x))
    wanted, source_view = _centred(old, n, from_infinity_to(start))
    first = next(k for k in range(2, n + 1) if wanted[n - k])
    views = [from_infinity_to(m) for m in _places_that_look_like(wanted, first, new) if new(m)]
    for view in views + [Matrix.over(field, 1, 0, 0, 1)] * (new.degree() == n):
        seen, target_view = _centred(new, n, view)
        for a in filter(
            None, roots_of(polygen(field) ** first - seen[n - first] / wanted[n - first])
        ):
            yield target_view @ Matrix.over(field, a, 0, 0, 1) @ source_view.adjugate


# ---- From zeros in an extension ----


def _degrees_of_zeros(form: Poly, n: int) -> list[int]:
    return sorted([1] * (form.degree() < n) + [prime.degree() for prime, _ in factor(form)])


def _extension(field: GF, degree: int) -> GF:
    return field if degree == 1 else GF(field.characteristic(), field.degree() * degree)


def _rational(matrices: Iterable[Matrix], field: GF) -> Iterator[Matrix]:
    for matrix in map(Matrix.scaled, matrices):
        if all(entry.frobenius(field.degree()) == entry for entry in matrix):
            entries = change_ring(Poly([*matrix]), field)
            yield Matrix(*(entries[i] for i in range(4)))


def _by_three_zeros(old: Poly, new: Poly, n: int) -> Iterator[Matrix]:
    """Both forms have the same degrees of zeros, and at least three zeros."""
    degrees = _degrees_of_zeros(old, n)
    large = _extension(
        old.base_ring(), next(k for k in count(1) if sum(d for d in degrees if k % d == 0) >= 3)
    )
    before, after = (zeros_of(change_ring(form, large), n) for form in (old, new))
    back, allowed = frame(*before[:3]).adjugate, set(after)

    def keeps_zeros(matrix: Matrix) -> bool:
        images = ((matrix.a * x + matrix.b * z, matrix.c * x + matrix.d * z) for x, z in before[3:])
        return all((X / (Z or X), Z / (Z or X)) in allowed for X, Z in images)

    return filter(keeps_zeros, (frame(*triple) @ back for triple in permutations(after, 3)))


def _binary_views(model: Model, large: GF) -> Iterator[tuple[Matrix, int, FieldElement, Poly]]:
    """Moves the one or two zeros of h to infinity and 0. Each way gives its matrix, the order and
    the leading coefficient of the pole of f/h^2 at infinity, and f for a monic h."""
    g, zero, one = model.genus, large(0), large(1)
    f, h = (change_ring(a, large) for a in (model.working.f, model.working.h))
    for P, *others in permutations(zeros_of(h, g + 1)):
        Q = others[0] if others else (one, zero) if P[1] else (zero, one)
        view = Matrix(P[0], Q[0], P[1], Q[1])
        seen = view.into(h, g + 1)
        F, order = (
            view.into(f, 2 * g + 2) / seen.leading_coefficient() ** 2,
            2 * (g - seen.degree()) + 1,
        )
        yield view, order, F[2 * g + 1] + (F[2 * g + 2].sqrt() if order == 1 else 0), F


def _shifts(old: Poly, new: Poly, a: FieldElement, n: int) -> list[FieldElement]:
    """Returns the b for which the terms x^(2^i) of old + new(a x + b) could be those of t^2 + t."""
    total = 0 * old
    for i in range(n.bit_length()):
        total = total**2 + taylor_coefficient(new, 2**i) * a**2**i + old[2**i]
    return roots_of(total)


def _by_few_zeros(source: Model, target: Model, degrees: list[int]) -> Iterator[Matrix]:
    large = _extension(source.field, max(degrees))
    view, order, lead, old = next(_binary_views(source, large))
    for other_view, other_order, other_lead, new in _binary_views(target, large):
        for a in (
            roots_of(polygen(large) ** order - lead / other_lead) if order == other_order else ()
        ):
            for b in _shifts(old, new, a, 2 * source.genus + 2) if degrees == [1] else [0]:
                yield other_view @ Matrix.over(large, a, b, 0, 1) @ view.adjugate


def _matrices(source: Model, target: Model) -> Iterable[Matrix]:
    field, p, g = source.field, source.field.characteristic(), source.genus
    if g == 1:
        return _of_cubics(source, target)
    n = g + 1 if p == 2 else 2 * g + 2
    old, new = (model.working.h if p == 2 else model.working.f for model in (source, target))
    if p != 2 and n % p and field.order() > n:
        return _by_one_point(old, new, n)
    if p != 2 and field.order() > n:  # as p divides n, a map must respect the derivatives too
        slopes = old.derivative(), new.derivative()
        if all(sum(_degrees_of_zeros(slope, n - 2)) >= 3 for slope in slopes):
            return _by_one_point(*slopes, n - 2)
    if (degrees := _degrees_of_zeros(old, n)) != _degrees_of_zeros(new, n):
        return ()
    found = (
        _by_three_zeros(old, new, n)
        if sum(degrees) >= 3
        else _by_few_zeros(source, target, degrees)
    )
    return _rational(found, field)


def _rank(found: Substitution) -> tuple[object, ...]:
    """Stored pickles name a map by its place in this order."""
    a, b, c, d = found.matrix
    numbers = (c, d, found.e / (a or b), b, a, *found.t)
    return not found.is_identity, *(number.to_integer() for number in numbers)


def isomorphisms(source: Model, target: Model) -> list[Substitution]:
    """The curves have one field and one genus. In genus 1 they are cubics, and zero stays zero."""
    matrices = {matrix.scaled() for matrix in _matrices(source, target)}
    return sorted((s for M in matrices for s in substitutions_above(source, target, M)), key=_rank)
