"""The formulae that chains of isogenies run."""

from dataclasses import dataclass

from hecc._runtime.pickling import Recipe, recipe
from hecc.compiler.c.emit import emit
from hecc.compiler.cost import Cost, count
from hecc.formulas._display import to_latex
from hecc.formulas._formula import Verification
from hecc.maps import richelot, theta, velu
from hecc.multiply.tapes import Routine

_ROUTINES = {
    name: routine
    for module in (velu, richelot, theta)
    for name, routine in vars(module).items()
    if isinstance(routine, Routine) and name.startswith(("velu", "richelot", "theta"))
}


@dataclass(frozen=True)
class IsogenyFormula:
    """One formula of an isogeny. You can count it, verify it, typeset it, and write it as C."""

    name: str
    """The name, which begins with "velu" in genus 1 and with "richelot" or "theta" in genus 2."""

    @property
    def cost(self) -> Cost:
        """The field operations that the formula takes."""
        return count(_ROUTINES[self.name].program.graph)

    def verify(self) -> Verification:
        """Runs the formula within whole isogenies of random curves, and compares those with the
        code on polynomials. If they disagree, this raises a `FormulaError`."""
        from hecc.formulas._verifying.isogenies import run_trials  # slow to load

        trials, against = run_trials(self.name), "isogenies on polynomials"
        return Verification(method="trials", trials=trials, exceptional=0, against=against)

    def to_latex(self) -> str:
        """Returns the formula as an `aligned` environment for the LaTeX package amsmath."""
        return to_latex(_ROUTINES[self.name].program.graph)

    def to_c(self) -> str:
        """Returns the formula as a C function, with its reductions in place."""
        return emit(_ROUTINES[self.name].program, self.name, 0, None, [f"Cost: {self.cost}"]).text

    def __repr__(self) -> str:
        return f"<formula {self.name}: {self.cost}>"

    def _repr_latex_(self) -> str:
        return f"$$\n{self.to_latex()}\n$$"

    def __reduce__(self) -> Recipe:
        return recipe(None, "formulas.IsogenyFormula", self.name)


def isogeny_formulas() -> dict[str, IsogenyFormula]:
    """Returns the formulae that chains of isogenies run in C, by their names."""
    return {name: IsogenyFormula(name) for name in _ROUTINES}
