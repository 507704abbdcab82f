"""From a user's formulae to the operations that the kernel runs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import cast

from hecc.compiler.elements import Point
from hecc.formulas._verifying.conditions import holds_at_scale_1
from hecc.models.conversions import divides_to_represent
from hecc.models.coordinates import Coordinates
from hecc.models.definition import Definition
from hecc.models.hyperelliptic.derived import DERIVED, DERIVED_AFFINE
from hecc.models.ladders import line_conversions
from hecc.models.operations import GROUP_OPERATIONS
from hecc.models.shape import Curve
from hecc.models.suite import OWN, Suite

_USABLE = (*GROUP_OPERATIONS, "mixed-add-weight-1")
_MIXED = ("mixed-add", "add-normalised", "mixed-add-weight-1")
_DOUBLINGS = ("double", "double-before-add", "double-before-double")


def _at_scale_1(system: Coordinates, P: Point, curve: Curve) -> Point:
    return system.represent(P, curve, *[1] * len(system.scales))


def _require_normalised(d: Definition, operand: int | None) -> None:
    """The kernel can give one operand the scale 1, and can promise nothing else."""
    for condition in d.given:
        if condition.operand != operand or not holds_at_scale_1(d.system, condition):
            raise ValueError(
                f"a suite cannot use {d.name}: no method of multiplication can guarantee its "
                "condition "
                f"{condition}"
            )


def _for_group(d: Definition) -> Definition:
    """The core stores Mumford pairs. On another shape, an addend is an element with the scale 1."""
    system = d.system
    if d.operation not in _USABLE:
        raise ValueError(
            f"a suite cannot use {d.name}: the kernel has its own formula for {d.operation!r}"
        )
    _require_normalised(d, 1 if d.operation == "add" else None)

    def with_affine(P: Point, Q: Point, curve: Curve) -> Point:
        return d(P, _at_scale_1(system, Q, curve), curve)

    def with_normalised(P: Point, Q: Point, curve: Curve) -> Point:
        known = zip(
            system.variables,
            _at_scale_1(system, Q[: len(system.shape.affine)], curve),
            Q,
            strict=True,
        )
        return d(
            P, system.affine([a if v in system.pure else b for v, a, b in known], curve), curve
        )

    if d.given and (system.shape.from_stored or divides_to_represent(system)):
        return replace(d, operation="add-normalised")
    if d.given:
        return replace(d, operation="mixed-add", function=with_affine, given=())
    if d.operation == "mixed-add" and system.shape.from_stored:
        return replace(d, operation="add-normalised", function=with_normalised)
    return d


def _with_affine_difference(d: Definition) -> Definition:
    _require_normalised(d, 2)
    if not d.scaled_difference:
        return d
    if divides_to_represent(d.system):
        raise ValueError(
            f"a suite cannot use {d.name}: in these coordinates, each step would have to invert. "
            "Write it for an affine difference."
        )

    def function(P: Point, Q: Point, difference: Point, curve: Curve) -> Point:
        return d(P, Q, _at_scale_1(d.system, difference, curve), curve)

    return replace(d, function=function, given=(), scaled_difference=False)


def _step(double: Definition, add: Definition) -> Definition:
    def function(P: Point, Q: Point, difference: Point, curve: Curve) -> Point:
        both = *double.results_of([P], curve), *add.results_of([P, Q, difference], curve)
        return cast(Point, both)

    assumes = {**double.assumes, **add.assumes}
    return Definition(f"{double.name} with {add.name}", add.system, "ladder", function, assumes)


def _for_line(definitions: Sequence[Definition]) -> list[Definition]:
    """Returns the ladder steps. A doubling and a differential addition make one together."""
    steps, doubles, adds, triples = (
        [_with_affine_difference(d) for d in definitions if d.operation == operation]
        for operation in ("ladder", "double", "differential-add", "triple")
    )
    if unused := triples + (doubles + adds if steps else []):
        raise ValueError(f"a suite cannot use {unused[0].name}: a ladder runs only its ladder step")
    if not (steps or (doubles and adds)):
        raise ValueError(
            "a ladder needs a formula for the operation 'ladder', or for both 'double' and "
            f"'differential-add', and this suite has only {definitions[0].operation!r}"
        )
    steps += [
        _step(*pair) for pair in product(doubles, adds) if merged_conditions(pair) is not None
    ]
    if not steps:
        raise ValueError("no curve meets the conditions of all the operations of this suite")
    if any(d.program.parts.small for d in steps):
        return steps
    return [replace(d, hopes_for_small=True) for d in steps]  # as the built-in ladders do


def merged_conditions(definitions: Sequence[Definition]) -> dict[str, int] | None:
    """Returns all their conditions on the curve, or None if those contradict each other."""
    pairs = {pair for d in definitions for pair in d.assumes.items()}
    return merged if len(merged := dict(sorted(pairs))) == len(pairs) else None


def _require_one_of_each(definitions: Sequence[Definition]) -> None:
    kinds = Counter(
        (d.operation, frozenset(d.assumes.items()), bool(d.program.parts.small))
        for d in definitions
    )
    for (operation, *_), count in kinds.items():
        if count > 1:
            name = "mixed-add" if operation == "add-normalised" else operation
            raise ValueError(f"a suite takes one formula for {name!r}; got {count}")


def _require_cooperation(definitions: Sequence[Definition]) -> None:
    operations, system = {d.operation for d in definitions}, definitions[0].system
    if "mixed-add-weight-1" in operations and "mixed-add" not in operations:
        raise ValueError("a suite with 'mixed-add-weight-1' also needs a formula for 'mixed-add'")
    additions = ("add", "add-before-double") if operations.isdisjoint(_MIXED) else _MIXED
    followers = {
        "double-before-add": additions,
        "double-before-double": _DOUBLINGS,
        "add-before-double": _DOUBLINGS,
    }
    unset = {place: v for v, place in system.places.items() if v not in system.plain}
    for cheaper, d in product(sorted(operations & followers.keys()), definitions):
        read = [unset[i] for i in sorted(d.graph.places_read("first")) if i in unset]
        if read and d.operation in followers[cheaper]:
            raise ValueError(f"{d.name} reads {read[0]}, which {cheaper!r} does not compute")


def engine_suite(definitions: Sequence[Definition]) -> Suite:
    """Puts formulae together, and verifies nothing. It raises ValueError if they do not fit."""
    if any(d.system.name == DERIVED for d in definitions):  # as `derive` lists them
        definitions = [d for d in definitions if DERIVED_AFFINE not in d.name]
    systems = dict.fromkeys(d.system for d in definitions)
    if len(systems) != 1:
        labels = " and ".join(system.label for system in systems) or "no formula"
        raise ValueError(f"a suite needs formulae in one coordinate system; got {labels}")
    (system,) = systems
    run = _for_line(definitions) if system.shape.is_line else [*map(_for_group, definitions)]
    _require_one_of_each(run)
    _require_cooperation(run)
    run.sort(
        key=lambda d: (len(d.assumes), bool(d.program.parts.small))
    )  # the last that holds is used
    return Suite(
        OWN, [*run, *(line_conversions(system) if system.shape.is_line else [])], listed=False
    )
