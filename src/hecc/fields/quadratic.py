"""Solving v^2 + h v = f modulo a power of a prime polynomial."""

import random

from hecc.fields.factor import random_poly
from hecc.fields.poly import Poly


def _logarithm(a: Poly, base: Poly, bits: int, prime: Poly) -> int:
    """The logarithm of a to a base of order 2^bits, half the bits at a time."""
    if bits == 1:
        return int(a != 1)
    low_bits = bits // 2
    high_bits = bits - low_bits
    low = _logarithm(
        pow(a, 1 << high_bits, prime), pow(base, 1 << high_bits, prime), low_bits, prime
    )
    rest = a * pow(base, -low, prime) % prime
    return low + (_logarithm(rest, pow(base, 1 << low_bits, prime), high_bits, prime) << low_bits)


def sqrt_mod(a: Poly, prime: Poly) -> Poly | None:
    """A square root of a reduced a != 0 modulo a prime, by Tonelli and Shanks, or None."""
    field = prime.base_ring()
    if prime.degree() == 1:
        constant = a[0]._any_root()
        return None if constant is None else Poly(constant)
    units = field.order() ** prime.degree() - 1
    twos = (units & -units).bit_length() - 1
    odd = units >> twos

    power = pow(a, odd // 2, prime)
    root = power * a % prime
    excess = root * power % prime  # root^2 = a * excess, and excess has order dividing 2^twos
    if pow(excess, 1 << (twos - 1), prime) != 1:
        return None
    if excess == 1:
        return root
    rng = random.Random(0)
    while True:
        base = pow(random_poly(field, prime.degree(), rng), odd, prime)
        if pow(base, 1 << (twos - 1), prime) == -1:
            return root * pow(base, -(_logarithm(excess, base, twos, prime) // 2), prime) % prime


def solve_mod(f: Poly, h: Poly, prime: Poly, exponent: int) -> list[Poly]:
    """Every solution modulo prime^exponent, for a smooth curve, in an order that is fixed."""
    f_mod, h_mod = f % prime, h % prime
    discriminant = (h_mod * h_mod + 4 * f_mod) % prime
    if not discriminant:  # ramified: such a point cannot be taken twice
        return [-h_mod / 2] if exponent == 1 else []
    root = sqrt_mod(discriminant, prime)
    if root is None:
        return []
    v, modulus = (root - h_mod) / 2, prime**exponent
    for _ in range((exponent - 1).bit_length()):  # Newton's step doubles the precision
        v = (v - (v * (v + h) - f) * pow(2 * v + h, -1, modulus)) % modulus
    return sorted([v, (-v - h) % modulus], key=Poly._integers)
