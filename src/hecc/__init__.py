"""Elliptic and hyperelliptic curve arithmetic over finite fields.

>>> x = polygen(GF(101))
>>> J = HyperellipticCurve(x**5 + 3*x + 1).jacobian()
>>> 5 * J(x, 1)
(x^2 + 52*x + 4, 33*x + 38)

The public interface is the names in `__all__` here and in `hecc.benchmarks`, `hecc.formulas`,
`hecc.plot` and `hecc.reference`.
"""

from importlib import import_module as _import_module
from types import ModuleType as _ModuleType
from typing import TYPE_CHECKING

from hecc import _loading  # noqa: F401 (first, to explain a core that cannot be loaded)
from hecc._version import __version__
from hecc.arithmetic.strategy import Strategy
from hecc.catalog.generating import generate
from hecc.catalog.named import named_curve
from hecc.catalog.subgroup import Subgroup
from hecc.fields.field import GF
from hecc.fields.poly import Poly, polygen
from hecc.groups.edwards import EdwardsCurve
from hecc.groups.elliptic import EllipticCurve
from hecc.groups.hyperelliptic import HyperellipticCurve
from hecc.groups.jacobian import Jacobian
from hecc.groups.kummer_surface import KummerSurface
from hecc.groups.montgomery import MontgomeryCurve
from hecc.groups.trace_zero import TraceZeroGroup
from hecc.protocols.keys import InvalidSignature, SigningKey, VerifyingKey

__all__ = [
    "GF",
    "EdwardsCurve",
    "EllipticCurve",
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

if TYPE_CHECKING:
    from hecc import benchmarks as benchmarks
    from hecc import formulas as formulas
    from hecc import plot as plot
    from hecc import reference as reference
else:

    def __getattr__(name: str) -> _ModuleType:
        """The other public modules load on first use, as some of them take a second."""
        if name not in ("benchmarks", "formulas", "plot", "reference"):
            raise AttributeError(f"module 'hecc' has no attribute {name!r}")
        return _import_module(f"hecc.{name}")
