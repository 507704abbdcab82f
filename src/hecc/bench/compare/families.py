"""The kinds of group that `hecc compare` can set side by side."""

import contextlib
import math
import random
from collections.abc import Callable, Iterator
from itertools import count
from typing import TypeAlias

import gmpy2

from hecc.catalog import security, trials
from hecc.catalog.generating import group_of
from hecc.counting.cm_fields import FAMILIES as CM_FAMILIES
from hecc.fields.field import GF
from hecc.groups import trace_zero
from hecc.groups.edwards import EdwardsCurve
from hecc.groups.elliptic import EllipticCurve
from hecc.groups.finite import FiniteElement, FiniteGroup
from hecc.groups.hyperelliptic import HyperellipticCurve
from hecc.groups.kummer_surface import KummerSurface
from hecc.groups.montgomery import MontgomeryCurve
from hecc.timing.workloads import random_jacobian, random_prime

AnyGroup: TypeAlias = FiniteGroup[FiniteElement]
_SUBFIELD_BITS = 58  # leaves a word the room to accumulate a coefficient
_LARGEST_W = 7
_SMALL = 256  # the bound on a constant that is chosen to be cheap
_RECORD_PRIMES = {128: 127, 256: 255}  # 2^127 - 1 and 2^255 - 19


def _with_a_minus_3(field: GF, genus: int, rng: random.Random) -> AnyGroup:
    return EllipticCurve(field, [-3, field.random_element(rng)])


def _edwards(field: GF, genus: int, rng: random.Random) -> AnyGroup:
    return EdwardsCurve(field, -1, field.random_element(rng))


def _montgomery(field: GF, genus: int, rng: random.Random) -> AnyGroup:
    """Draws a curve like Curve25519. (A + 2)/4 is small, only one point has order 2, and an Edwards
    form has a = -1."""
    A = 4 * rng.randrange(2, _SMALL**2) - 2
    if field(A * A - 4).is_square():
        raise ValueError("it has three points of order 2")
    return MontgomeryCurve(field, A, -A - 2)


def _kummer(field: GF, genus: int, rng: random.Random) -> AnyGroup:
    return KummerSurface(field, [rng.randrange(-_SMALL, _SMALL) for _ in range(4)]).jacobian()


def _glv(field: GF, genus: int, rng: random.Random) -> AnyGroup:
    b, degree = field.random_element(rng), 2 * genus + 1
    if b ** ((field.order() - 1) // degree) == 1:
        raise ValueError("its order is even")
    return HyperellipticCurve([b, *[0] * (degree - 1), 1], field=field).jacobian()


def _glv_gls(field: GF, genus: int, rng: random.Random) -> AnyGroup:
    if (b := field.random_element(rng)).is_square():
        raise ValueError("its scalars split only into two")
    return EllipticCurve(field, [0, b])


# Each is measured over random primes, and as NAME-special over special ones. A maker raises
# ValueError where its draw gives no such curve.
CHOSEN: dict[str, tuple[tuple[int, ...], Callable[[GF, int, random.Random], AnyGroup]]] = {
    "a=-3": ((1,), _with_a_minus_3),
    "edwards": ((1,), _edwards),
    "montgomery": ((1,), _montgomery),
    "kummer": ((2,), _kummer),
    "glv": ((1, 2, 3), _glv),
    trials.FOUR_PARTS: ((1,), _glv_gls),
}
RECORDS = ("FourQ", "Gaudry-Schost", "Curve25519", "secp256k1", "Curve448")  # of the catalogue
RANDOM = ("prime", "special", "extension")  # the families of random curves, in every genus
FAMILIES = (*RANDOM, "trace-zero", *CHOSEN)


def variants(family: str, genus: int) -> list[str]:
    """Returns the names of a family's measurements. It may have none in that genus."""
    if family in CHOSEN:
        return [family, f"{family}-special"] if genus in CHOSEN[family][0] else []
    if family == "trace-zero":
        return [f"trace-zero-{n}" for g, n in trace_zero.FAMILIES if g == genus]
    return [family]


VARIANTS = [*dict.fromkeys(v for f in FAMILIES for g in (1, 2) for v in variants(f, g))]


def is_chosen(variant: str) -> bool:
    return variant.removesuffix("-special") in CHOSEN


def is_generic(variant: str) -> bool:
    """Tells whether a family must not use a form or an endomorphism that a curve has by chance."""
    return variant.removesuffix("-special") in (*RANDOM, "a=-3")


def extension_degree(genus: int, bits: int) -> int:
    return max(math.ceil(bits / genus / _SUBFIELD_BITS), 2)


def _primes_below(bound: int) -> Iterator[int]:
    while True:
        yield (bound := int(gmpy2.prev_prime(bound)))


def _optimal_extension_field(genus: int, bits: int, n: int) -> GF:
    primes = _primes_below(int(gmpy2.iroot(2**bits, genus * n)[0]) + 1)
    fields = (GF(p, n) for p in primes if p % n == 1)
    return next(F for F in fields if F.characteristic() - F.modulus()[0] <= _LARGEST_W)


def _trace_zero_group(genus: int, bits: int, n: int, rng: random.Random) -> AnyGroup:
    """Complex multiplication gives the Frobenius polynomial at once. No formula gains from it: the
    curve is dense in genus 2, and in genus 1 lacks only a6, which none of them reads."""
    wanted = trials.Wanted(genus, bits, 0, "x3+ax" if genus == 1 else "quartic13", n)
    return next(
        group_of(trials.Found(p, f, candidates[0], 0), wanted)
        for _ in count()
        for p, candidates in trials.cm_primes(wanted, rng)
        if (f := trials.curve_with(CM_FAMILIES[wanted.family], p, candidates[0], candidates))
    )


def degree_of(variant: str, genus: int, bits: int) -> int:
    """Returns the degree of the family's field over GF(p)."""
    if variant.startswith("trace-zero"):
        return int(variant[-1])
    if variant.startswith(trials.FOUR_PARTS):
        return 2
    return extension_degree(genus, bits) if variant == "extension" else 1


def _suits(p: int, variant: str, genus: int) -> bool:
    if variant.startswith(trials.FOUR_PARTS):
        return p % 12 == 7  # so that the field has cube roots of 1, and the modulus t^2 + 1
    return not variant.startswith("glv") or p % (2 * genus + 1) == 1


def special_primes(variant: str, genus: int, m: int) -> Iterator[int]:
    """Yields the primes below 2^m that suit a family, the largest first."""
    return (p for p in _primes_below(2**m) if _suits(p, variant, genus))


def _prime(variant: str, genus: int, bits: int, n: int, rng: random.Random) -> int:
    if variant.endswith("special"):
        m = round(bits / genus / n)
        return next(special_primes(variant, genus, _RECORD_PRIMES.get(m, m)))
    return next(
        p for _ in count() if _suits(p := random_prime(bits, rng, genus * n), variant, genus)
    )


def random_group(variant: str, genus: int, bits: int, n: int, rng: random.Random) -> AnyGroup:
    if variant.startswith("trace-zero"):
        return _trace_zero_group(genus, bits, n, rng)
    if variant == "extension":
        return random_jacobian(_optimal_extension_field(genus, bits, n), genus, rng)
    field = trials.field_of(_prime(variant, genus, bits, n, rng), n)
    if not is_chosen(variant):
        return random_jacobian(field, genus, rng)
    while True:
        with contextlib.suppress(ValueError):
            return CHOSEN[variant.removesuffix("-special")][1](field, genus, rng)


def bits_for_security(variant: str, genus: int, level: int, n: int) -> int:
    """The least size of group, from twice the level up, at which index calculus costs as much."""
    on_variety = variant.startswith("trace-zero")
    attacks = security.trace_zero_index_calculus if on_variety else security.index_calculus
    return next(
        bits
        for bits in count(2 * level)
        if all(
            cost > level - 1e-6 for cost, _ in attacks(genus, bits / genus / (n - on_variety), n)
        )
    )
