"""Timing and counting the operations of fields and groups, inside C."""

import time
from collections.abc import Sequence
from functools import partial

from hecc._runtime.native import (
    NULL,
    STOP,
    Handle,
    as_bytes,
    check,
    ffi,
    lib,
    pack_integer,
    raise_for,
)
from hecc.fields.context import FieldContext
from hecc.fields.core_form import operand_of
from hecc.fields.poly import Poly
from hecc.multiply.kernel import Kernel, pack_scalars
from hecc.multiply.secret_kernel import SecretKernel


def _by_letter(n: Handle) -> dict[str, int]:
    products = {"M": n.products, "S": n.squares, "D": n.curve_products}
    return {"I": n.inversions, **products, "A": n.additions, "R": n.reductions}


def _per_product(tally: Handle, products: int) -> dict[str, float]:
    """A hecc_tally by the letters that papers use, and its `small` products."""
    counts = _by_letter(tally.counts) | {"small": tally.small_products}
    return {name: count / products for name, count in counts.items()}


def time_multiply(kernel: Kernel, a: bytes, scalars: Sequence[int]) -> tuple[float, list[bytes]]:
    """The seconds that C took for all the non-negative scalars, and the products.

    This enters and leaves by itself, off the clock.
    """
    scalars = list(map(kernel.shortened, scalars))
    (digits, limbs), size = pack_scalars(scalars), kernel.size
    seconds, out = ffi.new("double *"), ffi.new("char[]", size * len(scalars))
    operands = kernel.enter(a), digits, limbs, len(scalars)
    check(lib.hecc_time_mul(kernel.handle, seconds, out, *operands, kernel.recoding, STOP))
    products = ffi.buffer(out)
    return seconds[0], [kernel.leave(products[i : i + size]) for i in range(0, len(products), size)]


def time_chain(
    kernel: Kernel, a: bytes, b: bytes, multiple: int, calls: int
) -> tuple[float, bytes]:
    """Calls hecc_time_chain, and returns the seconds and the last element."""
    seconds, out = ffi.new("double *"), ffi.new(kernel.divisor)
    check(lib.hecc_time_chain(kernel.handle, seconds, out, a, b, multiple, calls, STOP))
    return seconds[0], ffi.buffer(out)[:]


def time_reduction(kernel: Kernel, u: Poly, v: Poly, calls: int) -> tuple[float, bytes]:
    seconds, out = ffi.new("double *"), ffi.new(kernel.divisor)
    check(
        lib.hecc_time_reduction(
            kernel.handle, seconds, out, *operand_of(u), *operand_of(v), calls, STOP
        )
    )
    return seconds[0], ffi.buffer(out)[:]


def count_multiply(kernel: Kernel, a: bytes, k: int) -> dict[str, int]:
    """The field operations of a multiplication by k >= 0, by the letters that papers use."""
    n, out = ffi.new("hecc_counts *"), ffi.new(kernel.divisor)
    check(
        lib.hecc_count_mul(
            kernel.handle,
            n,
            out,
            kernel.enter(a),
            *pack_integer(kernel.shortened(k)),
            kernel.recoding,
            STOP,
        )
    )
    return _by_letter(n)


def count_many(
    kernel: Kernel, divisors: Sequence[bytes], scalars: Sequence[int]
) -> dict[str, float]:
    """The mean field operations for each product of `multiply_many`."""
    tally, out = ffi.new("hecc_tally *"), ffi.new("char[]", kernel.size * len(scalars))
    packed = pack_scalars([*map(kernel.shortened, scalars)])
    operands = b"".join(map(kernel.enter, divisors)), *packed, len(scalars)
    check(lib.hecc_count_mul_many(kernel.handle, tally, out, *operands, kernel.recoding, STOP))
    return _per_product(tally, len(scalars))


def count_add(kernel: Kernel, a: bytes, b: bytes) -> dict[str, int]:
    n = ffi.new("hecc_counts *")
    check(
        lib.hecc_count_add(
            kernel.handle, n, ffi.new(kernel.divisor), kernel.enter(a), kernel.enter(b), STOP
        )
    )
    return _by_letter(n)


def count_inversion(context: FieldContext, a: bytes) -> dict[str, int]:
    """Returns the operations in GF(p) that one inversion in GF(p^n) takes."""
    n = ffi.new("hecc_counts *")
    check(lib.hecc_count_inversion(context.handle, n, ffi.new("char[]", context.size), a))
    return _by_letter(n)


def time_poly(
    context: FieldContext, op: int, a: Poly, b: Poly, dropped: int, calls: int
) -> tuple[float, bytes]:
    seconds, length = ffi.new("double *"), ffi.new("size_t *")
    out = ffi.new("char[]", (a.degree() + b.degree() + 2) * context.size)
    operands = *operand_of(a), *operand_of(b), dropped, calls
    check(lib.hecc_time_poly(context.handle, seconds, out, length, op, *operands, STOP))
    return seconds[0], as_bytes(out)[: length[0] * context.size]


def time_on_operands(
    timer: Handle, context: FieldContext, operands: bytes, calls: int, *what: object
) -> tuple[float, bytes]:
    """Calls hecc_time_field or hecc_time_suite_formula. Returns the seconds and the last result."""
    seconds, last = ffi.new("double *"), ffi.new("char[]", len(operands) // 3)
    check(timer(context.handle, seconds, last, operands, calls, *what))
    return seconds[0], as_bytes(last)


def time_secret(
    kernel: SecretKernel, peer: bytes, scalars: bytes, count: int
) -> tuple[float, list[bytes]]:
    """Returns the seconds for one of so many products, and the results of hecc_time_secret.

    The time includes that of finding a multiple of the peer that the formulae can take.
    """
    size, seconds = kernel.kernel.size, ffi.new("double *")
    out, start, preparing = ffi.new("char[]", count * size), time.thread_time(), 0.0

    def call(product: Handle) -> int:
        nonlocal preparing
        preparing = (time.thread_time() - start) * (product.factor != NULL)
        return int(lib.hecc_time_secret(kernel.handle, seconds, out, product, count))

    if not kernel.run(call, ffi.from_buffer("hecc_limb[]", scalars), peer):
        raise_for(lib.HECC_UNSUPPORTED)
    results = [ffi.buffer(out)[i * size : (i + 1) * size] for i in range(count)]
    return seconds[0] / count + preparing, results


def count_secret(kernel: SecretKernel, peer: bytes, k: bytes) -> dict[str, float]:
    tally, out = ffi.new("hecc_tally *"), ffi.new(kernel.kernel.divisor)
    call = partial(lib.hecc_count_secret, kernel.handle, tally, out)
    if not kernel.run(call, ffi.from_buffer("hecc_limb[]", k), peer):
        raise_for(lib.HECC_UNSUPPORTED)
    return _per_product(tally, 1)
