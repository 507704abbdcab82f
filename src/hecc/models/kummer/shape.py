"""The shape of fast Kummer surfaces, and the maps between one and its Jacobian.

The squared theta constants (a, b, c, d) are also the surface's zero. The curve has the working
model Y^2 = step^5 x (x - 1) (x - l) (x - m) (x - n), where X = root + step x. A point has four
coordinates, up to a common factor. Its affine variables are the first one over each of the others,
since a ladder divides by the coordinates of its base. The coefficient `unit` may be any element but
zero. Its small multiples are the constants that the field multiplies by cheaply.
"""

from collections.abc import Sequence
from itertools import combinations
from math import prod
from typing import TYPE_CHECKING, TypeVar

from hecc.compiler.elements import Element, Point
from hecc.models.shape import Curve, Shape

if TYPE_CHECKING:  # the build imports this module before there is a core
    from hecc.fields.field import FieldElement

T = TypeVar("T", "FieldElement", Element)  # some of this also runs outside formulae


def hadamard(P: Sequence[T]) -> Sequence[T]:
    x, y, z, t = P
    r, s, u, v = x + y, z + t, x - y, z - t
    return r + s, r - s, u + v, u - v


def theta_of(curve: Curve) -> Point:
    return curve.a, curve.b, curve.c, curve.d


def reciprocals(P: Sequence[T]) -> Sequence[T]:
    """Returns the reciprocals up to a common factor, which needs no inversion."""
    x, y, z, t = P
    xy, zt = x * y, z * t
    return y * zt, x * zt, xy * t, xy * z


def dot(row: Point, P: Sequence[T]) -> T:
    first, *others = (entry * value for entry, value in zip(row, P, strict=True))
    return sum(others, first)


def symmetric(roots: Point, count: int) -> Element:
    """The elementary symmetric function of that degree."""
    return sum(prod(chosen) for chosen in combinations(roots, count))


def offset(u1: Element, u0: Element, curve: Curve) -> Element:
    """v1^2 less the last general coordinate, on the Rosenhain model."""
    f4, f3, f2 = ((-1) ** k * symmetric((1, curve.l, curve.m, curve.n), k) for k in (1, 2, 3))
    return f2 - u1 * (f3 - u1 * (f4 - u1) - u0)


def matrix(curve: Curve) -> list[Point]:
    """Returns the map from the general coordinates of Cassels and Flynn (1996) to the fast ones."""
    l, m, n = curve.l, curve.m, curve.n
    pairs = zip(theta_of(curve), [(1, m), (l, n), (1, n), (l, m)], strict=True)
    return [
        [w * e for e in (r * s * (r + s - 1 - l - m - n), r * s, -r - s, 1)] for w, (r, s) in pairs
    ]


def inverse_matrix(curve: Curve) -> list[Point]:
    """Returns the adjugate, which is the inverse up to a common factor."""

    def cofactor(i: int, j: int) -> Element:
        minor = [[*row[:j], *row[j + 1 :]] for row in [*rows[:i], *rows[i + 1 :]]]
        (a, b, c), (d, e, f), (g, h, k) = minor
        value = a * (e * k - f * h) - b * (d * k - f * g) + c * (d * h - e * g)
        return -value if (i + j) % 2 else value

    rows = matrix(curve)
    return [[cofactor(i, j) for i in range(4)] for j in range(4)]


def project(D: Point, curve: Curve) -> Point:
    """The four coordinates of a pair (U1, U0, V1, V0) on the working model."""
    U1, U0, V1, _ = D
    u1 = (U1 + 2 * curve.root) / curve.step
    u0 = (U0 + curve.root * U1 + curve.root**2) / curve.step**2
    general = 1, -u1, u0, V1**2 / curve.step**3 - offset(u1, u0, curve)
    return [dot(row, general) for row in matrix(curve)]


def u_of(P: Point, curve: Curve) -> Point:
    """U1 and U0 on the working model, and then their denominator."""
    k0, k1, k2, _ = inverse_matrix(curve)
    root, step = curve.root, curve.step
    U1 = [-step * b - 2 * root * a for a, b in zip(k0, k1, strict=True)]
    U0 = [step**2 * c + step * root * b + root**2 * a for a, b, c in zip(k0, k1, k2, strict=True)]
    return dot(U1, P), dot(U0, P), dot(k0, P)


def affine_of(P: Point, curve: Curve) -> Point:
    return [P[0] / coordinate for coordinate in P[1:]]


KUMMER = Shape(
    "kummer",
    2,
    "kummer",
    "a Kummer surface with the squared theta constants (a, b, c, d)",
    ("xy", "xz", "xt"),
    {name: place for place, name in enumerate([*"abcdlmn", "root", "step", "unit"])},
    places=(0, 1, 2),
    nonzero=(0,),
    is_line=True,
    from_stored=lambda D, curve: affine_of(project(D, curve), curve),
)
