"""For each shape, the working models y^2 + h y = f of its curves, from their coefficients."""

from collections.abc import Callable, Iterable, Sequence

from hecc.formulas._verifying.residues import Residue, square_root
from hecc.models.edwards.original import ORIGINAL, SQUARED_Y_LINE, Y_LINE
from hecc.models.edwards.shape import EDWARDS
from hecc.models.hyperelliptic.shape import BINARY_1, BINARY_LINE, CUBIC_LINE, KINDS
from hecc.models.kummer.shape import KUMMER
from hecc.models.montgomery.shape import X_LINE
from hecc.models.shape import Shape

Values = dict[str, Residue]
Polynomial = Sequence[Residue]
Equation = tuple[Polynomial, Polynomial]

OF_ORIGINAL_EDWARDS = (ORIGINAL, Y_LINE, SQUARED_Y_LINE)


def free_coefficients(shape: Shape) -> list[str]:
    """Returns the coefficients of the curve's own equation. The others belong to its maps."""
    base = shape.rootless or shape
    own = {X_LINE: "AB", EDWARDS: "ad", KUMMER: "abcd"} | dict.fromkeys(OF_ORIGINAL_EDWARDS, "cd")
    return [*(own | {BINARY_LINE: ("root", "a2")}).get(base, base.coefficients)]


def _times_linear(f: Polynomial, roots: Iterable[Residue]) -> Polynomial:
    for root in roots:
        zero = root * 0
        f = [below - root * at for below, at in zip([zero, *f], [*f, zero], strict=True)]
    return f


def _mumford(shape: Shape, k: Values, one: Residue) -> Equation:
    kind = KINDS[shape]
    f, h = ([k.get(f"{letter}{i}", one * 0) for i in range(kind.degree + 1)] for letter in "fh")
    if kind.genus == 1 and kind.form == "short":
        f[:3], h[1] = (k.get(name, one * 0) for name in ("a6", "a4", "a2")), one * shape.binary
    return [*f[:-1], one] if kind.degree % 2 else f, h


def _cubic_line(shape: Shape, k: Values, one: Residue) -> Equation:
    return [k["a6"], k["a4"], k["a2"], one], []


def _binary_line(shape: Shape, k: Values, one: Residue) -> Equation:
    k["a6"] = k["root"] ** 2
    return _mumford(BINARY_1, k, one)


def _cubic(A: Residue, B: Residue, root: Residue) -> Equation:
    """See hecc.models.montgomery.shape."""
    s = 1 / B
    quadratic = [root * root - A * s * root + s * s, A * s - 2 * root, B * s]
    return _times_linear(quadratic, [root]), []


def _montgomery(shape: Shape, k: Values, one: Residue) -> Equation:
    return _cubic(k["A"], k["B"], k["root"])


def _edwards(shape: Shape, k: Values, one: Residue) -> Equation:
    if shape is EDWARDS:
        a, d, k["c"] = k["a"], k["d"], one
    else:
        a, d, k["stretch"] = one, k["d"] * k["c"] ** 4, one
    k["B"] = 4 / (a - d)
    return _cubic(2 * (a + d) / (a - d), k["B"], k["root"])


def _kummer(shape: Shape, k: Values, one: Residue) -> Equation | None:
    """The curve in the form of Rosenhain (Gaudry 2007)."""
    a, b, c, d = (k[name] for name in "abcd")
    root = square_root((a - b + c - d) * (a - b - c + d) / ((a + b + c + d) * (a + b - c - d)))
    if not (root and k["unit"] and (a * d - b * c) * (a * c - b * d) * (a * b - c * d)):
        return None
    ratio = (1 + root) / (1 - root)
    k["l"], k["m"], k["n"] = a * c / (b * d), c * ratio / d, a * ratio / b
    xs = (0, 1, k["l"], k["m"], k["n"])
    return _times_linear([one], (k["root"] + k["step"] * x for x in xs)), []


_FAMILIES: dict[Shape, Callable[[Shape, Values, Residue], Equation | None]] = {
    X_LINE: _montgomery,
    CUBIC_LINE: _cubic_line,
    BINARY_LINE: _binary_line,
    KUMMER: _kummer,
    **dict.fromkeys((EDWARDS, *OF_ORIGINAL_EDWARDS), _edwards),
}


def working_model(shape: Shape, values: Values, one: Residue) -> Equation | None:
    """Returns (f, h), which may be singular, or None if the values give no curve.

    It corrects the values that depend on the others.
    """
    base = shape.rootless or shape
    try:
        equation = _FAMILIES.get(base, _mumford)(base, values, one)
    except ZeroDivisionError:
        return None
    for name, square in shape.roots:
        root = square_root(values[square] if isinstance(square, str) else one * square)
        if root is None:
            return None
        values[name] = -root if values[name].value % 2 else root
    return equation
