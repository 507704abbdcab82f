"""Finite fields whose elements are the integers from 0 to order - 1."""


class PrimeField:
    """The integers modulo a prime p."""

    def __init__(self, p: int) -> None:
        self.order = p

    def add(self, a: int, b: int) -> int:
        return (a + b) % self.order

    def neg(self, a: int) -> int:
        return -a % self.order

    def mul(self, a: int, b: int) -> int:
        return a * b % self.order

    def inv(self, a: int) -> int:
        return pow(a, -1, self.order)
