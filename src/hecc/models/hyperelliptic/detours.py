"""Between a curve's own model and the one that does the work, for pairs of full weight. These are
straight-line programs, so they are quick, and they keep a secret."""

from collections.abc import Callable

from hecc.compiler.elements import Element, Point
from hecc.compiler.polynomials import Polynomial
from hecc.fields.field import FieldElement
from hecc.fields.poly import Poly, polygen
from hecc.models.hyperelliptic.changes import Change
from hecc.models.hyperelliptic.law import Equation, Pair, adjusted, through_point
from hecc.models.hyperelliptic.model import Model, WorkingModel
from hecc.models.hyperelliptic.quartic import SplitToCubic
from hecc.models.hyperelliptic.substitution import Matrix, Substitution

Lift = Callable[[FieldElement], Element]


def lifted(a: Poly, lift: Lift) -> Polynomial:
    return Polynomial(map(lift, a))


def pair_of(stored: Point) -> Pair:
    n = len(stored) // 2
    return Pair(Polynomial([-stored[0], 1] if n == 1 else [*stored[:n], 1]), Polynomial(stored[n:]))


def stored_form(pair: Pair) -> Point:
    u, v = (part.padded(pair.u.degree) for part in pair)
    return [-u[0], v[0]] if len(u) == 1 else [*u, *v]


def _equation_of(model: WorkingModel, lift: Lift) -> Equation:
    is_binary = model.f.base_ring().characteristic() == 2
    return Equation(lifted(model.f, lift), lifted(model.h, lift), is_binary)


def _into(matrix: Matrix, form: Polynomial, degree: int, factor: object, lift: Lift) -> Polynomial:
    """Does what `matrix.into` does, and multiplies by a constant."""
    x = polygen(matrix.a.parent())
    images = (matrix.into(x**i, degree) * x.base_ring()(factor) for i in range(form.degree + 1))
    return sum((lifted(image, lift) * form[i] for i, image in enumerate(images)), Polynomial())


def _substituted(step: Substitution, stored: Point, lift: Lift) -> Point:
    """Does what `step.of_class` and the core's reduction do."""
    source, target, g = step.source.working, step.target.working, step.source.genus
    (u, v), degree, back = pair_of(stored), g + g % 2, step.matrix.adjugate
    if g % 2 and source.infinity == "split":  # the class holds inf- too
        branch = lifted(-source.h - source.branch, lift)
        v = branch - (branch - v) % u
    scale = step.matrix.determinant ** -(g + 1)
    u, v = _into(back, u, degree, 1, lift), _into(back, v, g + 1, step.e * scale, lift)
    u = u.monic(degree, 1 / u[degree])
    pair = Pair(u, (v + lifted(back.into(step.t, g + 1) * scale, lift)) % u)
    if degree > target.kind.weight:
        pair = adjusted(_equation_of(target, lift), pair, lifted(target.branch, lift))
    return stored_form(pair)


def from_user(model: WorkingModel, pair: Pair, lift: Lift) -> Pair:
    """Does what `model.from_user` does."""
    v = (pair.v + lifted(model.y_shift, lift)) % pair.u
    return _rescaled(Pair(pair.u, v), model.x_to_user, model.y_factor, lift)


def to_user(model: WorkingModel, pair: Pair, lift: Lift) -> Pair:
    """Does what `model.to_user` does."""
    u, v = _rescaled(pair, model.x_from_user, 1 / model.y_factor, lift)
    return Pair(u, (v - lifted(model.y_shift, lift)) % u)


def _rescaled(pair: Pair, x: Poly, y_factor: FieldElement, lift: Lift) -> Pair:
    matrix, n = Matrix.linear(x), pair.u.degree
    u = _into(matrix, pair.u, n, x[1] ** -n, lift)
    return Pair(u, _into(matrix, pair.v, n, y_factor, lift))


def _on_cubic(step: SplitToCubic, stored: Point, lift: Lift) -> Point:
    x, y = stored
    w = y - lifted(step.T, lift)(x)
    return stored_form(from_user(step.target.working, pair_of([w, x * w]), lift))


def _on_quartic(step: SplitToCubic, stored: Point, lift: Lift) -> Point:
    w, z = stored_form(to_user(step.target.working, pair_of(stored), lift))
    return [x := z / w, w + lifted(step.T, lift)(x)]


def divisor_away(change: Change, stored: Point, lift: Lift) -> Point:
    for step in change.steps:
        if isinstance(step, SplitToCubic):
            stored = _on_cubic(step, stored, lift)
        else:
            stored = _substituted(step, stored, lift)
    return stored


def canonical_divisor(model: Model, change: Change | None, stored: Point, lift: Lift) -> Point:
    """Returns a product as an element holds it."""
    for step in reversed(change.steps) if change else ():
        if isinstance(step, SplitToCubic):
            stored = _on_quartic(step, stored, lift)
        else:
            stored = _substituted(step.inverse(), stored, lift)
    if point := model.working.base_point:
        equation = _equation_of(model.working, lift)
        return stored_form(through_point(equation, pair_of(stored), *map(lift, point)))
    return stored


def shared_u(model: Model, change: Change | None, stored: Point, lift: Lift) -> Point:
    """Returns the g elements that key exchange gives: the user's u, or in genus 1 the user's x."""
    u = [*canonical_divisor(model, change, stored, lift)[: model.genus], 1]
    return [sum(a * lift(c) for a, c in zip(u, row, strict=True)) for row in model.working.u_map()]
