"""The steps of Miller's loop that run in C, against those on polynomials."""

import math

import pytest

from hecc import GF, HyperellipticCurve, Poly
from hecc._runtime.jobs import current_job
from hecc.pairings import pairings
from hecc.pairings.miller import mumford_of
from hecc.pairings.straight_line import UsualSteps


@pytest.mark.parametrize(
    ("q", "genus"), [(101, 1), (64, 1), (101, 2), (32, 2), (27, 3), (16, 3), (31, 4)]
)
@pytest.mark.parametrize("points_at_infinity", [0, 1, 2])
def test_both_give_one_function(q, genus, points_at_infinity, rng, monkeypatch):
    field, J, covered, honest = GF(q), None, [], UsualSteps.run
    while not J or len(J.curve().points_at_infinity()) != points_at_infinity:
        lengths = (
            (2 * genus + 2, genus + 1) if points_at_infinity == 1 else (2 * genus + 3, genus + 2)
        )
        try:
            J = HyperellipticCurve(
                *(Poly([field.random_element(rng) for _ in range(n)], field) for n in lengths),
                genus=genus,
            ).jacobian()
        except ValueError:
            continue

    def run(self, start, multiple):
        found = honest(self, start, multiple)
        covered.append(found[0] - start if found else 0)
        return found

    monkeypatch.setattr(UsualSteps, "run", run)
    monkeypatch.setattr(pairings, "SMALLEST_FIELD", 2)
    for _ in range(12):
        a, b = (J.random_element(rng) for _ in range(2))
        values = set()
        for fewest in (0, math.inf):
            monkeypatch.setattr(pairings, "FEWEST_STEPS", fewest)
            values.add(
                pairings._miller_value(
                    a, J.order(), mumford_of(a), pairings._argument(b), current_job()
                )
            )
        assert len(values) == 1
    assert sum(covered) > 20


def test_an_element_that_is_not_torsion_is_refused(rng):
    J = HyperellipticCurve("x^5 + 3x + 1", field=GF(2**61 - 1)).jacobian()
    with pytest.raises(ValueError, match="not n-torsion"):
        J.random_element(rng).weil_pairing(J.random_element(rng), 2**40)
