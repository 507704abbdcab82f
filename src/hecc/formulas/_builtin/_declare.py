"""How the built-in formulae are declared."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hecc.formulas._coordinates import SYSTEMS, Coordinates
from hecc.formulas._trace import Definition


def builtin(
    genus: int,
    coordinates: str,
    operation: str,
    published: str = "",
    *,
    variant: str = "",
    a4: int | None = None,
    binary: bool = False,
) -> Callable[[Callable[..., Any]], Definition]:
    """`published` is the literature's count for this operation in these coordinates."""
    variant = variant or {None: "", 0: "a-zero", -3: "a-minus-3"}[a4]
    system, assumes = SYSTEMS[genus, coordinates, binary], {} if a4 is None else {"a4": a4}
    name = f"{system.label}-{operation}-{variant}".removesuffix("-")
    return lambda function: Definition(name, system, operation, function, assumes, published)


class Suite(NamedTuple):
    """The formulae that one value of `Strategy.coordinates` runs."""

    name: str
    formulas: list[Definition]

    @property
    def system(self) -> Coordinates:
        return self.formulas[0].system
