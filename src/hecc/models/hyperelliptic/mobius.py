"""Moving a Weierstrass point to infinity. That gives a curve another model, of odd degree."""

from collections.abc import Iterator

from hecc._runtime.caching import cached_property
from hecc.fields.factor import roots_of
from hecc.fields.field import FieldElement
from hecc.fields.poly import Poly, polygen
from hecc.models.hyperelliptic.model import Model, Triple


def _reversed(a: Poly, degree: int) -> Poly:
    """x^degree a(1/x)."""
    return Poly([a[i] for i in range(degree, -1, -1)], a.base_ring())


class Mobius:
    """X = root + 1/x and Y = y/x^(g+1), from the working model (X, Y) of a curve with h = 0.

    Its maps take and give pairs on working models. What they give may not be reduced.
    """

    def __init__(self, source: Model, root: FieldElement) -> None:
        self.source, self._x, self.root = source, polygen(source.field), root

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mobius) and (self.source, self.root) == (
            other.source,
            other.root,
        )

    def __hash__(self) -> int:
        return hash(self.root)

    @cached_property
    def target(self) -> Model:
        f = self._turned(self.source.working.f, 2 * self.source.genus + 2)
        return Model(f, f * 0)

    @cached_property
    def _branch(self) -> Poly:
        """The series of y at the image of inf+."""
        return self._turned(self.source.working.branch, self.source.genus + 1)

    def _turned(self, a: Poly, degree: int) -> Poly:
        return _reversed(a(self._x + self.root), degree)

    def there(self, u: Poly, v: Poly, plus: int) -> tuple[Poly, Poly]:
        times = u.degree() + 2 * plus  # how often the class has the image of inf+
        if self.source.infinity != "split":
            times %= 2
        u = self._turned(u, u.degree()).monic()
        v, power = self._turned(v, self.source.genus + 1) % u, self._x ** abs(times)
        wanted = self._branch if times > 0 else -self._branch
        v += u * ((wanted - v) * pow(u, -1, power) % power)
        return self.target.working.from_user(u * power, v)

    def back(self, u: Poly, v: Poly) -> Triple:
        u, v = self.target.working.to_user(u, v)
        weight, shifted = u.degree(), self._x - self.root
        u = _reversed(u, weight).monic()(shifted)
        at_plus = weight - u.degree() if v[0] == self._branch[0] else 0
        plus = at_plus - (weight + 1) // 2 if self.source.infinity == "split" else 0
        u *= shifted ** (weight % 2)
        return u, _reversed(v, self.source.genus + 1)(shifted) % u, plus


def changes_of(model: Model) -> Iterator[Mobius]:
    """Yields one change for each affine Weierstrass point over the field, in odd characteristic."""
    if model.field.characteristic() != 2:
        yield from (Mobius(model, root) for root in roots_of(model.working.f))
