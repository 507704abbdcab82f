"""Hyperelliptic curves."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import Literal, Self, SupportsIndex, overload

from hecc._runtime.checks import integer, shown, wrong_type
from hecc._runtime.jobs import DEFAULT_TIME_LIMIT, job_for
from hecc._runtime.pickling import Recipe, recipe
from hecc._runtime.progress import Progress
from hecc.counting.record import Record
from hecc.fields.field import GF, FieldElement
from hecc.fields.poly import Poly
from hecc.groups.curve import Curve
from hecc.groups.curve_point import CurvePoint
from hecc.groups.elliptic import EllipticCurve
from hecc.groups.jacobian import Jacobian
from hecc.groups.listing import rational_points
from hecc.maps.extensions import extends
from hecc.maps.standard import standard_of
from hecc.models.hyperelliptic import other_models
from hecc.models.hyperelliptic.igusa import igusa_clebsch
from hecc.models.hyperelliptic.lifting import points_above
from hecc.models.hyperelliptic.mestre import absolute, polynomial_with
from hecc.models.hyperelliptic.model import Model
from hecc.models.hyperelliptic.points import points_at_infinity, read_point
from hecc.models.hyperelliptic.reading import read_curve
from hecc.models.weierstrass.invariants import monic_polynomials


def _require_p_above_5(field: GF, what: str) -> None:
    if field.characteristic() <= 5:
        raise ValueError(f"{what} needs a characteristic above 5; got {shown(field)}")


class HyperellipticCurve(Curve):
    """The smooth curve y^2 + h y = f, of genus 1 to 1000.

    Give f and h as `Poly` objects. With `field`, you can also give them as lists, as text or as
    sympy expressions. In the place of f may stand a whole equation, the line that hecc, Magma or
    Sage prints for a curve, or the LMFDB's pair of lists [f, h]. If you give `genus`, a curve of
    another genus is refused. That helps where a leading coefficient may vanish modulo p.

    >>> C = HyperellipticCurve("x^5 + 3x + 1", field=GF(101))
    >>> C.genus(), C.lift_x(0, all=True)
    (2, [(0, 1), (0, 100)])
    """

    __slots__ = ("_jacobian", "_record")
    _jacobian: Jacobian | None

    def __new__(
        cls,
        f: object,
        h: object = None,
        *,
        field: GF | None = None,
        genus: SupportsIndex | None = None,
    ) -> HyperellipticCurve:
        model = Model(*read_curve(f, h, field))
        if genus is not None and model.genus != integer(genus, "genus"):
            raise ValueError(
                f"over {shown(model.field)} the curve is {shown(model)}, which has genus "
                f"{model.genus} and not {shown(genus)}"
            )
        return cls._of(Record(model))

    @classmethod
    def from_igusa_clebsch(cls, invariants: Iterable[object], field: GF) -> HyperellipticCurve:
        """Returns a curve of genus 2 with the invariants (I2, I4, I6, I10). It needs p > 5.

        The curve has them up to their scale (s, s^2, s^3, s^5). They do not tell its twists apart,
        but every call returns the same one.
        """
        if not isinstance(field, GF):
            raise wrong_type("field", "a GF", field)
        if isinstance(invariants, str) or not isinstance(invariants, Iterable):
            raise wrong_type("invariants", "the four numbers (I2, I4, I6, I10)", invariants)
        _require_p_above_5(field, "a curve from its invariants")
        if len(values := [*map(field, islice(invariants, 5))]) != 4:
            raise ValueError(f"invariants must be (I2, I4, I6, I10); got {shown(invariants)}")
        if not values[3]:
            raise ValueError(f"I10 is 0 in {shown(field)}, so no smooth curve has these invariants")
        return cls(polynomial_with(values))

    @classmethod
    def _of(cls, record: Record) -> Self:
        curve = object.__new__(cls)
        curve._record, curve._jacobian = record, None
        return curve

    def base_ring(self) -> GF:
        """Returns the field over which the curve is defined."""
        return self._record.model.field

    def hyperelliptic_polynomials(self) -> tuple[Poly, Poly]:
        """Returns (f, h)."""
        return self._record.model.f, self._record.model.h

    def jacobian(self) -> Jacobian:
        """Returns the Jacobian, which is the group of the curve's divisor classes."""
        return Jacobian(self)

    def __call__(self, *coordinates: object) -> CurvePoint:
        """Returns a point: `C(x, y)` is affine, and `C(x, y, 0)` is one of `points_at_infinity()`.

        `C(P)` takes a point P of the same curve over a subfield.
        """
        model = self._record.model
        match coordinates:
            case [CurvePoint() as point]:
                if point._curve != self and not extends(model, point._curve._record.model):
                    raise ValueError(
                        f"the point must be on {shown(self)}, or on that curve over a subfield; "
                        f"got one on {shown(point._curve)}"
                    )
                coordinates = point._xyz
        return CurvePoint(self, read_point(model, coordinates, weighted=True))

    def points(
        self,
        *,
        progress: bool | Progress | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> list[CurvePoint]:
        """Lists all points: first those at infinity, then the others by rising x and y.

        A field of more than 2^20 elements raises a `ValueError`.
        """
        with job_for(progress, None, time_limit) as job:
            return [CurvePoint(self, point) for point in rational_points(self._record.model, job)]

    def points_at_infinity(self) -> list[CurvePoint]:
        """Lists the points at infinity that are defined over the field.

        A model of odd degree has one, and an inert model has none. A split model has two, called
        inf+ and inf-. The point inf+ is (1 : c : 0), where c is the limit of y/x^(g+1) with the
        smaller `to_integer()`.
        """
        return [CurvePoint(self, point) for point in points_at_infinity(self._record.model)]

    @overload
    def lift_x(self, x: object, all: Literal[False] = False) -> CurvePoint: ...

    @overload
    def lift_x(self, x: object, all: Literal[True]) -> list[CurvePoint]: ...

    def lift_x(self, x: object, all: bool = False) -> CurvePoint | list[CurvePoint]:
        """Returns a point with this x, or with `all=True` the list of all such points.

        Of two points, it returns the one whose y has the smaller `to_integer()`. Without `all`, it
        raises a `ValueError` if there is no point.
        """
        points = [
            CurvePoint(self, (*xy, self._record.model.field(1)))
            for xy in points_above(self._record.model, x, required=not all)
        ]
        return points if all else points[0]

    def igusa_clebsch_invariants(self) -> tuple[FieldElement, ...]:
        """Returns the invariants (I2, I4, I6, I10) of h^2 + 4f, scaled as in Sage.

        The curve must have genus 2, and the field an odd characteristic.
        """
        model = self._record.model
        if model.genus != 2 or model.field.characteristic() == 2:
            raise ValueError(
                "the Igusa-Clebsch invariants need genus 2 and an odd characteristic; got genus "
                f"{model.genus} over {shown(model.field)}"
            )
        return igusa_clebsch(4 * model.simplified[1])

    def absolute_invariants(self) -> tuple[FieldElement, FieldElement, FieldElement]:
        """Returns three numbers that two curves share exactly if they are isomorphic over some
        extension. It needs genus 2 and p > 5.

        They are (I2^5/I10, I2^3 I4/I10, I2^2 I6/I10). If I2 = 0, they are (0, I4^5/I10^2,
        I4 I6/I10). If also I4 = 0, they are (0, 0, I6^5/I10^3).
        """
        _require_p_above_5(self.base_ring(), "telling curves apart by these invariants")
        return absolute(self.igusa_clebsch_invariants())

    def simplified_model(self) -> HyperellipticCurve:
        """Returns the isomorphic curve y^2 = f + h^2/4. The characteristic must be odd."""
        return self._isomorphic(other_models.without_h(self._record.model))

    def odd_degree_model(self) -> HyperellipticCurve:
        """Returns an isomorphic curve with a monic f of degree 2g + 1.

        It raises a `ValueError` if no Weierstrass point lies in the field.
        """
        return self._isomorphic(other_models.monic_of_odd_degree(self._record.model))

    def rosenhain_model(self) -> HyperellipticCurve:
        """Returns an isomorphic curve y^2 = x (x - 1) (x - l) (x - m) (x - n), or raises a
        `ValueError` that says why there is none."""
        return self._isomorphic(other_models.rosenhain(self._record.model))

    def weierstrass_model(self) -> EllipticCurve:
        """Returns an isomorphic `EllipticCurve`. The genus must be 1."""
        if self.genus() != 1:
            raise ValueError(f"only genus 1 has a Weierstrass model; got genus {self.genus()}")
        f, h = monic_polynomials(standard_of(self._record.model).model)
        return EllipticCurve(self.base_ring(), [h[1], f[2], h[0], f[1], f[0]])

    def _classes(self) -> Jacobian:
        return self.jacobian()

    def _isomorphic(self, model: Model) -> HyperellipticCurve:
        """Returns a curve that knows what this one knows of its order."""
        known = self._record
        return self if model == known.model else self._of(replace(known, model=model, smaller=None))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HyperellipticCurve) and self._record.model == other._record.model

    def __hash__(self) -> int:
        return hash(self._record.model)

    def __repr__(self) -> str:
        return f"Hyperelliptic curve {self._record.model} over {self._record.model.field}"

    def __reduce__(self) -> Recipe:
        return recipe(None, "HyperellipticCurve", self._record.model.f, self._record.model.h)
