"""Every combination of formulae, loop, secrecy and execution gives what the reference gives.

A combination that does not work is refused with its reason, and stands in HOLES.
"""

import random
import re
from functools import cache
from itertools import product

import pytest
import sympy

from hecc import GF, EllipticCurve, Strategy, Subgroup, named_curve
from hecc.catalog.subgroup import keeper_of
from hecc.multiply import lanes
from hecc.multiply.insides import element_of, pair_of
from hecc.multiply.methods import METHODS
from hecc.multiply.secrets import Secrets
from hecc.reference import Jacobian
from support.curves import integers, oracle_field
from support.subgroups import own_suite

FORMULAE = ("built-in", "derived", "own", "polynomials")
SECRECIES = ("public", "secret")
EXECUTIONS = {  # the keywords that ask for each
    "one by one": {"batch": 1},
    "lockstep": {"batch": 48, "threads": 1, "backend": "portable"},
    "lanes": {"batch": 12, "backend": "ifma"},
    "across lanes": {"batch": 1, "backend": "ifma"},
}
DIGITS = "binary|naf|wnaf"

# The formulae, the loop, the secrecy and the execution as patterns, and the reason that is given.
HOLES = [
    ("polynomials", ".*", "secret", ".*", "branch on the degrees|follow the scalar|own coord"),
    (".*", f"{DIGITS}|double-base", "secret", ".*", "follow the scalar"),
    (".*", ".*", "secret", "lockstep|lanes", "by itself|side by side|only by a ladder|prime field"),
    ("derived|own", "fixed-window|endomorphism", "secret", "across lanes", "complete formulae"),
    (".*", "frobenius", "secret", "across lanes", "prime field"),
    ("derived|polynomials", "ladder", ".*", ".*", "own coordinates"),
    (".*", "fixed-window", "public", "one by one|across lanes", "Each vector lane"),
    (".*", "fixed-window", "public", "lockstep", "you chose the backend"),
    (
        "derived|own|polynomials",
        DIGITS,
        "public",
        "lockstep",
        "affine coordinates|explicit formulae",
    ),
    (".*", "double-base|endomorphism|frobenius|ladder", "public", "lockstep", "does not run so"),
    ("polynomials", ".*", "public", ".*lanes", "need explicit formulae"),
    ("polynomials", "fixed-window", "public", ".*", "need explicit formulae"),
    (".*", f"{DIGITS}|double-base", "public", "lanes", "same steps|side by side"),
    (".*", "double-base", "public", "across lanes", "same steps"),
    (".*", "frobenius", "public", ".*lanes", "prime field"),
    ("derived", DIGITS, "public", "across lanes", "same steps"),
    ("derived", "endomorphism", "public", "across lanes", "Each vector lane"),
]


own_suite = cache(own_suite)


@cache
def subgroup_for(loop, execution):
    """A subgroup that has the loop. Only some formulae fit across the lanes."""
    if loop == "frobenius":
        E = EllipticCurve(GF(1009, 3), [1, 10])
        prime = max(sympy.primefactors(E.order()))
        return Subgroup(E.order() // prime * E.random_element(random.Random(0)), prime)
    if loop == "ladder" or (execution == "across lanes" and loop != "endomorphism"):
        return named_curve("Curve448")
    return named_curve("secp256k1" if loop == "endomorphism" else "P-192")


def coordinates_for(kind, loop, S):
    if kind != "own":
        return {"built-in": "automatic", "polynomials": "cantor"}.get(kind, kind)
    if loop == "ladder":
        return own_suite("montgomery-xz", "ladder")
    system = "edwards-extended" if S.name == "Curve448" else "genus1-jacobian"
    return own_suite(system, "double", "add")


def by_the_reference(k, D):
    model = D.parent()._model
    group = Jacobian(oracle_field(model.field), integers(model.f), integers(model.h))
    return group.mul(k, tuple(map(integers, pair_of(D))))


def check_public(S, batch, choices, rng):
    ks = [0, -1, *(rng.getrandbits(40) | 1 << 39 for _ in range(2))]
    D = rng.randrange(2, 1000) * S.generator()
    if batch == 1:
        products = [D.mul(k, **choices) for k in ks]
    else:
        products = S.group.mul_many(ks * (batch // 4), [D] * batch, **choices)[-4:]
    got = [tuple(map(integers, pair_of(P))) for P in products]
    assert got == [by_the_reference(k, D) for k in ks]


def check_secret(S, choices, rng):
    """In a small group, a kernel's random masks may meet exceptional operands."""
    own, k, D = keeper_of(S).secrets, rng.getrandbits(40), rng.randrange(2, 1000) * S.generator()
    fresh = (Secrets(own.planner, own.order, own.generator) for _ in range(20))
    products = (s.kernel(Strategy(**choices)).multiply(s.reduced(k), D._divisor) for s in fresh)
    product = next(filter(None, products))
    assert tuple(map(integers, pair_of(element_of(S.group, product)))) == by_the_reference(k, D)


@pytest.mark.parametrize(
    "combination", [*product(FORMULAE, METHODS, SECRECIES, EXECUTIONS)], ids=" ".join
)
def test_a_combination_is_right_or_is_a_listed_hole(combination, rng, monkeypatch):
    monkeypatch.setattr(lanes, "BACKEND", lanes.BACKEND or "emulator")
    kind, loop, secrecy, execution = combination
    S, choices = subgroup_for(loop, execution), dict(EXECUTIONS[execution])
    if (loop, execution) == ("ladder", "one by one"):
        choices["backend"] = "portable"  # or it would go across the lanes
    batch = choices.pop("batch")
    choices |= {"method": loop, "coordinates": coordinates_for(kind, loop, S)}
    reasons = [hole[-1] for hole in HOLES if all(map(re.fullmatch, hole, combination))]
    try:
        plan = S.explain(batch, secrecy == "secret", **choices)
        refusal = None if plan.execution == execution else str(plan)
    except ValueError as error:
        refusal = str(error)
    assert bool(refusal) == bool(reasons), refusal
    if refusal:
        assert re.search("|".join(reasons), refusal)
    elif secrecy == "secret":
        assert (plan.method, plan.constant_time) == (loop, True)
        check_secret(S, {key: c for key, c in choices.items() if key != "threads"}, rng)
    else:
        assert (plan.method, plan.explicit) == (loop, kind != "polynomials")
        check_public(S, batch, choices, rng)
