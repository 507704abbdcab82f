"""The C file of one subgroup. It writes out the plan of its key exchange."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from hecc._runtime.native import LIMB_BYTES
from hecc.compiler.c.known_prime import limbs_of
from hecc.compiler.elements import Point
from hecc.compiler.program import Program, trace
from hecc.exporting.fields import FieldCode, array, copied, defines
from hecc.exporting.formulas import Formulas
from hecc.fields.core_form import context_of
from hecc.fields.field import FieldElement
from hecc.models.builtin import suites_of
from hecc.models.edwards.shape import FOURQ
from hecc.models.hyperelliptic import key_maps
from hecc.models.hyperelliptic.detours import Lift, shared_u
from hecc.models.hyperelliptic.encoding import key_prefix, width_of
from hecc.models.hyperelliptic.shape import GENUS_1
from hecc.models.lane_programs import holding, programs_for
from hecc.models.suite import Suite
from hecc.multiply.methods import METHODS
from hecc.multiply.plan import Plan
from hecc.multiply.programs import run_on
from hecc.multiply.secrets import Secrets

_MASK_DIGITS, _MASK_WINDOW = 8, 6  # so a peer guesses the mask with a chance of 2^-48
_BLINDING_BITS = 64
_LEAST_ENTRY_LIMBS = 4  # as in csrc/multiply/secret/lookup.h
_MOST_TRIES = 64

_STEPS = {
    "enter": ("enter", "From a pair to the coordinates of the sum."),
    "leave": ("leave", "From the coordinates of the sum to a pair."),
    "twice": ("double", "A doubling."),
    "twice_before_add": ("double-before-add", "A doubling that an addition follows."),
    "twice_before_twice": ("double-before-double", "A doubling that a doubling follows."),
    "add": ("add", "The addition of an entry of a table."),
    "to_addend": ("to-addend", "From the coordinates of the sum to those of a table."),
    "from_addend": ("from-addend", "From the coordinates of a table to those of the sum."),
    "negate_addend": ("negate-addend", "The negative of an entry of a table."),
}
PRELUDE = """\
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Vectorised copies stall when they read limbs that were stored one by one. gcc makes more of them
 * if it tunes for AMD's processors, or if it has AVX-512. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-tree-vectorize", "no-tree-loop-distribute-patterns")
#ifdef __x86_64__
#pragma GCC target("tune=generic,no-avx512f,prefer-vector-width=128")
#endif
#endif
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed"
#pragma clang diagnostic ignored "-Wbitwise-instead-of-logical" /* formulae must not branch */
#endif

typedef uint64_t hecc_limb;

"""
_IMAGES = """\
/* Each further base is the image of an earlier one under an endomorphism. */
static bool take_images(UNUSED limb bases[][2 * FULL_WEIGHT * ELEMENT_LIMBS]) {{
    bool is_fit = true;
{}    return is_fit;
}}
"""
_EACH_IMAGE = """\
    for (size_t row = 1; row < PARTS; row++) {{
        limb pair[2 * FULL_WEIGHT * ELEMENT_LIMBS];
        for (size_t i = 0; i < 2 * FULL_WEIGHT * ELEMENT_LIMBS; i += ELEMENT_LIMBS)
            {};
        is_fit &= image(bases[row], pair, NULL, NULL);
    }}
"""
_FOURQ_IMAGES = """\
    for (size_t row = 1; row < PARTS; row++) { /* phi, psi, and psi after phi */
        limb point[4 * ELEMENT_LIMBS], image[4 * ELEMENT_LIMBS];
        is_fit &= enter(point, bases[row == 3], NULL, NULL);
        for (size_t i = 0; i < 4 * ELEMENT_LIMBS; i += ELEMENT_LIMBS)
            conjugate(point + i, point + i);
        is_fit &= (row == 1 ? phi : psi)(image, point, NULL, NULL);
        is_fit &= leave(bases[row], image, NULL, NULL);
    }
"""


def _suite_of(plan: Plan) -> Suite:
    assert isinstance(plan.suite, Suite)
    return plan.suite


class Source:
    """`windows` makes public keys and checks a peer's. It also exchanges, unless `ladder` does.

    Both plans must work on one model.
    """

    def __init__(
        self, secrets: Secrets, windows: Plan, ladder: Plan | None, *, has_cofactor: bool
    ) -> None:
        planner = self._planner = secrets.planner
        self._secrets, self._windows, self._ladder = secrets, windows, ladder
        self._has_cofactor, self._model = has_cofactor, planner.model
        self._code = FieldCode(planner.field, planner.genus)
        self._formulas, self._rng = Formulas(self._code), random.Random(0)
        self._curve = planner.coefficients_for(windows)
        self._written, self._programs = self._programs_of(_suite_of(windows), self._curve)
        splits = METHODS[windows.method].splits
        self._splitting = planner.splitting(windows.method) if splits else None
        self._window = windows.window or 5
        self._is_masked = windows.safeguard in ("mask", "screened mask")
        negation = self._programs["negate-addend"]
        self._negates_cheaply = all(node.op in ("input", "scale") for node in negation.graph.nodes)
        self._addend_limbs = len(negation.places) * self._code.limbs
        self._entry_limbs = max(self._addend_limbs, _LEAST_ENTRY_LIMBS)

    @staticmethod
    def _programs_of(
        suite: Suite, curve: Sequence[FieldElement]
    ) -> tuple[Suite, dict[str, Program]]:
        own = suite.on_curve(curve)
        return own, programs_for(own, tuple(holding(own, curve)))

    @property
    def _parts(self) -> int:
        return self._splitting.parts if self._splitting else 1

    @property
    def random_bytes(self) -> int:
        if self._ladder:
            return _BLINDING_BITS // 8 * (self._ladder.safeguard == "random base")
        return _MASK_DIGITS * self._is_masked

    @property
    def peer_limbs(self) -> int:
        if self._ladder:
            return (
                2 * self._model.weight + len(_suite_of(self._ladder).shape.affine)
            ) * self._code.limbs
        return self._parts * self._entry_limbs << self._window - self._negates_cheaply

    def text(self) -> str:
        """Returns the code. The names of its interface begin with NAME_."""
        self._write_steps()
        self._write_keys()
        images, line = self._write_images(), self._write_ladder() if self._ladder else ""
        parts = [
            PRELUDE + copied("base/limb.h"),
            self._code.text(),
            copied("export/formula.h"),
            self._formulas.text(),
            "/* ---- The subgroup and its plan ---- */\n",
            self._sizes() + line,
            self._scalar_tables() + self._masks() + self._generator(),
            _IMAGES.format(images),
            copied(
                "multiply/secret/lookup.h", "export/windows.h", *["export/ladder.h"] * bool(line)
            ),
            copied("export/keys.h"),
        ]
        return "\n".join(parts)

    # ---- Formulae ----

    def _write_steps(self) -> None:
        add, programs = self._formulas.add, self._programs
        for name, (operation, about) in _STEPS.items():
            add(name, programs[operation], self._curve, about, self._written.compiled)
        written, to_ending = self._written, programs["from-addend"]
        if self._windows.safeguard == "complete ending":
            written, programs = self._programs_of(suites_of(GENUS_1)["complete"], self._curve)
            to_ending = trace(lambda P: [P[0] * P[2], P[1], P[2] ** 3], 3)
        add("to_ending", to_ending, self._curve, "To the coordinates of the last column.")
        add(
            "add_at_end",
            programs["add"],
            self._curve,
            "An addition in the last column.",
            written.compiled,
        )
        add("leave_at_end", programs["leave"], self._curve, "From the last sum to a pair.")

    def _write_keys(self) -> None:
        model, change = self._model, self._windows.change
        home, away = 2 * model.weight, 2 * self._planner.after(change).model.weight
        for name, function, size, about in (
            (
                "equations_of_key",
                partial(key_maps.equations, model),
                home,
                "All are zero for a sound key.",
            ),
            (
                "pair_of_key",
                partial(key_maps.pair_of_key, model, change),
                home,
                "To the model that does the work.",
            ),
            (
                "key_of_pair",
                partial(key_maps.key_of_pair, model, change),
                away,
                "From the model that does the work.",
            ),
            (
                "shared_part",
                partial(shared_u, model, change),
                away,
                "What key exchange gives of a pair.",
            ),
        ):
            self._formulas.trace(name, function, size, about)

    def _write_images(self) -> str:
        if not self._splitting:
            return ""
        factors, conjugates, fourq = self._splitting.images
        if fourq:
            for d in suites_of(FOURQ)["maps"].formulas:
                self._formulas.add(
                    d.operation, d.program, fourq, "A map of FourQ, after conjugation."
                )
            return _FOURQ_IMAGES
        size = 2 * self._planner.after(self._windows.change).model.weight

        def image(P: Point, lift: Lift) -> Point:
            return [a * lift(c) for a, c in zip(P, factors[-size:], strict=True)] if factors else P

        self._formulas.trace("image", image, size, "The endomorphism, after any conjugation.")
        taken = "conjugate(pair + i, bases[row - 1] + i)"
        if factors and not conjugates:
            taken = "limbs_copy(pair + i, bases[row - 1] + i, ELEMENT_LIMBS)"
        return _EACH_IMAGE.format(taken)

    def _write_ladder(self) -> str:
        assert self._ladder
        curve = self._planner.coefficients_for(self._ladder)
        written = _suite_of(self._ladder).on_curve(curve)
        programs, genus = {d.operation: d.program for d in written.formulas}, self._model.genus
        end = programs["recover"]
        if "u" in programs and not (self._ladder.change and genus % 2):  # that detour needs v too
            end = programs["u"].then(trace(lambda P: [a / P[-1] for a in P[:-1]], genus + 1))
        for name, program, about in (
            ("project", programs["project"], "From a pair to its point on the Kummer variety."),
            ("ladder_start", programs["start"], "Zero, and then a point."),
            ("ladder_step", programs["ladder"], "Twice the first point, and the sum of both."),
            ("ladder_end", end, "From the ladder's points to as much of a pair as is needed."),
        ):
            self._formulas.add(name, program, curve, about, written.formulas)
        return defines(
            LINE_VARIABLES=len(written.system.variables), BLINDING_BITS=8 * self.random_bytes
        )

    # ---- Constants ----

    def _sizes(self) -> str:
        model, code, bits = self._model, self._code, self._secrets.order.bit_length()
        part_bits = self._splitting.part_bits if self._splitting else bits
        variables = max(len(self._written.system.variables), 2 * model.weight)
        return defines(
            GENUS=model.genus,
            FULL_WEIGHT=model.weight,
            EQUATIONS=model.weight + 2 * model.has_pencils,
            ELEMENT_BYTES=width_of(model.field.order()),
            MOST_VARIABLES=variables,
            ADDEND_LIMBS=self._addend_limbs,
            ENTRY_LIMBS=self._entry_limbs,
            NEGATES_CHEAPLY=self._negates_cheaply,
            ORDER_BITS=bits,
            SCALAR_LIMBS=self._scalar_limbs,
            HAS_COFACTOR=self._has_cofactor,
            PARTS=self._parts,
            WINDOW=self._window,
            COLUMNS=self._columns(part_bits),
            IS_COMPLETE=self._windows.safeguard == "complete",
            ENDS_COMPLETE=self._windows.safeguard == "complete ending",
            STACK_LIMBS=512 + 16 * variables**2 * code.limbs,
        )

    @property
    def _scalar_limbs(self) -> int:
        return -(-(self._secrets.order + 1).bit_length() // 64)

    def _columns(self, bits: int) -> int:
        """The mask comes off during the last doublings, so there must be enough of those."""
        return max(-(-bits // self._window), 1 + -(-_MASK_DIGITS // self._window))

    def _scalar_tables(self) -> str:
        order = array("ORDER", [limbs_of(self._secrets.order, self._scalar_limbs)])
        prefix = array("PREFIX", [key_prefix(self._model)], "uint8_t")
        if not (splitting := self._splitting):
            return order + prefix + defines(PART_LIMBS=self._scalar_limbs)
        width, below = splitting.part_limbs, splitting.fraction_limbs
        return (
            order
            + prefix
            + defines(PART_LIMBS=width, FRACTION_LIMBS=below)
            + array("FRACTIONS", (limbs_of(c, below + width) for c in splitting.fractions))
            + array("RELATIONS", (limbs_of(c, width) for c in splitting.relations))
        )

    def _pair(self, k: int) -> list[FieldElement] | None:
        """Returns k times the generator on the model that does the work, if it has full weight."""
        planner, change = self._planner, self._windows.change
        divisor = planner.basic_kernel.multiply(self._secrets.generator, k % self._secrets.order)
        divisor = planner.detour(change).there(divisor) if change else divisor
        tag = planner.after(change).model.working.generic_tag.to_bytes(LIMB_BYTES, "little")
        numbers = context_of(planner.field).decode(divisor[LIMB_BYTES:])
        return [*map(planner.field.from_integer, numbers)] if divisor.startswith(tag) else None

    def _run(self, names: str, operand: list[FieldElement] | None) -> list[FieldElement] | None:
        for name in names.split():
            operand = operand and run_on(self._programs[name], operand, self._curve)
        return operand

    def _entries(self, k: int) -> list[list[FieldElement]] | None:
        """Returns what a table holds for k times the generator, if the formulae can take it.

        It goes through a doubling, because canonical pairs may share a point.
        """
        half = self._pair(k * pow(2, -1, self._secrets.order))
        entry = self._run("enter double to-addend", half)
        opposite = self._run("negate-addend", entry)
        return [entry, opposite][: 2 - self._negates_cheaply] if entry and opposite else None

    def _masks(self) -> str:
        if not self._is_masked:
            return ""
        bits = self._splitting.part_bits if self._splitting else self._secrets.order.bit_length()
        shift = -(1 << (self._columns(bits) - 1) * self._window)

        def pairs() -> Iterator[tuple[list[list[FieldElement]], ...]]:
            for _ in range(_MOST_TRIES << _MASK_WINDOW):
                k = self._rng.randrange(1, self._secrets.order)
                if (mask := self._entries(k)) and (unmask := self._entries(shift * k)):
                    yield mask, unmask

        if len(found := [*islice(pairs(), 1 << _MASK_WINDOW - 1)]) < 1 << _MASK_WINDOW - 1:
            raise ValueError("the formulae fail for nearly all elements of this subgroup")
        tables = (
            array(
                name, (self._limbs(entry, self._entry_limbs) for some in column for entry in some)
            )
            for name, column in zip(("MASKS", "UNMASKS"), zip(*found, strict=True), strict=True)
        )
        return defines(MASK_DIGITS=_MASK_DIGITS, MASK_WINDOW=_MASK_WINDOW) + "".join(tables)

    def _limbs(self, elements: Sequence[FieldElement], least: int = 0) -> list[int]:
        limbs = [limb for element in elements for limb in self._code.limbs_of(element)]
        return limbs + [0] * (least - len(limbs))

    def _generator(self) -> str:
        """A generator of low weight is doubled until the formulae can take it."""
        least = 0 if self._pair(1) else self._model.genus
        for doublings in range(least, _MOST_TRIES):
            if (pair := self._pair(1 << doublings)) and self._run("enter double to-addend", pair):
                return defines(GENERATOR_DOUBLINGS=doublings) + array(
                    "GENERATOR", [self._limbs(pair)]
                )
        raise ValueError("the formulae fail for the multiples of this generator")
