"""Changes to another model of a curve, which has faster formulae."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from hecc.fields.factor import roots_of
from hecc.models.hyperelliptic.model import Model
from hecc.models.hyperelliptic.quartic import SplitToCubic
from hecc.models.hyperelliptic.substitution import Substitution, to_infinity

Step = Substitution | SplitToCubic


@dataclass(frozen=True)
class Change:
    """Each step leads from one working model to the next."""

    steps: tuple[Step, ...]

    @property
    def target(self) -> Model:
        return self.steps[-1].target

    def __hash__(self) -> int:
        return hash(self.target)  # which is kept, and so is quick


def change_to_split(model: Model) -> Change | None:
    """Moves two points of an inert model of odd genus to infinity. The base point stays affine,
    since every stored pair holds it."""
    places = (x for x, ys in model.fibres() if len(ys) == 2)
    return next((Change((to_infinity(model, x),)) for x in islice(places, 1, 2)), None)


def changes_to_odd_degree(model: Model) -> Iterator[Change]:
    """Yields one change for each affine Weierstrass point over the field. In genus 1, another
    follows that needs no such point."""
    working = model.working
    for root in roots_of(working.h or working.f):
        yield Change((to_infinity(model, root),))
    if (model.genus, model.infinity) == (1, "split"):
        yield Change((SplitToCubic(model),))
    elif (model.genus, model.infinity) == (1, "inert") and (first := change_to_split(model)):
        yield Change((*first.steps, SplitToCubic(first.target)))
