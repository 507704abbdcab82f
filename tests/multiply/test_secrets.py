"""Multiplication by secrets, through each loop and each safeguard."""

from functools import partial
from itertools import count, product

import pytest

from hecc import GF, SigningKey, Strategy, VerifyingKey, formulas, named_curve
from hecc.catalog.subgroup import keeper_of
from hecc.multiply.secrets import Secrets
from support.subgroups import own_suite, random_subgroup, subfield_subgroup, with_rotation

pytestmark = pytest.mark.filterwarnings("ignore:.*bits of security")

TINY = {
    "genus 1": lambda: random_subgroup(GF(251), 3, 200),
    "genus 1, binary": lambda: random_subgroup(GF(2, 9), 3, 200, h=[0, 1]),
    "genus 1, supersingular": lambda: random_subgroup(GF(2, 11), 3, 390, h=[1]),
    "genus 1, GF(3^6)": lambda: random_subgroup(GF(3, 6), 3, 200),
    "genus 1, quartic": lambda: random_subgroup(GF(1009), 4, 400),
    "genus 1, frobenius": lambda: subfield_subgroup(59, 3),
    "genus 2": lambda: random_subgroup(GF(401), 5, 200, seed=3),
    "genus 2, binary": lambda: random_subgroup(GF(2, 9), 5, 200, h=[1, 1, 1], seed=1),
    "genus 2, sextic": lambda: random_subgroup(GF(503), 6, 200, seed=2),
}


def slowly(k, D):
    return D.mul(k, method="binary", coordinates="cantor")


@pytest.fixture
def no_leak(monkeypatch):
    monkeypatch.setattr(Secrets, "multiply_leaking", None)


@pytest.mark.parametrize("make", TINY.values(), ids=TINY)
def test_every_scalar_of_a_tiny_group(make):
    """A loop may give up here, but it must never give a wrong product."""
    S = make()
    secrets, G, order = keeper_of(S).secrets, S.generator(), S.order()
    methods = {s.method for s in S.group.strategies()} & {"ladder", "endomorphism", "frobenius"}
    strategies = [Strategy(method=m) for m in methods] + [Strategy(method="fixed-window", window=2)]
    strategies.append(Strategy(coordinates="derived-affine", window=3))
    kernels = [(secrets.kernel(s), G._divisor) for s in strategies] + [(secrets.comb, None)]
    scalars = range(1, order) if order < 1500 else [*range(1, 300), *range(order - 300, order)]
    successes = [0] * len(kernels)
    for k in scalars:
        expected, secret = slowly(k, G), secrets.reduced(k)
        for i, (kernel, base) in enumerate(kernels):
            got = kernel.multiply(secret, base)
            assert got in (None, expected._divisor), (k, kernel.plan)
            successes[i] += got is not None
        assert S.mul_secret(k) == expected == S.mul_secret(k - order, G)
    assert min(successes) > len(scalars) // 5


def of_even_degree(degree, lead, has_root):
    """The lead -1 is not a square. With a root, the work is done on a model of odd degree."""
    found = (random_subgroup(GF(2**20 + 7), degree, 2**30, lead=lead, seed=i) for i in count())
    return next(S for S in found if bool(S.group._model.f.roots()) == has_root)


LARGE = {
    **{
        name: lambda name=name: named_curve(name)
        for name in [
            "P-192",
            "secp256k1",
            "B-163",
            "K-163",
            "edwards25519",
            "FourQ",
            "Gaudry-Schost",
            "K6-w1",
            "genus3-128",
            "trace-zero-g1n5-128",
            "trace-zero-g2n3-128",
        ]
    },
    "x^5 + b of even degree": lambda: with_rotation(40, 2, moved=True),
    "x^7 + b of even degree": lambda: with_rotation(30, 3, moved=True),
    "GF(p^3)": lambda: subfield_subgroup(2**24 - 3, 3),
    "inert quartic": lambda: random_subgroup(GF(2**31 - 1), 4, 2**25, lead=-1),
    **{
        f"degree {degree}, lead {lead}, root {root}": partial(of_even_degree, degree, lead, root)
        for degree, lead, root in product((6, 8), (1, -1), (False, True))
    },
    "GF(5^9), genus 2": lambda: random_subgroup(GF(5, 9), 5, 2**30),
}


@pytest.mark.parametrize("make", LARGE.values(), ids=LARGE)
def test_scalars_near_zero_and_near_the_order(make, rng, no_leak):
    S = make()
    G, order = S.generator(), S.order()
    D = slowly(rng.randrange(1, order), G)
    for base in (None, G, D):
        multiple = S.group.zero()
        for k in range(70):
            assert S.mul_secret(k, base) == multiple == -S.mul_secret(order - k, base)
            multiple += base or G
        for k in (order // 4, order // 2, -rng.getrandbits(700), rng.randrange(order)):
            assert S.mul_secret(k, base) == slowly(k, base or G)
    key = SigningKey.from_secret(k, S)
    u = slowly(k, D)._pair()[0]
    expected = [-u[0]] if u.degree() == 1 else u.list()[: S.group._model.genus]
    width = len(shared := key.exchange(VerifyingKey(D, S))) // len(expected)
    assert shared == b"".join(int(c).to_bytes(width) for c in expected)
    key.verifying_key.verify(key.sign(b"m"), b"m")


@pytest.mark.parametrize("name", ["genus2-128", "genus3-128", "K6-w1", "B-163", "Curve25519"])
def test_the_small_scalars_take_the_first_try(name, monkeypatch):
    """A second try would show that the scalar is 0 or 1, as a vote may be."""
    S, tries = named_curve(name), []
    secrets = keeper_of(S).secrets
    for kernel in (secrets.comb, secrets.kernel()):
        honest = kernel.multiply
        monkeypatch.setattr(
            kernel, "multiply", lambda *a, f=honest: tries.append(f(*a)) or tries[-1]
        )
    for k in range(-3, 4):
        assert S.mul_secret(k) == S.mul_secret(k, S.generator()) == k * S.generator()
    assert len(tries) == 14
    assert all(tries)


@pytest.mark.parametrize("name", ["genus3-256", "trace-zero-g1n3-128", "BN254"])
def test_a_secret_is_split_where_a_public_scalar_is(name):
    S = named_curve(name)
    assert S.explain(constant_time=True).method == S.explain().method
    assert S.explain().method in ("endomorphism", "frobenius")


@pytest.mark.parametrize(
    ("name", "system", "operations", "safeguard"),
    [
        ("P-192", "genus1-affine", "double add", "screened mask"),
        ("P-192", "genus1-projective", "double mixed-add", "screened mask"),
        ("edwards25519", "edwards-extended", "double add", "screened mask"),
        ("B-163", "genus1-binary-affine", "double add", "screened mask"),
        ("trace-zero-g1n3-128", "genus1-jacobian", "double add mixed-add", "screened mask"),
        ("genus2-128", "genus2-affine", "double add", "screened mask"),
        ("Curve25519", "montgomery-xz", "ladder", "random base"),
    ],
)
def test_a_users_suite(name, system, operations, safeguard, rng, no_leak):
    S, suite = named_curve(name), own_suite(system, *operations.split())
    plan, G = S.explain(constant_time=True, coordinates=suite), S.generator()
    assert (plan.coordinates, plan.safeguard) == (suite, safeguard)
    for k in (0, 1, 2, -1, -2, rng.randrange(S.order())):
        assert S.mul_secret(k, coordinates=suite) == slowly(k, G)
    own, other = (SigningKey.generate(S) for _ in range(2))
    assert own.exchange(other.verifying_key, coordinates=suite) == other.exchange(own.verifying_key)


def test_a_peer_cannot_choose_an_addend_on_which_a_users_formula_fails(rng):
    S = named_curve("P-192")
    x0, y0 = S.group.lift_x(0).xy()

    @formulas.formula(genus=1, coordinates="affine", operation="add")
    def add(P, Q, curve):  # it fails wherever the second operand has x = 0
        (x1, y1), (x2, y2) = P, Q
        slope = (y2 - y1) * x2 / ((x2 - x1) * x2)
        x3 = slope**2 - x1 - x2
        return x3, slope * (x1 - x3) - y1

    double = next(f for f in formulas.catalog() if f.name == "genus1-affine-double")
    secrets = keeper_of(S).secrets
    kernel = secrets.kernel(Strategy(coordinates=formulas.Suite([double, add])))
    for digit in (1, 3, -7):
        Q, k = pow(digit, -1, S.order()) * S.group(x0, y0), rng.randrange(S.order())
        assert kernel.multiply(secrets.reduced(k), Q._divisor) == (k * Q)._divisor


def test_refusals():
    S, secret = named_curve("Curve25519"), 987654321
    for arguments, error, message in [
        ((1.5,), TypeError, "k must be an integer"),
        ((secret << 2**20,), ValueError, "at most 2.20 bits"),
        ((secret, secret), TypeError, "D must be a point"),
        ((secret, S.group(0, 0)), ValueError, "must be in the subgroup"),
        ((secret, named_curve("P-192").generator()), ValueError, "same group"),
        ((secret, None, Strategy(method="wnaf")), ValueError, "cannot run in constant time"),
    ]:
        with pytest.raises(error, match=message) as caught:
            S.mul_secret(*arguments)
        assert str(secret) not in str(caught.value)
    assert not S.mul_secret(secret, S.group.zero())


def test_an_exchange_by_a_ladder_after_a_detour(rng, no_leak):
    """The way back from the Montgomery form to a quartic needs y as well as x."""
    found = (random_subgroup(GF(2**40 - 87), 4, 2**30, seed=i) for i in count())
    S = next(S for S in found if S.explain(constant_time=True).method == "ladder")
    k, D = rng.randrange(1, S.order()), 5 * S.generator()
    shared = SigningKey.from_secret(k, S).exchange(VerifyingKey(D, S))
    assert shared == int(-slowly(k, D)._pair()[0][0]).to_bytes(len(shared))
