"""Checking whole multiplications by a user's suite, in the real kernel, against the reference.

Tiny groups make the formulae meet exceptional operands, and meet each other's results.
"""

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from hecc.compiler.errors import FormulaError
from hecc.fields.core_form import integers_of
from hecc.fields.field import GF
from hecc.fields.poly import Poly
from hecc.formulas._verifying.assembly import merged_conditions
from hecc.formulas._verifying.samples import (
    Conditions,
    Divisor,
    Sample,
    large_samples,
    samples_over,
    tiny_samples,
)
from hecc.formulas._verifying.trials import is_flagged
from hecc.models.hyperelliptic.model import Model
from hecc.models.suite import Suite
from hecc.multiply.group import Group, GroupElement
from hecc.multiply.insides import (
    bare_group,
    divisor_of,
    element_of,
    kernel_of,
    model_of,
    pair_of,
    planner_of,
)
from hecc.multiply.methods import SCALAR_METHODS
from hecc.multiply.strategy import OwnSuite, Strategy
from hecc.reference import BinaryField, PrimeField

_BASES_PER_CURVE = 3
_SCALAR_BITS = 20


class _Unverified(OwnSuite):
    def __init__(self, suite: Suite) -> None:
        self._suite = suite

    def _verified(self) -> Suite:
        return self._suite


def _poly(coefficients: tuple[int, ...], field: GF) -> Poly:
    return Poly([*map(field.from_integer, coefficients)], field)


def _group_of(sample: Sample) -> Group[GroupElement]:
    if isinstance(sample.field, BinaryField):
        bits = [int(bit) for bit in reversed(f"{sample.field.modulus:b}")]
        field = GF(2, len(bits) - 1, bits)
    else:
        field = GF(sample.order)
    return bare_group(Model(_poly(sample.group.f, field), _poly(sample.group.h, field)))


def _element_at(group: Group[GroupElement], divisor: Divisor) -> GroupElement:
    model = model_of(group)
    u, v = (_poly(part, model.field) for part in divisor[:2])
    plus = model.plus(u.degree(), divisor[2]) if model.infinity == "split" else 0
    return element_of(group, kernel_of(group).from_mumford(*model.working.from_user(u, v), plus))


def _conditions(suite: Suite) -> list[Conditions]:
    """Returns the conditions of each way to take one formula for each operation, the fewest
    first."""
    operations = dict.fromkeys(d.operation for d in suite.formulas)
    choices = product(*([d for d in suite.formulas if d.operation == name] for name in operations))
    found = {
        tuple(merged.items()) for merged in map(merged_conditions, choices) if merged is not None
    }
    return sorted(found, key=lambda conditions: (len(conditions), conditions))


def generic_group(suite: Suite, field: GF) -> Group[GroupElement]:
    """Returns a random group on which the suite holds, over a prime field or a binary one."""
    base: PrimeField | BinaryField = PrimeField(field.order())
    if suite.shape.binary:
        base = BinaryField(sum(bit << i for i, bit in enumerate(field.modulus())))
    for conditions in _conditions(suite):
        for sample, _ in zip(samples_over(base, suite.shape, conditions), range(8), strict=False):
            with suppress(ValueError):
                planner_of(group := _group_of(sample)).coefficients(suite)
                return group
    raise ValueError(f"no curve over {field} was found on which this suite holds")


def _samples(suite: Suite) -> Iterator[tuple[Sample, list[Divisor]]]:
    for conditions in _conditions(suite):
        yield from ((s, s.elements) for s in tiny_samples(suite.shape, conditions))
        large = large_samples(suite.shape, conditions)
        yield from ((s, s.generic) for s in large[:1])


def _require_start(suite: Suite, sample: Sample) -> None:
    """A step that fails on zero would leave every multiplication to the built-in formulae."""
    system, curve, one = suite.system, sample.array, sample.one
    holding = {d.operation: d for d in suite.formulas if not d.unmet_condition(curve, one)}
    base, size = sample.affine(sample.generic[0]) or [], len(system.variables)
    pair = holding["start"].evaluate([base], curve, one)
    with suppress(ZeroDivisionError):
        pair = holding["ladder"].evaluate([pair[size:], pair[:size], base], curve, one)
        if not is_flagged(system, dict(zip(system.variables, pair[size:], strict=True)), sample):
            return
    raise FormulaError(
        f"{holding['ladder'].name} cannot start a ladder: it fails to add zero to an element"
    )


def _check(suite: Suite, sample: Sample, elements: list[Divisor], rng: random.Random) -> bool:
    """Checks multiplications on one curve. It returns False if the suite does not hold there."""
    group, operations = _group_of(sample), {formula.operation for formula in suite.formulas}
    planner, model = planner_of(group), model_of(group)
    try:
        planner.coefficients(suite)
    except ValueError:
        return False
    for method in (m.name for m in SCALAR_METHODS if not m.splits and not m.lacking(operations)):
        plan = planner.plan(Strategy(method=method, coordinates=_Unverified(suite)))
        kernel = planner.kernel(plan, "count")  # one compiled copy serves every field
        for divisor in rng.choices(elements, k=_BASES_PER_CURVE):
            k, base = rng.getrandbits(_SCALAR_BITS), _element_at(group, divisor)
            got = element_of(group, kernel.multiply(divisor_of(base), k))
            if got != _element_at(group, expected := sample.group.mul(k, divisor)):
                returned = tuple(tuple(integers_of(part)) for part in pair_of(got))
                about = {"p": sample.order, "f": sample.group.f, "h": sample.group.h}
                raise FormulaError(
                    f"this suite is wrong. On {model} over {model.field}, the method {method!r} "
                    f"takes {k} times {divisor} to {returned}, but that should be {expected}.",
                    about | {"operands": [k, divisor], "returned": returned, "expected": expected},
                )
    return True


def check_multiplications(suite: Suite) -> None:
    rng = random.Random(0)
    for conditions in _conditions(suite) if suite.shape.is_line else ():
        for sample in large_samples(suite.shape, conditions)[:1]:
            _require_start(suite, sample)
    checked = [_check(suite, sample, elements, rng) for sample, elements in _samples(suite)]
    if not any(checked):
        raise ValueError(
            "no curve was found that meets the conditions of all the operations of this suite"
        )
