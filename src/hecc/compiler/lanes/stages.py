"""Giving each value of a listing its slot, and cutting the listing into stages."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hecc.compiler.bounds import REDUCED, UNIT, ZERO
from hecc.compiler.graph import Node
from hecc.compiler.lanes.limbs import LaneField, ordered_products
from hecc.compiler.sums import Inversion, Listing, Sum, Value
from hecc.fields.field import FieldElement

ARRAYS = ("first", "second", "third", "result", "saved", "scratch", "constant")
"""The arrays, in the order of hecc_lane_array."""
FIRST, SECOND, THIRD, RESULT, SAVED, SCRATCH, CONSTANT = range(len(ARRAYS))
_TRIM, _HALVE, _CANONICAL = 1, 2, 4

Place = tuple[int, int]  # an array and a slot


class LaneStep(NamedTuple):
    result: Place
    products: int
    summands: int
    scale: int
    flags: int
    zeros: int


@dataclass
class Stage:
    steps: list[LaneStep] = field(default_factory=list)
    terms: list[tuple[Place, Place, int]] = field(default_factory=list)
    offsets: list[int] = field(default_factory=list)
    denominator: int = 0
    inverse: int = 0


class StagedProgram(NamedTuple):
    stages: list[Stage]
    result: int
    saved: int


class Layout:
    """The programs that share their constants and their scratch."""

    def __init__(self, field: LaneField) -> None:
        self.field, self.scratch = field, 1
        self.constants = {field.R % field.p: 0}
        """The slot of each constant. The constants are in Montgomery form."""

    def program(self, listing: Listing) -> StagedProgram:
        places = {value: (RESULT, place) for place, value in listing.results.items()}
        saved = [value for value in listing.crossing() if value not in places]
        places |= {value: (SAVED, slot) for slot, value in enumerate(saved)}
        last_use = {
            operand: line
            for line in listing.lines
            if isinstance(line, Value) and line.step
            for operand in line.step.operands()
        }
        stages, free, used = [Stage()], list[int](), 0
        for line in listing.lines:
            if isinstance(line, Inversion):
                stages[-1].denominator, stages[-1].inverse = (places[value][1] for value in line)
                stages.append(Stage())
                continue
            assert line.step
            for operand in dict.fromkeys(line.step.operands()):
                array, slot = places[operand] = places.get(operand) or self._given(operand)
                if array == SCRATCH and last_use[operand] is line:
                    free.append(slot)
            if line not in places:
                places[line] = SCRATCH, free.pop() if free else (used := used + 1) - 1
            self._append(stages[-1], line, line.step, places)
        self.scratch = max(self.scratch, used)
        return StagedProgram(stages, max(listing.results) + 1, len(saved))

    def single_product(
        self, constant: FieldElement | None, *, is_canonical: bool = False
    ) -> StagedProgram:
        """Returns the first operand times a constant, or times the second operand for None. The
        operands may be up to R/2."""
        a, b = (Value(ZERO, input=Node("input", array=array)) for array in ("first", "second"))
        total = Sum({(a, b if constant is None else Value(REDUCED, constant=constant)): 1})
        value = Value(self.field.factor, step=total)
        program = self.program(Listing([value], {0: value}))
        steps = program.stages[0].steps
        steps[0] = steps[0]._replace(flags=_CANONICAL * (is_canonical or self.field.is_tight))
        return program

    def _held(self, constant: FieldElement | int) -> int:
        return int(constant) * self.field.R % self.field.p

    def _given(self, value: Value) -> Place:
        if value.input:
            return ARRAYS.index(value.input.array), value.input.number
        assert value.constant is not None
        return CONSTANT, self.constants.setdefault(self._held(value.constant), len(self.constants))

    def _append(self, stage: Stage, value: Value, step: Sum, places: dict[Value, Place]) -> None:
        """The products go by Horner's rule: the sum takes the ratio of each factor to the next."""
        products, field = ordered_products(step), self.field
        scale = products[0][1] if products else 1
        for (a, b), factor in products:
            stage.terms.append((places[a], places[b], scale // factor))
            scale = factor
        stage.terms += [(places[a], places[a], factor) for a, factor in step.summands.items()]
        flags = _TRIM * field.trims(step, value.bounds) | _HALVE * step.is_halved
        zeros = value.bounds.high // UNIT + 1 if value.is_tested else 0
        counts = len(products), len(step.summands)
        stage.steps.append(
            LaneStep(places[value], *counts, scale, flags | _CANONICAL * field.is_tight, zeros)
        )
        stage.offsets.append(self._held(step.constant) + field.sum_bounds(step).deficit * field.p)
