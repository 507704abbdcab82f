"""The shapes that a curve can take, beside that of its working model. Each is found on first
use."""

from collections.abc import Sequence

from hecc._runtime.caching import cached_property
from hecc.fields.factor import roots_of
from hecc.fields.field import FieldElement
from hecc.models.edwards.forms import EdwardsForm, edwards_forms
from hecc.models.edwards.original import ORIGINAL, Y_LINE
from hecc.models.edwards.shape import EDWARDS
from hecc.models.hyperelliptic.changes import Change, changes_to_odd_degree
from hecc.models.hyperelliptic.model import Model
from hecc.models.hyperelliptic.shape import BINARY_1, BINARY_LINE, CUBIC_LINE, KINDS, Kind
from hecc.models.kummer.forms import KummerForm, Theta, best_form, form_with
from hecc.models.kummer.shape import KUMMER
from hecc.models.montgomery.forms import MontgomeryForm, montgomery_forms
from hecc.models.montgomery.shape import X_LINE
from hecc.models.shape import Shape

Coefficients = Sequence[FieldElement]


def _with_roots(form: Coefficients, shape: Shape) -> Coefficients | None:
    """Appends the square roots that a shape needs. It returns None if the field lacks one."""
    array = [*form[: shape.coefficient_count - len(shape.roots)]]
    for _, named in shape.roots:
        square = array[shape.coefficients[named]] if isinstance(named, str) else form[0] * 0 + named
        if not square.is_square():
            return None
        array.append(square.sqrt())
    return array


class Forms:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.theta: Theta | None = None
        """The constants of the Kummer surface to prefer. Set it before the first use."""

    def _is_odd(self, genus: int) -> bool:
        """Whether the working model is Y^2 = f(X), for a monic f of degree 2 genus + 1."""
        model = self.model
        return (model.genus, model.infinity) == (genus, "ramified") and not model.working.h

    @cached_property
    def montgomery(self) -> list[MontgomeryForm]:
        return montgomery_forms(self.model.working.f) if self._is_odd(1) else []

    @cached_property
    def edwards(self) -> list[EdwardsForm]:
        return edwards_forms(self.montgomery)

    @cached_property
    def roots(self) -> list[FieldElement]:
        """The roots of the working model's f, by rising `to_integer()` of the user's x."""
        working = self.model.working

        def place(root: FieldElement) -> int:
            return working.x_to_user(root).to_integer()

        return sorted(roots_of(working.f), key=place)

    @cached_property
    def kummer(self) -> KummerForm | None:
        return self.kummer_with(self.theta)

    def kummer_with(self, theta: Theta | None) -> KummerForm | None:
        if not self._is_odd(2) or len(self.roots) < 5:
            return None
        return form_with(theta, self.roots) if theta else best_form(self.roots)

    @cached_property
    def to_odd_degree(self) -> Change | None:
        """The change to odd degree, for a model of even degree that has one."""
        changes = changes_to_odd_degree(self.model)
        return None if self.model.infinity == "ramified" else next(changes, None)

    def of(self, shape: Shape) -> Sequence[Coefficients]:
        """The coefficients of each way in which the curve has that shape, the fastest first."""
        working = self.model.working
        if shape.rootless:
            extended = (_with_roots(form, shape) for form in self.of(shape.rootless))
            return [form for form in extended if form]
        if shape is BINARY_LINE:
            f = working.f
            return [[f[0], f[0].sqrt(), f[2]]] if working.shape is BINARY_1 else []
        if shape in (ORIGINAL, Y_LINE):  # with c = 1, which stands in the place of a
            return [form for form in self.edwards if form.a == 1]
        is_longer = KINDS.get(shape) == Kind(self.model.genus, "odd") and self._is_odd(shape.genus)
        if shape is working.shape or is_longer or (shape is CUBIC_LINE and self._is_odd(1)):
            return [working.coefficients]
        if shape is KUMMER:
            return [self.kummer.coefficients] if self.kummer else []
        if shape is X_LINE:
            return self.montgomery
        return self.edwards if shape is EDWARDS else []
