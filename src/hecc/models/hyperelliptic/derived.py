"""The suites that follow from law.py, for one kind of equation and one pattern of coefficients."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache, partial

from hecc.compiler.elements import Element, Point
from hecc.compiler.polynomials import Polynomial, inverses
from hecc.models.coordinates import Coordinates
from hecc.models.definition import Definition
from hecc.models.hyperelliptic.law import Equation, Pair, Weighted, affine_sum, weighted_sum
from hecc.models.hyperelliptic.shape import KINDS, OCTIC, SEXTIC, Kind, affine_system_of
from hecc.models.shape import Curve, Pattern, Shape
from hecc.models.suite import Suite

DERIVED, DERIVED_AFFINE = "derived", "derived-affine"

# The products of an affine addition and of a doubling, squarings and constants included.
_PUBLISHED = {
    Kind(2, "short"): [(23, 26, "Lindner 2020"), (21, 25, "Costello-Lauter 2011, 6 variables")],
    Kind(2, "short", is_binary=True): [(23, 25, "Lindner 2020")],
    Kind(2, "even"): [(28, 32, "Erickson-Jacobson-Stein 2011, monic f")],
    Kind(3, "split"): [(79, 82, "Sutherland 2019, monic f"), (68, 76, "Lindner 2020, v shifted")],
}


def _published(kind: Kind, operation: str) -> str:
    return "; ".join(
        f"I + {add if operation == 'add' else double} products ({source})"
        for add, double, source in _PUBLISHED.get(kind, ())
    )


def _equation(kind: Kind, curve: Curve) -> Equation:
    equation = kind.equation_of(curve)
    return equation.shifted(kind.branch_of(curve)) if kind.form == "split" else equation


def _shifted(kind: Kind, P: Point, curve: Curve) -> Pair:
    """Returns affine variables as a pair on `_equation`. Only a split model has a branch."""
    u, v = kind.pair_of(P)
    return Pair(u, (v - kind.branch_of(curve)) % u)


def _unshifted(kind: Kind, pair: Pair, curve: Curve) -> Point:
    return kind.variables_of(Pair(pair.u, (pair.v + kind.branch_of(curve)) % pair.u))


def _affine_double(kind: Kind, P: Point, curve: Curve) -> Point:
    return _unshifted(kind, affine_sum(_equation(kind, curve), _shifted(kind, P, curve)), curve)


def _affine_add(kind: Kind, P: Point, Q: Point, curve: Curve) -> Point:
    pairs = _shifted(kind, P, curve), _shifted(kind, Q, curve)
    return _unshifted(kind, affine_sum(_equation(kind, curve), *pairs), curve)


def _weighted(kind: Kind, P: Point) -> Weighted:
    return Weighted(kind.pair_of(P), *P[-2:])


def _variables(kind: Kind, P: Weighted) -> Point:
    return *kind.variables_of(P.pair), P.Z, P.W


def _represent(kind: Kind, P: Point, curve: Curve, Z: Element, W: Element) -> Point:
    entered = Weighted(_shifted(kind, P, curve), 1, 1)
    return _variables(kind, entered.rescaled(Z, W, kind.genus + 1))


def _affine(kind: Kind, P: Point, curve: Curve) -> Point:
    over_Z, over_W = inverses(*P[-2:])
    return _unshifted(kind, _weighted(kind, P).rescaled(over_Z, over_W, kind.genus + 1).pair, curve)


def _double(kind: Kind, P: Point, curve: Curve) -> Point:
    return _variables(kind, weighted_sum(_equation(kind, curve), _weighted(kind, P)))


def _add(kind: Kind, P: Point, Q: Point, curve: Curve) -> Point:
    operands = _weighted(kind, P), _weighted(kind, Q)
    return _variables(kind, weighted_sum(_equation(kind, curve), *operands))


def _mixed_add(kind: Kind, P: Point, Q: Point, curve: Curve) -> Point:
    return _add(kind, P, _represent(kind, Q, curve, 1, 1), curve)


def _negate(kind: Kind, P: Point, curve: Curve) -> Point:
    (U, V), Z, W = _weighted(kind, P)
    h = kind.equation_of(curve).h.stretched(Z, kind.genus + 1, W)
    return _variables(kind, Weighted(Pair(U, (Polynomial() - V - h) % U), Z, W))


def _negate_by_affine(shape: Shape, P: Point, curve: Curve) -> Point:
    kind = KINDS[shape]
    return _represent(kind, shape.opposite(_affine(kind, P, curve), curve), curve, 1, 1)


@cache
def weighted_system_of(shape: Shape) -> Coordinates:
    kind, negate = KINDS[shape], None
    if shape.negation:
        negate = (
            partial(_negate_by_affine, shape) if kind.form == "split" else partial(_negate, kind)
        )
    variables = *(name.upper() for name in shape.affine), "Z", "W"
    maps = partial(_represent, kind), partial(_affine, kind)
    return Coordinates(shape, DERIVED, variables, ("Z", "W"), *maps, negate)


def derived_suites(shape: Shape, pattern: Pattern = ()) -> dict[str, Suite]:
    """Returns both suites by name. Nothing is traced before it is needed."""
    return _recent_suites(shape, pattern) if pattern else _dense_suites(shape)


def _new_suites(shape: Shape, pattern: Pattern = ()) -> dict[str, Suite]:
    def formulas(system: Coordinates, name: str, **laws: Callable[..., Point]) -> list[Definition]:
        operations = {key.replace("_", "-"): partial(f, KINDS[shape]) for key, f in laws.items()}
        return [
            Definition(f"{shape.label}-{name}-{operation}", system, operation, f, dict(pattern))
            for operation, f in operations.items()
        ]

    affine = formulas(
        affine_system_of(shape), DERIVED_AFFINE, double=_affine_double, add=_affine_add
    )
    affine = [replace(d, published=_published(KINDS[shape], d.operation)) for d in affine]
    system = weighted_system_of(shape)
    weighted = formulas(system, DERIVED, double=_double, add=_add, mixed_add=_mixed_add)
    in_wheel = shape in (SEXTIC, OCTIC) and not pattern
    return {
        DERIVED: Suite(
            DERIVED,
            weighted,
            listed=False,
            in_wheel=in_wheel,
            most_limbs_inlined=2,
            is_derived=True,
        ),
        DERIVED_AFFINE: Suite(DERIVED_AFFINE, affine, affine, listed=False, is_derived=True),
    }


_dense_suites, _recent_suites = cache(_new_suites), lru_cache(maxsize=256)(_new_suites)
