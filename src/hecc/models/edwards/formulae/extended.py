"""The extended coordinates of Hisil, Wong, Carter and Dawson (2008): x = X/Z, y = Y/Z, x y = T/Z.

A doubling does not read T, so each formula has a twin that leaves T out.
"""

from hecc.compiler.elements import Element, Point
from hecc.models.coordinates import Coordinates, declare
from hecc.models.definition import Definition, builtin
from hecc.models.edwards.shape import EDWARDS
from hecc.models.shape import Curve, Shape
from hecc.models.suite import Suite

_AUTHORS = "(Hisil-Wong-Carter-Dawson 2008)"


def extended_system(shape: Shape) -> Coordinates:
    return declare(
        shape,
        "extended",
        "X Y Z T",
        "Z",
        represent=lambda P, curve, Z: (P[0] * Z, P[1] * Z, Z, P[0] * P[1] * Z),
        affine=lambda P, curve: (P[0] / P[2], P[1] / P[2]),
    )


EXTENDED = extended_system(EDWARDS)


def _from_fractions(E: Element, G: Element, H: Element, F: Element) -> Point:
    """The point with x = E/G and y = H/F."""
    return E * F, G * H, F * G, E * H


@builtin(EXTENDED, "double", f"4M + 4S + 1D {_AUTHORS}")
def double(P: Point, curve: Curve) -> Point:
    X, Y, Z = P[:3]
    XX = X**2
    YY = Y**2
    ZZ = Z**2
    aXX = curve.a * XX
    G = aXX + YY
    E = (X + Y) ** 2 - (XX + YY)
    return _from_fractions(E, G, aXX - YY, G - 2 * ZZ)


@builtin(EXTENDED, "double", f"4M + 4S {_AUTHORS}", a=-1)
def double_minus_1(P: Point, curve: Curve) -> Point:
    X, Y, Z = P[:3]
    XX = X**2
    YY = Y**2
    ZZ = Z**2
    H = XX + YY
    G = YY - XX
    E = (X + Y) ** 2 - H
    return _from_fractions(E, G, H, 2 * ZZ - G)


@builtin(EXTENDED, "double", a=1)
def double_1(P: Point, curve: Curve) -> Point:
    return double(P, curve)


@builtin(EXTENDED, "add", f"9M + 1D {_AUTHORS}")
def add(P: Point, Q: Point, curve: Curve) -> Point:
    """It does not read d. It is exceptional if P - Q has the order 1, 2 or 4."""
    (X1, Y1, Z1, T1), (X2, Y2, Z2, T2) = P, Q
    A = X1 * X2
    B = Y1 * Y2
    C = Z1 * T2
    D = T1 * Z2
    F = (X1 - Y1) * (X2 + Y2) + B - A
    return _from_fractions(D + C, B + curve.a * A, D - C, F)


@builtin(EXTENDED, "add", f"8M {_AUTHORS}", a=-1)
def add_minus_1(P: Point, Q: Point, curve: Curve) -> Point:
    (X1, Y1, Z1, T1), (X2, Y2, Z2, T2) = P, Q
    A = (Y1 - X1) * (Y2 + X2)
    B = (Y1 + X1) * (Y2 - X2)
    C = Z1 * T2
    D = T1 * Z2
    return _from_fractions(2 * (D + C), B + A, 2 * (D - C), B - A)


@builtin(EXTENDED, "add", a=1)
def add_1(P: Point, Q: Point, curve: Curve) -> Point:
    return add(P, Q, curve)


@builtin(EXTENDED, "add", f"9M + 2D {_AUTHORS}", variant="unified")
def unified_add(P: Point, Q: Point, curve: Curve) -> Point:
    """It is right for equal operands too, and has no exception in a group of odd order."""
    (X1, Y1, Z1, T1), (X2, Y2, Z2, T2) = P, Q
    A = X1 * X2
    B = Y1 * Y2
    C = curve.d * T2 * T1
    D = Z1 * Z2
    E = (X1 + Y1) * (X2 + Y2) - A - B
    return _from_fractions(E, D + C, B - curve.a * A, D - C)


@builtin(EXTENDED, "add", f"8M + 1D {_AUTHORS}", variant="unified-a-minus-1", a=-1)
def unified_add_minus_1(P: Point, Q: Point, curve: Curve) -> Point:
    (X1, Y1, Z1, T1), (X2, Y2, Z2, T2) = P, Q
    A = (Y1 - X1) * (Y2 - X2)
    B = (Y1 + X1) * (Y2 + X2)
    C = 2 * curve.d * T2 * T1
    D = Z1 * (2 * Z2)
    return _from_fractions(B - A, D + C, B + A, D - C)


def _before_double(whole: Definition, variant: str = "") -> Definition:
    declared = builtin(
        EXTENDED, f"{whole.operation}-before-double", "", variant=variant, **whole.assumes
    )
    if whole.operation == "double":
        return declared(lambda P, curve: whole(P, curve)[:3])
    return declared(lambda P, Q, curve: whole(P, Q, curve)[:3])


_DOUBLES = [double, double_minus_1, double_1]
_DOUBLES += [_before_double(formula) for formula in _DOUBLES]
_ADDS = [add, add_minus_1, add_1]
_UNIFIED = [unified_add, unified_add_minus_1]
_UNIFIED.append(_before_double(unified_add_minus_1, "unified-a-minus-1"))

SUITES = [
    Suite("extended", [*_DOUBLES, *_ADDS, *map(_before_double, _ADDS)], in_wheel=True),
    Suite("complete", [*_DOUBLES, *_UNIFIED], listed=False, in_wheel=True),
]
