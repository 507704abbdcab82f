"""The splittings by a cheap endomorphism z: GLV (Gallant, Lambert and Vanstone 2001), GLS
(Galbraith, Lin and Scott 2009), and both at once (Longa and Sica 2012).

The Frobenius map is a polynomial in z, and it fixes every element of the group. That gives a
relation which holds on the whole group, and not only on a subgroup of prime order.
"""

import math
import random
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from hecc._runtime.caching import cached_property
from hecc._runtime.checks import shown
from hecc._runtime.jobs import implicit_job
from hecc.counting.cm_fields import Number
from hecc.counting.cyclotomic import CyclotomicRing, difference
from hecc.counting.frobenius import QUICK_SECONDS, frobenius_polynomial, quickest_route
from hecc.counting.record import Record
from hecc.fields.factor import roots_of
from hecc.fields.field import GF, FieldElement
from hecc.fields.poly import Poly
from hecc.models.edwards import fourq
from hecc.models.forms import Forms
from hecc.models.hyperelliptic.changes import Change, changes_to_odd_degree
from hecc.models.hyperelliptic.model import Model
from hecc.multiply.group import GroupElement
from hecc.multiply.insides import bare_group, divisor_of, element_of, kernel_of
from hecc.multiply.splitting import Images, Lattice, Splitting

_WITNESSES = 64  # a wrong relation passes each random element with a chance of at most 1/2
_CURVES = (
    "y^2 = x^3 + b, x^3 + a x, x^5 + b, x^5 + a x or x^7 + b, over a field with the roots of unity "
    "of order 3, 4, 5, 8 or 7 in turn, or an elliptic curve over GF(p^2) whose j-invariant lies in "
    "GF(p)"
)


class _Rotation(NamedTuple):
    """The map (x, y) -> (z^x_power x, z^y_power y), for a root of unity z."""

    order: int
    x_power: int
    y_power: int
    exponents: tuple[int, ...]
    """The powers of z by which it multiplies the holomorphic differentials."""


_ROTATIONS = {  # by the genus, and the degree of the one lower term of f
    (1, 0): _Rotation(3, 1, 0, (1,)),
    (1, 1): _Rotation(4, 2, 1, (1,)),
    (2, 0): _Rotation(5, 1, 0, (1, 2)),
    (2, 1): _Rotation(8, 2, 1, (1, 3)),
    (3, 0): _Rotation(7, 1, 0, (1, 2, 3)),
}


class _Map(NamedTuple):
    """(x, y) -> (c x, e y) on a working model, after the p-th power map if it `conjugates`."""

    model: Model
    c: FieldElement
    e: FieldElement
    conjugates: bool = False

    def __call__(self, D: GroupElement) -> GroupElement:
        kernel, data = kernel_of(D), divisor_of(D)
        u, v, _ = kernel.to_mumford(kernel.frobenius(data) if self.conjugates else data)
        x = Poly([0, ~self.c])
        return element_of(D.parent(), kernel.from_mumford(u(x).monic(), v(x) * self.e, 0))

    def images(self) -> Images:
        g, factors = self.model.genus, []
        for weight in range(1, g + 1):
            factors += [self.c ** (weight - i) for i in range(g)]
            factors += [self.e / self.c**i for i in range(g)]
        return Images(factors, self.conjugates)

    def relation_among(self, common: Number, others: Sequence[tuple[Number, Number]]) -> int:
        """The place of a pair (a, b) with a(z) common(z) = b(z) on the group. One must hold."""
        group, rng = bare_group(self.model), random.Random(0)
        left: list[int] = [*range(len(others))]
        length = max(len(a) for pair in (*others, [common]) for a in pair)

        def powers(D: GroupElement) -> list[GroupElement]:
            found = [D]
            while len(found) < length:
                found.append(self(found[-1]))
            return found

        def apply(a: Number, images: Sequence[GroupElement]) -> GroupElement:
            return group.msm(a, images[: len(a)])

        for _ in range(_WITNESSES):
            before = powers(group.random_element(rng))
            after = powers(apply(common, before))
            left = [i for i in left if apply(others[i][0], after) == apply(others[i][1], before)]
            if len(left) <= 1:
                break
        return left[0]


def _rotation_of(model: Model) -> _Rotation | None:
    if model.infinity != "ramified" or model.working.h:
        return None
    lower = [degree for degree, c in enumerate(model.working.f.list()[:-1]) if c]
    rotation = _ROTATIONS.get((model.genus, lower[0])) if len(lower) == 1 else None
    return rotation if rotation and model.field.order() % rotation.order == 1 else None


def _by_rotation(model: Model, rotation: _Rotation) -> tuple[_Map, Number, Number]:
    """Up to a root of unity, the Frobenius map is a product of conjugates of the prime above p
    (Shimura and Taniyama 1961). Random elements tell which root it is."""
    ring, field, p = CyclotomicRing(rotation.order), model.field, model.field.characteristic()
    z = roots_of(Poly(ring.modulus, field))[0]
    orbit = {z.frobenius(i) for i in range(len(ring.modulus))}
    minimal = math.prod((Poly([-root, 1]) for root in orbit), start=Poly(z**0))
    prime = ring.gcd([p], [c.to_integer() for c in minimal])
    conjugates = [ring.conjugate(prime, pow(j, -1, ring.order)) for j in rotation.exponents]
    common = ring.product(conjugates * (field.degree() // len(orbit)))
    turn, units = _Map(model, z**rotation.x_power, z**rotation.y_power), ring.units()
    unit = units[turn.relation_among(common, [(unit, (1,)) for unit in units])]
    return turn, difference(ring.mul(unit, common), [1]), ring.modulus


def _splits_into_four(model: Model, rotation: _Rotation) -> bool:
    field = model.field
    is_quadratic = field.degree() == 2 and field.characteristic() % 3 == 1
    return rotation.order == 3 and is_quadratic and not model.working.f[0].is_square()


def _by_map_of_order_12(model: Model) -> tuple[_Map, Number, Number]:
    """On y^2 = x^3 + b over GF(p^2), for a b that is no square.

    The p-th power, a twist and a rotation give a map F whose square is a rotation z of order 6. As
    an endomorphism, F has the degree p. So it is an element m + n z of that norm.
    """
    field, b, ring = model.field, model.working.f[0], CyclotomicRing(3)
    p, w = field.characteristic(), roots_of(Poly(ring.modulus, field))[0]
    factors = (b ** ((1 - p) // 3) * w**i for i in range(3))
    F = _Map(model, next(c for c in factors if c ** (p + 1) == w), b ** ((1 - p) // 2), True)
    prime = ring.gcd([p], [-w.to_integer(), 1])
    of_norm_p = (ring.mul(u, a) for a in (prime, ring.conjugate(prime, 2)) for u in ring.units())
    sums = [(m, 0, -n) for m, n in of_norm_p]  # as z is minus a cube root of 1
    found = sums[F.relation_among((1,), [(a, (0, 1)) for a in sums])]
    return F, difference(found, (0, 1)), (1, 0, -1, 0, 1)


class EndomorphismSplitter:
    """The splitter of a whole group. Given a prime, it serves only that order, with shorter
    parts."""

    def __init__(self, record: Record, forms: Forms, prime: int | None = None) -> None:
        self._record, self._forms, self._model, self._prime = record, forms, record.model, prime

    @cached_property
    def _rotated(self) -> tuple[Change | None, Model, _Rotation] | None:
        model, q = self._model, self._model.field.order()
        if not any(q % r.order == 1 for (g, _), r in _ROTATIONS.items() if g == model.genus):
            return None
        has_one_model = (model.genus, model.infinity) == (1, "ramified")
        for change in chain([None], [] if has_one_model else changes_to_odd_degree(model)):
            target = change.target if change else model
            if rotation := _rotation_of(target):
                return change, target, rotation
        return None

    @cached_property
    def _twisted_frobenius(self) -> _Map | None:
        """GLS's map. Its square is -1, or 1 if the curve comes from GF(p) with no twist."""
        model, working = self._model, self._model.working
        if (model.genus, model.field.degree()) != (1, 2) or not working.short or working.h:
            return None
        a, b = working.f[1], working.f[0]
        if not (a and b):
            return None
        c = b * a.frobenius() / (a * b.frobenius())
        return _Map(model, c, (c**3).sqrt(), True) if c**2 * a.frobenius() == a else None

    @cached_property
    def _over_prime_field(self) -> Record:
        """A curve over GF(p) with the same j-invariant."""
        f, field = self._model.working.f, GF(self._model.field.characteristic())
        ratio = (f[1] ** 3 / f[0] ** 2).to_integer()
        return Record(Model(Poly([ratio, ratio, 0, 1], field), Poly(0, field)))

    def _by_twisted_frobenius(self, psi: _Map) -> tuple[_Map, Number, Number]:
        """psi^2 - t psi + p is zero, for the trace t of the curve over GF(p), up to its sign."""
        p, square = self._model.field.characteristic(), 1 if psi.e * psi.e.frobenius() == 1 else -1
        if self._record.order is None:
            with implicit_job() as job:
                t = frobenius_polynomial(self._over_prime_field, job)[1]
        else:
            t = math.isqrt(abs((p + square) ** 2 - self._record.order))
        signs = [((0, sign), (p + square,)) for sign in (1, -1)]
        sign = signs[psi.relation_among((t,), signs)][0][1]
        return psi, (p + square, -sign * t), (-square, 0, 1)

    @cached_property
    def _fourq_constants(self) -> list[FieldElement] | None:
        if self._model.field.order() != fourq.FIELD_ORDER or not self._forms.edwards:
            return None
        return fourq.map_constants(self._forms.edwards[0])

    def is_ready(self) -> bool:
        if self._rotated or self._fourq_constants:
            return True
        return self._record.order is not None and self._twisted_frobenius is not None

    def is_quick(self) -> bool:
        if self.is_ready() or not self._twisted_frobenius:
            return self.is_ready()
        return quickest_route(self._over_prime_field).seconds <= QUICK_SECONDS

    def change(self) -> Change | None:
        return self._rotated[0] if self._rotated else None

    def splitting(self) -> Splitting:
        return self._splitting

    @cached_property
    def _splitting(self) -> Splitting:
        if constants := self._fourq_constants:
            scale = 1 if self._prime == fourq.ORDER else fourq.TORSION_EXPONENT
            basis = [[scale * c for c in row] for row in fourq.BASIS]
            return Splitting(Lattice.spanned_by(basis), Images(fourq=constants))
        if self._rotated and _splits_into_four(*self._rotated[1:]):
            endomorphism, relation, minimal = _by_map_of_order_12(self._rotated[1])
        elif self._rotated:
            endomorphism, relation, minimal = _by_rotation(*self._rotated[1:])
            if self._prime:
                relation = CyclotomicRing(self._rotated[2].order).gcd(relation, [self._prime])
        elif self._twisted_frobenius:
            endomorphism, relation, minimal = self._by_twisted_frobenius(self._twisted_frobenius)
        else:
            raise ValueError(
                f"the method 'endomorphism' needs a curve that can be written as {_CURVES}; "
                f"{shown(self._model)} over {shown(self._model.field)} is none of these"
            )
        return Splitting(Lattice.of_multiples(relation, minimal), endomorphism.images())
