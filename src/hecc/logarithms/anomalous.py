"""Logarithms in a subgroup whose order is the characteristic p: the attack of Smart (1999).

This is the form of Semaev (1998) and Rück (1999). It needs no lift and works in any genus. If p D
is the divisor of a function F, then D -> dF/F is an injective homomorphism to the differentials.
"""

import random

from hecc.fields.field import FieldElement
from hecc.fields.poly import polygen
from hecc.fields.quadratic import solve_mod
from hecc.multiply.group import GroupElement
from hecc.multiply.insides import model_of
from hecc.pairings.miller import Line, add_with_lines, miller_steps, mumford_of


def _differential(element: GroupElement, x: FieldElement, y: FieldElement) -> FieldElement:
    """Returns dF/(F dx) at a point. The few points that the loop passes through raise
    ZeroDivisionError."""
    model = model_of(element)
    f, h = model.working.f, model.working.h
    slope = (f.derivative()(x) - h.derivative()(x) * y) / (2 * y + h(x))
    total, multiple = model.field(0), (base := mumford_of(element))
    for doubles in miller_steps(model.field.characteristic()):
        lines: list[Line] = []
        multiple = add_with_lines(model, multiple, multiple if doubles else base, lines)
        total *= 1 + doubles
        for w, vertical, exponent in lines:
            value, rate = w(x), w.derivative()(x)
            total += exponent * (rate / value if vertical else (slope - rate) / (y - value))
    return total


def anomalous_log(base: GroupElement, target: GroupElement) -> int | None:
    """Returns the logarithm, or None, with certainty. The large prime p kills both, and the base is
    not zero."""
    model, rng = model_of(base), random.Random(0)
    while True:
        x = model.field.random_element(rng)
        for y in solve_mod(model.working.f, model.working.h, polygen(model.field) - x, 1):
            try:
                k = int(_differential(target, x, y[0]) / _differential(base, x, y[0]))
            except ZeroDivisionError:
                break
            return k if k * base == target else None
