"""A field in the C core."""

from collections.abc import Iterable
from typing import NamedTuple

from hecc._native import BACKEND_CODES, BACKENDS, LIMB_BYTES, check, ffi, lib, pack_integer

LIMB_PRODUCTS = {
    "automatic": lib.HECC_FASTEST_PRODUCT,
    "operand-scanning": lib.HECC_OPERAND_SCANNING,
    "comba": lib.HECC_COMBA,
    "karatsuba": lib.HECC_KARATSUBA,
}
INVERSIONS = {
    "automatic": lib.HECC_FASTEST_INVERSION,
    "binary-gcd": lib.HECC_BINARY_GCD,
    "kaliski": lib.HECC_KALISKI,
}


class Arithmetic(NamedTuple):
    """How a field computes. No choice changes a result."""

    backend: str = BACKENDS[0]
    reduction: str = "lazy"
    limb_product: str = "automatic"
    inversion: str = "automatic"


class FieldContext:
    """Owns a hecc_field. Its elements are `size` bytes each, in the core's own form."""

    def __init__(self, p: int, arithmetic: Arithmetic) -> None:
        options = {
            "backend": BACKEND_CODES[arithmetic.backend],
            "eager": arithmetic.reduction == "eager",
            "product": LIMB_PRODUCTS[arithmetic.limb_product],
            "inversion": INVERSIONS[arithmetic.inversion],
        }
        self.montgomery = arithmetic.backend != "gmp"
        made = ffi.new("hecc_field **")
        check(
            lib.hecc_prime_field_new(
                made, *pack_integer(p), ffi.new("hecc_field_options *", options)
            )
        )
        self.handle = ffi.gc(made[0], lib.hecc_field_free)
        self.size: int = lib.hecc_field_limbs(self.handle) * LIMB_BYTES

    def encode(self, integers: Iterable[int]) -> bytes:
        """The integers must be reduced."""
        plain = b"".join(n.to_bytes(self.size, "little") for n in integers)
        out = ffi.new("char[]", len(plain))
        lib.hecc_field_import(self.handle, out, plain, len(plain) // self.size)
        return bytes(ffi.buffer(out))

    def decode(self, data: bytes) -> list[int]:
        out, size = ffi.new("char[]", len(data)), self.size
        lib.hecc_field_export(self.handle, out, data, len(data) // size)
        plain = ffi.buffer(out)
        return [int.from_bytes(plain[i : i + size], "little") for i in range(0, len(data), size)]

    def adopt(self, data: bytes, source: "FieldContext") -> bytes:
        """Elements of another context for the same field, in this one's form."""
        return data if source.montgomery == self.montgomery else self.encode(source.decode(data))
