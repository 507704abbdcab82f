"""A user's formulae, put together so that the kernel can run them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from hecc._runtime.caching import cached_property
from hecc._runtime.checks import wrong_type
from hecc._runtime.pickling import Recipe, recipe
from hecc.formulas._formula import Formula, Verification
from hecc.formulas._verifying.assembly import engine_suite
from hecc.models import suite as inner
from hecc.multiply.strategy import OwnSuite


@lru_cache(maxsize=256)
def _checked(suite: Suite) -> tuple[inner.Suite, dict[str, Verification]]:
    """Verifies a suite. Equal suites share the answer."""
    from hecc.formulas._verifying.multiples import check_multiplications  # few runs verify

    outcomes: dict[str, Verification] = {}
    for f in suite.formulas:
        name = f.name
        while name in outcomes:
            name += "'"
        outcomes[name] = f.verify()
    check_multiplications(suite._inner)
    return suite._inner, outcomes


class Suite(OwnSuite):
    """A set of formulae in one coordinate system, which can run whole multiplications.

    Give it as `coordinates=suite` to `mul` or `mul_many`. Most methods need a doubling and an
    addition. They also use a mixed addition and a tripling, if the suite has those. A ladder needs
    a ladder step, or a doubling and a differential addition.

    An operation may have further formulae that hold only on some curves. Those curves then use
    them. Wherever a formula meets operands that it cannot take, the built-in code takes over.

    The list that `derive` returns is a suite too. It multiplies by the formulae without inversion.

    hecc verifies and compiles a suite before its first use, so a suite needs a C compiler.
    """

    def __init__(self, formulas: Iterable[Formula]) -> None:
        if not isinstance(formulas, Iterable):
            raise wrong_type("formulas", "a list of formulae", formulas)
        self._formulas = tuple(formulas)
        for f in self._formulas:
            if not isinstance(f, Formula):
                raise wrong_type("each of formulas", "a Formula", f)
        self._inner = engine_suite([f._definition for f in self._formulas])

    @property
    def formulas(self) -> tuple[Formula, ...]:
        """The formulae of the suite."""
        return self._formulas

    def verify(self) -> dict[str, Verification]:
        """Checks each formula, and then checks whole multiplications against `hecc.reference`.

        It returns the verification of each formula by its name. If anything is wrong, it raises a
        `FormulaError`.
        """
        return dict(_checked(self)[1])

    def _verified(self) -> inner.Suite:
        return _checked(self)[0]

    @cached_property
    def _content(self) -> frozenset[Formula]:
        return frozenset(self._formulas)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Suite) and self._content == other._content

    def __hash__(self) -> int:
        return hash(self._content)

    def __repr__(self) -> str:
        names = ", ".join(f.name for f in self._formulas)
        return f"<suite in {self._formulas[0].coordinates} coordinates: {names}>"

    def __reduce__(self) -> Recipe:
        return recipe(None, "formulas.Suite", self._formulas)
