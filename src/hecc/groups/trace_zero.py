"""Trace zero varieties (Avanzi 2004)."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import TYPE_CHECKING, SupportsIndex

from hecc._runtime.checks import integer, shown, wrong_type
from hecc._runtime.jobs import DEFAULT_TIME_LIMIT, Job, job_for
from hecc._runtime.pickling import Recipe, recipe
from hecc._runtime.primes import is_prime
from hecc._runtime.progress import Progress
from hecc.counting import frobenius, weil
from hecc.counting.claims import Claim, adopt_frobenius_polynomial
from hecc.counting.record import Record
from hecc.counting.splitters import TraceZeroSplitter
from hecc.fields.field import GF
from hecc.fields.poly import Poly
from hecc.fields.subfields import change_ring
from hecc.groups.elliptic import EllipticCurve
from hecc.groups.finite import FiniteGroup
from hecc.groups.hyperelliptic import HyperellipticCurve
from hecc.groups.jacobian import Jacobian, MumfordPair
from hecc.groups.typesetting import FrobeniusPolynomial, typeset
from hecc.logarithms.factoring import factorise
from hecc.models.forms import Forms
from hecc.multiply.group import GroupElement
from hecc.multiply.group_planner import GroupPlanner
from hecc.multiply.insides import conjugate_of, divisor_of, model_of
from hecc.structure.structure import WrongOrderError

if TYPE_CHECKING:
    from concurrent.futures import Executor

FAMILIES = ((1, 3), (1, 5), (2, 3))  # (genus, n)


class TraceZeroElement(MumfordPair):
    """An element of a trace zero group. It is a Mumford pair (u, v), even in genus 1."""

    __slots__ = ()

    def __repr__(self) -> str:
        return repr(self.uv())

    def __reduce__(self) -> Recipe:
        return recipe(self.parent(), "__call__", *self.uv())


def _base_record(curve: object, n: int) -> Record:
    if not isinstance(curve, HyperellipticCurve | EllipticCurve):
        wanted = "an EllipticCurve (see weierstrass_model) or a HyperellipticCurve"
        raise wrong_type("curve", wanted, curve)
    model = curve._record.model
    if (model.genus, n) not in FAMILIES:
        raise ValueError(
            f"n must be 3 or 5 in genus 1, and 3 in genus 2; got {shown(n)} in genus {model.genus}"
        )
    if model.infinity != "ramified":
        raise ValueError(f"the curve must have an equation of odd degree; got {shown(model)}")
    if (small := curve._record.over_subfield()).model.field.degree() > 1:
        raise ValueError(
            f"the curve {shown(model)} is not defined over the subfield "
            f"GF({shown(model.field.characteristic())})"
        )
    return small


class TraceZeroGroup(FiniteGroup[TraceZeroElement]):
    """The divisor classes over GF(p^n) whose n conjugates add up to zero.

    The curve is defined over GF(p). In genus 1, n is 3 or 5. In genus 2, n is 3. `modulus` is that
    of GF(p^n). If you give the curve's `frobenius_polynomial`, it is checked. Otherwise it is
    computed. The other keywords are those of `order`.

    >>> T = TraceZeroGroup(EllipticCurve(GF(103), [31, 63]), 3)
    >>> D = T.random_element()
    >>> T.order(), D.frobenius() == T.eigenvalue() * D
    (12703, True)
    """

    __slots__ = ("_ambient", "_curve", "_polynomial")
    _element_class = TraceZeroElement
    _ambient: Jacobian
    _curve: HyperellipticCurve | EllipticCurve
    _polynomial: list[int]

    def __new__(
        cls,
        curve: HyperellipticCurve | EllipticCurve,
        n: SupportsIndex,
        *,
        modulus: object = None,
        frobenius_polynomial: object = None,
        progress: bool | Progress | None = None,
        executor: Executor | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> TraceZeroGroup:
        base = _base_record(curve, n := integer(n, "n"))
        field = curve.base_ring()
        if modulus is not None or field.degree() != n:
            field = GF(field.characteristic(), n, modulus)
        group = object.__new__(cls)
        with job_for(progress, executor, time_limit) as job:
            if frobenius_polynomial is not None:
                adopt_frobenius_polynomial(base, frobenius_polynomial, job)
            try:
                group._polynomial = frobenius.frobenius_polynomial(base, job)
            except ValueError as error:
                raise ValueError(f"frobenius_polynomial is required here, since {error}") from None
        f, h = base.model.f, base.model.h
        group._curve = curve if curve._record is base else curve.change_ring(base.model.field)
        group._ambient = HyperellipticCurve(change_ring(f, field), change_ring(h, field)).jacobian()
        record = group._ambient._record
        record.smaller = base
        splitters = {"frobenius": TraceZeroSplitter(group._polynomial, n)}
        planner = GroupPlanner(Forms(record.model), splitters, preferred="frobenius")
        group._set_up(record, planner)
        return group

    @property
    def field(self) -> GF:
        """The field GF(p^n)."""
        return self._model.field

    def curve(self) -> HyperellipticCurve | EllipticCurve:
        """Returns the curve over GF(p)."""
        return self._curve

    def frobenius_polynomial(self) -> list[int]:
        """Returns the Frobenius polynomial of the curve over GF(p), from the lowest degree."""
        return FrobeniusPolynomial(self._polynomial)

    def eigenvalue(
        self,
        prime: SupportsIndex | None = None,
        *,
        progress: bool | Progress | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> int:
        """Returns the s for which `D.frobenius() == s * D` holds for every D of that prime order.

        By default it takes the largest prime that divides the order of the group.
        """
        order = self._known_order()
        with job_for(progress, None, time_limit) as job:
            l = max(factorise(order, job), default=1) if prime is None else integer(prime, "prime")
        if l < 2 or order % l or not is_prime(l):
            raise ValueError(
                f"prime must be a prime factor of the order {shown(order)}; got {shown(l)}"
            )
        shared = Poly(self._polynomial, GF(l)).gcd([1] * self.field.degree())
        if shared.degree() != 1:
            raise ValueError(f"the Frobenius map has no single eigenvalue modulo {shown(l)}")
        return int(-shared[0])

    def random_element(self, rng: random.Random | None = None) -> TraceZeroElement:
        """Returns a uniformly random element. Give a `random.Random` to make it repeatable."""
        D = self._ambient.random_element(rng)
        return self._element(divisor_of(D - conjugate_of(D)))

    def __call__(self, *arguments: object) -> TraceZeroElement:
        """Returns an element: `T(u, v)` is a Mumford pair, and `T(0)` is zero.

        `T(D)` takes a point or a divisor over `field`. Its conjugates must add up to zero.
        """
        match arguments:
            case [GroupElement() as D]:
                if model_of(D) != self._model:
                    raise ValueError(
                        f"the element must be on {shown(self._ambient.curve())}; got one of "
                        f"{shown(D.parent())}"
                    )
            case _:
                D = self._ambient(*arguments)
        if trace := self._trace(D):
            raise ValueError(
                f"{shown(D)} is not in the trace zero group: it has the non-zero trace "
                f"{shown(trace)}"
            )
        return self._element(divisor_of(D))

    def from_bytes(self, data: bytes) -> TraceZeroElement:
        """Returns the element whose `to_bytes()` gave these bytes. Any others raise a
        `ValueError`."""
        return self(self._ambient.from_bytes(data))

    def __contains__(self, element: object) -> bool:
        """Tells whether an element, or a point or a divisor over `field`, lies in this group."""
        return (
            isinstance(element, GroupElement)
            and model_of(element) == self._model
            and not self._trace(element)
        )

    def __repr__(self) -> str:
        return f"Trace zero group of {self._model} over {self.field}"

    def _repr_latex_(self) -> str:
        return typeset(self._model, self.field, "TraceZero")

    def __reduce__(self) -> Recipe:
        known = {"modulus": self.field.modulus(), "frobenius_polynomial": self._polynomial}
        return recipe(None, "TraceZeroGroup", self._curve, self.field.degree(), **known)

    def _trace(self, element: GroupElement) -> GroupElement:
        total = element
        for _ in range(self.field.degree() - 1):
            total = conjugate_of(total) + element
        return total

    def _order(self, job: Job) -> int:
        return self._known_order()

    def _known_order(self) -> int:
        P, p, n = self._polynomial, self.field.characteristic(), self.field.degree()
        return sum(weil.over_extension(P, p, n)) // sum(P)

    def _known_polynomial(self) -> None:
        return None

    def _proves(self, order: int, job: Job, proof: Callable[[Claim], bool]) -> bool:
        if order != (true := self._known_order()):
            raise WrongOrderError.of(order, f"that is {shown(true)}")
        return True

    def _remember_order(self, order: int) -> None:
        """Does nothing, as the order follows from the Frobenius polynomial."""
