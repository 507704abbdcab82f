"""Tracing: running a formula on symbols, to get the graph of its field operations."""

from __future__ import annotations

import inspect
import numbers
from collections.abc import Iterable
from fractions import Fraction
from types import FrameType
from typing import Literal, NamedTuple, NoReturn

from hecc.compiler.elements import Element
from hecc.compiler.errors import FormulaError

Op = Literal["input", "one", "add", "sub", "scale", "half", "mul", "sqr", "inv", "small"]
PRODUCTS = ("mul", "sqr")
CONSTANTS = "curve"  # the array of inputs that stay the same from call to call
MAX_NODES = 20_000
MAX_CONSTANT_BITS = 64
MOST_FREE_STEPS = 6
"""A constant is small if so many additions and halvings multiply by it. They cost about as much as
one product, so a larger constant is computed once and multiplied by."""


class Node(NamedTuple):
    """One operation. Arguments are indices of earlier nodes."""

    op: Op
    args: tuple[int, ...] = ()
    number: int = 0  # the factor of a scale, or the place of an input in its array
    array: str = ""  # where an input comes from: "first", "second", "third" or CONSTANTS


class Graph:
    """Nodes in the order they were computed. An operation written twice is one node."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.names: dict[int, str] = {}
        self.outputs: list[int] = []
        self.conditions: list[int] = []
        """These nodes are constant. The formula holds only where all of them are zero."""
        self._default_names: dict[int, str] = {}
        self._known: dict[Node, int] = {}
        self._frames: dict[FrameType, None] = {}

    def copy(self) -> Graph:
        """Returns a copy of a finished graph, to which nodes can be added."""
        twin = Graph()
        twin.nodes, twin.names, twin._known = [*self.nodes], {**self.names}, {**self._known}
        twin.outputs, twin.conditions = [*self.outputs], [*self.conditions]
        return twin

    def input(self, array: str, index: int, name: str) -> Value:
        value = self.append(Node("input", number=index, array=array))
        self._default_names[value.index] = name
        return value

    def constant(self, number: Fraction) -> Value:
        value, (halvings, odd) = self.append(Node("one")), _split_twos(number.denominator)
        if number.numerator != 1:
            value = self.operation("scale", value, number=number.numerator)
        for _ in range(halvings):
            value = self.operation("half", value)
        if odd == 1:
            return value
        inverse = self.operation("inv", self.constant(Fraction(odd)))
        return inverse if number == Fraction(1, odd) else self.operation("mul", value, inverse)

    def value_of(self, result: object) -> Value:
        """Returns a result as a traced value. A formula may also return a plain number."""
        return result if isinstance(result, Value) else self.constant(as_fraction(result))

    def operation(self, op: Op, *args: Value, number: int = 0) -> Value:
        frame = inspect.currentframe()
        while frame and frame.f_code.co_filename == __file__:
            frame = frame.f_back
        if frame and not frame.f_globals.get("__name__", "").startswith(__package__):
            self._frames[frame] = None
            self._learn_names(frame)
        indices = [arg.index for arg in args]
        return self.append(
            Node(op, tuple(sorted(indices) if op in ("add", "mul") else indices), number)
        )

    def finish(self, outputs: Iterable[tuple[str, object]]) -> None:
        """Fix the results, and name what the formula's last lines assigned."""
        values = [(name, self.value_of(result)) for name, result in outputs]
        for frame in self._frames:
            self._learn_names(frame)
        self._frames.clear()
        self.names = self._default_names | self.names
        for name, value in values:
            self.names.setdefault(value.index, name)
            self.outputs.append(value.index)

    def live(self, targets: Iterable[int] | None = None) -> list[int]:
        """The nodes that the targets depend on, in order. By default those are the outputs."""
        needed = set(self.outputs if targets is None else targets)
        for index in reversed(range(len(self.nodes))):
            if index in needed:
                needed.update(self.nodes[index].args)
        return sorted(needed)

    def constant_nodes(self) -> set[int]:
        """Returns the nodes that depend on no operand."""
        found: set[int] = set()
        for index, node in enumerate(self.nodes):
            if node.array in ("", CONSTANTS) and found.issuperset(node.args):
                found.add(index)
        return found

    def places_read(self, array: str) -> set[int]:
        """The inputs of one array that the outputs depend on."""
        return {self.nodes[i].number for i in self.live() if self.nodes[i].array == array}

    def append(self, node: Node) -> Value:
        if node not in self._known:
            if len(self.nodes) == MAX_NODES:
                raise FormulaError(f"a formula may have at most {MAX_NODES} operations")
            self._known[node] = len(self.nodes)
            self.nodes.append(node)
        return Value(self, self._known[node])

    def _learn_names(self, frame: FrameType) -> None:
        for name, value in frame.f_locals.items():
            if isinstance(value, Value) and value.graph is self and name != "_":
                self.names.setdefault(value.index, name)


def _split_twos(n: int) -> tuple[int, int]:
    """Returns (e, odd), where n is 2^e times odd."""
    twos = (n & -n).bit_length() - 1
    return twos, n >> twos


def _is_small(number: Fraction) -> bool:
    size, (halvings, odd) = abs(number.numerator), _split_twos(number.denominator)
    additions = size.bit_length() + size.bit_count() - 2  # by doubling and adding
    return odd == 1 and additions + halvings <= MOST_FREE_STEPS


def as_fraction(value: object) -> Fraction:
    """Returns a constant of a formula. A float passes only if it is surely exact, as 1/2 is."""
    if isinstance(value, numbers.Rational):
        number = Fraction(int(value.numerator), int(value.denominator))
    elif isinstance(value, float) and abs(value) < 2**32 and (value * 256).is_integer():
        number = Fraction(value)
    else:
        raise FormulaError(
            f"a constant in a formula must be an integer or a fractions.Fraction; got {value!r}"
        )
    if max(abs(number.numerator), number.denominator).bit_length() > MAX_CONSTANT_BITS:
        raise FormulaError(f"a constant in a formula may have at most {MAX_CONSTANT_BITS} bits")
    return number


class Value:
    """A field element whose arithmetic is recorded instead of done."""

    __slots__ = ("graph", "index")

    def __init__(self, graph: Graph, index: int) -> None:
        self.graph, self.index = graph, index

    def scaled(self, factor: Fraction) -> Value:
        if not _is_small(factor):
            return self.graph.operation("mul", self, self.graph.constant(factor))
        value = self
        if factor.numerator != 1:
            value = self.graph.operation("scale", value, number=factor.numerator)
        for _ in range(_split_twos(factor.denominator)[0]):
            value = self.graph.operation("half", value)
        return value

    def _operand(self, other: object) -> Value | Fraction:
        if not isinstance(other, Value):
            return as_fraction(other)
        if other.graph is not self.graph:
            raise FormulaError("a formula cannot use a value left over from another formula")
        return other

    def _sum(self, op: Op, other: object) -> Value:
        operand = self._operand(other)
        if isinstance(operand, Fraction):
            if not operand:
                return self
            operand = self.graph.constant(operand)
        return self.graph.operation(op, self, operand)

    def __add__(self, other: object) -> Value:
        return self._sum("add", other)

    def __sub__(self, other: object) -> Value:
        return self._sum("sub", other)

    def __rsub__(self, other: object) -> Value:
        number = as_fraction(other)
        return self.graph.constant(number) - self if number else -self

    def __neg__(self) -> Value:
        return self.scaled(Fraction(-1))

    def __pos__(self) -> Value:
        return self

    def __mul__(self, other: object) -> Element:
        operand = self._operand(other)
        if isinstance(operand, Fraction):
            return self.scaled(operand) if operand else 0
        if operand.index == self.index:
            return self.graph.operation("sqr", self)
        return self.graph.operation("mul", self, operand)

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: object) -> Element:
        operand = self._operand(other)
        if isinstance(operand, Value):
            return self * self.graph.operation("inv", operand)
        if not operand:
            raise FormulaError("the formula divides by the constant zero")
        return self.scaled(1 / operand)

    def __rtruediv__(self, other: object) -> Element:
        return self.graph.operation("inv", self) * other

    def __pow__(self, exponent: object) -> Element:
        if isinstance(exponent, Value) or as_fraction(exponent).denominator != 1:
            raise FormulaError("an exponent in a formula must be a constant integer")
        n = int(as_fraction(exponent))
        if n < 0:
            return self.graph.operation("inv", self) ** -n
        if n < 2:
            return self if n else 1
        root = self ** (n // 2)
        return root * root * self if n % 2 else root * root

    def __xor__(self, other: object) -> NoReturn:
        raise FormulaError("powers in a formula are written with **, not ^")

    def _no_branch(self, *_: object) -> NoReturn:
        raise FormulaError(
            "a formula cannot branch on a traced value, compare it or make a number of it: "
            "write the generic case as straight-line arithmetic (+, -, *, /, **). "
            "Exceptional operands are detected from a zero denominator."
        )

    __bool__ = __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _no_branch
    __index__ = __int__ = __float__ = __abs__ = __mod__ = __floordiv__ = __hash__ = _no_branch


def small(constant: Element) -> Element:
    """Marks a factor that depends on the curve alone, and that is a small integer on some curves.

    The compiled code has a cheaper product for those. The value is the same.
    """
    if isinstance(constant, Value):
        return constant.graph.operation("small", constant)
    return constant
