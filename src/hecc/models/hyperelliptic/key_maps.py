"""Between the field elements in the bytes of a key and a stored pair, as straight-line programs."""

from hecc.compiler.elements import Point
from hecc.compiler.polynomials import Polynomial
from hecc.models.hyperelliptic.changes import Change
from hecc.models.hyperelliptic.detours import (
    Lift,
    canonical_divisor,
    divisor_away,
    from_user,
    lifted,
    pair_of,
    stored_form,
    to_user,
)
from hecc.models.hyperelliptic.encoding import is_sec1
from hecc.models.hyperelliptic.law import Pair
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


def pair_of_key(model: Model, change: Change | None, key: Point, lift: Lift) -> Point:
    stored = stored_form(from_user(model.working, _read(model, key), lift))
    return divisor_away(change, stored, lift) if change else stored


def key_of_pair(model: Model, change: Change | None, stored: Point, lift: Lift) -> Point:
    u, v = to_user(model.working, pair_of(canonical_divisor(model, change, stored, lift)), lift)
    return stored_form(Pair(u, v)) if is_sec1(model) else [*u.padded(u.degree), *v.padded(u.degree)]
