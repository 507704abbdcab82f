"""Curves to order: a chosen prime, the fast families, and their twists."""

import pickle
from itertools import count

import pytest
import sympy

from hecc import GF, EllipticCurve, HyperellipticCurve, Subgroup, formulas, generate, named_curve
from hecc.cli.inputs import sum_of_powers
from hecc.multiply.insides import planner_of


def slowly(k, D):
    return D.mul(k, method="binary", coordinates="cantor")


@pytest.mark.parametrize(
    ("kind", "p"),
    [
        ({"genus": 1}, 2**40 - 87),
        ({"genus": 1, "family": "edwards"}, 2**40 - 87),
        ({"genus": 1, "family": "edwards"}, 2**31 * 3 - 5),
        ({"genus": 1, "family": "montgomery", "bits": 41}, 2**40 - 87),
        ({"genus": 1, "family": "glv"}, 2**256 - 2**32 - 977),
        ({"genus": 1, "family": "glv-gls"}, 2**127 - 58309),
        ({"genus": 2, "family": "glv"}, 2**128 - 24935),
        ({"genus": 1, "trace_zero": 3}, 2**31 - 1),
    ],
)
def test_a_chosen_prime(kind, p, tmp_path):
    p = p if sympy.isprime(p) else next(q for q in count(p, 4) if sympy.isprime(q))
    S = generate(p=p, seed=1, **kind)
    assert S.group.base_ring().characteristic() == p
    assert sympy.isprime(S.order())
    assert not slowly(S.group.order(), S.group.random_element())
    S.save(tmp_path / "saved.json")
    assert Subgroup.load(tmp_path / "saved.json") == S
    if p == 2**256 - 2**32 - 977:
        assert S.order() == named_curve("secp256k1").order()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"p": 2**64}, "p must be a prime"),
        ({"p": 101}, "got 14, from p"),
        ({"p": 2**61 - 1, "bits": 256}, "Leave out bits"),
        ({"p": 2**127 - 1, "family": "glv"}, "take another p"),
        ({"p": 2**61 - 1, "genus": 1, "trace_zero": 5, "bits": 9}, "Leave out bits"),
        ({"p": 2**64 - 59, "genus": 1, "trace_zero": 3}, "1 modulo 3"),
    ],
)
def test_a_prime_that_will_not_do(options, message):
    with pytest.raises(ValueError, match=message):
        generate(**options)


@pytest.mark.parametrize(
    ("genus", "family", "bits"), [(1, "montgomery", 40), (2, "kummer", 40), (2, "kummer", 96)]
)
def test_curves_for_ladders_are_secure_on_their_twists(genus, family, bits):
    S = generate(genus=genus, family=family, bits=bits, seed=2)
    curve = S.group if genus == 1 else S.group.curve()
    twist = sum(c * (-1) ** i for i, c in enumerate(curve.frobenius_polynomial()))
    assert twist // max(sympy.primefactors(twist)) <= (16 if genus == 1 else 2**22)
    assert S.twist_security().bits >= S.security().bits - (1.5 if genus == 1 else 9.5)
    assert genus == 2 or int((curve.coefficients()[0] + 2) / 4) < 2**22


def test_twists_of_standard_curves():
    """Bernstein and Lange's SafeCurves has these costs of rho."""
    for name, bits in {"P-256": 120.3, "Curve25519": 126.3, "P-224": 58.4}.items():
        assert named_curve(name).twist_security().bits == pytest.approx(bits, abs=0.15)
    with pytest.raises(ValueError, match="trace zero"):
        named_curve("trace-zero-g1n3-128").twist_security()


def test_a_long_search_gives_an_estimate(monkeypatch):
    monkeypatch.setattr("hecc.catalog.generating._SECONDS_BEFORE_AN_ESTIMATE", 0)
    told = []
    generate(genus=1, bits=48, family="edwards", seed=3, progress=lambda *both: told.append(both))
    stages, fractions = zip(*told, strict=True)
    assert "usually takes about" in stages[-1]
    assert [*fractions] == sorted(fractions) != [0] * len(told)


@pytest.mark.parametrize("p", [7, 13, 19, 2**61 - 1])
def test_scalars_split_into_four_over_a_quadratic_field(p, rng):
    field = GF(p, 2)
    for _ in range(6):
        b = next(b for _ in count() if not (b := field.random_element(rng)).is_square())
        E = EllipticCurve(field, [0, b])
        splitting = planner_of(E).splitting("endomorphism")
        assert splitting.parts == 4
        assert splitting.part_bits <= p.bit_length() // 2 + 3
        for P in E if p < 100 else [E.random_element(rng) for _ in range(5)]:
            k = rng.getrandbits(130)
            assert P.mul(k, method="endomorphism") == slowly(k, P)


def test_fourq_splits_on_every_coset(rng):
    S = named_curve("FourQ")
    E, torsion = S.group, {S.group.zero()}
    while len(torsion) < 392:
        T = slowly(S.order(), E.random_element(rng))
        torsion = {P + i * T for P in torsion for i in range(56)} if T not in torsion else torsion
    assert E.explain().method == "endomorphism"
    for P in (Q for T in torsion for Q in (T, T + S.generator())):
        k = rng.getrandbits(256)
        assert k * P == P.mul(k, method="naf", coordinates="extended")
    assert len({P.mul(k, strategy) for strategy in E.strategies()}) == 1
    assert E.msm([k, 1], [P, P]) == E.mul_many([k + 1], [P])[0] == slowly(k + 1, P)


def test_numbers_as_people_write_them():
    texts = "2^255 - 19", "5*2**248-1", "0xFF", "2^8+2^4+1"
    assert [sum_of_powers(t, "--p") for t in texts] == [2**255 - 19, 5 * 2**248 - 1, 255, 273]
    for text in ("", "2^", "9^9^9", "2^9999", "x"):
        with pytest.raises(ValueError, match="takes a number such as"):
            sum_of_powers(text, "--p")


def test_jupyter_typesets_a_frobenius_polynomial_and_a_verification():
    P = HyperellipticCurve("y^2 = x^5 + 3x + 1", field=GF(11)).frobenius_polynomial()
    T = sympy.Symbol("T")
    assert P._repr_latex_().replace(
        " ", ""
    ) == f"${sympy.latex(sympy.Poly(P[::-1], T).as_expr())}$".replace(" ", "")
    assert type(pickle.loads(pickle.dumps(P))) is list
    assert repr(P) == repr([*P])
    add = next(f for f in formulas.catalog() if f.name == "genus1-affine-add")
    assert "$x_{1} - x_{2} = 0$" in add.verify()._repr_markdown_()
