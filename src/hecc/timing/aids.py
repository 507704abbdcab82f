"""The optimisations that a plan has. A fair report names those that only one side has."""

from hecc.compiler.c.known_prime import KnownPrime
from hecc.multiply.group_planner import GroupPlanner
from hecc.multiply.methods import METHODS
from hecc.multiply.plan import Plan
from hecc.multiply.specialising import is_inlined_to_measure

SEPARATOR = "; "


def aids_of(planner: GroupPlanner, plan: Plan) -> str:
    method, p = METHODS[plan.method], planner.field.characteristic()
    working = [*planner.working_suites(plan).values()][:1]
    parts = planner.splitting(method.name).parts if method.splits else 1
    found = {
        f"a split into {parts}": parts > 1,
        "a ladder": method.is_ladder,
        "a special prime": p > 2 and bool(KnownPrime(p).fold),
        "inlined field code": not plan.lanes and any(map(is_inlined_to_measure, working)),
        "hand-made formulae": any(not request.suite.is_derived for request in working),
        "vector lanes": bool(plan.lanes),
        "lockstep": plan.execution == "lockstep",
    }
    return SEPARATOR.join(aid for aid, has in found.items() if has)
