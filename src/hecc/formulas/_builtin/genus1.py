"""Elliptic curves y^2 = x^3 + a4 x + a6, after Cohen, Miyaji and Ono (1998).

Additions are exceptional for equal x, and doublings for y = 0.
"""

from hecc.formulas._builtin._declare import builtin
from hecc.formulas._coordinates import Curve, Element, Point


def _third_point(slope: Element, x1: Element, y1: Element, x2: Element) -> Point:
    x3 = slope**2 - x1 - x2
    y3 = slope * (x1 - x3) - y1
    return x3, y3


@builtin(1, "affine", "double")
def affine_double(P: Point, curve: Curve) -> Point:
    x, y = P
    return _third_point((3 * x**2 + curve.a4) / (2 * y), x, y, x)


@builtin(1, "affine", "add")
def affine_add(P: Point, Q: Point, curve: Curve) -> Point:
    (x1, y1), (x2, y2) = P, Q
    return _third_point((y1 - y2) / (x1 - x2), x1, y1, x2)


def _jacobian_double(P: Point, L: Element) -> Point:
    """L is (3 X^2 + a4 Z^4)/2. Halving it once saves the usual factors 2, 4 and 8."""
    X, Y, Z = P[:3]
    YY = Y**2
    Z3 = Y * Z
    S = X * YY
    X3 = L**2 - S - S
    Y3 = L * (S - X3) - YY**2
    return X3, Y3, Z3


def _jacobian_add(P: Point, Q: Point, powers_p: Point, powers_q: Point) -> Point:
    """The powers are (Z^2, Z^3) of each operand."""
    (X1, Y1, Z1), (X2, Y2, Z2) = P[:3], Q[:3]
    U1 = X1 * powers_q[0]
    S1 = Y1 * powers_q[1]
    H = X2 * powers_p[0] - U1
    r = Y2 * powers_p[1] - S1
    HH = H**2
    Z3 = Z1 * Z2 * H
    HHH = H * HH
    V = U1 * HH
    X3 = r**2 - HHH - V - V
    Y3 = r * (V - X3) - S1 * HHH
    return X3, Y3, Z3


def _powers(Z: Element) -> Point:
    return Z**2, Z**3


def _modified(P: Point, curve: Curve) -> Point:
    X3, Y3, Z3 = P
    return X3, Y3, Z3, curve.a4 * Z3**4


@builtin(1, "modified-jacobian", "double")
def modified_double(P: Point, curve: Curve) -> Point:
    X, Y, _, W = P
    XX = X**2
    return *_jacobian_double(P, XX + (XX + W) / 2), Y**4 * W


@builtin(1, "modified-jacobian", "add")
def modified_add(P: Point, Q: Point, curve: Curve) -> Point:
    return _modified(_jacobian_add(P, Q, _powers(P[2]), _powers(Q[2])), curve)


@builtin(1, "modified-jacobian", "mixed-add")
def modified_mixed_add(P: Point, Q: Point, curve: Curve) -> Point:
    return _modified(_jacobian_add(P, (*Q, 1), _powers(P[2]), (1, 1)), curve)
