"""Isogenies from Jacobians of genus 2 and from products."""

import math
import pickle
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from hecc import (
    GF,
    EllipticCurve,
    EllipticProduct,
    HyperellipticCurve,
    Jacobian,
    Poly,
    formulas,
    polygen,
)
from hecc.compiler.errors import FormulaError
from hecc.groups.isogenies import by_richelot, by_theta
from hecc.groups.isogenies.forms import class_of
from hecc.maps import richelot, theta, velu
from hecc.models.hyperelliptic.substitution import Form
from hecc.multiply import tapes
from support.data import load

VECTORS = load("isogenies")


def class_from(J, pair, read=lambda c: c):
    if pair is None:
        return J.zero()
    return class_of(J, Form(*(Poly([*map(read, part)], J.base_ring()) for part in pair), 2))


def invariants(J):
    I2, I4, I6, I10 = J.curve().igusa_clebsch_invariants()
    return [I2**5 / I10, I2**3 * I4 / I10, I2**2 * I6 / I10]


@pytest.mark.parametrize("case", VECTORS["richelot"], ids=lambda case: case["name"])
def test_the_vectors_of_richelot(case):
    p, degree = case["p"], len(case["modulus"]) - 1
    field = GF(p, degree, case["modulus"] if degree > 1 else None)
    G = [
        Poly([sum(c * field.gen() ** i for i, c in enumerate(a)) for a in g], field)
        for g in case["G"]
    ]
    J = HyperellipticCurve(case["f"], field=GF(p)).jacobian()
    phi = J.richelot(*G)
    assert phi.codomain().curve() == HyperellipticCurve(case["codomain"], field=GF(p))
    assert phi in J.richelot_isogenies()
    for entry in case["classes"]:
        assert phi(class_from(J, entry["class"])) == class_from(phi.codomain(), entry["image"])


def test_the_public_case():
    G = [175, 31, 1], [517, 517, 1], [574, 21, 1]
    C = HyperellipticCurve(math.prod(Poly(g, GF(1019)) for g in G))
    J = C.jacobian()
    D = J(C(1, 65)) + J(C(3, 104))
    assert (D.order(), J.richelot(*G)(D).order()) == (536494, 268247)


def with_roots(field, roots):
    return EllipticCurve(field, f"y^2 = {math.prod(polygen(field) - root for root in roots)}")


def test_the_vectors_of_gluing_and_splitting():
    for case in VECTORS["glue"]:
        E, F = (with_roots(GF(case["p"]), case[name]) for name in "ab")
        A = EllipticProduct(E, F)
        phi = A.isogeny(
            [A(E(a, 0), F(b, 0)) for a, b in zip(case["a"][:2], case["b"][:2], strict=True)]
        )
        assert (invariants(phi.codomain()), phi.codomain().order()) == (
            case["igusa"],
            case["group_order"],
        )
        assert phi(A(E(*case["P"]), F(*case["Q"]))).order() == case["image_order"]
    for case in VECTORS["split"]:
        J = HyperellipticCurve(math.prod(Poly(g, GF(case["p"])) for g in case["G"])).jacobian()
        image = J.richelot(*case["G"])(class_from(J, case["class"]))
        found = [[int(P.parent().j_invariant()), P.parent().order(), P.order()] for P in image]
        assert sorted(found) == case["factors"]


def chain_from(case):
    field = GF(case["p"], 2, [1, 0, 1])
    if "curves" not in case:
        domain = HyperellipticCurve([*map(field, case["f"])], field=field).jacobian()
        return domain, [
            class_from(domain, pair, field) for pair in (case["point"], *case["kernel"])
        ]
    domain = EllipticProduct(*(EllipticCurve(field, [*map(field, a)]) for a in case["curves"]))
    pairs = (zip(domain.factors(), pair, strict=True) for pair in (case["point"], *case["kernel"]))
    return domain, [domain(*(E(*map(field, P)) if P else 0 for E, P in pair)) for pair in pairs]


def end_of(P):
    """Returns j, and x^2/a on a model y^2 = x^3 + a x + b."""
    _, a2, _, a4, _ = P.parent().a_invariants()
    return P.parent().j_invariant(), (P.x + a2 / 3) ** 2 / (a4 - a2**2 / 3)


@pytest.mark.parametrize("case", VECTORS["chains"], ids=lambda case: case["name"])
def test_the_vectors_of_chains(case, rng):
    domain, (point, *kernel) = chain_from(case)
    phi, field = domain.isogeny(kernel), domain.base_ring()
    assert len(phi._steps) <= (1 if "curves" in case else 3)  # all others are in runs in C
    expected = {(field(j), field(w)) for j, w in zip(case["end_j"], case["end_w"], strict=True)}
    assert {*map(end_of, phi(point))} == expected
    assert (phi.degree(), phi(kernel[0]), phi(kernel[1]), phi(domain.zero())) == (
        4 ** case["n"],
        0,
        0,
        0,
    )
    others = [domain.random_element(rng), 2 ** (case["n"] - 2) * kernel[1], -point]
    others += [domain(point[0], 0)] if "curves" in case else []
    assert all(phi(point + D) == phi(point) + phi(D) for D in others)
    if case["n"] < 30:
        assert phi.dual()(phi(point)) == 2 ** case["n"] * point
        assert pickle.loads(pickle.dumps(phi))(point) == phi(point)
    for steps, igusa in enumerate(case["igusa"], 1):
        shorter = domain.isogeny([2 ** (case["n"] - steps) * D for D in kernel])
        assert invariants(shorter.codomain()) == [*map(field, igusa)]


def test_the_theta_model_refuses_what_the_exact_steps_refuse(rng, monkeypatch):
    case = VECTORS["chains"][0]
    domain, (_, R, S) = chain_from(case)
    for k in range(1, case["n"]):
        with pytest.raises(ValueError, match="not isotropic"):
            domain.isogeny([R, S + 2**k * domain(S[0], 0)])
    fast = domain.isogeny([R, S]).codomain()
    monkeypatch.setattr(by_theta, "SMALLEST_FIELD", math.inf)
    exact = domain.isogeny([R, S]).codomain()
    assert all(any(map(E.is_isomorphic, exact.factors())) for E in fast.factors())


def frobenius_over(field, group):
    P = (group.curve() if isinstance(group, Jacobian) else group).frobenius_polynomial()
    return P if group.base_ring() == field else [P[0], 0, P[1], 0, 1]


def check(phi, n, rng):
    domain, dual = phi.domain(), phi.dual()
    images = {D: phi(D) for D in domain}
    for E in (domain.random_element(rng) for _ in range(3)):
        assert all(images[D + E] == image + images[E] for D, image in images.items())
    assert all(dual(image) == 2**n * D for D, image in images.items())
    assert frobenius_over(domain.base_ring(), phi.codomain()) == frobenius_over(
        domain.base_ring(), domain
    )
    return {D for D, image in images.items() if not image}


@pytest.mark.parametrize("q", [3, 5, 7, 9])
def test_richelot_isogenies_on_whole_tiny_groups(q, rng):
    field, kinds = GF(q), Counter()
    while len(kinds) < (3 if q == 3 else 5):
        f, h = (
            Poly([field.random_element(rng) for _ in range(n)], field)
            for n in (7, rng.choice((0, 4)))
        )
        try:
            J = HyperellipticCurve(f, h, genus=2).jacobian()
        except ValueError:
            continue
        for phi in J.richelot_isogenies():
            kind = type(phi.codomain()), len(J.curve().points_at_infinity())
            kinds[kind] += 1
            if kinds[kind] <= 2:
                assert all(not 2 * D for D in check(phi, 1, rng))


def test_a_split_sextic_has_fifteen_kernels(rng):
    x = polygen(GF(7))
    J = HyperellipticCurve(x**6 - 1).jacobian()
    kernels = {
        frozenset(D for D in J if not 2 * D and not phi(D)) for phi in J.richelot_isogenies()
    }
    assert [*map(len, kernels)] == [4] * 15


@pytest.mark.parametrize("seconds", [(0, 1, 3), (0, 3, 2), (0, 1, 2)])
def test_every_kernel_of_order_2_on_a_product(seconds, rng):
    A = EllipticProduct(with_roots(GF(7), (0, 1, 3)), with_roots(GF(7), seconds))
    halves, seen = [R for R in A if R and not 2 * R], set()
    for R, S in combinations(halves, 2):
        if (kernel := frozenset({A.zero(), R, S, R + S})) not in seen:
            seen.add(kernel)
            if R.weil_pairing(S, 2) == 1:
                assert check(A.isogeny([R, S]), 1, rng) == kernel
            else:
                with pytest.raises(ValueError, match="not isotropic"):
                    A.isogeny([R, S])
    assert len(seen) == 35


def test_chains_through_products_and_jacobians(rng):
    E = EllipticCurve(GF(23, 2), [1, 0])
    domain, kinds = EllipticProduct(E.montgomery_model(), E), set()
    while len(kinds) < 5:
        R, S = (3 * domain.random_element(rng) for _ in range(2))
        if len({0, 4 * R, 4 * S}) == 3 and R.weil_pairing(S, 8) == 1:
            phi, D, F = domain.isogeny([R, S]), *(domain.random_element(rng) for _ in range(2))
            assert (phi(R), phi(S), phi(D + F), phi.dual()(phi(D))) == (
                0,
                0,
                phi(D) + phi(F),
                8 * D,
            )
            kinds.add(tuple(isinstance(step.codomain, Jacobian) for step in phi._steps[-3:]))
            domain = phi.codomain()


def test_runs_in_c_agree_with_single_steps_where_formulae_often_fail(rng, monkeypatch):
    J, lengths = HyperellipticCurve("x^6 + 1", field=GF(191, 2)).jacobian(), set()
    while len(lengths) < 2:
        R, S = (3 * J.random_element(rng) for _ in range(2))
        pairing = R.weil_pairing(S, 64)
        if len({0, 32 * R, 32 * S}) < 3 or pairing != 1:
            continue
        Ds = [J.random_element(rng) for _ in range(6)] + [8 * R, 32 * S, R + S, J.zero()]
        fast = J.isogeny([R, S])
        with monkeypatch.context() as patch:
            patch.setattr(by_richelot, "SMALLEST_FIELD", math.inf)
            slow = J.isogeny([R, S])
        assert [*map(fast, Ds)] == [*map(slow, Ds)]
        assert all(fast.dual()(fast(D)) == 64 * D for D in Ds)
        lengths |= {step.degree for step in fast._steps}
        J = fast.codomain() if isinstance(fast.codomain(), Jacobian) else J


@pytest.mark.parametrize("name", formulas.isogeny_formulas())
@pytest.mark.slow
def test_each_formula_verifies_and_a_planted_error_does_not(name, monkeypatch):
    formula = formulas.isogeny_formulas()[name]
    assert "exact trials against isogenies" in repr(formula.verify())
    routine = getattr({"velu": velu, "theta": theta}.get(name.split("_")[0], richelot), name)

    def wrong(*operands):
        first, second, *others = routine.function(*operands)
        return first, second + first, *others

    monkeypatch.setitem(vars(routine), "program", replace(routine, function=wrong).program)
    monkeypatch.setattr(tapes, "_interpreted", cache(tapes._interpreted.__wrapped__))
    with pytest.raises(FormulaError, match=name):
        formula.verify()


def test_bad_kernels_get_their_reasons():
    domain, (point, R, S) = chain_from(VECTORS["chains"][0])
    reasons = {
        "not independent": [R, 3 * R],
        "one order": [R, 2 * S],
        "power of 2": [point, S],
        "not defined over the field": [
            R,
            domain.change_ring(GF(domain.base_ring().characteristic(), 4)).zero(),
        ],
    }
    for reason, kernel in reasons.items():
        with pytest.raises(ValueError, match=reason):
            domain.isogeny(kernel)
    x = polygen(GF(7, 2))
    J = HyperellipticCurve("(x^2 + 1) (x^2 - 1) (x^2 - 4)", field=GF(7)).jacobian()
    i = (x**2 + 1).roots()[0][0]
    with pytest.raises(ValueError, match="not defined over the field"):
        J.richelot((x - i) * (x - 1), (x + i) * (x + 1), x**2 - 4)
    with pytest.raises(ValueError, match="their product must be"):
        J.richelot("x^2 + 1", "x^2 - 1", "x^2 - 2")
    with pytest.raises(ValueError, match="needs genus 2"):
        HyperellipticCurve("x^7 + x + 1", field=GF(5)).jacobian().richelot_isogenies()


def test_the_lab_counts_and_writes_the_steps():
    found = formulas.isogeny_formulas()
    costs = {
        name: str(found[f"theta_{name}"].cost).partition(",")[0]
        for name in ("double", "image", "codomain")
    }
    assert costs == {"double": "8M + 8S", "image": "4M + 4S", "codomain": "12M + 8S"}
    for step in found.values():
        assert step.to_latex().startswith(r"\begin{aligned}")
        assert f"FORMULA(run_{step.name})" in step.to_c()
        assert pickle.loads(pickle.dumps(step)) == step
