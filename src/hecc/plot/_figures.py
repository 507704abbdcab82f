"""Whole figures, written to files."""

import io
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hecc._runtime.files import write_atomically
from hecc.bench.papers.imbert_jacobson.report import FAMILIES, stem_of, winners_of
from hecc.bench.papers.imbert_jacobson.run import TABLES
from hecc.plot import _bars, _data, _panels
from hecc.plot._heat_maps import winners
from hecc.plot._style import WIDTH_INCHES, journal_settings
from hecc.plot._words import words_above
from hecc.timing.results import Results

Panel = Callable[[Axes], Axes]
_PANEL_HEIGHT_INCHES, _WORDS_INCHES = 2.4, 0.8
_MAP_HEIGHT_INCHES = 3.3
_BAR_INCHES, _AROUND_BARS_INCHES = 0.16, 0.8


class Drawing(NamedTuple):
    panels: Sequence[Panel]
    height: float = _PANEL_HEIGHT_INCHES  # of each panel, without a legend below it


def _legend_inches(ax: Axes) -> float:
    legend = ax.get_legend()
    if not legend or legend.get_window_extent().y1 > ax.bbox.y0:
        return 0
    return float(legend.get_window_extent().height / ax.figure.dpi)


def _figure(drawing: Drawing, columns: int) -> Figure:
    """Panels stand side by side across two columns, and above each other in one."""
    rows, across = (1, len(drawing.panels)) if columns == 2 else (len(drawing.panels), 1)
    figure = Figure((WIDTH_INCHES[columns], drawing.height * rows), layout="constrained")
    axes = figure.subplots(rows, across, squeeze=False).flat
    legends = [_legend_inches(panel(ax)) for panel, ax in zip(drawing.panels, axes, strict=True)]
    figure.set_figheight(figure.get_figheight() + (sum if rows > 1 else max)(legends))
    figure.draw_without_rendering()  # a legend outside its axes needs a second pass of the layout
    return figure


def _heat_maps(runs: Sequence[Results]) -> dict[str, Drawing]:
    """Returns the heat maps, which cannot show several runs at once."""
    found = {}
    for number, results in enumerate(runs, 1):
        for table in TABLES if results.experiment == "imbert-jacobson" else ():
            maps = [
                partial(winners, results, table, f)
                for f in FAMILIES
                if winners_of(results, table, f)
            ]
            stem = stem_of(table) + (f"-{number}" if len(runs) > 1 else "")
            found[stem] = Drawing(maps, _MAP_HEIGHT_INCHES)
    return found


def _with_words(panel: Panel, runs: Sequence[Results], ax: Axes) -> Axes:
    return words_above(panel(ax), runs)


def drawable(
    runs: Sequence[Results],
    series: Sequence[str] | None = None,
    baseline: str | None = None,
    unit: str = "us",
    bits: int | None = None,
) -> dict[str, Drawing]:
    """The figures that the results have the data for, by the stem of their file."""
    _data.unit_named(unit)
    chosen, compared = _data.chosen_series(runs, series), [r for r in runs if r.select("best")]

    def some(points: Callable[[Results], object], panel: Callable[..., Axes]) -> list[Panel]:
        having = [run for run in runs if points(run)]
        return [partial(panel, having)] if having else []

    def has_ratios(run: Results) -> bool:
        return not _data.ratio_points(run, baseline).keys().isdisjoint(chosen)

    times = partial(_panels.times, compared, series=series, unit=unit)
    ratio = partial(_panels.ratio, compared, series=series, baseline=baseline)
    gains = [
        *some(_panels.gmp_points, _panels.gmp_gain),
        *some(_panels.lazy_points, _panels.lazy_gain),
    ]
    figures = {"gains": Drawing(gains), "steps": Drawing(some(_data.step_points, _panels.steps))}
    if compared:
        panels = [times, ratio] if any(map(has_ratios, compared)) else [times]
        with_words = [partial(_with_words, panel, compared) for panel in panels]
        figures["compare"] = Drawing(with_words, _PANEL_HEIGHT_INCHES + _WORDS_INCHES)
        lines = _bars.lines_needed(_bars.bars_of(compared, bits, series, baseline, unit)[1])
        bars = partial(_bars.bars, compared, bits=bits, series=series, baseline=baseline, unit=unit)
        figures["bars"] = Drawing([bars], _AROUND_BARS_INCHES + _BAR_INCHES * lines)
    return {stem: d for stem, d in (figures | _heat_maps(runs)).items() if d.panels}


def write_figures(
    runs: Sequence[Results],
    folder: Path,
    formats: Sequence[str],
    columns: int,
    *,
    series: Sequence[str] | None,
    baseline: str | None,
    unit: str,
    bits: int | None,
) -> list[Path]:
    """Every figure that the results have the data for. If one cannot be drawn, none is written."""
    images = {}
    with matplotlib.rc_context(journal_settings()):
        for stem, drawing in drawable(runs, series, baseline, unit, bits).items():
            figure = _figure(drawing, columns)
            for extension in formats:
                images[folder / f"{stem}.{extension}"] = image = io.BytesIO()
                figure.savefig(image, format=extension)
    return [write_atomically(path, image.getvalue()) for path, image in images.items()]
