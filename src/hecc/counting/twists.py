"""Other equations for a curve or its twist, on which orders are easier to find."""

import random

from hecc.fields.poly import Poly, polygen
from hecc.models.hyperelliptic.model import Model
from hecc.models.hyperelliptic.other_models import odd_degree_models
from hecc.models.hyperelliptic.substitution import from_infinity_to, moved
from hecc.multiply.group import Group, GroupElement
from hecc.multiply.insides import bare_group


def cubic_model(model: Model) -> Model | None:
    """Returns a model of degree 3 with the same Jacobian, in genus 1. In characteristic 2 it may
    find none."""
    _, f, h = model.simplified
    if model.infinity == "ramified" or model.field.characteristic() == 2:
        return next(odd_degree_models(model), None)
    e, d, c, b, a = f  # the resolvent cubic of a quartic gives its Jacobian
    return Model(Poly([b * b * e + a * d * d - 4 * a * c * e, b * d - 4 * a * e, c, 1]), h)


def fastest_group(model: Model) -> Group[GroupElement]:
    """The curve's Jacobian, on the best model."""
    model = next(odd_degree_models(model), model)
    if model.has_pencils and model.base_point:
        model = moved(model, from_infinity_to(model.base_point[0]))
    return bare_group(model)


def twist(model: Model) -> Model:
    """The quadratic twist, whose Frobenius polynomial is P(-T)."""
    (_, f, h), field, rng = model.simplified, model.field, random.Random(0)
    while True:
        c = field.random_element(rng)
        if field.characteristic() == 2:
            if c.trace():
                return Model(f + h * h * c, h)
        elif not c.is_square():
            return Model(f * c, h)


def other_twist(model: Model) -> Model | None:
    """Returns the true quadratic twist of an elliptic curve that is isomorphic to its `twist`.

    In odd characteristic those are the curves y^2 = x^3 + a x with q = 3 modulo 4, where x -> -x
    takes the one to the other. Their twist is y^2 = x^3 - a x. Other curves give None.
    """
    if model.genus > 1 or model.field.order() % 4 != 3 or not (cubic := cubic_model(model)):
        return None
    f, x = cubic.working.f, polygen(model.field)
    if 2 * f[2] ** 3 - 9 * f[2] * f[1] + 27 * f[0]:  # c6, which is zero exactly if j = 1728
        return None
    shifted = (f(x + root) for root, _ in f.roots())
    return next((Model(x**3 - g[1] * x, 0 * x) for g in shifted if not g[2]), None)
