"""The suites that are compiled into the core.

They are the lists SUITES of the files in each model's package `formulae`. Run scripts/generate
after a change to one.
"""

import pkgutil
from collections.abc import Iterable
from functools import cache
from importlib import import_module

from hecc.models.coordinates import Coordinates
from hecc.models.operations import CONVERSIONS
from hecc.models.shape import Shape
from hecc.models.suite import Suite

_MODELS = (("weierstrass", "hyperelliptic"), ("montgomery",), ("edwards",), ("kummer",))


def _found_in(models: Iterable[str]) -> list[Suite]:
    packages = (import_module(f"hecc.models.{model}.formulae") for model in models)
    found = (file for p in packages for file in pkgutil.iter_modules(p.__path__, f"{p.__name__}."))
    suites = [suite for file in found for suite in getattr(import_module(file.name), "SUITES", [])]
    return sorted(
        suites,
        key=lambda s: (s.shape.genus, s.shape.label, s.name != "affine", not s.is_contestant),
    )


SUITES = [suite for models in _MODELS for suite in _found_in(models)]
_BY_HAND = [suite for suite in SUITES if not suite.is_derived]
DEFINITIONS = [
    *dict.fromkeys(
        f for suite in _BY_HAND for f in suite.formulas if f.operation not in CONVERSIONS
    )
]
"""The formulae of the catalogue."""
SYSTEMS: list[Coordinates] = [*dict.fromkeys(formula.system for formula in DEFINITIONS)]


@cache
def suites_of(shape: Shape) -> dict[str, Suite]:
    return {suite.name: suite for suite in SUITES if suite.shape is shape}
