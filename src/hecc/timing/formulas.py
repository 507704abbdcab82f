"""Timing single formulae in C."""

import random
from functools import lru_cache

from hecc._runtime.native import lib
from hecc.fields.context import Arithmetic
from hecc.fields.core_form import small_unit
from hecc.fields.field import GF, FieldElement
from hecc.models.builtin import SUITES
from hecc.models.definition import Definition
from hecc.models.kummer.shape import KUMMER
from hecc.models.operations import layout
from hecc.models.shape import Shape
from hecc.models.source import entry_name
from hecc.models.suite import OWN, Suite
from hecc.multiply.specialising import SuiteOverField, compiled
from hecc.timing.operations import Operands
from hecc.timing.race import WrongResultError
from hecc.timing.results import Measurement


@lru_cache(maxsize=256)
def _suite_with(definition: Definition) -> Suite:
    """Returns a suite that has the formula. It prefers one that the build has inlined."""
    suites = [suite for suite in SUITES if definition in suite.formulas]
    return max(suites, key=lambda suite: suite.in_wheel, default=Suite(OWN, [definition]))


def suite_over(definition: Definition, field: GF, arithmetic: Arithmetic) -> SuiteOverField:
    return SuiteOverField(_suite_with(definition), field, arithmetic)


def small_constants(shape: Shape, field: GF, rng: random.Random) -> list[FieldElement]:
    """Coefficients with which the constants of a shape's built-in ladder are small."""
    numbers = (rng.choice((1, -1)) * rng.randrange(1, 2**10) for _ in shape.coefficients)
    values = dict(zip(shape.coefficients, map(field, numbers), strict=True))
    unit = small_unit(field)
    values |= {"unit": unit} if shape is KUMMER else {"A": 4 * values["A"] * unit - 2}
    return [*values.values()]


def by_the_trace(definition: Definition, given: list[FieldElement]) -> list[FieldElement]:
    """What the core's timer must give for its three arrays of operands."""
    size = lib.HECC_OPERAND_ELEMENTS
    first, second, curve = (given[i : i + size] for i in (0, size, 2 * size))
    operands = [
        [array[place] for place in layout(definition.system, form).values()]
        for array, form in zip((first, second, second), definition.operands, strict=False)
    ]
    return definition.evaluate(operands, curve, given[0].parent()(1))


class FormulaRunner:
    """A runner for one formula. What it times is first checked against the formula's graph."""

    def __init__(
        self, definition: Definition, field: GF, arithmetic: Arithmetic, rng: random.Random
    ) -> None:
        copy = compiled(suite_over(definition, field, arithmetic), "measure")
        self.lacks_inlining = copy.lacks_inlining
        self._operands = Operands(field, arithmetic, rng)
        if definition.system.shape is KUMMER and definition.program.parts.small:
            self._operands.curve = [c.to_integer() for c in small_constants(KUMMER, field, rng)]
        self._what = copy.handle, entry_name(definition).encode()

        self(1)
        try:
            expected = by_the_trace(definition, [*map(field.from_integer, self._operands.given)])
        except ZeroDivisionError:
            raise ValueError(
                f"{definition.name} divides by zero on random operands, so it cannot be timed"
            ) from None
        result = self._operands.last_result()
        if [result[place] for place in definition.results.values()] != [
            value.to_integer() for value in expected
        ]:
            raise WrongResultError(
                f"the C of {definition.name} disagrees with its trace: please report this bug"
            )

    def __call__(self, calls: int) -> float:
        return self._operands.time(lib.hecc_time_suite_formula, calls, *self._what)

    def mark(self, measurement: Measurement) -> Measurement:
        """Marks the measurement if the formula lacks its inlined copy."""
        if self.lacks_inlining:
            measurement["through_table"] = True
        return measurement
