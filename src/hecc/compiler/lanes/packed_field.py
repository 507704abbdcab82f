"""Numbers modulo p across the vector lanes, and how large csrc/lanes/levels.c lets them grow."""

from dataclasses import dataclass

from hecc._runtime.caching import cached_property
from hecc.compiler.lanes.limbs import RADIX, limbs_of

LARGEST_LIMB = 2**63 - 2**32  # of a sum, which may still gain a carry
_SPARE_BITS = 16
_FEWEST_LIMBS = 3
_MERSENNE, _OF_25519 = 2**127 - 1, 2**255 - 19  # levels.c has products of their own for these


@dataclass(frozen=True)
class PackedField:
    """GF(p) with the values of one element across the lanes.

    A prime 2^m - c with a small c *wraps*: its limbs leave spare bits, and what passes the top limb
    comes back to the lowest one. Any other prime is in Montgomery form. A product is *raw*, as its
    limbs have not been carried.
    """

    p: int

    @cached_property
    def _layout(self) -> tuple[int, int, int]:
        bits = self.p.bit_length()
        limbs = -(-bits // (RADIX - 1))
        radix = -(-bits // limbs)
        wrap = (1 << radix * limbs) - (self.p << radix * limbs - bits)
        if limbs >= _FEWEST_LIMBS and radix > 40 and wrap << radix < 2**57:
            return limbs, radix, wrap
        return max(-(-(bits + _SPARE_BITS) // RADIX), _FEWEST_LIMBS), RADIX, 0

    @cached_property
    def limbs(self) -> int:
        return self._layout[0]

    @cached_property
    def radix(self) -> int:
        return self._layout[1]

    @cached_property
    def wrap(self) -> int:
        """The residue of 2^(radix limbs), or 0 in Montgomery form."""
        return self._layout[2]

    @cached_property
    def R(self) -> int:
        return 1 if self.wrap else 1 << RADIX * self.limbs

    @property
    def largest_scale(self) -> int:
        """The largest constant that may be a whole factor in a sum."""
        return 1 << 59 - self.radix

    @cached_property
    def carried_limb(self) -> int:
        """The bound of a limb after a carry. With a wrap all limbs carry at once, and so may end a
        little above the radix."""
        return (1 << self.radix) + (self.wrap << 63 - self.radix)

    @cached_property
    def factor_limb(self) -> int:
        """The bound of a limb that may be multiplied."""
        return 2**49 if self.p == _MERSENNE else self.carried_limb

    @cached_property
    def raw_limb(self) -> int:
        """The bound of a limb of a product. Each product of limbs gives two halves below 2^52."""
        column = 2 * self.limbs << RADIX
        if not self.wrap:
            return 2 * column + (1 << RADIX)  # the reduction adds as many again
        if self.p == _MERSENNE:
            return 2**62
        if self.p == _OF_25519:
            return column * (1 + self.wrap)
        return column + (self.wrap << self.radix + 1)  # the upper columns are carried first

    @property
    def is_carried_first(self) -> bool:
        """Whether carrying each product pays, because most sums then need no carry."""
        return self.p == _MERSENNE

    def split(self, n: int) -> list[int]:
        return limbs_of(n, self.limbs, self.radix)

    def multiple_above(self, limb: int, weight: int) -> list[int]:
        """Returns the limbs of a multiple of p, from which a value can be subtracted.

        With a wrap, no limb may become negative. Otherwise only the whole value must not, and that
        is below so many times the bound of a product.
        """
        if not self.wrap:
            return self.split(weight * (self.limbs + 1) * self.p)
        whole = self.split((1 << self.radix * self.limbs) - self.wrap)
        return [-(-limb // min(whole)) * part for part in whole]

    def has_room(self, a: int, b: int) -> bool:
        """Tells whether the product of sums of these weights is below (limbs + 1) p. That is the
        bound of a product, and the unit of a weight."""
        return bool(self.wrap) or a * b * (self.limbs + 1) ** 2 * self.p <= self.R

    def as_c(self) -> dict[str, object]:
        """The members of hecc_packed that belong to the field."""
        powers = (pow(2, RADIX * (i + 1 - self.limbs), self.p) for i in range(self.limbs - 1))
        largest = 1 << self.radix * self.limbs if self.wrap else 2 * (self.limbs + 1) * self.p
        return {
            "limbs": self.limbs,
            "radix": self.radix,
            "wrap": self.wrap,
            "excess_bits": (largest // self.p).bit_length(),
            "p": self.split(self.p),
            "p_inverse": pow(self.p, -1, 1 << RADIX),
            "folds": [*map(self.split, powers)],
        }
