"""Baby steps and giant steps: solving k B = T in a range of k."""

import math
from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache

from hecc._runtime.durations import seconds_for
from hecc._runtime.jobs import Job, core_count, on_threads
from hecc._runtime.memory import MAX_BYTES
from hecc.fields.core_form import context_of
from hecc.models.hyperelliptic.model import Model
from hecc.multiply.group import Group, GroupElement
from hecc.multiply.insides import bare_group, divisor_of, element_of, model_of, search_kernel_of
from hecc.multiply.lanes import adds_in_lanes
from hecc.multiply.searching import StepTable

_SLOTS_PER_STEP = 1.33
_MAX_BABY_STEPS = int(MAX_BYTES / 4 / _SLOTS_PER_STEP)
_SECONDS_PER_TASK = 0.03
_CACHED_BABY_STEPS = 2**18  # in a larger table, each step waits for memory
_SECONDS_PER_CACHE_MISS = 2.5e-8  # measured with a full table, in genus 2 on an AMD EPYC
_GAIN_OF_LANES = 4
_TRIED_ONE_BY_ONE = 8
_PIECES = 16  # of a range, for an executor
_TASK = "a search by baby steps and giant steps"


def _seconds_to_add(model: Model, *, explicit: bool) -> float:
    g, limbs, odd = (
        model.genus,
        context_of(model.field).size // 8,
        model.field.characteristic() != 2,
    )
    each = 2.2e-8 * g * g if explicit else 4e-7 * g + 3e-8 * g * g
    # From about 6 limbs a product is quadratic, whether the limbs are of p or of many coefficients.
    return each * max(math.pow(limbs, 1.5), 0.4 * limbs**2) * (1 if odd else 2)


def seconds_per_step(model: Model) -> float:
    """Estimates one addition in a batch on the scalar code, roughly as on an AMD Zen 4."""
    has_formulae = model.working.short or model.derived_pay
    return _seconds_to_add(model, explicit=has_formulae and not model.has_pencils)


def seconds_per_batched_step(model: Model) -> float:
    """Estimates one addition in a long search, which takes the vector lanes if it can."""
    return seconds_per_step(model) / (_GAIN_OF_LANES if adds_in_lanes(model) else 1)


@lru_cache(maxsize=4)
def searching_group(model: Model) -> Group[GroupElement]:
    """Returns the group that the tasks of one search share, with its programs for the lanes."""
    return bare_group(model)


def seconds_to_multiply(model: Model) -> float:
    """Estimates roughly the time to multiply one element by a number as large as the group."""
    each = _seconds_to_add(model, explicit=model.working.short)  # a new group derives nothing
    return 1.5 * model.genus * model.field.order().bit_length() * each


def _baby_steps(width: int) -> int:
    """A baby step covers two values. The search starts where the answer most likely is, and ends
    on average within a quarter of the range."""
    return min(max(math.isqrt(width // 8), 1), _MAX_BABY_STEPS)


def _expected_steps(width: int) -> int:
    babies = _baby_steps(width)
    return babies + width // (8 * babies)


def seconds_to_solve(model: Model, width: int) -> float:
    each = seconds_per_batched_step(model)
    if _baby_steps(width) > _CACHED_BABY_STEPS:
        each += _SECONDS_PER_CACHE_MISS
    return seconds_for(_expected_steps(width), each / core_count())


def _outwards(count: int, chunk: int) -> Iterator[tuple[int, int]]:
    """Yields (start, length) to cover range(count), from the middle to both ends."""
    middle = count // 2
    for offset in range(0, count - middle, chunk):
        yield middle + offset, min(chunk, count - middle - offset)
        if offset < middle:
            yield max(middle - offset - chunk, 0), min(chunk, middle - offset)


def _solve_here(
    base: GroupElement, target: GroupElement, low: int, high: int, job: Job
) -> int | None:
    if high - low < _TRIED_ONE_BY_ONE:
        return next((k for k in range(low, high + 1) if k * base == target), None)
    group = base.parent()
    kernel = search_kernel_of(group, _expected_steps(high - low))
    babies, lowest = _baby_steps(high - low), 0
    if model_of(group).infinity != "ramified" and model_of(group).genus % 2:  # -D has another u
        babies = (babies + 1) // 2
        lowest = -babies
    table = StepTable(kernel, int(_SLOTS_PER_STEP * (babies + 1 - lowest)) + 2)
    chunk = int(_SECONDS_PER_TASK / seconds_per_batched_step(model_of(group))) + 1
    stride = 2 * babies + 1
    giants, giant = (high - low) // stride + 1, stride * base

    def enter(start: int) -> None:
        table.enter(divisor_of(start * base), divisor_of(base), min(chunk, babies + 1 - start))

    def look(start: int, count: int) -> int | None:
        """A hit is only a fingerprint: a much smaller search tells what is behind it."""
        while count > 0:
            first = (low + babies + start * stride) * base - target
            if (hit := table.first_hit(divisor_of(first), divisor_of(giant), count)) == count:
                break
            near = low + (start + hit) * stride
            far = min(near + stride - 1, high)
            if (k := _solve_here(base, target, near, far, job.quietly())) is not None:
                return k
            start, count = start + hit + 1, count - hit - 1
        return None

    threads = None if babies > chunk else 1
    starts = range(lowest, babies + 1, chunk)
    check_pace = job.pace(_TASK, _expected_steps(high - low) - lowest)
    with closing(on_threads(enter, ((start,) for start in starts), threads)) as entered:
        for done, _ in enumerate(entered, 1):
            check_pace(done * chunk)
            job.progress("Baby steps", done / len(starts))
    with closing(on_threads(look, _outwards(giants, chunk), threads)) as results:
        for done, k in enumerate(results, 1):
            if k is not None:
                return k
            check_pace((len(starts) + done) * chunk)
            job.progress("Giant steps", min(done * chunk / giants, 1))
    return None


def _solve_piece(model: Model, base: bytes, target: bytes, low: int, high: int) -> int | None:
    group = searching_group(model)
    job = Job(time_limit=math.inf)  # whoever waits for the piece keeps the time
    return _solve_here(element_of(group, base), element_of(group, target), low, high, job)


def solve(base: GroupElement, target: GroupElement, low: int, high: int, job: Job) -> int | None:
    """Some k from low to high with k base = target, or None if there is none."""
    width = high - low + 1
    job.require_time(_TASK, seconds_to_solve(model_of(base), width))
    if job.executor is None or width < _PIECES**2:
        return _solve_here(base, target, low, high, job)
    pieces = (
        (
            model_of(base),
            divisor_of(base),
            divisor_of(target),
            low + start,
            low + start + length - 1,
        )
        for start, length in _outwards(width, width // _PIECES + 1)
    )
    with closing(job.map(_solve_piece, pieces)) as results:
        for done, k in enumerate(results, 1):
            if k is not None:
                return k
            job.progress("Searching", min(done / _PIECES, 1))
    return None
