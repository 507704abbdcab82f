"""Chains of Richelot's isogenies (1837) between Jacobians, on their usual classes.

A curve is y^2 = f, with seven coefficients. A class is (u0, u1, v0, v1), for a monic u of degree 2.
A formula fails on any other class, and at a step that does not lead to a Jacobian.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from hecc.compiler.elements import Point
from hecc.compiler.polynomials import Polynomial, quotient_modulo
from hecc.fields.field import FieldElement
from hecc.maps.schedule import schedule
from hecc.models.hyperelliptic.law import Equation, Pair, affine_sum
from hecc.multiply.tapes import Registers, Tape, routine

Values = Sequence[FieldElement]
_CLASS, _CURVE, _QUADRATICS = 4, 7, 12
_IMAGE_OVER_DOUBLING = 3
_X = Polynomial([0, 1])


def _pair(D: Point) -> Pair:
    return Pair(Polynomial([D[0], D[1], 1]), Polynomial(D[2:]))


def _bracket(G: Polynomial, H: Polynomial) -> Polynomial:
    """Returns G' H - G H'."""
    minor = G[2] * H[0] - G[0] * H[2]
    return Polynomial([G[1] * H[0] - G[0] * H[1], 2 * minor, G[2] * H[1] - G[1] * H[2]])


def _constants(G: Sequence[Polynomial], L: Sequence[Polynomial]) -> Point:
    return [c for quadratic in (*G[:2], *L[:2]) for c in quadratic.padded(3)]


@routine(_CLASS, _CURVE)
def richelot_double(D: Point, f: Point) -> Point:
    u, v = affine_sum(Equation(Polynomial(f), Polynomial(), is_binary=False), _pair(D))
    return *u.padded(2), *v.padded(2)


@routine(2 * _CLASS, _CURVE, tested=1)
def richelot_codomain(kernel: Point, f: Point) -> Point:
    """From two classes of order 2, it gives the codomain, and the quadratics of `richelot_image`
    for the map and for its dual. It fails if the classes are not isotropic."""
    first, second = _pair(kernel[:_CLASS]).u, _pair(kernel[_CLASS:]).u
    G = first, second, Polynomial(f) // (first * second)
    L = [_bracket(G[j], G[k]) for j, k in ((1, 2), (2, 0), (0, 1))]
    determinant = -sum(a[0] * b[2] for a, b in zip(G, L, strict=True))
    dual = L[0] * (1 / determinant), L[1], L[2]
    halves = [
        Polynomial(c / 2 for c in _bracket(dual[j], dual[k]).padded(3)) for j, k in ((1, 2), (2, 0))
    ]
    resultant = L[2][1] ** 2 - 4 * L[2][0] * L[2][2]
    g = dual[0] * dual[1] * dual[2]
    return *g.padded(_CURVE), *_constants(G, L), *_constants(dual, halves), resultant


@routine(_CLASS, _QUADRATICS, _CURVE)
def richelot_image(D: Point, quadratics: Point, g: Point) -> Point:
    """It needs no root of u. The images of both points lie above the zeros of one quartic."""
    (u, v), (G0, G1, L0, L1) = _pair(D), (Polynomial(quadratics[i : i + 3]) for i in (0, 3, 6, 9))
    a, b = G0 % u, G1 % u
    A, B = (L0 * a[i] + L1 * b[i] for i in (0, 1))
    norm = A * (A - B * u[1]) + B * B * u[0]
    quartic = norm.monic(4, 1 / norm[4])
    c = quotient_modulo(a, v, u)
    e = c * _X % u
    root = quotient_modulo(A, B, quartic)
    w = L0 * (Polynomial([e[0], -c[0]]) - Polynomial([e[1], -c[1]]) * root) % quartic
    rest = (Polynomial(g) - w * w) // quartic
    image = rest.monic(2, 1 / rest[2])
    return *image.padded(2), *(-w % image).padded(2)


class _Tapes(NamedTuple):
    making: Tape
    codomains: list[int]
    """The place in `making` at which each step gets its codomain."""
    curves: list[int]
    """The register of each curve. The quadratics of the step that leads there follow it."""


_DOMAIN = 2 * _CLASS


@lru_cache(maxsize=8)
def _tapes(length: int) -> _Tapes:
    tape, stack, spare = Tape(_DOMAIN + _CURVE), [0], list[int]()
    codomains, curves = list[int](), [_DOMAIN]
    for move in schedule(length, 1, _IMAGE_OVER_DOUBLING):
        top, curve = stack[-1], curves[-1]
        if move:
            stack.append(spare.pop() if spare else tape.take(2 * _CLASS))
            for i, half in product(range(move), (0, _CLASS)):
                tape.call(
                    richelot_double, stack[-1] + half, (stack[-1] if i else top) + half, curve
                )
            continue
        codomains.append(len(tape))
        curves.append(codomain := tape.take(_CURVE + 2 * _QUADRATICS))
        tape.call(richelot_codomain, codomain, top, curve)
        spare.append(stack.pop())
        for pair, half in product(stack, (0, _CLASS)):
            tape.call(richelot_image, pair + half, pair + half, codomain + _CURVE, codomain)
    return _Tapes(tape, codomains, curves)


class RichelotChain:
    """The first steps of the chain whose kernel has two generators of the order 2^n.

    It stops before the first step at which a formula fails, so its `length` may be 0.
    """

    def __init__(self, f: Values, first: Values, second: Values, n: int) -> None:
        making, codomains, self._curves = _tapes(n)
        self._registers = Registers(f[0].parent(), making.size)
        self._registers.write(0, [*first, *second, *f])
        self.length = bisect_left(codomains, self._registers.run(making))
        self._mappings = {way: Tape(making.size) for way in (1, -1)}
        for way, tape in self._mappings.items():
            for i, step in enumerate(range(self.length)[::way]):
                quadratics = self._curves[step + 1] + _CURVE + _QUADRATICS * (way < 0)
                places = ~i % 2 * _CLASS, i % 2 * _CLASS  # a step that fails keeps its operand
                tape.call(richelot_image, *places, quadratics, self._curves[step + (way > 0)])

    def curve(self, steps: int) -> Values:
        """Returns the f that so many steps lead to."""
        return self._registers.read(self._curves[steps], _CURVE)

    def kernel(self, step: int) -> tuple[Values, Values]:
        """Returns the two quadratics of a step, which are the u of its kernel."""
        values = self._registers.read(self._curves[step + 1] + _CURVE, 6)
        return values[:3], values[3:]

    def mapped(self, D: Values, done: int, way: int) -> tuple[int, Values]:
        """Maps a class on, after so many steps of the chain, or with the way -1 of its dual.
        Returns how many steps it has then passed, and its image."""
        registers = self._registers.copy()
        registers.write(done % 2 * _CLASS, D)
        done = registers.run(self._mappings[way], done)
        return done, registers.read(done % 2 * _CLASS, _CLASS)
