"""Genus 2 without inversions: the formulae of genus2_affine with their denominators cleared."""

from hecc.formulas._builtin._declare import builtin
from hecc.formulas._builtin.genus2_affine import solve, solve_tangent
from hecc.formulas._coordinates import Curve, Element, Point

# ---- The Jacobian coordinates of Hisil and Costello (2014) ----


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
    U1 = k + (k + et) - WW3
    U0 = k * (k + et) + WW3 * (2 * x1 - et) + g1 * dt3 + 2 * y1
    h1 = x1 - U1
    h0 = x0 - U0
    V1 = h1 * (U1 - k) - y1 - h0
    V0 = h1 * U0 - b0 * dt5 - k * h0
    return U1, U0, V1, V0, Z3, W3, WW3


@builtin(2, "jacobian", "double")
def jacobian_double(P: Point, curve: Curve) -> Point:
    A1, A0, B1, B0, Z, W, WW = P
    z2 = Z**2
    aa = A1**2
    z4 = z2**2
    z6 = z4 * z2
    k1 = aa - 2 * A0 + curve.f3 * z4
    k0 = curve.f2 * z6 - A1 * (k1 - 2 * A0)
    g1 = WW * (2 * aa + k1)
    g0 = WW * k0 - B1**2
    return _jacobian_result(P[:4], solve_tangent(B1, B0, g1, g0, A1, A0), Z, W, 0, 0)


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


@builtin(2, "jacobian", "add")
def jacobian_add(P: Point, Q: Point, curve: Curve) -> Point:
    return _jacobian_add(P, Q)


@builtin(2, "jacobian", "mixed-add")
def jacobian_mixed_add(P: Point, Q: Point, curve: Curve) -> Point:
    return _jacobian_add(P, (*Q, 1, 1))
