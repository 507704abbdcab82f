"""The equation of a curve, and its change to the working model that the core computes in."""

from __future__ import annotations

from functools import cached_property

from hecc._checks import MAX_GENUS, shown
from hecc.fields.field import FieldElement
from hecc.fields.poly import Poly, polygen

LARGEST_EXPLICIT_GENUS = 3


class Model:
    """A smooth curve y^2 + h y = f with one point at infinity."""

    def __init__(self, f: Poly, h: Poly) -> None:
        self.f, self.h, self.field = f, h, f.base_ring()
        degree = max(f.degree(), 2 * h.degree())
        if degree > 2 * MAX_GENUS + 2:
            raise ValueError(
                f"the genus may be at most {MAX_GENUS}; got an equation of degree {degree}"
            )
        self.discriminant = h * h + 4 * f
        self.genus = (self.discriminant.degree() - 1) // 2
        if degree >= 3:
            repeated = self.discriminant.gcd(self.discriminant.derivative())
            if repeated != 1:
                raise ValueError(
                    f"the curve {shown(self)} is singular over {shown(self.field)}: "
                    f"h^2 + 4f must be square-free, but shares {shown(repeated)} with "
                    f"its derivative"
                )
        if self.genus < 1:
            raise ValueError(
                f"the genus must be at least 1, so h^2 + 4f must have degree 3 or more; got "
                f"{shown(self)}"
            )
        if self.discriminant.degree() % 2 == 0:
            raise ValueError(
                f"even-degree models are not supported: h^2 + 4f must have odd degree; got "
                f"{shown(self)}"
            )

    def excess(self, v: Poly) -> Poly:
        """v^2 + h v - f, which a Mumford pair's u divides."""
        return v * (v + self.h) - self.f

    def require_point(self, x: object, y: object) -> tuple[FieldElement, FieldElement]:
        x, y = self.field(x), self.field(y)
        if y * (y + self.h(x)) != self.f(x):
            raise ValueError(
                f"the point ({shown(x)}, {shown(y)}) is not on the curve {shown(self)} over "
                f"{shown(self.field)}"
            )
        return x, y

    @cached_property
    def working(self) -> WorkingModel:
        return WorkingModel(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and (self.f, self.h) == (other.f, other.h)

    def __hash__(self) -> int:
        return hash((self.f, self.h))

    def __repr__(self) -> str:
        if not self.h:
            return f"y^2 = {self.f}"
        factor = "" if self.h == 1 else f"({self.h})*" if " + " in repr(self.h) else f"{self.h}*"
        return f"y^2 + {factor}y = {self.f}"


class WorkingModel:
    """Y^2 = f(X), by X = c x + s and Y = c^g (y + h/2).

    Where explicit formulae exist and p does not divide 2g + 1, c and s make the model short:
    f monic, with no term of degree 2g. Elsewhere X = x.
    """

    def __init__(self, model: Model) -> None:
        field, g = model.field, model.genus
        f, x = model.discriminant / 4, polygen(field)
        self.short = g <= LARGEST_EXPLICIT_GENUS and (2 * g + 1) % field.characteristic() != 0
        c, s = (f[2 * g + 1], f[2 * g] / (2 * g + 1)) if self.short else (field(1), field(0))
        self._moves_x = c != 1 or s != 0
        self._forward, self._backward = c * x + s, (x - s) / c
        self._y_factor, self._y_shift = c**g, model.h / 2
        self.f: Poly = f(self._backward) * c ** (2 * g) if self._moves_x else f
        self.h = Poly(0, field)

    def from_user(self, u: Poly, v: Poly) -> tuple[Poly, Poly]:
        if self._y_shift:
            v = (v + self._y_shift) % u
        if self._moves_x:
            u, v = u(self._backward).monic(), v(self._backward) * self._y_factor
        return u, v

    def to_user(self, u: Poly, v: Poly) -> tuple[Poly, Poly]:
        if self._moves_x:
            u, v = u(self._forward).monic(), v(self._forward) / self._y_factor
        if self._y_shift:
            v = (v - self._y_shift) % u
        return u, v
