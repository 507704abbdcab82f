"""The group laws of elliptic curves, as textbooks give them, on rational functions."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from hecc.formulas._verifying.families import OF_ORIGINAL_EDWARDS
from hecc.formulas._verifying.symbolic import Function, FunctionField
from hecc.models.edwards.original import SQUARED_Y_LINE, Y_LINE
from hecc.models.edwards.shape import EDWARDS
from hecc.models.hyperelliptic.shape import BINARY_LINE
from hecc.models.montgomery.shape import X_LINE
from hecc.models.shape import Shape

Pair = tuple[Function, Function]


class Law(ABC):
    solved_for: str
    """The coordinate in which the equation is taken as a quadratic."""

    def __init__(self, shape: Shape, field: FunctionField) -> None:
        self.shape, self.field = shape, field

    @abstractmethod
    def fit(self, k: dict[str, Function]) -> None:
        """Takes the coefficients, and puts right those that depend on the others."""

    @abstractmethod
    def quadratic(self, P: Pair) -> Pair:
        """The equation's coefficient of the square of `solved_for`, and all the rest of it."""

    @abstractmethod
    def add(self, P: Pair, Q: Pair) -> Pair:
        """Returns the sum of generic points. In a doubling, Q is P itself."""

    @abstractmethod
    def negative(self, P: Pair) -> Pair: ...

    @abstractmethod
    def affine(self, P: Pair) -> list[Function]:
        """The shape's affine variables."""

    def generic_point(self, number: int) -> Pair:
        P = self.field.variables[f"x{number}"], self.field.variables[f"y{number}"]
        self.field.impose(f"{self.solved_for}{number}", *self.quadratic(P))
        return P


class Weierstrass(Law):
    """B y^2 + a1 x y = x^3 + a2 x^2 + a4 x + a6."""

    solved_for = "y"

    def fit(self, k: dict[str, Function]) -> None:
        one = self.field.one
        if self.shape is BINARY_LINE:
            k["a6"] = k["root"] ** 2
        known: Mapping[str, Function] = {"a2": k["A"], "a4": one} if self.shape is X_LINE else k
        self.B, self.a1 = k.get("B", one), one * int(self.shape.binary)
        self.a2, self.a4, self.a6 = (known.get(name, one * 0) for name in ("a2", "a4", "a6"))

    def quadratic(self, P: Pair) -> Pair:
        x, y = P
        return self.B, self.a1 * x * y - ((x + self.a2) * x + self.a4) * x - self.a6

    def add(self, P: Pair, Q: Pair) -> Pair:
        (x1, y1), (x2, y2) = P, Q
        if Q is P:
            rise = (3 * x1 + 2 * self.a2) * x1 + self.a4 - self.a1 * y1
            slope = rise / (2 * self.B * y1 + self.a1 * x1)
        else:
            slope = (y2 - y1) / (x2 - x1)
        x = (self.B * slope + self.a1) * slope - self.a2 - x1 - x2
        return self.negative((x, y1 + slope * (x - x1)))

    def negative(self, P: Pair) -> Pair:
        return P[0], -P[1] - self.a1 * P[0]

    def affine(self, P: Pair) -> list[Function]:
        return [*P][: len(self.shape.affine)]


class Edwards(Law):
    """a x^2 + y^2 = c^2 (1 + d x^2 y^2)."""

    solved_for = "x"

    def fit(self, k: dict[str, Function]) -> None:
        one, is_twisted = self.field.one, self.shape is EDWARDS
        self.a, self.c, self.d = (k["a"], one, k["d"]) if is_twisted else (one, k["c"], k["d"])
        k["B"] = 4 / ((self.a - self.d * self.c**4) * k["c" if is_twisted else "stretch"] ** 2)

    def quadratic(self, P: Pair) -> Pair:
        return self.a - self.d * (self.c * P[1]) ** 2, P[1] ** 2 - self.c**2

    def add(self, P: Pair, Q: Pair) -> Pair:
        (x1, y1), (x2, y2) = P, Q
        cross = self.d * x1 * x2 * y1 * y2
        x = (x1 * y2 + x2 * y1) / (self.c * (1 + cross))
        return x, (y1 * y2 - self.a * x1 * x2) / (self.c * (1 - cross))

    def negative(self, P: Pair) -> Pair:
        return -P[0], P[1]

    def affine(self, P: Pair) -> list[Function]:
        return {Y_LINE: [P[1]], SQUARED_Y_LINE: [P[1] ** 2]}.get(self.shape, [*P])


def law_for(shape: Shape) -> type[Law]:
    return Edwards if shape in (EDWARDS, *OF_ORIGINAL_EDWARDS) else Weierstrass
