"""Samples of everything that users store. They must open in every later version."""

import json
import pickle
from pathlib import Path

import pytest

from hecc import (
    GF,
    EllipticCurve,
    HyperellipticCurve,
    KummerSurface,
    MontgomeryCurve,
    Poly,
    SigningKey,
    Strategy,
    Subgroup,
    TraceZeroGroup,
    benchmarks,
    named_curve,
)
from hecc.bench.compare.report import best_table
from hecc.bench.registry import tables_of
from hecc.cli.output import write_report
from hecc.fields.tuning import read_tuning
from hecc.timing.results import Results

DATA = Path(__file__).parent / "data"


def stored_in_pickle_1():
    F = GF(2**127 - 1)
    C = HyperellipticCurve("3x^5 + x^4 + 2", "x + 1", field=F)
    J, E = C.jacobian(), EllipticCurve(GF(1009), [0, 0, 1, -1, 0])
    points = [C(0, 1), C(0, 1, 0), 5 * E(0, 0), E.zero()]
    return [
        F,
        F(-2),
        Poly([1, 0, 7], F),
        C,
        J,
        99 * J(C(0, 1)),
        J.zero(),
        E,
        *points,
        Strategy(window=3),
    ]


def test_pickles_of_version_1_open():
    assert pickle.loads((DATA / "version1.pickle").read_bytes()) == stored_in_pickle_1()


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickles_round_trip(protocol):
    for value in stored_in_pickle_1() + stored_in_binary_pickle_1():
        copy = pickle.loads(pickle.dumps(value, protocol))
        assert (copy, hash(copy), type(copy)) == (value, hash(value), type(value))


def stored_in_binary_pickle_1():
    F = GF(2, 4, modulus=[1, 0, 0, 1, 1])
    C = HyperellipticCurve("x^5 + t x", "x^3 + x + 1", field=F)
    plus, minus = C.points_at_infinity()
    return [
        GF(2),
        F,
        F.gen(),
        Poly("t x + 1", F),
        plus,
        5 * C.jacobian()(minus),
        C.jacobian()(minus),
    ]


def test_pickles_of_binary_fields_and_split_models_open():
    assert (
        pickle.loads((DATA / "version1-binary.pickle").read_bytes()) == stored_in_binary_pickle_1()
    )


def test_what_the_lab_returns_opens():
    """These are plain records, so their classes must stay importable from where they are."""
    cost, counts, verification, timing, model, table = pickle.loads(
        (DATA / "version1-lab.pickle").read_bytes()
    )
    assert (str(cost), counts.I, verification.method) == ("I + 2M + 2S, 4R", 1, "proof")
    assert (timing.field_bits, model.inversion, table.rows[0][0]) == (
        256,
        30,
        "genus1-affine-double",
    )


def test_a_tuning_file_of_version_1_opens():
    tuning, machine = read_tuning(DATA / "tuning-version1.json")
    assert (len(tuning["prime"]), len(tuning["binary"]), machine["backend"]) == (5, 8, "x86-64")


def test_unpickling_validates():
    with pytest.raises(ValueError, match="prime"):
        pickle.loads(pickle.dumps(GF(1009), 0).replace(b"1009", b"1001"))
    with pytest.raises(ValueError, match="upgrade"):
        pickle.loads(pickle.dumps(GF(1009), 0).replace(b"(I2\n", b"(I3\n"))


@pytest.mark.parametrize(
    ("value", "old", "new", "message"),
    [
        (GF(7, 2), b"I4\n", b"I6\n", "irreducible"),
        (EllipticCurve(GF(1009), [1, 576])(0, 24), b"I24\n", b"I25\n", "not on the curve"),
        (HyperellipticCurve([777, 0, 0, 1], field=GF(1009)), b"I777\n", b"I0\n", "singular"),
        (
            HyperellipticCurve("x^5 + 576", field=GF(1009)).jacobian()("x", 24),
            b"I24\n",
            b"I25\n",
            "not a divisor",
        ),
        (Subgroup(EllipticCurve(GF(23), [1, 1])(17, 3), 7), b"I7\n", b"I5\n", "order"),
        (Strategy(window=3), b"I3\n", b"I99\n", "window"),
    ],
    ids=["field", "point", "curve", "divisor", "subgroup", "strategy"],
)
def test_a_pickle_that_was_changed(value, old, new, message):
    with pytest.raises(ValueError, match=message):
        pickle.loads(pickle.dumps(value, 0).replace(old, new))


def test_results_of_version_1_open():
    results = Results.load(DATA / "results/compare-version1.json")
    assert [row[:3] for row in best_table(results).rows[:2]] == [[128, 1, 128], [128, 2, 64]]


def test_results_of_a_reproduction_of_version_1_open():
    tables = tables_of(Results.load(DATA / "results/avanzi-version1.json"))
    assert {"table-1", "table-2", "table-7", "table-8", "table-9", "conclusions"} <= set(tables)


@pytest.mark.parametrize("path", sorted((DATA / "results").iterdir()), ids=lambda path: path.stem)
def test_results_of_every_experiment_of_version_1_open(path, tmp_path):
    assert any(table.rows for table in tables_of(Results.load(path)).values())
    write_report([Results.load(path)], tmp_path, ["csv", "md", "tex"])
    assert any(tmp_path.iterdir())


def stored_in_keys_pickle_1():
    F, key = GF(103, 3), SigningKey.from_secret(2**200 + 1, "genus2-256")
    E = EllipticCurve(GF(103), [31, 63])
    P, T = E.change_ring(F).lift_x(F.gen() + 1), TraceZeroGroup(E, 3)
    S = named_curve("K6-w1")
    return [
        F.gen(),
        P,
        T,
        T(P - P.frobenius()),
        S,
        S.security(),
        S.generator().precompute(7),
        key,
        key.verifying_key,
    ]


def test_pickles_of_trace_zero_groups_subgroups_and_keys_open():
    stored = pickle.loads((DATA / "version1-keys.pickle").read_bytes())
    expected = stored_in_keys_pickle_1()
    assert stored.pop(5).bits == expected.pop(5).bits  # what is left unchecked may change
    assert stored == expected


def stored_in_models_pickle_1():
    M, S = MontgomeryCurve(GF(101), 6, 3), named_curve("Gaudry-Schost")
    P, Ed, K = M.lift_x(2), M.edwards_model(), KummerSurface(GF(103), (-5, -1, 6, -4))
    phi = M.isomorphism_to(Ed)
    return [P, phi, phi(P), M.kummer()(3), K(1, 87, 99, 39), S.group.kummer()(S.generator())]


def test_pickles_and_bytes_of_the_newer_models_open():
    values, encodings = pickle.loads((DATA / "version1-models.pickle").read_bytes())
    assert values == stored_in_models_pickle_1()
    for point, encoding in zip(values[2:], encodings, strict=True):
        assert (point.to_bytes(), point.parent().from_bytes(encoding)) == (encoding, point)


def test_subgroup_files_of_version_1_open():
    files = sorted(DATA.glob("subgroup-*-version1.json"))
    assert [(S := Subgroup.load(path)) == named_curve(S.name) for path in files] == [True] * 6


@pytest.mark.filterwarnings("ignore:.*bits of security")
def test_bytes_and_signatures_of_version_1_stay_the_same():
    for name, stored in json.loads((DATA / "bytes-version1.json").read_text()).items():
        key = SigningKey.from_bytes(bytes.fromhex(stored["secret"]), name, variable_time=True)
        D = key.verifying_key.element
        assert [D.to_bytes().hex(), D.to_bytes(compressed=False).hex()] == stored["public"]
        assert all(D.parent().from_bytes(bytes.fromhex(text)) == D for text in stored["public"])
        assert key.sign(b"sample").hex() == stored["signature"]


def test_every_strategy_pickles():
    forced = Strategy(limb_product="comba", inversion="kaliski", xgcd="euclid", tripling="direct")
    strategies = [*named_curve("K6").group.strategies(), forced, Strategy(method="frobenius")]
    assert [pickle.loads(pickle.dumps(strategy)) for strategy in strategies] == strategies


def test_stored_maps_give_the_same_images():
    stored = pickle.loads((DATA / "maps-version2.pickle").read_bytes())
    assert len(stored) > 20
    for phi, element, image in stored:
        assert repr(phi(element)) == image


def test_a_stored_verdict_has_its_four_contests():
    verdict = benchmarks.load(DATA / "verdict-version1.json").verdict
    assert verdict.count("variable time:") == verdict.count("constant time:") == 2
