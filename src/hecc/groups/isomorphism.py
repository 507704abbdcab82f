"""Isomorphisms between curves of any genus and model."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar, overload

from hecc._runtime.checks import shown, wrong_type
from hecc._runtime.jobs import implicit_job
from hecc._runtime.pickling import Recipe, recipe
from hecc.fields.poly import Poly
from hecc.fields.typesetting import latex
from hecc.groups.curve_point import CurvePoint
from hecc.groups.finite import FiniteElement, FiniteGroup
from hecc.maps.standard import Standard, standard_of
from hecc.models.hyperelliptic.isomorphisms import isomorphisms
from hecc.models.hyperelliptic.points import Coordinates
from hecc.models.hyperelliptic.substitution import Substitution, on_users_model, on_working_model
from hecc.multiply.insides import divisor_of, element_of, kernel_of, require_member

if TYPE_CHECKING:
    from hecc.groups.curve import Curve
    from hecc.groups.genus_one import GenusOneCurve, GenusOnePoint

C = TypeVar("C", bound="Curve", covariant=True)
D = TypeVar("D", bound="Curve", covariant=True)
P = TypeVar("P", bound="GenusOnePoint")
A = TypeVar("A", bound="Curve")
B = TypeVar("B", bound="Curve")


def _standard(curve: Curve) -> Standard:
    return standard_of(curve._record.model)


@dataclass(frozen=True)
class Isomorphism(Generic[C, D]):
    """A map between two curves, as `C.isomorphism_to(other)` returns it.

    `phi(P)` is the image of a point, and `phi(D)` that of a divisor class. `~phi` is the inverse
    map, and `psi * phi` is phi followed by psi.
    """

    _domain: C
    _codomain: D
    _substitution: Substitution

    def domain(self) -> C:
        """Returns the curve that the map starts from."""
        return self._domain

    def codomain(self) -> D:
        """Returns the curve that the map leads to."""
        return self._codomain

    @overload
    def __call__(
        self: Isomorphism[Curve, GenusOneCurve[P]], argument: CurvePoint | FiniteElement
    ) -> P: ...

    @overload
    def __call__(self, argument: CurvePoint | FiniteElement) -> CurvePoint | FiniteElement: ...

    def __call__(self, argument: CurvePoint | FiniteElement) -> CurvePoint | FiniteElement:
        if isinstance(argument, CurvePoint):
            if argument._curve != self._domain:
                raise ValueError(
                    f"the point must be on {shown(self._domain)}; got one on "
                    f"{shown(argument._curve)}"
                )
            return self._of_point(on_working_model(self._domain._record.model, argument._xyz))
        if not isinstance(argument, FiniteElement):
            raise wrong_type("the argument", "a point or a divisor class of the domain", argument)
        require_member(self._domain._classes(), argument)
        if not isinstance(self._domain, FiniteGroup):
            return self._of_class(argument)
        u, v, _ = kernel_of(argument).to_mumford(divisor_of(argument))
        return self._of_point((-u[0] if u[1] else u[0], v[0], u[1]))

    def _of_class(self, element: FiniteElement) -> FiniteElement:
        pair = kernel_of(element).to_mumford(divisor_of(element))
        pair = self._substitution.of_class(_standard(self._domain).of_class(pair))
        group = self._codomain._classes()
        return element_of(
            group, kernel_of(group).from_mumford(*_standard(self._codomain).class_back(pair))
        )

    def _of_point(self, point: Coordinates) -> CurvePoint | FiniteElement:
        point = self._substitution.of_point(_standard(self._domain).of_point(point))
        x, y, z = point = _standard(curve := self._codomain).point_back(point)
        if not isinstance(curve, FiniteGroup):
            return CurvePoint(curve, on_users_model(curve._record.model, point))
        group = curve._classes()
        return (
            element_of(group, kernel_of(group).from_mumford(Poly([-x, z]), Poly(y), 0))
            if z
            else group.zero()
        )

    def __invert__(self) -> Isomorphism[D, C]:
        return Isomorphism(self._codomain, self._domain, self._substitution.inverse())

    def __mul__(self, first: Isomorphism[B, Curve]) -> Isomorphism[B, D]:
        if not isinstance(first, Isomorphism):
            return NotImplemented
        if first._codomain != self._domain:
            raise ValueError(
                f"in psi * phi, phi must lead to the domain of psi; it leads to "
                f"{shown(first._codomain)}, and psi starts from {shown(self._domain)}"
            )
        return Isomorphism(
            first._domain, self._codomain, self._substitution.after(first._substitution)
        )

    def __repr__(self) -> str:
        return f"Isomorphism from {self._domain} to {self._codomain}"

    def _repr_latex_(self) -> str:
        ends = (latex(curve._equation()) for curve in (self._domain, self._codomain))
        return r"$\{{{}\}} \cong \{{{}\}}$".format(*ends)

    def __reduce__(self) -> Recipe:
        index = isomorphisms_between(self._domain, self._codomain).index(self)
        return recipe(self._domain, "isomorphism_to", self._codomain, *[index] * bool(index))


def isomorphisms_between(domain: A, codomain: B) -> list[Isomorphism[A, B]]:
    source, target = domain._record.model, codomain._record.model
    if source.field != target.field:
        raise ValueError(
            f"both curves must be over one field; got {shown(source.field)} and "
            f"{shown(target.field)}. You can move a curve with change_ring."
        )
    if source.genus != target.genus:
        return []
    with implicit_job():
        found = isomorphisms(standard_of(source).model, standard_of(target).model)
    return [Isomorphism(domain, codomain, substitution) for substitution in found]
