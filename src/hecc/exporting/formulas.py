"""Programs on one curve, as C functions with one pool of constants."""

import re
from collections.abc import Callable, Iterable, Sequence

from hecc.compiler.c.corrections import TIGHT
from hecc.compiler.c.emit import emit, identifier
from hecc.compiler.cost import count
from hecc.compiler.elements import Element, Point
from hecc.compiler.evaluate import evaluate
from hecc.compiler.graph import CONSTANTS
from hecc.compiler.program import Program
from hecc.exporting.fields import FieldCode, array
from hecc.fields.field import FieldElement
from hecc.models.definition import Definition
from hecc.models.hyperelliptic.detours import Lift
from hecc.multiply.programs import with_constants


class Formulas:
    def __init__(self, code: FieldCode) -> None:
        self._code, self._texts = code, list[str]()
        self._pool: dict[tuple[int, ...], int] = {tuple(code.limbs_of(code.field(1))): 0}
        self._names: dict[tuple[Program, tuple[FieldElement, ...]], str] = {}

    def add(
        self,
        name: str,
        program: Program,
        curve: Sequence[FieldElement],
        about: str,
        written: Iterable[Definition] = (),
    ) -> None:
        """Writes a function, or another name for one. `written` may have the formula behind it."""
        if (known := self._names.setdefault((program, tuple(curve)), name)) != name:
            self._texts.append(f"#define {name} {known}\n")
            return
        source = next((d for d in written if d.program is program), None)
        program, constants = self._bound(program, curve)
        heading = [about, f"Cost: {count(program.graph)}"]
        if source:  # its name may be a user's text
            heading = [f"{about} It is the formula {identifier(source.name)}.", *source.heading]
        heading.append(self._bounds())
        text = emit(program, name, len(curve), self._code.room, heading).text

        def pooled(match: re.Match[str]) -> str:
            return f"CONSTANTS, {self._pool.setdefault(constants[int(match[1])], len(self._pool))}"

        text = re.sub(r"env->curve, (\d+)", pooled, text.replace(f"run_{name}", name))
        text = text.replace("fe_one(&ctx)", "fe_load(CONSTANTS, 0)").replace("env->third", "third")
        self._texts.append(re.sub(r"&ctx, |    fe_context .*\n", "", text))

    def trace(
        self, name: str, function: Callable[[Point, Lift], Iterable[Element]], size: int, about: str
    ) -> None:
        self.add(name, *with_constants(function, size), about)

    def _bounds(self) -> str:
        if not (room := self._code.room) or room == TIGHT:
            return "Bounds: every value but a sum of products is fully reduced."
        return (
            f"Bounds: operands and results are below p, and other values span {room.multiples} p."
        )

    def _bound(
        self, program: Program, curve: Sequence[FieldElement]
    ) -> tuple[Program, list[tuple[int, ...]]]:
        """Returns the form of the program that the curve can take, and its constants' limbs."""
        code, (_, setup, derived, small) = self._code, program.parts
        values = evaluate(setup, {CONSTANTS: dict(enumerate(curve))}, code.field(1))[:derived]
        forms = [
            code.small_form(c) if i in small else code.limbs_of(c) for i, c in enumerate(values)
        ]
        if not all(forms):
            return self._bound(program.for_any_constants, curve)
        return program, [tuple(form or ()) for form in (*map(code.limbs_of, curve), *forms)]

    def text(self) -> str:
        return "\n".join([array("CONSTANTS", self._pool), *self._texts])
