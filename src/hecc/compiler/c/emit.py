"""Writing a formula as a C function."""

import re
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from hecc.compiler.bounds import REDUCED
from hecc.compiler.c.combinations import combinations_in
from hecc.compiler.c.corrections import TIGHT, Operand, Room, corrected, within
from hecc.compiler.c.operations import Code, Step, fused_products
from hecc.compiler.c.reductions import cheapest_code
from hecc.compiler.graph import CONSTANTS, Graph
from hecc.compiler.program import DERIVED, SMALL, Program

# A name reaches C only if it is this short and plain, and is none of the words that C, its
# headers or the formula's surroundings have taken.
_PLAIN_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]{0,3}|[A-Za-z][a-z0-9]{1,11}")
KEYWORDS = (
    "alignas|alignof|asm|auto|bool|break|case|char|const|constexpr|continue|default|do|double|else|"
    "enum|extern|false|float|for|goto|if|inline|int|long|nullptr|register|restrict|return|short|"
    "signed|sizeof|static|struct|switch|true|typedef|typeof|union|unsigned|void|volatile|while"
)
_TAKEN = re.compile(
    f"{KEYWORDS}|assert|ctx|env|errno|fe|first|limb|linux|out|second|stderr|stdin|stdout|third|"
    "unix|wide|EOF|FOLD|NULL|ROOM|UNIT"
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


def _step_names(graph: Graph, code: Code) -> list[str]:
    """A step is named after the value that it holds; the others are numbered."""
    names = [f"t_{index}" for index in range(len(code.steps))]
    used = set(names)
    for node, (sign, step) in code.values.items():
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


def _sum_text(factors: Iterable[int], terms: Iterable[Operand]) -> str:
    text = "SUM_ZERO"
    for factor, term in zip(factors, terms, strict=True):
        text = f"sum_plus({text}, {factor}, {term.text})"
    return text


_cheapest_code = lru_cache(maxsize=512)(cheapest_code)


class _Writer:
    """Writes the steps of one graph as C, in whole or in part."""

    def __init__(self, graph: Graph, first_derived: int, room: Room | None) -> None:
        combines = room == TIGHT
        self.code, self.room = _cheapest_code(graph, combines=combines), None if combines else room
        self.names, fused = _step_names(graph, self.code), fused_products(self.code)
        self.steps = steps = list(self.code.steps)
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
        self.combinations = combinations_in(steps, self.code.outputs) if combines else {}
        for index, (factors, _) in self.combinations.items():
            steps[index] = Step("fe_from_sum", tuple(factors), steps[index].node)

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
        lines, known, scratch = ["fe_context ctx = fe_begin(env);"], dict[int, Operand](), 0
        tested = [*nonzero]

        def use(index: int) -> Operand:
            """Inputs are loaded where they are first needed, which keeps registers free."""
            if index not in known:
                lines.append(f"const fe {self.names[index]} = fe_load(&ctx, {loads[index]});")
                known[index] = Operand(self.names[index])
            return known[index]

        def reduced(index: int) -> str:
            return within(use(index), REDUCED).text

        for index in sorted(self.needed([*stores.values(), *nonzero, *zero], loads) - loads.keys()):
            op, args, _ = self.steps[index]
            if self.room and self.room.is_eager:
                op = op.replace("wide", "fe")
                if op == "fe_reduce":
                    known[index] = known[args[0]]
                    continue
            count = 1 if op == "fe_mul_small" else len(args)  # that one reads its constant itself
            operands, bounds = [*map(use, args[:count])], REDUCED
            if self.room:
                operands, bounds = corrected(op, operands, self.room)
                assert bounds.span <= self.room.multiples
            texts = ["&ctx", *(a.text for a in operands), *(loads[arg] for arg in args[count:])]
            if index in self.combinations:
                texts = [_sum_text(self.combinations[index].factors.values(), operands)]
            result = known[index] = Operand(self.names[index], bounds, op.split("_")[0])
            lines.append(f"const {result.kind} {result.text} = {op}({', '.join(texts)});")
            scratch += 2 if result.kind == "wide" else 1
            tested += args if op == "fe_inv" else ()

        values = {slot: reduced(index) for slot, index in stores.items()}
        is_long = self.room and self.room.reduced != REDUCED  # its compiler would correct twice
        stored = {i: f"fe_load(&ctx, out, {slot})" for slot, i in stores.items() if is_long}
        tests = [f"!fe_is_zero(&ctx, {stored.get(i, reduced(i))})" for i in dict.fromkeys(tested)]
        for slot, value in values.items():
            if slot in small:
                tests.append(f"fe_store_small(&ctx, out, {slot}, {value})")
            else:
                lines.append(f"fe_store(&ctx, out, {slot}, {value});")
        tests += [f"fe_is_zero(&ctx, {reduced(index)})" for index in zero]
        lines.append(f"return {' & '.join(tests) or 'true'};")  # & does not branch

        heading = "/* " + "\n * ".join(comment) + " */"
        body = "".join(f"    {line}\n" for line in lines)
        return CFunction(name, f"{heading}\nFORMULA({name}) {{\n{body}}}\n", scratch)


def emit(
    program: Program, name: str, first_derived: int, room: Room | None, heading: Sequence[str]
) -> CFunction:
    """Returns the body as C. Its derived constants lie in the curve's array from the given place
    on."""
    writer = _Writer(program.parts.body, first_derived, room)
    stores = dict(zip(program.places, writer.code.outputs, strict=False))
    nonzero = [stores[place] for place in program.nonzero] + writer.code.outputs[len(stores) :]
    return writer.function(f"run_{name}", heading, writer.loads, stores, nonzero=nonzero)


def emit_setup(
    program: Program, name: str, first_derived: int, room: Room | None
) -> CFunction | None:
    """The `prepare` of csrc/group/suite.h, or None if the program needs none."""
    _, setup, derived, small = program.parts
    if not setup.outputs:
        return None
    writer = _Writer(setup, first_derived, room)
    outputs = writer.code.outputs
    return writer.function(
        f"prepare_{name}",
        [f"What run_{name} needs of the curve."],
        writer.loads,
        dict(enumerate(outputs[:derived], first_derived)),
        zero=outputs[derived:],
        small=[first_derived + i for i in small],
    )


def emit_halves(program: Program, name: str, first_derived: int, room: Room | None) -> Halves:
    """Cuts a program with one inversion into two functions."""
    writer = _Writer(program.parts.body, first_derived, room)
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
        crossing = writer.needed(writer.code.outputs, known | {inversion}) & known
        return [denominator, *sorted(crossing - {denominator})]

    # The first half does the least that it must, or all that it can: whichever leaves less to save.
    cuts = writer.needed([denominator]) | writer.loads.keys(), set(range(len(steps))) - late
    saved = min(map(saved_after, cuts), key=len)

    loads = {index: f"first, {slot}" for slot, index in enumerate(saved)}
    loads |= curve | {inversion: "second, 0"}
    results = dict(zip(program.places, writer.code.outputs, strict=True))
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
