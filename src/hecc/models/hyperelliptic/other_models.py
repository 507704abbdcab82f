"""Isomorphic curves with simpler equations."""

from collections.abc import Iterator
from itertools import permutations

from hecc._runtime.checks import shown
from hecc.fields.factor import factor
from hecc.fields.poly import Poly, polygen
from hecc.models.hyperelliptic.isomorphisms import frame, zeros_of
from hecc.models.hyperelliptic.model import Model
from hecc.models.hyperelliptic.substitution import from_infinity_to, moved


def odd_degree_models(model: Model) -> Iterator[Model]:
    """Yields one model of odd degree for each rational Weierstrass point."""
    if model.infinity == "ramified":
        yield model
    _, f, h = model.simplified
    branch, x = h if model.field.characteristic() == 2 else f, polygen(model.field)
    for root, _ in factor(branch.gcd(pow(x, model.field.order(), branch) - x)):
        yield moved(model, from_infinity_to(-root[0]))


def monic_of_odd_degree(model: Model) -> Model:
    if not (odd := next(odd_degree_models(model), None)):
        raise ValueError(
            f"{shown(model)} has no model of odd degree over {shown(model.field)}, because none of "
            "its Weierstrass points lies in that field"
        )
    (_, f, h), g = odd.simplified, model.genus
    c = f.leading_coefficient()
    x = polygen(model.field) / c
    return Model(f(x) * c ** (2 * g), h(x) * c**g)


def without_h(model: Model) -> Model:
    if model.field.characteristic() == 2:
        raise ValueError("in characteristic 2, every curve y^2 = f is singular, so h must stay")
    return Model(*model.simplified[1:])


def rosenhain(model: Model) -> Model:
    """Returns y^2 = x (x - 1) (x - l) (x - m) (x - n)."""
    reason = "that form needs genus 2 and an odd characteristic"
    if model.genus == 2 and model.field.characteristic() != 2:
        f: Poly = model.simplified[1]
        reason = f"only {len(zeros := zeros_of(f, 6))} of its 6 Weierstrass points lie in the field"
        for triple in permutations(zeros, 3) if len(zeros) == 6 else ():
            if (seen := frame(*triple).into(f, 6)).leading_coefficient().is_square():
                return Model(seen.monic(), 0 * f)
            reason = "only its quadratic twist has one"
    raise ValueError(f"{shown(model)} has no Rosenhain model over {shown(model.field)}: {reason}")
