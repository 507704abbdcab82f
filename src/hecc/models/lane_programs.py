"""What vector lanes run for a suite on one curve.

Each program has the name of a hecc_lane_operation. Where the core's scalar code takes several
formulae and an inversion in turn, the program here is all of them joined.
"""

from collections.abc import Container, Sequence
from functools import lru_cache

from hecc.compiler.program import Program, trace
from hecc.fields.field import FieldElement
from hecc.models.conversions import conversions
from hecc.models.definition import Definition
from hecc.models.hyperelliptic.shape import affine_system_of
from hecc.models.shape import Shape
from hecc.models.suite import Suite

_OF_A_LINE = ("project", "start", "ladder", "normalise", "recover")


def _with_signs(count: int, negated: Container[int] = ()) -> Program:
    return trace(lambda P: [-value if i in negated else value for i, value in enumerate(P)], count)


def _through_inverse(denominator: Program, user: Program) -> Program:
    return denominator.then(trace(lambda t: [1 / t[0]], 1)).then(user, "second")


def holding(suite: Suite, curve: Sequence[FieldElement]) -> list[Definition]:
    """Returns the suite's formulae and conversions whose conditions a curve meets."""
    one = curve[0].parent()(1)
    return [d for d in (*suite.halved, *suite.compiled) if not d.unmet_condition(curve, one)]


@lru_cache(maxsize=64)
def programs_for(suite: Suite, usable: tuple[Definition, ...]) -> dict[str, Program]:
    """Returns the programs by name. A formula for small constants gains nothing here, so it is the
    last choice."""
    ranked = sorted(usable, key=lambda definition: not definition.program.parts.small)
    own = {definition.operation: definition.program for definition in ranked}
    if suite.shape.is_line:
        return {name: own[name] for name in _OF_A_LINE if name in own}
    addition = next(name for name in ("mixed-add", "add-normalised", "add") if name in own)
    programs = {"add": own[addition], **_conversions(suite, own, addition)}
    programs["add-before-double"] = own.get(f"{addition}-before-double", own[addition])
    if "double" in own:
        for name in ("double", "double-before-double", "double-before-add"):
            programs[name] = own.get(name, own["double"])
    return programs


def _negation_of_divisors(shape: Shape) -> Program:
    if shape.negation:
        return next(d for d in conversions(affine_system_of(shape)) if d.operation == "neg").program
    return _with_signs(2 * shape.weight, range(shape.weight, 2 * shape.weight))


def _conversions(suite: Suite, own: dict[str, Program], addition: str) -> dict[str, Program]:
    system = suite.system
    same = _with_signs(len(system.variables))
    enter, leave = own.get("enter", same), own.get("leave", same)
    if "denominator" in own:
        leave = _through_inverse(own["denominator"], leave)
    signs = {system.places[name] for name in system.negated or ()}
    to_addend, from_addend = same, same
    negate = own.get("neg") or _with_signs(len(system.variables), signs)
    if addition == "mixed-add":
        to_addend, from_addend = leave, enter
        negate = _negation_of_divisors(suite.shape)
    elif addition == "add-normalised":
        to_addend = _through_inverse(own["scale"], own["unscale"])
        negate = negate.then(to_addend) if "neg" in own else negate
    return {
        "enter": enter,
        "leave": leave,
        "to-addend": to_addend,
        "from-addend": from_addend,
        "negate-addend": negate,
    }
