"""Key exchange by each constant-time way: ladders, Edwards windows and split scalars."""

import pytest
from cryptography.hazmat.primitives.asymmetric import x448, x25519

from hecc import GF, EllipticCurve, SigningKey, Subgroup, VerifyingKey, generate, named_curve
from hecc._runtime.native import lib
from hecc.logarithms.factoring import factorise
from hecc.protocols.scheme import scheme_for

pytestmark = pytest.mark.filterwarnings("ignore:.*bits of security")


def over_a_quadratic_field():
    """The twist of a curve from the subfield, whose scalars split by the map of GLS."""
    p, F = 2**40 - 87, GF(2**40 - 87, 2)
    u = next(u for k in range(99) if not (u := F.gen() + k).is_square())
    for b in range(1, 99):
        trace = p + 1 - EllipticCurve(GF(p), [1, b]).order()
        order = (p - 1) ** 2 + trace**2
        if (l := max(factorise(order))) > 2**72:
            E = EllipticCurve(F, [u**2, b * u**3])
            return Subgroup(order // l * E.random_element(), l)
    raise AssertionError


NAMES = "Curve25519 edwards25519 Curve448 edwards448 FourQ BN254 BLS12-381 Gaudry-Schost secp256k1"
SUBGROUPS = {
    **{
        name: lambda name=name: named_curve(name)
        for name in [*NAMES.split(), "P-256", "B-163", "K-233"]
    },
    "edwards": lambda: generate(genus=1, bits=72, family="edwards", seed=1),
    "kummer": lambda: generate(genus=2, bits=136, family="kummer", seed=1),
    "GLS": over_a_quadratic_field,
}


def slowly(k, D):
    return D.mul(k, method="binary", coordinates="cantor")


@pytest.mark.parametrize("make", SUBGROUPS.values(), ids=SUBGROUPS)
def test_the_quick_way_gives_the_same_bytes(make, rng):
    S = make()
    scheme, l = scheme_for(S), S.order()
    peer = slowly(rng.randrange(1, l), S.generator())
    width, genus = ((S.group.base_ring().order() - 1).bit_length() + 7) // 8, S.group._model.genus
    secrets = [*range(1, 36), *range(l - 36, l), l // 2, *(rng.randrange(1, l) for _ in range(8))]
    keys = [SigningKey.from_secret(d, S) for d in secrets]
    for d, key in zip(secrets, keys, strict=True):
        u = slowly(d if d < l // 2 else d - l, peer)._pair()[0]
        values = [-u[0]] if genus == 1 else [u[0], u[1]]
        expected = b"".join(c.to_integer().to_bytes(width) for c in values)
        assert scheme.secrets.kernel().shared_bytes(key._secret, peer._divisor, width) == expected
        assert key.exchange(VerifyingKey(peer, S)) == expected


@pytest.mark.parametrize("make", SUBGROUPS.values(), ids=SUBGROUPS)
def test_keys_sign_and_are_stored(make, rng, tmp_path):
    S = make()
    key = SigningKey.from_secret(d := rng.randrange(1, S.order()), S)
    assert key.verifying_key.element == slowly(d, S.generator())
    S.save(tmp_path / "S.json")
    public = VerifyingKey.from_bytes(
        key.verifying_key.to_bytes(), Subgroup.load(tmp_path / "S.json")
    )
    assert public == key.verifying_key
    public.verify(key.sign(b"m"), b"m")
    with pytest.raises(ValueError, match="not this key's"):
        public.verify(key.sign(b"m"), b"n")


@pytest.mark.parametrize(
    ("name", "kind"), [("Curve25519", x25519.X25519PrivateKey), ("Curve448", x448.X448PrivateKey)]
)
def test_against_openssl(name, kind):
    """RFC 7748 writes its numbers from the lowest byte, and sets some bits of a secret."""
    S, own, other = named_curve(name), kind.generate(), kind.generate()
    top = S.group.base_ring().order().bit_length() - 1
    d = int.from_bytes(own.private_bytes_raw(), "little") % 2**top & -S.cofactor() | 2**top
    peer = S.group.lift_x(int.from_bytes(other.public_key().public_bytes_raw(), "little"))
    shared = SigningKey.from_secret(d % S.order(), S).exchange(VerifyingKey(peer, S))
    assert shared[::-1] == own.exchange(other.public_key())


@pytest.mark.parametrize("name", ["secp256k1", "FourQ", "K6", "K-163", "trace-zero-g1n3-128"])
def test_the_sum_that_verifying_takes(name, rng):
    S = named_curve(name)
    G, l, known = S.generator(), S.order(), scheme_for(S).secrets.known_generator
    edge = 2**lib.HECC_MAX_WINDOW - 1
    for B in (G, -G, 12345 * G):
        for j, k in [
            (0, 1),
            (1, 1),
            (edge, edge),
            (l - 1, 1),
            (rng.randrange(l), rng.randrange(l)),
        ]:
            assert known.combine(j, B._divisor, k) == (slowly(j, G) + slowly(k, B))._divisor
