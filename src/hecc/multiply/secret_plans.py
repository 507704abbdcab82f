"""The plans that multiply by a secret in constant time. Keys and benchmarks both ask here.

Each is a public plan with fixed windows or a ladder, and with a safeguard against exceptional
operands. So any field and any straight-line formulae can keep a secret.
"""

from collections.abc import Iterator
from dataclasses import replace

from hecc._runtime.native import IFMA, lib
from hecc.models.builtin import SUITES, suites_of
from hecc.models.edwards.shape import EDWARDS
from hecc.models.hyperelliptic.derived import DERIVED
from hecc.models.hyperelliptic.shape import BINARY_1, GENUS_1, GENUS_2, GENUS_3, LARGEST_GENUS
from hecc.models.shape import Shape
from hecc.models.suite import Suite
from hecc.multiply import lanes
from hecc.multiply.group_planner import GroupPlanner
from hecc.multiply.methods import FIXED_WINDOW, METHODS
from hecc.multiply.plan import Plan, Safeguard
from hecc.multiply.strategy import ANY_STRATEGY, AUTOMATIC, Strategy

_SELDOM_EXCEPTIONAL_FROM = (
    20  # bits; a product fails about once in q/3000 tries, and is then redone
)
_FEWEST_BITS_FOR_A_TABLE = 7  # of the order. A smaller one divides some odd digit.
SECRET_METHODS = (FIXED_WINDOW, "ladder", "endomorphism", "frobenius")
# In mixed additions: a multiple of the base, its image in a further table, and a screening.
_MULTIPLE, _IMAGE, _SCREENING = 1.4, 0.2, 2
_FASTEST_TO_ADD: dict[Shape | None, str] = {GENUS_2: "jacobian", GENUS_3: "projective"}
WIDEST = 6  # a wider table takes too long to read whole


def formulae_obstacle(planner: GroupPlanner) -> str | None:
    if planner.model.has_pencils and not planner.model.base_point:
        return "the field is too small"
    if not planner.shape:
        return f"it needs straight-line formulae, and hecc has those up to genus {LARGEST_GENUS}"
    return None


def secret_obstacle(planner: GroupPlanner, order_bits: int) -> str | None:
    """Returns in words why a subgroup cannot keep a secret, or None if it can."""
    if reason := formulae_obstacle(planner):
        return reason
    if order_bits < _FEWEST_BITS_FOR_A_TABLE:
        return "the subgroup is too small"
    bits = min(order_bits, planner.field.order().bit_length())
    if planner.shape is not GENUS_1 and bits < _SELDOM_EXCEPTIONAL_FROM:
        return (
            f"with less than {_SELDOM_EXCEPTIONAL_FROM} bits in the field or in the order, the "
            "formulae meet exceptional operands too often"
        )
    return None


def _require_secret_choices(strategy: Strategy) -> None:
    reason = None
    if strategy.method not in (AUTOMATIC, *SECRET_METHODS):
        methods = ", ".join(map(repr, SECRET_METHODS))
        reason = (
            f"the steps of the method {strategy.method!r} follow the scalar. Take one of {methods}"
        )
    elif strategy.coordinates in ("cantor", "nucomp"):
        reason = f"the coordinates {strategy.coordinates!r} branch on the degrees of polynomials"
    elif strategy.backend == "gmp":
        reason = "the time of GMP's functions depends on their operands"
    elif strategy.limb_product == "tables":
        reason = "tables of logarithms would be read at secret addresses"
    elif strategy.inversion != AUTOMATIC:
        reason = "it has its own inversion; leave that choice out"
    if reason:
        raise ValueError(f"this strategy cannot run in constant time: {reason}")


def _safeguard_for(plan: Plan) -> tuple[Suite, Safeguard]:
    suite = plan.suite
    assert isinstance(suite, Suite)
    if suite.shape.is_line:
        return suite, "complete" if suite in SUITES else "random base"
    if suite not in SUITES or suite.is_derived:
        return suite, "screened mask"
    if suite is lanes.SIDE_BY_SIDE:
        return suite, "complete"
    if suite.shape is EDWARDS:
        return suites_of(EDWARDS)["complete"], "complete"
    return suite, "complete ending" if suite is suites_of(GENUS_1)["jacobian"] else "mask"


def _cheapest_window(parts: int, bits: int, *, screens: bool) -> int:
    entry = _MULTIPLE + _IMAGE * (parts - 1) + _SCREENING * parts * screens

    def cost(window: int) -> float:
        return parts * -(-bits // window) + entry * (1 << window - 1)

    return min(range(1, WIDEST + 1), key=cost)


def _with_formulae(planner: GroupPlanner, plan: Plan) -> Plan:
    """Gives a plan with automatic coordinates the ones that suit a secret."""
    if not (plan.explicit or METHODS[plan.method].splits):
        plan = replace(plan, change=planner.to_faster_model)
    there = planner.after(plan.change)
    suite = plan.suite if isinstance(plan.suite, Suite) else there.quickest_to_start()
    if isinstance(suite, str):
        return replace(plan, suite=there.suites[DERIVED])
    return replace(plan, suite=there.suites["jacobian"] if suite.shape is GENUS_1 else suite)


def _made_secret(planner: GroupPlanner, order_bits: int, strategy: Strategy) -> Plan:
    """The strategy names its method."""
    method, arithmetic = METHODS[strategy.method], strategy.limb_product
    if planner.field.characteristic() == 2 and planner.field.degree() <= lib.HECC_MAX_TABLE_DEGREE:
        arithmetic = "carryless"
    public = replace(
        strategy,
        method="naf" if method.name == FIXED_WINDOW else method.name,
        window=None,
        backend=AUTOMATIC if strategy.backend == IFMA else strategy.backend,
        limb_product=arithmetic,
    )
    plan = planner.scalar_plan(public, shortcuts=False)
    if strategy.coordinates == AUTOMATIC:
        plan = _with_formulae(planner, plan)
    suite, safeguard = _safeguard_for(plan)
    window = strategy.window
    if not (method.is_ladder or window):
        splitting = planner.splitting(method.name) if method.splits else None
        sizes = (splitting.parts, splitting.part_bits) if splitting else (1, order_bits)
        window = _cheapest_window(*sizes, screens=safeguard == "screened mask")
    if window and method.splits and planner.splitting(method.name).images.fourq:
        if strategy.window:
            raise ValueError(
                "in constant time FourQ's four parts go bit by bit, and take no window"
            )
        window = None
    return replace(
        plan,
        method=method.name,
        window=window,
        suite=suite,
        safeguard=safeguard,
        constant_time=True,
    )


def _methods(planner: GroupPlanner, strategy: Strategy) -> Iterator[str]:
    """Yields the methods that suit the other choices, the fastest first."""
    if strategy.method != AUTOMATIC:
        yield strategy.method
        return
    public = replace(strategy, backend=AUTOMATIC, window=None)
    fastest = METHODS[planner.plan(public, vector=False).method]
    has_ladder = strategy.coordinates == AUTOMATIC and METHODS["ladder"] in planner.methods()
    takes_ladder = (has_ladder or fastest.is_ladder) and not strategy.window
    if fastest.splits and not (takes_ladder and planner.shape is BINARY_1):
        yield fastest.name
    if takes_ladder or (fastest.is_ladder and strategy.coordinates != AUTOMATIC):
        yield "ladder"
    yield FIXED_WINDOW


def scalar_secret_plan(
    planner: GroupPlanner, order_bits: int, strategy: Strategy = ANY_STRATEGY
) -> Plan:
    """Does what `secret_plan` does, without the vector lanes."""
    _require_secret_choices(strategy)
    chosen = replace(strategy, method=next(_methods(planner, strategy)))
    return _made_secret(planner, order_bits, chosen)


def secret_plan(planner: GroupPlanner, order_bits: int, strategy: Strategy = ANY_STRATEGY) -> Plan:
    """Returns the plan for any base in a subgroup. Each choice of the strategy is obeyed, or a
    ValueError says why it cannot be. The planner is that of the subgroup."""
    plan = scalar_secret_plan(planner, order_bits, strategy)
    if strategy.backend != IFMA:
        return planner.packed_if_faster(plan, strategy)
    if packed := planner.packed(plan, strategy):
        return packed
    raise lanes.refusal(
        lanes.obstacle(planner.field, planner.genus)
        or "a secret runs in the lanes only by a ladder or by complete formulae that fit them"
    )


def rival_plans(planner: GroupPlanner, order_bits: int, *, generic: bool) -> list[Plan]:
    """Returns a plan for each method and model that may be the fastest. A `generic` one uses
    nothing that is special to the curve."""
    methods = [FIXED_WINDOW] if generic else _methods(planner, ANY_STRATEGY)
    strategies = [Strategy(method=method) for method in methods]
    if planner.forms.edwards and not generic:
        strategies.append(Strategy(method=FIXED_WINDOW, coordinates="extended"))
    return [_made_secret(planner, order_bits, strategy) for strategy in strategies]


def comb_plan(planner: GroupPlanner, order_bits: int) -> Plan:
    """Returns the plan for the generator, which has a table for each window and no doublings."""
    both_signs = planner.shape and planner.shape.negation  # then a table holds twice as much
    coordinates = _FASTEST_TO_ADD.get(planner.shape, AUTOMATIC)
    strategy = Strategy(
        method=FIXED_WINDOW, coordinates=coordinates, window=WIDEST - bool(both_signs)
    )
    return _made_secret(planner, order_bits, strategy)


def windows_beside(planner: GroupPlanner, order_bits: int, ladder: Plan) -> Plan:
    """Returns a plan with fixed windows, on the model that a ladder works on."""
    plan = _made_secret(planner.after(ladder.change), order_bits, Strategy(method=FIXED_WINDOW))
    return replace(plan, change=ladder.change)


def spare_plan(planner: GroupPlanner, order_bits: int) -> Plan:
    """Returns the plan that takes over where another has met exceptional operands."""
    return _made_secret(planner, order_bits, Strategy(method=FIXED_WINDOW))
