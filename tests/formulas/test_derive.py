"""Derived formulae in the lab, and users' own formulae on the same models."""

import pickle

import pytest

from hecc import GF, HyperellipticCurve, formulas
from hecc.formulas import FormulaError, Suite, derive
from hecc.formulas._deriving import _formulas
from hecc.formulas._models import MODELS
from hecc.models.hyperelliptic.shape import every_kind, shape_of
from support.curves import curve_of_kind


@pytest.mark.parametrize(
    "kind",
    [
        pytest.param(
            k, marks=[pytest.mark.slow] * (k.genus > 2 or k.is_binary), id=shape_of(k).label
        )
        for k in every_kind()
        if k.genus <= 3 or (k.genus in (4, 8) and k.form == "short")
    ],
)
def test_each_kind_verifies(kind):
    for f in _formulas(shape_of(kind))[:: 1 if kind.genus < 3 else 2]:
        assert f.verify().trials > 3
        assert pickle.loads(pickle.dumps(f)) == f


def test_the_counts_are_those_of_the_recipe():
    """The figures come from a separate tracer of the same recipe."""
    counts = [(f.cost.I, f.cost.M + f.cost.S + f.cost.D) for f in derive(genus=4)]
    assert [inversions for inversions, _ in counts] == [0, 0, 0, 1, 1]
    for (_, products), expected in zip(counts, (163, 186, 168, 137, 131), strict=True):
        assert expected <= products <= expected + 5


def test_a_curve_gives_its_pattern_of_zeros():
    C = HyperellipticCurve("x^9 + 7", field=GF(1009))
    sparse = derive(C)
    assert sparse == derive(C.jacobian()) != derive(genus=4)
    assert "f7 = 0" in sparse[0].conditions
    assert "aligned" in sparse[0].to_latex()
    assert sparse[0].benchmark().median > 0


@pytest.mark.parametrize(
    ("degree", "infinity"),
    [(6, "inert"), *(pytest.param(8, at, marks=pytest.mark.slow) for at in ("split", "inert"))],
)
def test_they_run_as_a_suite(degree, infinity, rng):
    C = curve_of_kind(GF(2**31 - 1), degree, rng, infinity, weierstrass=True)
    D, suite = C.jacobian().random_element(rng), Suite(derive(C))
    assert "odd degree" not in str(C.jacobian().explain(coordinates=suite))
    assert D.mul(2**70 + 9, coordinates=suite) == D.mul(2**70 + 9, coordinates="cantor")


@pytest.mark.parametrize("text", ["x^8 + x^3 + 5", "x^8 + 2x^7 + x^6 + 3", "3x^8 + x + 1"])
def test_the_conditions_of_a_curve_can_be_met_over_other_fields(text):
    assert derive(HyperellipticCurve(text, field=GF(31)))[-1].verify().trials > 3


@pytest.mark.parametrize(
    ("model", "genus"), [("even", 2), ("split", 3), ("inert", 3), ("weierstrass", 5)]
)
def test_a_user_writes_a_formula_for_the_same_model(model, genus):
    degree = 2 * genus + 1 + (model != "weierstrass")
    double = derive(degree=degree, inert=model == "inert")[3]
    declare = formulas.formula(genus=genus, model=model, coordinates="affine", operation="double")
    assert declare(lambda P, curve: double(P, curve)).verify().method == (
        "proof" if genus == 2 else "trials"
    )

    def with_other_sign(P, curve):
        *rest, last = double(P, curve)
        return *rest, -last

    for wrong in (with_other_sign, lambda P, curve: double(double(P, curve), curve)):
        with pytest.raises(FormulaError, match="is wrong"):
            declare(wrong).verify()


def test_every_model_has_its_own_stored_name():
    assert len({(shape.name, shape.genus) for shape in MODELS}) == len(MODELS)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({}, "give a curve"),
        ({"genus": 9}, "genus 1 to 8"),
        ({"genus": 2, "degree": 8}, "degree must be 5 or 6"),
        ({"genus": 3, "inert": True}, "degree=8"),
        ({"curve": "x^5 + 1"}, "a curve or a Jacobian"),
        ({"curve": HyperellipticCurve("x^5 + 1", field=GF(7)), "genus": 2}, "not both"),
    ],
)
def test_bad_requests(given, message):
    with pytest.raises((TypeError, ValueError), match=message):
        derive(**given)
