"""NIST's and RFC 6979's answers.

Those for the prime curves come from the folder that HECC_PUBLIC names, and those for the binary
curves from the package cryptography-vectors and from tests/data.
"""

import contextlib
import os
import re
from importlib.resources import files
from pathlib import Path

import pytest

from hecc import InvalidSignature, SigningKey, VerifyingKey, named_curve
from hecc.protocols.hashing import hash_for, message_number
from hecc.protocols.scheme import scheme_for
from support.data import load
from support.subgroups import signature_with

FOLDER = os.environ.get("HECC_PUBLIC")
BINARY = Path(str(files("cryptography_vectors")), "asymmetric/ECDSA/FIPS_186-3")
pytestmark = pytest.mark.filterwarnings("ignore:.*bits of security")
needs_folder = pytest.mark.skipif(not FOLDER, reason="HECC_PUBLIC is not set")


def cases(name, last):
    """A key holds until it is set again, and the key `last` ends a case."""
    case = {}
    for line in Path(FOLDER or "", name).read_text().splitlines():
        if heading := re.fullmatch(r"\[([PBK]-\d+),?(.*)\]", line.strip()):
            case["Group"], case["Hash"] = heading.groups()
        elif entry := re.fullmatch(r"(\w+) =(.*)", line):
            case[entry[1]] = entry[2].strip()
            if entry[1] == last:
                yield dict(case)


def point(case, prefix):
    E = named_curve(case["Group"]).group
    return E(*(E.base_ring().from_integer(int(case[prefix + axis], 16)) for axis in "xy"))


def signature(case):
    length = scheme_for(named_curve(case["Group"])).length
    return b"".join(int(case[part], 16).to_bytes(length) for part in "RS")


def on_binary_curves(name, last):
    return [case for case in cases(BINARY / name, last) if case["Group"][0] != "P"]


@needs_folder
def test_signing_with_given_nonces():
    check_signing(list(cases("nist-cavp/SigGen.txt", "S")), 240)


def test_signing_on_binary_curves():
    check_signing(on_binary_curves("SigGen.txt", "S"), 750)


@pytest.mark.parametrize(
    "case", load("binary_exchanges"), ids=lambda c: f"{c['Group']}-{c['COUNT']}"
)
def test_key_exchange_on_binary_curves(case):
    """NIST multiplies by the cofactor too."""
    S = named_curve(case["Group"])
    key = SigningKey.from_secret(int(case["dIUT"], 16), S)
    assert key.constant_time
    assert key.verifying_key.element == point(case, "QIUT")
    assert key.exchange(VerifyingKey(S.cofactor() * point(case, "QCAVS"), S)).hex() == case["ZIUT"]


def test_key_pairs_on_binary_curves():
    listed = on_binary_curves("KeyPair.rsp", "Qy")
    assert len(listed) == 100
    for case in listed:
        key = SigningKey.from_secret(int(case["d"], 16), case["Group"])
        assert key.verifying_key.element == point(case, "Q")


def check_signing(listed, count):
    assert len(listed) == count
    for case in listed:
        key, message = (
            SigningKey.from_secret(int(case["d"], 16), case["Group"]),
            bytes.fromhex(case["Msg"]),
        )
        assert key.verifying_key.element == point(case, "Q")
        scheme = key._scheme
        number = message_number(message, hash_for(case["Hash"]), False, scheme.order)
        assert signature_with(scheme.secrets, key._secret, int(case["k"], 16), number) == (
            int(case["R"], 16),
            int(case["S"], 16),
        )
        key.verifying_key.verify(signature(case), message, case["Hash"])


@needs_folder
def test_verifying():
    listed = list(cases("nist-cavp/SigVer.rsp", "Result"))
    assert len(listed) == 300
    for case in listed:
        key = VerifyingKey(point(case, "Q"), case["Group"])
        with (
            contextlib.nullcontext()
            if case["Result"][0] == "P"
            else pytest.raises(InvalidSignature)
        ):
            key.verify(signature(case), bytes.fromhex(case["Msg"]), case["Hash"])


@needs_folder
def test_key_exchange():
    listed = list(cases("nist-cavp/KAS_ECC_CDH_PrimitiveTest.txt", "ZIUT"))
    assert len(listed) == 125
    for case in listed:
        key = SigningKey.from_secret(int(case["dIUT"], 16), case["Group"])
        assert key.verifying_key.element == point(case, "QIUT")
        assert key.exchange(VerifyingKey(point(case, "QCAVS"), case["Group"])).hex() == case["ZIUT"]


@needs_folder
def test_deterministic_signatures():
    listed = [
        c
        for c in cases("rfc/ecdsa_rfc6979.vec", "Signature")
        if c["Group"] not in ("frp256v1", "secp160r1")
    ]
    assert len(listed) == 89
    for case in listed:
        key = SigningKey.from_secret(
            int(case["X"], 0), case["Group"].replace("brainpool", "brainpoolP")
        )
        hash = case["Hash"].removeprefix("Raw").strip("()") or "sha512"
        message, prehashed = bytes.fromhex(case["Msg"]), case["Hash"].startswith("Raw")
        if case["Hash"] == "Raw":  # it is not a digest, but only its leading bits count
            message = message.ljust(64, b"\0")
        made = key.sign(message, hash, prehashed=prehashed)
        assert made == bytes.fromhex(case["Signature"]), case
