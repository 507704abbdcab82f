"""The suites that are compiled into the core.

They are the lists SUITES of the files in each shape's package `formulae`. Run scripts/generate
after a change to one.
"""

import pkgutil
from functools import cache
from importlib import import_module

from hecc.shapes.coordinates import Coordinates
from hecc.shapes.operations import CONVERSIONS
from hecc.shapes.shape import Shape
from hecc.shapes.suite import Suite

_SHAPES = ("mumford", "montgomery", "edwards", "kummer")


def _found_in(shape: str) -> list[Suite]:
    package = import_module(f"hecc.shapes.{shape}.formulae")
    found = pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    suites = [suite for file in found for suite in getattr(import_module(file.name), "SUITES", [])]
    return sorted(
        suites, key=lambda s: (s.shape.genus, s.shape.label, s.name != "affine", s.historic)
    )


SUITES = [suite for shape in _SHAPES for suite in _found_in(shape)]
DEFINITIONS = [
    *dict.fromkeys(f for suite in SUITES for f in suite.formulas if f.operation not in CONVERSIONS)
]
"""The formulae of the catalogue."""
SYSTEMS: list[Coordinates] = [*dict.fromkeys(formula.system for formula in DEFINITIONS)]


@cache
def suites_of(shape: Shape) -> dict[str, Suite]:
    return {suite.name: suite for suite in SUITES if suite.shape is shape}
