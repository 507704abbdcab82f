"""What hecc prints is read back, and what Sage prints names the class that Sage means."""

import contextlib
import json
from functools import partial
from itertools import product

import pytest

import hecc
from hecc import (
    GF,
    EdwardsCurve,
    EllipticCurve,
    HyperellipticCurve,
    KummerSurface,
    MontgomeryCurve,
    Poly,
    Strategy,
    TraceZeroGroup,
)
from support.curves import random_curve
from support.data import FOLDER

SAGE = json.loads((FOLDER / "sage" / "printed.json").read_text())


def elements_of(field):
    return [*map(field.from_integer, range(field.order()))]


@pytest.mark.parametrize("order", [2, 7, 8, 9])
def test_every_field_element_and_small_polynomial(order):
    F = GF(order)
    assert [F(str(a)) for a in elements_of(F)] == elements_of(F)
    for coefficients in product(elements_of(F), repeat=2):
        f = Poly([*coefficients, coefficients[0]], F)
        assert Poly(str(f), F) == f


@pytest.mark.parametrize(
    ("equation", "order", "infinity"),
    [
        ("y^2 = x^3 + x + 3", 7, "ramified"),
        ("y^2 = x^5 + t", 9, "ramified"),
        ("y^2 + y = x^7 + x + t", 4, "ramified"),
        ("y^2 + x^3 y = 5x^6 + x^5 + 1", 7, "ramified"),
        ("y^2 = x^4 + x + t", 9, "split"),
        ("y^2 = x^6 + x + 1", 7, "split"),
        ("y^2 + (x^3 + 1)y = x^5 + t", 4, "split"),
        ("y^2 = x^8 + x + 2", 3, "split"),
        ("y^2 + (x^5 + x^2 + 1)y = x^9 + x", 2, "split"),
        ("y^2 = 3x^6 + x + 2", 7, "inert"),
        ("y^2 + (x^3 + x + 1)y = x^6 + x", 2, "inert"),
    ],
)
def test_every_divisor_and_point(equation, order, infinity):
    F = GF(order)
    C = HyperellipticCurve(equation, field=F)
    J = C.jacobian()
    assert len(C.points_at_infinity()) == ["inert", "ramified", "split"].index(infinity)
    divisors = [
        D
        for degree in range(C.genus() + 1)
        for lower in product(elements_of(F), repeat=degree)
        for D in J.lift_u(Poly([*lower, 1], F), all=True)
    ]
    assert len({*divisors}) == J.order()
    assert [J(str(D)) for D in divisors] == divisors
    points = C.points_at_infinity() + [P for a in elements_of(F) for P in C.lift_x(a, all=True)]
    assert [C(str(P)) for P in points] == points


@pytest.mark.parametrize("order", [7, 8, 9])
def test_every_point_of_an_elliptic_curve(order):
    E = EllipticCurve(GF(order), [1, 0, 0, 0, 1])
    points = [E.zero(), *(P for a in elements_of(GF(order)) for P in E.lift_x(a, all=True))]
    assert len(points) == E.order()
    assert [E(str(P)) for P in points] == points


@pytest.mark.parametrize(
    ("equation", "p", "n"),
    [("y^2 = x^3 + x + 3", 7, 3), ("y^2 + xy = x^3 + 1", 2, 5), ("y^2 = x^5 + 2x + 1", 3, 3)],
)
def test_every_trace_zero_element(equation, p, n, rng):
    T = TraceZeroGroup(HyperellipticCurve(equation, field=GF(p)), n)
    elements = {T.zero()}
    while len(elements) < T.order():
        D = T.random_element(rng)
        elements |= {other + D for other in elements}
    assert all(T(str(D)) == D for D in elements)


@pytest.mark.parametrize("case", SAGE, ids=lambda case: f"{case['q']}: {case['f']}, {case['h']}")
def test_what_sage_prints(case):
    F = GF(case["q"], modulus=case["modulus"])
    C = HyperellipticCurve(case["f"], case["h"], field=F)
    J = C.jacobian()
    assert {*map(C, case["infinity"])} == {*C.points_at_infinity()}
    for P, Q, difference in case["differences"]:
        assert J(difference) == J(C(P), C(Q))


def test_a_class_that_depends_on_sage_s_choice_of_a_square_root_is_refused():
    J = HyperellipticCurve("4x^6 + x + 1", field=GF(49)).jacobian()
    assert J("(1, 0 : 1)") == 0
    with pytest.raises(ValueError, match="does not say which point at infinity"):
        J("(x, 1 : 0)")
    assert -J("x", "-1", 0) == J("x", "1", 1)  # the way out that the message gives


def values_with_readers(F, rng):
    """Random values of each type whose text is its value, with the call that reads them."""
    a, b = (F.from_integer(rng.randrange(1, F.order())) for _ in "ab")
    yield from ((F, GF), (a, F), (Poly([a, 0, b]), partial(Poly, field=F)))
    makers = {
        EllipticCurve: lambda: EllipticCurve(F, [a, 0, b, 1, a]),
        MontgomeryCurve: lambda: MontgomeryCurve(F, a, b),
        EdwardsCurve: lambda: EdwardsCurve(F, a, b),
        KummerSurface: lambda: KummerSurface(F, (1, a, b, a + b + 2)),
        **{n: lambda n=n: random_curve(F, n, rng) for n in (3, 5, 6, 8)},
    }
    for kind, make in makers.items():
        try:
            curve = make()
            group = curve.jacobian() if isinstance(kind, int) else curve
        except ValueError:  # it is singular, or its model has no group
            continue
        if isinstance(kind, int):
            yield from ((curve, HyperellipticCurve), *((P, curve) for P in curve.points()))
            yield group, lambda text: HyperellipticCurve(text).jacobian()
            yield group.random_element(rng), group
            continue
        yield curve, partial(kind, F)
        if kind is KummerSurface:
            yield curve.zero(), curve
            with contextlib.suppress(ValueError):
                yield curve(curve.jacobian().random_element(rng)), curve
            continue
        yield from ((P, curve) for P in curve.points())
        if F.characteristic() != 2:
            yield from (((line := curve.kummer())(P), line) for P in curve.points())


# The text of these describes them, and leaves out what would make them again.
DESCRIBED = {"Subgroup", "SigningKey", "VerifyingKey", "InvalidSignature", "TraceZeroGroup"}
DESCRIBED |= {"EllipticProduct"}


def test_every_public_type_reads_its_own_text(rng):
    seen, texts = set(), []
    for q in (2, 4, 9, 13, 17, 25, 29) * 3:
        for value, read in values_with_readers(GF(q), rng):
            assert read(str(value)) == value
            seen.add(type(value).__name__)
            texts.append(str(value))
    strategy = Strategy(method="wnaf", window=3)
    assert eval(repr(strategy)) == strategy
    classes = {name for name in hecc.__all__ if isinstance(getattr(hecc, name), type)}
    elements = {"FieldElement", "EllipticPoint", "EdwardsPoint", "KummerPoint", "CurvePoint"}
    assert seen == classes - DESCRIBED - {"Strategy"} | elements | {"Divisor", "PrimeFieldElement"}
    assert any("at infinity" in text for text in texts)
