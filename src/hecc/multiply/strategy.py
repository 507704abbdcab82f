"""The ways to multiply by a scalar."""

import dataclasses
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import SupportsIndex, TypedDict, Unpack

from hecc._runtime.checks import integer, one_of, shown, wrong_type
from hecc._runtime.native import BACKEND_CODES, BACKENDS, IFMA, lib
from hecc._runtime.pickling import Recipe, recipe
from hecc.fields.context import (
    BINARY_PRODUCTS,
    EXTENSION_INVERSIONS,
    EXTENSION_PRODUCTS,
    INVERSIONS,
    LIMB_PRODUCTS,
    VARIANTS,
    Arithmetic,
    forcing,
)
from hecc.models.suite import Suite
from hecc.multiply.methods import METHODS

AUTOMATIC = "automatic"
REDUCTIONS = ("lazy", "eager")
LANE_CHOICES = {"method", "window", "coordinates", "backend"}  # all that vector lanes can follow
_OF_LADDERS = (AUTOMATIC, "xz", "squared")
_TUNED = ("poly_product", "partial_products", "xgcd", "tripling")


class OwnSuite(ABC):
    """What a strategy needs of a user's `formulas.Suite`."""

    @abstractmethod
    def _verified(self) -> Suite:
        """Returns the suite for the kernel. It raises FormulaError if a formula is wrong."""


@dataclass(frozen=True, kw_only=True)
class Strategy:
    """A choice of how to compute `k * D`. Every strategy gives the same answer.

    The library chooses each field that you leave out. `G.strategies()` lists the strategies that a
    group G has.
    """

    method: str = AUTOMATIC
    """The algorithm that works through the scalar. Every group has "binary", "naf", "wnaf" and
    "double-base". The method "ladder" needs a Montgomery form or a fast Kummer surface. The method
    "frobenius" needs a curve over GF(p^n) whose coefficients lie in GF(p). The method
    "endomorphism" needs a curve with a cheap endomorphism. The method "fixed-window" runs only in
    vector lanes and in constant time."""
    window: int | None = None
    """The width w, from 1 to 8, for the methods "wnaf", "fixed-window", "frobenius" and
    "endomorphism". The digits of the scalar are odd and below 2^w, as in Avanzi (2003). Many books
    call this width w + 1. With None, the library chooses it from the length of the scalar."""
    coordinates: str | OwnSuite = AUTOMATIC
    """The formulae that add and double. Give the name of a coordinate system of the group's genus,
    or "cantor", or "nucomp", or a `formulas.Suite` of your own."""
    reduction: str = AUTOMATIC
    """When products are reduced modulo p. With "lazy", a sum of products is reduced once. With
    "eager", every product is reduced."""
    backend: str = AUTOMATIC
    """The code that does the field arithmetic: "x86-64", "portable", "gmp" or "ifma". The back end
    "ifma" forces the vector lanes, which need a CPU with AVX-512 IFMA. `hecc info` shows what this
    machine has."""
    limb_product: str = AUTOMATIC
    """The algorithm that multiplies long integers: "operand-scanning", "comba" or "karatsuba". A
    binary field takes "carryless", and up to degree 16 also "tables"."""
    inversion: str = AUTOMATIC
    """The algorithm that inverts field elements. A prime field takes "binary-gcd" or "kaliski".
    GF(p^n) with an odd p also takes "ie", "ip", "im" and "bailey-paar". If its modulus is a
    binomial of degree 2 or 3, it takes "closed-form" too."""
    extension_product: str = AUTOMATIC
    """The algorithm that multiplies in GF(p^n) for an odd p: "schoolbook" or "karatsuba"."""
    poly_product: str = AUTOMATIC
    """The algorithm that multiplies polynomials: "schoolbook" or "karatsuba"."""
    partial_products: str = AUTOMATIC
    """With "on", an exact division computes only the highest terms of the polynomial that it
    divides. With "off", it computes all of them."""
    xgcd: str = AUTOMATIC
    """The algorithm for extended greatest common divisors: "euclid", "pseudo-division" or
    "half-gcd"."""
    tripling: str = AUTOMATIC
    """How the coordinates "cantor" and "nucomp" triple an element: "direct" or "double-and-add"."""

    def __post_init__(self) -> None:
        one_of(self.method, (AUTOMATIC, *METHODS), "method")
        one_of(self.reduction, (AUTOMATIC, *REDUCTIONS), "reduction")
        one_of(self.backend, (AUTOMATIC, *BACKEND_CODES, IFMA), "backend")
        one_of(self.limb_product, LIMB_PRODUCTS | BINARY_PRODUCTS, "limb_product")
        for name in _TUNED:
            one_of(getattr(self, name), (AUTOMATIC, *VARIANTS[name]), name)
        one_of(self.inversion, INVERSIONS | EXTENSION_INVERSIONS, "inversion")
        one_of(self.extension_product, EXTENSION_PRODUCTS, "extension_product")
        if self.backend == "gmp" and (self.limb_product, self.inversion) != (AUTOMATIC, AUTOMATIC):
            raise ValueError(
                "the backend 'gmp' has its own limb_product and inversion; leave them out"
            )
        if self.backend == IFMA and (others := chosen_fields(self).keys() - LANE_CHOICES):
            raise ValueError(
                f"the backend 'ifma' has its own field arithmetic; leave out {min(others)}"
            )
        if not isinstance(self.coordinates, str | OwnSuite):
            raise wrong_type("coordinates", "a string or a formulas.Suite", self.coordinates)
        named = isinstance(self.coordinates, str) and self.coordinates not in _OF_LADDERS
        if self.method == "ladder" and named:
            raise ValueError("the method 'ladder' has its own coordinates; leave them out")
        if self.window is not None:
            object.__setattr__(self, "window", _checked_window(self.window, self.method))

    def __repr__(self) -> str:
        return f"Strategy({', '.join(f'{k}={v!r}' for k, v in chosen_fields(self).items())})"

    def __reduce__(self) -> Recipe:
        return recipe(None, "Strategy", **chosen_fields(self))


ANY_STRATEGY = Strategy()


class Choices(TypedDict, total=False):
    """The fields of a Strategy, as keywords."""

    method: str
    window: int | None
    coordinates: str | OwnSuite
    reduction: str
    backend: str
    limb_product: str
    inversion: str
    extension_product: str
    poly_product: str
    partial_products: str
    xgcd: str
    tripling: str


def _checked_window(given: SupportsIndex, method: str) -> int:
    window = integer(given, "window")
    if not 1 <= window <= lib.HECC_MAX_WINDOW:
        raise ValueError(f"window must be from 1 to {lib.HECC_MAX_WINDOW}; got {shown(window)}")
    if method != AUTOMATIC and METHODS[method].recoding not in (None, window):
        takers = ", ".join(repr(m.name) for m in METHODS.values() if m.takes_window)
        raise ValueError(
            f"only the methods {takers} take a window; got {method!r} with window={window}"
        )
    return window


def with_choices(strategy: Strategy | None, /, **choices: Unpack[Choices]) -> Strategy:
    """Returns the strategy that a user means by a strategy, or none, and some keywords."""
    if strategy is None:
        return Strategy(**choices) if choices else ANY_STRATEGY
    if not isinstance(strategy, Strategy):
        raise wrong_type("strategy", "a Strategy", strategy)
    return dataclasses.replace(strategy, **choices) if choices else strategy


def chosen_fields(strategy: Strategy) -> dict[str, object]:
    """The fields that are not left to the library."""
    return {name: value for name, value in vars(strategy).items() if value not in (AUTOMATIC, None)}


def wants_polynomials(strategy: Strategy) -> bool:
    """Whether it names something that only Cantor's algorithm and NUCOMP have."""
    is_tuned = any(getattr(strategy, name) != AUTOMATIC for name in _TUNED)
    return is_tuned or strategy.coordinates in ("cantor", "nucomp")


def arithmetic(strategy: Strategy) -> Arithmetic:
    """Returns the field's part of a strategy. It raises ValueError if the back end is absent."""
    backend = BACKENDS[0] if strategy.backend in (AUTOMATIC, IFMA) else strategy.backend
    if backend not in BACKENDS:
        reason = {
            "gmp": "GMP's headers were not found when hecc was built; install them and build again",
            "x86-64": "it needs a CPU with BMI2, ADX and PCLMUL, and HECC_BACKEND not portable",
        }
        raise ValueError(f"the backend {backend!r} is absent on this machine: {reason[backend]}")
    reduction = "lazy" if strategy.reduction == AUTOMATIC else strategy.reduction
    forced = forcing(**{name: getattr(strategy, name) for name in _TUNED})
    return Arithmetic(
        backend,
        reduction,
        strategy.limb_product,
        strategy.inversion,
        forced,
        strategy.extension_product,
    )
