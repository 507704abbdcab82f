"""What a comparison measures. No test asserts a speed."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from hecc import GF, EllipticCurve, Subgroup, benchmarks, formulas, generate, named_curve
from hecc.bench.compare import families, run
from hecc.bench.compare.choosing import Entry
from hecc.bench.compare.own import gather
from hecc.bench.registry import tables_of
from hecc.multiply.insides import planner_of
from hecc.timing.race import Pace, Workload
from hecc.timing.results import Results
from support.results import column, rows_of


@pytest.fixture
def compare(tmp_path, monkeypatch):
    """With the least effort, and with nothing compiled for the built-in suites."""
    monkeypatch.setattr(run, "_QUICK", run.Effort(2, Pace(1, 0), Pace(1, 0), Pace(4, 0)))
    monkeypatch.setattr("hecc.multiply.specialising._inlining", lambda request: [])

    def call(**options):
        table = benchmarks.compare(tmp_path, quick=True, **{"seed": 1} | options)
        return table, Results.load(tmp_path)

    return call


def suite_of(prefix, *operations):
    names = [f"{prefix}-{operation}" for operation in operations]
    return formulas.Suite(f for f in formulas.catalog() if f.name in names)


def test_the_default_has_both_contests_and_races_every_method(compare, tmp_path):
    table, results = compare(bits=[96])
    tried = {}
    for m in results.select("trial"):
        tried.setdefault((m["family"], m["genus"]), set()).add(m["method"])
    plain = {"binary", "naf", "wnaf", "double-base"}
    own = {"a=-3": (), "edwards": ["ladder"], "montgomery": ["ladder"]}
    expected = {(family, 1): plain | {*more} for family, more in own.items()}
    expected |= {("kummer", 2): plain | {"ladder"}}
    expected |= {("glv", g): plain | {"endomorphism"} for g in (1, 2, 3)}
    expected |= {("glv-gls", 1): plain | {"endomorphism"}}
    expected |= {(f"{family}-special", g): methods for (family, g), methods in expected.items()}
    for family in ("glv-gls", "glv-gls-special"):
        tried[family, 1].discard("ladder")  # which a curve may have by chance
    assert tried == expected | {(f, g): plain for f in ("prime", "special") for g in (1, 2, 3)}

    tables = tables_of(results)
    assert column(tables["generic"], "group") == ["genus 2", "genus 3"]
    assert [name[:7] for name in column(tables["best"], "group")] == ["genus 2", "genus 3"]
    for row in rows_of(table):
        assert row["cycles"] > 0 < row["M"]
        assert row["share of limit (%)"] >= 0
        assert row["baseline"] is None or row["95% low"] <= row["over EC"] <= row["95% high"]
    assert benchmarks.load(tmp_path) == table
    assert "for 48 bits of security" in table.verdict
    assert table.verdict.count("constant time:") == table.verdict.count("variable time:") == 2
    assert {"cpu", "compiler", "flags", "hecc", "cycles"} <= results.machine.keys()
    assert len({c["p"] for c in results.settings["curves"] if c["family"] == "edwards"}) == 2


def test_a_generic_curve_gets_no_shortcut_that_it_has_by_chance(rng):
    E = named_curve("BLS12-381").group, named_curve("Curve25519").group
    for group, shortcut in zip(E, ("endomorphism", "extended"), strict=True):
        for generic in (False, True):
            found = Entry([Workload(1, 64, rng, group)], generic).formula_candidates(quick=False)
            names = {name for s in found for name in (s.method, s.coordinates)}
            assert (shortcut in names) != generic
            assert not generic or "ladder" not in names


def test_the_special_primes_of_256_bits_are_those_of_the_records(rng):
    def field(variant, genus):
        return families.random_group(variant, genus, 256, 1, rng).base_ring().order()

    assert [field("edwards-special", 1), field("kummer-special", 2)] == [2**255 - 19, 2**127 - 1]
    assert field("glv-special", 2) % 5 == 1


def test_a_montgomery_curve_has_a_small_constant_in_the_form_that_runs(rng):
    for _ in range(8):
        forms = planner_of(families.random_group("montgomery", 1, 96, 1, rng)).forms
        small = (forms.montgomery[0].A + 2) / 4
        assert min(int(small), int(-small)) <= 2**16
        assert forms.edwards[0].a == -1


def test_other_fields_and_the_catalogue(compare):
    kinds = ["extension", "special", "trace-zero"]
    table, results = compare(genus=[1, 2], family=kinds, curve=["genus2-128"])
    assert {(row["genus"], row["family"]) for row in rows_of(table)} == {
        *((g, family) for g in (1, 2) for family in ("prime", "special", "extension")),
        *((g, f"trace-zero-{n}") for g, n in ((1, 3), (1, 5), (2, 3))),
        (2, "genus2-128"),
    }
    assert results.find("trial", family="trace-zero-5", method="frobenius")
    assert "best" not in tables_of(results)


def test_equal_security_gives_genus_3_a_larger_field(compare):
    table, _ = compare(bits=[128], by="security", family=["prime"])
    assert [row[:3] for row in table.rows] == [[128, 1, 256], [128, 2, 128], [128, 3, 96]]
    assert column(table, "scalar bits") == [256] * 3
    with pytest.raises(ValueError, match="needs a Subgroup"):
        compare(groups=[named_curve("P-256").group], by="security")


def test_a_seed_repeats_the_curves(compare):
    options = {"bits": [80], "genus": [2, 4], "family": ["prime"]}
    drawn = [compare(**options, seed=seed)[1].settings["curves"] for seed in (5, 5, 6)]
    assert drawn[0] == drawn[1] != drawn[2]
    assert [curve["genus"] for curve in drawn[0]] == [2, 2, 4, 4]


def test_constant_time_lists_the_groups_without_code(compare):
    names = ["B-163", "FourQ", "Gaudry-Schost", "trace-zero-g1n3-128"]
    table, results = compare(curve=names, genus=[2, 4], bits=[72], mode="constant-time")
    assert set(column(table, "mode")) == {"constant-time"}
    assert {(row["genus"], row["family"]) for row in rows_of(table)} == {
        (2, "prime"),
        (1, "FourQ"),
        (2, "Gaudry-Schost"),
        (4, "prime"),
        (1, "B-163"),
        (1, "trace-zero-g1n3-128"),
    }
    assert set(column(tables_of(results)["omitted"], "group")) == {"genus 4"}  # p is too small
    assert "genus 4" in table.note
    methods = {m["method"] for m in results.measurements if m["family"] == "FourQ"}
    assert methods == {"fixed windows", "ladder", "endomorphism"}


def test_a_batch_races_lockstep_and_keeps_a_users_suite(monkeypatch, compare):
    monkeypatch.setattr("hecc.multiply.lanes.BACKEND", None)
    suite = suite_of("genus1-jacobian", "double", "add")
    options = {"bits": [64], "genus": [1], "family": ["glv"], "mode": "batch"}
    table, results = compare(**options, suites={"mine": suite})
    rows = {(row["family"], row["suite"]): row for row in rows_of(table)}
    rivals = {(m["method"], m["coordinates"]) for m in results.select("playoff", family="prime")}
    assert ("lockstep", "affine") in rivals  # which of them wins depends on the machine
    assert len(rivals) == 2
    assert rows["prime", "mine"]["strategy"].startswith("mine, ")
    assert rows["prime", "mine"]["method"] != "lockstep"
    assert not results.settings["omitted"]


def test_own_groups_keep_their_names_and_can_be_the_baseline(compare):
    S, E = generate(genus=2, bits=66, seed=1), EllipticCurve(GF(2**64 - 59), [1, 7])
    with ThreadPoolExecutor(1) as executor:
        table, results = compare(
            groups={"=$x$": S, "prime": E}, genus=[1], baseline="=$x$", executor=executor
        )
    rows = {row["family"]: row for row in rows_of(table)}
    assert (rows["prime #2"]["bits"], rows["prime #2"]["baseline"]) == (64, "genus 2, =$x$")
    assert (rows["=$x$"]["curves"], rows["=$x$"]["over baseline"]) == (1, None)
    assert ",'=$x$," in table.to_csv()
    assert hex(S.order()) in json.dumps(results.settings["curves"])


def test_a_suite_brings_the_family_that_it_needs(compare):
    suite = suite_of("genus1-jacobian", "double-a-minus-3", "add")
    table, results = compare(bits=[64], genus=[1], suites=[suite])
    with_suite = [row["family"] for row in rows_of(table) if row["suite"] == "own jacobian"]
    assert with_suite == ["a=-3", "a=-3-special"]
    assert len(tables_of(results)["suites"].rows) == 2
    with pytest.raises(ValueError, match="holds on no group"):
        compare(genus=[2], suites=[suite])


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"groups": named_curve("K6")}, TypeError, "groups must be a list"),
        ({"groups": named_curve("K6").group}, TypeError, "groups must be a list"),
        ({"groups": [GF(7)]}, TypeError, "each group"),
        ({"groups": {1: "K6"}}, TypeError, "each key"),
        ({"curve": "K6"}, TypeError, "curve must be a list"),
        ({"suites": ["jacobian"]}, TypeError, "formulas.Suite"),
        ({"groups": [EllipticCurve(GF(23), [1, 1])]}, ValueError, "got 5, from 'group 1'"),
        ({"bits": []}, ValueError, "empty"),
    ],
)
def test_bad_arguments(options, error, message, tmp_path):
    with pytest.raises(error, match=message):
        benchmarks.compare(tmp_path, **options)


def test_a_group_that_is_given_twice_is_measured_once():
    S = named_curve("P-256")
    twin = Subgroup(2 * S.generator(), S.order(), name="P-256")
    assert [*gather(["prime256v1"], [S, twin], []).groups] == ["P-256", "P-256 #2"]


def test_the_records_race_and_lanes_get_their_own_rows(compare, monkeypatch):
    monkeypatch.setattr("hecc.multiply.lanes.BACKEND", "emulator")
    monkeypatch.setattr(families, "CHOSEN", {"kummer": families.CHOSEN["kummer"]})

    def ladders_first(rivals):
        return sorted(range(len(rivals)), key=lambda i: rivals[i]["method"] != "ladder")

    for module in ("hecc.timing.race", "hecc.bench.compare.run"):  # so that no time decides
        monkeypatch.setattr(f"{module}.rank", ladders_first)
    _, results = compare(bits=[256], genus=[1, 2])
    for mode in ("variable", "constant-time"):
        fourq = results.find("level-best", family="FourQ", mode=mode)
        assert (fourq["bits"], fourq["scalar_bits"]) == (128, 246)
        in_lanes = results.find("level-lanes", family="Gaudry-Schost", mode=mode)
        assert (in_lanes["backend"], "vector lanes" in in_lanes["aids"]) == ("ifma", True)
    assert {m["backend"] for m in results.select("best")} != {"ifma"}


def test_a_suite_has_a_ratio_without_genus_1_and_can_be_the_baseline(compare):
    options = {
        "bits": [64],
        "genus": [2],
        "suites": {"mine": suite_of("genus2-affine", "double", "add")},
    }
    for baseline, expected in ((None, [None, "genus 2"]), ("mine", ["genus 2, mine", None])):
        table, _ = compare(**options, baseline=baseline)
        assert column(table, "baseline") == expected
        assert any(column(table, "over baseline"))
