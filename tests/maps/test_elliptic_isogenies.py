"""Isogenies in genus 1."""

import pickle

import pytest

from hecc import GF, EdwardsCurve, EllipticCurve, MontgomeryCurve, Poly, named_curve, polygen
from hecc.maps.schedule import schedule
from support.data import load

VECTORS = load("isogenies")


def random_curve(field, rng):
    while True:
        try:
            return EllipticCurve(field, [field.random_element(rng) for _ in range(5)])
        except ValueError:
            continue


def kernel_polynomial(points, field):
    psi = Poly(1, field)
    for x in {P.x for P in points if P}:
        psi *= polygen(field) - x
    return psi


@pytest.mark.parametrize("case", VECTORS["velu"], ids=lambda case: f"{case['p']}-{case['degree']}")
def test_the_vectors(case):
    field = GF(
        case["p"], len(case["modulus"]) - 1, case["modulus"] if len(case["modulus"]) > 2 else None
    )

    def elements(name):
        return [sum(c * field.gen() ** i for i, c in enumerate(digits)) for digits in case[name]]

    E = EllipticCurve(field, elements("curve"))
    for kernel in (E(*elements("kernel_point")), Poly(elements("kernel_polynomial"))):
        phi = E.isogeny(kernel)
        assert (phi.degree(), [*phi.codomain().a_invariants()]) == (
            case["degree"],
            elements("codomain"),
        )
        assert [*phi(E(*elements("point"))).xy()] == elements("image")


@pytest.mark.parametrize("q", [2, 3, 4, 5, 8, 9, 16, 25, 27, 31])
def test_whole_tiny_groups(q, rng):
    for _ in range(5):
        E = random_curve(GF(q), rng)
        generators = [E.random_element(rng) for _ in range(rng.choice((1, 1, 2)))]
        kernel = {
            i * generators[0] + j * generators[-1]
            for i in range(E.order())
            for j in range(E.order())
        }
        by_points, by_polynomial = (
            E.isogeny(generators),
            E.isogeny(kernel_polynomial(kernel, GF(q))),
        )
        assert by_points == by_polynomial
        for phi in (by_points, by_polynomial):
            assert {P for P in E if not phi(P)} == kernel
            assert phi.degree() == len(kernel)
            assert all(phi(P + Q) == phi(P) + phi(Q) for P in E for Q in E.gens())
            dual, F = phi.dual(), phi.codomain()
            assert all(dual(phi(P)) == len(kernel) * P for P in E)
            assert all(phi(dual(Q)) == len(kernel) * Q for Q in F)
            assert F.frobenius_polynomial() == E.frobenius_polynomial()


def test_it_agrees_with_pari(rng):
    pari = pytest.importorskip("cypari2").Pari()
    for p in (1009, 10007):
        for _ in range(8):
            E = random_curve(GF(p), rng)
            K, P = (
                E.order()
                // min(
                    d for d in range(1, 2 * p) if E.order() % d == 0 and (d > 5 or d == E.order())
                )
                * E.random_element(rng),
                E.random_element(rng),
            )
            phi = E.isogeny(K)
            if K and phi(P):
                curve, maps = pari.ellisogeny(
                    pari.ellinit([*map(int, E.a_invariants())], p), [*map(int, K.xy())]
                )
                assert [*map(int, curve)] == [*map(int, phi.codomain().a_invariants())]
                assert [*map(int, pari.ellisogenyapply(maps, [*map(int, P.xy())]))] == [
                    *map(int, phi(P).xy())
                ]


def test_a_long_chain_on_any_model(rng):
    p = 2**13 * 3**7 - 1
    field = GF(p, 2)
    for E in (MontgomeryCurve(field, 6), EdwardsCurve(field, 8, 4)):
        K, P = (E.random_element(rng) for _ in range(2))
        phi = E.isogeny(K)
        assert (phi.degree(), phi(K)) == (K.order(), 0)
        assert phi.dual()(phi(P)) == phi.degree() * P
        psi = E.isogeny(2**13 * K)
        assert psi.codomain().isogeny(psi(K)) * psi == phi
        assert pickle.loads(pickle.dumps(phi.dual() * phi))(P) == phi.degree() * P
        turn = E.automorphisms()[1]
        assert (phi * turn)(P) == -phi(P) == (phi.codomain().automorphisms()[1] * phi)(P)


def test_a_kernel_over_an_extension_must_be_rational():
    E = EllipticCurve(GF(11), [1, 0])
    above = E.change_ring(GF(121))
    outcomes = set()
    for P in (P for P in above if P and not 3 * P):
        if P.x.frobenius() == P.x:
            outcomes.add(E.isogeny(P).degree())
        else:
            with pytest.raises(ValueError, match="not defined over the field"):
                E.isogeny(P)
    assert outcomes == {3}


def test_bad_kernels():
    E = EllipticCurve(GF(101), [1, 1])
    for psi in ("x - 5", "x^2", 0):
        with pytest.raises(ValueError, match="no kernel polynomial"):
            E.isogeny(psi)
    with pytest.raises(ValueError, match="must lie in"):
        E.isogeny(EllipticCurve(GF(101), [2, 1])(0, 1))
    S = named_curve("P-256")
    with pytest.raises(ValueError, match=r"above 2\^20"):
        S.group.isogeny(S.generator())


@pytest.mark.parametrize("costs", [(1, 1), (2, 1), (1, 40), (3, 2.5)])
def test_the_schedule_is_optimal(costs):
    best = [0, 0]
    for m in range(2, 60):
        best.append(
            min(best[m - k] + best[k] + k * costs[0] + (m - k) * costs[1] for k in range(1, m))
        )
        depth, total = 1, 0
        for move in schedule(m, *costs):
            depth += 1 if move else -1
            total += move * costs[0] if move else depth * costs[1]
        assert total == best[m]


def test_roots_in_a_large_quadratic_field(rng):
    for field in (GF(2**127 - 1, 2, [1, 0, 1]), GF(2**80 - 143, 2)):
        for a in (field(0), field(5), 3 * field.gen(), field.random_element(rng)):
            assert (a * a).sqrt() in (a, -a)
        for a in (field.random_element(rng) for _ in range(20)):
            assert a.is_square() == (a ** (field.order() // 2) == 1)
