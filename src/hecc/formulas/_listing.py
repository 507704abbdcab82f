"""A graph as plain data, by which it is compared and pickled. docs/reference/formats.md describes
it."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple, cast

from hecc.compiler.elements import Element, Point
from hecc.compiler.evaluate import evaluate
from hecc.compiler.graph import CONSTANTS, Graph, Node, Op, Value
from hecc.compiler.program import OPERANDS
from hecc.models.shape import Curve, Shape

Step = tuple[str, tuple[int, ...], int | str, str]
"""The operation, its arguments, its factor or the name of its variable, and its own name.

The operation of an input is the name of its array."""
Inputs = Mapping[str, Mapping[str, int]]
"""The place of each variable, in each array."""


class Listing(NamedTuple):
    steps: tuple[Step, ...]
    outputs: tuple[int, ...]


def inputs_of(shape: Shape, operands: Iterable[Mapping[str, int]]) -> Inputs:
    return dict(zip(OPERANDS, operands, strict=False)) | {CONSTANTS: shape.coefficients}


def listing_of(graph: Graph, inputs: Inputs, *, named: bool = True) -> Listing:
    numbers = {index: number for number, index in enumerate(graph.live())}
    steps: list[Step] = []
    for index in numbers:
        op, args, number, array = graph.nodes[index]
        name = graph.names.get(index, "") if named else ""
        if op == "input":
            variable = next(v for v, place in inputs[array].items() if place == number)
            steps.append((array, (), variable, name))
        else:
            steps.append((op, tuple(numbers[arg] for arg in args), number, name))
    return Listing(tuple(steps), tuple(numbers[index] for index in graph.outputs))


def function_of(listing: Listing, variables: Inputs) -> Callable[..., Point]:
    """Returns a function of the operands and the curve that does what the listed graph did."""
    graph, indices = Graph(), list[int]()
    for op, args, detail, name in listing.steps:
        if isinstance(detail, str):
            node = Node("input", number=variables[op][detail], array=op)
        else:
            node = Node(cast(Op, op), tuple(indices[arg] for arg in args), detail)
        indices.append(graph.append(node).index)
        if name:
            graph.names[indices[-1]] = name
    outputs = [indices[number] for number in listing.outputs]

    def replay(*arguments: Point | Curve) -> Point:
        *operands, curve = arguments
        arrays: dict[str, dict[int, Element]] = {
            array: dict(zip(variables[array].values(), cast(Point, operand), strict=True))
            for array, operand in zip(OPERANDS, operands, strict=False)
        }
        read = {detail for op, _, detail, _ in listing.steps if op == CONSTANTS}
        arrays[CONSTANTS] = {
            i: getattr(curve, n) for n, i in variables[CONSTANTS].items() if n in read
        }
        one = cast(Element, Fraction(1))
        values = dict(zip(indices, evaluate(graph, arrays, one, targets=indices), strict=True))
        for index, name in graph.names.items():
            if isinstance(value := values[index], Value):
                value.graph.names.setdefault(value.index, name)
        return [values[index] for index in outputs]

    return replay
