"""The group law for any genus, model and characteristic, as straight-line arithmetic.

Tracing it on the coefficients of one kind of curve gives that curve's *derived* formulae. It
follows the ideas of NUCOMP (Lindner, Imbert and Jacobson 2020), and of composing by linear algebra
(Costello and Lauter 2011).

The operands (a, b) and (c, d) have the degree n, and so has the result. The function
q (y - b) - p a vanishes on both exactly if q G - p E = k c, for polynomials E and G that follow
from the operands. The least such relation (q, p, k) gives the result's u, and the next one its v.

The result is right whenever nothing is divided by zero. That fails for equal and for opposite
operands, for those with a common point, and for a few harmless ones.
"""

from collections.abc import Callable
from typing import NamedTuple

from hecc.compiler.elements import Element
from hecc.compiler.polynomials import Polynomial, inverses, is_number

_ZERO, _ONE = Polynomial(), Polynomial([1])


class Pair(NamedTuple):
    u: Polynomial
    v: Polynomial


class Equation(NamedTuple):
    """The curve y^2 + h y = f."""

    f: Polynomial
    h: Polynomial
    is_binary: bool

    @property
    def weight_of_y(self) -> int:
        """The genus plus 1."""
        return (max(self.f.degree, 2 * self.h.degree) + 1) // 2

    def twice_plus_h(self, v: Polynomial) -> Polynomial:
        return self.h if self.is_binary else v * 2 + self.h

    def cofactor(self, u: Polynomial, v: Polynomial) -> Polynomial:
        """Returns (f - h v - v^2)/u."""
        return (self.f - self.h * v - v.squared(is_binary=self.is_binary)) // u

    def shifted(self, branch: Polynomial) -> "Equation":
        """Returns the equation in y - branch, for a branch at infinity. Its f has a degree of at
        most g. On it, the law keeps a split model of odd genus balanced."""
        f = self.cofactor(_ONE, branch).below(self.weight_of_y)
        return Equation(f, self.twice_plus_h(branch), self.is_binary)


class _Relation(NamedTuple):
    q: Polynomial
    p: Polynomial
    k: Polynomial


_Cofactors = Callable[[_Relation], tuple[Polynomial, Polynomial]]


def _division_step(A: Polynomial, B: Polynomial, degree: int) -> tuple[Element, Polynomial]:
    """Returns s and l for which s A - l B loses two terms. A has that degree, and B one less."""
    a, b = A[degree], B[degree - 1]
    return b * b, Polynomial([b * A[degree - 1] - a * B[degree - 2], a * b])


def _relations_of_rows(c: Polynomial, E: Polynomial, G: Polynomial) -> tuple[_Relation, _Relation]:
    """Runs Euclid's algorithm on the three rows c, E and G at once, and then replays its steps
    backwards. No inverse modulo c is ever formed."""
    n = c.degree
    e, t = E[n - 1], G[n - 1]
    A, B, C = c, E, (G * e - E * t).below(n - 1)
    if n == 2:  # Cramer's rule
        X = (c * e - E.shifted(1)).below(2)
        q, p = Polynomial([X[0] * e - X[1] * E[0]]), Polynomial([X[0] * t - X[1] * G[0], -C[0]])
        return _Relation(q, p, Polynomial([C[0] * e])), _Relation(E, G, _ZERO)
    steps = []
    for j in range(n, 1, -1):  # the rows have the degrees j, j - 1 and j - 2
        square, linear = _division_step(A, B, j)
        s, l = square * C[j - 2], linear * C[j - 2]
        r = square * A[j - 2] - linear[1] * B[j - 3] - linear[0] * B[j - 2]
        steps.append((s, l, r))
        A, B, C = B, C, (A * s - l * B - C * r).below(j - 2)

    def replayed(x: Polynomial, y: Polynomial, z: Polynomial, count: int) -> _Relation:
        """x, y and z are a relation between the three rows after so many steps."""
        for s, l, r in reversed(steps[:count]):
            x, y, z = z * s, x - l * z, y - z * r
        return _Relation(z * e, z * t - y, -x)

    return replayed(_ZERO, _ZERO, _ONE, n - 1), replayed(_ZERO, B, -A, n - 2)


def _relations_for_constant(
    c: Polynomial, e: Element, G: Polynomial
) -> tuple[_Relation, _Relation]:
    """The same where E is the constant e. That takes half of Euclid's algorithm on two rows."""
    least, before = _Relation(_ONE, G, _ZERO), _Relation(_ZERO, c, -_ONE)
    for j in range(c.degree, c.degree // 2 + 1, -1):
        s, l = _division_step(before.p, least.p, j)
        q, p, k = (old * s - l * new for old, new in zip(before, least, strict=True))
        least, before = _Relation(q, p.below(j - 1), k), least
    first, second = (_Relation(q * e, p, k * e) for q, p, k in (least, before))
    return first, second


def _relations(c: Polynomial, E: Polynomial, G: Polynomial) -> tuple[_Relation, _Relation]:
    """Returns the least two. Their q p' - p q' is a constant times c."""
    return _relations_of_rows(c, E, G) if E.degree > 0 else _relations_for_constant(c, E[0], G)


def _composed(curve: Equation, P: Pair, Q: Pair | None) -> tuple[_Relation, _Relation, _Cofactors]:
    """Returns the relations for P + Q, or with no Q for 2P. The map takes a relation to the M1 and
    M2 for which the result's u is a multiple of p M1 + q M2."""
    (a, b), w = P, curve.cofactor(*P)
    if Q:
        c, d = Q

        def of_sum(r: _Relation) -> tuple[Polynomial, Polynomial]:
            return r.p - r.k, ((b + d + curve.h) * r.p - w * r.q) // c

        return *_relations(c, a - c, d - b), of_sum

    # In characteristic 2 a short h would leave E without its top term. A power of x restores that.
    degree = (curve.twice_plus_h(b) % a).degree
    places = a.degree - 1 - degree if degree else 0
    (E_over_a, E), (G_over_a, G) = (
        divmod(x.shifted(places), a) for x in (curve.twice_plus_h(b), w)
    )

    def of_double(r: _Relation) -> tuple[Polynomial, Polynomial]:
        return r.p, (E_over_a * r.p - G_over_a * r.q - r.k).shifted(-places)

    return *_relations(a, E, G), of_double


def affine_sum(curve: Equation, P: Pair, Q: Pair | None = None) -> Pair:
    """Returns P + Q, or with no Q 2P. It takes one inversion."""
    (a, b), n = P, P.u.degree
    least, following, cofactors = _composed(curve, P, Q)
    M1, M2 = cofactors(least)
    L, N = least.q[(n - 1) // 2], (least.p * M1 + least.q * M2)[n]
    D = (least.q * following.p - least.p * following.q)[n]
    is_free = n % 2 and curve.f.degree == 2 * n + 1 and is_number(curve.f[2 * n + 1], 1)  # N = -L^2
    over_L, over_N, over_D = inverses(L, 1 if is_free else N, D if n > 2 else 1)
    least = q, p, _ = _Relation(
        least.q.monic((n - 1) // 2, over_L), least.p * over_L, least.k * over_L
    )
    M1, M2 = cofactors(least)
    q1 = following.q % q * (L * over_D)
    u = (p * M1 + q * M2).monic(n, -1 if is_free else L * L * over_N)
    return Pair(u, (-curve.h - b - p * ((a + M1 * q1) // q % u) - q1 * M2) % u)


class Weighted(NamedTuple):
    """The pair u(x) = U(Z x)/Z^n and v(x) = V(Z x)/(W Z^(g + 1)).

    (U, V) is an affine pair on an isomorphic curve, so U stays monic.
    """

    pair: Pair
    Z: Element
    W: Element

    def rescaled(self, z: Element, w: Element, weight_of_y: int) -> "Weighted":
        u, v = self.pair
        pair = Pair(u.stretched(z, u.degree), v.stretched(z, weight_of_y, w))
        return Weighted(pair, self.Z * z, self.W * w)


def weighted_sum(curve: Equation, P: Weighted, Q: Weighted | None = None) -> Weighted:
    """Returns P + Q, or with no Q 2P, with no inversion. On a failure, Z or W is zero."""
    e, n = curve.weight_of_y, P.pair.u.degree
    if Q:
        P, Q = P.rescaled(Q.Z, Q.W, e), Q.rescaled(P.Z, P.W, e)
    f, h = curve.f.stretched(P.Z, 2 * e, P.W * P.W), curve.h.stretched(P.Z, e, P.W)
    least, following, cofactors = _composed(curve._replace(f=f, h=h), P.pair, Q and Q.pair)
    M1, M2 = cofactors(least)
    u = least.p * M1 + least.q * M2
    U = u.below(n).stretched(N := u[n], n - 1) + _ONE.shifted(n)
    if (n, e) == (2, 3) and not curve.is_binary:  # q is a constant, so one relation gives v too
        (a, b), D = P.pair, least.q[0]
        V = least.p.stretched(N, 1) * (U - a.stretched(N, n)) - b.stretched(N, 1, D * (N * N))
    else:
        D = (least.q * following.p - least.p * following.q)[n]
        v = -(h + (Q or P).pair.v) * D - following.p * M1 - following.q * M2
        V = v.stretched(N, e)
    return Weighted(Pair(U, V % U), P.Z * N, P.W * D)


def adjusted(curve: Equation, P: Pair, branch: Polynomial) -> Pair:
    """Takes one step of Cantor's reduction to a pair of degree g, along a branch at infinity.

    P has the degree g or g + 1. A model of odd degree has the branch 0.
    """
    genus = curve.weight_of_y - 1
    v = branch - (branch - P.v) % P.u
    u = curve.cofactor(P.u, v)
    u = u.monic(genus, 1 / u[genus])
    return Pair(u, (-curve.h - v) % u)


def through_point(curve: Equation, P: Pair, x: Element, y: Element) -> Pair:
    """Returns the pair in P's class that holds a point, on an inert model of odd genus.

    It does what csrc/group/mumford/pencil.c does, for a u that is not zero at x.
    """
    u, v = P
    v -= u * ((v(x) + curve.h(x) + y) / u(x))
    U = curve.cofactor(u, v)
    U = U.monic(u.degree, 1 / U[u.degree])
    return Pair(U, (-curve.h - v) % U)
