"""The stated limits, and checks of arguments whose errors name the rule and the value."""

import numbers
import operator
import random
import reprlib
from collections.abc import Collection
from typing import NoReturn, SupportsIndex, cast

MAX_PRIME_BITS = 4096
MAX_FIELD_BITS = 8192
MAX_GENUS = 1000
MAX_SCALAR_BITS = 2**20
MAX_DEGREE = 2**18
MAX_TEXT_DEGREE = 4096
MAX_BRACKET_DEPTH = 100


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        if x.bit_length() > 600:  # also keeps clear of Python's limit on decimal digits
            return f"{'a negative' if x < 0 else 'an'} integer of {x.bit_length()} bits"
        return repr(x)


_brief = _Brief()
_brief.maxstring = _brief.maxother = 200


def shown(value: object) -> str:
    """Returns a value as an error message quotes it, in a few lines at most."""
    return _brief.repr(value)


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}; got {shown(value)} of type {type(value).__name__}")


def integer(value: object, name: str) -> int:
    """Returns an integer of any library as an int. It refuses floats, even whole ones."""
    if type(value) is int:
        return value
    try:
        return int(operator.index(cast(SupportsIndex, value)))
    except TypeError:
        raise wrong_type(name, "an integer", value) from None


def is_zero(value: object) -> bool:
    """Tells whether a value is the integer 0 of any library."""
    return isinstance(value, numbers.Integral) and int(value) == 0


def fraction(value: object, name: str) -> tuple[int, int]:
    """Returns the numerator and the denominator of an integer or a rational of any library."""
    if not isinstance(value, numbers.Rational):
        return integer(value, name), 1
    parts: tuple[object, object] = value.numerator, value.denominator  # methods, in Sage
    above, below = (integer(part() if callable(part) else part, name) for part in parts)
    return above, below


def scalar(value: object, name: str) -> int:
    k = integer(value, name)
    if k.bit_length() > MAX_SCALAR_BITS:
        raise ValueError(f"{name} may have at most 2^20 bits; got {shown(k)}")
    return k


def as_list(value: object) -> object:
    """Turns a range or a numpy vector into a list. It returns anything else as it is."""
    if isinstance(value, range):
        return list(value[: MAX_DEGREE + 2])  # enough to be refused for its length
    is_vector = getattr(value, "ndim", None) == 1
    return value.tolist() if is_vector and hasattr(value, "tolist") else value


def refuse_sympy(value: object, reason: str) -> NoReturn:
    """Raises the error for the hook `_sympy_`. Only on it do sympy's operators give way to
    hecc's."""
    from sympy import SympifyError

    raise SympifyError(shown(value), TypeError(reason))


def random_source(rng: random.Random | None) -> random.Random:
    """Returns the caller's source of randomness, or else that of the operating system."""
    if rng is None:
        return random.SystemRandom()
    if not isinstance(rng, random.Random):
        raise wrong_type("rng", "a random.Random", rng)
    return rng


def one_of(value: object, choices: Collection[str], name: str) -> None:
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    if value not in choices:
        listed = ", ".join(map(repr, choices))
        raise ValueError(f"{name} must be one of {listed}; got {shown(value)}")
