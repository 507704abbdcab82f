"""How the built-in formulae are declared."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hecc.formulas._coordinates import SYSTEMS, Coordinates
from hecc.formulas._trace import Definition


def builtin(
    genus: int, coordinates: str, operation: str
) -> Callable[[Callable[..., Any]], Definition]:
    name = f"genus{genus}-{coordinates}-{operation}"
    return lambda function: Definition(name, SYSTEMS[genus, coordinates], operation, function)


class Suite(NamedTuple):
    """The formulae that one value of `Strategy.coordinates` runs."""

    name: str
    formulas: list[Definition]

    @property
    def system(self) -> Coordinates:
        return self.formulas[0].system
