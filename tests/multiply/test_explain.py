"""`explain()` tells what runs, and an explicit choice is what runs."""

import dataclasses
import pickle

import pytest

from hecc import GF, HyperellipticCurve, SigningKey, formulas, named_curve
from hecc.multiply import lanes
from hecc.multiply.kernel import Kernel
from hecc.multiply.measuring import count_many
from support.curves import random_jacobian

NAMES = ["P-192", "secp256k1", "Curve25519", "Gaudry-Schost", "B-163", "genus3-128"]


def kernels_that_multiply(monkeypatch):
    used = []
    for name in ("multiply", "multiply_many"):
        honest = getattr(Kernel, name)
        monkeypatch.setattr(Kernel, name, lambda k, *a, f=honest: used.append(k) or f(k, *a))
    return used


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("batch", [1, 12, 95, 96])
@pytest.mark.parametrize("backend", [None, "emulator"])
def test_the_next_call_runs_the_plan(name, batch, backend, monkeypatch):
    monkeypatch.setattr(lanes, "BACKEND", backend)
    D = pickle.loads(pickle.dumps(named_curve(name).generator()))  # in a new group
    G = D.parent()
    plan, used = G.explain(batch, threads=2), kernels_that_multiply(monkeypatch)
    assert "automatic" not in (plan.method, plan.coordinates, plan.backend)
    _ = 2**40 * D if batch == 1 else G.mul_many([2**40] * batch, [D] * batch, threads=2)
    assert set(used) == {G._planner.kernel(plan)}
    named = {"method": plan.method, "coordinates": plan.coordinates, "backend": plan.backend}
    assert G.explain(batch, threads=2, **named) == plan


@pytest.mark.parametrize("genus", [1, 2])
def test_a_long_batch_keeps_every_choice(genus, rng, monkeypatch):
    """Its counts are those of single products, and lockstep follows the digits."""
    monkeypatch.setattr(lanes, "BACKEND", "emulator")
    J = random_jacobian(2**61 - 1, genus, rng)
    D, k = J.random_element(rng), 2**61 - 3

    def counts(**choices):
        kernel = J._planner.kernel(
            J.explain(64, threads=1, **{"coordinates": "affine"} | choices), "count"
        )
        return count_many(kernel, [D._divisor] * 64, [k] * 64)

    for method in ("binary", "naf", "wnaf", "double-base"):
        for coordinates in ("projective", "cantor"):
            choices = {"method": method, "coordinates": coordinates}
            single = formulas.count_operations(D, k, **choices)
            assert [counts(**choices)[name] for name in "IMS"] == [single.I, single.M, single.S]
    assert J.explain(64, threads=1, method="binary", coordinates="affine").execution == "lockstep"
    assert counts(method="binary")["M"] > 1.5 * counts(method="naf")["M"]
    assert counts(method="wnaf", window=8)["M"] > 1.5 * counts(method="wnaf", window=3)["M"]
    for choices in ({"method": "binary"}, {"method": "naf"}, {"method": "wnaf", "window": 8}):
        assert J.mul_many([k] * 64, [D] * 64, 1, coordinates="affine", **choices) == [k * D] * 64


def test_a_plan_is_a_value_that_prints():
    S = named_curve("Curve25519")
    for owner in (S, S.group, S.group.kummer()):
        for secret in (False, True):
            plan = owner.explain(constant_time=secret)
            copy = pickle.loads(pickle.dumps(plan))
            assert (copy, hash(copy), str(copy)) == (plan, hash(plan), str(plan))
            assert (plan.explicit, plan.constant_time) == (True, secret)
            assert all(word in str(plan) for word in (plan.method, plan.coordinates, "costs"))
    sextic = HyperellipticCurve("x^6 - x", field=GF(2**61 - 1)).jacobian().explain()
    assert "model of odd degree" in str(sextic)
    assert pickle.loads(pickle.dumps(sextic)) == sextic
    with pytest.raises(dataclasses.FrozenInstanceError):
        plan.method = "naf"


def test_it_says_why_nothing_faster_runs():
    J = HyperellipticCurve("x^19 + 3x + 1", field=GF(1009)).jacobian()
    assert not J.explain().explicit
    assert "only up to genus 8" in str(J.explain())
    assert "only from 48 products" in str(named_curve("P-192").explain(20, backend="portable"))


@pytest.mark.filterwarnings("ignore:.*bits of security")
@pytest.mark.parametrize("name", [*NAMES, "FourQ", "trace-zero-g1n3-128"])
def test_the_secret_plan_is_that_of_the_keys(name):
    S = named_curve(name)
    assert SigningKey.generate(S)._scheme.secrets.kernel().plan == S.explain(constant_time=True)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"batch": 0}, ValueError, "batch must be at least 1"),
        ({"batch": 1.5}, TypeError, "batch"),
        ({"constant_time": "no"}, TypeError, "True or False"),
        ({"method": "ladder"}, ValueError, "needs a Montgomery form"),
        ({"constant_time": True, "method": "wnaf"}, ValueError, "follow the scalar"),
        ({"constant_time": True, "coordinates": "cantor"}, ValueError, "branch on the degrees"),
        ({"constant_time": True, "inversion": "kaliski"}, ValueError, "its own inversion"),
        ({"constant_time": True, "backend": "gmp"}, ValueError, "GMP's functions"),
    ],
)
def test_refusals(arguments, error, message):
    with pytest.raises(error, match=message):
        named_curve("P-192").explain(**arguments)
