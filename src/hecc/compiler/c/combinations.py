"""Long sums such as 12a - 9b, which csrc/field/known/combination.h corrects only once."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hecc.compiler.c.operations import Step

HEAVIEST = 2**10
"""The most that the sizes of the factors in one combination may add up to."""
_SIGNS = {"fe_add": (1, 1), "fe_sub": (1, -1), "fe_neg": (-1,)}
_OVERHEAD = 4  # a combination takes as long as one addition for each term, and so many more


class Combination(NamedTuple):
    factors: dict[int, int]
    """The factor of each step."""
    saving: int
    """How many additions it takes less than the chain that it replaces."""


def combinations_in(steps: Sequence[Step], outputs: Iterable[int]) -> dict[int, Combination]:
    """Returns, by its last step, each chain of additions that is quicker as one combination."""
    users = defaultdict[int, set[int]](set, {output: {len(steps)} for output in outputs})
    for index, step in enumerate(steps):
        for arg in step.args:
            users[arg].add(index)
    found, replaced = {}, set[int]()
    for last in reversed(range(len(steps))):
        if steps[last].op not in _SIGNS or last in replaced:
            continue
        factors, chain = Counter({last: 1}), set[int]()
        while inner := [
            i for i in factors if steps[i].op in _SIGNS and (i == last or users[i] <= chain)
        ]:
            chain.add(index := max(inner))
            factor = factors.pop(index)
            for sign, arg in zip(_SIGNS[steps[index].op], steps[index].args, strict=True):
                factors[arg] += sign * factor
        terms = {index: factor for index, factor in factors.items() if factor}
        saving = len(chain) - len(terms) - _OVERHEAD
        if saving > 0 and 0 < sum(map(abs, terms.values())) <= HEAVIEST:
            found[last] = Combination(terms, saving)
            replaced |= chain
    return found
