"""A shape says what an element is, and which constants a formula on it may read."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from hecc.compiler.elements import Element, Point
from hecc.compiler.errors import FormulaError

Roots = tuple[tuple[str, int | str], ...]
"""Square roots by name. Each is that of an integer, or of the coefficient that is named."""


class Curve:
    """The argument `curve` of a formula. Its attributes are the curve's coefficients."""

    def __init__(self, coefficients: Mapping[str, Element]) -> None:
        self._coefficients = coefficients

    def __getattr__(self, name: str) -> Element:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._coefficients:
            known = ", ".join(sorted(self._coefficients))
            raise FormulaError(f"the curve has no coefficient {name}; this model has {known}")
        return self._coefficients[name]


@dataclass(frozen=True, eq=False)
class Shape:
    name: str
    """The core knows the shape by this name and by the genus."""
    genus: int
    label: str
    """The start of the names of its formulae."""
    equation: str
    affine: tuple[str, ...]
    """The variables of an element, in the order in which formulae take them."""
    coefficients: Mapping[str, int]
    """The names that `curve` has, each with its place in the core's array."""
    places: tuple[int, ...]
    """Where the core keeps each affine variable."""
    negated: tuple[int, ...] = ()
    """The positions of the affine variables that negation negates."""
    negation: Callable[[Point, Curve], Point] | None = None
    """The affine variables of -P, where negation does more than that."""
    nonzero: tuple[int, ...] = ()
    """The positions of the affine variables that are zero only for exceptional elements."""
    binary: bool = False
    """Whether it is for characteristic 2."""
    is_line: bool = False
    """Whether an element stands for a point and its negative, so that there is no addition."""
    from_stored: Callable[[Point, Curve], Point] | None = None
    """The map from the stored Mumford pair to the affine variables, if those are others."""
    to_stored: Callable[[Point, Curve], Point] | None = None
    """The way back. A line has none, as it has lost the sign."""
    roots: Roots = ()
    """The square roots that are its last coefficients. A curve has the shape only if its field has
    them."""
    rootless: Shape | None = None
    """The same shape without those roots."""
    has_pencils: bool = False
    """Whether it is an inert model of odd genus, on which a class has many pairs."""

    @property
    def weight(self) -> int:
        """The degree of u in the pairs that its formulae stand for."""
        return self.genus + self.has_pencils

    @property
    def coefficient_count(self) -> int:
        return max(self.coefficients.values()) + 1

    def opposite(self, P: Point, curve: Curve) -> Point:
        """The affine variables of -P."""
        if self.negation:
            return self.negation(P, curve)
        return [-value if i in self.negated else value for i, value in enumerate(P)]


Pattern = tuple[tuple[str, int], ...]
"""The coefficients that are 0 or 1, with their values."""


def pattern_of(shape: Shape, curve: Sequence[object]) -> Pattern:
    places = shape.coefficients.items()
    return tuple((name, n) for name, place in places for n in (0, 1) if curve[place] == n)


@cache
def with_roots(shape: Shape, roots: Roots) -> Shape:
    if not roots:
        return shape
    places = {name: place for place, (name, _) in enumerate(roots, shape.coefficient_count)}
    squares = " and ".join(f"{name}^2 = {square}" for name, square in roots)
    return replace(
        shape,
        name=f"{shape.name}-with-roots",
        label=f"{shape.label}-with-{'-'.join(places)}",
        equation=f"{shape.equation}, where {squares}",
        coefficients={**shape.coefficients, **places},
        roots=roots,
        rootless=shape,
    )
