"""Writing a formula as a C function."""

import re
from functools import lru_cache
from typing import NamedTuple

from hecc.formulas._coordinates import GROUP_OPERATIONS, OPERATIONS, layout
from hecc.formulas._cost import count
from hecc.formulas._lowering import Program, fused_products
from hecc.formulas._reductions import cheapest_program
from hecc.formulas._trace import Definition

# A name reaches C only if it is this short and plain, and is none of the words that C, its
# headers or the formula's surroundings have taken.
_PLAIN_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]{0,3}|[A-Za-z][a-z0-9]{1,11}")
_TAKEN = re.compile(
    "alignas|alignof|asm|assert|auto|bool|break|case|char|const|constexpr|continue|ctx|default|do|"
    "double|else|enum|env|errno|extern|false|fe|first|float|for|goto|if|inline|int|limb|linux|long|"
    "nullptr|out|register|restrict|return|second|short|signed|sizeof|static|stderr|stdin|stdout|"
    "struct|switch|true|typedef|typeof|union|unix|unsigned|void|volatile|while|wide|EOF|NULL|ROOM"
)


class CSource(NamedTuple):
    name: str
    text: str
    scratch: int  # field elements of scratch that a field behind a table needs


def _step_names(definition: Definition, program: Program) -> list[str]:
    """A step is named after the value that it holds; the others are numbered."""
    names = [f"t_{index}" for index in range(len(program.steps))]
    used = set(names)
    for node, (sign, step) in program.values.items():
        name = definition.graph.names.get(node, "")
        if (
            _PLAIN_NAME.fullmatch(name)
            and not _TAKEN.fullmatch(name)
            and names[step] == f"t_{step}"
        ):
            name = name if sign > 0 else f"minus_{name}"
            names[step] = f"{name}_{step}" if name in used else name
            used.add(names[step])
    return names


def _heading(definition: Definition) -> str:
    system, shapes = definition.system, OPERATIONS[definition.operation]
    operands = " and ".join(
        f"({', '.join(layout(system, shape))})" for shape in shapes[:2] if shape
    )
    lines = [
        f"Genus {system.genus}{' in characteristic 2' * system.binary}, {system.name} "
        f"coordinates: {definition.operation}",
        f"{operands} -> ({', '.join(definition.results)})",
        *(f"Needs {name} = {value}" for name, value in definition.assumes.items()),
        f"Cost: {count(definition.graph)}",
    ]
    return "/* " + "\n * ".join(lines) + " */"


@lru_cache(maxsize=256)
def emit(definition: Definition) -> CSource:
    graph, program = definition.graph, cheapest_program(definition.graph)
    steps, names, fused = program.steps, _step_names(definition, program), fused_products(program)
    lines = ["fe_context ctx = fe_begin(env);"]
    written: set[int] = set()

    def use(index: int) -> str:
        """Inputs are loaded where they are first needed, which keeps registers free."""
        if index not in written and steps[index].op == "fe_load":
            node = graph.nodes[steps[index].node]
            array = "env->curve" if node.array == "curve" else node.array
            lines.append(f"const fe {names[index]} = fe_load(&ctx, {array}, {node.number});")
            written.add(index)
        return names[index]

    scratch = 0
    for index, (op, args, _) in enumerate(steps):
        if op == "fe_load" or index in fused:
            continue
        if op == "fe_reduce" and args[0] in fused:
            op, args = steps[args[0]].op.replace("wide", "fe"), steps[args[0]].args
        operands = [use(arg) for arg in args]
        if op == "fe_inv":
            lines += [f"if (fe_is_zero(&ctx, {operands[0]}))", "    return false;"]
        kind = op.split("_")[0]
        lines.append(f"const {kind} {names[index]} = {op}({', '.join(['&ctx', *operands])});")
        scratch += 2 if kind == "wide" else 1

    results = dict(zip(definition.results, map(use, program.outputs), strict=True))
    for variable, slot in definition.results.items():
        lines.append(f"fe_store(&ctx, out, {slot}, {results[variable]});")
    scales = definition.system.scales if definition.operation in GROUP_OPERATIONS else ()
    tests = [f"!fe_is_zero(&ctx, {results[scale]})" for scale in scales]
    lines.append(f"return {' && '.join(tests) or 'true'};")

    name = "formula_" + re.sub(r"[^A-Za-z0-9]+", "_", definition.name)
    body = "".join(f"    {line}\n" for line in lines)
    return CSource(name, f"{_heading(definition)}\nFORMULA({name}) {{\n{body}}}\n", scratch)
