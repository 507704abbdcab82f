"""The usual steps of Miller's loop, as routines that run in C.

They do what miller.py does to classes of full weight. The function is gathered as two polynomials
modulo the u of its argument, so that only one norm is needed at the end.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hecc.compiler.elements import Point
from hecc.compiler.polynomials import Polynomial, is_number, quotient_modulo
from hecc.fields.field import FieldElement
from hecc.fields.poly import Poly
from hecc.models.hyperelliptic.model import Model
from hecc.multiply.tapes import Registers, Routine, Tape
from hecc.pairings.miller import Mumford


class _Outline(NamedTuple):
    """All that a routine depends on."""

    genus: int
    infinity: str
    weight: int
    curve: tuple[int | None, ...]
    """The coefficients of f, h and the branch at inf+ that are 0 or 1."""
    argument: int
    """The degree of the argument's u."""

    @property
    def plus(self) -> int:
        return -((self.genus + 1) // 2) if self.infinity == "split" else 0

    @property
    def sizes(self) -> tuple[int, int, int]:
        """Of the state, of the base with the argument, and of the curve."""
        both = 2 * (self.weight + self.argument)
        return both + 2, both, len(self.curve)


def _step(outline: _Outline, doubles: bool, state: Point, given: Point, curve: Point) -> Point:
    """The state is u, v, a numerator, a denominator, and two leading coefficients at infinity."""
    g, n, d = outline.genus, outline.weight, outline.argument
    known = [c if k is None else k for c, k in zip(curve, outline.curve, strict=True)]
    parts = known[: -2 * g - 4], known[-2 * g - 4 : -g - 2], known[-g - 2 :]
    f, h, branch = map(Polynomial, parts)
    u, v = Polynomial([*state[:n], 1]), Polynomial(state[n : 2 * n])
    at, y = Polynomial([*given[2 * n : -d], 1]), Polynomial(given[-d:])
    above, below = Polynomial(state[2 * n : 2 * n + d]), Polynomial(state[2 * n + d : -2])
    at_plus, of_norm = state[-2:]

    def norm(w: Polynomial) -> Polynomial:
        return w * (w + h) - f

    if doubles:
        above, below, other = above * above % at, below * below % at, u
        at_plus, of_norm = at_plus**2, of_norm**2
        slope = quotient_modulo(-(norm(v) // u), v + v + h, u)
    else:
        other = Polynomial([*given[:n], 1])
        slope = quotient_modulo(Polynomial(given[n : 2 * n]) - v, u, other)
    u, v, plus = u * other, v + u * slope, 2 * outline.plus
    while u.degree > n:
        w, top, degree = v, v.degree, max(len(parts[0]) - 1, 2 * v.degree)
        if outline.infinity == "split" and u.degree == g + 1:  # a step towards inf-
            opposite = -h - branch
            w, top, degree = opposite - (opposite - v) % u, g + 1, 2 * g + 1
        cofactor, degree = norm(w).below(degree + 1) // u, degree - u.degree
        lead = cofactor[degree]
        u = cofactor.monic(degree, 1 if is_number(lead, 1) else 1 / lead)
        v = (-h - w) % u
        above, below = above * ((y - w) % at) % at, below * (u % at) % at
        if outline.infinity != "ramified":
            of_norm *= lead
        if outline.infinity == "split" or (outline.infinity == "ramified" and top > g):
            at_plus *= (branch - w)[top]
        plus += (top - u.degree) * (outline.infinity == "split")
    assert plus == outline.plus
    function = *above.padded(d), *below.padded(d)
    return [*u.padded(n), *v.padded(n), *function, at_plus, of_norm, *function * (d == 1)]


@lru_cache(maxsize=64)
def _routine(outline: _Outline, doubles: bool) -> Routine:
    def step(state: Point, given: Point, curve: Point) -> Point:
        return _step(outline, doubles, state, given, curve)

    return Routine(step, outline.sizes, 2 * (outline.argument == 1))


@lru_cache(maxsize=8)
def _tape(outline: _Outline, steps: tuple[bool, ...]) -> Tape:
    """Two states take turns, so that a step which fails leaves the one before it."""
    state, given, curve = outline.sizes
    tape = Tape(2 * state + given + curve)
    routines = {doubles: _routine(outline, doubles) for doubles in set(steps)}
    for i, doubles in enumerate(steps):
        tape.call(routines[doubles], ~i % 2 * state, i % 2 * state, 2 * state, 2 * state + given)
    return tape


def _padded(a: Poly, length: int) -> list[FieldElement]:
    return [a[i] for i in range(length)]


@lru_cache(maxsize=16)
def _curve_of(model: Model) -> tuple[list[FieldElement], tuple[int | None, ...]]:
    working, g = model.working, model.genus
    curve = _padded(working.f, 2 * g + 3 - (model.infinity == "ramified"))
    curve += _padded(working.h, g + 2) + _padded(working.branch, g + 2)
    return curve, tuple(int(c) if int(c) < 2 else None for c in curve)


class UsualSteps:
    """Runs parts of one loop, on a base of full weight. Each step says whether it doubles."""

    def __init__(
        self, model: Model, steps: Sequence[bool], base: Mumford, argument: Mumford
    ) -> None:
        (curve, known), d = _curve_of(model), argument.u.degree()
        self._outline = outline = _Outline(model.genus, model.infinity, model.weight, known, d)
        self._tape, self._argument = _tape(outline, tuple(steps)), argument
        self._registers = Registers(model.field, self._tape.size)
        given = [*self._elements(base, model.weight), *self._elements(argument, d)]
        self._registers.write(2 * outline.sizes[0], given + curve)

    @staticmethod
    def _elements(pair: Mumford, weight: int) -> list[FieldElement]:
        return _padded(pair.u, weight) + _padded(pair.v, weight)

    def takes(self, pair: Mumford) -> bool:
        return (pair.u.degree(), pair.plus) == (self._outline.weight, self._outline.plus)

    def run(self, start: int, multiple: Mumford) -> tuple[int, Mumford, FieldElement] | None:
        """Returns where the steps stop being usual, the multiple there, and their value from 1.

        It returns None if one of their functions has a zero or a pole at the argument.
        """
        n, d, size = self._outline.weight, self._outline.argument, self._outline.sizes[0]
        one, b = self._registers.field(1), self._argument
        unit = [one, *(one - one for _ in range(d - 1))]
        self._registers.write(start % 2 * size, self._elements(multiple, n) + 2 * unit + [one] * 2)
        end = self._registers.run(self._tape, start)
        *state, at_plus, of_norm = self._registers.read(end % 2 * size, size)
        parts = state[-2 * d : -d], state[-d:]
        above, below = (b.u.resultant(Poly(part)) if d > 1 else part[0] for part in parts)
        if not (above and below and at_plus):
            return None
        match self._outline.infinity:
            case "ramified":
                below *= at_plus**d
            case "inert":
                below *= of_norm ** (d // 2)
            case _:
                below *= at_plus ** (-d - 2 * b.plus) * of_norm ** (d + b.plus)
        pair = Mumford(Poly([*state[:n], 1]), Poly(state[n : 2 * n]), self._outline.plus)
        return end, pair, above / below
