"""Inert models of odd genus, on which most classes have a pencil of pairs."""

import pickle
from collections import Counter
from itertools import product

import pytest
import sympy

from hecc import GF, HyperellipticCurve
from hecc._runtime.jobs import Job
from hecc.logarithms.rho import rho
from support.curves import any_oracle, curve_of_kind, form, poly

POINTLESS = [3, 4, 6, 5, 2, 2, 1, 5, 3]  # over GF(7)


def tiny(name, rng):
    if name == "pointless":
        return HyperellipticCurve(POINTLESS, field=GF(7)).jacobian()
    if name == "pointless, binary":
        return HyperellipticCurve("x^8 + x^3 + 1", "x^4 + x + 1", field=GF(2)).jacobian()
    field, degree = {"quartic": (GF(3, 2), 4), "binary": (GF(2), 12), "genus 3": (GF(3), 8)}[name]
    return curve_of_kind(field, degree, rng, "inert").jacobian()


TINY = ["pointless", "pointless, binary", "quartic", "binary", "genus 3"]


@pytest.mark.parametrize("name", TINY)
def test_all_pairs_of_a_class_give_one_element(name, rng):
    J = tiny(name, rng)
    field, group, genus = J.base_ring(), any_oracle(J), J.curve().genus()
    if name == "pointless":  # the reference would try 7^8 pairs
        us = ([*lower, 1] for degree in (0, 2, 4) for lower in product(range(7), repeat=degree))
        classes = {D for u in us for D in J.lift_u(u, all=True)}
        assert len(classes) == J.order() == 119
        return
    classes = Counter()
    for u, v, _ in group:
        D = J(poly(field, u), poly(field, v))
        assert group.same(form(D), (u, v, 0))
        classes[D] += 1
    assert len(classes) == J.order() == sum(J.curve().frobenius_polynomial())
    assert all(n == (field.order() + 1 if D.weight() > genus else 1) for D, n in classes.items())


@pytest.mark.parametrize("name", TINY)
def test_text_bytes_and_pickles(name, rng):
    J = tiny(name, rng)
    assert pickle.loads(pickle.dumps([*J])) == [*J]
    for D in J:
        assert J(str(D)) == J(*D.uv()) == D
        assert J.from_bytes(D.to_bytes()) == J.from_bytes(D.to_bytes(compressed=False)) == D


def test_a_class_has_only_one_encoding():
    J = HyperellipticCurve("3x^8 + x^3 + 5x + 2", field=GF(31)).jacobian()
    D = next(D for D in J.gens() if D.weight() == 4)
    data = D.to_bytes(compressed=False)
    opposite_pair = data[:-4] + bytes(-c % 31 for c in data[-4:])
    assert J(D.u, -D.v) == -D
    with pytest.raises(ValueError, match="not the one that stands for its class"):
        J.from_bytes(opposite_pair)


def test_random_elements_are_uniform(rng):
    J = HyperellipticCurve("2x^8 + x + 1", field=GF(3)).jacobian()
    counts = Counter(J.random_element(rng) for _ in range(40 * J.order()))
    assert len(counts) == J.order()
    assert sum((n - 40) ** 2 / 40 for n in counts.values()) < 2 * J.order() + 20


@pytest.mark.parametrize(
    ("f", "p", "order"), [("3x^8 + x^3 + 5x + 2", 31, 31568), (POINTLESS, 7, 119)]
)
def test_orders_structure_and_logarithms(f, p, order, rng):
    J = HyperellipticCurve(f, field=GF(p)).jacobian()
    assert J.order() == order == sympy.prod(D.order() for D in J.gens())
    D = J.gens()[0]
    k = rng.randrange(D.order())
    assert (k * D).log(D) == k


def test_a_large_logarithm(rng):
    J = curve_of_kind(GF(1009), 8, rng, "inert", weierstrass=False).jacobian()
    D = J.random_element(rng)
    k = rng.randrange(D.order())
    assert (k * D).log(D) == k
    prime = max(sympy.primefactors(J.order()))
    G = next(filter(None, (J.order() // prime * E for E in J.gens())))
    assert rho(G, k * G, prime, Job()) == k % prime


def test_one_curve_modulo_many_primes():
    for p in sympy.primerange(7, 120):
        try:
            C = HyperellipticCurve("3x^8 + x^3 + 5x + 2", field=GF(p))
        except ValueError:
            continue
        assert not C.jacobian().order() * C.jacobian().random_element()


def test_pairings_agree_with_those_on_the_split_model_above(rng):
    curves = iter(lambda: curve_of_kind(GF(13), 8, rng, "inert"), 0)
    groups = (C.jacobian() for C in curves)
    J = next(J for J in groups if sum(D.order() % 3 == 0 for D in J.gens()) == 2)
    A, B = (D.order() // 3 * D for D in J.gens() if D.order() % 3 == 0)
    above = J.change_ring(GF(13, 2))
    assert above(A + B) == above(A) + above(B)
    assert above.base_ring()(A.weil_pairing(B, 3)) == above(A).weil_pairing(above(B), 3)
    assert A.weil_pairing(A + B, 3) == A.weil_pairing(B, 3)
    values = [A.tate_pairing(D, 3) for D in J.gens()]
    assert {*values} != {1}
    assert A.tate_pairing(sum(J.gens()), 3) == sympy.prod(values)


def test_the_frobenius_map_where_the_base_point_is_not_fixed(rng):
    J = HyperellipticCurve(POINTLESS, field=GF(7, 3)).jacobian()
    D = J.random_element(rng)
    assert D._frobenius()._frobenius()._frobenius() == D
    assert D._frobenius() + D._frobenius() == (2 * D)._frobenius()
