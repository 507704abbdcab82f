"""The arithmetic of one field, as C that needs nothing of hecc."""

import re
from collections.abc import Iterable, Sequence

from hecc.compiler.c import x86_64
from hecc.compiler.c.corrections import Room
from hecc.compiler.c.known_prime import LARGEST_SIZE, KnownPrime, initialiser, limbs_of
from hecc.compiler.c.toolchain import header_text
from hecc.compiler.sums import signed
from hecc.fields.digits import digits_of
from hecc.fields.field import GF, FieldElement

_LARGEST_ADDED = 7  # a larger term of a modulus is multiplied by
_SMALL_BITS = 40  # as in csrc/field/field.h
_CHOICE_OF_BACKEND = """\
/* With these instructions, as from -march=native, it takes assembly. Otherwise it is plain C. */
#if defined(__x86_64__) && defined(__OPTIMIZE__) && {}
#define BACKEND_X86_64
#endif
"""


def copied(*paths: str) -> str:
    """Returns headers of the core, without their guards and without what they include of it."""
    texts = []
    for path in paths:
        text = re.sub(r'#include ".*\n', "", header_text(path))
        text, guards = re.subn(r"#ifndef (HECC_\w+_H)\n#define \1\n", "", text)
        texts.append(text.removesuffix("#endif\n") if guards else text)
    return "\n".join(texts)


def array(name: str, rows: Iterable[Sequence[int]], kind: str = "limb") -> str:
    lines = "".join(f"    {initialiser(row)[1:-1]},\n" for row in rows)
    return f"static const {kind} {name}[] = {{\n{lines}}};\n"


def defines(**values: int) -> str:
    return "".join(f"#define {name} {int(value)}\n" for name, value in values.items())


class FieldCode:
    def __init__(self, field: GF, genus: int) -> None:
        self.field, self._genus = field, genus
        p, degree = field.characteristic(), field.degree()
        self._prime = None if p == 2 else KnownPrime(p, takes_room=degree == 1)
        self.limbs = degree * self._prime.size if self._prime else -(-degree // 64)
        self.room: Room | None = self._prime.corrections if self._prime else None

    def limbs_of(self, element: FieldElement) -> list[int]:
        if not (prime := self._prime):
            return limbs_of(element.to_integer(), self.limbs)
        digits = [*digits_of(element.to_integer(), prime.p), *[0] * self.field.degree()]
        held = (digit * prime.unit % prime.p for digit in digits[: self.field.degree()])
        return [limb for residue in held for limb in limbs_of(residue, prime.size)]

    def small_form(self, element: FieldElement) -> list[int] | None:
        """Returns a constant as fe_mul_small takes it, or None if that cannot take it."""
        if not (self._prime and self._prime.fold and self.field.degree() == 1):
            return None
        if abs(value := signed(element.to_integer(), self._prime.p)) >> _SMALL_BITS:
            return None
        return [abs(value), -(value < 0) % 2**64, *[0] * (self.limbs - 2)]

    def text(self) -> str:
        if not self._prime:
            return self._binary_text()
        text = _residues_text(self._prime, self._genus * self.field.degree())
        if self.field.degree() == 1:
            return text + copied("export/prime.h")
        renamed = {"fe": "coefficient", "wide": "wide_coefficient", "fe_load": "coefficient_load"}
        code = re.sub(
            r"/\*.*?\*/|\b(fe|wide|fe_load)\b",
            lambda m: renamed.get(m[0], m[0]),
            text,
            flags=re.DOTALL,
        )
        return code + self._extension_constants(self._prime) + copied("export/extension.h")

    def _extension_constants(self, prime: KnownPrime) -> str:
        field, tail = self.field, [-c % prime.p for c in self.field.modulus()[:-1]]
        length = max(i for i, c in enumerate(tail) if c) + 1
        small = [
            c * (abs(c) <= _LARGEST_ADDED) for c in (signed(c, prime.p) for c in tail[:length])
        ]
        terms = (limbs_of(c * prime.unit % prime.p, prime.size) for c in tail[:length])
        images = (self.limbs_of((field.gen() ** i).frobenius()) for i in range(field.degree()))
        return (
            defines(DEGREE=field.degree(), TAIL_LENGTH=length)
            + f"static const int SMALL_TAIL[] = {{{', '.join(map(str, small))}}};\n"
            + array("TAIL_TERMS", terms)
            + array("FROBENIUS", images)
        )

    def _binary_text(self) -> str:
        exponents = ", ".join(str(i) for i, c in enumerate(self.field.modulus()[:-1]) if c)
        return (
            _CHOICE_OF_BACKEND.format("defined(__PCLMUL__) && defined(__SSE4_1__)")
            + defines(LIMBS=self.limbs, DEGREE=self.field.degree())
            + f"static const size_t EXPONENTS[] = {{{exponents}}};\n\n"
            + copied(
                "field/sized.h",
                "field/prime/chains.h",
                "field/binary/carryless.h",
                "export/binary.h",
            )
        )


def _residues_text(prime: KnownPrime, genus: int) -> str:
    rows = copied("field/prime/limbs_portable.h", "field/known/portable.h")
    choice = ""
    if prime.size <= LARGEST_SIZE:
        choice = _CHOICE_OF_BACKEND.format("defined(__BMI2__) && defined(__ADX__)")
        assembly = "\n".join([x86_64.PREAMBLE, *x86_64.fixed_size(prime.size)])
        rows = f"#ifdef BACKEND_X86_64\n{assembly}#else\n{rows}#endif\n"
    faster = copied("field/prime/mersenne.h", "export/mersenne.h")
    parts = [
        choice + prime.sizes(genus),
        copied("field/sized.h", "field/prime/chains.h"),
        rows,
        *(copied(part) if part.endswith(".h") else part for part in prime.parts()),
        copied("field/known/prime.h", "export/residues.h"),
        f"#ifdef BACKEND_X86_64\n{faster}#endif\n" * (prime.p == 2**127 - 1),
        copied("field/prime/linear_forms.h", "field/prime/divsteps.h"),
    ]
    return "\n".join(parts)
