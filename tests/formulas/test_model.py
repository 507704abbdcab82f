"""Counting a real multiplication, and pricing it."""

import pytest

from hecc import GF, EllipticCurve, Strategy, formulas
from hecc.formulas import CostModel, count_operations
from support.curves import random_jacobian

COSTS = {f.name: f.cost for f in formulas.catalog()}
P61 = 2**61 - 1


def letters(counts):
    return counts.I, counts.M, counts.S, counts.D


def extra(element, longer, shorter, **choices):
    """What one scalar costs beyond another."""
    more, less = (letters(count_operations(element, k, **choices)) for k in (longer, shorter))
    return tuple(a - b for a, b in zip(more, less, strict=True))


@pytest.mark.parametrize(
    ("genus", "coordinates"),
    [
        (1, "projective"),
        (1, "chudnovsky"),
        (1, "modified-jacobian"),
        (2, "weighted"),
        (2, "jacobian"),
        (3, "projective"),
        (3, "jacobian"),
    ],
)
def test_the_c_code_does_what_the_graph_says(genus, coordinates, rng):
    D = random_jacobian(P61, genus, rng).random_element(rng)
    choices = {"coordinates": coordinates, "method": "binary"}
    assert extra(D, 64, 32, **choices) == letters(COSTS[f"genus{genus}-{coordinates}-double"])
    assert extra(D, 65, 64, **choices) == letters(COSTS[f"genus{genus}-{coordinates}-mixed-add"])


@pytest.mark.parametrize("genus", [2, 3])
def test_avanzis_strategy_runs_his_formulae(genus, rng):
    D = random_jacobian(P61, genus, rng).random_element(rng)
    assert extra(D, 65, 64, coordinates="affine-avanzi") == letters(
        COSTS[f"genus{genus}-affine-add-avanzi"]
    )


@pytest.mark.parametrize(("a4", "name"), [(-3, "a-minus-3"), (0, "a-zero")])
@pytest.mark.parametrize("coordinates", ["projective", "jacobian", "chudnovsky"])
def test_special_curves_get_their_doubling(a4, name, coordinates, rng):
    P = EllipticCurve(GF(P61), [a4, 5]).random_element(rng)
    assert extra(P, 64, 32, coordinates=coordinates) == letters(
        COSTS[f"genus1-{coordinates}-double-{name}"]
    )


def test_cohen_miyaji_and_ono_save_a_product_before_each_addition(rng):
    P = random_jacobian(P61, 1, rng).random_element(rng)
    plain, mixed = (
        count_operations(P, 0b10101, coordinates=c, method="binary")
        for c in ("modified-jacobian", "cohen-miyaji-ono")
    )
    assert (plain.M - mixed.M, plain.R - mixed.R) == (2, 4)


@pytest.mark.parametrize("coordinates", ["affine", "projective", "weighted", "jacobian"])
def test_a_weight_1_base_gets_the_cheaper_addition(coordinates, rng):
    J = random_jacobian(P61, 2, rng)
    P = next(J(point) for x in range(99) for point in J.curve().lift_x(x, all=True))
    assert extra(P, 65, 64, coordinates=coordinates) == letters(
        COSTS[f"genus2-{coordinates}-mixed-add-weight-1"]
    )


@pytest.mark.parametrize(
    ("genus", "coordinates"), [(1, "jacobian"), (2, "jacobian"), (3, "projective")]
)
def test_the_table_takes_one_inversion_and_the_result_another(genus, coordinates, rng):
    D, k = random_jacobian(P61, genus, rng).random_element(rng), rng.getrandbits(200)
    assert count_operations(D, k, coordinates=coordinates, window=5).I == 2


@pytest.mark.parametrize("coordinates", ["weighted", "cantor"])
def test_eager_reduces_every_product_and_lazy_fewer(coordinates, rng):
    D = random_jacobian(P61, 2, rng).random_element(rng)
    lazy, eager = (
        count_operations(D, 999, coordinates=coordinates, reduction=r) for r in ("lazy", "eager")
    )
    assert letters(lazy) == letters(eager)
    assert lazy.R < eager.R == eager.M + eager.S + eager.D


def test_prices():
    model = CostModel(inversion=30, squaring=0.8, reduction=1, addition=0.1)
    assert model.price(COSTS["genus1-affine-add"]) == pytest.approx(30 + 2 + 0.8 + 0.6)
    assert model.price(COSTS["genus1-jacobian-mixed-add"]) == pytest.approx(8 + 2.4 - 0.5 + 0.7)


def test_predictions_agree_with_the_textbook_densities():
    model, choices = CostModel(inversion=10), {"coordinates": "affine"}
    assert model.predict(1, 600, method="binary", **choices) == pytest.approx(
        600 * (14 + 13 / 2), rel=0.01
    )
    assert model.predict(1, 600, method="naf", **choices) == pytest.approx(
        600 * (14 + 13 / 3), rel=0.01
    )
    assert model.best_window(1, 64, **choices) < model.best_window(1, 2000, **choices)


def test_costs_are_equal_at_the_break_even_point():
    affine, weighted = Strategy(coordinates="affine"), Strategy(coordinates="weighted")
    even = CostModel(inversion=CostModel(inversion=1).break_even(2, 256, affine, weighted))
    assert 5 < even.inversion < 25
    assert even.predict(2, 256, affine) == pytest.approx(even.predict(2, 256, weighted))
    assert even.break_even(2, 256, weighted, Strategy(coordinates="jacobian")) is None


def test_a_measured_model_beside_measured_times():
    table = CostModel.measure(64).compare(genus=2, bits=128)
    assert len(table.rows) == 39
    assert all(value > 0 for row in table.rows for value in row[3:6])


@pytest.mark.parametrize(
    ("action", "error"),
    [
        (lambda: CostModel(inversion=-1), ValueError),
        (lambda: CostModel(inversion=float("nan")), ValueError),
        (lambda: CostModel(inversion="30"), TypeError),
        (lambda: CostModel(inversion=1).predict(4, 256), ValueError),
        (lambda: CostModel.measure(10**6), ValueError),
        (lambda: count_operations(5, 5), TypeError),
    ],
)
def test_bad_input(action, error):
    with pytest.raises(error, match="must be"):
        action()
