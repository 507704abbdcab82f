"""The Weil and the Tate pairing, in any genus, characteristic and model.

A function has no value at its zeros and poles. Its leading coefficient in a fixed local parameter
stands in for the value there, as in the tame symbol (Howe 1996). So the supports may meet.
"""

from collections.abc import Sequence

from hecc._runtime.jobs import Job
from hecc.fields.factor import factor
from hecc.fields.field import FieldElement
from hecc.fields.poly import Poly
from hecc.models.hyperelliptic.model import Model
from hecc.multiply.group import GroupElement
from hecc.multiply.insides import model_of
from hecc.pairings.miller import Line, Mumford, branches, miller_steps, mumford_of


def _norm(a: Poly, monic: Poly) -> FieldElement:
    """The product of the values of a at the roots of the other."""
    return monic.resultant(a) if monic.degree() else monic[0]


def _without(a: Poly, prime: Poly) -> tuple[Poly, int]:
    """What is left of a != 0, and how often the prime divides it."""
    times = 0
    while not a % prime:
        a, times = a // prime, times + 1
    return a, times


def _at_place(model: Model, line: Line, prime: Poly, v: Poly) -> FieldElement:
    """The norm of the leading coefficient. Its parameter is the prime, or y - v if it ramifies."""
    f, h, w = model.working.f, model.working.h, line.w
    is_ramified = not (2 * v + h) % prime
    if line.vertical:
        rest, times = _without(w, prime)
        if is_ramified:  # there (y - v)^2 begins as f - h v - v^2 does
            return _norm(rest, prime) / _norm((f - v * (v + h)) // prime, prime) ** times
        return _norm(rest, prime)
    if (v - w) % prime:
        return _norm(v - w, prime)
    if is_ramified:
        return model.field(1)
    return _norm(_without(f - w * (w + h), prime)[0], prime) / _norm(2 * v + h, prime)


def _at_infinity(model: Model, line: Line, b: Mumford) -> FieldElement:
    """Returns the value at the part of b at infinity. The parameter is 1/x, or on an odd-degree
    model x^g/y."""
    f, h, g, w = model.working.f, model.working.h, model.genus, line.w
    degree = b.u.degree()
    if model.infinity == "ramified":
        if not line.vertical and w.degree() <= g:
            return f.leading_coefficient() ** (g * degree)
        lead = w.leading_coefficient() if line.vertical else -w.leading_coefficient()
        return (f.leading_coefficient() ** w.degree() / lead) ** degree
    if line.vertical:
        return w.leading_coefficient() ** -degree
    of_norm = (w * (w + h) - f).leading_coefficient()
    if model.infinity == "inert":
        return of_norm ** -(degree // 2)
    plus, minus = (branch - w for branch in branches(model))
    at_plus = plus.leading_coefficient() if plus else of_norm / minus.leading_coefficient()
    return at_plus**b.plus * (of_norm / at_plus) ** (-degree - b.plus)


def _value(model: Model, line: Line, b: Mumford) -> FieldElement:
    value = _norm(line.w if line.vertical else b.v - line.w, b.u)
    if not value:
        value = model.field(1)
        for prime, times in factor(b.u):
            value *= _at_place(model, line, prime, b.v % prime) ** times
    return value * _at_infinity(model, line, b)


def _miller_values(
    model: Model, n: int, a: Mumford, bs: Sequence[Mumford], job: Job
) -> list[FieldElement]:
    """Returns the value at each b of one function with the divisor n a."""
    values = [model.field(1)] * len(bs)
    for lines in job.paced("computing a pairing", miller_steps(model, n, a), n.bit_length() - 1):
        for i, b in enumerate(bs):
            values[i] *= values[i]
            for line in lines:
                values[i] *= _value(model, line, b) ** line.exponent
    return values


def _overlap(a: Mumford, b: Mumford) -> int:
    """Modulo 2, the sum over all points of the product of their multiplicities in a and in b."""
    total = sum(
        prime.degree() * _without(a.u, prime)[1] * _without(b.u, prime)[1]
        for prime, _ in factor(a.u.gcd(b.u).gcd(a.v - b.v))
    )
    # This covers one point at infinity, where plus is 0, and an inert model, where deg u is even.
    return total + a.plus * b.plus + (a.u.degree() + a.plus) * (b.u.degree() + b.plus)


def weil_pairing(first: GroupElement, second: GroupElement, n: int, job: Job) -> FieldElement:
    """Returns the pairing of two elements that n > 0 kills."""
    model, a, b = model_of(first), mumford_of(first), mumford_of(second)
    value = _miller_values(model, n, a, [b], job)[0] / _miller_values(model, n, b, [a], job)[0]
    return -value if n * _overlap(a, b) % 2 else value


def tate_pairings(
    first: GroupElement, seconds: Sequence[GroupElement], n: int, job: Job
) -> list[FieldElement]:
    """The reduced pairing with each of the seconds. n > 0 kills the first, and divides q - 1."""
    model = model_of(first)
    values = _miller_values(model, n, mumford_of(first), [*map(mumford_of, seconds)], job)
    return [value ** ((model.field.order() - 1) // n) for value in values]
