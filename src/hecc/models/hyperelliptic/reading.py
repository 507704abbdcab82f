"""Equations, points and divisors as people and other systems write them."""

import json
import re
from contextlib import suppress

from hecc._runtime.checks import as_list, shown
from hecc.fields.expression import Expression, is_written, require_one_variable
from hecc.fields.field import GF, FieldElement
from hecc.fields.poly import Poly, polygen, require_field
from hecc.models.hyperelliptic.model import Model
from hecc.models.hyperelliptic.printed_curves import equation_in

_Y = ("y", "Y")
_SAGE_TABLE_ORDER = 2**16  # Sage computes in smaller fields with Givaro's tables


def _expressions(field: GF, *values: object) -> list[object]:
    return [Expression(value, field) if is_written(value) else value for value in values]


def _polynomials(field: GF, *values: object) -> list[Poly]:
    """Of two polynomials the first is f or u, which is no constant if it has a name in it."""
    written = [value for value in values if isinstance(value, Expression)]
    require_one_variable(written)
    if not (written and written[0] is values[0] and written[0].variables):
        for expression in written:
            expression.require_clear_variable()
    x = polygen(field)
    return [Poly(a.value(x) if isinstance(a, Expression) else a, field) for a in values]


def _in_y(expression: Expression, y: str, degree: int) -> list[Poly]:
    """The coefficients of the lower powers of y, once the top one is made 1."""
    require_one_variable([expression], beside=y)
    terms = expression.terms(y, degree, polygen(expression.field))
    *lower, top = (Poly(terms.get(i, 0), expression.field) for i in range(degree + 1))
    if top.degree() != 0:
        power = f"{y}^{degree}" if degree > 1 else y
        expression.fail(f"the coefficient of {power} must be a constant other than zero")
    return [c / top[0] for c in lower]


def _ordinate(equation: Expression) -> str:
    """Returns the name y. Without one, it takes the name beside x, or else the first."""
    names = equation.variables
    if len(names) < 2:
        equation.fail(f"the equation of a curve needs two variables{equation.hint}")
    return min(names, key=lambda name: (name not in _Y, name in ("x", "X")))


def _is_equation(value: object) -> bool:
    """With no equals sign, a polynomial in y and another variable is taken to be zero."""
    return isinstance(value, Expression) and (
        value.tree.kind == "=" or (len(value.variables) > 1 and bool({*_Y} & {*value.variables}))
    )


def read_list(value: object) -> object:
    """Turns text that holds lists of integers into those. It returns anything else as it is."""
    if isinstance(value, str) and re.fullmatch(r"\s*\[[-\[\],0-9\s]*\]\s*", value):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return as_list(value)


def read_curve(f: object, h: object, field: GF | None) -> tuple[Poly, Poly]:
    """Returns (f, h). An equation, a printed curve or the LMFDB's [f, h] may stand for both."""
    if isinstance(f, str):
        f, field = equation_in(f, None if field is None else require_field(field))
    match read_list(f):
        case [[*first], [*second]] if h is None:  # as a polynomial alone, its degree is too low
            f, h = first, second
    f, h = _expressions(field := require_field(field, f, h), f, h)
    if not (isinstance(f, Expression) and _is_equation(f)):
        f, h = _polynomials(field, f, 0 if h is None else h)
        return f, h
    if h is not None:
        f.fail("a whole equation takes no separate h")
    minus_f, h = _in_y(f.moved_left(), _ordinate(f), 2)
    return -minus_f, h


def read_edwards_curve(field: GF, text: str) -> tuple[FieldElement, FieldElement]:
    """Returns (a, d) from the equation a x^2 + y^2 = 1 + d x^2 y^2."""
    equation = Expression(equation_in(text, field)[0], field).moved_left()
    require_one_variable([equation], beside=(y := _ordinate(equation)))
    terms = equation.terms(y, 2, polygen(field))
    low, middle, top = (Poly(terms.get(i, 0), field) for i in range(3))
    a, d = (low[2] / top[0], -top[2] / top[0]) if top[0] else (field(0), field(0))
    if not a or [low, middle, top] != [
        top[0] * Poly(c, field) for c in ([-1, 0, a], 0, [1, 0, -d])
    ]:
        equation.fail("an Edwards curve has the equation a x^2 + y^2 = 1 + d x^2 y^2")
    return a, d


def read_pair(field: GF, u: object, v: object) -> tuple[Poly, Poly]:
    """Returns (u, v). In the place of v may stand y - v, as Sage prints it."""
    u, v = _expressions(field, u, v)
    if isinstance(v, Expression):
        own = u.variables if isinstance(u, Expression) else []
        if y := next((name for name in v.variables if name in _Y and name not in own), ""):
            require_one_variable([a for a in (u, v) if isinstance(a, Expression)], beside=y)
            return _polynomials(field, u)[0], -_in_y(v, y, 1)[0]
    u, v = _polynomials(field, u, v)
    return u, v


def read_printed_divisor(model: Model, text: str) -> tuple[Poly, Poly, int] | None:
    """(u, v, plus), with `plus` as in `Model.forms`; None for zero written as 0 or as Sage's (1).

    The text is (u, v), hecc's (u, v, n=1), Magma's (u, v, d), or Sage's (u, y - v) or (u, v : n).
    """
    if own := re.fullmatch(r"(?s)(.*),\s*n\s*=\s*([0-9]{1,9})\s*(\)\s*)", text):
        text = f"{own[1]}, {own[2]}{own[3]}"
    whole = Expression(text, model.field)
    before_colon, *after_colon = whole.items(":")
    entries = before_colon.items()
    alone = len(entries) == 1 and not after_colon
    if alone and (_number(whole) == 0 or _polynomials(model.field, whole) == [1]):
        return None
    if len(entries) < 2 or len(third := entries[2:] + after_colon) > 1:
        whole.fail("a divisor is written (u, v), (u, v, n=1), (u, v, d) or (u, v : n)")
    u, v = read_pair(model.field, *entries[:2])
    if not third:
        return u, v, model.plus(u.degree(), None)
    n, g = _number(third[0]), model.genus
    if own:
        return u, v, model.plus(u.degree(), n)
    if model.infinity == "split" and after_colon:
        if n is None or not _is_reduced(model, u, v, n):
            whole.fail("Sage's (u, v : n) has deg v < deg u, and n from 0 to g - deg u")
        return u, v, _plus_from_sage(model, whole, u, n)
    if model.infinity == "split":
        return u, v, _plus_from_triple(model, whole, u, v, -1 if n is None else n)
    if not after_colon and n != u.degree():
        whole.fail(f"a third entry must be the degree of u = {shown(u)}")
    if after_colon and model.infinity == "ramified":
        whole.fail("(u, v : n) is for even-degree models, and this one is ramified")
    if after_colon and model.has_pencils:
        whole.fail("(u, v : n) is not read on an inert model of odd genus; write (u, v)")
    if after_colon and n != (g - u.degree()) // 2:
        whole.fail(f"on an inert model n must be (g - deg u)/2, for u = {shown(u)}")
    return u, v, model.plus(u.degree(), None)


def _number(expression: Expression) -> int | None:
    """Returns the value of an expression that is a plain decimal number, and otherwise None."""
    return int(expression.tree.value) if expression.tree.kind == "number" else None


def _is_reduced(model: Model, u: Poly, v: Poly, n: int) -> bool:
    return n >= 0 and v.degree() < u.degree() <= model.genus - n


def _plus_from_magma(model: Model, u: Poly, v: Poly, d: int) -> int | None:
    """Reads (u, v, d) as Magma's handbook defines it, or returns None if it is no such triple.

    It is a divisor of degree d, less d/2 times both points at infinity. Of its points, d - deg u
    lie at infinity, where y/x^(g+1) tends to the coefficient of x^(g+1) in v.
    """
    g, at_infinity = model.genus, d - u.degree()
    if d % 2 or not 0 <= u.degree() <= d <= g + 1 or v.degree() > g + 1:
        return None
    if at_infinity and model.excess(v).degree() > 2 * g + 2 - at_infinity:
        return None
    return (at_infinity if v[g + 1] == model.slopes[0] else 0) - d // 2


def _plus_from_triple(model: Model, whole: Expression, u: Poly, v: Poly, third: int) -> int:
    """A bare third entry is Magma's degree, or the n of J(u, v, n). Few texts can be both."""
    magma = _plus_from_magma(model, u, v, third)
    own = model.plus(u.degree(), third) if _is_reduced(model, u, v, third) else None
    if magma is not None and own not in (None, magma):
        whole.fail(
            f"this could mean two classes. If Magma printed it, write ({u}, {v % u}, "
            f"n={magma + (model.genus + 1) // 2}). If the third entry is hecc's n, write n={third}"
        )
    if (plus := own if magma is None else magma) is None:
        whole.fail(
            "on a split model, a third entry is Magma's even degree d, or n from 0 to g - deg u "
            "with deg v < deg u"
        )
    return plus


def _plus_from_sage(model: Model, whole: Expression, u: Poly, n: int) -> int:
    """Sage's n is hecc's, but Sage may call the other point at infinity inf+."""
    same = model.plus(u.degree(), n)
    swapped = -u.degree() - same
    slope = _sage_slope(model)
    if slope is None and same != swapped:
        whole.fail(
            f"over {shown(model.field)} the text does not say which point at infinity Sage takes "
            "for inf+. If its points_at_infinity() are in the same order as hecc's, call "
            "J(u, v, n). If not, call -J(u, -h - v, n)"
        )
    return same if slope == model.slopes[0] else swapped


def _sage_slope(model: Model) -> FieldElement | None:
    """The first of Sage 10.9's `roots_at_infinity()`, or None where its libraries choose freely.

    For h = 0 those are the square roots of the top coefficient of f. Otherwise they are the r of
    the sorted factors x - r of a quadratic.
    """
    field, p = model.field, model.field.characteristic()
    if not model.h:
        return model.slopes[0] if field.degree() == 1 or model.slopes[0] == 1 else None
    by_pari = p > 2 and field.order() > _SAGE_TABLE_ORDER  # which compares in another way
    if by_pari and any(slope.to_integer() >= p for slope in model.slopes):
        return None
    return min(model.slopes, key=lambda slope: (-slope).to_integer())


def read_printed_point(field: GF, text: str) -> tuple[object, ...]:
    """(x, y), PARI's [x, y] or [0], or Sage's (x : y : z)."""
    if _number(whole := Expression(text, field)) == 0:
        return (0,)
    if len(whole.items(":" if whole.tree.kind == ":" else ",")) not in (2, 3):
        whole.fail("a point is written (x, y) or (x : y : z)")
    return read_coordinates(field, text)


def read_coordinates(field: GF, text: str) -> tuple[FieldElement, ...]:
    """Reads (x : y : ...) or (x, y, ...), of any length."""
    whole = Expression(text, field)
    return tuple(item.value() for item in whole.items(":" if whole.tree.kind == ":" else ","))
