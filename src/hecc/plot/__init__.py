"""Figures for papers, drawn from results files.

Each function takes a results file or its folder; all but `winners` overlay a list of them. It draws
on the given matplotlib axes, or on new ones, and returns them. Bars run between the quartiles.
"""

from hecc.plot._heat_maps import winners
from hecc.plot._panels import gmp_gain, lazy_gain, ratio, steps, times

__all__ = ["gmp_gain", "lazy_gain", "ratio", "steps", "times", "winners"]
