"""Timers: one way to multiply in one group, in variable time or in batches."""

import random
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Protocol

from hecc._runtime.native import IFMA, lib
from hecc.multiply.insides import divisor_of
from hecc.multiply.measuring import count_many, time_multiply
from hecc.multiply.methods import FIXED_WINDOW, METHODS
from hecc.multiply.plan import Plan
from hecc.multiply.strategy import AUTOMATIC, Strategy
from hecc.timing.aids import aids_of
from hecc.timing.cycles import CycleClock
from hecc.timing.race import Workload, WrongResultError
from hecc.timing.results import About, Measurement

BATCH = 128  # as many as the core multiplies in lockstep
MOST_IN_A_SAMPLE = 1000
_SCALARS_COUNTED = 4


class Timer(Protocol):
    about: About

    def sample(self, seconds: float) -> float:
        """The seconds for one multiplication, from a run of about that length. The scalars are
        new, and the products are checked."""

    def count(self) -> Mapping[str, float]:
        """The mean field operations of one multiplication."""

    def across_lanes(self) -> "Timer | None":
        """The same in the vector lanes, if a user's call would take those."""


class _Planned:
    def __init__(self, workload: Workload, strategy: Strategy, plan: Plan) -> None:
        self._workload, self._strategy, self._plan = workload, strategy, plan
        self._kernel = workload.planner.kernel(plan, "use" if plan.lanes else "measure")
        self._rng = random.Random(workload.rng.getrandbits(64))
        self.about = workload.about(strategy, plan)
        self.about["aids"] = aids_of(workload.planner, plan)
        if self._kernel.lacks_inlining:
            self.about["through_table"] = True

    def across_lanes(self) -> Timer | None:
        return None

    def _require(self, agreement: bool) -> None:
        if not agreement:
            raise WrongResultError(
                f"{self._strategy} gave a wrong product on {self._workload.group}: please report "
                "this bug"
            )

    def _counted(self, bases: Sequence[bytes]) -> dict[str, float]:
        kernel = self._workload.planner.kernel(self._plan, "count")
        scalars = self._workload.scalars(len(bases), random.Random(0))
        return count_many(kernel, bases, scalars)


class VariableTimer(_Planned):
    """A timer for the function behind `k * D`."""

    def __init__(self, workload: Workload, strategy: Strategy, plan: Plan | None = None) -> None:
        super().__init__(workload, strategy, plan or workload.plan(strategy))
        self._first = self._base = divisor_of(workload.base)
        self._witness = workload.planner.kernel(workload.plan(workload.unlike(strategy)))

    def sample(self, seconds: float) -> float:
        kernel, base = self._kernel, self._base
        warming = time_multiply(kernel, base, self._workload.scalars(1, self._rng))[0]
        count = min(int(seconds / max(warming, 1e-9)) + 1, MOST_IN_A_SAMPLE)
        scalars = self._workload.scalars(count, self._rng)
        taken, products = time_multiply(kernel, base, scalars)
        self._require(products == time_multiply(self._witness, base, scalars)[1])
        self._base = products[0] if any(products[0]) else base
        return taken / count

    def count(self) -> dict[str, float]:
        return self._counted([self._first] * _SCALARS_COUNTED)

    def across_lanes(self) -> Timer | None:
        plan = self._workload.planner.packed_if_faster(self._plan)
        return VariableTimer(self._workload, self._strategy, plan) if plan.lanes else None


def _batch_plan(workload: Workload, strategy: Strategy) -> Plan:
    return workload.planner.plan(strategy, BATCH, BATCH, vector=False)


def batch_strategies(workload: Workload, best: Strategy) -> list[Strategy]:
    """Returns a strategy for each way in which `mul_many` can run, given the best for one product.

    A user's suite stays in all of them.
    """
    planner, rivals = workload.planner, [best]
    if isinstance(best.coordinates, str):
        usual = Strategy(method="wnaf", coordinates="affine")
        if "affine" in planner.suites and _batch_plan(workload, usual).execution == "lockstep":
            rivals.append(usual)
    method = METHODS[workload.plan(best).method]
    kept = method.name if method.splits or method.is_ladder else AUTOMATIC
    in_lanes = Strategy(method=kept, coordinates=best.coordinates)
    if planner.plan(in_lanes, BATCH, BATCH).execution == "lanes":
        rivals.append(replace(in_lanes, backend=IFMA))
    return [*dict.fromkeys(rivals)]


class BatchTimer(_Planned):
    """A timer for the function behind `mul_many`, on one thread. The products are the next
    bases."""

    def __init__(self, workload: Workload, strategy: Strategy) -> None:
        super().__init__(workload, strategy, plan := _batch_plan(workload, strategy))
        if plan.execution == "lockstep":  # these are the names that results have
            self.about["method"] = "lockstep"
        elif plan.method == FIXED_WINDOW:
            self.about["method"] = "fixed windows"
        add = workload.planner.basic_kernel.add
        self._bases = [divisor_of(workload.base)]
        while len(self._bases) < BATCH:
            self._bases.append(add(self._bases[-1], self._bases[0]))
        self._first = self._bases

    def sample(self, seconds: float) -> float:
        scalars, basic = (
            self._workload.scalars(BATCH, self._rng),
            self._workload.planner.basic_kernel,
        )
        start = time.thread_time()
        products = self._kernel.multiply_many(scalars, self._bases)
        taken = time.thread_time() - start
        self._require(
            reduce(basic.add, products) == basic.msm(scalars, self._bases, lib.HECC_PIPPENGER)
        )
        self._bases = products
        return taken / BATCH

    def count(self) -> dict[str, float]:
        """Returns the mean field operations. It is empty in the vector lanes, where nothing counts
        them."""
        if self._plan.lanes:
            return {}
        is_joint = self._plan.execution == "lockstep"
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
