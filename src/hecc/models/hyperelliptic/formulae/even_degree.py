"""The core holds the derived formulae of the commonest models that have no hand-made ones."""

from hecc.models.hyperelliptic.derived import DERIVED, derived_suites
from hecc.models.hyperelliptic.shape import OCTIC, SEXTIC

SUITES = [derived_suites(shape)[DERIVED] for shape in (SEXTIC, OCTIC)]
