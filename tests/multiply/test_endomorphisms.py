"""GLV and GLS are right on the whole group, and FourQ's maps on its subgroup."""

import random

import pytest

from hecc import GF, EllipticCurve, HyperellipticCurve, Poly, Strategy, named_curve
from hecc.catalog.subgroup import planner_within
from hecc.multiply.insides import divisor_of
from support import data
from support.curves import divisor, oracle, pair

KNOWN = data.load("modern_curves")


def check(group, rng, count=3):
    bits = 2 * group.base_ring().order().bit_length() * group._model.genus
    elements = [group.random_element(rng) for _ in range(count)]
    scalars = [rng.getrandbits(bits) - (1 << bits - 1) for _ in elements]
    expected = [D.mul(k, coordinates="cantor") for k, D in zip(scalars, elements, strict=True)]
    assert group.mul_many(scalars, elements, method="endomorphism") == expected
    assert group.msm(scalars, elements) == sum(expected)
    for k, D, multiple in zip(scalars, elements, expected, strict=True):
        assert D.mul(k, method="endomorphism") == multiple


def field_of(entry):
    return (
        GF(entry["p"], 2, [-entry["i_squared"], 0, 1]) if "i_squared" in entry else GF(entry["p"])
    )


def element(F, value):
    return value[0] + value[1] * F.gen() if isinstance(value, list) else F(value)


@pytest.mark.parametrize("entry", KNOWN["glv"], ids=lambda entry: entry["name"])
def test_rotations(entry):
    F = field_of(entry)
    J = HyperellipticCurve(Poly([element(F, c) for c in entry["f"]])).jacobian()
    check(J, random.Random(1))
    assert not J.random_element().mul(sum(entry["charpoly"]), method="endomorphism")


@pytest.mark.parametrize(
    ("q", "f"),
    [(7, "x^3 + {}"), (13, "x^3 + {} x"), (11, "x^5 + {}"), (9, "x^3 + {} x"), (25, "x^3 + {}")],
)
@pytest.mark.slow
def test_every_element_of_a_tiny_group(q, f):
    for c in (1, 2, 4):
        J = HyperellipticCurve(f.format(c), field=GF(q)).jacobian()
        R = oracle(J)
        for uv in R:
            for k in (2, 3, 7, 12, 45):
                assert pair(divisor(J, uv).mul(k, method="endomorphism")) == R.mul(k, uv)


@pytest.mark.parametrize("lower", ["x^3 + 5", "x^3 + 5x", "x^5 + 3", "x^5 + 3x", "x^7 + 2"])
@pytest.mark.parametrize("pole", [0, 1])
def test_a_model_that_hides_the_rotation(lower, pole):
    F, rng = GF(8589939961), random.Random(2)  # 1 modulo 840
    f = Poly(lower, F)
    top, bottom = Poly([7, 3], F), Poly([5, pole], F)
    degree = f.degree() + 1
    f = sum(c * top**i * bottom ** (degree - i) for i, c in enumerate(f))
    f, h = f * f.leading_coefficient(), Poly([1, 1], F)
    J = HyperellipticCurve(f - h * h / 4, h).jacobian()
    check(J, rng)
    assert J._planner.plan(Strategy()).method == "endomorphism"


@pytest.mark.parametrize("p", [5, 7, 11, 1009, 2**31 - 1, 2**61 - 1])
def test_gls(p):
    F, rng = GF(p, 2), random.Random(p)
    for _ in range(4):
        a, b, u = 1 + rng.randrange(p - 1), 1 + rng.randrange(p - 1), F.random_element(rng)
        if u and (4 * a**3 + 27 * b**2) % p:
            check(E := EllipticCurve(F, [a * u**2, b * u**3]), rng)
            E.order()
            check(E, rng)


@pytest.mark.parametrize(
    ("name", "parts"), [("FourQ", 4), ("BLS12-381", 2), ("secp256k1", 2), ("genus3-256", 6)]
)
def test_a_subgroup_has_parts_as_short_as_can_be(name, parts):
    S, rng = named_curve(name), random.Random(3)
    planner, G = planner_within(S), S.generator()
    kernel = planner.kernel(planner.plan(Strategy()))
    for k in (0, 1, S.order() - 1, *(rng.randrange(S.order()) for _ in range(20))):
        assert kernel.multiply(divisor_of(G), k) == divisor_of(G.mul(k, method="naf"))
        split = planner.splitters["endomorphism"].splitting().split(k)
        assert len(split) == parts
        assert max(map(abs, split)).bit_length() <= S.order().bit_length() / parts + 4


def test_fourq_has_its_maps_only_in_its_own_coordinates():
    E, rng = named_curve("FourQ").group, random.Random(4)
    for _ in range(60):
        P, k = E.random_element(rng), rng.getrandbits(256)
        assert k * P == P.mul(k, coordinates="jacobian")
    with pytest.raises(ValueError, match="need the coordinates 'extended'"):
        P.mul(k, method="endomorphism", coordinates="jacobian")


def test_a_group_that_is_little_used_looks_for_no_shortcut():
    """Over a large field that search can take far longer than the multiplication."""
    E = EllipticCurve(GF(2**255 - 19), [0, 486662, 0, 1, 0])
    P, k = E.lift_x(9), 3**150
    assert k * P == P.mul(k) == P.mul(k, window=3) == E.mul_many([k], [P])[0]
    assert "montgomery" not in vars(E._planner.forms)
    assert [k * P for _ in range(40)] == [P.mul(k, coordinates="cantor")] * 40
    assert "montgomery" in vars(E._planner.forms)
