"""The sentences of a verdict, on made-up times."""

import re

import pytest

import hecc
from hecc.bench.compare.making import way_to_make
from hecc.bench.compare.report import best_table, short_table, summary
from hecc.bench.compare.verdict import verdict_of
from hecc.bench.registry import tables_of
from hecc.cli.inputs import sum_of_powers
from hecc.multiply.insides import model_of
from hecc.plot._panels import caveat
from hecc.plot._style import series_style
from support.results import STRATEGY, results_with

SIZES = (128, 160, 192, 224, 256, 320, 384, 448, 512)
TIMES = {
    ("prime", 1): 70, ("prime", 2): 60, ("prime", 3): 110,
    ("glv", 1): 40, ("FourQ", 1): 20, ("kummer-special", 2): 25, ("glv", 3): 45,
}  # fmt: skip


def steady(microseconds):
    return [1000 * microseconds * (1 + i % 3 / 1000) for i in range(12)]


def default_run(changes=(), lanes=()):
    modes = ["variable", "constant-time"]
    times = {series: steady(t) for series, t in TIMES.items()}
    results = results_with(times, sizes=SIZES, level=128, level_modes=modes, records=["FourQ"])
    for mode in modes:
        for kind, own in ("level-best", TIMES | dict(changes)), ("level-lanes", dict(lanes)):
            for (family, genus), time in own.items():
                about = {"genus": genus, "bits": 128, "field_bits": 256 // genus, "family": family}
                backend = "ifma" if kind == "level-lanes" else "portable"
                m = results.record(kind, **about, **STRATEGY, backend=backend, mode=mode)
                m["samples_ns"] = m["samples_cycles"] = steady(time)
                m["limit_cycles"] = 10_000 * genus
                m["aids"] = "a split into 4" if family == "FourQ" else "a ladder; a special prime"
    return results


def in_one_line(text):
    return " ".join(text.split())


def test_it_names_the_winners_with_their_reasons():
    verdict = in_one_line(best_table(default_run()).verdict)
    assert "for 128 bits of security" in verdict
    assert "Random curves, variable time: genus 2 wins." in verdict
    assert "The best curves, constant time: genus 1 (FourQ) wins." in verdict
    assert "genus 2 (Kummer, special) takes 1.25 (1.25-1.25) times that" in verdict
    assert "needs 50% fewer word products, but runs further from the CPU's limit" in verdict
    assert "only genus 1 has a split into 4; only genus 2 has a ladder and a special" in verdict
    assert "hecc curves FourQ" in verdict


def test_a_narrow_lead_is_no_win():
    verdict = in_one_line(verdict_of(default_run({("kummer-special", 2): 19.5})))
    assert "no winner between genus 1 (FourQ) and genus 2 (Kummer, special)" in verdict
    assert "For genus 2 (Kummer, special), no such curve" in verdict


def test_the_verdict_is_given_without_lanes_too_and_fits_one_screen(tmp_path):
    results = default_run(lanes={("kummer-special", 2): 15})
    screen = summary(type(results).load(results.save(tmp_path / "results.json")))
    assert "genus 2 (Kummer, special, in lanes) wins" in in_one_line(screen)
    assert "Without lanes: genus 1 (FourQ) wins" in in_one_line(screen)
    assert "hecc curves FourQ" in screen
    assert len(screen.splitlines()) <= 43
    assert max(map(len, screen.splitlines())) <= 100


def test_a_win_at_equal_size_comes_with_its_security():
    times = {("prime", 1): steady(2), ("prime", 3): steady(1)}
    verdict = in_one_line(verdict_of(results_with(times, sizes=[384])))
    assert "genus 3 wins" in verdict
    assert "At 384 bits, genus 3 has 171 bits of it, and not 192" in verdict


def test_warnings_reach_every_file_for_a_paper():
    results = default_run()
    results.noise.cpu_seconds, results.noise.wall_seconds = 1, 2
    tables = [*tables_of(results).values(), short_table(results)]
    assert len(tables) == 7
    for table in tables:
        assert "machine was busy" in table.to_markdown()
        assert "machine was busy" in re.sub(r"(?m)^%.*", "", table.to_latex())
    assert "busy" in caveat([results])


def test_no_two_series_share_their_colour_and_dashes():
    styles = [series_style(place, None) for place in range(40)]
    assert len({(style["color"], style["linestyle"]) for style in styles}) == 40


@pytest.mark.parametrize(
    ("variant", "genus", "field_bits"),
    [("glv-special", 1, 96), ("glv-special", 2, 64), ("glv-gls-special", 1, 128), ("glv", 3, 32)],
)
def test_the_way_to_a_winner_gives_one(variant, genus, field_bits):
    options = dict(re.findall(r"--(\w+) (\S+)", way_to_make(variant, genus, field_bits)))
    numbers = {
        name: sum_of_powers(text, name) for name, text in options.items() if name != "family"
    }
    S = hecc.generate(family=options["family"], **numbers)
    assert (model_of(S.group).genus, S.group.base_ring().order().bit_length()) == (
        genus,
        field_bits,
    )
    assert S.explain().method == "endomorphism"
    assert S.cofactor() <= 16
