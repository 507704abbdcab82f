"""Choosing how to find a Frobenius polynomial."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from hecc._runtime.checks import shown
from hecc._runtime.extras import has_extra, install_command
from hecc._runtime.jobs import Job
from hecc.counting import weil
from hecc.counting.candidates import Witnesses
from hecc.counting.cartier import frobenius_modulo_p, seconds_for_cartier
from hecc.counting.cm import by_complex_multiplication
from hecc.counting.pari import polynomial_with_pari, seconds_for_polynomial
from hecc.counting.power_sums import (
    MAX_ELEMENTS,
    counted_power_sums,
    is_small,
    seconds_to_count,
    trace_over_small_prime,
)
from hecc.counting.quotients import quotients, repeated_factor
from hecc.counting.record import Record
from hecc.counting.search import search, seconds_to_search
from hecc.counting.supersingular import by_recognition
from hecc.fields.field import GF
from hecc.logarithms.steps import seconds_to_multiply
from hecc.models.hyperelliptic.model import Model

QUICK_SECONDS = 0.25
_COUNT_WITHOUT_THINKING = 2**16  # elements
_NOT_WORTH_A_SHORTCUT = 0.05  # seconds
_WORTH_RECOGNISING = 40  # multiplications; an attempt that fails takes up to 10
_LARGEST_SEARCHED_GENUS = 16
_LONG_COUNT_SECONDS = 0.1


class Route(NamedTuple):
    seconds: float  # estimated; infinite if there is no method, and then it must not run
    run: Callable[[Job], list[int]]


def _by_counting(model: Model, sums: Sequence[int], job: Job) -> list[int]:
    more = counted_power_sums(model, range(len(sums) + 1, model.genus + 1), job)
    return weil.completed(weil.leading_coefficients([*sums, *more]), model.field.order())


def _by_searching(model: Model, order: int | None, with_cartier: bool, job: Job) -> list[int]:
    p, g = model.field.characteristic(), model.genus
    residues = frobenius_modulo_p(model, job) if with_cartier else []
    sums = [(p // 2 - residues[-2]) % p - p // 2][: g - 2] if residues else []  # as p > 16 g^2
    sums += counted_power_sums(model, range(len(sums) + 1, g - 1), job)
    if P := search(model, sums, order, job, residues):
        return P
    # The quickest route leaves these out where a search looks quick.
    if P := by_complex_multiplication(model) or by_recognition(model):
        return P
    obstacle = "the Jacobian and its twist are so far from cyclic that no element tells the order"
    seconds, run = _quickest([*_direct_routes(model, sums), *_quotient_routes(model)])
    if seconds == math.inf:
        raise ValueError(
            f"{obstacle}, and hecc has no other method for this curve. You can {_ways_out(model)}."
        )
    job.require_time(f"{obstacle}, and counting points", seconds)
    return run(job)


def _from_subfield(model: Model, small: Record, job: Job) -> list[int]:
    P = small.frobenius = quickest_route(small).run(job)
    field = small.model.field
    return weil.over_extension(P, field.order(), model.field.degree() // field.degree())


def _can_search(model: Model, counting_seconds: float) -> bool:
    q, g = model.field.order(), model.genus
    if g > _LARGEST_SEARCHED_GENUS:
        return False
    if q > 4 * g * g + 49:  # then the curve and its twist have points, and in genus 1 they decide
        return True
    return counting_seconds > _LONG_COUNT_SECONDS  # over a smaller field it gives up more often


def _quickest(routes: Iterable[Route]) -> Route:
    return min(routes, key=lambda quickest_route: quickest_route.seconds)


def _direct_routes(model: Model, sums: Sequence[int]) -> Iterator[Route]:
    """Yields the methods that never give up. Some power sums may be known already."""
    yield Route(seconds_to_count(model, model.genus), partial(_by_counting, model, sums))
    if has_extra("pari"):
        yield Route(seconds_for_polynomial(model), partial(polynomial_with_pari, model))


def _search_routes(record: Record) -> Iterator[Route]:
    model, q, g = record.model, record.model.field.order(), record.model.genus
    counting = seconds_to_count(model, g - 2)
    if not _can_search(model, seconds_to_count(model, g)):
        return
    searching = partial(_by_searching, model, record.order)
    if counting < math.inf:
        yield Route(counting + seconds_to_search(model), partial(searching, False))
    if g == 2 and record.order:  # a few divisors on the twist give the rest
        yield Route(2 * QUICK_SECONDS, partial(searching, False))
    if g > 1 and model.field.degree() == 1 and q > 16 * g * g:
        before = seconds_for_cartier(model) + (counting if g > 3 else 0)
        if before < math.inf:
            yield Route(before + seconds_to_search(model, q), partial(searching, True))


def _from_repeated_factor(model: Model, field: GF, part: Route, job: Job) -> list[int]:
    P, q = part.run(job), model.field.order()
    P = weil.over_extension(P, q, 2) if field == model.field else P
    if len(left := Witnesses(model, job).survivors(weil.twists_of_a_square(P, q))) != 1:
        raise ValueError(
            f"hecc has {len(left)} candidates for the order, and no element tells them apart. You "
            f"can {_ways_out(model)}."
        )
    return left[0]


def _quotient_routes(model: Model) -> Iterator[Route]:
    if not (parts := [quickest_route(Record(curve)) for curve in quotients(model)]):
        if curve := repeated_factor(model):
            part = quickest_route(Record(curve))
            seconds = part.seconds + _NOT_WORTH_A_SHORTCUT
            yield Route(seconds, partial(_from_repeated_factor, model, curve.field, part))
        return

    def run(job: Job) -> list[int]:
        factors = [part.run(job) for part in parts]
        if len(factors) == 1:  # P(T) = Q(T^2), for the Q of one curve over the quadratic extension
            return [c for a in factors[0] for c in (a, 0)][:-1]
        return weil.product(factors)

    yield Route(sum(part.seconds for part in parts), run)


def quickest_route(record: Record) -> Route:
    """The quickest method that applies."""
    model = record.model
    q, g = model.field.order(), model.genus
    if not (known := record.frobenius):
        if model.field.degree() > 1 and (small := record.over_subfield()) is not record:
            return Route(quickest_route(small).seconds, partial(_from_subfield, model, small))
        if q**g <= _COUNT_WITHOUT_THINKING:
            return Route(seconds_to_count(model, g), partial(_by_counting, model, []))
        best = _quickest([*_direct_routes(model, []), *_search_routes(record)])
        if best.seconds <= _NOT_WORTH_A_SHORTCUT:
            return best
        known = by_complex_multiplication(model)
        if not known and best.seconds > _WORTH_RECOGNISING * seconds_to_multiply(model):
            known = by_recognition(model)
        if not known:
            return _quickest([best, *_quotient_routes(model)])
    record.frobenius = P = known
    return Route(0, lambda job: P)


def _ways_out(model: Model) -> str:
    ways = "give the order with set_order, or take a curve from hecc.generate or hecc.named_curve"
    if not has_extra("pari") and seconds_for_polynomial(model) < math.inf:
        return f"count with PARI after {install_command('pari')}, {ways}"
    return ways


def _field_to_count(record: Record) -> str:
    """Names the least field that any method would count over, for a curve on which none can run."""
    small = record.over_subfield().model
    degree = small.genus - 2 if _can_search(small, math.inf) else small.genus
    return shown(small.field) if degree == 1 else f"the extension of degree {degree}"


def frobenius_polynomial(record: Record, job: Job) -> list[int]:
    model = record.model
    if (
        model.genus == 1 and not record.frobenius and is_small(model)
    ):  # choosing a route would take as long
        record.frobenius = [model.field.order(), -trace_over_small_prime(model), 1]
        return list(record.frobenius)
    seconds, run = quickest_route(record)
    if seconds > min(_NOT_WORTH_A_SHORTCUT, job.time_limit):
        job = _with_time_for(record, seconds, job)
    record.frobenius = run(job)
    return list(record.frobenius)


def _with_time_for(record: Record, seconds: float, job: Job) -> Job:
    """Refuses a count that cannot end in time. The job that it gives names the ways out."""
    model, ways = record.model, _ways_out(record.over_subfield().model)
    bits = (model.field.order() - 1).bit_length()
    curve = f"this curve of genus {model.genus} over a field of {bits} bits"
    if seconds == math.inf:
        raise ValueError(
            f"hecc has no method to count {curve}. It would need the points over "
            f"{_field_to_count(record)}, and they can be counted only in fields of up to "
            f"{MAX_ELEMENTS / 1e9:.1f} billion elements, whatever the time_limit. You can {ways}."
        )
    job = job.advising(f"You can {ways}. You can also raise time_limit.")
    job.require_time(f"counting {curve}", seconds)
    return job
