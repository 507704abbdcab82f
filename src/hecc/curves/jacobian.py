"""Jacobians of hyperelliptic curves, and their divisor classes."""

from __future__ import annotations

from typing import Any

from hecc._checks import shown, wrong_type
from hecc._pickling import Recipe, recipe
from hecc.curves.group import Group, GroupElement
from hecc.curves.hyperelliptic import CurvePoint, HyperellipticCurve
from hecc.curves.lifting import Lifts
from hecc.fields.factor import factor, splits
from hecc.fields.poly import Poly


class Divisor(GroupElement):
    """A divisor class, known by its reduced Mumford pair (u, v)."""

    __slots__ = ()

    def uv(self) -> tuple[Poly, Poly]:
        """u is monic, deg v < deg u <= g, and u divides v^2 + h v - f."""
        return self._pair()

    @property
    def u(self) -> Poly:
        return self._pair()[0]

    @property
    def v(self) -> Poly:
        return self._pair()[1]

    def weight(self) -> int:
        """The degree of u."""
        return self.u.degree()

    def points(self) -> list[CurvePoint]:
        """The affine points of the support, each as often as it occurs, by rising x.

        ValueError if u does not split over the field.
        """
        u, v = self._pair()
        if not splits(u):
            raise ValueError(
                f"the points of this divisor lie in an extension: u = {shown(u)} "
                f"does not split over {shown(u.base_ring())}"
            )
        roots = [-prime[0] for prime, multiplicity in factor(u) for _ in range(multiplicity)]
        roots.sort(key=lambda x: x.to_integer())
        return [CurvePoint(self._group.curve(), (x, v(x))) for x in roots]

    def __repr__(self) -> str:
        return repr(self._pair())

    def __reduce__(self) -> Recipe:
        return recipe(self._group, "__call__", *self._pair())


class Jacobian(Group[Divisor]):
    """The group of divisor classes of degree 0 on a hyperelliptic curve.

    >>> C = HyperellipticCurve("x^5 + 3x + 1", field=GF(101))
    >>> J = C.jacobian()
    >>> J(C(0, 1)) + J(C.lift_x(1))
    (x^2 + 100*x, 44*x + 1)
    """

    __slots__ = ("_curve",)
    _element_class = Divisor
    _curve: HyperellipticCurve

    def __new__(cls, curve: HyperellipticCurve) -> Jacobian:
        if not isinstance(curve, HyperellipticCurve):
            raise wrong_type("curve", "a HyperellipticCurve", curve)
        if curve._jacobian is None:
            jacobian = cls._on(curve._model)
            jacobian._curve = curve
            curve._jacobian = jacobian
        return curve._jacobian

    def curve(self) -> HyperellipticCurve:
        return self._curve

    def __call__(self, *arguments: object) -> Divisor:
        """J(u, v) is a Mumford pair, J(P) is P - infinity, J(P, Q) is P - Q, and J(0) is zero.

        u and v are Polys, lists or text. u is monic and divides v^2 + h v - f; it may have any
        degree, and the class comes back reduced.
        """
        match arguments:
            case [Divisor() as divisor]:
                self._require_member(divisor)
                return divisor
            case [int(0)]:
                return self.zero()
            case [CurvePoint() as point]:
                return self._from_point(point)
            case [CurvePoint() as point, CurvePoint() as other]:
                return self._from_point(point) - self._from_point(other)
            case [u, v] | [[Poly() as u, v]]:
                return self._from_checked_pair(self._monic(u), Poly(v, self._model.field))
        raise TypeError(f"a divisor is given as J(u, v), J(P) or J(P, Q); got {shown(arguments)}")

    def lift_u(self, u: object, all: bool = False) -> Any:
        """A divisor with the given monic u of degree up to g, or a list of all of them.

        Without `all`, ValueError if there is none.
        """
        u = self._monic(u)
        if u.degree() > self._model.genus:
            raise ValueError(
                f"deg u must be at most the genus, {self._model.genus}; got {shown(u)}"
            )
        lifts = Lifts(self._model, u)
        if all:
            return [self._from_pair(u, v) for v in lifts.all()]
        if not lifts.count:
            raise ValueError(f"no divisor on the curve {shown(self._model)} has u = {shown(u)}")
        return self._from_pair(u, lifts[0])

    def __repr__(self) -> str:
        return f"Jacobian of {self._model} over {self._model.field}"

    def __reduce__(self) -> Recipe:
        return recipe(None, "Jacobian", self._curve)

    def _monic(self, u: object) -> Poly:
        u = Poly(u, self._model.field)
        if u.leading_coefficient() != 1:
            raise ValueError(f"u must be monic (lists run from the lowest degree); got {shown(u)}")
        return u

    def _from_checked_pair(self, u: Poly, v: Poly) -> Divisor:
        reduced = v % u
        if self._model.excess(reduced) % u:
            raise ValueError(
                f"({shown(u)}, {shown(v)}) is not a divisor on the curve {shown(self._model)}: "
                "u must divide v^2 + h v - f"
            )
        return self._from_pair(u, reduced)

    def _from_point(self, point: CurvePoint) -> Divisor:
        if point._curve != self._curve:
            raise ValueError(
                f"the point must be on {shown(self._curve)}; got one on {shown(point._curve)}"
            )
        if not point._affine:
            return self.zero()
        return self._from_checked_pair(Poly([-point.x, 1]), Poly(point.y))
