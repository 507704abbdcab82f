"""This module draws figures for papers and lectures.

Each function draws on the matplotlib axes `ax`, or on new axes, and returns them. It follows your
rcParams.

- `results` is a results file or its folder. All functions but `winners` also take a list of them,
  and draw them together.
- `series` lists what to draw. An item is a label such as "genus 2, Kummer", a family, or the name
  of a group or a suite. The item "best" stands for the fastest group of each genus.
- `baseline` names the series by which every time is divided.
- `unit` is "ns", "us", "ms", "cycles" or "kcycles".
"""

from hecc.plot._bars import bars
from hecc.plot._group_law import group_law
from hecc.plot._heat_maps import winners
from hecc.plot._panels import gmp_gain, lazy_gain, ratio, steps, times

__all__ = ["bars", "gmp_gain", "group_law", "lazy_gain", "ratio", "steps", "times", "winners"]
