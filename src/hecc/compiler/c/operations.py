"""A graph as operations in the vocabulary of csrc/field/values/values.h.

A product is wide, and a sum of products may stay so. Each value is therefore held as a wide part
plus a reduced part, and the two are merged, at the price of a reduction, where a placement says.
Signs are tracked beside the registers, so a negation is emitted only for a negative result.
"""

from collections import Counter
from typing import NamedTuple

from hecc.compiler.graph import PRODUCTS, Graph
from hecc.compiler.program import SMALL


class Step(NamedTuple):
    """One C operation. Its result is known by its index in the code."""

    op: str
    args: tuple[int, ...]
    node: int  # the node of the graph that it serves


class Placement(NamedTuple):
    reduced: frozenset[int] = frozenset()  # nodes to reduce, beyond those that must be
    flipped: frozenset[int] = frozenset()  # nodes to compute as b - a, remembering the sign


class Term(NamedTuple):
    sign: int
    step: int


class Code(NamedTuple):
    steps: list[Step]
    outputs: list[int]
    values: dict[int, Term]  # for each node that exists in reduced form, where it is


def must_be_reduced(graph: Graph, live: list[int]) -> set[int]:
    needed = set(graph.outputs)
    for index in live:
        if graph.nodes[index].op in (*PRODUCTS, "inv", "half"):
            needed.update(graph.nodes[index].args)
    return needed


class Placer:
    """Writes one graph under any number of placements."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.live = graph, graph.live()
        self.forced = must_be_reduced(graph, self.live)
        self._steps: list[Step] = []
        self._node, self._flip = 0, False

    def run(self, placement: Placement) -> Code:
        self._steps = []
        wide: dict[int, Term | None] = {}
        narrow: dict[int, Term | None] = {}
        for index in self.live:
            self._node, self._flip = index, index in placement.flipped
            op, args, number, _ = self.graph.nodes[index]
            w: Term | None = None
            n: Term | None = None
            if op in ("add", "sub"):
                sign = 1 if op == "add" else -1
                w = self._sum("wide", wide[args[0]], wide[args[1]], sign)
                n = self._sum("fe", narrow[args[0]], narrow[args[1]], sign)
            elif op == "scale":
                w = self._multiple("wide", wide[args[0]], number)
                n = self._multiple("fe", narrow[args[0]], number)
            else:
                terms = [term for arg in args if (term := narrow[arg])]
                sign = -1 if op != "sqr" and sum(term.sign < 0 for term in terms) == 1 else 1
                operands = [term.step for term in terms]
                marked = [self.graph.nodes[arg].array == SMALL for arg in args]
                if any(marked):  # the constant comes second
                    n = self._emit(
                        sign, "fe_mul_small", *(operands[::-1] if marked[0] else operands)
                    )
                elif op in PRODUCTS:
                    w = self._emit(sign, f"wide_{op}", *operands)
                else:
                    n = self._emit(sign, "fe_load" if op == "input" else f"fe_{op}", *operands)
            if w and (index in self.forced or index in placement.reduced):
                n = self._sum("fe", self._emit(w.sign, "fe_reduce", w.step), n, 1)
                w = None
            wide[index], narrow[index] = w, n

        values = {index: term for index, term in narrow.items() if term and not wide[index]}
        for index in self.graph.outputs:
            if values[index].sign < 0:
                self._node = index
                values[index] = self._emit(1, "fe_neg", values[index].step)
        return Code(self._steps, [values[index].step for index in self.graph.outputs], values)

    def _emit(self, sign: int, op: str, *args: int) -> Term:
        self._steps.append(Step(op, args, self._node))
        return Term(sign, len(self._steps) - 1)

    def _sum(self, kind: str, a: Term | None, b: Term | None, sign: int) -> Term | None:
        if not b:
            return a
        b = Term(b.sign * sign, b.step)
        if not a:
            return b
        if a.sign == b.sign:
            return self._emit(a.sign, f"{kind}_add", a.step, b.step)
        if (a.sign < 0) != self._flip:
            a, b = b, a
        return self._emit(a.sign, f"{kind}_sub", a.step, b.step)

    def _multiple(self, kind: str, a: Term | None, factor: int) -> Term | None:
        if not a:
            return None
        if not factor:
            return self._emit(1, f"{kind}_sub", a.step, a.step)
        step = a.step
        for bit in bin(abs(factor))[3:]:
            step = self._emit(1, f"{kind}_add", step, step).step
            if bit == "1":
                step = self._emit(1, f"{kind}_add", step, a.step).step
        return Term(a.sign if factor > 0 else -a.sign, step)


def fused_products(code: Code) -> set[int]:
    """The wide products whose only use is to be reduced. C does both in one operation."""
    uses = Counter(arg for step in code.steps for arg in step.args)
    reduced = (step.args[0] for step in code.steps if step.op == "fe_reduce")
    return {i for i in reduced if uses[i] == 1 and code.steps[i].op in ("wide_mul", "wide_sqr")}
