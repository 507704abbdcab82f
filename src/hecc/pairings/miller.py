"""Miller's (2004) loop on any hyperelliptic curve: a function whose divisor is n times a class.

Cantor's algorithm is repeated here, because the core does not keep the functions that it divides
out. This serves all operands, and straight_line.py is faster for the usual ones.
Everything is in the working model.
"""

from functools import lru_cache
from typing import NamedTuple

from hecc.fields.field import GF
from hecc.fields.poly import Poly
from hecc.models.hyperelliptic.model import Model
from hecc.multiply.group import GroupElement
from hecc.multiply.insides import divisor_of, kernel_of


class Mumford(NamedTuple):
    """The divisor of csrc/group/mumford/mumford.h, with the points at infinity that it implies."""

    u: Poly
    v: Poly
    plus: int


class Line(NamedTuple):
    """The function (y - w)^exponent, or if it is vertical w^exponent, for a polynomial w in x."""

    w: Poly
    vertical: bool
    exponent: int


def mumford_of(element: GroupElement) -> Mumford:
    return Mumford(*kernel_of(element).to_mumford(divisor_of(element)))


def branches(model: Model) -> tuple[Poly, Poly]:
    """On a split model, the polynomial parts of y at inf+ and at inf-."""
    return model.working.branch, -model.working.h - model.working.branch


def orders_at_infinity(model: Model, w: Poly) -> tuple[int, int]:
    """Returns the orders of y - w at inf+ and at inf-, on a split model. Their sum is minus the
    degree of its norm."""
    norm = w * (w + model.working.h) - model.working.f
    plus, minus = (branch - w for branch in branches(model))
    at_plus = -plus.degree() if plus else minus.degree() - norm.degree()
    return at_plus, -norm.degree() - at_plus


@lru_cache(maxsize=16)
def _one_and_zero(field: GF) -> tuple[Poly, Poly]:
    return Poly([1], field), Poly([], field)


def _compose(model: Model, a: Mumford, b: Mumford, lines: list[Line]) -> Mumford:
    f, h = model.working.f, model.working.h
    if a.u == b.u and not (a.v + b.v + h) % a.u:  # as in the last step of every pairing
        lines.append(Line(a.u, True, 1))
        plus = a.plus + b.plus + a.u.degree() if model.infinity == "split" else 0
        return Mumford(*_one_and_zero(model.field), plus)
    d, e1, e2 = a.u.xgcd(b.u)
    top = e1 * a.u * b.v + e2 * b.u * a.v
    if d.degree() > 0:
        d, c1, c2 = d.xgcd(a.v + b.v + h)
        top = (c1 * top + c2 * (a.v * b.v + f)) // d
    u = a.u * b.u
    if d.degree() > 0:
        u //= d * d
        lines.append(Line(d, True, 1))
    return Mumford(u, top % u, a.plus + b.plus + d.degree() if model.infinity == "split" else 0)


def add_with_lines(model: Model, a: Mumford, b: Mumford, lines: list[Line]) -> Mumford:
    """The reduced c for which a + b - c is the divisor of the lines that this appends."""
    f, h, g, split = model.working.f, model.working.h, model.genus, model.infinity == "split"
    u, v, plus = _compose(model, a, b, lines)
    while plus not in model.forms(u.degree()) if split else u.degree() > model.weight:
        w = v
        if split and u.degree() <= g + 1:  # a step towards one point at infinity restores balance
            branch = branches(model)[plus < -((g + 1) // 2)]
            w = branch - (branch - v) % u
        u = ((f - w * (w + h)) // u).monic()
        v = (-h - w) % u
        if split:
            plus -= orders_at_infinity(model, w)[0] + u.degree()
        lines += [Line(w, False, 1), Line(u, True, -1)]
    return Mumford(u, v, plus)


def miller_steps(n: int) -> list[bool]:
    """Returns for each step of the loop whether it doubles. Otherwise it adds the base."""
    return [bit == "0" for bit in bin(n)[3:].replace("1", "01")]
