"""Counting the operations of a graph."""

from collections import Counter
from dataclasses import dataclass

from hecc._runtime.pickling import PickledByFields
from hecc.compiler.c.reductions import fewest_reductions, reduction_bound
from hecc.compiler.graph import Graph
from hecc.compiler.program import is_constant_input, split


@dataclass(frozen=True, kw_only=True)
class Counts(PickledByFields):
    """The numbers of field operations that a computation takes."""

    _constructor = "formulas.Counts"

    I: int = 0
    """The number of inversions."""
    M: int = 0
    """The number of multiplications that are not counted in S or in D."""
    S: int = 0
    """The number of squarings."""
    D: int = 0
    """The number of multiplications by constants. These are the coefficients of the curve, values
    that follow from them, and large integers."""
    A: int = 0
    """The number of additions and subtractions."""
    R: int = 0
    """The number of reductions modulo p."""

    def __str__(self) -> str:
        counts = (("I", self.I), ("M", self.M), ("S", self.S), ("D", self.D))
        terms = [f"{'' if (name, n) == ('I', 1) else n}{name}" for name, n in counts if n]
        return f"{' + '.join(terms) or '0M'}, {self.R}R"


@dataclass(frozen=True, kw_only=True)
class Cost(Counts):
    """The field operations of a formula, as papers count them.

    Negations and products by small constants are free. A constant is small if at most six additions
    and halvings multiply by it, as for 12 or 64. Work that depends on the curve alone is done once,
    and is not counted. R is the fewest reductions that hecc found. The compiled code may use more
    reductions where that is faster.
    """

    _constructor = "formulas.Cost"

    R_bound: int = 0
    """A lower bound for R. No placement of the reductions in this formula can use fewer."""


_LETTERS = {"inv": "I", "mul": "M", "sqr": "S", "add": "A", "sub": "A"}


def count(graph: Graph) -> Cost:
    body = split(graph).body
    tally: Counter[str] = Counter()
    for op, args, _, _ in (body.nodes[index] for index in body.live()):
        if op == "mul" and any(is_constant_input(body.nodes[arg]) for arg in args):
            tally["D"] += 1
        elif op in _LETTERS:
            tally[_LETTERS[op]] += 1
    return Cost(**tally, R=fewest_reductions(body), R_bound=reduction_bound(body))
