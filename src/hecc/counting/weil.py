"""Frobenius polynomials as lists of integers from the lowest degree: T^2g + a1 T^(2g-1) + ... +
q^g."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement

import gmpy2


def power_sums(monic: Sequence[int], count: int) -> list[int]:
    """Returns the power sums of the roots for the exponents 1 to count, by Newton's identities."""
    top, sums = monic[-2::-1], list[int]()
    for k in range(1, count + 1):
        known = sum(a * s for a, s in zip(top, reversed(sums), strict=False))
        sums.append(-known - (k * top[k - 1] if k <= len(top) else 0))
    return sums


def leading_coefficients(sums: Sequence[int]) -> list[int]:
    """1, a1, a2, ... from as many power sums. The last is rounded if the sums are not a curve's."""
    a = [1]
    for k in range(1, len(sums) + 1):
        a.append(-sum(c * s for c, s in zip(reversed(a), sums, strict=False)) // k)
    return a


def completed(leading: Sequence[int], q: int) -> list[int]:
    """Returns the whole polynomial from 1, a1, ..., ag, by the functional equation."""
    g = len(leading) - 1
    return [a * q ** (g - i) for i, a in enumerate(leading[:g])] + list(reversed(leading))


def over_extension(P: Sequence[int], q: int, n: int) -> list[int]:
    return completed(leading_coefficients(power_sums(P, len(P) // 2 * n)[n - 1 :: n]), q**n)


def twisted(P: Sequence[int]) -> list[int]:
    return [-c if i % 2 else c for i, c in enumerate(P)]


def from_real_roots(roots: Sequence[int], q: int) -> list[int]:
    """The product of the T^2 - r T + q."""
    return product([q, -r, 1] for r in roots)


def irreducible_factors(P: Sequence[int]) -> list[list[int]]:
    """Returns each irreducible factor over the integers once."""
    import flint

    return [[*map(int, factor.coeffs())] for factor, _ in flint.fmpz_poly([*P]).factor()[1]]


def product(factors: Iterable[Sequence[int]]) -> list[int]:
    import flint

    total = math.prod((flint.fmpz_poly([*P]) for P in factors), start=flint.fmpz_poly([1]))
    return [*map(int, total.coeffs())]


def meets_weil_bounds(P: Sequence[int], q: int) -> bool:
    """Tests the functional equation, and the first 8g bounds on power sums. Every curve passes."""
    g = len(P) // 2
    if list(P) != completed([1, *P[-2 : g - 1 : -1]], q):
        return False
    return all(s * s <= 4 * g * g * q**k for k, s in enumerate(power_sums(P, 8 * g), 1))


def hasse_weil_interval(q: int, g: int) -> tuple[int, int]:
    """The integers from (sqrt q - 1)^2g to (sqrt q + 1)^2g."""
    whole, surd = 1, 0
    for _ in range(g):
        whole, surd = whole * (q + 1) + 2 * surd * q, 2 * whole + surd * (q + 1)
    radius = math.isqrt(surd * surd * q)
    return max(whole - radius, 1), whole + radius


def euler_interval(q: int, g: int, sums: Sequence[int]) -> tuple[int, int]:
    """Holds the order, given the first power sums (Stein and Teske 2002).

    log(order / q^g) is minus the sum of all s(k) / (k q^k), and |s(k)| <= 2 g q^(k/2).
    """
    known = -sum(s / (k * q**k) for k, s in enumerate(sums, 1))
    k, ratio = len(sums) + 1, math.sqrt(1 / q)
    rest = 2 * g * ratio**k / (k * (1 - ratio)) + 1e-9  # the last term covers the rounding
    low, high = (Fraction(math.exp(known + sign * rest)) * q**g for sign in (-1, 1))
    return max(math.floor(low), 1), math.ceil(high)


def twists_of_a_square(P: Sequence[int], q: int) -> list[list[int]]:
    """Returns the polynomials of degree 4 over GF(q) that an abelian surface can have, if it is
    isogenous to E^2 over some extension. P is that of E over GF(q^2).

    Each of their roots is a root of unity times a square root of a root of P. The order of that
    root of unity divides 144, since an automorphism of a surface or of E has a small order.
    """
    with gmpy2.context(precision=q.bit_length() + 128):
        start, step = gmpy2.acos(gmpy2.mpfr(-P[1]) / (2 * q)) / 2, gmpy2.const_pi() / 72
        traces = [2 * gmpy2.sqrt(q) * gmpy2.cos(start + i * step) for i in range(144)]
        pairs = ((s + t, s * t) for s, t in combinations_with_replacement(traces, 2))
        whole = (pair for pair in pairs if all(abs(c - gmpy2.rint(c)) < 2**-64 for c in pair))
        found = {(int(gmpy2.rint(total)), int(gmpy2.rint(both))) for total, both in whole}
    return [[q * q, -q * total, 2 * q + both, -total, 1] for total, both in sorted(found)]
