"""Explicit formulae for the group law: each is written once, then traced, counted and compiled."""

__all__: list[str] = []
