"""The invariants of an elliptic curve of degree 3, as in chapter III of Silverman (1986)."""

from hecc.fields.field import FieldElement
from hecc.fields.poly import Poly
from hecc.models.hyperelliptic.model import Model


def monic_polynomials(model: Model) -> tuple[Poly, Poly]:
    """f and h of a Weierstrass equation. x and y are scaled by the cubic's leading coefficient."""
    (_, f, h), c = model.simplified, model.simplified[1][3]
    return Poly([f[0] * c * c, f[1] * c, f[2], 1]), Poly([h[0] * c, h[1]])


def b_invariants(f: Poly, h: Poly) -> tuple[FieldElement, ...]:
    """Returns b2, b4, b6 and b8 of a Weierstrass equation."""
    (a6, a4, a2, _), a3, a1 = f, h[0], h[1]
    b2, b4, b6 = a1 * a1 + 4 * a2, 2 * a4 + a1 * a3, a3 * a3 + 4 * a6
    return b2, b4, b6, b2 * a6 - a1 * a3 * a4 + a2 * a3 * a3 - a4 * a4


def c4_and_discriminant(f: Poly, h: Poly) -> tuple[FieldElement, FieldElement]:
    """Returns both for a Weierstrass equation. The j-invariant is c4^3 over the discriminant."""
    b2, b4, b6, b8 = b_invariants(f, h)
    return b2 * b2 - 24 * b4, -b2 * b2 * b8 - 8 * b4**3 - 27 * b6 * b6 + 9 * b2 * b4 * b6


def third_division_polynomial(f: Poly, h: Poly) -> Poly:
    """Its roots are the x of the points of order 3."""
    b2, b4, b6, b8 = b_invariants(f, h)
    return Poly([b8, 3 * b6, 3 * b4, b2, 3])
