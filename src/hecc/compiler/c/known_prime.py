"""Field code for one prime. The shape of p chooses the reduction, and its room the corrections."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from hecc._runtime.caching import cached_property
from hecc.compiler.bounds import UNIT, Bounds
from hecc.compiler.c import x86_64
from hecc.compiler.c.combinations import HEAVIEST
from hecc.compiler.c.corrections import ROOMS, TIGHT, Room

B = 2**64
LARGEST_SIZE = x86_64.LARGEST_SIZE
_MULTIPLES = 16  # of p that must fit, for sums to go uncorrected
_LARGEST_INLINED = 6  # limbs; longer products are faster if they are called
_UP_TO_P = Bounds(0, UNIT + 1)


def limbs_of(number: int, count: int) -> list[int]:
    return [number >> 64 * i & B - 1 for i in range(count)]


def initialiser(limbs: Sequence[int]) -> str:
    return "{" + ", ".join(hex(limb) if limb else "0" for limb in limbs) + "}"


class _Step(NamedTuple):
    """A way to add m p in a step of Montgomery's reduction, as plus or minus m times these limbs.

    With "sub" they are those of R - p. With "add" they are those of p, or of p + 1 where m is the
    limb that the step clears.
    """

    op: str
    limbs: list[int]

    def runs(self) -> list[range]:
        """The places of neighbouring limbs that are not zero. Their products do not overlap."""
        groups = groupby(range(len(self.limbs)), key=lambda i: bool(self.limbs[i]))
        runs = ([*places] for is_set, places in groups if is_set)
        return [range(run[0], run[-1] + 1) for run in runs]

    def products(self) -> int:
        return sum(len(run) for run in self.runs() if self.limbs[run.start : run.stop] != [1])

    def assembly(self) -> list[object]:
        size, words, body = len(self.limbs), dict[int, str](), list[object]()
        for run in self.runs():
            if self.limbs[run.start : run.stop] == [1]:
                words[run.start] = "m"
                continue
            words |= {i: f"u[{i}]" for i in range(run.start, run.stop + 1)}
            body += x86_64.row_of_constants(self.limbs[run.start : run.stop], run.start)
        if self.op == "sub":  # the lowest limbs are equal
            top, words = "m", {i: word for i, word in words.items() if i}
        else:
            top = words.pop(size, "0")
        chain = x86_64.add_words(size, self.op, words, top="top")
        declared = (
            f"static const limb constants[] = {initialiser(self.limbs)};\n    limb u[LIMBS + 1];"
        )
        unused = " (void)constants, (void)u;" * (not self.products())
        return [declared + unused, *body, f"limb top = {top};", chain, "return top;"]


@dataclass(frozen=True)
class KnownPrime:
    """An odd prime. Its elements have the form that the core gives them."""

    p: int
    takes_room: bool = True
    """Whether sums may go uncorrected, if the limbs have room for that."""

    @cached_property
    def size(self) -> int:
        return -(-self.p.bit_length() // 64)

    @property
    def spare_bits(self) -> int:
        return -self.p.bit_length() % 64

    @cached_property
    def fold(self) -> int:
        """The c of a prime 2^m - c that is reduced by folding, as in csrc/field/prime/prime.c."""
        c = (1 << self.p.bit_length()) - self.p
        fits = self.size > 2 and c << self.spare_bits < B // 2
        return c if fits or self.p == 2**127 - 1 else 0

    @property
    def unit(self) -> int:
        """How the element 1 is held."""
        return 1 if self.fold else pow(B, self.size, self.p)

    @cached_property
    def room(self) -> Room | None:
        if not self.takes_room:
            return None
        is_roomy = _MULTIPLES * self.p < B**self.size
        if not self.fold:
            return Room(_MULTIPLES, 7, _UP_TO_P, reduced=Bounds.below(2)) if is_roomy else None
        # A wide value below 16 p R folds to one whose bits from m up are below 17 (R mod p).
        if is_roomy and (_MULTIPLES + 1) * self.fold << self.spare_bits < B and self.p > 2**140:
            return Room(_MULTIPLES, 7, None, Bounds.below(7), reduced=_UP_TO_P)
        # One below R^2 folds to a t + top R with top at most 2c.
        return (
            ROOMS["LOOSE"] if self.spare_bits == 1 and self.fold < 2**22 and self.size > 2 else None
        )

    @cached_property
    def reciprocal(self) -> int | None:
        """About 2^52 over the leading half limb of p, where long sums are corrected only once."""
        if self.room or not self.takes_room or self.size < 3 or self.spare_bits > 4:
            return None
        leading = self.p >> 64 * self.size - 32
        reciprocal = -(-(2**52) // leading)
        # A sum that leads with h has a quotient from h/(leading + 1) to (h + 1)/leading. The
        # estimate (h + 1) reciprocal/2^52 lies above that, and furthest above at the largest h.
        largest = HEAVIEST * (leading + 1)
        assert (largest + 1) * reciprocal < min((HEAVIEST + 1) * 2**52, B)
        return reciprocal

    @property
    def corrections(self) -> Room | None:
        """What the formulae are written for."""
        return TIGHT if self.reciprocal else self.room

    @cached_property
    def _sparse_step(self) -> _Step | None:
        """The step with the fewest products, if that has fewer than a whole row."""
        steps = [_Step("add", limbs_of(self.p + (self.p % B == B - 1), self.size))]
        if B < B**self.size - self.p < B ** (self.size - 1):
            steps.append(_Step("sub", limbs_of(B**self.size - self.p, self.size)))
        best = min(steps, key=_Step.products)
        return best if best.products() < self.size else None

    @property
    def is_sparse(self) -> bool:
        """Whether its limbs save products that code for all primes of its size must make."""
        return not self.fold and self.size > 2 and self._sparse_step is not None

    def shape(self) -> str:
        """Says in words how it is reduced."""
        if self.fold:
            return f"p = 2^{self.p.bit_length()} - {self.fold}, so a reduction folds the upper half"
        products = self._sparse_step.products() if self._sparse_step else self.size
        return f"a step of Montgomery's reduction multiplies by {products} of the {self.size} limbs"

    def sizes(self, genus: int) -> str:
        is_long = self.size > _LARGEST_INLINED or (
            self.size > 2 and self.size * genus > LARGEST_SIZE
        )
        return f"#define LIMBS {self.size}\n" + "#define CALLS_PRODUCTS\n" * is_long

    def constants(self) -> str:
        size, p = self.size, self.p
        members = limbs_of(p, size), limbs_of(self.unit**2 % p, size)
        lines = [
            f"/* Here {self.shape()}. p_inverse is 1/p modulo B. */",
            "static const struct known_field {\n    limb p[LIMBS], r_squared[LIMBS], p_inverse;",
            f"}} FIELD = {{{', '.join(map(initialiser, members))}, {pow(p, -1, B):#x}}};",
        ]
        if self.fold:
            lines += [f"#define FOLD {self.fold:#x}u", f"#define SPARE_BITS {self.spare_bits}"]
        if room := self.room:
            rows = (initialiser(limbs_of(k * p, size)) for k in range(room.multiples + 1))
            table = "".join(f"\n    {row}," for row in rows)
            lines += [f"static const limb multiples_of_p[][LIMBS] = {{{table}\n}};"]
            lines += ["#define MULTIPLES multiples_of_p"]
            lines += ["#define FOLDS_LAZILY"] * (bool(self.fold) and room.reduced == _UP_TO_P)
        if self.reciprocal:
            lines += [f"#define RECIPROCAL {self.reciprocal:#x}u"]
            lines += [f"static const limb MINUS_P[] = {initialiser(limbs_of(-p, size))};"]
        return "\n".join(lines) + "\n"

    def montgomery_step(self) -> str:
        """Returns C for what csrc/field/known/montgomery.h needs."""
        signature = "limb add_multiple_of_p(limb *t, limb m)"
        by_row = x86_64.function(signature, ["return row_addmul(t, FIELD.p, m, LIMBS);"])
        if not self._sparse_step or self.size > LARGEST_SIZE:
            return by_row
        sparse = x86_64.function(signature, self._sparse_step.assembly())
        return f"#ifdef BACKEND_X86_64\n{sparse}#else\n{by_row}#endif\n"

    def parts(self) -> list[str]:
        """Returns the code of its arithmetic. A part is C, or the path of a header of the core."""
        by_montgomery = [] if self.fold else [self.montgomery_step(), "field/known/montgomery.h"]
        sums = ["field/known/combination.h"] if self.reciprocal else []
        return [self.constants(), *(by_montgomery or ["field/known/folding.h"]), *sums]
