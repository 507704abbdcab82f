"""No estimate is more than 2 bits above a published one."""

import itertools

import pytest
import sympy

from hecc import GF, EllipticCurve, HyperellipticCurve, SigningKey, Subgroup, named_curve
from hecc.catalog import security
from support.curves import random_jacobian

# (genus, m, bits) over GF(2^m), from Table 5 of Imbert and Jacobson (2013).
TABLE_5 = [(7, 23, 34), (8, 23, 37), (16, 31, 59), (16, 37, 70), (31, 5, 37)]


def rated(group, order_bits, rng):
    """As if the group had a subgroup of that size, since these groups are too large to count."""
    return security.estimate(group.random_element(rng), sympy.nextprime(3 << (order_bits - 2)))


@pytest.mark.parametrize(("genus", "m", "published"), TABLE_5)
def test_high_genus(genus, m, published, rng):
    found = rated(random_jacobian(GF(2, m), genus, rng), genus * m, rng)
    assert published - 5 <= found.bits <= published + 2


def test_a_key_on_a_broken_curve_of_genus_16_warns(rng):
    while True:  # a curve over GF(2) is quick to count
        J = random_jacobian(GF(2), 16, rng).curve().change_ring(GF(2, 31)).jacobian()
        prime = max(sympy.factorint(J.order(), limit=2**12, use_rho=False, use_pm1=False))
        if sympy.isprime(prime):
            break
    S = Subgroup(J.order() // prime * J.random_element(rng), prime)
    assert prime.bit_length() > 400
    with pytest.warns(UserWarning, match=r"only 58\.1 bits of security"):
        SigningKey.generate(S)


@pytest.mark.parametrize(
    ("n", "m", "exponents", "genus", "published"),
    [
        (7, 23, [0, 1, 3], 7, 34),
        (7, 23, [0, 2, 3, 4], 8, 37),
        (5, 31, [0, 5], 16, 59),
        (31, 5, [0, 2, 5], 31, 37),
    ],
)
def test_the_elliptic_curves_that_descend_to_table_5(n, m, exponents, genus, published, rng):
    """The polynomial with those exponents, at the q-th power map, takes b to zero."""
    F, t = GF(2, n * m), sympy.Symbol("t")
    others = sympy.Poly(t**n - 1, modulus=2).exquo(
        sympy.Poly(sum(t**e for e in exponents), modulus=2)
    )
    samples = (F.random_element(rng) for _ in itertools.count())
    images = (sum(c.frobenius(m * e) for (e,) in others.monoms()) for c in samples)
    E = EllipticCurve(F, [1, 0, 0, 0, next(images)])
    assert rated(E, n * m - 2, rng).bits <= published + 2
    attacks = [name for _, name in security._weil_descent(E._model, 2 ** (n * m - 2))]
    assert any(f"genus {genus}," in name for name in attacks)


def test_a_random_curve_over_such_a_field_does_not_descend(rng):
    F = GF(2, 161)
    assert "rho" in rated(EllipticCurve(F, [1, 0, 0, 0, F.random_element(rng)]), 159, rng).attack


def test_pairing_friendly_curves(rng):
    u = 4965661367192848881
    p = 36 * u**4 + 36 * u**3 + 24 * u**2 + 6 * u + 1
    bn254 = Subgroup(EllipticCurve(GF(p), [0, 3])(1, 2), p - 6 * u**2)
    assert 95 <= bn254.security().bits <= 100 + 2  # Barbulescu and Duquesne

    z = -0xD201000000010000
    r, cofactor = z**4 - z**2 + 1, (z - 1) ** 2 // 3
    E = EllipticCurve(GF(cofactor * r + z), [0, 4])
    assert 115 <= Subgroup(cofactor * E.random_element(rng), r).security().bits <= 126  # BLS12-381


@pytest.mark.parametrize(
    ("field_bits", "published"), [(1024, 80), (2048, 112), (3072, 128), (7680, 192), (15360, 256)]
)
def test_the_sieve_against_nist_sp_800_57(field_bits, published):
    ((bits, _),) = security._pairing(2**field_bits + 1, 2**100)
    assert published - 8 <= bits <= published + 2


def test_a_trace_zero_subgroup_is_as_weak_when_it_is_given_in_the_jacobian():
    for name in ("trace-zero-g1n5-256", "trace-zero-g2n3-256"):
        S = named_curve(name)
        J = S.group._ambient
        assert Subgroup(J(*S.generator().uv()), S.order()).security() == S.security()


def test_a_larger_field_adds_no_security():
    S = named_curve("genus3-256")
    f, _ = S.group.curve().hyperelliptic_polynomials()
    J = HyperellipticCurve([*map(int, f)], field=GF(S.group.base_ring().order(), 7)).jacobian()
    D = J(*([*map(int, a)] for a in S.generator().uv()))
    assert Subgroup(D, S.order()).security().bits <= S.security().bits
