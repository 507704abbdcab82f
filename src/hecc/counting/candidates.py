"""Telling a curve's Frobenius polynomial from others, by what they do to random divisors."""

import random
from collections.abc import Callable, Sequence
from functools import partial

from hecc._runtime.caching import cached_property
from hecc._runtime.jobs import Job, current_job
from hecc.counting.twists import fastest_group, twist
from hecc.counting.weil import twisted
from hecc.fields.field import GF
from hecc.fields.subfields import change_ring
from hecc.models.hyperelliptic.model import Model
from hecc.multiply.group import Group, GroupElement
from hecc.multiply.insides import bare_group, conjugate_of, model_of

_ROUNDS = 12
_EXTENSION_DEGREE = 5
_EXTENSION_SAMPLES = 4


def _kills(element: GroupElement, P: list[int], *, on_twist: bool) -> bool:
    return not sum(twisted(P) if on_twist else P) * element


class Witnesses:
    """The Jacobians of a curve, of its twist, and over a prime field of an extension."""

    def __init__(self, model: Model, job: Job | None = None) -> None:
        self.model, self.job, self.rng = model, job or current_job(), random.Random()

    @cached_property
    def group(self) -> Group[GroupElement]:
        return fastest_group(self.model)

    @cached_property
    def twist(self) -> Group[GroupElement]:
        return fastest_group(twist(model_of(self.group)))

    @cached_property
    def _conjugates(self) -> list[list[GroupElement]]:
        model = model_of(self.group)
        field = GF(model.field.order(), _EXTENSION_DEGREE)
        group = bare_group(Model(change_ring(model.f, field), change_ring(model.h, field)))
        rows = [[group.random_element(self.rng)] for _ in range(_EXTENSION_SAMPLES)]
        for row in rows:
            while len(row) <= 2 * model.genus:
                row.append(conjugate_of(row[-1]))
        return rows

    def is_relation(self, polynomial: Sequence[int]) -> bool:
        """Whether it vanishes at the Frobenius map. The field must be prime.

        False is certain. If a product of Weil factors is not zero as a map, its image over GF(p^5)
        has some p^3 elements or more, so for p > 2^10 a wrong True has a chance below 2^-64.
        """
        return not any(
            sum(c * D for c, D in zip(polynomial, row, strict=False)) for row in self._conjugates
        )

    def kills_both(self, P: list[int], samples: int) -> bool:
        """Whether the orders that P gives kill so many elements of the curve and of its twist."""
        return all(
            _kills(group.random_element(self.rng), P, on_twist=group is self.twist)
            for _ in range(samples)
            for group in (self.group, self.twist)
        )

    def _filtered(
        self, candidates: Sequence[list[int]], passes: Callable[[list[int]], bool]
    ) -> list[list[int]]:
        task = f"testing {len(candidates)} candidates for the Frobenius polynomial"
        check_pace, kept = self.job.pace(task, len(candidates)), []
        for done, P in enumerate(candidates):
            check_pace(done)
            if passes(P):
                kept.append(P)
        return kept

    def survivors(self, candidates: Sequence[list[int]], *, until: int = 1) -> list[list[int]]:
        """Returns the candidates that are not refuted. It stops once no more than `until` are
        left."""
        left = list(candidates)
        for attempt in range(_ROUNDS):
            if len(left) <= until:
                return left
            D = (self.twist if attempt % 2 else self.group).random_element(self.rng)
            left = self._filtered(left, partial(_kills, D, on_twist=attempt % 2 == 1))
        if len(left) > until and self.model.field.degree() == 1:
            left = self._filtered(left, self.is_relation)
        return left
