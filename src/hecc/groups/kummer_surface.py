"""Fast Kummer surfaces."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import TYPE_CHECKING

import hecc  # a surface and its curve make each other, so it finds the curve by its public name
from hecc._runtime.checks import as_list, is_zero, shown, wrong_type
from hecc._runtime.pickling import Recipe, recipe
from hecc.fields.field import GF, FieldElement
from hecc.fields.poly import Poly, require_field
from hecc.fields.subfields import change_ring
from hecc.groups.finite import FiniteElement
from hecc.groups.kummer import Coordinates, Kummer, KummerPoint, scaled
from hecc.groups.montgomery import require_odd_field
from hecc.groups.typesetting import typeset
from hecc.models.builtin import suites_of
from hecc.models.hyperelliptic.printed_curves import equation_in
from hecc.models.hyperelliptic.reading import read_coordinates
from hecc.models.kummer.forms import KummerForm, Theta, degeneracy, rosenhain_invariants
from hecc.models.kummer.maps import Maps, is_on_surface, translated
from hecc.models.kummer.shape import KUMMER, reciprocals
from hecc.multiply.insides import divisor_of, element_of, planner_of, require_member
from hecc.multiply.kummer import KummerPlanner

if TYPE_CHECKING:
    from hecc.groups.jacobian import Divisor, Jacobian

_TITLE = "Kummer surface with theta constants "


def _four(field: GF, given: object, name: str) -> list[FieldElement]:
    values = read_coordinates(field, given) if isinstance(given, str) else as_list(given)
    if not isinstance(values, list | tuple):
        raise wrong_type(name, "a list of four field elements", given)
    if len(values) != 4:
        raise ValueError(f"{name} must be four field elements; got {shown(given)}")
    return [*map(field, values)]


def checked_theta(field: GF, given: object) -> Theta:
    theta = _four(require_odd_field(field, "a fast Kummer surface"), given, "theta")
    if zero := degeneracy(theta):
        raise ValueError(
            f"the theta constants (a, b, c, d) = {shown(given)} are degenerate in {shown(field)}: "
            f"{zero} is zero"
        )
    return theta


def _moved(values: Coordinates, field: GF) -> Coordinates:
    """Takes values to an extension of their field, or back from one."""
    moved = change_ring(Poly(values), field)
    return [moved[i] for i in range(len(values))]


class KummerSurface(Kummer["Divisor"]):
    """The fast Kummer surface of Gaudry (2007), with the squared theta constants (a, b, c, d).

    Its points are the divisors of a curve of genus 2 and of its twist, up to their sign.

    >>> K = KummerSurface(GF(103), (-5, -1, 6, -4))
    >>> 149 * K(1, 87, 99, 39) == K(1, 24, 99, 47)
    True
    """

    __slots__ = ("_form", "_jacobian", "_maps")
    _form: KummerForm
    _jacobian: Jacobian | None
    _maps: Maps

    def __new__(cls, field: GF, theta: object) -> KummerSurface:
        if isinstance(theta, str):
            theta = equation_in(theta, require_field(field))[0].removeprefix(_TITLE)
        constants = checked_theta(field, theta)
        if not (invariants := rosenhain_invariants(constants)):
            return cls._of(KummerForm(*constants, *[field(0)] * 5), None)
        f = math.prod(
            (Poly([-field(x), 1]) for x in (1, *invariants[0])), start=Poly([0, 1], field)
        )
        jacobian = hecc.HyperellipticCurve(f).jacobian()
        jacobian._prefer_surface(constants)
        return jacobian.kummer()

    @classmethod
    def _of(cls, form: KummerForm, jacobian: Jacobian | None) -> KummerSurface:
        surface = object.__new__(cls)
        surface._form, surface._jacobian = form, jacobian
        surface._field, surface._zero = form.a.parent(), form.theta
        surface._planner = KummerPlanner(suites_of(KUMMER)["squared"], form.coefficients)
        if jacobian is not None:
            planner = planner_of(jacobian)
            surface._maps = Maps(form, planner.after(planner.forms.to_odd_degree).model.working.f)
        return surface

    @classmethod
    def _of_jacobian(cls, jacobian: Jacobian, theta: object) -> KummerSurface:
        planner, field = planner_of(jacobian), jacobian.base_ring()
        forms = planner.after(planner.forms.to_odd_degree).forms
        form = forms.kummer if theta is None else forms.kummer_with(checked_theta(field, theta))
        if form:
            return cls._of(form, jacobian)
        if planner.model.genus != 2 or field.characteristic() == 2:
            reason = "those exist only in genus 2 and in odd characteristic"
        elif forms.model.infinity != "ramified" or len(forms.roots) < 5:
            reason = "not all of its six Weierstrass points lie over the field"
        elif theta is None:
            reason = "its theta constants lie only in an extension of the field"
        else:
            reason = f"{shown(theta)} are not theta constants of this curve"
        raise ValueError(f"{shown(jacobian)} has no such fast Kummer surface: {reason}")

    def theta(self) -> tuple[FieldElement, ...]:
        """Returns (a, b, c, d). Up to a common factor, these are also the coordinates of the
        zero."""
        return tuple(self._zero)

    def jacobian(self) -> Jacobian:
        """Returns the Jacobian that the surface came from.

        If the surface was made from constants, the curve is y^2 = x (x - 1) (x - l) (x - m) (x -
        n). The constants give l, m and n through a square root, and hecc takes the root with the
        smaller `to_integer()`. It raises a `ValueError` if the field has no such root.
        """
        if self._jacobian is None:
            raise ValueError(
                f"{shown(self)} has no curve in Rosenhain form: the product of the four sums "
                "a + b + c + d, a + b - c - d, a - b + c - d and a - b - c + d is not a square"
            )
        return self._jacobian

    def __call__(self, *arguments: object) -> KummerPoint[Divisor]:
        """Returns a point: `K(D)` is the image of a divisor, and `K(0)` is the zero.

        `K(x, y, z, t)` is the point with those coordinates. `K(text)` reads a point as it prints.
        """
        match arguments:
            case [KummerPoint() as point]:
                return self._own(point)
            case [FiniteElement() as divisor]:
                return self._point(self._project(divisor))
            case [zero] if is_zero(zero):
                return self.zero()
        P = _four(self._field, arguments[0] if len(arguments) == 1 else arguments, "a point")
        if not is_on_surface(P, self._zero):
            raise ValueError(f"the point {shown(tuple(P))} is not on {shown(self)}")
        return self._point(P)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, KummerSurface) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"{_TITLE}{self.theta()} over {self._field}"

    def _repr_latex_(self) -> str:
        return typeset(" : ".join(map(repr, self.theta())), self._field, "Kum")

    def __reduce__(self) -> Recipe:
        if self._jacobian is None:
            return recipe(None, "KummerSurface", self._field, self.theta())
        return recipe(self._jacobian, "kummer", self.theta())

    def _identity(self) -> tuple[object, ...]:
        return self._field, scaled(self._zero), self._jacobian

    def _group(self) -> Jacobian:
        return self.jacobian()

    def _affine(self, point: Coordinates) -> Coordinates | None:
        return [point[0] / c for c in point[1:]] if all(point) else None

    def _projective(self, affine: Coordinates) -> Coordinates:
        return reciprocals((self._field(1), *affine))

    def _exceptional_multiple(self, point: Coordinates, k: int) -> KummerPoint[Divisor]:
        if [*point].count(self._field(0)) > 1:  # its order is 2
            return self._point(point) if k % 2 else self.zero()
        if self._jacobian is None:  # the translation exists only over the quadratic extension
            above = _over_quadratic_extension(self)
            product = k * above(_moved(point, above._field))
            return self._point(_moved(product.coordinates(), self._field))
        product = k * self._point(translated(point, self._zero, self._form.m))
        if k % 2:
            return self._point(translated(product._variables(), self._zero, self._form.m))
        return product

    def _project(self, divisor: FiniteElement) -> Coordinates:
        require_member(self.jacobian(), divisor)
        planner, data = planner_of(self.jacobian()), divisor_of(divisor)
        if change := planner.forms.to_odd_degree:
            data = planner.detour(change).there(data)
        return self._maps.project(*planner.after(change).basic_kernel.to_mumford(data)[:2])

    def _lift(self, point: KummerPoint[Divisor]) -> Divisor:
        planner = planner_of(jacobian := self.jacobian())
        if (pair := self._maps.lift(point._variables())) is None:
            raise ValueError(f"the point {shown(point)} lies on the twist of {shown(jacobian)}")
        change = planner.forms.to_odd_degree
        data = planner.after(change).basic_kernel.from_mumford(*pair, 0)
        return element_of(jacobian, planner.detour(change).back(data) if change else data)


@lru_cache(maxsize=8)
def _over_quadratic_extension(surface: KummerSurface) -> KummerSurface:
    large = GF(surface._field.characteristic(), 2 * surface._field.degree())
    return KummerSurface(large, _moved(surface._zero, large))
