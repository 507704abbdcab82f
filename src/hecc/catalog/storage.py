"""A subgroup as JSON. docs/reference/formats.md describes the format."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import SupportsInt, TypeVar

from hecc._runtime.checks import MAX_GENUS, one_of, shown
from hecc._runtime.files import Document, checked, read_document
from hecc._runtime.jobs import current_job
from hecc.counting.claims import adopt_frobenius_polynomial
from hecc.fields.field import GF, FieldElement
from hecc.fields.poly import Poly
from hecc.groups.edwards import EdwardsCurve
from hecc.groups.elliptic import EllipticCurve
from hecc.groups.finite import FiniteElement, FiniteGroup
from hecc.groups.hyperelliptic import HyperellipticCurve
from hecc.groups.jacobian import Jacobian
from hecc.groups.known_orders import (
    order_to_store,
    prefer_surface,
    record_of,
    remember_order,
    restore_order,
)
from hecc.groups.montgomery import MontgomeryCurve
from hecc.groups.trace_zero import TraceZeroGroup
from hecc.multiply.insides import model_of, pair_of, planner_of

T = TypeVar("T")

FORMAT, VERSION = "hecc-subgroup", 1
_KINDS: dict[str, type] = {
    "elliptic": EllipticCurve,
    "montgomery": MontgomeryCurve,
    "edwards": EdwardsCurve,
    "trace-zero": TraceZeroGroup,
    "jacobian": Jacobian,
}


def _hex(numbers: Iterable[SupportsInt]) -> list[str]:
    return [hex(int(n)) for n in numbers]


def _kind(group: FiniteGroup[FiniteElement]) -> str:
    return next(name for name, kind in _KINDS.items() if isinstance(group, kind))


def _polynomial_to_store(group: FiniteGroup[FiniteElement]) -> list[int] | None:
    """Returns the Frobenius polynomial, if it says more than the order and loading can check it."""
    if isinstance(group, TraceZeroGroup):
        return group.frobenius_polynomial()
    record = record_of(group)
    is_checkable = record.model.genus in (2, 3) and record.model.field.degree() == 1
    return record.frobenius if is_checkable else None


def to_document(generator: FiniteElement, order: int, name: str) -> Document:
    group = generator.parent()
    model, (u, v), P = model_of(group), pair_of(generator), _polynomial_to_store(group)
    known, theta = order_to_store(group), planner_of(group).forms.theta
    optional = {
        "modulus": _hex(model.field.modulus()) if model.field.degree() > 1 else None,
        "n": getattr(generator, "n", None),
        "theta": _hex(theta) if theta else None,
        "group_order": known and hex(known),
        "frobenius_polynomial": _hex(P) if P else None,
    }
    return {
        "format": FORMAT,
        "version": VERSION,
        "name": name,
        "kind": _kind(group),
        "p": hex(model.field.characteristic()),
        **{key: _hex(a) for key, a in zip("fhuv", (model.f, model.h, u, v), strict=True)},
        "order": hex(order),
        **{key: value for key, value in optional.items() if value is not None},
    }


def read(path: Path) -> Document:
    return read_document(path, FORMAT, VERSION, mebibytes=16)


def _entry(document: Document, key: str, kind: type[T]) -> T:
    if key not in document:
        raise ValueError(f"it needs {key!r}")
    return checked(document[key], kind, repr(key))


def _number(text: object, key: str) -> int:
    if not isinstance(text, str) or not re.fullmatch(r"-?0x[0-9a-fA-F]+", text):
        raise ValueError(
            f'{key!r} takes numbers as hexadecimal text, such as "0x1f"; got {shown(text)}'
        )
    return int(text, 16)


def _numbers(document: Document, key: str) -> list[int]:
    return [_number(text, key) for text in _entry(document, key, list)]


def _poly(document: Document, key: str, field: GF) -> Poly:
    coefficients = _numbers(document, key)
    if len(coefficients) > 2 * MAX_GENUS + 3 or not all(
        0 <= c < field.order() for c in coefficients
    ):
        raise ValueError(f"{key!r} must be at most {2 * MAX_GENUS + 3} elements of {shown(field)}")
    return Poly([field.from_integer(c) for c in coefficients], field)


def _point(kind: str, f: Poly, h: Poly, x: FieldElement, y: FieldElement) -> FiniteElement:
    """An Edwards curve is stored as its Montgomery model."""
    field = f.base_ring()
    if kind == "elliptic":
        if f[3] != 1:
            raise ValueError("a Weierstrass curve needs a monic cubic f")
        return EllipticCurve(field, [h[1], f[2], h[0], f[1], f[0]])(x, y)
    if h or f[0] or f[1] != f[3]:
        raise ValueError(f"the kind {kind!r} needs f = (x^3 + A x^2 + x)/B, and h = 0")
    curve = MontgomeryCurve(field, f[2] / f[3], ~f[3])
    point = curve(x, y)
    if kind == "montgomery":
        return point
    return curve.isomorphism_to(curve.edwards_model())(point)


def _generator(document: Document, trusted: bool) -> FiniteElement:
    one_of(kind := _entry(document, "kind", str), _KINDS, "'kind'")
    modulus = _numbers(document, "modulus") if "modulus" in document else None
    field = GF(
        _number(_entry(document, "p", str), "p"), len(modulus) - 1 if modulus else 1, modulus
    )
    f, h, u, v = (_poly(document, key, field) for key in "fhuv")
    if kind in ("elliptic", "montgomery", "edwards"):
        if (f.degree(), u.degree(), int(u[1])) != (3, 1, 1) or h.degree() > 1 or v.degree() > 0:
            raise ValueError("an elliptic curve needs a cubic f, and a point (x - x0, y0)")
        return _point(kind, f, h, -u[0], v[0])
    curve = HyperellipticCurve(f, h)
    if kind == "trace-zero":
        curve = curve.change_ring(GF(field.characteristic()))
    if "frobenius_polynomial" in document:
        P = _numbers(document, "frobenius_polynomial")
        if trusted:
            record_of(curve).frobenius = P
        else:
            adopt_frobenius_polynomial(record_of(curve), P, current_job())
    if kind == "trace-zero":
        return TraceZeroGroup(curve, field.degree(), modulus=modulus)(u, v)
    jacobian = curve.jacobian()
    if "theta" in document:
        prefer_surface(jacobian, _poly(document, "theta", field).list())
    return jacobian(u, v, _entry(document, "n", int)) if "n" in document else jacobian(u, v)


def from_document(document: Document, *, trusted: bool) -> tuple[FiniteElement, int, str]:
    """Returns the arguments of a Subgroup. Only the catalogue is trusted, because the tests prove
    it."""
    generator = _generator(document, trusted)
    if "group_order" in document:
        group, order = generator.parent(), _number(document["group_order"], "group_order")
        if trusted:
            remember_order(group, order)
        else:
            restore_order(group, order, current_job())
    return (
        generator,
        _number(_entry(document, "order", str), "order"),
        _entry(document, "name", str),
    )
