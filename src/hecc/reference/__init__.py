"""This module has Cantor's algorithm and other group laws in plain Python, as textbooks give them.

The rest of hecc is tested against it, and shares no code with it. It is written to be read, and it
is not fast. A field element is an integer. A polynomial is a tuple of those, from the lowest
degree. A divisor is a pair (u, v).

>>> J = Jacobian(PrimeField(7), f=(1, 1, 0, 0, 0, 1))
>>> J.add(((0, 1), (1,)), ((0, 1), (1,)))
((0, 0, 1), (1, 4))
"""

from hecc.reference._cantor import Jacobian
from hecc.reference._even_degree import EvenJacobian
from hecc.reference._fields import BinaryField, ExtensionField, PrimeField
from hecc.reference._models import EdwardsCurve, KummerSurface, MontgomeryCurve
from hecc.reference._polynomials import PolynomialRing

__all__ = [
    "BinaryField",
    "EdwardsCurve",
    "EvenJacobian",
    "ExtensionField",
    "Jacobian",
    "KummerSurface",
    "MontgomeryCurve",
    "PolynomialRing",
    "PrimeField",
]

for _name in __all__:
    globals()[_name].__module__ = __name__  # so that pickles name no private module
