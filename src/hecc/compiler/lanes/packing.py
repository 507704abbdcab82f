"""From a listing to a packed program: the products of one formula side by side in the lanes.

The products are sorted into levels, each as late as its users allow. Each factor is a short sum of
earlier products. A formula that does not have this form gets no program.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product, zip_longest
from typing import NamedTuple

from hecc._runtime.caching import cached_property
from hecc.compiler.bounds import REDUCED, UNIT, Bounds
from hecc.compiler.lanes.limbs import RADIX, limbs_of
from hecc.compiler.program import Program
from hecc.compiler.sums import Inversion, Listing, Machine, Product, Value, listing_of, signed
from hecc.fields.field import FieldElement

LANES = 8
MOST_LEVELS, MOST_FRESH = 6, 4  # as in csrc/lanes/programs.h
_MOST_TERMS = 6
_SPARE_BITS = 16
_SECOND, _FIRST = 0, 1  # the sources of terms; those of the levels follow
_WRAPPING = {2**127 - 1: (3, 43), 2**255 - 19: (5, 51)}  # their limbs and their radix


@dataclass(frozen=True)
class PackedField:
    """GF(p) with the values of one element across the lanes."""

    p: int

    @cached_property
    def limbs(self) -> int:
        usual = max(-(-(self.p.bit_length() + _SPARE_BITS) // RADIX), 3)
        return _WRAPPING.get(self.p, (usual, RADIX))[0]

    @cached_property
    def radix(self) -> int:
        return _WRAPPING.get(self.p, (0, RADIX))[1]

    @cached_property
    def R(self) -> int:
        return 1 if self.p in _WRAPPING else 1 << RADIX * self.limbs

    @property
    def largest_scale(self) -> int:
        """The largest factor of a sum. A limb of a sum is below 2^3 limbs of p_multiple, and must
        fit 63 bits."""
        return 1 << 59 - self.radix

    @property
    def largest_uncarried(self) -> int:
        """The most terms, times their scale, that a factor may have without a carry."""
        return 2**4 if self.radix == 43 else 0

    def split(self, n: int) -> list[int]:
        return limbs_of(n, self.limbs, self.radix)

    def has_room(self, a: int, b: int) -> bool:
        """Tells whether the product of two sums of so many terms stays below the p_multiple."""
        return self.p in _WRAPPING or a * b * (self.limbs + 1) ** 2 * self.p <= self.R

    def as_c(self) -> dict[str, object]:
        """The members of hecc_packed that belong to the field."""
        p_multiple = self.split((self.limbs + 1) * self.p)
        if self.p in _WRAPPING:  # limb by limb, as a sum there may go without a carry
            whole = (1 << self.radix * self.limbs) // self.p * self.p
            p_multiple = [2 * limb for limb in self.split(whole)]
        powers = (pow(2, RADIX * (i + 1 - self.limbs), self.p) for i in range(self.limbs - 1))
        return {
            "limbs": self.limbs,
            "radix": self.radix,
            "p": self.split(self.p),
            "p_inverse": pow(self.p, -1, 1 << RADIX),
            "p_multiple": p_multiple,
            "folds": [*map(self.split, powers)],
        }


class Term(NamedTuple):
    order: list[int]
    lanes: int
    source: int


class PackedSum(NamedTuple):
    is_latest: bool = False
    needs_carry: bool = False
    fresh: int = 0
    terms: Sequence[Term] = ()
    scale: Sequence[int] = (1,) * LANES
    offset: Sequence[int] = (0,) * LANES
    """The constant of each lane, in Montgomery form."""

    @property
    def has_gaps(self) -> bool:
        return any(term.lanes.bit_count() < LANES for term in self.terms[: self.fresh])


class Level(NamedTuple):
    a: PackedSum
    b: PackedSum | None
    """The second factor. It is None for a square."""
    is_paired: bool = False
    is_kept: bool = False


class PackedProgram(NamedTuple):
    levels: list[Level]
    tested: int = 0

    @property
    def cost(self) -> int:
        """A rough time, to choose between formulae. A product takes about as long as eight
        terms."""
        sums = [
            total for level in self.levels for total in level[:2] if isinstance(total, PackedSum)
        ]
        return 8 * len(self.levels) + sum(len(total.terms) + total.needs_carry for total in sums)


class _UnfitError(Exception):
    """The formula has no packed program."""


@dataclass(eq=False)
class _Atom:
    """An input, or the product of two sums."""

    source: int
    lane: int = -1
    factors: tuple[_Sum, ...] = ()
    bounds: Bounds = REDUCED
    """These count in multiples of the p_multiple."""


@dataclass(frozen=True)
class _Sum:
    atoms: Mapping[_Atom, int] = field(default_factory=dict)
    constant: int = 0

    @property
    def only(self) -> _Atom | None:
        """The atom that the sum equals, if there is one."""
        is_atom = [*self.atoms.values()] == [1] and not self.constant
        return next(iter(self.atoms)) if is_atom else None

    @property
    def source(self) -> int:
        """The latest source that the sum reads."""
        return max((atom.source for atom in self.atoms), default=-1)

    @property
    def scale(self) -> int:
        return math.gcd(*self.atoms.values()) or 1


_ONE = _Sum(constant=1)


def _product(a: _Sum, b: _Sum) -> _Atom:
    """Returns a product, at the earliest level that it can have."""
    return _Atom(max(a.source, b.source, _FIRST) + 1, factors=(a, b))


class _Pairs:
    """The sums and differences of neighbouring lanes, which halve a Hadamard transform."""

    def __init__(self, source: int) -> None:
        self._source, self.are_used = source, False
        self._atoms = [_Atom(source, lane, bounds=Bounds.below(2)) for lane in range(LANES)]

    def _factors(self, total: _Sum) -> dict[int, int]:
        return {x.lane: factor for x, factor in total.atoms.items() if x.source == self._source}

    def fit(self, total: _Sum) -> bool:
        factors = self._factors(total)
        self.are_used |= len(factors) > 2
        return all(abs(factors.get(lane ^ 1, 0)) == abs(factor) for lane, factor in factors.items())

    def of(self, total: _Sum) -> _Sum:
        factors = self._factors(total)
        atoms = {x: factor for x, factor in total.atoms.items() if x.source != self._source}
        for lane in (lane for lane in factors if lane % 2 == 0):
            atoms[self._atoms[lane + (factors[lane] != factors[lane + 1])]] = factors[lane]
        return _Sum(atoms, total.constant)


class _Packing(Machine):
    """Any sum is a step here, as the packer expands it again into the factor that reads it."""

    moves_factors = False

    def is_small(self, factor: int) -> bool:
        return not factor  # the packer decides, as it knows the scale of the other factor


class _Packer:
    def __init__(self, field: PackedField, largest_scale: int, delays: bool) -> None:
        """All results come from the last level. With `delays`, one that could be ready earlier is
        put off until then. Otherwise it is computed early, and multiplied by 1."""
        self.field, self.largest_scale, self.delays = field, largest_scale, delays
        self.products: list[_Atom] = []
        self._sums: dict[Value | Product, _Sum] = {}
        self._is_ladder = False

    def program(self, program: Program, listing: Listing) -> PackedProgram:
        inverts = any(isinstance(line, Inversion) for line in listing.lines)
        if inverts or len(program.graph.outputs) > len(program.places):
            raise _UnfitError
        is_ladder = self._is_ladder = any(node.array == "third" for node in program.graph.nodes)
        for line in listing.lines:
            assert isinstance(line, Value)
            self._sum_of(line)
        sums = {place: self._sum_of(value) for place, value in listing.results.items()}
        half = len(program.places) // 2 if is_ladder else LANES
        if half > LANES // 2 if is_ladder else max(program.places) >= LANES:
            raise _UnfitError
        last = max(total.source + (not total.only) for total in sums.values())
        results = {
            place % half + place // half * LANES // 2: self._as_product(total, last)
            for place, total in sums.items()
        }
        levels = self._levels(results)
        read = {t.source for l in levels for s in (l.a, l.b) if s for t in s.terms[s.fresh :]}
        levels = [l._replace(is_kept=i in read) for i, l in enumerate(levels, _FIRST)]
        return PackedProgram(levels, sum(1 << place for place in program.nonzero))

    def _sum_of(self, term: Value | Product) -> _Sum:
        if term not in self._sums:
            self._sums[term] = self._expanded(term)
        return self._sums[term]

    def _expanded(self, term: Value | Product) -> _Sum:
        if isinstance(term, tuple):
            return self._times(*map(self._sum_of, term))
        if node := term.input:
            if self._is_ladder and node.array == "second":
                return _Sum({_Atom(_FIRST, LANES // 2 + node.number): 1})
            return _Sum({_Atom(_FIRST if node.array == "first" else _SECOND, node.number): 1})
        if not (step := term.step):
            return _Sum(constant=int(term.constant or 0))
        total = _Sum(constant=int(step.constant) % self.field.p)
        terms: list[tuple[Value | Product, int]] = [*step.products.items(), *step.summands.items()]
        for part, factor in terms:
            total = self._linear(total, 1, self._sum_of(part), factor)
        return (
            self._times(total, _Sum(constant=(self.field.p + 1) // 2)) if step.is_halved else total
        )

    def _linear(self, a: _Sum, s: int, b: _Sum, t: int) -> _Sum:
        atoms = {x: s * a.atoms.get(x, 0) + t * b.atoms.get(x, 0) for x in {**a.atoms, **b.atoms}}
        constant = (s * a.constant + t * b.constant) % self.field.p
        return _Sum({atom: factor for atom, factor in atoms.items() if factor}, constant)

    def _times(self, a: _Sum, b: _Sum) -> _Sum:
        """Returns a b. If only one of them is constant, that must be b."""
        factor = signed(b.constant, self.field.p)
        if not b.atoms and (not a.atoms or abs(factor) * a.scale <= self.largest_scale):
            return self._linear(a, factor, a, 0)
        self.products.append(_product(a, b))
        return _Sum({self.products[-1]: 1})

    def _as_product(self, total: _Sum, last: int) -> _Atom:
        if total.only and total.only.factors and (self.delays or total.source == last):
            return _product(*total.only.factors)
        if len(total.atoms) != 1 or total.constant:
            return _product(total, _ONE)
        ((atom, factor),) = total.atoms.items()
        return _product(_Sum({atom: 1}), _Sum(constant=factor % self.field.p))

    def _levels(self, results: dict[int, _Atom]) -> list[Level]:
        last = max(atom.source for atom in results.values())
        if last - _FIRST > MOST_LEVELS:
            raise _UnfitError
        sources = dict.fromkeys(results.values(), last)
        for later in [*results.values(), *reversed(self.products)]:
            if later in sources:
                later.source = sources[later]
                for atom in (atom for total in later.factors for atom in total.atoms):
                    sources[atom] = min(sources.get(atom, last), later.source - 1)

        layers = [results]
        for source in range(last - 1, _FIRST, -1):
            products = [atom for atom in self.products if sources.get(atom) == source]
            layers.append(_in_lanes(products, layers[-1]))
        return [self._level(layer, fresh) for fresh, layer in enumerate(layers[::-1], _FIRST)]

    def _level(self, layer: dict[int, _Atom], fresh: int) -> Level:
        a, b = ({lane: _in_order(x)[side] for lane, x in layer.items()} for side in (0, 1))
        for lane in layer:
            if not self.field.has_room(*(_weight(total[lane]) for total in (a, b))):
                raise _UnfitError
        is_square, pairs = a == b, _Pairs(fresh)
        if is_paired := all(map(pairs.fit, [*a.values(), *b.values()])) and pairs.are_used:
            a, b = ({lane: pairs.of(total) for lane, total in side.items()} for side in (a, b))
        first, second = (self._packed(side, fresh, is_paired) for side in (a, b))
        return Level(first, None if is_square else second, is_paired)

    def _packed(self, sums: dict[int, _Sum], fresh: int, is_paired: bool) -> PackedSum:
        """`fresh` is the source that is the latest pack. A ladder may exchange the halves of the
        first one, which only a term can do."""
        in_place = (
            (x := total.only) and (x.source, x.lane) == (fresh, i) for i, total in sums.items()
        )
        if fresh != _FIRST and not is_paired and all(in_place):
            return PackedSum(is_latest=True)
        by_source = {source: _terms(sums, source) for source in range(fresh, -1, -1)}
        terms = [term for some in by_source.values() for term in some]
        lanes = [sums.get(lane, _Sum()) for lane in range(LANES)]
        largest = max(total.scale for total in lanes)
        if len(by_source[fresh]) > MOST_FRESH or largest > self.field.largest_scale:
            raise _UnfitError
        p, free = self.field.p, self.field.largest_uncarried
        return PackedSum(
            needs_carry=any(t.atoms and _weight(t) > max(free, bool(t.only)) for t in lanes),
            fresh=len(by_source[fresh]),
            terms=terms,
            scale=[total.scale for total in lanes],
            offset=[t.constant * _inverse(t.scale, p) * self.field.R % p for t in lanes],
        )


def _inverse(scale: int, p: int) -> int:
    if scale % p == 0:
        raise _UnfitError
    return pow(scale, -1, p)


def _weight(total: _Sum) -> int:
    """Returns the bound of a sum, as a multiple of the p_multiple."""
    bounds = Bounds.below(bool(total.constant) * total.scale)
    for atom, factor in total.atoms.items():
        bounds = bounds.plus(atom.bounds, factor)
    return bounds.lifted().high // UNIT


def _in_order(atom: _Atom) -> list[_Sum]:
    """Returns the factors, with the one that is slower to make first. Then all lanes agree in
    that."""
    return sorted(atom.factors, key=lambda total: (-total.source, -total.scale))


def _in_lanes(products: list[_Atom], users: dict[int, _Atom]) -> dict[int, _Atom]:
    """A product that is by itself a first factor in the next level takes that factor's lane."""
    if len(products) > LANES:
        raise _UnfitError
    layer: dict[int, _Atom] = {}
    for lane, user in users.items():
        if (atom := _in_order(user)[0].only) and atom in products and atom not in layer.values():
            layer[lane] = atom
    others = [atom for atom in products if atom not in layer.values()]
    layer |= zip([lane for lane in range(LANES) if lane not in layer], others, strict=False)
    for lane, atom in layer.items():
        atom.lane = lane
    return layer


def _terms(sums: dict[int, _Sum], source: int) -> list[Term]:
    """Returns the terms that read one source. A factor other than the scale repeats its atom."""
    if any(_weight(total) > _MOST_TERMS * total.scale for total in sums.values()):
        raise _UnfitError
    picks = [
        [
            atom.lane + LANES * (factor < 0)
            for atom, factor in total.atoms.items()
            if atom.source == source
            for _ in range(abs(factor) // total.scale)
        ]
        for total in (sums.get(lane, _Sum()) for lane in range(LANES))
    ]
    return [
        Term(
            [pick or 0 for pick in row],
            sum(1 << lane for lane, pick in enumerate(row) if pick is not None),
            source,
        )
        for row in zip_longest(*picks)
    ]


def packed_program(
    program: Program, curve: Sequence[FieldElement], field: PackedField
) -> PackedProgram | None:
    """Returns the cheapest program, or None. The program must hold for the coefficients in
    `curve`."""
    found, listing = [], listing_of(program, curve, curve[0].parent(), _Packing())
    for choices in product((field.largest_scale, 2), (False, True)):
        with suppress(_UnfitError):
            found.append(_Packer(field, *choices).program(program, listing))
    return min(found, key=lambda program: program.cost, default=None)


def packed_conversion(field: PackedField, constant: int) -> PackedProgram:
    """Multiplies each lane by a constant over R."""
    if (constant - field.R) % field.p == 0:
        return PackedProgram([])
    factor = PackedSum(offset=[constant % field.p] * LANES)
    return PackedProgram([Level(PackedSum(is_latest=True), factor)])
