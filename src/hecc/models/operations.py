"""The operations that formulae perform, and the forms of their operands and results."""

from typing import Literal, NamedTuple

from hecc.models.coordinates import Coordinates

Form = Literal[
    "system",  # every variable of the coordinate system
    "plain",  # those that determine the element, without the ones that are kept to save work
    "affine",  # the shape's affine variables
    "point",  # in genus 2, a divisor (x + u0, v0) of weight 1
    "stored",  # the Mumford pair that the core stores
    "u",  # the first half of that pair, as numerators and then their denominator
    "element",  # one field element
]


def numbered(variable: str, number: int) -> str:
    """The name of a variable in one of several operands, such as Z2 or U1_2."""
    return f"{variable}{'_' if variable[-1].isdigit() else ''}{number}"


class Given(NamedTuple):
    """A condition on a variable of an operand. Operands are numbered from 0."""

    operand: int
    variable: str
    source: int | None = None
    """The earlier operand in which the variable has the same value. None if that value is 1."""

    def __str__(self) -> str:
        value = "1" if self.source is None else numbered(self.variable, self.source + 1)
        return f"{numbered(self.variable, self.operand + 1)} = {value}"


class Operation(NamedTuple):
    operands: tuple[Form, ...]
    results: tuple[Form, ...]


def _operation(*forms: Form) -> Operation:
    """Returns an operation whose last form is that of its one result."""
    return Operation(forms[:-1], forms[-1:])


GROUP_OPERATIONS = {
    "double": _operation("system", "system"),
    "add": _operation("system", "system", "system"),
    "mixed-add": _operation("system", "affine", "system"),
    "double-before-add": _operation("system", "plain"),
    "double-before-double": _operation("system", "plain"),
    "add-before-double": _operation("system", "system", "plain"),
    "triple": _operation("system", "system"),
}
WEIGHT_1_OPERATIONS = {  # the special cases of genus 2
    "mixed-add-weight-1": _operation("system", "point", "system"),
    "mixed-add-shared-point": _operation("system", "point", "system"),
    "add-weight-1": _operation("point", "point", "system"),
    "double-weight-1": _operation("point", "system"),
    "add-to-weight-1": _operation("system", "system", "point"),
    "double-to-weight-1": _operation("system", "point"),
}
LINE_OPERATIONS = {
    # From P, Q and their difference to 2P and P + Q.
    "ladder": Operation(("system", "system", "affine"), ("system", "system")),
    "differential-add": _operation("system", "system", "affine", "system"),  # and to P + Q alone
}
# These follow from a system or from its shape. Users do not write them.
CONVERSIONS = {
    "enter": _operation("stored", "system"),
    "neg": _operation("system", "system"),
    "denominator": _operation("system", "element"),
    "leave": _operation("system", "element", "stored"),
    # For "add-normalised": the mixed addition on a shape that the core does not store.
    "scale": _operation("system", "element"),  # what must be inverted to reach the scale 1
    "unscale": _operation("system", "element", "system"),
    # On a line.
    "project": _operation("stored", "affine"),
    "start": Operation(("affine",), ("system", "system")),  # zero, and the base
    "normalise": _operation("system", "affine"),
    "recover": _operation("system", "system", "stored", "stored"),  # from k P, (k + 1) P and P
    "u": _operation("system", "u"),
    # Endomorphisms, which are given the conjugate of an element.
    "phi": _operation("system", "system"),
    "psi": _operation("system", "system"),
}
OPERATIONS = GROUP_OPERATIONS | WEIGHT_1_OPERATIONS | LINE_OPERATIONS | CONVERSIONS
OPERATIONS["add-normalised"] = OPERATIONS["add"]
CORE_OPERATIONS = [
    *OPERATIONS,
    *(
        f"{operation}-{half}-half"
        for operation in ("add", "double")
        for half in ("first", "second")
    ),
]
"""The operations in the order of their numbers in C."""


def operand_forms(operation: str, scaled_difference: bool) -> tuple[Form, ...]:
    forms = OPERATIONS[operation].operands
    return (*forms[:2], "system") if scaled_difference else forms


def operations_of(system: Coordinates) -> list[str]:
    """The operations that a formula in these coordinates may perform."""
    if system.shape.is_line:
        return ["double", "triple", *LINE_OPERATIONS]
    if (system.shape.rootless or system.shape).label != "genus2":
        return list(GROUP_OPERATIONS)
    special = WEIGHT_1_OPERATIONS if system.is_affine else ["mixed-add-weight-1"]
    return [*GROUP_OPERATIONS, *special]


def stored_layout(genus: int) -> dict[str, int]:
    """(x, y) in genus 1. Above it, the coefficients of u and then of v, each from the highest
    degree down, as papers list them. The core keeps them from the lowest degree up."""
    if genus == 1:
        return {"x": 0, "y": 1}
    degrees = range(genus - 1, -1, -1)
    return {f"u{i}": i for i in degrees} | {f"v{i}": genus + i for i in degrees}


def layout(system: Coordinates, form: Form) -> dict[str, int]:
    """The variables of an operand or a result in order, each with its place in C's array."""
    shape = system.shape
    match form:
        case "element":
            return {"t": 0}
        case "point":
            return {"u0": 0, "v0": shape.genus}
        case "stored":
            return stored_layout(shape.weight)
        case "u":
            return dict(list(stored_layout(shape.genus).items())[: shape.genus]) | {
                "d": shape.genus
            }
        case "affine":
            return dict(zip(shape.affine, shape.places, strict=True))
        case "plain":
            return {name: system.places[name] for name in system.plain}
    return system.places
