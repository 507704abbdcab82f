"""A plan: a strategy with every choice made, for one group and one kind of work."""

from dataclasses import dataclass, field
from typing import Literal

from hecc._runtime.native import IFMA, lib
from hecc._runtime.pickling import Recipe
from hecc.fields.context import Arithmetic
from hecc.models.edwards.shape import EDWARDS
from hecc.models.hyperelliptic.changes import Change
from hecc.models.suite import OWN, Suite
from hecc.multiply.methods import METHODS
from hecc.multiply.strategy import OwnSuite

Execution = Literal["one by one", "lockstep", "lanes", "across lanes", "additions in lanes"]
Safeguard = Literal["complete", "complete ending", "mask", "screened mask", "random base"]
"""How a secret keeps clear of exceptional operands. csrc/multiply/secret/ has the arguments."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Plan:
    """How a group multiplies, as `explain()` returns it. Print it to read it as sentences."""

    method: str
    """The algorithm that works through the scalar, as in `Strategy`."""
    window: int | None
    """The window that you chose. With None, it follows from the length of the scalar."""
    execution: Execution = "one by one"
    """How the products are done: "one by one", in "lockstep", with one product in each of the
    vector "lanes", or with each product spread "across lanes"."""
    constant_time: bool = False
    """Whether the time and the memory addresses are the same for every scalar."""

    # The other fields are for the package itself.
    suite: Suite | str  # the formulae that do the work, or else "cantor" or "nucomp"
    arithmetic: Arithmetic
    fallback: Suite | str | None = None  # for tables and exceptions, if `suite` cannot serve
    change: Change | None = None  # to the model on which the work is done
    safeguard: Safeguard | None = None
    lanes: str | None = None  # the code that runs the lanes
    own: OwnSuite | None = field(default=None, compare=False)  # `suite`, as its user holds it
    sentences: tuple[str, ...] = field(default=(), compare=False)
    origin: Recipe | None = field(default=None, compare=False)  # the call of `explain`

    @property
    def coordinates(self) -> str | OwnSuite:
        """The formulae that do the work, as in `Strategy`: a name, or your own suite."""
        return self.own or suite_name(self)

    @property
    def backend(self) -> str:
        """The code that does the field arithmetic, as in `Strategy`."""
        return IFMA if self.lanes else self.arithmetic.backend

    @property
    def explicit(self) -> bool:
        """Whether straight-line formulae do the work. If not, it is done on polynomials."""
        return isinstance(self.suite, Suite)

    def __repr__(self) -> str:
        names = "method", "coordinates", "backend", "execution", "constant_time"
        return f"Plan({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"

    def __str__(self) -> str:
        return "\n".join(self.sentences) or repr(self)

    def _repr_markdown_(self) -> str:
        return str(self)

    def __reduce__(self) -> Recipe:
        """The machine that loads a plan asks again, since it may have other back ends."""
        assert self.origin
        return self.origin


def suite_name(plan: Plan) -> str:
    """Returns the name of the plan's coordinates. It is OWN for a user's suite."""
    if isinstance(suite := plan.suite, str):
        return suite
    return suite.system.name if suite.shape is EDWARDS and suite.name != OWN else suite.name


def recoding_of(plan: Plan) -> int:
    """Returns the method and the window as hecc.h takes them."""
    return int(METHODS[plan.method].recoding or plan.window or lib.HECC_BEST_WINDOW)
