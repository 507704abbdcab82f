"""Isogenies between the groups that users meet. Private."""
