"""A formula as users meet it."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Literal

from hecc._runtime.caching import cached_property
from hecc._runtime.checks import one_of, wrong_type
from hecc._runtime.pickling import PickledByFields, Recipe, recipe
from hecc.compiler.c.emit import emit, emit_setup, identifier
from hecc.compiler.cost import Cost
from hecc.compiler.elements import Point
from hecc.compiler.errors import FormulaError
from hecc.fields.field import GF
from hecc.formulas._coordinates import CoordinateSystem, system_with_label
from hecc.formulas._costs.benchmark import Timing, benchmark
from hecc.formulas._display import to_latex
from hecc.formulas._export import to_op3, to_sympy
from hecc.formulas._listing import Inputs, Listing, Step, function_of, inputs_of, listing_of
from hecc.formulas._models import MODELS, built_in_system, shapes_for, systems_on
from hecc.formulas._verifying.conditions import curve_conditions, read_conditions, require_solvable
from hecc.models.builtin import DEFINITIONS
from hecc.models.coordinates import Coordinates
from hecc.models.definition import Definition
from hecc.models.operations import Given, layout, operand_forms, operations_of
from hecc.multiply.strategy import AUTOMATIC, Strategy, arithmetic

if TYPE_CHECKING:
    import sympy

_LEAST_ERROR_BITS = 64
_LONGEST_SHOWN = 200  # characters of a polynomial


@dataclass(frozen=True, kw_only=True)
class Verification(PickledByFields):
    """The result of checking a formula. It says how that was done, and where the formula fails."""

    _constructor = "formulas.Verification"

    method: Literal["proof", "trials"]
    """"proof" if the formula was proved symbolically. "trials" if it only passed exact trials."""
    trials: int
    """The number of exact trials that agreed with `hecc.reference`. They run before a proof too."""
    exceptional: int
    """The number of further trials, over tiny fields, in which the formula rightly had a zero
    denominator."""
    exceptions: tuple[str, ...] | None = None
    """After a proof, these are polynomials in the affine variables of the operands. The formula is
    right wherever none of them is zero. The value is None if they are not known."""
    unified: bool | None = None
    """Whether an addition can also add an element to itself. It is None for other operations."""
    complete: str | None = None
    """A condition on the curve, such as "the order is odd". The addition was right for every pair
    of points on some tiny curves that meet it. The value is None if there is no such condition."""
    error_bits: int | None = None
    """Without a proof, a wrong formula passes the trials with a chance below 2^-error_bits."""
    against: str | None = None
    """What the trials were compared with, if that was not `hecc.reference`."""

    def _sentences(self, as_math: Callable[[str], str]) -> list[str]:
        if self.against:
            return [f"Passed {self.trials} exact trials against {self.against}."]
        trials = f"{self.trials} exact trials against the reference over large and tiny fields"
        lines = [f"Proved symbolically against the group law, and passed {trials}."]
        if self.method != "proof":
            lines = [f"Passed {trials}; too large to treat symbolically."]
        if self.error_bits:
            chance = as_math(f"2^-{self.error_bits}")
            lines.append(f"A wrong formula passes them with a chance below {chance}.")
        if self.exceptions:
            places = ", or where ".join(_vanishing(each, as_math) for each in self.exceptions)
            lines.append(f"It has a zero denominator only where {places}.")
        if self.unified is not None:
            lines.append(f"It is {'' if self.unified else 'not '}unified.")
        if self.complete:
            lines.append(f"It is complete on the tiny curves tried, where {self.complete}.")
        return lines

    def __repr__(self) -> str:
        return "\n".join(self._sentences(str))

    def _repr_markdown_(self) -> str:
        return "\n".join(f"- {line}" for line in self._sentences(_typeset))


def _typeset(text: str) -> str:
    raised = re.sub(r"(?:\^|\*\*)(-?\d+)", r"^{\1}", text.replace("_", r"\_"))
    return "$" + re.sub(r"(?<=[A-Za-z])(\d+)", r"_{\1}", raised).replace("*", " ") + "$"


def _vanishing(polynomial: str, as_math: Callable[[str], str]) -> str:
    if len(polynomial) <= _LONGEST_SHOWN:
        return as_math(f"{polynomial} = 0")
    return f"a polynomial of {polynomial.count(' ') // 2 + 1} terms is zero"


class Formula:
    """An explicit formula for one group operation. The decorator `formula` makes one."""

    def __init__(
        self, definition: Definition, as_written: Callable[..., Point] | None = None
    ) -> None:
        self._definition, self._as_written = definition, as_written or definition.function

    @property
    def name(self) -> str:
        """The name of the formula. For your own, it is the name of the function."""
        return self._definition.name

    @property
    def genus(self) -> int:
        """The genus of the curves that the formula is for."""
        return self._definition.system.genus

    @property
    def coordinates(self) -> str:
        """The name of the formula's coordinate system."""
        return self._definition.system.name

    @property
    def system(self) -> CoordinateSystem:
        """The coordinate system, as an object that you can give to `formula`."""
        return CoordinateSystem(self._definition.system)

    @property
    def conditions(self) -> tuple[str, ...]:
        """What the formula assumes of the curve and of its operands, such as "Z2 = 1"."""
        return self._definition.conditions

    @property
    def binary(self) -> bool:
        """Whether the formula is for fields of characteristic 2."""
        return self._definition.system.shape.binary

    @property
    def operation(self) -> str:
        """What the formula computes, such as "double" or "add"."""
        return self._definition.operation

    @property
    def published(self) -> str | None:
        """The cost that the literature gives for the same operation in the same coordinates."""
        return self._definition.published or None

    @cached_property
    def cost(self) -> Cost:
        """The field operations that the formula takes."""
        return self._definition.cost

    def verify(self) -> Verification:
        """Checks the formula against the group law, and returns how it was checked.

        If the formula is wrong, this raises a `FormulaError` with a counterexample.
        """
        from hecc.formulas._verifying.chance import (
            error_bits,  # few runs verify, so these load late
        )
        from hecc.formulas._verifying.completeness import complete_where
        from hecc.formulas._verifying.proof import exceptions, prove
        from hecc.formulas._verifying.trials import is_unified, run_trials

        d = self._definition
        passed, exceptional, orders = run_trials(d)
        is_proved, unified = prove(d), is_unified(d)
        if not is_proved and error_bits(d, orders) < _LEAST_ERROR_BITS:
            raise FormulaError(
                f"hecc cannot vouch for {d.name}. A proof is out of reach, and its degree is so "
                "high that it could pass random trials even if it is wrong."
            )
        return Verification(
            method="proof" if is_proved else "trials",
            trials=passed,
            exceptional=exceptional,
            exceptions=exceptions(d) if is_proved else None,
            unified=unified,
            complete=complete_where(d) if unified else None,
            error_bits=None if is_proved else error_bits(d, orders),
        )

    def benchmark(
        self,
        bits: int | None = None,
        *,
        field: GF | None = None,
        reduction: str = AUTOMATIC,
        backend: str = AUTOMATIC,
    ) -> Timing:
        """Times the formula in C, over a `field` or for a group of `bits` bits.

        By default the group has 256 bits, so the field has 256/genus bits. Your own formula is
        compiled first, with the compiler that `CC` names or that lies on the `PATH`.
        """
        chosen = arithmetic(Strategy(reduction=reduction, backend=backend))
        return benchmark([self._definition], bits, field, chosen)[0]

    def to_c(self) -> str:
        """Returns the formula as a C function, with its reductions in place.

        If the formula needs constants of the curve, a function that computes them comes first.
        """
        d = self._definition
        about = d.program, identifier(d.name), d.system.shape.coefficient_count, None
        return "\n".join(
            part.text for part in (emit_setup(*about), emit(*about, d.heading)) if part
        )

    def to_latex(self) -> str:
        """Returns the formula as an `aligned` environment for the LaTeX package amsmath."""
        return to_latex(self._definition.graph)

    def to_op3(self) -> str:
        """Returns the formula with one operation on each line, as the Explicit-Formulas Database
        has it."""
        return to_op3(self._definition)

    def to_sympy(self) -> tuple[sympy.Expr, ...]:
        """Returns the results as sympy expressions in X1, X2 and so on, and in the coefficients."""
        return to_sympy(self._definition)

    def __call__(self, *arguments: object) -> Point:
        """Runs the function as you wrote it, so that one formula can call another."""
        return self._as_written(*arguments)

    @cached_property
    def _content(self) -> tuple[object, ...]:
        """The arguments of `restore_formula`."""
        d = self._definition
        if d in DEFINITIONS:
            return (d.name,)
        system = d.system.label if d.system in systems_on(d.system.shape) else self.system
        listing = listing_of(d.graph, _inputs(d.system, d.operation, d.scaled_difference))
        more = tuple(map(tuple, d.given)), d.scaled_difference, d.published
        return d.name, system, d.operation, tuple(d.assumes.items()), *listing, *more

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and self._content == other._content

    def __hash__(self) -> int:
        return hash(self._content)

    def __reduce__(self) -> Recipe:
        return recipe(None, "formulas.restore_formula", *self._content)

    def __repr__(self) -> str:
        return f"<formula {self.name}: {self.cost}>"

    def _repr_latex_(self) -> str:
        return f"$$\n{self.to_latex()}\n$$"


def _inputs(system: Coordinates, operation: str, scaled_difference: bool) -> Inputs:
    forms = operand_forms(operation, scaled_difference)
    return inputs_of(system.shape, (layout(system, form) for form in forms))


def _frozen(d: Definition) -> Definition:
    """Traces a user's function once. Later traces replay that, whatever the function then does."""
    inputs = _inputs(d.system, d.operation, d.scaled_difference)
    frozen = replace(d, function=function_of(listing_of(d.graph, inputs), inputs))
    vars(frozen)["graph"] = d.graph
    return frozen


def _system_for(
    coordinates: str | CoordinateSystem, genus: int | None, model: str | None, binary: bool | None
) -> Coordinates:
    if isinstance(coordinates, str):
        return built_in_system(coordinates, shapes_for(genus, model, bool(binary)))
    if not isinstance(coordinates, CoordinateSystem):
        raise wrong_type("coordinates", "a name, or from formulas.coordinates", coordinates)
    shape = coordinates._system.shape
    own = {"genus": shape.genus, "model": MODELS[shape.rootless or shape], "binary": shape.binary}
    for (name, value), stated in zip(own.items(), (genus, model, binary), strict=True):
        if stated not in (None, value):
            raise ValueError(f"these coordinates have {name}={value!r}; got {name}={stated!r}")
    return coordinates._system


def formula(
    *,
    coordinates: str | CoordinateSystem,
    operation: str,
    genus: int | None = None,
    model: str | None = None,
    binary: bool | None = None,
    assume: str | Iterable[str] = (),
    difference: str = "affine",
    published: str = "",
    a4: int | None = None,
    **coefficients: int | None,
) -> Callable[[Callable[..., Point]], Formula]:
    """Turns a Python function into a `Formula`. Use it as a decorator.

    The function takes `(P, curve)`, or `(P, Q, curve)` for an addition. The operands and the result
    are tuples of coordinates. `curve` has the coefficients as attributes. They are a4 and a6 on an
    elliptic curve, and f0, f1 and so on in higher genus.

    - `coordinates` is the name of a built-in system, or a system of your own.
    - `operation` is what the function computes, such as "double", "add" or "mixed-add".
    - `genus` and `model` choose the kind of curve. With `binary`, its characteristic is 2.
    - A keyword such as `a4=-3` or `f3=1` says that the formula holds only for that value.
    - `assume` also takes conditions on the operands, such as "Z2 = 1" or "Z1 = Z2".
    - `published` is the cost that its paper gives, such as "3M + 5S". Tables of costs show it.

    The operations "differential-add" and "ladder" take `(P, Q, difference, curve)`. The first
    returns P + Q. The second returns 2P and P + Q. The difference is affine, unless you give
    `difference="system"`.

    >>> @formula(genus=1, coordinates="affine", operation="double")
    ... def tangent(P, curve):
    ...     x, y = P
    ...     s = (3*x**2 + curve.a4) / (2*y)
    ...     x3 = s**2 - 2*x
    ...     return x3, s*(x - x3) - y
    >>> tangent
    <formula tangent: I + 2M + 2S, 4R>
    >>> tangent.verify().method
    'proof'
    """
    system = _system_for(coordinates, genus, model, binary)
    one_of(operation, operations_of(system), "in these coordinates, operation")
    if not isinstance(published, str):
        raise wrong_type("published", 'a text such as "3M + 5S"', published)
    one_of(difference, ("affine", "system"), "difference")
    if (is_scaled := difference == "system") and len(operand_forms(operation, False)) != 3:
        raise ValueError(
            f"the operation {operation!r} takes no difference, so leave that keyword out"
        )
    stated, given = read_conditions(system, operand_forms(operation, is_scaled), assume)
    for name, value in {"a4": a4, **coefficients}.items():
        if value is not None and stated.setdefault(name, value) != value:
            raise ValueError(f"the conditions give {name} two values")
    assumes = curve_conditions(system, stated)
    if assumes and operation == "double-to-weight-1":
        raise ValueError(f"hecc cannot check the operation {operation!r} under conditions")
    require_solvable(system, given)

    def decorate(function: Callable[..., Point]) -> Formula:
        if not callable(function):
            raise wrong_type("a formula", "a function", function)
        name = function.__name__ if inspect.isroutine(function) else "formula"
        definition = Definition(
            name, system, operation, function, assumes, published, given, is_scaled
        )
        return Formula(_frozen(definition), function)

    return decorate


@cache
def _catalog() -> tuple[Formula, ...]:
    return tuple(map(Formula, DEFINITIONS))


def catalog() -> list[Formula]:
    """Returns the formulae that are built into hecc."""
    return list(_catalog())


def restore_formula(
    name: str,
    system: str | CoordinateSystem = "",
    operation: str = "",
    assumes: tuple[tuple[str, int], ...] = (),
    steps: tuple[Step, ...] = (),
    outputs: tuple[int, ...] = (),
    given: tuple[tuple[int, str, int | None], ...] = (),
    scaled_difference: bool = False,
    published: str = "",
) -> Formula:
    """Stored pickles call this as hecc.formulas.restore_formula, so it must stay there."""
    if not system:
        built_in = {f.name: f for f in _catalog()}
        one_of(name, built_in, "the name of a stored formula")
        return built_in[name]
    inner = system_with_label(system) if isinstance(system, str) else system._system
    function = function_of(Listing(steps, outputs), _inputs(inner, operation, scaled_difference))
    more = published, tuple(Given(*condition) for condition in given), scaled_difference
    restored = Formula(Definition(name, inner, operation, function, dict(assumes), *more))
    restored._content = (
        name,
        system,
        operation,
        assumes,
        steps,
        outputs,
        given,
        scaled_difference,
        published,
    )
    return restored
