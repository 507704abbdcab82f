"""Derived formulae as users meet them."""

from typing import SupportsIndex

from hecc._runtime.checks import integer, shown, wrong_type
from hecc.formulas._formula import Formula
from hecc.groups.curve import Curve
from hecc.groups.known_orders import record_of
from hecc.models.hyperelliptic.derived import derived_suites
from hecc.models.hyperelliptic.shape import KINDS, LARGEST_GENUS, Kind, shape_of, usual_form
from hecc.models.shape import Pattern, Shape, pattern_of
from hecc.multiply.group import Group
from hecc.multiply.insides import model_of


def _checked_genus(genus: int) -> int:
    if not 1 <= genus <= LARGEST_GENUS:
        raise ValueError(
            f"hecc derives formulae from genus 1 to {LARGEST_GENUS}; got genus {shown(genus)}"
        )
    return genus


def _kind_for(genus: object, degree: object, *, binary: bool, inert: bool) -> Kind:
    if genus is None and degree is None:
        raise TypeError("give a curve, or its genus, or the degree of its f")
    stated = None if degree is None else integer(degree, "degree")
    g = _checked_genus((stated - 1) // 2 if stated and genus is None else integer(genus, "genus"))
    if stated not in (None, 2 * g + 1, 2 * g + 2):
        raise ValueError(f"in genus {g}, degree must be {2 * g + 1} or {2 * g + 2}; got {stated}")
    if stated == 2 * g + 2:
        return Kind(g, "even" if g % 2 == 0 else "inert" if inert else "split", binary)
    if inert:
        raise ValueError(f"an inert model has an even degree; give degree={2 * g + 2}")
    return Kind(g, usual_form(g, binary), binary)


def _checkable(shape: Shape, pattern: Pattern) -> Pattern:
    """Keeps the conditions that curves over other fields can meet too.

    Whether a model is split depends on the field. So does a chance 0 or 1 in its branch.
    """
    from hecc.formulas._verifying.samples import large_samples  # which loads the reference

    kind = KINDS[shape]
    if kind.form not in ("split", "inert"):
        return pattern
    of_curve = tuple((name, n) for name, n in pattern if name[0] != "b")
    lower = tuple((name, n) for name, n in of_curve if name != f"f{kind.degree}")
    return next((some for some in (pattern, of_curve) if large_samples(shape, some)), lower)


def _formulas(shape: Shape, pattern: Pattern = ()) -> list[Formula]:
    return [Formula(d) for suite in derived_suites(shape, pattern).values() for d in suite.formulas]


def derive(
    curve: object = None,
    *,
    genus: SupportsIndex | None = None,
    degree: SupportsIndex | None = None,
    binary: bool = False,
    inert: bool = False,
) -> list[Formula]:
    """Derives explicit formulae from the general group law, for a genus from 1 to 8.

    It returns a doubling, an addition and a mixed addition without inversion. Then come an affine
    doubling and an affine addition.

    Give a curve or its Jacobian. The formulae then hold for all curves of its kind that have 0 and
    1 in the same coefficients. Or else describe a dense curve: its `genus`, the `degree` of f, and
    whether it is `binary`. In odd genus, an even degree is split unless you say that it is `inert`.

    >>> [f.operation for f in derive(genus=4)]
    ['double', 'add', 'mixed-add', 'double', 'add']
    """
    if curve is None:
        return _formulas(shape_of(_kind_for(genus, degree, binary=bool(binary), inert=bool(inert))))
    if not isinstance(curve, Curve | Group):
        raise wrong_type("curve", "a curve or a Jacobian", curve)
    if (genus, degree, binary, inert) != (None, None, False, False):
        raise TypeError("give either a curve or the keywords that describe one, and not both")
    model = model_of(curve) if isinstance(curve, Group) else record_of(curve).model
    _checked_genus(model.genus)
    shape = shape_of(model.working.kind)
    return _formulas(shape, _checkable(shape, pattern_of(shape, model.working.coefficients)))
