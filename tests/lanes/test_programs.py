"""Lane programs against Python's integers, on the worst limbs that their bounds allow."""

import array
import random
from fractions import Fraction
from itertools import product
from types import SimpleNamespace

import pytest
import sympy

from hecc import GF
from hecc._runtime.native import ffi, lib
from hecc.compiler.bounds import UNIT, Bounds
from hecc.compiler.graph import CONSTANTS, Graph
from hecc.compiler.lanes.limbs import LaneField
from hecc.compiler.lanes.packed_field import PackedField
from hecc.compiler.lanes.packing import packed_program
from hecc.compiler.program import Program
from hecc.fields.core_form import context_of
from hecc.models.builtin import SUITES, suites_of
from hecc.models.edwards.shape import EDWARDS
from hecc.models.hyperelliptic.shape import GENUS_1
from hecc.models.kummer.shape import KUMMER
from hecc.models.lane_programs import holding, programs_for
from hecc.models.montgomery.shape import X_LINE
from hecc.multiply import lane_code

ARRAYS = "first", "second", "third"
SLOTS = 16
POOL = 192  # of the values for one program. Its 16 checked lanes read about as many.
# The largest prime for each number of limbs has the fewest spare bits, and the next has the most.
EDGES = [48, 52, *range(100, 521, 52)]
PRIMES = [3, 251, 2**30 - 35, 2**521 - 1]
PRIMES += [find(2**bits) for bits in EDGES for find in (sympy.prevprime, sympy.nextprime)]


def value_of(program, operands, curve, p):
    """Every output, by integers alone. None if something is divided by zero."""
    values = []
    live = set(program.graph.live())
    for index, (op, args, number, source) in enumerate(program.graph.nodes):
        a, b = (values[args[0]], values[args[-1]]) if args and index in live else (1, 1)
        if op == "inv" and not a:
            return None
        if op == "input":
            value = (curve if source == CONSTANTS else operands[source])[number]
        elif op == "inv":
            value = pow(a, -1, p)
        else:
            plain = {"one": 1, "add": a + b, "sub": a - b, "scale": a * number, "small": a}
            value = (plain | {"half": a * (p + 1) // 2}).get(op, a * b)
        values.append(value % p)
    return [values[index] for index in program.graph.outputs]


def awkward(limit, p, radix, rng):
    """Below the limit: at its ends, next to a multiple of p, or with full and empty limbs."""
    runs = sum(
        rng.choice([0, 2**radix - 1]) << shift for shift in range(0, limit.bit_length(), radix)
    )
    near = rng.randrange(limit // p + 1) * p + rng.randrange(-1, 2)
    below_top = (limit >> radix << radix) - 1
    choices = [
        0,
        limit - 1,
        limit - 1,
        below_top,
        runs,
        near,
        *(rng.randrange(limit) for _ in "abc"),
    ]
    return rng.choice(choices) % limit


def check_program(code, name, program, curve, field, rng, frames=2):
    """Returns how many lanes gave a result."""
    lanes = LaneField(field.order())
    p, n, width = lanes.p, lanes.limbs, lib.hecc_lane_width(lanes.limbs)
    limit = lanes.resting.high * p // UNIT
    pool = [awkward(limit, p, 52, rng) for _ in range(POOL)]
    given = [
        [[rng.choices(pool, k=width) for _ in range(SLOTS)] for _ in range(frames)] for _ in ARRAYS
    ]
    limbs_of = [{x: x >> 52 * j & 2**52 - 1 for x in pool}.get for j in range(n)]
    words = array.array("Q")
    for slot, limb_of in product((s for a in given for f in a for s in f), limbs_of):
        words.extend(map(limb_of, slot))
    out, failed = ffi.new("hecc_limb[]", len(words) // 3), ffi.new("hecc_limb[]", frames)
    operation = getattr(lib, f"HECC_LANE_{name.upper().replace('-', '_')}")
    handles = context_of(field).handle, code.handle
    assert not lib.hecc_lane_probe(*handles, operation, failed, out, words.tobytes(), SLOTS, frames)

    over_R, done = pow(lanes.R, -1, p), 0
    for frame, lane in rng.sample([(f, i) for f in range(frames) for i in range(width)], 16):
        operands = {
            array: [slot[lane] * over_R % p for slot in values[frame]]
            for array, values in zip(ARRAYS, given, strict=True)
        }
        expected = value_of(program, operands, curve, p)
        results = dict(zip(program.places, expected or [], strict=False))
        tested = [*map(results.get, program.nonzero), *(expected or [0])[len(results) :]]
        if failed[frame] >> lane & 1:  # on several limbs, awkward values may also look like zero
            assert not all(tested) or n > 1
            continue
        assert all(tested)
        done += 1
        for place, value in results.items():
            limbs = [out[((frame * SLOTS + place) * n + j) * width + lane] for j in range(n)]
            held = sum(limb << 52 * j for j, limb in enumerate(limbs))
            assert max(limbs) < 2**52
            assert held < limit
            assert held * over_R % p == value
    return done


LANE_SUITES = [s for s in SUITES if not s.shape.binary and s.shape.name != "fourq"]


@pytest.mark.parametrize("suite", LANE_SUITES, ids=lambda s: f"{s.shape.label}-{s.name}")
@pytest.mark.slow
def test_every_built_in_formula(suite, backend, rng):
    for p in (2**52 - 47, sympy.prevprime(2**100), 2**61 - 1):
        field = GF(p)
        curve = [field.random_element(rng) for _ in range(suite.shape.coefficient_count)]
        code = lane_code.lane_code(suite, curve, backend)
        for name, program in programs_for(suite, tuple(holding(suite, curve))).items():
            assert check_program(code, name, program, [*map(int, curve)], field, rng, 1)


def random_program(rng):
    """Long sums, large factors and halvings, which no real formula has so many of."""
    graph = Graph()
    values = [graph.input(array, i, "") for array in (*ARRAYS, CONSTANTS) for i in range(2)]
    for _ in range(40):
        a, b = rng.choice(values[-4:]), rng.choice(values)
        factor = rng.choice([-64, -3, -1, 2, 12, 64, 1001, Fraction(1, 2), Fraction(-3, 4)])
        choices = [a + b, a - b, a - b, a * factor, a * factor, a * b, a * b, a**2, a + 5, a / 2]
        values.append(1 / a if rng.random() < 0.03 else rng.choice(choices))
    graph.finish(("", value) for value in [*values[-3:], *rng.sample(values, 5)])
    return Program(graph, tuple(range(7)), (1,))


@pytest.mark.parametrize("p", PRIMES, ids=lambda p: f"{p.bit_length()}-bits")
def test_random_formulae_at_every_size(p, backend, rng, monkeypatch):
    field, done = GF(p), 0
    for _ in range(6):
        program, curve = (
            random_program(rng),
            [rng.choice([0, 1, p - 3, rng.randrange(p)]) for _ in "ab"],
        )
        monkeypatch.setattr(lane_code, "programs_for", lambda *_, r=program: {"add": r})
        suite = SimpleNamespace(halved=(), compiled=(), shape=KUMMER)
        code = lane_code.lane_code(suite, [*map(field, curve)], backend)
        done += check_program(code, "add", program, curve, field, rng, 3)
    assert done


@pytest.mark.skipif(
    b"-DHECC_CHECKED" in ffi.string(lib.hecc_compiler_flags()),
    reason="this core asserts the bound itself, and would end the process",
)
def test_a_bound_that_is_too_generous_is_caught(backend, monkeypatch):
    monkeypatch.setattr(Bounds, "is_within", lambda *_: True)
    with pytest.raises(AssertionError):
        test_random_formulae_at_every_size(
            sympy.prevprime(2**100), backend, random.Random(1), monkeypatch
        )


GAUDRY_SCHOST = [11, -22, -19, -3, 0, 0, 0, 0, 0, 1]
PACKED = [
    (KUMMER, "squared", GAUDRY_SCHOST),
    (KUMMER, "squared", None),
    (X_LINE, "xz", None),
    (X_LINE, "xz", [486662, 1, 0]),
    (EDWARDS, "extended", None),
    (EDWARDS, "extended", [-1, 5, 1, 1, 1]),
    (EDWARDS, "complete", [-1, 12345, 1, 1, 1]),
    (GENUS_1, "modified-projective", None),
    (GENUS_1, "modified-projective", [2**100 + 1, -3]),
    (GENUS_1, "modified-projective", [7, 0]),
]
PACKED_PRIMES = [251, 2**127 - 1, 2**255 - 19, 2**521 - 1]
PACKED_PRIMES += [sympy.prevprime(2 ** (52 * limbs - 16)) for limbs in range(3, 11)]
PACKED_PRIMES += [sympy.prevprime(3 << 52 * limbs - 18) for limbs in range(3, 11)]
PACKED_PRIMES += [2**128 - 159, 2**251 - 9, 2**255 - 31, 2**383 - 187, 2**414 - 17, 2**510 - 75]


@pytest.mark.parametrize("p", PACKED_PRIMES, ids=lambda p: f"{p.bit_length()}-bits")
@pytest.mark.parametrize(("shape", "name", "constants"), PACKED)
def test_packed_formulae(shape, name, constants, p, backend, rng):
    field, packing, suite = GF(p), PackedField(p), suites_of(shape)[name]
    curve = [field(c) for c in constants or [rng.randrange(2, p) for _ in shape.coefficients]]
    code, usable = lane_code.packed_code(suite, curve, backend), holding(suite, curve)
    n, radix, over_R = packing.limbs, packing.radix, pow(packing.R, -1, p)
    largest = (1 if shape.is_line else 2) * (n + 1) * p  # of a result in Montgomery form

    def some_limbs(loosest):
        """In Montgomery form, a limb may hold what belongs to the next one."""
        if packing.wrap:
            return [rng.choice([0, loosest - 1, rng.randrange(loosest)]) for _ in range(n)]
        limbs = packing.split(awkward(largest if loosest > 2**52 else p, p, radix, rng))
        for j in range(n - 1):
            moved = min(limbs[j + 1], (loosest - 1 - limbs[j]) >> radix) * rng.randrange(2)
            limbs[j : j + 2] = limbs[j] + (moved << radix), limbs[j + 1] - moved
        return limbs

    def number(limbs):
        return sum(limb << radix * j for j, limb in enumerate(limbs))

    for operation in ["ladder"] if shape.is_line else ["double", "add"]:
        programs = [d.program for d in usable if d.operation == operation]
        programs = {r: packed_program(r, curve, packing) for r in programs}
        program = min(filter(programs.get, programs), key=lambda r: programs[r].cost)
        done, code_of = 0, getattr(lib, f"HECC_PACKED_{operation.upper()}")
        for _ in range(12):
            packs = [
                [some_limbs(most) for _ in range(8)]
                for most in (packing.raw_limb, packing.carried_limb)
            ]
            state, second = (
                ffi.new("hecc_limb[]", [x[j] for j in range(n) for x in pack]) for pack in packs
            )
            first, other = ([number(x) * over_R % p for x in pack] for pack in packs)
            operands = {
                "first": first,
                "second": first[4:] if shape.is_line else other,
                "third": other,
            }
            expected = value_of(program, operands, [*map(int, curve)], p)
            if lib.hecc_packed_probe(code.handle, code_of, state, second):
                assert all(expected[place] for place in program.nonzero)
                done += 1
            half = len(expected) // 2 if shape.is_line else 4
            for place, value in zip(program.places, expected, strict=True):
                limbs = [state[8 * j + place % half + place // half * 4] for j in range(n)]
                assert max(limbs) < packing.raw_limb
                assert packing.wrap or number(limbs) < largest
                assert number(limbs) * over_R % p == value
        assert done
