"""The affine formulae that Avanzi (2003) timed: his Tables 3, 5 and 6, repaired.

docs/papers/errata.md lists the repairs. He does not print his genus 2 doubling, which is Lange's.
Here it follows Kovtun, Pelzl and Kuznetsov (2008). The names follow the tables, with p for a prime.
"""

from hecc.compiler.elements import Element, Point
from hecc.models.definition import builtin
from hecc.models.hyperelliptic.shape import AFFINE_2, AFFINE_3
from hecc.models.shape import Curve
from hecc.models.suite import Suite


def _invert(r: Element, top: Element) -> Point:
    """(1/top, top/r, r/top, (r/top)^2), with one inversion."""
    w1 = 1 / (r * top)
    w2 = r * w1
    w3 = top**2 * w1
    w4 = r * w2
    return w2, w3, w4, w4**2


def _times_mod_quadratic(i: Point, z: Point, u: Point) -> Point:
    """i z mod u, by Karatsuba."""
    (i1, i0), (z1, z0), (u1, u0) = i, z, u
    w2 = i0 * z0
    w3 = i1 * z1
    s1p = (i0 + i1) * (z0 + z1) - w2 - w3 * (1 + u1)
    s0p = w2 - u0 * w3
    return s1p, s0p


def _genus2_result(Q: Point, s0: Element, w3: Element, u31: Element, u30: Element) -> Point:
    u21, u20, v21, v20 = Q
    l2 = u21 + s0
    l1 = u21 * s0 + u20
    l0 = u20 * s0
    w1 = l2 - u31
    v31 = (u31 * w1 + u30 - l1) * w3 - v21
    v30 = (u30 * w1 - l0) * w3 - v20
    return u31, u30, v31, v30


@builtin(AFFINE_2, "add", "I + 22M + 3S, 18R (Avanzi 2003)", variant="avanzi")
def genus2_add(P: Point, Q: Point, curve: Curve) -> Point:
    """Table 3."""
    (u11, u10, v11, v10), (u21, u20, v21, v20) = P, Q
    z1 = u11 - u21
    z2 = u20 - u10
    z3 = u11 * z1 + z2
    r = z2 * z3 + z1**2 * u10
    s1p, s0p = _times_mod_quadratic((z1, z3), (v11 - v21, v10 - v20), P[:2])
    w2, w3, w4, w5 = _invert(r, s1p)
    s0 = s0p * w2
    u30 = (s0 - u11) * (s0 - z1) - u10 + (u21 * s0 + u20) + 2 * v21 * w4 + (2 * u21 + z1) * w5
    u31 = 2 * s0 - z1 - w5
    return _genus2_result(Q, s0, w3, u31, u30)


@builtin(AFFINE_2, "double", "I + 22M + 5S, 22R (Avanzi 2003)", variant="avanzi")
def genus2_double(P: Point, curve: Curve) -> Point:
    u1, u0, v1, v0 = P
    i0 = 2 * v0 - u1 * (2 * v1)
    r = u0 * (4 * v1**2) + i0 * (2 * v0)
    w = u1**2 + curve.f3
    k1 = 2 * u1**2 + w - 2 * u0
    k0 = (4 * u0 - w) * u1 + curve.f2 - v1**2
    s1p, s0p = _times_mod_quadratic((-(2 * v1), i0), (k1, k0), P[:2])
    w2, w3, w4, w5 = _invert(r, s1p)
    s0 = s0p * w2
    return _genus2_result(P, s0, w3, 2 * s0 - w5, s0**2 + 2 * u1 * w5 + 2 * v1 * w4)


def _almost_inverse(a: Point, b: Point, difference: Point) -> Point:
    """Bezout's resultant r of the cubic a with b, and what the almost inverse is made from."""
    (a2, a1, a0), (b2, b1, b0), (d2, d1, d0) = a, b, difference
    t1_t2 = a2 * b1 - a1 * b2
    t3_t4 = a1 * b0 - a0 * b1
    t5_t6 = a2 * b0 - a0 * b2
    t7 = d0**2
    t8 = d1**2
    t9 = d2 * t3_t4
    t10 = d2 * t5_t6
    t11 = d1 * d0
    r = (d0 + t1_t2) * (t7 - t9) + t5_t6 * (t10 - 2 * t11) + t8 * t3_t4
    return r, (d0 + t1_t2) * d2 - t8, t10 - t11, t7 - t9


def _times_mod_cubic(i: Point, z: Point, u: Point) -> Point:
    """i z mod u, by Karatsuba."""
    (i2, i1, i0), (z2, z1, z0), (u2, u1, u0) = i, z, u
    t12 = (i1 + i2) * (z1 + z2)
    t13 = z1 * i1
    t14 = (i0 + i2) * (z0 + z2)
    t15 = z0 * i0
    t16 = (i0 + i1) * (z0 + z1)
    t17 = z2 * i2
    r1 = t16 - t13 - t15
    r2 = t13 + t14 - t15 - t17
    r3 = t12 - t13 - t17
    t18 = u2 * t17 - r3
    s0p = t15 + u0 * t18
    s1p = r1 - (u1 + u0) * (t17 - t18) + u1 * t17 - u0 * t18
    s2p = r2 - u1 * t17 + u2 * t18
    return s2p, s1p, s0p


def _times_u(s1: Element, s0: Element, P: Point) -> Point:
    """(x^2 + s1 x + s0) u1, below its leading term."""
    u12, u11, u10 = P[:3]
    z0 = s0 * u10
    z1 = s1 * u10 + s0 * u11
    z2 = s0 * u12 + s1 * u11 + u10
    z3 = s1 * u12 + s0 + u11
    return u12 + s1, z3, z2, z1, z0


def _reduce_quartic(P: Point, z: Point, quartic: Point, w3: Element, curve: Curve) -> Point:
    """The last three steps of Tables 5 and 6."""
    (v12, v11, v10), (z4, z3, z2, z1, z0), (u3p, u2p, u1p, u0p) = P[3:], z, quartic
    t1 = u3p - z4
    v0p = w3 * (u0p * t1 + z0) + v10
    v1p = w3 * (u1p * t1 - u0p + z1) + v11
    v2p = w3 * (u2p * t1 - u1p + z2) + v12
    v3p = w3 * (u3p * t1 - u2p + z3)
    u32 = -u3p - v3p**2
    u31 = curve.f5 - u2p - u32 * u3p - 2 * v2p * v3p
    u30 = curve.f4 - u1p - u32 * u2p - u31 * u3p - 2 * v1p * v3p - v2p**2
    return u32, u31, u30, v2p - v3p * u32, v1p - v3p * u31, v0p - v3p * u30


@builtin(AFFINE_3, "add", "I + 70M + 6S, 55R (Avanzi 2003)", variant="avanzi")
def genus3_add(P: Point, Q: Point, curve: Curve) -> Point:
    """Table 5."""
    (u12, u11, u10, v12, v11, v10), (u22, u21, u20, v22, v21, v20) = P, Q
    r, i2, t10_t11, t7_t9 = _almost_inverse(P[:3], Q[:3], (u22 - u12, u21 - u11, u20 - u10))
    i = i2, i2 * u22 - t10_t11, i2 * u21 - u22 * t10_t11 - t7_t9
    s2p, s1p, s0p = _times_mod_cubic(i, (v22 - v12, v21 - v11, v20 - v10), Q[:3])
    w2, w3, w4, w5 = _invert(r, s2p)
    s0 = w2 * s0p
    s1 = w2 * s1p
    z4, z3, z2, z1, _ = z = _times_u(s1, s0, P)
    u3p = z4 + s1 - u22
    u2p = z3 + s0 + s1 * z4 - u22 * u3p - u21
    u1p = w4 * (2 * v12) + s1 * z3 + s0 * z4 + z2 - w5 - u22 * u2p - u21 * u3p - u20
    u0p = w4 * (2 * v11 + s1 * (2 * v12)) + s1 * z2 + z1 + s0 * z3 + w5 * u12
    u0p = u0p - u22 * u1p - u21 * u2p - u20 * u3p
    return _reduce_quartic(P, z, (u3p, u2p, u1p, u0p), w3, curve)


@builtin(AFFINE_3, "double", "I + 61M + 10S, 57R (Avanzi 2003)", variant="avanzi")
def genus3_double(P: Point, curve: Curve) -> Point:
    """Table 6."""
    u12, u11, u10, v12, v11, v10 = P
    twice_v = 2 * v12, 2 * v11, 2 * v10
    r, minus_i2, t10_t11, t7_t9 = _almost_inverse(P[:3], twice_v, twice_v)
    i2 = -minus_i2
    i = i2, i2 * u12 + t10_t11, i2 * u11 + u12 * t10_t11 + t7_t9
    t13 = u12 * u11
    z2p = curve.f5 - u11 + u12**2
    z1p = curve.f4 - v12**2 - u10 + t13 - z2p * u12
    z2 = curve.f5 - 2 * u11 + 3 * u12**2
    z1 = z1p + 2 * t13 - u10
    z0 = curve.f3 - 2 * v12 * v11 + 3 * (u12 * u10) - z2p * u11 - z1p * u12
    s2p, s1p, s0p = _times_mod_cubic(i, (z2, z1, z0), P[:3])
    w2, w3, w4, w5 = _invert(r, s2p)
    s0 = w2 * s0p
    s1 = w2 * s1p
    u2p = s1**2 + 2 * s0
    u1p = 2 * (s0 * s1 + w4 * v12) - w5
    u0p = s0**2 + 2 * (w4 * (v11 + v12 * (s1 - u12)) + w5 * u12)
    return _reduce_quartic(P, _times_u(s1, s0, P), (2 * s1, u2p, u1p, u0p), w3, curve)


SUITES = [
    Suite("affine-avanzi", [genus2_double, genus2_add], is_contestant=False),
    Suite("affine-avanzi", [genus3_double, genus3_add], is_contestant=False),
]
