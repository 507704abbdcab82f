"""One trial in the search for a group of almost prime order. It depends on its number alone."""

import contextlib
import random
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

import gmpy2

from hecc._runtime.jobs import current_job
from hecc._runtime.primes import is_prime
from hecc.counting import weil
from hecc.counting.candidates import Witnesses
from hecc.counting.cm_fields import FAMILIES, Family, Number
from hecc.counting.frobenius import frobenius_polynomial
from hecc.counting.pari import count_with_pari
from hecc.counting.record import Record
from hecc.fields.core_form import integers_of
from hecc.fields.factor import roots_of
from hecc.fields.field import GF
from hecc.fields.poly import Poly, polygen
from hecc.groups.edwards import EdwardsCurve
from hecc.groups.montgomery import MontgomeryCurve
from hecc.logarithms.steps import solve
from hecc.models.forms import Forms
from hecc.models.hyperelliptic.model import Model
from hecc.multiply.insides import bare_group, model_of

LARGEST_WITHOUT_PARI = 80  # bits of an elliptic curve's field
_LARGEST_OF_PRIME_ORDER = 320  # above, a cofactor that divides 12 makes the search much shorter
# Above, a count takes a minute. So none is cut short, it serves the twist too, and the cofactor may
# have 16 bits, where FIPS 186-4 allows 24.
_LARGEST_QUICKLY_COUNTED = 448
_NORMS_IN_A_TRIAL = 64
FEW_PRIMES_BELOW = 64  # bits of a group; there a family may have no member with the least cofactor
_TRIALS_BEFORE_RELAXING = 400
_SMALL_EMBEDDING_DEGREE = 24


FOUR_PARTS = "glv-gls"
_BY_OTHER_NAMES = {"kummer": "quartic13", FOUR_PARTS: "x3+b"}
_LARGEST_COFACTOR = 2**16
_LARGEST_SMALL_CONSTANT = 2**22  # of (A + 2)/4
# The curves that are made for ladders, with the cofactors that their twists may have. That of a
# Kummer surface is always a multiple of 16 * 81.
_TWIST_COFACTORS = {"montgomery": (4, 8, 16), "kummer": range(1296, 2**22, 1296)}


class Wanted(NamedTuple):
    genus: int
    bits: int
    seed: int
    family: str = ""  # none for a random curve
    n: int = 0  # of a trace zero group
    p: int = 0  # if the user has chosen it

    @property
    def degree(self) -> int:
        """The degree of the curve's field over GF(p)."""
        return 2 if self.family == FOUR_PARTS else 1

    @property
    def dimension(self) -> int:
        return self.genus * (self.n - 1 if self.n else self.degree)

    @property
    def cm_family(self) -> Family | None:
        """Returns the family, or None if the curve is a random one whose points are counted."""
        return FAMILIES.get(_BY_OTHER_NAMES.get(self.family, self.family))

    @property
    def has_one_trial(self) -> bool:
        """Over one prime, a family with complex multiplication has only a few curves."""
        return bool(self.p and self.cm_family)

    @property
    def slow_to_count(self) -> bool:
        is_large = self.dimension == 1 and self.bits > _LARGEST_QUICKLY_COUNTED
        return is_large and self.family in ("", "edwards")

    @property
    def usual_trials(self) -> float:
        """Roughly how many trials find one group."""
        if self.slow_to_count:
            return 15
        if self.cm_family:
            return self.bits**2 / 300 * (self.bits / 8 if self.family == "kummer" else 1)
        return self.bits * (self.bits if self.family == "montgomery" else 1.5)

    def group_order(self, P: list[int], p: int) -> int:
        return sum(weil.over_extension(P, p, self.n)) // sum(P) if self.n else sum(P)


class Found(NamedTuple):
    p: int
    f: list[int]  # each as `to_integer` gives it
    frobenius_polynomial: list[int]
    prime: int
    constant: int = 0  # the d of an Edwards curve, or the A of a Montgomery curve


def field_of(p: int, degree: int) -> GF:
    return GF(p, 2, [1, 0, 1]) if degree == 2 and p % 4 == 3 else GF(p, degree)


def edwards_curve(p: int, d: int) -> EdwardsCurve:
    """Its addition law is complete, since a is a square and d is not."""
    return EdwardsCurve(GF(p), -1 if p % 4 == 1 else 1, d)


def montgomery_curve(p: int, A: int) -> MontgomeryCurve:
    """It has an Edwards form with a = -1."""
    return MontgomeryCurve(GF(p), A, -A - 2)


def _cofactors(wanted: Wanted, number: int) -> Sequence[int]:
    if wanted.slow_to_count or wanted.has_one_trial:
        return range(1, _LARGEST_COFACTOR)
    if wanted.family == "montgomery":
        return [4, 8]
    if wanted.family == "edwards":
        return [4] if wanted.bits <= _LARGEST_OF_PRIME_ORDER else [4, 8, 12, 24]
    if not wanted.family and not wanted.n:
        return [1] if wanted.bits <= _LARGEST_OF_PRIME_ORDER else [1, 2, 3, 4, 6, 12]
    least = wanted.cm_family.least_cofactor if wanted.cm_family else 1
    if wanted.family == "kummer":
        least = 16  # all 16 elements of order 1 or 2 lie over the field
    if wanted.bits < FEW_PRIMES_BELOW:
        least <<= min(number // _TRIALS_BEFORE_RELAXING, 12)
    return range(1, least + 1)


def _prime_part(order: int, p: int, cofactors: Iterable[int]) -> int | None:
    for prime in (order // c for c in cofactors if order % c == 0):
        if is_prime(prime) and all(pow(p, k, prime) > 1 for k in range(1, _SMALL_EMBEDDING_DEGREE)):
            return prime
    return None


def _large_prime(P: list[int], p: int, wanted: Wanted, number: int) -> int | None:
    """Returns the order of the subgroup, if a curve with that Frobenius polynomial will do."""
    order, cofactors = wanted.group_order(P, p), _cofactors(wanted, number)
    prime = _prime_part(order, p, cofactors) if wanted.p or order.bit_length() == wanted.bits else 0
    if prime and (allowed := _TWIST_COFACTORS.get(wanted.family)):
        if wanted.bits < FEW_PRIMES_BELOW and wanted.cm_family:
            allowed = range(16, 2**16, 16)
        return prime if _prime_part(sum(weil.twisted(P)), p, allowed) else None
    return prime or None


def _prime_range(wanted: Wanted) -> tuple[int, int]:
    low, high = (
        int(gmpy2.iroot(2**n, wanted.dimension)[0]) for n in (wanted.bits - 1, wanted.bits)
    )
    return low, high


def _suits(p: int, wanted: Wanted) -> bool:
    """Tells whether p will do. A trace zero group needs a binomial as the modulus of its field.
    The other conditions give the cheapest constants."""
    modulus, residue = {"edwards": (4, 1), FOUR_PARTS: (4, 3)}.get(wanted.family, (wanted.n, 1))
    return (not modulus or p % modulus == residue) and is_prime(p)


def _prime(wanted: Wanted, rng: random.Random) -> int:
    low, high = _prime_range(wanted)
    return wanted.p or next(p for _ in count() if _suits(p := rng.randint(low, high), wanted))


def _polynomial(model: Model, wanted: Wanted, number: int) -> list[int]:
    """Returns the Frobenius polynomial.

    If the order of an elliptic curve is not almost prime, this may return a wrong polynomial with
    the same fault.
    """
    p = model.field.order()
    if wanted.n:
        return frobenius_polynomial(Record(model), current_job())
    if p.bit_length() > LARGEST_WITHOUT_PARI:
        allowed = 0 if wanted.slow_to_count else _cofactors(wanted, number)[-1]
        order = count_with_pari(model, -allowed if wanted.family in _TWIST_COFACTORS else allowed)
    elif not wanted.family and model.f.gcd(pow(x := polygen(model.field), p, model.f) - x) != 1:
        order = 0  # a root of f makes it even
    else:
        group = bare_group(model)
        point = next(filter(None, (group.random_element() for _ in count())))
        order = solve(point, group.zero(), *weil.hasse_weil_interval(p, 1), current_job()) or 0
    return [p, order - p - 1, 1]


def _by_counting(wanted: Wanted, number: int, rng: random.Random) -> Found | None:
    p = _prime(wanted, rng)
    f = Poly([*(rng.randrange(1, p) for _ in range(2 * wanted.genus)), 0, 1], GF(p))
    if f.gcd(f.derivative()) != 1:
        return None
    P = _polynomial(Model(f, f * 0), wanted, number)
    prime = _large_prime(P, p, wanted, number)
    if not prime and wanted.slow_to_count:
        d = next(d for d in count(2) if gmpy2.legendre(d, p) < 0)
        f, P = Poly([f[0] * d**3, f[1] * d**2, 0, 1]), [p, -P[1], 1]
        prime = _large_prime(P, p, wanted, number)
    return Found(p, integers_of(f), P, prime) if prime else None


def _by_one_constant(wanted: Wanted, number: int, rng: random.Random) -> Found | None:
    """Tries one Edwards or Montgomery curve. Only one of its points has the order 2."""
    p = _prime(wanted, rng)
    if wanted.family == "edwards":
        constant = next(d for _ in count() if gmpy2.legendre(d := rng.randrange(p), p) < 0)
        f = model_of(edwards_curve(p, constant)).working.f
    else:
        draws = (4 * rng.randrange(2, _LARGEST_SMALL_CONSTANT) - 2 for _ in count())
        constant = next(A for A in draws if gmpy2.legendre(A * A - 4, p) < 0)
        f = model_of(montgomery_curve(p, constant)).working.f
    P = _polynomial(Model(f, f * 0), wanted, number)
    prime = _large_prime(P, p, wanted, number)
    return Found(p, integers_of(f), P, prime, constant) if prime else None


def _norms(family: Family, wanted: Wanted, rng: random.Random) -> Iterator[tuple[Number, int]]:
    """Numbers that differ in their constant term, with norms of the wanted size."""
    (low, high), degree = _prime_range(wanted), family.primes.degree
    root = int(gmpy2.iroot(high, degree)[0]) + 1
    bound = (root >> rng.randrange(6)) + 1
    rest = [rng.randint(-bound, bound) for _ in range(degree - 1)]
    polynomial = family.primes.characteristic_polynomial((0, *(-c for c in rest)))

    def norm(constant: int) -> int:
        return sum(c * constant**i for i, c in enumerate(polynomial))

    below, above, target = 0, 128 * root, rng.randint(low, high)
    while above - below > 1:
        middle = (below + above) // 2
        below, above = (middle, above) if norm(middle) < target else (below, middle)
    for constant in range(below, below + _NORMS_IN_A_TRIAL):
        if low <= (p := norm(constant)) <= high:
            yield (constant, *rest), p


def curve_with(
    family: Family, p: int, P: list[int], candidates: list[list[int]]
) -> list[int] | None:
    """The twist that has P among the candidates."""
    field = GF(p)
    for c in range(1, min(p, 1000)):
        f = [a % p for a in family.equation(c)]
        with contextlib.suppress(ValueError):  # singular
            if Witnesses(Model(Poly(f, field), Poly(0, field))).survivors(candidates) == [P]:
                return f
    return None


def _twist_in_four_parts(p: int, P: list[int], candidates: list[list[int]]) -> list[int] | None:
    """The same for y^2 = x^3 + b over GF(p^2). Its scalars split into four if b is no square."""
    field = field_of(p, 2)
    for b in (field.gen() + c for c in range(min(p, 200))):
        f = Poly([b, 0, 0, 1])
        if not b.is_square() and Witnesses(Model(f, 0 * f)).survivors(candidates) == [P]:
            return integers_of(f)
    return None


def _primes_above(family: Family, p: int) -> Iterator[tuple[Number, int]]:
    roots = roots_of(Poly(family.primes.modulus, GF(p)))
    if len(roots) == family.primes.degree and (a := family.primes.prime_above(p, int(roots[0]))):
        yield a, p


def cm_primes(wanted: Wanted, rng: random.Random) -> Iterator[tuple[int, list[list[int]]]]:
    """Some primes of the wanted size, each with the Frobenius polynomials of the family's
    twists."""
    family = wanted.cm_family
    assert family
    for a, p in _primes_above(family, wanted.p) if wanted.p else _norms(family, wanted, rng):
        if p % family.unit_order == 1 and (wanted.p or _suits(p, wanted)):
            found = family.frobenius_polynomials(a, p)
            if wanted.degree == 2:
                squares = {tuple(weil.over_extension(P, p, 2)) for P in found}
                found = [P for Q in sorted(squares) for P in ([*Q], weil.twisted(Q))]
            yield p, found


def _has_surface(f: list[int], p: int) -> bool:
    return Forms(Model(Poly(f, GF(p)), Poly(0, GF(p)))).kummer is not None


def _by_complex_multiplication(
    family: Family, wanted: Wanted, number: int, rng: random.Random
) -> Found | None:
    with_polynomial = _twist_in_four_parts if wanted.degree == 2 else partial(curve_with, family)
    for p, candidates in cm_primes(wanted, rng):
        fitting = [(r, P) for P in candidates if (r := _large_prime(P, p, wanted, number))]
        for prime, P in sorted(fitting, reverse=True) if wanted.p else fitting:
            f = with_polynomial(p, P, candidates)
            if f and (wanted.family != "kummer" or _has_surface(f, p)):
                return Found(p, f, P, prime)
    return None


def trial(wanted: Wanted, number: int) -> Found | None:
    rng = random.Random(" ".join(map(str, [*(wanted if wanted.p else wanted[:-1]), number])))
    if wanted.cm_family:
        return _by_complex_multiplication(wanted.cm_family, wanted, number, rng)
    return (_by_one_constant if wanted.family else _by_counting)(wanted, number, rng)
