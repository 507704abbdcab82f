"""A program on one curve as steps, for the back ends that interpret it.

A step adds up products and earlier values, with small whole factors, and reduces once. So a node
stays an unevaluated sum for as long as that saves a step. The curve's constants are known here.
So a term with the factor zero drops out, and a small constant costs no product.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeVar

from hecc.compiler.bounds import REDUCED, ZERO, Bounds
from hecc.compiler.graph import CONSTANTS, PRODUCTS, Graph, Node
from hecc.compiler.program import Program
from hecc.fields.field import GF, FieldElement

K = TypeVar("K")


def signed(n: int, p: int) -> int:
    """Returns the residue that is nearest to zero."""
    return n % p - p * (2 * (n % p) > p)


@dataclass(eq=False)
class Value:
    """An input, a constant, the result of a step, or else an inverse."""

    bounds: Bounds
    input: Node | None = None
    constant: FieldElement | None = None
    step: Sum | None = None
    is_tested: bool = False
    """Whether the program fails where this value is zero."""


Product = tuple[Value, Value]


@dataclass(slots=True)
class Sum:
    """Products and summands, each with its factor, and a constant. All that may be halved."""

    products: dict[Product, int] = field(default_factory=dict)
    summands: dict[Value, int] = field(default_factory=dict)
    constant: FieldElement | int = 0
    is_halved: bool = False

    @property
    def is_constant(self) -> bool:
        return not (self.products or self.summands)

    @property
    def is_multiple(self) -> bool:
        """Whether the sum is a multiple of one value."""
        return len(self.summands) == 1 and not (self.products or self.constant or self.is_halved)

    def operands(self) -> Iterator[Value]:
        yield from (value for pair in self.products for value in pair)
        yield from self.summands

    def bounds(self, room: Fraction) -> Bounds:
        """Returns the bounds of its terms together, where each product is divided by R."""
        total = Bounds.below(bool(self.constant))
        for (a, b), factor in self.products.items():
            total = total.plus(a.bounds.times(b.bounds, room), factor)
        for value, factor in self.summands.items():
            total = total.plus(value.bounds, factor)
        return Bounds(total.low, max(total.high, ZERO.high))


class Inversion(NamedTuple):
    denominator: Value
    inverse: Value


class Listing(NamedTuple):
    lines: list[Value | Inversion]
    """Each value here is that of a step."""
    results: dict[int, Value]
    """The results, by their places."""

    def crossing(self) -> list[Value]:
        """Returns the values that an inversion takes or gives, and those needed after one."""
        crossing, earlier, current = dict[Value, None](), set[Value](), set[Value]()
        for line in self.lines:
            if isinstance(line, Inversion):
                crossing |= dict.fromkeys(line)
                earlier |= current
            elif line.step:
                crossing |= dict.fromkeys(v for v in line.step.operands() if v in earlier)
                current.add(line)
        return [*crossing]


class Machine(ABC):
    """What a back end can do in one step. By default that is any sum, with a reduced result."""

    resting = factor = inverse = REDUCED
    """The bounds for the operands and results of a program, for a factor, and for an inverse."""
    moves_factors = True
    """Whether (2a) b may become 2 (a b)."""
    most_repeated = 2
    """A sum of more summands is computed once, if several steps need it."""

    @abstractmethod
    def is_small(self, factor: int) -> bool:
        """Tells whether a constant is a whole factor, or else is multiplied by."""

    def fits(self, total: Sum) -> bool:
        return True

    def result_bounds(self, total: Sum, limit: Bounds) -> Bounds:
        """Returns the bounds of a step's result. They lie within the limit."""
        return REDUCED


@lru_cache(maxsize=512)
def _uses(graph: Graph) -> tuple[set[int], set[int]]:
    """The nodes that must be values, and the others that go into more than one step."""
    live, forced, shared = graph.live(), set(graph.outputs), set[int]()
    steps: dict[int, set[int]] = {index: set() for index in live}
    for index in reversed(live):
        op, args, *_ = graph.nodes[index]
        if index not in forced and len(steps[index]) > 1:
            shared.add(index)
        if op in (*PRODUCTS, "inv"):
            forced.update(args)
        for arg in args:
            steps[arg] |= {index} if index in forced or index in shared else steps[index]
    return forced, shared


class _Lowering:
    def __init__(
        self, graph: Graph, curve: Sequence[FieldElement], field: GF, machine: Machine
    ) -> None:
        self.graph, self.curve, self.field, self.machine = graph, curve, field, machine
        self.p = field.characteristic()
        self.lines: list[Value | Inversion] = []
        self.sums: dict[int, Sum] = {}
        self.placed: set[Value] = set()  # the results and the denominators
        forced, shared = _uses(graph)
        for index in graph.live():
            total = self.sums[index] = self._sum_at(graph.nodes[index])
            is_long = total.products or len(total.summands) > machine.most_repeated
            if index in forced or (index in shared and is_long):
                self._settle(index)

    def _sum_at(self, node: Node) -> Sum:
        match node.op:
            case "one":
                return Sum(constant=self.field(1))
            case "input" if node.array == CONSTANTS:
                return Sum(constant=self.curve[node.number])
            case "input":
                return Sum(summands={Value(self.machine.resting, input=node): 1})
            case "small":
                return self.sums[node.args[0]]
            case "inv":
                return self._inverse(self.sums[node.args[0]])
        total = self._combined(node)
        for multiples_too in (False, True):
            for arg in node.args:
                if not self.machine.fits(total):
                    self._settle(arg, multiples_too=multiples_too)
                    total = self._combined(node)
        return total

    def _combined(self, node: Node) -> Sum:
        a, b = self.sums[node.args[0]], self.sums[node.args[-1]]
        if node.op in PRODUCTS:
            return self._product(*((b, a) if a.is_constant else (a, b)))
        if node.op == "scale":
            return self._linear(a, node.number, Sum(), 0)
        if node.op != "half":
            return self._linear(a, 1, b, 1 if node.op == "add" else -1)
        if a.is_constant:
            return Sum(constant=self.field(a.constant) / 2)
        if a.is_halved:
            self._settle(node.args[0])
            a = self.sums[node.args[0]]
        return Sum(a.products, a.summands, a.constant, is_halved=True)

    def _merged(self, a: Mapping[K, int], s: int, b: Mapping[K, int], t: int) -> dict[K, int]:
        total = {key: s * factor for key, factor in a.items()}
        for key, factor in b.items():
            total[key] = total.get(key, 0) + t * factor
        return {key: signed(factor, self.p) for key, factor in total.items() if factor % self.p}

    def _linear(self, a: Sum, s: int, b: Sum, t: int) -> Sum:
        """Returns s a + t b."""
        if a.is_halved != b.is_halved:
            s, t = (s, 2 * t) if a.is_halved else (2 * s, t)
        total = Sum(
            self._merged(a.products, s, b.products, t),
            self._merged(a.summands, s, b.summands, t),
            s * a.constant + t * b.constant,
            a.is_halved or b.is_halved,
        )
        if total.is_halved and total.is_constant:
            return Sum(constant=self.field(total.constant) / 2)
        return total

    def _product(self, a: Sum, b: Sum) -> Sum:
        """Returns a b. Each is a constant or a multiple of one value. If only one is constant, it
        is b."""
        if a.is_constant:
            return Sum(constant=a.constant * b.constant)
        ((x, s),) = a.summands.items()
        if not b.is_constant:
            ((y, t),) = b.summands.items()
            return Sum({(x, y): signed(s * t, self.p)})
        constant = self.field(s * b.constant)
        if int(constant) < self.p and self.machine.is_small(
            factor := signed(int(constant), self.p)
        ):
            return Sum(summands={x: factor} if factor else {})
        return Sum({(x, Value(REDUCED, constant=constant)): 1})

    def _inverse(self, a: Sum) -> Sum:
        if a.is_constant and a.constant:
            return Sum(constant=~self.field(a.constant))
        denominator = self.own_value(a, self.machine.factor, is_tested=True)
        self.lines.append(inversion := Inversion(denominator, Value(self.machine.inverse)))
        return Sum(summands={inversion.inverse: 1})

    def _settle(self, index: int, *, multiples_too: bool = False) -> None:
        """Makes a node a constant or a multiple of one value."""
        total, machine = self.sums[index], self.machine
        may_stay = total.is_multiple and not multiples_too
        if total.is_constant or (
            may_stay and (machine.moves_factors or 1 in total.summands.values())
        ):
            return
        limit = machine.resting if index in self.graph.outputs else machine.factor
        self.sums[index] = Sum(summands={self._computed(total, limit): 1})

    def _computed(self, total: Sum, limit: Bounds) -> Value:
        self.lines.append(value := Value(self.machine.result_bounds(total, limit), step=total))
        return value

    def own_value(self, total: Sum, limit: Bounds, *, is_tested: bool) -> Value:
        """Returns the sum as a value that a step computes, and that has no other special place."""
        value, factor = next(iter(total.summands.items())) if total.is_multiple else (None, 0)
        is_free = value and value.step and value not in self.placed
        if not (value and is_free and factor == 1 and value.bounds.is_within(limit)):
            value = self._computed(total, limit)
        value.is_tested |= is_tested
        self.placed.add(value)
        return value


def _needed(lines: list[Value | Inversion], results: Iterable[Value]) -> list[Value | Inversion]:
    """Drops the steps that a constant zero has made useless."""
    needed, kept = set(results), list[Value | Inversion]()
    for line in reversed(lines):
        if isinstance(line, Inversion):
            kept.append(line)
        elif line.step and (line in needed or line.is_tested):
            needed.update(line.step.operands())
            kept.append(line)
    return kept[::-1]


def listing_of(
    program: Program, curve: Sequence[FieldElement], field: GF, machine: Machine
) -> Listing:
    """Returns the steps of a program, which must hold for the coefficients in `curve`."""
    graph, results = program.graph, dict[int, Value]()
    lowering = _Lowering(graph, curve, field, machine)
    for place, index in zip(program.places, graph.outputs, strict=False):
        results[place] = lowering.own_value(
            lowering.sums[index], machine.resting, is_tested=place in program.nonzero
        )
    for index in graph.outputs[len(results) :]:
        lowering.own_value(lowering.sums[index], machine.factor, is_tested=True)
    return Listing(_needed(lowering.lines, results.values()), results)
