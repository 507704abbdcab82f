"""Converting to sympy."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from typing import TYPE_CHECKING

from hecc.fields.digits import digits_of
from hecc.fields.field import GF

if TYPE_CHECKING:
    import sympy


def sympy_poly(field: GF, in_y: Sequence[Sequence[int]]) -> sympy.Poly:
    """Entry i of row j is `to_integer()` of the coefficient of x^i y^j. One row needs no y."""
    import sympy

    p, used = field.characteristic(), [True, len(in_y) > 1, field.degree() > 1]
    terms = {
        tuple(compress((i, j, k), used)): digit
        for j, row in enumerate(in_y)
        for i, c in enumerate(row)
        for k, digit in enumerate(digits_of(c, p))
    }
    return sympy.Poly(terms or 0, *compress(sympy.symbols("x y t"), used), modulus=p)
