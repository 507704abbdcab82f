"""Variants of one algorithm on polynomials or divisors, set up to be timed on the same input."""

import math
import random
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from hecc._runtime.native import lib
from hecc.fields.context import Arithmetic
from hecc.fields.core_form import context_of
from hecc.fields.factor import random_poly
from hecc.fields.field import GF
from hecc.fields.poly import Poly
from hecc.fields.tuning import NEVER
from hecc.groups.jacobian import Divisor
from hecc.multiply.insides import divisor_of, model_of
from hecc.multiply.kernel import Kernel
from hecc.multiply.measuring import time_chain, time_multiply, time_poly, time_reduction
from hecc.timing.noise import Noise
from hecc.timing.operations import Runner, RunnerHeat
from hecc.timing.race import Pace, WrongResultError, race
from hecc.timing.results import Measurement, ratio_of
from hecc.timing.workloads import fitted_divisor

CheckedRunner = Callable[[int], tuple[float, object]]
"""Runs so many times in C, and gives the seconds for one with the last result."""


class Variant(NamedTuple):
    forced: Mapping[str, int] = {}  # thresholds; the others are the tuned ones
    coordinates: str = ""  # "cantor" or "nucomp"; by default, as the thresholds say
    recoding: int = lib.HECC_BEST_WINDOW
    limb_product: str = "automatic"

    def arithmetic(self) -> Arithmetic:
        return Arithmetic(limb_product=self.limb_product, forced=tuple(sorted(self.forced.items())))

    def kernel(self, divisor: Divisor) -> Kernel:
        model, arithmetic = model_of(divisor), self.arithmetic()
        by_default = model.genus >= context_of(model.field, arithmetic).thresholds.nucomp
        nucomp = self.coordinates == "nucomp" if self.coordinates else by_default
        return Kernel(model.working, arithmetic, recoding=self.recoding, nucomp=nucomp)


Contest = Callable[[Variant], CheckedRunner]


def _poly_contest(op: int, a: Poly, b: Poly, dropped: int = 0) -> Contest:
    def run(variant: Variant, calls: int) -> tuple[float, object]:
        context = context_of(a.base_ring(), variant.arithmetic())
        return time_poly(context, op, a, b, dropped, calls)

    return lambda variant: partial(run, variant)


def product_contest(field: GF, degree: int, terms: int, rng: random.Random) -> Contest:
    """The top terms of a product of that degree, or all of it."""
    a, b = (random_poly(field, d, rng, monic=True) for d in (degree // 2, degree - degree // 2))
    op = lib.HECC_TIME_PRODUCT if terms > degree else lib.HECC_TIME_UPPER_PRODUCT
    return _poly_contest(op, a, b, max(degree + 1 - terms, 0))


def xgcd_contest(field: GF, degree: int, rng: random.Random) -> Contest:
    """Returns the contest for a gcd with one cofactor."""
    a, b = random_poly(field, degree, rng), random_poly(field, degree, rng, monic=True)
    return _poly_contest(lib.HECC_TIME_COFACTOR, a, b)


def chain_contest(field: GF, genus: int, multiple: int, rng: random.Random) -> Contest:
    """Additions for the multiple 1, doublings for 2, triplings for 3."""
    a = fitted_divisor(field, genus, rng)
    b = a + a
    return lambda variant: partial(
        time_chain, variant.kernel(a), divisor_of(a), divisor_of(b), multiple
    )


def scalar_contest(field: GF, genus: int, bits: int, rng: random.Random) -> Contest:
    base = fitted_divisor(field, genus, rng)
    scalars = [rng.getrandbits(bits) | 1 << (bits - 1) for _ in range(64)]

    def run(kernel: Kernel, calls: int) -> tuple[float, object]:
        seconds, products = time_multiply(kernel, divisor_of(base), scalars[:calls])
        return seconds / len(products), products

    return lambda variant: partial(run, variant.kernel(base))


def reduction_contest(field: GF, genus: int, degree: int, rng: random.Random) -> Contest:
    """Returns the contest on an unreduced power of a divisor's ideal. The genus divides the
    degree."""
    while True:
        base = fitted_divisor(field, genus, rng)
        model, (u, v) = model_of(base), base.uv()
        if u.gcd(2 * v + model.h) == 1:
            break
    power, exponent = 1, degree // genus
    while power < exponent:  # Newton's method
        power = min(2 * power, exponent)
        modulus = u**power
        v = (v - model.excess(v) * pow(2 * v + model.h, -1, modulus)) % modulus
    pair = model.working.from_user(u**exponent, v)
    return lambda variant: partial(time_reduction, variant.kernel(base), *pair)


def _runner_of(run: CheckedRunner) -> Runner:
    return lambda calls: run(calls)[0]


def run_contest(
    contest: Contest,
    variants: Mapping[str, Variant],
    record: Callable[..., Measurement],
    pace: Pace,
    budget: float,
    rng: random.Random,
    noise: Noise,
) -> list[Measurement]:
    """Checks that the variants agree, then times them in turn for as many rounds as fit the budget.

    Where not even one more round fits, the times of the check are the only samples.
    """
    runners = {name: contest(variant) for name, variant in variants.items()}
    first = {name: run(1) for name, run in runners.items()}
    if any(result != next(iter(first.values()))[1] for _, result in first.values()):
        raise WrongResultError(
            f"the variants {', '.join(variants)} disagree: please report this bug"
        )
    entries = [(record(variant=name), _runner_of(run)) for name, run in runners.items()]
    rounds = min(
        pace.rounds, int(budget / sum(max(seconds, pace.seconds) for seconds, _ in first.values()))
    )
    if not rounds:
        for (measurement, _), (seconds, _) in zip(entries, first.values(), strict=True):
            measurement["samples_ns"].append(round(seconds * 1e9))
    race([RunnerHeat(entries, rng)], Pace(rounds, pace.seconds), random.Random(0), noise)
    return [measurement for measurement, _ in entries]


def crossover(points: Sequence[tuple[int, Measurement, Measurement]]) -> int:
    """Returns the size at which switching algorithms loses the least time in all.

    The points are (size, below, above), by rising size. The result is 0 if `above` is always best,
    and NEVER if `below` is.
    """
    gains = [math.log(ratio_of(below, above).median) for _, below, above in points]
    place = max(range(len(points), -1, -1), key=lambda i: sum(gains[i:]))
    return NEVER if place == len(points) else points[place][0] if place else 0
