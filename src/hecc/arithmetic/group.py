"""What elliptic curves and Jacobians, and their elements, have in common."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Generic, Self, SupportsIndex, TypeVar, Unpack, cast

from hecc._checks import (
    MAX_SCALAR_BITS,
    is_zero,
    random_source,
    scalar,
    shown,
    wrong_type,
)
from hecc.arithmetic.batches import by_length, checked_terms, checked_threads, in_chunks, pieces
from hecc.arithmetic.engine import Engine
from hecc.arithmetic.fixed_base import DEFAULT_SIZE, FixedBase
from hecc.arithmetic.law import Law
from hecc.arithmetic.strategy import Choices, Strategy, with_choices
from hecc.fields.field import GF
from hecc.fields.poly import Poly
from hecc.shapes.mumford.encoding import decode, encode
from hecc.shapes.mumford.model import Model
from hecc.shapes.mumford.sampling import LARGEST_UNIFORM_GENUS, spread_summands, uniform_divisor

_SUM_BYTES = 2**24  # for the terms of one call of the core. Its buckets take about as much again.
_FREELY_PADDED_BITS = 1024  # up to here, sharing the doublings gains more than padding loses

E = TypeVar("E", bound="GroupElement", covariant=True)


def _without_signs(ks: list[int], Ds: Sequence[GroupElement]) -> tuple[list[int], list[bytes]]:
    """With each sign moved from the scalar to the divisor."""
    if min(ks) < 0:
        ks, Ds = [*map(abs, ks)], [D if k >= 0 else -D for k, D in zip(ks, Ds, strict=True)]
    return ks, [D._divisor for D in Ds]


class Group(Generic[E]):
    """The group of divisor classes of a curve."""

    __slots__ = ("_engine", "_law", "_model")
    _element_class: type[GroupElement]
    _law: Law
    # These are the law's. They stand here too, so that an addition looks up as little as it can.
    _model: Model
    _engine: Engine

    def _start(self, law: Law) -> None:
        self._law, self._model, self._engine = law, law.model, law.basic_engine

    def base_ring(self) -> GF:
        """The field."""
        return self._model.field

    def zero(self) -> E:
        return self._element(self._engine.zero)

    def random_element(self, rng: random.Random | None = None) -> E:
        """A random element, which is exactly uniform up to genus 6.

        Above that it is a sum of many small random divisors: well spread, and able to be any
        element, but not exactly uniform.
        """
        rng = random_source(rng)
        if self._model.genus <= LARGEST_UNIFORM_GENUS:
            return self._from_pair(*uniform_divisor(self._model, rng))
        summands = [self._from_pair(*summand) for summand in spread_summands(self._model, rng)]
        while len(summands) > 1:  # in a tree, most additions have small operands
            summands = [sum(summands[i : i + 2], self.zero()) for i in range(0, len(summands), 2)]
        return summands[0]

    def strategies(self) -> list[Strategy]:
        """Each method, in each coordinate system, with each reduction, on each back end."""
        return self._law.strategies()

    def msm(self, scalars: Iterable[SupportsIndex], elements: Iterable[E]) -> E:
        """The sum of each scalar times its element, much faster than term by term."""
        ks, Ds = self._terms(scalars, elements)
        total, law = self.zero(), self._law
        for piece in pieces(len(ks), _SUM_BYTES // (3 * self._engine.size + 256)):
            sizes, divisors = _without_signs(ks[piece], Ds[piece])
            for places in by_length(sizes, _FREELY_PADDED_BITS):
                terms = [sizes[i] for i in places], [divisors[i] for i in places]
                work = max(terms[0]).bit_length(), len(places)
                engine = law.lanes.engine_for_sum(*work) or law.way_for(*work).engine
                total += self._element(engine.msm(*terms))
        return total

    def mul_many(
        self,
        scalars: Iterable[SupportsIndex],
        elements: Iterable[E],
        threads: SupportsIndex | None = None,
        strategy: Strategy | None = None,
        **choices: Unpack[Choices],
    ) -> list[E]:
        """Each scalar times its element, faster than one by one, and by default on every core.

        The strategy and the keywords are those of an element's `mul`.
        """
        ks, Ds = self._terms(scalars, elements)
        count, chosen = checked_threads(threads), with_choices(strategy, **choices)
        work = chosen, max(map(int.bit_length, ks), default=0), len(ks)
        way = self._law.lanes.way_for(*work) or self._law.way_by(*work)
        multiply, products = partial(way.engine.multiply_many, recoding=way.recoding), list[E]()
        for piece in pieces(len(ks)):
            terms = _without_signs(ks[piece], Ds[piece])
            products += map(self._element, in_chunks(multiply, *terms, count))
        return products

    def from_bytes(self, data: bytes) -> E:
        """The element with that `to_bytes()`, in either form. ValueError for any other bytes."""
        return self._from_pair(*decode(self._model, data))

    def __contains__(self, element: object) -> bool:
        return isinstance(element, GroupElement) and element._group == self

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, type(self)) and self._model == other._model)

    def __hash__(self) -> int:
        return hash(self._model)

    def _terms(
        self, scalars: Iterable[SupportsIndex], elements: Iterable[E]
    ) -> tuple[list[int], list[E]]:
        ks, Ds = checked_terms(scalars, elements)
        for D in Ds:
            if type(D) is not self._element_class or D._group is not self:
                if not isinstance(D, GroupElement):
                    raise wrong_type("each of elements", "a point or a divisor", D)
                self._require_member(D)
        return ks, Ds

    def _element(self, data: bytes) -> E:
        element = object.__new__(self._element_class)
        element._group, element._divisor = self, data
        return cast(E, element)

    def _from_pair(self, u: Poly, v: Poly, plus: int = 0, engine: Engine | None = None) -> E:
        """(u, v) must be a valid pair in the user's model."""
        return self._element(
            (engine or self._engine).from_mumford(*self._model.working.from_user(u, v), plus)
        )

    def _require_member(self, element: GroupElement) -> None:
        if element._group != self:
            raise ValueError(
                f"elements must be in the same group; got {shown(self)} and {shown(element._group)}"
            )


class GroupElement:
    """An element of a group: add it, subtract it, negate it, or multiply it by any integer."""

    __slots__ = ("_divisor", "_group")
    __array_ufunc__ = None  # numpy's integers then leave k * D to this class
    _group: Group[GroupElement]
    _divisor: bytes

    def __init__(self, *_: object) -> None:
        raise TypeError("elements are made by their group, as in E(x, y) or J(u, v)")

    def parent(self) -> Group[Self]:
        """The group."""
        return cast("Group[Self]", self._group)

    def is_zero(self) -> bool:
        return not self

    def mul(
        self, k: SupportsIndex, strategy: Strategy | None = None, **choices: Unpack[Choices]
    ) -> Self:
        """k * self by a chosen strategy. Keywords are the fields of a Strategy, and override it."""
        chosen, k = with_choices(strategy, **choices), scalar(k, "a scalar")
        engine, recoding = self._group._law.way_by(chosen, k.bit_length())
        return self._sibling(engine.multiply(self._divisor, k, recoding))

    def precompute(
        self, size: SupportsIndex = DEFAULT_SIZE, *, bits: SupportsIndex | None = None
    ) -> FixedBase[Self]:
        """A table T of at most `size` elements, with which `k * T` is a faster `k * self`.

        It serves scalars of up to `bits` bits, by default those of the group. Longer ones gain
        nothing.
        """
        model = self._group._model
        if bits is None:
            bits = ((math.isqrt(model.field.order()) + 2) ** (2 * model.genus)).bit_length()
        return FixedBase(self, size, bits)

    def to_bytes(self, compressed: bool = True) -> bytes:
        """SEC 1 for an elliptic curve, and a format of hecc's own for other groups."""
        model, (u, v, plus) = self._group._model, self._group._engine.to_mumford(self._divisor)
        return encode(model, (*model.working.to_user(u, v), plus), bool(compressed))

    def __mul__(self, k: SupportsIndex) -> Self:
        if type(k) is not int or k.bit_length() > MAX_SCALAR_BITS:
            k = scalar(k, "a scalar")
        engine, recoding = self._group._law.way_for(k.bit_length())
        return self._sibling(engine.multiply(self._divisor, k, recoding))

    __rmul__ = __mul__

    def __add__(self, other: Self | int) -> Self:
        if not isinstance(other, GroupElement):
            return self if is_zero(other) else NotImplemented  # sum() starts at 0
        group = self._group
        if other._group is not group:
            group._require_member(other)
        return self._sibling(group._engine.add(self._divisor, other._divisor))

    __radd__ = __add__

    def __neg__(self) -> Self:
        return self._sibling(self._group._engine.negate(self._divisor))

    def __sub__(self, other: Self) -> Self:
        return self + -other if isinstance(other, GroupElement) else NotImplemented

    def __eq__(self, other: object) -> bool:
        """As in Sage, zero also equals the integer 0."""
        if not isinstance(other, GroupElement):
            return not self if is_zero(other) else NotImplemented
        return self._divisor == other._divisor and self._group == other._group

    def __hash__(self) -> int:
        return hash(int.from_bytes(self._divisor, "little"))

    def __bool__(self) -> bool:
        return self._divisor != self._group._engine.zero

    def _sibling(self, data: bytes) -> Self:
        element = object.__new__(type(self))
        element._group, element._divisor = self._group, data
        return element

    def _frobenius(self) -> Self:
        """The curve must have its coefficients in the prime field."""
        model, engine = self._group._model, self._group._engine
        if model.infinity == "split" and model.slopes[0].frobenius() != model.slopes[0]:
            u, v, plus = engine.to_mumford(engine.frobenius(self._divisor))  # inf+ and inf- swap
            return self._sibling(engine.from_mumford(u, v, -u.degree() - plus))
        return self._sibling(engine.frobenius(self._divisor))

    def _pair(self) -> tuple[Poly, Poly]:
        """The Mumford pair in the user's model."""
        group = self._group
        return group._model.working.to_user(*group._engine.to_mumford(self._divisor)[:2])


Group._element_class = GroupElement
