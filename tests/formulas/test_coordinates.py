"""Coordinate systems, operations and conditions of one's own, on every shape."""

import pickle
import subprocess
import sys

import pytest
import sympy

from hecc import GF, EdwardsCurve, EllipticCurve, HyperellipticCurve, formulas, named_curve
from hecc.formulas import CostModel, FormulaError, Suite, coordinates, count_operations, formula
from hecc.formulas._coordinates import declared
from hecc.formulas._verifying.trials import run_trials
from hecc.models.builtin import SYSTEMS
from support.curves import divisor, oracle, pair
from support.data import FOLDER

BUILT_IN = {f.name: f for f in formulas.catalog()}
FIELD = GF(2**521 - 1)  # nothing is inlined here, so the copy that verified a suite serves


def xyzz(**changes):
    declaration = {
        "genus": 1,
        "variables": "X Y ZZ ZZZ",
        "scales": "Z",
        "represent": lambda P, curve, Z: (P[0] * Z**2, P[1] * Z**3, Z**2, Z**3),
        "affine": lambda P, curve: (P[0] / P[2], P[1] / P[3]),
    }
    return coordinates("xyzz */ \\", **declaration | changes)


@formula(genus=1, coordinates=xyzz(), operation="double")
def double(P, curve):
    X, Y, ZZ, ZZZ = P
    U, M = 2 * Y, 3 * X**2 + curve.a4 * ZZ**2
    X3 = M**2 - 2 * X * U**2
    return X3, M * (X * U**2 - X3) - U**3 * Y, U**2 * ZZ, U**3 * ZZZ


@formula(coordinates=xyzz(), operation="add")
def add(P, Q, curve):
    U, S = P[0] * Q[2], P[1] * Q[3]
    H, R = Q[0] * P[2] - U, Q[1] * P[3] - S
    X3 = R**2 - H**3 - 2 * U * H**2
    return X3, R * (U * H**2 - X3) - S * H**3, P[2] * Q[2] * H**2, P[3] * Q[3] * H**3


def tripling(double, add):
    @formula(coordinates=add.system, operation="triple", assume=add.conditions)
    def triple(P, curve):
        return add(double(P, curve), P, curve)

    return triple


mixed_add = formula(coordinates=xyzz(), operation="add", assume="ZZ2 = 1, ZZZ2 = 1")(add)
XYZZ = Suite([double, add, mixed_add, tripling(double, add)])


def carried(f, system, to_built_in, from_built_in, **more):
    """A built-in formula, in a system that differs from its own by a linear map."""
    size = len(f.system.variables)

    def function(*arguments):
        operands = [to_built_in(P) if len(P) == size else P for P in arguments[:-1]]
        results = f(*operands, arguments[-1])
        return [
            c for i in range(0, len(results), size) for c in from_built_in(results[i : i + size])
        ]

    return formula(coordinates=system, operation=f.operation, **{"assume": f.conditions} | more)(
        function
    )


# Negation exchanges two variables here, and x = 0 shows only in a difference.
SUMS = coordinates(
    "sums",
    model="edwards",
    variables="S D Z T",
    scales="Z",
    represent=lambda P, curve, Z: ((P[1] + P[0]) * Z, (P[1] - P[0]) * Z, Z, P[0] * P[1] * Z),
    affine=lambda P, curve: ((P[0] - P[1]) / (2 * P[2]), (P[0] + P[1]) / (2 * P[2])),
)


def in_sums(name, **more):
    return carried(
        BUILT_IN[f"edwards-extended-{name}"],
        SUMS,
        lambda P: ((P[0] - P[1]) / 2, (P[0] + P[1]) / 2, P[2], P[3]),
        lambda P: (P[1] + P[0], P[1] - P[0], P[2], P[3]),
        **more,
    )


@formula(coordinates=SUMS, operation="mixed-add", a=-1)
def mixed_sums(P, Q, curve):
    return in_sums("add-a-minus-1")(P, (Q[1] + Q[0], Q[1] - Q[0], 1, Q[0] * Q[1]), curve)


def quotient_and_rest(a, b):
    """For a monic b."""
    quotient = []
    while len(a) >= len(b):
        quotient, shift = [a[-1], *quotient], len(a) - len(b)
        a = [*a[:shift], *(x + a[-1] * y for x, y in zip(a[shift:-1], b, strict=False))]
    return quotient, a


def times(a, b):
    terms = [
        [a[i] * b[k - i] for i in range(len(a)) if 0 <= k - i < len(b)]
        for k in range(len(a) + len(b) - 1)
    ]
    return [*map(sum, terms)]


def plus(a, b):
    return [sum(p[i] for p in (a, b) if i < len(p)) for i in range(max(len(a), len(b)))]


def binary_genus_3(*arguments):
    """Cantor's algorithm on generic operands."""
    *operands, curve = arguments
    (a, b), (c, d) = (([*P[2::-1], 1], P[:2:-1]) for P in (operands[0], operands[-1]))
    f, h = (
        [*(getattr(curve, f"f{i}") for i in range(7)), 1],
        [getattr(curve, f"h{i}") for i in range(4)],
    )

    def rest(u, v):
        return quotient_and_rest(plus(f, times(v, plus(v, h))), u)[0]

    e, g = (a, plus(b, d)) if len(operands) == 2 else (h, rest(a, b))
    columns = [quotient_and_rest(p, c)[1] for p in (e, [0, *e], [0, 0, *e], g)]

    def determinant(p, q, r):
        return sum(p[i] * (q[i - 1] * r[i - 2] + q[i - 2] * r[i - 1]) for i in range(3))

    s = [
        determinant(*columns[:i], columns[3], *columns[i + 1 : 3]) / determinant(*columns[:3])
        for i in range(3)
    ]
    u, v = times(a, c), plus(b, times(s, a))
    for _ in range(2):
        *lower, lead = rest(u, v)
        u = [*(x / lead for x in lower), 1]
        v = quotient_and_rest(plus(v, h), u)[1]
    return *u[2::-1], *v[::-1]


PAIRS_3 = coordinates(
    "pairs",
    genus=3,
    binary=True,
    variables="u2 u1 u0 v2 v1 v0",
    represent=lambda P, curve: P,
    affine=lambda P, curve: P,
)
BINARY_3 = [formula(coordinates=PAIRS_3, operation=op)(binary_genus_3) for op in ("double", "add")]


def is_ladder(name):
    """A doubling, a tripling and a differential addition, from a ladder step."""
    step, system = BUILT_IN[name], BUILT_IN[name].system
    size = len(system.variables)

    @formula(coordinates=system, operation="double")
    def double(P, curve):
        return step(P, P, P[1:], curve)[:size]

    @formula(coordinates=system, operation="differential-add")
    def add(P, Q, difference, curve):
        return step(P, Q, difference, curve)[size:]

    @formula(coordinates=system, operation="triple")
    def triple(P, curve):
        return add(double(P, curve), P, [P[0] / c for c in P[1:]], curve)

    return [step, double, add, triple]


def in_group(system, variant=""):
    double, add = (BUILT_IN[f"{system}-{name}{variant}"] for name in ("double", "add"))
    return [double, add, tripling(double, add)]


RIGHT = [
    *XYZZ.formulas,
    *(
        f
        for name in ("montgomery-xz", "genus1-xz", "kummer-squared")
        for f in is_ladder(f"{name}-ladder")
    ),
    *(f for name in ("edwards-extended", "genus1-binary-lopez-dahab") for f in in_group(name)),
    *(f for name in ("genus2-weighted", "genus3-affine") for f in in_group(name)),
    *in_group("genus2-binary-affine", "-h-degree-2"),
    *BINARY_3,
    mixed_sums,
    *formulas.load_efd(FOLDER / "efd"),
]


def with_error(f, kind):
    """Its operations, with one of them changed."""
    if f in formulas.catalog():  # which is stored by its name alone
        f = formula(coordinates=f.system, operation=f.operation, assume=f.conditions)(f)
    name, system, operation, assumes, steps, *rest = f._content
    steps = [*steps]
    i = max(i for i, step in enumerate(steps) if step[0] in ("add", "sub"))
    if kind == "sign":  # in characteristic 2 a sign is no error, so a sum becomes a product
        steps[i] = ("mul" if f.binary else {"add": "sub", "sub": "add"}[steps[i][0]], *steps[i][1:])
    elif kind == "constant":
        steps[i] = ("one", (), 0, "")
    else:
        steps[0] = steps[1]
    return formulas.restore_formula(name, system, operation, assumes, tuple(steps), *rest)


@pytest.mark.parametrize("f", RIGHT, ids=lambda f: f"{f.coordinates[:9]}-{f.operation}")
@pytest.mark.slow
def test_one_planted_error_gets_a_counterexample(f):
    if f not in formulas.catalog():
        assert run_trials(f._definition)[0] > 12
    for kind in ("sign", "constant", "variable"):
        with pytest.raises(FormulaError, match="is wrong") as caught:
            with_error(f, kind).verify()
        assert caught.value.counterexample["operands"]


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.label)
def test_a_built_in_system_is_a_sound_declaration(system):
    twin = declared(
        system.shape, "twin", system.variables, system.scales, system.represent, system.affine
    )
    assert (twin.nonzero, twin.negated, twin.plain) == (
        system.nonzero,
        system.negated,
        system.plain,
    )


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"affine": lambda P, curve: (P[0] / P[2], P[1] / P[2])}, "disagree.* another y"),
        ({"affine": lambda P, curve: (P[0] / (P[2] - P[2]), P[1])}, "divides by zero"),
        ({"affine": lambda P, curve: (P[0] / P[2],)}, r"return a tuple \(x, y\)"),
        ({"affine": lambda P, curve: (P[0], P[4])}, "P of length 4"),
        ({"scales": "Z W"}, r"must take \(P, curve, Z, W\)"),
        ({"represent": lambda P, c, Z: (P[0] * Z**2, P[1] * Z**4, Z**2, Z**4)}, "found again"),
        ({"represent": lambda P, c, Z: (P[0] * (Z + 1), P[1] * Z, Z + 1, Z)}, "proportional"),
        ({"variables": "X X Y Z"}, "different names"),
        ({"variables": "X Y Z */"}, "must be a letter"),
        ({"model": "hessian"}, "model must be"),
        ({"model": "kummer"}, "genus must be 2"),
    ],
)
def test_bad_declarations(changes, message):
    with pytest.raises(ValueError, match=message):
        xyzz(**changes)


def test_variables_that_do_not_fit_together_are_caught():
    """x and y are right here, but ZZ^3 = ZZZ^2 fails."""
    with pytest.raises(FormulaError, match="should be"):
        formula(coordinates=xyzz(), operation="double")(
            lambda P, curve: [c * k for c, k in zip(double(P, curve), (2, 1, 2, 1), strict=True)]
        ).verify()


def test_a_condition_is_part_of_what_is_proved():
    def co_z(P, Q, curve):
        *XY, Z = BUILT_IN["genus1-jacobian-add"]((*P[:2], 1), (*Q[:2], 1), curve)
        return *XY, Z * P[2]

    def for_f3_one(P, curve):
        u1, *rest = BUILT_IN["genus2-affine-double"](P, curve)
        return u1 + curve.f3 - 1, *rest

    for function, about, condition in (
        (co_z, {"genus": 1, "coordinates": "jacobian", "operation": "add"}, {"assume": "Z1 = Z2"}),
        (for_f3_one, {"genus": 2, "coordinates": "affine", "operation": "double"}, {"f3": 1}),
    ):
        assert formula(**about, **condition)(function).verify().method == "proof"
        with pytest.raises(FormulaError, match="is wrong"):
            formula(**about)(function).verify()


@pytest.mark.parametrize(
    "assume", ["ZZ2 = 1", "Z2 = 1", "ZZ2 = 2", "X1 = Y2", "a4 = 0, a4 = 1", "a = 1"]
)
def test_bad_conditions(assume):
    with pytest.raises(ValueError, match="condition"):
        formula(coordinates=xyzz(), operation="add", assume=assume)


@pytest.mark.parametrize(
    ("name", "unified", "complete"),
    [
        ("genus1-jacobian-add", False, None),
        ("genus1-projective-add-complete", True, "the order is odd"),
        ("edwards-extended-add-unified", True, "a is a square and d is not"),
    ],
)
def test_unified_and_complete_additions(name, unified, complete):
    verification = BUILT_IN[name].verify()
    assert (verification.unified, verification.complete) == (unified, complete)
    assert ("x1 - x2" in verification.exceptions) == (not unified)


def test_an_addition_of_genus_2_fails_where_the_operands_share_an_x():
    x, a1, a0, c1, c0 = sympy.symbols("x u1_1 u0_1 u1_2 u0_2")
    resultant = sympy.resultant(x**2 + a1 * x + a0, x**2 + c1 * x + c0, x)
    found = [*map(sympy.sympify, BUILT_IN["genus2-jacobian-add"].verify().exceptions)]
    assert len(found) == 2  # the other says that the sum has weight 1
    assert any(sympy.cancel(polynomial / resultant).is_number for polynomial in found)


def test_a_unified_addition_need_not_be_complete():
    @formula(genus=1, coordinates="projective", operation="add")
    def by_the_sum_of_y(P, Q, curve):
        (x1, y1), (x2, y2) = ((X / Z, Y / Z) for X, Y, Z in (P, Q))
        rise, run = x1**2 + x1 * x2 + x2**2 + curve.a4, y1 + y2
        X = rise**2 - (x1 + x2) * run**2
        return X * run, rise * (x1 * run**2 - X) - y1 * run**3, run**3

    found = by_the_sum_of_y.verify()
    assert (found.unified, found.complete, found.exceptions) == (True, None, ("y1 + y2",))


def cost_of(longer, shorter, P, **choices):
    more, less = (count_operations(P, k, **choices) for k in (longer, shorter))
    return more.M - less.M


def test_each_formula_of_a_suite_runs(rng):
    P, triple = EllipticCurve(FIELD, [2, 3]).random_element(rng), XYZZ.formulas[-1]
    for method in ("binary", "naf", "wnaf", "double-base"):
        assert P.mul(-(5**40), coordinates=XYZZ, method=method) == -(5**40) * P
    assert cost_of(65, 64, P, coordinates=XYZZ, method="binary") == mixed_add.cost.M < add.cost.M
    assert cost_of(27, 9, P, coordinates=XYZZ, method="double-base") == triple.cost.M


def test_a_suite_in_the_methods_that_split_a_scalar(rng):
    for E, method in (
        (EllipticCurve(FIELD, [0, 7]), "endomorphism"),
        (EllipticCurve(GF(1009, 5), [2, 3]), "frobenius"),
    ):
        P = E.random_element(rng)
        assert P.mul(7**30, coordinates=XYZZ, method=method) == P.mul(7**30, method="naf")


def test_many_multiples_run_on_the_suite(monkeypatch, rng):
    """With every check out of the way, a wrong doubling shows that they do."""
    monkeypatch.setattr(Suite, "_verified", lambda self: self._inner)
    E, wrong = EllipticCurve(FIELD, [2, 3]), with_error(double, "sign")
    Ps = [E.random_element(rng)] * 64
    assert E.mul_many([9] * 64, Ps, 1, coordinates=XYZZ) == [9 * Ps[0]] * 64
    assert E.mul_many([9] * 64, Ps, 1, coordinates=Suite([wrong, add]))[0] != 9 * Ps[0]


def test_a_mixed_addition_on_an_edwards_curve(rng):
    suite = Suite([in_sums("double"), in_sums("add"), mixed_sums])
    P = EdwardsCurve(FIELD, -1, 5).random_element(rng)
    assert P.mul(5**99, coordinates=suite) == 5**99 * P
    assert cost_of(65, 64, P, coordinates=suite, method="binary") == mixed_sums.cost.M
    with pytest.raises(ValueError, match="needs a = -1"):
        EdwardsCurve(GF(11), 1, 3).zero().mul(5, coordinates=suite)
    model = CostModel(inversion=50)
    assert 2000 < model.predict(1, 256, coordinates=suite) < 4000
    with pytest.raises(ValueError, match="genus must be 1"):
        model.predict(2, 256, coordinates=suite)


def test_a_kummer_ladder_in_other_coordinates():
    system = coordinates(
        "reversed",
        model="kummer",
        variables="T Z Y X",
        scales="X",
        represent=lambda P, curve, X: (X / P[2], X / P[1], X / P[0], X),
        affine=lambda P, curve: (P[3] / P[2], P[3] / P[1], P[3] / P[0]),
    )
    step = carried(BUILT_IN["kummer-squared-ladder"], system, lambda P: P[::-1], lambda P: P[::-1])
    D, suite = named_curve("Gaudry-Schost").generator(), Suite([step])
    assert cost_of(64, 32, D, coordinates=suite) == step.cost.M
    assert suite.verify()["function"].method == "proof"


def test_a_system_that_cannot_hold_every_point():
    """The slope x + y/x of Oliveira, Lopez, Aranha and Rodriguez-Henriquez (2013)."""
    system = coordinates(
        "lambda",
        genus=1,
        binary=True,
        variables="X L Z",
        scales="Z",
        represent=lambda P, curve, Z: (P[0] * Z, (P[0] + P[1] / P[0]) * Z, Z),
        affine=lambda P, curve: (P[0] / P[2], (P[1] + P[0]) * P[0] / P[2] ** 2),
    )

    @formula(coordinates=system, operation="double")
    def double(P, curve):
        X, L, Z = P
        T = L**2 + L * Z + curve.a2 * Z**2
        return T**2, (X * Z) ** 2 + T * (T + L * Z + Z**2), T * Z**2

    @formula(coordinates=system, operation="add")
    def add(P, Q, curve):
        U, V, A = P[0] * Q[2], Q[0] * P[2], P[1] * Q[2] + Q[1] * P[2]
        C = A * (U + V) ** 2 * Q[2]
        return A**2 * U * V, (A * V + (U + V) ** 2) ** 2 + C * (P[1] + P[2]), C * P[2]

    J = HyperellipticCurve("x^3 + t x^2 + 1", "x", field=GF(16)).jacobian()
    R, suite = oracle(J), Suite([double, add])
    for uv in R:
        for k in (1, 2, 3, 7, 91):
            assert pair(divisor(J, uv).mul(k, coordinates=suite)) == R.mul(k, uv)


def test_genus_3_in_characteristic_2(rng):
    J = HyperellipticCurve("x^7 + t x + 1", "x^3 + x + t", field=GF(2, 17)).jacobian()
    D, suite = J.random_element(rng), Suite(BINARY_3)
    assert D.mul(999, coordinates=suite) == divisor(J, oracle(J).mul(999, pair(D)))
    assert count_operations(D, 4, coordinates=suite).I == 2 * BINARY_3[0].cost.I


def test_a_suite_beside_the_built_in_systems():
    rows = CostModel(inversion=50).compare(1, 64, measure=False, suites=[XYZZ]).rows
    assert [row[1] for row in rows if row[0].endswith("(own)")] == ["binary", "naf", "wnaf"]


def test_timing_over_a_chosen_field(monkeypatch):
    monkeypatch.setattr(formulas._costs.benchmark, "PACE", formulas._costs.benchmark.Pace(3, 1e-5))
    assert add.benchmark(field=GF(2**31 - 1, 3)).field_bits == 93
    for about, message in (
        ({"field": GF(2, 64)}, "odd characteristic"),
        ({"field": GF(7)}, "at least 32 bits"),
        ({"field": FIELD, "bits": 64}, "not both"),
    ):
        with pytest.raises(ValueError, match=message):
            add.benchmark(**about)


def test_expressions_for_sympy():
    x1, y1, x2, y2 = sympy.symbols("x1 y1 x2 y2")
    x3, _ = BUILT_IN["genus1-affine-add"].to_sympy()
    assert sympy.cancel(x3 - ((y2 - y1) / (x2 - x1)) ** 2 + x1 + x2) == 0


def test_stored_systems_formulae_and_suites_open(rng):
    system, f, suite, step = pickle.loads((FOLDER / "version1-suites.pickle").read_bytes())
    assert (system, f, suite) == (xyzz(), mixed_add, XYZZ)
    assert (step.conditions, step.verify().method) == (("c = 1", "Z3 = 1"), "proof")


def test_a_second_process_compiles_nothing():
    XYZZ.verify()
    script = f"""
import runpy, sys, hecc.compiler.c.toolchain
hecc.compiler.c.toolchain.Compiler.compile = None
sys.path = {sys.path!r}
runpy.run_path({__file__!r})["XYZZ"].verify()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
