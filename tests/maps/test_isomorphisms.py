"""Maps between curves, against searches by brute force."""

import pickle
from collections import Counter
from itertools import combinations, count, product

import pytest
import sympy

from hecc import GF, EdwardsCurve, EllipticCurve, HyperellipticCurve, Poly, Subgroup, polygen
from hecc._runtime.extras import has_extra
from hecc._runtime.jobs import current_job
from hecc.counting.frobenius import _quotient_routes


def elements(field):
    return [*map(field.from_integer, range(field.order()))]


def drawn(field, length, rng):
    return Poly([field.random_element(rng) for _ in range(length)], field)


def random_curve(field, genus, rng, h_length=None, suits=lambda C: True):
    while True:
        f = drawn(field, 2 * genus + rng.choice((2, 3, 3)), rng)
        try:
            C = HyperellipticCurve(f, drawn(field, h_length or genus + 2, rng), genus=genus)
        except ValueError:
            continue
        if suits(C):
            return C


def substituted(form, degree, a, b, c, d):
    above, below = Poly([b, a]), Poly([d, c])
    return sum(form[i] * above**i * below ** (degree - i) for i in range(degree + 1))


def disguised(C, rng):
    (f, h), field, g = C.hyperelliptic_polynomials(), C.base_ring(), C.genus()
    while True:
        a, b, c, d, e = (field.random_element(rng) for _ in range(5))
        if e and a * d != b * c:
            break
    t = drawn(field, g + 2, rng)
    f, h = e * e * f + e * h * t - t * t, e * h - 2 * t
    return HyperellipticCurve(
        substituted(f, 2 * g + 2, a, b, c, d), substituted(h, g + 1, a, b, c, d)
    )


def count_by_search(C, other):
    """Tries every matrix, every e, and in characteristic 2 every t."""
    (f, h), (F, H) = C.hyperelliptic_polynomials(), other.hyperelliptic_polynomials()
    field, g, total = C.base_ring(), C.genus(), 0
    K = elements(field)
    shifts = [Poly([*t], field) for t in product(K, repeat=g + 2)] if field.order() % 2 == 0 else []
    for a, b, c, d in product(K, repeat=4):
        if a * d != b * c and (a or b) == 1:
            F2, H2 = substituted(F, 2 * g + 2, a, b, c, d), substituted(H, g + 1, a, b, c, d)
            for e in (
                K[1:] if shifts or (H2 * H2 + 4 * F2).monic() == (h * h + 4 * f).monic() else ()
            ):
                ts = (shifts if e * h == H2 else []) if shifts else [(e * h - H2) / 2]
                total += sum(e * e * f + e * h * t - t * t == F2 for t in ts)
    return total


@pytest.mark.parametrize(
    ("q", "genus"),
    [
        (2, 2),
        (2, 3),
        (2, 4),
        (4, 2),
        (3, 2),
        (3, 3),
        (5, 2),
        (5, 4),
        (7, 2),
        pytest.param(9, 2, marks=pytest.mark.slow),
    ],
)
def test_they_agree_with_a_search_through_all_matrices(q, genus, rng):
    field, x = GF(q), polygen(GF(q))
    curves = [
        random_curve(field, genus, rng, 1 + i % (genus + 2)) for i in range(max(60 // q**2, 2))
    ]
    for f in (x ** (2 * genus + 2) - 1, x ** (2 * genus + 1) - x) if q % 2 else ():
        curves += [HyperellipticCurve(f)] if f.discriminant() else []
    for C in curves:
        assert len(set(C.automorphisms())) == count_by_search(C, C)
        assert C.is_isomorphic(disguised(C, rng))
        for other in (disguised(C.quadratic_twist(), rng), rng.choice(curves)):
            assert C.is_isomorphic(other) == bool(count_by_search(C, other))


def kind_of(C):
    return len(C.points_at_infinity())


@pytest.mark.parametrize(
    ("q", "genus"), [(5, 1), (4, 1), (3, 1), (5, 2), (4, 2), (3, 3), (2, 3), (2, 4)]
)
def test_maps_are_homomorphisms_between_all_kinds_of_model(q, genus, rng):
    def has_every_kind(C):
        return (
            C.jacobian().order() % 2 == 0
            and len({kind_of(disguised(C, rng)) for _ in range(20)}) == 3
        )

    C = random_curve(GF(q), genus, rng, suits=has_every_kind)
    models = {}
    while len(models) < 3:
        other = disguised(C, rng)
        models[kind_of(other)] = other
    for first, second in product(models.values(), repeat=2):
        phi, J, K = first.isomorphism_to(second, 1), first.jacobian(), second.jacobian()
        images = {D: phi(D) for D in J}
        assert set(images.values()) == set(K)
        assert all(images[D + E] == images[D] + images[E] for D in J for E in J.gens())
        assert all((~phi)(image) == D for D, image in images.items())
        assert {*map(phi, first.points())} == {*second.points()}
        assert all(images[J(P, Q)] == K(phi(P), phi(Q)) for P, Q in combinations(first.points(), 2))
        psi = second.isomorphism_to(C)
        assert all((psi * phi)(D) == psi(image) for D, image in images.items())
        assert ~phi * phi == first.automorphisms()[0]
        assert pickle.loads(pickle.dumps(psi * phi)) == psi * phi


@pytest.mark.parametrize("q", [2, 3, 4, 9, 13])
def test_a_quartic_has_a_weierstrass_model(q, rng):
    for _ in range(8):
        C = random_curve(GF(q), 1, rng)
        E, J = C.weierstrass_model(), C.jacobian()
        phi = C.isomorphism_to(E)
        assert {*map(phi, C.points())} == {*map(phi, J)} == {*E}
        assert all(phi(J(P, Q)) == phi(P) - phi(Q) for P, Q in combinations(C.points(), 2))
        assert all((~phi)(phi(P)) == P for P in C.points())


@pytest.mark.parametrize(
    ("field", "genus"),
    [(GF(2**255 - 19), 2), (GF(2**61 - 1), 20), (GF(3, 41), 2), (GF(2, 41), 3)],
    ids=str,
)
def test_large_fields(field, genus, rng):
    for h_length in (1, 2, genus + 2):
        C = random_curve(field, genus, rng, h_length)
        phi = C.isomorphism_to(disguised(C, rng))
        D, E = (C.jacobian().random_element(rng) for _ in range(2))
        assert phi(D + E) == phi(D) + phi(E) != 0
        assert not C.is_isomorphic(C.quadratic_twist())


def test_the_public_cases():
    def curve(f):
        return HyperellipticCurve(f, field=GF(103))

    assert curve([7, 76, 38, 71, 28, 1]).is_isomorphic(curve([25, 91, 14, 17, 96, 32, 9]))
    assert not curve([7, 76, 38, 71, 28, 1]).is_isomorphic(curve([75, 67, 42, 51, 82, 96, 27]))
    C = HyperellipticCurve.from_igusa_clebsch((0, 37, 51, 29), GF(211))
    assert C.absolute_invariants() == (0, GF(211)(37) ** 5 / 29**2, GF(211)(37) * 51 / 29)
    if has_extra("pari"):
        J = HyperellipticCurve("x^5 + 3x^3 + 5x", field=GF(2**64 - 59)).jacobian()
        assert J.order() == 340282367108180819923942859175667902736


@pytest.mark.parametrize("q", [2, 3, 4, 5, 7, 8, 9, 11, 13])
def test_twists_give_each_class_once(q):
    """Each class counts as one over its automorphisms, and those of one j add up to 1."""
    for j in elements(GF(q)):
        E = EllipticCurve(GF(q), j=j)
        twists = E.twists()
        assert (twists[0], {twist.j_invariant() for twist in twists}) == (E, {j})
        assert not any(a.is_isomorphic(b) for a, b in combinations(twists, 2))
        assert sum(sympy.Rational(1, len(twist.automorphisms())) for twist in twists) == 1
        for phi in E.automorphisms():
            assert all(phi(P + Q) == phi(P) + phi(Q) for P in E for Q in E.gens())
    assert len(EdwardsCurve(GF(13), 1, 2).twists()) in (2, 4, 6)


def test_every_point_of_the_moduli_space_comes_back():
    field, found = GF(7), {}
    for invariants in product(range(7), range(7), range(7), (1, 2, 3, 4, 5, 6)):
        I2, I4, I6, I10 = invariants
        point = min((I2 * s % 7, I4 * s**2 % 7, I6 * s**3 % 7, I10 * s**5 % 7) for s in range(1, 7))
        if point == invariants:
            C = HyperellipticCurve.from_igusa_clebsch(invariants, field)
            assert HyperellipticCurve.from_igusa_clebsch(invariants, field) == C
            own, weights = C.igusa_clebsch_invariants(), (1, 2, 3, 5)
            for (a, b, m), (c, d, n) in combinations(zip(own, invariants, weights, strict=True), 2):
                assert a**n * d**m == c**m * b**n
            assert [*map(bool, own)] == [*map(bool, invariants)]
            found[C.absolute_invariants()] = C
    assert len(found) == 7**3


def test_other_models(rng):
    x = polygen(GF(73))
    C = disguised(HyperellipticCurve(x * (x - 1) * (x - 2) * (x - 3) * (x - 5)), rng)
    f, h = C.rosenhain_model().hyperelliptic_polynomials()
    assert (f.degree(), f[5], f(0), f(1), len(f.roots()), h) == (5, 1, 0, 0, 5, 0)
    assert not C.simplified_model().hyperelliptic_polynomials()[1]
    assert all(map(C.is_isomorphic, (C.rosenhain_model(), C.simplified_model())))
    for field in (GF(73), GF(8)):
        odd = random_curve(field, 3, rng, suits=lambda C: kind_of(C) == 1)
        f, h = (model := disguised(odd, rng).odd_degree_model()).hyperelliptic_polynomials()
        assert (f.degree(), f[7], h.degree() <= 3, model.is_isomorphic(odd)) == (7, 1, True, True)


x7 = polygen(GF(7))
SEXTIC = HyperellipticCurve(x7**6 + 2)
BAD = {
    "one field": lambda: SEXTIC.is_isomorphic(SEXTIC.change_ring(GF(49))),
    "not isomorphic": lambda: SEXTIC.isomorphism_to(EllipticCurve(GF(7), j=1)),
    "I10 is 0": lambda: HyperellipticCurve.from_igusa_clebsch((1, 2, 3, 7), GF(7)),
    "above 5": lambda: HyperellipticCurve.from_igusa_clebsch((1, 2, 3, 4), GF(25)),
    "must be .I2": lambda: HyperellipticCurve.from_igusa_clebsch(count(), GF(7)),
    "none of its Weierstrass points": SEXTIC.odd_degree_model,
    "only 0 of its 6": SEXTIC.rosenhain_model,
    "only its quadratic twist": HyperellipticCurve(
        "5x(x-1)(x-2)(x-3)(x-4)", field=GF(73)
    ).rosenhain_model,
    "h must stay": HyperellipticCurve("x^5", "1", field=GF(2)).simplified_model,
    "genus 1 and not 2": lambda: HyperellipticCurve([1, 1, 0, 1, 0, 7], field=GF(7), genus=2),
    "must lead to the domain": lambda: (
        SEXTIC.automorphisms()[0] * EllipticCurve(GF(7), j=1).automorphisms()[0]
    ),
    "must be on": lambda: SEXTIC.automorphisms()[0](HyperellipticCurve(x7**5 + 1)(0, 1)),
}


@pytest.mark.parametrize("message", BAD)
def test_bad_input_gets_its_reason(message):
    with pytest.raises(ValueError, match=message):
        BAD[message]()


@pytest.mark.parametrize("p", [3, 5, 101])
def test_resultants_and_discriminants(p, rng):
    s = sympy.Symbol("s")
    for lengths in product(range(1, 8), repeat=2):
        a, b = ([rng.randrange(p) for _ in range(n - 1)] + [rng.randrange(1, p)] for n in lengths)
        rows = [
            [0] * i + c[::-1] + [0] * (len(d) - 2 - i)
            for c, d in ((a, b), (b, a))
            for i in range(len(d) - 1)
        ]
        assert Poly(a, GF(p)).resultant(Poly(b, GF(p))) == sympy.Matrix(rows).det() % p
        if len(a) > 1:
            assert Poly(a, GF(p)).discriminant() == sympy.Poly(a[::-1], s).discriminant() % p
    assert Poly(0, GF(p)).resultant(1) == 0


def through_maps(C):
    return next(_quotient_routes(C._record.model)).run(current_job())


@pytest.mark.parametrize("q", [1009, 1013, 1019, 1039, 37**2])
def test_counting_curves_with_many_automorphisms(q, rng):
    field, x = GF(q), polygen(GF(q))
    for _ in range(8):
        a, b, c = (field.random_element(rng) or field(1) for _ in range(3))
        for f in (x**5 + a * x**3 + b * x, x**6 + a * x**3 + b):
            if f.discriminant():
                C = disguised(HyperellipticCurve(c * f), rng)
                assert through_maps(C) == C.frobenius_polynomial()


def test_counting_bielliptic_curves_in_characteristic_2(rng):
    field, kinds = GF(2, 7), Counter()
    x = polygen(field)
    for _ in range(12):
        l, b, c, n = (field.random_element(rng) or field(1) for _ in range(4))
        h = x * x + x + n
        C = disguised(HyperellipticCurve((l * x + c) * h * h + b * h, h), rng)
        assert through_maps(C) == C.frobenius_polynomial()
        kinds[l.trace()] += 1
    assert len(kinds) == 2


def test_security_knows_a_jacobian_that_splits(rng):
    """Over GF(p^3), index calculus on an elliptic factor beats every attack on the whole."""
    field, x = GF(2**10 - 3, 3), polygen(GF(2**10 - 3, 3))
    for _ in count():
        J = HyperellipticCurve(x**6 + field.random_element(rng) * x**2 + field.gen()).jacobian()
        if (prime := max(sympy.primefactors(J.order()))) > 2**27.5:
            break
    security = Subgroup(J.order() // prime * J.random_element(rng), prime).security()
    assert security.attack == "index calculus by decomposition, on a Jacobian that splits"
    assert security.bits == 13.3
    assert "a Jacobian that splits" not in security.unchecked
