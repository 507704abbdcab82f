"""Classes of genus 2 as pairs of points, on the model y^2 = f + h^2/4 and over extensions."""

from collections.abc import Iterable
from functools import lru_cache

import hecc  # curves make these maps, so this finds them by their public names
from hecc.fields.field import GF
from hecc.fields.poly import Poly
from hecc.fields.subfields import change_ring
from hecc.groups.isogenies.isogeny import Member, Variety
from hecc.models.hyperelliptic.points import Coordinates
from hecc.models.hyperelliptic.substitution import Form, form_of, pair_from
from hecc.multiply.insides import element_of, from_pair, kernel_of, model_of, pair_of
from hecc.pairings.miller import mumford_of


def sextic_of(jacobian: Variety) -> Poly:
    return model_of(jacobian).simplified[1]


@lru_cache(maxsize=64)
def jacobian_of(f: Poly) -> Variety:
    return hecc.HyperellipticCurve(f).jacobian()


def quadratic_extension(field: GF) -> GF:
    return GF(field.characteristic(), 2 * field.degree())


def form_of_class(element: Member) -> Form:
    if (model := model_of(element)).infinity != "ramified":
        return form_of(model, mumford_of(element))
    u, v = pair_of(element)
    return Form(u, (v + model.simplified[0]) % u, 2 * bool(u.degree()))


def class_of(jacobian: Variety, form: Form) -> Member:
    """The form may lie over an extension, if its class is reduced and rational."""
    model, field = model_of(jacobian), jacobian.base_ring()
    u, v = change_ring(form.u.monic(), field), change_ring(form.v, field)
    if model.infinity == "ramified":
        return from_pair(jacobian, u, (v - model.simplified[0]) % u)
    return element_of(
        jacobian, kernel_of(jacobian).from_mumford(*pair_from(model, Form(u, v, form.degree)))
    )


def rational_sum(jacobian: Variety, forms: Iterable[Form], field: GF) -> Member:
    """Adds forms over an extension, whose sum is rational."""
    above = jacobian_of(change_ring(sextic_of(jacobian), field))
    return class_of(
        jacobian, form_of_class(sum((class_of(above, form) for form in forms), above.zero()))
    )


def points_of(form: Form, field: GF) -> list[Coordinates]:
    """Returns the two points of a class that is not zero, over the field or its extension."""
    if form.u.degree() == 2 and not change_ring(form.u, field).discriminant().is_square():
        field = quadratic_extension(field)
    u, v, one = change_ring(form.u, field), change_ring(form.v, field), field(1)
    affine = [(x, v(x), one) for x, times in u.roots() for _ in range(times)]
    return affine + [(one, v[3], 0 * one)] * (2 - u.degree())
