"""Finite fields and their polynomials. Private: import the public names from `hecc`."""
