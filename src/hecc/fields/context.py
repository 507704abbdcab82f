"""A field in the C core."""

from collections.abc import Iterable
from typing import NamedTuple

from hecc._checks import one_of
from hecc._native import BACKEND_CODES, BACKENDS, LIMB_BYTES, check, ffi, lib, pack_integer
from hecc.fields.tuning import NEVER, thresholds_for

LIMB_PRODUCTS = {
    "automatic": lib.HECC_FASTEST_PRODUCT,
    "operand-scanning": lib.HECC_OPERAND_SCANNING,
    "comba": lib.HECC_COMBA,
    "karatsuba": lib.HECC_KARATSUBA,
}
BINARY_PRODUCTS = {"carryless": lib.HECC_CARRYLESS, "tables": lib.HECC_TABLES}
INVERSIONS = {
    "automatic": lib.HECC_FASTEST_INVERSION,
    "binary-gcd": lib.HECC_BINARY_GCD,
    "kaliski": lib.HECC_KALISKI,
}


# Each variant that a user can force, as the thresholds that force it.
VARIANTS: dict[str, dict[str, dict[str, int]]] = {
    "poly_product": {"schoolbook": {"karatsuba": NEVER}, "karatsuba": {"karatsuba": 0}},
    "partial_products": {"on": {"whole_product": NEVER}, "off": {"whole_product": 0}},
    "xgcd": {
        "euclid": {"euclid": 0, "half_gcd": NEVER},
        "pseudo-division": {"euclid": NEVER, "half_gcd": NEVER},
        "half-gcd": {"half_gcd": 0},
    },
    "tripling": {"direct": {"double_and_add": NEVER}, "double-and-add": {"double_and_add": 0}},
    "divisor_reduction": {"cantor": {"fast_reduction": NEVER}, "fast": {"fast_reduction": 0}},
}


def forcing(**choices: str) -> tuple[tuple[str, int], ...]:
    """For Arithmetic.forced. A choice is one of its VARIANTS, or "automatic"."""
    return tuple(
        item for name, choice in choices.items() for item in VARIANTS[name].get(choice, {}).items()
    )


class Arithmetic(NamedTuple):
    """How a field computes. No choice changes a result."""

    backend: str = BACKENDS[0]
    reduction: str = "lazy"
    limb_product: str = "automatic"
    inversion: str = "automatic"
    forced: tuple[tuple[str, int], ...] = ()  # thresholds in place of the tuned ones


def _require_suitable(arithmetic: Arithmetic, family: str, bits: int) -> None:
    products = list(LIMB_PRODUCTS)
    if family == "binary":
        products = ["automatic", "carryless", *["tables"] * (bits <= lib.HECC_MAX_TABLE_DEGREE)]
        one_of(arithmetic.backend, ("x86-64", "portable"), "for a binary field, backend")
        one_of(arithmetic.inversion, ["automatic"], "for a binary field, inversion")
    one_of(arithmetic.limb_product, products, "for this field, limb_product")


class FieldContext:
    """Owns a hecc_field. Its elements are `size` bytes each, in the core's own form."""

    def __init__(self, p: int, arithmetic: Arithmetic, modulus: int = 0) -> None:
        """For p = 2, bit i of the modulus is the coefficient of t^i."""
        family, bits = ("binary", modulus.bit_length() - 1) if p == 2 else ("prime", p.bit_length())
        _require_suitable(arithmetic, family, bits)
        self.thresholds = thresholds_for(family, bits)._replace(**dict(arithmetic.forced))
        options = {
            "backend": BACKEND_CODES[arithmetic.backend],
            "eager": arithmetic.reduction == "eager",
            "product": (LIMB_PRODUCTS | BINARY_PRODUCTS)[arithmetic.limb_product],
            "inversion": INVERSIONS[arithmetic.inversion],
            "from": {
                name: getattr(self.thresholds, name)
                for name, _ in ffi.typeof("hecc_thresholds").fields
            },
        }
        self.montgomery = arithmetic.backend != "gmp"
        made, new = (
            ffi.new("hecc_field **"),
            lib.hecc_binary_field_new if p == 2 else lib.hecc_prime_field_new,
        )
        check(new(made, *pack_integer(modulus or p), ffi.new("hecc_field_options *", options)))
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
