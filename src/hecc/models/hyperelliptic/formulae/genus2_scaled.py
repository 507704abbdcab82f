"""Genus 2 without inversions: the formulae of genus2_affine with their denominators cleared."""

from hecc.compiler.elements import Element, Point
from hecc.models.coordinates import declare, projective_system
from hecc.models.definition import builtin
from hecc.models.hyperelliptic.formulae.genus2_affine import solve, solve_tangent
from hecc.models.hyperelliptic.shape import GENUS_2
from hecc.models.shape import Curve


def _scaled_v(a: Point, x: Point, y: Point, kz: Element, zu: Element) -> Point:
    """The new v. The operand's u is a and the new u is x, both over zu; y stands for b."""
    (x1, x0), (y1, y0) = x, y
    h1 = a[0] - x1
    h0 = a[1] - x0
    V1 = h1 * (x1 - kz) - zu * (y1 + h0)
    V0 = h1 * x0 - zu * y0 - kz * h0
    return V1, V0


def _scaled_f(f3: Element, f2: Element, z2: Element) -> Point:
    z4 = z2**2
    return f3 * z4, f2 * (z4 * z2)


def _weighted_target(A1: Element, A0: Element, B1: Element, WW: Element, f: Point) -> Point:
    """The g of a doubling on y^2 = WW (x^5 + f3 x^3 + f2 x^2 + ...)."""
    f3, f2 = f
    aa = A1**2
    k1 = aa - 2 * A0 + f3
    k0 = f2 - A1 * (k1 - 2 * A0)
    g1 = WW * (2 * aa + k1)
    g0 = WW * k0 - B1**2
    return g1, g0


def _scaled_sum(P: Point, Q: Point, scales: Point) -> Point:
    """What projective and weighted additions share.

    The scales are (Zu, Zv) of P, then of Q, then the product of the Zu, where u = U/Zu and
    v = V/Zv. Gives (det, top, low, lz, e1, g1) and P over the common denominators.
    """
    Zua, Zva, Zub, Zvb, Zu = scales
    a1, a0, b1, b0 = first = P[0] * Zub, P[1] * Zub, P[2] * Zvb, P[3] * Zvb
    e1 = a1 - Q[0] * Zua
    e0 = a0 - Q[1] * Zua
    g1 = Q[2] * Zva - b1
    g0 = Q[3] * Zva - b0
    m = e0 * Zub - e1 * Q[0]
    n = e1 * Q[1]
    det = m * e0 + n * e1
    top = (g1 * e0 - g0 * e1) * Zub
    low = m * g0 + n * g1
    return det, top, low, low * Zu, e1, g1, *first


def _scaled_sum_result(sum_parts: Point, dd: Element, ww: Element, zu: Element) -> Point:
    """(x1, x0, V1, V0): the new u is x over zu."""
    det, top, low, lz, e1, g1, a1, a0, b1, b0 = sum_parts
    lp = lz + top * e1
    tt = top**2
    dt = det * top
    kz = top * lz
    x1 = kz + top * lp - ww
    x0 = low * lp + dt * (2 * b1 + g1) + dd * (2 * a1 - e1)
    return x1, x0, *_scaled_v((tt * a1, tt * a0), (x1, x0), (dt * b1, dt * b0), kz, zu)


def _scaled_double_result(
    P: Point, low: Element, tz: Element, factors: Point, zu: Element
) -> Point:
    """(x1, x0, V1, V0): the new u is x over zu."""
    (A1, A0, B1, B0), (tt, dt, dd, ww) = P[:4], factors
    kz = low * tz
    y1 = dt * B1
    x1 = 2 * kz - ww
    x0 = low**2 + dd * (2 * A1) + 2 * y1
    return x1, x0, *_scaled_v((tt * A1, tt * A0), (x1, x0), (y1, dt * B0), kz, zu)


# ---- Projective coordinates: u = U/Z, v = V/Z ----

PROJECTIVE = projective_system(GENUS_2, "U1 U0 V1 V0 Z")


def _projective(result: Point, sc: Element, zu: Element) -> Point:
    x1, x0, V1, V0 = result
    return sc * x1, sc * x0, V1, V0, sc * zu


@builtin(PROJECTIVE, "double", "38M + 6S, 38R (Avanzi 2003)")
def projective_double(P: Point, curve: Curve) -> Point:
    A1, A0, B1, B0, Z = P
    az = A0 * Z
    aa = A1**2
    z2 = Z**2
    k1 = aa - 2 * az + curve.f3 * z2
    g1 = 2 * aa + k1
    g0 = Z * (curve.f2 * z2 - B1**2) - A1 * (k1 - 2 * az)
    det, top, low = solve_tangent(B1, B0 * Z, g1, g0, A1, az)
    tz = top * Z
    dz = det * Z
    factors = top * tz, det * tz, det * dz, dz**2
    return _projective(_scaled_double_result(P, low, tz, factors, tz**2), tz * dz, tz**2)


@builtin(PROJECTIVE, "add", "45M + 5S, 42R (Avanzi 2003)")
def projective_add(P: Point, Q: Point, curve: Curve) -> Point:
    Za, Zb = P[4], Q[4]
    Z = Za * Zb
    parts = _scaled_sum(P, Q, (Za, Za, Zb, Zb, Z))
    det, top = parts[:2]
    zu = top**2 * Z
    return _projective(_scaled_sum_result(parts, det**2, det**2 * Z, zu), det * top * Z, zu)


@builtin(PROJECTIVE, "mixed-add", "40M + 3S, 33R (Avanzi 2003)")
def projective_mixed_add(P: Point, Q: Point, curve: Curve) -> Point:
    return projective_add(P, (*Q, 1), curve)


# ---- The weighted coordinates of Lange (2002): u = U/Z^2, v = V/(Z^3 W) ----


def _to_weighted(P: Point, curve: Curve, Z: Element, W: Element) -> Point:
    u1, u0, v1, v0 = P
    return u1 * Z**2, u0 * Z**2, v1 * Z**3 * W, v0 * Z**3 * W, Z, W, Z**2, W**2


def _inverse_powers(Z: Element, W: Element) -> Point:
    """1/Z^2 and 1/(Z^3 W)."""
    inverse = 1 / (Z * W)
    z2 = (inverse * W) ** 2
    return z2, z2 * inverse


def _from_weighted(P: Point, curve: Curve) -> Point:
    z2, z3w = _inverse_powers(*P[4:6])
    return P[0] * z2, P[1] * z2, P[2] * z3w, P[3] * z3w


WEIGHTED = declare(
    GENUS_2, "weighted", "U1 U0 V1 V0 Z W ZZ WW", "Z W", _to_weighted, _from_weighted
)


@builtin(WEIGHTED, "double", "34M + 7S, 37R (Avanzi 2003)")
def weighted_double(P: Point, curve: Curve) -> Point:
    A1, A0, B1, B0, Z, W, ZZ, WW = P
    az = A0 * ZZ
    g1, g0 = _weighted_target(A1, az, B1, WW, _scaled_f(curve.f3, curve.f2, ZZ))
    det, top, low = solve_tangent(B1, B0 * ZZ, g1, g0, A1, az)
    dw = det * W
    Z3 = top * ZZ
    W3 = dw * Z
    factors = top * Z3, det * top, dw**2, W3**2
    return *_scaled_double_result(P, low, Z3, factors, Z3**2), Z3, W3, Z3**2, W3**2


def _weighted_add(P: Point, Q: Point, z2: Element) -> Point:
    """z2 is the product of the two Z^2."""
    (Za, Wa, ZZa, _), (Zb, Wb, ZZb, _) = P[4:], Q[4:]
    zwa = Za * Wa
    zwb = Zb * Wb
    parts = _scaled_sum(P, Q, (ZZa, ZZa * zwa, ZZb, ZZb * zwb, z2))
    dz = parts[0] * (zwa * zwb)
    Z3 = parts[1] * (Za * Zb)
    W3 = dz * (Za * Zb)
    return *_scaled_sum_result(parts, dz**2, W3**2, Z3**2), Z3, W3, Z3**2, W3**2


@builtin(WEIGHTED, "add", "47M + 7S, 50R (Avanzi 2003)")
def weighted_add(P: Point, Q: Point, curve: Curve) -> Point:
    return _weighted_add(P, Q, (P[4] * Q[4]) ** 2)


@builtin(WEIGHTED, "mixed-add", "36M + 5S, 37R (Avanzi 2003)")
def weighted_mixed_add(P: Point, Q: Point, curve: Curve) -> Point:
    return _weighted_add(P, (*Q, 1, 1, 1, 1), P[6])


# ---- The Jacobian coordinates of Hisil and Costello (2014) ----


def _to_jacobian(P: Point, curve: Curve, Z: Element, W: Element) -> Point:
    u1, u0, v1, v0 = P
    return u1 * Z**2, u0 * Z**4, v1 * Z**3 * W, v0 * Z**5 * W, Z, W, W**2


def from_jacobian(P: Point, curve: Curve) -> Point:
    z2, z3w = _inverse_powers(*P[4:6])
    return P[0] * z2, P[1] * z2**2, P[2] * z3w, P[3] * (z3w * z2)


JACOBIAN = declare(GENUS_2, "jacobian", "U1 U0 V1 V0 Z W WW", "Z W", _to_jacobian, from_jacobian)


def _jacobian_result(
    P: Point, solution: Point, Z: Element, W: Element, e1: Element, g1: Element
) -> Point:
    """P is the first operand over the common Z and W. A doubling has e1 = g1 = 0."""
    (a1, a0, b1, b0), (det, top, low) = P, solution
    t2 = top**2
    dt = det * top
    Z3 = Z * top
    W3 = W * det
    k = low * top
    t4 = t2**2
    dt3 = dt * t2
    WW3 = W3**2
    x1 = a1 * t2
    x0 = a0 * t4
    y1 = b1 * dt3
    dt5 = dt3 * t2
    et = e1 * t2
    r = k + et - WW3
    U1 = k + r
    U0 = k * (k + et) + WW3 * (2 * x1 - et) + g1 * dt3 + 2 * y1
    h1 = x1 - U1
    h0 = x0 - U0
    V1 = h1 * r - y1 - h0
    V0 = h1 * U0 - b0 * dt5 - k * h0
    return U1, U0, V1, V0, Z3, W3, WW3


@builtin(JACOBIAN, "double", "26M + 8S + 2D (Hisil-Costello 2014)")
def jacobian_double(P: Point, curve: Curve) -> Point:
    A1, A0, B1, B0, Z, W, WW = P
    g1, g0 = _weighted_target(A1, A0, B1, WW, _scaled_f(curve.f3, curve.f2, Z**2))
    return _jacobian_result(P[:4], solve_tangent(B1, B0, g1, g0, A1, A0), Z, W, 0, 0)


@builtin(JACOBIAN, "double", variant="sparse", f3=0, f2=0)
def jacobian_double_sparse(P: Point, curve: Curve) -> Point:
    return jacobian_double(P, curve)


def _rescaled(P: Point, Z: Element, W: Element) -> Point:
    z2 = Z**2
    z3w = Z * W * z2
    return P[0] * z2, P[1] * z2**2, P[2] * z3w, P[3] * (z3w * z2)


def _jacobian_add(P: Point, Q: Point) -> Point:
    (Za, Wa), (Zb, Wb) = P[4:6], Q[4:6]
    a1, a0, b1, b0 = first = _rescaled(P, Zb, Wb)
    c1, c0, d1, d0 = _rescaled(Q, Za, Wa)
    e1 = a1 - c1
    g1 = d1 - b1
    return _jacobian_result(
        first, solve(e1, a0 - c0, g1, d0 - b0, c1, c0), Za * Zb, Wa * Wb, e1, g1
    )


@builtin(JACOBIAN, "add", "41M + 7S (Hisil-Costello 2014)")
def jacobian_add(P: Point, Q: Point, curve: Curve) -> Point:
    return _jacobian_add(P, Q)


@builtin(JACOBIAN, "mixed-add", "32M + 5S (Hisil-Costello 2014)")
def jacobian_mixed_add(P: Point, Q: Point, curve: Curve) -> Point:
    return _jacobian_add(P, (*Q, 1, 1))


# ---- The same, carrying f3 Z^4 and f2 Z^6 ----


def modified(P: Point, curve: Curve) -> Point:
    """Turns Jacobian coordinates into modified Jacobian ones."""
    return *P, *_scaled_f(curve.f3, curve.f2, P[4] ** 2)


def _to_modified(P: Point, curve: Curve, Z: Element, W: Element) -> Point:
    return modified(_to_jacobian(P, curve, Z, W), curve)


MODIFIED_JACOBIAN = declare(
    GENUS_2, "modified-jacobian", "U1 U0 V1 V0 Z W WW F3 F2", "Z W", _to_modified, from_jacobian
)


@builtin(MODIFIED_JACOBIAN, "double")
def modified_double(P: Point, curve: Curve) -> Point:
    A1, A0, B1, B0, Z, W, WW = P[:7]
    g1, g0 = _weighted_target(A1, A0, B1, WW, P[7:])
    _, top, _ = solution = solve_tangent(B1, B0, g1, g0, A1, A0)
    return *_jacobian_result(P[:4], solution, Z, W, 0, 0), *_scaled_f(P[7], P[8], top**2)


@builtin(MODIFIED_JACOBIAN, "add")
def modified_add(P: Point, Q: Point, curve: Curve) -> Point:
    return modified(_jacobian_add(P, Q), curve)


@builtin(MODIFIED_JACOBIAN, "mixed-add")
def modified_mixed_add(P: Point, Q: Point, curve: Curve) -> Point:
    return modified(_jacobian_add(P, (*Q, 1, 1)), curve)


@builtin(MODIFIED_JACOBIAN, "double-before-add")
def modified_double_before_add(P: Point, curve: Curve) -> Point:
    return modified_double(P, curve)[:6]


# genus2_special.py adds a formula to each, and makes the suites.
PROJECTIVE_FORMULAS = [projective_double, projective_add, projective_mixed_add]
WEIGHTED_FORMULAS = [weighted_double, weighted_add, weighted_mixed_add]
JACOBIAN_FORMULAS = [jacobian_double, jacobian_double_sparse, jacobian_add, jacobian_mixed_add]
MODIFIED_FORMULAS = [modified_double, modified_double_before_add, modified_add, modified_mixed_add]
