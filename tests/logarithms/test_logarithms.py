import itertools
from concurrent.futures import ProcessPoolExecutor

import gmpy2
import pytest
import sympy

import hecc
from hecc import GF, EllipticCurve, HyperellipticCurve
from hecc._runtime import primes as _primes
from hecc._runtime.jobs import Job
from hecc.logarithms import steps
from hecc.logarithms.rho import rho
from support import vectors
from support.curves import divisor, oracle, random_jacobian

# Far from cyclic, with large 2- and 3-parts.
TINY = [
    (7, "x^5 + x"),
    (5, "x^5 - x"),
    (17, "x^3 - x"),
    (7, "x^3 + 2"),
    (11, "x^5 + 1"),
    (3, "x^7 + x^3 + 2x"),
]


def every_element(p, f):
    J = HyperellipticCurve(f, field=GF(p)).jacobian()
    return [divisor(J, pair) for pair in oracle(J)]


@pytest.mark.parametrize(("p", "f"), TINY)
def test_orders_and_logarithms_in_tiny_groups(p, f, rng):
    elements = every_element(p, f)
    for base in rng.sample(elements, 8):
        powers = [
            0 * base,
            *itertools.takewhile(bool, itertools.accumulate(itertools.repeat(base))),
        ]
        assert base.order() == len(powers)
        for target in elements:
            if target in powers:
                assert target.log(base) == powers.index(target)
                for m in (m for m in range(1, len(powers) + 1) if len(powers) % m == 0):
                    assert target.log(base, modulo=m) == powers.index(target) % m
            else:
                with pytest.raises(ValueError, match="no logarithm"):
                    target.log(base)


@pytest.mark.parametrize(("p", "f"), TINY)
@pytest.mark.parametrize("e", [0, 2, -3, 4, 12])
@pytest.mark.slow
def test_division_in_tiny_groups(p, f, e, rng):
    elements = every_element(p, f)
    multiples = {e * D for D in elements}
    for D in multiples:
        assert e * D.divide(e) == D
    for D in [D for D in rng.sample(elements, 3) if D not in multiples]:
        with pytest.raises(ValueError, match="times any element"):
            D.divide(e)


def test_the_logarithm_on_a_sextic():
    given, expected = vectors.edge_case("a discrete logarithm on a non-monic sextic")
    J = HyperellipticCurve(given["f"], field=GF(given["field"]["p"])).jacobian()
    D, Q = (J(given[key]["u"], given[key]["v"]) for key in "DQ")
    assert (Q.log(D), D.order(), J.order()) == (
        expected["log"],
        expected["order_of_D"],
        expected["jacobian_order"],
    )


@pytest.mark.parametrize(("genus", "trace_zero"), [(1, None), (2, None), (3, None), (1, 3)])
def test_rho_in_each_kind_of_group(genus, trace_zero, rng):
    S = hecc.generate(genus=genus, bits=38, seed=1, trace_zero=trace_zero)
    k = rng.randrange(S.order())
    assert rho(S.generator(), k * S.generator(), S.order(), Job()) == k


def test_a_logarithm_on_other_processes(rng):
    S = hecc.generate(genus=2, bits=38, seed=1)
    k = rng.randrange(S.order())
    with ProcessPoolExecutor(2) as executor:
        assert (k * S.generator()).log(S.generator(), executor=executor) == k


def test_rho_gives_up_outside_the_subgroup(rng):
    p = 4 * (l := 2**32 + 15) * 14 - 1
    while not gmpy2.is_prime(p):
        p += 4 * l
    E = EllipticCurve(GF(p, 2), [1, 0])  # the square of a cyclic group of order p + 1
    P, Q = ((p + 1) // l * E.random_element(rng) for _ in "PQ")
    assert rho(P, Q, l, Job()) is None
    assert rho(P, 12345 * P, l, Job()) == 12345
    S = hecc.Subgroup(P, l)
    assert (7 * P in S, Q in S) == (True, False)


def test_working_modulo_a_part_of_the_order(rng):
    E = EllipticCurve(GF(2**255 - 19), [0, 486662, 0, 1, 0])
    E.set_order(8 * (2**252 + 27742317777372353535851937790883648493))
    P = next(P for _ in itertools.count() if (P := E.random_element(rng)).order() == E.order())
    k = rng.getrandbits(250)
    assert (k * P).log(P, modulo=8) == k % 8
    assert 3 * P.divide(3) == P
    with pytest.raises(ValueError, match=r"would take about .* years.*modulo="):
        (k * P).log(P)
    for wrong in (16, 3, 0, -8):
        with pytest.raises(ValueError, match="must divide the order of the base"):
            P.log(P, modulo=wrong)
    with pytest.raises(ValueError, match="same group"):
        P.log(EllipticCurve(GF(23), [1, 1])(9, 7))


@pytest.mark.parametrize("width", [0, 7, 8, 9, 100, 5000, 10**6])
@pytest.mark.parametrize(
    "f", ["x^5 + 7", "x^4 + x + 1", "x^6 + 2x^5 + 3x^4 + x + 9", "-x^6 + x^5 + 4x^4 + 1"]
)
def test_steps_reach_both_ends_and_nothing_beyond(f, width, rng):
    D = HyperellipticCurve(f, field=GF(2**61 - 1)).jacobian().random_element(rng)
    for k in (-1, 0, 1, width // 2, width - 1, width, width + 1):
        assert steps.solve(D, (k + 50) * D, 50, 50 + width, Job()) == (
            k + 50 if 0 <= k <= width else None
        )


def test_steps_survive_false_hits_and_many_tasks(monkeypatch, rng):
    monkeypatch.setattr(steps, "_SECONDS_PER_TASK", 1e-6)
    monkeypatch.setattr(steps, "_MAX_BABY_STEPS", 20)
    J = random_jacobian(23, 2, rng)
    for D in (J.random_element(rng) for _ in range(20)):
        k = rng.randrange(3000)
        assert (steps.solve(D, k * D, 0, 3000, Job()) - k) % D.order() == 0


def test_primes_too_large_for_one_call_of_gmp(monkeypatch):
    monkeypatch.setattr(_primes, "_QUICKLY_TESTED_BITS", 0)
    liar = 3825123056546413051  # a strong pseudoprime to every prime base up to 31
    numbers = [liar, -(2**61 - 1), 2**64 - 2**32 + 1, *range(2**40, 2**40 + 300)]
    assert [*map(_primes.is_prime, numbers)] == [*map(sympy.isprime, numbers)]


def test_bounds_far_apart_in_a_group_of_small_order(rng):
    """The kangaroos then find the order, or two logarithms that differ by a multiple of it."""
    for p in (2**34 - 41, 2**38 - 45):
        P, low = EllipticCurve(GF(p), [2, 3]).random_element(rng), 2**50
        Q = rng.getrandbits(30) * P
        k = Q.log(P, bounds=(low, low + 2**40))
        assert (low <= k <= low + 2**40, k * P) == (True, Q)
