"""From a curve of genus 1 and even degree to a cubic, in any characteristic."""

from hecc.fields.poly import Poly
from hecc.models.hyperelliptic.model import Model, Triple
from hecc.models.hyperelliptic.points import Coordinates
from hecc.models.hyperelliptic.substitution import (
    Substitution,
    on_users_model,
    on_working_model,
    substitutions_above,
    to_infinity,
)


class SplitToCubic:
    """The map of a split quartic that takes inf+ to zero. Points and pairs are on working models.

    Let T be the polynomial part of y at inf-. Then w = y - T has w^2 + (2T + h) w = r, for a linear
    r. Multiplied by w, that is a cubic in w and z = x w.
    """

    def __init__(self, source: Model) -> None:
        f, h, branch = source.working.f, source.working.h, source.working.branch
        self.source, self.T = source, (T := -h - branch)
        self._r, H = f - T * (T + h), 2 * T + h
        r, self._lead = self._r, H[2]
        self.target = Model(Poly([0, r[0], -H[0], -1]) / H[2], Poly([-r[1], H[1]]) / H[2])
        zero, one = source.field(0), source.field(1)
        self._plus, self._minus = (one, branch[2], zero), (one, T[2], zero)
        self._zero = one, zero, zero

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SplitToCubic) and self.source == other.source

    def __hash__(self) -> int:
        return hash(self.source)

    def of_point(self, point: Coordinates) -> Coordinates:
        x, y, is_affine = point
        if point == self._plus:
            return self._zero
        w = (y - self.T(x)) * is_affine
        return on_working_model(
            self.target, (w, x * w if is_affine else self._r[1] / self._lead, w**0)
        )

    def point_back(self, point: Coordinates) -> Coordinates:
        if point == self._zero:
            return self._plus
        w, z, one = on_users_model(self.target, point)
        if not w and z == self._r[1] / self._lead:
            return self._minus
        x = z / w if w else -self._r[0] / self._r[1]
        return x, w + self.T(x), one

    def of_class(self, pair: Triple) -> Triple:
        """A reduced class is P - inf+ for one point P."""
        u, v, plus = pair
        point = (-u[0], v[0], u[1]) if u.degree() else self._minus if plus else self._plus
        return _pair_of(self.of_point(point), 0)

    def class_back(self, pair: Triple) -> Triple:
        u, v, _ = pair
        point = self.point_back((-u[0], v[0], u[1]) if u.degree() else self._zero)
        return _pair_of(point, -(point != self._plus))


def _pair_of(point: Coordinates, plus: int) -> Triple:
    x, y, z = point
    return (Poly([-x, z]), Poly(y), plus) if z else (Poly(x), Poly(z), plus)


def away_from_inert(model: Model) -> Substitution:
    """Moves the base point of an inert quartic to infinity."""
    assert model.base_point  # a curve of genus 1 over a finite field has a point
    moving = to_infinity(model, model.base_point[0])
    return substitutions_above(model, moving.target, moving.matrix)[0]
