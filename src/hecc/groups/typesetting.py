"""How Jupyter shows curves, and what is made from them."""

from hecc.fields.field import GF
from hecc.fields.typesetting import latex, latex_of_field


def typeset(printed: object, field: GF, name: str = "") -> str:
    """With a name, it shows something like Jac(y^2 = f)."""
    formula = rf"\operatorname{{{name}}}{latex(f'({printed})')}" if name else latex(printed)
    return rf"${formula} \text{{ over }} {latex_of_field(field.characteristic(), field.degree())}$"


class FrobeniusPolynomial(list[int]):
    """A list of coefficients, which Jupyter shows as a polynomial in T."""

    __slots__ = ()

    def __reduce__(self) -> tuple[object, ...]:
        return list, ([*self],)

    def _repr_latex_(self) -> str:
        def term(degree: int, c: int) -> str:
            power = ["", "T"][degree] if degree < 2 else f"T^{{{degree}}}"
            return f"{'-' if c < 0 else '+'} {'' if abs(c) == 1 and degree else abs(c)}{power}"

        terms = [term(degree, c) for degree, c in enumerate(self) if c]
        return f"${' '.join(reversed(terms)).removeprefix('+ ')}$"
