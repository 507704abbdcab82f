"""Genus 3, y^2 = x^7 + f5 x^5 + ... + f0, in one step, with no intermediate divisor of degree 4.

With operands (a, b) and (c, d), and e and g as in genus 2, find linear q = x + t and p, and a
constant kap, with q g - p e = kap c. The function q y - (q b + p a) vanishes on both operands and
at three more points, whose opposites are the result.

res is zero if e and g share a root, and q1 is zero if the result has weight below 3.
"""

from hecc.compiler.elements import Element, Point
from hecc.models.coordinates import declare, projective_system
from hecc.models.definition import builtin
from hecc.models.hyperelliptic.shape import AFFINE_3, GENUS_3
from hecc.models.shape import Curve
from hecc.models.suite import Suite


def _solve(e: Point, g: Point, c: Point, Z: Element = 1) -> Point:
    """(res, q1, q0, l1, l0): q, p and kap are (q1 x + q0, l1 x + l0, res)/q1. c is over Z."""
    (e2, e1, e0), (g2, g1, g0), (c2, c1, c0) = e, g, c
    n0 = e1 * g2 - e2 * g1
    n1 = e2 * g0 - e0 * g2
    n2 = e0 * g1 - e1 * g0
    res = n1**2 - n0 * n2
    r0 = -(Z * n1) - c2 * n0
    r1 = -(Z * n2) - c2 * n1
    r2 = c1 * n1 + c0 * n0
    r3 = c1 * n2 + c0 * n1
    q1 = r0 * e0 + r1 * e1 + r2 * e2
    q0 = r1 * e0 + r2 * e1 + r3 * e2
    l1 = r0 * g0 + r1 * g1 + r2 * g2
    l0 = r1 * g0 + r2 * g1 + r3 * g2
    return res * Z, q1, q0, l1, l0


def _tangent_target(a: Point, bb: Element, bc: Element, f: Point) -> Point:
    """g = (f - b^2)/a mod a, where bb and bc are the x^4 and x^3 terms of b^2."""
    (a2, a1, a0), (f5, f4, f3) = a, f
    aa = a2**2
    k = f5 - a1
    g1 = f4 - 2 * a0 - bb - a2 * (k + aa - 3 * a1)
    return k - a1 + 3 * aa, g1, f3 - bc - a2 * (g1 - 2 * a0) - a1 * (k - aa)


def _differences(first: Point, second: Point) -> Point:
    return [x - y for x, y in zip(first, second, strict=True)]


# ---- Affine coordinates ----


def _at_root_of_q(e: Point, q1: Element, q0: Element) -> Element:
    """e(-q0/q1) q1^2."""
    e2, e1, e0 = e
    return q0 * (e2 * q0 - e1 * q1) + e0 * q1**2


def _normalise(e: Point, solution: Point) -> Point:
    """(t, p1, p0, kap, lam), where lam makes p (a - u) + lam u divisible by q."""
    res, q1, q0, l1, l0 = solution
    j = 1 / (q1 * res)
    jq = j * res
    t = q0 * jq
    p1 = l1 * jq
    p0 = l0 * jq
    kap = res * jq
    lam = p0 - p1 * t - j * _at_root_of_q(e, q1, q0)
    return t, p1, p0, kap, lam


def _with_v(P: Point, u: Point, t: Element, p1: Element, p0: Element, lam: Element) -> Point:
    """v = -b - (p (a - u) + lam u)/q."""
    (u2, u1, u0), (b2, b1, b0) = u, P[3:]
    h2, h1, h0 = _differences(P[:3], u)
    y2 = p1 * h2 + lam
    y1 = p1 * h1 + p0 * h2 + lam * u2 - t * y2
    y0 = p1 * h0 + p0 * h1 + lam * u1 - t * y1
    return u2, u1, u0, -b2 - y2, -b1 - y1, -b0 - y0


def _tangent(P: Point, f: Point) -> tuple[Point, Point]:
    """The e of a doubling, and its solution."""
    b2, b1, b0 = P[3:6]
    e = 2 * b2, 2 * b1, 2 * b0
    return e, _solve(e, _tangent_target(P[:3], b2**2, e[0] * b1, f), P[:3])


def _chord(P: Point, Q: Point) -> tuple[Point, Point]:
    """The e of an addition, and its solution."""
    e = _differences(P[:3], Q[:3])
    return e, _solve(e, _differences(Q[3:6], P[3:6]), Q[:3])


def _doubled(P: Point, normalised: Point) -> Point:
    t, p1, p0, kap, lam = normalised
    m1 = t - 2 * P[0]
    m0 = kap - 2 * P[0] * t
    u2 = t + m1 - p1**2
    u1 = m0 + t * m1 - 2 * p1 * p0
    u0 = t * m0 - p0**2
    return _with_v(P, (u2, u1, u0), t, p1, p0, lam)


def _symmetric(P: Point, Q: Point, f5: Element) -> Point:
    """All that an addition needs of Q after solving."""
    return P[0] + Q[0], f5 - P[1] - Q[1] - P[0] * Q[0], P[3] + Q[3]


def _added(P: Point, symmetric: Point, normalised: Point) -> Point:
    (sig, mz, bd), (t, p1, p0, kap, lam) = symmetric, normalised
    m1 = t - sig
    m0 = mz - sig * m1 - p1 * bd
    u2 = t + m1 - p1**2
    u1 = m0 + t * m1 - p1 * (p0 + (p0 - kap))
    u0 = t * m0 - p0 * (p0 - kap)
    return _with_v(P, (u2, u1, u0), t, p1, p0, lam)


@builtin(AFFINE_3, "double", "I + 61M + 10S, 57R (Avanzi 2003); I + 53M + 5S (Lindner 2026)")
def affine_double(P: Point, curve: Curve) -> Point:
    return _doubled(P, _normalise(*_tangent(P, (curve.f5, curve.f4, curve.f3))))


@builtin(AFFINE_3, "add", "I + 70M + 6S, 55R (Avanzi 2003); I + 53M + 3S (Lindner 2026)")
def affine_add(P: Point, Q: Point, curve: Curve) -> Point:
    return _added(P, _symmetric(P, Q, curve.f5), _normalise(*_chord(P, Q)))


# ---- Jacobian coordinates ----
#
# The coordinates are an affine divisor on the curve with x scaled by Z^2 and y by Z^7, followed by
# Z and that curve's f5, f4 and f3. Scaling once more, by q1 res, takes the place of the inversion.


def rescaled(
    values: Point, Z: Element, weights: tuple[int, ...] = (2, 4, 6, 3, 5, 7, 1, 4, 6, 8)
) -> Point:
    """Each value times its power of Z. The default is for the variables of this system."""
    return [Z**weight * value for value, weight in zip(values, weights, strict=False)]


JACOBIAN = declare(
    GENUS_3,
    "jacobian",
    "U2 U1 U0 V2 V1 V0 Z F5 F4 F3",
    "Z",
    represent=lambda P, curve, Z: rescaled((*P, 1, curve.f5, curve.f4, curve.f3), Z),
    affine=lambda P, curve: rescaled(P[:6], 1 / P[6]),
)


def _normalise_by_scaling(e: Point, solution: Point, *, doubling: bool) -> tuple[Element, Point]:
    """The new scale D, and what _normalise would give after scaling by it."""
    res, q1, q0, l1, l0 = solution
    D = q1 * res
    rd = res * D
    rdd = res * D**2
    t = q0 * rd
    p1 = l1 * res
    p0 = l0 * rdd
    ev = _at_root_of_q(e, q1, q0)
    kap = rd * (rdd if doubling else rd)  # it scales as D^4 or as D^3
    lam = p0 - p1 * t - ev * D**2
    return D, (t, p1, p0, kap, lam)


@builtin(JACOBIAN, "double")
def jacobian_double(P: Point, curve: Curve) -> Point:
    D, normalised = _normalise_by_scaling(*_tangent(P, P[7:]), doubling=True)
    P = rescaled(P, D)
    return *_doubled(P[:6], normalised), *P[6:]


def _same_scale_add(P: Point, Q: Point) -> Point:
    D, normalised = _normalise_by_scaling(*_chord(P, Q), doubling=False)
    symmetric = rescaled(_symmetric(P, Q, P[7]), D, (2, 4, 3))
    P = rescaled(P, D)
    return *_added(P[:6], symmetric, normalised), *P[6:]


@builtin(JACOBIAN, "add")
def jacobian_add(P: Point, Q: Point, curve: Curve) -> Point:
    return _same_scale_add(rescaled(P, Q[6]), rescaled(Q[:6], P[6]))


@builtin(JACOBIAN, "mixed-add")
def jacobian_mixed_add(P: Point, Q: Point, curve: Curve) -> Point:
    return _same_scale_add(P, rescaled(Q, P[6]))


@builtin(JACOBIAN, "double", variant="sparse", f5=0, f4=0, f3=0)
def jacobian_double_sparse(P: Point, curve: Curve) -> Point:
    return *jacobian_double((*P[:7], 0, 0, 0), curve)[:7], *P[7:]


@builtin(JACOBIAN, "mixed-add", variant="sparse", f5=0, f4=0, f3=0)
def jacobian_mixed_add_sparse(P: Point, Q: Point, curve: Curve) -> Point:
    return *jacobian_mixed_add((*P[:7], 0, 0, 0), Q, curve)[:7], *P[7:]


# ---- Projective coordinates: the same with the denominators cleared ----

PROJECTIVE = projective_system(GENUS_3, "U2 U1 U0 V2 V1 V0 Z")


def _projective_result(
    P: Point, x: Point, e: Point, solution: Point, p: Point, scales: Point
) -> Point:
    """x is the new u over den^2. P, once multiplied by zh, is an operand over den^2 too."""
    (x2, x1, x0), (res, q1, q0, _, _) = x, solution
    (P1, P0), (den, qz, zh) = p, scales
    ev = _at_root_of_q(e, q1, q0)
    rho = P0 * qz - P1 * q0
    lam = res * rho - ev * den
    om = res * qz
    o1 = om * P1
    o0 = om * P0
    zu = den**2
    h2, h1, h0 = _differences([zh * a for a in P[:3]], x)
    i2 = o1 * h2 + lam * zu
    i1 = o1 * h1 + o0 * h2 + lam * x2
    i0 = o1 * h0 + o0 * h1 + lam * x1
    y1 = qz * i1 - q0 * i2
    qzz = qz**2
    sc = om * den * qzz
    zv = sc * zh
    V2 = -(zv * P[3]) - qzz * i2
    V1 = -(zv * P[4]) - qz * y1
    V0 = q0 * y1 - zv * P[5] - qzz * i0
    return sc * x2, sc * x1, sc * x0, V2, V1, V0, sc * zu


@builtin(PROJECTIVE, "double")
def projective_double(P: Point, curve: Curve) -> Point:
    A2, A1, A0, B2, B1, B0, Z = P
    z2 = Z**2
    a = A2, A1 * Z, A0 * z2
    e = 2 * B2, 2 * B1 * Z, 2 * B0 * z2
    bz = B2 * Z
    g = _tangent_target(a, bz * B2, bz * e[1], (curve.f5 * z2, curve.f4 * Z**3, curve.f3 * Z**4))
    res, q1, q0, l1, l0 = solution = _solve(e, g, a)
    qz = Z * q1
    den = Z * qz
    T = Z * q0
    P1 = Z * l1
    m1 = T - 2 * A2 * qz
    m0 = res - 2 * A2 * q0
    x2 = den * (T + m1) - P1**2
    x1 = den * m0 + T * m1 - 2 * P1 * l0
    x0 = T * m0 - l0**2
    return _projective_result(P, (x2, x1, x0), e, solution, (P1, l0), (den, qz, den * qz))


def _projective_add(P: Point, Q: Point, curve: Curve, *, mixed: bool) -> Point:
    Za, Zb = P[6], Q[6]
    Z = Za * Zb
    a2, a1, _, b2, _, _ = first = [coordinate * Zb for coordinate in P[:6]]
    c2, c1, _, d2, _, _ = second = [coordinate * Za for coordinate in Q[:6]]
    e = _differences(first[:3], second[:3])
    res, q1, q0, l1, l0 = solution = _solve(e, _differences(second[3:], first[3:]), Q[:3], Zb)
    den = Z * q1
    T = Z * q0
    P1 = Z * l1
    P0 = Z * l0
    Q0 = P0 - res
    sig = a2 + c2
    m1 = T - sig * q1
    mz = curve.f5 * Z - a1 - c1 - P[0] * Q[0]
    m0 = den * mz - sig * m1 - P1 * (b2 + d2)
    x2 = den * (T + m1) - P1**2
    x1 = q1 * m0 + T * m1 - P1 * (P0 + Q0)
    x0 = q0 * m0 - P0 * Q0
    operand, zh = (Q, den**2) if mixed else (second, den * q1)
    return _projective_result(operand, (x2, x1, x0), e, solution, (P1, Q0), (den, q1, zh))


@builtin(PROJECTIVE, "add")
def projective_add(P: Point, Q: Point, curve: Curve) -> Point:
    return _projective_add(P, Q, curve, mixed=False)


@builtin(PROJECTIVE, "mixed-add")
def projective_mixed_add(P: Point, Q: Point, curve: Curve) -> Point:
    return _projective_add(P, (*Q, 1), curve, mixed=True)


_AFFINE = [affine_double, affine_add]
_SPARSE = [jacobian_double_sparse, jacobian_mixed_add_sparse]

SUITES = [
    Suite("affine", _AFFINE, _AFFINE, in_wheel=True, seldom=_AFFINE),
    Suite("projective", [projective_double, projective_add, projective_mixed_add], in_wheel=True),
    Suite("jacobian", [jacobian_double, jacobian_add, jacobian_mixed_add, *_SPARSE], in_wheel=True),
]
