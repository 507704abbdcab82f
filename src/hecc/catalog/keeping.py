"""When a subgroup must keep its secrets, and what happens where constant-time code cannot."""

from hecc._runtime.checks import MAX_PRIME_BITS, shown
from hecc._runtime.native import Handle
from hecc.catalog.security import Security
from hecc.multiply.group import GroupElement
from hecc.multiply.group_planner import GroupPlanner
from hecc.multiply.insides import divisor_of, element_of
from hecc.multiply.secrets import Secrets
from hecc.multiply.strategy import Strategy

PROTECTED_FROM_BITS = 64  # of security; below, a secret can be computed from its product


class Keeper:
    """The secrets of one subgroup. Unless they may leak, they take constant time or are refused."""

    def __init__(
        self,
        name: str,
        generator: GroupElement,
        order: int,
        planner: GroupPlanner,
        security: Security,
    ) -> None:
        if order == 2 or order.bit_length() > MAX_PRIME_BITS:
            raise ValueError(
                f"secrets need a subgroup of odd order, of at most {MAX_PRIME_BITS} bits; got "
                f"{shown(order)}"
            )
        self.name, self.generator, self.security = name or "this group", generator, security
        self.secrets = Secrets(planner, order, divisor_of(generator))

    def may_leak(self, has_consent: bool) -> bool:
        return has_consent or self.security.bits < PROTECTED_FROM_BITS

    def refusal(self, advice: str) -> ValueError:
        cause = f"hecc has no constant-time code for {self.name}"
        if self.secrets.are_kept:
            cause = "the product has a low weight, which no constant-time formula gives"
        return ValueError(f"{cause}, so the time of this call would reveal the secret. {advice}")

    def multiply(
        self, k: Handle, base: GroupElement | None, strategy: Strategy | None, has_consent: bool
    ) -> GroupElement | None:
        """Returns k times the base or the generator, or None if that would leak and must not."""
        data, product = divisor_of(base) if base else None, None
        if self.secrets.are_kept or self.may_leak(has_consent):
            product = self.secrets.multiply(k, data, strategy)
        if not product and self.may_leak(has_consent):
            product = self.secrets.multiply_leaking(k, data or self.secrets.generator)
        return element_of(self.generator.parent(), product) if product else None
