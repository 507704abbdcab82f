"""The inlined meanings of values.h against the trace, on the operands that push their bounds."""

import os

import gmpy2
import pytest

from hecc import GF, MontgomeryCurve, formulas
from hecc._runtime.native import BACKENDS, ffi, lib
from hecc.fields.context import Arithmetic
from hecc.fields.core_form import context_of, data_of, elements_from, small_unit
from hecc.models.builtin import DEFINITIONS, SUITES
from hecc.models.montgomery.shape import X_LINE
from hecc.models.source import entry_name
from hecc.multiply.specialising import SuiteOverField, compiled, prepare_to_measure
from hecc.timing.formulas import FormulaRunner, by_the_trace, small_constants, suite_over

# The largest primes with four spare bits and the least without; then the special primes.
PRIMES = [
    *(
        find(2 ** (64 * n - 4))
        for n in (1, 2, 3, 4)
        for find in (gmpy2.prev_prime, gmpy2.next_prime)
    ),
    *(gmpy2.prev_prime(2 ** (64 * n - 4) - 2**80) for n in (3, 4)),
    *(2**127 - 1, 2**160 - 2933, 2**255 - 19, 2**255 - 4194019, 2**256 - 2**32 - 977),
]


FIELDS = [*(GF(int(p)) for p in PRIMES), GF(2**127 - 1, 2, [1, 0, 1])]  # the last is FourQ's

each_field = pytest.mark.parametrize(
    "field", FIELDS, ids=lambda F: f"{F.order().bit_length()}-{F.order() % 1000}"
)
ODD_SUITES = [suite for suite in SUITES if not suite.shape.binary]
POOL = 32  # elements that are made for one call, which reads about as many


def extreme_elements(field, count, rng):
    """As the core holds them."""
    p, size = field.characteristic(), context_of(field).size // field.degree()
    raw = [0, 1, 2, p // 2, p // 2 + 1, p - 2, (2**64 - 1) % p, 2**64 % p, *[p - 1] * 6]
    numbers = rng.choices([*raw, None], k=POOL * field.degree())
    numbers = [rng.randrange(p) if n is None else n for n in numbers]
    pool = elements_from(field, b"".join(n.to_bytes(size, "little") for n in numbers))
    return rng.choices(pool, k=count)


def run_in_c(request, copy, definition, given):
    context, seconds = request.context, ffi.new("double *")
    out = ffi.new("char[]", lib.HECC_OPERAND_ELEMENTS * context.size)
    what = copy.handle, entry_name(definition).encode()
    assert not lib.hecc_time_suite_formula(context.handle, seconds, out, data_of(*given), 1, *what)
    places = (i * context.size for i in definition.results.values())
    return [ffi.buffer(out)[i : i + context.size] for i in places]


def check_on_extreme_operands(request, purpose, rng):
    field, count, copy = request.field, lib.HECC_OPERAND_ELEMENTS, compiled(request, purpose)
    assert not copy.lacks_inlining
    for definition in request.suite.compiled:
        has_small = bool(definition.program.parts.small)
        turns, turn = 24 if has_small else 6 if definition.system.genus == 1 else 2, 0
        for _ in range(50 * turns):  # extreme operands often divide by zero
            given = extreme_elements(field, 3 * count, rng)
            if has_small and turn % 4:  # the other turns run its twin for any constants
                curve = small_constants(definition.system.shape, field, rng)
                given[2 * count : 2 * count + len(curve)] = curve
            try:
                expected = by_the_trace(definition, given)
            except ZeroDivisionError:
                continue
            got = run_in_c(request, copy, definition, given)
            assert got == [*map(data_of, expected)], definition.name
            if (turn := turn + 1) == turns:
                break
        assert turn == turns, f"{definition.name} divides by zero on almost all operands"


@pytest.mark.skipif(BACKENDS[0] != "x86-64", reason="only that back end has these meanings")
def test_the_fields_reach_every_meaning():
    kinds = (lib.hecc_formulas_inlined_for(context_of(field).handle, 1) for field in FIELDS)
    assert {*map(ffi.string, kinds)} == {
        b"GENERAL",
        b"SPARE_1",
        b"SPARE",
        b"SPECIAL",
        b"LOOSE",
        b"QUADRATIC",
    }


@pytest.mark.parametrize("field", [F for F in FIELDS[2:] if F.degree() == 1], ids=str)
def test_the_largest_small_constants(field, rng):
    (ladder,) = (d for d in DEFINITIONS if d.name == "montgomery-xz-ladder")
    request, count = suite_over(ladder, field, Arithmetic()), lib.HECC_OPERAND_ELEMENTS
    for constant in (0, 1, -1, 2**40 - 1, 1 - 2**40, 2**39, 2**40, -(2**40)) * 4:
        given = extreme_elements(field, 3 * count, rng)
        given[2 * count] = 4 * constant * small_unit(field) - 2
        got = run_in_c(request, compiled(request, "use"), ladder, given)
        assert got == [*map(data_of, by_the_trace(ladder, given))]


def test_small_constants_take_the_small_product(rng):
    """It has no reduction of its own, so the count shows which twin has run."""
    field = GF(2**255 - 19)
    A, *_ = small_constants(X_LINE, field, rng)
    small, large = (
        formulas.count_operations(
            MontgomeryCurve(field, a).random_element(rng), 2**20, method="ladder"
        )
        for a in (A, 3**99)
    )
    assert large.R - small.R == 21


@each_field
@pytest.mark.parametrize("reduction", ["lazy", "eager"])
def test_the_copies_in_the_core(field, reduction, rng):
    for suite in ODD_SUITES:
        check_on_extreme_operands(
            SuiteOverField(suite, field, Arithmetic(reduction=reduction)), "use", rng
        )


@each_field
@pytest.mark.parametrize("backend", [name for name in BACKENDS if name != "gmp"])
@pytest.mark.slow
def test_copies_on_demand(field, backend, rng):
    """Each kind of field gets one small suite. With HECC_EVERY_COPY it gets them all."""
    chosen = [s for s in ODD_SUITES if (s.shape.genus, s.name) == (1, "lim-hwang")]
    requests = [
        SuiteOverField(suite, field, Arithmetic(backend, reduction))
        for suite in (ODD_SUITES if os.environ.get("HECC_EVERY_COPY") else chosen)
        for reduction in ("lazy", "eager")
    ]
    prepare_to_measure(requests, lambda done: None)
    for request in requests:
        check_on_extreme_operands(request, "measure", rng)


@pytest.mark.skipif(BACKENDS[0] != "x86-64", reason="only that back end tracks bounds")
@pytest.mark.parametrize("p", [2**60 - 93, 2**124 - 59, 2**127 - 1, 2**255 - 19])
def test_sums_that_outgrow_the_spare_bits_on_demand(p, rng):
    @formulas.formula(genus=1, coordinates="jacobian", operation="double")
    def long_sums(P, curve):
        X, Y, Z = P
        a, b = 1000 * X - 77 * Y, -(255 * Z) / 2
        return 999 * (a * b) - 500 * a**2, a - b, -a * b * 64 + b

    for _ in range(30):  # each checks its first call against the trace
        assert FormulaRunner(long_sums._definition, GF(p), Arithmetic(), rng)(1) > 0
