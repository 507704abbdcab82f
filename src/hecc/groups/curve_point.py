"""The points of a hyperelliptic curve."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from hecc._runtime.pickling import Recipe, recipe
from hecc.fields.field import FieldElement
from hecc.fields.typesetting import latex
from hecc.models.hyperelliptic.points import Coordinates, Point

if TYPE_CHECKING:
    from hecc.groups.curve import Curve


@dataclass(frozen=True)
class CurvePoint(Point):
    """A point of a hyperelliptic curve. You cannot add points, but you can add their classes
    `J(P)`."""

    _curve: Curve
    _xyz: Coordinates

    def xy(self) -> tuple[FieldElement, FieldElement]:
        """Returns the coordinates (x, y). A point at infinity raises a `ValueError`."""
        if not self._xyz[2]:
            raise ValueError("a point at infinity has no affine coordinates")
        return self._xyz[:2]

    def __repr__(self) -> str:
        return repr(self.xy()) if self._xyz[2] else f"({self._xyz[0]} : {self._xyz[1]} : 0)"

    def _repr_latex_(self) -> str:
        return f"${latex(self)}$"

    def __reduce__(self) -> Recipe:
        return recipe(self._curve, "__call__", *self._xyz)
