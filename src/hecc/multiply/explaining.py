"""`explain()`: the plan that a call would run, with a few sentences about it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import SupportsIndex, TypeVar

from hecc._runtime.checks import integer, shown, wrong_type
from hecc._runtime.pickling import recipe
from hecc.models.hyperelliptic.shape import LARGEST_GENUS
from hecc.models.suite import Suite
from hecc.multiply import lanes
from hecc.multiply.batches import call_count, checked_threads
from hecc.multiply.group_planner import GroupPlanner
from hecc.multiply.methods import METHODS
from hecc.multiply.plan import Plan, suite_name
from hecc.multiply.planner import FEWEST_IN_LOCKSTEP, Planner
from hecc.multiply.secret_plans import secret_obstacle, secret_plan
from hecc.multiply.strategy import Strategy, wants_polynomials

K = TypeVar("K")

_EXECUTIONS = {
    "one by one": "Each product is computed by itself.",
    "lockstep": "The products take their steps in lockstep, and share one inversion at each step.",
    "lanes": "Each vector lane computes one product.",
    "across lanes": "The products of each formula lie side by side in the vector lanes.",
}
_SAFEGUARDS: dict[str | None, str] = {
    "complete": "Its formulae hold for all operands in the subgroup.",
    "complete ending": "Only its last additions could fail, and those take complete formulae.",
    "mask": "A secret random mask keeps exceptional operands away.",
    "screened mask": "A secret random mask keeps exceptional operands away. Each addend is tested.",
    "random base": "A fresh random multiple of the base keeps exceptional operands away.",
}
_STEPS = {
    "ladder": "A step of the ladder",
    "double": "A doubling",
    "mixed-add": "A mixed addition",
    "add-normalised": "A mixed addition",
    "add": "An addition",
}


def _what_runs(plan: Plan) -> Iterator[str]:
    formulae = "your own suite" if plan.own else f"the coordinates {suite_name(plan)!r}"
    window = f" with the window {plan.window}" if plan.window else ""
    method = f"{plan.method!r}{window}"
    yield f"The method {method} runs in {formulae}, on the back end {plan.backend!r}."
    if plan.change:
        is_split = plan.change.target.infinity == "split"
        model = "a split model" if is_split else "a model of odd degree"
        yield f"The work is done on {model} of the same curve."
    yield _EXECUTIONS[plan.execution]
    if plan.constant_time:
        yield "It takes constant time, so the scalar may be a secret."
        yield _SAFEGUARDS[plan.safeguard]
    else:
        yield "It takes variable time, so the scalar must not be a secret."


def _costs(planner: Planner[K], plan: Plan) -> Iterator[str]:
    if not isinstance(plan.suite, Suite):
        yield f"Each step computes with polynomials of a degree near {planner.genus}."
        return
    curve, one = planner.coefficients_for(plan), planner.field(1)
    holding = [d for d in plan.suite.formulas if not d.unmet_condition(curve, one)]
    for operation, step in _STEPS.items():
        if formulas := [d for d in holding if d.operation == operation]:
            best = formulas[-1]  # the core takes the last that holds, if its constants are small
            usual = [d for d in formulas if not d.program.parts.small][-1:]
            other = f", or {usual[0].cost} if the constants are large" if usual else ""
            yield f"{step} costs {best.cost}{other if best.program.parts.small else ''}."


def _why_no_faster_method(planner: GroupPlanner, plan: Plan, strategy: Strategy) -> Iterator[str]:
    if not (plan.explicit or wants_polynomials(strategy)):
        yield (
            "Over so small a field, explicit formulae would meet exceptional operands too often."
            if planner.shape
            else f"hecc has explicit formulae only up to genus {LARGEST_GENUS}."
        )
    if METHODS[plan.method].splits or METHODS[plan.method].is_ladder:
        return
    if special := [repr(m.name) for m in planner.methods() if m.splits or m.is_ladder]:
        yield f"This group also has the method {' and the method '.join(special)}."
    else:
        yield "hecc knows no endomorphism and no ladder that would save doublings on this curve."


def _why_no_faster_execution(planner: Planner[K], plan: Plan, strategy: Strategy) -> Iterator[str]:
    if plan.lanes:
        return
    if isinstance(reason := planner.in_lanes(plan, strategy), Plan):
        reason = f"they pay only from {lanes.FEWEST_IN_A_BATCH} products, and from 20 bits of p"
    yield f"The vector lanes are not used: {reason}."
    if plan.execution != "lockstep":
        if isinstance(reason := planner.in_lockstep(plan, strategy), Plan):
            reason = f"it pays only from {FEWEST_IN_LOCKSTEP} products for each thread"
        yield f"Lockstep is not used: {reason}."


def _secret_plan(planner: GroupPlanner, order_bits: int, strategy: Strategy) -> Plan:
    if reason := secret_obstacle(planner, order_bits):
        raise ValueError(f"this group has no constant-time code: {reason}")
    return secret_plan(planner, order_bits, strategy)


def explain(
    owner: object,
    planner: Planner[K],
    batch: SupportsIndex,
    constant_time: bool,
    threads: SupportsIndex | None,
    strategy: Strategy,
    order_bits: int | None = None,
) -> Plan:
    """Does the work of the owner's `explain`. By default, scalars are as long as the group."""
    if (batch := integer(batch, "batch")) < 1:
        raise ValueError(f"batch must be at least 1; got {shown(batch)}")
    if not isinstance(constant_time, bool):
        raise wrong_type("constant_time", "True or False", constant_time)
    bits = order_bits or planner.genus * planner.field.order().bit_length()
    share = batch // call_count(batch, bits, checked_threads(threads))
    if constant_time:
        assert isinstance(planner, GroupPlanner)
        plan = _secret_plan(planner, bits, strategy)
    else:
        plan = planner.plan(strategy, batch, share)
        planner.stop_waiting()  # so that the next call runs what is said here
    sentences = [*_what_runs(plan), *_costs(planner, plan)]
    if isinstance(planner, GroupPlanner) and not constant_time:
        sentences += _why_no_faster_method(planner, plan, strategy)
    if batch > 1 and not constant_time:
        sentences += _why_no_faster_execution(planner, plan, strategy)
    origin = recipe(owner, "explain", batch, constant_time, threads=threads, strategy=strategy)
    return replace(plan, sentences=tuple(sentences), origin=origin)
