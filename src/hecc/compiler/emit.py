"""Writing a formula as a C function."""

import re
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from hecc.compiler.graph import CONSTANTS, Graph
from hecc.compiler.lowering import Program, Step, fused_products
from hecc.compiler.reductions import cheapest_program
from hecc.compiler.routine import DERIVED, SMALL, Routine

# A name reaches C only if it is this short and plain, and is none of the words that C, its
# headers or the formula's surroundings have taken.
_PLAIN_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]{0,3}|[A-Za-z][a-z0-9]{1,11}")
_TAKEN = re.compile(
    "alignas|alignof|asm|assert|auto|bool|break|case|char|const|constexpr|continue|ctx|default|do|"
    "double|else|enum|env|errno|extern|false|fe|first|float|for|goto|if|inline|int|limb|linux|long|"
    "nullptr|out|register|restrict|return|second|short|signed|sizeof|static|stderr|stdin|stdout|"
    "struct|switch|true|typedef|typeof|union|unix|unsigned|void|volatile|while|wide|EOF|NULL|"
    "ROOM|UNIT"
)


class CFunction(NamedTuple):
    """A formula_fn of csrc/field/values/formula.h."""

    name: str
    text: str
    scratch: int  # field elements of scratch that a field behind a table needs


class Halves(NamedTuple):
    """A formula cut at its inversion, as halved_formula in csrc/group/group.h describes."""

    before: CFunction
    after: CFunction
    saved: int


def _step_names(graph: Graph, program: Program) -> list[str]:
    """A step is named after the value that it holds; the others are numbered."""
    names = [f"t_{index}" for index in range(len(program.steps))]
    used = set(names)
    for node, (sign, step) in program.values.items():
        name = graph.names.get(node, "")
        if (
            _PLAIN_NAME.fullmatch(name)
            and not _TAKEN.fullmatch(name)
            and names[step] == f"t_{step}"
        ):
            name = name if sign > 0 else f"minus_{name}"
            names[step] = f"{name}_{step}" if name in used else name
            used.add(names[step])
    return names


def identifier(name: str) -> str:
    """Returns any text as a name that C allows."""
    return re.sub(r"[^A-Za-z0-9]+", "_", name)


_cheapest_program = lru_cache(maxsize=512)(cheapest_program)


class _Writer:
    """Writes the steps of one graph as C, in whole or in part."""

    def __init__(self, graph: Graph, first_derived: int) -> None:
        self.program = _cheapest_program(graph)
        self.names, fused = _step_names(graph, self.program), fused_products(self.program)
        self.steps = steps = list(self.program.steps)
        self.loads: dict[int, str] = {}  # where each input is found
        for index, (op, args, node) in enumerate(steps):
            if op == "fe_load":
                _, _, place, array = graph.nodes[node]
                self.loads[index] = {
                    CONSTANTS: f"env->curve, {place}",
                    DERIVED: f"env->curve, {first_derived + place}",
                    SMALL: f"env->curve, {first_derived + place}",
                    "third": f"env->third, {place}",
                }.get(array, f"{array}, {place}")
            elif op == "fe_reduce" and args[0] in fused:
                product = steps[args[0]]
                steps[index] = Step(product.op.replace("wide", "fe"), product.args, node)

    def needed(self, targets: Iterable[int], given: Container[int] = ()) -> set[int]:
        """The steps that the targets depend on, as far back as the given ones."""
        found = set(targets)
        for index in reversed(range(len(self.steps))):
            if index in found and index not in given:
                found.update(self.steps[index].args)
        return found

    def function(
        self,
        name: str,
        comment: Iterable[str],
        loads: dict[int, str],
        stores: dict[int, int],
        *,
        nonzero: Sequence[int] = (),
        zero: Iterable[int] = (),
        small: Container[int] = (),
    ) -> CFunction:
        """`stores` has the step for each place of the result. The function succeeds if the steps
        in `nonzero` and in `zero` are so, and if the places in `small` get small values."""
        lines, loaded, scratch = ["fe_context ctx = fe_begin(env);"], set(), 0

        def use(index: int) -> str:
            """Inputs are loaded where they are first needed, which keeps registers free."""
            if index in loads and index not in loaded:
                lines.append(f"const fe {self.names[index]} = fe_load(&ctx, {loads[index]});")
                loaded.add(index)
            return self.names[index]

        for index in sorted(self.needed([*stores.values(), *nonzero, *zero], loads) - loads.keys()):
            op, args, _ = self.steps[index]
            if op == "fe_mul_small":
                operands = [use(args[0]), loads[args[1]]]
            else:
                operands = [use(arg) for arg in args]
            if op == "fe_inv":
                lines += [f"if (fe_is_zero(&ctx, {operands[0]}))", "    return false;"]
            kind = op.split("_")[0]
            lines.append(f"const {kind} {use(index)} = {op}({', '.join(['&ctx', *operands])});")
            scratch += 2 if kind == "wide" else 1

        values = {slot: use(index) for slot, index in stores.items()}
        tests = [f"!fe_is_zero(&ctx, {use(index)})" for index in nonzero]
        for slot, value in values.items():
            if slot in small:
                tests.append(f"fe_store_small(&ctx, out, {slot}, {value})")
            else:
                lines.append(f"fe_store(&ctx, out, {slot}, {value});")
        tests += [f"fe_is_zero(&ctx, {use(index)})" for index in zero]
        lines.append(f"return {' & '.join(tests) or 'true'};")  # & does not branch

        heading = "/* " + "\n * ".join(comment) + " */"
        body = "".join(f"    {line}\n" for line in lines)
        return CFunction(name, f"{heading}\nFORMULA({name}) {{\n{body}}}\n", scratch)


def emit(routine: Routine, name: str, first_derived: int) -> CFunction:
    """Returns the body as C. Its derived constants lie in the curve's array from the given place
    on."""
    writer = _Writer(routine.parts.body, first_derived)
    stores = dict(zip(routine.places, writer.program.outputs, strict=False))
    nonzero = [stores[place] for place in routine.nonzero] + writer.program.outputs[len(stores) :]
    return writer.function(f"run_{name}", routine.heading, writer.loads, stores, nonzero=nonzero)


def emit_setup(routine: Routine, name: str, first_derived: int) -> CFunction | None:
    """The `prepare` of csrc/group/suite.h, or None if the routine needs none."""
    _, setup, derived, small = routine.parts
    if not setup.outputs:
        return None
    writer = _Writer(setup, first_derived)
    outputs = writer.program.outputs
    return writer.function(
        f"prepare_{name}",
        [f"What run_{name} needs of the curve."],
        writer.loads,
        dict(enumerate(outputs[:derived], first_derived)),
        zero=outputs[derived:],
        small=[first_derived + i for i in small],
    )


def emit_halves(routine: Routine, name: str, first_derived: int) -> Halves:
    """Cuts a routine with one inversion into two functions."""
    writer = _Writer(routine.parts.body, first_derived)
    steps = writer.steps
    (inversion,) = (index for index, step in enumerate(steps) if step.op == "fe_inv")
    (denominator,) = steps[inversion].args
    curve = {index: place for index, place in writer.loads.items() if place.startswith("env")}
    late = {inversion}
    for index, step in enumerate(steps):
        if late.intersection(step.args):
            late.add(index)

    def saved_after(early: set[int]) -> list[int]:
        known = {index for index in early if steps[index].op.startswith("fe")} - curve.keys()
        crossing = writer.needed(writer.program.outputs, known | {inversion}) & known
        return [denominator, *sorted(crossing - {denominator})]

    # The first half does the least that it must, or all that it can: whichever leaves less to save.
    cuts = writer.needed([denominator]) | writer.loads.keys(), set(range(len(steps))) - late
    saved = min(map(saved_after, cuts), key=len)

    loads = {index: f"first, {slot}" for slot, index in enumerate(saved)}
    loads |= curve | {inversion: "second, 0"}
    results = dict(zip(routine.places, writer.program.outputs, strict=True))
    return Halves(
        writer.function(
            f"before_{name}",
            [f"{name}, up to its inversion."],
            writer.loads,
            dict(enumerate(saved)),
            nonzero=[denominator],
        ),
        writer.function(f"after_{name}", ["And from there on."], loads, results),
        len(saved),
    )
