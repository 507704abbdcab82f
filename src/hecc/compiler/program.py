"""A program: the one form of straight-line code, from which every back end works.

It reads any elements of up to three operands and of the curve's constants. It writes any results,
and it fails where certain values are zero. So a formula, a change of model and an isogeny are all
programs.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from hecc._runtime.caching import cached_property
from hecc.compiler.elements import Element
from hecc.compiler.graph import CONSTANTS, Graph, Node

OPERANDS = ("first", "second", "third")  # the arrays, as C names them
DERIVED = "derived"  # the array from which a body reads what its set-up has computed
SMALL = "small"  # the same array, for a constant that is stored in the form of a small one


class Parts(NamedTuple):
    body: Graph
    """What runs on every call."""
    setup: Graph
    """What runs once for a curve. Its outputs are the derived constants, then the conditions."""
    derived: int
    """The number of derived constants."""
    small: tuple[int, ...]
    """The places of the derived constants that must be small."""


def _copy(graph: Graph, nodes: list[int], inputs: dict[int, Node]) -> tuple[Graph, dict[int, int]]:
    """Returns some nodes as a new graph, and where each went. The nodes in `inputs` are
    replaced."""
    copy, places = Graph(), dict[int, int]()
    for index in nodes:
        node = inputs.get(index) or graph.nodes[index]
        places[index] = copy.append(node._replace(args=tuple(places[a] for a in node.args))).index
        if index in graph.names:
            copy.names[places[index]] = graph.names[index]
    return copy, places


def _unmarked(graph: Graph) -> Graph:
    """Returns the graph without the marks on small constants."""
    copy, places = Graph(), dict[int, int]()
    for index, node in enumerate(graph.nodes):
        args = tuple(places[arg] for arg in node.args)
        places[index] = (
            args[0] if node.op == "small" else copy.append(node._replace(args=args)).index
        )
    return _with_ends_of(graph, copy, places)


def _with_ends_of(graph: Graph, copy: Graph, places: dict[int, int]) -> Graph:
    """The copy, with the names, the outputs and the conditions of the graph."""
    copy.names = {places[index]: name for index, name in graph.names.items()}
    copy.outputs = [places[index] for index in graph.outputs]
    copy.conditions = [places[index] for index in graph.conditions]
    return copy


def with_small_constants(graph: Graph) -> Graph:
    """Returns the graph with a mark on each constant that a value is multiplied by."""
    copy, places, constant = Graph(), dict[int, int](), graph.constant_nodes()
    for index, node in enumerate(graph.nodes):
        args = [places[arg] for arg in node.args]
        if node.op == "mul" and index not in constant:
            for side, arg in enumerate(node.args):
                if arg in constant and graph.nodes[arg].op != "small":
                    args[side] = copy.append(Node("small", (args[side],))).index
        places[index] = copy.append(node._replace(args=tuple(args))).index
    return _with_ends_of(graph, copy, places)


def split(graph: Graph) -> Parts:
    """Moves every computation that depends on no operand out of the body."""
    constant = graph.constant_nodes()
    varying = [index for index in graph.live() if index not in constant]
    used = {*graph.outputs, *(arg for index in varying for arg in graph.nodes[index].args)}
    derived = sorted(index for index in used & constant if graph.nodes[index].args)
    small = tuple(i for i, index in enumerate(derived) if graph.nodes[index].op == "small")
    inputs = {
        index: Node("input", number=i, array=SMALL if i in small else DERIVED)
        for i, index in enumerate(derived)
    }
    body, places = _copy(graph, sorted({*varying, *used}), inputs)
    body.outputs = [places[index] for index in graph.outputs]

    setup, places = _copy(graph, graph.live([*derived, *graph.conditions]), {})
    setup.outputs = [places[index] for index in [*derived, *graph.conditions]]
    return Parts(body, _unmarked(setup), len(derived), small)


def is_constant_input(node: Node) -> bool:
    return node.op == "one" or node.array in (CONSTANTS, DERIVED, SMALL)


@dataclass(frozen=True, eq=False)
class Program:
    graph: Graph
    places: tuple[int, ...]
    """Where each output goes in the array of results. Further outputs are only tested: they are
    zero for exceptional operands."""
    nonzero: tuple[int, ...] = ()
    """The places of the results that are zero for exceptional operands."""

    @cached_property
    def parts(self) -> Parts:
        return split(self.graph)

    @cached_property
    def for_any_constants(self) -> Program:
        """The same program, for curves whose constants are not small."""
        return replace(self, graph=_unmarked(self.graph))

    def then(self, other: Program, array: str = "first") -> Program:
        """The other program, with this one's results as one of its operands. Both test for zero."""
        graph, places = self.graph.copy(), dict[int, int]()
        results = dict(zip(self.places, graph.outputs, strict=False))
        for index in other.graph.live():
            node = other.graph.nodes[index]
            if node.array == array:
                places[index] = results[node.number]
            else:
                args = tuple(places[arg] for arg in node.args)
                places[index] = graph.append(node._replace(args=args)).index
        tests = [*(results[place] for place in self.nonzero), *graph.outputs[len(results) :]]
        graph.outputs = [*(places[index] for index in other.graph.outputs), *tests]
        return Program(graph, other.places, other.nonzero)


def trace(function: Callable[..., Iterable[Element]], *sizes: int, constants: int = 0) -> Program:
    """Returns the program of a function. That takes one list of elements for each size, and then
    the list of the constants if there are any."""
    graph = Graph()
    arrays = [*zip(OPERANDS, sizes, strict=False), *[(CONSTANTS, constants)] * bool(constants)]
    operands = [[graph.input(array, i, "") for i in range(size)] for array, size in arrays]
    graph.finish(("", result) for result in function(*operands))
    return Program(graph, tuple(range(len(graph.outputs))))
