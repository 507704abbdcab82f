"""Polynomials inside a formula. Their coefficients are traced values or plain numbers.

A degree here is formal. Only the plain number 0 is known to be zero, so a coefficient that cancels
must be cut off by hand. No division checks its remainder.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import zip_longest
from numbers import Rational

from hecc.compiler.elements import Element, Point


def is_number(value: Element, number: int) -> bool:
    return isinstance(value, Rational) and value == number


class Polynomial:
    __slots__ = ("coefficients",)

    def __init__(self, coefficients: Iterable[Element] = ()) -> None:
        """The coefficients run from the lowest degree."""
        self.coefficients = [*coefficients]
        while self.coefficients and is_number(self.coefficients[-1], 0):
            self.coefficients.pop()

    @property
    def degree(self) -> int:
        return len(self.coefficients) - 1

    def __getitem__(self, i: int) -> Element:
        return self.coefficients[i] if 0 <= i <= self.degree else 0

    def __call__(self, x: Element) -> Element:
        value: Element = 0
        for c in reversed(self.coefficients):
            value = value * x + c
        return value

    def padded(self, count: int) -> Point:
        """Returns so many of the lowest coefficients."""
        return [self[i] for i in range(count)]

    def below(self, degree: int) -> Polynomial:
        return Polynomial(self.coefficients[: max(degree, 0)])

    def shifted(self, places: int) -> Polynomial:
        """Multiplies by x^places. With negative places, it drops the lowest terms."""
        return Polynomial([0] * places + self.coefficients[max(-places, 0) :])

    def monic(self, degree: int, inverse: Element) -> Polynomial:
        """Multiplies by the inverse of the coefficient of that degree, which is the highest."""
        return Polynomial([*(self[i] * inverse for i in range(degree)), 1])

    def stretched(self, z: Element, degree: int, factor: Element = 1) -> Polynomial:
        """Returns factor z^degree times this polynomial at x/z."""
        terms = []
        for i in range(degree, -1, -1):
            terms.append(self[i] * factor)
            factor = factor * z
        return Polynomial(terms[::-1])

    def __add__(self, other: Polynomial) -> Polynomial:
        pairs = zip_longest(self.coefficients, other.coefficients, fillvalue=0)
        return Polynomial(a + b for a, b in pairs)

    def __sub__(self, other: Polynomial) -> Polynomial:
        pairs = zip_longest(self.coefficients, other.coefficients, fillvalue=0)
        return Polynomial(a - b for a, b in pairs)

    def __neg__(self) -> Polynomial:
        return Polynomial() - self

    def __mul__(self, other: Polynomial | Element) -> Polynomial:
        if not isinstance(other, Polynomial):
            return Polynomial(c * other for c in self.coefficients)
        product: list[Element] = [0] * (self.degree + other.degree + 1)
        for i, a in enumerate(self.coefficients):
            for j, b in enumerate(other.coefficients):
                product[i + j] = product[i + j] + a * b
        return Polynomial(product)

    def squared(self, *, is_binary: bool) -> Polynomial:
        """In characteristic 2 the products of two different coefficients cancel."""
        if not is_binary:
            return self * self
        return Polynomial(term for c in self.coefficients for term in (c * c, 0))

    def __divmod__(self, monic: Polynomial) -> tuple[Polynomial, Polynomial]:
        rest, degree = [*self.coefficients], monic.degree
        for top in range(self.degree, degree - 1, -1):
            for i in range(degree):
                rest[top - degree + i] = rest[top - degree + i] - rest[top] * monic[i]
        return Polynomial(rest[degree:]), Polynomial(rest[:degree])

    def __floordiv__(self, monic: Polynomial) -> Polynomial:
        return divmod(self, monic)[0]

    def __mod__(self, monic: Polynomial) -> Polynomial:
        return divmod(self, monic)[1]


def inverses(*values: Element) -> Point:
    """Inverts all the values with one inversion (Montgomery 1987)."""
    products: list[Element] = [1]
    for value in values:
        products.append(products[-1] * value)
    inverse, found = 1 / products.pop(), list[Element]()
    for value in reversed(values):
        found.append(1 if is_number(value, 1) else inverse * products[-1])
        inverse = inverse * value
        products.pop()
    return found[::-1]


def quotient_modulo(a: Polynomial, b: Polynomial, monic: Polynomial) -> Polynomial:
    """Returns a/b, by Euclid's algorithm with a single division at its end. That divides by zero
    if b has no inverse, and also if a remainder on the way loses more than one degree."""
    old, new, old_factor, new_factor = monic, b % monic, Polynomial(), Polynomial([1])
    while new.degree > 0:
        while old.degree >= new.degree:
            lead, term = (
                new[new.degree],
                Polynomial([old[old.degree]]).shifted(old.degree - new.degree),
            )
            old_factor = old_factor * lead - term * new_factor
            old = (old * lead - term * new).below(old.degree)
        old, new, old_factor, new_factor = new, old, new_factor, old_factor
    return a % monic * new_factor % monic * (1 / new[0])
