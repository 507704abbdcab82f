"""Runs every kind of secret plan, and writes the calls to FOLDER/calls.inc: plans.py FOLDER.

The plans are whatever the planner accepts, on a curve for each kind of field and of model. The
order is a short stand-in, so that the loops are short. The same code runs for any order, and the
tests see to the answers.
"""

import random
import sys
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import get_args

import gmpy2
from recorder import start_recording

folder = Path(sys.argv[1])
recorder = start_recording(folder)

from hecc import GF, HyperellipticCurve, Poly, Strategy, formulas, named_curve  # noqa: E402
from hecc.catalog.subgroup import planner_within  # noqa: E402
from hecc.multiply import lanes  # noqa: E402
from hecc.multiply.insides import divisor_of, planner_of  # noqa: E402
from hecc.multiply.methods import METHODS  # noqa: E402
from hecc.multiply.plan import Safeguard  # noqa: E402
from hecc.multiply.secret_plans import SECRET_METHODS, secret_plan  # noqa: E402
from hecc.multiply.secrets import Secrets  # noqa: E402

rng, SHORT_ORDER = random.Random(1), 2**24 - 3
lanes.BACKEND = None

# For each number of limbs: a prime with no spare bits, one with four, and a special one.
PRIMES = [gmpy2.prev_prime(3 << 64 * n - 2) for n in range(1, 11)]
PRIMES += [gmpy2.prev_prime(3 << 64 * n - 6) for n in range(1, 5)]
PRIMES += [gmpy2.prev_prime(1 << 64 * n) for n in range(3, 11)] + [
    2**127 - 1,
    2**255 - 19,
    2**521 - 1,
]
EXTENSIONS = [(2**13 - 1, 13), (2**31 - 1, 7), (2**61 - 1, 2), (2**64 - 59, 3), (2**64 - 59, 5)]
EXTENSIONS += [(2**127 - 1, 2), (2**128 - 159, 3), (2**190 - 11, 2), (1000003, 17), (3, 41)]
BINARY_DEGREES = [16, 31, 61, 89, 127, 163, 233, 283, 409]
NAMED = (
    "P-256 P-384 P-521 secp256k1 Curve25519 Curve448 FourQ Gaudry-Schost genus2-256 "
    "genus3-256 B-163 K-163 trace-zero-g1n5-128 trace-zero-g2n3-128"
)
OWN = {
    "P-256": ["genus1-affine-double", "genus1-affine-add"],
    "Curve25519": ["montgomery-xz-ladder"],
    "B-163": ["genus1-binary-affine-double", "genus1-binary-affine-add"],
}


def random_element(field, degree, lead=1):
    """The fields are large, so a random curve is smooth."""
    f = Poly([*(field.random_element(rng) for _ in range(degree)), lead], field)
    h = Poly([1] * (degree // 2 + 1), field) if field.characteristic() == 2 else None
    return HyperellipticCurve(f, h).jacobian().random_element(rng)


def run(planner, base, strategies, order=SHORT_ORDER):
    """Returns the plans that it has run."""
    secrets, plans = Secrets(planner, order, divisor_of(base)), set()
    key, nonce = secrets.reduced(-rng.randrange(order)), secrets.random()
    assert secrets.read(secrets.to_bytes(key))
    assert secrets.multiply(key)
    assert secrets.response(nonce, key, 5, 7)
    secrets.signature(key, (order // 3 << secrets.spare_bits).to_bytes(secrets.length), 7)
    for strategy in strategies:
        try:
            plan = secret_plan(planner, order.bit_length(), strategy)
        except ValueError:
            continue
        if plan not in plans:
            plans.add(plan)
            kernel = secrets.kernel(strategy)
            assert any(kernel.multiply(key, divisor_of(base), bytes(999)) for _ in range(5)), (
                planner.field,
                plan,
            )
            assert any(kernel.shared_bytes(key, divisor_of(base), 1) for _ in range(5)), (
                planner.field,
                plan,
            )
    return plans


def main():
    plans, usual = set(), [Strategy(), Strategy(coordinates="derived")]
    for p in map(int, PRIMES):
        for genus in (1, 2, 3)[: 3 if p < 2**256 else 1]:
            base = random_element(GF(p), 2 * genus + 1)
            run(planner_of(base), base, usual if genus == 2 else usual[:1])
        base = random_element(GF(int(PRIMES[0])), 3)
        run(planner_of(base), base, [], order=p)  # so that each size runs as an order too
    for field in [*(GF(*pair) for pair in EXTENSIONS), *(GF(2, m) for m in BINARY_DEGREES)]:
        base = random_element(field, 3)
        run(planner_of(base), base, usual)
    field = GF(2**61 - 1)
    for base in [
        *(random_element(field, degree, lead) for degree in (4, 6, 8) for lead in (1, -1)),
        *(random_element(F, degree) for degree in (5, 6, 9) for F in (field, GF(2, 61))),
    ]:
        plans |= run(planner_of(base), base, [*usual, Strategy(coordinates="derived-affine")])
    for name in NAMED.split():
        planner, base = planner_within(S := named_curve(name)), S.generator()
        coordinates = ["automatic", *(planner.suites if name in OWN or "genus" in name else ())]
        if name in OWN:
            coordinates.append(formulas.Suite(f for f in formulas.catalog() if f.name in OWN[name]))
        strategies = []
        for method, chosen in product(
            [m.name for m in planner.methods()] + ["fixed-window"], coordinates
        ):
            if method == "fixed-window" or chosen == "automatic" or name == "Curve25519":
                with suppress(ValueError):
                    strategies.append(Strategy(method=method, coordinates=chosen))
        plans |= run(planner, base, strategies)
        lanes.BACKEND = "emulator"  # valgrind cannot run IFMA
        in_lanes = [Strategy(backend="ifma", method=m) for m in ("automatic", "fixed-window")]
        plans |= run(planner, base, in_lanes)
        lanes.BACKEND = None

    assert {plan.method for plan in plans} == {*SECRET_METHODS} <= {*METHODS}
    assert {plan.safeguard for plan in plans} == {*get_args(Safeguard)}
    packed = {plan.method for plan in plans if plan.lanes}
    assert packed == {*SECRET_METHODS} - {"frobenius"}  # which needs an extension field
    assert {plan.execution for plan in plans} == {"one by one", "across lanes"}
    (folder / "calls.inc").write_text(recorder.text())
    print(f"{len(recorder.calls)} calls with secrets")


main()
