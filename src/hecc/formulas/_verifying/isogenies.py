"""Trials of the formulae of isogenies. Whole isogenies that run them must agree with the code on
polynomials, which has other formulae."""

import random
from collections.abc import Callable, Iterator
from functools import partial

from hecc.compiler.errors import FormulaError
from hecc.fields.field import GF
from hecc.fields.poly import Poly
from hecc.groups.elliptic import EllipticCurve
from hecc.groups.isogenies.by_richelot import richelot_run
from hecc.groups.isogenies.by_theta import theta_step
from hecc.groups.isogenies.chains import single_steps
from hecc.groups.isogenies.isogeny import Member, Step, Variety, through
from hecc.groups.product import EllipticProduct

# Over GF(p^2), the supersingular curves here have all their points of order p + 1. A wrong formula
# of low degree agrees with a right one on a random point about once in p^2 tries.
_P = 2**48 * 3**3 * 5 * 19 - 1
_LENGTH = 5  # as 2^5 = 27 + 5, Kani's lemma gives a chain between products
_CURVES, _POINTS = 2, 8


def _point_of_order(curve: Variety, prime: int, exponent: int, rng: random.Random) -> Member:
    while True:
        point = (_P + 1) // prime**exponent * curve.random_element(rng)
        if prime ** (exponent - 1) * point:
            return point


def _by_polynomial(generator: Member, prime: int, exponent: int) -> list[Step]:
    """Returns the chain with that kernel. It runs no formula."""
    steps = list[Step]()
    for left in reversed(range(exponent)):
        point, kernel = prime**left * generator, Poly(1, generator.parent().base_ring())
        for i in range(1, prime // 2 + 1):
            kernel *= Poly([-(i * point).x, 1])
        phi = point.parent().isogeny(kernel)
        steps.append(Step(phi.domain(), phi.codomain(), prime, phi, phi.dual()))
        generator = phi(generator)
    return steps


def _random_curve(rng: random.Random) -> Variety:
    """Returns a supersingular curve, none of whose five coefficients is zero."""
    field = GF(_P, 2, [1, 0, 1])
    s, t = field.random_element(rng), field.random_element(rng)
    curve = EllipticCurve(field, [2 * s, -s * s, 2 * t, 1 - 2 * s * t, -t * t])  # y^2 = x^3 + x
    for prime, exponent in ((3, 3), (2, 12)):
        curve = _by_polynomial(_point_of_order(curve, prime, exponent, rng), prime, exponent)[
            -1
        ].codomain
    return curve


def _velu_trials(curve: Variety, rng: random.Random) -> Iterator[bool]:
    for prime, exponent in ((2, 3), (3, 2), (5, 1)):
        generator = _point_of_order(curve, prime, exponent, rng)
        phi, steps = curve.isogeny(generator), _by_polynomial(generator, prime, exponent)
        points = (curve.random_element(rng) for _ in range(_POINTS))
        yield from (phi(P) == through(steps, P) for P in points)


def _chain(curve: Variety, rng: random.Random) -> list[tuple[Variety, list[Member], list[Step]]]:
    """Returns a chain on polynomials from its start, and from its second step on."""
    sides = [_by_polynomial(_point_of_order(curve, *d, rng), *d) for d in ((3, 3), (5, 1))]
    product, basis = EllipticProduct(*(side[-1].codomain for side in sides)), list[Member]()
    while len({2 ** (_LENGTH - 1) * P for P in basis}) < 2:
        basis = [_point_of_order(curve, 2, _LENGTH, rng) for _ in range(2)]
    kernel = [product(*(through(side, P) for side in sides)) for P in basis]
    found = [*single_steps(kernel, _LENGTH)]
    steps = [step for step, _ in found]
    return [(product, kernel, steps), (steps[0].codomain, [*found[0][1]], steps[1:])]


def _theta_trials(curve: Variety, rng: random.Random) -> Iterator[bool]:
    """The dual is that of the chain on polynomials, after an isomorphism between the two ends."""
    (product, kernel, steps), _ = _chain(curve, rng)
    chain = theta_step(product, kernel, partial(list, steps))
    pairs = (product.random_element(rng) for _ in range(_POINTS))
    yield from (bool(chain and chain.backward(chain.forward(R)) == 2**_LENGTH * R) for R in pairs)


def _richelot_trials(curve: Variety, rng: random.Random) -> Iterator[bool]:
    _, (jacobian, kernel, steps) = _chain(curve, rng)
    run, steps = richelot_run(jacobian, kernel, _LENGTH - 1), steps[:-1]  # the last one splits
    for D in (jacobian.random_element(rng) for _ in range(_POINTS)):
        image = through(steps, D)
        yield bool(run and run.forward(D) == image and run.backward(image) == 2 ** len(steps) * D)


_TRIALS: dict[str, Callable[[Variety, random.Random], Iterator[bool]]] = {
    "velu": _velu_trials,
    "theta": _theta_trials,
    "richelot": _richelot_trials,
}


def run_trials(name: str) -> int:
    """Returns how many trials the formulae of that kind have passed."""
    kind, rng = name.partition("_")[0], random.Random(0)
    try:
        results = [
            agrees for _ in range(_CURVES) for agrees in _TRIALS[kind](_random_curve(rng), rng)
        ]
    except (ValueError, RuntimeError) as error:  # such as a point that is not on its curve
        raise FormulaError(f"an isogeny that runs {name} is wrong: {error}") from error
    if not all(results):
        raise FormulaError(f"an isogeny that runs {name} disagrees with the code on polynomials")
    return len(results)
