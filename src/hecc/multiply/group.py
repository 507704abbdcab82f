"""What elliptic curves and Jacobians, and their elements, have in common."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Sequence
from typing import Generic, Self, SupportsIndex, TypeVar, Unpack, cast

from hecc._runtime.checks import MAX_SCALAR_BITS, is_zero, random_source, scalar, shown, wrong_type
from hecc.fields.field import GF
from hecc.fields.poly import Poly
from hecc.models.hyperelliptic.encoding import decode, encode, refusal
from hecc.models.hyperelliptic.model import Model
from hecc.models.hyperelliptic.on_integers import OnIntegers, on_integers
from hecc.models.hyperelliptic.sampling import (
    LARGEST_UNIFORM_GENUS,
    spread_summands,
    uniform_divisor,
)
from hecc.multiply.batches import by_length, checked_terms, checked_threads, multiply_many, pieces
from hecc.multiply.fixed_base import DEFAULT_SIZE, FixedBase
from hecc.multiply.group_planner import GroupPlanner
from hecc.multiply.kernel import Kernel
from hecc.multiply.plan import Plan
from hecc.multiply.strategy import Choices, Strategy, with_choices

_SUM_BYTES = 2**24  # for the terms of one call of the core. Its buckets take about as much again.
_FREELY_PADDED_BITS = 1024  # up to here, sharing the doublings gains more than padding loses

E = TypeVar("E", bound="GroupElement", covariant=True)


def _without_signs(ks: list[int], Ds: Sequence[GroupElement]) -> tuple[list[int], list[bytes]]:
    """Returns the scalars and the divisors, with each sign moved from the scalar to the divisor."""
    if min(ks) < 0:
        ks, Ds = [*map(abs, ks)], [D if k >= 0 else -D for k, D in zip(ks, Ds, strict=True)]
    return ks, [D._divisor for D in Ds]


class Group(Generic[E]):
    """The group of the divisor classes of a curve. For an elliptic curve these are its points."""

    __slots__ = ("_kernel", "_model", "_planner", "_quick")
    _element_class: type[GroupElement]
    _planner: GroupPlanner
    # These follow from the planner. They stand here so that an operation looks up little.
    _model: Model
    _kernel: Kernel
    _quick: OnIntegers | None

    def _start(self, planner: GroupPlanner) -> None:
        self._planner, self._model, self._kernel = planner, planner.model, planner.basic_kernel
        self._quick = on_integers(planner.model)

    def base_ring(self) -> GF:
        """Returns the field over which the group is defined."""
        return self._model.field

    def zero(self) -> E:
        """Returns the neutral element of the group."""
        return self._element(self._kernel.zero)

    def random_element(self, rng: random.Random | None = None) -> E:
        """Returns a random element. Give a `random.Random` as `rng` to make the choice repeatable.

        Up to genus 6, every element is equally likely. Above genus 6, the result is a sum of many
        small random divisors. It can be any element, but it is not exactly uniform.
        """
        rng = random_source(rng)
        if self._model.genus <= LARGEST_UNIFORM_GENUS:
            drawn = uniform_divisor(self._model, rng, self._quick)
            return self._element(drawn) if isinstance(drawn, bytes) else self._from_pair(*drawn)
        summands = [self._from_pair(*summand) for summand in spread_summands(self._model, rng)]
        while len(summands) > 1:  # in a tree, most additions have small operands
            summands = [sum(summands[i : i + 2], self.zero()) for i in range(0, len(summands), 2)]
        return summands[0]

    def strategies(self) -> list[Strategy]:
        """Lists the strategies that this group can multiply with.

        The list has each method in each coordinate system, with each kind of reduction and on each
        scalar back end. It leaves out the back end "ifma".
        """
        return self._planner.strategies()

    def explain(
        self,
        batch: SupportsIndex = 1,
        constant_time: bool = False,
        *,
        threads: SupportsIndex | None = None,
        strategy: Strategy | None = None,
        **choices: Unpack[Choices],
    ) -> Plan:
        """Returns the plan that `k * D` runs, or that `mul_many` runs on a `batch` of products.

        Print the plan to read what runs, what it costs, and why nothing faster does. The keywords
        are those of `mul_many`. With `constant_time=True`, it is the plan of key exchange. A choice
        that hecc cannot obey raises a `ValueError`.
        """
        from hecc.multiply.explaining import explain  # slow to load

        chosen = with_choices(strategy, **choices)
        return explain(self, self._planner, batch, constant_time, threads, chosen)

    def compile(self) -> Self:
        """Compiles code for this one curve, and returns the group. Its products then run on that.

        It takes from a second up to a minute in genus 8, and the code is kept on disk. Without a C
        compiler it raises a `FormulaError`, and the group works as before.
        """
        self._planner.compile()
        return self

    def msm(self, scalars: Iterable[SupportsIndex], elements: Iterable[E]) -> E:
        """Returns the sum of each scalar times its element.

        The name is short for multi-scalar multiplication. This is much faster than multiplying the
        terms one by one. The two lists must have the same length.
        """
        ks, Ds = self._terms(scalars, elements)
        total, planner = self.zero(), self._planner
        for piece in pieces(len(ks), _SUM_BYTES // (3 * self._kernel.size + 256)):
            sizes, divisors = _without_signs(ks[piece], Ds[piece])
            for places in by_length(sizes, _FREELY_PADDED_BITS):
                terms = [sizes[i] for i in places], [divisors[i] for i in places]
                kernel, method = planner.sum_kernel(max(terms[0]).bit_length(), len(places))
                total += self._element(kernel.msm(*terms, method))
        return total

    def mul_many(
        self,
        scalars: Iterable[SupportsIndex],
        elements: Iterable[E],
        threads: SupportsIndex | None = None,
        strategy: Strategy | None = None,
        **choices: Unpack[Choices],
    ) -> list[E]:
        """Multiplies each element by its scalar, and returns the list of the products.

        This is faster than multiplying one by one. It uses `threads` threads, and by default one
        for each core. A long batch runs in vector lanes if the CPU has them, and `backend="ifma"`
        forces that. The strategy and the other keywords are those of an element's `mul`.
        """
        ks, Ds = self._terms(scalars, elements)
        count, chosen = checked_threads(threads), with_choices(strategy, **choices)
        if not ks:
            self._planner.kernel_for(chosen, 0)  # which refuses what it would refuse for more
        products = list[E]()
        for piece in pieces(len(ks)):
            terms = _without_signs(ks[piece], Ds[piece])
            products += map(self._element, multiply_many(self._planner, chosen, *terms, count))
        return products

    def from_bytes(self, data: bytes) -> E:
        """Returns the element whose `to_bytes()` gave these bytes, compressed or not.

        Any other bytes raise a `ValueError`.
        """
        quick = self._quick
        if quick and type(data) is bytes and data and (divisor := quick.decode(data)):
            return self._element(divisor)
        element = self._from_pair(*(triple := decode(self._model, data)))
        if self._model.has_pencils and element._pair() != triple[:2]:
            raise refusal(data, "its pair is not the one that stands for its class")
        return element

    def __contains__(self, element: object) -> bool:
        return isinstance(element, GroupElement) and element._group == self

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, type(self)) and self._model == other._model)

    def __hash__(self) -> int:
        return hash(self._model)

    def _terms(
        self, scalars: Iterable[SupportsIndex], elements: Iterable[E]
    ) -> tuple[list[int], list[E]]:
        ks, Ds = checked_terms(scalars, elements)
        for D in Ds:
            if type(D) is not self._element_class or D._group is not self:
                if not isinstance(D, GroupElement):
                    raise wrong_type("each of elements", "a point or a divisor", D)
                self._require_member(D)
        return ks, Ds

    def _element(self, data: bytes) -> E:
        element = object.__new__(self._element_class)
        element._group, element._divisor = self, data
        return cast(E, element)

    def _from_pair(self, u: Poly, v: Poly, plus: int = 0, kernel: Kernel | None = None) -> E:
        """Returns the element of (u, v), which must be a valid pair in the user's model."""
        return self._element(
            (kernel or self._kernel).from_mumford(*self._model.working.from_user(u, v), plus)
        )

    def _require_member(self, element: GroupElement) -> None:
        if element._group != self:
            raise ValueError(
                f"elements must be in the same group; got {shown(self)} and {shown(element._group)}"
            )


class GroupElement:
    """An element of a group. You can add, subtract and negate it, and multiply it by any
    integer."""

    __slots__ = ("_divisor", "_group")
    __array_ufunc__ = None  # numpy's integers then leave k * D to this class
    _group: Group[GroupElement]
    _divisor: bytes

    def __init__(self, *_: object) -> None:
        raise TypeError(
            "you cannot call this class. Make an element with its group, as in E(x, y) or J(u, v)."
        )

    def parent(self) -> Group[Self]:
        """Returns the group that this element belongs to."""
        return cast("Group[Self]", self._group)

    def is_zero(self) -> bool:
        """Tells whether this is the neutral element."""
        return not self

    def mul(
        self, k: SupportsIndex, strategy: Strategy | None = None, **choices: Unpack[Choices]
    ) -> Self:
        """Returns `k * self`, computed in the way that you choose.

        Give a `Strategy`, or its fields as keywords, such as `method="naf"`. A keyword overrides
        the same field of the strategy.
        """
        chosen, k = with_choices(strategy, **choices), scalar(k, "a scalar")
        kernel = self._group._planner.kernel_for(chosen, k.bit_length())
        return self._sibling(kernel.multiply(self._divisor, k))

    def precompute(
        self, size: SupportsIndex = DEFAULT_SIZE, *, bits: SupportsIndex | None = None
    ) -> FixedBase[Self]:
        """Builds a table T of multiples, so that `k * T` is a faster `k * self`.

        The table holds at most `size` elements. It serves scalars of up to `bits` bits, which by
        default is the size of the group. A longer scalar gives the right result, but it gains no
        time.
        """
        model = self._group._model
        if bits is None:
            bits = ((math.isqrt(model.field.order()) + 2) ** (2 * model.genus)).bit_length()
        return FixedBase(self, self._group._planner.table_kernel, size, bits)

    def to_bytes(self, compressed: bool = True) -> bytes:
        """Returns the element as bytes, which the group's `from_bytes` reads back.

        An elliptic curve uses the standard format SEC 1, and an Edwards curve does so on its
        Montgomery model. Other groups use a format of hecc's own. The compressed form is about half
        as long.
        """
        model, (u, v, plus) = self._group._model, self._group._kernel.to_mumford(self._divisor)
        return encode(model, (*model.working.to_user(u, v), plus), bool(compressed))

    def __mul__(self, k: SupportsIndex) -> Self:
        if type(k) is not int or k.bit_length() > MAX_SCALAR_BITS:
            k = scalar(k, "a scalar")
        kernel = self._group._planner.default_kernel(k.bit_length())
        return self._sibling(kernel.multiply(self._divisor, k))

    __rmul__ = __mul__

    def __add__(self, other: Self | int) -> Self:
        if not isinstance(other, GroupElement):
            return self if is_zero(other) else NotImplemented  # sum() starts at 0
        group = self._group
        if other._group is not group:
            group._require_member(other)
        return self._sibling(group._planner.add(self._divisor, other._divisor))

    __radd__ = __add__

    def __neg__(self) -> Self:
        return self._sibling(self._group._kernel.negate(self._divisor))

    def __sub__(self, other: Self) -> Self:
        return self + -other if isinstance(other, GroupElement) else NotImplemented

    def __eq__(self, other: object) -> bool:
        """As in Sage, zero also equals the integer 0."""
        if not isinstance(other, GroupElement):
            return not self if is_zero(other) else NotImplemented
        return self._divisor == other._divisor and self._group == other._group

    def __hash__(self) -> int:
        return hash(int.from_bytes(self._divisor, "little"))

    def __bool__(self) -> bool:
        return self._divisor != self._group._kernel.zero

    def _sibling(self, data: bytes) -> Self:
        element = object.__new__(type(self))
        element._group, element._divisor = self._group, data
        return element

    def _frobenius(self) -> Self:
        """Returns the image under the p-th power map. The curve must be defined over the prime
        field."""
        model, kernel = self._group._model, self._group._kernel
        if model.infinity == "split" and model.slopes[0].frobenius() != model.slopes[0]:
            u, v, plus = kernel.to_mumford(kernel.frobenius(self._divisor))  # inf+ and inf- swap
            return self._sibling(kernel.from_mumford(u, v, -u.degree() - plus))
        image = kernel.frobenius(self._divisor)  # which may have left the base point
        if model.has_pencils:
            image = kernel.from_mumford(*kernel.to_mumford(image))
        return self._sibling(image)

    def _pair(self) -> tuple[Poly, Poly]:
        """The Mumford pair in the user's model."""
        group = self._group
        return group._model.working.to_user(*group._kernel.to_mumford(self._divisor)[:2])


Group._element_class = GroupElement
