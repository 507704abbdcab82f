"""A suite on one curve, as the programs that the core's vector lanes take."""

from collections.abc import Sequence
from functools import lru_cache

from hecc._runtime.native import Handle, ffi, lib
from hecc.compiler.lanes.levels import Level, PackedSum
from hecc.compiler.lanes.limbs import LaneField, limbs_of
from hecc.compiler.lanes.packed_field import PackedField
from hecc.compiler.lanes.packing import CARRYING, PackedProgram, packed_conversion, packed_program
from hecc.compiler.lanes.stages import Layout, Stage
from hecc.compiler.sums import listing_of
from hecc.fields.core_form import context_of
from hecc.fields.field import GF, FieldElement
from hecc.models.lane_programs import holding, programs_for
from hecc.models.suite import Suite
from hecc.multiply.lanes import MOST_BITS_FOR_SCALAR_TABLES, NO_CODE, Code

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


@lru_cache(maxsize=16)
def packed_programs(
    suite: Suite, field: GF, curve: tuple[FieldElement, ...]
) -> dict[str, PackedProgram]:
    """Returns a packed program for each operation that a multiplication needs, or else none at all.

    Where several formulae hold, it takes the one that packs best.
    """
    packing = PackedField(field.order())
    programs, usable = dict[str, PackedProgram](), holding(suite, curve)
    if any(d.operation in ("mixed-add", "add-normalised") for d in usable):
        return {}  # the addends are then not elements
    for name in ("ladder",) if suite.shape.is_line else ("double", "add"):
        tried = (packed_program(d.program, curve, packing) for d in usable if d.operation == name)
        if not (best := min(filter(None, tried), key=lambda program: program.cost, default=None)):
            return {}
        programs[name] = best
    return programs


def _as_c(level: Level, arrays: _Arrays) -> tuple[object, ...]:
    """Returns the members of a hecc_packed_level."""
    sums = [*level.sums, PackedSum()][:2]
    outlines = [
        (
            s.is_in_place,
            s.is_whole,
            any(map(any, s.offset)),
            s.has_factors,
            s.needs_carry,
            s.fresh,
            len(s.terms),
        )
        for s in sums
    ]
    flags = level.multiplies, len(level.sums) == 1, level.carries_first, level.is_kept
    parts = [
        (arrays.new("hecc_packed_term", s.terms), [*zip(*s.offset, strict=True)]) for s in sums
    ]
    return (*flags, level.is_paired, *outlines), level.multiple, *parts


def _conversions(suite: Suite, field: GF) -> dict[str, PackedProgram]:
    """Projective coordinates need no change of form, since that only scales them. An import and an
    export both end with carried limbs."""
    packing, unit = PackedField(field.order()), context_of(field).units()[0]
    is_projective = all([*weights] == [1] for weights in suite.system.weights)
    there = back = list[Level]()
    if suite.shape.is_line or not is_projective:
        there = packed_conversion(packing, packing.R**2 * pow(unit, -1, packing.p))
        back = packed_conversion(packing, unit)
    return {
        "import": PackedProgram(there and [*there, CARRYING]),
        "export": PackedProgram([*back, CARRYING]),
    }


def packed_code(suite: Suite, curve: Sequence[FieldElement], backend: str) -> Code:
    """Returns the programs for one element across the lanes, or NO_CODE if the formulae do not
    pack."""
    field = curve[0].parent()
    if not (programs := packed_programs(suite, field, tuple(curve))):
        return NO_CODE
    made, arrays = ffi.new("hecc_packed *", PackedField(field.order()).as_c()), _Arrays()
    for name, program in (programs | _conversions(suite, field)).items():
        levels = arrays.new("hecc_packed_level", [_as_c(level, arrays) for level in program.levels])
        made.programs[_constant("PACKED", name)] = len(levels), levels, program.tested
    made.backend, made.affine_variables = _BACKENDS[backend], len(suite.shape.affine)
    made.makes_tables = field.order().bit_length() > MOST_BITS_FOR_SCALAR_TABLES
    return Code(made, arrays)
