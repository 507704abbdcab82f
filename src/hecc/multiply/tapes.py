"""Long chains of programs in one call into C. Miller's loop and isogenies run so."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from hecc._runtime.caching import cached_property
from hecc._runtime.native import STOP, check, ffi, lib
from hecc.compiler.elements import Element
from hecc.compiler.graph import Graph
from hecc.compiler.interpreter import code_of
from hecc.compiler.program import OPERANDS, Program
from hecc.fields.core_form import context_of, data_of, elements_from
from hecc.fields.field import GF, FieldElement
from hecc.multiply.programs import Interpreted

_WORDS_IN_A_CALL = 5


@dataclass(frozen=True, eq=False)
class Routine:
    """A function of up to three lists of elements. It fails where it would divide by zero."""

    function: Callable[..., Iterable[Element]]
    sizes: tuple[int, ...]
    tested: int = 0
    """So many of its last values are no results. It fails where one of them is zero."""

    @cached_property
    def program(self) -> Program:
        graph = Graph()
        arrays = zip(OPERANDS, "PQC", self.sizes, strict=False)
        operands = [
            [graph.input(array, i, f"{name}{i}") for i in range(size)]
            for array, name, size in arrays
        ]
        graph.finish((f"R{i}", result) for i, result in enumerate(self.function(*operands)))
        return Program(graph, tuple(range(len(graph.outputs) - self.tested)))


def routine(*sizes: int, tested: int = 0) -> Callable[[Callable[..., Iterable[Element]]], Routine]:
    return lambda function: Routine(function, sizes, tested)


@lru_cache(maxsize=256)
def _interpreted(routine: Routine, field: GF) -> Interpreted:
    return Interpreted(code_of(routine.program, [], field), field, context_of(field))


class Tape:
    """Calls of routines on numbered registers, for any field."""

    def __init__(self, size: int = 0) -> None:
        self.size, self.routines, self.words = size, dict[Routine, int](), array("I")

    def __len__(self) -> int:
        return len(self.words) // _WORDS_IN_A_CALL

    def take(self, count: int) -> int:
        """Returns the first of so many new registers."""
        self.size += count
        return self.size - count

    def call(self, routine: Routine, out: int, first: int, second: int = 0, third: int = 0) -> None:
        number = self.routines.setdefault(routine, len(self.routines))
        self.words.extend((number, out, first, second, third))


class Registers:
    def __init__(self, field: GF, size: int) -> None:
        self.field, self._width = field, context_of(field).size
        self._memory = bytearray(size * self._width)

    def copy(self) -> Registers:
        twin = Registers(self.field, 0)
        twin._memory = self._memory.copy()
        return twin

    def write(self, place: int, elements: Sequence[FieldElement]) -> None:
        start = place * self._width
        memoryview(self._memory)[start : start + len(elements) * self._width] = data_of(*elements)

    def read(self, place: int, count: int) -> list[FieldElement]:
        start = place * self._width
        return elements_from(self.field, bytes(self._memory[start : start + count * self._width]))

    def run(self, tape: Tape, start: int = 0) -> int:
        """Returns the place of the first call that fails, or else the length of the tape."""
        assert tape.size * self._width <= len(self._memory)
        programs = [_interpreted(routine, self.field) for routine in tape.routines]
        handles = ffi.new("hecc_program *[]", [program.handle for program in programs])
        calls, place = ffi.from_buffer("hecc_call[]", tape.words), ffi.new("size_t *", start)
        whole = ffi.new("hecc_tape *", [handles, calls, len(programs), len(tape)])
        memory = ffi.from_buffer("hecc_limb[]", self._memory)
        check(lib.hecc_tape_run(context_of(self.field).handle, whole, memory, place, STOP))
        return int(place[0])

    def passes(self, tape: Tape) -> bool:
        return self.run(tape) == len(tape)
