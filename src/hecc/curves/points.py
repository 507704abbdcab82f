"""Reading a point in the ways that Sage's users write one."""

from hecc._checks import shown
from hecc.curves.model import Model
from hecc.fields.field import FieldElement


def read_point(
    model: Model, arguments: tuple[object, ...]
) -> tuple[FieldElement, FieldElement] | None:
    """(x, y) or (x, y, 1), loose or in one list; None for (0, 1, 0), the point at infinity."""
    if len(arguments) == 1 and isinstance(arguments[0], list | tuple):
        arguments = tuple(arguments[0])
    if len(arguments) not in (2, 3):
        raise TypeError(
            f"a point is given as (x, y), or as (0, 1, 0) at infinity; got {shown(arguments)}"
        )
    x, y, z = map(model.field, (*arguments, 1)[:3])
    if z == 1 or (z and model.genus == 1):
        return model.require_point(x / z, y / z)
    if z or x or not y:
        raise ValueError(
            f"a point with three coordinates must be (x, y, 1) or (0, 1, 0); got {shown(arguments)}"
        )
    return None
