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


class BinaryField:
    """GF(2)[t] modulo an irreducible polynomial. Bit i of an integer is the coefficient of t^i."""

    def __init__(self, modulus: int) -> None:
        self.modulus, self.order = modulus, 1 << (modulus.bit_length() - 1)

    def add(self, a: int, b: int) -> int:
        return a ^ b

    def neg(self, a: int) -> int:
        return a

    def mul(self, a: int, b: int) -> int:
        product = 0
        for bit in bin(b)[2:]:  # Horner's rule
            product <<= 1
            if product >= self.order:
                product ^= self.modulus
            if bit == "1":
                product ^= a
        return product

    def inv(self, a: int) -> int:
        """Euclid's algorithm, a shift at a time: s a = r and t a = q throughout."""
        if not a:
            raise ValueError("zero has no inverse")
        r, s, q, t = a, 1, self.modulus, 0
        while r != 1:
            if r.bit_length() < q.bit_length():
                r, s, q, t = q, t, r, s
            shift = r.bit_length() - q.bit_length()
            r, s = r ^ q << shift, s ^ t << shift
        return s


Field = PrimeField | BinaryField
