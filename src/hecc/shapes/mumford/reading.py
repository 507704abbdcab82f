"""Equations, points and divisors as people and other systems write them."""

from hecc._checks import shown
from hecc.fields.expression import Expression, is_written, require_one_variable
from hecc.fields.field import GF, FieldElement
from hecc.fields.poly import Poly, polygen, require_field
from hecc.shapes.mumford.model import Model

_Y = ("y", "Y")
_SAGE_TABLE_ORDER = 2**16  # Sage computes in smaller fields with Givaro's tables


def _expressions(field: GF, *values: object) -> list[object]:
    return [Expression(value, field) if is_written(value) else value for value in values]


def _polynomials(field: GF, *values: object) -> list[Poly]:
    require_one_variable(value for value in values if isinstance(value, Expression))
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


def read_curve(f: object, h: object, field: GF | None) -> tuple[Poly, Poly]:
    """Returns (f, h), from those two or from a whole equation in the place of f."""
    if isinstance(f, str) and " over " in f:
        raise ValueError(f"give the equation alone, without the words around it; got {shown(f)}")
    f, h = _expressions(field := require_field(field, f, h), f, h)
    if not (isinstance(f, Expression) and _is_equation(f)):
        f, h = _polynomials(field, f, 0 if h is None else h)
        return f, h
    if h is not None:
        f.fail("a whole equation takes no separate h")
    minus_f, h = _in_y(f.moved_left(), _ordinate(f), 2)
    return -minus_f, h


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

    The text is (u, v), hecc's (u, v, n), Magma's (u, v, deg u), or Sage's (u, y - v) or (u, v : n).
    """
    whole = Expression(text, model.field)
    before_colon, *after_colon = whole.items(":")
    entries = before_colon.items()
    alone = len(entries) == 1 and not after_colon
    if alone and (_number(whole) == 0 or _polynomials(model.field, whole) == [1]):
        return None
    if len(entries) < 2 or len(third := entries[2:] + after_colon) > 1:
        whole.fail("a divisor is written (u, v), (u, v, n) or (u, v : n)")
    u, v = read_pair(model.field, *entries[:2])
    if not third:
        return u, v, model.plus(u.degree(), None)
    n, g = _number(third[0]), model.genus
    if model.infinity == "split":
        if n is None or not v.degree() < u.degree() <= g - n:
            whole.fail(
                "on a split model a printed divisor has deg v < deg u, and n from 0 to g - deg u. "
                "Magma's third entry is not this n; for such a divisor, call J(u, v, n)"
            )
        return (
            u,
            v,
            _plus_from_sage(model, whole, u, n) if after_colon else model.plus(u.degree(), n),
        )
    if not after_colon and n != u.degree():
        whole.fail(f"a third entry must be the degree of u = {shown(u)}")
    if after_colon and model.infinity == "ramified":
        whole.fail("(u, v : n) is for even-degree models, and this one is ramified")
    if after_colon and n != (g - u.degree()) // 2:
        whole.fail(f"on an inert model n must be (g - deg u)/2, for u = {shown(u)}")
    return u, v, model.plus(u.degree(), None)


def _number(expression: Expression) -> int | None:
    """Returns the value of an expression that is a plain decimal number, and otherwise None."""
    return int(expression.tree.value) if expression.tree.kind == "number" else None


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
    whole = Expression(text, field)
    if _number(whole) == 0:
        return (0,)
    items = whole.items(":" if whole.tree.kind == ":" else ",")
    if len(items) not in (2, 3):
        whole.fail("a point is written (x, y) or (x : y : z)")
    return tuple(item.value() for item in items)
