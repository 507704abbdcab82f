import json

import pytest

from hecc import Strategy
from hecc.timing import race
from hecc.timing.race import MultiplicationHeat, Workload, WrongResultError
from hecc.timing.results import Results, rank, ratio_of, spread
from hecc.timing.workloads import random_prime


@pytest.mark.parametrize("genus", [1, 2, 3])
@pytest.mark.parametrize("bits", [48, 128, 160, 256])
def test_every_genus_gets_the_same_group_size(bits, genus, rng):
    assert {(random_prime(bits, rng, genus) ** genus).bit_length() for _ in range(20)} == {bits}


@pytest.mark.parametrize("rivals", [1, 3])
def test_a_wrong_product_stops_the_measurement(rivals, rng, monkeypatch):
    workload = Workload(2, 128, rng)
    strategies = [Strategy(coordinates=name) for name in ("jacobian", "affine", "cantor")][:rivals]
    faulty = workload.planner.kernel(workload.plan(strategies[0]), "measure")
    honest = race.time_multiply

    def last_scalar_off_by_one(kernel, a, scalars):
        return honest(kernel, a, [*scalars[:-1], scalars[-1] ^ (kernel is faulty)])

    heat = MultiplicationHeat(workload, Results("compare", 0, {}), "trial", strategies)
    heat.run_round(1e-4)
    monkeypatch.setattr(race, "time_multiply", last_scalar_off_by_one)
    with pytest.raises(WrongResultError):
        heat.run_round(1e-4)


def test_a_random_curve_never_runs_on_a_form_that_it_has_by_chance(rng):
    workloads = [Workload(1, 64, rng) for _ in range(24)]
    lucky = [w for w in workloads if w.planner.forms.edwards]
    assert lucky
    for workload in lucky:
        assert "extended" not in [workload.plan(Strategy()).coordinates, *workload.plain_suites()]


def test_drift_cancels_within_a_round():
    fast, slow = {"samples_ns": [10, 50, 50]}, {"samples_ns": [12, 60, 11]}
    assert spread([1, 2, 3, 4, 5]) == (3, 2, 4)
    assert ratio_of(slow, fast).median == 1.2
    assert rank([slow, fast]) == [1, 0]


@pytest.fixture
def saved(tmp_path, rng):
    results = Results("compare", 7, {})
    Workload(1, 64, rng).record(results, "best", Strategy())["samples_ns"].append(5.0)
    return results, results.save(tmp_path / "results.json")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_results_survive_being_saved_elsewhere(saved, encoding):
    results, path = saved
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode(encoding))
    assert Results.load(path) == results


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda d: d.clear(), "lacks"),
        (lambda d: d.update(version=2), "version 2"),
        (lambda d: d.pop("seed"), "`seed`"),
        (lambda d: d["machine"].update(cpu=[]), "got `array` - at `..machine"),
        (lambda d: d["measurements"].append(3), r"measurements\[1\]"),
        (lambda d: d["measurements"][0].update(genus="two"), "measurement 1 .*genus"),
        (lambda d: d["measurements"][0].update(samples_ns=[float("nan")]), "samples_ns"),
    ],
)
def test_damaged_results_are_refused(saved, damage, message):
    document = json.loads(saved[1].read_text())
    damage(document)
    saved[1].write_text(json.dumps(document))
    with pytest.raises(ValueError, match=message):
        Results.load(saved[1])
