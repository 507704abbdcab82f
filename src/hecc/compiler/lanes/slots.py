"""Giving each value of a listing its slot, and cutting the listing into stages."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hecc.compiler.lanes.limbs import UNIT, LaneField
from hecc.compiler.lanes.steps import Inversion, Listing, Step, Value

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


class Program(NamedTuple):
    stages: list[Stage]
    result: int
    saved: int


class Layout:
    """The programs that share their constants and their scratch."""

    def __init__(self, field: LaneField) -> None:
        self.constants = {field.R % field.p: 0}
        """The slot of each constant. The constants are in Montgomery form."""
        self.scratch = 1

    def program(self, listing: Listing) -> Program:
        places = {value: (RESULT, place) for place, value in listing.results.items()}
        saved = [value for value in _crossing(listing) if value not in places]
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
            _append(stages[-1], line, line.step, places)
        self.scratch = max(self.scratch, used)
        return Program(stages, max(listing.results) + 1, len(saved))

    def _given(self, value: Value) -> Place:
        if value.input:
            return ARRAYS.index(value.input.array), value.input.number
        assert value.constant is not None
        return CONSTANT, self.constants.setdefault(value.constant, len(self.constants))


def _crossing(listing: Listing) -> list[Value]:
    """The values that an inversion takes or gives, and those that are needed after one."""
    crossing, earlier, current = dict[Value, None](), set[Value](), set[Value]()
    for line in listing.lines:
        if isinstance(line, Inversion):
            crossing |= dict.fromkeys(line)
            earlier |= current
        elif line.step:
            crossing |= dict.fromkeys(v for v in line.step.operands() if v in earlier)
            current.add(line)
    return [*crossing]


def _append(stage: Stage, value: Value, step: Step, places: dict[Value, Place]) -> None:
    """The products go by Horner's rule: the sum takes the ratio of each factor to the next."""
    scale = step.products[0][1] if step.products else 1
    for (a, b), factor in step.products:
        stage.terms.append((places[a], places[b], scale // factor))
        scale = factor
    stage.terms += [(places[a], places[a], factor) for a, factor in step.summands]
    flags = _TRIM * step.trims | _HALVE * step.halves | _CANONICAL * step.is_canonical
    zeros = value.bound // UNIT + 1 if step.is_tested else 0
    counts = len(step.products), len(step.summands)
    stage.steps.append(LaneStep(places[value], *counts, scale, flags, zeros))
    stage.offsets.append(step.offset)
