"""Exact trials of a formula against hecc.reference.

Large fields test the generic case. In tiny ones most operands are special in some way, and the
formula must either be right or show a zero denominator.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from hecc._runtime.caching import cached_property
from hecc.compiler.errors import FormulaError
from hecc.formulas._verifying.conditions import expected_variables, operands_for
from hecc.formulas._verifying.residues import Residue, integers
from hecc.formulas._verifying.samples import (
    Conditions,
    Divisor,
    Sample,
    fresh_samples,
    large_samples,
    tiny_samples,
    weight,
)
from hecc.models.coordinates import Coordinates
from hecc.models.definition import Definition
from hecc.models.hyperelliptic.shape import BINARY_LINE, CUBIC_LINE
from hecc.models.montgomery.shape import X_LINE
from hecc.models.operations import OPERATIONS, Form, layout
from hecc.models.shape import Shape
from hecc.reference import EvenJacobian, Jacobian

_TRIALS_PER_TINY_CURVE = 30
_X_LINES = (X_LINE, CUBIC_LINE, BINARY_LINE)


class Trial:
    def __init__(self, sample: Sample, elements: Sequence[Divisor]) -> None:
        """`elements` has one element for a doubling or a tripling, and otherwise two."""
        self.sample, self.elements = sample, elements

    @cached_property
    def sum(self) -> Divisor:
        return self.sample.group.add(self.elements[0], self.elements[-1])

    @cached_property
    def _with_difference(self) -> Sequence[Divisor]:
        group, (P, Q) = self.sample.group, self.elements
        return P, Q, group.add(Q, group.neg(P))

    def operands_and_results(self, operation: str) -> tuple[Sequence[Divisor], Sequence[Divisor]]:
        group, P, Q = self.sample.group, self.elements[0], self.elements[-1]
        match operation:
            case "triple":
                return self.elements, (group.add(P, self.sum),)
            case "differential-add":
                return self._with_difference, (self.sum,)
            case "ladder":
                return self._with_difference, (group.add(P, P), self.sum)
            case "recover":
                return (P, self.sum, Q), (P,)
        return self.elements, (self.sum,)


def _weight_of(form: Form, shape: Shape) -> int:
    return 1 if form == "point" else shape.weight


def _weights(definition: Definition) -> tuple[int, ...]:
    return tuple(_weight_of(form, definition.system.shape) for form in definition.operands[:2])


def _applies(operation: str, trial: Trial) -> bool:
    """Whether operands of the right weights meet the operation's other conditions."""
    if operation == "mixed-add-shared-point":
        (u, v), (linear, y) = trial.elements
        ring = trial.sample.group.ring
        return not ring.mod(u, linear) and ring.mod(v, linear) == y
    return OPERATIONS[operation].results != ("point",) or weight(trial.sum) == 1


@lru_cache(maxsize=64)
def _tiny_trials(shape: Shape, assumes: Conditions, weights: tuple[int, ...]) -> list[list[Trial]]:
    """Returns the trials of each tiny curve."""
    rng, trials = random.Random(0), []
    for sample in tiny_samples(shape, assumes):
        pools = [[D for D in sample.elements if weight(D) == wanted] for wanted in weights]
        if all(pools):
            chosen = [
                tuple(map(rng.choice, pools))
                for _ in range(_TRIALS_PER_TINY_CURVE * (shape.weight if shape.weight <= 3 else 1))
            ]
            if len(pools) == 2 and pools[0] == pools[1]:
                chosen += [(D, other) for D in pools[0][:4] for other in (D, sample.group.neg(D))]
            trials.append([Trial(sample, elements) for elements in dict.fromkeys(chosen)])
    return trials


def _halving_trial(sample: Sample, rng: random.Random) -> Trial:
    """A curve made to fit: f = l^2 + a^2 (x + c) doubles (a, l) to a point."""
    ring, p = sample.group.ring, sample.order
    a, l = (rng.randrange(p), rng.randrange(p), 1), tuple(rng.randrange(p) for _ in range(3))
    c = (-(l[2] ** 2) - 2 * a[1]) % p
    f = ring.add(ring.mul(l, l), ring.mul(ring.mul(a, a), (c, 1)))
    return Trial(Sample(sample.shape, Jacobian(ring.field, f), f), ((a, ring.mod(l, a)),))


def _large_trials(definition: Definition, rng: random.Random) -> Iterator[Trial]:
    samples_for(definition)  # which refuses conditions that no smooth curve meets
    for sample in fresh_samples(definition.system.shape, tuple(definition.assumes.items())):
        group, forms = sample.group, enumerate(definition.operands[:2])
        elements = [(sample.points if form == "point" else sample.generic)[i] for i, form in forms]
        if definition.operation == "mixed-add-shared-point":
            elements[0] = group.add(*sample.points)
        elif definition.operation == "add-to-weight-1":
            elements[1] = group.add(sample.points[1], group.neg(elements[0]))
        is_halving = definition.operation == "double-to-weight-1"
        yield _halving_trial(sample, rng) if is_halving else Trial(sample, elements)


def samples_for(definition: Definition) -> list[Sample]:
    """Returns curves over large fields that meet a formula's conditions. They never change."""
    if samples := large_samples(definition.system.shape, tuple(definition.assumes.items())):
        return samples
    raise FormulaError(f"every curve that meets the conditions of {definition.name} is singular")


def _values(sample: Sample, divisor: Divisor, form: Form) -> list[Residue] | None:
    """Returns what a form holds before any scaling, or None if it cannot hold this element."""
    if form in ("point", "stored"):
        fits = weight(divisor) == _weight_of(form, sample.shape)
        return sample.stored(divisor) if fits else None
    return sample.affine(divisor)


def is_flagged(system: Coordinates, got: Mapping[str, Residue], sample: Sample) -> bool:
    """Whether the compiled code would call this result exceptional."""
    if not all(got[name] for name in system.nonzero if name in got):
        return True
    P = [got.get(name, sample.one) for name in system.variables]
    try:
        return not all(system.back(P, sample.array, sample.one, system.guards))
    except ZeroDivisionError:
        return True


def _pair_in_class(
    system: Coordinates, sample: Sample, got: Mapping[str, Residue], wanted: Divisor
) -> list[Residue] | None:
    """Returns the affine variables of a result, if they are any pair of the wanted class."""
    group = sample.group
    assert isinstance(group, EvenJacobian)
    values = system.back(
        [got.get(v, sample.one) for v in system.variables], sample.array, sample.one
    )
    divisor = sample.divisor_at(values)
    return values if group.contains(divisor) and group.same(divisor, wanted) else None


def _problem(
    system: Coordinates, sample: Sample, form: Form, got: Sequence[Residue], wanted: Divisor
) -> str | None:
    """Returns what is wrong with one result. That is "" if it is right, and None if it is
    exceptional."""
    named, shape = dict(zip(layout(system, form), got, strict=True)), system.shape
    scaled, values = form in ("system", "plain"), _values(sample, wanted, form)
    if scaled and is_flagged(system, named, sample):
        return None
    if values and shape.has_pencils:
        values = _pair_in_class(system, sample, named, wanted) or values
    if values is None and scaled and shape.is_line and (shape.rootless or shape) not in _X_LINES:
        return None  # the other lines also hold elements that their maps do not reach
    try:
        if values is None:
            raise ZeroDivisionError
        expected = dict(zip(named, values, strict=False))
        if scaled:
            expected = expected_variables(system, named, values, sample.array, sample.one)
    except ZeroDivisionError:
        return f"the result of weight {weight(wanted)} has no such form, yet no denominator is zero"
    return "; ".join(
        f"{name} should be {int(e)}" for name, e in expected.items() if named[name] != e
    )


def random_operands(
    definition: Definition, sample: Sample, divisors: Sequence[Divisor], rng: random.Random
) -> list[Sequence[Residue]] | None:
    """Returns the operands with random scales, or None if the formula cannot take these
    elements."""
    values = [
        _values(sample, D, form) for D, form in zip(divisors, definition.operands, strict=True)
    ]
    if len(held := [P for P in values if P]) < len(values):
        return None
    names = definition.system.scales
    scales = [[sample.element(rng.randrange(1, sample.order)) for _ in names] for _ in held]
    try:
        return operands_for(definition, held, scales, sample.array, sample.one)
    except ZeroDivisionError:
        return None


def run(definition: Definition, trial: Trial, rng: random.Random) -> bool | None:
    """Runs one trial, and raises FormulaError if the formula is wrong.

    It returns False if the formula calls the operands exceptional, and None if it cannot take them.
    """
    system, sample = definition.system, trial.sample
    divisors, results = trial.operands_and_results(definition.operation)
    if (operands := random_operands(definition, sample, divisors, rng)) is None:
        return None
    try:
        got = definition.evaluate(operands, sample.array, sample.one)
    except ZeroDivisionError:
        return False

    forms, size = OPERATIONS[definition.operation].results, len(got) // len(results)
    problems = [
        _problem(system, sample, form, got[i * size : (i + 1) * size], result)
        for i, (form, result) in enumerate(zip(forms, results, strict=True))
    ]
    if not any(problems):
        return None not in problems
    given, returned = [*map(integers, operands)], integers(got)
    example = _example(sample, given, returned, results)
    coefficients = ", ".join(f"{n} = {value}" for n, value in _coefficients(sample).items())
    raise FormulaError(
        f"{definition.name} is wrong. Over GF({sample.order}), on {system.shape.equation} with "
        f"{coefficients}, it takes {' and '.join(map(str, given))} to "
        f"({', '.join(definition.results)}) = {returned}, but {'; '.join(filter(None, problems))}.",
        example,
    )


def _coefficients(sample: Sample) -> dict[str, int]:
    return {name: int(sample.array[i]) for name, i in sample.shape.coefficients.items()}


def _example(
    sample: Sample, operands: object, returned: object, results: Sequence[Divisor]
) -> dict[str, object]:
    about = {
        "p": sample.order,
        "f": sample.group.f,
        "h": sample.group.h,
        "curve": _coefficients(sample),
    }
    return about | {"operands": operands, "returned": returned, "expected": results[-1]}


class Outcome(NamedTuple):
    passed: int
    exceptional: int
    large_orders: list[int]
    """The size of the field in each of the trials that were drawn afresh."""


def run_trials(definition: Definition) -> Outcome:
    rng, outcomes, operation = random.Random(0), [], definition.operation
    about = definition.system.shape, tuple(definition.assumes.items()), _weights(definition)
    for trials in _tiny_trials(*about):
        if not definition.unmet_condition(trials[0].sample.array, trials[0].sample.one):
            outcomes += [run(definition, t, rng) for t in trials if _applies(operation, t)]
    rng, orders = random.SystemRandom(), []
    for trial in _large_trials(definition, rng):
        orders.append(trial.sample.order)
        if not run(definition, trial, rng):
            operands, results = trial.operands_and_results(operation)
            raise FormulaError(
                f"{definition.name} is wrong: it has a zero denominator for the random divisors "
                f"{operands} over GF({trial.sample.order}), which are not exceptional.",
                _example(trial.sample, operands, None, results),
            )
        outcomes.append(True)
    return Outcome(outcomes.count(True), outcomes.count(False), orders)


def is_unified(definition: Definition) -> bool | None:
    """Whether an addition also doubles a generic element. None for other operations."""
    if definition.operation not in ("add", "mixed-add", "add-before-double"):
        return None
    sample = samples_for(definition)[-1]
    return bool(run(definition, Trial(sample, [sample.generic[0]] * 2), random.Random(0)))
