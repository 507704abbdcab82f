"""Coordinate systems."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from hecc._runtime.caching import cached_property
from hecc.compiler.elements import Element, Point
from hecc.compiler.errors import FormulaError
from hecc.compiler.evaluate import evaluate
from hecc.compiler.graph import CONSTANTS, Graph
from hecc.models.scaling import Recipe, Weights, recipe_for, weight_of
from hecc.models.shape import Curve, Shape

Map = Callable[[Point, Curve], Point]
T = TypeVar("T")


def unrelated_numbers(count: int, start: int = 0) -> list[Fraction]:
    """Returns fixed numbers, on which a false identity will not hold by chance."""
    return [Fraction(pow(3, 1000 + i * i, 2**61 - 1)) for i in range(start, start + count)]


def traced_curve(shape: Shape, graph: Graph) -> Curve:
    return Curve({name: graph.input(CONSTANTS, i, name) for name, i in shape.coefficients.items()})


@dataclass(frozen=True, eq=False)
class Coordinates:
    shape: Shape
    name: str
    variables: tuple[str, ...]
    scales: tuple[str, ...]
    """The values that may be chosen freely, other than zero."""
    represent: Callable[..., Point]
    """(affine, curve, *scales) -> coordinates. This is the definition of the system."""
    affine: Map
    """The way back: (coordinates, curve) -> affine."""
    negate: Map | None = None
    """The negation, where that is more than changing the signs of some variables."""

    @property
    def genus(self) -> int:
        return self.shape.genus

    @property
    def label(self) -> str:
        return f"{self.shape.label}-{self.name}"

    @cached_property
    def places(self) -> dict[str, int]:
        """Where the core keeps each variable. The first ones lie where the affine ones do."""
        places = (*self.shape.places, *range(len(self.shape.places), len(self.variables)))
        return dict(zip(self.variables, places, strict=True))

    @cached_property
    def way_there(self) -> Graph:
        """The trace of `represent`. Its inputs "first" are affine, and "second" are the scales."""
        graph = Graph()
        P = tuple(graph.input("first", i, name) for i, name in enumerate(self.shape.affine))
        scales = [graph.input("second", i, name) for i, name in enumerate(self.scales)]
        values = self.represent(P, traced_curve(self.shape, graph), *scales)
        graph.finish(zip(self.variables, values, strict=True))
        return graph

    @cached_property
    def way_back(self) -> Graph:
        """The trace of `affine`. Its inputs "first" are numbered by their positions."""
        graph = Graph()
        P = tuple(graph.input("first", i, name) for i, name in enumerate(self.variables))
        graph.finish(
            zip(self.shape.affine, self.affine(P, traced_curve(self.shape, graph)), strict=True)
        )
        return graph

    def there(self, P: Sequence[T], scales: Sequence[T], curve: Sequence[T], one: T) -> list[T]:
        """Runs `represent` on numbers or symbols. `curve` is as the core has it."""
        arrays = {"first": P, "second": scales, CONSTANTS: curve}
        return evaluate(self.way_there, {k: dict(enumerate(v)) for k, v in arrays.items()}, one)

    def back(
        self, P: Sequence[T], curve: Sequence[T], one: T, targets: list[int] | None = None
    ) -> list[T]:
        """Runs `affine` on numbers or symbols, or gives some nodes of its trace."""
        arrays = {"first": dict(enumerate(P)), CONSTANTS: dict(enumerate(curve))}
        return evaluate(self.way_back, arrays, one, targets=targets)

    @cached_property
    def is_affine(self) -> bool:
        """Whether its variables are the shape's own."""
        graph, count = self.way_back, len(self.variables)
        return graph.outputs == [*range(count)]  # the first nodes are the variables

    @cached_property
    def pure(self) -> tuple[str, ...]:
        """The variables that depend on the scales and on the curve alone."""
        graph = self.way_there
        return tuple(
            name
            for name, output in zip(self.variables, graph.outputs, strict=True)
            if all(graph.nodes[i].array != "first" for i in graph.live([output]))
        )

    @cached_property
    def plain(self) -> tuple[str, ...]:
        """The variables that determine an element. The others are kept only to save work."""
        return tuple(self.variables[i] for i in sorted(self.way_back.places_read("first")))

    def on_numbers(self, scales: Sequence[Fraction], signs: Container[int] = ()) -> list[Fraction]:
        """`represent` on unrelated numbers, with the signs of some affine variables changed."""
        P = [
            -c if i in signs else c for i, c in enumerate(unrelated_numbers(len(self.shape.affine)))
        ]
        curve = unrelated_numbers(self.shape.coefficient_count, start=64)
        return self.there(P, scales, curve, Fraction(1))

    @cached_property
    def weights(self) -> Weights:
        scales = unrelated_numbers(len(self.scales), start=32)
        values, weights = self.on_numbers(scales), [list[int]() for _ in self.variables]
        for j, scale in enumerate(self.scales):
            doubled = self.on_numbers([*scales[:j], 2 * scales[j], *scales[j + 1 :]])
            for name, row, *pair in zip(self.variables, weights, values, doubled, strict=True):
                if (weight := weight_of(*pair)) is None:
                    raise FormulaError(
                        f"each variable must be proportional to a power of each scale, and {name} "
                        f"is not proportional to a power of {scale}"
                    )
                row.append(weight)
        return weights

    @cached_property
    def recipes(self) -> list[Recipe]:
        """For each scale, how to find it again from the variables."""
        useful = [i for i, v in enumerate(self.variables) if any(self.weights[i])]
        useful.sort(key=lambda i: self.variables[i] not in self.scales)
        pure = [i for i in useful if self.variables[i] in self.pure]
        choices = [[i for i in some if self.variables[i] in self.plain] for some in (pure, useful)]
        recipes = []
        for j, scale in enumerate(self.scales):
            found = (recipe_for(j, self.weights, candidates) for candidates in choices)
            if not (recipe := next(filter(None, found), None)):
                raise FormulaError(
                    f"the scale {scale} cannot be found again from the variables that `affine` "
                    "reads. If they hold only a power of it, take that power as the scale."
                )
            recipes.append(recipe)
        return recipes

    def _factors(self, nodes: list[int]) -> list[int]:
        """The variables and the sums of the way back, of which those nodes are products."""
        graph, found = self.way_back, set(nodes)
        for index in reversed(range(len(graph.nodes))):
            if index in found and graph.nodes[index].op not in ("input", "add", "sub"):
                found = found - {index} | {*graph.nodes[index].args}
        return sorted(found - graph.constant_nodes())

    @cached_property
    def denominators(self) -> list[int]:
        """The factors that the way back divides by, as its nodes."""
        graph = self.way_back
        return self._factors([i for i in graph.live() if graph.nodes[i].op == "inv"])

    @cached_property
    def _tested(self) -> list[int]:
        outputs = [self.way_back.outputs[i] for i in self.shape.nonzero]
        return self._factors([*self.denominators, *outputs])

    @cached_property
    def nonzero(self) -> tuple[str, ...]:
        """The variables that are zero only for exceptional elements."""
        tested = {*self._tested, *(i for recipe in self.recipes for i in recipe)}
        return tuple(v for i, v in enumerate(self.variables) if i in tested or v in self.scales)

    @cached_property
    def guards(self) -> list[int]:
        """The sums that are zero only for exceptional elements, as nodes of the way back."""
        return [index for index in self._tested if index >= len(self.variables)]

    @cached_property
    def negated(self) -> tuple[str, ...] | None:
        """The variables whose signs change with the element's. None if negation does more."""
        scales = unrelated_numbers(len(self.scales), start=32)
        first, second = (self.on_numbers(scales, signs) for signs in ((), self.shape.negated))
        if self.shape.negation or [*map(abs, first)] != [*map(abs, second)]:
            return None
        return tuple(v for v, a, b in zip(self.variables, first, second, strict=True) if a != b)

    @property
    def negated_mask(self) -> int:
        """Bit i says that the variable in place i is among the `negated`."""
        return sum(1 << self.places[name] for name in self.negated or ())


def declare(
    shape: Shape,
    name: str,
    variables: str,
    scales: str,
    represent: Callable[..., Point],
    affine: Map,
    negate: Map | None = None,
) -> Coordinates:
    """Returns a system. The names of the variables stand in one string, and so do those of the
    scales."""
    return Coordinates(
        shape, name, tuple(variables.split()), tuple(scales.split()), represent, affine, negate
    )


def affine_system(shape: Shape, negate: Map | None = None) -> Coordinates:
    def same(P: Point, curve: Curve) -> Point:
        return P

    return Coordinates(shape, "affine", shape.affine, (), same, same, negate)


def projective_system(shape: Shape, variables: str, name: str = "projective") -> Coordinates:
    """Each affine variable times Z, and then Z."""

    def represent(affine: Point, curve: Curve, Z: Element) -> Point:
        return *(coordinate * Z for coordinate in affine), Z

    def affine(P: Point, curve: Curve) -> Point:
        return [coordinate / P[-1] for coordinate in P[:-1]]

    return declare(shape, name, variables, "Z", represent, affine)
