"""Between the field elements in the bytes of a key and a stored pair, as straight-line programs."""

from hecc.compiler.elements import Point
from hecc.compiler.polynomials import Polynomial
from hecc.fields.poly import Poly, polygen
from hecc.models.hyperelliptic.detours import (
    Lift,
    canonical_divisor,
    divisor_away,
    lifted,
    pair_of,
    stored_form,
    substituted,
)
from hecc.models.hyperelliptic.encoding import is_sec1
from hecc.models.hyperelliptic.law import Pair
from hecc.models.hyperelliptic.mobius import Mobius
from hecc.models.hyperelliptic.model import Model


def _read(model: Model, key: Point) -> Pair:
    n = model.weight
    return pair_of(key) if is_sec1(model) else Pair(Polynomial([*key[:n], 1]), Polynomial(key[n:]))


def equations(model: Model, key: Point, lift: Lift) -> Point:
    """Returns values that are zero if the key is a pair on the curve, and stands for its class."""
    u, v = _read(model, key)
    excess = (v * (v + lifted(model.h, lift)) - lifted(model.f, lift)) % u
    if not model.has_pencils:
        return excess.padded(model.weight)
    assert model.base_point
    x, y = map(lift, model.base_point)
    return [*excess.padded(model.weight), u(x), v(x) - y]


def pair_of_key(model: Model, change: Mobius | None, key: Point, lift: Lift) -> Point:
    working, (u, v) = model.working, _read(model, key)
    pair = Pair(u, (v + lifted(working.y_shift, lift)) % u)
    one = Poly(1, model.field)
    stored = stored_form(
        substituted(pair, working.x_to_user, one, model.genus, working.y_factor, lift)
    )
    return divisor_away(change, stored, lift) if change else stored


def key_of_pair(model: Model, change: Mobius | None, stored: Point, lift: Lift) -> Point:
    working, one = model.working, polygen(model.field) ** 0
    pair = pair_of(canonical_divisor(model, change, stored, lift))
    u, v = substituted(pair, working.x_from_user, one, model.genus, 1 / working.y_factor, lift)
    v = (v - lifted(working.y_shift, lift)) % u
    return stored_form(Pair(u, v)) if is_sec1(model) else [*u.padded(u.degree), *v.padded(u.degree)]
