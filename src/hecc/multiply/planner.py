"""The planner. Every multiplication asks it for a plan, and then runs that plan's kernel.

It chooses the execution. A subclass chooses the formulae and the method, for a group or for a
Kummer variety.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Generic, TypeVar

from hecc._runtime.caching import cached_property
from hecc._runtime.native import IFMA
from hecc.fields.field import GF
from hecc.models.forms import Coefficients
from hecc.models.suite import Suite
from hecc.multiply import lanes
from hecc.multiply.methods import FIXED_WINDOW, METHODS
from hecc.multiply.plan import Plan
from hecc.multiply.specialising import Purpose
from hecc.multiply.strategy import ANY_STRATEGY, AUTOMATIC, LANE_CHOICES, Strategy, chosen_fields

SHORTEST_FOR_SHORTCUTS = 32  # bits of a field or of a scalar; below, conversions cost too much
FEWEST_IN_LOCKSTEP = 48  # with fewer, an inversion for each step costs more than it saves
_SLOWNESS_OF_POLYNOMIALS = 12  # beside formulae, as a ratio of times

K = TypeVar("K")


class Planner(ABC, Generic[K]):
    """The plans of one group or Kummer variety, and their kernels.

    A *shortcut* needs preparing. It uses something special to the curve, such as an endomorphism,
    or formulae that must first be derived. Programs for the vector lanes need preparing too. So a
    new planner takes none of these until the scalars that it has met have taken about as long.
    """

    def __init__(self, field: GF, genus: int) -> None:
        self.field, self.genus = field, genus
        self.purpose: Purpose = "use"
        self._plans: dict[tuple[object, ...], Plan] = {}
        self._kernels: dict[tuple[Plan, Purpose], K] = {}
        self.basic_plan = self.scalar_plan(ANY_STRATEGY, shortcuts=False)
        self.basic_kernel = self.kernel(self.basic_plan)
        bits, is_quick = field.order().bit_length(), self.basic_plan.explicit
        self._bits_to_wait = genus * max(2**16 // (bits // 64 + 1) ** 2, 16 * bits)
        self._bits_to_wait //= 1 if is_quick else _SLOWNESS_OF_POLYNOMIALS
        self._bits_before_packing = max(self._bits_to_wait, 2**21 // (-(-bits // 64) * genus) ** 2)
        self._bits_met: float = 0
        self._shortest_scalar = SHORTEST_FOR_SHORTCUTS if is_quick else 0

    @abstractmethod
    def scalar_plan(self, strategy: Strategy, *, shortcuts: bool) -> Plan:
        """Returns the plan that works one by one and without lanes. It raises ValueError if the
        strategy asks for what the curve lacks."""

    @abstractmethod
    def coefficients_for(self, plan: Plan) -> Coefficients:
        """Returns the curve's coefficients, as the suite of an explicit plan reads them."""

    @abstractmethod
    def in_lockstep(self, plan: Plan, strategy: Strategy) -> Plan | str:
        """Returns the plan in lockstep, or else in words why the strategy cannot run so."""

    @abstractmethod
    def _new_kernel(self, plan: Plan, purpose: Purpose) -> K: ...

    def _with_formulae(self, plan: Plan, strategy: Strategy) -> Plan:
        """Returns the plan with explicit formulae, if it may take some."""
        return plan

    def _for_packing(self, plan: Plan, strategy: Strategy) -> Plan:
        """Returns the plan with the formulae that suit one product across the lanes, if it may
        take others than it has."""
        return plan

    # ---- What runs now ----

    def has_waited(self, bits: int) -> bool:
        """Counts so many more bits of scalars, and tells whether the wait is over."""
        self._bits_met += bits
        return self._bits_met >= self._bits_to_wait

    def stop_waiting(self) -> None:
        self._bits_met = math.inf

    def default_kernel(self, bits: int) -> K:
        """Does what `kernel_for` does for one scalar and no choices, and is quicker."""
        is_long = bits >= self._shortest_scalar
        if self._bits_met >= self._bits_before_packing and is_long:
            return self._fastest_kernel
        return self._scalar_kernel if self.has_waited(bits) and is_long else self.basic_kernel

    @cached_property
    def _scalar_kernel(self) -> K:
        return self.kernel(self.plan(ANY_STRATEGY, vector=False))

    @cached_property
    def _fastest_kernel(self) -> K:
        return self.kernel(self.plan(ANY_STRATEGY))

    def kernel_for(self, strategy: Strategy, bits: int, batch: int = 1, share: int = 1) -> K:
        """Returns the kernel for so many scalars of that length."""
        is_ready = self.has_waited(bits * batch)
        shortcuts = is_ready and bits >= self._shortest_scalar
        may_pack = self._bits_met >= self._bits_before_packing
        vector = is_ready if batch >= lanes.FEWEST_IN_A_BATCH else may_pack
        return self.kernel(self.plan(strategy, batch, share, shortcuts=shortcuts, vector=vector))

    def compile(self) -> None:
        """From now on, products run on code for this curve. If that cannot be made, it raises
        FormulaError and changes nothing."""
        self.kernel(self.plan(ANY_STRATEGY, vector=False), "compile")
        self.purpose = "compile"
        vars(self).pop("_fastest_kernel", None)
        self.stop_waiting()

    def kernel(self, plan: Plan, purpose: Purpose | None = None) -> K:
        purpose = purpose or ("use" if plan.lanes else self.purpose)
        if (kernel := self._kernels.get((plan, purpose))) is None:
            if plan.lanes and purpose == "count":
                raise lanes.refusal("field operations are counted only on the other back ends")
            kernel = self._kernels[plan, purpose] = self._new_kernel(plan, purpose)
        return kernel

    # ---- From a strategy to its plan ----

    def plan(
        self,
        strategy: Strategy,
        batch: int = 1,
        share: int = 1,
        *,
        shortcuts: bool = True,
        vector: bool = True,
    ) -> Plan:
        """Returns the plan for a batch of products, of which each call into C gets a `share`.

        Each choice of the strategy is obeyed, or a ValueError says why it cannot be. Without
        `shortcuts`, an automatic choice uses nothing that is special to the curve. Without
        `vector`, it does not take the lanes.
        """
        sizes = batch > 1, batch >= lanes.FEWEST_IN_A_BATCH, share >= FEWEST_IN_LOCKSTEP
        key = strategy, sizes, shortcuts, vector, lanes.BACKEND
        if (plan := self._plans.get(key)) is None:
            if strategy.backend == IFMA or strategy.method == FIXED_WINDOW:
                plan = self._forced_into_lanes(strategy, batch)
            else:
                plan = self.scalar_plan(strategy, shortcuts=shortcuts)
                plan = self._fastest_execution(plan, strategy, batch, share, vector)
            self._plans[key] = plan
        return plan

    def _fastest_execution(
        self, plan: Plan, strategy: Strategy, batch: int, share: int, vector: bool
    ) -> Plan:
        vector = vector and lanes.are_of_use(self.field, self.genus)
        fills_lanes = vector and batch >= lanes.FEWEST_IN_A_BATCH
        if fills_lanes and isinstance(found := self.in_lanes(plan, strategy), Plan):
            return found
        if share >= FEWEST_IN_LOCKSTEP and isinstance(
            found := self.in_lockstep(plan, strategy), Plan
        ):
            return found
        return self.packed_if_faster(plan, strategy) if vector else plan

    def _forced_into_lanes(self, strategy: Strategy, batch: int) -> Plan:
        plan = self.scalar_plan(strategy, shortcuts=True)
        in_lanes = self.in_lanes(plan, strategy)
        if (batch <= 1 or isinstance(in_lanes, str)) and (packed := self.packed(plan, strategy)):
            return packed
        if isinstance(in_lanes, str):
            raise lanes.refusal(in_lanes)
        return in_lanes

    def _lane_obstacle(self, strategy: Strategy) -> str | None:
        if strategy.backend not in (AUTOMATIC, IFMA):
            return f"you chose the backend {strategy.backend!r}"
        if others := chosen_fields(strategy).keys() - LANE_CHOICES:
            return f"the lanes have their own field arithmetic, and you chose {min(others)}"
        return lanes.obstacle(self.field, self.genus)

    def in_lanes(self, plan: Plan, strategy: Strategy) -> Plan | str:
        """Returns the plan with one product in each lane, or else in words why there is none."""
        if reason := self._lane_obstacle(strategy):
            return reason
        plan, method = self._with_formulae(plan, strategy), METHODS[plan.method]
        if not plan.explicit:
            return "the lanes need explicit formulae, and these coordinates have none"
        if not (method.splits or method.is_ladder):
            if strategy.method not in (AUTOMATIC, FIXED_WINDOW):
                return (
                    f"all lanes must take the same steps, and the method {strategy.method!r} does "
                    f"not; their own method is {FIXED_WINDOW!r}"
                )
            plan = replace(plan, method=FIXED_WINDOW)
        return replace(plan, execution="lanes", lanes=lanes.BACKEND)

    def packed_if_faster(self, plan: Plan, strategy: Strategy = ANY_STRATEGY) -> Plan:
        """Returns the plan across the lanes if that is faster, and else the plan as it is."""
        suite = self._for_packing(plan, strategy).suite
        gains = isinstance(suite, Suite) and lanes.gains_from_packing(suite, self.field)
        return (gains and self.packed(plan, strategy)) or plan

    def packed(self, plan: Plan, strategy: Strategy) -> Plan | None:
        """Returns the plan across the lanes, if it can run so. The tests there may fail by chance,
        so a secret takes only formulae that need none."""
        plan = self._for_packing(plan, strategy)
        if plan.constant_time:
            is_fit = plan.method == "ladder" or plan.safeguard == "complete"
        else:
            is_fit = plan.method not in (FIXED_WINDOW, "double-base")
        if not is_fit or isinstance(plan.suite, str) or self._lane_obstacle(strategy):
            return None
        from hecc.multiply.lane_code import packed_programs  # slow to load

        if not packed_programs(plan.suite, self.field, tuple(self.coefficients_for(plan))):
            return None
        return replace(plan, execution="across lanes", lanes=lanes.BACKEND)
