"""An order or a Frobenius polynomial that a user gives is kept only once it is proved."""

import itertools
import json
import pickle

import gmpy2
import pytest

from hecc import GF, EllipticCurve, HyperellipticCurve, Poly, Subgroup, named_curve, polygen
from hecc._runtime.jobs import Job
from hecc.counting import claims, frobenius, weil
from support import data
from support.curves import random_jacobian


@pytest.fixture
def no_counting(monkeypatch):
    monkeypatch.setattr(frobenius, "by_recognition", lambda _: None)
    monkeypatch.setattr(frobenius, "quotients", lambda _: [])
    monkeypatch.setattr(frobenius, "repeated_factor", lambda _: None)


def test_the_order_is_checked():
    listed = next(
        c for c in data.load("cm_curves") if c["family"] == "quartic8" and c["p"] > 2**100
    )
    J = HyperellipticCurve(listed["f"], field=GF(listed["p"])).jacobian()
    order = sum(listed["charpoly"])
    for wrong, reason in ((order + 2, "every element"), (order // 4, "Hasse"), (-order, "Hasse")):
        with pytest.raises(ValueError, match=reason):
            J.set_order(wrong)
    J.set_order(order)
    assert J.order() == pickle.loads(pickle.dumps(J)).order() == order
    assert J.curve().frobenius_polynomial() == listed["charpoly"]


def test_a_count_refutes_another_multiple_of_the_exponent():
    x, p = polygen(GF(2**89 - 1)), 2**89 - 1
    with pytest.raises(ValueError, match=f"that is {(p + 1) ** 2}"):
        HyperellipticCurve(x**5 + x).jacobian().set_order((p + 1) * (p + 2))


@pytest.mark.usefixtures("no_counting")
def test_the_frobenius_map_refutes_it_in_genus_2():
    p = next(p for p in itertools.count(6 * 2**88 - 1, 6) if gmpy2.is_prime(p))
    J = HyperellipticCurve(Poly("x^6 + 5", GF(p))).jacobian()  # no recipe, but supersingular
    with pytest.raises(ValueError, match="no Frobenius polynomial"):
        J.set_order((p + 1) * (p + 2))
    J.set_order((p + 1) ** 2)


CUBE_PRIME, CUBE_ROOT = 2**112 + 25, 5192296858534827613564614204273600


def cube():
    """The Jacobian is isogenous to the cube of an elliptic curve with CUBE_ROOT points."""
    return HyperellipticCurve("x^8 + 14x^4 + 1", field=GF(CUBE_PRIME)).jacobian()


@pytest.mark.parametrize("counting", [True, False])
def test_a_multiple_of_the_exponent_of_a_cube(counting, request):
    pytest.importorskip("cypari2") if counting else request.getfixturevalue("no_counting")
    J, n = cube(), CUBE_ROOT
    with pytest.raises(ValueError, match=r"not the order|cannot prove.*multiple=n"):
        J.set_order(n**3 + 3 * n, time_limit=60 if counting else 3)
    assert J._known_order() is None
    if counting:
        J.set_order(n**3)
        assert J.order() == n**3


@pytest.mark.usefixtures("no_counting")
def test_bases_prove_the_order_of_a_group_of_high_rank():
    smooth = (2**30 * 3**9 * 5**3 * 7**2 * k - 1 for k in range(1, 999))
    p = next(p for p in smooth if gmpy2.is_prime(p))
    J = HyperellipticCurve(Poly("x^8 + 1", GF(p))).jacobian()
    with pytest.raises(ValueError, match="wrong power of the prime"):
        J.set_order((p + 1) ** 2 * (p + 2))
    J.set_order((p + 1) ** 3)


@pytest.mark.parametrize("genus", [1, 2, 3])
def test_every_other_number_is_refused_over_small_fields(genus, rng, monkeypatch):
    """No count helps here, so each of the other proofs has to be right."""
    monkeypatch.setattr(claims, "QUICK_SECONDS", -1)
    monkeypatch.setattr(claims.Claim, "_by_counting", lambda _: False)
    field = GF(11, 2) if genus == 1 else GF(5, 2) if genus == 2 else GF(13)
    special = {1: "x^3 + 1", 2: "x^5 - x", 3: "x^7 + x"}[genus]
    groups = [random_jacobian(field, genus, rng) for _ in range(3)]
    for J in [HyperellipticCurve(special, field=field).jacobian(), *groups]:
        low, high = weil.hasse_weil_interval(field.order(), genus)
        exponent, polynomials = J.invariants()[0], J.curve().hyperelliptic_polynomials()
        for wrong in range(-(-low // exponent) * exponent, high + 1, exponent)[:8]:
            if wrong != J.order():
                with pytest.raises(ValueError, match="is not the order"):
                    HyperellipticCurve(*polynomials).jacobian().set_order(wrong)
        HyperellipticCurve(*polynomials).jacobian().set_order(J.order())


@pytest.mark.usefixtures("no_counting")
def test_a_polynomial_with_a_factor_to_spare_is_refused():
    """Any multiple of the elliptic curve's polynomial vanishes at the Frobenius map."""
    p = CUBE_PRIME
    elliptic, quartic = [p, CUBE_ROOT - p - 1, 1], [p * p, p, 1, 1, 1]
    for factors in ([elliptic, quartic], [elliptic, elliptic, [p, 1, 1]]):
        with pytest.raises(ValueError, match="proper factors"):
            claims.adopt_frobenius_polynomial(cube()._record, weil.product(factors), Job())
    claims.adopt_frobenius_polynomial(cube()._record, weil.product([elliptic] * 3), Job())


@pytest.mark.usefixtures("no_counting")
def test_a_stored_order_without_a_proof_is_kept_but_not_believed(rng):
    """Release 0.2.0 let this number pass, and pickled it."""
    n, J = CUBE_ROOT, cube()
    J._record.order = wrong = n**3 + 3 * n
    stored = pickle.loads(pickle.dumps(J))
    assert stored.__reduce__()[2] == {"order": wrong}
    D = stored.random_element(rng)
    assert D._multiple(None, "", [D]).known == wrong
    with pytest.raises(ValueError, match=r"no method to count|time_limit"):
        stored.order(time_limit=3)


def test_a_stored_order_is_proved_when_it_is_needed(tmp_path, monkeypatch):
    E = EllipticCurve(GF(23), [1, 1])
    E.order()
    Subgroup(E(17, 3), 7).save(path := tmp_path / "subgroup.json")
    with monkeypatch.context() as patch:
        patch.setattr(claims.Claim, "holds_plainly", lambda _: False)
        S = Subgroup.load(path)
    S.save(path)
    assert (json.loads(path.read_text())["group_order"], S.cofactor()) == (hex(28), 4)


def test_the_orders_of_the_catalogue_have_plain_proofs():
    for name in ("B-163", "Gaudry-Schost", "genus3-512", "BLS12-381"):
        G = named_curve(name).group
        assert pickle.loads(pickle.dumps(G))._known_order() == G.order()
