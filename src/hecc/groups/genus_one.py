"""What the Weierstrass, Montgomery and Edwards models of an elliptic curve have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, TypeVar

import hecc  # each model makes the others, so it finds them by their public names
from hecc._runtime.checks import shown
from hecc._runtime.jobs import DEFAULT_TIME_LIMIT, job_for
from hecc._runtime.progress import Progress
from hecc.counting.record import Record
from hecc.fields.field import FieldElement
from hecc.fields.poly import Poly
from hecc.groups.curve import Curve
from hecc.groups.finite import FiniteElement, FiniteGroup
from hecc.groups.kummer_line import KummerLine
from hecc.groups.listing import LISTING, LOOK_EVERY
from hecc.models.edwards.forms import edwards_form
from hecc.models.hyperelliptic.on_integers import Genus1
from hecc.models.hyperelliptic.points import Point
from hecc.models.montgomery.forms import MontgomeryForm
from hecc.models.weierstrass.invariants import c4_and_discriminant
from hecc.models.weierstrass.twists import twists_with
from hecc.multiply.insides import quick_code_of

if TYPE_CHECKING:
    from hecc.groups.isogenies.isogeny import Isogeny


class GenusOnePoint(FiniteElement, Point):
    """What the points of all three models of an elliptic curve have in common."""

    __slots__ = ()

    def _stored_xy(self) -> tuple[FieldElement, FieldElement]:
        """Returns the coordinates on the group's model y^2 + h y = f."""
        if not self:
            raise ValueError(
                "the point at infinity has no affine coordinates; test is_zero() first"
            )
        if isinstance(quick := quick_code_of(self), Genus1):
            return quick.xy(self._divisor)
        u, v = self._pair()
        return -u[0], v[0]

    def _affine(self) -> tuple[FieldElement, FieldElement] | None:
        """Returns the coordinates in the user's model, or None at infinity."""
        return self._stored_xy() if self else None


P = TypeVar("P", bound=GenusOnePoint, covariant=True)
G = TypeVar("G", bound="GenusOneCurve[GenusOnePoint]")


class GenusOneCurve(FiniteGroup[P], Curve):
    """What elliptic curves have in common, in the Weierstrass, Montgomery and Edwards models."""

    __slots__ = ()

    def points(
        self,
        *,
        progress: bool | Progress | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> list[P]:
        """Lists all points: first those at infinity, then the others by rising x and y.

        A curve with more than 2^22 points raises a `ValueError`.
        """
        with job_for(progress, None, time_limit) as job:
            points = job.paced(LISTING, self._elements(job), self._order(job), LOOK_EVERY)
            places = {point: [*map(int, point._affine() or ())] for point in points}
            return sorted(places, key=places.__getitem__)

    def j_invariant(self) -> FieldElement:
        """Returns the j-invariant.

        Two curves have the same j-invariant exactly if they are isomorphic over some extension.
        """
        c4, discriminant = self._c4_and_discriminant()
        return c4**3 / discriminant

    def discriminant(self) -> FieldElement:
        """Returns the discriminant of the equation of `weierstrass_model()`."""
        return self._c4_and_discriminant()[1]

    def weierstrass_model(self) -> hecc.EllipticCurve:
        """Returns the same curve as an `EllipticCurve`. Use `isomorphism_to` to move points
        there."""
        make = hecc.EllipticCurve
        if isinstance(self, make):
            return self
        f = self._model.working.f
        return self._told(make(self.base_ring(), [0, f[2], 0, f[1], f[0]]))

    def montgomery_model(self) -> hecc.MontgomeryCurve:
        """Returns the same curve as a `MontgomeryCurve`, or raises a `ValueError` if it has
        none."""
        make = hecc.MontgomeryCurve
        if isinstance(self, make):
            return self
        A, B, _ = self._montgomery_form("Montgomery")
        return self._told(make(self.base_ring(), A, B))

    def edwards_model(self) -> hecc.EdwardsCurve:
        """Returns the same curve as an `EdwardsCurve`, or raises a `ValueError` if it has none."""
        make = hecc.EdwardsCurve
        if isinstance(self, make):
            return self
        form = edwards_form(self._montgomery_form("Edwards"))
        return self._told(make(self.base_ring(), form.a, form.d))

    def twists(self) -> list[GenusOneCurve[GenusOnePoint]]:
        """Lists one curve of each isomorphism class over the field that has this j-invariant.

        The first is this curve. The others are in Weierstrass form.
        """
        curves = (hecc.EllipticCurve(self.base_ring(), a) for a in twists_with(self.j_invariant()))
        return [self, *(curve for curve in curves if not self.is_isomorphic(curve))]

    def isogeny(self, kernel: object) -> Isogeny:
        """Returns the isogeny with this kernel. The codomain is the Weierstrass curve of Velu.

        Give a point, a list of points that generate the kernel, or its polynomial. That has the x
        of each point in the kernel as a simple root. No prime in the degree may exceed 2^20.
        """
        from hecc.groups.isogenies.elliptic import isogeny_of  # slow to load

        return isogeny_of(self, kernel)

    def kummer(self) -> KummerLine[P]:
        """Returns the x-line. It holds the points of the curve and of its twist, up to their
        sign."""
        return KummerLine(self)

    @classmethod
    def _of(cls, record: Record) -> Self:
        return cls._on(record)

    def _classes(self) -> Self:
        return self

    def _c4_and_discriminant(self) -> tuple[FieldElement, FieldElement]:
        model = self.weierstrass_model()._record.model
        return c4_and_discriminant(model.f, model.h)

    def _point(self, x: FieldElement, y: FieldElement) -> P:
        return self._from_pair(Poly([-x, 1]), Poly(y))

    def _told(self, other: G) -> G:
        """Tells an isomorphic curve what this one knows of its order, and returns it."""
        if order := self._known_order():
            other._remember_order(order)
        return other

    def _montgomery_form(self, wanted: str) -> MontgomeryForm:
        if forms := self._planner.forms.montgomery:
            return forms[0]
        reason = "it has no point of order 4, and not three suitable points of order 2"
        if self.base_ring().characteristic() == 2:
            reason = "such models exist only in odd characteristic"
        elif not self._planner.forms.roots:
            reason = "it has no point of order 2"
        raise ValueError(f"{shown(self)} has no {wanted} model: {reason}")
