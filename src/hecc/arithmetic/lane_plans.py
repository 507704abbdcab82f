"""The plans of one group law that run in vector lanes."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from hecc._native import IFMA
from hecc.arithmetic import lanes
from hecc.arithmetic.copies import Request, copy_for
from hecc.arithmetic.engine import Engine, Formulas, Way
from hecc.arithmetic.lane_code import lane_code, packed_code, packed_programs
from hecc.arithmetic.plan import Lanes, Plan
from hecc.arithmetic.strategy import AUTOMATIC, Strategy
from hecc.shapes.mumford.model import Model
from hecc.shapes.suite import Suite

if TYPE_CHECKING:
    from hecc.arithmetic.law import Law

_OWN_DIGITS = ("binary", "naf", "double-base")  # the lanes replace these only if they are forced
_ANY_WAY = Strategy()
_BY_DIGITS = Strategy(method="wnaf")  # a ladder cannot add up multiples


class LanePlans:
    def __init__(self, law: Law) -> None:
        self._law, self._model = law, law.model
        self._plans: dict[tuple[object, ...], Plan] = {}
        self._patience = lanes.bits_before_batches(law.model.field)

    def _once(self, key: tuple[object, ...], make: Callable[[], Plan]) -> Plan:
        if (key := (*key, lanes.BACKEND)) not in self._plans:
            self._plans[key] = make()
        return self._plans[key]

    # ---- One multiplication across the lanes ----

    def packed(self, plan: Plan) -> Plan:
        """Returns the same plan across the lanes if that is faster, and else the plan as it is."""
        return self._once(("packed", plan), lambda: self._packed(plan, must_gain=True))

    def forced(self, strategy: Strategy) -> Plan:
        """Returns the plan across the lanes if the formulae pack, and else that of a batch."""
        batch = self.batch(strategy)
        return self._once(("forced", batch), lambda: self._packed(batch, must_gain=False))

    def _packed(self, plan: Plan, *, must_gain: bool) -> Plan:
        suite = plan.line or plan.coordinates
        if not lanes.BACKEND or not isinstance(suite, Suite):
            return plan
        if must_gain and not lanes.gains_from_packing(suite, self._model.field):
            return plan
        if not packed_programs(suite, self._law.after(plan.change).coefficients(suite)):
            return plan
        return plan._replace(lanes=Lanes("packed", lanes.BACKEND))

    # ---- One multiplication in each lane ----

    def batch(self, strategy: Strategy) -> Plan:
        """Returns the plan for a batch. It raises ValueError if the lanes cannot follow the
        strategy."""
        return self._once(("batch", strategy), lambda: self._batch(strategy))

    def _batch(self, strategy: Strategy) -> Plan:
        if reason := lanes.obstacle(self._model.field, self._model.genus):
            raise lanes.refusal(reason)
        assert lanes.BACKEND
        plan = self._law.plan(replace(strategy, backend=AUTOMATIC))
        change = self._law.forms.to_odd_degree
        if change and not plan.change and strategy.coordinates == AUTOMATIC:
            coordinates = self._law.after(change).basic_plan.coordinates
            plan = plan._replace(coordinates=coordinates, change=change)
        if not isinstance(plan.line or plan.coordinates, Suite):
            raise lanes.refusal(
                "it needs explicit formulae, and these coordinates or this model of the curve have "
                "none"
            )
        return plan._replace(lanes=Lanes("batch", lanes.BACKEND))

    def suit(self, strategy: Strategy) -> bool:
        """Whether a long batch would take the lanes without being forced."""
        law, chosen = self._law, strategy.coordinates
        if not lanes.are_of_use(self._model.field, self._model.genus):
            return False
        if isinstance(chosen, str) and chosen not in (AUTOMATIC, *law.suites):
            return False
        has_formulas = law.after(law.forms.to_odd_degree).shape is not None
        return (
            has_formulas and lanes.leaves_them_open(strategy) and strategy.method not in _OWN_DIGITS
        )

    def way_for(self, strategy: Strategy, bits: int, count: int) -> Way | None:
        """Returns the way for so many scalars of that length, if the lanes are forced or if they
        pay."""
        if strategy.backend != IFMA:
            if count < lanes.FEWEST_IN_A_BATCH or not self.suit(strategy):
                return None
            self._patience -= bits * count
            if self._patience > 0:
                return None
        return self._law.way_of(self.batch(strategy))

    def engine_for_sum(self, bits: int, count: int) -> Engine | None:
        """Returns the engine for a sum of so many multiples, if the lanes pay."""
        if count >= lanes.FEWEST_FOR_BUCKETS:
            is_odd = self._model.infinity == "ramified"  # the others have formulae only on a detour
            return self._adding_engine() if is_odd else None
        if not lanes.fills_every_lane_twice(self._model.field, count):
            return None
        way = self.way_for(_ANY_WAY, bits, count)
        if way and self.batch(_ANY_WAY).line:
            way = self._law.way_of(self.batch(_BY_DIGITS))
        return way.engine if way else None

    # ---- One addition in each lane ----

    def engine_for_search(self, additions: int) -> Engine | None:
        return self._adding_engine() if additions >= lanes.FEWEST_ADDITIONS else None

    def _adding_engine(self) -> Engine | None:
        if not (lanes.BACKEND and lanes.adds_in_lanes(self._model)):
            return None
        plan = self._law.basic_plan._replace(lanes=Lanes("additions", lanes.BACKEND))
        return self._law.engine(plan)


def with_programs(
    model: Model, plan: Plan, formulas: Mapping[str, Formulas]
) -> dict[str, Formulas]:
    """Returns the suite that the plan runs in the lanes, with its programs, under the name of its
    role."""
    assert plan.lanes
    use, backend = plan.lanes
    if use == "additions" and (suite := lanes.adding_suite(model)):
        copy = copy_for(Request(suite, model.field, plan.arithmetic), "use")
        curve = model.working.f.list()
        return {"affine": Formulas(copy, curve, lane_code(suite, curve, backend))}
    role, working = ("line", plan.line) if plan.line else ("coordinates", plan.coordinates)
    assert isinstance(working, Suite)
    curve = [*formulas[role].coefficients]
    if use == "packed":
        return {role: formulas[role]._replace(packed=packed_code(working, curve, backend))}
    code = lane_code(working, curve, backend, abs(plan.window))  # HECC_BINARY becomes 1
    return {role: formulas[role]._replace(lanes=code)}
