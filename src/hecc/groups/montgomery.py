"""Montgomery curves."""

from __future__ import annotations

from typing import Self

from hecc._checks import shown, wrong_type
from hecc._pickling import recipe
from hecc.arithmetic.parts import law_of
from hecc.fields.field import GF, FieldElement
from hecc.fields.poly import Poly
from hecc.groups.elliptic import CubicCurve
from hecc.orders.record import Record
from hecc.shapes.forms import Forms
from hecc.shapes.montgomery.forms import montgomery_form
from hecc.shapes.mumford.model import Model


def require_odd_field(field: object, what: str) -> GF:
    if not isinstance(field, GF):
        raise wrong_type("field", "a GF", field)
    if field.characteristic() == 2:
        raise ValueError(f"{what} needs a field of odd characteristic; got {shown(field)}")
    return field


def montgomery_record(A: FieldElement, B: FieldElement) -> Record:
    return Record(Model(Poly([0, 1, A, 1]) / B, Poly(A * 0)))


def montgomery_coefficients(model: Model) -> tuple[FieldElement, FieldElement]:
    return model.f[2] / model.f[3], ~model.f[3]


def prefer_own_form(forms: Forms) -> None:
    """Gives the model of a `montgomery_record` its own form. That saves the search for one."""
    working, (_, B) = forms.model.working, montgomery_coefficients(forms.model)
    root = working.x_from_user[0]
    forms.montgomery = [montgomery_form(working.f, root, scale) for scale in (B, -B)]


class MontgomeryCurve(CubicCurve):
    """The Montgomery curve B y^2 = x^3 + A x^2 + x, and the group of its points.

    The field must have an odd characteristic.

    >>> M = MontgomeryCurve(GF(101), 6)
    >>> 5 * M.lift_x(3), 5 * M.kummer()(3)
    ((53, 12), (53 : 1))
    """

    __slots__ = ()

    def __new__(cls, field: GF, A: object, B: object = 1) -> MontgomeryCurve:
        A, B = map(require_odd_field(field, "a Montgomery curve"), (A, B))
        if not B or A**2 == 4:
            raise ValueError(
                f"the curve B y^2 = x^3 + A x^2 + x is singular if B = 0 or A^2 = 4; got A = "
                f"{shown(A)} and B = {shown(B)} in {shown(field)}"
            )
        return cls._on(montgomery_record(A, B))

    @classmethod
    def _on(cls, record: Record) -> Self:
        curve = super()._on(record)
        prefer_own_form(law_of(curve).forms)
        return curve

    def coefficients(self) -> tuple[FieldElement, FieldElement]:
        """Returns (A, B)."""
        return montgomery_coefficients(self._model)

    def _in_y(self) -> list[Poly]:
        A, B = self.coefficients()
        return [-Poly([0, 1, A, 1]), Poly(0 * B), Poly(B)]

    def _equation(self) -> str:
        A, B = self.coefficients()
        return f"{str(Poly([0, 0, B])).replace('x', 'y')} = {Poly([0, 1, A, 1])}"

    def __repr__(self) -> str:
        return f"Montgomery curve {self._equation()} over {self.base_ring()}"

    def __reduce__(self) -> tuple[object, ...]:
        return self._with_order(
            recipe(None, "MontgomeryCurve", self.base_ring(), *self.coefficients())
        )
