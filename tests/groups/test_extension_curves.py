"""Changing the field, the ladder, and the Frobenius expansion."""

import itertools

import pytest

from hecc import GF, EllipticCurve, HyperellipticCurve, Strategy
from support.curves import curve_of_kind, divisor, oracle, pair, random_jacobian


def points(E):
    F = E.base_ring()
    return [E.zero(), *(P for x in range(F.order()) for P in E.lift_x(F.from_integer(x), all=True))]


def multiples(P, count):
    return list(itertools.accumulate([P] * count, initial=P.parent().zero()))


def elliptic_curves(F):
    for a4, a6 in itertools.product(map(F.from_integer, range(F.order())), repeat=2):
        if 4 * a4**3 + 27 * a6**2:
            yield EllipticCurve(F, [a4, a6])


@pytest.mark.parametrize("q", [5, 7, 13])
def test_the_ladder_on_every_point_of_every_tiny_curve(q):
    F = GF(q)
    montgomery = {
        ((3 - A * A) / (3 * B * B), (2 * A**3 - 9 * A) / (27 * B**3))
        for A, B in itertools.product(map(F, range(q)), map(F, range(1, q)))
    }
    for E in elliptic_curves(F):
        has_form = E.a_invariants()[3:] in montgomery
        assert has_form == any(s.method == "ladder" for s in E.strategies())
        if not has_form:
            with pytest.raises(ValueError, match="Montgomery form"):
                E.zero().mul(2, method="ladder")
        for P in points(E) if has_form else ():
            assert [P.mul(k, method="ladder") for k in range(25)] == multiples(P, 24)


@pytest.mark.parametrize("field", [GF(2**255 - 19), GF(2**127 - 1), GF(2**57 - 13, 3)], ids=str)
def test_the_ladder_on_every_back_end(field, rng):
    E = EllipticCurve(field, [0, 486662, 0, 1, 0])
    P, k = E.random_element(rng), rng.getrandbits(300)
    ladders = [s for s in E.strategies() if s.method == "ladder"]
    assert {P.mul(-k, s) for s in ladders} == {-k * P}


def test_the_ladder_gives_the_public_keys_of_x25519(rng):
    from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

    k = rng.getrandbits(251) << 3 | 1 << 254
    public = X25519PrivateKey.from_private_bytes(k.to_bytes(32, "little")).public_key()
    P = EllipticCurve(GF(2**255 - 19), [0, 486662, 0, 1, 0]).lift_x(9)
    assert int(P.mul(k, method="ladder").x) == int.from_bytes(public.public_bytes_raw(), "little")


@pytest.mark.parametrize(
    ("p", "n", "coefficients"),
    [
        (5, 2, [0, 1]),
        (5, 3, [1, 1]),
        (7, 2, [1, 0]),
        (3, 4, [0, 1, 0, 0, 1]),
        (2, 6, [1, 1, 0, 0, 1]),
        (2, 4, [0, 0, 1, 0, 0]),
    ],
)
def test_the_frobenius_expansion_on_points_of_every_order(p, n, coefficients, rng):
    E = EllipticCurve(GF(p), coefficients).change_ring(GF(p, n))
    split = [s for s in E.strategies() if s.method == "frobenius"]
    for P in points(E):
        expected = multiples(P, E.order())
        assert not expected[-1]
        for k in [
            0,
            1,
            -1,
            *(rng.randrange(-(2**bits), 2**bits) for bits in (6, 9, 64, 128, 129, 400)),
        ]:
            assert (
                P.mul(k, rng.choice(split), window=rng.choice([None, 1, 3, 8]))
                == expected[k % E.order()]
            )


@pytest.mark.parametrize(
    ("p", "n", "genus"),
    [
        (2**14 - 3, 13, 1),
        (2**64 - 59, 2, 1),
        (2**28 - 57, 7, 1),
        (2, 163, 1),
        (1009, 7, 2),
        (101, 5, 3),
    ],
)
def test_the_frobenius_expansion_under_every_strategy(p, n, genus, rng):
    J = random_jacobian(p, genus, rng).change_ring(GF(p, n))
    D, k = J.random_element(rng), rng.getrandbits(p.bit_length() * n * genus)
    assert {D.mul(k, s) for s in J.strategies() if s.method == "frobenius"} == {k * D}
    assert pair(D.frobenius()) == tuple(tuple(int(c**p) for c in a) for a in D.uv())


def test_frobenius_needs_a_subfield_curve(rng):
    F = GF(7, 3)
    P = EllipticCurve(F, [1, F.gen()]).random_element(rng)
    assert all(s.method != "frobenius" for s in P.parent().strategies())
    with pytest.raises(ValueError, match=r"not defined over .* subfield"):
        P.mul(5, method="frobenius")
    with pytest.raises(ValueError, match="not defined over the subfield"):
        P.frobenius()


def test_frobenius_may_swap_the_points_at_infinity(rng):
    C = HyperellipticCurve("3x^6 + x + 2", field=GF(7))
    P, J = C.frobenius_polynomial(), C.change_ring(GF(7, 2)).jacobian()
    plus, minus = J.curve().points_at_infinity()
    assert J(plus, minus).frobenius() == J(minus, plus)
    for D in (J.random_element(rng) for _ in range(20)):
        images = itertools.accumulate(range(4), lambda E, _: E.frobenius(), initial=D)
        assert not sum(c * image for c, image in zip(P, images, strict=True))


@pytest.mark.parametrize(("q", "genus"), [(9, 1), (25, 1), (9, 2), (27, 2), (25, 3), (49, 5)])
@pytest.mark.slow
def test_tiny_extension_fields_against_the_reference(q, genus, rng):
    J = random_jacobian(GF(q), genus, rng)
    R, strategies = oracle(J), J.strategies()
    for _ in range(25):
        a, b, k = J.random_element(rng), J.random_element(rng), rng.randrange(-99, 99)
        assert a + b == divisor(J, R.add(pair(a), pair(b)))
        assert pair(a.mul(k, rng.choice(strategies))) == R.mul(k, pair(a))


def test_the_finer_choices(rng):
    P = EllipticCurve(GF(2**57 - 13, 3), [-3, 5]).random_element(rng)
    for inversion in ("ie", "ip", "im", "bailey-paar", "closed-form", "kaliski"):
        assert (
            P.mul(999, coordinates="affine", inversion=inversion, extension_product="karatsuba")
            == 999 * P
        )
    for field, choice in [
        (GF(101), {"inversion": "im"}),
        (GF(101), {"extension_product": "karatsuba"}),
        (GF(11, 5), {"inversion": "closed-form"}),
    ]:
        with pytest.raises(ValueError, match="for this field"):
            EllipticCurve(field, [1, 1]).zero().mul(2, **choice)
    with pytest.raises(ValueError, match="own coordinates"):
        Strategy(method="ladder", coordinates="affine")


@pytest.mark.parametrize("p", [2, 5])
def test_change_ring_goes_up_and_down(p, rng):
    C = random_jacobian(GF(p, 2), 2, rng).curve()
    above = C.change_ring(GF(p, 6))
    assert above.change_ring(GF(p, 2)) == C
    afresh = HyperellipticCurve(*above.hyperelliptic_polynomials())
    assert afresh.frobenius_polynomial() == above.frobenius_polynomial()
    assert not above.jacobian().order() * above.jacobian().random_element(rng)
    with pytest.raises(ValueError, match="not defined over the subfield"):
        above.change_ring(GF(p))
    for other in (GF(p, 3), GF(7)):
        with pytest.raises(ValueError, match="an extension or a subfield"):
            C.change_ring(other)


@pytest.mark.parametrize("degree", [4, 6])
def test_a_larger_field_may_swap_the_points_at_infinity(degree, rng):
    """They are ordered by `to_integer()`, which an embedding does not respect."""
    small, large, swaps = GF(3, 2, [2, 2, 1]), GF(3, 4), set()
    for _ in range(60):
        C = curve_of_kind(small, degree, rng, "split")
        above = C.change_ring(large)
        ends = [above(*map(large, P._xyz)) for P in C.points_at_infinity()]
        swaps.add(ends != above.points_at_infinity())
        J, K = C.jacobian(), above.jacobian()
        assert K(J(*C.points_at_infinity())) == K(*ends)
        D, E = J.random_element(rng), J.random_element(rng)
        assert K(D + E) == K(D) + K(E)
    assert swaps == {False, True}
