"""Both ways with the `cryptography` package and with the `openssl` command."""

import re
import shutil
import subprocess

import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519

from hecc import InvalidSignature, SigningKey, VerifyingKey, _extras, named_curve
from hecc.catalog.named import entries

pytestmark = pytest.mark.filterwarnings("ignore:.*bits of security")
THEIRS = [
    ec.SECP192R1,
    ec.SECP224R1,
    ec.SECP256R1,
    ec.SECP384R1,
    ec.SECP521R1,
    ec.SECP256K1,
    ec.BrainpoolP256R1,
    ec.BrainpoolP384R1,
    ec.BrainpoolP512R1,
]
STANDARD = [
    next((alias for alias in entry.get("aliases", []) if alias.startswith(("sec", "prime"))), name)
    for name, entry in entries().items()
    if name[1] == "-" or name.startswith(("sec", "brain"))
]


@pytest.mark.parametrize("curve", THEIRS, ids=lambda curve: curve.name)
def test_with_cryptography(curve, rng):
    theirs, ours = ec.generate_private_key(curve()), SigningKey.generate(curve.name)
    public = VerifyingKey.from_cryptography(theirs.public_key())
    assert ours.exchange(public) == theirs.exchange(ec.ECDH(), ours.verifying_key.to_cryptography())
    for algorithm in (hashes.SHA1(), hashes.SHA256(), hashes.SHA512(), hashes.SHA3_384()):
        message, name = rng.randbytes(50), algorithm.name
        public.verify(theirs.sign(message, ec.ECDSA(algorithm)), message, name, encoding="der")
        signature = ours.sign(message, name, encoding="der")
        ours.verifying_key.to_cryptography().verify(signature, message, ec.ECDSA(algorithm))
        assert signature == ours.to_cryptography().sign(
            message, ec.ECDSA(algorithm, deterministic_signing=True)
        )
    assert SigningKey.from_cryptography(theirs).verifying_key == public
    for compressed, form in ((True, "CompressedPoint"), (False, "UncompressedPoint")):
        assert public.to_bytes(compressed) == theirs.public_key().public_bytes(
            serialization.Encoding.X962, getattr(serialization.PublicFormat, form)
        )


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs the openssl command")
@pytest.mark.parametrize("name", STANDARD)
def test_with_openssl(name, tmp_path):
    def openssl(command, **files):
        for stem, content in files.items():
            (tmp_path / stem).write_bytes(content)
        return subprocess.run(
            ["openssl", *command.split()], cwd=tmp_path, capture_output=True, check=True
        ).stdout

    name = name.replace("secp192r1", "prime192v1").replace("secp256r1", "prime256v1")
    openssl(f"ecparam -name {name} -genkey -noout -out key")
    text = openssl("ec -in key -text -noout -conv_form compressed").decode()
    secret, point = (
        bytes.fromhex(re.sub(r"[\s:]", "", block))
        for block in re.search(r"priv:(.*)pub:(.*)ASN1", text, re.S).groups()
    )
    public, ours = VerifyingKey.from_bytes(point, name), SigningKey.generate(name)
    assert SigningKey.from_secret(int.from_bytes(secret), name).verifying_key.to_bytes() == point

    theirs = openssl("ec -in key -pubout -outform DER")  # the point comes last
    peer = theirs.replace(public.to_bytes(False), ours.verifying_key.to_bytes(False))
    assert peer != theirs
    assert openssl(
        "pkeyutl -derive -inkey key -peerkey peer -peerform DER", peer=peer
    ) == ours.exchange(public)
    public.verify(
        openssl("dgst -sha384 -sign key message", message=b"text"),
        b"text",
        "sha384",
        encoding="der",
    )
    signature = ours.sign(b"text", encoding="der")
    assert b"OK" in openssl(
        "dgst -sha256 -verify peer -keyform DER -signature sig message", sig=signature
    )


def test_pem():
    key = SigningKey.generate("P-384")
    assert SigningKey.from_pem(key.to_pem().decode()) == key
    assert SigningKey.from_pem(key.to_pem(b"word"), b"word") == key
    assert (
        VerifyingKey.from_pem(key.verifying_key.to_pem().replace(b"\n", b"\r\n"))
        == key.verifying_key
    )
    other = ed25519.Ed25519PrivateKey.generate().private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    for arguments in [
        (key.to_pem(b"word"),),
        (key.to_pem(b"word"), b"other"),
        ("nonsense",),
        (key.verifying_key.to_pem(),),
        (other,),
    ]:
        with pytest.raises(ValueError, match="PEM"):
            SigningKey.from_pem(*arguments)
    with pytest.raises(ValueError, match="does not know the group"):
        SigningKey.generate("genus2-256").to_pem()


def test_malformed_der(rng):
    key = SigningKey.generate("P-256")
    good = key.sign(b"", encoding="der")
    padded = bytes([0x30, good[1] + 1, 2, good[3] + 1, 0]) + good[4:]
    for bad in (
        b"",
        good[:-1],
        good + b"\0",
        padded,
        b"\x30\x06\x02\x01\xff\x02\x01\x01",
        *(rng.randbytes(70) for _ in range(50)),
    ):
        with pytest.raises(InvalidSignature):
            key.verifying_key.verify(bad, b"", encoding="der")


def test_a_missing_extra_gives_its_command(monkeypatch):
    monkeypatch.setattr(_extras, "has_extra", lambda _: False)
    with pytest.raises(ImportError, match=r'pip install "hecc\[interop\]"'):
        SigningKey.generate(named_curve("P-256")).to_pem()
