"""A program as instructions for the interpreter of csrc/field/interpreter.inc.

It serves every field, and needs no C compiler. Every value is fully reduced. Instructions of one
kind are gathered into runs, because choosing the code for a kind takes as long as a short sum.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from hecc.compiler.bounds import REDUCED, ZERO
from hecc.compiler.program import OPERANDS, Program
from hecc.compiler.sums import Inversion, Listing, Machine, Sum, Value, listing_of
from hecc.fields.field import GF, FieldElement

_MOST_UNROLLED = 4  # products in one sum, as in interpreter.inc
_MOST_IN_A_SUM = 255
_MOST_ADDED = 3  # a larger factor is multiplied by
_MOST_DOUBLED = 12  # the same for the factor of a product, which is doubled and added


class Kind(IntEnum):
    """The members of hecc_run_kind."""

    LONG_SUM, SHORT_SUM, ROOMY_SUM, ADD, SUB, HALVE, INVERT = range(7)


class Run(NamedTuple):
    kind: Kind
    plus: int = 0
    minus: int = 0
    length: int = 1


@dataclass(eq=False)
class _Instruction:
    run: Run
    operands: Sequence[_Operand]


class _Input(NamedTuple):
    array: int
    place: int


_Operand = _Instruction | _Input | FieldElement


class Code(NamedTuple):
    """The members of a hecc_program. Its values are the constants, the elements that it loads from
    the operands, and then the result of each instruction."""

    constants: list[FieldElement]
    loads: list[int]
    runs: list[Run]
    operands: list[int]
    results: list[tuple[int, int]]
    tests: list[int]
    values: int


class _Interpreter(Machine):
    most_repeated = 1

    def is_small(self, factor: int) -> bool:
        return abs(factor) <= _MOST_ADDED


class _Encoder:
    def __init__(self, field: GF, given: Mapping[Value, _Input]) -> None:
        self.field, self.known = field, dict[Value, _Operand](given)
        self.instructions: list[_Instruction] = []
        self._multiples: dict[tuple[_Operand, int], _Instruction] = {}
        p = field.characteristic()
        self._room = Fraction(1 << 64 * -(-p.bit_length() // 64), p)
        # On one word a summand is quicker as one more product than as one more instruction.
        self._adds_by_products = field.degree() == 1 and 2 < p < 2**64

    def _emit(self, run: Run, *operands: _Operand) -> _Instruction:
        self.instructions.append(_Instruction(run, operands))
        return self.instructions[-1]

    def operand(self, value: Value) -> _Operand:
        if value in self.known:
            return self.known[value]
        if value.input:
            return _Input(OPERANDS.index(value.input.array), value.input.number)
        assert value.constant is not None
        return value.constant

    def add(self, line: Value | Inversion) -> None:
        if isinstance(line, Inversion):
            self.known[line.inverse] = self._emit(Run(Kind.INVERT), self.operand(line.denominator))
        elif line.step:
            total = self._sum(line.step)
            self.known[line] = self._emit(Run(Kind.HALVE), total) if line.step.is_halved else total

    def _sum(self, step: Sum) -> _Operand:
        products: dict[bool, list[tuple[_Operand, _Operand]]] = {True: [], False: []}
        summands: dict[bool, list[_Operand]] = {True: [], False: []}
        for (x, y), factor in step.products.items():
            a, b = self.operand(x), self.operand(y)
            if isinstance(b, FieldElement):
                b, factor = b * factor, 1
            elif 1 < abs(factor) <= _MOST_DOUBLED and not self._adds_by_products:
                if len(step.products) == 1 and factor > 0:  # so that a square stays one
                    summands[True].append(self._multiple(self._products([(a, b)], []), factor))
                    continue
                b, factor = self._multiple(b, abs(factor)), factor // abs(factor)
            elif abs(factor) > 2:
                b, factor = self._products([(b, self.field(factor))], []), 1
            products[factor > 0] += [(a, b)] * abs(factor)
        terms = {self.operand(value): 0 for value in step.summands}
        for value, factor in step.summands.items():
            terms[self.operand(value)] += factor
        terms[self.field(step.constant)] = terms.get(self.field(step.constant), 0) + 1
        terms.pop(self.field(0), None)
        is_long = step.products or sum(map(abs, terms.values())) > _MOST_ADDED
        for term, factor in terms.items():
            if abs(factor) > _MOST_ADDED or (is_long and self._adds_by_products):
                products[True].append((term, self.field(factor)))
            else:
                summands[factor > 0] += [term] * abs(factor)
        for sign in (True, False):
            while products[sign]:
                some, products[sign] = (
                    products[sign][:_MOST_IN_A_SUM],
                    products[sign][_MOST_IN_A_SUM:],
                )
                others = [products[False].pop() for _ in products[False][:_MOST_IN_A_SUM] if sign]
                summands[sign].append(self._products(some, others))
        total, *added = summands[True] or [self.field(0)]
        for kind, operands in ((Kind.SUB, summands[False]), (Kind.ADD, added)):
            for operand in operands:
                total = self._emit(Run(kind), total, operand)
        return total

    def _multiple(self, a: _Operand, factor: int) -> _Operand:
        if factor > 1 and (a, factor) not in self._multiples:
            parts = (factor - 1, 1) if factor % 2 else (factor // 2,) * 2
            operands = (self._multiple(a, part) for part in parts)
            self._multiples[a, factor] = self._emit(Run(Kind.ADD), *operands)
        return self._multiples.get((a, factor), a)

    def _products(
        self, plus: Sequence[tuple[_Operand, _Operand]], minus: Sequence[tuple[_Operand, _Operand]]
    ) -> _Instruction:
        """In a roomy sum the products of each sign add up to less than p R, with no correction."""
        bounds = ZERO.plus(REDUCED.times(REDUCED, self._room), max(len(plus), len(minus)))
        kind = Kind.ROOMY_SUM if bounds.is_within(REDUCED) else Kind.SHORT_SUM
        kind = kind if len(plus) + len(minus) <= _MOST_UNROLLED else Kind.LONG_SUM
        factors = (factor for pair in (*plus, *minus) for factor in pair)
        return self._emit(Run(kind, len(plus), len(minus)), *factors)


def _scheduled(instructions: Sequence[_Instruction]) -> list[_Instruction]:
    """Starts each run with the instruction that has the longest chain after it."""
    users, waiting = defaultdict[_Instruction, list[_Instruction]](list), Counter[_Instruction]()
    chain: dict[_Instruction, int] = {}
    for user in reversed(instructions):
        chain[user] = 1 + max((chain[later] for later in users[user]), default=0)
        for operand in user.operands:
            if isinstance(operand, _Instruction):
                users[operand].append(user)
                waiting[user] += 1
    ready, order = [i for i in instructions if not waiting[i]], list[_Instruction]()
    while ready:
        ready.sort(key=chain.__getitem__, reverse=True)
        run = [i for i in ready if i.run == ready[0].run]
        ready, order = [i for i in ready if i.run != run[0].run], order + run
        for user in (user for done in run for user in users[done]):
            waiting[user] -= 1
            ready += [user] * (not waiting[user])
    return order


def _encoded(listing: Listing, field: GF, given: Mapping[Value, _Input] = {}) -> Code:
    encoder = _Encoder(field, given)
    for line in listing.lines:
        encoder.add(line)
    order = _scheduled(encoder.instructions)
    operands = [operand for instruction in order for operand in instruction.operands]
    results = {place: encoder.operand(value) for place, value in listing.results.items()}
    tests = [encoder.operand(v) for v in listing.lines if isinstance(v, Value) and v.is_tested]
    used = [*operands, *results.values(), *tests]
    constants = [*dict.fromkeys(c for c in used if isinstance(c, FieldElement))]
    inputs = [i for i in used if isinstance(i, _Input)]
    loads = [max((i.place + 1 for i in inputs if i.array == a), default=0) for a in range(3)]
    loaded = [_Input(array, place) for array, count in enumerate(loads) for place in range(count)]
    values: list[_Operand] = [*constants, *loaded, *order]
    slots = {value: slot for slot, value in enumerate(values)}
    return Code(
        constants,
        loads,
        [run._replace(length=len([*same])) for run, same in groupby(i.run for i in order)],
        [slots[operand] for operand in operands],
        [(place, slots[value]) for place, value in results.items()],
        [slots[value] for value in tests],
        len(slots),
    )


def code_of(program: Program, curve: Sequence[FieldElement], field: GF) -> Code:
    """Returns the code of a program, which must hold for the coefficients in `curve`."""
    return _encoded(listing_of(program, curve, field, _Interpreter()), field)


def halves_of(program: Program, curve: Sequence[FieldElement], field: GF) -> tuple[Code, Code]:
    """Cuts a program with one inversion, as halved_formula in csrc/group/group.h describes."""
    lines, results = listing_of(program, curve, field, _Interpreter())
    if not any(isinstance(line, Inversion) for line in lines):  # the curve has made it constant
        lines = [Inversion(Value(REDUCED, constant=field(1)), Value(REDUCED)), *lines]
    ((cut, inversion),) = ((i, x) for i, x in enumerate(lines) if isinstance(x, Inversion))
    later = lines[cut + 1 :]
    needed = [v for x in later if isinstance(x, Value) and x.step for v in x.step.operands()]
    own = {*later, inversion.inverse}
    kept = (v for v in (*needed, *results.values()) if v not in own and v.constant is None)
    saved = [*dict.fromkeys([inversion.denominator, *kept])]
    given = {value: _Input(0, place) for place, value in enumerate(saved)}
    before = _encoded(Listing(lines[:cut], dict(enumerate(saved))), field)
    return before, _encoded(
        Listing(later, results), field, given | {inversion.inverse: _Input(1, 0)}
    )
