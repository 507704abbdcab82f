"""The arithmetic of signing and key exchange in one subgroup."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

import gmpy2

from hecc._runtime.native import LIMB_BYTES, Handle
from hecc.catalog.subgroup import Subgroup, keeper_of
from hecc.fields.core_form import context_of, integers_of
from hecc.fields.digits import from_digits
from hecc.models.hyperelliptic.encoding import field_bytes
from hecc.multiply.group import GroupElement
from hecc.multiply.insides import divisor_of, element_of, model_of, pair_of
from hecc.multiply.strategy import Strategy

_ADVICE = (
    "Choose another group, or accept the leak by making or reading the key with variable_time=True."
)


class Scheme:
    def __init__(self, subgroup: Subgroup, has_consent: bool = False) -> None:
        """`has_consent` says that the user has accepted variable time."""
        self._keeper, self.has_consent = keeper_of(subgroup), has_consent
        self.secrets, self.security = self._keeper.secrets, self._keeper.security
        self.group, self.order, self.length = subgroup.group, subgroup.order(), self.secrets.length
        model = model_of(self.group)
        self._field, self._genus = model.field, model.genus
        self._width = len(field_bytes(self._field, [0]))
        is_quick = model.working.short and self._field.degree() == 1
        self._u_map = [[*map(int, row)] for row in model.working.u_map()] if is_quick else []

    # ---- Constant time, or not at all ----

    @property
    def is_usable(self) -> bool:
        return self._keeper.may_leak(self.has_consent) or self.secrets.are_kept

    def require_usable(self) -> None:
        if not self.is_usable:
            raise self._keeper.refusal(_ADVICE)

    def times_generator(self, secret: Handle) -> GroupElement:
        """Returns the secret times the generator. The result is public."""
        if (product := self._keeper.multiply(secret, None, None, self.has_consent)) is None:
            raise self._keeper.refusal(_ADVICE)
        return product

    def shared_bytes(self, secret: Handle, peer: GroupElement, strategy: Strategy | None) -> bytes:
        divisor = divisor_of(peer)
        if not self.secrets.are_kept:
            self.require_usable()
        if shared := self.secrets.shared_bytes(secret, divisor, self._width, strategy):
            return shared
        if not self._keeper.may_leak(self.has_consent):
            raise self._keeper.refusal(_ADVICE)
        u = pair_of(element_of(self.group, self.secrets.multiply_leaking(secret, divisor)))[0]
        return field_bytes(
            self._field,
            [-u[0]] if self._is_point(u.degree()) else [u[i] for i in range(self._genus)],
        )

    # ---- Signatures ----

    def _is_point(self, weight: int) -> bool:
        return bool(weight == self._genus == 1)

    def number_of(self, element: GroupElement) -> int:
        """The r of a signature."""
        q, data = self._field.order(), divisor_of(element)
        if self._u_map and data[0] == self._genus:  # the same, without polynomials
            context = context_of(self._field)
            held = [*context.decode(data[LIMB_BYTES : LIMB_BYTES + self._genus * context.size]), 1]
            digits = [sum(map(int.__mul__, row, held)) % q for row in self._u_map]
        else:
            u = pair_of(element)[0]
            digits = (
                [int(-u[0])] if self._is_point(u.degree()) else integers_of(u)[:-1][: self._genus]
            )
        return (digits[0] if len(digits) == 1 else from_digits(digits, q)) % self.order

    def sign(self, key: Handle, candidates: Iterable[bytes], number: int) -> tuple[int, int] | None:
        """Signs with the first candidate whose leading bits make a usable nonce."""
        secrets = self.secrets
        if not secrets.are_kept:
            self.require_usable()
        for candidate in candidates:
            if not (parts := secrets.signature(key, candidate, number)):
                nonce = secrets.read(candidate, secrets.spare_bits)
                r = self.number_of(self.times_generator(nonce))
                parts = r, secrets.response(nonce, key, r, number)
            if all(parts):
                return parts
        return None

    def is_valid(self, public: GroupElement, number: int, r: int, s: int) -> bool:
        """Tells whether a signature holds. r and s must be in range."""
        order = self.order
        inverse = gmpy2.invert(s, order)
        j, k = int(number * inverse % order), int(r * inverse % order)
        total = self.secrets.known_generator.combine(j, divisor_of(public), k)
        return self.number_of(element_of(self.group, total)) == r


@lru_cache(maxsize=64)
def scheme_for(subgroup: Subgroup, has_consent: bool = False) -> Scheme:
    return Scheme(subgroup, has_consent)
