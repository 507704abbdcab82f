"""Hyperelliptic curves."""

from __future__ import annotations

from typing import Literal, Self, overload

from hecc._runtime.checks import shown
from hecc._runtime.jobs import DEFAULT_TIME_LIMIT, job_for
from hecc._runtime.pickling import Recipe, recipe
from hecc._runtime.progress import Progress
from hecc.counting.record import Record
from hecc.fields.field import GF, FieldElement
from hecc.fields.poly import Poly
from hecc.groups.curve import Curve
from hecc.groups.curve_point import CurvePoint
from hecc.groups.jacobian import Jacobian
from hecc.groups.listing import rational_points
from hecc.maps.extensions import extends
from hecc.models.hyperelliptic.igusa import igusa_clebsch
from hecc.models.hyperelliptic.lifting import points_above
from hecc.models.hyperelliptic.model import Model
from hecc.models.hyperelliptic.points import points_at_infinity, read_point
from hecc.models.hyperelliptic.reading import read_curve


class HyperellipticCurve(Curve):
    """The smooth curve y^2 + h y = f, of genus 1 to 1000.

    Give f and h as `Poly` objects. With `field`, you can also give them as lists, as text or as
    sympy expressions. In the place of f may stand a whole equation, the line that hecc, Magma or
    Sage prints for a curve, or the LMFDB's pair of lists [f, h].

    >>> C = HyperellipticCurve("x^5 + 3x + 1", field=GF(101))
    >>> C.genus(), C.lift_x(0, all=True)
    (2, [(0, 1), (0, 100)])
    """

    __slots__ = ("_jacobian", "_record")
    _jacobian: Jacobian | None

    def __new__(cls, f: object, h: object = None, *, field: GF | None = None) -> HyperellipticCurve:
        return cls._of(Record(Model(*read_curve(f, h, field))))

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

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HyperellipticCurve) and self._record.model == other._record.model

    def __hash__(self) -> int:
        return hash(self._record.model)

    def __repr__(self) -> str:
        return f"Hyperelliptic curve {self._record.model} over {self._record.model.field}"

    def __reduce__(self) -> Recipe:
        return recipe(None, "HyperellipticCurve", self._record.model.f, self._record.model.h)
