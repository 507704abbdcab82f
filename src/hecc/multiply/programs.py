"""Programs on one curve, as the core's interpreter takes them."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from hecc._runtime.native import LIMB_BYTES, Handle, as_bytes, check, ffi, lib, owned
from hecc.compiler.elements import Element, Point
from hecc.compiler.evaluate import evaluate
from hecc.compiler.graph import CONSTANTS, Graph
from hecc.compiler.interpreter import Code, code_of, halves_of
from hecc.compiler.program import OPERANDS, Program
from hecc.fields.context import FieldContext
from hecc.fields.core_form import context_of, data_of
from hecc.fields.field import GF, FieldElement
from hecc.models.hyperelliptic.detours import Lift
from hecc.models.operations import CORE_OPERATIONS
from hecc.models.source import entry_name
from hecc.models.suite import Suite


class Interpreted:
    """Owns a hecc_program."""

    def __init__(self, code: Code, field: GF, context: FieldContext) -> None:
        limbs, self._context = context.size // LIMB_BYTES, context
        constants = context.adopt(data_of(*code.constants), context_of(field))
        places = code.operands, [i for pair in code.results for i in pair], code.tests
        self._arrays = [
            ffi.new("char[]", constants),
            ffi.new("hecc_run[]", code.runs),
            *(ffi.new("uint32_t[]", [i * limbs for i in indices]) for indices in places),
        ]
        counts = code.values, len(code.runs), len(code.results), len(code.tests)
        head = ffi.cast("hecc_limb *", self._arrays[0]), [len(code.constants), *code.loads]
        self.handle = ffi.new("hecc_program *", [*head, *counts, *self._arrays[1:]])
        self._size = context.size * max((place + 1 for place, _ in code.results), default=0)

    def __call__(self, *operands: bytes) -> bytes | None:
        """Returns the results, or None if the program fails. All are in the context's form."""
        out, given = ffi.new("char[]", self._size), [*operands, b"", b""][: len(OPERANDS)]
        status = lib.hecc_program_run(self._context.handle, self.handle, out, *given)
        if status == lib.HECC_NO_SOLUTION:
            return None
        check(status)
        return as_bytes(out)


def with_constants(
    function: Callable[[Point, Lift], Iterable[Element]], size: int
) -> tuple[Program, list[FieldElement]]:
    """Traces a function of so many elements. Its second argument brings in a constant."""
    graph, constants = Graph(), dict[FieldElement, int]()

    def lift(c: FieldElement) -> Element:
        if c in (0, 1):
            return int(c)
        return graph.input(CONSTANTS, constants.setdefault(c, len(constants)), "")

    operand = [graph.input(OPERANDS[0], i, "") for i in range(size)]
    graph.finish(("", result) for result in function(operand, lift))
    return Program(graph, tuple(range(len(graph.outputs)))), [*constants]


def traced(
    function: Callable[[Point, Lift], Iterable[Element]],
    size: int,
    field: GF,
    context: FieldContext,
) -> Interpreted:
    return Interpreted(code_of(*with_constants(function, size), field), field, context)


def run_on(
    program: Program, operand: Sequence[FieldElement], curve: Sequence[FieldElement]
) -> list[FieldElement] | None:
    """Runs a program of one operand in Python. It returns None if the program fails."""
    arrays = {OPERANDS[0]: dict(enumerate(operand)), CONSTANTS: dict(enumerate(curve))}
    try:
        values = evaluate(program.graph, arrays, operand[0].parent()(1))
    except ZeroDivisionError:
        return None
    results = dict(zip(program.places, values, strict=False))
    tested = [*values[len(results) :], *(results[place] for place in program.nonzero)]
    return [results[place] for place in sorted(results)] if all(tested) else None


@lru_cache(maxsize=4)  # the strategies of one group share them
def _codes(suite: Suite, field: GF, curve: tuple[FieldElement, ...]) -> dict[str, tuple[str, Code]]:
    """The name and the code of each formula that holds on the curve, by its operation."""
    codes = dict[str, tuple[str, Code]]()
    holding = {d for d in (*suite.compiled, *suite.halved) if d.holds_on(curve)}
    for d in {d.operation: d for d in suite.compiled if d in holding}.values():
        codes[d.operation] = entry_name(d), code_of(d.program, curve, field)
    for d in filter(holding.__contains__, suite.halved):
        for half, code in zip(("first", "second"), halves_of(d.program, curve, field), strict=True):
            codes[f"{d.operation}-{half}-half"] = "", code
    return codes


def interpreted_suite(suite: Suite, curve: Sequence[FieldElement], context: FieldContext) -> Handle:
    """Returns a hecc_suite with the formulae that hold on the curve."""
    field = curve[0].parent()
    kept = [
        (
            ffi.new("char[]", name.encode()),
            CORE_OPERATIONS.index(key),
            Interpreted(code, field, context),
        )
        for key, (name, code) in _codes(suite, field, tuple(curve)).items()
    ]
    formulas = ffi.new("hecc_interpreted[]", [(*about, p.handle) for *about, p in kept])
    system, made = suite.system, ffi.new("hecc_suite **")
    outline = system.genus, len(system.variables), system.negated_mask
    check(lib.hecc_suite_new(made, *outline, formulas, len(kept)))
    return owned(made[0], lib.hecc_suite_free, kept)
