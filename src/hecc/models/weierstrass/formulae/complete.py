"""The projective additions of Renes, Costello and Batina (2016), for secrets and for vector lanes.

They are right for equal operands and for zero, (0 : 1 : 0), and fail only if the operands differ by
a point of order 2. In a group of odd order they are therefore complete.
"""

from hecc.compiler.elements import Element, Point
from hecc.models.coordinates import declare
from hecc.models.definition import builtin
from hecc.models.hyperelliptic.shape import GENUS_1
from hecc.models.shape import Curve
from hecc.models.suite import Suite
from hecc.models.weierstrass.formulae.basic import PROJECTIVE, PROJECTIVE_DOUBLES


def _factors(XX: Element, YY: Element, ZZ: Element, XZ: Element, curve: Curve) -> Point:
    """XX is X1 X2, XZ is X1 Z2 + X2 Z1, and so on."""
    b3 = 3 * curve.a6
    aZZ = curve.a4 * ZZ
    t = curve.a4 * XZ + b3 * ZZ
    return YY - t, YY + t, curve.a4 * (XX - aZZ) + b3 * XZ, 3 * XX + aZZ


def _finish(XY: Element, YZ: Element, factors: Point) -> Point:
    below, above, u, v = factors
    return XY * below - YZ * u, v * u + above * below, YZ * above + XY * v


def _products(P: Point, Q: Point) -> Point:
    (X1, Y1, Z1), (X2, Y2, Z2) = P[:3], Q[:3]
    XX = X1 * X2
    YY = Y1 * Y2
    ZZ = Z1 * Z2
    XY = (X1 + Y1) * (X2 + Y2) - XX - YY
    XZ = (X1 + Z1) * (X2 + Z2) - XX - ZZ
    YZ = (Y1 + Z1) * (Y2 + Z2) - YY - ZZ
    return XX, YY, ZZ, XY, XZ, YZ


@builtin(PROJECTIVE, "add", "12M + 5D (Renes-Costello-Batina 2016)", variant="complete")
def add(P: Point, Q: Point, curve: Curve) -> Point:
    XX, YY, ZZ, XY, XZ, YZ = _products(P, Q)
    return _finish(XY, YZ, _factors(XX, YY, ZZ, XZ, curve))


@builtin(PROJECTIVE, "mixed-add", "11M + 5D (Renes-Costello-Batina 2016)", variant="complete")
def mixed_add(P: Point, Q: Point, curve: Curve) -> Point:
    (X1, Y1, Z1), (x2, y2) = P, Q
    XX = X1 * x2
    YY = Y1 * y2
    XY = (X1 + Y1) * (x2 + y2) - XX - YY
    return _finish(XY, Y1 + y2 * Z1, _factors(XX, YY, Z1, X1 + x2 * Z1, curve))


# ---- Modified projective coordinates: projective ones, with W = 3 a6 Z kept ----
#
# They take many products, but up to eight of those are independent. Across the vector lanes, an
# addition takes three levels of products. A doubling takes two if a4 is small, and else three.

MODIFIED_PROJECTIVE = declare(
    GENUS_1,
    "modified-projective",
    "X Y Z W",
    "Z",
    represent=lambda P, curve, Z: (P[0] * Z, P[1] * Z, Z, 3 * curve.a6 * Z),
    affine=lambda P, curve: (P[0] / P[2], P[1] / P[2]),
)


@builtin(MODIFIED_PROJECTIVE, "double")
def modified_double(P: Point, curve: Curve) -> Point:
    X, Y, Z, W = P
    XX = X**2
    YY = Y**2
    ZZ = Z**2
    YZ = 2 * Y * Z
    t = Z * (2 * curve.a4 * X + W)
    u = curve.a4 * XX - curve.a4**2 * ZZ + 2 * X * W
    X3, Y3, _ = _finish(2 * X * Y, YZ, (YY - t, YY + t, u, 3 * XX + curve.a4 * ZZ))
    return X3, Y3, 4 * YY * YZ, 4 * YY * (2 * Y * W)


@builtin(MODIFIED_PROJECTIVE, "add")
def modified_add(P: Point, Q: Point, curve: Curve) -> Point:
    XX, YY, ZZ, XY, XZ, YZ = _products(P, Q)
    b3 = 3 * curve.a6
    below, above, _, v = _factors(XX, YY, ZZ, XZ, curve)
    u = curve.a4 * XX - curve.a4**2 * ZZ + b3 * XZ
    return *_finish(XY, YZ, (below, above, u, v)), b3 * YZ * above + b3 * XY * v


SUITES = [
    Suite("complete", [*PROJECTIVE_DOUBLES, add, mixed_add], listed=False, in_wheel=True),
    Suite("modified-projective", [modified_double, modified_add], is_contestant=False),
]
