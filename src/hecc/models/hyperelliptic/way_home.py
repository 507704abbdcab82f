"""From a product on the model that did the work, to what its user gets. These are straight-line
programs, so they keep a secret."""

from collections.abc import Callable, Iterable

from hecc.compiler.elements import Element, Point
from hecc.compiler.polynomials import Polynomial
from hecc.fields.field import FieldElement
from hecc.fields.poly import Poly, polygen
from hecc.models.hyperelliptic.law import Equation, Pair, adjusted
from hecc.models.hyperelliptic.mobius import Mobius
from hecc.models.hyperelliptic.model import Model

Lift = Callable[[FieldElement], Element]


def _lifted(a: Poly, lift: Lift) -> Polynomial:
    return Polynomial(map(lift, a))


def _pair_of(stored: Point) -> Pair:
    n = len(stored) // 2
    return Pair(Polynomial([-stored[0], 1] if n == 1 else [*stored[:n], 1]), Polynomial(stored[n:]))


def _stored(pair: Pair) -> Point:
    u, v = (part.padded(pair.u.degree) for part in pair)
    return [-u[0], v[0]] if len(u) == 1 else [*u, *v]


def _combination(factors: Polynomial, images: Iterable[Poly], lift: Lift) -> Polynomial:
    terms = (_lifted(image, lift) * factors[i] for i, image in enumerate(images))
    return sum(terms, Polynomial())


def divisor_at_home(change: Mobius, stored: Point, lift: Lift) -> Point:
    """Does what `change.back` and the core's reduction do, for a pair of full weight."""
    home, away, g = change.source.working, change.target.working, change.source.genus
    t = polygen(change.source.field) - change.root
    top = t * away.x_from_user[0] + away.x_from_user[1]  # the X of that model is top/t
    u, v = _pair_of(stored)
    u = _combination(u, (top**i * t ** (g - i) for i in range(g + 1)), lift)
    v = _combination(v, (top**i * t ** (g + 1 - i) / away.y_factor for i in range(g)), lift)
    u = u.monic(g, 1 / u[g])
    if g % 2:  # an odd number of points needs the Weierstrass point beside them
        u *= _lifted(t, lift)
    pair = Pair(u, v % u)
    if u.degree > home.kind.weight:
        equation = Equation(_lifted(home.f, lift), Polynomial(), is_binary=False)
        pair = adjusted(equation, pair, _lifted(home.branch, lift))
    return _stored(pair)


def shared_u(model: Model, change: Mobius | None, stored: Point, lift: Lift) -> Point:
    """Returns the g elements that key exchange gives: the user's u, or in genus 1 the user's x."""
    if change:
        stored = divisor_at_home(change, stored, lift)
    u = [*stored[: model.genus], 1]
    return [sum(a * lift(c) for a, c in zip(u, row, strict=True)) for row in model.working.u_map()]
