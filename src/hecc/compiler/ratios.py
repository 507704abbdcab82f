"""Fractions of traced values, by which a map with many divisions gets by with one."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping

from hecc.compiler.elements import Element
from hecc.compiler.graph import Graph, Value

Powers = Mapping[int, int]  # exponents by node


class Ratio:
    """A product of powers of traced values. A sum is one more such value, and is never factored."""

    def __init__(self, graph: Graph, powers: Powers) -> None:
        self.graph = graph
        self.powers = {node: exponent for node, exponent in powers.items() if exponent}

    def _coerce(self, other: Element) -> Ratio:
        if isinstance(other, Ratio):
            return other
        return ratio_of(self.graph.value_of(other))

    def __mul__(self, other: Element) -> Ratio:
        powers = Counter(self.powers)
        powers.update(self._coerce(other).powers)
        return Ratio(self.graph, powers)

    def __pow__(self, exponent: int) -> Ratio:
        return Ratio(self.graph, {node: e * exponent for node, e in self.powers.items()})

    def __truediv__(self, other: Element) -> Ratio:
        return self * self._coerce(other) ** -1

    def __rtruediv__(self, other: Element) -> Ratio:
        return self**-1 * other

    def _sum(self, other: Element, sign: int) -> Ratio:
        a, b = self.powers, self._coerce(other).powers
        common = Ratio(self.graph, {node: min(a.get(node, 0), b.get(node, 0)) for node in a | b})
        total = (self / common).value() + sign * (self._coerce(other) / common).value()
        return common * total

    def __add__(self, other: Element) -> Ratio:
        return self._sum(other, 1)

    def __sub__(self, other: Element) -> Ratio:
        return self._sum(other, -1)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Ratio:
        return self * -1

    def __rsub__(self, other: Element) -> Ratio:
        return self._coerce(other) - self

    def value(self) -> Element:
        """Multiplies the factors out. The constant ones come first, so that they are done once for
        a curve."""
        constant = self.graph.constant_nodes()
        nodes = sorted(self.powers, key=lambda node: (node not in constant, node))
        return math.prod(Value(self.graph, node) ** self.powers[node] for node in nodes)


def ratio_of(value: Value) -> Ratio:
    is_one = value.graph.nodes[value.index].op == "one"
    return Ratio(value.graph, {} if is_one else {value.index: 1})


def as_ratios(values: Iterable[Element]) -> list[Element]:
    """Turns traced values into ratios. Plain numbers stay as they are."""
    return [ratio_of(value) if isinstance(value, Value) else value for value in values]


def as_values(ratios: Iterable[Element]) -> list[Element]:
    return [ratio.value() if isinstance(ratio, Ratio) else ratio for ratio in ratios]


def common_denominator(values: Iterable[Element]) -> Element:
    """Returns the least common denominator. It leaves out constants, as dividing by one is a
    product."""
    denominator: Element = 1
    for value in values:
        if isinstance(value, Ratio):
            constant, powers = value.graph.constant_nodes(), (value * denominator).powers
            missing = {node: -e for node, e in powers.items() if e < 0 and node not in constant}
            denominator = Ratio(value.graph, missing) * denominator
    return denominator
