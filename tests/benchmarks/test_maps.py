"""Maps between curves of genus 2 over 256 bits."""

import random

from hecc import GF, HyperellipticCurve, Poly
from hecc.models.hyperelliptic.substitution import Matrix

FIELD, rng = GF(2**256 - 189), random.Random(0)
F = Poly([FIELD.random_element(rng) for _ in range(7)])
CURVE = HyperellipticCurve(F)


def test_an_isomorphism(benchmark):
    other = HyperellipticCurve(Matrix(*(FIELD.random_element(rng) for _ in range(4))).into(F, 6))
    assert benchmark(CURVE.isomorphism_to, other).codomain() == other


def test_a_curve_from_its_invariants(benchmark):
    found = benchmark(
        HyperellipticCurve.from_igusa_clebsch, CURVE.igusa_clebsch_invariants(), FIELD
    )
    assert found.absolute_invariants() == CURVE.absolute_invariants()
