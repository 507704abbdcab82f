"""Reading polynomials from text. The text is parsed here, and never evaluated by Python."""

import re
from collections.abc import Callable
from typing import Any, NoReturn

import gmpy2

from hecc._checks import MAX_BRACKET_DEPTH, MAX_TEXT_DEGREE, shown

_TOKEN = re.compile(r"0[xX][0-9a-fA-F]+|[0-9]+|[^\W\d]\w*|\*\*|\S")
_MINUS_SIGNS = str.maketrans(dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}", "-"))


def _is_number(token: str) -> bool:
    return "0" <= token[:1] <= "9"


def _is_name(token: str) -> bool:
    return token[:1].isalpha()


def _number(token: str) -> int:
    return int(token, 16) if token[1:2] in ("x", "X") else int(gmpy2.mpz(token, 10))


class _Parser:
    """Recursive descent over
    sum = product {(+|-) product};  product = factor {[*|/] factor};
    factor = {+|-} atom [(^|**) number];  atom = number | name | ( sum )
    """

    def __init__(
        self, text: str, constant: Callable[[int], Any], variable: Any, generator: Any
    ) -> None:
        self.text, self.constant, self.variable = text, constant, variable
        self.matches = _TOKEN.finditer(text.translate(_MINUS_SIGNS))
        self.generator = generator
        self.name, self.depth = "", 0
        self.token, self.column = "", 0
        self.advance()

    def advance(self) -> str:
        """Move on, and give the token left behind. The end of the text is the empty token."""
        token, match = self.token, next(self.matches, None)
        self.token, self.column = (match[0], match.start()) if match else ("", len(self.text))
        return token

    def fail(self, problem: str) -> NoReturn:
        raise ValueError(
            f"cannot read the polynomial {shown(self.text)} at character "
            f"{self.column + 1}: {problem}"
        )

    def expected(self, what: str) -> NoReturn:
        self.fail(f"expected {what}, found {shown(self.token) if self.token else 'the end'}")

    def limit_degree(self, degree: int) -> None:
        if degree > MAX_TEXT_DEGREE:
            self.fail(f"the degree in text may be at most {MAX_TEXT_DEGREE}; got {shown(degree)}")

    def sum(self) -> Any:
        total = self.product()
        while self.token in ("+", "-"):
            total = total + self.product() if self.advance() == "+" else total - self.product()
        return total

    def product(self) -> Any:
        total = self.factor()
        while self.token in ("*", "/", "(") or _is_name(self.token):
            operator = self.advance() if self.token in ("*", "/") else "*"
            factor = self.factor()
            if operator == "*":
                self.limit_degree(total.degree() + factor.degree())
                total *= factor
            elif factor.degree() != 0:
                self.fail("a divisor must be a constant that is not zero in the field")
            elif self.token == "(" or _is_name(self.token):
                self.fail("a/bx could mean (a/b)*x or a/(b*x); write the *")
            else:
                total /= factor[0]
        return total

    def factor(self) -> Any:
        negative = False
        while self.token in ("+", "-"):
            negative ^= self.advance() == "-"
        value = self.atom()
        if self.token in ("^", "**"):
            self.advance()
            if not _is_number(self.token):
                self.expected("a non-negative integer as the exponent")
            exponent = _number(self.token)
            self.limit_degree(value.degree() * exponent)
            self.advance()
            value **= exponent
        return -value if negative else value

    def atom(self) -> Any:
        if _is_number(self.token):
            if self.generator and self.token[1:2] in ("x", "X"):
                self.fail("an integer is taken modulo p here; write elements of the field in t")
            return self.constant(_number(self.advance()))
        if self.generator and self.token == "t":
            self.advance()
            return self.generator
        if _is_name(self.token):
            self.name = self.name or self.token
            if self.token != self.name:
                self.fail(
                    f"there must be one variable; found {shown(self.name)} and {shown(self.token)}"
                )
            self.advance()
            return self.variable
        if self.token != "(":
            self.expected("a number, a variable or (")
        self.depth += 1
        if self.depth > MAX_BRACKET_DEPTH:
            self.fail(f"brackets may be at most {MAX_BRACKET_DEPTH} deep")
        self.advance()
        value = self.sum()
        if self.token != ")":
            self.expected(")")
        self.advance()
        self.depth -= 1
        return value


def parse(text: str, constant: Callable[[int], Any], variable: Any, generator: Any) -> Any:
    """Build the polynomial in the text from `variable` and from `constant(n)` for each number.

    If there is a generator, the name t stands for it.
    """
    parser = _Parser(text, constant, variable, generator)
    value = parser.sum()
    if parser.token:
        parser.expected("an operator")
    return value


def from_sympy(expression: Any, constant: Callable[[Any], Any], variable: Any) -> Any:
    """The same for a sympy expression or Poly. Its tree is walked, so nothing gets expanded."""

    def limit(degree: int) -> None:
        if degree > MAX_TEXT_DEGREE:
            raise ValueError(
                f"a polynomial from sympy may have degree at most {MAX_TEXT_DEGREE}; got "
                f"{shown(degree)}"
            )

    def build(node: Any) -> Any:
        if node.is_Rational or node.is_Symbol:
            return variable if node.is_Symbol else constant(node)
        if node.is_Add:
            return sum(map(build, node.args))
        if node.is_Mul:
            total = constant(1)
            for factor in node.args:
                value = build(factor)
                limit(total.degree() + value.degree())
                total *= value
            return total
        if node.is_Pow and node.exp.is_Integer and node.exp.is_nonnegative:
            base = build(node.base)
            limit(base.degree() * int(node.exp))
            return base ** int(node.exp)
        raise ValueError(
            f"a polynomial must have rational coefficients and natural exponents; found "
            f"{shown(node)}"
        )

    if len(expression.free_symbols) > 1:
        raise ValueError(f"a polynomial must have one variable; got {shown(expression)}")
    return build(expression.as_expr())
