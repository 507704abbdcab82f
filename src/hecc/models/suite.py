"""Suites: a coordinate system with the formulae that run together in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from hecc.compiler.elements import Element
from hecc.models.conversions import conversions, rescalings
from hecc.models.coordinates import Coordinates
from hecc.models.definition import Definition
from hecc.models.shape import Shape, pattern_of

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
    most_limbs_inlined: int | None = None
    """A limit on the fields of those copies. Long formulae have one, to keep the build short."""
    seldom: Sequence[Definition] = ()
    """Its formulae that those copies leave out, since a default seldom runs them."""
    is_contestant: bool = True
    """Whether a search for the fastest scalar code tries it. Some suites are kept only to
    reproduce a paper, or for the vector lanes."""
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

    def on_curve(self, curve: Sequence[Element]) -> "Suite":
        """Returns the formulae that a curve uses, with its coefficients 0 and 1 filled in."""
        pattern = dict(pattern_of(self.shape, curve))

        def specialised(formulas: Sequence[Definition]) -> tuple[Definition, ...]:
            used = {
                (d.operation, bool(d.program.parts.small)): d for d in formulas if d.holds_on(curve)
            }
            return tuple(d.assuming(pattern) for d in used.values())

        formulas, halved = specialised(self.formulas), specialised(self.halved)
        return Suite(self.name, formulas, halved, listed=False)

    def unmet_condition(self, curve: Sequence[T], one: T) -> str | None:
        """Returns in words why one of the operations has no formula that holds on a curve, if that
        is so."""
        problems = {f: f.unmet_condition(curve, one) for f in self.compiled}
        served = {f.operation for f, problem in problems.items() if not problem}
        return next((problem for f, problem in problems.items() if f.operation not in served), None)
