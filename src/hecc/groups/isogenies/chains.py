"""The (2^n, 2^n)-isogenies from Jacobians and products, one step after another."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial

import hecc  # curves make these maps, so this finds them by their public names
from hecc._runtime.checks import as_list, shown, wrong_type
from hecc._runtime.jobs import implicit_job
from hecc._runtime.pickling import recipe
from hecc.groups.isogenies.by_richelot import richelot_run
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
    """A chain cannot pass through two conjugate curves. Their product has only four rational
    elements of order up to 2, and those form the kernel of the way back."""
    if isinstance(domain, hecc.EllipticProduct):
        step = product_step(domain, kernel)
    else:
        first, second = (form_of_class(D).u for D in kernel)
        are_apart = first.gcd(second) == 1 and (first * second).degree() > 2
        third = sextic_of(domain) // (first * second)
        step = richelot_step(domain, [first, second, third]) if are_apart else None
    if not step:
        raise ValueError("the kernel is not isotropic: the Weil pairing of its generators is not 1")
    return step


def single_steps(kernel: Sequence[Member], n: int) -> Iterator[tuple[Step, Sequence[Member]]]:
    """Yields each step on polynomials, with the images of the generators."""
    stack = [kernel]
    for move in schedule(n, 1, _IMAGE_OVER_DOUBLING):
        if move:
            stack.append([2**move * D for D in stack[-1]])
        else:
            step = _step(stack[-1][0].parent(), stack.pop())
            stack = [[*map(step.forward, pair)] for pair in stack]
            yield step, stack[0] if stack else ()


def _steps(kernel: Sequence[Member], *, by_theta: bool) -> list[Step]:
    """Takes as many steps at once as the formulae in C can, and the others one by one."""
    steps, n, singles = list[Step](), None, None
    while n != 0:
        domain = kernel[0].parent()
        if by_theta and isinstance(domain, hecc.EllipticProduct):
            exactly = partial(_steps, kernel, by_theta=False)
            if rest := theta_step(domain, kernel, exactly):
                return [*steps, rest]
        if not (n := n or _length(kernel)):
            break
        if isinstance(domain, hecc.Jacobian) and (step := richelot_run(domain, kernel, n)):
            n, singles = n - step.degree.bit_length() // 2, None
            kernel = [*map(step.forward, kernel)] if n else ()
        else:
            step, kernel = next(singles := singles or single_steps(kernel, n))
            n -= 1
        steps.append(step)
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
        return Isogeny(domain, steps + _steps(kernel, by_theta=True), made_by)
