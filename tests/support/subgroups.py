"""Subgroups of prime order, for every kind of field and of model."""

import itertools
import random

import sympy

from hecc import GF, EllipticCurve, HyperellipticCurve, Poly, Subgroup, formulas


def largest_subgroup(group, rng):
    order = group.order()
    prime = max(sympy.primefactors(order))
    cofactor = order // prime ** sympy.multiplicity(prime, order)
    while True:
        D = cofactor * group.random_element(rng)
        if D and not prime * D:
            return Subgroup(D, prime)


def random_subgroup(field, degree, least, h=None, lead=1, seed=0):
    """On y^2 + h y = f, with a random f of that degree. The order is `least` or more."""
    rng = random.Random(seed)
    while True:
        f = Poly([*(field.random_element(rng) for _ in range(degree)), lead], field)
        try:
            J = HyperellipticCurve(f, h and Poly(h, field)).jacobian()
        except ValueError:  # singular
            continue
        if max(sympy.primefactors(J.order())) >= least:
            return largest_subgroup(J, rng)


def with_rotation(bits, genus, moved=False):
    """On y^2 = x^(2g + 1) + b. If it is `moved`, x is replaced by 1/x, and the degree is even."""
    degree = 2 * genus + 1
    primes = filter(
        sympy.isprime, itertools.count(2**bits // degree // 2 * degree * 2 + 1, 2 * degree)
    )
    for p, b in ((p, b) for p in primes for b in range(2, 8)):
        f = Poly([b, *[0] * (degree - 1), 1], GF(p))
        order = HyperellipticCurve(f).jacobian().order()
        prime = max(sympy.factorint(order, limit=2**10))
        if sympy.isprime(prime) and prime > order >> 10:
            f = Poly([0, *f(Poly([1, 1], GF(p))).list()[::-1]], GF(p)) if moved else f
            J = HyperellipticCurve(f).jacobian()
            if not moved or J.curve().points_at_infinity():
                return Subgroup(order // prime * J.random_element(random.Random(0)), prime)
    raise AssertionError


def subfield_subgroup(p, n):
    """On an elliptic curve over GF(p^n) whose coefficients lie in GF(p)."""
    for b in itertools.count(1):
        E = EllipticCurve(GF(p, n), [1, b])
        if max(sympy.primefactors(E.order())) > p ** (n - 1) // 50:
            return largest_subgroup(E, random.Random(0))
    raise AssertionError


def own_suite(system, *operations):
    """The catalogue's formulae, as if a user had written them."""
    names = [f"{system}-{operation}" for operation in operations]
    return formulas.Suite(f for f in formulas.catalog() if f.name in names)


@formulas.formula(genus=1, operation="double", coordinates="jacobian")
def doubling_with_long_sums(P, curve):
    X, Y, Z = P
    YY, M = Y * Y, X * X + curve.a4 / 3 * Z**4
    S = X * YY
    D = 12 * S - 9 * (M * M)
    return 4 * S - D, 3 * (D * M) - 8 * (YY * YY), 2 * Y * Z


def suite_with_long_sums():
    add = next(f for f in formulas.catalog() if f.name == "genus1-jacobian-add")
    return formulas.Suite([doubling_with_long_sums, add])


def signature_with(secrets, key, nonce, digest):
    """What the constant-time code gives for a nonce that is an integer."""
    return secrets.signature(key, (nonce << secrets.spare_bits).to_bytes(secrets.length), digest)
