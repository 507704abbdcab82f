"""Exported code, built and run as a user would."""

import re
from functools import cache
from itertools import product
from pathlib import Path

import pytest

from hecc import GF, EllipticCurve, SigningKey, Subgroup, formulas, named_curve
from support.cli import hecc
from support.compilers import ASSEMBLY, CROSS, EMULATOR, build, run
from support.subgroups import own_suite, random_subgroup, suite_with_long_sums, with_rotation

pytestmark = pytest.mark.filterwarnings("ignore:.*bits of security")
HERE = Path(__file__).parent
VALGRIND = ["valgrind", "-q", "--error-exitcode=9"]


def named(name, *own):
    return lambda: (named_curve(name), {"coordinates": own_suite(*own)} if own else {})


def drawn(*given, **choices):
    return lambda: (random_subgroup(*given, **choices), {})


QUICK = {
    "sparse prime": named("P-256"),
    "Kummer surface": named("Gaudry-Schost"),
    "binary": named("B-163"),
    "trace zero": named("trace-zero-g2n3-128"),
    "a user's suite": named("P-192", "genus1-affine", "double", "add"),
}
KINDS = QUICK | {
    "nine limbs": named("P-521"),
    "long sums": lambda: (named_curve("P-256"), {"coordinates": suite_with_long_sums()}),
    "GLV": named("secp256k1"),
    "Montgomery": named("Curve25519"),
    "FourQ": named("FourQ"),
    "a generator of weight 1": named("K6-w1"),
    "genus 3": named("genus3-192"),
    "a user's ladder": named("Curve25519", "montgomery-xz", "ladder"),
    "inert quartic": drawn(GF(2**31 - 1), 4, 2**25, lead=-1),
    "sextic": drawn(GF(2**24 - 3), 6, 2**36, seed=1),
    "binary genus 2": drawn(GF(2, 23), 5, 2**36, h=[1, 1, 1]),
    "x^5 + b of even degree": lambda: (with_rotation(40, 2, moved=True), {}),
}


@cache
def kind(name):
    return KINDS[name]()


def key_bytes(element):
    return element.to_bytes(compressed=False)


def cases(S, rng):
    """Yields a peer's key and a secret, with the library's public key and shared secret."""
    order, G = S.order(), S.generator()
    peer = SigningKey.from_secret(rng.randrange(1, order), S).verifying_key
    key = peer.to_bytes(compressed=False)
    for k in (rng.randrange(99, order), order // 2, order - 98, 97):
        own = SigningKey.from_secret(k, S)
        yield key, k, key_bytes(k * G), own.exchange(peer)
    for k in (0, order):
        yield key, k, None, None
    stranger = S.group.random_element(rng)
    bad = [bytes(len(key)), b"\xff" * len(key), key[:1] + b"\xff" * (len(key) - 1)]
    bad += [key[:i] + bytes([key[i] ^ 1]) + key[i + 1 :] for i in (0, len(key) // 2, len(key) - 1)]
    bad += [key_bytes(stranger)] * bool(order * stranger)
    for wrong in bad:
        yield wrong, 97, key_bytes(97 * G), None


def check(command, S, rng):
    expected, length = [*cases(S, rng)], -(-S.order().bit_length() // 8)
    records = b"".join(key + k.to_bytes(length) + rng.randbytes(8) for key, k, *_ in expected)
    done = run(*command, input=records)
    assert (done.returncode, done.stderr.decode()) == (0, "")
    size = len(done.stdout) // len(expected)
    for i, (key, _, public, shared) in enumerate(expected):
        answer = done.stdout[i * size : (i + 1) * size]
        assert [*answer[:3]] == [not public, bool(public and not shared), not shared], i
        assert answer[3 + len(key) :] == (shared or bytes(len(expected[0][3])))
        assert not public or answer[3 : 3 + len(key)] == public
    return records


def driver(folder, compiler, *options):
    program = folder / "driver"
    build(compiler, *options, f"-I{folder}", HERE / "driver.c", folder / "mine.c", "-o", program)
    return program


@pytest.mark.parametrize("name", QUICK)
def test_it_gives_the_bytes_of_the_library(name, tmp_path, rng):
    S, choices = kind(name)
    S.export(tmp_path, **choices)
    check([driver(tmp_path, "cc", *ASSEMBLY)], S, rng)


@pytest.mark.slow
@pytest.mark.parametrize("name", KINDS)
def test_every_compiler_keeps_it_constant_time(name, tmp_path, rng):
    S, choices = kind(name)
    S.export(tmp_path, **choices)
    for compiler, options in product(("gcc", "clang"), (ASSEMBLY, [])):
        program = driver(tmp_path, compiler, "-DVALGRIND", *options)
        records = check([*VALGRIND, program], S, rng)
    assert (
        run(*VALGRIND, "--exit-on-first-error=yes", program, "leak", input=records).returncode == 9
    )
    check([*EMULATOR, driver(tmp_path, CROSS, "-static")], S, rng)


def test_the_command_writes_a_folder_that_tests_itself(tmp_path):
    named_curve("genus2-128").save(saved := tmp_path / "saved.json")
    done = hecc("export", saved, "--out", out := tmp_path / "out", "--name", "Two_128")
    assert done.returncode == 0
    names = {"Two_128.c", "Two_128.h", "test_Two_128.c", "Makefile", "README.md"}
    assert {path.name for path in out.iterdir()} == names
    made = run("make", "test", cwd=out, text=True)
    assert (made.returncode, made.stderr, made.stdout.count("passed")) == (0, "", 6)
    symbols = run("nm", "-g", "Two_128.o", cwd=out, text=True).stdout
    assert {*re.findall(r"(\S+)\n", symbols)} - {"memcpy", "memset", "__stack_chk_fail"} == {
        f"Two_128_{name}" for name in ("public", "load_peer", "exchange")
    }
    code = (out / "Two_128.c").read_text()
    assert code.count("\nFORMULA(") == code.count("* Bounds: ") > 5
    assert re.search(r"A doubling. It is the formula genus2_\w+\.(\n.*){2}\n \* Cost: \d+M", code)


def test_a_folder_for_supercop(tmp_path):
    S = named_curve("genus3-128")
    S.export(tmp_path, "three", supercop=True)
    folder = tmp_path / "crypto_dh" / "three" / "hecc"
    (tmp_path / "randombytes.h").write_text(
        "void randombytes(unsigned char *, unsigned long long);"
    )
    (tmp_path / "crypto_dh.h").write_text(
        "int crypto_dh_keypair(unsigned char *, unsigned char *);\n"
        "int crypto_dh(unsigned char *, const unsigned char *, const unsigned char *);\n"
    )
    sources = HERE / "supercop.c", *folder.glob("*.c")
    build("cc", f"-I{tmp_path}", f"-I{folder}", *sources, "-o", program := tmp_path / "try")
    a, A, b, B, shared = map(bytes.fromhex, run(program, text=True, check=True).stdout.split())
    first, second = (SigningKey.from_bytes(secret, S) for secret in (a, b))
    assert [key.verifying_key.to_bytes(compressed=False) for key in (first, second)] == [A, B]
    assert first.exchange(second.verifying_key) == shared


@pytest.mark.parametrize("name", ["", "9a", "a b", "a;", "../a", "a\n", "é", "int", "_a", "a" * 49])
def test_a_name_must_be_an_identifier(name, tmp_path):
    with pytest.raises(ValueError, match="must be a C identifier"):
        named_curve("P-192").export(tmp_path, name)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["add", "fe", "limbs", "NAME", "field", "stdio", "element"])
def test_a_name_may_be_a_word_of_the_code(name, tmp_path):
    named_curve("genus1-128").export(tmp_path, name)
    build("cc", "-fsyntax-only", *tmp_path.glob("*.c"))


def test_other_text_of_a_user_stays_out_of_the_code(tmp_path):
    text = "*/ #injected ??/\n\\"

    def double(P, curve):
        """*/ #injected"""
        x1, y1 = P
        slope = (3 * x1**2 + curve.a4) / (2 * y1)
        x = slope**2 - 2 * x1
        return x, slope * (x1 - x) - y1

    double.__name__ = double.__qualname__ = text
    double = formulas.formula(genus=1, coordinates="affine", operation="double")(double)
    add = next(f for f in formulas.catalog() if f.name == "genus1-affine-add")
    S = named_curve("genus1-128")
    Subgroup(S.generator(), S.order(), name=text).export(
        tmp_path, coordinates=formulas.Suite([double, add])
    )
    assert not any("#injected" in path.read_text() for path in tmp_path.iterdir())
    assert run("make", "test", cwd=tmp_path).returncode == 0


def test_no_file_is_replaced_unasked(tmp_path):
    S = named_curve("P-192")
    (tmp_path / "README.md").write_text("my notes")
    with pytest.raises(FileExistsError, match=r"README\.md exists already"):
        S.export(tmp_path)
    refused = hecc("export", "P-192", "--out", tmp_path)
    assert refused.returncode
    assert "--overwrite" in refused.stderr
    assert "Traceback" not in refused.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my notes"]
    assert S.export(tmp_path, overwrite=True) == S.export(tmp_path)


def test_a_subgroup_that_a_key_could_leave_is_refused(tmp_path):
    E = EllipticCurve(GF((2**31 - 1) * 90 - 1, 2), [0, 1])  # all points of order 2^31 - 1
    with pytest.raises(ValueError, match="other elements of its order"):
        Subgroup(90 * E.random_element(), 2**31 - 1).export(tmp_path)
