"""LaTeX for Jupyter, from the text that hecc prints."""

import re


def latex(printed: object) -> str:
    """Returns the LaTeX of an element, a polynomial, an equation, or a tuple of those."""
    text = re.sub(r"\^(\d+)", r"^{\1}", str(printed)).replace("*", " ")
    return text.replace("(", r"\left(").replace(")", r"\right)")


def latex_of_field(p: int, degree: int) -> str:
    return rf"\mathbb{{F}}_{{{p}^{{{degree}}}}}" if degree > 1 else rf"\mathbb{{F}}_{{{p}}}"
