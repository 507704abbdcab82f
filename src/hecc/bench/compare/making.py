"""How a user can get a curve of prime order that is like one which was measured."""

from contextlib import suppress
from functools import cache
from itertools import islice

from hecc.bench.compare import families
from hecc.catalog.generating import MAX_BITS, MIN_BITS, generate
from hecc.catalog.trials import FOUR_PARTS

_MERSENNE = 2**127 - 1  # no other prime of its size has its fast code
_MOST_PRIMES, _LARGEST_COFACTOR = 300, 16


def _special_prime(family: str, genus: int, m: int) -> int | None:
    """Returns the largest prime below 2^m over which the family has a curve for keys."""
    for p in islice(families.special_primes(family, genus, m), _MOST_PRIMES):
        if not family.startswith("glv"):
            return p
        with suppress(ValueError):
            if generate(genus=genus, family=family, p=p, seed=0).cofactor() <= _LARGEST_COFACTOR:
                return p
        if p == _MERSENNE:
            break
    return None


@cache
def way_to_make(variant: str, genus: int, field_bits: int) -> str | None:
    """Returns a command, or None if no such curve is known."""
    if variant in families.RECORDS:
        return f"hecc curves {variant}"
    family, command = variant.removesuffix("-special"), f"hecc generate --genus {genus}"
    if family in ("edwards", "montgomery", "glv", FOUR_PARTS):
        command += f" --family {family}"
    elif genus > 1 or family not in ("prime", "special"):
        return None
    if not MIN_BITS <= genus * field_bits <= MAX_BITS:
        return None
    if not variant.endswith("special"):
        return f"{command} --bits {genus * field_bits}"
    m = -(-field_bits // families.degree_of(variant, genus, field_bits))
    p = _special_prime(family, genus, m)
    return f"{command} --p 2^{m}-{2**m - p}" if p else None
