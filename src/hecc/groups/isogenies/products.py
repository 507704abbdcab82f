"""The (2, 2)-isogenies from a product of elliptic curves in Weierstrass form."""

from collections.abc import Sequence

import hecc  # curves make these maps, so this finds them by their public names
from hecc.fields.field import FieldElement
from hecc.groups.isogenies.covers import (
    centred,
    conjugate,
    from_centred,
    gluing_step,
    moved_to,
    point_over,
)
from hecc.groups.isogenies.elliptic import cyclic_step
from hecc.groups.isogenies.forms import quadratic_extension
from hecc.groups.isogenies.isogeny import Member, Step, Variety


def side_by_side(first: Step, second: Step) -> Step:
    domain = hecc.EllipticProduct(first.domain, second.domain)
    codomain = hecc.EllipticProduct(first.codomain, second.codomain)
    return Step(
        domain,
        codomain,
        first.degree * second.degree,
        lambda R: codomain(first.forward(R[0]), second.forward(R[1])),
        lambda R: domain(first.backward(R[0]), second.backward(R[1])),
    )


def _scaled(point: Member, curve: Variety, root: FieldElement, shift: FieldElement) -> Member:
    """Applies (x, y) -> (root^2 x + shift, root^3 y), on the models with h = 0."""
    if not point:
        return curve.zero()
    x, y = centred(point)
    return from_centred(curve, root**2 * x + shift, root**3 * y)


def _along_an_isomorphism(product: Variety, scale: FieldElement, shift: FieldElement) -> Step:
    """The kernel is the graph of x -> scale x + shift on the points of order 2.

    If the scale is no square, the curves are twists of each other. The codomain is then the second
    one over the quadratic extension.
    """
    (first, second), field = product.factors(), product.base_ring()
    large = field if scale.is_square() else quadratic_extension(field)
    start, end = first.change_ring(large), second.change_ring(large)
    scale, shift = moved_to(large, [scale, shift])
    root = scale.sqrt()

    def there(P: Member) -> Member:
        return _scaled(start(P), end, root, shift)

    def back(P: Member, Q: Member) -> Member:
        before = _scaled(P + Q, start, ~root, -shift / scale)
        return product(point_over(first, before), point_over(second, P - Q))

    if large != field:
        return Step(
            product,
            end,
            4,
            lambda R: there(R[0]) + end(R[1]),
            lambda P: back(P, -conjugate(P, end)),
        )
    square = hecc.EllipticProduct(second, second)
    return Step(
        product,
        square,
        4,
        lambda R: square(there(R[0]) + R[1], there(R[0]) - R[1]),
        lambda R: back(*R),
    )


def product_step(product: Variety, kernel: Sequence[Member]) -> Step | None:
    """The kernel has two independent elements of order 2. It gives None unless it is isotropic."""
    pairs = [*kernel, kernel[0] + kernel[1]]
    firsts, seconds = ([pair[i] for pair in pairs if not pair[1 - i]] for i in (0, 1))
    if len(firsts) == len(seconds) == 1:
        return side_by_side(*(cyclic_step(T.parent(), T, 2, 1) for T in (*firsts, *seconds)))
    if firsts or seconds:
        return None
    a, b = ([pair[i].x for pair in pairs] for i in (0, 1))
    scale = (b[1] - b[0]) / (a[1] - a[0])
    if b[2] - b[0] == scale * (a[2] - a[0]):
        return _along_an_isomorphism(product, scale, b[0] - scale * a[0])
    return gluing_step(product, a, b)
