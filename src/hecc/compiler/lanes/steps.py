"""From a graph to the steps that compute it, with one element in each lane.

A step adds up products and earlier values, with small whole factors, and reduces once. So a node
stays an unevaluated sum for as long as that saves a step. Each value has a bound, and a step trims
its result only if the bound would otherwise be too large.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

from hecc.compiler.graph import CONSTANTS, PRODUCTS, Graph, Node
from hecc.compiler.lanes.limbs import UNIT, LaneField, signed
from hecc.compiler.routine import Routine

TRIMMED = UNIT + UNIT // 64
HEAVIEST = 2**10  # the most limbs of 52 bits that add up in one signed word, with room to spare
_LARGEST_FACTOR = 64  # a larger constant is multiplied by
_MOST_REPEATED = 2  # summands; a longer sum that several steps need is computed once

K = TypeVar("K")


@dataclass(eq=False)
class Value:
    """A number below bound p/UNIT. It is an input, a constant, the result of a step, or else an
    inverse."""

    bound: int
    input: Node | None = None
    constant: int | None = None
    step: Step | None = None


Product = tuple[Value, Value]


@dataclass(eq=False)
class Step:
    products: list[tuple[Product, int]]
    """Each factor divides the one before it."""
    summands: list[tuple[Value, int]]
    offset: int
    """The constant in Montgomery form, plus a multiple of p that keeps the sum from being
    negative."""
    trims: bool = False
    halves: bool = False
    is_tested: bool = False
    is_canonical: bool = False

    def operands(self) -> list[Value]:
        return [*(v for pair, _ in self.products for v in pair), *(v for v, _ in self.summands)]


class Inversion(NamedTuple):
    denominator: Value
    inverse: Value


class Listing(NamedTuple):
    lines: list[Value | Inversion]
    """Each value here is that of a step."""
    results: dict[int, Value]
    """The results, by their places."""


def _merged(a: Mapping[K, int], s: int, b: Mapping[K, int], t: int) -> dict[K, int]:
    """Returns s a + t b."""
    total = {key: s * factor for key, factor in a.items()}
    for key, factor in b.items():
        total[key] = total.get(key, 0) + t * factor
    return {key: factor for key, factor in total.items() if factor}


@dataclass(slots=True)
class _Sum:
    """Products and summands, each with its factor, and a constant. All that may be halved."""

    products: dict[Product, int] = field(default_factory=dict)
    summands: dict[Value, int] = field(default_factory=dict)
    constant: int = 0
    is_halved: bool = False

    @property
    def is_constant(self) -> bool:
        return not (self.products or self.summands)

    @property
    def is_multiple(self) -> bool:
        """Whether the sum is a multiple of one value."""
        return len(self.summands) == 1 and not (self.products or self.constant or self.is_halved)


_ZERO = _Sum()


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
    def __init__(self, graph: Graph, curve: Sequence[int], field: LaneField) -> None:
        self.graph, self.curve, self.field = graph, curve, field
        self.lines: list[Value | Inversion] = []
        self.sums: dict[int, _Sum] = {}
        self.placed: set[Value] = set()  # the results and the denominators
        forced, shared = _uses(graph)
        for index in graph.live():
            total = self.sums[index] = self._sum_at(graph.nodes[index])
            is_long = total.products or len(total.summands) > _MOST_REPEATED
            if index in forced or (index in shared and is_long):
                self._settle(index)

    def _sum_at(self, node: Node) -> _Sum:
        match node.op:
            case "one":
                return _Sum(constant=1)
            case "input" if node.array == CONSTANTS:
                return _Sum(constant=self.curve[node.number])
            case "input":
                return _Sum(summands={Value(self.field.resting_bound, input=node): 1})
            case "small":
                return self.sums[node.args[0]]
            case "inv":
                return self._inverse(self.sums[node.args[0]])
        total = self._combined(node)
        for multiples_too in (False, True):
            for arg in node.args:
                if not self._fits(total):
                    self._settle(arg, multiples_too=multiples_too)
                    total = self._combined(node)
        return total

    def _combined(self, node: Node) -> _Sum:
        a, b = self.sums[node.args[0]], self.sums[node.args[-1]]
        if node.op in PRODUCTS:
            return self._product(*((b, a) if a.is_constant else (a, b)))
        if node.op == "scale":
            return self._linear(a, node.number, _ZERO, 0)
        if node.op != "half":
            return self._linear(a, 1, b, 1 if node.op == "add" else -1)
        if a.is_constant:
            return _Sum(constant=a.constant * pow(2, -1, self.field.p) % self.field.p)
        if a.is_halved:
            self._settle(node.args[0])
            a = self.sums[node.args[0]]
        return _Sum(a.products, a.summands, a.constant, is_halved=True)

    def _linear(self, a: _Sum, s: int, b: _Sum, t: int) -> _Sum:
        if a.is_halved != b.is_halved:
            s, t = (s, 2 * t) if a.is_halved else (2 * s, t)
        total = _Sum(
            _merged(a.products, s, b.products, t),
            _merged(a.summands, s, b.summands, t),
            (s * a.constant + t * b.constant) % self.field.p,
            a.is_halved or b.is_halved,
        )
        if total.is_halved and total.is_constant:
            return _Sum(constant=total.constant * pow(2, -1, self.field.p) % self.field.p)
        return total

    def _product(self, a: _Sum, b: _Sum) -> _Sum:
        """Returns a b. Each is a constant or a multiple of one value. If only one is constant, it
        is b."""
        p = self.field.p
        if a.is_constant:
            return _Sum(constant=a.constant * b.constant % p)
        ((x, s),) = a.summands.items()
        if not b.is_constant:
            ((y, t),) = b.summands.items()
            return _Sum({(x, y): s * t})
        if abs(factor := signed(s * b.constant, p)) <= _LARGEST_FACTOR:
            return _Sum(summands={x: factor} if factor else {})
        return _Sum({(x, Value(UNIT, constant=factor * self.field.R % p)): 1})

    def _inverse(self, a: _Sum) -> _Sum:
        if a.is_constant and a.constant:
            return _Sum(constant=pow(a.constant, -1, self.field.p))
        denominator = self.own_value(a, self.field.factor_bound, is_tested=True)
        self.lines.append(inversion := Inversion(denominator, Value(self.field.inverse_bound)))
        return _Sum(summands={inversion.inverse: 1})

    def _range(self, total: _Sum) -> tuple[int, int]:
        """The whole multiples of p that make the sum non-negative, and the bound after that."""
        bound = self.field.product_bound
        parts = [factor * bound(a.bound, b.bound) for (a, b), factor in total.products.items()]
        parts += [factor * value.bound for value, factor in total.summands.items()]
        if total.products:  # the reduction adds up to p, and that takes the last factor
            parts.append(_ordered(total.products)[-1][1] * UNIT)
        multiples = -(sum(part for part in parts if part < 0) // UNIT)
        above = sum(part for part in parts if part > 0)
        return multiples, max(
            above + UNIT * (multiples + bool(total.constant)) + (multiples > 0), 1
        )

    def _fits(self, total: _Sum) -> bool:
        sizes = sorted(map(abs, total.products.values()))
        weight = 2 * self.field.limbs * sum(sizes + sizes[:1])
        weight += sum(map(abs, total.summands.values()))
        divides = all(larger % smaller == 0 for smaller, larger in pairwise(sizes))
        return divides and weight <= HEAVIEST and self._range(total)[1] <= self.field.largest_sum

    def _settle(self, index: int, *, multiples_too: bool = False) -> None:
        """Makes a node a constant or a multiple of one value."""
        total, field = self.sums[index], self.field
        if total.is_constant or (total.is_multiple and not multiples_too):
            return
        limit = field.resting_bound if index in self.graph.outputs else field.factor_bound
        self.sums[index] = _Sum(summands={self._computed(total, limit): 1})

    def _computed(self, total: _Sum, limit: int) -> Value:
        multiples, bound = self._range(total)
        offset = total.constant * self.field.R % self.field.p + multiples * self.field.p
        step = Step(_ordered(total.products), [*total.summands.items()], offset)
        step.halves, step.is_canonical = total.is_halved, self.field.is_tight

        def halved(bound: int) -> int:
            return (bound + UNIT + 1) // 2 if step.halves else bound

        # With spare bits, a sum that is not trimmed is below twice the limit, and so below R.
        step.trims = halved(bound) > (2 * UNIT if step.is_canonical else limit)
        bound = UNIT if step.is_canonical else halved(TRIMMED if step.trims else bound)
        self.lines.append(value := Value(bound, step=step))
        return value

    def own_value(self, total: _Sum, limit: int, *, is_tested: bool) -> Value:
        """Returns the sum as a value that a step computes, and that has no other special place."""
        value, factor = next(iter(total.summands.items())) if total.is_multiple else (None, 0)
        if (
            not value
            or factor != 1
            or not value.step
            or value in self.placed
            or value.bound > limit
        ):
            value = self._computed(total, limit)
        assert value.step
        value.step.is_tested |= is_tested
        self.placed.add(value)
        return value


def _ordered(products: Mapping[Product, int]) -> list[tuple[Product, int]]:
    """Sorts by falling size of the factor, with few changes of sign. Only the first can run as a
    squaring."""
    return sorted(products.items(), key=lambda item: (-abs(item[1]), item[1] > 0, len({*item[0]})))


def _needed(lines: list[Value | Inversion], results: Iterable[Value]) -> list[Value | Inversion]:
    """Drops the steps that a constant zero has made useless."""
    needed, kept = set(results), list[Value | Inversion]()
    for line in reversed(lines):
        if isinstance(line, Inversion):
            kept.append(line)
        elif line.step and (line in needed or line.step.is_tested):
            needed.update(line.step.operands())
            kept.append(line)
    return kept[::-1]


def listing_of(routine: Routine, curve: Sequence[int], field: LaneField) -> Listing:
    """Returns the steps of a routine, which must hold for the coefficients in `curve`."""
    graph, results = routine.graph, dict[int, Value]()
    lowering = _Lowering(graph, curve, field)
    for place, index in zip(routine.places, graph.outputs, strict=False):
        results[place] = lowering.own_value(
            lowering.sums[index], field.resting_bound, is_tested=place in routine.nonzero
        )
    for index in graph.outputs[len(results) :]:
        lowering.own_value(lowering.sums[index], field.factor_bound, is_tested=True)
    return Listing(_needed(lowering.lines, results.values()), results)


def single_product(
    field: LaneField, constant: int | None, *, is_canonical: bool = False
) -> Listing:
    """The first operand times a constant over R, or times the second operand if that is None."""
    first, second = (Value(0, input=Node("input", array=array)) for array in ("first", "second"))
    factor = second if constant is None else Value(UNIT, constant=constant % field.p)
    step = Step([((first, factor), 1)], [], 0, is_canonical=is_canonical or field.is_tight)
    value = Value(field.inverse_bound, step=step)
    return Listing([value], {0: value})
