"""The shapes of Mumford pairs of full weight, and the x-lines of cubics."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import product
from typing import Literal, NamedTuple

from hecc.compiler.elements import Point
from hecc.compiler.polynomials import Polynomial
from hecc.models.coordinates import Coordinates, affine_system
from hecc.models.hyperelliptic.law import Equation, Pair, adjusted
from hecc.models.operations import stored_layout
from hecc.models.shape import Curve, Shape

LARGEST_GENUS = 8  # that has formulae

Form = Literal["short", "odd", "even", "split", "inert"]


class Kind(NamedTuple):
    """A kind of equation y^2 + h y = f. Unless it is binary, h is 0."""

    genus: int
    form: Form
    """An f of odd degree is monic, and a short one lacks the next term. An even degree is split or
    inert, but only in odd genus does that matter to the formulae."""
    is_binary: bool = False

    @property
    def degree(self) -> int:
        return 2 * self.genus + (1 if self.form in ("short", "odd") else 2)

    @property
    def weight(self) -> int:
        """The degree of the u that formulae take."""
        return self.genus + (self.form == "inert")

    def coefficients(self) -> dict[str, int]:
        """The place of a coefficient is its degree in f. Those of h follow all of f. Then come
        those of b, which is the polynomial part of y at inf-."""
        free = self.degree + {"short": -1, "odd": 0}.get(self.form, 1)
        in_h = range(self.degree // 2 + 1 if self.is_binary else 0)
        in_b = range(self.genus + 2 if self.form == "split" else 0)
        places = {f"f{i}": i for i in range(free)} | {f"h{i}": self.degree + 1 + i for i in in_h}
        return places | {f"b{i}": self.degree + self.genus + 3 + i for i in in_b}

    def equation_of(self, curve: Curve) -> Equation:
        if self.form == "short" and self.genus == 1:
            f = [curve.a6, 0, curve.a2, 1] if self.is_binary else [curve.a6, curve.a4, 0, 1]
            return Equation(Polynomial(f), Polynomial([0, int(self.is_binary)]), self.is_binary)
        monic = Polynomial([self.degree % 2]).shifted(self.degree)
        return Equation(self._named("f", curve) + monic, self._named("h", curve), self.is_binary)

    def branch_of(self, curve: Curve) -> Polynomial:
        return self._named("b", curve)

    def _named(self, letter: str, curve: Curve) -> Polynomial:
        return Polynomial(getattr(curve, name) for name in self.coefficients() if name[0] == letter)

    def pair_of(self, P: Point) -> Pair:
        """Reads affine variables. For the weight 1 those are x and y."""
        n = self.weight
        u = [-P[0]] if n == 1 else P[n - 1 :: -1]
        return Pair(Polynomial([*u, 1]), Polynomial(P[2 * n - 1 : n - 1 : -1]))

    def variables_of(self, pair: Pair) -> Point:
        u, v = (part.padded(self.weight)[::-1] for part in pair)
        return [-u[0], v[0]] if self.weight == 1 else [*u, *v]

    def text(self) -> str:
        def written(letter: str, top: int) -> str:
            lower = {0: "", 1: f" + {letter}0", 2: f" + {letter}1 x + {letter}0"}
            power = {0: "", 1: " x"}.get(top, f" x^{top}")
            return f"{letter}{top}{power}" + lower.get(top, f" + ... + {letter}0")

        degree, left = self.degree, "y^2"
        right = written("f", degree + {"short": -2, "odd": -1}.get(self.form, 0))
        if self.is_binary:
            left += f" + ({written('h', degree // 2)}) y"
        where = f", {self.form} at infinity" if self.form in ("split", "inert") else ""
        return f"{left} = {f'x^{degree} + ' * (degree % 2)}{right}{where}"


def _opposite(kind: Kind, P: Point, curve: Curve) -> Point:
    """On a split model of odd genus, the opposite pair is not balanced."""
    equation, (u, v) = kind.equation_of(curve), kind.pair_of(P)
    pair = Pair(u, (-equation.h - v) % u)
    if kind.form == "split":
        pair = adjusted(equation, pair, -equation.h - kind.branch_of(curve))
    return kind.variables_of(pair)


_OF_GENUS_1 = {
    False: ("y^2 = x^3 + a4 x + a6", {"a6": 0, "a4": 1}),
    True: ("y^2 + x y = x^3 + a2 x^2 + a6", {"a6": 0, "a2": 2}),
}
KINDS: dict[Shape, Kind] = {}
"""The kind of each shape that `shape_of` has made."""


def usual_form(genus: int, is_binary: bool) -> Form:
    """The form of most curves of odd degree."""
    return "odd" if is_binary and genus > 2 else "short"


def every_kind() -> Iterator[Kind]:
    """Yields the kinds that have formulae. In each genus, the usual ones come first."""
    for genus, is_binary in product(range(1, LARGEST_GENUS + 1), (False, True)):
        forms: list[Form] = [usual_form(genus, is_binary)]
        forms += ["odd"] if genus == 1 or not is_binary else []
        forms += ["split", "inert"] if genus % 2 else ["even"]
        yield from (Kind(genus, form, is_binary) for form in forms)


@cache
def shape_of(kind: Kind) -> Shape:
    genus, form, is_binary = kind
    equation, coefficients = kind.text(), kind.coefficients()
    if (genus, form) == (1, "short"):
        equation, coefficients = _OF_GENUS_1[is_binary]
    usual = usual_form(genus, is_binary)
    suffix = "sextic" if (genus, form) == (2, "even") else form
    words = ["binary"] * is_binary + [suffix] * (form != usual)
    places, n = stored_layout(kind.weight), kind.weight
    shape = Shape(
        "-".join([*["binary"] * is_binary, *[form] * (form != usual), "mumford"]),
        genus,
        "-".join([f"genus{genus}", *words]),
        equation,
        tuple(places),
        coefficients,
        places=tuple(places.values()),
        negated=tuple(range(n, 2 * n)),
        negation=partial(_opposite, kind) if is_binary or form == "split" else None,
        binary=is_binary,
        has_pencils=form == "inert",
    )
    KINDS[shape] = kind
    return shape


@cache
def affine_system_of(shape: Shape) -> Coordinates:
    return affine_system(shape)


GENUS_1, GENUS_2, GENUS_3 = (shape_of(Kind(genus, "short")) for genus in (1, 2, 3))
BINARY_1, BINARY_2 = (shape_of(Kind(genus, "short", True)) for genus in (1, 2))
BINARY_3 = shape_of(Kind(3, "odd", True))
SEXTIC, OCTIC = shape_of(Kind(2, "even")), shape_of(Kind(3, "split"))

AFFINE_1, AFFINE_2, AFFINE_3 = map(affine_system_of, (GENUS_1, GENUS_2, GENUS_3))

CUBIC_LINE = Shape(
    "cubic-line",
    1,
    "genus1",
    "y^2 = x^3 + a2 x^2 + a4 x + a6",
    ("x",),
    {"a6": 0, "a4": 1, "a2": 2},
    places=(0,),
    is_line=True,
    from_stored=lambda P, curve: P[:1],
)
BINARY_LINE = Shape(
    "binary-line",
    1,
    "genus1-binary",
    "y^2 + x y = x^3 + a2 x^2 + a6, where root^2 = a6",
    ("x",),
    {"a6": 0, "root": 1, "a2": 2},
    places=(0,),
    nonzero=(0,),
    binary=True,
    is_line=True,
    from_stored=lambda P, curve: P[:1],
)
