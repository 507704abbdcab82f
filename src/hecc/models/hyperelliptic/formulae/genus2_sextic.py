"""Genus 2, y^2 = f with any f of degree 6, for the searches of orders and logarithms.

The notation is that of genus2_affine.py. The inversion fails if the operands share an x, or if the
result has a point at infinity.
"""

from hecc.compiler.elements import Point
from hecc.models.definition import Definition
from hecc.models.hyperelliptic.formulae.genus2_affine import solve
from hecc.models.hyperelliptic.shape import SEXTIC, affine_system_of
from hecc.models.shape import Curve
from hecc.models.suite import Suite


def _add(P: Point, Q: Point, curve: Curve) -> Point:
    (a1, a0, b1, b0), (c1, c0, d1, d0) = P, Q
    det, top, low = solve(a1 - c1, a0 - c0, d1 - b1, d0 - b0, c1, c0)
    dd = det**2
    lead = top**2 - curve.f6 * dd
    j = 1 / (det * lead)
    s1 = top * (j * lead)
    s0 = low * (j * lead)
    scale = j * det * dd  # 1/(s1^2 - f6)

    # f/a begins f6 x^4 + q3 x^3 + q2 x^2, and (l^2 - f)/a, scaled, x^4 + n3 x^3 + n2 x^2.
    q3 = curve.f5 - a1 * curve.f6
    q2 = curve.f4 - a1 * q3 - a0 * curve.f6
    ss = s1**2
    st = 2 * s1 * s0
    n3 = (ss * a1 + st - q3) * scale
    n2 = (ss * a0 + st * a1 + s0**2 + 2 * s1 * b1 - q2) * scale
    u1 = n3 - c1
    u0 = n2 - c1 * u1 - c0
    h1 = a1 - u1
    h0 = a0 - u0
    t = s1 * h1
    return u1, u0, t * u1 - b1 - s1 * h0 - s0 * h1, t * u0 - b0 - s0 * h0


add = Definition("genus2-sextic-add", affine_system_of(SEXTIC), "add", _add)

SUITES = [Suite("affine", [], [add], listed=False, in_wheel=True)]
