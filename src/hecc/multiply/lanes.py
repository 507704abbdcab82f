"""Where the vector lanes can run, and where they pay.

The thresholds here come from scripts/lanes, on an AMD Zen 5.
"""

from collections.abc import Sequence
from typing import NamedTuple

from hecc._runtime.checks import shown
from hecc._runtime.native import HAS_IFMA, IFMA, NULL, Handle, lib
from hecc.compiler.lanes.limbs import LaneField
from hecc.fields.field import GF
from hecc.models.builtin import suites_of
from hecc.models.edwards.shape import EDWARDS
from hecc.models.hyperelliptic.model import Model
from hecc.models.hyperelliptic.shape import GENUS_1, LARGEST_GENUS
from hecc.models.kummer.shape import KUMMER
from hecc.models.montgomery.shape import X_LINE
from hecc.models.suite import Suite

BACKEND = IFMA if HAS_IFMA else None
"""The code that runs the lanes. The tests also put "emulator" here, which runs on every machine."""

SIDE_BY_SIDE = suites_of(GENUS_1)["modified-projective"]
"""The formulae for one point of a short model across the lanes. They are complete."""

LARGEST_FIELD_BITS = {1: 521} | dict.fromkeys(range(2, LARGEST_GENUS + 1), 256)  # by genus
FEWEST_IN_A_BATCH = 12
FEWEST_FOR_BUCKETS = 512  # terms of a sum
FEWEST_ADDITIONS = 2**16  # in a search
MOST_BITS_FOR_SCALAR_TABLES = 256  # of p; up to here, an entry leaves the lanes too slowly
_SMALLEST_FIELD_BITS = 20  # below, too many lanes meet exceptional operands
# The bits of the primes for which a single multiplication gains from the lanes.
_PACKING_GAINS = {
    KUMMER: range(65, 257),
    X_LINE: range(255, 522),
    EDWARDS: range(255, 522),
    GENUS_1: range(257, 522),
}


class Code(NamedTuple):
    """Programs for the vector lanes: a hecc_lanes or a hecc_packed."""

    handle: Handle
    arrays: Sequence[Handle] = ()
    """The arrays that the handle points into."""


NO_CODE = Code(NULL)


def obstacle(field: GF, genus: int) -> str | None:
    """Returns in words why the lanes cannot compute over a field, or None if they can."""
    if not BACKEND:
        return "the lanes need a CPU with AVX-512 IFMA, and HECC_BACKEND must not turn it off"
    if field.degree() > 1 or field.order() == 2:
        return f"the lanes need a prime field of odd order; got {shown(field)}"
    if genus not in LARGEST_FIELD_BITS:
        return f"the lanes serve genus 1 to {LARGEST_GENUS}; got genus {genus}"
    if (bits := field.order().bit_length()) > LARGEST_FIELD_BITS[genus]:
        return f"in genus {genus}, p may have at most {LARGEST_FIELD_BITS[genus]} bits; got {bits}"
    return None


def refusal(reason: str) -> ValueError:
    return ValueError(f"the backend 'ifma' cannot run here: {reason}")


def are_of_use(field: GF, genus: int) -> bool:
    """Whether an automatic choice may take the lanes."""
    return not obstacle(field, genus) and field.order().bit_length() >= _SMALLEST_FIELD_BITS


def pay_in_a_sum(field: GF, genus: int, count: int) -> bool:
    """Tells whether a sum gains if each lane adds up some of its terms. That takes two terms for
    each lane, and a field of more than one word."""
    if not are_of_use(field, genus) or field.order().bit_length() <= 64:
        return False
    return count >= 2 * int(lib.hecc_lane_width(LaneField(field.order()).limbs))


def gains_from_packing(suite: Suite, field: GF) -> bool:
    if suite.shape not in _PACKING_GAINS or obstacle(field, suite.shape.genus):
        return False
    is_shallow = suite.shape is not GENUS_1 or suite is SIDE_BY_SIDE
    return is_shallow and field.order().bit_length() in _PACKING_GAINS[suite.shape]


def adds_in_lanes(model: Model) -> bool:
    """Whether searches and long sums do. Lanes cannot tell which pair stands for a pencil."""
    return are_of_use(model.field, model.genus) and not model.has_pencils
