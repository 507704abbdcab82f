"""The names by which users choose a shape, and the built-in systems on each."""

from hecc._runtime.checks import integer, one_of, shown
from hecc.models.builtin import SYSTEMS
from hecc.models.coordinates import Coordinates
from hecc.models.edwards.original import ORIGINAL, SQUARED_Y_LINE, Y_LINE
from hecc.models.edwards.shape import EDWARDS
from hecc.models.hyperelliptic import shape as mumford
from hecc.models.hyperelliptic.derived import weighted_system_of
from hecc.models.kummer.shape import KUMMER
from hecc.models.montgomery.shape import X_LINE
from hecc.models.shape import Shape

_FORMS = {"odd": "long", "even": "even", "split": "split", "inert": "inert"}


def _name_of(kind: mumford.Kind) -> str:
    is_usual = kind.form == mumford.usual_form(kind.genus, kind.is_binary)
    return "weierstrass" if is_usual else _FORMS[kind.form]


MODELS: dict[Shape, str] = {mumford.shape_of(k): _name_of(k) for k in mumford.every_kind()} | {
    X_LINE: "montgomery",
    EDWARDS: "edwards",
    KUMMER: "kummer",
    mumford.CUBIC_LINE: "weierstrass-x",
    mumford.BINARY_LINE: "weierstrass-x",
    ORIGINAL: "edwards-c",
    Y_LINE: "edwards-y",
    SQUARED_Y_LINE: "edwards-y-squared",
}
"""A name of coordinates without a model means the first shape here that has it."""


def systems_on(shape: Shape) -> list[Coordinates]:
    """Returns the built-in systems, with those of the derived formulae last."""
    found = [system for system in SYSTEMS if system.shape is shape]
    if shape in mumford.KINDS:
        found += [mumford.affine_system_of(shape), weighted_system_of(shape)]
    return [*dict.fromkeys(found)]


def shapes_for(genus: int | None, model: str | None, binary: bool) -> list[Shape]:
    """Returns the shapes that fit. There is at least one."""
    if model is not None:
        one_of(model, dict.fromkeys(MODELS.values()), "model")
    named = [shape for shape in MODELS if model in (None, MODELS[shape])]
    if not (fitting := [shape for shape in named if shape.binary == bool(binary)]):
        raise ValueError(f"the model {model!r} needs an odd characteristic; got binary=True")
    genera = sorted({shape.genus for shape in fitting})
    genus = genera[0] if genus is None and len(genera) == 1 else integer(genus, "genus")
    if genus not in genera:
        which = f" for the model {model!r}" if model else ""
        is_range = len(genera) == genera[-1] > 2
        listed = f"from 1 to {genera[-1]}" if is_range else " or ".join(map(str, genera))
        raise ValueError(f"genus must be {listed}{which}; got {shown(genus)}")
    return [shape for shape in fitting if shape.genus == genus]


def built_in_system(name: str, shapes: list[Shape]) -> Coordinates:
    found = [system for shape in shapes for system in systems_on(shape)]
    if not found:
        raise ValueError(
            f"there are no built-in coordinates on {shapes[0].equation}; declare your own with "
            "formulas.coordinates"
        )
    one_of(name, dict.fromkeys(s.name for s in found), f"in genus {shapes[0].genus}, coordinates")
    return next(system for system in found if system.name == name)
