"""The formulae without inversions that Avanzi (2003) timed.

The elliptic doublings are as his section 1.2 prints them; its additions are those of genus1.py.
In genus 2 he used those of Lange (2005), and does not print them. The names here are hers, with t
for a tilde. Three of her additions are rearranged to have as many products as his Table 4 lists.
"""

from hecc.compiler.elements import Element, Point
from hecc.models.definition import Definition, builtin
from hecc.models.hyperelliptic.formulae import genus2_scaled
from hecc.models.shape import Curve
from hecc.models.suite import Suite
from hecc.models.weierstrass.formulae import basic as genus1

# ---- Genus 1 ----


@builtin(genus1.PROJECTIVE, "double", "7M + 5S, 10R (Avanzi 2003)", variant="avanzi")
def projective_double(P: Point, curve: Curve) -> Point:
    X, Y, Z = P
    w = curve.a4 * Z**2 + 3 * X**2
    s = Y * Z
    R = Y * s
    B = X * R
    h = w**2 - 8 * B
    return 2 * (h * s), w * (4 * B - h) - 8 * R**2, 8 * s**3


def _jacobian_double(P: Point, aZ4: Element) -> Point:
    X, Y, Z = P[:3]
    S = 4 * (X * Y**2)
    M = 3 * X**2 + aZ4
    T = M**2 - 2 * S
    return T, M * (S - T) - 8 * Y**4, 2 * (Y * Z)


@builtin(genus1.JACOBIAN, "double", "4M + 6S, 8R (Avanzi 2003)", variant="avanzi")
def jacobian_double(P: Point, curve: Curve) -> Point:
    return _jacobian_double(P, curve.a4 * P[2] ** 4)


@builtin(genus1.CHUDNOVSKY, "double", "5M + 6S, 9R (Avanzi 2003)", variant="avanzi")
def chudnovsky_double(P: Point, curve: Curve) -> Point:
    return genus1.with_powers(_jacobian_double(P, curve.a4 * P[3] ** 2))


@builtin(genus1.MODIFIED_JACOBIAN, "double", "4M + 4S, 8R (Avanzi 2003)", variant="avanzi")
def modified_double(P: Point, curve: Curve) -> Point:
    _, Y, _, W = P
    U = 8 * Y**4
    return *_jacobian_double(P, W), 2 * (U * W)


# ---- Genus 2 ----


def _times_u(s1: Element, s0: Element, U1: Element, U0: Element) -> Point:
    """(s1 x + s0)(U1 x + U0), by Karatsuba."""
    l2 = s1 * U1
    l0 = s0 * U0
    return l2, (s1 + s0) * (U1 + U0) - l2 - l0, l0


def _almost_s(first: Point, second: Point, scale: Element, scales_of_second: Point) -> Point:
    """Steps 2 to 4 of an addition. `second` is already over the first operand's denominators."""
    (U11, U10, V11, V10), (Ut21, Ut20, Vt21, Vt20), (zu, zv) = first, second, scales_of_second
    y1 = U11 * zu - Ut21
    y2 = Ut20 - U10 * zu
    y3 = U11 * y1 + y2 * scale
    r = y2 * y3 + y1**2 * U10
    w0 = V10 * zv - Vt20
    w1 = V11 * zv - Vt21
    w2 = y3 * w0
    w3 = y1 * w1
    s1 = (y3 + scale * y1) * (w0 + w1) - w2 - w3 * (scale + U11)
    s0 = w2 - U10 * w3
    return y1, y2, r, s1, s0


def _projective_result(u: Point, l: Point, S3: Element, Rt: Element, V: Point) -> Point:
    """Steps 8 to 10. V is the operand's v, already scaled."""
    (U1, U0), (l2, l1, l0) = u, l
    l2 = l2 - U1
    w0 = U0 * l2 - S3 * l0
    w1 = U1 * l2 + S3 * (U0 - l1)
    return Rt * U1, Rt * U0, w1 - V[0], w0 - V[1], Rt * S3


@builtin(genus2_scaled.PROJECTIVE, "add", "45M + 5S, 42R (Avanzi 2003)", variant="avanzi")
def genus2_projective_add(P: Point, Q: Point, curve: Curve) -> Point:
    Z1, Z2 = P[4], Q[4]
    Z = Z1 * Z2
    Ut21, Ut20, Vt21, Vt20 = second = [Z1 * value for value in Q[:4]]
    z1, z2, r, s1, s0 = _almost_s(P[:4], second, Z1, (Z2, Z2))
    R = Z * r
    s0 = s0 * Z
    s3 = s1 * Z
    Rt = R * s3
    t = s1 * (z1 + Ut21)
    St = s3 * s1
    Stt = s0 * s3
    V1 = R * s1 * Vt21
    V0 = R * s1 * Vt20
    l2, l1, l0 = _times_u(St, s0 * s1, Ut21, Ut20)
    U0 = s0**2 + s1 * z1 * (t - 2 * s0) + z2 * St + 2 * V1 + R * r * (z1 + 2 * Ut21)
    U1 = 2 * Stt - St * z1 - R**2
    return _projective_result((U1, U0), (l2 + Stt, l1 + V1, l0 + V0), s3**2, Rt, (0, 0))


@builtin(genus2_scaled.PROJECTIVE, "mixed-add", "40M + 3S, 33R (Avanzi 2003)", variant="avanzi")
def genus2_projective_mixed_add(P: Point, Q: Point, curve: Curve) -> Point:
    return genus2_projective_add((*Q, 1), P, curve)


@builtin(genus2_scaled.PROJECTIVE, "double", "38M + 6S, 38R (Avanzi 2003)", variant="avanzi")
def genus2_projective_double(P: Point, curve: Curve) -> Point:
    U1, U0, V1, V0, Z = P
    Z2 = Z**2
    inv0 = 2 * V0 * Z - U1 * (2 * V1)
    r = 2 * V0 * inv0 + 4 * V1**2 * U0
    w3 = curve.f3 * Z2 + U1**2
    ZU0 = Z * U0
    k1 = 2 * U1**2 + w3 - 2 * ZU0
    k0 = U1 * (4 * ZU0 - w3) + Z * (Z * (curve.f2 * Z) - V1**2)
    w0 = k0 * inv0
    w1 = k1 * -(2 * V1)
    s3 = (inv0 - 2 * V1) * (k0 + k1) - w0 - (1 + U1) * w1
    s1 = s3 * Z
    s0 = w0 - ZU0 * w1
    R = Z2 * r
    Rt = R * s1
    S = s0 * s3 * Z
    Rtt = Rt * (s1 * s3)
    l2, l1, l0 = _times_u(s1 * s3, s0 * s3, U1, U0)
    u = 2 * S - R**2, s0**2 + R * (s3 * (2 * V1) + Z * r * (2 * U1))
    return _projective_result(u, (l2 + S, l1, l0), s1**2, Rt, (Rtt * V1, Rtt * V0))


def _weighted_result(u: Point, l: Point, V: Point, Z1: Element, Z2: Element) -> Point:
    """Steps 8 and 9. V is the operand's v, already scaled."""
    (U1, U0), (l2, l1, l0) = u, l
    l2 = l2 - U1
    V1 = l2 * U1 - Z1**2 * (l1 + V[0] - U0)
    V0 = l2 * U0 - Z1**2 * (l0 + V[1])
    return U1, U0, V1, V0, Z1, Z2, Z1**2, Z2**2


def _weighted_add(P: Point, Q: Point, *, mixed: bool) -> Point:
    """In a mixed addition the first operand is the affine one."""
    (Z11, Z12, z11), (Z21, Z22, z21) = P[4:7], Q[4:7]
    z14 = z11 * (Z11 * Z12)
    z24 = z21 * (Z21 * Z22)
    Ut21, Ut20, Vt21, Vt20 = second = Q[0] * z11, Q[1] * z11, Q[2] * z14, Q[3] * z14
    y1, y2, r, s1, s0 = _almost_s(P[:4], second, z11, (z21, z24))
    if mixed:
        Z1 = z21
        Z2p = r * (Z21 * Z22) * z21
        zt2 = r * (Z21 * Z22) * Z2p
    else:
        Z1 = (Z11 * Z21) ** 2
        Zt2 = Z12 * Z22 * Z1 * r
        Z2p = Z11 * Z21 * Zt2
        zt2 = Zt2**2
    Z1p = s1 * Z1
    S0 = s0 * Z1
    S = Z1p * S0
    R = r * Z1p
    t = s1 * Z1p * P[0] if mixed else s1**2 * (y1 + Ut21)
    s0 = s0 * Z1p
    s1 = s1 * Z1p
    l2, l1, l0 = _times_u(s1, s0, Ut21, Ut20)
    V1 = R * Vt21
    U0 = S0**2 + y1 * (t - 2 * s0) + y2 * s1 + 2 * V1 + (2 * Ut21 + y1) * zt2
    U1 = 2 * S - y1 * s1 - Z2p**2
    return _weighted_result((U1, U0), (l2 + S, l1, l0), (V1, R * Vt20), Z1p, Z2p)


@builtin(genus2_scaled.WEIGHTED, "add", "47M + 7S, 50R (Avanzi 2003)", variant="avanzi")
def genus2_weighted_add(P: Point, Q: Point, curve: Curve) -> Point:
    return _weighted_add(P, Q, mixed=False)


@builtin(genus2_scaled.WEIGHTED, "mixed-add", "36M + 5S, 37R (Avanzi 2003)", variant="avanzi")
def genus2_weighted_mixed_add(P: Point, Q: Point, curve: Curve) -> Point:
    return _weighted_add((*Q, 1, 1, 1, 1), P, mixed=True)


@builtin(genus2_scaled.WEIGHTED, "double", "34M + 7S, 37R (Avanzi 2003)", variant="avanzi")
def genus2_weighted_double(P: Point, curve: Curve) -> Point:
    U1, U0, V1, V0, Z1, Z2, z1, z2 = P
    Ut0 = U0 * z1
    inv0 = V0 * z1 - U1 * V1
    r = V1**2 * U0 + V0 * inv0
    Zt2 = Z2 * r * z1
    Z2p = 2 * (Zt2 * Z1)
    w3 = curve.f3 * z1**2 + U1**2
    k1 = z2 * (2 * (U1**2 - Ut0) + w3)
    k0 = z2 * (U1 * (4 * Ut0 - w3) + z1**3 * curve.f2) - V1**2
    w0 = k0 * inv0
    w1 = k1 * -V1
    s1 = (inv0 - V1) * (k0 + k1) - w0 - w1 * (1 + U1)
    s0 = w0 - w1 * Ut0
    Z1p = s1 * z1
    S = s0 * Z1p
    R = r * Z1p
    l2, l1, l0 = _times_u(Z1p * s1, s0 * s1, U1, U0)
    u = 2 * S - Z2p**2, s0**2 + 4 * (R * V1 + 2 * (Zt2**2 * U1))
    return _weighted_result(u, (l2 + S, l1, l0), (2 * (R * V1), 2 * (R * V0)), Z1p, Z2p)


def _suite(*formulas: Definition) -> Suite:
    return Suite(f"{formulas[0].system.name}-avanzi", formulas, is_contestant=False)


SUITES = [
    _suite(projective_double, genus1.projective_add, genus1.projective_mixed_add),
    _suite(jacobian_double, genus1.jacobian_add, genus1.jacobian_mixed_add),
    _suite(chudnovsky_double, genus1.chudnovsky_add, genus1.chudnovsky_mixed_add),
    _suite(modified_double, genus1.modified_add, genus1.modified_mixed_add),
    _suite(genus2_projective_double, genus2_projective_add, genus2_projective_mixed_add),
    _suite(genus2_weighted_double, genus2_weighted_add, genus2_weighted_mixed_add),
]
