"""Small orders and logarithms, by a short search that needs no order of the group."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from hecc._runtime.jobs import Job
from hecc.logarithms.steps import seconds_per_step, solve
from hecc.multiply.group import GroupElement
from hecc.multiply.insides import model_of

_SECONDS = 0.05  # of processor time, for the widest search
_LEAST_REACH, _GROWTH = 32, 16


class Small(NamedTuple):
    """What a short search found. At most one of the two is given."""

    multiple: int | None = None  # of the order of the base
    logarithm: int | None = None  # the one nearest to zero, which may be negative


def _growing(last: int) -> Iterator[int]:
    """Yields growing reaches. They grow slowly, so an order beyond one reach cannot repeat in the
    next table."""
    reach = _LEAST_REACH
    while reach * _GROWTH < last:
        yield reach
        reach *= _GROWTH
    yield max(reach, last)


def _reaches(element: GroupElement) -> Iterator[int]:
    """Yields reaches up to the square root of the group's size, which cost far less than a full
    search."""
    model = model_of(element)
    steps = int(_SECONDS / seconds_per_step(model))
    size_bits = model.genus * math.log2(model.field.order())
    return _growing(min(steps * steps // 6, 1 << int(size_bits / 2)))


def multiple_up_to(element: GroupElement, bound: int, job: Job) -> int | None:
    """A positive multiple of the element's order. None shows that the order is above the bound."""
    searches = (solve(element, element.parent().zero(), 1, k, job) for k in _growing(bound))
    return next(filter(None, searches), None)


def short_search(base: GroupElement, target: GroupElement | None = None) -> Small:
    """Looks for a small k > 0 with k base = 0, and for a small k with k base = target."""
    job = Job(time_limit=math.inf)
    for reach in _reaches(base):
        if multiple := solve(base, base.parent().zero(), 1, 2 * reach, job):
            return Small(multiple=multiple)
        # The order is now above 2 reach, so this range holds one logarithm at most.
        if target is not None and (k := solve(base, target, -reach, reach, job)) is not None:
            return Small(logarithm=k)
    return Small()
