"""The formula lab: write a formula once, then check it, count it, typeset it and time it in C."""

from hecc.formulas._formula import catalog, cost_table, formula
from hecc.formulas._graph import FormulaError
from hecc.formulas._model import CostModel, count_operations

__all__ = [
    "CostModel",
    "FormulaError",
    "catalog",
    "cost_table",
    "count_operations",
    "formula",
]
