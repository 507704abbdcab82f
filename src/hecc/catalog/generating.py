"""Making groups of almost prime order."""

from __future__ import annotations

import math
import random
import time
from contextlib import closing
from itertools import count
from typing import TYPE_CHECKING, SupportsIndex

from hecc._runtime.checks import integer, one_of, shown
from hecc._runtime.durations import estimated
from hecc._runtime.extras import require_extra
from hecc._runtime.jobs import DEFAULT_TIME_LIMIT, Job, job_for
from hecc._runtime.primes import is_prime
from hecc._runtime.progress import Progress
from hecc.catalog.subgroup import Subgroup
from hecc.catalog.trials import (
    FEW_PRIMES_BELOW,
    FOUR_PARTS,
    LARGEST_WITHOUT_PARI,
    Found,
    Wanted,
    edwards_curve,
    field_of,
    montgomery_curve,
    trial,
)
from hecc.counting.cm_fields import FAMILIES
from hecc.groups import trace_zero as varieties
from hecc.groups.curve import Curve
from hecc.groups.elliptic import EllipticCurve
from hecc.groups.finite import FiniteElement, FiniteGroup
from hecc.groups.hyperelliptic import HyperellipticCurve
from hecc.groups.known_orders import record_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

MIN_BITS, MAX_BITS = 32, 512
_DEFAULT_FAMILIES = {1: "", 2: "quartic13", 3: "x7+b"}
_FAMILIES = {
    1: ["edwards", "montgomery", "glv", FOUR_PARTS],
    2: [*(name for name, kind in FAMILIES.items() if kind.genus == 2), "kummer", "glv"],
    3: [*(name for name, kind in FAMILIES.items() if kind.genus == 3), "glv"],
}
_USUAL_BITS = 256
_SECONDS_BEFORE_AN_ESTIMATE = 2


def _with_prime(wanted: Wanted, p: int, bits: int | None) -> Wanted:
    if p.bit_length() > MAX_BITS or not is_prime(p):
        raise ValueError(f"p must be a prime of at most {MAX_BITS} bits; got {shown(p)}")
    size = (p**wanted.dimension).bit_length()
    if bits is not None and abs(bits - size) > wanted.dimension:
        raise ValueError(f"this p gives a group of {size} bits, and not of {bits}. Leave out bits.")
    if wanted.n and p % wanted.n != 1:
        raise ValueError(
            f"a trace zero group needs a p that is 1 modulo {wanted.n}; got {shown(p)}"
        )
    return wanted._replace(bits=size, p=p)


def checked_request(
    genus: int, bits: int | None, seed: int, family: str | None, n: int, p: int | None = None
) -> Wanted:
    if genus not in _DEFAULT_FAMILIES:
        raise ValueError(f"genus must be 1, 2 or 3; got {shown(genus)}")
    if seed.bit_length() > 4096:
        raise ValueError(f"seed may have at most 4096 bits; got {shown(seed)}")
    if n and (genus, n) not in varieties.FAMILIES:
        raise ValueError(
            f"trace_zero must be 3 or 5 in genus 1, and 3 in genus 2; got {shown(n)} in "
            f"genus {genus}"
        )
    if family is not None:
        if n:
            raise ValueError(
                f"you cannot choose a family for a trace zero group; got family={shown(family)}"
            )
        one_of(family, _FAMILIES[genus], f"in genus {genus}, family")
    family = f"x{2 * genus + 1}+b" if family == "glv" else family or _DEFAULT_FAMILIES[genus]
    wanted = Wanted(genus, _USUAL_BITS if bits is None else bits, seed, family, n)
    wanted = wanted if p is None else _with_prime(wanted, p, bits)
    if not MIN_BITS <= wanted.bits <= MAX_BITS:
        raise ValueError(
            f"bits is the size of the group, and must be from {MIN_BITS} to {MAX_BITS}; got "
            f"{shown(wanted.bits)}{', from p' * bool(p)}"
        )
    return wanted._replace(family="") if n and wanted.bits < FEW_PRIMES_BELOW else wanted


def _curve_of(found: Found, wanted: Wanted) -> Curve:
    if wanted.family in ("edwards", "montgomery"):
        make = edwards_curve if wanted.family == "edwards" else montgomery_curve
        return make(found.p, found.constant)
    field = field_of(found.p, wanted.degree)
    f = [*map(field.from_integer, found.f)]
    return EllipticCurve(field, f[1::-1]) if len(f) == 4 else HyperellipticCurve(f, field=field)


def group_of(found: Found, wanted: Wanted) -> FiniteGroup[FiniteElement]:
    """Returns the group, which knows its Frobenius polynomial."""
    curve = _curve_of(found, wanted)
    record_of(curve).frobenius = found.frobenius_polynomial
    if wanted.n:
        assert isinstance(curve, EllipticCurve | HyperellipticCurve)
        return varieties.TraceZeroGroup(curve, wanted.n)
    group = curve.jacobian() if isinstance(curve, HyperellipticCurve) else curve
    assert isinstance(group, FiniteGroup)
    return group


def _search(wanted: Wanted, job: Job) -> Found:
    """Each trial has the same chance. So the time that is left does not shrink as they fail, and
    the fraction shown is the chance that so many trials would have been enough."""
    start, usual = time.monotonic(), wanted.usual_trials
    stage, next_estimate = "Trying curves", _SECONDS_BEFORE_AN_ESTIMATE
    tasks = ((wanted, number) for number in ([0] if wanted.has_one_trial else count()))
    job.progress(stage, 0)
    with closing(job.map(trial, tasks, threads=1)) as results:
        for done, found in enumerate(results, 1):
            if found:
                return found
            if (seconds := time.monotonic() - start) > next_estimate:
                next_estimate = 2 * int(seconds)
                stage = f"Trying curves, which usually takes {estimated(seconds / done * usual)}"
            job.progress(stage, -math.expm1(-done / usual))
    raise ValueError(
        f"over GF({shown(wanted.p)}), this family has no curve whose order is a prime times a "
        "small cofactor. It has only a few curves over each prime, so take another p, or none."
    )


def subgroup_of(found: Found, wanted: Wanted) -> Subgroup:
    group, rng = group_of(found, wanted), random.Random(wanted.seed)
    multiples = (group.order() // found.prime * group.random_element(rng) for _ in count())
    return Subgroup(next(filter(None, multiples)), found.prime)


def generate(
    *,
    genus: SupportsIndex = 2,
    bits: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    family: str | None = None,
    trace_zero: SupportsIndex | None = None,
    p: SupportsIndex | None = None,
    progress: bool | Progress | None = None,
    executor: Executor | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Subgroup:
    """Makes a subgroup of prime order with a small cofactor.

    The order of the whole group has exactly `bits` bits, by default 256. Or you can give the prime
    `p` of the field. One `seed` gives the same subgroup on every machine, with or without an
    `executor`.

    An elliptic curve is chosen at random. Above 80 bits of p, that needs the extra `pari`. In genus
    2 and 3, the curve comes from a `family` with complex multiplication. The families "edwards",
    "montgomery", "kummer", "glv" and "glv-gls" give the fast kinds of curve. With `trace_zero=n`,
    the result lies in a trace zero group over GF(p^n). The last three keywords are those of a
    group's `order`.

    >>> S = generate(genus=2, bits=128, seed=1)
    >>> S.order().bit_length(), S.cofactor()
    (128, 1)
    """
    seed = random.SystemRandom().getrandbits(128) if seed is None else integer(seed, "seed")
    n = 0 if trace_zero is None else integer(trace_zero, "trace_zero")
    size = None if bits is None else integer(bits, "bits")
    prime = None if p is None else integer(p, "p")
    wanted = checked_request(integer(genus, "genus"), size, seed, family, n, prime)
    is_counted = not wanted.cm_family
    if is_counted and wanted.bits > LARGEST_WITHOUT_PARI * wanted.dimension and not executor:
        require_extra(
            "pari", f"generating an elliptic curve over more than {LARGEST_WITHOUT_PARI} bits"
        )
    with job_for(progress, executor, time_limit) as job:
        found = _search(wanted, job)
    return subgroup_of(found, wanted)
