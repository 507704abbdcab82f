import gc
import hashlib
import hmac
import itertools
import pickle
import subprocess
import sys
import warnings

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from hecc import (
    GF,
    EllipticCurve,
    HyperellipticCurve,
    InvalidSignature,
    SigningKey,
    Strategy,
    Subgroup,
    VerifyingKey,
    generate,
    named_curve,
    reference,
)
from hecc._runtime.native import ffi
from hecc.fields.factor import factor
from hecc.logarithms.factoring import factorise
from hecc.multiply import secret_kernel
from hecc.protocols.hashing import hash_for, nonce_candidates
from hecc.protocols.scheme import scheme_for
from support import vectors
from support.cli import hecc
from support.curves import integers, oracle_field, random_jacobian
from support.subgroups import signature_with

pytestmark = pytest.mark.filterwarnings("ignore:.*bits of security")


def largest_subgroup(G, rng):
    l = max(factorise(G.order()))
    return Subgroup(
        next(filter(None, (G.random_element(rng) * (G.order() // l) for _ in range(99)))), l
    )


def general_model(genus, p):
    """Not monic, with h and an x^2g term, so that the working model is another."""
    return lambda rng: largest_subgroup(random_jacobian(p, genus, rng), rng)


SUBGROUPS = {
    **{
        name: lambda rng, name=name: named_curve(name)
        for name in (
            "P-192",
            "K-163",
            "K1-w1",
            "K2",
            "K6",
            "K6-w1",
            "genus3-192",
            "trace-zero-g1n3-128",
        )
    },
    "general elliptic": general_model(1, 2**61 - 1),
    "general genus 2": general_model(2, 2**21 - 9),
    "general genus 3": general_model(3, 4093),
    "genus 4": general_model(4, 31),
    "binary genus 2": general_model(2, GF(2, 13)),
    "split": lambda rng: largest_subgroup(
        HyperellipticCurve("x^6 + x + 3", field=GF(10007)).jacobian(), rng
    ),
}


@pytest.mark.parametrize("make", SUBGROUPS.values(), ids=SUBGROUPS)
def test_the_scheme_as_it_is_defined(make, rng):
    S = make(rng)
    G, l, model, q = S.generator(), S.order(), S.group._model, S.group.base_ring().order()

    def times(k):
        """The coefficients of u, by the reference wherever that applies and is quick."""
        if model.infinity != "ramified" or (model.field.degree() > 1 and q > 2**20):
            return integers(G.mul(k, method="binary", coordinates="cantor")._pair()[0])
        R = reference.Jacobian(oracle_field(model.field), integers(model.f), integers(model.h))
        return R.mul(k, tuple(map(integers, G._pair())))[0]

    def digits(u):
        return [oracle_field(model.field).neg(u[0])] if model.genus == 1 else u[:-1]

    d, e, message = rng.randrange(1, l), rng.randrange(1, l), rng.randbytes(20)
    key, other = (SigningKey.from_secret(k, S, variable_time=True) for k in (d, e))
    assert key.verifying_key.element == d * G
    signature = key.sign(message)
    assert signature == key.sign(hashlib.sha256(message).digest(), prehashed=True)
    key.verifying_key.verify(signature, message)

    length = (l.bit_length() + 7) // 8
    r, s = int.from_bytes(signature[:length]), int.from_bytes(signature[length:])
    z = int.from_bytes(hashlib.sha256(message).digest()) >> 256 - l.bit_length()
    assert (
        r == sum(c * q**i for i, c in enumerate(digits(times((z + r * d) * pow(s, -1, l) % l)))) % l
    )

    u = times(d * e % l)
    shared = digits(u) if model.genus == 1 else [*u, 0, 0, 0][: model.genus]
    expected = b"".join(c.to_bytes(((q - 1).bit_length() + 7) // 8) for c in shared)
    assert key.exchange(other.verifying_key) == other.exchange(key.verifying_key) == expected


@pytest.mark.parametrize(
    ("p", "coefficients"), [(23, [1, 1]), (101, [-3, 9]), (211, [0, 2]), (263, [2, 3])]
)
def test_every_secret_on_tiny_elliptic_curves(p, coefficients, rng):
    """The complete formulae meet equal, opposite and zero operands here, and never fail."""
    S = largest_subgroup(EllipticCurve(GF(p), coefficients), rng)
    scheme, G = scheme_for(S), S.generator()
    assert scheme.secrets.are_kept == (S.order() > 64)
    for d in range(1, S.order()):
        key = SigningKey.from_secret(d, S)
        assert key.verifying_key.element == d * G
        assert key.exchange(VerifyingKey(3 * G, S)) == int((3 * d * G).x).to_bytes(1 + (p > 256))
        if scheme.secrets.are_kept:
            assert scheme.secrets.comb.multiply(key._secret, None)
            assert scheme.secrets.kernel().multiply(key._secret, (3 * G)._divisor)


@pytest.mark.parametrize("name", ["P-256", "secp256k1", "P-521", "brainpoolP384r1"])
def test_edge_secrets_in_genus_1(name):
    S = named_curve(name)
    G, l = S.generator(), S.order()
    for d in [
        *range(1, 70),
        *range(l - 70, l),
        l // 2,
        l // 2 + 1,
        *(2**i for i in range(5, 255, 25)),
    ]:
        key = SigningKey.from_secret(d, S)
        assert key._scheme.secrets.comb.multiply(key._secret, None)
        assert key.verifying_key.element == d * G
        assert int.from_bytes(key.exchange(VerifyingKey(G, S))) == int((d * G).x)


def test_failed_formulae_in_small_fields_still_give_the_answer(rng):
    S = generate(genus=3, bits=36, seed=1)
    scheme, G, flags, signing_flags = scheme_for(S), S.generator(), set(), set()
    secrets, scalars = scheme.secrets, range(S.order() // 3, S.order(), 123457)
    failing = (d for d in scalars if not signature_with(secrets, secrets.reduced(d), d, 7))
    for d in (next(failing), *rng.sample(scalars, 600)):
        key = SigningKey.from_secret(d, S)
        assert key.verifying_key.element == d * G
        assert key.exchange(VerifyingKey(G, S)) == b"".join(
            int((d * G).u[i]).to_bytes(2) for i in range(3)
        )
        flags.add(scheme.secrets.kernel().multiply(key._secret, G._divisor) is None)
        r, s = scheme.sign(
            key._secret, [(d << scheme.secrets.spare_bits).to_bytes(scheme.length)], 7
        )
        assert r == scheme.number_of(d * G)
        assert s * d % S.order() == (7 + r * d) % S.order()
        signing_flags.add(signature_with(secrets, key._secret, d, 7) is None)
    assert flags == signing_flags == {True, False}


@pytest.mark.parametrize("cofactor_bits", [2, 63, 200])
@pytest.mark.parametrize("order_bits", [9, 63, 64, 65, 66, 128, 129, 192])
def test_r_for_orders_and_fields_of_unlike_sizes(order_bits, cofactor_bits, rng):
    """y^2 = x^3 + x has p + 1 points where p = 3 mod 4."""
    l = sympy.prevprime(2**order_bits)
    multiples = itertools.count(l * 2**cofactor_bits - 1, 4 * l)
    p = next(filter(sympy.isprime, multiples))
    E = EllipticCurve(GF(p), [1, 0])
    G = next(filter(None, ((p + 1) // l * E.random_element(rng) for _ in range(99))))
    scheme = scheme_for(Subgroup(G, l))
    for _ in range(20):
        d, k, z = (rng.randrange(1, l) for _ in range(3))
        key = scheme.secrets.reduced(d)
        r = int((k * G).x) % l
        assert signature_with(scheme.secrets, key, k, z) == (r, (z + r * d) * pow(k, -1, l) % l)


@pytest.mark.parametrize("name", ["K6", "K6-w1", "genus3-192"])
def test_a_peer_cannot_steer_the_flag(name, rng):
    """Each Q has a multiple of weight 1 that an unmasked multiplication would pass through."""
    S = named_curve(name)
    J, l = S.group, S.order()
    lifts = (J.curve().lift_x(x, all=True) for x in itertools.count(1))
    P = J(next(filter(None, lifts))[0])
    d, unsplit = rng.randrange(1, l) | 1, Strategy(method="fixed-window", window=5)
    key = SigningKey.from_secret(d, S)
    leading = [
        (d >> shift | 1) << twos for shift in range(5, l.bit_length(), 5) for twos in (0, 1, 5)
    ]
    for m in [1, 2, 3, 31, *leading]:
        Q = pow(m, -1, l) * P
        assert (m * Q).weight() == 1
        assert key._scheme.secrets.kernel(unsplit).multiply(key._secret, Q._divisor)
        width = len(shared := key.exchange(VerifyingKey(Q, S))) // J.curve().genus()
        assert int.from_bytes(shared[:width]) == int((d * Q).u[0])


def nonces_by_hmac(chosen, seed, length):
    """The first two candidates of section 3.2 of RFC 6979, by the standard library."""
    key, value, found = bytes(chosen.size), b"\1" * chosen.size, []
    for addition in (b"\0" + seed, b"\1" + seed, b"\0"):
        key = hmac.digest(key, value + addition, chosen.new)
        value, candidate = hmac.digest(key, value, chosen.new), b""
        while addition != b"\0" + seed and len(candidate) < length:
            value = hmac.digest(key, value, chosen.new)
            candidate += value
        found.append(candidate)
    return found[1:]


@pytest.mark.parametrize(
    "hash", [*sorted(hashlib.algorithms_guaranteed), "SHA-512/256", hashlib.sha3_256]
)
def test_any_hash(hash):
    key = SigningKey.from_secret(5, "P-384")
    signature = key.sign(b"m", hash)
    key.verifying_key.verify(signature, b"m", hash)
    if "shake" not in str(hash):
        chosen = hash_for(hash)
        candidates = nonce_candidates(chosen, b"seed", 70)
        assert [next(candidates) for _ in "ab"] == nonces_by_hmac(chosen, b"seed", 70)
    if hash != "sha256":
        with pytest.raises(InvalidSignature):
            key.verifying_key.verify(signature, b"m")


@pytest.mark.parametrize("name", ["P-192", "K6"])
def test_bad_signatures(name):
    key, l = SigningKey.from_secret(5, name), named_curve(name).order()
    good = key.sign(b"m")
    length = len(good) // 2
    r, s = good[:length], good[length:]
    wrong = [good[:-1], good + b"\0", b"", None, good.hex(), 5, s + r, key.sign(b"n")]
    wrong += [
        part
        for n in (0, l, 256**length - 1)
        for part in (n.to_bytes(length) + s, r + n.to_bytes(length))
    ]
    if name == "K6":
        wrong += [
            r + (int.from_bytes(s) + l).to_bytes(length),
            (int.from_bytes(r) + l).to_bytes(length) + s,
        ]
    for signature in wrong:
        with pytest.raises(InvalidSignature):
            key.verifying_key.verify(signature, b"m")
    digest = (-5 % l << 256 - l.bit_length()).to_bytes(32)  # makes the sum zero for r = 1
    with pytest.raises(InvalidSignature):
        key.verifying_key.verify((1).to_bytes(length) * 2, digest, prehashed=True)


@given(st.binary(max_size=50) | st.binary(min_size=42, max_size=42))
def test_arbitrary_bytes_are_an_invalid_signature(data):
    with pytest.raises(InvalidSignature):
        VerifyingKey(named_curve("K6").generator(), "K6").verify(data, b"m")


def test_bad_public_keys():
    S = named_curve("K2")
    torsion = S.group.lift_u(next(u for u in factors_of_f(S)))
    for element, message in [
        (S.group.zero(), "not be zero"),
        (torsion, "subgroup"),
        (S.generator() + torsion, "subgroup"),
        (named_curve("K1").generator(), "same group"),
    ]:
        with pytest.raises(ValueError, match=message):
            VerifyingKey(element, S)
    given, _ = vectors.edge_case("a public key off the curve")
    with pytest.raises(ValueError, match="not on the curve"):
        VerifyingKey.from_bytes(
            b"\4" + b"".join(int(c).to_bytes(32) for c in given["Q"]), given["name"]
        )
    with pytest.raises(ValueError, match="one subgroup"):
        SigningKey.generate("K6").exchange(SigningKey.generate("K6-w1").verifying_key)


def factors_of_f(S):
    return (prime for prime, _ in factor(S.group._model.f))


def test_secrets_never_show():
    l = named_curve("P-256").order()
    key = SigningKey.from_secret(secret := l - 12345, "P-256")
    texts = [repr(key)]
    for mistake in [
        lambda: SigningKey.from_secret(secret + l, "P-256"),
        lambda: SigningKey.from_secret(str(secret), "P-256"),
        lambda: SigningKey.from_secret("P-256", secret),
        lambda: SigningKey.from_bytes(key.to_bytes() + b"\0", "P-256"),
        lambda: SigningKey.from_bytes(key.to_bytes().hex(), "P-256"),
        lambda: SigningKey.from_bytes(l.to_bytes(32), "P-256"),
        lambda: SigningKey.from_bytes(bytes(32), "P-256"),
        lambda: SigningKey(secret),
        lambda: key.exchange(secret),
    ]:
        with pytest.raises((ValueError, TypeError)) as caught:
            mistake()
        texts.append(str(caught.value))
    assert not any(
        shown[:10] in text
        for text in texts
        for shown in (str(secret), f"{secret:x}", str(secret + l))
    )


def test_a_secret_is_wiped_when_its_key_goes(monkeypatch):
    made, owned = [], secret_kernel.owned
    monkeypatch.setattr(secret_kernel, "owned", lambda *a: made.append(a[0]) or owned(*a))
    key = SigningKey.from_bytes(secret := bytes(range(32)), "P-256")
    assert ffi.buffer(made[0])[:] == secret[::-1]
    del key
    gc.collect()
    assert ffi.buffer(made[0])[:] == bytes(32)


def test_keys_as_bytes_and_pickles():
    for name in ("P-256", "K-163", "K6"):
        key = SigningKey.generate(name, variable_time=True)
        assert key != SigningKey.generate(name, variable_time=True)
        for value in (key, key.verifying_key):
            assert (
                type(value).from_bytes(value.to_bytes(), name)
                == pickle.loads(pickle.dumps(value))
                == value
            )


def test_a_weak_group_warns():
    for make in (
        lambda: SigningKey.generate("K6"),
        lambda: SigningKey.from_bytes(bytes(23) + b"1", "P-192"),
        lambda: VerifyingKey(named_curve("P-192").generator(), "P-192"),
        lambda: VerifyingKey.from_bytes(named_curve("P-192").generator().to_bytes(), "P-192"),
    ):
        with pytest.warns(
            UserWarning, match=r"only \d\d\.\d bits of security.*below 100"
        ) as caught:
            make()
        assert [warning.filename for warning in caught] == [__file__]
    with warnings.catch_warnings(action="error"):
        SigningKey.generate("P-224")


def test_bad_arguments():
    key = SigningKey.generate("P-256")
    with pytest.raises(TypeError, match="message must be bytes"):
        key.sign("text")
    with pytest.raises(ValueError, match="hashlib has"):
        key.sign(b"", "sha257")
    for length in (0, 3, 31, 33):
        with pytest.raises(ValueError, match="has 32 bytes for this hash"):
            key.sign(bytes(length), prehashed=True)
        with pytest.raises(ValueError, match="has 32 bytes for this hash"):
            key.verifying_key.verify(bytes(64), bytes(length), prehashed=True)
    E = EllipticCurve(GF(23), [1, 1])
    with pytest.raises(ValueError, match="odd order"):
        SigningKey.generate(Subgroup(E(4, 0), 2))
    with pytest.raises(ValueError, match="too small to sign"):
        SigningKey.generate(Subgroup(EllipticCurve(GF(23), [0, 1])(0, 1), 3)).sign(b"")


@pytest.mark.slow
def test_reproducing_the_paper(tmp_path):
    done = hecc("reproduce", "kovtun", "--quick", "--out", tmp_path)
    assert done.returncode == 0, done.stderr
    rows = {
        n: (tmp_path / f"table-{n}.csv").read_text().splitlines()[1:]
        for n in (1, 3, 4, 5, 7, 11, 14)
    }
    assert [len(lines) for lines in rows.values()] == [6, 12, 12, 10, 27, 12, 12]
    assert rows[14][1].startswith("K1,2008,1656000.0,922.0")
    assert rows[7][3].startswith("'-P1,P1,0,0,0,")


def test_python_exits_quietly_with_keys_alive():
    code = "import hecc, sys; sys.kept = hecc.SigningKey.generate('P-256'); sys.kept.sign(b'')"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert not done.stderr


@pytest.mark.parametrize(
    ("name", "curve", "protocol"),
    [
        ("X25519", "Curve25519", "Diffie-Hellman"),
        ("x448", "Curve448", "Diffie-Hellman"),
        ("Ed25519", "edwards25519", "ECDSA"),
        ("ed-448", "edwards448", "ECDSA"),
        ("Ed448-Goldilocks", "edwards448", "ECDSA"),
    ],
)
def test_names_of_other_protocols_are_refused(name, curve, protocol):
    for call in (named_curve, SigningKey.generate):
        with pytest.raises(ValueError, match=f"names a protocol.*'{curve}'.*runs .*{protocol}"):
            call(name)
