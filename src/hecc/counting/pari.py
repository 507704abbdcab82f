"""Counting by PARI: the SEA algorithm or a p-adic one in genus 1, and Kedlaya's (2001) above."""

import math

from hecc._runtime.durations import seconds_for
from hecc._runtime.extras import require_extra
from hecc._runtime.jobs import Job
from hecc._runtime.workers import ask_worker, has_idle_worker
from hecc.counting import weil
from hecc.counting.twists import cubic_model, fastest_group
from hecc.fields.core_form import integers_of
from hecc.fields.digits import digits_of
from hecc.fields.field import GF
from hecc.logarithms.steps import seconds_to_multiply
from hecc.models.hyperelliptic.model import Model
from hecc.models.weierstrass.invariants import monic_polynomials

_SECONDS_TO_ASK, _SECONDS_TO_START = 0.002, 0.1
_SECONDS_TO_CHECK = 0.02
_LARGEST_PRECISION = 2**22  # of p g^2 n^2, which PARI's memory follows; it may take 4 GiB
_TASK = "counting with PARI"


def _seconds_of_overhead() -> float:
    return _SECONDS_TO_ASK if has_idle_worker() else _SECONDS_TO_START


def seconds_with_pari(field: GF) -> float:
    """A rough fit to PARI 2.15 on an AMD EPYC, without the modular polynomials.

    In small characteristic, PARI's Flxq_ellcard chooses a p-adic method, which is far quicker.
    """
    p, bits = field.characteristic(), field.order().bit_length()
    if p <= 7 or p == 13 or 7 * p <= 10 * field.degree():
        return _seconds_of_overhead() + 1e-6 * bits**2 * max(p / 10, 1) ** 2
    return _seconds_of_overhead() + 10 * math.pow(bits / 256, 4.5)


def count_with_pari(model: Model, cofactor: int = 0) -> int:
    """The order, for a model of degree 3. Given a cofactor, PARI may answer 0 as soon as it sees a
    small prime factor that does not divide it. With a negative one, it looks at the twist too."""
    p, (a6, a4, a2, _), h = model.field.characteristic(), *monic_polynomials(model)
    curve = [digits_of(int(a), p) for a in (h[1], a2, h[0], a4, a6)]
    require_extra("pari", "counting the points of a large elliptic curve")
    answer: list[int] = ask_worker(
        _TASK, "elliptic_order", p, model.field.modulus(), curve, cofactor
    )
    return answer[0]


def seconds_for_polynomial(model: Model) -> float:
    """Estimates PARI's time, which is infinite if it has no method. Above genus 1, it fits PARI
    2.15 on a Zen 4."""
    p, n, g = model.field.characteristic(), model.field.degree(), model.genus
    if g == 1:
        return seconds_with_pari(model.field) if cubic_model(model) else math.inf
    if p == 2 or p * (g * n) ** 2 > _LARGEST_PRECISION:
        return math.inf
    each = 1.2e-5 * (1 + math.pow(g / 17, 2.5)) * (1 + p / 3000)
    return _seconds_of_overhead() + seconds_for(p * g**3, each * (1.7 * n**2.1 if n > 1 else 1))


def polynomial_with_pari(model: Model, job: Job) -> list[int]:
    """The Frobenius polynomial. PARI's algorithms prove it.

    A random element checks it too, unless that would take a large part of the time.
    """
    p, q, g = model.field.characteristic(), model.field.order(), model.genus
    job.progress("Counting with PARI", 0)
    if g == 1 and (cubic := cubic_model(model)):
        P = [q, count_with_pari(cubic) - q - 1, 1]
    else:
        f = [digits_of(c, p) for c in integers_of(model.simplified[1])]
        P = ask_worker(_TASK, "frobenius_polynomial", p, model.field.modulus(), f)
    is_cheap = seconds_to_multiply(model) < _SECONDS_TO_CHECK + seconds_for_polynomial(model) / 8
    if not weil.meets_weil_bounds(P, q) or (
        is_cheap and sum(P) * fastest_group(model).random_element()
    ):
        raise RuntimeError("PARI's count does not fit the curve: please report this bug")
    return P
