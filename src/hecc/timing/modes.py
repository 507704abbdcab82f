"""Timers: one way to multiply in one group, in variable time or in batches."""

import random
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Protocol

from hecc._native import IFMA
from hecc.arithmetic.parts import divisor_of
from hecc.arithmetic.plan import Plan
from hecc.arithmetic.strategy import Strategy
from hecc.shapes.suite import Suite
from hecc.timing.cycles import CycleClock
from hecc.timing.engines import count_many, time_multiply
from hecc.timing.race import Workload, WrongResultError
from hecc.timing.results import About, Measurement

BATCH = 128  # as many as the core multiplies in lockstep
MOST_IN_A_SAMPLE = 1000
_SCALARS_COUNTED = 4
_KEPT_IN_LANES = ("ladder", "endomorphism")  # all other methods become fixed windows there


class Timer(Protocol):
    about: About

    def sample(self, seconds: float) -> float:
        """The seconds for one multiplication, from a run of about that length. The scalars are
        new, and the products are checked."""

    def count(self) -> Mapping[str, float]:
        """The mean field operations of one multiplication."""


class _Planned:
    def __init__(self, workload: Workload, strategy: Strategy, plan: Plan) -> None:
        self._workload, self._strategy, self._plan = workload, strategy, plan
        self._engine = workload.law.engine(plan, "use" if plan.lanes else "measure")
        self._rng = random.Random(workload.rng.getrandbits(64))
        self.about = workload.about(strategy)
        if self._engine.through_table:
            self.about["through_table"] = True

    def _require(self, agreement: bool) -> None:
        if not agreement:
            raise WrongResultError(
                f"{self._strategy} gave a wrong product on {self._workload.group}: please report "
                "this bug"
            )

    def _counted(self, bases: Sequence[bytes]) -> dict[str, float]:
        engine = self._workload.law.engine(self._plan, "count")
        scalars = self._workload.scalars(len(bases), random.Random(0))
        return count_many(engine, bases, scalars, self._plan.recoding)


class VariableTimer(_Planned):
    """A timer for the function behind `k * D`."""

    def __init__(self, workload: Workload, strategy: Strategy) -> None:
        super().__init__(workload, strategy, workload.plan(strategy))
        self._first = self._base = divisor_of(workload.base)
        self._witness = workload.law.way(workload.unlike(strategy))

    def sample(self, seconds: float) -> float:
        engine, base, recoding = self._engine, self._base, self._plan.recoding
        warming = time_multiply(engine, base, self._workload.scalars(1, self._rng), recoding)[0]
        count = min(int(seconds / max(warming, 1e-9)) + 1, MOST_IN_A_SAMPLE)
        scalars = self._workload.scalars(count, self._rng)
        taken, products = time_multiply(engine, base, scalars, recoding)
        witness, its_recoding = self._witness
        self._require(products == time_multiply(witness, base, scalars, its_recoding)[1])
        self._base = products[0] if any(products[0]) else base
        return taken / count

    def count(self) -> dict[str, float]:
        return self._counted([self._first] * _SCALARS_COUNTED)


def is_lockstep(workload: Workload, strategy: Strategy) -> bool:
    """Whether a batch without vector lanes would run on the affine formulae.

    It does so whatever coordinates were asked for. This is the condition in csrc/scalar/many.c.
    """
    law, plan = workload.law, workload.plan(strategy)
    is_foreign = isinstance(plan.coordinates, Suite) and plan.coordinates.shape is not law.shape
    if plan.method.splits or plan.line or is_foreign or "affine" not in law.suites:
        return False
    return bool(law.suites["affine"].halved)


def for_lanes(workload: Workload, strategy: Strategy) -> Strategy | None:
    """Returns a strategy for the same formulae in the vector lanes, if `mul_many` could run them
    there."""
    method = strategy.method if workload.plan(strategy).method.name in _KEPT_IN_LANES else "wnaf"
    plain = Strategy(method=method, coordinates=strategy.coordinates)
    if not isinstance(strategy.coordinates, str) and method == "wnaf":
        plain = Strategy(coordinates=strategy.coordinates)  # a user's suite may lack its addition
    return replace(plain, backend=IFMA) if workload.law.lanes.suit(plain) else None


class BatchTimer(_Planned):
    """A timer for the function behind `mul_many`, on one thread. The products are the next
    bases."""

    def __init__(self, workload: Workload, strategy: Strategy) -> None:
        in_lanes, law = strategy.backend == IFMA, workload.law
        super().__init__(workload, strategy, (law.lanes.batch if in_lanes else law.plan)(strategy))
        if in_lanes and self.about["method"] not in _KEPT_IN_LANES:
            self.about["method"] = "fixed windows"
        if not in_lanes and is_lockstep(workload, strategy):
            self.about |= {"method": "lockstep", "coordinates": "affine", "window": 0}
        add = workload.law.basic_engine.add
        self._bases = [divisor_of(workload.base)]
        while len(self._bases) < BATCH:
            self._bases.append(add(self._bases[-1], self._bases[0]))
        self._first = self._bases

    def sample(self, seconds: float) -> float:
        scalars, basic = self._workload.scalars(BATCH, self._rng), self._workload.law.basic_engine
        start = time.thread_time()
        products = self._engine.multiply_many(scalars, self._bases, self._plan.recoding)
        taken = time.thread_time() - start
        self._require(reduce(basic.add, products) == basic.msm(scalars, self._bases))
        self._bases = products
        return taken / BATCH

    def count(self) -> dict[str, float]:
        """Returns the mean field operations. It is empty in the vector lanes, where nothing counts
        them."""
        if self._plan.lanes:
            return {}
        is_joint = self.about["method"] == "lockstep"
        return self._counted(self._first if is_joint else self._first[:_SCALARS_COUNTED])


class TimerHeat:
    """One measurement. Its rounds take the timers in turn, and each timer has its own curve."""

    def __init__(
        self, measurement: Measurement, timers: Sequence[Timer], clock: CycleClock
    ) -> None:
        self.measurement, self._timers, self._clock = measurement, timers, clock
        measurement["samples_cycles"] = []

    def run_round(self, seconds: float) -> None:
        timer = self._timers[len(self.measurement["samples_ns"]) % len(self._timers)]
        taken, cycles = self._clock.timed(lambda: max(timer.sample(seconds), 1e-9))
        self.measurement["samples_cycles"].append(max(round(cycles), 1))
        self.measurement["samples_ns"].append(round(taken * 1e9, 1))
