"""An isogeny of elliptic curves as rational functions, from its kernel polynomial (Kohel 1996)."""

from collections.abc import Sequence

from hecc.fields.field import FieldElement
from hecc.fields.poly import Poly, polygen
from hecc.models.hyperelliptic.isomorphisms import taylor_coefficient

Coordinates = Sequence[FieldElement]


class RationalMap:
    """(x, y) -> (X/psi^2, (A y + B)/psi^3). psi is monic, and has each x of the kernel once.

    These are Velu's sums, with each sum over the roots of psi written as a fraction over psi.
    """

    def __init__(self, curve: Coordinates, psi: Poly) -> None:
        (a1, a2, a3, a4, a6), x = curve, polygen(psi.base_ring())
        self.psi, self._f, self._h = psi, (f := Poly([a6, a4, a2, 1])), (h := Poly([a3, a1]))
        u = h * h + 4 * f
        self._two = two = self._of_order_2(psi)[0]
        self.degree = 2 * psi.degree() - two.degree() + 1
        rest, y = psi // two, self._y_of_order_2(two)

        def summed(usual: Poly, of_order_2: Poly) -> Poly:
            return (
                usual * rest.derivative() % rest * two + of_order_2 * two.derivative() % two * rest
            )

        g = f.derivative() - y * a1
        T, U = summed(2 * f.derivative() + h * a1, g), summed(u, 0 * x)
        R = summed(f.derivative() * h - 2 * f * a1, -g * y)
        t, w = T[psi.degree() - 1], (U + x * T % psi)[psi.degree() - 1]
        self.codomain = a1, a2, a3, a4 - 5 * t, a6 - (a1 * a1 + 4 * a2) * t - 7 * w

        def slope(G: Poly) -> Poly:
            return G.derivative() * psi - G * psi.derivative()

        bend = psi * (taylor_coefficient(U, 2) * psi - U * taylor_coefficient(psi, 2))
        bend -= slope(U) * psi.derivative()
        self._X = (x * psi + T) * psi - slope(U)
        self._A = psi**3 - 2 * bend + slope(T) * psi
        self._B = (slope(U * a1 + R) - T * psi * a1) * psi - h * bend

    def _y_of_order_2(self, u: Poly) -> Poly:
        """The y of the points of order 2 whose x are the roots of u."""
        if u.base_ring().characteristic() != 2:
            return -self._h / 2 % u
        return Poly((self._f % u)[0].sqrt())

    def is_isogeny(self) -> bool:
        """Tells whether the image satisfies the equation of the codomain."""
        (a1, a2, a3, a4, a6), X, A, B, psi = self.codomain, self._X, self._A, self._B, self.psi
        square = psi**2
        H = (X * a1 + square * a3) * psi
        F = ((X + square * a2) * X + square**2 * a4) * X + square**3 * a6
        return A * self._h == 2 * B + H and A * A * self._f + B * (B + H) == F

    def image(self, point: Coordinates) -> Coordinates | None:
        x, y = point
        if not (z := self.psi(x)):
            return None
        return self._X(x) / z**2, (self._A(x) * y + self._B(x)) / z**3

    def preimage(self, point: Coordinates) -> tuple[Poly, Poly]:
        """Returns a Mumford pair whose class is the sum of all the points that map to this one."""
        x, y = point
        u = (self._X - self.psi**2 * x) // self._two
        if 2 * y + self._h(x):
            A, rest = (a // self._two for a in (self._A, self.psi**3 * y - self._B))
            return u, rest * pow(A, -1, u) % u
        return self._of_order_2(u)  # the other points cancel in pairs

    def kernel_sum(self) -> tuple[Poly, Poly]:
        return self._of_order_2(self.psi)

    def _of_order_2(self, u: Poly) -> tuple[Poly, Poly]:
        is_binary = u.base_ring().characteristic() == 2
        u = u.gcd(self._h if is_binary else self._h**2 + 4 * self._f)
        return u, self._y_of_order_2(u)
