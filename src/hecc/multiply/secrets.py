"""The secret scalars of one subgroup, and their products in constant time."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from itertools import chain

from hecc._runtime.caching import cached_property
from hecc._runtime.native import LIMB_BYTES, STOP, Handle, as_bytes, check, ffi, lib
from hecc.fields.core_form import context_of
from hecc.fields.field import GF
from hecc.multiply.group_planner import GroupPlanner
from hecc.multiply.multiples import KnownBase
from hecc.multiply.secret_kernel import SecretKernel, random_secret, wiped_limbs
from hecc.multiply.secret_plans import (
    comb_plan,
    formulae_obstacle,
    secret_obstacle,
    secret_plan,
    spare_plan,
)
from hecc.multiply.strategy import ANY_STRATEGY, Strategy

_TRIES = 8  # each draws a new mask


class Secrets:
    """A secret is limbs in C's memory. A divisor is bytes, as an element holds it.

    A method returns None if constant-time code cannot give the result.
    """

    def __init__(self, planner: GroupPlanner, order: int, generator: bytes) -> None:
        """The planner is that of the subgroup, whose order is an odd prime."""
        self.planner, self.order, self.generator = planner, order, generator
        self.length, self.spare_bits = (order.bit_length() + 7) // 8, -order.bit_length() % 8
        self._bits, self._scalars = order.bit_length(), context_of(GF(order))
        self._limbs = self._scalars.size // LIMB_BYTES
        self._scalar = ffi.typeof(f"hecc_limb[{self._limbs}]")
        self._has_formulae = not formulae_obstacle(planner)
        self._kernels: dict[Strategy, SecretKernel] = {}

    # ---- Scalars ----

    def read(self, data: bytes | bytearray | memoryview, shift: int = 0) -> Handle | None:
        """Reads `length` big-endian bytes, and makes no copy. It returns None if they are out of
        range."""
        secret, source = wiped_limbs(self._limbs), ffi.from_buffer(data)
        return (
            secret if lib.hecc_secret_import(self._scalars.handle, secret, source, shift) else None
        )

    def reduced(self, k: int) -> Handle:
        """Returns any integer modulo the order. That may be zero."""
        secret, limbs = wiped_limbs(self._limbs), max(self._limbs, k.bit_length() // 64) + 1
        data = k.to_bytes(limbs * LIMB_BYTES, "little", signed=True)
        check(lib.hecc_secret_reduce(self._scalars.handle, secret, data, limbs))
        return secret

    def random(self) -> Handle:
        return random_secret(self._scalars, self.order)

    def to_bytes(self, secret: Handle) -> bytes:
        return memoryview(ffi.buffer(secret, self.length))[::-1].tobytes()

    def fingerprint(self, secret: Handle) -> bytes:
        """Stands for a secret in comparisons. Like the public key, it reveals nothing."""
        return hashlib.sha256(ffi.buffer(secret)).digest()

    def _plain(self, n: int) -> bytes:
        return (n % self.order).to_bytes(self._scalars.size, "little")

    def response(self, nonce: Handle, key: Handle, r: int, digest: int) -> int:
        """Returns the s of a signature."""
        s = wiped_limbs(self._limbs)
        lib.hecc_secret_respond(self._scalars.handle, s, nonce, key, *map(self._plain, (r, digest)))
        return int.from_bytes(ffi.buffer(s), "little")

    # ---- Kernels ----

    @cached_property
    def are_kept(self) -> bool:
        """Whether the subgroup has constant-time code."""
        return not secret_obstacle(self.planner, self._bits) and self.comb.handle is not None

    def _arguments(self) -> tuple[Handle, int, bytes]:
        return self._scalars, self.order, self.generator

    @cached_property
    def comb(self) -> SecretKernel:
        return self.new_comb()

    def new_comb(self) -> SecretKernel:
        plan = comb_plan(self.planner, self._bits)
        return SecretKernel(self.planner, plan, *self._arguments(), is_comb=True)

    def kernel(self, strategy: Strategy = ANY_STRATEGY) -> SecretKernel:
        if strategy not in self._kernels:
            plan = secret_plan(self.planner, self._bits, strategy)
            self._kernels[strategy] = SecretKernel(self.planner, plan, *self._arguments())
        return self._kernels[strategy]

    @cached_property
    def _usual(self) -> SecretKernel:
        return self.kernel()

    def compile(self) -> None:
        """From now on, the kernels are made for this curve."""
        self.planner.compile()
        self._kernels.clear()
        for name in ("comb", "_usual", "_spare", "known_generator"):
            vars(self).pop(name, None)
        if self.are_kept:
            _ = self.comb, self._usual

    @cached_property
    def known_generator(self) -> KnownBase:
        """The generator's tables for public scalars."""
        planner = self.planner
        return KnownBase(planner.kernel(planner.plan(ANY_STRATEGY, vector=False)), self.generator)

    @cached_property
    def _spare(self) -> SecretKernel:
        return SecretKernel(self.planner, spare_plan(self.planner, self._bits), *self._arguments())

    def _first(self, strategy: Strategy | None) -> SecretKernel:
        return self.kernel(strategy) if strategy else self._usual

    def _retries(self, first: SecretKernel) -> Iterator[SecretKernel]:
        """A failure without a mask would only happen again, so the spare plan takes over."""
        yield from [first] * _TRIES * first.has_mask
        yield from [self._spare] * _TRIES

    # ---- Products ----

    def _small_multiples(self, base: bytes) -> bytes:
        """Returns the scalars near 0 with their products, as hecc.h takes them. No formula gives
        zero or a divisor of low weight, and a ladder cannot end next to zero."""
        basic, known = self.planner.basic_kernel, []
        multiple, weight = base, int.from_bytes(base[:4], "little")
        for j in range(1, max(self.planner.genus // max(weight, 1), 1) + 1):
            multiple = basic.add(multiple, base) if j > 1 else base
            known += [self._plain(j), multiple, self._plain(-j), basic.negate(multiple)]
        return b"".join([self._plain(0), basic.zero, *known])

    def _product(self, k: Handle, base: bytes | None, strategy: Strategy | None) -> bytes | None:
        if not self._has_formulae:
            return None
        known = self._small_multiples(base or self.generator)
        if not base and not strategy:
            for _ in range(_TRIES if self.comb.has_mask else 1):
                if product := self.comb.multiply(k, None, known):
                    return product
        kernels = chain([first := self._first(strategy)], self._retries(first))
        products = (kernel.multiply(k, base or self.generator, known) for kernel in kernels)
        return next(filter(None, products), None)

    def multiply(
        self, k: Handle, base: bytes | None = None, strategy: Strategy | None = None
    ) -> bytes | None:
        """Returns k times the base, which is by default the generator. k may be zero.

        If the formulae cannot give that product, it is (k + m) D - m D for a random m. The
        subtraction takes variable time, but its operands tell no more than the product does.
        """
        if product := self._product(k, base, strategy):
            return product
        basic, one, shifted = self.planner.basic_kernel, self._plain(1), wiped_limbs(self._limbs)
        for _ in range(_TRIES if self.are_kept else 0):
            m = self.random()
            lib.hecc_secret_respond(self._scalars.handle, shifted, one, k, one, m)
            first, second = (self._product(x, base, strategy) for x in (shifted, m))
            if first and second:
                return basic.add(first, basic.negate(second))
        return None

    def shared_bytes(
        self, k: Handle, peer: bytes, width: int, strategy: Strategy | None
    ) -> bytes | None:
        if not self._has_formulae:
            return None
        if shared := (first := self._first(strategy)).shared_bytes(k, peer, width):
            return shared
        results = (kernel.shared_bytes(k, peer, width) for kernel in self._retries(first))
        return next(filter(None, results), None)

    def signature(self, key: Handle, candidate: bytes, digest: int) -> tuple[int, int] | None:
        """The leading bits of the candidate are the nonce. If that is out of range, r is 0."""
        nonce = ffi.new(self._scalar)  # wiped below, which is quicker than a finaliser
        try:
            if not lib.hecc_secret_import(self._scalars.handle, nonce, candidate, self.spare_bits):
                return 0, 0
            if not self._has_formulae:
                return None
            return self.comb.sign(key, nonce, self._plain(digest), self._field_order)
        finally:
            lib.hecc_wipe(nonce, self._scalars.size)

    @cached_property
    def _field_order(self) -> bytes:
        return self._plain(self.planner.field.order())

    def multiply_leaking(self, k: Handle, base: bytes) -> bytes:
        """The one place where a secret may leak. The caller has made sure that this is allowed."""
        kernel = self.planner.kernel(self.planner.unsplit_plan)
        out, recoding = ffi.new(kernel.divisor), lib.HECC_BEST_WINDOW
        check(lib.hecc_divisor_mul(kernel.handle, out, base, k, self._limbs, recoding, STOP))
        return as_bytes(out)
