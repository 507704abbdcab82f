"""One quantity against the group size, on one pair of axes."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from matplotlib import ticker
from matplotlib.axes import Axes

from hecc.bench.compare.names import MODES, Series
from hecc.bench.compare.winners import WEAKER, Ranking
from hecc.bench.papers.avanzi import gains
from hecc.plot import _data
from hecc.plot._data import Choice, Points, Sources, load_all, unit_named
from hecc.plot._style import add_legend, axes_or_new, name_axes, plain, series_style
from hecc.timing.results import Results

_NARROWEST_BITS = 32
_MOST_MARKED_SIZES = 6


def _mark_sizes(ax: Axes, sizes: Sequence[int]) -> None:
    """Whole numbers of bits, on an axis that is wide enough to keep close sizes close."""
    low, high = ax.get_xlim()
    if high - low < _NARROWEST_BITS:
        middle = (sizes[0] + sizes[-1]) / 2
        low, high = ax.set_xlim(middle - _NARROWEST_BITS / 2, middle + _NARROWEST_BITS / 2)
    if len(sizes) > _MOST_MARKED_SIZES:
        step = 2 ** math.ceil(math.log2((high - low) / 8))
        ax.xaxis.set_major_locator(ticker.MultipleLocator(step))
        return
    marked: list[int] = []
    for size in reversed(sizes):
        if not marked or marked[-1] - size > (high - low) / 10:  # or the two labels would touch
            marked.append(size)
    ax.set_xticks(marked)


def require_one_scale(runs: Sequence[Results]) -> None:
    if len({results.by_security for results in runs}) > 1:
        raise ValueError("results at equal size and at equal security cannot share their axes")


def caveat(runs: Sequence[Results]) -> str:
    """Returns a warning for the figure itself, which travels without the warnings of its run."""
    measurements, rankings = [m for run in runs for m in run.measurements], [*map(Ranking, runs)]
    found = {
        "unfair: measured without a compiler": any(m.get("through_table") for m in measurements),
        "doubtful: the machine was busy or noisy": any(run.noise.warnings() for run in runs),
        "some ratios are noisy": any(m.is_noisy for r in rankings for m in r.matches()),
        "above genus 2, equal size is less secure": any(WEAKER in r.cautions() for r in rankings),
    }
    return "\n".join(warning for warning, applies in found.items() if applies)


def _draw(
    runs: Sequence[Results],
    ax: Axes | None,
    all_points: Sequence[Points],
    what: str,
    chosen: Sequence[Series] | None = None,
    name_of: Callable[[int, Series], str] = lambda run, series: series.label,
) -> Axes:
    """One line for each series of each run. Its place among the chosen ones gives its look."""
    if chosen is None:
        chosen = [*dict.fromkeys(series for points in all_points for series in points)]
    lines = [
        (run, place, points[series])
        for run, points in enumerate(all_points)
        for place, series in enumerate(chosen)
        if series in points
    ]
    if not lines:
        raise ValueError(f"these results have no measurements for the {what}")
    require_one_scale(runs)
    ax, names = axes_or_new(ax), _data.names_of(runs)
    earlier = len(ax.containers)
    for run, place, line in lines:
        sizes = sorted(line)
        values, lows, highs = zip(*(line[bits] for bits in sizes), strict=True)
        bars = [[abs(v - e) for v, e in zip(values, end, strict=True)] for end in (lows, highs)]
        label = plain(", ".join(filter(None, [name_of(run, chosen[place]), names[run]])))
        style = series_style(earlier + place, run if len(runs) > 1 else None)
        ax.errorbar(sizes, values, bars, label=label, **style)
    add_legend(ax)
    name_axes(ax, title=caveat(runs))
    name_axes(ax, x="security (bits)" if runs[0].by_security else "group size (bits)")
    if ax.get_autoscalex_on() and not earlier:
        _mark_sizes(ax, sorted({bits for *_, line in lines for bits in line}))
    return ax


def logarithmic_y(ax: Axes) -> None:
    """Makes the y axis logarithmic, with plain numbers at 1, 2 and 5 times each power of ten."""
    if ax.get_ylim()[0] <= 0 and not ax.get_autoscaley_on():  # the user's limits need a linear axis
        return
    ax.set_yscale("log")
    low, high = ax.get_ylim()
    ax.yaxis.set_major_locator(
        ticker.LogLocator(subs=(1, 2, 5)) if high > 4 * low else ticker.MaxNLocator(5)
    )
    ax.yaxis.set_major_formatter(ticker.StrMethodFormatter("{x:.10g}"))
    ax.yaxis.set_minor_formatter(ticker.NullFormatter())


def level_line(ax: Axes, level: float) -> None:
    ax.axhline(level, color="0.4", linewidth=0.6, zorder=1)


def _from_zero(ax: Axes) -> None:
    if ax.get_autoscaley_on() and ax.get_yscale() == "linear":
        ax.update_datalim([(ax.get_xlim()[0], 0)], updatex=False)
        ax.lines[-1].sticky_edges.y.append(0)
        ax.autoscale_view(scalex=False)


def in_mode(runs: Sequence[Results], quantity: str) -> str:
    """The name of an axis, with the mode if all runs share one. Otherwise the legend has it."""
    modes = {run.mode for run in runs}
    return quantity if len(modes) > 1 else f"{quantity}, {MODES[modes.pop()]}"


def times(
    results: Sources, ax: Axes | None = None, *, series: Choice = None, unit: str = "us"
) -> Axes:
    """Draws the time of the fastest scalar multiplication in each group, against the group size.

    The error bars run between the quartiles.
    """
    runs, scale = load_all(results), unit_named(unit)
    points = [_data.time_points(run, scale) for run in runs]
    ax = _draw(runs, ax, points, "times", _data.chosen_series(runs, series))
    logarithmic_y(ax)
    name_axes(ax, y=f"{in_mode(runs, 'multiplication')} ({scale.name})")
    return ax


def ratio(
    results: Sources, ax: Axes | None = None, *, series: Choice = None, baseline: str | None = None
) -> Axes:
    """Draws each time divided by that of its baseline. Below 1, the baseline is the slower one.

    The error bars are 95% confidence intervals. If the lines have different baselines, the legend
    names them.
    """
    runs = load_all(results)
    points, chosen = (
        [_data.ratio_points(r, baseline) for r in runs],
        _data.chosen_series(runs, series),
    )
    ranking = [
        Ranking(run, baseline if own else None) for run, own in zip(runs, points, strict=True)
    ]
    rivals = {
        (run, s): _data.rival_of(ranking[run], s).label
        for run, own in enumerate(points)
        for s in chosen
        if s in own
    }
    distinct = set(rivals.values())

    def name_of(run: int, s: Series) -> str:
        return f"{s.label} / {rivals[run, s]}" if len(distinct) > 1 else s.label

    ax = _draw(runs, ax, points, "ratio, which needs a baseline and another group", chosen, name_of)
    level_line(ax, 1)
    _from_zero(ax)
    rival = "baseline" if len(distinct) > 1 else distinct.pop()
    name_axes(ax, y=in_mode(runs, f"time over {rival}"))
    return ax


def gmp_points(results: Results) -> Points:
    return _data.gain_points(results, gains.gmp_gain)


def lazy_points(results: Results) -> Points:
    return _data.gain_points(results, gains.lazy_gain)


def gmp_gain(results: Sources, ax: Axes | None = None) -> Axes:
    """Draws how many times faster each genus runs on hecc's arithmetic than on GMP."""
    runs, what = load_all(results), "gain over GMP, which `hecc reproduce avanzi` measures"
    ax = _draw(runs, ax, [*map(gmp_points, runs)], what)
    _from_zero(ax)
    name_axes(ax, y="time on GMP / time here")
    return ax


def lazy_gain(results: Sources, ax: Axes | None = None) -> Axes:
    """Draws the percentage that lazy reduction gains in each genus, in its fastest coordinates."""
    runs = load_all(results)
    what = "gain from lazy reduction, which `hecc reproduce avanzi` measures"
    ax = _draw(runs, ax, [*map(lazy_points, runs)], what)
    level_line(ax, 0)
    name_axes(ax, y="gain from lazy reduction (%)")
    return ax


def steps(results: Sources, ax: Axes | None = None) -> Axes:
    """Draws the time against finely spaced group sizes. It jumps where the field needs one more
    word."""
    runs, what = load_all(results), "steps, which `hecc reproduce avanzi` measures"
    ax = _draw(runs, ax, [*map(_data.step_points, runs)], what)
    logarithmic_y(ax)
    name_axes(ax, y="multiplication (\N{MICRO SIGN}s)")
    return ax
