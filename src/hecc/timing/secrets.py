"""Timers for the constant-time code of key exchange, in any group.

That code needs the prime order of a subgroup, which a random curve does not come with. It runs the
same instructions for every prime of one length. So such a curve gets a stand-in for its order, and
the products are checked against what the code must then compute.
"""

import random
from typing import NamedTuple

import gmpy2

from hecc._runtime.native import LIMB_BYTES
from hecc.fields.core_form import context_of
from hecc.fields.field import GF
from hecc.multiply.insides import divisor_of, element_of, pair_of
from hecc.multiply.measuring import count_secret, time_secret
from hecc.multiply.methods import FIXED_WINDOW
from hecc.multiply.plan import Plan, suite_name
from hecc.multiply.secret_kernel import SecretKernel
from hecc.multiply.secret_plans import rival_plans, secret_obstacle, secret_plan
from hecc.multiply.specialising import Purpose
from hecc.multiply.strategy import OwnSuite, Strategy
from hecc.timing.aids import aids_of
from hecc.timing.modes import MOST_IN_A_SAMPLE
from hecc.timing.race import Workload, WrongResultError

_SMALLEST_FIELD_BITS = 32  # for a stand-in; below, a multiple of the base is zero too often


class SecretName(NamedTuple):
    method: str
    coordinates: str


def _name_of(plan: Plan) -> SecretName:
    """Returns the names that results have for a plan."""
    windows = "masked windows" if "mask" in str(plan.safeguard) else "fixed windows"
    return SecretName(windows if plan.method == FIXED_WINDOW else plan.method, suite_name(plan))


class SecretTimer:
    def __init__(self, workload: Workload, order: int, plan: Plan) -> None:
        self._workload, self._order, self._plan = workload, order, plan
        self._scalars, self._rng = (
            context_of(GF(order)),
            random.Random(workload.rng.getrandbits(64)),
        )
        self._peer, self.kernel = workload.base, self._kernel("use" if plan.lanes else "measure")
        self.about = workload.about(Strategy(method="wnaf"))
        self.about["method"], self.about["coordinates"] = _name_of(plan)
        self.about["backend"], self.about["aids"] = plan.backend, aids_of(workload.planner, plan)
        if self.kernel.kernel.lacks_inlining:
            self.about["through_table"] = True

    def _kernel(self, purpose: Purpose) -> SecretKernel:
        about = self._scalars, self._order, divisor_of(self._workload.base)
        return SecretKernel(self._workload.planner, self._plan, *about, purpose=purpose)

    def _packed(self, scalars: list[int]) -> bytes:
        return b"".join(k.to_bytes(self._scalars.size, "little") for k in scalars)

    def _expected(self, k: int) -> list[int]:
        """Returns the u of the product, in variable time. It moves the peer on to that product."""
        if self._plan.method == FIXED_WINDOW and k % 2 == 0:  # as the core makes a scalar odd
            k -= self._order
        peer = self._peer
        basic = self._workload.planner.basic_kernel
        self._next = element_of(peer.parent(), basic.multiply(divisor_of(peer), k))
        u = pair_of(self._next)[0]
        return [int(-u[0])] if self._workload.genus == 1 else [*map(int, u)][:-1]

    def _run(self, count: int) -> tuple[float, list[tuple[int, bytes]]]:
        """Returns the seconds for one, and each scalar with its result."""
        ks = [self._rng.randrange(1, self._order) for _ in range(count)]
        seconds, results = time_secret(self.kernel, divisor_of(self._peer), self._packed(ks), count)
        return seconds, [*zip(ks, results, strict=True)]

    def sample(self, seconds: float) -> float:
        count = min(int(seconds / max(self._run(1)[0], 1e-9)) + 1, MOST_IN_A_SAMPLE)
        each, outcomes = self._run(count)
        size, checked, self._next = self.kernel.kernel.context.size, [], self._peer
        for k, result in outcomes:
            if not result[0]:  # or a formula met exceptional operands, which is rare
                places = range(LIMB_BYTES, LIMB_BYTES + self._workload.genus * size, size)
                u = [int.from_bytes(result[i : i + size], "little") for i in places]
                checked.append(u == self._expected(k))
        if not all(checked) or len(checked) < count - 1:
            raise WrongResultError(
                f"the constant-time code gave a wrong product on {self._workload.group}: please "
                "report this bug"
            )
        self._peer = self._next
        return each

    def count(self) -> dict[str, float]:
        k = self._packed([random.Random(0).randrange(1, self._order)])
        return count_secret(self._kernel("count"), divisor_of(self._workload.base), k)

    def across_lanes(self) -> "SecretTimer | None":
        plan = self._workload.planner.packed_if_faster(self._plan)
        return SecretTimer(self._workload, self._order, plan) if plan.lanes else None


def secret_timers(
    workload: Workload, generic: bool, suite: OwnSuite | None = None
) -> dict[SecretName, SecretTimer]:
    """Returns a timer for each constant-time plan that the group has, or for a user's suite. There
    may be none."""
    planner, bits = workload.planner, workload.scalar_bits
    is_large = workload.order or planner.field.order().bit_length() >= _SMALLEST_FIELD_BITS
    if not is_large or secret_obstacle(planner, bits):
        return {}
    order = workload.order or int(gmpy2.prev_prime(1 << bits))
    if suite:
        plans = [
            secret_plan(
                planner, bits, Strategy(coordinates=suite, backend=planner.basic_plan.backend)
            )
        ]
    else:
        plans = rival_plans(planner, bits, generic=generic)
    timers = {_name_of(plan): SecretTimer(workload, order, plan) for plan in plans}
    return {name: timer for name, timer in timers.items() if timer.kernel.handle is not None}
