"""Curves of genus 2 that cover two elliptic curves (Howe, Leprevost and Poonen 2000).

Splitting pushes a class down both covers. Gluing is its dual, and pulls two points back.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import hecc  # curves make these maps, so this finds them by their public names
from hecc.fields.field import GF, FieldElement
from hecc.fields.poly import Poly
from hecc.fields.subfields import change_ring
from hecc.groups.isogenies.forms import (
    form_of_class,
    jacobian_of,
    points_of,
    quadratic_extension,
    rational_sum,
    sextic_of,
)
from hecc.groups.isogenies.isogeny import Member, Step, Variety
from hecc.models.hyperelliptic.isomorphisms import zeros_of
from hecc.models.hyperelliptic.substitution import Form, Matrix


def moved_to(field: GF, values: Sequence[FieldElement]) -> list[FieldElement]:
    """Takes elements to an extension, or to a subfield that holds them."""
    moved = change_ring(Poly([*values]), field)
    return [moved[i] for i in range(len(values))]


def centred(point: Member) -> tuple[FieldElement, FieldElement]:
    """Returns the coordinates of a point on the model y^2 = f + h^2/4."""
    (x, y), (a1, _, a3, _, _) = point.xy(), point.parent().a_invariants()
    return x, y + (a1 * x + a3) / 2


def from_centred(curve: Variety, x: FieldElement, y: FieldElement) -> Member:
    a1, _, a3, _, _ = curve.a_invariants()
    return curve(x, y - (a1 * x + a3) / 2)


def point_over(curve: Variety, point: Member) -> Member:
    """Returns a point of the same equation over a subfield, which holds its coordinates."""
    return curve(*moved_to(curve.base_ring(), point.xy())) if point else curve.zero()


def conjugate(point: Member, curve: Variety) -> Member:
    """Applies the automorphism of order 2 of the field, which takes the point to that curve."""
    half = curve.base_ring().degree() // 2
    return curve(*(c.frobenius(half) for c in point.xy())) if point else curve.zero()


class Cover(NamedTuple):
    """The map (x, y) -> (scale A^2/B^2 + shift, factor y/B^3), for two linear forms A and B."""

    curve: Variety
    forms: Matrix
    scale: FieldElement
    shift: FieldElement
    factor: FieldElement

    def push(self, element: Member) -> Member:
        if not element:
            return self.curve.zero()
        points = points_of(form_of_class(element), self.curve.base_ring())
        above = self.curve.change_ring(points[0][0].parent())
        constants = [*self.forms, self.scale, self.shift, self.factor]
        (a, b, c, d, scale, shift, factor), total = (
            moved_to(above.base_ring(), constants),
            above.zero(),
        )
        for X, Y, Z in points:
            if B := c * X + d * Z:
                total += from_centred(
                    above, scale * ((a * X + b * Z) / B) ** 2 + shift, factor * Y / B**3
                )
        return point_over(self.curve, total)

    def pull(self, point: Member) -> Iterator[Form]:
        if point:
            x, y = centred(point)
            u, v = Poly([self.shift - x, 0, self.scale]), Poly(y / self.factor)
            yield Form(self.forms.into(u, 2), self.forms.into(v, 3), 2)


def _onto_product(jacobian: Variety, first: Cover, second: Cover) -> Step:
    product = hecc.EllipticProduct(first.curve, second.curve)

    def backward(pair: Member) -> Member:
        return rational_sum(
            jacobian, [*first.pull(pair[0]), *second.pull(pair[1])], product.base_ring()
        )

    return Step(jacobian, product, 4, lambda D: product(first.push(D), second.push(D)), backward)


def splitting_step(jacobian: Variety, fixed: Poly) -> Step:
    """The zeros of `fixed` are the x that an involution of the curve leaves as they are.

    If they are conjugate, then so are the two curves. The codomain is then one of those, over the
    quadratic extension.
    """
    field = jacobian.base_ring()
    if not zeros_of(fixed, 2):
        field = quadratic_extension(field)
    (r, s), (t, w) = zeros_of(change_ring(fixed, field), 2)
    view = Matrix(r, t, s, w)
    even = view.into(change_ring(sextic_of(jacobian), field), 6)
    inverse, covers = [entry / view.determinant for entry in view.adjugate], []
    for turn, (a, b, c, d) in enumerate((even.list()[::2], even.list()[::-2])):
        curve = hecc.EllipticCurve(field, [0, c, 0, b * d, a * d * d])
        covers.append(Cover(curve, Matrix(*inverse[2 * turn :], *inverse[: 2 * turn]), d, 0 * d, d))
    step, (first, second) = _onto_product(jacobian, *covers), covers
    if field == jacobian.base_ring():
        return step
    return Step(
        jacobian,
        first.curve,
        4,
        first.push,
        lambda P: step.backward((P, conjugate(P, second.curve))),
    )


def gluing_step(product: Variety, a: Sequence[FieldElement], b: Sequence[FieldElement]) -> Step:
    """The kernel has the pairs of order 2 whose x are a[i] and b[i]. No line joins those three.

    They lie on one hyperbola (a - s)(b - t) = k.
    """
    (p, q, r), (P, Q, R) = ([b[i] - b[0], a[i] - a[0], a[i] * b[i] - a[0] * b[0]] for i in (1, 2))
    s, t = (r * Q - q * R) / (p * Q - q * P), (p * R - r * P) / (p * Q - q * P)
    k, e = (a[0] - s) * (b[0] - t), math.prod((s - root for root in a[1:]), start=s - a[0])
    X, field = Poly([s, 0, k / e]), product.base_ring()
    jacobian, (first, second) = jacobian_of((X - a[0]) * (X - a[1]) * (X - a[2])), product.factors()
    covers = (
        Cover(first, Matrix.over(field, 1, 0, 0, 1), k / e, s, field(1)),
        Cover(second, Matrix.over(field, 0, 1, 1, 0), e, t, e),
    )
    return _onto_product(jacobian, *covers).dual()
