"""A chain in the theta model, as a map between ordinary products.

That model loses the sign on each factor. So the image of one fixed pair T is given its signs once.
The sign of any other image then follows from the image of its sum with T.
"""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import product as all_of

import hecc  # curves make these maps, so this finds them by their public names
from hecc.fields.field import FieldElement
from hecc.groups.isogenies.isogeny import Member, Step, Variety, step_of, through
from hecc.groups.isogenies.products import side_by_side
from hecc.maps.theta import ThetaChain
from hecc.multiply.insides import from_working_point, model_of, working_point

SMALLEST_FIELD = 2**32
_WITNESSES = 16


def _coordinates(pair: Member) -> list[FieldElement] | None:
    """Returns (x1, y1, x2, y2) on the working models, unless a point is zero."""
    if not all(pair):
        return None
    return [c for point in pair for c in working_point(point)]


def _some_point(curve: Variety, rng: random.Random) -> Member:
    """Is quicker than `random_element`, which must be uniform."""
    f, field = model_of(curve).working.f, curve.base_ring()
    while True:
        x = field.random_element(rng)
        with suppress(ValueError):  # no square
            return from_working_point(curve, x, ((x * x + f[1]) * x + f[0]).sqrt())


def _short_model(third: FieldElement, B: FieldElement) -> list[FieldElement]:
    """Returns the a and b of B y^2 = x^3 + A x^2 + x, for X = B (x + A/3) and Y = B^2 y."""
    square = third * third
    return [B * B * (1 - 3 * square), B * B * B * third * (square + square - 1)]


class _WithSigns:
    def __init__(self, domain: Variety, chain: ThetaChain) -> None:
        self._domain, self._chain = domain, chain
        rng = random.Random(0)
        self._fixed = domain(*(_some_point(curve, rng) for curve in domain.factors()))
        self._xs = [x for x in self._image(self._fixed) or () if x]
        if len(self._xs) < 2:
            raise ArithmeticError
        # Each factor is B y^2 = x^3 + A x^2 + x, with the B for which T has y = 1.
        self._twists = [
            ((x + A) * x + 1) * x for x, A in zip(self._xs, chain.montgomery, strict=True)
        ]
        self._thirds = [A / 3 for A in chain.montgomery]
        curves = (
            hecc.EllipticCurve(domain.base_ring(), _short_model(third, B))
            for third, B in zip(self._thirds, self._twists, strict=True)
        )
        self.codomain: Variety = hecc.EllipticProduct(*curves)

    def _image(self, pair: Member) -> list[FieldElement | None] | None:
        coordinates = _coordinates(pair)
        return self._chain.image(coordinates) if coordinates else None

    def _point(self, side: int, x: FieldElement | None, of_sum: FieldElement | None) -> Member:
        """Recovers y as Okeya and Sakurai (2001) do."""
        curve, A = self.codomain.factors()[side], self._chain.montgomery[side]
        B, t = self._twists[side], self._xs[side]
        if x is None:
            return curve.zero()
        By = (
            -B
            if of_sum is None
            else ((x * t + 1) * (x + t + A + A) - (x - t) ** 2 * of_sum) / 2 - A
        )
        if By * By != B * ((x + A) * x + 1) * x:
            raise RuntimeError("an image has left its curve: please report this bug")
        return from_working_point(curve, B * (x + self._thirds[side]), B * By)

    def _usual(self, pair: Member) -> Member | None:
        own, of_sum = self._image(pair), self._image(pair + self._fixed)
        return self.codomain(*map(self._point, (0, 1), own, of_sum)) if own and of_sum else None

    def __call__(self, pair: Member) -> Member:
        rng = None
        while (image := self._usual(pair)) is None:
            shift = self._domain.random_element(rng := rng or random.Random(1))
            if (moved := self._usual(pair + shift)) is not None and (
                less := self._usual(shift)
            ) is not None:
                return moved - less
        return image


def _matching(exact: Sequence[Step], signed: _WithSigns) -> Step:
    """Returns the isomorphism after which the exact chain is this one."""
    start, end, rng = exact[-1].codomain, signed.codomain, random.Random(2)
    samples = [exact[0].domain.random_element(rng) for _ in range(_WITNESSES)]
    images = [(through(exact, R), signed(R)) for R in samples]
    for order in (1, -1):
        ends = [*zip(start.factors()[::order], end.factors(), strict=True)]
        for maps in all_of(*(first._isomorphisms_to(second) for first, second in ends)):
            step = side_by_side(*map(step_of, maps))
            if all(step.forward(R[::order]) == S for R, S in images):
                return _after_swap(start, step, order)
    raise RuntimeError("two models of a chain of isogenies disagree: please report this bug")


def _after_swap(start: Variety, step: Step, order: int) -> Step:
    return step._replace(
        domain=start,
        forward=lambda R: step.forward(R[::order]),
        backward=lambda R: start(*step.backward(R)[::order]),
    )


def theta_step(
    domain: Variety, kernel: Sequence[Member], exactly: Callable[[], Sequence[Step]]
) -> Step | None:
    """Returns the whole chain as one step, or None if the theta model does not apply.

    Its dual comes from the chain that `exactly` makes without that model.
    """
    field, (first, second) = domain.base_ring(), map(_coordinates, kernel)
    is_suited = (
        field.order() >= SMALLEST_FIELD and field.characteristic() > 3 and field.order() % 4 == 1
    )
    if not (is_suited and first and second):
        return None
    with suppress(ArithmeticError):
        chain = ThetaChain(
            [model_of(curve).working.f[1] for curve in domain.factors()], first, second
        )
        signed = _WithSigns(domain, chain)

        @cache
        def duals() -> list[Step]:
            exact = exactly()
            return [step.dual() for step in reversed([*exact, _matching(exact, signed)])]

        return Step(domain, signed.codomain, 4**chain.length, signed, lambda R: through(duals(), R))
    return None
