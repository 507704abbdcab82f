"""Montgomery and Edwards curves, x-lines, and the maps between models."""

import pickle
import random
from itertools import product

import pytest
from cryptography.hazmat.primitives.asymmetric import x448, x25519

from hecc import (
    GF,
    EdwardsCurve,
    EllipticCurve,
    MontgomeryCurve,
    Poly,
    Strategy,
    named_curve,
    reference,
)
from hecc.fields.subfields import change_ring
from support.curves import oracle_field

TINY = [GF(3), GF(5), GF(7), GF(9), GF(11), GF(13)]
LARGE = [GF(2**61 - 1), GF(2**127 - 1), GF(2**255 - 19), GF(2**31 - 1, 2), GF(3, 25), GF(5, 15)]


def elements(F):
    return [F.from_integer(i) for i in range(F.order())]


def plain(P):
    return tuple(c.to_integer() for c in P.xy())


def tiny_curves(make, F, count=6):
    curves = []
    for pair in product(elements(F), repeat=2):
        try:
            curves.append(make(F, *pair))
        except ValueError as error:
            assert "singular" in str(error)  # noqa: PT017
    return random.Random(1).sample(curves, min(count, len(curves)))


def oracle(curve):
    make = getattr(reference, type(curve).__name__)
    return make(oracle_field(curve.base_ring()), *(c.to_integer() for c in curve.coefficients()))


def ours(curve, R):
    """Each of the reference's points. One at infinity is reached as a sum of two others."""
    F, points = curve.base_ring(), {R.zero: curve.zero()}
    points |= {P: curve(*map(F.from_integer, P)) for P in R if None not in P}
    for P, Q in product([*points], repeat=2):
        points.setdefault(R.add(P, Q), points[P] + points[Q])
    return points


@pytest.mark.parametrize("F", TINY, ids=str)
@pytest.mark.parametrize("make", [MontgomeryCurve, EdwardsCurve])
def test_every_pair_of_points(make, F):
    for curve in tiny_curves(make, F):
        R = oracle(curve)
        points = ours(curve, R)
        assert len({*points.values()}) == len(points)
        assert curve.order() == len([*R])
        for P, Q in product(points, repeat=2):
            assert points[P] + points[Q] == points[R.add(P, Q)]
        for (P, ours_P), k in product(points.items(), range(2 * len(points))):
            expected = points[R.mul(k, P)]
            assert ours_P.mul(k, method="ladder") == expected
            for method in ("binary", "wnaf"):
                assert ours_P.mul(k, method=method, coordinates="extended") == expected
        for P, ours_P in points.items():
            assert (
                pickle.loads(pickle.dumps(ours_P)) == ours_P == curve.from_bytes(ours_P.to_bytes())
            )
            if None in P:
                with pytest.raises(ValueError, match="no affine coordinates"):
                    ours_P.xy()
            else:
                assert plain(ours_P) == P


@pytest.mark.parametrize("F", LARGE, ids=str)
@pytest.mark.parametrize("a", [-1, 1, None])
def test_large_edwards_curves(F, a):
    rng = random.Random(2)
    curve = EdwardsCurve(F, a or F.random_element(rng), F.random_element(rng))
    P, k = (
        curve.random_element(rng),
        rng.getrandbits(F.order().bit_length() if F.degree() == 1 else 8),
    )
    assert plain(k * P) == oracle(curve).mul(k, plain(P))
    k = rng.getrandbits(300)
    assert {P.mul(k, strategy) for strategy in curve.strategies()} == {k * P}


@pytest.mark.parametrize("F", [GF(5), GF(9), GF(11), GF(13)], ids=str)
def test_every_x_of_the_line_and_its_twist(F):
    rng, big = random.Random(3), GF(F.characteristic(), 2 * F.degree())
    curves = tiny_curves(MontgomeryCurve, F, 4)
    curves += tiny_curves(lambda F, a, b: EllipticCurve(F, [1, a, 0, 1, b]), F, 6)
    for curve in curves:
        K, over_big = curve.kummer(), curve.change_ring(big)
        for x in elements(F):
            P = over_big.lift_x(embedded(x, big))
            for k in [*range(8), -rng.getrandbits(70)]:
                X, Z = (k * K(x)).coordinates()
                multiple = P.mul(k, method="binary", coordinates="cantor")
                assert (embedded(X, big) == multiple.x) if Z else not multiple
            if above := curve.lift_x(x, all=True):
                assert K(x).lift() in above
                assert K(above[0]) == K(x) == K.from_bytes(K(x).to_bytes())
            else:
                with pytest.raises(ValueError, match="twist"):
                    K(x).lift()


def embedded(x, big):
    return change_ring(Poly(x), big)[0]


@pytest.mark.parametrize(
    ("name", "private", "public", "bits"),
    [
        ("Curve25519", x25519.X25519PrivateKey, x25519.X25519PublicKey, 255),
        ("Curve448", x448.X448PrivateKey, x448.X448PublicKey, 448),
    ],
)
def test_the_line_agrees_with_openssl(name, private, public, bits):
    S, rng, size, on_curve = named_curve(name), random.Random(4), (bits + 7) // 8, set()
    for _ in range(20):
        k = rng.getrandbits(bits) // S.cofactor() * S.cofactor() | 1 << bits - 1
        x = rng.getrandbits(bits - 1)
        key = private.from_private_bytes(k.to_bytes(size, "little"))
        shared = key.exchange(public.from_public_bytes(x.to_bytes(size, "little")))
        assert (k * S.group.kummer()(x)).coordinates() == (int.from_bytes(shared, "little"), 1)
        on_curve.add(bool(S.group.lift_x(x, all=True)))
    assert on_curve == {True, False}


@pytest.mark.parametrize("F", [GF(3), GF(9), GF(13), GF(19)], ids=str)
def test_maps_between_models_respect_sums(F):
    rng = random.Random(5)
    for curve in tiny_curves(lambda F, a, b: EllipticCurve(F, [a, 1, b, 0, 1]), F, 30):
        if curve.order() % 4:
            with pytest.raises(ValueError, match="no Edwards model: it has no point of order"):
                curve.edwards_model()
            continue
        try:
            models = [curve, curve.montgomery_model(), curve.edwards_model()]
        except ValueError as error:
            assert "three suitable points" in str(error)  # noqa: PT017
            continue
        for one, other in product([*models, models[2].weierstrass_model()], repeat=2):
            phi = one.isomorphism_to(other)
            P, Q = one.random_element(rng), one.random_element(rng)
            assert phi(P + Q) == phi(P) + phi(Q) in other
            assert pickle.loads(pickle.dumps(~phi))(phi(P)) == P


def test_a_weierstrass_curve_gains_its_edwards_form_by_itself():
    S = named_curve("Curve25519")
    E = S.group.weierstrass_model()
    P = S.group.isomorphism_to(E)(S.generator())
    assert E._planner.plan(Strategy()).coordinates == "extended"
    for k in range(2**250, 2**250 + 60):  # the first few run before the form is looked for
        assert k * P == P.mul(k, coordinates="jacobian")
    scalar_plan = E._planner.plan(Strategy(), vector=False)  # the lanes have a longer wait
    assert E._planner.default_kernel(250) is E._planner.kernel(scalar_plan)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: MontgomeryCurve(GF(101), 2), "singular"),
        (lambda: MontgomeryCurve(GF(101), 3, 0), "singular"),
        (lambda: EdwardsCurve(GF(101), 3, 3), "singular"),
        (lambda: EdwardsCurve(GF(16), 1, 0), "odd characteristic"),
        (lambda: EdwardsCurve(GF(101), 1, 2)(2, 2), "not on the"),
        (lambda: MontgomeryCurve(GF(101), 6)(1, 1), "not on the"),
        (lambda: named_curve("P-256").group.montgomery_model(), "no point of order 2"),
        (lambda: named_curve("K-163").group.edwards_model(), "odd characteristic"),
        (lambda: named_curve("P-256").generator().mul(5, method="ladder"), "Montgomery form"),
        (lambda: named_curve("P-256").generator().mul(5, coordinates="extended"), "coordinates"),
        (lambda: MontgomeryCurve(GF(101), 6).kummer()(0, 0), "not a point"),
        (
            lambda: MontgomeryCurve(GF(101), 5).isomorphism_to(MontgomeryCurve(GF(101), 5, 2)),
            "twist",
        ),
    ],
)
def test_errors_name_their_cause(make, message):
    with pytest.raises(ValueError, match=message):
        make()
