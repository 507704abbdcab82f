"""A plan: a strategy with every choice made, for one group."""

from typing import Literal, NamedTuple

from hecc._native import lib
from hecc.arithmetic.methods import Method
from hecc.fields.context import Arithmetic
from hecc.shapes.mumford.mobius import Mobius
from hecc.shapes.suite import Suite


class Lanes(NamedTuple):
    """How a plan uses the vector lanes."""

    use: Literal["batch", "additions", "packed"]
    """A batch has one multiplication in each lane, and "additions" one affine addition. A packed
    plan spreads a single multiplication across the lanes."""
    backend: str


class Plan(NamedTuple):
    method: Method
    window: int
    """The window as the core takes it: HECC_BINARY, HECC_BEST_WINDOW or a width."""
    coordinates: Suite | str
    """The suite that adds and doubles, or else "cantor" or "nucomp"."""
    line: Suite | None
    """The suite of a ladder. The coordinates then serve only the exceptional operands."""
    arithmetic: Arithmetic
    change: Mobius | None = None
    """The change to the model on which the work is done, if that is not the curve's own."""
    lanes: Lanes | None = None

    @property
    def name(self) -> str:
        """The name of the coordinates that do the work."""
        working = self.line or self.coordinates
        return working if isinstance(working, str) else working.name

    @property
    def recoding(self) -> int:
        """The method and the window as the core takes them."""
        return int(lib.hecc_recoding(self.method.routine.encode(), self.window))
