"""The error of the compiler and of the lab."""


class FormulaError(ValueError):
    """A formula is wrong, or hecc cannot trace it or compile it.

    If the formula is wrong, the attribute `counterexample` holds a case that shows it. That case
    has the field's order `p`, the curve's `f`, the `operands`, what the formula `returned`, and the
    Mumford pair that was `expected`.
    """

    __module__ = "hecc.formulas"

    def __init__(self, message: str, counterexample: dict[str, object] | None = None) -> None:
        super().__init__(message)
        self.counterexample = counterexample
