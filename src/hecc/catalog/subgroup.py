"""Subgroups of prime order."""

from __future__ import annotations

import json
import operator
import os
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, SupportsIndex, Unpack, cast

from hecc._runtime.checks import MAX_PRIME_BITS, MAX_SCALAR_BITS, integer, shown, wrong_type
from hecc._runtime.files import user_path, write_atomically
from hecc._runtime.jobs import DEFAULT_TIME_LIMIT, Job, implicit_job, job_for
from hecc._runtime.pickling import Recipe, recipe
from hecc._runtime.primes import is_prime
from hecc._runtime.progress import Progress
from hecc.catalog import storage
from hecc.catalog.security import Security, estimate, estimate_for_twist
from hecc.counting.endomorphisms import EndomorphismSplitter
from hecc.counting.weil import hasse_weil_interval
from hecc.groups.finite import FiniteElement, FiniteGroup
from hecc.groups.known_orders import known_order, order_within, record_of, remember_order
from hecc.groups.trace_zero import TraceZeroGroup
from hecc.logarithms.logarithms import LARGEST_BY_STEPS, prime_log
from hecc.logarithms.small import short_search
from hecc.multiply.group import GroupElement
from hecc.multiply.group_planner import GroupPlanner
from hecc.multiply.insides import model_of, planner_of, require_member
from hecc.multiply.plan import Plan
from hecc.multiply.strategy import Choices, Strategy, with_choices

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from hecc.catalog.keeping import Keeper


class Subgroup:
    """The multiples of a generator whose order is a prime.

    The constructor checks that `order` is prime, and that it is the order of the generator.

    >>> from hecc import GF, EllipticCurve
    >>> S = Subgroup(EllipticCurve(GF(23), [1, 1])(17, 3), 7)
    >>> S.order(), S.cofactor(), 3 * S.generator() in S
    (7, 4, True)
    """

    __slots__ = ("_generator", "_name", "_order")
    _generator: FiniteElement
    _order: int
    _name: str

    def __new__(cls, generator: FiniteElement, order: SupportsIndex, *, name: str = "") -> Subgroup:
        if not isinstance(generator, FiniteElement):
            raise wrong_type("generator", "a point or a divisor", generator)
        if not isinstance(name, str):
            raise wrong_type("name", "a string", name)
        order, group = integer(order, "order"), generator.parent()
        low, high = hasse_weil_interval(group.base_ring().order(), model_of(group).genus)
        if order > high or not is_prime(order):
            raise ValueError(f"order must be a prime no larger than the group; got {shown(order)}")
        if not generator or order * generator:
            raise ValueError(
                f"the generator {shown(generator)} does not have the order {shown(order)}"
            )
        if known_order(group) is None and high // order * order - order < low:
            remember_order(group, high // order * order)  # its only multiple in the interval
        subgroup = super().__new__(cls)
        subgroup._generator, subgroup._order, subgroup._name = generator, order, name
        return subgroup

    @property
    def group(self) -> FiniteGroup[FiniteElement]:
        """The whole group: an elliptic curve, a Jacobian or a trace zero group."""
        return self._generator.parent()

    @property
    def name(self) -> str:
        """The name of the subgroup. It may be empty, and `==` ignores it."""
        return self._name

    def generator(self) -> FiniteElement:
        """Returns the generator."""
        return self._generator

    def order(self) -> int:
        """Returns the number of elements, which is a prime."""
        return self._order

    def cofactor(
        self,
        *,
        progress: bool | Progress | None = None,
        executor: Executor | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> int:
        """Returns the order of the whole group divided by the order of this subgroup.

        The keywords are those of a group's `order`.
        """
        with job_for(progress, executor, time_limit) as job:
            return order_within(self.group, job) // self._order

    def security(self) -> Security:
        """Estimates the cost of the cheapest known attack on logarithms in this subgroup."""
        return estimate(self._generator, self._order)

    def twist_security(
        self, *, progress: bool | Progress | None = None, time_limit: float = DEFAULT_TIME_LIMIT
    ) -> Security:
        """Does the same for the largest subgroup of prime order on the curve's quadratic twist.

        A ladder that is given an unchecked x may work on that twist. This needs the order of the
        twist and its factors, and a `ValueError` says if those are out of reach. The keywords are
        those of a group's `order`.
        """
        if isinstance(self.group, TraceZeroGroup):
            raise ValueError("a trace zero group has no twist that hecc rates; only a curve has")
        with job_for(progress, None, time_limit) as job:
            return estimate_for_twist(record_of(self.group), job)

    def explain(
        self,
        batch: SupportsIndex = 1,
        constant_time: bool = False,
        *,
        threads: SupportsIndex | None = None,
        strategy: Strategy | None = None,
        **choices: Unpack[Choices],
    ) -> Plan:
        """Returns the plan that `k * D` runs. The arguments are those of a group's `explain`.

        With `constant_time=True`, it is the plan of `mul_secret(k, D)`, and of key exchange.
        """
        from hecc.multiply.explaining import explain  # slow to load

        planner = planner_within(self) if constant_time else planner_of(self.group)
        chosen, bits = with_choices(strategy, **choices), self._order.bit_length()
        return explain(self, planner, batch, constant_time, threads, chosen, bits)

    def mul_secret(
        self,
        k: SupportsIndex,
        D: FiniteElement | None = None,
        strategy: Strategy | None = None,
        **choices: Unpack[Choices],
    ) -> FiniteElement:
        """Returns `k * D` in a time that does not depend on k. By default D is the generator.

        D must lie in this subgroup, and it is not kept secret. The strategy and the keywords are
        those of an element's `mul`, and a choice that would leak raises a `ValueError`. As with
        keys, a subgroup with less than 64 bits of security may take variable time.

        >>> from hecc import named_curve
        >>> S = named_curve("genus2-256")
        >>> S.mul_secret(5) == 5 * S.generator()
        True
        """
        if not isinstance(k, SupportsIndex):  # the message must not quote it
            raise TypeError(f"k must be an integer; got one of type {type(k).__name__}")
        if (k := operator.index(k)).bit_length() > MAX_SCALAR_BITS:
            raise ValueError("k may have at most 2^20 bits")
        if not isinstance(D, FiniteElement | None):
            raise TypeError(f"D must be a point or a divisor; got one of type {type(D).__name__}")
        if D is not None:
            require_member(self.group, D)
            if not _has_member(self, D):
                raise ValueError(f"D must be in the subgroup of prime order; got {shown(D)}")
        keeper = keeper_of(self)
        chosen = None if strategy is None and not choices else with_choices(strategy, **choices)
        secret = keeper.secrets.reduced(k)
        if D is not None and not D:
            return D
        if (product := keeper.multiply(secret, D, chosen, has_consent=False)) is None:
            raise keeper.refusal("Choose another group, or accept the leak by computing k * D.")
        return cast(FiniteElement, product)

    def compile(self) -> Subgroup:
        """Does what a group's `compile` does, also for secrets. It returns the subgroup."""
        self.group.compile()
        if self._order > 2 and self._order.bit_length() <= MAX_PRIME_BITS:
            keeper_of(self).secrets.compile()
        return self

    def export(
        self,
        folder: str | os.PathLike[str],
        name: str = "mine",
        strategy: Strategy | None = None,
        *,
        supercop: bool = False,
        overwrite: bool = False,
        **choices: Unpack[Choices],
    ) -> list[Path]:
        """Writes key exchange in this subgroup as C that stands alone, and returns the new paths.

        The folder gets NAME.c, NAME.h, a test with known answers, a Makefile and a README. With
        `supercop`, it gets a folder for SUPERCOP's crypto_dh instead. The strategy and the keywords
        are those of `mul_secret`, so `coordinates=suite` exports your own formulae.

        If one of the files exists with other text, it raises `FileExistsError` and writes nothing,
        unless you give `overwrite=True`.
        """
        from hecc.exporting.folder import checked_name, files_of, write_files  # slow to load

        name, chosen = checked_name(name), with_choices(strategy, **choices)
        model, order = model_of(self.group), self._order
        of_subfield = hasse_weil_interval(model.field.characteristic(), model.genus)[1]
        may_recur = isinstance(self.group, TraceZeroGroup) and order <= of_subfield
        most = hasse_weil_interval(model.field.order(), model.genus)[1]
        if may_recur or (order**2 <= most and self.group.order() % order**2 == 0):
            raise ValueError(
                "this subgroup cannot be exported, because the curve may have other elements of "
                "its order. The code could not tell a key of the subgroup from one of those."
            )
        about = keeper_of(self).secrets, self._generator, name, chosen
        files = files_of(*about, has_cofactor=2 * order <= most, supercop=supercop)
        return write_files(user_path(folder), files, overwrite=overwrite)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the subgroup to a JSON file."""
        document = storage.to_document(self._generator, self._order, self._name)
        write_atomically(user_path(path), json.dumps(document, indent=1) + "\n")

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        progress: bool | Progress | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> Subgroup:
        """Reads a file that `save` wrote, and checks every value in it.

        The keywords are those of a group's `order`.
        """
        try:
            with job_for(progress, None, time_limit):
                document = storage.read(user_path(path))
                generator, order, name = storage.from_document(document, trusted=False)
                return cls(generator, order, name=name)
        except ValueError as error:
            raise ValueError(f"cannot read the subgroup in {path}: {error}") from None

    def __contains__(self, element: object) -> bool:
        """Tells whether an element lies in the subgroup.

        If the square of the subgroup's order divides the order of the group, this computes a
        logarithm.
        """
        if not isinstance(element, FiniteElement) or element.parent() != self.group:
            return False
        with implicit_job() as job:
            return self._contains(element, job)

    def _contains(self, element: FiniteElement, job: Job) -> bool:
        high = hasse_weil_interval(self.group.base_ring().order(), model_of(self.group).genus)[1]
        if self._order**2 <= high and known_order(self.group) is None:
            # Counting the group is the last resort.
            if self._order * element:
                return False
            if self._order <= LARGEST_BY_STEPS:
                return prime_log(self._generator, element, self._order, job) is not None
            if short_search(self._generator, element).logarithm is not None:
                return True
            order_within(self.group, job)
        return holds(self, element)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Subgroup) and self._generator == other._generator

    def __hash__(self) -> int:
        return hash(self._generator)

    def __repr__(self) -> str:
        title = f"{self._name}: subgroup" if self._name else "Subgroup"
        return f"{title} of {self._order.bit_length()}-bit prime order in {self.group}"

    def __reduce__(self) -> Recipe:
        return recipe(None, "Subgroup", self._generator, self._order, name=self._name)


def planner_within(subgroup: Subgroup) -> GroupPlanner:
    """Returns a planner for the elements of the subgroup alone. It may split scalars into shorter
    parts than the whole group allows."""
    planner, record = planner_of(subgroup.group), record_of(subgroup.group)
    if "endomorphism" not in planner.splitters:
        return planner
    within = EndomorphismSplitter(record, planner.forms, subgroup.order())
    own = GroupPlanner(planner.forms, {**planner.splitters, "endomorphism": within})
    own.purpose = planner.purpose
    return own


@lru_cache(maxsize=64)
def keeper_of(subgroup: Subgroup) -> Keeper:
    from hecc.catalog.keeping import Keeper  # slow to load

    about = subgroup.name, subgroup.generator(), subgroup.order()
    return Keeper(*about, planner_within(subgroup), subgroup.security())


@lru_cache(maxsize=256)
def _has_member(subgroup: Subgroup, element: FiniteElement) -> bool:
    """The test takes as long as a product, and a protocol uses one base many times."""
    return element in subgroup


def holds(subgroup: Subgroup, element: GroupElement) -> bool:
    """Whether an element of its group lies in the subgroup, with no counting of the group.

    While the group has no known order, any element of the subgroup's order passes.
    """
    prime, order = subgroup.order(), known_order(subgroup.group)
    if order == prime:
        return True
    if prime * element:
        return False
    if order is None or order % prime**2:
        return True
    with implicit_job() as job:
        return prime_log(subgroup.generator(), element, prime, job) is not None
