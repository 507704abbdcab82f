"""The registry of the methods of scalar multiplication."""

from collections.abc import Collection
from typing import NamedTuple

from hecc._native import lib

_DOUBLING, _ADDITION, _ANY_ADDITION = ("double",), ("add",), ("mixed-add", "add")
_STANDS_FOR = {"add-normalised": "mixed-add"}


class Method(NamedTuple):
    name: str
    routine: str
    """The file of csrc/scalar/methods/ that runs the method."""
    needs: tuple[tuple[str, ...], ...]
    """A suite must have one operation from each of these."""
    window: int | None = None
    """The window that the routine always gets. It is None if a strategy may choose."""
    on_line: bool = False
    """Whether it runs on elements that are known only up to their sign."""
    splits: bool = False
    """Whether it splits the scalar into short parts, which only some groups can."""

    def lacking(self, operations: Collection[str]) -> str | None:
        """Returns in words the first operation that the method needs and does not have."""
        had = {_STANDS_FOR.get(name, name) for name in operations}
        for choices in self.needs:
            if had.isdisjoint(choices):
                return " or ".join(map(repr, choices))
        return None


METHODS = {
    method.name: method
    for method in (
        Method("binary", "digits", (_DOUBLING, _ANY_ADDITION), lib.HECC_BINARY),
        Method("naf", "digits", (_DOUBLING, _ANY_ADDITION), 1),
        Method("wnaf", "digits", (_DOUBLING, _ADDITION)),
        Method("double-base", "double_base", (_DOUBLING, _ADDITION), lib.HECC_BEST_WINDOW),
        Method("frobenius", "split", (_DOUBLING, _ADDITION), splits=True),
        Method("endomorphism", "split", (_DOUBLING, _ADDITION), splits=True),
        Method("ladder", "ladder", (("ladder",),), lib.HECC_BEST_WINDOW, on_line=True),
    )
}
