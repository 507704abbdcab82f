"""Code for one prime, at its worst operands and on primes that no standard uses."""

import ctypes
import os
import sys
from itertools import count, product

import gmpy2
import pytest

from hecc import GF, EllipticCurve, HyperellipticCurve, Poly
from hecc.compiler.bounds import REDUCED, UNIT
from hecc.compiler.c.emit import emit
from hecc.compiler.c.known_prime import KnownPrime
from hecc.exporting.fields import FieldCode, copied
from hecc.exporting.source import PRELUDE
from hecc.fields.core_form import data_of
from support.cli import NO_COMPILER
from support.compilers import ASSEMBLY, build, run
from support.subgroups import doubling_with_long_sums, suite_with_long_sums, with_rotation


def first_prime(form):
    return next(p for p in map(form, count()) if gmpy2.is_prime(p))


PRIMES = {
    "small": 4008671683,
    "one whole limb": 2**64 - 59,
    "2^127 - 1": 2**127 - 1,
    "no shape": first_prime(lambda i: 2**192 - 3**115 + i),
    "no shape, with little room": first_prime(lambda i: 2**252 + 3**140 + i),
    "no shape, with room": first_prime(lambda i: 2**252 - 3**140 + i),
    "fold, largest c": first_prime(lambda i: 2**256 - 2**63 + 1 + i),
    "fold, one spare bit": first_prime(lambda i: 2**319 - 2**22 + 1 + i),
    "fold, two spare bits": first_prime(lambda i: 2**190 - 2**61 + 1 + i),
    "fold, lazy, largest c": first_prime(lambda i: 2**251 - 2**59 // 17 + 1 + i),
    "fold, lazy, many spare bits": first_prime(lambda i: 2**522 - 1 - i),
    "-1 modulo 2^64": first_prime(lambda i: 2**256 - (i + 2**30 << 192) - 1),
    "-1 modulo 2^64, with room": first_prime(lambda i: 2**380 - (i + 1 << 320) - 1),
    "1 modulo 2^64": first_prime(lambda i: 2**320 - (i + 1 << 256) + 1),
    "Solinas": first_prime(lambda i: 2**384 - 2**150 - (i + 1 << 70) + 2**40 - 1),
    "Solinas, with gaps": first_prime(lambda i: 2**448 - (i + 1 << 384) + 2**200 + 2**64 - 1),
}
WRAPPERS = """
void test_reduce(limb *r, const limb *w) { fe_store(r, 0, limbs_reduce(w)); }
void test_mul(limb *r, const limb *a, const limb *b) { fe_store(r, 0, limbs_mul(a, b)); }
void test_sqr(limb *r, const limb *a) { fe_store(r, 0, limbs_sqr(a)); }
void test_half(limb *r, const limb *a) { fe_store(r, 0, limbs_half(a)); }
void test_inv(limb *r, const limb *a) { fe_store(r, 0, fe_inv(fe_load(a, 0))); }
#ifdef FOLD
void test_small(limb *r, const limb *a, const limb *c) { fe_store(r, 0, limbs_mul_small(a, c)); }
#endif
#ifdef RECIPROCAL
#define TERM(t, c, a) sum_plus(t, c, fe_load(a, 0))
#define TEST_SUM(name, c, d) void test_##name(limb *r, const limb *a, const limb *b) \\
    { fe_store(r, 0, fe_from_sum(TERM(TERM(SUM_ZERO, c, a), d, b))); }
TEST_SUM(sum0, 12, -9) TEST_SUM(sum1, 1023, 1) TEST_SUM(sum2, -1, -1023) TEST_SUM(sum3, 1, -1)
#endif
"""
FACTORS = (12, -9), (1023, 1), (-1, -1023), (1, -1)


def routines(p, options, folder):
    code = PRELUDE + copied("base/limb.h") + FieldCode(GF(p), 1).text() + copied("export/formula.h")
    (source := folder / "field.c").write_text(code + WRAPPERS)
    path = folder / f"{len(options)}.so"
    build("cc", *options, "-Wno-unused", "-shared", "-fPIC", source, "-o", path)
    library, size = ctypes.CDLL(str(path)), 8 * KnownPrime(p).size

    def call(name, *operands):
        result = ctypes.create_string_buffer(size)
        library[f"test_{name}"](result, *(a.to_bytes(2 * size, "little") for a in operands))
        return int.from_bytes(result, "little")

    return call


def worst_below(limit, p, rng):
    """Numbers near the multiples of p and near the limit, and those whose limbs carry."""
    size = -(-limit.bit_length() // 64)
    words = [0, 1, 2**63, 2**64 - 1, 2**64 - 1]
    ragged = [sum(rng.choice(words) << 64 * i for i in range(size)) for _ in range(12)]
    factors = [0, 1, 2, limit // p, limit // p - 1, rng.randrange(limit // p + 1), 2**64 - 1]
    near = [k * p + step for k in factors for step in (-1, 0, 1)]
    return {a % limit for a in (*ragged, *near, limit // 2, rng.randrange(limit), -1, -2)}


@pytest.mark.parametrize("p", PRIMES.values(), ids=PRIMES)
def test_reductions_at_their_worst_operands(p, tmp_path, rng):
    prime = KnownPrime(p)
    R, room, undo = 2 ** (64 * prime.size), prime.room, pow(prime.unit, -1, p)
    assert data_of(GF(p)(1)) == prime.unit.to_bytes(8 * prime.size, "little")
    wide_limit = p * R * (room.multiples - bool(room.reduction_adds) if room else 1)
    wide_limit = 2**254 - 1 if p == 2**127 - 1 else wide_limit  # as in mersenne.h
    factors = worst_below(p * (room.largest_factor if room else 1), p, rng)
    wides = worst_below(wide_limit, p, rng)
    wides |= {w - w % R + low for w in wides for low in (0, R - 1, p, p * (R - 1) % R)}
    wides = {w for w in wides if w < wide_limit}

    def is_bounded(result, wide):
        if room and room.reduction_adds:
            return result <= wide // R + p
        return result * UNIT < p * (room.reduced if room else REDUCED).high

    for call in (routines(p, options, tmp_path) for options in ([], ASSEMBLY)):
        found = [(call("reduce", w), w) for w in wides]
        found += [(call("mul", a, b), a * b) for a, b in product(factors, factors)]
        found += [(call("sqr", a), a * a) for a in factors]
        for result, wide in found:
            assert (result - wide * undo) % p == 0, hex(wide)
            assert is_bounded(result, wide), hex(wide)
        for a in worst_below(p, p, rng):
            assert call("half", a) == (a + a % 2 * p) // 2
            assert call("inv", a) == pow(a * undo * undo, p - 2, p)
        for place, (c, d) in enumerate(FACTORS if prime.reciprocal else ()):
            for a, total in product(factors, (0, 1, -1, 2 * p // 3)):  # the sum is near a k p too
                for b in (a, (total - c * a) * pow(d, -1, p) % p):
                    assert call(f"sum{place}", a, b) == (c * a + d * b) % p
        if prime.fold:
            smalls = worst_below(p * (room.small_factor.high // UNIT if room else 1), p, rng)
            for a, c in product(smalls, (1, -1, 2**40 - 1, 1 - 2**40)):
                result = call("small", a, abs(c) + (c < 0) * (2**128 - 2**64))
                assert (result - a * c) % p == 0
                assert is_bounded(result, 0)


def test_the_primes_reach_every_shape():
    primes = [*map(KnownPrime, PRIMES.values())]
    steps = {(p._sparse_step.op, p.p % 2**64 == 1) for p in primes if p.is_sparse}
    assert steps == {("add", False), ("add", True), ("sub", False)}
    assert len({(bool(p.fold), p.room) for p in primes}) == 5


def curve_over(name, degree):
    field = GF(PRIMES[name])
    return HyperellipticCurve(Poly([3**200, 5**99, *[0] * (degree - 2), 1], field)).jacobian()


GROUPS = {
    "Solinas": lambda: curve_over("Solinas", 3),
    "lazy fold": lambda: curve_over("fold, lazy, many spare bits", 3),
    "genus 2": lambda: curve_over("-1 modulo 2^64", 5),
    "genus 4": lambda: curve_over("one whole limb", 9),
    "sextic": lambda: curve_over("small", 6),
    "binary": lambda: EllipticCurve(GF(2, 67), [1, 1, 0, 0, 1]),
}


@pytest.mark.parametrize("make", GROUPS.values(), ids=GROUPS)
def test_a_compiled_group_gives_the_same_products(make, rng):
    G = make()
    assert G.compile() is G
    elements = [G.zero(), *(G.random_element(rng) for _ in range(5))]
    scalars = [7, 1, -1, 2**100 - 1, rng.getrandbits(500), -rng.getrandbits(64)]
    pairs = [*zip(scalars, elements, strict=True)]
    expected = [D.mul(k, method="binary", coordinates="cantor") for k, D in pairs]
    assert [k * D for k, D in pairs] == expected == G.mul_many(scalars, elements)
    assert G.msm(scalars, elements) == sum(expected, G.zero())


def test_a_compiled_subgroup_keeps_its_secret_products(rng):
    S = with_rotation(62, 2).compile()
    D = 5 * S.generator()
    for k in (1, 2, S.order() - 1, rng.randrange(S.order())):
        assert S.mul_secret(k, D) == D.mul(k, method="binary", coordinates="cantor")


def test_a_long_sum_is_corrected_once(rng):
    program, prime = doubling_with_long_sums._definition.program, KnownPrime(PRIMES["Solinas"])
    assert "sum_plus(" in emit(program, "double", 2, prime.corrections, []).text
    E = EllipticCurve(GF(prime.p), [5**99, 3**200]).compile()
    P, k = E.random_element(rng), rng.getrandbits(400)
    assert P.mul(k, coordinates=suite_with_long_sums()) == P.mul(k, coordinates="cantor")


def test_compiling_needs_a_compiler_and_loses_nothing(tmp_path):
    program = f"""if True:
        import hecc
        E = hecc.EllipticCurve(hecc.GF({PRIMES["Solinas"]}), [1, 1])
        try:
            E.compile()
        except hecc.formulas.FormulaError as error:
            print(error, 2**80 * (3 * E(0, 1)) == 3 * 2**80 * E(0, 1))
    """
    environment = os.environ | NO_COMPILER | {"HECC_CACHE": str(tmp_path)}
    printed = run(sys.executable, "-c", program, env=environment, text=True).stdout
    assert "compiler" in printed
    assert printed.endswith("True\n")
