"""The levels of a packed program as csrc/lanes/programs.h has them, with their carries proved."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from hecc.compiler.lanes.packed_field import LARGEST_LIMB, PackedField

LANES = 8
MOST_LEVELS, MOST_FRESH = 6, 4  # as in csrc/lanes/programs.h
SECOND, FIRST = 0, 1  # the sources of terms; those of the levels follow
HEAVIEST_RESULT = 2  # in products; a ladder's results are single ones


class UnfitError(Exception):
    """The formula has no packed program."""


class LaneSum(NamedTuple):
    """What one lane adds up: values by their source and lane, each with a factor."""

    factors: Mapping[tuple[int, int], int] = {}
    constant: int = 0


Side = Sequence[LaneSum]


class Term(NamedTuple):
    order: list[int]
    factors: list[int]
    lanes: int
    source: int


class PackedSum(NamedTuple):
    is_in_place: bool = False
    needs_carry: bool = False
    fresh: int = 0
    terms: Sequence[Term] = ()
    offset: Sequence[Sequence[int]] = ()
    """The limbs of the constant of each lane."""

    @property
    def is_whole(self) -> bool:
        return {term.lanes for term in self.terms[: self.fresh]} == {2**LANES - 1}

    @property
    def has_factors(self) -> bool:
        return any(max(term.factors) > 1 for term in self.terms)


class Level(NamedTuple):
    sums: Sequence[PackedSum]
    """One for a square, or for a level that only adds."""
    multiplies: bool = True
    carries_first: bool = False
    is_paired: bool = False
    is_kept: bool = False
    multiple: Sequence[int] = ()


class _Size(NamedTuple):
    """The bounds of a value: of each limb, and of the whole in units of that of a product."""

    limb: int
    weight: int


class _Source(NamedTuple):
    limb: int
    multiple: list[int]
    """A negative term is this multiple of p, less the value."""
    term: _Size
    """The bounds of a term of either sign."""


def _paired(total: LaneSum, fresh: int) -> LaneSum | None:
    """Reads the sums and differences of neighbouring lanes, which halve a Hadamard transform."""
    factors = {place: factor for place, factor in total.factors.items() if place[0] != fresh}
    for lane in range(0, LANES, 2):
        even, odd = (total.factors.get((fresh, i), 0) for i in (lane, lane + 1))
        if abs(even) != abs(odd):
            return None
        if even:
            factors[fresh, lane + (even != odd)] = even
    return total._replace(factors=factors)


def _terms(side: Side, source: int) -> list[Term]:
    picks = [
        [
            (lane + LANES * (factor < 0), abs(factor))
            for (own, lane), factor in total.factors.items()
            if own == source
        ]
        for total in side
    ]
    return [
        Term(
            [order for order, _ in row],
            [factor for _, factor in row],
            sum(1 << lane for lane, (_, factor) in enumerate(row) if factor),
            source,
        )
        for row in zip_longest(*picks, fillvalue=(0, 0))
    ]


@lru_cache(maxsize=64)
def _source(field: PackedField, is_carried: bool, weight: int) -> _Source:
    limb = field.carried_limb if is_carried else field.raw_limb
    multiple = field.multiple_above(limb, weight)
    return _Source(limb, multiple, _Size(max(limb, *multiple), weight))


class _Encoder:
    def __init__(self, field: PackedField, state_weight: int) -> None:
        self.field, self._state_weight, self.carried = field, state_weight, set[int]()
        self._sources = [self._described(source) for source in range(FIRST + MOST_LEVELS)]

    def _described(self, source: int) -> _Source:
        is_carried = source == SECOND or source in self.carried
        return _source(self.field, is_carried, self._state_weight if source == FIRST else 1)

    def carry(self, sources: Iterable[int]) -> None:
        for source in sources:
            self.carried.add(source)
            self._sources[source] = self._described(source)

    def size_of(self, total: LaneSum) -> _Size:
        limb, weight = bool(total.constant) << self.field.radix, int(bool(total.constant))
        for (source, _), factor in total.factors.items():
            size = self._sources[source].term
            limb, weight = limb + abs(factor) * size.limb, weight + abs(factor) * size.weight
        return _Size(limb, weight)

    def level(self, sides: Sequence[Side], fresh: int, is_kept: bool) -> Level:
        """`fresh` is the source that the level begins with."""
        for sums_of_lane in zip(*sides, strict=True):
            first, *second = (self.size_of(total).weight for total in sums_of_lane)
            if not (self.field.has_room(first, *second) if second else first <= HEAVIEST_RESULT):
                raise UnfitError
        multiplies, sides = len(sides) == 2, sides[:1] if sides[0] == sides[-1] else sides
        paired = [[_paired(total, fresh) for total in side] for side in sides]
        reads_many = any(
            sum(source == fresh for source, _ in total.factors) > 2 for s in sides for total in s
        )
        is_paired = reads_many and not any(None in side for side in paired)
        sums = [
            self._packed([*filter(None, other)] if is_paired else side, fresh, is_paired)._replace(
                needs_carry=not multiplies or any(map(self._needs_carry, side))
            )
            for side, other in zip(sides, paired, strict=True)
        ]
        carries = fresh in self.carried
        return Level(sums, multiplies, carries, is_paired, is_kept, self._sources[fresh].multiple)

    def _needs_carry(self, total: LaneSum) -> bool:
        if not total.factors:
            return False
        if [*total.factors.values()] == [1] and not total.constant:
            ((source, _),) = total.factors
            return self._sources[source].limb > self.field.factor_limb
        return not self.field.wrap or self.size_of(total).limb > self.field.factor_limb

    def _packed(self, side: Side, fresh: int, is_paired: bool) -> PackedSum:
        """A ladder may exchange the halves of the first pack, which only a term can do."""
        by_source = [_terms(side, source) for source in range(fresh, -1, -1)]
        if len(by_source[0]) > MOST_FRESH:
            raise UnfitError
        in_place = (
            {place: n for place, n in total.factors.items() if place[0] == fresh} == {(fresh, i): 1}
            for i, total in enumerate(side)
            if total != LaneSum()
        )
        return PackedSum(
            is_in_place=fresh != FIRST and not is_paired and all(in_place),
            fresh=len(by_source[0]),
            terms=[term for some in by_source for term in some],
            offset=[self._offset(total, fresh) for total in side],
        )

    def _offset(self, total: LaneSum, fresh: int) -> list[int]:
        """Returns the constant, plus multiples of p for the negative terms that are not fresh."""
        limbs = self.field.split(total.constant * self.field.R % self.field.p)
        for (source, _), factor in total.factors.items():
            if source != fresh and factor < 0:
                multiple = self._sources[source].multiple
                limbs = [a - factor * b for a, b in zip(limbs, multiple, strict=True)]
        return limbs


def levels_of(
    layers: Sequence[Sequence[Side]], field: PackedField, state_weight: int
) -> list[Level]:
    """Each layer has the two sides of its products, or one side if it only adds. A source is
    carried only if a sum of its raw limbs could overflow."""
    encoder, kept = _Encoder(field, state_weight), set()
    encoder.carry(range(FIRST, FIRST + len(layers) * field.is_carried_first))
    for fresh, sides in enumerate(layers, FIRST):
        for total in (total for side in sides for total in side if total.factors):
            sources = {source for source, _ in total.factors}
            kept |= sources - {fresh}
            if encoder.size_of(total).limb > LARGEST_LIMB:
                encoder.carry(sources)
                if encoder.size_of(total).limb > LARGEST_LIMB:
                    raise UnfitError
    return [encoder.level(sides, i, i in kept) for i, sides in enumerate(layers, FIRST)]
