"""What x-lines and Kummer surfaces have in common. A point is an element up to its sign."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, Self, SupportsIndex, TypeVar, Unpack

from hecc._runtime.checks import MAX_SCALAR_BITS, scalar, shown, wrong_type
from hecc._runtime.pickling import Recipe, recipe
from hecc.fields.core_form import data_of, elements_from
from hecc.fields.field import GF, FieldElement
from hecc.fields.typesetting import latex
from hecc.groups.finite import FiniteElement, FiniteGroup
from hecc.models.hyperelliptic.encoding import as_bytes, field_bytes, field_elements
from hecc.multiply.batches import checked_terms, checked_threads, multiply_many, pieces
from hecc.multiply.kummer import KummerPlanner
from hecc.multiply.plan import Plan
from hecc.multiply.strategy import Choices, Strategy, with_choices

E = TypeVar("E", bound=FiniteElement, covariant=True)
Coordinates = Sequence[FieldElement]

_TAG = b"\x16"  # the upper digit is the version of the format


def scaled(P: Coordinates) -> tuple[FieldElement, ...]:
    """Scales the coordinates so that the last one that is not zero is 1."""
    factor = ~next(c for c in reversed(P) if c)
    return tuple(c * factor for c in P)


class Kummer(ABC, Generic[E]):
    """What x-lines and Kummer surfaces have in common.

    Each of their points stands for an element D of a group together with -D.
    """

    __slots__ = ("_field", "_planner", "_zero")
    _field: GF
    _planner: KummerPlanner
    _zero: Coordinates

    def base_ring(self) -> GF:
        """Returns the field over which the line or the surface is defined."""
        return self._field

    def zero(self) -> KummerPoint[E]:
        """Returns the image of the group's neutral element."""
        return self._point(self._zero)

    def explain(
        self,
        batch: SupportsIndex = 1,
        constant_time: bool = False,
        *,
        threads: SupportsIndex | None = None,
        strategy: Strategy | None = None,
        **choices: Unpack[Choices],
    ) -> Plan:
        """Returns the plan that `k * Q` runs. The arguments are those of a group's `explain`.

        With `constant_time=True`, it is the plan by which keys of the group run their ladder.
        """
        from hecc.multiply.explaining import explain  # slow to load

        chosen = with_choices(strategy, **choices)
        if constant_time is True:
            self._planner.plan(chosen, vector=False)  # it refuses all but the ladder
            return self._group().explain(batch, True, strategy=chosen, method="ladder")
        return explain(self, self._planner, batch, constant_time, threads, chosen)

    def compile(self) -> Self:
        """Does what a group's `compile` does, and returns the line or the surface."""
        self._planner.compile()
        return self

    def mul_many(
        self,
        scalars: Iterable[SupportsIndex],
        elements: Iterable[KummerPoint[E]],
        threads: SupportsIndex | None = None,
        strategy: Strategy | None = None,
        **choices: Unpack[Choices],
    ) -> list[KummerPoint[E]]:
        """Multiplies each point by its scalar, and returns the list of the products.

        The arguments are those of a group's `mul_many`. The only method here is "ladder", and you
        cannot choose its coordinates.
        """
        ks, points = checked_terms(scalars, elements)
        for point in points:
            if not isinstance(point, KummerPoint):
                raise wrong_type("each of elements", "a point of a line or a surface", point)
            if point._parent is not self:
                self._own(point)
        count, chosen = checked_threads(threads), with_choices(strategy, **choices)
        self._planner.plan(chosen, len(ks), vector=False)  # it refuses even if no point needs it
        products: list[KummerPoint[E]] = []
        for piece in pieces(len(ks)):
            products += self._products(chosen, ks[piece], points[piece], count)
        return products

    def _products(
        self, strategy: Strategy, ks: list[int], points: list[KummerPoint[E]], threads: int
    ) -> Iterator[KummerPoint[E]]:
        """Yields the products. A point of an equal surface may hold other variables, so it is made
        again."""
        points = [Q if Q._parent is self else self._own(Q) for Q in points]
        usual = [i for i, Q in enumerate(points) if len(Q._data) == self._planner.affine_size]
        terms = [abs(ks[i]) for i in usual], [points[i]._data for i in usual]
        found = dict(
            zip(usual, multiply_many(self._planner, strategy, *terms, threads), strict=True)
        )
        for i, (k, point) in enumerate(zip(ks, points, strict=True)):
            yield self._from_ladder(found[i]) if i in found else k * point

    def _from_ladder(self, data: bytes) -> KummerPoint[E]:
        if len(data) != self._planner.affine_size:
            return self._point(elements_from(self._field, data))
        product: KummerPoint[E] = object.__new__(KummerPoint)
        product._parent, product._data = self, data
        return product

    def from_bytes(self, data: bytes) -> KummerPoint[E]:
        """Returns the point whose `to_bytes()` gave these bytes. Any others raise a
        `ValueError`."""
        data = as_bytes(data, "data")
        try:
            point = self(*field_elements(self._field, data[1:], len(self._zero)))
            if point.to_bytes() != data:
                raise ValueError(f"it must begin with 0x{_TAG.hex()}, and its point must be scaled")
        except ValueError as error:
            raise ValueError(f"{shown(data[:600].hex())} encodes no point: {error}") from None
        return point

    def __contains__(self, point: object) -> bool:
        return isinstance(point, KummerPoint) and point._parent == self

    @abstractmethod
    def __call__(self, *arguments: object) -> KummerPoint[E]: ...

    @abstractmethod
    def _group(self) -> FiniteGroup[E]: ...

    @abstractmethod
    def _affine(self, point: Coordinates) -> Coordinates | None:
        """The ladder's affine variables, if it can start from the point."""

    @abstractmethod
    def _projective(self, affine: Coordinates) -> Coordinates: ...

    @abstractmethod
    def _exceptional_multiple(self, point: Coordinates, k: int) -> KummerPoint[E]:
        """Returns k times a point that has no affine variables."""

    @abstractmethod
    def _lift(self, point: KummerPoint[E]) -> E: ...

    def _for_user(self, point: Coordinates) -> Coordinates:
        return point

    def _point(self, point: Coordinates) -> KummerPoint[E]:
        made: KummerPoint[E] = object.__new__(KummerPoint)
        made._parent, made._data = self, data_of(*(self._affine(point) or scaled(point)))
        return made

    def _own(self, point: KummerPoint[FiniteElement]) -> KummerPoint[E]:
        if point._parent != self:
            raise ValueError(
                f"the point must be on {shown(self)}; got one on {shown(point._parent)}"
            )
        return self(*point.coordinates())


class KummerPoint(Generic[E]):
    """A point Q of an x-line or a Kummer surface. It stands for an element D together with -D.

    You cannot add such points, but `k * Q` is defined for every integer k.
    """

    __slots__ = ("_data", "_parent")
    __array_ufunc__ = None
    _parent: Kummer[E]
    _data: bytes

    def __init__(self, *_: object) -> None:
        raise TypeError(
            "you cannot call this class. Make a point with its line or surface, as in K(D)."
        )

    def parent(self) -> Kummer[E]:
        """Returns the x-line or the Kummer surface that this point lies on."""
        return self._parent

    def coordinates(self) -> tuple[FieldElement, ...]:
        """Returns the coordinates, scaled so that the last one that is not zero is 1."""
        return scaled(self._parent._for_user(self._variables()))

    def lift(self) -> E:
        """Returns D or -D. If the point comes from the twist of the curve, it raises a
        `ValueError`."""
        return self._parent._lift(self)

    def is_zero(self) -> bool:
        """Tells whether this point is the image of the neutral element."""
        return self == self._parent.zero()

    def to_bytes(self) -> bytes:
        """Returns the point as bytes, which `from_bytes` reads back."""
        return _TAG + field_bytes(self._parent._field, self.coordinates())

    def __mul__(self, k: SupportsIndex) -> KummerPoint[E]:
        if type(k) is not int or k.bit_length() > MAX_SCALAR_BITS:
            k = scalar(k, "a scalar")
        parent = self._parent
        planner = parent._planner
        if len(self._data) != planner.affine_size:
            return parent._exceptional_multiple(self._variables(), abs(k))
        kernel = planner.default_kernel(k.bit_length())
        return parent._from_ladder(kernel.multiply(self._data, abs(k)))

    __rmul__ = __mul__

    def __neg__(self) -> KummerPoint[E]:
        return self

    def __bool__(self) -> bool:
        return not self.is_zero()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, KummerPoint):
            return NotImplemented
        return self._parent == other._parent and self.coordinates() == other.coordinates()

    def __hash__(self) -> int:
        return hash(self.coordinates())

    def __repr__(self) -> str:
        return f"({' : '.join(map(repr, self.coordinates()))})"

    def _repr_latex_(self) -> str:
        return f"${latex(self)}$"

    def __reduce__(self) -> Recipe:
        return recipe(self._parent, "__call__", *self.coordinates())

    def _variables(self) -> Coordinates:
        parent, held = self._parent, elements_from(self._parent._field, self._data)
        return parent._projective(held) if len(self._data) == parent._planner.affine_size else held
