"""A coordinate system as users meet it."""

from __future__ import annotations

import inspect
import random
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from hecc._runtime.checks import one_of, shown, wrong_type
from hecc._runtime.native import lib
from hecc._runtime.pickling import Recipe, recipe
from hecc.compiler.elements import Element, Point
from hecc.compiler.errors import FormulaError
from hecc.formulas._listing import Inputs, Listing, Step, function_of, inputs_of, listing_of
from hecc.formulas._models import MODELS, shapes_for, systems_on
from hecc.models.coordinates import Coordinates, Map
from hecc.models.shape import Curve, Roots, Shape, with_roots

_MAX_SCALES = 3
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]{0,15}")
_Listed = tuple[tuple[Step, ...], tuple[int, ...]]


class _Declaration(NamedTuple):
    """A user's system as plain data."""

    name: str
    shape: str
    roots: Roots
    variables: tuple[str, ...]
    scales: tuple[str, ...]
    represent: _Listed
    affine: _Listed


@dataclass(frozen=True, eq=False, kw_only=True)
class _Declared(Coordinates):
    declaration: _Declaration


class CoordinateSystem:
    """The variables that stand for an element of a group. The function `coordinates` makes one."""

    def __init__(self, system: Coordinates) -> None:
        self._system = system

    @property
    def name(self) -> str:
        """The name that the system was given."""
        return self._system.name

    @property
    def variables(self) -> tuple[str, ...]:
        """The names of the variables, in the order in which formulae take them."""
        return self._system.variables

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CoordinateSystem) and self._system is other._system

    def __hash__(self) -> int:
        return hash(self._system)

    def __reduce__(self) -> Recipe:
        system = self._system
        content = system.declaration if isinstance(system, _Declared) else (system.label,)
        return recipe(None, "formulas.restore_coordinates", *content)

    def __repr__(self) -> str:
        variables, equation = ", ".join(self.variables), self._system.shape.equation
        return f"<coordinates {self.name}: ({variables}) on {equation}>"


def _key(shape: Shape) -> str:
    return f"{shape.name}-{shape.genus}"


def _inputs(shape: Shape, *operands: Sequence[str]) -> Inputs:
    return inputs_of(shape, ({name: i for i, name in enumerate(names)} for names in operands))


def _require_agreement(system: Coordinates) -> None:
    from hecc.formulas._verifying.samples import large_samples  # which loads the reference

    rng, samples = random.Random(0), large_samples(system.shape, ())
    for sample in samples[:1] + samples[-1:]:
        P = sample.affine(sample.generic[0]) or []
        scales = [sample.element(rng.randrange(1, sample.order)) for _ in system.scales]
        try:
            back = system.back(
                system.there(P, scales, sample.array, sample.one), sample.array, sample.one
            )
            wrong = [
                name for name, a, b in zip(system.shape.affine, P, back, strict=True) if a != b
            ]
            problem = f"gives another {' and '.join(wrong)}" if wrong else ""
        except ZeroDivisionError:
            problem = "divides by zero"
        if problem:
            raise FormulaError(
                f"the two maps of the coordinates {shown(system.name)} disagree: on a random "
                f"element over GF({sample.order}), `represent` followed by `affine` {problem}"
            )


@cache
def _system_of(declaration: _Declaration) -> Coordinates:
    """Equal declarations give one system, so that their formulae can work together."""
    name, label, roots, variables, scales, there, back = declaration
    shapes = {_key(shape): shape for shape in MODELS}
    one_of(label, shapes, "the model of stored coordinates")
    shape = with_roots(shapes[label], roots)
    replay = function_of(Listing(*there), _inputs(shape, shape.affine, scales))

    def represent(P: Point, curve: Curve, *values: Element) -> Point:
        return replay(P, values, curve)

    affine = function_of(Listing(*back), _inputs(shape, variables))
    system = _Declared(shape, name, variables, scales, represent, affine, declaration=declaration)
    _require_agreement(system)
    _ = system.recipes  # which checks the scales
    return system


def _names(given: str | Iterable[str], what: str, least: int, most: int) -> tuple[str, ...]:
    if not isinstance(given, Iterable):
        raise wrong_type(what, "a string of names", given)
    names = tuple(given.replace(",", " ").split() if isinstance(given, str) else given)
    for name in names:
        if not (isinstance(name, str) and _NAME.fullmatch(name)):
            raise ValueError(
                f"each of {what} must be a letter and then at most 15 letters or digits; got "
                f"{shown(name)}"
            )
    if not least <= len(set(names)) == len(names) <= most:
        raise ValueError(
            f"{what} must be from {least} to {most} different names; got {shown(given)}"
        )
    return names


def _checked(
    function: Callable[..., Point], name: str, takes: Sequence[str], gives: Sequence[str]
) -> Callable[..., Point]:
    """Wraps a user's function, so that a mistake in its form gets a clear error."""
    if not callable(function):
        raise wrong_type(name, "a function", function)
    try:
        inspect.signature(function).bind(*takes)
    except TypeError:
        raise FormulaError(f"`{name}` must take ({', '.join(takes)})") from None

    def run(P: Point, *rest: object) -> Point:
        try:
            results = function(P, *rest)
        except (IndexError, ValueError) as error:
            if isinstance(error, ValueError) and "unpack" not in str(error):
                raise
            raise FormulaError(f"{error}: `{name}` is given a P of length {len(P)}") from error
        if not isinstance(results, tuple | list) or len(results) != len(gives):
            raise FormulaError(f"`{name}` must return a tuple ({', '.join(gives)})")
        return results

    return run


def declared(
    shape: Shape,
    name: str,
    variables: str | Iterable[str],
    scales: str | Iterable[str],
    represent: Callable[..., Point],
    affine: Map,
) -> Coordinates:
    most = lib.HECC_OPERAND_ELEMENTS // (2 if shape.is_line else 1)
    names = _names(variables, "variables", len(shape.affine), most)
    scales = _names(scales, "scales", 0, _MAX_SCALES)
    represent = _checked(represent, "represent", ("P", "curve", *scales), names)
    affine = _checked(affine, "affine", ("P", "curve"), shape.affine)
    draft = Coordinates(shape, name, names, scales, represent, affine)
    there = listing_of(draft.way_there, _inputs(shape, shape.affine, scales), named=False)
    back = listing_of(draft.way_back, _inputs(shape, names), named=False)
    label = _key(shape.rootless or shape)
    listed = (there.steps, there.outputs), (back.steps, back.outputs)
    return _system_of(_Declaration(name, label, shape.roots, names, scales, *listed))


def coordinates(
    name: str,
    *,
    variables: str | Iterable[str],
    represent: Callable[..., Point],
    affine: Map,
    scales: str | Iterable[str] = "",
    genus: int | None = None,
    model: str = "weierstrass",
    binary: bool = False,
) -> CoordinateSystem:
    """Declares a coordinate system of your own, which you can give to `formula`.

    `variables` and `scales` are names with spaces between them. A scale is a value that may be
    chosen freely, as long as it is not zero.

    `represent(P, curve, *scales)` returns the variables of an affine element P. `affine(P, curve)`
    is the way back. The function raises a `FormulaError` if these two maps disagree.

    `genus`, `model` and `binary` say what an affine element is, as they do for `formula`.

    >>> coordinates(
    ...     "xyzz", genus=1, variables="X Y ZZ ZZZ", scales="Z",
    ...     represent=lambda P, curve, Z: (P[0] * Z**2, P[1] * Z**3, Z**2, Z**3),
    ...     affine=lambda P, curve: (P[0] / P[2], P[1] / P[3]),
    ... )
    <coordinates xyzz: (X, Y, ZZ, ZZZ) on y^2 = x^3 + a4 x + a6>
    """
    if not isinstance(name, str):
        raise wrong_type("name", "a string", name)
    shape = shapes_for(genus, model, binary)[0]
    return CoordinateSystem(declared(shape, name, variables, scales, represent, affine))


def system_with_label(label: str) -> Coordinates:
    systems = {system.label: system for shape in MODELS for system in systems_on(shape)}
    one_of(label, systems, "the name of stored coordinates")
    return systems[label]


def restore_coordinates(
    name: str,
    shape: str = "",
    roots: Roots = (),
    variables: tuple[str, ...] = (),
    scales: tuple[str, ...] = (),
    represent: _Listed = ((), ()),
    affine: _Listed = ((), ()),
) -> CoordinateSystem:
    """Stored pickles call this as hecc.formulas.restore_coordinates, so it must stay there."""
    declaration = _Declaration(name, shape, roots, variables, scales, represent, affine)
    return CoordinateSystem(_system_of(declaration) if shape else system_with_label(name))
