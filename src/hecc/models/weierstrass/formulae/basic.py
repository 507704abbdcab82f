"""Elliptic curves y^2 = x^3 + a4 x + a6, after Cohen, Miyaji and Ono (1998).

Additions are exceptional for equal x, and doublings for y = 0.
"""

from hecc.compiler.elements import Element, Point
from hecc.models.coordinates import declare, projective_system
from hecc.models.definition import builtin
from hecc.models.hyperelliptic.shape import AFFINE_1, GENUS_1
from hecc.models.shape import Curve
from hecc.models.suite import Suite

# ---- Affine coordinates ----


def _third_point(slope: Element, x1: Element, y1: Element, x2: Element) -> Point:
    x3 = slope**2 - x1 - x2
    y3 = slope * (x1 - x3) - y1
    return x3, y3


@builtin(AFFINE_1, "double", "I + 2M + 2S, 4R (Avanzi 2003)")
def affine_double(P: Point, curve: Curve) -> Point:
    x, y = P
    return _third_point((3 * x**2 + curve.a4) / (2 * y), x, y, x)


@builtin(AFFINE_1, "add", "I + 2M + 1S, 3R (Avanzi 2003)")
def affine_add(P: Point, Q: Point, curve: Curve) -> Point:
    (x1, y1), (x2, y2) = P, Q
    return _third_point((y1 - y2) / (x1 - x2), x1, y1, x2)


# ---- Projective coordinates: x = X/Z, y = Y/Z ----

PROJECTIVE = projective_system(GENUS_1, "X Y Z")


def _projective_double(P: Point, w: Element) -> Point:
    """w is 3 X^2 + a4 Z^2."""
    X, Y, Z = P
    s = 2 * Y * Z
    R = Y * s
    B = X * (2 * R)
    h = w**2 - B - B
    X3 = h * s
    Y3 = w * (B - h) - 2 * R**2
    return X3, Y3, s**3


@builtin(PROJECTIVE, "double", "7M + 5S, 10R (Avanzi 2003); 5M + 6S + 1D (Bernstein-Lange 2007)")
def projective_double(P: Point, curve: Curve) -> Point:
    X, _, Z = P
    return _projective_double(P, 3 * X**2 + curve.a4 * Z**2)


@builtin(PROJECTIVE, "double", "7M + 3S (Bernstein-Lange 2007)", a4=-3)
def projective_double_minus_3(P: Point, curve: Curve) -> Point:
    X, _, Z = P
    return _projective_double(P, 3 * ((X - Z) * (X + Z)))


@builtin(PROJECTIVE, "double", a4=0)
def projective_double_zero(P: Point, curve: Curve) -> Point:
    return _projective_double(P, 3 * P[0] ** 2)


@builtin(PROJECTIVE, "add", "12M + 2S, 13R (Avanzi 2003)")
def projective_add(P: Point, Q: Point, curve: Curve) -> Point:
    (X1, Y1, Z1), (X2, Y2, Z2) = P, Q
    X = X1 * Z2
    Y = Y1 * Z2
    Z = Z1 * Z2
    u = Y2 * Z1 - Y
    v = X2 * Z1 - X
    vv = v**2
    vvv = vv * v
    R = vv * X
    A = u**2 * Z - vvv - R - R
    return v * A, u * (R - A) - vvv * Y, vvv * Z


@builtin(PROJECTIVE, "mixed-add", "9M + 2S, 10R (Avanzi 2003)")
def projective_mixed_add(P: Point, Q: Point, curve: Curve) -> Point:
    return projective_add(P, (*Q, 1), curve)


# ---- Jacobian coordinates: x = X/Z^2, y = Y/Z^3 ----


def to_jacobian(P: Point, curve: Curve, Z: Element) -> Point:
    return P[0] * Z**2, P[1] * Z**3, Z


def from_jacobian(P: Point, curve: Curve) -> Point:
    inverse = 1 / P[2]
    return P[0] * inverse**2, P[1] * inverse**3


JACOBIAN = declare(GENUS_1, "jacobian", "X Y Z", "Z", to_jacobian, from_jacobian)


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


def _slope_minus_3(X: Element, ZZ: Element) -> Element:
    t = (X - ZZ) * (X + ZZ)
    return t + t / 2


@builtin(JACOBIAN, "double", "4M + 6S, 8R (Avanzi 2003); 1M + 8S + 1D (Bernstein-Lange 2007)")
def jacobian_double(P: Point, curve: Curve) -> Point:
    X, _, Z = P
    return _jacobian_double(P, (3 * X**2 + curve.a4 * Z**4) / 2)


@builtin(JACOBIAN, "double", "3M + 5S (Bernstein 2001)", a4=-3)
def jacobian_double_minus_3(P: Point, curve: Curve) -> Point:
    X, _, Z = P
    return _jacobian_double(P, _slope_minus_3(X, Z**2))


@builtin(JACOBIAN, "double", "2M + 5S (Lange 2009)", a4=0)
def jacobian_double_zero(P: Point, curve: Curve) -> Point:
    XX = P[0] ** 2
    return _jacobian_double(P, XX + XX / 2)


@builtin(JACOBIAN, "add", "12M + 4S, 16R (Avanzi 2003); 11M + 5S (Bernstein-Lange 2007)")
def jacobian_add(P: Point, Q: Point, curve: Curve) -> Point:
    return _jacobian_add(P, Q, _powers(P[2]), _powers(Q[2]))


@builtin(JACOBIAN, "mixed-add", "8M + 3S, 11R (Avanzi 2003); 7M + 4S (Bernstein-Lange 2007)")
def jacobian_mixed_add(P: Point, Q: Point, curve: Curve) -> Point:
    return jacobian_add(P, (*Q, 1), curve)


# ---- Chudnovsky coordinates: Jacobian ones, with Z^2 and Z^3 kept ----


def with_powers(P: Point) -> Point:
    return *P, *_powers(P[2])


def _to_chudnovsky(P: Point, curve: Curve, Z: Element) -> Point:
    return with_powers(to_jacobian(P, curve, Z))


CHUDNOVSKY = declare(GENUS_1, "chudnovsky", "X Y Z ZZ ZZZ", "Z", _to_chudnovsky, from_jacobian)


@builtin(CHUDNOVSKY, "double", "5M + 6S, 9R (Avanzi 2003)")
def chudnovsky_double(P: Point, curve: Curve) -> Point:
    X, _, _, ZZ, _ = P
    return with_powers(_jacobian_double(P, (3 * X**2 + curve.a4 * ZZ**2) / 2))


@builtin(CHUDNOVSKY, "double", a4=-3)
def chudnovsky_double_minus_3(P: Point, curve: Curve) -> Point:
    X, _, _, ZZ, _ = P
    return with_powers(_jacobian_double(P, _slope_minus_3(X, ZZ)))


@builtin(CHUDNOVSKY, "double", a4=0)
def chudnovsky_double_zero(P: Point, curve: Curve) -> Point:
    return with_powers(jacobian_double_zero(P, curve))


@builtin(CHUDNOVSKY, "add", "11M + 3S, 14R (Avanzi 2003)")
def chudnovsky_add(P: Point, Q: Point, curve: Curve) -> Point:
    return with_powers(_jacobian_add(P, Q, P[3:], Q[3:]))


@builtin(CHUDNOVSKY, "mixed-add", "8M + 3S, 11R (Avanzi 2003)")
def chudnovsky_mixed_add(P: Point, Q: Point, curve: Curve) -> Point:
    return chudnovsky_add(P, (*Q, 1, 1, 1), curve)


# ---- Modified Jacobian coordinates: Jacobian ones, with W = a4 Z^4 kept ----


def _modified(P: Point, curve: Curve) -> Point:
    X3, Y3, Z3 = P
    return X3, Y3, Z3, curve.a4 * Z3**4


def _to_modified(P: Point, curve: Curve, Z: Element) -> Point:
    return _modified(to_jacobian(P, curve, Z), curve)


MODIFIED_JACOBIAN = declare(
    GENUS_1, "modified-jacobian", "X Y Z W", "Z", _to_modified, from_jacobian
)


@builtin(MODIFIED_JACOBIAN, "double", "4M + 4S, 8R (Avanzi 2003); 3M + 5S (Bernstein-Lange 2009)")
def modified_double(P: Point, curve: Curve) -> Point:
    X, Y, _, W = P
    XX = X**2
    return *_jacobian_double(P, XX + (XX + W) / 2), Y**4 * W


@builtin(MODIFIED_JACOBIAN, "double-before-add")
def modified_double_before_add(P: Point, curve: Curve) -> Point:
    """An addition does not read W."""
    return modified_double(P, curve)[:3]


@builtin(MODIFIED_JACOBIAN, "add", "13M + 6S, 19R (Avanzi 2003)")
def modified_add(P: Point, Q: Point, curve: Curve) -> Point:
    return _modified(jacobian_add(P, Q, curve), curve)


@builtin(MODIFIED_JACOBIAN, "mixed-add", "9M + 5S, 14R (Avanzi 2003)")
def modified_mixed_add(P: Point, Q: Point, curve: Curve) -> Point:
    return modified_add(P, (*Q, 1), curve)


PROJECTIVE_DOUBLES = [projective_double, projective_double_minus_3, projective_double_zero]
_JACOBIAN_DOUBLES = [jacobian_double, jacobian_double_minus_3, jacobian_double_zero]
_CHUDNOVSKY_DOUBLES = [chudnovsky_double, chudnovsky_double_minus_3, chudnovsky_double_zero]
_MODIFIED = [modified_double, modified_add, modified_mixed_add]

SUITES = [
    Suite("affine", [affine_double, affine_add], [affine_double, affine_add], in_wheel=True),
    Suite("projective", [*PROJECTIVE_DOUBLES, projective_add, projective_mixed_add]),
    Suite("jacobian", [*_JACOBIAN_DOUBLES, jacobian_add, jacobian_mixed_add], in_wheel=True),
    Suite("chudnovsky", [*_CHUDNOVSKY_DOUBLES, chudnovsky_add, chudnovsky_mixed_add]),
    Suite("modified-jacobian", _MODIFIED),
    Suite("cohen-miyaji-ono", [*_MODIFIED, modified_double_before_add], in_wheel=True),
]
