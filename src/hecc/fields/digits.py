"""Integers as polynomials in t over GF(p): the base-p digits are the coefficients."""

from collections.abc import Sequence


def digits_of(value: int, p: int, length: int = 0) -> list[int]:
    """Returns the digits from the lowest, and at least `length` of them."""
    digits = []
    while value:
        value, digit = divmod(value, p)
        digits.append(digit)
    return digits + [0] * (length - len(digits))


def from_digits(digits: Sequence[int], p: int) -> int:
    value = 0
    for digit in reversed(digits):
        value = value * p + digit
    return value


def as_text(value: int, p: int) -> str:
    terms = []
    for k, c in enumerate(digits_of(value, p)):
        power = ("", "t", f"t^{k}")[min(k, 2)]
        if c:
            terms.append(f"{c}*{power}" if power and c != 1 else power or str(c))
    return " + ".join(reversed(terms)) or "0"
