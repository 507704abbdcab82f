"""The equation of a curve, and its change to the working model that the core computes in."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import Literal

from hecc._runtime.caching import cached_property
from hecc._runtime.checks import MAX_GENUS, shown
from hecc.fields.core_form import integers_of
from hecc.fields.field import FieldElement
from hecc.fields.poly import Poly, polygen
from hecc.fields.quadratic import solve_mod
from hecc.models.hyperelliptic.shape import BINARY_1, BINARY_2, LARGEST_GENUS, Kind, shape_of
from hecc.models.shape import Shape

Infinity = Literal["ramified", "split", "inert"]
Triple = tuple[Poly, Poly, int]
"""(u, v, plus), in the sense of csrc/group/mumford/mumford.h."""


def _simplify(f: Poly, h: Poly) -> tuple[Poly, Poly, Poly]:
    """(shift, F, H) with Y^2 + H Y = F for Y = y + shift, and degrees that show the genus."""
    if not h:
        return h, f, h
    if f.base_ring().characteristic() != 2:
        return h / 2, f + h * h / 4, h * 0
    shift, x = h * 0, polygen(f.base_ring())
    while h and f.degree() > 2 * h.degree() and f.degree() % 2 == 0:
        term = f.leading_coefficient().sqrt() * x ** (f.degree() // 2)
        shift, f = shift + term, f + term * (term + h)
    return shift, f, h


def _singularities(f: Poly, h: Poly) -> Poly:
    """Returns a polynomial that vanishes at the x of the singular points of a simplified model."""
    if f.base_ring().characteristic() != 2:
        return f.gcd(f.derivative())
    return (h.derivative() ** 2 * f + f.derivative() ** 2).gcd(h) if h else h


def _is_plainly_smooth(f: Poly) -> bool:
    """A much quicker test for most elliptic curves: the discriminant of a cubic."""
    field = f.base_ring()
    if f.degree() != 3 or field.characteristic() == 2:
        return False
    if field.degree() > 1:
        return not f[2] and bool(4 * f[3] * f[1] ** 3 + 27 * (f[3] * f[0]) ** 2)
    d, c, b, a = integers_of(f)
    discriminant = (b * c) ** 2 - 4 * (a * c**3 + b**3 * d) + a * d * (18 * b * c - 27 * a * d)
    return discriminant % field.order() != 0


class Model:
    """A smooth curve y^2 + h y = f."""

    def __init__(self, f: Poly, h: Poly) -> None:
        self.f, self.h, self.field = f, h, f.base_ring()
        given_degree = max(f.degree(), 2 * h.degree())
        if given_degree > 2 * MAX_GENUS + 2:
            raise ValueError(
                f"the genus may be at most {MAX_GENUS}; got an equation of degree {given_degree}"
            )
        self.simplified = shift, f, h = _simplify(f, h)
        degree = max(f.degree(), 2 * h.degree())
        self.genus = g = (degree - 1) // 2
        may_be_singular = given_degree >= 3 and not _is_plainly_smooth(f)
        if may_be_singular and (where := _singularities(f, h)).degree() != 0:
            if where:
                place = f"where {shown(where)} = 0"
            else:
                place = "as h = 0" if self.field.characteristic() == 2 else "as h^2 + 4f = 0"
            raise ValueError(
                f"the curve {shown(self)} is singular over {shown(self.field)}, {place}"
            )
        if g < 1:
            raise ValueError(f"the genus must be at least 1; got {shown(self)}, of genus 0")

        self.infinity: Infinity = "ramified"
        self.slopes: list[FieldElement] = []
        """The limits of y / x^(g+1) at inf+ and at inf-, on a split model."""
        if degree % 2 == 0:
            roots = solve_mod(Poly(f[degree]), Poly(h[g + 1]), polygen(self.field), 1)
            self.slopes = sorted(
                (root[0] - shift[g + 1] for root in roots), key=FieldElement.to_integer
            )
            self.infinity = "split" if roots else "inert"
        self.has_pencils = self.infinity == "inert" and g % 2 == 1
        """Whether most classes have q + 1 pairs. Those have the degree g + 1 (Artin 1924)."""
        self.weight = g + self.has_pencils
        """The full weight, which is the largest degree of a reduced u."""

    def fibres(self) -> Iterator[tuple[FieldElement, list[FieldElement]]]:
        """Yields x = 1, 2, ..., 0, each with the y of its points."""
        field, x = self.field, polygen(self.field)
        for root in map(field.from_integer, chain(range(1, field.order()), [0])):
            yield root, [v[0] for v in solve_mod(self.f, self.h, x - root, 1)]

    @cached_property
    def base_point(self) -> tuple[FieldElement, FieldElement] | None:
        """The point that chooses one pair of each pencil, if the curve has any point.

        It is the first by x = 1, 2, ..., 0 and by rising y, but Weierstrass points come last.
        """
        fallback = None
        for x, ys in self.fibres():
            if len(ys) == 2:
                return x, min(ys, key=FieldElement.to_integer)
            fallback = fallback or ((x, ys[0]) if ys else None)
        return fallback

    @property
    def derived_pay(self) -> bool:
        """Whether it has derived formulae that beat Cantor's algorithm.

        About g operations in q meet exceptional operands. In a tiny binary field, polynomials are
        quick too.
        """
        least = self.genus * (64 if self.field.characteristic() == 2 else 3)
        return self.genus <= LARGEST_GENUS and self.field.order() >= least

    def excess(self, v: Poly) -> Poly:
        """v^2 + h v - f, which a Mumford pair's u divides."""
        return v * (v + self.h) - self.f

    def forms(self, degree: int) -> range:
        """The `plus` (see csrc/group/mumford/mumford.h) of each reduced class with one (u, v)."""
        if self.infinity == "split":
            return range(-((self.genus + 1) // 2), self.genus // 2 - degree + 1)
        return range(0 if self.infinity == "inert" and degree % 2 else 1)

    def plus(self, degree: int, n: int | None) -> int:
        """Turns a user's n into the core's coefficient of inf+."""
        infinity, g = self.infinity, self.genus
        if infinity == "inert" and degree % 2:
            raise ValueError(f"on an inert model deg u must be even; got {degree}")
        if infinity != "split":
            if n is not None:
                raise ValueError(
                    f"only a split model of even degree takes an n, and this model is {infinity}"
                )
            return 0
        low, high = (0, g - degree) if degree <= g else (-degree, degree)
        if n is None and degree != g:
            raise ValueError(
                f"on a split model (u, v) names one class only if deg u = g = {g}; give J(u, v, "
                f"n) with n from {low} to {high}"
            )
        if not low <= (n := n or 0) <= high:
            raise ValueError(f"n must be from {low} to {high} for this u; got {shown(n)}")
        return n - (g + 1) // 2

    def require_point(self, x: object, y: object) -> tuple[FieldElement, FieldElement]:
        x, y = self.field(x), self.field(y)
        if y * (y + self.h(x)) != self.f(x):
            raise ValueError(
                f"the point ({shown(x)}, {shown(y)}) is not on the curve {shown(self)} over "
                f"{shown(self.field)}"
            )
        return x, y

    @cached_property
    def working(self) -> WorkingModel:
        return WorkingModel(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and (self.f, self.h) == (other.f, other.h)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.f, self.h))

    def __reduce__(self) -> tuple[type[Model], tuple[Poly, Poly]]:
        """Pickles the model for tasks on an executor. What users store holds no Model."""
        return Model, (self.f, self.h)

    def __repr__(self) -> str:
        if not self.h:
            return f"y^2 = {self.f}"
        if self.h == 1:
            return f"y^2 + y = {self.f}"
        factor = f"({self.h})" if " + " in repr(self.h) else self.h
        return f"y^2 + {factor}*y = {self.f}"


def _kind_of(model: Model) -> Kind:
    g, p = model.genus, model.field.characteristic()
    if model.infinity != "ramified":
        return Kind(g, model.infinity if g % 2 else "even", p == 2)
    is_short = g == 2 or g == model.simplified[2].degree() == 1 if p == 2 else (2 * g + 1) % p
    return Kind(g, "short" if is_short else "odd", p == 2)


def _change_for(model: Model, shape: Shape | None, is_short: bool) -> tuple[FieldElement, ...]:
    """The c, s and k of its working model."""
    field, g, (_, f, h) = model.field, model.genus, model.simplified
    if shape is BINARY_1:
        k = f[3] / h[1] ** 3
        return k * h[1], k * h[0], k
    if shape is BINARY_2 and h[2]:
        c = f[5] / h[2] ** 2
        return c, f[4] / h[2] ** 2, c**2 / h[2]
    if shape is BINARY_2:
        return f[5], f[5] * h[0] / h[1] if h[1] else field(0), f[5] ** 2
    if model.infinity == "ramified" and shape:
        return f[2 * g + 1], f[2 * g] / (2 * g + 1) if is_short else field(0), f[2 * g + 1] ** g
    return field(1), field(0), field(1)


def _binary_shift(f: Poly, h: Poly) -> Poly:
    """What to add to Y, so that f loses the terms that the formulae do not have."""
    if f.degree() == 3:
        return Poly(f[1])
    if h[2]:
        return Poly([f[2] + f[3] * (f[3] + h[1]), f[3]])
    return polygen(f.base_ring()) ** 2 * f[4].sqrt()


class WorkingModel:
    """Y^2 + h(X) Y = f(X), by X = c x + s and Y = k (y + shift(x)).

    Up to the largest genus that has formulae, it has the form of its `kind`. Above that, X = x.
    """

    def __init__(self, model: Model) -> None:
        g, x = model.genus, polygen(model.field)
        shift, f, h = model.simplified
        self.infinity = model.infinity
        self.kind = _kind_of(model)
        self.shape = shape_of(self.kind) if g <= LARGEST_GENUS else None
        self.short = self.kind.form == "short" and g <= 3
        """Whether the curve has hand-made formulae."""
        c, s, k = _change_for(model, self.shape, self.kind.form == "short")

        self.x_from_user, self.x_to_user = x * c + s, (x - s) / c
        self._moves = c != 1 or s != 0 or k != 1
        if self._moves:
            f, h = f(self.x_to_user) * k**2, h(self.x_to_user) * k
        if self.shape in (BINARY_1, BINARY_2):
            added = _binary_shift(f, h)
            shift, f = shift + added(self.x_from_user) / k, f + added * (h + added)
        self.f: Poly = f
        self.h: Poly = h
        self.y_factor, self.y_shift = k, shift
        point = model.base_point if model.has_pencils else None  # such a model has X = x
        self.base_point = (point[0], point[1] + shift(point[0])) if point else None
        self.branch = (
            self._branch(x ** (g + 1) * (model.slopes[0] + shift[g + 1])) if model.slopes else x * 0
        )

    def _branch(self, v: Poly) -> Poly:
        """The polynomial part of Y at inf+, from its leading term, by Newton's method."""
        while step := (self.f - v * (v + self.h)) // (2 * v + self.h):
            v += step
        return v

    @property
    def generic_tag(self) -> int:
        """The first limb of a divisor of full weight, as in csrc/group/mumford/mumford.h."""
        plus = -((self.kind.genus + 1) // 2) if self.infinity == "split" else 0
        return self.kind.weight | plus % 2**32 << 32

    @cached_property
    def coefficients(self) -> tuple[FieldElement, ...]:
        """The array of the curve's coefficients, as its shape reads them."""
        degree, genus = self.kind.degree, self.kind.genus
        parts = (self.f, degree + 1), (self.h, genus + 2), (-self.h - self.branch, genus + 2)
        return tuple(part[i] for part, count in parts for i in range(count))

    def u_map(self) -> list[list[FieldElement]]:
        """Returns a matrix. From the stored u and then 1, it gives the user's u_0, ..., u_(g-1), or
        in genus 1 the user's x."""
        if (g := self.kind.genus) == 1:
            return [[self.x_to_user[1], self.x_to_user[0]]]
        powers = [self.x_from_user**j / self.x_from_user[1] ** g for j in range(g + 1)]
        return [[power[i] for power in powers] for i in range(g)]

    def from_user(self, u: Poly, v: Poly) -> tuple[Poly, Poly]:
        if self.y_shift:
            v = (v + self.y_shift) % u
        if self._moves:
            u, v = u(self.x_to_user).monic(), v(self.x_to_user) * self.y_factor
        return u, v

    def to_user(self, u: Poly, v: Poly) -> tuple[Poly, Poly]:
        if self._moves:
            u, v = u(self.x_from_user).monic(), v(self.x_from_user) / self.y_factor
        if self.y_shift:
            v = (v - self.y_shift) % u
        return u, v
