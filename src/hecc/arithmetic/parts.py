"""Groups and their elements as the core has them, for the packages above this one.

The public classes keep all this private, so that their surface stays small.
"""

from typing import TypeVar

from hecc.arithmetic.engine import Engine
from hecc.arithmetic.group import Group, GroupElement
from hecc.arithmetic.law import Law
from hecc.fields.poly import Poly
from hecc.shapes.forms import Forms
from hecc.shapes.mumford.model import Model

E = TypeVar("E", bound=GroupElement)


def bare_group(model: Model) -> Group[GroupElement]:
    """The Jacobian of a curve, which knows nothing of its order."""
    group: Group[GroupElement] = Group()
    group._start(Law(Forms(model), generic=True))
    return group


def law_of(owner: Group[GroupElement] | GroupElement) -> Law:
    return owner._law if isinstance(owner, Group) else owner._group._law


def model_of(owner: Group[GroupElement] | GroupElement) -> Model:
    return law_of(owner).model


def engine_of(owner: Group[GroupElement] | GroupElement) -> Engine:
    """Returns the engine that does single additions."""
    return law_of(owner).basic_engine


def adding_engine_of(owner: Group[GroupElement] | GroupElement, additions: int) -> Engine:
    """Returns the engine for a search that makes about so many additions."""
    return law_of(owner).lanes.engine_for_search(additions) or engine_of(owner)


def divisor_of(element: GroupElement) -> bytes:
    return element._divisor


def element_of(group: Group[E], divisor: bytes) -> E:
    return group._element(divisor)


def from_pair(group: Group[E], u: Poly, v: Poly) -> E:
    """Returns the element of (u, v), which must be a valid pair in the user's model."""
    return group._from_pair(u, v)


def pair_of(element: GroupElement) -> tuple[Poly, Poly]:
    """The Mumford pair in the user's model."""
    return element._pair()


def conjugate_of(element: E) -> E:
    """Returns the image under the p-th power map. The curve must be defined over GF(p)."""
    return element._frobenius()


def require_member(group: Group[GroupElement], element: GroupElement) -> None:
    group._require_member(element)
