"""A run of Richelot's isogenies in C, as one map between Jacobians.

A class that the formulae cannot take passes that one step on polynomials.
"""

from collections.abc import Sequence
from functools import cache, partial

from hecc.fields.field import FieldElement
from hecc.fields.poly import Poly
from hecc.groups.isogenies.forms import class_of, form_of_class, jacobian_of, sextic_of
from hecc.groups.isogenies.isogeny import Member, Step, Variety
from hecc.groups.isogenies.richelot import richelot_step
from hecc.maps.richelot import RichelotChain
from hecc.models.hyperelliptic.substitution import Form

SMALLEST_FIELD = 2**12  # below, the formulae fail too often
FEWEST_STEPS = 4  # fewer do not pay for preparing the formulae


def _coordinates(element: Member) -> list[FieldElement] | None:
    u, v, _ = form_of_class(element)
    return [u[0], u[1], v[0], v[1]] if u.degree() == 2 else None


def richelot_run(domain: Variety, kernel: Sequence[Member], n: int) -> Step | None:
    """Returns as many first steps of a (2^n, 2^n)-isogeny as the formulae can take, if any."""
    f, (first, second) = sextic_of(domain), map(_coordinates, kernel)
    if n < FEWEST_STEPS or domain.base_ring().order() < SMALLEST_FIELD or not (first and second):
        return None
    chain = RichelotChain([f[i] for i in range(7)], first, second, n)
    if not (length := chain.length):
        return None

    def jacobian(steps: int) -> Variety:
        return jacobian_of(Poly(chain.curve(steps))) if steps else domain

    @cache
    def exact(step: int) -> Step:
        G, H = map(Poly, chain.kernel(step))
        return richelot_step(jacobian(step), [G, H, sextic_of(jacobian(step)) // (G * H)])

    def mapped(way: int, element: Member) -> Member:
        places, done = range(length + 1)[::way], 0
        while element and done < length:
            if given := _coordinates(element):
                done, (u0, u1, v0, v1) = chain.mapped(given, done, way)
                form = Form(Poly([u0, u1, 1]), Poly([v0, v1]), 2)
                element = class_of(jacobian(places[done]), form)
            if done < length:
                step = exact(done) if way > 0 else exact(length - 1 - done).dual()
                element, done = step.forward(element), done + 1
        return element or jacobian(places[-1]).zero()

    return Step(domain, jacobian(length), 4**length, partial(mapped, 1), partial(mapped, -1))
