"""The (2^n, 2^n)-isogenies from Jacobians and products, one step after another."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial

import hecc  # curves make these maps, so this finds them by their public names
from hecc._runtime.checks import as_list, shown, wrong_type
from hecc._runtime.jobs import implicit_job
from hecc._runtime.pickling import recipe
from hecc.groups.isogenies.by_theta import theta_step
from hecc.groups.isogenies.forms import form_of_class, sextic_of
from hecc.groups.isogenies.isogeny import Isogeny, Member, Step, Variety, checked_member, step_of
from hecc.groups.isogenies.products import product_step, side_by_side
from hecc.groups.isogenies.richelot import require_genus_2, richelot_step
from hecc.maps.schedule import schedule

_IMAGE_OVER_DOUBLING = 40


def _exponent(generator: Member) -> int:
    most = 2 * generator.parent().base_ring().order().bit_length() + 4
    if 2**most * generator:
        raise ValueError(
            f"the order of a generator must be a power of 2, and that of {shown(generator)} is not"
        )
    return bisect_left(range(most), True, key=lambda n: not 2**n * generator)


def _length(kernel: Sequence[Member]) -> int:
    n, other = map(_exponent, kernel)
    if n != other:
        raise ValueError(f"the generators must have one order; got 2^{n} and 2^{other}")
    if n and not 2 ** (n - 1) * (kernel[0] - kernel[1]):
        raise ValueError(
            "the generators are not independent: they have the same multiple of order 2"
        )
    return n


def _step(domain: Variety, kernel: Sequence[Member]) -> Step:
    if isinstance(domain, hecc.EllipticProduct):
        step = product_step(domain, kernel)
    elif isinstance(domain, hecc.Jacobian):
        first, second = (form_of_class(D).u for D in kernel)
        are_apart = first.gcd(second) == 1 and (first * second).degree() > 2
        step = (
            richelot_step(domain, [first, second, sextic_of(domain) // (first * second)])
            if are_apart
            else None
        )
    else:
        raise ValueError(
            "this chain passes through a product of two conjugate curves, whose next step hecc "
            "takes only over their field. Move the domain to the quadratic extension with "
            "change_ring."
        )
    if not step:
        raise ValueError("the kernel is not isotropic: the Weil pairing of its generators is not 1")
    return step


def _steps(domain: Variety, kernel: Sequence[Member], *, by_theta: bool) -> list[Step]:
    def whole_rest(domain: Variety, kernel: Sequence[Member]) -> Step | None:
        if not (by_theta and isinstance(domain, hecc.EllipticProduct)):
            return None
        return theta_step(domain, kernel, partial(_steps, domain, kernel, by_theta=False))

    if rest := whole_rest(domain, kernel):
        return [rest]
    steps, stack = list[Step](), [kernel]
    for move in schedule(_length(kernel), 1, _IMAGE_OVER_DOUBLING):
        if move:
            stack.append([2**move * D for D in stack[-1]])
            continue
        steps.append(step := _step(domain, stack.pop()))
        domain, stack = step.codomain, [[*map(step.forward, pair)] for pair in stack]
        if stack and (rest := whole_rest(domain, stack[0])):
            return [*steps, rest]
    return steps


def chain_of(domain: Variety, given: object) -> Isogeny:
    if not isinstance(listed := as_list(given), list | tuple) or len(listed) != 2:
        raise wrong_type("kernel", "a list of two generators", given)
    kernel, steps = [checked_member(domain, D, "a generator of the kernel") for D in listed], []
    made_by = recipe(domain, "isogeny", kernel)
    if not isinstance(domain, hecc.EllipticProduct):
        require_genus_2(domain)
    elif domain.base_ring().characteristic() == 2:
        raise ValueError(
            f"a (2, 2)-isogeny needs an odd characteristic; got {shown(domain.base_ring())}"
        )
    elif not all(isinstance(curve, hecc.EllipticCurve) for curve in domain.factors()):
        steps.append(
            side_by_side(
                *(step_of(E.isomorphism_to(E.weierstrass_model())) for E in domain.factors())
            )
        )
        kernel = [*map(steps[0].forward, kernel)]
    with implicit_job():
        return Isogeny(domain, steps + _steps(kernel[0].parent(), kernel, by_theta=True), made_by)
