"""One constant-time plan of one subgroup, in the C core. Secrets stay in C's memory."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from secrets import randbelow, randbits

from hecc._runtime.native import LIMB_BYTES, NULL, STOP, Handle, check, ffi, lib, owned, raise_for
from hecc.compiler.elements import Point
from hecc.fields.context import FieldContext
from hecc.models.hyperelliptic.detours import Lift, canonical_divisor, shared_u
from hecc.multiply.group_planner import GroupPlanner
from hecc.multiply.plan import Plan
from hecc.multiply.programs import Interpreted, traced
from hecc.multiply.specialising import Purpose

_FACTORS_TRIED = 16  # over a large field, only small multiples of a point lack the full weight
_RANDOM_FACTOR_BITS = 64
_PRODUCT, _RESULT = ffi.typeof("hecc_secret_product *"), ffi.typeof("hecc_secret_result *")


def wiped_limbs(count: int) -> Handle:
    """Returns limbs that start as zeros, and are wiped once the last reference is gone."""
    limbs = ffi.new(f"hecc_limb[{count}]")
    pending_wipe = map(lib.hecc_wipe, [limbs], [count * LIMB_BYTES])  # so that no Python code runs
    return owned(limbs, partial(next, pending_wipe))


def _as_limbs(data: bytes) -> Handle:
    return ffi.from_buffer("hecc_limb[]", data)


def random_secret(scalars: FieldContext, order: int) -> Handle:
    secret, noise = (wiped_limbs(scalars.size // LIMB_BYTES) for _ in range(2))
    while True:
        if lib.hecc_entropy(noise, scalars.size):
            raise OSError("the operating system gave no randomness")
        if lib.hecc_secret_import(scalars.handle, secret, noise, -order.bit_length() % 8):
            return secret


class SecretKernel:
    """Divisors are bytes here, as elements hold them. A method returns None if a formula fails.

    If the formulae cannot take the multiples of a base D, the kernel takes c D for a small public
    c, and divides the secret by c.
    """

    def __init__(
        self,
        planner: GroupPlanner,
        plan: Plan,
        scalars: FieldContext,
        order: int,
        generator: bytes,
        *,
        is_comb: bool = False,
        purpose: Purpose | None = None,
    ) -> None:
        self.plan, self._scalars, self._order = plan, scalars, order
        self.kernel, self._basic = planner.kernel(plan, purpose), planner.basic_kernel
        self.has_mask = plan.safeguard in ("mask", "screened mask")
        self._takes_base = plan.safeguard != "random base"
        self._generator, self._mask = None if is_comb else generator, NULL
        model, context = planner.model, self.kernel.context
        self._room = ffi.typeof(f"hecc_limb[{1 + self._basic.size // LIMB_BYTES}]")
        self._genus = model.genus
        self._signature = ffi.typeof(f"hecc_limb[{1 + 2 * scalars.size // LIMB_BYTES}]")

        def program(way: Callable[[Point, Lift], Point]) -> Interpreted:
            return traced(
                way, (self.kernel.size - LIMB_BYTES) // context.size, model.field, context
            )

        to_u = program(partial(shared_u, model, plan.change))
        is_stored = not (plan.change or model.has_pencils)
        to_divisor = None if is_stored else program(partial(canonical_divisor, model, plan.change))
        members = {
            "scalars": scalars.handle,
            "window": plan.window or 1,
            "is_comb": is_comb,
            "is_complete": plan.safeguard == "complete" and plan.method != "ladder",
            "to_divisor": to_divisor.handle if to_divisor else NULL,
            "to_u": to_u.handle,
            "tag": model.working.generic_tag,
            "divisor_limbs": self._basic.size // LIMB_BYTES,
        }
        self.handle: Handle | None = None
        """It is None if the subgroup is too small for the tables."""
        made = ffi.new("hecc_secret_kernel **")
        for base, factor in self._multiples(generator) if is_comb else [(b"", NULL)]:
            if plan.safeguard == "screened mask":
                members["probe"] = _as_limbs(self._probe(generator))
            given = self.kernel.handle, ffi.new("hecc_secret_plan *", members), base
            if (status := lib.hecc_secret_kernel_new(made, *given, STOP)) != lib.HECC_UNSUPPORTED:
                check(status)
                needed = self.kernel, scalars, to_u, to_divisor, members
                self.handle = owned(made[0], lib.hecc_secret_kernel_free, needed)
                self._factor = factor
                break

    def _probe(self, generator: bytes) -> bytes:
        return self.kernel.enter(self._basic.multiply(generator, 1 + randbelow(self._order - 1)))

    def _scalar(self, n: int) -> Handle:
        return _as_limbs((n % self._order).to_bytes(self._scalars.size, "little"))

    def _multiples(self, base: bytes) -> Iterable[tuple[bytes, Handle]]:
        """Returns c times the base as the kernel takes it, with 1/c, for each c to try."""
        own = [(self.kernel.enter(base), NULL)] if self._takes_base else []
        return chain(own, self._other_multiples(base))

    def _other_multiples(self, base: bytes) -> Iterator[tuple[bytes, Handle]]:
        first = 2 if self._takes_base else randbits(_RANDOM_FACTOR_BITS)
        for c in range(first, first + _FACTORS_TRIED):
            if c % self._order:
                multiple = self.kernel.enter(self._basic.multiply(base, c))
                yield multiple, self._scalar(pow(c, -1, self._order))

    def _is_ready(self) -> bool:
        """Draws a mask if one is needed, and tells whether the kernel can run."""
        if self.has_mask and not self._mask and self.handle is not None:
            self._mask = self._new_mask()
        return bool(self._mask) if self.has_mask else self.handle is not None

    def _new_mask(self) -> Handle:
        """Returns R and -2^n R, or NULL. Their scalar is random, so they need no mask."""
        limbs, flag = self.kernel.size // LIMB_BYTES - 1, ffi.new("hecc_limb *")
        mask, k = wiped_limbs(2 * limbs), random_secret(self._scalars, self._order)
        bases = [self._generator] * 2
        if self._generator:
            shift = -(1 << lib.hecc_secret_doublings(self.handle))
            bases[1] = self._basic.multiply(self._generator, shift)
        for place, base in zip((0, limbs), bases, strict=True):
            if place and not base:  # a comb has one base, and no doublings
                one, minus_one, zero = map(self._scalar, (1, -1, 0))
                lib.hecc_secret_respond(self._scalars.handle, k, one, k, minus_one, zero)
            result = ffi.new(_RESULT, (NULL, NULL, flag, mask + place))
            call = partial(lib.hecc_secret_mul, self.handle, result)
            if not self.run(call, k, base, is_masked=False) or flag[0]:
                return NULL
        return mask

    def run(
        self,
        call: Callable[[Handle], int],
        k: Handle,
        base: bytes | None,
        known: bytes = b"",
        *,
        is_masked: bool = True,
    ) -> bool:
        """Calls a function of the core on a hecc_secret_product, and tells whether it took that.

        A comb has no base. `known` is as hecc.h has it.
        """
        if not (self._is_ready() if is_masked else self.handle):
            return False
        mask = self._mask if is_masked else NULL
        pairs = _as_limbs(known), len(known) // (self._scalars.size + self._basic.size)
        for multiple, factor in self._multiples(base) if base else [(b"", self._factor)]:
            limbs = _as_limbs(multiple)
            status = call(ffi.new(_PRODUCT, (k, factor, limbs, mask, *pairs)))
            if status != lib.HECC_UNSUPPORTED:
                check(status)
                return True
        return False

    def _is_sound(self, exceptional: int) -> bool:
        if exceptional:
            self._mask = NULL  # the failure may have told something about it
        return not exceptional

    def multiply(self, k: Handle, base: bytes | None, known: bytes = b"") -> bytes | None:
        out = ffi.new(self._room)
        call = partial(lib.hecc_secret_mul, self.handle, ffi.new(_RESULT, (out + 1, NULL, out)))
        try:
            is_sound = self.run(call, k, base, known) and self._is_sound(out[0])
            return ffi.buffer(out)[LIMB_BYTES:] if is_sound else None
        finally:
            lib.hecc_wipe(out, ffi.sizeof(out))

    def shared_bytes(self, k: Handle, base: bytes, width: int) -> bytes | None:
        """Returns the product's u as big-endian numbers of so many bytes."""
        if not (self._mask or self._is_ready()):
            return None
        out, end = ffi.new(self._room), LIMB_BYTES + self._genus * width
        exchange, handle, mask = lib.hecc_secret_exchange, self.handle, self._mask
        try:
            status = lib.HECC_UNSUPPORTED
            if self._takes_base:  # the usual case, which is spared the making of an iterator
                status = exchange(handle, out, width, k, NULL, self.kernel.enter(base), mask)
            if status == lib.HECC_UNSUPPORTED:
                for multiple, factor in self._other_multiples(base):
                    status = exchange(handle, out, width, k, factor, multiple, mask)
                    if status != lib.HECC_UNSUPPORTED:
                        break
                else:
                    return None
            if status:
                raise_for(status)
            return ffi.buffer(out)[LIMB_BYTES:end] if self._is_sound(out[0]) else None
        finally:
            lib.hecc_wipe(out, end)

    def sign(self, key: Handle, nonce: Handle, digest: bytes, q: bytes) -> tuple[int, int] | None:
        """Returns (r, s) from a comb, or None as above. A random nonce needs no mask."""
        if self.handle is None:
            return None
        size, parts = self._scalars.size, ffi.new(self._signature)
        check(lib.hecc_secret_sign(self.handle, parts, nonce, self._factor, key, digest, q))
        data = ffi.buffer(parts)[:]
        r, s = data[:size], data[size : 2 * size]
        return (
            None if data[2 * size] else (int.from_bytes(r, "little"), int.from_bytes(s, "little"))
        )
