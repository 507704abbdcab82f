"""Taking divisors to another model of their curve, where the formulae are faster, and back."""

from collections.abc import Callable, Sequence
from functools import partial

from hecc._runtime.caching import cached_property
from hecc._runtime.native import LIMB_BYTES
from hecc.compiler.elements import Point
from hecc.models.hyperelliptic.changes import Change
from hecc.models.hyperelliptic.detours import Lift, canonical_divisor, divisor_away
from hecc.models.hyperelliptic.model import Model
from hecc.multiply.kernel import Kernel
from hecc.multiply.programs import traced

_Way = Callable[[bytes], bytes | None]


def _tag(model: Model) -> bytes:
    return model.working.generic_tag.to_bytes(LIMB_BYTES, "little")


class ByChange:
    """Each way is a program for the usual divisors, and takes polynomials for the others."""

    def __init__(self, home: Model, change: Change, kernels: Sequence[Kernel]) -> None:
        """The kernels are those of the home model, and of the target of each step."""
        self._home, self._change, self._context = home, change, kernels[0].context
        self._legs = [*zip(kernels, change.steps, kernels[1:], strict=False)]

    def _way(self, function: Callable[[Point, Lift], Point], source: Model, target: Model) -> _Way:
        program = traced(function, 2 * source.weight, source.field, self._context)
        before, after = _tag(source), _tag(target)

        def run(a: bytes) -> bytes | None:
            elements = program(a[LIMB_BYTES:]) if a.startswith(before) else None
            return elements and after + elements

        return run

    @cached_property
    def _there(self) -> _Way:
        return self._way(partial(divisor_away, self._change), self._home, self._change.target)

    @cached_property
    def _back(self) -> _Way:
        function = partial(canonical_divisor, self._home, self._change)
        return self._way(function, self._change.target, self._home)

    def there(self, a: bytes) -> bytes:
        if usual := self._there(a):
            return usual
        for source, step, target in self._legs:
            a = target.from_mumford(*step.of_class(source.to_mumford(a)))
        return a

    def back(self, a: bytes) -> bytes:
        if usual := self._back(a):
            return usual
        for source, step, target in reversed(self._legs):
            a = source.from_mumford(*step.class_back(target.to_mumford(a)))
        return a
