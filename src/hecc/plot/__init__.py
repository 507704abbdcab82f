"""Figures for papers, drawn from results files."""

__all__: list[str] = []
