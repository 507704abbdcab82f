"""Timing and counting the operations of a group, inside C."""

from collections.abc import Sequence

from hecc._native import STOP, Handle, check, ffi, lib, pack_integer
from hecc.arithmetic.engine import Engine, pack_scalars
from hecc.fields.poly import Poly
from hecc.fields.raw import operand_of


def _by_letter(n: Handle) -> dict[str, int]:
    products = {"M": n.products, "S": n.squares, "D": n.curve_products}
    return {"I": n.inversions, **products, "A": n.additions, "R": n.reductions}


def per_product(tally: Handle, products: int) -> dict[str, float]:
    """A hecc_tally by the letters that papers use, and its `small` products."""
    counts = _by_letter(tally.counts) | {"small": tally.small_products}
    return {name: count / products for name, count in counts.items()}


def time_multiply(
    engine: Engine, a: bytes, scalars: Sequence[int], recoding: int
) -> tuple[float, list[bytes]]:
    """The seconds that C took for all the non-negative scalars, and the products.

    This enters and leaves by itself, off the clock.
    """
    scalars = list(map(engine.shortened, scalars))
    (digits, limbs), size = pack_scalars(scalars), engine.size
    seconds, out = ffi.new("double *"), ffi.new("char[]", size * len(scalars))
    operands = engine.enter(a), digits, limbs, len(scalars)
    check(lib.hecc_time_mul(engine.handle, seconds, out, *operands, recoding, STOP))
    products = ffi.buffer(out)
    return seconds[0], [engine.leave(products[i : i + size]) for i in range(0, len(products), size)]


def time_chain(
    engine: Engine, a: bytes, b: bytes, multiple: int, calls: int
) -> tuple[float, bytes]:
    """Calls hecc_time_chain, and returns the seconds and the last element."""
    seconds, out = ffi.new("double *"), ffi.new(engine.divisor)
    check(lib.hecc_time_chain(engine.handle, seconds, out, a, b, multiple, calls, STOP))
    return seconds[0], ffi.buffer(out)[:]


def time_reduction(engine: Engine, u: Poly, v: Poly, calls: int) -> tuple[float, bytes]:
    seconds, out = ffi.new("double *"), ffi.new(engine.divisor)
    check(
        lib.hecc_time_reduction(
            engine.handle, seconds, out, *operand_of(u), *operand_of(v), calls, STOP
        )
    )
    return seconds[0], ffi.buffer(out)[:]


def count_multiply(engine: Engine, a: bytes, k: int, recoding: int) -> dict[str, int]:
    """The field operations of a multiplication by k >= 0, by the letters that papers use."""
    n, out = ffi.new("hecc_counts *"), ffi.new(engine.divisor)
    check(
        lib.hecc_count_mul(
            engine.handle,
            n,
            out,
            engine.enter(a),
            *pack_integer(engine.shortened(k)),
            recoding,
            STOP,
        )
    )
    return _by_letter(n)


def count_many(
    engine: Engine, divisors: Sequence[bytes], scalars: Sequence[int], recoding: int
) -> dict[str, float]:
    """The mean field operations for each product of `multiply_many`."""
    tally, out = ffi.new("hecc_tally *"), ffi.new("char[]", engine.size * len(scalars))
    packed = pack_scalars([*map(engine.shortened, scalars)])
    operands = b"".join(map(engine.enter, divisors)), *packed, len(scalars)
    check(lib.hecc_count_mul_many(engine.handle, tally, out, *operands, recoding, STOP))
    return per_product(tally, len(scalars))


def count_add(engine: Engine, a: bytes, b: bytes) -> dict[str, int]:
    n = ffi.new("hecc_counts *")
    check(
        lib.hecc_count_add(
            engine.handle, n, ffi.new(engine.divisor), engine.enter(a), engine.enter(b), STOP
        )
    )
    return _by_letter(n)
