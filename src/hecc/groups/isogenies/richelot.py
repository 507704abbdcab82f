"""The (2, 2)-isogenies from a Jacobian of genus 2 (Richelot 1837; Smith 2005).

The curve is y^2 = G1 G2 G3. Each G is a form of degree 2, so it may have a zero at infinity.
"""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from hecc._runtime.checks import shown
from hecc._runtime.pickling import recipe
from hecc.fields.factor import factor
from hecc.fields.field import GF
from hecc.fields.poly import Poly, polygen
from hecc.fields.subfields import change_ring, degree_of_definition
from hecc.groups.isogenies.covers import splitting_step
from hecc.groups.isogenies.forms import (
    class_of,
    form_of_class,
    jacobian_of,
    points_of,
    rational_sum,
    sextic_of,
)
from hecc.groups.isogenies.isogeny import Isogeny, Member, Step, Variety
from hecc.models.hyperelliptic.isomorphisms import Place, zeros_of
from hecc.models.hyperelliptic.points import Coordinates
from hecc.models.hyperelliptic.substitution import Form
from hecc.multiply.insides import model_of

Factors = Sequence[Poly]


def _brackets(G: Factors) -> list[Poly]:
    return [
        G[j].derivative() * G[k] - G[j] * G[k].derivative() for j, k in ((1, 2), (2, 0), (0, 1))
    ]


def _usual_image(G: Factors, L: Factors, g: Poly, u: Poly, v: Poly) -> Form | None:
    """Needs no root of u. It returns None for the few classes that it cannot take."""
    if u.degree() < 2 or u.gcd(v) != 1:
        return None
    a, b, x = G[0] % u, G[1] % u, polygen(u.base_ring())
    A, B = (L[0] * a[i] + L[1] * b[i] for i in (0, 1))
    norm = A * (A - B * u[1]) + B * B * u[0]
    if norm.degree() != 4 or a[0] * b[1] == a[1] * b[0]:
        return None
    c = a * pow(v, -1, u) % u
    e = c * x % u
    w = L[0] * (e[0] - x * c[0] - (e[1] - x * c[1]) * A * pow(B, -1, norm)) % norm
    rest = (g - w * w) // norm
    return Form(rest, -w % rest if rest.degree() == 2 else -w, 2)


def _image_of_point(G: Factors, L: Factors, point: Coordinates) -> Iterator[Form]:
    X, Y, Z = point
    a, b, c = (form(X) if Z else form[2] for form in G)
    if c:
        yield Form(L[0] * a + L[1] * b, L[0] * Poly([X, -Z]) * (Y and a / Y), 2)


def _image(
    G: Factors, L: Factors, g: Poly, codomain: Variety, scale: int, element: Member
) -> Member:
    """The image lies on y^2 = g, and then y is divided by the scale."""
    if not element:
        return codomain.zero()
    form, field = form_of_class(element), g.base_ring()
    usual = _usual_image(G, L, g, change_ring(form.u, field), change_ring(form.v, field))
    if usual and (usual.u.degree() == 2 or field == codomain.base_ring()):
        return class_of(codomain, usual._replace(v=usual.v / scale))
    points = points_of(form, field)
    field = points[0][0].parent()
    G, L = ([change_ring(a, field) for a in some] for some in (G, L))
    forms = (form._replace(v=form.v / scale) for P in points for form in _image_of_point(G, L, P))
    return rational_sum(codomain, forms, field)


def richelot_step(jacobian: Variety, G: Factors) -> Step:
    """The product of the G is the sextic, up to a constant."""
    f = change_ring(sextic_of(jacobian), G[0].base_ring())
    G = [G[0] * (f // math.prod(G[1:], start=G[0])), *G[1:]]
    L = _brackets(G)
    if not (determinant := -sum(a[0] * b[2] for a, b in zip(G, L, strict=True))):
        return splitting_step(jacobian, change_ring(L[0].monic(), jacobian.base_ring()))
    dual = [L[0] / determinant, *L[1:]]
    g = math.prod(dual[1:], start=dual[0])
    codomain = jacobian_of(change_ring(g, jacobian.base_ring()))
    forward = partial(_image, G, L, g, codomain, 1)
    return Step(
        jacobian, codomain, 4, forward, partial(_image, dual, _brackets(dual), 4 * f, jacobian, 2)
    )


def require_genus_2(jacobian: Variety) -> None:
    model = model_of(jacobian)
    if model.genus != 2 or model.field.characteristic() == 2:
        raise ValueError(
            "a (2, 2)-isogeny needs genus 2 and an odd characteristic; got genus "
            f"{model.genus} over {shown(model.field)}"
        )


def _is_rational(G: Factors, field: GF) -> bool:
    monic = {a.monic() for a in G}
    return monic == {Poly([c.frobenius(field.degree()) for c in a]) for a in monic}


def richelot_isogeny(jacobian: Variety, *given: object) -> Isogeny:
    require_genus_2(jacobian)
    base = jacobian.base_ring()
    field = max([base, *(a.base_ring() for a in given if isinstance(a, Poly))], key=GF.degree)
    G = [
        change_ring(a, field) if isinstance(a, Poly) else change_ring(Poly(a, base), field)
        for a in given
    ]
    product = math.prod(G[1:], start=G[0])
    if (
        not product
        or max(map(Poly.degree, G)) > 2
        or product.monic() != change_ring(sextic_of(jacobian), field).monic()
    ):
        raise ValueError(
            "G1, G2 and G3 must have degree at most 2, and their product must be a constant times "
            f"{shown(sextic_of(jacobian))}; got {shown(G)}"
        )
    if not _is_rational(G, base):
        raise ValueError(
            f"this kernel is not defined over the field {shown(base)}: the conjugate of each G "
            "must be one of the three, up to a constant"
        )
    return Isogeny(jacobian, [richelot_step(jacobian, G)], recipe(jacobian, "richelot", *G))


def _pairings(places: Sequence[Place]) -> Iterator[list[Poly]]:
    if not places:
        yield []
    for i, (x, z) in enumerate(places[1:], 1):
        both = Poly([-places[0][0], places[0][1]]) * Poly([-x, z])
        yield from ([both.monic(), *rest] for rest in _pairings([*places[1:i], *places[i + 1 :]]))


def richelot_isogenies(jacobian: Variety) -> list[Isogeny]:
    require_genus_2(jacobian)
    f, base = sextic_of(jacobian), jacobian.base_ring()
    degrees = [prime.degree() for prime, _ in factor(f)]
    if 5 in degrees or degrees.count(3) == 1:
        return []

    def extension(degree: int) -> GF:
        degree = math.lcm(degree, base.degree())
        return base if degree == base.degree() else GF(base.characteristic(), degree)

    zeros, found = zeros_of(change_ring(f, extension(base.degree() * math.lcm(*degrees))), 6), []
    for G in _pairings(zeros):
        if _is_rational(G, base):
            least = extension(degree_of_definition(G))
            found.append(richelot_isogeny(jacobian, *(change_ring(a, least) for a in G)))
    return found
