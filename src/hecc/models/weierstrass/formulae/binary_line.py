"""The ladder of López and Dahab (1999), on the x-line of y^2 + x y = x^3 + a2 x^2 + a6."""

from hecc.compiler.elements import Point
from hecc.models.coordinates import projective_system
from hecc.models.definition import builtin
from hecc.models.hyperelliptic.shape import BINARY_LINE
from hecc.models.shape import Curve
from hecc.models.suite import Suite

XZ = projective_system(BINARY_LINE, "X Z", "xz")


def _step(P: Point, Q: Point, difference: Point, curve: Curve) -> Point:
    (X1, Z1), (X2, Z2), (x,) = P, Q, difference
    XX, ZZ, A, B = X1**2, Z1**2, X1 * Z2, X2 * Z1
    Z = (A + B) ** 2
    return (XX + curve.root * ZZ) ** 2, XX * ZZ, x * Z + A * B, Z


ladder = builtin(XZ, "ladder")(_step)
koblitz_ladder = builtin(XZ, "ladder", variant="koblitz", root=1)(_step)


@builtin(XZ, "project")
def project(P: Point, curve: Curve) -> Point:
    return P[:1]


@builtin(XZ, "start")
def start(P: Point, curve: Curve) -> Point:
    return 1, 0, P[0], 1


@builtin(XZ, "recover")
def recover(Q: Point, R: Point, P: Point, curve: Curve) -> Point:
    (X1, Z1), (X2, Z2), (x, y) = Q, R, P
    A, B, Z = X1 + x * Z1, X2 + x * Z2, Z1 * Z2
    inverse = 1 / (x * Z * Z1)
    return X1 * (x * Z) * inverse, A * (A * B + (x**2 + y) * Z) * inverse + y


@builtin(XZ, "u")
def u(P: Point, curve: Curve) -> Point:
    return P


SUITES = [Suite("xz", [ladder, koblitz_ladder, project, start, recover, u], listed=False)]
