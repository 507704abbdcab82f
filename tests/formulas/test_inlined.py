"""The inlined meanings of values.h against the trace, on the operands that push their bounds."""

import gmpy2
import pytest

from hecc import GF, formulas
from hecc._native import BACKENDS, ffi, lib
from hecc.fields.context import Arithmetic
from hecc.formulas._benchmark import formula_kernel
from hecc.formulas._coordinates import OPERATIONS, layout
from hecc.formulas._evaluate import evaluate

# The largest primes with four spare bits and the least without; then the special primes.
PRIMES = [
    *(
        find(2 ** (64 * n - 4))
        for n in (1, 2, 3, 4)
        for find in (gmpy2.prev_prime, gmpy2.next_prime)
    ),
    *(gmpy2.prev_prime(2 ** (64 * n - 4) - 2**80) for n in (3, 4)),
    *(2**127 - 1, 2**160 - 2933, 2**255 - 19, 2**256 - 2**32 - 977),
]


def by_the_trace(definition, field, arrays):
    shapes = filter(None, OPERATIONS[definition.operation][:2])
    inputs = [
        [array[slot] for slot in layout(definition.system, shape).values()]
        for array, shape in zip(arrays, shapes, strict=False)
    ]
    return evaluate(definition, inputs, arrays[2], field(1))


@pytest.mark.parametrize("p", [*map(int, PRIMES)], ids=lambda p: f"{p.bit_length()}-{p % 1000}")
@pytest.mark.parametrize("reduction", ["lazy", "eager"])
def test_extreme_operands(p, reduction, rng):
    field, count = GF(p), lib.HECC_OPERAND_ELEMENTS
    context = field._context_for(Arithmetic(reduction=reduction))
    size, seconds, out = context.size, ffi.new("double *"), ffi.new("char[]", count * context.size)
    raw = [0, 1, 2, p // 2, p // 2 + 1, p - 2, (2**64 - 1) % p, 2**64 % p, *[p - 1] * 6]
    for definition in (f._definition for f in formulas.catalog() if not f.binary):
        for _ in range(6 if definition.system.genus == 1 else 2):
            data = [
                rng.choice([*raw, rng.randrange(p)]).to_bytes(size, "little")
                for _ in range(3 * count)
            ]
            arrays = [
                [*map(field._element, data[i : i + count])] for i in range(0, 3 * count, count)
            ]
            try:
                expected = by_the_trace(definition, field, arrays)
            except ZeroDivisionError:
                continue
            assert not lib.hecc_time_formula(
                context.handle, seconds, out, b"".join(data), 1, definition.name.encode()
            )
            got = [
                ffi.buffer(out)[slot * size : (slot + 1) * size]
                for slot in definition.results.values()
            ]
            assert got == [value._data for value in expected], definition.name


@pytest.mark.skipif(BACKENDS[0] != "x86-64", reason="only that back end tracks bounds")
@pytest.mark.parametrize("p", [2**60 - 93, 2**124 - 59, 2**127 - 1])
def test_sums_that_outgrow_the_spare_bits(p, rng):
    @formulas.formula(genus=1, coordinates="jacobian", operation="double")
    def long_sums(P, curve):
        X, Y, Z = P
        a, b = 1000 * X - 77 * Y, -(255 * Z) / 2
        return 999 * (a * b) - 500 * a**2, a - b, -a * b * 64 + b

    for _ in range(30):  # each checks its first call against the trace
        assert formula_kernel(long_sums._definition, GF(p), Arithmetic(), rng)(1) > 0
