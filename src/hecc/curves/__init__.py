"""Curves and their groups. Private: import the public names from `hecc`."""
