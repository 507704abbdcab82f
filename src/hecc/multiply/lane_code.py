"""A suite on one curve, as the programs that the core's vector lanes take."""

from collections.abc import Sequence

from hecc._runtime.native import Handle, ffi, lib
from hecc.compiler.lanes.limbs import LaneField, limbs_of
from hecc.compiler.lanes.packing import (
    Level,
    PackedField,
    PackedProgram,
    PackedSum,
    packed_conversion,
    packed_program,
)
from hecc.compiler.lanes.stages import Layout, Stage
from hecc.compiler.sums import listing_of
from hecc.fields.core_form import context_of
from hecc.fields.field import FieldElement
from hecc.models.lane_programs import holding, programs_for
from hecc.models.suite import Suite
from hecc.multiply.lanes import NO_CODE, Code

_BACKENDS = {"ifma": lib.HECC_LANES_IFMA, "emulator": lib.HECC_LANES_EMULATOR}


class _Arrays(list[Handle]):
    def new(self, kind: str, items: Sequence[object]) -> Handle:
        self.append(ffi.new(f"{kind}[]", items))
        return self[-1]


def _constant(prefix: str, name: str) -> int:
    return int(getattr(lib, f"HECC_{prefix}_{name.upper().replace('-', '_')}"))


def lane_code(suite: Suite, curve: Sequence[FieldElement], backend: str, window: int = 0) -> Code:
    """Returns the programs for one element in each lane. A `window` of 0 leaves that to the
    core."""
    field = curve[0].parent()
    lanes, unit = LaneField(field.order()), context_of(field).units()[0]
    made, arrays, layout = ffi.new("hecc_lanes *"), _Arrays(), Layout(lanes)
    staged = {
        "import": layout.single_product(field(lanes.R) / unit),
        "export": layout.single_product(field(unit) / lanes.R, is_canonical=True),
        "mul": layout.single_product(None),
    }
    for name, traced in programs_for(suite, tuple(holding(suite, curve))).items():
        staged[name] = layout.program(listing_of(traced, curve, field, lanes))

    def values(numbers: Sequence[int]) -> Handle:
        return arrays.new("hecc_limb", [x for n in numbers for x in limbs_of(n, lanes.limbs)])

    def as_c(stage: Stage) -> tuple[object, ...]:
        steps = arrays.new("hecc_lane_step", stage.steps)
        terms = arrays.new("hecc_lane_term", stage.terms)
        return len(steps), steps, terms, values(stage.offsets), stage.denominator, stage.inverse

    for name, program in staged.items():
        stages = arrays.new("hecc_lane_stage", [*map(as_c, program.stages)])
        made.programs[_constant("LANE", name)] = len(stages), stages, program.result, program.saved
    made.backend, made.field, made.window = _BACKENDS[backend], lanes.as_c(), window
    made.constants, made.constant_count = values([*layout.constants]), len(layout.constants)
    made.scratch, made.affine_variables = layout.scratch, len(suite.shape.affine)
    return Code(made, arrays)


def packed_programs(suite: Suite, curve: Sequence[FieldElement]) -> dict[str, PackedProgram]:
    """Returns a packed program for each operation that a multiplication needs, or else none at all.

    Where several formulae hold, it takes the one that packs best.
    """
    field = PackedField(curve[0].parent().order())
    programs, usable = dict[str, PackedProgram](), holding(suite, curve)
    if any(d.operation in ("mixed-add", "add-normalised") for d in usable):
        return {}  # the addends are then not elements
    for name in ("ladder",) if suite.shape.is_line else ("double", "add"):
        tried = (packed_program(d.program, curve, field) for d in usable if d.operation == name)
        if not (best := min(filter(None, tried), key=lambda program: program.cost, default=None)):
            return {}
        programs[name] = best
    return programs


def _outline(level: Level) -> tuple[object, ...]:
    """Returns the members of a hecc_level_outline."""
    sums = [
        (
            s.is_latest,
            any(s.offset),
            {*s.scale} != {1},
            s.needs_carry,
            s.has_gaps,
            s.fresh,
            len(s.terms),
        )
        for s in (level.a, level.b or PackedSum())
    ]
    return not level.b, level.is_kept, level.is_paired, *sums


def packed_code(suite: Suite, curve: Sequence[FieldElement], backend: str) -> Code:
    """Returns the programs for one element across the lanes, or NO_CODE if the formulae do not
    pack."""
    if not (programs := packed_programs(suite, curve)):
        return NO_CODE
    field, unit = PackedField(curve[0].parent().order()), context_of(curve[0].parent()).units()[0]
    programs["import"] = packed_conversion(field, field.R**2 * pow(unit, -1, field.p))
    programs["export"] = packed_conversion(field, unit)
    made, arrays = ffi.new("hecc_packed *", field.as_c()), _Arrays()

    def as_c(total: PackedSum) -> tuple[object, ...]:
        offset = [*zip(*map(field.split, total.offset), strict=True)]
        return arrays.new("hecc_packed_term", total.terms), total.scale, offset

    for name, program in programs.items():
        levels = [
            (_outline(level), as_c(level.a), as_c(level.b or PackedSum()))
            for level in program.levels
        ]
        made.programs[_constant("PACKED", name)] = (
            len(levels),
            arrays.new("hecc_packed_level", levels),
            program.tested,
        )
    made.backend, made.affine_variables = _BACKENDS[backend], len(suite.shape.affine)
    return Code(made, arrays)
