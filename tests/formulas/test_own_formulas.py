import copy
import pickle
from fractions import Fraction
from types import SimpleNamespace

import pytest
from matplotlib.mathtext import MathTextParser

from hecc import GF, formulas, reference
from hecc._runtime.native import BACKENDS
from hecc.formulas import FormulaError, formula
from hecc.formulas._verifying.proof import prove
from support import vectors

BUILT_IN = {f.name: f for f in formulas.catalog()}
jacobian_double = formula(genus=1, coordinates="jacobian", operation="double")


@pytest.fixture(autouse=True)
def brief_timings(monkeypatch):
    monkeypatch.setattr(formulas._costs.benchmark, "PACE", formulas._costs.benchmark.Pace(3, 1e-5))


@jacobian_double
def textbook(P, curve):
    X, Y, Z = P
    S = 4 * X * Y**2
    M = 3 * X**2 + curve.a4 * Z**4
    T = -2 * S + M**2
    return T, -8 * Y**4 + M * (S - T), 2 * Y * Z


@formula(genus=1, coordinates="jacobian", operation="add")
def with_a_half(P, Q, curve):
    (X1, Y1, Z1), (X2, Y2, Z2) = P, Q
    half = 1 / 2
    U1, U2, S1, S2 = X1 * Z2**2, X2 * Z1**2, Y1 * Z2**3, Y2 * Z1**3
    W, R = U1 - U2, S1 - S2
    X3 = R**2 - (U1 + U2) * W**2
    return X3, half * (R * ((U1 + U2) * W**2 - 2 * X3) - (S1 + S2) * W**3), Z1 * Z2 * W


def test_cost():
    cost = textbook.cost
    assert (cost.I, cost.M, cost.S, cost.D, cost.A, cost.R, cost.R_bound) == (0, 3, 6, 1, 4, 8, 8)
    assert repr(textbook) == "<formula textbook: 3M + 6S + 1D, 8R>"


def test_a_formula_that_uses_one_half():
    given, expected = vectors.edge_case("a formula that uses the constant 1/2")
    assert with_a_half.verify().method == "proof"
    F = GF(given["field"]["p"])
    operands = [[*map(F, given[name]), F(1)] for name in "PQ"]
    X, Y, Z = with_a_half._definition.evaluate(operands, [F(1), F(1)], F(1))
    assert expected["affine_sum"] == [X / Z**2, Y / Z**3]


def test_a_formula_for_one_value_of_a4_is_wrong_for_the_rest():
    def minus_3(P, curve):
        return BUILT_IN["genus1-jacobian-double-a-minus-3"](P, curve)

    assert formula(genus=1, coordinates="jacobian", operation="double", a4=-3)(minus_3).verify()
    with pytest.raises(FormulaError, match="is wrong"):
        jacobian_double(minus_3).verify()


def test_a_unified_addition_is_right_on_equal_points():
    @formula(genus=1, coordinates="affine", operation="add")
    def unified(P, Q, curve):
        (x1, y1), (x2, y2) = P, Q
        slope = (x1**2 + x1 * x2 + x2**2 + curve.a4) / (y1 + y2)
        x3 = slope**2 - x1 - x2
        return x3, slope * (x1 - x3) - y1

    assert unified.verify().method == "proof"


def damaged(f, place):
    """f with one result doubled. Where that may change nothing, the result is increased by 1."""

    def wrong(*arguments):
        results = list(f(*arguments))
        results[place] = results[place] + (1 if f.binary or "sparse" in f.name else results[place])
        return results

    return formula(coordinates=f.system, operation=f.operation, assume=f.conditions)(wrong)


@pytest.mark.parametrize("f", BUILT_IN.values(), ids=BUILT_IN)
@pytest.mark.parametrize("place", [0, -1])
def test_trials_and_proofs_each_catch_a_damaged_formula(f, place):
    wrong = damaged(f, place)
    with pytest.raises(FormulaError, match="is wrong") as caught:
        wrong.verify()
    example = caught.value.counterexample
    if not f.binary:
        assert reference.Jacobian(reference.PrimeField(example["p"]), example["f"]).contains(
            example["expected"]
        )
    if f.name.startswith("kummer"):
        assert not prove(wrong._definition)
    elif f.genus < 3 and "sparse" not in f.name:
        with pytest.raises(FormulaError, match="rational function"):
            prove(wrong._definition)


def avanzi_table_3(*, misprint):
    @formula(genus=2, coordinates="affine", operation="add")
    def table_3(P, Q, curve):
        (u11, u10, v11, v10), (u21, u20, v21, v20) = P, Q
        z1, z2 = u11 - u21, u20 - u10
        z3 = u11 * z1 + z2
        r = z2 * z3 + z1**2 * u10
        s0p = z3 * (v10 - v20) - u10 * z1 * (v11 - v21)
        s1p = z1 * (v10 - v20) + z2 * (v11 - v21)
        s0, w3, w4 = s0p / s1p, s1p / r, r / s1p
        first_factor = (s0p if misprint else s0) - u11
        u30 = (
            first_factor * (s0 - z1) - u10 + u21 * s0 + u20 + 2 * v21 * w4 + (2 * u21 + z1) * w4**2
        )
        u31 = 2 * s0 - z1 - w4**2
        w1 = u21 + s0 - u31
        return (
            u31,
            u30,
            (u31 * w1 + u30 - u21 * s0 - u20) * w3 - v21,
            (u30 * w1 - u20 * s0) * w3 - v20,
        )

    return table_3


def test_table_3_as_printed_is_caught():
    assert avanzi_table_3(misprint=False).verify().method == "proof"
    with pytest.raises(FormulaError, match="u0 should be"):
        avanzi_table_3(misprint=True).verify()


def test_an_error_that_tiny_fields_hide_is_caught():
    @jacobian_double
    def nearly(P, curve):
        X, Y, Z = textbook(P, curve)
        return X + 5 * 7 * 11 * 13, Y, Z

    with pytest.raises(FormulaError) as caught:
        nearly.verify()
    assert caught.value.counterexample["p"] > 13


def test_a_formula_that_is_always_exceptional_is_caught():
    with pytest.raises(FormulaError, match="zero denominator"):
        jacobian_double(lambda P, curve: (0, 0, 0)).verify()


def test_a_formula_too_large_to_prove_gets_trials(monkeypatch):
    monkeypatch.setattr("hecc.formulas._verifying.symbolic._WORK_LIMIT", 10)
    assert textbook.verify().method == "trials"


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(("bits", "reduction"), [(64, "eager"), (256, "lazy"), (384, "lazy")])
def test_it_compiles_and_computes_what_was_traced(backend, bits, reduction):
    timing = with_a_half.benchmark(bits, backend=backend, reduction=reduction)
    assert (timing.field_bits, len(timing.samples)) == (bits, 3)


@pytest.mark.parametrize("case", range(6))
def test_random_programs_survive_the_placing_of_reductions(case, rng):
    @formula(genus=2, coordinates="weighted", operation="add")
    def scramble(P, Q, curve):
        values = [*P, *Q, curve.f3]
        for _ in range(60):
            a, b = rng.choice(values[-9:]), rng.choice(values)
            options = (
                a + b,
                a - b,
                b - a,
                a * b,
                a * b,
                a**2,
                -a,
                a / 2,
                7 * a,
                3 - a,
                a * Fraction(-5, 3),
            )
            values.append(rng.choice(options))
        return [*values[-7:], -P[0]]

    assert scramble.cost.R_bound <= scramble.cost.R
    assert scramble.benchmark(bits=128).median > 0


def test_a_formula_of_ones_own_in_characteristic_2():
    @formula(genus=1, coordinates="lopez-dahab", operation="double", binary=True)
    def original(P, curve):
        X, Y, Z = P
        bz = curve.a6 * Z**4
        X3, Z3 = X**4 + bz, X**2 * Z**2
        return X3, bz * Z3 + X3 * (curve.a2 * Z3 + Y**2 + bz), Z3

    assert original.verify().method == "proof"
    assert original.benchmark(bits=163).field_bits == 163
    with pytest.raises(FormulaError, match="divide by 2"):
        formula(genus=1, coordinates="affine", operation="double", binary=True)(
            lambda P, curve: (P[0] / 2, 1)
        )


def test_names_stay_out_of_the_name_of_c_and_latex():
    def awkward(P, curve):
        int, out, λ = P
        fe_mul = int * out
        t_1 = fe_mul + λ
        NULL = t_1 * t_1
        return NULL, fe_mul, t_1

    awkward.__name__ = "*/ } #$%\n\\input"
    f = jacobian_double(awkward)
    assert f.benchmark(bits=64).median > 0
    assert "input" not in f.to_latex()
    assert r"{*}/ \} \#\$\% \textbackslash{}input" in formulas.cost_table([f]).to_latex()


def test_display():
    assert r"M &= 3 X^2 + a_{4} \, (Z^2)^2" in textbook._repr_latex_()
    assert r"\text{given} &= (X,\ Y,\ Z)" in BUILT_IN["genus1-jacobian-double"].to_latex()
    assert "const fe S = " in textbook.to_c()
    for name in ("genus1-modified-jacobian-double", "genus2-affine-add-avanzi"):
        for line in BUILT_IN[name].to_latex().splitlines()[1:-1]:
            assert (
                MathTextParser("path")
                .parse(f"${line.replace('&', '').removesuffix(chr(92) * 2)}$")
                .width
                > 0
            )


@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        ("CC", "no-such-compiler", "needs a C compiler"),
        ("PATH", "", "needs a C compiler"),
        ("CC", "false", "failed"),
    ],
)
def test_a_missing_or_broken_compiler(variable, value, message, monkeypatch):
    monkeypatch.delenv("CC", raising=False)
    monkeypatch.setenv(variable, value)
    with pytest.raises(FormulaError, match=message):
        textbook.benchmark()


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda P, curve: P if P[0] == 0 else (1, 1, 0), "cannot branch"),
        (lambda P, curve: P if P[0] else (1, 1, 0), "cannot branch"),
        (lambda P, curve: [c % 7 for c in P], "cannot branch"),
        (lambda P, curve: [c ^ 2 for c in P], r"\*\*"),
        (lambda P, curve: [c * 0.1 for c in P], "Fraction"),
        (lambda P, curve: [c / 0 for c in P], "zero"),
        (lambda P, curve: [c ** P[0] for c in P], "exponent"),
        (lambda P, curve: [c * curve.a for c in P], "a4, a6"),
        (lambda P, curve: P[:2], r"return \(X, Y, Z\)"),
        (lambda P, curve: None, "no tuple"),
        (lambda P, curve: [a for a, b in [P]], r"given \(X, Y, Z\)"),
        (lambda P: P, r"\(P, curve\)"),
    ],
)
def test_what_cannot_be_traced(function, message):
    with pytest.raises(FormulaError, match=message):
        jacobian_double(function)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: formula(genus=9, coordinates="affine", operation="add"), "genus"),
        (lambda: formula(genus=1, coordinates="weighted", operation="add"), "coordinates must be"),
        (
            lambda: formula(genus=1, coordinates="affine", operation="add-weight-1"),
            "operation must be",
        ),
        (lambda: formula(genus=2, coordinates="affine", operation="add", a4=0), "can fix f0, f1"),
        (lambda: textbook.benchmark(bits=10**6), "bits"),
    ],
)
def test_bad_declarations(action, message):
    with pytest.raises(ValueError, match=message):
        action()


def body(f):
    """The C that runs on every call."""
    return f.to_c().partition("FORMULA(run_")[2]


def rescaled_by(constant):
    @jacobian_double
    def rescaled(P, curve):
        X, Y, Z = textbook(P, curve)
        return X * constant * constant, Y * constant * constant * constant, Z * constant

    return rescaled


@pytest.mark.parametrize("constant", [2, 12, -64, Fraction(3, 4)])
def test_small_constants_are_free(constant):
    f = rescaled_by(constant)
    assert (f.cost.M, f.cost.D) == (textbook.cost.M, textbook.cost.D)
    assert "prepare_" not in f.to_c()


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("constant", [121666, -(2**64) + 1, Fraction(1, 2**20), Fraction(2, 3)])
def test_a_large_constant_is_multiplied_by_and_counts_as_d(constant, backend):
    f = rescaled_by(constant)
    assert (f.cost.M, f.cost.D) == (textbook.cost.M, textbook.cost.D + 6)
    assert body(f).count("_mul(") == f.cost.M + f.cost.D
    assert body(f).count("_add(") == pytest.approx(textbook.to_c().count("_add("), abs=3)
    assert str(abs(Fraction(constant).numerator)) in f.to_latex()
    assert f.verify().method == "proof"
    assert f.benchmark(bits=61, backend=backend).median > 0  # which checks the C first


def test_adding_a_large_constant_is_one_addition():
    f = jacobian_double(lambda P, curve: (P[0] + 121666, P[1], P[2]))
    assert (f.cost.D, f.cost.A, body(f).count("_add(")) == (0, 1, 1)


def test_a_constant_of_the_curve_is_computed_once():
    f = jacobian_double(lambda P, curve: (P[0] * (curve.a4**3 + curve.a6) / 7, P[1], P[2]))
    assert (str(f.cost), f.cost.A) == ("2D, 2R", 0)
    assert "_inv(" in f.to_c()
    assert "_inv(" not in body(f)


@pytest.mark.parametrize(
    "f",
    [textbook, with_a_half, rescaled_by(Fraction(121666, 3)), *BUILT_IN.values()],
    ids=lambda f: f.name,
)
def test_a_formula_pickles_copies_and_hashes(f):
    for twin in (pickle.loads(pickle.dumps(f)), copy.copy(f), copy.deepcopy(f)):
        assert twin == f != jacobian_double(lambda P, curve: P)
        assert twin in {f}
        assert (twin.cost, twin.published) == (f.cost, f.published)


def test_a_restored_formula_is_whole():
    twin = pickle.loads(pickle.dumps(textbook))
    assert (twin.to_c(), twin.to_latex()) == (textbook.to_c(), textbook.to_latex())
    assert twin.verify().method == "proof"
    F, curve = GF(101), SimpleNamespace(a4=5)
    assert twin([F(1), F(2), F(3)], curve) == list(textbook([F(1), F(2), F(3)], curve))
