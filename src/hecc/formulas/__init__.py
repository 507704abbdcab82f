"""This module is the formula lab. You write a formula once, and it checks, counts and runs it."""

# What `__all__` leaves out is for type annotations and for pickles.
from hecc.compiler.cost import Cost as Cost
from hecc.compiler.cost import Counts as Counts
from hecc.compiler.errors import FormulaError
from hecc.formulas._coordinates import CoordinateSystem as CoordinateSystem
from hecc.formulas._coordinates import coordinates
from hecc.formulas._coordinates import restore_coordinates as restore_coordinates
from hecc.formulas._costs.benchmark import Timing as Timing
from hecc.formulas._costs.model import CostModel, count_operations
from hecc.formulas._costs.table import cost_table
from hecc.formulas._database.reading import load_efd
from hecc.formulas._deriving import derive
from hecc.formulas._formula import Formula as Formula
from hecc.formulas._formula import Verification as Verification
from hecc.formulas._formula import catalog, formula
from hecc.formulas._formula import restore_formula as restore_formula
from hecc.formulas._steps import IsogenyFormula as IsogenyFormula
from hecc.formulas._steps import isogeny_formulas
from hecc.formulas._suite import Suite

__all__ = [
    "CostModel",
    "FormulaError",
    "Suite",
    "catalog",
    "coordinates",
    "cost_table",
    "count_operations",
    "derive",
    "formula",
    "isogeny_formulas",
    "load_efd",
]
