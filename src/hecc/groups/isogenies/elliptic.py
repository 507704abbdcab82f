"""Isogenies of elliptic curves, from points or from a kernel polynomial."""

import math
from collections.abc import Iterator, Sequence
from functools import cache, partial

import gmpy2

import hecc  # curves make these maps, so this finds them by their public names
from hecc._runtime.checks import as_list, shown
from hecc._runtime.jobs import implicit_job
from hecc._runtime.pickling import recipe
from hecc.fields.field import FieldElement
from hecc.fields.poly import Poly
from hecc.fields.subfields import change_ring, degree_of_definition
from hecc.groups.finite import FiniteElement
from hecc.groups.isogenies.isogeny import (
    Isogeny,
    Member,
    Step,
    Variety,
    checked_member,
    step_of,
    through,
)
from hecc.logarithms.factoring import factorise, small_factors
from hecc.maps.extensions import extends
from hecc.maps.kohel import RationalMap
from hecc.maps.velu import VeluChain
from hecc.multiply.insides import from_pair, model_of

LARGEST_PRIME = 2**20
_LARGEST_POLYNOMIAL = 2**14  # the degree of a kernel polynomial, also of a step whose dual is taken
_SMALL_PRIMES_BELOW = 2**7


def to_weierstrass(curve: Variety) -> list[Step]:
    model = curve.weierstrass_model()
    return [] if model is curve else [step_of(curve.isomorphism_to(model))]


def _mapped(image: RationalMap | VeluChain, codomain: Variety, point: Member) -> Member:
    found = image.image(point.xy()) if point else None
    return codomain(*found) if found else codomain.zero()


def _polynomial_step(curve: Variety, psi: Poly) -> tuple[Step, RationalMap]:
    """The dual takes a point to the sum of its preimages, less that of the kernel."""
    if psi.degree() > _LARGEST_POLYNOMIAL:
        raise ValueError(
            f"this needs a kernel polynomial of degree {psi.degree()}, and the most is 2^14"
        )
    rational = RationalMap(curve.a_invariants(), psi)

    def backward(point: Member) -> Member:
        if not point:
            return curve.zero()
        return from_pair(curve, *rational.preimage(point.xy())) - from_pair(
            curve, *rational.kernel_sum()
        )

    try:
        codomain = hecc.EllipticCurve(curve.base_ring(), rational.codomain)
    except ValueError:
        raise _no_kernel(psi) from None
    return Step(
        curve, codomain, rational.degree, partial(_mapped, rational, codomain), backward
    ), rational


def _no_kernel(psi: Poly) -> ValueError:
    return ValueError(
        f"{shown(psi)} is no kernel polynomial: its roots must be the x of a subgroup, each once"
    )


def _with_roots(roots: Sequence[FieldElement]) -> Poly:
    half = len(roots) // 2
    return _with_roots(roots[:half]) * _with_roots(roots[half:]) if half else Poly([-roots[0], 1])


def cyclic_step(curve: Variety, generator: Member, prime: int, length: int) -> Step:
    field, chain = curve.base_ring(), VeluChain(curve.a_invariants(), generator.xy(), prime, length)
    codomain = hecc.EllipticCurve(field, chain.codomain)

    @cache
    def duals() -> list[Step]:
        steps = (
            _polynomial_step(hecc.EllipticCurve(field, a), _with_roots(xs))
            for a, xs in chain.steps()
        )
        return [step.dual() for step, _ in steps][::-1]

    return Step(
        curve,
        codomain,
        prime**length,
        partial(_mapped, chain, codomain),
        lambda P: through(duals(), P),
    )


def _smooth_order(point: Member) -> dict[int, int]:
    """Returns the factors of its order. It counts the curve only if small primes do not do."""
    curve, bits = point.parent(), point.parent().base_ring().order().bit_length() + 1
    if not (multiple := curve._known_order()):
        primes = filter(gmpy2.is_prime, range(_SMALL_PRIMES_BELOW))
        multiple = math.prod(prime ** (bits // (prime.bit_length() - 1)) for prime in primes)
        multiple = curve.order() if multiple * point else multiple
    factors, rest = small_factors(multiple)
    if multiple // rest * point:
        further = factorise(int(gmpy2.gcd(rest, gmpy2.primorial(LARGEST_PRIME))))
        factors |= {prime: int(gmpy2.remove(rest, prime)[1]) for prime in further}
    if (smooth := math.prod(prime**exponent for prime, exponent in factors.items())) * point:
        raise ValueError(
            f"the order of {shown(point)} has a prime factor above 2^20. An isogeny of such a "
            "degree would take too long."
        )
    return factorise(point.order(multiple=smooth))


def _by_points(points: Sequence[Member]) -> list[Step]:
    steps = list[Step]()
    for given, factors in [(point, _smooth_order(point)) for point in points]:
        point, order = through(steps, given), math.prod(p**e for p, e in factors.items())
        for prime, length in factorise(point.order(multiple=order)).items():
            order = point.order(multiple=order) // prime**length
            steps.append(cyclic_step(point.parent(), order * point, prime, length))
            point = steps[-1].forward(point)
    return steps


def _subgroup_of(points: Sequence[Member]) -> Iterator[Member]:
    found = {points[0].parent().zero()}
    for point in points:
        coset = {P + point for P in found}
        while not coset <= found:
            found, coset = found | coset, {P + point for P in coset}
            if len(found) > 2 * _LARGEST_POLYNOMIAL:
                raise ValueError("a kernel over an extension may have at most 2^15 points")
    return filter(None, found)


def _descended(psi: Poly, curve: Variety) -> Poly:
    field = curve.base_ring()
    if (
        psi.base_ring().characteristic() == field.characteristic()
        and field.degree() % degree_of_definition([psi])
    ):
        raise ValueError(
            f"this kernel is not defined over the field {shown(field)}. You can move the curve to "
            f"{shown(psi.base_ring())} with change_ring."
        )
    return change_ring(psi, field)


def isogeny_of(curve: Variety, kernel: object) -> Isogeny:
    listed = [kernel] if isinstance(kernel, FiniteElement) else as_list(kernel)
    steps, made_by = to_weierstrass(curve), recipe(curve, "isogeny", listed)
    if isinstance(listed, list | tuple) and any(isinstance(P, FiniteElement) for P in listed):
        above = next(P.parent() for P in listed if isinstance(P, FiniteElement))
        if steps or not extends(model_of(above), model_of(curve)):
            points = [
                through(steps, checked_member(curve, P, "a point of the kernel")) for P in listed
            ]
            with implicit_job():
                return Isogeny(curve, steps + _by_points(points), made_by)
        points = [checked_member(above, P, "a point of the kernel") for P in listed]
        xs = [*{P.x for P in _subgroup_of(points)}]
        listed = _with_roots(xs) if xs else 1
    if steps:
        raise ValueError("a kernel polynomial needs a Weierstrass curve; call weierstrass_model()")
    psi = (
        _descended(listed.monic(), curve)
        if isinstance(listed, Poly) and listed
        else Poly(listed, curve.base_ring())
    )
    if not psi or psi.gcd(psi.derivative()) != 1:
        raise _no_kernel(psi)
    if psi.degree() == 0:
        return Isogeny(curve, [], made_by)
    step, rational = _polynomial_step(curve, psi.monic())
    if not rational.is_isogeny():
        raise _no_kernel(psi)
    return Isogeny(curve, [step], made_by)
