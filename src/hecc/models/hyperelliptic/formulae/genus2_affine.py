"""Genus 2, y^2 = x^5 + f3 x^3 + f2 x^2 + f1 x + f0, in affine coordinates.

For operands (a, b) and (c, d), solve s e = g mod c for s = (top x + low)/det. An addition has
e = a - c and g = d - b; a doubling has c = a, e = 2b and g = (f - b^2)/a mod a. With l = b + s a,
the result is u = (l^2 - f)/(a c) made monic, and v = -l mod u.

det is zero if e and c share a root, and top is zero if the result has weight 1.
"""

from hecc.compiler.elements import Element, Point
from hecc.models.coordinates import declare
from hecc.models.definition import builtin
from hecc.models.hyperelliptic.shape import AFFINE_2, GENUS_2
from hecc.models.shape import Curve
from hecc.models.suite import Suite


def solve(e1: Element, e0: Element, g1: Element, g0: Element, c1: Element, c0: Element) -> Point:
    """(det, top, low), by Cramer's rule."""
    m = e0 - e1 * c1
    n = e1 * c0
    det = m * e0 + n * e1
    top = g1 * e0 - g0 * e1
    low = m * g0 + n * g1
    return det, top, low


def solve_tangent(
    b1: Element, b0: Element, g1: Element, g0: Element, a1: Element, a0: Element
) -> Point:
    """`solve` for e = 2b, with the factor 2 moved into det."""
    det, top, low = solve(b1, b0, g1, g0, a1, a0)
    return 2 * det, top, low


def tangent_target(P: Point, aa: Element, curve: Curve) -> Point:
    """g = (f - b^2)/a mod a, given aa = a1^2."""
    a1, a0, b1 = P[:3]
    k = aa - 2 * a0 + curve.f3
    g1 = 2 * aa + k
    g0 = curve.f2 - b1**2 - a1 * (k - 2 * a0)
    return g1, g0


def normalise(det: Element, top: Element, low: Element) -> Point:
    """(k, w, s) such that the solution is s (x + k) and w = 1/s, with one inversion."""
    j = 1 / (det * top)
    jt = j * det
    k = low * jt
    w = det * jt
    s = j * top**2
    return k, w, s


def _with_v(P: Point, u1: Element, u0: Element, k: Element, s: Element) -> Point:
    a1, a0, b1, b0 = P
    h1 = a1 - u1
    h0 = a0 - u0
    y1 = h0 + h1 * (k - u1)
    y0 = k * h0 - h1 * u0
    v1 = -b1 - s * y1
    v0 = -b0 - s * y0
    return u1, u0, v1, v0


@builtin(AFFINE_2, "double", "I + 22M + 5S, 22R (Avanzi 2003); I + 21M + 5S (Lindner 2020)")
def double(P: Point, curve: Curve) -> Point:
    a1, a0, b1, b0 = P
    g1, g0 = tangent_target(P, a1**2, curve)
    k, w, s = normalise(*solve_tangent(b1, b0, g1, g0, a1, a0))
    ww = w**2
    u1 = 2 * k - ww
    u0 = k**2 + 2 * (w * b1 + ww * a1)
    return _with_v(P, u1, u0, k, s)


@builtin(AFFINE_2, "add", "I + 22M + 3S, 18R (Avanzi 2003); I + 21M + 2S (Lindner 2020)")
def add(P: Point, Q: Point, curve: Curve) -> Point:
    (a1, a0, b1, b0), (c1, c0, d1, d0) = P, Q
    e1 = a1 - c1
    k, w, s = normalise(*solve(e1, a0 - c0, d1 - b1, d0 - b0, c1, c0))
    ww = w**2
    u1 = k + (k + e1) - ww
    u0 = k * (k + e1) + w * (b1 + d1) + ww * (a1 + c1)
    return _with_v(P, u1, u0, k, s)


# ---- Costello and Lauter (2011): affine coordinates, with u1^2 and u1 u0 kept ----

EXTENDED_AFFINE = declare(
    GENUS_2,
    "extended-affine",
    "u1 u0 v1 v0 uu up",
    "",
    represent=lambda P, curve: (*P, P[0] ** 2, P[0] * P[1]),
    affine=lambda P, curve: P[:4],
)


def _solve_in_five(m: Element, n: Element, e: Point, g: Point) -> Point:
    """The three minors of `solve` in five products instead of six."""
    (e1, e0), (g1, g0) = e, g
    mg = m * g0
    mix = (m - e1) * (e0 + g0) - mg
    det = mix + e1 * (n + (e0 + g0))
    top = mix - e0 * (m - e1 - g1)
    low = mg + n * g1
    return det, top, low


def _extended_result(P: Point, u1: Element, u0: Element, l2: Element, s: Element) -> Point:
    """l2 is the x^2 coefficient of l/s."""
    a1, a0, b1, b0, aa, ap = P
    uu = u1**2
    up = u1 * u0
    y1 = uu - aa + (a0 - u0) + l2 * (a1 - u1)
    y0 = up - ap + l2 * (a0 - u0)
    return u1, u0, -b1 - s * y1, -b0 - s * y0, uu, up


@builtin(EXTENDED_AFFINE, "double", "I + 19M + 6S (Costello-Lauter 2011)")
def extended_double(P: Point, curve: Curve) -> Point:
    a1, a0, b1, b0, aa, _ = P
    e1, e0 = e = 2 * b1, 2 * b0
    m = e0 + aa + b1**2 - (a1 + b1) ** 2
    k, w, s = normalise(*_solve_in_five(m, e1 * a0, e, tangent_target(P, aa, curve)))
    ww = w**2
    u1 = 2 * k - ww
    u0 = k**2 + 2 * (w * b1 + ww * a1)
    return _extended_result(P, u1, u0, k + a1, s)


@builtin(EXTENDED_AFFINE, "add", "I + 17M + 4S (Costello-Lauter 2011)")
def extended_add(P: Point, Q: Point, curve: Curve) -> Point:
    """Solves for the two leading coefficients of l itself."""
    (a1, a0, b1, b0, aa, ap), (c1, c0, d1, d0, cc, cp) = P, Q
    e = a1 - c1, a0 - c0
    k, w, s = normalise(*_solve_in_five(cc - aa + e[1], ap - cp, e, (d1 - b1, d0 - b0)))
    ww = w**2
    sig = a1 + c1
    u1 = 2 * k - ww - sig
    u0 = k**2 + w * (b1 + d1) + sig * (ww - k + a1) - aa
    return _extended_result(P, u1, u0, k, s)


# The suite "affine" is in genus2_special.py, with the special cases that complete it.
SUITES = [Suite("extended-affine", [extended_double, extended_add])]
