"""A bound on the chance that a wrong formula passes the trials over large fields.

The error of a wrong formula is a rational function that is not zero, of the curve's coefficients,
of the scales, and of the points that were added up to make the operands. Its norm is a polynomial
in the coefficients, the scales and the x of those points. By the lemma of Schwartz (1980) and
Zippel (1979), that vanishes at a random place with a chance of at most its degree over q.

The polynomial could also be zero modulo p. But each trial draws its own p, and few primes of that
size divide one coefficient. Their share is at most the coefficient's length over q, times a small
factor for the primes that have the square roots which the shape needs.
"""

import math
from collections.abc import Iterable

from hecc.compiler.graph import Graph
from hecc.formulas._verifying.samples import point_count
from hecc.models.definition import Definition

# What the degree of a formula must be multiplied by. An operand or a true result has a degree
# below 2^24 in the points, and the weight of y is below 2^4. Each point doubles the degree in the
# norm, and at least a third of all x belong to a point. That gives a factor of 6 for each point.
_SAMPLING_BITS, _BITS_PER_POINT = 28, math.log2(6)
_PRIME_BITS = 5  # covers the chance that p divides the error
_COUNTED_FROM = 2**100  # elements; the trials over smaller fields are not counted


def _size(graph: Graph) -> int:
    """Bounds both the degree and the bits of the coefficients, in each output's fraction."""
    sizes: dict[int, tuple[int, int]] = {}
    for index in graph.live():
        op, args, number, _ = graph.nodes[index]
        (a, b), (c, d) = (sizes[args[0]], sizes[args[-1]]) if args else ((0, 0), (0, 0))
        by_operation = {
            "input": (1, 0),
            "inv": (b, a),
            "scale": (a + number.bit_length(), b),
            "half": (a, b + 1),
            **dict.fromkeys(("add", "sub"), (max(a + d, c + b) + 1, b + d)),
            **dict.fromkeys(("mul", "sqr"), (a + c, b + d)),
        }
        sizes[index] = by_operation.get(op, (a, b))
    return max(1, *(sum(sizes[index]) for index in graph.outputs))


def error_bits(definition: Definition, orders: Iterable[int]) -> int:
    """A wrong formula passes trials over fields of these sizes with a chance below 2^-bits."""
    # `represent` makes the operands, and it is applied again to check the result.
    size = _size(definition.graph) * _size(definition.system.way_there) ** 2
    of_points = math.ceil(_BITS_PER_POINT * point_count(definition.system.shape))
    lost = size.bit_length() + _SAMPLING_BITS + of_points + _PRIME_BITS
    return sum(max(q.bit_length() - 1 - lost, 0) for q in orders if q > _COUNTED_FROM)
