"""Between a curve's own model and the one that does the work, for pairs of full weight. These are
straight-line programs, so they are quick, and they keep a secret."""

from collections.abc import Callable, Iterable

from hecc.compiler.elements import Element, Point
from hecc.compiler.polynomials import Polynomial
from hecc.fields.field import FieldElement
from hecc.fields.poly import Poly, polygen
from hecc.models.hyperelliptic.law import Equation, Pair, adjusted, through_point
from hecc.models.hyperelliptic.mobius import Mobius
from hecc.models.hyperelliptic.model import Model, WorkingModel

Lift = Callable[[FieldElement], Element]


def lifted(a: Poly, lift: Lift) -> Polynomial:
    return Polynomial(map(lift, a))


def pair_of(stored: Point) -> Pair:
    n = len(stored) // 2
    return Pair(Polynomial([-stored[0], 1] if n == 1 else [*stored[:n], 1]), Polynomial(stored[n:]))


def stored_form(pair: Pair) -> Point:
    u, v = (part.padded(pair.u.degree) for part in pair)
    return [-u[0], v[0]] if len(u) == 1 else [*u, *v]


def _combination(factors: Polynomial, images: Iterable[Poly], lift: Lift) -> Polynomial:
    terms = (lifted(image, lift) * factors[i] for i, image in enumerate(images))
    return sum(terms, Polynomial())


def _equation_of(model: WorkingModel, lift: Lift) -> Equation:
    is_binary = model.f.base_ring().characteristic() == 2
    return Equation(lifted(model.f, lift), lifted(model.h, lift), is_binary)


def substituted(
    pair: Pair, top: Poly, bottom: Poly, genus: int, y_factor: FieldElement, lift: Lift
) -> Pair:
    """Puts top/bottom for x, and clears the denominators. The v is not reduced."""
    n = pair.u.degree
    u = _combination(pair.u, (top**i * bottom ** (n - i) for i in range(n + 1)), lift)
    images = (top**i * bottom ** (genus + 1 - i) * y_factor for i in range(n))
    return Pair(u.monic(n, 1 / u[n]), _combination(pair.v, images, lift))


def divisor_away(change: Mobius, stored: Point, lift: Lift) -> Point:
    """Does what `change.there` and the core's reduction do."""
    away, g = change.target.working, change.source.genus
    x = away.x_to_user  # the X of the curve's own model is root + 1/x
    u, v = substituted(pair_of(stored), x * change.root + 1, x, g, away.y_factor, lift)
    if change.source.infinity == "split" and g % 2:  # the class holds the image of inf- too
        X, Y = lift(away.x_from_user[0]), lift(-away.y_factor * change.source.working.branch[g + 1])
        v %= u
        u, v = u * Polynomial([-X, 1]), v + u * ((Y - v(X)) / u(X))
    pair = Pair(u, v % u)
    return stored_form(adjusted(_equation_of(away, lift), pair, Polynomial()) if g % 2 else pair)


def divisor_at_home(change: Mobius, stored: Point, lift: Lift) -> Point:
    """Does what `change.back` and the core's reduction do."""
    home, away, g = change.source.working, change.target.working, change.source.genus
    t = polygen(change.source.field) - change.root
    top = t * away.x_from_user[0] + away.x_from_user[1]  # the X of that model is top/t
    u, v = substituted(pair_of(stored), top, t, g, 1 / away.y_factor, lift)
    if g % 2:  # an odd number of points needs the Weierstrass point beside them
        u *= lifted(t, lift)
    pair = Pair(u, v % u)
    if u.degree > home.kind.weight:
        pair = adjusted(_equation_of(home, lift), pair, lifted(home.branch, lift))
    return stored_form(pair)


def canonical_divisor(model: Model, change: Mobius | None, stored: Point, lift: Lift) -> Point:
    """Returns a product as an element holds it."""
    stored = divisor_at_home(change, stored, lift) if change else stored
    if point := model.working.base_point:
        equation = _equation_of(model.working, lift)
        return stored_form(through_point(equation, pair_of(stored), *map(lift, point)))
    return stored


def shared_u(model: Model, change: Mobius | None, stored: Point, lift: Lift) -> Point:
    """Returns the g elements that key exchange gives: the user's u, or in genus 1 the user's x."""
    u = [*canonical_divisor(model, change, stored, lift)[: model.genus], 1]
    return [sum(a * lift(c) for a, c in zip(u, row, strict=True)) for row in model.working.u_map()]
