"""Chains of (2, 2)-isogenies between products, in the theta model of level 2.

This follows Dartois, Maino, Pope and Robert (2023). A surface is its null point, and the kernel of
a step is fixed by the coordinates. A step needs two points of order 8 above its kernel. The last
two steps have none, and take square roots. A point is known only up to its sign.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple, TypeVar

from hecc.compiler.elements import Element, Point
from hecc.fields.field import GF, FieldElement
from hecc.maps.schedule import schedule
from hecc.models.weierstrass.formulae.basic import modified_double
from hecc.multiply.tapes import Registers, Tape, routine

T = TypeVar("T", FieldElement, Element)
Values = Sequence[FieldElement]
Matrix = Sequence[Point]
_GLUING = 23  # constants: a matrix, three reciprocals, and a point on each curve
_ANY_ROW = 1, 2, -3, 5
FEWEST_STEPS = 5


def hadamard(P: Sequence[T]) -> list[T]:
    a, b, c, d = P
    e, f, g, h = a + b, a - b, c + d, c - d
    return [e + g, e - g, f + h, f - h]


def _times(P: Sequence[T], Q: Sequence[T]) -> list[T]:
    return [a * b for a, b in zip(P, Q, strict=True)]


def _dual(P: Sequence[T]) -> list[T]:
    return hadamard([a * a for a in P])


def _reciprocals(P: Sequence[T]) -> list[T]:
    """Returns them up to a common factor."""
    a, b, c, d = P
    ab, cd = a * b, c * d
    return [b * cd, a * cd, d * ab, c * ab]


def _dual_codomain(R: Point, S: Point) -> Point:
    A, B = _dual(S), _dual(R)
    s, t = A[0] * B[1], A[1] * B[0]
    return s * B[0], t * B[1], s * B[2], t * B[3]


@routine(4)
def theta_constants(null: Point) -> Point:
    return *_reciprocals(null), *_reciprocals(_dual(null))


@routine(4, 8)
def theta_double(P: Point, constants: Point) -> Point:
    halfway = _dual(P)
    return _times(hadamard(_times([a * a for a in halfway], constants[4:])), constants[:4])


@routine(8, tested=2)
def theta_codomain(kernel: Point) -> Point:
    """Gives the constants of `theta_image`, and then the null point. It fails at a product."""
    dual = _dual_codomain(kernel[:4], kernel[4:])
    constants = _reciprocals(dual)
    return *constants, *hadamard(dual), *constants[:2]


@routine(4, 4)
def theta_image(P: Point, constants: Point) -> Point:
    return hadamard(_times(_dual(P), constants))


# ---- The first step, from two curves y^2 = x^3 + a x + b ----


@routine(4, tested=1)
def jacobian_double(P: Point) -> Point:
    """The point is (X, Y, Z, a Z^4). It fails if the result is zero."""
    return *(doubled := modified_double(P, None)), doubled[2]


def _twice(P: Point, a: Element) -> Point:
    x, y = P
    slope = (3 * x**2 + a) / (2 * y)
    x3 = slope**2 - 2 * x
    return x3, slope * (x - x3) - y


def _translation(P: Point, a: Element) -> Matrix:
    """P has the order 4. The matrix adds 2P to (X, Z), and leaves (x(P), 1) as it is."""
    e = _twice(P, a)[0]
    i = 1 / (P[0] - e)
    return (e * i, (2 * e**2 + a) * i), (i, -e * i)


def _applied(matrix: Matrix, P: Point) -> list[Element]:
    return [sum(a * b for a, b in zip(row, P, strict=True)) for row in matrix]


def _row_times(row: Point, first: Matrix | None, second: Matrix | None) -> Point:
    """Multiplies by the Kronecker product of two matrices. None is the identity."""
    halves = [[*row[:2]], [*row[2:]]]
    if second:
        halves = [_applied([*zip(*second, strict=True)], half) for half in halves]
    if first:
        columns = (
            _applied([*zip(*first, strict=True)], pair) for pair in zip(*halves, strict=True)
        )
        halves = [[*half] for half in zip(*columns, strict=True)]
    return [*halves[0], *halves[1]]


def _on_product(matrix: Matrix, first: Point, second: Point) -> Point:
    return _applied(matrix, [a * b for a in first for b in second])


@routine(8, 2, tested=2)
def theta_gluing(kernel: Point, a: Point) -> Point:
    """From two pairs of points of order 8, it gives the constants of `theta_glued_image`, and then
    the null point."""
    points = [kernel[i : i + 2] for i in range(0, 8, 2)]
    doubles = [_twice(P, a[i % 2]) for i, P in enumerate(points)]
    g1, g2, h1, h2 = (_translation(P, a[i % 2]) for i, P in enumerate(doubles))
    row: Point = _ANY_ROW
    for pair in ((g1, g2), (h1, h2)):
        row = [x + y for x, y in zip(row, _row_times(row, *pair), strict=True)]
    basis = row, _row_times(row, h1, None), _row_times(row, None, g2), _row_times(row, h1, g2)
    R, S = (_on_product(basis, (P[0], 1), (Q[0], 1)) for P, Q in (points[:2], points[2:]))
    A, B, C, _ = _dual_codomain(R, S)
    constants = B * C, A * C, A * B
    entries = (entry for line in basis for entry in line)
    return *entries, *constants, *doubles[2], *doubles[3], *hadamard([A, B, C, 0]), *constants[:2]


@routine(4, _GLUING, tested=1)
def theta_glued_image(pair: Point, constants: Point) -> Point:
    """One coordinate of the dual null point is zero. A translate of the pair makes up for that."""
    basis, factors, shift = (
        [constants[i : i + 4] for i in range(0, 16, 4)],
        constants[16:19],
        constants[19:],
    )
    moved = []
    for i in (0, 2):
        Z = (shift[i] - pair[i]) ** 2
        moved.append(((shift[i + 1] - pair[i + 1]) ** 2 - (shift[i] + pair[i]) * Z, Z))
    A = _times(_dual(_on_product(basis, (pair[0], 1), (pair[2], 1)))[:3], factors)
    B = _times(_dual(_on_product(basis, *moved))[:3], factors)
    return *hadamard([A[0] * B[1], A[1] * B[1], A[2] * B[1], B[2] * A[0]]), B[1]


# ---- Whole chains ----


@lru_cache(maxsize=8)
def _doublings(count: int) -> Tape:
    tape = Tape(4 * count + 4)
    for i in range(count):
        tape.call(jacobian_double, 4 * i + 4, 4 * i)
    return tape


def _down_to_order_8(point: Values, a: FieldElement) -> tuple[int, Values] | None:
    """Returns the n of a point of order 2^n, and 2^(n - 3) times the point."""
    field = a.parent()
    tape = _doublings(field.order().bit_length() // 2 + 1)
    registers = Registers(field, tape.size)
    registers.write(0, [*point, field(1), a])
    if not FEWEST_STEPS <= (n := registers.run(tape) + 1) <= len(tape):
        return None
    X, Y, Z = registers.read(4 * (n - 3), 3)
    return n, (X / Z**2, Y / Z**3)


class _Tapes(NamedTuple):
    making: Tape
    ending: Tape
    mapping: Tape
    null: int
    last: int
    """Where the constants of the last two steps go."""


_GENERATORS, _KERNEL, _CURVES, _CONSTANTS = 0, 8, 16, 18


@lru_cache(maxsize=8)
def _tapes(n: int) -> _Tapes:
    """`making` has all steps but the last two, and `ending` maps through those. Both leave the
    images of the generators in their place."""
    tape, ending, mapping = Tape(_CONSTANTS), Tape(), Tape()
    null, doubling, has_constants = tape.take(_GLUING + 4) + _GLUING, tape.take(8), False
    tape.call(theta_gluing, _CONSTANTS, _KERNEL, _CURVES)
    for own, point in ((tape, 0), (tape, 4), (mapping, 0)):
        own.call(theta_glued_image, point, point, _CONSTANTS)
    stack, spare = [_GENERATORS], list[int]()
    for move in schedule(n - 3, 2, 1):
        top = stack[-1]
        if move:
            if not has_constants:
                tape.call(theta_constants, doubling, null)
            stack.append(spare.pop() if spare else tape.take(8))
            for i, half in product(range(move), (0, 4)):
                tape.call(
                    theta_double, stack[-1] + half, (stack[-1] if i else top) + half, doubling
                )
        else:
            tape.call(theta_codomain, constants := tape.take(8), top)
            spare.append(stack.pop())
            for pair, half in product(stack or [top], (0, 4)):
                tape.call(theta_image, pair + half, pair + half, constants)
            mapping.call(theta_image, 0, 0, constants)
            null = constants + 4
        has_constants = bool(move)
    last = tape.take(8)
    for constants, (own, point) in product(
        (last, last + 4), ((ending, 0), (ending, 4), (mapping, 0))
    ):
        own.call(theta_image, point, point, constants)
    ending.size = mapping.size = tape.size
    return _Tapes(tape, ending, mapping, null, last)


def _dual_by_roots(null: Values, above: Values | None) -> Values | None:
    """Returns the dual null point of the next surface. `above` has the order 4."""
    A, B, C, D = _dual(null)
    squares = [A * B, A * C] + [A * D] * (not above)
    try:
        b, c, *last = (square.sqrt() for square in squares)
    except ValueError:
        return None
    if not all(squares):
        return None
    if not above:
        return A, b, c, *last
    s, t, _, _ = _dual(above)
    return (A, b, c, A * c * t / (b * s)) if s and t else None


def _is_multiple(P: Values, Q: Values) -> bool:
    j = next((j for j in range(4) if Q[j]), 0)
    return bool(P[j] and Q[j]) and all(P[i] * Q[j] == P[j] * Q[i] for i in range(4) if i != j)


@lru_cache(maxsize=8)
def _root_of_minus_1(field: GF) -> FieldElement:
    return field(-1).sqrt()


def _reordered(
    change: Callable[[Values], Values], order: Sequence[int], sign: int, P: Values
) -> Values:
    Q = change(P)
    return Q[0], Q[order[0]], Q[order[1]], Q[order[2]] * sign


def _splitting(null: Values) -> Callable[[Values], Values] | None:
    """Returns a change of basis after which the null point is a product, if it has one."""
    i = _root_of_minus_1(null[0].parent())
    changes: list[Callable[[Values], Values]] = [
        lambda P: P,
        hadamard,
        lambda P: hadamard([P[0], P[1] * i, P[2], P[3] * i]),
    ]
    for change in changes:
        seen = change(null)
        for a, b, c in ((1, 2, 3), (3, 2, 1), (1, 3, 2)):
            outer, inner = seen[0] * seen[c], seen[a] * seen[b]
            if outer in (inner, -inner):
                return partial(_reordered, change, (a, b, c), 1 if outer == inner else -1)
    return None


def _halves(P: Values) -> list[Values]:
    a, b, c, d = P
    return [(a, b) if a or b else (c, d), (a, c) if a or c else (b, d)]


class ThetaChain:
    """A chain that starts by gluing, meets no other product on its way, and ends in a product.

    The constructor raises ArithmeticError for any other. It checks that both generators go to
    zero, so it refuses a kernel that is not isotropic. The field must be large, because that check
    could pass by chance. Points are (x1, y1, x2, y2).
    """

    def __init__(self, a: Values, first: Values, second: Values) -> None:
        points = [(pair[2 * i : 2 * i + 2], a[i]) for pair in (first, second) for i in (0, 1)]
        found = [low for point in points if (low := _down_to_order_8(*point))]
        if len(found) < 4 or len({n for n, _ in found}) > 1:
            raise ArithmeticError
        self.length = found[0][0]
        self._tapes = tapes = _tapes(self.length)
        self._registers = Registers(a[0].parent(), tapes.making.size)
        self._registers.write(0, [*first, *second, *(c for _, low in found for c in low), *a])
        if not self._registers.passes(tapes.making):
            raise ArithmeticError
        null, R = (self._registers.read(place, 4) for place in (tapes.null, 0))
        for place, above in ((tapes.last, R), (tapes.last + 4, None)):
            if not (dual := _dual_by_roots(null, above)):
                raise ArithmeticError
            self._registers.write(place, _reciprocals(dual))
            null = hadamard(dual)
        self._registers.run(tapes.ending)
        kills_both = all(_is_multiple(self._registers.read(place, 4), null) for place in (0, 4))
        if not (kills_both and (split := _splitting(null))):
            raise ArithmeticError
        self._split, self._nulls = split, _halves(split(null))
        fourths = ((s**4, t**4) for s, t in self._nulls)
        self.montgomery = [2 * (s + t) / (s - t) for s, t in fourths]
        """The A of each factor of the codomain, which fixes it up to a twist."""

    def image(self, pair: Values) -> list[FieldElement | None] | None:
        """Returns the x on each factor, with None for zero. A few pairs give None instead."""
        registers = self._registers.copy()
        registers.write(0, pair)
        if not registers.passes(self._tapes.mapping) or not any(P := registers.read(0, 4)):
            return None
        halves = zip(self._nulls, _halves(self._split(P)), strict=True)
        lines = ((t * u + s * v, t * u - s * v) for (s, t), (u, v) in halves)
        return [X / Z if Z else None for X, Z in lines]
