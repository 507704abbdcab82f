import re
import statistics
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

from hecc import plot
from hecc.cli.output import write_report
from hecc.plot import _figures, _style
from hecc.timing.results import Results
from support.cli import hecc
from support.results import results_with

DATA = Path(__file__).parents[1] / "data"
COMPARE, AVANZI = DATA / "results/compare-version1.json", DATA / "results/avanzi-version1.json"


@pytest.mark.parametrize("name", ["times", "ratio", "gmp_gain", "lazy_gain", "steps"])
def test_each_function_draws_on_the_axes_that_it_is_given(name):
    ax = Figure().subplots()
    assert getattr(plot, name)(AVANZI, ax) is ax
    assert all(bars.has_yerr for bars in ax.containers)
    markers = [bars.lines[0].get_marker() for bars in ax.containers]
    assert len(set(markers)) == len(markers) == (2 if name == "ratio" else 3)


def test_the_points_are_the_medians_in_the_file():
    ax = plot.times(str(COMPARE))
    elliptic = Results.load(COMPARE).select("best", genus=1)
    assert list(ax.containers[0].lines[0].get_xdata()) == [128, 256]
    assert list(ax.containers[0].lines[0].get_ydata()) == [
        statistics.median(m["samples_ns"]) / 1000 for m in elliptic
    ]
    pyplot.close(ax.figure)


def test_results_without_the_data_say_what_measures_it():
    with pytest.raises(ValueError, match="reproduce avanzi"):
        plot.gmp_gain(COMPARE, Figure().subplots())


@pytest.mark.parametrize(("columns", "points"), [(1, "244.8"), (2, "504")])
@pytest.mark.slow
def test_machines_overlay_and_their_names_stay_text(columns, points, tmp_path):
    other = Results.load(COMPARE)
    other.label = r"$\bad{ 100%"
    other.save(tmp_path / "other.json")
    done = hecc(
        "plot", tmp_path / "other.json", COMPARE, "--columns", columns, "--format", "svg,tex"
    )
    assert done.returncode == 0, done.stderr
    assert {path.name for path in tmp_path.iterdir()} == {
        "other.json",
        "bars.svg",
        "compare.svg",
        "machines.tex",
        "compare-1.tex",
        "compare-2.tex",
        "verdict-1.tex",
        "verdict-2.tex",
        "short-1.tex",
        "short-2.tex",
    }
    svg = (tmp_path / "compare.svg").read_text()
    assert re.search(r'width="([\d.]+)pt"', svg)[1] == points
    assert f"genus 2, {other.label}" in svg
    assert "The winner is the same on all machines" in done.stdout


@pytest.mark.parametrize(
    ("content", "message"), [(None, "No such file"), ("{", "cannot read"), ("[]", "lacks")]
)
def test_bad_files_get_a_message(content, message, tmp_path):
    if content:
        (tmp_path / "r.json").write_text(content)
    done = hecc("plot", tmp_path / "r.json")
    assert (done.returncode, message in done.stderr) == (2, True)


def with_sizes(sizes):
    results = Results.load(COMPARE)
    winners = results.select("best", bits=128)
    results.measurements = [m | {"bits": bits} for bits in sizes for m in winners]
    return results


@pytest.mark.parametrize(
    ("sizes", "ticks"),
    [([128], [128]), ([127, 128], [128]), ([113, 127, 128], [113, 128]), ([80, 256], [80, 256])],
)
def test_a_few_sizes_are_marked_on_an_axis_that_is_not_stretched(sizes, ticks):
    ax = plot.times(with_sizes(sizes), Figure().subplots())
    low, high = ax.get_xlim()
    assert sorted(ax.get_xticks()) == ticks
    assert high - low >= 32
    assert low < sizes[0] <= sizes[-1] < high


@pytest.mark.parametrize("sizes", [range(120, 129), range(80, 4097, 8), range(128, 513, 32)])
def test_many_sizes_get_a_few_whole_numbers(sizes):
    ax = plot.times(with_sizes(sizes), Figure().subplots())
    low, high = ax.get_xlim()
    ticks = [tick for tick in ax.get_xticks() if low <= tick <= high]
    assert 3 <= len(ticks) <= 9
    assert all(tick == int(tick) for tick in ticks)


def test_the_legend_names_each_baseline():
    ax = plot.ratio(DATA / "results/families-version1.json", Figure().subplots())
    assert {"genus 2 / elliptic", "genus 2, special / elliptic, special"} <= set(labels_of(ax))


def plotted_with_label(label, folder, capsys):
    runs = [results_with({("prime", 1): [5] * 3}, name) for name in (label, "other")]
    write_report(runs, folder, ["svg", "md"])
    return capsys.readouterr().err.splitlines()


def test_control_characters_leave_the_svg_well_formed(tmp_path, capsys):
    assert plotted_with_label("a\x01b\x1b[0m\x00--\ufffe\ud800\n<c>", tmp_path, capsys) == []
    assert ElementTree.parse(tmp_path / "compare.svg").getroot().tag.endswith("svg")


def test_characters_that_the_font_lacks_get_one_warning(tmp_path, capsys):
    (warning,) = plotted_with_label("計算機 गण", tmp_path, capsys)
    assert "計算機" in warning


def labels_of(ax):
    return [bars.get_label() for bars in ax.containers]


def new_axes():
    return Figure().subplots()


TIMES = {("prime", 1): 100, ("prime", 2): 90, ("prime", 3): 170, ("special", 1): 70}
TIMES |= {("edwards", 1): 80, ("kummer", 2): 60, ("kummer-special", 2): 40, ("glv", 1): 50}
EIGHT = results_with({key: [1000 * t] * 8 for key, t in TIMES.items()}, sizes=(128, 256), curves=4)


def test_a_choice_of_series_unit_and_baseline():
    ax = plot.times(EIGHT, new_axes(), series=["Kummer", "elliptic"], unit="kcycles")
    assert labels_of(ax) == ["genus 2, Kummer", "elliptic"]
    assert list(ax.containers[0].lines[0].get_ydata()) == [180, 360]
    assert " ".join(ax.get_ylabel().split()) == "multiplication, variable time (1000 cycles)"
    ax = plot.ratio(EIGHT, new_axes(), series="best", baseline="genus 2, Kummer")
    assert [bars.lines[0].get_ydata()[0] for bars in ax.containers] == pytest.approx(
        [50 / 60, 40 / 60, 170 / 60]
    )
    assert " ".join(ax.get_ylabel().split()) == "time over genus 2, Kummer, variable time"


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda ax: plot.times(EIGHT, ax, series=["hessian"]), "genus 2, Kummer"),
        (lambda ax: plot.times(EIGHT, ax, unit="s"), "'kcycles'"),
        (lambda ax: plot.times(COMPARE, ax, unit="cycles"), "no cycles"),
        (lambda ax: plot.ratio(EIGHT, ax, baseline="montgomery"), "no baseline"),
        (lambda ax: plot.bars(EIGHT, ax, bits=192), r"\[128, 256\]"),
    ],
)
def test_bad_choices_say_what_there_is(draw, message):
    with pytest.raises(ValueError, match=message):
        draw(new_axes())


def test_bars_run_from_the_fastest_group():
    ax = plot.bars(EIGHT, new_axes(), bits=128)
    assert [bar.get_width() for bar in ax.patches] == sorted(TIMES.values())
    assert ax.get_yticklabels()[0].get_text() == "genus 2, Kummer, special"
    ax = plot.bars(EIGHT, new_axes(), baseline="glv", series=["glv", "edwards"])
    assert [bar.get_width() for bar in ax.patches] == pytest.approx([1, 1.6])


def test_old_and_new_results_share_a_figure_and_modes_are_named():
    batch = results_with({("prime", 1): [5] * 3}, "new", mode="batch")
    labels = labels_of(plot.times([COMPARE, batch], new_axes(), series="elliptic"))
    assert [label.rpartition(", ")[2] for label in labels] == ["variable time", "in batches"]


def test_a_figure_says_when_its_race_was_unfair():
    results = results_with({("prime", 1): [5] * 3})
    assert plot.times(results, new_axes()).get_title() == ""
    results.measurements[0]["through_table"] = True
    assert all(
        "unfair" in draw(results, new_axes()).get_title() for draw in (plot.times, plot.bars)
    )


def test_the_users_rcparams_and_axes_are_kept():
    chosen = {"lines.linewidth": 3, "font.size": 14, "axes.prop_cycle": "cycler(color='rg')"}
    with matplotlib.rc_context(chosen):
        ax = new_axes()
        ax.set(xlim=(0, 999), ylim=(0.5, 3), xlabel="mine")
        ax.plot([1], [1], label="$x^2$")
        line = plot.ratio(COMPARE, ax).containers[0].lines[0]
        assert "font.size" not in _style.journal_settings()
    assert (line.get_linewidth(), line.get_color()) == (3, "g")
    assert (ax.get_xlim(), ax.get_ylim(), ax.get_xlabel()) == ((0, 999), (0.5, 3), "mine")
    assert [text.get_parse_math() for text in ax.get_legend().get_texts()] == [True, False, False]
    assert not ax.xaxis.get_gridlines()[0].get_visible()


def test_eight_series_can_be_told_apart_in_one_column_without_colour():
    with matplotlib.rc_context(_style.journal_settings()):
        figure = _figures._figure(_figures.drawable([EIGHT])["compare"], columns=1)
        figure.draw_without_rendering()
    lines = [bars.lines[0] for bars in figure.axes[0].containers]
    assert len({line.get_marker() for line in lines}) == len(lines) == 8
    for ax in figure.axes:
        legend = ax.get_legend().get_window_extent()
        assert 0 <= legend.x0 < legend.x1 <= figure.bbox.x1
        assert 0 <= legend.y0 < legend.y1 <= ax.xaxis.label.get_window_extent().y0
        assert ax.bbox.height / figure.dpi > 1.5
