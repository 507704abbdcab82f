"""Elliptic curves in the coordinates of Lim and Hwang (2000): x = X/Z^2, y = Y/(2 Z^3).

Additions are exceptional for equal x, and doublings for y = 0.
"""

from hecc.compiler.elements import Element, Point
from hecc.models.coordinates import declare
from hecc.models.definition import builtin
from hecc.models.hyperelliptic.shape import GENUS_1
from hecc.models.shape import Curve
from hecc.models.suite import Suite
from hecc.models.weierstrass.formulae.basic import from_jacobian, to_jacobian


def _represent(P: Point, curve: Curve, Z: Element) -> Point:
    return to_jacobian((P[0], P[1] + P[1]), curve, Z)


def _affine(P: Point, curve: Curve) -> Point:
    return from_jacobian((P[0], P[1] / 2, P[2]), curve)


LIM_HWANG = declare(GENUS_1, "lim-hwang", "X Y Z", "Z", _represent, _affine)


def _double(P: Point, A: Element) -> Point:
    """A is 3 X^2 + a4 Z^4."""
    X, Y, Z = P[:3]
    YY = Y**2
    Z3 = Y * Z
    B = 2 * X * YY
    X3 = A**2 - B
    Y3 = A * (B - X3 - X3) - YY**2
    return X3, Y3, Z3


@builtin(LIM_HWANG, "double", "4M + 6S (Lim and Hwang 2000)")
def double(P: Point, curve: Curve) -> Point:
    X, _, Z = P
    return _double(P, 3 * X**2 + curve.a4 * Z**4)


@builtin(LIM_HWANG, "double", "4M + 4S (Lim and Hwang 2000)", a4=-3)
def double_minus_3(P: Point, curve: Curve) -> Point:
    X, _, Z = P
    return _double(P, 3 * ((X - Z**2) * (X + Z**2)))


@builtin(LIM_HWANG, "add", "12M + 4S (Lim and Hwang 2000)")
def add(P: Point, Q: Point, curve: Curve) -> Point:
    (X1, Y1, Z1), (X2, Y2, Z2) = P[:3], Q[:3]
    U1 = X1 * Z2**2
    U2 = X2 * Z1**2
    S1 = Y1 * Z2**3
    S2 = Y2 * Z1**3
    B = U1 - U2
    D = S1 - S2
    E = 2 * B
    EE = E**2
    Z3 = Z1 * Z2 * E
    V = (U1 + U2) * EE
    X3 = D**2 - V
    Y3 = D * (V - X3 - X3) - EE * B * (S1 + S2)
    return X3, Y3, Z3


@builtin(LIM_HWANG, "mixed-add", "8M + 3S (Lim and Hwang 2000)")
def mixed_add(P: Point, Q: Point, curve: Curve) -> Point:
    x, y = Q
    return add(P, (x, 2 * y, 1), curve)


# ---- Repeated doubling: W = a4 Z^4 is carried along a run of doublings ----


def _with_w(P: Point, curve: Curve) -> Point:
    return *P, curve.a4 * P[2] ** 4


def _represent_with_w(P: Point, curve: Curve, Z: Element) -> Point:
    return _with_w(_represent(P, curve, Z), curve)


LIM_HWANG_REPEATED = declare(
    GENUS_1, "lim-hwang-repeated", "X Y Z W", "Z", _represent_with_w, _affine
)


@builtin(LIM_HWANG_REPEATED, "double", "4M + 4S (Lim and Hwang 2000)")
def repeated_double(P: Point, curve: Curve) -> Point:
    X, Y, _, W = P
    return *_double(P, 3 * X**2 + W), Y**4 * W


@builtin(LIM_HWANG_REPEATED, "double-before-add")
def repeated_double_before_add(P: Point, curve: Curve) -> Point:
    return repeated_double(P, curve)[:3]


@builtin(LIM_HWANG_REPEATED, "add")
def repeated_add(P: Point, Q: Point, curve: Curve) -> Point:
    return _with_w(add(P, Q, curve), curve)


@builtin(LIM_HWANG_REPEATED, "mixed-add")
def repeated_mixed_add(P: Point, Q: Point, curve: Curve) -> Point:
    return _with_w(mixed_add(P, Q, curve), curve)


SUITES = [
    Suite("lim-hwang", [double, double_minus_3, add, mixed_add]),
    Suite(
        "lim-hwang-repeated",
        [repeated_double, repeated_double_before_add, repeated_add, repeated_mixed_add],
    ),
]
