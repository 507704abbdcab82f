"""What the cheapest known attack on a discrete logarithm costs. docs/compute/security.md gives the
model."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hecc._runtime.jobs import Job
from hecc._runtime.pickling import PickledByFields
from hecc._runtime.primes import prime_divisors
from hecc.counting.frobenius import frobenius_polynomial
from hecc.counting.quotients import quotients, repeated_factor
from hecc.counting.record import Record, degree_of_curve
from hecc.counting.twists import fastest_group, twist
from hecc.counting.weil import hasse_weil_interval, twisted
from hecc.fields.factor import factor
from hecc.fields.field import FieldElement
from hecc.fields.subfields import degree_of_definition
from hecc.logarithms.factoring import factorise
from hecc.models.hyperelliptic.isomorphisms import isomorphisms
from hecc.models.hyperelliptic.model import Model
from hecc.models.hyperelliptic.other_models import odd_degree_models
from hecc.models.hyperelliptic.substitution import Substitution
from hecc.multiply.group import GroupElement
from hecc.multiply.insides import model_of, pair_of

LARGEST_DECOMPOSITION = 6  # dimension; above it, no one has solved the polynomial systems
_LARGEST_PAIRING_FIELD_BITS = 40_000
# A low guess. Granger, Kleinjung and Zumbrägel (2014) computed a logarithm in GF(2^4404).
_QUASI_POLYNOMIAL_BITS = 40
_GENERAL_SIEVE, _SPECIAL_TOWER_SIEVE = (64 / 9) ** (1 / 3), (32 / 9) ** (1 / 3)  # c in L(1/3, c)
_SIEVE_OFFSET_BITS = 11.5  # keeps the general sieve within 2 bits above each size of NIST SP 800-57
_LARGEST_MATRIX_BITS = 32  # of q; above, the linear algebra cannot be left out of a cost
_LARGEST_FIXED_GENUS = 16  # of a descent that a published estimate rates by q^(2 - 2/g)
_LARGEST_DESCENT_RANK = 16  # above, the genus is 2^16 - 1 or more, and rho is cheaper

Attack = tuple[float, str]


@dataclass(frozen=True, kw_only=True)
class Security(PickledByFields):
    """An estimate of how hard logarithms are in a subgroup.

    It covers the attacks that are known. It is no proof that a better attack does not exist.
    """

    _constructor = "Security"

    bits: float
    """The cheapest attack takes about 2^bits operations."""
    attack: str
    """The name of the cheapest attack."""
    unchecked: tuple[str, ...]
    """The attacks that may apply and were not looked for."""

    def __repr__(self) -> str:
        return f"{self.bits:.0f} bits, by {self.attack}. Not checked: {'; '.join(self.unchecked)}."


def rho_bits(order_bits: float, automorphisms: int) -> float:
    return (order_bits + math.log2(math.pi / (2 * automorphisms))) / 2


def _subexponential(genus: int, q_bits: float) -> Attack:
    """Takes the cost L(1/2, 1). The proven constant sqrt(2) gives 9 bits too many in genus 31 over
    GF(32)."""
    log_size = genus * q_bits * math.log(2)
    return math.sqrt(log_size * math.log(log_size)) / math.log(2), "subexponential index calculus"


def index_calculus(genus: int, p_bits: float, degree: int) -> Iterator[Attack]:
    """Yields the attacks by index calculus on a Jacobian over GF(p^degree)."""
    q_bits = p_bits * degree
    if genus >= 3 and q_bits > math.log2(4 * genus**2):  # so the curve has about q points
        yield (2 - 2 / genus) * q_bits, "index calculus with two large primes"
        if genus > 3 and q_bits <= _LARGEST_MATRIX_BITS:
            relations = q_bits - 1 + math.lgamma(genus + 1) / math.log(2)
            yield relations, "index calculus on the points of the curve"
    elif genus >= 3:
        yield _subexponential(genus, q_bits)
    for n in range(2, LARGEST_DECOMPOSITION // genus + 1):
        if degree % n == 0 and n * genus > 2:
            yield (2 - 2 / (n * genus)) * q_bits / n, "index calculus by decomposition"


def trace_zero_index_calculus(genus: int, p_bits: float, n: int) -> Iterator[Attack]:
    if 2 < (dimension := genus * (n - 1)) <= LARGEST_DECOMPOSITION:
        yield (2 - 2 / dimension) * p_bits, "index calculus by decomposition"


def _descent_genus(b: FieldElement, q: int) -> int | None:
    """Returns the genus of the descent of y^2 + xy = x^3 + ax^2 + b to GF(q).

    It follows from the rank over GF(2) of the conjugates of b (Gaudry, Hess and Smart 2002). The
    result is None if the genus is too large to matter.
    """
    basis: list[int] = []  # of the vectors (conjugate, 1), with the 1 as the lowest bit
    while len(basis) <= _LARGEST_DESCENT_RANK:
        vector, one = 2 * b.to_integer() + 1, 1
        for known in basis:
            vector, one = min(vector, vector ^ known), min(one, one ^ known)
        if not vector:
            return (1 << (len(basis) - 1)) - (one == 0)
        basis.append(vector)
        b **= q
    return None


def _weil_descent(model: Model, order: int) -> Iterator[Attack]:
    """Yields the attacks by Weil descent on an ordinary elliptic curve over a binary field."""
    cubic, degree = next(odd_degree_models(model), None), model.field.degree()
    if cubic is None or not cubic.working.short:
        return
    b = cubic.working.f[0]
    for n in (n for n in range(2, degree + 1) if degree % n == 0):
        q = 1 << (degree // n)
        genus = _descent_genus(b, q)
        # The subgroup is lost if the new Jacobian is too small, or if b lies in a field between.
        if (
            genus
            and (genus > 2 * degree or hasse_weil_interval(q, genus)[1] >= order)
            and all(b ** (q ** (n // prime)) != b for prime in prime_divisors(n))
        ):
            attacks = (
                index_calculus(genus, degree // n, 1)
                if genus <= _LARGEST_FIXED_GENUS
                else [_subexponential(genus, degree // n)]
            )
            for bits, attack in attacks:
                yield bits, f"Weil descent to genus {genus}, then {attack}"


def _order_of(automorphism: Substitution) -> int:
    power, order = automorphism, 1
    while not power.is_identity:
        power, order = power.after(automorphism), order + 1
    return order


def _automorphisms(model: Model) -> int:
    """Counts the automorphisms: negation or a rotation of x, and the Frobenius map of a smaller
    field."""
    rotations = 2
    for odd in odd_degree_models(model) if model.genus <= 3 else ():
        if odd.working.short and not odd.working.h:
            gaps = (2 * model.genus + 1 - i for i, c in enumerate(odd.working.f) if c)
            rotations = max(rotations, math.gcd(2 * math.gcd(*gaps), model.field.order() - 1))
    if repeated_factor(model) and len(found := isomorphisms(model, model)) > 2:
        rotations = max(rotations, *map(_order_of, found))
    if (model.genus, rotations, model.field.degree()) == (1, 6, 2):
        return 12  # the p-th power maps the curve to a twist, which may be isomorphic to it
    return rotations * model.field.degree() // degree_of_curve(model)


def _has_smith_kernel(model: Model) -> bool:
    """Whether the eight Weierstrass points fall into pairs that the Frobenius map permutes."""
    degrees = Counter(prime.degree() for prime, _ in factor(model.simplified[1]))
    if model.infinity == "ramified":
        degrees[1] += 1
    return all(count % 2 == 0 for degree, count in degrees.items() if degree % 2)


def _pairing(p: int, order: int) -> Iterator[Attack]:
    """Yields the attack by a pairing into the smallest field that has the roots of unity (Hitt
    2007)."""
    power = 1
    for k in range(1, int(_LARGEST_PAIRING_FIELD_BITS / math.log2(p)) + 1):
        if (power := power * p % order) == 1:
            log = k * math.log(p)
            # From degree 3 the prime is taken to be special, as in most pairing-friendly families.
            constant = _GENERAL_SIEVE if k <= 2 else _SPECIAL_TOWER_SIEVE
            exponent = constant * (log * math.log(max(log, 1)) ** 2) ** (1 / 3)
            sieve = exponent / math.log(2) - _SIEVE_OFFSET_BITS
            bits = min(sieve, _QUASI_POLYNOMIAL_BITS) if p <= k else sieve
            yield max(bits, math.log2(1 + log)), f"a pairing, with embedding degree {k} over GF(p)"
            return


def _in_factors(factors: Sequence[Model], order: int) -> Iterator[Attack]:
    """Yields the attacks on each quotient curve that is large enough to hold the subgroup."""
    for part in factors:
        p, degree = part.field.characteristic(), part.field.degree()
        if hasse_weil_interval(part.field.order(), part.genus)[1] >= order:
            yield _rho(part, order)
            yield from index_calculus(part.genus, math.log2(p), degree)
            yield from _weil_descent(part, order) if p == 2 else ()


def _rho(model: Model, order: int) -> Attack:
    count = _automorphisms(model)
    name = f"Pollard's rho with {count} automorphisms" if count > 2 else "Pollard's rho"
    return max(rho_bits(math.log2(order), count), 0), name


def _unchecked(model: Model, *, splits: bool) -> tuple[str, ...]:
    cases = {
        "endomorphisms other than automorphisms": True,
        "a Jacobian that splits": model.genus > 1 and not splits,
        "isogenies of odd degree to plane quartics": model.genus == 3,
        "covers and Weil descent": model.field.degree() > 1,
        "the special number field sieve, at embedding degree 1 or 2": True,
        "side channels and quantum computers": True,
    }
    return tuple(name for name, applies in cases.items() if applies)


def estimate(generator: GroupElement, order: int) -> Security:
    """Returns the security of the multiples of an element of that prime order."""
    model = model_of(generator)
    p, g = model.field.characteristic(), model.genus
    # An attack works in the least field that holds the subgroup.
    n = degree_of_definition([model.f, model.h, *pair_of(generator)])
    factors = quotients(model)
    splits = bool(factors or repeated_factor(model))
    attacks = [_rho(model, order), *_pairing(p, order), *_in_factors(factors, order)]
    attacks += index_calculus(g, math.log2(p), n)
    for prime in prime_divisors(n // degree_of_curve(model)):
        # The curve is defined over the subfield of this index, so the subgroup has trace zero.
        attacks += trace_zero_index_calculus(g, n // prime * math.log2(p), prime)
    if g == 1 and p == 2:
        attacks += _weil_descent(model, order)
    if g == 3 and p > 3 and _has_smith_kernel(model):
        attacks.append((n * math.log2(p), "index calculus after Smith's isogeny"))
    if order == p:
        attacks.append((0, "the attack on anomalous curves"))
    bits, attack = min(attacks, key=lambda attack: attack[0])
    if splits:
        attack += ", on a Jacobian that splits" + " over an extension" * (len(factors) < 2)
    unchecked = _unchecked(model, splits=splits)
    return Security(bits=round(float(bits), 1), attack=attack, unchecked=unchecked)


def estimate_for_twist(record: Record, job: Job) -> Security:
    """Returns the security of the largest subgroup of prime order on the quadratic twist."""
    order = sum(twisted(frobenius_polynomial(record, job)))
    if order == 1:
        raise ValueError("the group of the twist has only one element")
    prime, exponent = max(factorise(order, job).items())
    group, rng = fastest_group(twist(record.model)), random.Random(0)
    element = group.zero()
    while not element:
        element = order // prime**exponent * group.random_element(rng)
    while multiple := prime * element:
        element = multiple
    return estimate(element, prime)
