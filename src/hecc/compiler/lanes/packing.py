"""From a listing to a packed program: the products of one formula side by side in the lanes.

The products are sorted into levels, each as late as its users allow. Each factor is a short sum of
earlier products. A formula that does not have this form gets no program.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from hecc.compiler.lanes.levels import (
    FIRST,
    HEAVIEST_RESULT,
    LANES,
    MOST_LEVELS,
    SECOND,
    LaneSum,
    Level,
    PackedSum,
    Side,
    UnfitError,
    levels_of,
)
from hecc.compiler.lanes.packed_field import PackedField
from hecc.compiler.program import Program
from hecc.compiler.sums import Inversion, Listing, Machine, Product, Value, listing_of, signed
from hecc.fields.field import FieldElement

_Ending = Literal["multiply by 1", "delay", "add"]
"""All results come from the last level. One that is ready earlier is multiplied by 1 there, or its
product is delayed until then. Or else the last level only adds, which lets a result be a sum."""


_CARRIED = PackedSum(is_in_place=True, needs_carry=True)
CARRYING = Level([_CARRIED], multiplies=False)


class PackedProgram(NamedTuple):
    levels: list[Level]
    tested: int = 0

    @property
    def cost(self) -> int:
        """A rough time, to choose between formulae. A product takes about as long as sixteen
        terms, and a term counts twice if the level must wait for its lanes to move."""
        sums = [total for level in self.levels for total in level.sums]
        work = sum(16 * level.multiplies + level.carries_first for level in self.levels)
        return work + sum(
            len(s.terms) + s.fresh * (not s.is_in_place) + s.needs_carry for s in sums
        )


@dataclass(eq=False)
class _Atom:
    """An input, the product of two sums, or in the last level one sum."""

    source: int
    lane: int = -1
    factors: tuple[_Sum, ...] = ()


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


def _product(*factors: _Sum) -> _Atom:
    """Returns a product, at the earliest level that it can have."""
    return _Atom(max(FIRST, *(total.source for total in factors)) + 1, factors=factors)


class _Packing(Machine):
    """Any sum is a step here, as the packer expands it again into the factor that reads it."""

    moves_factors = False

    def is_small(self, factor: int) -> bool:
        return not factor  # the packer decides, as it knows the scale of the other factor


class _Packer:
    def __init__(self, field: PackedField, largest_scale: int, ending: _Ending) -> None:
        self.field, self.largest_scale, self.ending = field, largest_scale, ending
        self.products: list[_Atom] = []
        self._sums: dict[Value | Product, _Sum] = {}
        self._is_ladder = False

    def program(self, program: Program, listing: Listing) -> PackedProgram:
        inverts = any(isinstance(line, Inversion) for line in listing.lines)
        is_ladder = self._is_ladder = any(node.array == "third" for node in program.graph.nodes)
        has_guards = len(program.graph.outputs) > len(program.places)
        if inverts or has_guards or (is_ladder and self.ending == "add"):
            raise UnfitError
        for line in listing.lines:
            assert isinstance(line, Value)
            self._sum_of(line)
        sums = {place: self._sum_of(value) for place, value in listing.results.items()}
        half = len(program.places) // 2 if is_ladder else LANES
        if half > LANES // 2 if is_ladder else max(program.places) >= LANES:
            raise UnfitError
        last = max(total.source + (not total.only) for total in sums.values())
        results = {
            place % half + place // half * LANES // 2: self._as_result(total, last)
            for place, total in sums.items()
        }
        layers = [*map(_sides, self._layers(results))]
        levels = levels_of(layers, self.field, 1 if is_ladder else HEAVIEST_RESULT)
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
                return _Sum({_Atom(FIRST, LANES // 2 + node.number): 1})
            return _Sum({_Atom(FIRST if node.array == "first" else SECOND, node.number): 1})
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

    def _as_result(self, total: _Sum, last: int) -> _Atom:
        if self.ending == "add":
            return _product(total)
        if total.only and total.only.factors and (self.ending == "delay" or total.source == last):
            return _product(*total.only.factors)
        if len(total.atoms) != 1 or total.constant:
            return _product(total, _ONE)
        ((atom, factor),) = total.atoms.items()
        return _product(_Sum({atom: 1}), _Sum(constant=factor % self.field.p))

    def _layers(self, results: dict[int, _Atom]) -> list[dict[int, _Atom]]:
        """Returns the products of each level, by their lanes. If a level is full, those that can
        come earliest give way."""
        last = max(atom.source for atom in results.values())
        users = defaultdict[_Atom, set[_Atom]](set, {atom: set() for atom in results.values()})
        for user in [*results.values(), *reversed(self.products)]:
            for atom in (a for total in user.factors for a in total.atoms if user in users):
                users[atom].add(user)
        waiting, placed = [atom for atom in self.products if atom in users], {*results.values()}
        by_source = {last: [*results.values()]}
        for source in range(last - 1, FIRST, -1):
            ready = [atom for atom in waiting if atom not in placed and users[atom] <= placed]
            placed |= {*sorted(ready, key=lambda atom: -atom.source)[:LANES]}
            by_source[source] = [atom for atom in ready if atom in placed]
        if last - FIRST > MOST_LEVELS or not placed.issuperset(waiting):
            raise UnfitError
        for source, atoms in by_source.items():
            for atom in atoms:
                atom.source = source
        layers = [results]
        for source in range(last - 1, FIRST, -1):
            layers.append(_in_lanes(by_source[source], layers[-1]))
        return layers[::-1]


def _sides(layer: dict[int, _Atom]) -> list[Side]:
    def in_lane(lane: int, side: int) -> LaneSum:
        total = _in_order(layer[lane])[side] if lane in layer else _Sum()
        return LaneSum({(x.source, x.lane): n for x, n in total.atoms.items()}, total.constant)

    count = max(len(atom.factors) for atom in layer.values())
    return [[in_lane(lane, side) for lane in range(LANES)] for side in range(count)]


def _in_order(atom: _Atom) -> list[_Sum]:
    """Returns the factors, with the one that is slower to make first. Then all lanes agree in
    that."""
    return sorted(atom.factors, key=lambda total: (-total.source, -total.scale))


def _in_lanes(products: list[_Atom], users: dict[int, _Atom]) -> dict[int, _Atom]:
    """A product that is the only one in a first factor of the next level takes its lane."""
    layer: dict[int, _Atom] = {}
    for lane, user in users.items():
        fresh = [atom for atom in _in_order(user)[0].atoms if atom in products]
        if len(fresh) == 1 and fresh[0] not in layer.values():
            layer[lane] = fresh[0]
    others = [atom for atom in products if atom not in layer.values()]
    layer |= zip([lane for lane in range(LANES) if lane not in layer], others, strict=False)
    for lane, atom in layer.items():
        atom.lane = lane
    return layer


def packed_program(
    program: Program, curve: Sequence[FieldElement], field: PackedField
) -> PackedProgram | None:
    """Returns the cheapest program, or None. The program must hold for the coefficients in
    `curve`."""
    found, listing = [], listing_of(program, curve, curve[0].parent(), _Packing())
    for largest_scale in (field.largest_scale, 2):  # a constant is multiplied by if it must be
        for ending in get_args(_Ending):
            with suppress(UnfitError):
                found.append(_Packer(field, largest_scale, ending).program(program, listing))
        if found:
            return min(found, key=lambda program: program.cost)
    return None


def packed_conversion(field: PackedField, constant: int) -> list[Level]:
    """Returns the level that multiplies each lane by a constant over R, if one is needed."""
    if (constant - field.R) % field.p == 0:
        return []
    factor = PackedSum(offset=[field.split(constant % field.p)] * LANES)
    return [Level([_CARRIED, factor])]
