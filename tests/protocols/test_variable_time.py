"""In a group of 64 bits of security or more, a secret is used in constant time or not at all."""

import itertools
import pickle

import pytest
import sympy

from hecc import GF, HyperellipticCurve, Poly, SigningKey, Subgroup, VerifyingKey, named_curve
from hecc.catalog.named import entries
from hecc.multiply.secrets import Secrets
from support.subgroups import signature_with

pytestmark = pytest.mark.filterwarnings("ignore:.*bits of security")


def on_even_degree():
    """genus2-256, with x replaced by 1/x."""
    S = named_curve("genus2-256")
    f, F = S.group.curve().hyperelliptic_polynomials()[0], S.group.base_ring()
    shifts = (f(Poly([a, 1], F)) for a in range(99))
    J = HyperellipticCurve([0, *next(g for g in shifts if g[0]).list()[::-1]], field=F).jacobian()
    return Subgroup(J.random_element(), S.order())


def in_genus_9():
    """Modulo 19 this p generates the units, so y^2 = x^19 + 1 has a Jacobian of order p^9 + 1."""
    primes = (p for p in itertools.count(2**90 // 38 * 38 + 21, 38) if sympy.isprime(p))
    p = next(p for p in primes if sympy.isprime((p**6 - p**3 + 1) // 19))
    J = HyperellipticCurve("x^19 + 1", field=GF(p)).jacobian()
    return Subgroup(19 * (p**3 + 1) * J.random_element(), (p**6 - p**3 + 1) // 19)


OTHERS = {"even degree": on_even_degree, "genus 9": in_genus_9}


@pytest.fixture
def leaks(monkeypatch):
    """The multiplications of a secret in variable time."""
    calls, honest = [], Secrets.multiply_leaking
    monkeypatch.setattr(Secrets, "multiply_leaking", lambda *a: calls.append(a) or honest(*a))
    return calls


def use(key):
    key.verifying_key.verify(key.sign(b"m"), b"m")
    return key.exchange(VerifyingKey(3 * key.subgroup.generator(), key.subgroup))


@pytest.mark.parametrize("name", [*entries(), *OTHERS])
def test_no_strong_group_leaks_by_default(name, leaks):
    S = OTHERS[name]() if name in OTHERS else named_curve(name)
    willing = SigningKey.generate(S, variable_time=True)
    shared = use(willing)
    assert bool(leaks) != willing.constant_time == (name != "genus 9")
    assert use(pickle.loads(pickle.dumps(willing))) == shared
    leaks.clear()

    stored = SigningKey.from_bytes(willing.to_bytes(), S)
    assert (stored, hash(stored)) == (willing, hash(willing))
    assert (stored.to_bytes(), stored.constant_time) == (willing.to_bytes(), willing.constant_time)
    if stored.constant_time:
        assert use(stored) == shared
        assert use(SigningKey.generate(S)) != shared
        return
    for call in (
        lambda: SigningKey.generate(S),
        lambda: SigningKey.from_secret(5, S),
        lambda: stored.verifying_key,
        lambda: stored.sign(b"m"),
        lambda: stored.exchange(willing.verifying_key),
        lambda: pickle.loads(pickle.dumps(stored)).sign(b"m"),
    ):
        with pytest.raises(ValueError, match=r"no constant-time code.*variable_time=True"):
            call()
    with pytest.raises(ValueError, match="no constant-time code"):
        S.mul_secret(5)
    assert repr(stored).startswith("<SigningKey for")
    assert not leaks


def test_exceptional_operands_do_not_leak_either(leaks):
    """The generator has weight 1, so no usual formula can give 1 times it."""
    S = named_curve("K5-w1")
    G = S.generator()
    for d in (1, 2, S.order() - 1):
        assert SigningKey.from_secret(d, S).verifying_key.element == d * G
    key = SigningKey.from_secret(1, S)
    scheme = key._scheme
    assert signature_with(scheme.secrets, key._secret, 1, 7) is None
    r, _ = scheme.sign(key._secret, [(1 << scheme.secrets.spare_bits).to_bytes(scheme.length)], 7)
    assert r == int(G.u[0]) % S.order()
    with pytest.raises(ValueError, match="low weight"):
        key.exchange(key.verifying_key)
    assert not leaks
    shared = SigningKey.from_secret(1, S, variable_time=True).exchange(key.verifying_key)
    assert int.from_bytes(shared[: len(shared) // 2]) == int(G.u[0])


def test_a_small_field_is_not_called_constant_time(rng):
    J = HyperellipticCurve("x^5 + 3x + 1", field=GF(100003)).jacobian()
    prime = max(sympy.primefactors(J.order()))
    S = Subgroup(J.order() // prime * J.random_element(rng), prime)
    assert not SigningKey.generate(S).constant_time


def test_only_true_is_consent():
    with pytest.raises(TypeError, match="True or False"):
        SigningKey.generate("B-233", variable_time="no")
