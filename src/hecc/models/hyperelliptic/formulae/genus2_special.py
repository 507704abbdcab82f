"""Genus 2 where an operand or the result has weight 1.

The cases are those of Kovtun, Pelzl and Kuznetsov (2008); csrc/group/mumford/genus2.c tells them
apart. A point is the divisor (x + p, y). With a second operand (a, b), the parabola b + s a goes
through all three points for a constant s.
"""

from hecc.compiler.elements import Element, Point
from hecc.models.definition import builtin
from hecc.models.hyperelliptic.formulae import genus2_affine as affine
from hecc.models.hyperelliptic.formulae import genus2_scaled as scaled
from hecc.models.hyperelliptic.formulae.genus2_affine import solve, solve_tangent, tangent_target
from hecc.models.hyperelliptic.shape import AFFINE_2
from hecc.models.shape import Curve
from hecc.models.suite import Suite


@builtin(AFFINE_2, "add-weight-1")
def add_points(P: Point, Q: Point, curve: Curve) -> Point:
    """The chord. Exceptional for equal x."""
    (p, y), (q, z) = P, Q
    v1 = (z - y) / (p - q)
    return p + q, p * q, v1, y + v1 * p


@builtin(AFFINE_2, "double-weight-1")
def double_point(P: Point, curve: Curve) -> Point:
    """The tangent. Exceptional for y = 0."""
    p, y = P
    pp = p**2
    v1 = ((5 * pp + 3 * curve.f3) * pp - curve.f2 * (2 * p) + curve.f1) / (2 * y)
    return 2 * p, pp, v1, y + v1 * p


def _past_three_points(P: Point, p: Element, s: Element, curve: Curve) -> Point:
    a1, a0, b1, b0 = P
    ss = s**2
    u1 = -(a1 + p) - ss
    u0 = curve.f3 - a0 + a1 * (a1 - ss) - s * (2 * b1) - p * u1
    return u1, u0, s * (u1 - a1) - b1, s * (u0 - a0) - b0


@builtin(AFFINE_2, "mixed-add-weight-1", "I + 9M + 1S for any h (Lindner 2020)")
def add_point(P: Point, Q: Point, curve: Curve) -> Point:
    """Exceptional if a vanishes at the point."""
    (a1, a0, b1, b0), (p, y) = P, Q
    return _past_three_points(P, p, (y - b0 + b1 * p) / (a0 - p * (a1 - p)), curve)


@builtin(AFFINE_2, "mixed-add-shared-point")
def add_shared_point(P: Point, Q: Point, curve: Curve) -> Point:
    """For a point of P, s = k/(2y) there, where k = (f - b^2)/a. Exceptional for y = 0."""
    (a1, a0, b1, _), (p, y) = P, Q
    k1 = curve.f3 + a1**2 - a0
    k = curve.f2 - b1**2 - a1 * (k1 - a0) - p * (k1 + p * (a1 + p))
    return _past_three_points(P, p, k / (2 * y), curve)


def _past_four_points(P: Point, c1: Element, det: Element, low: Element) -> Point:
    """Where top = 0, the cubic through both operands is a parabola with one more point."""
    a1, a0, b1, b0 = P
    s = low / det
    u0 = -(a1 + c1) - s**2
    return u0, u0 * (b1 + s * (a1 - u0)) - s * a0 - b0


@builtin(AFFINE_2, "add-to-weight-1")
def add_to_point(P: Point, Q: Point, curve: Curve) -> Point:
    (a1, a0, b1, b0), (c1, c0, d1, d0) = P, Q
    det, _, low = solve(a1 - c1, a0 - c0, d1 - b1, d0 - b0, c1, c0)
    return _past_four_points(P, c1, det, low)


@builtin(AFFINE_2, "double-to-weight-1")
def double_to_point(P: Point, curve: Curve) -> Point:
    a1, a0, b1, b0 = P
    g1, g0 = tangent_target(P, a1**2, curve)
    det, _, low = solve_tangent(b1, b0, g1, g0, a1, a0)
    return _past_four_points(P, a1, det, low)


# ---- add_point with its denominators cleared: s is n/r, up to the operand's scales ----


@builtin(scaled.PROJECTIVE, "mixed-add-weight-1")
def projective_add_point(P: Point, Q: Point, curve: Curve) -> Point:
    (A1, A0, B1, B0, Z), (p, y) = P, Q
    pz = p * Z
    r = A0 - p * (A1 - pz)
    n = y * Z - B0 + B1 * p
    rr = r**2
    nz = n * Z
    rz = r * Z
    rrz = rr * Z
    a1 = A1 * rr
    x1 = -(a1 + pz * rr) - n * nz
    x0 = rrz * (curve.f3 * Z - A0) + A1 * (a1 - n * nz) - nz * r * (2 * B1) - pz * x1
    zv = rr * rz
    V1 = nz * (x1 - a1) - B1 * zv
    V0 = n * (x0 - A0 * rrz) - B0 * zv
    return x1 * rz, x0 * r, V1, V0, zv * Z


@builtin(scaled.WEIGHTED, "mixed-add-weight-1")
def weighted_add_point(P: Point, Q: Point, curve: Curve) -> Point:
    (A1, A0, B1, B0, Z, W, ZZ, _), (p, y) = P, Q
    pz = p * ZZ
    z3 = ZZ * Z
    r = A0 - p * (A1 - pz)
    n = y * (z3 * W) - B0 + B1 * p
    lam = r * W
    ll = lam**2
    lz = ll * ZZ
    a1 = A1 * ll
    rb = r * B1
    x1 = -(a1 + p * lz) - n**2
    x0 = lz * (curve.f3 * ZZ - A0) + A1 * (a1 - n**2) - n * (2 * rb) - pz * x1
    V1 = z3 * (n * (x1 - a1) - rb * ll)
    V0 = Z * (n * x0 - lz * (n * A0 + r * B0))
    Z3 = lam * ZZ
    return x1 * ZZ, x0, V1, V0, Z3, 1, Z3**2, 1


@builtin(scaled.JACOBIAN, "mixed-add-weight-1")
def jacobian_add_point(P: Point, Q: Point, curve: Curve) -> Point:
    (A1, A0, B1, B0, Z, W), (p, y) = P[:6], Q
    pz = p * Z**2
    r = A0 - pz * (A1 - pz)
    n = y * (Z**4 * (Z * W)) - B0 + B1 * pz
    lam = r * W
    ll = lam**2
    a1 = A1 * ll
    rb = r * B1
    U1 = -(a1 + pz * ll) - n**2
    x0 = ll * (curve.f3 * Z**4 - A0) + A1 * (a1 - n**2) - n * (2 * rb) - pz * U1
    U0 = ll * x0
    V1 = n * (U1 - a1) - rb * ll
    V0 = n * U0 - ll**2 * (n * A0 + r * B0)
    return U1, U0, V1, V0, lam * Z, 1, 1


@builtin(scaled.MODIFIED_JACOBIAN, "mixed-add-weight-1")
def modified_add_point(P: Point, Q: Point, curve: Curve) -> Point:
    return scaled.modified(jacobian_add_point(P, Q, curve), curve)


_GENERIC = [affine.double, affine.add]
_SPECIAL = [add_point, add_shared_point, add_points, double_point, add_to_point, double_to_point]
_AFFINE = [*_GENERIC, *_SPECIAL]

SUITES = [
    Suite("affine", _AFFINE, _GENERIC, in_wheel=True, seldom=_AFFINE),
    Suite("projective", [*scaled.PROJECTIVE_FORMULAS, projective_add_point]),
    Suite("weighted", [*scaled.WEIGHTED_FORMULAS, weighted_add_point]),
    Suite("jacobian", [*scaled.JACOBIAN_FORMULAS, jacobian_add_point], in_wheel=True),
    Suite("modified-jacobian", [*scaled.MODIFIED_FORMULAS, modified_add_point], in_wheel=True),
]
