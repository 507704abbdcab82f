import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
import sympy

from hecc import GF, EllipticCurve, HyperellipticCurve, Subgroup, generate, named_curve, reference
from hecc.catalog.named import entries
from hecc.catalog.storage import from_document
from support import data
from support.cli import hecc
from support.curves import integers, oracle_field

ROOT = Path(__file__).parents[2]
LARGE_COFACTORS = {"genus1-512": 2**16, "FourQ": 392, "BLS12-381": 2**126}


@pytest.mark.parametrize("name", entries())
@pytest.mark.slow
def test_each_entry_is_proved(name):
    """By sympy and the reference. The one multiple of l in the interval is then the order."""
    S = named_curve(name)
    model, l, order = S.group._model, S.order(), S.group.order()
    p, q, g = model.field.characteristic(), model.field.order(), model.genus
    assert sympy.isprime(p)
    assert sympy.isprime(l)
    if name.startswith("trace-zero"):
        q, g = p, g * (model.field.degree() - 1)
    low, high = ((sympy.sqrt(q).n(400) + sign) ** (2 * g) for sign in (-1, 1))
    assert order - l < low <= order <= high < order + l
    assert order == l * S.cofactor() <= LARGE_COFACTORS.get(name, 32) * l
    from_document(entries()[name], trusted=False)  # checks the Frobenius polynomial

    G = S.generator()
    assert G
    if model.field.degree() == 1 or name.endswith("163"):  # elsewhere the reference is too slow
        R = reference.Jacobian(oracle_field(model.field), integers(model.f), integers(model.h))
        assert R.contains(pair := tuple(map(integers, G._pair())))
        assert R.mul(l, pair) == R.zero
    assert not G.mul(l, method="binary", coordinates="cantor")


def test_the_catalogue_is_complete():
    sizes = (128, 144, 160, 192, 224, 256, 320, 512)
    wanted = [f"genus{g}-{bits}" for g in (1, 2, 3) for bits in sizes]
    assert all(named_curve(name).group.order().bit_length() == int(name[7:]) for name in wanted)
    for number in range(1, 7):
        S, other = named_curve(f"K{number}"), named_curve(f"K{number}-w1")
        assert (S.generator().weight(), other.generator().weight(), S.group) == (2, 1, other.group)


def test_the_standard_parameters():
    """Against the files in HECC_PUBLIC."""
    if not (folder := os.environ.get("HECC_PUBLIC")):
        pytest.skip("HECC_PUBLIC is not set")
    files = Path(folder, "std-curves").glob("*.json")
    listed = [
        c
        for path in files
        for c in json.loads(path.read_text())["curves"]
        if c["name"] in entries()
    ]
    assert len(listed) == 30
    for c in listed:
        S = named_curve(c["name"])
        assert list(map(int, S.generator().xy())) == [
            int(c["generator"][k]["raw"], 16) for k in "xy"
        ]
        assert (S.order(), S.cofactor()) == (int(c["order"], 16), int(c["cofactor"], 16))


@pytest.mark.parametrize(("name", "given"), data.load("modern_curves")["curves"].items())
def test_the_parameters_of_the_newer_curves(name, given):
    S = named_curve(name.removesuffix(" G1"))
    E, F = S.group, S.group.base_ring()

    def element(value):
        return F(value[0]) + value[1] * F.gen() if isinstance(value, list) else F(value)

    held = E.a_invariants()[3:] if given["model"] == "weierstrass" else E.coefficients()
    assert [*held] == [*map(element, given["coefficients"].values())]
    assert [*S.generator().xy()] == [*map(element, given["generator"])]
    assert (F.characteristic(), S.order(), S.cofactor()) == tuple(
        given[key] for key in ("p", "order", "cofactor")
    )


def test_the_script_regenerates_entries():
    names = ["genus2-160", "genus3-256", "trace-zero-g2n3-128", "trace-zero-g1n5-128"]
    subprocess.run([sys.executable, ROOT / "scripts/catalogue", "--check", *names], check=True)


def test_names():
    assert all(
        named_curve(n) is named_curve("P-256")
        for n in ("p256", "SECP256R1", "prime256v1", "NIST P-256")
    )
    assert named_curve("sect163k1").name == "K-163" != named_curve("K1").name
    with pytest.raises(ValueError, match="Did you mean secp256k1"):
        named_curve("secp256k2")
    with pytest.raises(TypeError, match="string"):
        named_curve(256)


@pytest.mark.parametrize(
    ("name", "bits", "attack"),
    [
        ("P-256", 127.8, "rho"),
        ("secp256k1", 127.0, "6 automorphisms"),
        ("K-163", 77.2, "326 automorphisms"),
        ("B-163", 80.8, "rho"),
        ("K1", 78.3, "8 automorphisms"),
        ("genus2-256", 127.6, "rho"),
        ("trace-zero-g1n3-256", 126.8, "6 automorphisms"),
        ("trace-zero-g1n5-256", 95.8, "decomposition"),
        ("trace-zero-g2n3-256", 95.8, "decomposition"),
    ],
)
def test_security(name, bits, attack):
    """The first two are SafeCurves' figures; the rest follow from the exponents."""
    security = named_curve(name).security()
    assert security.bits == pytest.approx(bits, abs=0.25)
    assert attack in security.attack
    assert security.unchecked


def test_genus_3_is_weaker_than_its_size():
    found = {
        generate(genus=3, bits=192, seed=seed, family=f).security()
        for seed in range(4)
        for f in ("x7+b", "sextic7")
    }
    assert {(round(s.bits), s.attack) for s in found} <= {
        (85, "index calculus with two large primes"),
        (64, "index calculus after Smith's isogeny"),
    }


def test_weak_curves(rng):
    l = sympy.nextprime(2**200)
    p = next(p for c in range(4, 10**4, 4) if sympy.isprime(p := c * l - 1))
    security = Subgroup(
        (p + 1) // l * EllipticCurve(GF(p), [1, 0]).random_element(rng), l
    ).security()
    assert security.bits < 60
    assert "embedding degree 2" in security.attack

    p = next(p for m in range(2**60, 2**61) if sympy.isprime(p := 3 * m * m + 3 * m + 1))
    E = next(E for b in range(1, 99) if (E := EllipticCurve(GF(p), [0, b])).order() == p)
    security = Subgroup(E.random_element(rng), p).security()
    assert (security.bits, security.attack) == (0, "the attack on anomalous curves")

    E = EllipticCurve(GF(2**20 + 13, 6), [1, 5])
    l = max(sympy.factorint(E.order()))
    assert Subgroup(E.order() // l * E.random_element(rng), l).security().bits <= 20 * 5 / 3 + 0.1


def own_subgroups():
    split = HyperellipticCurve("x^6 + x + 1", field=GF(7))
    return [
        *map(named_curve, ["P-192", "K-163", "K2-w1", "genus3-128", "trace-zero-g2n3-128"]),
        Subgroup(split.jacobian()(*split.points_at_infinity()), 67, name='\N{SNOWMAN} "x"\n'),
    ]


@pytest.mark.parametrize("S", own_subgroups(), ids=lambda S: ascii(S.name))
def test_saving_and_pickling(S, tmp_path):
    S.save(path := tmp_path / "curve.json")
    for copy in (Subgroup.load(path), pickle.loads(pickle.dumps(S))):
        assert (copy, copy.name, copy.cofactor(), type(copy.group)) == (
            S,
            S.name,
            S.cofactor(),
            type(S.group),
        )
    path.write_text(path.read_text().replace("\n", "\r\n"), encoding="utf-8-sig")
    assert Subgroup.load(path) == S


@pytest.mark.parametrize("name", ["P-192", "K2", "trace-zero-g1n3-128"])
def test_every_damaged_entry_of_a_file_is_refused(name, tmp_path):
    named_curve(name).save(path := tmp_path / "curve.json")
    sound = json.loads(path.read_text())
    for key, value in sound.items():
        wrong = [None, 7.5, {}, [[]], ["0x5"] * 3000]
        if key != "name":
            wrong += ["", "0x" + "f" * 10**5, "0x5", ["0x2", "0x5"] if key != "h" else ["0x5"]]
        if isinstance(value, list) and value:
            wrong.append([hex(int(value[0], 16) + 1), *value[1:]])
        for bad in wrong:
            path.write_text(json.dumps(sound | {key: bad}))
            with pytest.raises(ValueError, match="cannot read the subgroup"):
                Subgroup.load(path)


def test_a_subgroup_checks_its_arguments():
    E = EllipticCurve(GF(23), [1, 1])
    for generator, order, message in [
        (E(9, 7), 28, "prime"),
        (E(9, 7), 7, "does not have"),
        (E.zero(), 7, "does not have"),
    ]:
        with pytest.raises(ValueError, match=message):
            Subgroup(generator, order)


def test_the_curves_command():
    lines = {line.split()[0]: line for line in hecc("curves").stdout.splitlines()}
    assert entries().keys() <= lines.keys()
    assert [
        "too small" in lines[name] for name in ("K6", "P-192", "P-224", "K5", "genus3-224")
    ] == [True, True, False, False, True]
    assert "secp384r1" in hecc("curves", "p384").stdout
    assert "Did you mean P-384" in hecc("curves", "P-385").stderr


def test_a_file_is_not_a_name():
    with pytest.raises(ValueError, match=r"use Subgroup\.load"):
        named_curve("mine.json")


@pytest.mark.parametrize("is_known", [False, True])
def test_membership_where_other_elements_have_the_same_order(is_known, rng):
    prime = 2**31 - 1
    E = EllipticCurve(GF(prime * 90 - 1, 2), [0, 1])  # it has all points of that order
    if is_known:
        E.order()
    P, Q = (90 * E.random_element(rng) for _ in "PQ")
    S = Subgroup(P, prime)
    assert P.weil_pairing(Q, prime) != 1
    assert (rng.randrange(prime) * P in S, Q in S, E(0, 1) in S, 1 in S) == (
        True,
        False,
        False,
        False,
    )
