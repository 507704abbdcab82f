"""Elliptic curves and their points."""

from __future__ import annotations

from typing import Literal, overload

from hecc._runtime.checks import shown, wrong_type
from hecc._runtime.pickling import Recipe, recipe
from hecc.counting.record import Record
from hecc.fields.expression import is_written
from hecc.fields.field import GF, FieldElement
from hecc.fields.poly import Poly
from hecc.groups.genus_one import GenusOneCurve, GenusOnePoint
from hecc.models.hyperelliptic.lifting import points_above
from hecc.models.hyperelliptic.model import Model
from hecc.models.hyperelliptic.on_integers import Genus1
from hecc.models.hyperelliptic.points import read_point
from hecc.models.hyperelliptic.reading import read_curve, read_list
from hecc.models.weierstrass.invariants import monic_polynomials
from hecc.models.weierstrass.twists import twists_with


class EllipticPoint(GenusOnePoint):
    """A point of an elliptic curve. The zero lies at infinity, and has no x and y."""

    __slots__ = ()

    def xy(self) -> tuple[FieldElement, FieldElement]:
        """Returns the coordinates (x, y). The point at infinity raises a `ValueError`."""
        return self._stored_xy()

    def __repr__(self) -> str:
        return repr(self.xy()) if self else "(0 : 1 : 0)"

    def __reduce__(self) -> Recipe:
        return recipe(self.parent(), "__call__", *(self.xy() if self else (0,)))


class CubicCurve(GenusOneCurve[EllipticPoint]):
    """An elliptic curve whose equation is a cubic, with its zero at infinity."""

    __slots__ = ()
    _element_class = EllipticPoint

    def __call__(self, *coordinates: object) -> EllipticPoint:
        """Returns a point: `E(x, y)` has those coordinates, and `E(0)` is the point at infinity.

        `E(P)` takes a point P of the same curve over a subfield.
        """
        match coordinates:
            case [EllipticPoint() as point]:
                return self._own(point)
            case [int() | FieldElement() as x, int() | FieldElement() as y]:
                field, quick = self._model.field, self._quick
                if isinstance(quick, Genus1) and (
                    data := quick.point(int(field(x)), int(field(y)))
                ):
                    return self._element(data)
        x, y, z = read_point(self._model, coordinates, weighted=False)
        return self._point(x, y) if z else self.zero()

    @overload
    def lift_x(self, x: object, all: Literal[False] = False) -> EllipticPoint: ...

    @overload
    def lift_x(self, x: object, all: Literal[True]) -> list[EllipticPoint]: ...

    def lift_x(self, x: object, all: bool = False) -> EllipticPoint | list[EllipticPoint]:
        """Returns a point with this x, or with `all=True` the list of all such points.

        Of two points, it returns the one whose y has the smaller `to_integer()`. Without `all`, it
        raises a `ValueError` if there is no point.
        """
        points = [self._point(*xy) for xy in points_above(self._model, x, required=not all)]
        return points if all else points[0]


class EllipticCurve(CubicCurve):
    """The curve y^2 + a1 x y + a3 y = x^3 + a2 x^2 + a4 x + a6, and the group of its points.

    Give the coefficients as `[a4, a6]` or as `[a1, a2, a3, a4, a6]`, also as text. You can also
    give the whole equation, or the line that hecc, Magma or Sage prints for the curve. With `j`
    instead, you get a curve that has that j-invariant.

    >>> E = EllipticCurve(GF(23), [1, 1])
    >>> 14 * E(9, 7)
    (4, 0)
    """

    __slots__ = ()

    def __new__(cls, field: GF, coefficients: object = None, *, j: object = None) -> EllipticCurve:
        if not isinstance(field, GF):
            raise wrong_type("field", "a GF", field)
        if (coefficients is None) == (j is None):
            raise TypeError("an elliptic curve needs either its coefficients or j, but not both")
        if j is not None:
            coefficients = twists_with(field(j))[0]
        if is_written(coefficients := read_list(coefficients)):
            f, h = read_curve(coefficients, None, field)
            if f.degree() != 3 or f[3] != 1 or h.degree() > 1:
                raise ValueError(
                    f"{shown(coefficients)} is not a Weierstrass equation, with a monic cubic; "
                    "HyperellipticCurve takes any model"
                )
            return cls._on(Record(Model(f, h)))
        if not isinstance(coefficients, list | tuple):
            raise wrong_type("coefficients", "a list or an equation", coefficients)
        if len(coefficients) not in (2, 5):
            raise ValueError(
                f"coefficients must be [a4, a6] or [a1, a2, a3, a4, a6]; got {shown(coefficients)}"
            )
        a1, a2, a3, a4, a6 = [0, 0, 0, *coefficients][-5:]
        return cls._on(Record(Model(Poly([a6, a4, a2, 1], field), Poly([a3, a1], field))))

    def a_invariants(self) -> tuple[FieldElement, ...]:
        """Returns (a1, a2, a3, a4, a6)."""
        f, h = self._model.f, self._model.h
        return h[1], f[2], h[0], f[1], f[0]

    def _twisted_model(self) -> Model:
        return Model(*monic_polynomials(super()._twisted_model()))

    def __repr__(self) -> str:
        return f"Elliptic curve {self._model} over {self._model.field}"

    def __reduce__(self) -> tuple[object, ...]:
        return self._with_order(
            recipe(None, "EllipticCurve", self._model.field, self.a_invariants())
        )
