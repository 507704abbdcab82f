"""A formula as written, and its trace."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeVar, cast

from hecc._runtime.caching import cached_property
from hecc.compiler.cost import Cost, count
from hecc.compiler.elements import Element, Point
from hecc.compiler.errors import FormulaError
from hecc.compiler.evaluate import evaluate
from hecc.compiler.graph import CONSTANTS, Graph, Value
from hecc.compiler.program import OPERANDS, Program, with_small_constants
from hecc.models.coordinates import Coordinates
from hecc.models.operations import CONVERSIONS, OPERATIONS, Form, Given, layout, operand_forms
from hecc.models.shape import Curve

T = TypeVar("T")

_IN_WORDS = {0: "zero", 1: "one", -1: "minus-1", -3: "minus-3"}
_SIGNATURES = {1: "(P, curve)", 2: "(P, Q, curve)", 3: "(P, Q, difference, curve)"}


def _exact(number: int) -> Element:
    """Returns the number as a fraction, so that dividing it gives no float."""
    return cast(Element, Fraction(number))


@dataclass(frozen=True, eq=False)
class Definition:
    """A Python function, with what it claims to compute."""

    name: str
    system: Coordinates
    operation: str
    function: Callable[..., Point]
    assumes: Mapping[str, int] = field(default_factory=dict)  # values of curve coefficients
    published: str = ""  # the cost that the literature gives
    given: tuple[Given, ...] = ()  # conditions on the operands
    scaled_difference: bool = False  # on a line: whether the difference is in the system too
    hopes_for_small: bool = False  # whether its C has a twin for curves with small constants

    def __call__(self, *arguments: object) -> Point:
        """Runs the function, so that one formula can be written in terms of another."""
        return self.function(*arguments)

    @property
    def operands(self) -> tuple[Form, ...]:
        return operand_forms(self.operation, self.scaled_difference)

    @property
    def conditions(self) -> tuple[str, ...]:
        """The conditions on the curve and then those on the operands, as equations."""
        return *(f"{name} = {value}" for name, value in self.assumes.items()), *map(str, self.given)

    @cached_property
    def results(self) -> dict[str, int]:
        """The names and places of the results. Several elements lie one after the other, and are
        numbered."""
        forms = OPERATIONS[self.operation].results
        if len(forms) == 1:
            return layout(self.system, forms[0])
        results: dict[str, int] = {}
        for number, form in enumerate(forms, 1):
            start = len(results)
            results |= {f"{v}{number}": start + i for v, i in layout(self.system, form).items()}
        return results

    @cached_property
    def graph(self) -> Graph:
        graph, operands = Graph(), list[dict[str, Element]]()
        for array, suffix, form in zip(OPERANDS, "abc", self.operands, strict=False):
            places = layout(self.system, form).items()
            operands.append({name: graph.input(array, i, name + suffix) for name, i in places})
        for operand, name, source in self.given:
            operands[operand][name] = _exact(1) if source is None else operands[source][name]
        coefficients: dict[str, Element] = {
            name: graph.input(CONSTANTS, place, name)
            for name, place in self.system.shape.coefficients.items()
        }
        curve = Curve(coefficients | {name: _exact(n) for name, n in self.assumes.items()})
        results = self.results_of([tuple(operand.values()) for operand in operands], curve)
        conditions = [coefficients[name] - value for name, value in self.assumes.items()]
        graph.conditions = [graph.value_of(condition).index for condition in conditions]
        graph.finish(zip(self.results, results, strict=True))
        if self.system.shape.binary and any(graph.nodes[i].op == "half" for i in graph.live()):
            raise FormulaError("a formula in characteristic 2 cannot divide by 2")
        return graph

    @cached_property
    def cost(self) -> Cost:
        return count(self.graph)

    @property
    def heading(self) -> tuple[str, ...]:
        """The lines of its comment in C."""
        return (
            f"On {self.system.shape.equation}: {self.operation}",
            f"{self._given()} -> ({', '.join(self.results)})",
            *(f"Needs {condition}" for condition in self.conditions),
            f"Cost: {self.cost}",
        )

    @cached_property
    def program(self) -> Program:
        system = self.system
        nonzero = tuple(self.results[name] for name in self._results_to_test())
        graph = self._with_guards() if system.guards and self._can_fail() else self.graph
        graph = with_small_constants(graph) if self.hopes_for_small else graph
        return Program(graph, tuple(self.results.values()), nonzero)

    def _with_guards(self) -> Graph:
        """Returns the graph, with the system's guards of the result as further outputs."""
        graph, system = self.graph.copy(), self.system
        results = dict(zip(self.results, graph.outputs, strict=True))
        P = [Value(graph, results.get(name, 0)) for name in system.variables]  # it reads no other
        curve = [graph.input(CONSTANTS, i, "") for i in range(system.shape.coefficient_count)]
        guards = system.back(P, curve, graph.value_of(1), system.guards)
        graph.outputs += [graph.value_of(guard).index for guard in guards]
        return graph

    def evaluate(
        self,
        operands: Sequence[Sequence[T]],
        curve: Sequence[T],
        one: T,
        targets: list[int] | None = None,
    ) -> list[T]:
        """The results, or other nodes, from the graph that also becomes C.

        `curve` is as the core has it.
        """
        arrays = {CONSTANTS: dict(enumerate(curve))}
        for array, form, operand in zip(OPERANDS, self.operands, operands, strict=False):
            arrays[array] = dict(zip(layout(self.system, form).values(), operand, strict=True))
        return evaluate(self.graph, arrays, one, targets=targets)

    def unmet_condition(self, curve: Sequence[T], one: T) -> str | None:
        """Returns in words why the formula does not hold on a curve, or None if it holds."""
        _, setup, derived, _ = self.program.parts
        try:
            values = evaluate(setup, {CONSTANTS: dict(enumerate(curve))}, one)
        except ZeroDivisionError:
            return f"{self.name} divides by a constant that is zero there"
        if any(values[derived:]):
            needed = " and ".join(f"{name} = {value}" for name, value in self.assumes.items())
            return f"{self.name} needs {needed}"
        return None

    def assuming(self, values: Mapping[str, int]) -> "Definition":
        """Returns the formula for the curves that have these coefficients, if it reads any."""
        read, places = self.graph.places_read(CONSTANTS), self.system.shape.coefficients
        more = {name: value for name, value in values.items() if places[name] in read}
        is_fixed = not more or self.program.parts.small  # a constant's mark needs a symbol
        return self if is_fixed else replace(self, assumes={**self.assumes, **more})

    def holds_on(self, curve: Sequence[Element]) -> bool:
        return not self.unmet_condition(curve, curve[0] ** 0)

    def _results_to_test(self) -> list[str]:
        """Returns the results that are zero if the operands are exceptional."""
        system, shape, forms = self.system, self.system.shape, OPERATIONS[self.operation].results
        if forms == ("u",):
            return ["d"]
        if forms == ("affine",):
            return [shape.affine[i] for i in shape.nonzero]
        if not self._can_fail():
            return []
        # Entering may give a variable the value 1, and negating may pass one on. Those are safe.
        safe = {"enter": "one", "neg": "input"}.get(self.operation)
        nodes = dict(zip(self.results, self.graph.outputs, strict=True))
        return [name for name in system.nonzero if self.graph.nodes[nodes[name]].op != safe]

    def _can_fail(self) -> bool:
        """Whether its result is an element that the system may be unable to hold."""
        is_element = OPERATIONS[self.operation].results in (("system",), ("plain",))
        return is_element and self.operation not in CONVERSIONS.keys() - {"enter", "neg"}

    def _given(self) -> str:
        return " and ".join(f"({', '.join(layout(self.system, form))})" for form in self.operands)

    def results_of(self, operands: Sequence[Point], curve: Curve) -> Sequence[object]:
        """Runs the function, and checks the form of what it takes and gives."""
        try:
            inspect.signature(self.function).bind(*operands, curve)
        except TypeError:
            wanted = _SIGNATURES[len(operands)]
            raise FormulaError(f"a formula for {self.operation!r} must take {wanted}") from None
        try:
            results: object = self.function(*operands, curve)
        except ZeroDivisionError:  # a condition has made a coefficient a plain number
            raise FormulaError("the formula divides by the constant zero") from None
        except ValueError as error:
            if "unpack" not in str(error):
                raise
            raise FormulaError(f"{error}: this formula is given {self._given()}") from error
        wanted = f"this formula must return ({', '.join(self.results)})"
        if not isinstance(results, tuple | list):
            raise FormulaError(f"{wanted}, but it returned no tuple")
        if all(isinstance(part, tuple | list) for part in results):  # several elements
            results = [value for part in results for value in part]
        if len(results) != len(self.results):
            raise FormulaError(f"{wanted}; got {len(results)} values")
        return results


def builtin(
    system: Coordinates, operation: str, published: str = "", *, variant: str = "", **assumes: int
) -> Callable[[Callable[..., Point]], Definition]:
    """Declares a formula of the catalogue. `published` is the literature's count for it."""
    if assumes and not variant:
        ((coefficient, value),) = assumes.items()
        variant = f"{coefficient[0]}-{_IN_WORDS[value]}"
    name = f"{system.label}-{operation}-{variant}".removesuffix("-")
    return lambda function: Definition(name, system, operation, function, assumes, published)
