"""A field in the C core."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from hecc._runtime.checks import one_of
from hecc._runtime.native import (
    BACKEND_CODES,
    BACKENDS,
    LIMB_BYTES,
    STOP,
    Handle,
    as_bytes,
    check,
    ffi,
    lib,
    owned,
    pack_integer,
)
from hecc.fields.digits import digits_of, from_digits
from hecc.fields.tuning import NEVER, Thresholds, thresholds_for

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
EXTENSION_INVERSIONS = {
    "ie": lib.HECC_IE,
    "ip": lib.HECC_IP,
    "im": lib.HECC_IM,
    "bailey-paar": lib.HECC_BAILEY_PAAR,
    "closed-form": lib.HECC_CLOSED_FORM,
}
EXTENSION_PRODUCTS = {
    "automatic": lib.HECC_EXTENSION_FASTEST,
    "schoolbook": lib.HECC_EXTENSION_SCHOOLBOOK,
    "karatsuba": lib.HECC_EXTENSION_KARATSUBA,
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
    """Returns the value of Arithmetic.forced. A choice is one of its VARIANTS, or "automatic"."""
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
    extension_product: str = "automatic"


USUAL = Arithmetic()


def _require_suitable(arithmetic: Arithmetic, p: int, modulus: list[int]) -> None:
    """`modulus` is empty for a prime field of odd order."""
    if not modulus and arithmetic == USUAL:
        return
    products, inversions, degree = list(LIMB_PRODUCTS), list(INVERSIONS), len(modulus) - 1
    if p == 2:
        products, inversions = ["automatic", "carryless"], ["automatic"]
        if degree <= lib.HECC_MAX_TABLE_DEGREE:
            products.append("tables")
    elif modulus:
        closed = degree <= 3 and not any(modulus[1:-1])
        inversions += [name for name in EXTENSION_INVERSIONS if closed or name != "closed-form"]
    if p == 2 or not modulus:
        one_of(arithmetic.extension_product, ["automatic"], "for this field, extension_product")
    if modulus:
        one_of(arithmetic.backend, ("x86-64", "portable"), "for this field, backend")
    one_of(arithmetic.inversion, inversions, "for this field, inversion")
    one_of(arithmetic.limb_product, products, "for this field, limb_product")


@lru_cache(maxsize=256)
def _options(arithmetic: Arithmetic, thresholds: Thresholds) -> Handle:
    """Returns the options as a struct. The core copies it, so many fields can share one."""
    chosen = {
        "backend": BACKEND_CODES[arithmetic.backend],
        "eager": arithmetic.reduction == "eager",
        "product": (LIMB_PRODUCTS | BINARY_PRODUCTS)[arithmetic.limb_product],
        "inversion": (INVERSIONS | EXTENSION_INVERSIONS)[arithmetic.inversion],
        "extension_product": EXTENSION_PRODUCTS[arithmetic.extension_product],
        "from": {
            name: getattr(thresholds, name) for name, _ in ffi.typeof("hecc_thresholds").fields
        },
    }
    return ffi.new("hecc_field_options *", chosen)


class FieldContext:
    """Owns a hecc_field. Its elements are `size` bytes each, in the core's own form."""

    def __init__(self, p: int, arithmetic: Arithmetic, modulus: int = 0) -> None:
        """The modulus is as digits.py writes polynomials, and 0 for a prime field of odd order."""
        coefficients = digits_of(modulus, p)
        _require_suitable(arithmetic, p, coefficients)
        degree = max(len(coefficients) - 1, 1)
        tuned = thresholds_for("binary" if p == 2 else "prime", (p - 1).bit_length() * degree)
        self.thresholds = tuned._replace(**dict(arithmetic.forced)) if arithmetic.forced else tuned
        self.on_gmp = arithmetic.backend == "gmp"
        # The core takes an element of GF(p^n) as n words, and any other as one.
        self._p, self._words = p, 1 if p == 2 else degree
        self._word_size = pack_integer(2**degree - 1 if p == 2 else p)[1] * LIMB_BYTES
        self.size = self._words * self._word_size

        made, options = ffi.new("hecc_field **"), _options(arithmetic, self.thresholds)
        if p == 2:
            check(lib.hecc_binary_field_new(made, *pack_integer(modulus), options))
        elif modulus:
            lower = self._join(coefficients[:-1])
            check(lib.hecc_extension_field_new(made, *pack_integer(p), lower, degree, options))
        else:
            check(lib.hecc_prime_field_new(made, *pack_integer(p), options))
        self.handle = owned(made[0], lib.hecc_field_free)
        self._element = ffi.typeof(f"char[{self.size}]")
        self._unit = int.from_bytes(self.encode([1]), "little")

    def encode(self, integers: Iterable[int]) -> bytes:
        """Returns integers in the core's form. They must be reduced."""
        if self._words > 1:
            integers = (word for n in integers for word in digits_of(n, self._p, self._words))
        return self.encode_words(integers)

    def encode_one(self, n: int) -> bytes:
        """Does the same for one integer, and is quick for an element of GF(p)."""
        if n < self._p != 2:
            return (n * self._unit % self._p).to_bytes(self.size, "little")
        return self.encode([n])

    def encode_words(self, words: Iterable[int]) -> bytes:
        """For an odd p, the words are the coordinates of the elements over GF(p)."""
        plain = self._join(words)
        out = ffi.new("char[]", len(plain))
        lib.hecc_field_import(self.handle, out, plain, len(plain) // self.size)
        data: bytes = ffi.buffer(out)[:]
        return data

    def decode_words(self, data: bytes) -> list[int]:
        out, size = ffi.new("char[]", len(data)), self._word_size
        lib.hecc_field_export(self.handle, out, data, len(data) // self.size)
        plain = ffi.buffer(out)[:]
        return [int.from_bytes(plain[i : i + size], "little") for i in range(0, len(data), size)]

    def decode(self, data: bytes) -> list[int]:
        words, n = self.decode_words(data), self._words
        if n == 1:
            return words
        return [from_digits(words[i : i + n], self._p) for i in range(0, len(words), n)]

    def units(self) -> tuple[int, int]:
        """In GF(p), the core holds x as a x modulo p, for a fixed a. This returns a and 1/a."""
        return self._unit, self.decode(self._join([1]))[0]

    def adopt(self, data: bytes, source: "FieldContext") -> bytes:
        """Elements of another context for the same field, in this one's form."""
        return data if source.on_gmp == self.on_gmp else self.encode(source.decode(data))

    # ---- Elements and polynomials, as bytes ----

    def apply(self, op: int, a: bytes, b: bytes) -> bytes | None:
        """Runs a hecc_field_op. It returns None for the inverse of zero."""
        out = ffi.new(self._element)
        return None if lib.hecc_field_apply(self.handle, op, out, a, b) else ffi.buffer(out)[:]

    def power(self, a: bytes, exponent: int) -> bytes:
        out = ffi.new("char[]", self.size)
        check(lib.hecc_field_pow(self.handle, out, a, *pack_integer(exponent), STOP))
        return as_bytes(out)

    def frobenius(self, elements: bytes) -> bytes:
        """Returns the p-th power of each."""
        out = ffi.new("char[]", len(elements))
        lib.hecc_field_frobenius(self.handle, out, elements, len(elements) // self.size)
        return as_bytes(out)

    def sqrt(self, a: bytes) -> bytes | None:
        out = ffi.new("char[]", self.size)
        if (status := lib.hecc_field_sqrt(self.handle, out, a, STOP)) == lib.HECC_NO_SOLUTION:
            return None
        check(status)
        return as_bytes(out)

    def trimmed(self, a: bytes) -> bytes:
        """Drops the zero coefficients at the top of a polynomial."""
        return a[: -(-len(a.rstrip(b"\0")) // self.size) * self.size]

    def poly_apply(self, op: int, room: int, a: bytes, b: bytes) -> bytes | None:
        """Runs a hecc_poly_op with room for so many terms. None means that no inverse exists."""
        size = self.size
        out, length = ffi.new("char[]", room * size), ffi.new("size_t *")
        status = lib.hecc_poly_apply(
            self.handle, op, out, length, a, len(a) // size, b, len(b) // size, STOP
        )
        if status == lib.HECC_NO_SOLUTION:
            return None
        check(status)
        data: bytes = ffi.buffer(out, length[0] * size)[:]
        return data

    def power_mod(self, a: bytes, exponent: int, modulus: bytes) -> bytes:
        return self._modulo(lib.hecc_poly_pow_mod, a, pack_integer(exponent), modulus)

    def trace_mod(self, a: bytes, tau: bytes, terms: int, modulus: bytes) -> bytes:
        return self._modulo(
            lib.hecc_poly_trace_mod, a, (tau, len(tau) // self.size, terms), modulus
        )

    def _modulo(self, function: Handle, a: bytes, more: tuple[object, ...], m: bytes) -> bytes:
        out, length, size = ffi.new("char[]", len(m)), ffi.new("size_t *"), self.size
        check(function(self.handle, out, length, a, len(a) // size, *more, m, len(m) // size, STOP))
        return as_bytes(out)[: length[0] * size]

    def _join(self, words: Iterable[int]) -> bytes:
        size = self._word_size
        return b"".join([word.to_bytes(size, "little") for word in words])
