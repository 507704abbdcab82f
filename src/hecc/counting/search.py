"""The last two coefficients of the Frobenius polynomial, by searching the Hasse-Weil interval.

With a1 to a(g-2) known, the order N of the Jacobian and N' of its twist give the rest:
    N  = K  + a(g-1) (q + 1) + ag,     (-1)^g N' = K' - a(g-1) (q + 1) + ag.
Orders of elements narrow both down to arithmetic progressions, until one polynomial is left.
"""

import math
from collections.abc import Iterator, Sequence

from hecc._runtime.jobs import Job, current_job
from hecc._runtime.stopping import stop_if_asked
from hecc.counting import weil
from hecc.counting.candidates import Witnesses
from hecc.fields.factor import factor
from hecc.logarithms.elements import element_order
from hecc.logarithms.steps import seconds_to_solve, solve
from hecc.models.hyperelliptic.model import Model
from hecc.models.hyperelliptic.other_models import odd_degree_models
from hecc.multiply.group import Group, GroupElement

_ROUNDS = 16
_TRIED_ONE_BY_ONE = 64
_MAX_CANDIDATES = 2**14
_POWER_TASK = "the test for a power of an elliptic curve"


def _size(progression: range) -> int:
    return max((progression.stop - progression.start - 1) // progression.step + 1, 0)


def _meet(progression: range, residue: int, modulus: int) -> range:
    """The members in one residue class."""
    start, step = progression.start, progression.step
    shared = math.gcd(step, modulus)
    if (residue - start) % shared:
        return range(0)
    skip = (
        (residue - start)
        // shared
        * pow(step // shared, -1, modulus // shared)
        % (modulus // shared)
    )
    return range(start + skip * step, progression.stop, step * modulus // shared)


def _radius(q: int, g: int) -> int:
    """Returns how far the order can be from its centre, by the bounds on one power sum and on
    ag."""
    last = math.isqrt(math.comb(2 * g, g) ** 2 * q**g) + 1
    if g == 1:
        return last
    return last + (math.isqrt(4 * g * g * q ** (g - 1)) // (g - 1) + 2) * (q + 1)


def _two_torsion(model: Model) -> tuple[int, int]:
    """Returns (residue, modulus) for the order and for that of the twist, from how f factors."""
    if model.field.characteristic() == 2:
        return 0, 1
    degrees = [prime.degree() for prime, _ in factor(model.simplified[1])]
    if model.infinity == "ramified":
        degrees.append(1)
    # Modulo 2, P(T) (T + 1)^2 is the product of the T^d + 1.
    twos = sum(d & -d for d in degrees) - 2
    return (0, 2) if twos else (1, 2)


def seconds_to_search(model: Model, modulus: int = 1) -> float:
    """Estimates the time of a search, if the polynomial is known modulo that number."""
    fastest = next(odd_degree_models(model), model)
    width = 2 * _radius(model.field.order(), model.genus) // modulus
    if model.field.characteristic() != 2:
        width //= 2  # the parity of the order is known
    return 0.004 * model.genus**2 + seconds_to_solve(fastest, width)


class _Search:
    def __init__(
        self,
        model: Model,
        sums: Sequence[int],
        order: int | None,
        job: Job,
        modulo_q: Sequence[int] = (),
    ) -> None:
        self.witnesses, self.job, self.modulo_q = Witnesses(model, job), job, modulo_q
        self.q, self.g = q, g = model.field.order(), model.genus
        self.known = weil.leading_coefficients(sums) if g > 1 else []
        central = [*weil.leading_coefficients([*sums, 0][: g - 1]), 0]
        radius, parity = _radius(q, g), _two_torsion(model)
        P = weil.completed(central, q)

        def possible(centre: int, sign: int) -> range:
            low, high = weil.euler_interval(q, g, [s * sign**k for k, s in enumerate(sums, 1)])
            return _meet(range(max(centre - radius, low), min(centre + radius, high) + 1), *parity)

        self.orders, self.twist_orders = possible(sum(P), 1), possible(sum(weil.twisted(P)), -1)
        if modulo_q:
            self.orders = _meet(self.orders, sum(modulo_q), q)
            self.twist_orders = _meet(self.twist_orders, sum(weil.twisted(modulo_q)), q)
        if order:
            self.orders = range(order, order + 1)

    def narrow(self, group: Group[GroupElement], orders: range) -> range:
        if _size(orders) == 1:
            return orders
        D = group.random_element(self.witnesses.rng)
        if not orders.step * D:
            return orders
        k = solve(orders.step * D, -orders.start * D, 0, _size(orders) - 1, self.job)
        if k is None:
            raise RuntimeError("no order lies in the Hasse-Weil interval: please report this bug")
        return _meet(orders, 0, element_order(D, orders.start + k * orders.step, self.job))

    def partners(self, order: int) -> range:
        """The orders of the twist that can go with one of the Jacobian."""
        q, g = self.q, self.g
        if g == 1:
            return _meet(self.twist_orders, 2 * (q + 1) - order, self.twist_orders.stop)
        P = weil.completed([*self.known, 0, 0], q)
        P[g] = order - sum(P)
        centre, spare = sum(weil.twisted(P)), 2 * (math.isqrt(math.comb(2 * g, g) ** 2 * q**g) + 1)
        # N' is within twice |ag| of its value for ag = 0.
        likely = centre + 2 * (-1) ** (g - 1) * P[g]
        nearby = _meet(self.twist_orders, centre, 2 * (q + 1))
        skip = max(likely - spare - nearby.start, 0) // nearby.step
        return range(
            nearby.start + skip * nearby.step, min(nearby.stop, likely + spare + 1), nearby.step
        )

    def polynomial(self, order: int, twist_order: int) -> list[int]:
        q, g = self.q, self.g
        if g == 1:
            return [q, order - q - 1, 1]
        P = weil.completed([*self.known, 0, 0], q)
        plus, minus = order - sum(P), (-1) ** g * (twist_order - sum(weil.twisted(P)))
        return weil.completed([*self.known, (plus - minus) // (2 * q + 2), (plus + minus) // 2], q)

    def candidates(self) -> list[list[int]] | None:
        """Returns the polynomials that are left, or None if there are too many to list."""
        found: list[list[int]] = []
        if _size(self.orders) > _MAX_CANDIDATES:
            return None
        for order in self.orders:
            stop_if_asked("listing the candidates for the Frobenius polynomial")
            partners = self.partners(order)
            if len(found) + _size(partners) > _MAX_CANDIDATES:
                return None
            found += (self.polynomial(order, other) for other in partners)
        if self.modulo_q:
            found = [P for P in found if [c % self.q for c in P] == self.modulo_q]
        return [P for P in found if weil.meets_weil_bounds(P, self.q)]

    def repeated_roots(self) -> Iterator[list[int]]:
        """In genus 2 and 3, the real roots of each candidate that has a repeated factor."""
        bound = math.isqrt(4 * self.q)
        check_pace = self.job.pace(_POWER_TASK, 2 * bound)
        for r in range(-bound, bound + 1):
            if r % 1024 == 0:
                check_pace(r + bound)
            roots = [r, r, *(-a1 - 2 * r for a1 in self.known[1:])]
            if (
                math.prod(self.q + 1 - root for root in roots) in self.orders
                and math.prod(self.q + 1 + root for root in roots) in self.twist_orders
            ):
                yield roots

    def as_elliptic_power(self) -> list[int] | None:
        """With a repeated elliptic factor, no order of an element tells P from its neighbours."""
        if self.g in (2, 3) and self.witnesses.model.field.degree() == 1:
            for roots in sorted(self.repeated_roots(), key=lambda roots: len(set(roots))):
                if self.witnesses.is_relation(weil.from_real_roots(list(set(roots)), self.q)):
                    return weil.from_real_roots(roots, self.q)
        return None

    def run(self) -> list[int] | None:
        witnesses = self.witnesses
        for attempt in range(_ROUNDS):
            self.orders = self.narrow(witnesses.group, self.orders)
            if _size(self.orders) == 1:
                self.twist_orders = self.partners(self.orders.start)
                if _size(self.twist_orders) <= _TRIED_ONE_BY_ONE:
                    break
            if _size(self.orders) == 1 or attempt >= 2:
                self.twist_orders = self.narrow(witnesses.twist, self.twist_orders)
        candidates = self.candidates() or []
        # A repeated factor leaves thousands of candidates, and all of them would survive.
        crowded = len(candidates) > _TRIED_ONE_BY_ONE
        if crowded and (P := self.as_elliptic_power()):
            return P
        if len(left := witnesses.survivors(candidates)) == 1:
            return left[0]
        return None if crowded else self.as_elliptic_power()


def search(
    model: Model, sums: Sequence[int], order: int | None, job: Job, modulo_q: Sequence[int] = ()
) -> list[int] | None:
    """Returns the polynomial from the first g - 2 power sums, and any known order and residues.

    The result is None if the group's structure leaves the polynomial open.
    """
    return _Search(model, sums, order, job, modulo_q).run()


def polynomials_with_order(model: Model, order: int) -> list[list[int]]:
    """In genus 1 and 2, the few that meet Weil's bounds and have that value at 1."""
    return _Search(model, [], order, current_job()).candidates() or []
