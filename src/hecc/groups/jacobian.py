"""Jacobians of hyperelliptic curves, and their divisor classes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Literal, SupportsIndex, cast, overload

from hecc._runtime.checks import integer, is_zero, one_of, shown, wrong_type
from hecc._runtime.pickling import Recipe, recipe
from hecc.fields.context import VARIANTS, Arithmetic, forcing
from hecc.fields.factor import factor, splits
from hecc.fields.field import GF
from hecc.fields.poly import Poly
from hecc.groups.curve import Curve
from hecc.groups.curve_point import CurvePoint
from hecc.groups.finite import FiniteElement, FiniteGroup
from hecc.groups.kummer_surface import KummerSurface
from hecc.groups.typesetting import typeset
from hecc.models.hyperelliptic.lifting import MAX_LIFTS, Lifts
from hecc.models.hyperelliptic.on_integers import Genus2
from hecc.models.hyperelliptic.reading import read_pair, read_printed_divisor
from hecc.multiply.insides import kernel_of, model_of, quick_code_of
from hecc.multiply.kernel import Kernel

if TYPE_CHECKING:
    from hecc.groups.hyperelliptic import HyperellipticCurve
    from hecc.groups.isogenies.isogeny import Isogeny


class MumfordPair(FiniteElement):
    __slots__ = ()

    def uv(self) -> tuple[Poly, Poly]:
        """Returns the Mumford pair (u, v).

        The polynomial u is monic, deg v < deg u <= g, and u divides v^2 + h v - f. On an inert
        model of odd genus, deg u may be g + 1.
        """
        return self._pair()

    @property
    def u(self) -> Poly:
        """The first polynomial of the Mumford pair. Its roots are the x of the divisor's points."""
        quick = quick_code_of(self)
        u = quick.u(self._divisor) if isinstance(quick, Genus2) else None
        return self._pair()[0] if u is None else u

    @property
    def v(self) -> Poly:
        """The second polynomial of the Mumford pair. At each root of u, its value is the
        point's y."""
        return self._pair()[1]

    def weight(self) -> int:
        """Returns the degree of u, which is the number of affine points in the divisor."""
        return self.u.degree()

    def __iter__(self) -> Iterator[Poly]:
        """Gives u and then v, so that `u, v = D` works."""
        return iter(self._pair())


class Divisor(MumfordPair):
    """An element of a Jacobian, which is a class of divisors.

    Its reduced Mumford pair (u, v) determines it. On a split model, the integer `n` is needed too.
    """

    __slots__ = ()

    def parent(self) -> Jacobian:
        """Returns the Jacobian that this element belongs to."""
        return cast(Jacobian, self._group)

    @property
    def n(self) -> int:
        """On a split model, the integer from 0 to g - deg u that counts the point inf+.

        Let a be g/2 rounded up, and b be g/2 rounded down. The class is then div(u, v) + (n - a)
        inf+ + (g - deg u - n - b) inf-. The zero is (1, 0, n=a).
        """
        model = model_of(self)
        if model.infinity != "split":
            raise AttributeError("only a divisor on a split even-degree model has an n")
        return int(kernel_of(self).to_mumford(self._divisor)[2] - model.forms(0)[0])

    def points(self) -> list[CurvePoint]:
        """Lists the affine points of the divisor by rising x, each as often as it occurs.

        It raises a `ValueError` if some root of u does not lie in the field.
        """
        u, v = self._pair()
        if not splits(u):
            raise ValueError(
                f"the points of this divisor lie in an extension: u = {shown(u)} "
                f"does not split over {shown(u.base_ring())}"
            )
        roots = [-prime[0] for prime, multiplicity in factor(u) for _ in range(multiplicity)]
        roots.sort(key=lambda x: x.to_integer())
        return [CurvePoint(self.parent().curve(), (x, v(x), x**0)) for x in roots]

    def __repr__(self) -> str:
        u, v, *n = self._form()
        return f"({u}, {v}, n={n[0]})" if n else f"({u}, {v})"  # Magma's third entry is not n

    def __reduce__(self) -> Recipe:
        return recipe(self.parent(), "__call__", *self._form())

    def _form(self) -> tuple[object, ...]:
        return (*self._pair(), self.n) if model_of(self).infinity == "split" else self._pair()


class Jacobian(FiniteGroup[Divisor]):
    """The Jacobian of a hyperelliptic curve: the group of its divisor classes of degree 0.

    >>> C = HyperellipticCurve("x^5 + 3x + 1", field=GF(101))
    >>> J = C.jacobian()
    >>> J(C(0, 1)) + J(C.lift_x(1))
    (x^2 + 100*x, 44*x + 1)
    """

    __slots__ = ("_curve",)
    _element_class = Divisor
    _curve: HyperellipticCurve

    def __new__(cls, curve: HyperellipticCurve) -> Jacobian:
        if not isinstance(curve, Curve) or isinstance(curve, FiniteGroup):
            raise wrong_type("curve", "a HyperellipticCurve", curve)
        if curve._jacobian is None:
            jacobian = cls._on(curve._record)
            jacobian._curve = curve
            curve._jacobian = jacobian
        return curve._jacobian

    def curve(self) -> HyperellipticCurve:
        """Returns the curve."""
        return self._curve

    def kummer(self, theta: object = None) -> KummerSurface:
        """Returns a fast Kummer surface of this group. The genus must be 2.

        If there is no such surface, a `ValueError` gives the reason. A curve that has one has many.
        You can choose one by its squared `theta` constants. By default, hecc prefers small
        constants.
        """
        return KummerSurface._of_jacobian(self, theta)

    def richelot(self, G1: object, G2: object, G3: object) -> Isogeny:
        """Returns the (2, 2)-isogeny of a factorisation h^2 + 4f = c G1 G2 G3, in genus 2.

        Each G has degree at most 2. They may be conjugate polynomials over an extension.
        """
        from hecc.groups.isogenies.richelot import richelot_isogeny  # slow to load

        return richelot_isogeny(self, G1, G2, G3)

    def richelot_isogenies(self) -> list[Isogeny]:
        """Lists the (2, 2)-isogenies that are defined over the field. There are at most 15."""
        from hecc.groups.isogenies.richelot import richelot_isogenies  # slow to load

        return richelot_isogenies(self)

    def isogeny(self, kernel: object) -> Isogeny:
        """Returns the (2^n, 2^n)-isogeny whose kernel has these two generators, in genus 2.

        Both must have the order 2^n, be independent, and have the Weil pairing 1.
        """
        from hecc.groups.isogenies.chains import chain_of  # slow to load

        return chain_of(self, kernel)

    def change_ring(self, field: GF) -> Jacobian:
        """Returns the Jacobian of the same curve over another field."""
        return self._curve.change_ring(field).jacobian()

    def __call__(self, *arguments: object, n: SupportsIndex | None = None) -> Divisor:
        """Returns an element of the Jacobian.

        - `J(u, v)` is the class of a Mumford pair. Give u and v as `Poly` objects, lists or text. u
          is monic and divides v^2 + h v - f. It may have any degree, and the result is reduced.
        - `J(P)` is the point P minus the point at infinity. `J(P, Q)` is P - Q, and `J(0)` is zero.
        - `J(text)` reads a whole divisor as hecc, Magma or Sage prints it.
        - `J(D)` takes a class D of the same curve over a subfield.

        On a split model, `J(P)` is P - inf+, and a class is `J(u, v, n)`. You may leave out n if
        deg u = g. On an inert model, deg u must be even, and `J(P)` does not exist.
        """
        match arguments if n is None else (*arguments, n):
            case [_, _] if n is not None:
                pass
            case [Divisor() as divisor]:
                return self._own(divisor)
            case [zero] if is_zero(zero):
                return self.zero()
            case [str(text)]:
                if (printed := read_printed_divisor(self._model, text)) is None:
                    return self.zero()
                return self._from_pair(*self._checked(*printed[:2]), printed[2])
            case [CurvePoint() as point]:
                if self._model.infinity == "inert":
                    raise ValueError(
                        "an inert model has no rational point at infinity; use J(P, Q) for P - Q"
                    )
                return self._from_point(point)
            case [CurvePoint() as point, CurvePoint() as other]:
                # On an inert model each term is only an ideal, but their quotient is a class.
                return self._from_point(point) - self._from_point(other)
            case [u, v] | [[Poly() | str() | list() as u, v]]:
                return self._from_checked_pair(u, v, None)
            case [u, v, third] | [[Poly() | str() | list() as u, v, third]]:
                return self._from_checked_pair(u, v, integer(third, "n"))
        raise TypeError(
            f"a divisor is given as J(u, v), J(u, v, n), J(P) or J(P, Q); got {shown(arguments)}"
        )

    def reduce(self, u: object, v: object, algorithm: str = "automatic") -> Divisor:
        """Returns `J(u, v)` for a pair of any degree, reduced by the algorithm that you choose.

        The algorithm is "cantor". On a model of odd degree it may also be "fast", which is that of
        Avanzi, Jacobson and Scheidler (2010).
        """
        known = VARIANTS["divisor_reduction"] if self._model.infinity == "ramified" else ["cantor"]
        one_of(algorithm, ["automatic", *known], "for this curve, algorithm")
        forced = Arithmetic(forced=forcing(divisor_reduction=algorithm))
        kernel = Kernel(self._model.working, forced)
        return self._from_checked_pair(u, v, None, kernel)

    @overload
    def lift_u(self, u: object, all: Literal[False] = False) -> Divisor: ...

    @overload
    def lift_u(self, u: object, all: Literal[True]) -> list[Divisor]: ...

    def lift_u(self, u: object, all: bool = False) -> Divisor | list[Divisor]:
        """Returns a divisor with this u, or with `all=True` the list of all such divisors.

        u must be monic, of degree at most g. Without `all`, it raises a `ValueError` if there is no
        divisor. On an inert model of odd genus, the degree may be g + 1. The class then has many
        pairs, and it may show another u.
        """
        u, model = self._monic(u), self._model
        if u.degree() > model.weight:
            limit = "the genus plus 1" if model.has_pencils else "the genus"
            raise ValueError(f"deg u must be at most {limit}, {model.weight}; got {shown(u)}")
        lifts, forms = Lifts(self._model, u), self._model.forms(u.degree())
        count = lifts.count * len(forms)
        if all and count > MAX_LIFTS:
            raise ValueError(
                f"all=True lists at most {MAX_LIFTS} divisors, and this u has {shown(count)}"
            )
        if all:
            pairs = ((u, v, plus) for v in (lifts.all() if count else []) for plus in forms)
            return [*dict.fromkeys(self._from_pair(*pair) for pair in pairs)]
        if not count:
            raise ValueError(f"no divisor on the curve {shown(self._model)} has u = {shown(u)}")
        return self._from_pair(u, lifts[0], forms[0])

    def __repr__(self) -> str:
        return f"Jacobian of {self._model} over {self._model.field}"

    def _repr_latex_(self) -> str:
        return typeset(self._model, self._model.field, "Jac")

    def __reduce__(self) -> tuple[object, ...]:
        state = {"order": self._order_to_store(), "theta": self._planner.forms.theta}
        known = {name: value for name, value in state.items() if value}
        return (*recipe(None, "Jacobian", self._curve), known or None)

    def __setstate__(self, state: Mapping[str, object]) -> None:
        if "theta" in state:
            self._prefer_surface(state["theta"])
        if "order" in state:
            super().__setstate__(state)

    def _prefer_surface(self, theta: object) -> None:
        self._planner.forms.theta = self.kummer(theta).theta()

    def _monic(self, u: object) -> Poly:
        u = Poly(u, self._model.field)
        if u.leading_coefficient() != 1:
            raise ValueError(f"u must be monic (lists run from the lowest degree); got {shown(u)}")
        return u

    def _from_checked_pair(
        self, given_u: object, given_v: object, n: int | None, kernel: Kernel | None = None
    ) -> Divisor:
        u, v = self._checked(*read_pair(self._model.field, given_u, given_v))
        return self._from_pair(u, v, self._model.plus(u.degree(), n), kernel)

    def _checked(self, u: Poly, v: Poly) -> tuple[Poly, Poly]:
        """The Mumford pair, with v reduced modulo u."""
        reduced = v % self._monic(u)
        if self._model.excess(reduced) % u:
            raise ValueError(
                f"({shown(u)}, {shown(v)}) is not a divisor on the curve {shown(self._model)}: "
                "u must divide v^2 + h v - f"
            )
        return u, reduced

    def _from_point(self, point: CurvePoint) -> Divisor:
        if point._curve != self._curve:
            raise ValueError(
                f"the point must be on {shown(self._curve)}; got one on {shown(point._curve)}"
            )
        x, y, z = point._xyz
        split = self._model.infinity == "split"
        if z:
            self._model.require_point(x, y)
            u, v, at_plus = Poly([-x, 1]), Poly(y), False
        else:
            u, v, at_plus = Poly(x**0), Poly(z), split and y == self._model.slopes[0]
        return self._from_pair(u, v, -1 if split and not at_plus else 0)  # P - inf+
