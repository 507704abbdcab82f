"""This module is the formula lab. You write a formula once, and it checks, counts and runs it."""

from hecc.compiler.errors import FormulaError
from hecc.formulas._coordinates import _restore_coordinates, coordinates  # noqa: F401 (pickles)
from hecc.formulas._efd import load_efd
from hecc.formulas._formula import _restore_formula, catalog, formula  # noqa: F401 (pickles name it)
from hecc.formulas._model import CostModel, count_operations
from hecc.formulas._suite import Suite
from hecc.formulas._table import cost_table

__all__ = [
    "CostModel",
    "FormulaError",
    "Suite",
    "catalog",
    "coordinates",
    "cost_table",
    "count_operations",
    "formula",
    "load_efd",
]
