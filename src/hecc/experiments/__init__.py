"""Measuring, and the results files that measuring writes. Private: use the `hecc` command."""
