"""Interleaved timing, and the results files that it fills. Private."""
