"""Coordinate systems, and the shapes of the operations that formulae perform in them.

Affine coordinates are (x, y) in genus 1. Above it they are the coefficients of u and then of v,
each from the highest degree down, as papers list them.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

Element: TypeAlias = Any  # whatever has +, -, *, / and **: a traced value, a residue, a symbol
Point: TypeAlias = Sequence[Element]
Curve: TypeAlias = Any  # has the coefficients as attributes: a4 and a6, or f0, f1, ...


@dataclass(frozen=True)
class Coordinates:
    genus: int
    name: str
    variables: tuple[str, ...]
    scales: tuple[str, ...] = ()
    """The variables that may be chosen freely, other than zero."""
    represent: Callable[..., Point] = lambda affine, curve: affine
    """(affine, curve, *scales) -> coordinates. This is the definition of the system."""
    leave: Callable[[Point, Element], Point] | None = None
    """(coordinates, 1 / the product of the scales) -> affine."""
    binary: bool = False
    """For y^2 + x y = x^3 + a2 x^2 + a6 in characteristic 2."""
    negate: Callable[[Point], Point] | None = None
    """Where that is more than negating v."""
    even_degree: bool = False
    """For y^2 = f with any f of degree 2g + 2."""

    @property
    def label(self) -> str:
        return f"genus{self.genus}-{'binary-' * self.binary}{self.name}"

    @property
    def curve_coefficients(self) -> dict[str, int]:
        """The names of the model's coefficients, each with its degree in f."""
        if self.genus == 1:
            return {"a6": 0, "a2": 2} if self.binary else {"a6": 0, "a4": 1}
        return {f"f{i}": i for i in range(2 * self.genus + 3 * self.even_degree)}

    def slot(self, position: int) -> int:
        """Where C keeps a coordinate: it stores u and v from the lowest degree up."""
        half, place = divmod(position, self.genus)
        return position if half > 1 else (half + 1) * self.genus - 1 - place


def _projective(affine: Point, curve: Curve, Z: Element) -> Point:
    return *(coordinate * Z for coordinate in affine), Z


def _leave_projective(P: Point, inverse: Element) -> Point:
    return [coordinate * inverse for coordinate in P[:-1]]


def _jacobian(affine: Point, curve: Curve, Z: Element) -> Point:
    x, y = affine
    return x * Z**2, y * Z**3, Z


def _chudnovsky(affine: Point, curve: Curve, Z: Element) -> Point:
    return *_jacobian(affine, curve, Z), Z**2, Z**3


def _modified_jacobian(affine: Point, curve: Curve, Z: Element) -> Point:
    return *_jacobian(affine, curve, Z), curve.a4 * Z**4


def _lim_hwang(affine: Point, curve: Curve, Z: Element) -> Point:
    x, y = affine
    return _jacobian((x, y + y), curve, Z)


def _lim_hwang_repeated(affine: Point, curve: Curve, Z: Element) -> Point:
    return *_lim_hwang(affine, curve, Z), curve.a4 * Z**4


def _leave_lim_hwang(P: Point, inverse: Element) -> Point:
    return _leave_jacobian((P[0], P[1] / 2), inverse)


def _leave_jacobian(P: Point, inverse: Element) -> Point:
    return P[0] * inverse**2, P[1] * inverse**3


def _extended_affine(affine: Point, curve: Curve) -> Point:
    u1, u0, _, _ = affine
    return *affine, u1**2, u1 * u0


def _weighted(affine: Point, curve: Curve, Z: Element, W: Element) -> Point:
    u1, u0, v1, v0 = affine
    return u1 * Z**2, u0 * Z**2, v1 * Z**3 * W, v0 * Z**3 * W, Z, W, Z**2, W**2


def _leave_weighted(P: Point, inverse: Element) -> Point:
    U1, U0, V1, V0, _, W, _, _ = P
    z2 = (inverse * W) ** 2
    z3w = z2 * inverse
    return U1 * z2, U0 * z2, V1 * z3w, V0 * z3w


def _hisil_costello(affine: Point, curve: Curve, Z: Element, W: Element) -> Point:
    u1, u0, v1, v0 = affine
    return u1 * Z**2, u0 * Z**4, v1 * Z**3 * W, v0 * Z**5 * W, Z, W, W**2


def _modified_jacobian_2(affine: Point, curve: Curve, Z: Element, W: Element) -> Point:
    return *_hisil_costello(affine, curve, Z, W), curve.f3 * Z**4, curve.f2 * Z**6


def _leave_hisil_costello(P: Point, inverse: Element) -> Point:
    U1, U0, V1, V0, _, W = P[:6]
    z2 = (inverse * W) ** 2
    z3w = z2 * inverse
    return U1 * z2, U0 * z2**2, V1 * z3w, V0 * (z3w * z2)


def rescaled(
    values: Point, Z: Element, weights: Sequence[int] = (2, 4, 6, 3, 5, 7, 1, 4, 6, 8)
) -> Point:
    """Each value times its power of Z. The default is for genus 3's Jacobian coordinates."""
    return [Z**weight * value for value, weight in zip(values, weights, strict=False)]


def _jacobian_3(affine: Point, curve: Curve, Z: Element) -> Point:
    return rescaled((*affine, 1, curve.f5, curve.f4, curve.f3), Z)


def _leave_jacobian_3(P: Point, inverse: Element) -> Point:
    return rescaled(P[:6], inverse)


def _system(
    genus: int, name: str, variables: str, scales: str = "", *maps: Any, **more: Any
) -> Coordinates:
    return Coordinates(genus, name, tuple(variables.split()), tuple(scales.split()), *maps, **more)


SYSTEMS = {
    (system.genus, system.name, system.binary): system
    for system in (
        _system(1, "affine", "x y"),
        _system(1, "projective", "X Y Z", "Z", _projective, _leave_projective),
        _system(1, "jacobian", "X Y Z", "Z", _jacobian, _leave_jacobian),
        _system(1, "chudnovsky", "X Y Z ZZ ZZZ", "Z", _chudnovsky, _leave_jacobian),
        _system(1, "modified-jacobian", "X Y Z W", "Z", _modified_jacobian, _leave_jacobian),
        _system(1, "lim-hwang", "X Y Z", "Z", _lim_hwang, _leave_lim_hwang),
        _system(1, "lim-hwang-repeated", "X Y Z W", "Z", _lim_hwang_repeated, _leave_lim_hwang),
        _system(1, "affine", "x y", binary=True),
        Coordinates(
            1,
            "lopez-dahab",
            ("X", "Y", "Z"),
            ("Z",),
            represent=lambda P, curve, Z: (P[0] * Z, P[1] * Z**2, Z),
            leave=lambda P, inverse: (P[0] * inverse, P[1] * inverse**2),
            binary=True,
            negate=lambda P: (P[0], P[1] + P[0] * P[2], P[2]),
        ),
        _system(2, "affine", "u1 u0 v1 v0"),
        _system(2, "extended-affine", "u1 u0 v1 v0 uu up", "", _extended_affine),
        _system(2, "projective", "U1 U0 V1 V0 Z", "Z", _projective, _leave_projective),
        _system(2, "weighted", "U1 U0 V1 V0 Z W ZZ WW", "Z W", _weighted, _leave_weighted),
        _system(2, "jacobian", "U1 U0 V1 V0 Z W WW", "Z W", _hisil_costello, _leave_hisil_costello),
        _system(
            2,
            "modified-jacobian",
            "U1 U0 V1 V0 Z W WW F3 F2",
            "Z W",
            _modified_jacobian_2,
            _leave_hisil_costello,
        ),
        _system(3, "affine", "u2 u1 u0 v2 v1 v0"),
        _system(3, "projective", "U2 U1 U0 V2 V1 V0 Z", "Z", _projective, _leave_projective),
        _system(3, "jacobian", "U2 U1 U0 V2 V1 V0 Z F5 F4 F3", "Z", _jacobian_3, _leave_jacobian_3),
    )
}

# "plain" is a system without the values that it caches; "point" is a divisor (x + u0, v0).
Shape = Literal["system", "plain", "affine", "point", "element"]


class Operation(NamedTuple):
    """The operands and the result of a formula."""

    first: Shape
    second: Shape | None
    result: Shape

    @property
    def weight_one(self) -> bool:
        return "point" in self


GROUP_OPERATIONS = {
    "double": Operation("system", None, "system"),
    "add": Operation("system", "system", "system"),
    "mixed-add": Operation("system", "affine", "system"),
    "double-before-add": Operation("system", None, "plain"),
    # The special cases of genus 2.
    "mixed-add-weight-1": Operation("system", "point", "system"),
    "mixed-add-shared-point": Operation("system", "point", "system"),
    "add-weight-1": Operation("point", "point", "system"),
    "double-weight-1": Operation("point", None, "system"),
    "add-to-weight-1": Operation("system", "system", "point"),
    "double-to-weight-1": Operation("system", None, "point"),
}

# Derived from a system's definition; nobody writes these.
CONVERSIONS = {
    "enter": Operation("affine", None, "system"),
    "neg": Operation("system", None, "system"),
    "denominator": Operation("system", None, "element"),
    "leave": Operation("system", "element", "affine"),
}

OPERATIONS = GROUP_OPERATIONS | CONVERSIONS


def operations_of(system: Coordinates) -> list[str]:
    """The operations that a formula in these coordinates may perform."""
    names = [name for name, shapes in GROUP_OPERATIONS.items() if not shapes.weight_one]
    if system.genus != 2:
        return names
    return list(GROUP_OPERATIONS) if system.name == "affine" else [*names, "mixed-add-weight-1"]


def layout(system: Coordinates, shape: Shape) -> dict[str, int]:
    """The variables of an operand or a result in order, each with its place in C's array."""
    if shape == "element":
        return {"t": 0}
    if shape == "point":
        return {"u0": 0, "v0": system.genus}
    if shape == "affine":
        system = SYSTEMS[system.genus, "affine", system.binary]
    end = 2 * system.genus + len(system.scales) if shape == "plain" else None
    return {name: system.slot(position) for position, name in enumerate(system.variables[:end])}
