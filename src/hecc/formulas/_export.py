"""A formula in the forms of other tools: three-operand code, and sympy's expressions."""

from __future__ import annotations

import itertools
import re
from typing import TYPE_CHECKING

from hecc.compiler.graph import CONSTANTS
from hecc.compiler.program import OPERANDS
from hecc.models.definition import Definition
from hecc.models.hyperelliptic.shape import CUBIC_LINE, GENUS_1
from hecc.models.montgomery.shape import X_LINE
from hecc.models.operations import OPERATIONS, layout, numbered

if TYPE_CHECKING:
    import sympy

_SHORT = {"a4": "a", "a6": "b"}
_IN_DATABASE = {GENUS_1: _SHORT, CUBIC_LINE: _SHORT, X_LINE: {"A": "a", "B": "b"}}
_PATTERNS = {
    "add": "{0}+{1}",
    "sub": "{0}-{1}",
    "mul": "{0}*{1}",
    "sqr": "{0}^2",
    "inv": "1/{0}",
    "half": "{0}/2",
}
_PLAIN_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*")


def database_numbers(operands: int) -> tuple[tuple[int, ...], int]:
    """Returns the database's number for each operand, and for the first result. A difference comes
    first."""
    return ((2, 3, 1), 4) if operands == 3 else ((1, 2)[:operands], 3)


def to_op3(definition: Definition) -> str:
    system, graph, shape = definition.system, definition.graph, definition.system.shape
    numbers, first_result = database_numbers(len(definition.operands))
    renamed = _IN_DATABASE.get(shape.rootless or shape, {})
    inputs = {(CONSTANTS, i): renamed.get(name, name) for name, i in shape.coefficients.items()}
    for array, form, number in zip(OPERANDS, definition.operands, numbers, strict=False):
        inputs |= {(array, i): numbered(name, number) for name, i in layout(system, form).items()}
    forms = enumerate(OPERATIONS[definition.operation].results, first_result)
    results = [numbered(name, number) for number, form in forms for name in layout(system, form)]
    outputs = dict(zip(results, graph.outputs, strict=True))

    taken, written, lines = {*inputs.values(), *results}, dict[int, str](), []
    temporaries = (f"t{i}" for i in itertools.count())
    for index in graph.live():
        op, args, number, array = graph.nodes[index]
        operands = [written[arg] for arg in args]
        if op in ("input", "one", "small"):
            written[index] = inputs[array, number] if op == "input" else [*operands, "1"][0]
        elif op == "scale" and operands == ["1"] and number >= 0:
            written[index] = str(number)
        else:
            wishes = itertools.chain([graph.names.get(index, "")], temporaries)
            free = (name for name in wishes if _PLAIN_NAME.fullmatch(name) and name not in taken)
            own = (name for name, output in outputs.items() if output == index)
            taken.add(name := next(itertools.chain(own, free)))
            pattern = _PATTERNS.get(op, "-{0}" if number == -1 else f"{number}*{{0}}")
            lines.append(f"{name} = {pattern.format(*operands)}")
            written[index] = name
    lines += [f"{name} = {written[i]}" for name, i in outputs.items() if written[i] != name]
    return "".join(f"{line}\n" for line in lines)


def to_sympy(definition: Definition) -> tuple[sympy.Expr, ...]:
    import sympy  # which is slow to load

    system = definition.system
    operands = [
        [sympy.Symbol(numbered(name, number)) for name in layout(system, form)]
        for number, form in enumerate(definition.operands, 1)
    ]
    names = {place: name for name, place in system.shape.coefficients.items()}
    curve = [sympy.Symbol(names.get(i, "unused")) for i in range(system.shape.coefficient_count)]
    return tuple(definition.evaluate(operands, curve, sympy.Integer(1)))
