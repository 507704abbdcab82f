"""The Weil and the Tate pairing, in any genus, characteristic and model.

A function has no value at its zeros and poles. Its leading coefficient in a fixed local parameter
stands in for the value there, as in the tame symbol (Howe 1996). So the supports may meet.
"""

import math
import random
from collections.abc import Sequence
from typing import TYPE_CHECKING

from hecc._runtime.checks import shown
from hecc._runtime.jobs import Job
from hecc.fields.factor import factor
from hecc.fields.field import FieldElement
from hecc.fields.poly import Poly
from hecc.models.hyperelliptic.model import Model
from hecc.multiply.group import GroupElement
from hecc.multiply.insides import model_of
from hecc.pairings.miller import Line, Mumford, add_with_lines, branches, miller_steps, mumford_of

if TYPE_CHECKING:
    from hecc.pairings.straight_line import UsualSteps

FEWEST_STEPS = 16  # times the genus
SMALLEST_FIELD = 2**8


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


def _usual_steps(
    model: Model, steps: Sequence[bool], a: Mumford, b: Mumford
) -> "UsualSteps | None":
    """Returns None where preparing them would not pay."""
    pays = len(steps) >= FEWEST_STEPS * model.genus and model.field.order() >= SMALLEST_FIELD
    if not (pays and model.working.shape and b.u.degree() and a.u.degree() == model.weight):
        return None
    from hecc.pairings.straight_line import UsualSteps  # slow to load

    return usual if (usual := UsualSteps(model, steps, a, b)).takes(a) else None


def _miller_value(element: GroupElement, n: int, a: Mumford, b: Mumford, job: Job) -> FieldElement:
    """Returns the value at b of one function whose divisor is n times the element's pair a."""
    model = model_of(element)
    steps = miller_steps(n)
    usual, check_pace = (
        _usual_steps(model, steps, a, b),
        job.pace("computing a pairing", len(steps)),
    )
    if not usual and n * element:  # otherwise the loop is as quick to tell
        raise _not_torsion(element, n)
    place, multiple, value = 0, a, model.field(1)
    while place < len(steps):
        if usual and usual.takes(multiple):
            if found := usual.run(place, multiple):
                end, multiple, factor = found
                place, value = (
                    end,
                    factor * (value if value == 1 else value**2 ** sum(steps[place:end])),
                )
            else:
                usual = None
        if place < len(steps):
            check_pace(place)
            job.progress("Computing a pairing", place / len(steps))
            lines: list[Line] = []
            multiple = add_with_lines(model, multiple, multiple if steps[place] else a, lines)
            factors = (_value(model, line, b) ** line.exponent for line in lines)
            place, value = place + 1, math.prod(factors, start=value ** (1 + steps[place]))
    if multiple.u.degree() or multiple.plus:
        raise _not_torsion(element, n)
    return value


def _argument(element: GroupElement) -> Mumford:
    """Returns a pair of its class. All stored pairs of pencils share a point, so this takes another
    one there."""
    if not (model := model_of(element)).has_pencils:
        return mumford_of(element)
    shift = element.parent().random_element(random.Random(0))
    return add_with_lines(model, mumford_of(element - shift), mumford_of(shift), [])


def _not_torsion(element: GroupElement, n: int) -> ValueError:
    return ValueError(
        f"{shown(element)} is not n-torsion: {shown(n)} times that element is not zero"
    )


def _overlap(a: Mumford, b: Mumford) -> int:
    """Modulo 2, the sum over all points of the product of their multiplicities in a and in b."""
    total = sum(
        prime.degree() * _without(a.u, prime)[1] * _without(b.u, prime)[1]
        for prime, _ in factor(a.u.gcd(b.u).gcd(a.v - b.v))
    )
    # This covers one point at infinity, where plus is 0, and an inert model, where deg u is even.
    return total + a.plus * b.plus + (a.u.degree() + a.plus) * (b.u.degree() + b.plus)


def weil_pairing(first: GroupElement, second: GroupElement, n: int, job: Job) -> FieldElement:
    """Raises ValueError unless n > 0 kills both elements."""
    a, b = mumford_of(first), _argument(second)
    value = _miller_value(first, n, a, b, job) / _miller_value(second, n, b, a, job)
    return -value if n % 2 and _overlap(a, b) % 2 else value


def tate_pairings(
    first: GroupElement, seconds: Sequence[GroupElement], n: int, job: Job
) -> list[FieldElement]:
    """The reduced pairing with each of the seconds. n > 0 kills the first, and divides q - 1."""
    a, exponent = mumford_of(first), (model_of(first).field.order() - 1) // n
    return [_miller_value(first, n, a, _argument(second), job) ** exponent for second in seconds]
