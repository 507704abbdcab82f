"""Random groups to measure. Nothing about them is special, in any genus."""

import random

import gmpy2

from hecc.curves.hyperelliptic import HyperellipticCurve
from hecc.curves.jacobian import Jacobian
from hecc.fields.factor import random_poly
from hecc.fields.field import GF


def random_prime(bits: int, rng: random.Random, genus: int = 1) -> int:
    """A uniform odd prime p such that p^genus has exactly `bits` bits."""
    low, high = (int(gmpy2.iroot(2**n - 1, genus)[0]) for n in (bits - 1, bits))
    while True:
        p = rng.randint(low + 1, high)
        if p > 2 and gmpy2.is_bpsw_prp(p):
            return p


def random_jacobian(field: GF, genus: int, rng: random.Random) -> Jacobian:
    """y^2 = f with f monic and every other coefficient uniform. In genus 1, an elliptic curve."""
    while True:
        f = random_poly(field, 2 * genus + 1, rng, monic=True)
        if f.gcd(f.derivative()) == 1:
            return HyperellipticCurve(f).jacobian()
