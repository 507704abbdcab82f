"""Random curves of each shape with some of their elements, as hecc.reference computes on them."""

import random
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import count, islice, product
from typing import Any, Protocol, TypeAlias, cast

from hecc._runtime.caching import cached_property
from hecc._runtime.primes import is_prime
from hecc.formulas._verifying.families import Polynomial, Values, working_model
from hecc.formulas._verifying.residues import Field, Residue, integers, ordinate
from hecc.models.hyperelliptic.shape import KINDS, Kind
from hecc.models.kummer.shape import KUMMER
from hecc.models.shape import Curve, Shape
from hecc.reference import BinaryField, EvenJacobian, Jacobian, PolynomialRing, PrimeField

Divisor: TypeAlias = Any
"""(u, v), or on a model of even degree (u, v, n)."""
Conditions = tuple[tuple[str, int], ...]

_TINY_PRIMES = {1: (5, 7, 11, 13), 2: (7, 5, 3), 3: (5, 3)}
_TINY_IN_HIGH_GENUS: tuple[tuple[int, ...], ...] = (3, 17), (0b111, 0b10011)  # primes and moduli
_TINY_KUMMER_PRIMES = (13, 17, 19)  # no smaller field has a fast surface
_TINY_MODULI = {
    1: (0b111, 0b1011, 0b10011, 0b100101),
    2: (0b111, 0b1011, 0b10011),
    3: (0b111, 0b1011),
}
_LARGE_PRIMES = (2**61 - 1, 2**128 - 159)  # only the second has a square root of -1
_LARGE_MODULI = (2**63 + 3, 2**127 + 3)
_CURVES_PER_TINY_FIELD = 4
_CURVES_PER_LARGE_FIELD = 6
_FRESH_FIELDS = (64, _LARGE_MODULI[0]), (128, _LARGE_MODULI[1])  # bits of p, and a modulus
_FRESH_FOR_MANY_POINTS = ((512, 2**521 + 2**32 + 1),)
_CURVES_FOR_MANY_POINTS = 3
_SEED_BITS = 1024
_PRIMES_DRAWN = 256  # a shape may need square roots that only one prime in eight has
_DRAWS = 100  # before a field is taken to have no smooth curve with the conditions
_MOST_PAIRS_TRIED = 2500  # to list a whole group
_SUMS_PER_CURVE = 100  # which stand for a group that is too large to list


class AnyJacobian(Protocol):
    """A Jacobian or an EvenJacobian of the reference."""

    ring: PolynomialRing
    f: tuple[int, ...]
    h: tuple[int, ...]
    zero: Divisor

    def add(self, first: Divisor, second: Divisor) -> Divisor: ...

    def neg(self, divisor: Divisor) -> Divisor: ...

    def mul(self, k: int, divisor: Divisor) -> Divisor: ...

    def __iter__(self) -> Iterator[Divisor]: ...


def weight(divisor: Divisor) -> int:
    return len(divisor[0]) - 1


def _is_even(shape: Shape) -> bool:
    return shape in KINDS and KINDS[shape].degree % 2 == 0


def summand_count(shape: Shape) -> int:
    """Returns how many random classes add up to a generic one."""
    return shape.weight // 2 + 1 if _is_even(shape) else shape.genus + (shape.genus > 1)


def point_count(shape: Shape) -> int:
    """Returns how many random points make the two operands of a trial."""
    return 2 * summand_count(shape) * (1 + _is_even(shape))


class Sample:
    """A curve of some shape, with the group of its working model."""

    def __init__(
        self, shape: Shape, group: AnyJacobian, array: Sequence[int], seed: int = 0
    ) -> None:
        self.shape, self.group, self.field = shape, group, cast(Field, group.ring.field)
        self.order, self.one = self.field.order, self.element(1)
        self.array = [*map(self.element, array)]
        """The curve's coefficients, as the core has them."""
        self.curve = Curve({name: self.array[i] for name, i in shape.coefficients.items()})
        self._rng = random.Random(seed or repr(array))
        self._affine: dict[Divisor, list[Residue] | None] = {}

    def element(self, value: int) -> Residue:
        return Residue(self.field, value)

    def stored(self, divisor: Divisor) -> list[Residue]:
        """(x, y) for the weight 1. Above it, u and then v, each from the highest degree down."""
        u, v = ([*map(self.element, part)] for part in divisor[:2])
        v += [self.element(0)] * (weight(divisor) - len(v))
        return [-u[0], v[0]] if self.shape.weight == 1 else [*u[-2::-1], *v[::-1]]

    def divisor_at(self, stored: Sequence[Residue]) -> Divisor:
        """Undoes `stored`, on an inert model."""
        half, zero = len(stored) // 2, self.group.zero
        u, v = (integers(part[::-1]) for part in (stored[:half], stored[half:]))
        return (*u, 1), self.group.ring.add(v, ()), *zero[2:]

    def affine(self, divisor: Divisor) -> list[Residue] | None:
        """The shape's affine variables, or None if its maps do not reach the element."""
        if weight(divisor) < self.shape.weight:
            return None
        if divisor not in self._affine:
            self._affine[divisor] = self._mapped(divisor)
        return self._affine[divisor]

    def _mapped(self, divisor: Divisor) -> list[Residue] | None:
        if not self.shape.from_stored:
            return self.stored(divisor)
        try:
            values = self.shape.from_stored(self.stored(divisor), self.curve)
            return cast(list[Residue], [*values])
        except ZeroDivisionError:
            return None

    def _random_point(self) -> Divisor:
        group = self.group
        while True:
            linear = (self._rng.randrange(self.order), 1)
            f, h = (self.element(sum(group.ring.mod(part, linear))) for part in (group.f, group.h))
            if y := ordinate(f, h):
                return linear, (int(-h - y if self._rng.getrandbits(1) else y),)

    def _class_of(self, points: Sequence[Divisor]) -> Divisor:
        """Returns a class from two points. A model of odd degree needs only the first."""
        if not _is_even(self.shape):
            return points[0]
        return self.group.add((*points[0], 0), (*points[1], self.group.zero[2]))

    def _random_class(self) -> Divisor:
        return self._class_of([self._random_point() for _ in range(1 + _is_even(self.shape))])

    @cached_property
    def points(self) -> list[Divisor]:
        """Returns two random points. The field must be large."""
        return [self._random_point(), self._random_point()]

    @cached_property
    def generic(self) -> list[Divisor]:
        """Returns two random elements over a large field. Each has more points than the genus, so u
        need not split."""
        group, summands = self.group, summand_count(self.shape)
        return [reduce(group.add, [self._random_class() for _ in range(summands)]) for _ in "PQ"]

    @cached_property
    def elements(self) -> list[Divisor]:
        """Returns elements over a tiny field. In genus 1 these are all, and above it they may be a
        selection."""
        group, ring = self.group, self.group.ring
        if self.order ** (2 * self.shape.weight) <= _MOST_PAIRS_TRIED:
            return list(group)
        pairs = (((x, 1), ring.add((y,), ())) for x, y in product(range(self.order), repeat=2))
        points = [
            (u, v)
            for u, v in pairs
            if not ring.mod(ring.sub(group.f, ring.mul(v, ring.add(v, group.h))), u)
        ]
        found = [
            group.zero,
            *map(self._class_of, zip(points, points[1:] + points[:1], strict=True)),
        ]
        for _ in range(_SUMS_PER_CURVE):
            found.append(group.add(*self._rng.choices(found, k=2)))
        return [*dict.fromkeys(found)]


def _is_smooth(group: AnyJacobian) -> bool:
    ring, f, h = group.ring, group.f, group.h
    p = 2 if isinstance(ring.field, BinaryField) else ring.field.order
    df, dh = (
        ring.add(tuple(ring.field.mul(c, i % p) for i, c in enumerate(g))[1:], ()) for g in (f, h)
    )
    if p != 2:
        return ring.xgcd(f, df)[0] == (1,)
    return bool(h) and ring.xgcd(h, ring.add(ring.mul(ring.mul(dh, dh), f), ring.mul(df, df)))[
        0
    ] == (1,)


def _even_group(kind: Kind, f: Polynomial, h: Polynomial, values: Values) -> EvenJacobian | None:
    """Returns None unless the points at infinity are of that kind. It sets the branch's values."""
    top, half = f[kind.degree], h[kind.genus + 1]
    field = top.field
    if not (half if kind.is_binary else top):
        return None
    if field.order <= _MOST_PAIRS_TRIED:
        slopes = [y for i in range(field.order) if (y := Residue(field, i)) * (y + half) == top]
    else:
        slopes = [] if (root := ordinate(top, half)) is None else [root, -half - root]
    if kind.form == ("inert" if slopes else "split"):
        return None
    group = EvenJacobian(field, integers(f), integers(h), min(integers(slopes), default=None))
    for i in range(kind.genus + 2 if kind.form == "split" else 0):
        values[f"b{i}"] = Residue(field, sum(group.branches[1][i : i + 1]))
    return group


def _group_with(shape: Shape, values: Values, one: Residue) -> AnyJacobian | None:
    if not (equation := working_model(shape, values, one)):
        return None
    if _is_even(shape):
        return _even_group(KINDS[shape], *equation, values)
    return Jacobian(one.field, *map(integers, equation))


def samples_over(
    field: Field, shape: Shape, assumes: Conditions, seed: int = 0
) -> Iterator[Sample]:
    """Smooth curves with the assumed coefficients. They are the same for the same seed."""
    rng, one, failures = random.Random(seed or field.order), Residue(field, 1), 0
    while failures < _DRAWS:
        failures += 1
        values = {name: Residue(field, rng.randrange(field.order)) for name in shape.coefficients}
        values |= {name: one * value for name, value in assumes}
        group = _group_with(shape, values, one)
        if group and all(values[name] == one * n for name, n in assumes) and _is_smooth(group):
            array, failures = [0] * shape.coefficient_count, 0
            for name, place in shape.coefficients.items():
                array[place] = int(values[name])
            yield Sample(shape, group, array, seed and rng.getrandbits(_SEED_BITS))


@lru_cache(maxsize=64)
def tiny_samples(shape: Shape, assumes: Conditions) -> list[Sample]:
    is_kummer = (shape.rootless or shape) is KUMMER
    primes, moduli = _TINY_IN_HIGH_GENUS
    fields: list[Field] = [*map(BinaryField, _TINY_MODULI.get(shape.weight, moduli))]
    if not shape.binary:
        primes = _TINY_KUMMER_PRIMES if is_kummer else _TINY_PRIMES.get(shape.weight, primes)
        fields = [*map(PrimeField, primes)]
    found = (samples_over(field, shape, assumes) for field in fields)
    return [sample for samples in found for sample in islice(samples, _CURVES_PER_TINY_FIELD)]


@lru_cache(maxsize=64)
def large_samples(shape: Shape, assumes: Conditions) -> list[Sample]:
    """Returns curves over large fields. There is none if every curve with the conditions is
    singular."""
    fields = map(BinaryField, _LARGE_MODULI) if shape.binary else map(PrimeField, _LARGE_PRIMES)
    found = (samples_over(field, shape, assumes) for field in fields)
    return [sample for samples in found for sample in islice(samples, _CURVES_PER_LARGE_FIELD)]


def _random_prime(bits: int, rng: random.Random) -> int:
    candidates = (rng.randrange(2 ** (bits - 1) + 1, 2**bits, 2) for _ in count())
    return next(filter(is_prime, candidates))


def fresh_samples(shape: Shape, assumes: Conditions) -> Iterator[Sample]:
    """Yields curves over large fields that no formula can have been made to fit.

    Each has its own random prime. Call this only if `large_samples` has found a curve.
    """
    rng, has_many = random.SystemRandom(), point_count(shape) > 8  # which lose more of the bits
    curves = _CURVES_FOR_MANY_POINTS if has_many else _CURVES_PER_LARGE_FIELD
    for bits, modulus in _FRESH_FOR_MANY_POINTS if has_many else _FRESH_FIELDS:
        fields = (
            BinaryField(modulus) if shape.binary else PrimeField(_random_prime(bits, rng))
            for _ in range(_PRIMES_DRAWN)
        )
        found = (samples_over(F, shape, assumes, rng.getrandbits(_SEED_BITS)) for F in fields)
        yield from islice(filter(None, (next(some, None) for some in found)), curves)
