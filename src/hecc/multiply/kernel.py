"""A kernel: one plan of one group, in the C core. Divisors are bytes here, in the working model."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from hecc._runtime.native import (
    LIMB_BYTES,
    STOP,
    Handle,
    as_bytes,
    check,
    ffi,
    lib,
    owned,
    raise_for,
)
from hecc.fields.context import Arithmetic
from hecc.fields.core_form import context_of, data_of, operand_of, poly_from
from hecc.fields.field import FieldElement
from hecc.fields.poly import Poly
from hecc.models.hyperelliptic.model import WorkingModel
from hecc.multiply.lanes import NO_CODE, Code
from hecc.multiply.plan import Plan
from hecc.multiply.specialising import CompiledSuite, Purpose, SuiteOverField, compiled
from hecc.multiply.splitting import Splitting

_INFINITIES = {"ramified": lib.HECC_RAMIFIED, "split": lib.HECC_SPLIT, "inert": lib.HECC_INERT}


class Formulas(NamedTuple):
    """The Python side of a hecc_formulas."""

    suite: CompiledSuite
    coefficients: Sequence[FieldElement]
    lanes: Code = NO_CODE
    packed: Code = NO_CODE


def formulas_for(
    request: SuiteOverField, curve: Sequence[FieldElement], purpose: Purpose, plan: Plan | None
) -> Formulas:
    """Returns a suite on a curve, with its programs for the lanes if the plan uses those."""
    formulas = Formulas(compiled(request, purpose, curve), curve)
    if not (plan and plan.lanes):
        return formulas
    from hecc.multiply.lane_code import lane_code, packed_code  # slow to load

    if plan.execution == "across lanes":
        return formulas._replace(packed=packed_code(request.suite, curve, plan.lanes))
    return formulas._replace(lanes=lane_code(request.suite, curve, plan.lanes, plan.window or 0))


class Suites(NamedTuple):
    """The Python side of a hecc_law. If there is no affine suite, the core takes its own."""

    coordinates: Formulas | None = None
    affine: Formulas | None = None
    line: Formulas | None = None
    maps: Formulas | None = None
    complete: Formulas | None = None


class Detour(Protocol):
    """The way of divisors to another model of their curve, and back."""

    def there(self, a: bytes) -> bytes: ...

    def back(self, a: bytes) -> bytes: ...


_NO_SUITES = Suites()


def pack_scalars(scalars: Sequence[int]) -> tuple[bytes, int]:
    """Returns all scalars with as many limbs each as the largest needs, and that number of
    limbs."""
    limbs = (max(scalars).bit_length() + 63) >> 6
    return b"".join([k.to_bytes(limbs * LIMB_BYTES, "little") for k in scalars]), limbs


class Kernel:
    """One curve with its formulae, its method and its field arithmetic.

    An element holds its divisor on its own model, in the form of the field's default arithmetic.
    The methods that multiply take and return that form. For the other methods, a divisor must pass
    through `enter` and `leave`.
    """

    def __init__(
        self,
        model: WorkingModel,
        arithmetic: Arithmetic,
        suites: Suites = _NO_SUITES,
        *,
        recoding: int = lib.HECC_BEST_WINDOW,
        nucomp: bool = False,
        lockstep: bool = False,
        foreign: bool = False,
        fewest_pairs: int = 0,
        splitting: Splitting | None = None,
        detour: Detour | None = None,
    ) -> None:
        self._field = model.f.base_ring()
        self._home = context_of(self._field)
        context = self.context = context_of(self._field, arithmetic)
        self._splitting, self._detour, self.recoding = splitting, detour, recoding
        self._moves = detour is not None or context is not self._home
        self.lacks_inlining = any(formulas.suite.lacks_inlining for formulas in suites if formulas)
        self._is_in_lanes = any(f and f.lanes.handle for f in (suites.coordinates, suites.line))
        self._arrays: list[Handle] = []
        # The branch is padded to its full length; it has no top term only in characteristic 2.
        branch = data_of(model.branch).ljust(len(data_of(model.h)), b"\0")
        f, h, branch = map(self._array, (data_of(model.f), data_of(model.h), branch))
        made, lengths = ffi.new("hecc_group **"), (model.f.degree() + 1, model.h.degree() + 1)
        curve = ffi.new("hecc_curve *", [f, h, *lengths, _INFINITIES[model.infinity], branch])
        if model.base_point:
            curve.base_point = self._array(data_of(*model.base_point))
        elif model.kind.form == "inert":
            curve.element_count = q = self._field.order()
            curve.elements = self._array(data_of(*map(self._field.from_integer, range(q))))
        if splitting:
            factors, conjugates, _ = splitting.images
            images = self._array(data_of(*factors)) if factors else ffi.NULL, conjugates
            curve.splitting = split = ffi.new("hecc_splitting *", [*splitting.fields, *images])
            self._arrays.append(split)
        law = ffi.new(
            "hecc_law *", [*map(self._formulas, suites), nucomp, foreign, fewest_pairs, lockstep]
        )
        check(lib.hecc_group_with_law(made, context.handle, curve, law))
        self.handle = owned(made[0], lib.hecc_group_free, context)
        self.size = lib.hecc_divisor_limbs(self.handle) * LIMB_BYTES
        self.divisor = ffi.typeof(f"char[{self.size}]")
        self.zero = bytes(self.size)

    def _array(self, data: bytes) -> Handle:
        """Field elements for the core, which live as long as the kernel."""
        self._arrays.append(ffi.from_buffer("hecc_limb[]", self.context.adopt(data, self._home)))
        return self._arrays[-1]

    def _formulas(self, formulas: Formulas | None) -> list[Handle]:
        if not formulas:
            return []
        self._arrays.append(formulas)
        coefficients = self._array(data_of(*formulas.coefficients))
        return [formulas.suite.handle, coefficients, formulas.lanes.handle, formulas.packed.handle]

    def enter(self, a: bytes) -> bytes:
        if not self._moves:
            return a
        a = self._detour.there(a) if self._detour else a
        return a[:LIMB_BYTES] + self.context.adopt(a[LIMB_BYTES:], self._home)

    def leave(self, a: bytes) -> bytes:
        if not self._moves:
            return a
        a = a[:LIMB_BYTES] + self._home.adopt(a[LIMB_BYTES:], self.context)
        return self._detour.back(a) if self._detour else a

    def _joined(self, divisors: Sequence[bytes]) -> bytes:
        return b"".join(map(self.enter, divisors) if self._moves else divisors)

    def from_mumford(self, u: Poly, v: Poly, plus: int) -> bytes:
        out = ffi.new(self.divisor)
        check(
            lib.hecc_divisor_from_mumford(
                self.handle, out, *operand_of(u), *operand_of(v), plus, STOP
            )
        )
        return as_bytes(out)

    def to_mumford(self, a: bytes) -> tuple[Poly, Poly, int]:
        u, v = (ffi.new("char[]", self.size + self._home.size) for _ in "uv")
        plus = ffi.new("long *")
        check(lib.hecc_divisor_to_mumford(self.handle, u, v, plus, a))
        u, v = (poly_from(self._field, ffi.buffer(part)[:]) for part in (u, v))
        return u, v, plus[0]

    def negate(self, a: bytes) -> bytes:
        out = ffi.new(self.divisor)
        check(lib.hecc_divisor_neg(self.handle, out, a, STOP))
        return as_bytes(out)

    def add(self, a: bytes, b: bytes) -> bytes:
        out = ffi.new(self.divisor)
        if status := lib.hecc_divisor_add(self.handle, out, a, b, STOP):
            raise_for(status)
        return as_bytes(out)

    def multiply(self, a: bytes, k: int) -> bytes:
        if self._is_in_lanes:
            return self._multiply_in_a_lane(a, k)
        if self._splitting:
            k = self.shortened(k)
        if self._moves:
            a = self.enter(a)
        if k < 0:
            a, k = self.negate(a), -k
        out, limbs = ffi.new(self.divisor), (k.bit_length() + 63) >> 6
        digits = k.to_bytes(limbs * LIMB_BYTES, "little")
        check(lib.hecc_divisor_mul(self.handle, out, a, digits, limbs, self.recoding, STOP))
        return self.leave(as_bytes(out)) if self._moves else as_bytes(out)

    def _multiply_in_a_lane(self, a: bytes, k: int) -> bytes:
        (product,) = self.multiply_many([abs(k)], [a])
        return self.leave(self.negate(self.enter(product))) if k < 0 else product

    def msm(self, scalars: Sequence[int], divisors: Sequence[bytes], method: int) -> bytes:
        """Returns the sum of the multiples. There is at least one scalar, and none is negative."""
        out, (digits, limbs) = ffi.new(self.divisor), self._packed(scalars)
        check(
            lib.hecc_divisor_msm(
                self.handle, out, self._joined(divisors), digits, limbs, len(scalars), method, STOP
            )
        )
        return self.leave(as_bytes(out)) if self._moves else as_bytes(out)

    def multiply_many(self, scalars: Sequence[int], divisors: Sequence[bytes]) -> list[bytes]:
        """Returns each product. There is at least one scalar, and none is negative."""
        packed = self._packed(scalars)
        out, size = ffi.new("char[]", self.size * len(scalars)), self.size
        check(
            lib.hecc_divisor_mul_many(
                self.handle, out, self._joined(divisors), *packed, len(scalars), self.recoding, STOP
            )
        )
        data = ffi.buffer(out)[:]
        products = [data[i : i + size] for i in range(0, len(data), size)]
        return [*map(self.leave, products)] if self._moves else products

    def _packed(self, scalars: Sequence[int]) -> tuple[bytes, int]:
        return pack_scalars([*map(self.shortened, scalars)] if self._splitting else scalars)

    def frobenius(self, a: bytes) -> bytes:
        """Takes the p-th power of each coefficient of a divisor, whatever the curve is."""
        return a[:LIMB_BYTES] + self.context.frobenius(a[LIMB_BYTES:])

    def shortened(self, k: int) -> int:
        """A scalar with the same effect, short enough for the splitting if there is one."""
        splitting = self._splitting
        return k % splitting.period if splitting and k.bit_length() > splitting.capacity else k
