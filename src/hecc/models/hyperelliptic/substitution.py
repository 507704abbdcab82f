"""Isomorphisms that respect x, between working models (Lockhart 1994).

Here f and h are binary forms of the degrees 2g + 2 and g + 1. So a missing top term is a zero at
infinity, and one formula serves every model.
"""

from __future__ import annotations

from typing import NamedTuple

from hecc.fields.field import GF, FieldElement
from hecc.fields.poly import Poly, polygen
from hecc.fields.quadratic import solve_mod
from hecc.models.hyperelliptic.model import Model, Triple
from hecc.models.hyperelliptic.points import Coordinates, points_at_infinity


class Matrix(NamedTuple):
    """The map x -> (a x + b)/(c x + d)."""

    a: FieldElement
    b: FieldElement
    c: FieldElement
    d: FieldElement

    @classmethod
    def over(cls, field: GF, *entries: object) -> Matrix:
        return cls(*map(field, entries))

    @classmethod
    def linear(cls, x: Poly) -> Matrix:
        return cls.over(x.base_ring(), x[1], x[0], 0, 1)

    @property
    def determinant(self) -> FieldElement:
        return self.a * self.d - self.b * self.c

    @property
    def adjugate(self) -> Matrix:
        return Matrix(self.d, -self.b, -self.c, self.a)

    def __matmul__(self, first: Matrix) -> Matrix:
        (a, b, c, d), (p, q, r, s) = self, first
        return Matrix(a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s)

    def scaled(self) -> Matrix:
        """Returns the same map, with d = 1 or else c = 1."""
        factor = ~(self.d or self.c)
        return Matrix(*(entry * factor for entry in self))

    def into(self, form: Poly, degree: int) -> Poly:
        """Substitutes the map into a form."""
        above, below = Poly([self.b, self.a]), Poly([self.d, self.c])
        total, power = 0 * above, above**0
        for i in range(degree, -1, -1):
            total, power = total * above + form[i] * power, power * below
        return total


def moved(model: Model, matrix: Matrix) -> Model:
    """Returns the curve from whose x the matrix leads to the x of this one."""
    _, f, h = model.simplified
    return Model(matrix.into(f, 2 * model.genus + 2), matrix.into(h, model.genus + 1))


def from_infinity_to(place: FieldElement) -> Matrix:
    return Matrix.over(place.parent(), place, 1, 1, 0)


def on_working_model(model: Model, point: Coordinates) -> Coordinates:
    """Returns (X, Y, 1), or at infinity (1, the limit of Y/X^(g+1), 0)."""
    (x, y, z), working = point, model.working
    if z:
        return working.x_from_user(x), (y + working.y_shift(x)) * working.y_factor, z
    return z + 1, y + working.y_shift[model.genus + 1] if model.slopes else z, z


def on_users_model(model: Model, point: Coordinates) -> Coordinates:
    (X, Y, Z), working = point, model.working
    if Z:
        return (x := working.x_to_user(X)), Y / working.y_factor - working.y_shift(x), Z
    return next(P for P in points_at_infinity(model) if on_working_model(model, P) == point)


class Form(NamedTuple):
    """A divisor of even degree m, less m/2 times the points at infinity.

    Its x are the zeros of u as a form of degree m, and the curve y = v passes through its points.
    """

    u: Poly
    v: Poly
    degree: int


def form_of(model: Model, pair: Triple) -> Form:
    """Returns the form of a reduced class. Its degree is at most g + 1."""
    u, v, plus = pair
    if model.infinity != "split":
        return Form(u, v, u.degree() + u.degree() % 2)
    if times := u.degree() + 2 * plus:  # how often it has inf+, or if negative inf-
        branch = model.working.branch if times > 0 else -model.working.h - model.working.branch
        v = branch - (branch - v) % u
    return Form(u, v, u.degree() + abs(times))


def pair_from(model: Model, form: Form) -> Triple:
    """Returns a pair of that class, which may not be reduced."""
    u, v, degree = form
    top = model.genus + 1
    at_plus = (degree - u.degree()) * (v[top] == model.working.branch[top])
    return u.monic(), v % u, at_plus - degree // 2 if model.infinity == "split" else 0


class Substitution(NamedTuple):
    """The map (x, y) -> ((a x + b)/(c x + d), (e y + t(x))/(c x + d)^(g+1))."""

    source: Model
    target: Model
    matrix: Matrix
    e: FieldElement
    t: Poly

    def normal(self) -> Substitution:
        """Returns the one way to write this map, so that equal maps compare equal."""
        factor = (self.matrix.d or self.matrix.c) ** (self.source.genus + 1)
        return self._replace(matrix=self.matrix.scaled(), e=self.e / factor, t=self.t / factor)

    def inverse(self) -> Substitution:
        source, target, matrix, e, t = self
        n, back = source.genus + 1, matrix.adjugate
        factor = matrix.determinant**n / e
        return Substitution(target, source, back, factor, -back.into(t, n) / e).normal()

    def after(self, first: Substitution) -> Substitution:
        t = first.t * self.e + first.matrix.into(self.t, self.source.genus + 1)
        matrix = self.matrix @ first.matrix
        return Substitution(first.source, self.target, matrix, self.e * first.e, t).normal()

    @property
    def is_identity(self) -> bool:
        return [*map(int, (*self.matrix, self.e))] == [1, 0, 0, 1, 1] and not self.t

    def of_point(self, point: Coordinates) -> Coordinates:
        (x, y, z), (a, b, c, d), n = point, self.matrix, self.source.genus + 1
        X, Y, Z = a * x + b * z, self.e * y + (self.t(x) if z else self.t[n]), c * x + d * z
        scale = ~(Z or X)
        return X * scale, Y * scale**n, Z * scale

    def of_class(self, pair: Triple) -> Triple:
        """All fibres of x are equivalent, so only the form needs mapping."""
        (u, v, degree), back = form_of(self.source, pair), self.matrix.adjugate
        n = self.source.genus + 1
        v = back.into(v * self.e + self.t, n) / self.matrix.determinant**n
        return pair_from(self.target, Form(back.into(u, degree), v, degree))

    def class_back(self, pair: Triple) -> Triple:
        return self.inverse().of_class(pair)


def to_infinity(model: Model, place: FieldElement) -> Substitution:
    """Returns the map to the curve with x = 1/(X - place) and y = Y/(X - place)^(g+1), where (X, Y)
    is on the working model."""
    back, working, n = from_infinity_to(place), model.working, model.genus + 1
    target = Model(back.into(working.f, 2 * n), back.into(working.h, n))
    turn, there = Matrix.over(model.field, 0, 1, 1, -place), target.working
    shift = turn.into(there.y_shift, n) * there.y_factor
    matrix = Matrix.linear(there.x_from_user) @ turn
    return Substitution(model, target, matrix, there.y_factor, shift)


def _binary_root(h: Poly, f: Poly) -> Poly | None:
    """Returns a t with t^2 + h t = f in characteristic 2, term by term from the top."""
    t, x = 0 * h, polygen(h.base_ring())
    while rest := f + t * (t + h):
        excess, lead = rest.degree() - 2 * h.degree(), rest.leading_coefficient()
        if excess > 0 and excess % 2 == 0:
            t += lead.sqrt() * x ** (rest.degree() // 2)
        elif excess == 0 and (roots := solve_mod(Poly(lead), Poly(h.leading_coefficient()), x, 1)):
            t += roots[0] * x ** h.degree()
        elif -h.degree() <= excess < 0:
            t += lead / h.leading_coefficient() * x ** (h.degree() + excess)
        else:
            return None
    return t


def substitutions_above(source: Model, target: Model, matrix: Matrix) -> list[Substitution]:
    """Returns the two isomorphisms that have this map on x, or none."""
    n, f, h = source.genus + 1, source.working.f, source.working.h
    F, found = matrix.into(target.working.f, 2 * n), []
    if source.field.characteristic() != 2:
        square = F.leading_coefficient() / f.leading_coefficient()
        if square * f == F and square.is_square():
            found = [(sign * square.sqrt(), h) for sign in (1, -1)]
    else:
        H = matrix.into(target.working.h, n)
        e = H.leading_coefficient() / h.leading_coefficient()
        if e * h == H and (t := _binary_root(H, F + e * e * f)) is not None:
            found = [(e, t), (e, t + H)]
    return [Substitution(source, target, matrix, e, t).normal() for e, t in found]
