"""Suites: a coordinate system with the formulae that run together in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from hecc.models.conversions import conversions, rescalings
from hecc.models.coordinates import Coordinates
from hecc.models.definition import Definition
from hecc.models.shape import Shape

T = TypeVar("T")

OWN = "own"  # the name of every suite of a user's. No built-in suite may have it.


@dataclass(frozen=True, eq=False)
class Suite:
    name: str
    """The value of `Strategy.coordinates` that runs it."""
    formulas: Sequence[Definition]
    """The formulae. Of several for one operation, a curve uses the last whose conditions it
    meets."""
    halved: Sequence[Definition] = ()
    """Affine formulae that are also compiled in two halves, so that many share one inversion."""
    listed: bool = True
    """Whether a strategy can name it. The core runs the others by itself."""
    in_wheel: bool = False
    """Whether the build has copies with the field inlined. It has those that a default uses."""
    seldom: Sequence[Definition] = ()
    """Its formulae that those copies leave out, since a default seldom runs them."""
    historic: bool = False
    """Whether it is kept to reproduce a paper. A search for the fastest leaves it out."""
    is_derived: bool = False
    """Whether it follows from the general law. It is then interpreted, unless it is compiled."""

    @property
    def system(self) -> Coordinates:
        return [*self.formulas, *self.halved][0].system

    @property
    def shape(self) -> Shape:
        return self.system.shape

    @property
    def compiled(self) -> list[Definition]:
        """Its formulae, and then the conversions that the core needs beside them."""
        rescales = any(f.operation == "add-normalised" for f in self.formulas)
        more = rescalings(self.system) if rescales else []
        return [*self.formulas, *conversions(self.system), *more]

    def unmet_condition(self, curve: Sequence[T], one: T) -> str | None:
        """Returns in words why one of the operations has no formula that holds on a curve, if that
        is so."""
        problems = {f: f.unmet_condition(curve, one) for f in self.compiled}
        served = {f.operation for f, problem in problems.items() if not problem}
        return next((problem for f, problem in problems.items() if f.operation not in served), None)
