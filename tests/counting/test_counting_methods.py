"""The Cartier-Manin matrix, quotient curves and recognition, each against plain counting."""

import itertools
import math

import gmpy2
import pytest
import sympy

from hecc import GF, EllipticCurve, HyperellipticCurve, Poly, named_curve, polygen
from hecc._runtime.jobs import Job
from hecc.counting import cartier, frobenius, matrix_products, pari, supersingular, weil
from hecc.counting.cm import by_complex_multiplication
from hecc.counting.quotients import quotients
from hecc.logarithms import factoring
from support.curves import disguised, oracle, pair, random_curve, random_poly


def counted(curve):
    return frobenius._by_counting(curve._record.model, [], Job())


def prime_of_form(step, start):
    return next(p for p in itertools.count(start * step - 1, step) if gmpy2.is_prime(p))


@pytest.mark.parametrize("p", [3, 5, 13, 17, 31, 37, 257, 1021])
@pytest.mark.parametrize("degree", [3, 4, 7, 10, 62, 63])
def test_points_over_small_primes_against_legendre_symbols(p, degree, rng):
    C = random_curve(GF(p), degree, rng)
    f, h = C.hyperelliptic_polynomials()
    affine = sum(1 + gmpy2.legendre(int(h(x) ** 2 + 4 * f(x)), p) for x in range(p))
    assert C.count_points() == [affine + len(C.points_at_infinity())]


@pytest.mark.parametrize("p", [3, 5, 7, 257, 65521])
def test_the_table_of_inverses(p):
    F = GF(p)
    for a in {*range(1, min(p, 300)), *range(1, p, 97), p // 2, p // 2 + 1, p - 1}:
        assert ~F(a) == pow(a, -1, p)


@pytest.mark.parametrize("p", [1009, 2**31 - 1, 2**50 - 27])
@pytest.mark.parametrize("count", [17, 48, 191, 1000])
def test_matrix_products_against_one_by_one(p, count, rng, monkeypatch):
    monkeypatch.setattr(matrix_products, "_BLOCK", 20)
    monkeypatch.setattr(matrix_products, "_WIDEST", 8)
    A, B = ([[rng.choice([p - 1, rng.randrange(p)]) for _ in "ab"] for _ in "ab"] for _ in "AB")
    expected = [[1, 0], [0, 1]]
    for k in range(1, count + 1):
        expected = [
            [sum((A[i][m] + k * B[i][m]) * expected[m][j] for m in (0, 1)) % p for j in (0, 1)]
            for i in (0, 1)
        ]
    assert matrix_products.linear_product(A, B, count, p, Job()) == expected


@pytest.mark.parametrize("q", [101, 1013, 103**2, 149**3])
@pytest.mark.parametrize("degree", [3, 4, 5, 6, 8])
def test_the_recurrence_against_the_whole_power(q, degree, rng):
    F, g = GF(q), (degree - 1) // 2
    p, x = F.characteristic(), polygen(F)
    for f in (x * (x - 1) * random_poly(F, degree - 1, rng), x**degree + F.gen()):
        if f.degree() == degree and f.gcd(f.derivative()) == 1:
            power, places = f ** (p // 2), range(1, g + 1)
            expected = [[power[i * p - j] for j in places] for i in places]
            assert cartier._by_recurrence(f, g, Job()) == expected == cartier._by_power(f, g)


@pytest.mark.parametrize(("p", "degree"), [(67, 5), (257, 6), (149, 7), (151, 8)])
def test_searching_with_the_cartier_matrix(p, degree, rng):
    for _ in range(4 if degree < 7 else 1):
        C = random_curve(GF(p), degree, rng)
        assert frobenius._by_searching(C._record.model, None, True, Job()) == counted(C)


@pytest.mark.parametrize(("q", "genus"), [(31, 2), (29, 2), (25, 2), (27, 2), (23, 3), (11, 4)])
def test_quotients_against_counting(q, genus, rng):
    """x -> s/x is an involution, whose fixed points are rational only if s is a square."""
    F, x, done = GF(q), polygen(GF(q)), 0
    while done < 8:
        s, G = F.random_element(rng), random_poly(F, genus + 2, rng)
        f = sum(c * (x * x + s) ** k * x ** (genus + 1 - k) for k, c in enumerate(G))
        f = G(x * x) if done % 4 == 0 else f
        if f and f.degree() > 2 * genus and f.gcd(f.derivative()) == 1 and s:
            C, done = disguised(f, genus, rng) if done % 3 else HyperellipticCurve(f), done + 1
            (plan,) = frobenius._quotient_routes(C._record.model)
            assert plan.run(Job()) == counted(C)


def test_a_random_curve_has_no_quotients(rng):
    assert quotients(random_curve(GF(2**61 - 1), 6, rng)._record.model) == []


@pytest.mark.parametrize(
    ("shape", "sizes"),
    [
        ((3, 0), [11**2, 13**2, 11**3, 13**3]),
        ((3, 1), [11**2, 13**2, 11**3]),
        ((5, 0), [11**2, 13**2, 17**2, 19**2]),
        ((5, 1), [17**2, 23**2]),
        ((7, 0), [11**2]),
    ],
)
def test_the_recipes_over_extensions(shape, sizes, rng):
    for F in map(GF, sizes):
        x, answered = polygen(F), 0
        for _ in range(1 if shape[0] == 7 else 6):
            C = HyperellipticCurve(x ** shape[0] + (F.random_element(rng) or 1) * x ** shape[1])
            if P := by_complex_multiplication(C._record.model):
                assert counted(C) == P
                answered += 1
        assert answered or shape[0] == 7


def test_x7_plus_b_where_every_b_is_a_seventh_power(rng):
    F = GF(17, 2)
    x, elements = polygen(F), [*map(F.from_integer, range(1, 40))]
    for b in {b.is_square(): b for b in elements}.values():
        C = HyperellipticCurve(x**7 + b)
        P, group = by_complex_multiplication(C._record.model), oracle(C.jacobian())
        D = pair(C.jacobian().random_element(rng))
        assert group.mul(sum(P), D) == group.zero != group.mul(sum(weil.twisted(P)), D)


def test_the_cartier_matrix_of_an_elliptic_curve_over_a_large_prime_field():
    S = named_curve("P-256")
    trace = S.group.base_ring().order() + 1 - S.order()
    assert S.group.cartier_matrix() == [[trace]]


@pytest.mark.parametrize("residue", [1, 2, 3, 4])
def test_x5_plus_b_over_a_large_quadratic_field(residue, rng):
    F = GF(next(p for p in itertools.count(5 * 2**100 + residue, 5) if gmpy2.is_prime(p)), 2)
    C = HyperellipticCurve(polygen(F) ** 5 + F.random_element(rng))
    assert not C.jacobian().order(time_limit=5) * C.jacobian().random_element(rng)
    assert C.is_supersingular() == (residue != 1)


def test_a_supersingular_curve_over_a_field_of_868_bits():
    """Steps along 2-isogenies, by Vélu's formulae, lead away from the prime field."""
    p = 2**216 * 3**137 - 1
    x = polygen(F := GF(p, 2))
    a, b = F(6), F(1)
    for _ in range(6):
        root = (x * x + a * x + b).roots()[1][0]
        a, b = 3 * root + a, 2 * root * root + a * root
        a, b = -2 * a, a * a - 4 * b
    E = EllipticCurve(F, [0, a, 0, b, 0])
    assert E.j_invariant().frobenius() != E.j_invariant()
    assert (E.order(time_limit=5), E.invariants()) == ((p + 1) ** 2, [p + 1, p + 1])
    assert (E.is_supersingular(), E.p_rank(), E.a_number()) == (True, 0, 1)


@pytest.mark.parametrize("f", ["x^3 + t", "x^3 + t x", "x^3 + 1", "x^3 + t^2", "x^3 + t^3"])
def test_recognition_of_each_supersingular_trace(f):
    C = HyperellipticCurve(f, field=GF(71, 2))
    assert supersingular.by_recognition(C._record.model) == counted(C)


@pytest.mark.parametrize("f", ["x^5 + 1", "x^6 + 1", "x^6 + 2", "x^5 + x", "x^5 + 3x + 1"])
def test_recognition_in_genus_2_is_never_wrong(f):
    answers = 0
    for p in (4099, 4127, 4133):
        model = HyperellipticCurve(f, field=GF(p))._record.model
        if P := supersingular.by_recognition(model):
            assert frobenius._by_searching(model, None, True, Job()) == P
            answers += 1
    assert bool(answers) == (f != "x^5 + 3x + 1")


@pytest.mark.parametrize(
    ("q", "degree"), [(3, 8), (3, 12), (5, 6), (9, 6), (7, 9), (101, 4), (27, 4)]
)
def test_pari_against_counting(q, degree, rng):
    pytest.importorskip("cypari2")
    for _ in range(4):
        C = random_curve(GF(q), degree, rng)
        assert pari.polynomial_with_pari(C._record.model, Job()) == counted(C)


@pytest.mark.parametrize(("q", "degree"), [(2, 7), (3, 5), (3, 7), (4, 5), (5, 6), (9, 3), (8, 4)])
def test_ranks_and_counts_against_the_frobenius_polynomial(q, degree, rng):
    """A curve is supersingular if over some extension the polynomial is a power of T - q^(k/2)."""
    T = sympy.Symbol("T")
    for _ in range(6):
        C = random_curve(F := GF(q), degree, rng)
        facts, g, p = (C.is_supersingular(), C.p_rank()), C.genus(), F.characteristic()
        counts, P = C.count_points(g - 1 or 1), counted(C)
        power = sympy.Poly(T**5040, T).rem(sympy.Poly(P[::-1], T).sqf_part()) if not facts[1] else 0
        assert facts == (power == q**2520, g - min(i for i in range(g + 1) if P[g + i] % p))
        assert C.count_points(3)[: len(counts)] == counts
        assert C.count_points(2)[1] == len(C.change_ring(GF(q * q)).points())
        assert counted(C.quadratic_twist()) == [c * (-1) ** i for i, c in enumerate(P)]


def test_pari_is_not_held_up_by_slow_arithmetic(monkeypatch):
    """In a large field of characteristic 3, one multiplication takes longer than PARI's count."""
    pytest.importorskip("cypari2")
    E = EllipticCurve(F := GF(3, 100), [0, 1, 0, 0, F.gen()])
    with monkeypatch.context() as patch:
        for module, name in ((frobenius, "by_recognition"), (pari, "fastest_group")):
            patch.setattr(module, name, lambda _: pytest.fail("it multiplied"))
        order = E.order()
    assert not order * E.random_element()


def test_a_wrong_count_from_pari_is_caught(monkeypatch):
    monkeypatch.setattr(pari, "count_with_pari", lambda *_, **__: 2**61 + 12345)
    with pytest.raises(RuntimeError, match="does not fit the curve"):
        pari.polynomial_with_pari(EllipticCurve(GF(2**61 - 1), [3, 1])._record.model, Job())


def test_recognition_follows_a_search_that_gave_up(monkeypatch):
    """The search looks quick here, but no element has an order above p + 1."""
    monkeypatch.setattr(frobenius, "has_extra", lambda _: False)
    monkeypatch.setattr(frobenius, "_NOT_WORTH_A_SHORTCUT", math.inf)
    monkeypatch.setattr(frobenius, "_by_counting", lambda *_: pytest.fail("it counted"))
    x = polygen(F := GF(359, 2))
    J = HyperellipticCurve((x + F.gen()) ** 5 + 1).jacobian()
    assert J.invariants() == [360] * 4


def test_facts_in_a_large_characteristic():
    E = EllipticCurve(GF(2**521 - 1), [1, 7])
    assert (E.is_supersingular(), E.p_rank(), E.a_number()) == (False, 1, 0)
    C = HyperellipticCurve("x^5 + 3x + 1", field=GF(2**127 - 1))
    assert not C.is_supersingular()
    with pytest.raises(ValueError, match=r"no method for the Cartier matrix.*50 bits"):
        C.cartier_matrix()
    C = HyperellipticCurve("x^5 + 1", field=GF(prime_of_form(10, 2**90)))
    assert (C.is_supersingular(), C.p_rank(), C.a_number()) == (True, 0, 2)
    with pytest.raises(ValueError, match=r"Cartier matrix would take about"):
        HyperellipticCurve("x^5 + 3x + 1", field=GF(2**48 - 59)).cartier_matrix(time_limit=10)


@pytest.mark.parametrize("n", [0, -1, 10**9])
def test_count_points_refuses_a_bad_degree(n):
    with pytest.raises(ValueError, match="n must be from 1 to"):
        HyperellipticCurve(Poly("x^5 + 1", GF(7))).count_points(n)


@pytest.mark.parametrize(
    "powers", [{20: 1, 30: 1}, {64: 1, 72: 1}, {70: 3}, {3: 2, 30: 2, 31: 1, 300: 1}]
)
def test_factoring(powers):
    expected = {int(gmpy2.next_prime(3 << bits - 2)): e for bits, e in powers.items()}
    assert factoring.factorise(math.prod(p**e for p, e in expected.items())) == expected
