"""Splitting a Jacobian by an involution of its curve other than y -> -y (Kani and Rosen 1989).

The Jacobian is then isogenous to the product of those of two quotient curves. So its Frobenius
polynomial is the product of theirs.
"""

from collections.abc import Iterator
from functools import reduce

from hecc.fields.factor import roots_of
from hecc.fields.field import GF, FieldElement
from hecc.fields.poly import Poly, polygen
from hecc.fields.subfields import change_ring
from hecc.models.hyperelliptic.igusa import igusa_clebsch
from hecc.models.hyperelliptic.isomorphisms import taylor_coefficient, zeros_of
from hecc.models.hyperelliptic.mestre import with_many_automorphisms
from hecc.models.hyperelliptic.model import Model
from hecc.models.hyperelliptic.substitution import Matrix, from_infinity_to

_LARGEST_GENUS = 8


def _shared_roots(polynomials: list[Poly]) -> list[FieldElement]:
    common = reduce(Poly.gcd, polynomials)
    return roots_of(common) if common.degree() > 0 else []


def _taylor_coefficients(f: Poly, g: int) -> list[Poly]:
    """Returns the coefficients of f(x + m), as polynomials in m."""
    return [taylor_coefficient(f, k) for k in range(2 * g + 3)]


def _inversions(f: Poly, g: int) -> Iterator[tuple[Poly, FieldElement]]:
    """Each (G, s) with f(x + m) = x^(g+1) G(x + s/x) for some m, where s is not zero.

    That holds if the coefficients F of f(x + m) have F(g + 1 - k) = s^k F(g + 1 + k) for all k.
    """
    F, x = _taylor_coefficients(f, g), polygen(f.base_ring())
    without_s = [F[g + 1 - k] * F[g + 2] ** k - F[g] ** k * F[g + 1 + k] for k in range(2, g + 2)]
    for m in _shared_roots(without_s):
        moved = f(x + m)
        in_s = [x**k * moved[g + 1 + k] - moved[g + 1 - k] for k in range(1, g + 2)]
        for s in filter(None, _shared_roots(in_s)):
            G, before, power_sum = Poly(moved[g + 1]), 2 * x**0, x  # x^k + (s/x)^k, in x + s/x
            for k in range(1, g + 2):
                G += moved[g + 1 + k] * power_sum
                before, power_sum = power_sum, x * power_sum - s * before
            yield G, s


def _over_quadratic_extension(*polynomials: Poly) -> list[Poly]:
    field = polynomials[0].base_ring()
    above = GF(field.characteristic(), 2 * field.degree())
    return [change_ring(a, above) for a in polynomials]


def _binary_quotients(model: Model) -> list[Model]:
    """In genus 2. The involution fixes a zero of h, and at infinity that makes it x -> x + 1.

    The curve is then y^2 + y = l x + c + b/(x^2 + x + n), with a constant b.
    """
    field, (_, f, h), x = model.field, model.simplified, polygen(model.field)
    for place, is_affine in zeros_of(h, 3):
        view = from_infinity_to(place) if is_affine else Matrix.over(field, 1, 0, 0, 1)
        if not ((seen := view.into(h, 3))[2] and seen[1]):
            continue
        view @= Matrix.over(field, seen[1] / seen[2], 0, 0, 1)
        seen = view.into(h, 3)
        pole, (whole, rest) = (
            seen.monic(),
            divmod(view.into(f, 6) / seen[2] ** 2, seen.monic() ** 2),
        )
        low = rest % pole
        root = Poly([(low[0] + low[1] * pole[0]).sqrt(), low[1].sqrt()])
        if (b := (rest + root**2) // pole + root).degree() == 0:
            parts = [x * x + x + whole[1] ** 2 + whole[2], Poly(whole[0]), Poly(pole[0]), b]
            if not roots_of(parts[0]):
                parts = _over_quadratic_extension(*parts)
            (slopes, c, n, b), z = parts, polygen(parts[0].base_ring())
            curves = [Model(z**3 + (c + r * n) * z**2 + (r * b) ** 2, z) for r in roots_of(slopes)]
            return curves if z.base_ring() == field else curves[:1]
    return []


def quotients(model: Model) -> list[Model]:
    """The two quotient curves, or none if no involution is found.

    In even genus the involution may be defined only over the quadratic extension. Then the list
    has one curve over that field, and the Jacobian is isogenous to the Weil restriction of its own.
    """
    field, g, f = model.field, model.genus, model.simplified[1]
    if field.characteristic() == 2:
        return _binary_quotients(model) if g == 2 else []
    if not 2 <= g <= _LARGEST_GENUS:
        return []
    x = polygen(field)
    for m in _shared_roots(_taylor_coefficients(f, g)[1::2]):  # f(x + m) = G(x^2)
        G = Poly(f(x + m).list()[::2])
        return [Model(G, 0 * x), Model(G * x, 0 * x)]
    found = [*_inversions(f, g)]
    for G, s in found:
        if g % 2:
            return [Model(G, 0 * x), Model(G * (x * x - 4 * s), 0 * x)]
        if s.is_square():
            return [Model(G * (x + 2 * sign * s.sqrt()), 0 * x) for sign in (1, -1)]
    for G, s in found:
        G, square = _over_quadratic_extension(G, Poly(s))
        return [Model(G * Poly([2 * square[0].sqrt(), 1]), 0 * G)]
    return []


def repeated_factor(model: Model) -> Model | None:
    """Returns an elliptic curve over the field or its quadratic extension, if the curve is a twist
    of y^2 = x^5 + a x^3 + b x or of y^2 = x^6 + a x^3 + b (Cardona and Quer 2005).

    Over some extension, the Jacobian is then isogenous to the square of that elliptic curve.
    """
    if model.genus != 2 or model.field.characteristic() <= 5:
        return None
    if not (f := with_many_automorphisms(igusa_clebsch(model.simplified[1]))):
        return None
    lowest = 6 - f.degree()
    if f[3] and not f[lowest].is_square():
        (f,) = _over_quadratic_extension(f)
    c, z = f[3] and f[3] / f[lowest].sqrt(), polygen(f.base_ring())
    return Model((z + 2) * (z**2 - 2 + c if lowest else z**3 - 3 * z + c), 0 * z)
