"""Polynomial arithmetic by the methods taught in school."""

from collections.abc import Iterable
from itertools import zip_longest

from hecc.reference._fields import Field

Polynomial = tuple[int, ...]


def trim(coefficients: Iterable[int]) -> Polynomial:
    a = list(coefficients)
    while a and a[-1] == 0:
        a.pop()
    return tuple(a)


class PolynomialRing:
    """The polynomials over a field, as tuples that do not end in 0. The zero polynomial is `()`."""

    def __init__(self, field: Field) -> None:
        self.field = field

    def add(self, a: Polynomial, b: Polynomial) -> Polynomial:
        """Returns a + b."""
        return trim(self.field.add(x, y) for x, y in zip_longest(a, b, fillvalue=0))

    def neg(self, a: Polynomial) -> Polynomial:
        """Returns -a."""
        return tuple(self.field.neg(x) for x in a)

    def sub(self, a: Polynomial, b: Polynomial) -> Polynomial:
        """Returns a - b."""
        return self.add(a, self.neg(b))

    def mul(self, a: Polynomial, b: Polynomial) -> Polynomial:
        """Returns the product of the polynomials."""
        product = [0] * (len(a) + len(b) - 1)
        for i, x in enumerate(a):
            for j, y in enumerate(b):
                product[i + j] = self.field.add(product[i + j], self.field.mul(x, y))
        return trim(product)

    def divmod(self, a: Polynomial, b: Polynomial) -> tuple[Polynomial, Polynomial]:
        """Returns the quotient and the remainder of a by b, by long division."""
        field, rest, degree = self.field, list(a), len(b) - 1
        quotient, inverse = [0] * (len(a) - degree), 1 if b[-1] == 1 else field.inv(b[-1])
        for shift in reversed(range(len(quotient))):
            quotient[shift] = field.mul(rest.pop(), inverse)
            factor = field.neg(quotient[shift])
            for i in range(degree):
                rest[shift + i] = field.add(rest[shift + i], field.mul(factor, b[i]))
        return trim(quotient), trim(rest)

    def div(self, a: Polynomial, b: Polynomial) -> Polynomial:
        """Returns the quotient of a by b."""
        return self.divmod(a, b)[0]

    def mod(self, a: Polynomial, b: Polynomial) -> Polynomial:
        """Returns the remainder of a by b."""
        return self.divmod(a, b)[1]

    def monic(self, a: Polynomial) -> Polynomial:
        """Returns a divided by its leading coefficient."""
        return self.div(a, a[-1:])

    def xgcd(self, a: Polynomial, b: Polynomial) -> tuple[Polynomial, Polynomial, Polynomial]:
        """Returns (d, s, t), where d = s a + t b is the monic gcd. a and b must not both be
        zero."""
        s: Polynomial = (1,)
        t: Polynomial = ()
        next_s, next_t = t, s
        while b:
            quotient, remainder = self.divmod(a, b)
            a, b = b, remainder
            s, next_s = next_s, self.sub(s, self.mul(quotient, next_s))
            t, next_t = next_t, self.sub(t, self.mul(quotient, next_t))
        return self.monic(a), self.div(s, a[-1:]), self.div(t, a[-1:])
