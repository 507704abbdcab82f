"""The methods of groups and elements that need the order of the group."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Self, SupportsIndex, TypeVar, cast, overload

from hecc._runtime.checks import as_list, integer, scalar, shown, wrong_type
from hecc._runtime.jobs import DEFAULT_TIME_LIMIT, Job, implicit_job, job_for
from hecc._runtime.pickling import Recipe
from hecc._runtime.progress import Progress
from hecc.counting.claims import Claim
from hecc.counting.endomorphisms import EndomorphismSplitter
from hecc.counting.frobenius import frobenius_polynomial
from hecc.counting.record import Record, degree_of_curve
from hecc.counting.splitters import SubfieldSplitter
from hecc.fields.field import FieldElement
from hecc.fields.typesetting import latex
from hecc.groups import logarithms
from hecc.groups.listing import least_order, require_listable
from hecc.logarithms.elements import element_order
from hecc.maps.extensions import extends, taken_into
from hecc.models.forms import Forms
from hecc.multiply.group import Group, GroupElement
from hecc.multiply.group_planner import GroupPlanner, Splitter
from hecc.multiply.insides import model_of, require_member
from hecc.pairings import pairings
from hecc.structure import structure
from hecc.structure.combinations import sums_from
from hecc.structure.division import divide
from hecc.structure.structure import WrongOrderError

if TYPE_CHECKING:
    from concurrent.futures import Executor

E = TypeVar("E", bound="FiniteElement", covariant=True)

_WITH_A_MULTIPLE = (
    "D.order(multiple=n) and D.log(B, order=n) need only a multiple of an element's order. A "
    "higher time_limit may also help."
)


class FiniteGroup(Group[E]):
    """What all groups have in common: elliptic curves, Jacobians and trace zero groups."""

    __slots__ = ("_record",)
    _iterable = False  # sympy would list the group
    _record: Record

    @classmethod
    def _on(cls, record: Record) -> Self:
        group = object.__new__(cls)
        group._set_up(record)
        return group

    def _set_up(self, record: Record, planner: GroupPlanner | None = None) -> None:
        self._record, self._model = record, record.model
        if planner:
            self._start(planner)

    if not TYPE_CHECKING:  # a type checker would then allow any name

        def __getattr__(self, name: str) -> object:
            """The planner is made on its first use, since a small count needs none."""
            if name in ("_planner", "_kernel", "_quick"):
                self._start(self._new_planner())
            return object.__getattribute__(self, name)

    def _new_planner(self) -> GroupPlanner:
        forms = Forms(self._model)
        splitters: dict[str, Splitter] = {
            "frobenius": SubfieldSplitter(self._record),
            "endomorphism": EndomorphismSplitter(self._record, forms),
        }
        return GroupPlanner(forms, splitters)

    def order(
        self,
        *,
        progress: bool | Progress | None = None,
        executor: Executor | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> int:
        """Returns the number of elements. The result is exact, and the group remembers it.

        - `progress` is True for a bar, or a function of (stage, fraction).
        - `executor` is a `concurrent.futures.Executor` that takes the place of this machine's
          threads.
        - `time_limit` is in seconds. If the best method is estimated to need longer, a `ValueError`
          says so at once. The same error comes later if a stage turns out too long.
        """
        with job_for(progress, executor, time_limit) as job:
            return self._order(job)

    def set_order(
        self,
        order: SupportsIndex,
        *,
        progress: bool | Progress | None = None,
        executor: Executor | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> None:
        """Tells the group its order, where that is too hard to compute.

        hecc proves the order, which is much easier than finding it. It raises a `ValueError` if the
        number is wrong, or if no proof is in reach. The keywords are those of `order`.
        """
        order = integer(order, "order")
        with job_for(progress, executor, time_limit) as job:
            if not self._proves(order, job.advising(_WITH_A_MULTIPLE), Claim.holds):
                raise ValueError(
                    f"hecc cannot prove that {shown(order)} is the order of the group. It takes "
                    f"random elements to zero, but other numbers may do so too. {_WITH_A_MULTIPLE}"
                )

    def invariants(
        self,
        *,
        progress: bool | Progress | None = None,
        executor: Executor | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> list[int]:
        """Returns the orders of cyclic groups whose product is this group.

        Each order is above 1, and divides the one before it. The keywords are those of `order`.
        """
        with job_for(progress, executor, time_limit) as job:
            order = self._order(job)
            return structure.invariants(self, order, self._known_polynomial(), job)

    def gens(
        self,
        *,
        progress: bool | Progress | None = None,
        executor: Executor | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> list[E]:
        """Returns independent generators, whose orders are the `invariants`.

        Every call returns the same generators. The keywords are those of `order`.
        """
        with job_for(progress, executor, time_limit) as job:
            return [D for D, _ in structure.basis_of(self, self._order(job), job)]

    def __iter__(self) -> Iterator[E]:
        """Gives each element once, starting with zero.

        A group of more than 2^22 elements raises a `ValueError`.
        """
        with implicit_job() as job:
            elements = self._elements(job)
        yield from elements

    def __setstate__(self, state: Mapping[str, object]) -> None:
        with implicit_job() as job:
            self._restore_order(integer(state["order"], "order"), job)

    def _with_order(self, recipe: Recipe) -> tuple[object, ...]:
        """Extends a value for __reduce__, so that a pickle keeps an order that was costly or
        given."""
        return (*recipe, {"order": order}) if (order := self._order_to_store()) else recipe

    def _order_to_store(self) -> int | None:
        return self._known_order() or self._record.unproved_order

    def _restore_order(self, order: int, job: Job) -> None:
        """Takes an order from a file. A long proof waits until the order is needed."""
        if not self._proves(order, job, Claim.holds_plainly):
            self._record.unproved_order = order

    def _proves(self, order: int, job: Job, proof: Callable[[Claim], bool]) -> bool:
        """Keeps an order if it is proved. A wrong one raises ValueError."""
        if is_proved := proof(Claim(self._record, self, order, job)):
            self._remember_order(order)
        return is_proved

    def _order(self, job: Job) -> int:
        record = self._record
        if record.order is None and record.unproved_order:
            try:
                self._proves(record.unproved_order, job, Claim.holds)
            except WrongOrderError:
                record.unproved_order = None
        if record.order is None:
            record.order = sum(frobenius_polynomial(record, job))
        return record.order

    def _known_order(self) -> int | None:
        return self._record.order

    def _known_polynomial(self) -> list[int] | None:
        """The Frobenius polynomial, if the group is a whole Jacobian."""
        return self._record.frobenius

    def _elements(self, job: Job) -> Iterator[E]:
        require_listable(self, self._known_order() or least_order(self._model))
        require_listable(self, order := self._order(job))
        return sums_from(self.zero(), structure.basis_of(self, order, job))

    def _own(self, element: FiniteElement) -> E:
        """Returns an element of this group, or of the same group over a subfield, as one of this
        group."""
        if type(element.parent()) is type(self) and extends(self._model, model_of(element)):
            return taken_into(self, element)
        self._require_member(element)
        return cast(E, element)

    def _remember_order(self, order: int) -> None:
        q = self._model.field.order()
        self._record.order = order
        if self._model.genus == 1:
            self._record.frobenius = [q, order - q - 1, 1]


class FiniteElement(GroupElement):
    """What the elements of all groups have in common.

    You can add, subtract and negate an element, and multiply it by any integer.
    """

    __slots__ = ()
    _iterable = False  # sympy would take a Mumford pair apart

    def parent(self) -> FiniteGroup[Self]:
        """Returns the group that this element belongs to."""
        return cast("FiniteGroup[Self]", self._group)

    def order(
        self,
        *,
        multiple: SupportsIndex | None = None,
        progress: bool | Progress | None = None,
        executor: Executor | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> int:
        """Returns the least k > 0 for which `k * self` is zero.

        Unless k is small, this must factor a `multiple` of k. By default it takes the order of the
        group. The other keywords are those of the group's `order`.
        """
        with job_for(progress, executor, time_limit) as job:
            return self._multiple(multiple, "multiple", [self]).order_of(self, job)

    def _multiple(
        self, given: object = None, name: str = "", of: Sequence[Self] = ()
    ) -> logarithms.Multiple:
        """Returns the multiple that a user gave under that name, or else one that stands for the
        group's order."""
        group = self.parent()
        known = group._known_order() if given is None else logarithms.checked(given, name, of)
        unproved = None if known else group._record.unproved_order
        if unproved and of and not any(unproved * D for D in of):
            known = unproved
        return logarithms.Multiple(known, group._order)

    def _require_sibling(self, other: object, name: str, wanted: str = "an element") -> None:
        if not isinstance(other, GroupElement):
            raise wrong_type(name, f"{wanted} of the same group", other)
        require_member(self.parent(), other)

    def frobenius(self) -> Self:
        """Returns the image under the p-th power map. The curve's coefficients must lie in
        GF(p)."""
        model = model_of(self)
        if degree_of_curve(model) > 1:
            raise ValueError(
                f"the curve {shown(model)} is not defined over the subfield "
                f"GF({shown(model.field.characteristic())})"
            )
        return self._frobenius()

    @overload
    def log(
        self,
        base: Self,
        *,
        modulo: SupportsIndex | None = None,
        bounds: Sequence[SupportsIndex] | None = None,
        order: SupportsIndex | None = None,
        progress: bool | Progress | None = None,
        executor: Executor | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> int: ...

    @overload
    def log(
        self,
        base: Sequence[Self],
        *,
        order: SupportsIndex | None = None,
        progress: bool | Progress | None = None,
        executor: Executor | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> tuple[int, ...]: ...

    def log(
        self,
        base: Self | Sequence[Self],
        *,
        modulo: SupportsIndex | None = None,
        bounds: Sequence[SupportsIndex] | None = None,
        order: SupportsIndex | None = None,
        progress: bool | Progress | None = None,
        executor: Executor | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> int | tuple[int, ...]:
        """Returns the least k >= 0 for which `k * base` is this element.

        It raises a `ValueError` if there is no such k. A small k is found at once, in a group of
        any size. If `base` is a list of independent elements, the result is a tuple with one
        coefficient for each of them.

        - With `bounds=(a, b)`, it finds a k from a to b, and does not need the order of the group.
        - `order` is a multiple of the order of the base. It too replaces the order of the group.
        - `modulo` is a divisor of the order of the base. The result is then k modulo that divisor.
        - The other keywords are those of the group's `order`.
        """
        listed = as_list(base)
        basis = cast("list[Self]", [*listed] if isinstance(listed, list | tuple) else [base])
        for element in basis:
            self._require_sibling(element, "base", "an element, or a list of elements,")
        if bounds is not None and modulo is not None:
            raise ValueError("you can give bounds or modulo, but not both")
        if not isinstance(base, GroupElement) and (bounds is not None or modulo is not None):
            raise ValueError("bounds and modulo need a single base, and not a list")
        with job_for(progress, executor, time_limit) as job:
            multiple = self._multiple(order, "order", basis)
            if not isinstance(base, GroupElement):
                return logarithms.coordinates(basis, self, multiple, job)
            if bounds is not None:
                return logarithms.log_within(base, self, bounds, multiple, job)
            if modulo is not None:
                return logarithms.log_modulo(base, self, integer(modulo, "modulo"), multiple, job)
            return logarithms.least_log(base, self, multiple, job)

    def weil_pairing(
        self,
        other: Self,
        n: SupportsIndex,
        *,
        progress: bool | Progress | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> FieldElement:
        """Returns the Weil pairing of two elements, which is an n-th root of unity.

        Both `n * self` and `n * other` must be zero.
        """
        self._require_sibling(other, "other")
        with job_for(progress, None, time_limit) as job:
            return pairings.weil_pairing(self, other, _positive(n), job)

    def tate_pairing(
        self,
        other: Self,
        n: SupportsIndex,
        *,
        progress: bool | Progress | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> FieldElement:
        """Returns the reduced Tate pairing of two elements, which is an n-th root of unity.

        `n * self` must be zero. n must divide q - 1, where q is the number of elements of the
        field.
        """
        self._require_sibling(other, "other")
        with job_for(progress, None, time_limit) as job:
            n, field = _positive(n), self.parent().base_ring()
            if (field.order() - 1) % n:
                raise ValueError(
                    f"n must divide q - 1, so that the field has the n-th roots of unity; got "
                    f"{shown(n)} over {shown(field)}. You can take both elements into an extension "
                    "with the group's change_ring."
                )
            return pairings.tate_pairings(self, [other], n, job)[0]

    def divide(
        self,
        e: SupportsIndex,
        *,
        progress: bool | Progress | None = None,
        executor: Executor | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> Self:
        """Returns an element X for which `e * X` is this element.

        X is unique if e has no common factor with the order of the group. It raises a `ValueError`
        if there is no such X. The keywords are those of the group's `order`.
        """
        e = scalar(e, "e")
        with job_for(progress, executor, time_limit) as job:
            if not self or abs(e) == 1:
                return e * self
            if multiple := self._multiple().small(self):
                order = element_order(self, multiple, job)
                if math.gcd(e, order) == 1:
                    return pow(e, -1, order) * self
            answer = divide(self, e, self.parent()._order(job), job) if e else None
        if answer is None:
            raise ValueError(f"{shown(self)} is not {shown(e)} times any element of the group")
        return answer

    def _repr_latex_(self) -> str:
        return f"${latex(self)}$"


def _positive(given: object) -> int:
    if (n := scalar(given, "n")) < 1:
        raise ValueError(f"n must be positive; got {shown(n)}")
    return n
