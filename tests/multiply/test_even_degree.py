"""Split and inert models."""

import itertools
from collections import Counter

import pytest

from hecc import GF, HyperellipticCurve, Poly, polygen
from support import vectors
from support.curves import oracle, pair, poly, random_jacobian, random_poly

CURVES = vectors.load("even_degree")


def every_class(J):
    field, g = J.base_ring(), J._model.weight
    lowers = (c for d in range(g + 1) for c in itertools.product(range(field.order()), repeat=d))
    return [D for lower in lowers for D in J.lift_u(poly(field, (*lower, 1)), all=True)]


def random_curve(field, genus, rng):
    while True:
        f, h = random_poly(field, 2 * genus + 3, rng), random_poly(field, genus + 2, rng)
        try:
            C = HyperellipticCurve(f, h)
        except ValueError:
            continue
        if C.genus() == genus and len(C.points_at_infinity()) != 1:
            return C


@pytest.mark.parametrize("entry", CURVES, ids=lambda entry: entry["name"])
def test_the_listed_order(entry, rng):
    C, order = vectors.curve(entry), int(entry["order"], 16)
    assert bool(C.points_at_infinity()) == ("non-square" not in entry["name"])
    J = C.jacobian()
    for strategy in rng.sample(J.strategies(), 8):
        D = J.random_element(rng)
        assert (D.mul(order, strategy), D.mul(order - 1, strategy, tripling="direct")) == (
            J.zero(),
            -D,
        )
    if C.base_ring().order() ** C.genus() < 130:
        classes = set(every_class(J))
        assert len(classes) == order
        if order < 40:
            assert {J.random_element(rng) for _ in range(14 * order)} == classes


@pytest.mark.parametrize("q", [2, 3, 4, 7, 2**9, 2**61 - 1])
@pytest.mark.parametrize("genus", [1, 2, 3, 4, 7])
@pytest.mark.slow
def test_a_split_model_agrees_with_an_isomorphic_odd_one(q, genus, rng):
    """x -> 1/x takes the odd model's infinity to a ramified point W, and x = 0 to infinity."""
    while True:
        odd = random_jacobian(q, genus, rng)
        f, h = odd.curve().hyperelliptic_polynomials()
        if len(odd.curve().lift_x(0, all=True)) == 2:
            break
    field, R = odd.base_ring(), oracle(odd)

    def reverse(p, degree):
        return Poly([p[degree - i] for i in range(degree + 1)], field)

    C = HyperellipticCurve(reverse(f, 2 * genus + 2), reverse(h, genus + 1))
    J, x = C.jacobian(), polygen(field)

    def to_odd(D):
        u, v = D.uv()
        plus, minus = (odd(odd.curve()(0, P._xyz[1])) for P in C.points_at_infinity())
        at_infinity = (D.n - (genus + 1) // 2) * plus + (
            genus - u.degree() - D.n - genus // 2
        ) * minus
        u = u // u.gcd(x)  # W is the odd model's base point
        return odd(reverse(u, u.degree()).monic(), reverse(v, genus + 1)) + at_infinity

    small = [J(P) for P in [*C.points_at_infinity(), C(0, 0), *C.lift_x(1, all=True)]]
    elements = [*small, *(J.random_element(rng) for _ in range(4)), genus * small[1]]
    for a in elements:
        assert pair(to_odd(-a)) == R.neg(pair(to_odd(a)))
        assert pair(to_odd(a.mul(3, method="double-base", tripling="direct"))) == R.mul(
            3, pair(to_odd(a))
        )
        assert J(*a.uv(), a.n) == a
    for a, b in itertools.combinations_with_replacement(elements, 2):
        assert to_odd(a + b) == to_odd(a) + to_odd(b)
        assert (a == b) == (to_odd(a) == to_odd(b))


@pytest.mark.parametrize(("q", "genus"), [(2, 2), (4, 2), (2, 3), (2, 4), (3, 1), (3, 2)])
@pytest.mark.parametrize("case", range(4))
def test_the_forms_make_up_a_group(q, genus, case, rng):
    J = random_curve(GF(q), genus, rng).jacobian()
    classes = every_class(J)
    classes = [*set(classes)] if J._model.has_pencils else classes  # a pencil has many pairs
    assert len(set(classes)) == len(classes) == J.order()
    assert all((len(classes) * D).is_zero() for D in classes)
    assert {classes[-1] + D for D in classes} == set(classes)
    if genus == 1:
        C = J.curve()
        points = [*C.points_at_infinity(), *(P for x in range(q) for P in C.lift_x(x, all=True))]
        assert sorted(repr(J(P, points[0])) for P in points) == sorted(map(repr, classes))


@pytest.mark.parametrize("text", ["x^6 + x + 2", "2x^6 + x + 1"], ids=["split", "inert"])
def test_random_elements_are_uniform(text, rng):
    J = HyperellipticCurve(text, field=GF(3)).jacobian()
    classes, each = every_class(J), 60
    counts = Counter(J.random_element(rng) for _ in range(each * len(classes)))
    assert (
        sum((counts[D] - each) ** 2 / each for D in classes)
        < len(classes) + 6 * (2 * len(classes)) ** 0.5
    )


@pytest.mark.parametrize(("q", "genus"), [(2, 8), (3, 8), (101, 10), (2**8, 9)])
@pytest.mark.parametrize("case", range(3))
def test_high_genus(q, genus, case, rng):
    J = random_curve(GF(q), genus, rng).jacobian()
    a, b, c = (J.random_element(rng) for _ in range(3))
    assert (a + b) + c == a + (b + c)
    assert a + b - a == b == J(*b._form())


def test_a_ramified_model_of_even_degree_in_characteristic_2(rng):
    x = polygen(GF(16))
    f, h, shift = x**5 + x**2 + 1, x, GF(16).gen() * x**3
    moved = HyperellipticCurve(f + shift * (shift + h), h).jacobian()
    u, v = (D := HyperellipticCurve(f, h).jacobian().random_element(rng)).uv()
    assert (11 * moved(u, v + shift)).uv() == ((11 * D).u, ((11 * D).v + shift) % (11 * D).u)


def from_case(J, entry):
    return J(entry["u"], entry["v"], entry["inf_plus"] + (J.curve().genus() + 1) // 2)


def case_of(name):
    given, expected = vectors.edge_case(name)
    return HyperellipticCurve(given["f"], field=GF(given["field"]["p"])).jacobian(), given, expected


def test_a_sum_comes_out_reduced():
    J, given, expected = case_of("even degree: a sum must come out reduced")
    assert from_case(J, given["A"]) + from_case(J, given["B"]) == from_case(J, expected["sum"])
    assert J(given["A"]["u"], given["A"]["v"]) == from_case(J, given["A"])


def test_u_and_v_alone_cannot_name_every_class():
    J, given, expected = case_of("even degree: (u, v) alone cannot name every class")
    D = from_case(J, given["D"])
    multiples = {k * D for k in range(expected["order_of_D"])}
    assert multiples == set(every_class(J))
    assert (len(multiples), len({E.uv() for E in multiples})) == (
        expected["jacobian_order"],
        expected["distinct_uv_pairs"],
    )
    assert from_case(J, expected["five_D"]) == 5 * D
    assert (D, repr(D), repr(J.zero())) == (
        J(*J.curve().points_at_infinity()),
        "(1, 0, n=2)",
        "(1, 0, n=1)",
    )


def test_a_point_less_itself_in_genus_3():
    J, given, expected = case_of("split genus 3: P - P is zero")
    for P in map(J.curve(), given["P"]):
        assert J(P, P) == J(P) - J(P) == from_case(J, expected["P_minus_P"]) == J.zero()
    D, order = from_case(J, given["D"]), expected["order_of_D"]
    assert [bool(k * D) for k in (order, order // 2, order // 29, order // 2251)] == [
        False,
        True,
        True,
        True,
    ]


def test_a_non_monic_sextic():
    J, given, expected = case_of("a discrete logarithm on a non-monic sextic")
    assert expected["log"] * from_case(J, given["D"]) == from_case(J, given["Q"])


def test_orders_over_tiny_fields():
    given, expected = vectors.edge_case("L-polynomials over tiny fields")
    for curve, answer in zip(given["cases"], expected["cases"], strict=True):
        J = HyperellipticCurve(curve["f"], field=GF(curve["field"]["p"])).jacobian()
        assert len(every_class(J)) == answer["jacobian_order"]


def test_lift_x_in_characteristic_2():
    given, expected = vectors.edge_case("lift_x in characteristic 2")
    field = GF(2, given["field"]["degree"], given["field"]["modulus"])
    C = HyperellipticCurve(given["f"], given["h"], field=field)
    assert [P.y.to_integer() for P in C.lift_x(given["x"], all=True)] == expected["y"]


def test_differences_of_points_on_an_inert_model():
    C = HyperellipticCurve("2x^6 + x + 1", field=GF(11))
    J, points = C.jacobian(), [P for x in range(11) for P in C.lift_x(x, all=True)]
    assert len(points) > 4
    for P, Q, S in itertools.product(points[:6], repeat=3):
        assert J(P, Q) + J(Q, S) == J(P, S)
        assert J(P, Q).is_zero() == (P == Q)


SPLIT, INERT, ODD = (
    HyperellipticCurve(f, field=GF(7)) for f in ("x^6 + x + 1", "3x^6 + 1", "x^5 + 1")
)


@pytest.mark.parametrize(
    ("action", "error", "message"),
    [
        (lambda: SPLIT.jacobian()("x", 1), ValueError, r"J\(u, v, n\)"),
        (lambda: SPLIT.jacobian()("x", 1, 2), ValueError, "from 0 to 1"),
        (lambda: SPLIT.jacobian()("x", 1, 0.0), TypeError, "n must be"),
        (lambda: SPLIT(0, 1, 0), ValueError, r"\(1, 6, 0\)"),
        (lambda: SPLIT.jacobian().zero().mul(2, coordinates="nucomp"), ValueError, "coordinates"),
        (lambda: SPLIT.jacobian().reduce(1, 0, "fast"), ValueError, "algorithm"),
        (lambda: INERT.jacobian()("x", 1), ValueError, "even"),
        (lambda: INERT.jacobian()(INERT(0, 1)), ValueError, r"J\(P, Q\)"),
        (lambda: ODD.jacobian()(1, 0, 1), ValueError, "split"),
        (lambda: ODD.jacobian().zero().n, AttributeError, "split"),
    ],
)
def test_bad_input(action, error, message):
    with pytest.raises(error, match=message):
        action()
