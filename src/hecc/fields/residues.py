"""Square roots of plain integers modulo an odd prime, by the method of Tonelli and Shanks."""

from itertools import count

import gmpy2

from hecc.fields.field import GF

_MOST_TWOS = 16  # in p - 1. The method's time grows with their square, and the core's does not.
_MOST_BITS_FOR_GMP = 192  # above, a power in the core is quicker, though its call is slower


class SquareRoots:
    def __init__(self, field: GF) -> None:
        self._field, self._p = field, gmpy2.mpz(field.order())
        self._twos = gmpy2.bit_scan1(self._p - 1)
        self._odd = self._p >> self._twos
        non_square = next(n for n in count(2) if gmpy2.legendre(n, self._p) < 0)
        self._root_of_unity = gmpy2.powmod(non_square, self._odd, self._p)  # of order 2^twos

    def of(self, square: int) -> int:
        """Returns one of the two roots of a square that is not zero."""
        p = self._p
        if self._twos > _MOST_TWOS:
            return self._field(square).sqrt().to_integer()
        if p.bit_length() > _MOST_BITS_FOR_GMP:
            power = gmpy2.mpz((self._field(square) ** int(self._odd >> 1)).to_integer())
        else:
            power = gmpy2.powmod(square, self._odd >> 1, p)
        root, factor = power * square % p, self._root_of_unity
        excess = root * power % p  # root^2 = square * excess
        for twos in range(self._twos - 2, -1, -1):  # the order of excess divides 2^(twos + 1)
            squared = factor * factor % p
            if gmpy2.powmod(excess, 1 << twos, p) != 1:
                root, excess = root * factor % p, excess * squared % p
            factor = squared
        return int(root)
