"""Taking divisors to a model of odd degree, where the formulae are faster, and back."""

from collections.abc import Callable
from functools import partial

from hecc._runtime.caching import cached_property
from hecc._runtime.native import LIMB_BYTES
from hecc.compiler.elements import Point
from hecc.models.hyperelliptic.detours import Lift, canonical_divisor, divisor_away
from hecc.models.hyperelliptic.mobius import Mobius
from hecc.models.hyperelliptic.model import Model
from hecc.multiply.kernel import Kernel
from hecc.multiply.programs import traced

_Way = Callable[[bytes], bytes | None]


def _tag(model: Model) -> bytes:
    return model.working.generic_tag.to_bytes(LIMB_BYTES, "little")


class ToOddDegree:
    """Each way is a program for the usual divisors, and takes polynomials for the others."""

    def __init__(self, change: Mobius, home: Kernel, away: Kernel) -> None:
        self._change, self._home, self._away = change, home, away

    def _way(self, function: Callable[[Point, Lift], Point], source: Model, target: Model) -> _Way:
        program = traced(function, 2 * source.weight, source.field, self._home.context)
        before, after = _tag(source), _tag(target)

        def run(a: bytes) -> bytes | None:
            elements = program(a[LIMB_BYTES:]) if a.startswith(before) else None
            return elements and after + elements

        return run

    @cached_property
    def _there(self) -> _Way:
        change = self._change
        return self._way(partial(divisor_away, change), change.source, change.target)

    @cached_property
    def _back(self) -> _Way:
        change = self._change
        function = partial(canonical_divisor, change.source, change)
        return self._way(function, change.target, change.source)

    def there(self, a: bytes) -> bytes:
        change, home, away = self._change, self._home, self._away
        return self._there(a) or away.from_mumford(*change.there(*home.to_mumford(a)), 0)

    def back(self, a: bytes) -> bytes:
        change, home, away = self._change, self._home, self._away
        return self._back(a) or home.from_mumford(*change.back(*away.to_mumford(a)[:2]))
