"""The Frobenius polynomials of y^2 = x^(2g+1) + b and y^2 = x^(2g+1) + a x, at any size."""

from functools import reduce

from hecc.counting import weil
from hecc.counting.candidates import Witnesses
from hecc.counting.cm_fields import FAMILIES, Family
from hecc.fields.field import GF
from hecc.fields.poly import Poly, polygen
from hecc.models.hyperelliptic.model import Model
from hecc.models.hyperelliptic.other_models import odd_degree_models

# By the genus and the degree of the one lower term: the family, and its roots of unity.
_SHAPES = {
    (1, 0): ("x3+b", 3),
    (1, 1): ("x3+ax", 4),
    (2, 0): ("x5+b", 5),
    (2, 1): ("x5+ax", 8),
    (3, 0): ("x7+b", 7),
}


def _shape(model: Model) -> tuple[Poly, str, int] | None:
    """Returns the f of a short model of the curve, and the family that it belongs to, if any."""
    if model.genus > 3 or model.field.characteristic() <= 7:
        return None
    for odd in odd_degree_models(model):
        lower = [degree for degree, c in enumerate(odd.working.f.list()[:-1]) if c]
        if len(lower) == 1 and (model.genus, lower[0]) in _SHAPES:
            return odd.working.f, *_SHAPES[model.genus, lower[0]]
    return None


def _twists(family: Family, roots_of_unity: int, p: int, n: int) -> list[list[int]]:
    """The polynomials of the whole family over GF(p^n), or none if there is no recipe."""
    if p % roots_of_unity == 1:
        (root, _), *_ = Poly(family.primes.modulus, GF(p)).roots()
        if a := family.primes.prime_above(p, int(root)):
            return family.frobenius_polynomials(reduce(family.primes.mul, [a] * n), p**n)
    elif n % 2 == 0 and any(pow(p, k, roots_of_unity) == roots_of_unity - 1 for k in (1, 2, 3)):
        return family.twists_of((p ** (n // 2),), 1, p**n)  # they are supersingular
    return []


def by_complex_multiplication(model: Model) -> list[int] | None:
    """Returns the Frobenius polynomial, or None if the curve and its field have no recipe."""
    if not (shape := _shape(model)):
        return None
    (f, name, roots_of_unity), g = shape, model.genus
    p, n, q = model.field.characteristic(), model.field.degree(), model.field.order()
    if q % roots_of_unity == roots_of_unity - 1:
        return weil.from_real_roots([0] * g, q)
    if roots_of_unity % 2 and all(pow(q, k, roots_of_unity) != 1 for k in range(1, g + 1)):
        return weil.completed([1] + [0] * g, q)  # x^(2g+1) permutes each field up to GF(q^g)
    if roots_of_unity % 2 and q % roots_of_unity != 1 and n > 1:
        # Then b is a (2g+1)-th power, so the curve is y^2 = b (x^(2g+1) + 1).
        x = polygen(GF(p))
        if not (P := by_complex_multiplication(Model(x**roots_of_unity + 1, 0 * x))):
            return None
        P = weil.over_extension(P, p, n)
        return P if f[0].is_square() else weil.twisted(P)
    if q % roots_of_unity != 1:
        return None
    left = Witnesses(model).survivors(_twists(FAMILIES[name], roots_of_unity, p, n))
    return left[0] if len(left) == 1 else None
