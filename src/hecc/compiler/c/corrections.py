"""Where sums must be corrected, in a field whose limbs have room above p.

With room R/p of 2 or more, a sum need not be brought below p at once. This follows the bounds of
every value, and keeps only the corrections that they call for. A value is held modulo R, and a wide
one modulo R^2, so it may be negative. The bounds of a wide value are those of that value over R.
"""

from fractions import Fraction
from typing import NamedTuple

from hecc.compiler.bounds import REDUCED, UNIT, ZERO, Bounds


class Room(NamedTuple):
    """What a meaning of values.h can hold, and what its reduction does."""

    multiples: int
    """R is at least so many times p."""
    largest_factor: int
    reduction_adds: Bounds | None
    """With None, the reduction needs a value that is not negative, and it gives a reduced one."""
    small_factor: Bounds = REDUCED
    """The bounds for a value that is multiplied by a small constant."""
    is_eager: bool = False
    """Whether every product is reduced at once."""
    reduced: Bounds = REDUCED
    """The bounds of a product by a small constant, and of a reduction that adds nothing."""


ROOMS = {
    "SPARE_1": Room(16, 7, Bounds(-UNIT, 0)),
    "SPARE": Room(16, 7, Bounds.below(2)),
    "LOOSE": Room(2, 2, None, Bounds.below(2)),
}
"""By the names of csrc/field/values/unreduced.h."""
TIGHT = Room(1, 1, None)
"""That of a known prime with no room. Every sum is corrected, but a long one only once."""


class Operand(NamedTuple):
    text: str
    bounds: Bounds = REDUCED
    kind: str = "fe"

    def corrected(self, correction: str, multiple: int, bounds: Bounds) -> "Operand":
        text = f"{self.kind}_{correction}(&ctx, {self.text}, {multiple})"
        return Operand(text, bounds, self.kind)


def within(a: Operand, limit: Bounds) -> Operand:
    """Corrects an operand until it lies within the limit, which starts at 0."""
    if a.bounds.low < 0:
        if limit == REDUCED and a.bounds.is_within(Bounds(-UNIT, UNIT)):
            return a.corrected("lift_if_negative", 1, REDUCED)
        a = a.corrected("lift", a.bounds.deficit, a.bounds.lifted())
    while not a.bounds.is_within(limit):
        a = a.corrected("lower", a.bounds.middle, Bounds.below(a.bounds.middle))
    return a


def _summand(a: Operand, room: Room) -> Operand:
    """Two summands that each span half the room fit it, with any sign. A wide one leaves room for
    what the reduction adds."""
    most = room.multiples // 2 - bool(a.kind == "wide" and room.reduction_adds)
    return a if a.bounds.span <= most else within(a, Bounds.below(most))


def _reduced(wide: Bounds, room: Room) -> Bounds:
    return wide.plus(room.reduction_adds) if room.reduction_adds else room.reduced


def corrected(op: str, operands: list[Operand], room: Room) -> tuple[list[Operand], Bounds]:
    """Returns the operands of an operation with their corrections, and the bounds of its result."""
    kind, _, name = op.partition("_")
    if name in ("add", "sub", "neg"):
        operands = [_summand(a, room) for a in operands]
        first = ZERO if name == "neg" else operands[0].bounds
        return operands, first.plus(operands[-1].bounds, 1 if name == "add" else -1)
    if name in ("mul", "sqr"):
        operands = [within(a, Bounds.below(room.largest_factor)) for a in operands]
        product = operands[0].bounds.times(operands[-1].bounds, Fraction(room.multiples))
        return operands, product if kind == "wide" else _reduced(product, room)
    if name == "reduce":
        (a,) = operands
        a = a if room.reduction_adds else within(a, Bounds.below(room.multiples))
        return [a], _reduced(a.bounds, room)
    if name == "half":
        a = within(operands[0], Bounds.below(room.multiples - 1))
        return [a], a.bounds.halved()
    if name == "mul_small":
        return [within(a, room.small_factor) for a in operands], room.reduced
    return [within(a, REDUCED) for a in operands], REDUCED
