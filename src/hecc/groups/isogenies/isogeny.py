"""An isogeny, as a chain of steps that each know their dual."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from hecc._runtime.checks import shown, wrong_type
from hecc._runtime.pickling import Recipe, recipe
from hecc.groups.isomorphism import Isomorphism

Variety: TypeAlias = Any  # an elliptic curve, a Jacobian, or a product of two elliptic curves
Member: TypeAlias = Any  # one of its elements
Map: TypeAlias = "Isogeny | Isomorphism[Variety, Variety]"

_SAMPLES = 64  # two homomorphisms that differ agree on a random element at most half of the time


class Step(NamedTuple):
    domain: Variety
    codomain: Variety
    degree: int
    forward: Callable[[Member], Member]
    backward: Callable[[Member], Member]
    """The dual."""

    def dual(self) -> Step:
        return Step(self.codomain, self.domain, self.degree, self.backward, self.forward)


def step_of(phi: Isomorphism[Variety, Variety]) -> Step:
    return Step(
        phi.domain()._classes(), phi.codomain()._classes(), 1, phi._of_class, (~phi)._of_class
    )


def through(steps: Sequence[Step], element: Member) -> Member:
    for step in steps:
        element = step.forward(element)
    return element


def checked_member(domain: Variety, element: object, name: str) -> Member:
    if element in domain:
        return element
    if not hasattr(element, "weil_pairing"):
        raise wrong_type(name, f"an element of {shown(domain)}", element)
    parent = element.parent()  # type: ignore[attr-defined]
    if parent.base_ring() != domain.base_ring():
        raise ValueError(
            f"{name} is not defined over the field {shown(domain.base_ring())}; it lies over "
            f"{shown(parent.base_ring())}. You can move the domain there with change_ring."
        )
    raise ValueError(f"{name} must lie in {shown(domain)}; got an element of {shown(parent)}")


class Isogeny:
    """A homomorphism with a finite kernel, from a curve, a Jacobian or a product to another.

    `phi(D)` is the image of an element, and `psi * phi` is phi followed by psi. Either of those may
    be an isomorphism. Two isogenies are equal if they have one degree, and map each element alike.
    """

    __slots__ = ("_domain", "_recipe", "_steps")

    def __init__(self, domain: Variety, steps: Sequence[Step], made_by: Recipe) -> None:
        self._domain, self._steps, self._recipe = domain, tuple(steps), made_by

    def domain(self) -> Variety:
        """Returns the group that the map starts from."""
        return self._domain

    def codomain(self) -> Variety:
        """Returns the group that the map leads to."""
        return self._steps[-1].codomain if self._steps else self._domain

    def degree(self) -> int:
        """Returns the degree. That is 4^n for a (2^n, 2^n)-isogeny."""
        return math.prod(step.degree for step in self._steps)

    def dual(self) -> Isogeny:
        """Returns the dual. After this map, it gives the multiplication by the degree in genus 1,
        and by 2^n for a (2^n, 2^n)-isogeny."""
        steps = [step.dual() for step in reversed(self._steps)]
        return Isogeny(self.codomain(), steps, recipe(self, "dual"))

    def __call__(self, element: Member) -> Member:
        return through(self._steps, checked_member(self._domain, element, "the argument"))

    def __mul__(self, first: Isogeny | Isomorphism[Variety, Variety]) -> Isogeny:
        if not isinstance(first, Isogeny | Isomorphism):
            return NotImplemented
        return _composed(self, first, recipe(self, "__mul__", first))

    def __rmul__(self, second: Isomorphism[Variety, Variety]) -> Isogeny:
        if not isinstance(second, Isomorphism):
            return NotImplemented
        return _composed(second, self, recipe(self, "__rmul__", second))

    def _ends(self) -> tuple[object, ...]:
        return self._domain, self.codomain(), self.degree()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Isogeny) or self._ends() != other._ends():
            return False
        rng = random.Random(0)
        samples = (self._domain.random_element(rng) for _ in range(_SAMPLES))
        return self is other or all(self(D) == other(D) for D in samples)

    def __hash__(self) -> int:
        return hash(self._ends())

    def __repr__(self) -> str:
        return f"Isogeny of degree {self.degree()} from {self._domain} to {self.codomain()}"

    def _repr_latex_(self) -> str:
        start, end = (group._repr_latex_().strip("$") for group in (self._domain, self.codomain()))
        return rf"${start} \xrightarrow{{{self.degree()}}} {end}$"

    def __reduce__(self) -> Recipe:
        return self._recipe


def _composed(second: Map, first: Map, made_by: Recipe) -> Isogeny:
    def ends_and_steps(phi: Map) -> tuple[Variety, Variety, tuple[Step, ...]]:
        if isinstance(phi, Isogeny):
            return phi.domain(), phi.codomain(), phi._steps
        return (step := step_of(phi)).domain, step.codomain, (step,)

    (domain, reached, before), (wanted, _, after) = map(ends_and_steps, (first, second))
    if reached != wanted:
        raise ValueError(
            f"in psi * phi, phi must lead to the domain of psi; it leads to {shown(reached)}, and "
            f"psi starts from {shown(wanted)}"
        )
    return Isogeny(domain, before + after, made_by)
