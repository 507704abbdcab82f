import dataclasses
from types import SimpleNamespace

import pytest

from hecc import formulas
from hecc._runtime.native import BACKENDS, lib
from hecc.compiler.cost import count
from hecc.formulas._verifying.proof import prove
from hecc.formulas._verifying.trials import run_trials
from hecc.models.builtin import DEFINITIONS, SUITES
from support.cli import hecc

each_formula = pytest.mark.parametrize("f", formulas.catalog(), ids=lambda f: f.name)

# Avanzi's Tables 2 and 4 as (products, reductions), for a doubling, an addition and a mixed one.
AVANZI = {
    (1, "affine"): [(4, 4), (3, 3)],
    (1, "projective"): [(12, 10), (14, 13), (11, 10)],
    (1, "jacobian"): [(10, 8), (16, 16), (11, 11)],
    (1, "chudnovsky"): [(11, 9), (14, 14), (11, 11)],
    (1, "modified-jacobian"): [(8, 8), (19, 19), (14, 14)],
    (2, "affine"): [(27, 22), (25, 18)],
    (2, "projective"): [(44, 38), (50, 42), (43, 33)],
    (2, "weighted"): [(41, 37), (54, 50), (41, 37)],
    (3, "affine"): [(71, 57), (76, 55)],
}


@each_formula
@pytest.mark.slow
def test_it_is_right(f):
    verification = f.verify()
    has_proof = f.genus < 3 and f.name != "genus2-jacobian-double-sparse"
    assert verification.method == ("proof" if has_proof else "trials")
    assert verification.trials >= 50
    assert ("Proved" in str(verification)) == has_proof
    assert verification.exceptions if has_proof else verification.error_bits > 128


@each_formula
def test_its_reductions_meet_the_lower_bound(f):
    assert f.cost.R_bound == f.cost.R


@pytest.mark.parametrize(("system", "entries"), AVANZI.items(), ids=str)
def test_nothing_costs_more_than_avanzi_lists(system, entries):
    by_name = {f.name: f for f in formulas.catalog()}
    for operation, (products, reductions) in zip(
        ("double", "add", "mixed-add"), entries, strict=False
    ):
        cost = by_name[f"genus{system[0]}-{system[1]}-{operation}"].cost
        assert (system[1] == "affine") == cost.I
        assert products >= cost.M + cost.S + cost.D
        assert reductions >= cost.R


@pytest.mark.parametrize("system", [system for system in AVANZI if system[1] != "affine"], ids=str)
def test_his_formulae_have_as_many_products_as_he_lists(system):
    (suite,) = (s for s in SUITES if (s.system.genus, s.name) == (system[0], f"{system[1]}-avanzi"))
    costs = [count(definition.graph) for definition in suite.formulas]
    assert [c.M + c.S + c.D for c in costs] == [products for products, _ in AVANZI[system]]


def test_the_formulae_outside_the_catalogue_are_proved():
    hidden = [d for suite in SUITES for d in suite.halved if d not in DEFINITIONS]
    assert [(d.name, prove(d)) for d in hidden] == [("genus2-sextic-add", True)]

    def without_f6(P, Q, curve):
        return hidden[0](P, Q, SimpleNamespace(f4=curve.f4, f5=curve.f5, f6=1))

    with pytest.raises(formulas.FormulaError, match="rational function"):
        prove(dataclasses.replace(hidden[0], function=without_f6))


@pytest.mark.parametrize(
    "recover",
    [d for suite in SUITES for d in suite.formulas if d.operation == "recover"],
    ids=lambda d: d.name,
)
def test_recovering_the_sign_after_a_ladder(recover):
    assert run_trials(recover)[0] >= 50
    assert prove(recover) == (recover.system.genus == 1)


def test_every_system_fits_the_operands_that_the_core_times():
    for d in (d for suite in SUITES for d in suite.compiled):
        sizes = len(d.system.variables), len(d.results), d.system.shape.coefficient_count
        assert max(sizes) <= lib.HECC_OPERAND_ELEMENTS


def test_counts_that_the_literature_gives():
    costs = {f.name: (f.cost.I, f.cost.M, f.cost.S, f.cost.D) for f in formulas.catalog()}
    assert costs["montgomery-xz-ladder"] == (0, 5, 4, 1)
    assert costs["kummer-squared-ladder"] == (0, 10, 9, 6)  # the 25 products of Gaudry (2007)
    assert costs["genus2-affine-add"] == (1, 21, 2, 0)
    assert costs["genus1-projective-add-complete"] == (0, 12, 0, 5)
    assert costs["genus2-jacobian-double"] == (0, 26, 8, 2)
    assert costs["genus2-extended-affine-add"] == (1, 17, 4, 0)
    assert costs["genus2-affine-add-avanzi"] == (1, 22, 3, 0)
    assert costs["genus3-affine-add-avanzi"] == (1, 70, 6, 0)
    assert costs["genus1-jacobian-double-a-minus-3"] == (0, 4, 4, 0)


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("reduction", ["lazy", "eager"])
def test_the_compiled_catalogue_can_be_timed(backend, reduction, monkeypatch):
    """Timing first checks the C against the trace."""
    monkeypatch.setattr(formulas._costs.benchmark, "PACE", formulas._costs.benchmark.Pace(3, 1e-5))
    monkeypatch.setenv("CC", "no-such-compiler")
    for f in formulas.catalog():
        if f.binary and backend == "gmp":
            continue
        timing = f.benchmark(bits=192, backend=backend, reduction=reduction)
        assert 0 < timing.low <= timing.median <= timing.high
        assert timing.field_bits == 192 // f.genus


def test_the_costs_command():
    text = hecc("costs").stdout
    assert all(f.name in text for f in formulas.catalog())
    assert "34M + 7S, 37R (Avanzi 2003)" in text
    assert "genus8-derived-double" in text
    assert "I + 79 products (Sutherland 2019" in text
    latex = hecc("costs", "--genus", 3, "--format", "tex").stdout
    assert r"genus3-affine-add & 1 & 53 & 3 & 0" in latex
    assert "genus2" not in latex
