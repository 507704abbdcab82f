"""What elliptic and hyperelliptic curves have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, SupportsIndex, TypeVar

from hecc._runtime.checks import integer, shown, wrong_type
from hecc._runtime.jobs import DEFAULT_TIME_LIMIT, job_for
from hecc._runtime.progress import Progress
from hecc.counting import curve_facts
from hecc.counting.frobenius import frobenius_polynomial
from hecc.counting.record import Record
from hecc.counting.twists import other_twist, twist
from hecc.counting.weil import twisted
from hecc.fields.core_form import integers_of
from hecc.fields.field import GF, FieldElement
from hecc.fields.poly import Poly
from hecc.fields.subfields import change_ring
from hecc.fields.symbolic import sympy_poly
from hecc.groups.typesetting import FrobeniusPolynomial, typeset
from hecc.models.hyperelliptic.model import Model

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import sympy

    from hecc.groups.finite import FiniteElement, FiniteGroup
    from hecc.groups.isomorphism import Isomorphism

C = TypeVar("C", bound="Curve")


class Curve:
    """What all curves have in common. A curve is defined over GF(q), where q is a power of p."""

    __slots__ = ()
    _record: Record

    @classmethod
    def _of(cls, record: Record) -> Self:
        raise NotImplementedError

    def genus(self) -> int:
        """Returns the genus g of the curve. An elliptic curve has genus 1."""
        return self._record.model.genus

    def change_ring(self, field: GF) -> Self:
        """Returns the curve with the same equation over another field.

        That field is an extension, or a subfield that holds the coefficients. The coefficients move
        as they do when you call the larger field on them.
        """
        own = self._record.model
        record = Record(Model(change_ring(own.f, field), change_ring(own.h, field)))
        if field.degree() % own.field.degree() == 0 and field != own.field:
            record.smaller = self._record.over_subfield()  # with what is known of it
        return self if field == own.field else self._of(record)

    def frobenius_polynomial(
        self,
        *,
        progress: bool | Progress | None = None,
        executor: Executor | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> list[int]:
        """Returns the characteristic polynomial of the q-th power map on the Jacobian.

        The result is a list of integers, from the lowest degree. Their sum is the order of the
        Jacobian. The keywords are those of a group's `order`.
        """
        with job_for(progress, executor, time_limit) as job:
            return FrobeniusPolynomial(frobenius_polynomial(self._record, job))

    def count_points(
        self,
        n: SupportsIndex = 1,
        *,
        progress: bool | Progress | None = None,
        executor: Executor | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> list[int]:
        """Returns the numbers of points over GF(q), GF(q^2), ..., GF(q^n).

        The points at infinity are counted too.
        """
        with job_for(progress, executor, time_limit) as job:
            return curve_facts.point_counts(self._record, integer(n, "n"), job)

    def cartier_matrix(
        self,
        *,
        progress: bool | Progress | None = None,
        executor: Executor | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> list[list[FieldElement]]:
        """Returns the Cartier-Manin matrix of y^2 + h y = f, as a list of rows.

        Rows and columns are numbered from 1 to g. Row i and column j hold the coefficient of x^(i p
        - j) in (h^2 + 4f)^((p - 1)/2). For p = 2, they hold that coefficient of h. An Edwards curve
        gives the matrix of its Montgomery model.
        """
        with job_for(progress, executor, time_limit) as job:
            return curve_facts.cartier_matrix(self._record, job)

    def p_rank(
        self,
        *,
        progress: bool | Progress | None = None,
        executor: Executor | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> int:
        """Returns the r for which p^r elements of the Jacobian have p D = 0.

        The elements are counted over the algebraic closure of the field.
        """
        with job_for(progress, executor, time_limit) as job:
            return curve_facts.p_rank(self._record, job)

    def a_number(
        self,
        *,
        progress: bool | Progress | None = None,
        executor: Executor | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> int:
        """Returns the genus minus the rank of the Cartier-Manin matrix."""
        with job_for(progress, executor, time_limit) as job:
            return curve_facts.a_number(self._record, job)

    def is_supersingular(
        self,
        *,
        progress: bool | Progress | None = None,
        executor: Executor | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> bool:
        """Tells whether each root of the Frobenius polynomial is sqrt(q) times a root of unity."""
        with job_for(progress, executor, time_limit) as job:
            return curve_facts.is_supersingular(self._record, job)

    def quadratic_twist(self) -> Self:
        """Returns the quadratic twist, which is isomorphic to this curve over GF(q^2).

        If this curve has the Frobenius polynomial P(T), the twist has P(-T). Every call returns the
        same curve. The twist knows its order if this curve knows P.

        The twist of an elliptic curve is not isomorphic to it over GF(q), if such a twist exists.
        Above genus 1 it is the twist by y -> -y. A curve with more symmetries may be isomorphic to
        that.
        """
        record = Record(self._twisted_model())
        if P := self._record.frobenius:
            record.frobenius, record.order = twisted(P), sum(twisted(P))
        return self._of(record)

    def is_isomorphic(self, other: Curve) -> bool:
        """Tells whether the two curves are isomorphic over their field."""
        return bool(self._isomorphisms_to(other))

    def isomorphism_to(self, other: C, index: SupportsIndex = 0) -> Isomorphism[Self, C]:
        """Returns a map `phi` from this curve to the other, or raises a `ValueError` if they are
        not isomorphic over their field.

        The map takes points and divisor classes, and it respects sums. There are as many such maps
        as automorphisms, and `index` chooses one.
        """
        if not (found := self._isomorphisms_to(other)):
            raise ValueError(
                f"{shown(self)} and {shown(other)} are not isomorphic: their invariants differ, or "
                "one is a twist of the other"
            )
        if not 0 <= (index := integer(index, "index")) < len(found):
            raise ValueError(f"index must be from 0 to {len(found) - 1}; got {shown(index)}")
        return found[index]

    def automorphisms(self) -> list[Isomorphism[Self, Self]]:
        """Lists the isomorphisms of the curve to itself, over its field. The first is the identity.

        In genus 1, it lists those that keep one point fixed. On an elliptic curve that is the zero.
        """
        return self._isomorphisms_to(self)

    def _isomorphisms_to(self, other: C) -> list[Isomorphism[Self, C]]:
        from hecc.groups.isomorphism import isomorphisms_between  # slow to load

        if not isinstance(other, Curve):
            raise wrong_type("other", "a curve", other)
        return isomorphisms_between(self, other)

    def to_sympy(self) -> sympy.Poly:
        """Returns the left side of the equation minus the right side, as a `sympy.Poly` modulo p.

        Its variables are x and y. sympy has no GF(p^n), so over such a field t is a third variable.
        """
        return sympy_poly(self._record.model.field, [*map(integers_of, self._in_y())])

    def _classes(self) -> FiniteGroup[FiniteElement]:
        """Returns the group of the curve's divisor classes."""
        raise NotImplementedError

    def _twisted_model(self) -> Model:
        return other_twist(self._record.model) or twist(self._record.model)

    def _in_y(self) -> list[Poly]:
        """The coefficients of 1, y and y^2 in the user's equation."""
        model = self._record.model
        return [-model.f, model.h, model.f**0]

    def _equation(self) -> str:
        return repr(self._record.model)

    def _repr_latex_(self) -> str:
        return typeset(self._equation(), self._record.model.field)
