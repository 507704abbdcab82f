"""Groups and their elements as the core has them, for the packages above this one.

The public classes keep all this private, so that their surface stays small.
"""

from typing import TypeVar

from hecc._runtime.native import LIMB_BYTES
from hecc.fields.core_form import data_of, elements_from
from hecc.fields.field import FieldElement
from hecc.fields.poly import Poly
from hecc.models.forms import Forms
from hecc.models.hyperelliptic.model import Model
from hecc.models.hyperelliptic.on_integers import OnIntegers
from hecc.multiply.group import Group, GroupElement
from hecc.multiply.group_planner import GroupPlanner
from hecc.multiply.kernel import Kernel

E = TypeVar("E", bound=GroupElement)


def bare_group(model: Model) -> Group[GroupElement]:
    """The Jacobian of a curve, which knows nothing of its order."""
    group: Group[GroupElement] = Group()
    group._start(GroupPlanner(Forms(model), generic=True))
    return group


def planner_of(owner: Group[GroupElement] | GroupElement) -> GroupPlanner:
    return owner._planner if isinstance(owner, Group) else owner._group._planner


def model_of(owner: Group[GroupElement] | GroupElement) -> Model:
    return owner._model if isinstance(owner, Group) else owner._group._model


def kernel_of(owner: Group[GroupElement] | GroupElement) -> Kernel:
    """Returns the kernel that does single additions."""
    return planner_of(owner).basic_kernel


def quick_code_of(element: GroupElement) -> OnIntegers | None:
    return element._group._quick


def search_kernel_of(owner: Group[GroupElement] | GroupElement, additions: int) -> Kernel:
    """Returns the kernel for a search that makes about so many additions."""
    return planner_of(owner).search_kernel(additions)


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


def working_point(element: GroupElement) -> tuple[FieldElement, FieldElement]:
    """Returns (x, y) on the working model of a cubic. The element must not be zero."""
    x, y = elements_from(model_of(element).field, element._divisor[LIMB_BYTES:])
    return x, y


def from_working_point(group: Group[E], x: FieldElement, y: FieldElement) -> E:
    """Is the way back, for a point that lies on the working model."""
    tag = model_of(group).weight.to_bytes(LIMB_BYTES, "little")
    return group._element(tag + data_of(x, y))


def conjugate_of(element: E) -> E:
    """Returns the image under the p-th power map. The curve must be defined over GF(p)."""
    return element._frobenius()


def require_member(group: Group[GroupElement], element: GroupElement) -> None:
    group._require_member(element)
