"""Elliptic and hyperelliptic curve arithmetic over finite fields.

>>> x = polygen(GF(101))
>>> J = HyperellipticCurve(x**5 + 3*x + 1).jacobian()
>>> 5 * J(x, 1)
(x^2 + 52*x + 4, 33*x + 38)

The public interface is the names in `__all__` here and in `hecc.benchmarks`, `hecc.formulas`,
`hecc.plot` and `hecc.reference`, and the types that they return.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from hecc._runtime import forks as _forks  # noqa: F401 (it makes a fork safe)
from hecc._runtime import loading as _loading  # noqa: F401 (it explains a core that cannot load)
from hecc._runtime.pickling import rebuild as rebuild
from hecc._version import __version__
from hecc.fields.field import GF
from hecc.fields.poly import Poly, polygen

__all__ = [
    "GF",
    "EdwardsCurve",
    "EllipticCurve",
    "EllipticProduct",
    "HyperellipticCurve",
    "InvalidSignature",
    "Jacobian",
    "KummerSurface",
    "MontgomeryCurve",
    "Poly",
    "SigningKey",
    "Strategy",
    "Subgroup",
    "TraceZeroGroup",
    "VerifyingKey",
    "__version__",
    "generate",
    "named_curve",
    "polygen",
]

# All but the fields load on first use, so that a program waits only for the parts that it needs.
_MODULES = ("benchmarks", "formulas", "plot", "reference")
_HOMES = {
    "EdwardsCurve": "groups.edwards",
    "EllipticCurve": "groups.elliptic",
    "EllipticProduct": "groups.product",
    "HyperellipticCurve": "groups.hyperelliptic",
    "InvalidSignature": "protocols.keys",
    "Jacobian": "groups.jacobian",
    "KummerSurface": "groups.kummer_surface",
    "MontgomeryCurve": "groups.montgomery",
    "Plan": "multiply.plan",
    "Security": "catalog.security",
    "SigningKey": "protocols.keys",
    "Strategy": "multiply.strategy",
    "Subgroup": "catalog.subgroup",
    "Table": "_runtime.tables",
    "TraceZeroGroup": "groups.trace_zero",
    "VerifyingKey": "protocols.keys",
    "generate": "catalog.generating",
    "named_curve": "catalog.named",
}

if TYPE_CHECKING:
    from hecc import benchmarks as benchmarks
    from hecc import formulas as formulas
    from hecc import plot as plot
    from hecc import reference as reference
    from hecc._runtime.tables import Table as Table
    from hecc.catalog.generating import generate
    from hecc.catalog.named import named_curve
    from hecc.catalog.security import Security as Security
    from hecc.catalog.subgroup import Subgroup
    from hecc.groups.edwards import EdwardsCurve
    from hecc.groups.elliptic import EllipticCurve
    from hecc.groups.hyperelliptic import HyperellipticCurve
    from hecc.groups.jacobian import Jacobian
    from hecc.groups.kummer_surface import KummerSurface
    from hecc.groups.montgomery import MontgomeryCurve
    from hecc.groups.product import EllipticProduct
    from hecc.groups.trace_zero import TraceZeroGroup
    from hecc.multiply.plan import Plan as Plan
    from hecc.multiply.strategy import Strategy
    from hecc.protocols.keys import InvalidSignature, SigningKey, VerifyingKey
else:

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return _import_module(f"hecc.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module 'hecc' has no attribute {name!r}")
        return globals().setdefault(name, getattr(_import_module(f"hecc.{_HOMES[name]}"), name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
