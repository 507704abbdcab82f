"""Finite fields whose elements are the integers from 0 to order - 1."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def multiple(k: int, element: T, zero: T, add: Callable[[T, T], T]) -> T:
    """Returns k >= 0 times an element of any group, by doubling and adding."""
    total = zero
    for bit in bin(k)[2:]:
        total = add(total, total)
        if bit == "1":
            total = add(total, element)
    return total


class PrimeField:
    """The integers modulo a prime p."""

    def __init__(self, p: int) -> None:
        self.order = p

    def add(self, a: int, b: int) -> int:
        """Returns a + b."""
        return (a + b) % self.order

    def neg(self, a: int) -> int:
        """Returns -a."""
        return -a % self.order

    def mul(self, a: int, b: int) -> int:
        """Returns the product of a and b."""
        return a * b % self.order

    def inv(self, a: int) -> int:
        """Returns 1/a."""
        return pow(a, -1, self.order)


class BinaryField:
    """GF(2)[t] modulo an irreducible polynomial. Bit i of an integer is the coefficient of t^i."""

    def __init__(self, modulus: int) -> None:
        self.modulus, self.order = modulus, 1 << (modulus.bit_length() - 1)

    def add(self, a: int, b: int) -> int:
        """Returns a + b."""
        return a ^ b

    def neg(self, a: int) -> int:
        """Returns -a, which equals a."""
        return a

    def mul(self, a: int, b: int) -> int:
        """Returns the product of a and b."""
        product = 0
        for bit in bin(b)[2:]:  # Horner's rule
            product <<= 1
            if product >= self.order:
                product ^= self.modulus
            if bit == "1":
                product ^= a
        return product

    def inv(self, a: int) -> int:
        """Returns 1/a, by Euclid's algorithm. The equations s a = r and t a = q hold throughout."""
        if not a:
            raise ValueError("zero has no inverse")
        r, s, q, t = a, 1, self.modulus, 0
        while r != 1:
            if r.bit_length() < q.bit_length():
                r, s, q, t = q, t, r, s
            shift = r.bit_length() - q.bit_length()
            r, s = r ^ q << shift, s ^ t << shift
        return s


class ExtensionField:
    """GF(p)[t] modulo a monic irreducible polynomial, which is listed from the lowest degree.

    The base-p digits of an integer are the coefficients of 1, t, t^2, ...
    """

    def __init__(self, p: int, modulus: Sequence[int]) -> None:
        self.p, self.modulus, self.degree = p, tuple(modulus), len(modulus) - 1
        self.order: int = p**self.degree

    def _digits(self, a: int) -> list[int]:
        return [a // self.p**i % self.p for i in range(self.degree)]

    def _integer(self, digits: Iterable[int]) -> int:
        return sum(digit % self.p * self.p**i for i, digit in enumerate(digits))

    def add(self, a: int, b: int) -> int:
        """Returns a + b."""
        return self._integer(x + y for x, y in zip(self._digits(a), self._digits(b), strict=True))

    def neg(self, a: int) -> int:
        """Returns -a."""
        return self._integer(-x for x in self._digits(a))

    def mul(self, a: int, b: int) -> int:
        """Returns the product of a and b."""
        product, xs = [0] * self.degree, self._digits(a)
        for y in reversed(self._digits(b)):  # Horner's rule
            *shifted, top = 0, *product
            product = [
                (s - top * m + x * y) % self.p
                for s, m, x in zip(shifted, self.modulus, xs, strict=False)
            ]
        return self._integer(product)

    def inv(self, a: int) -> int:
        """Returns 1/a. By Fermat's little theorem, that is a^(order - 2)."""
        if not a:
            raise ValueError("zero has no inverse")
        return multiple(self.order - 2, a, 1, self.mul)


Field = PrimeField | BinaryField | ExtensionField
