"""Whole figures, written to files."""

import io
from collections.abc import Callable, Sequence
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hecc._files import write_atomically
from hecc.plot import _panels
from hecc.plot._style import SETTINGS, WIDTH_INCHES
from hecc.timing.results import Results

Panel = Callable[[Sequence[Results], Axes], Axes]
_PANEL_HEIGHT_INCHES = 2.5


def _write_figure(
    runs: Sequence[Results],
    panels: Sequence[Panel],
    stem: Path,
    formats: Sequence[str],
    columns: int,
) -> list[Path]:
    """Panels stand side by side across two columns, and above each other in one."""
    rows, across = (1, len(panels)) if columns == 2 else (len(panels), 1)
    written = []
    with matplotlib.rc_context(SETTINGS):
        figure = Figure((WIDTH_INCHES[columns], _PANEL_HEIGHT_INCHES * rows), layout="constrained")
        for panel, ax in zip(
            panels, figure.subplots(rows, across, squeeze=False).flat, strict=True
        ):
            panel(runs, ax)
        for extension in formats:
            image = io.BytesIO()
            figure.savefig(image, format=extension)
            written.append(write_atomically(stem.with_suffix(f".{extension}"), image.getvalue()))
    return written


# Each file's panels, with what tells whether results have the data for one.
_FIGURES: dict[str, list[tuple[Panel, Callable[[Results], object]]]] = {
    "compare": [(_panels.times, _panels.time_series), (_panels.ratio, _panels.ratio_series)],
    "gains": [(_panels.gmp_gain, _panels.gmp_series), (_panels.lazy_gain, _panels.lazy_series)],
    "steps": [(_panels.steps, _panels.step_series)],
}


def write_figures(
    runs: Sequence[Results], folder: Path, formats: Sequence[str], columns: int
) -> list[Path]:
    """Every figure that the results have the data for."""
    written = []
    for stem, candidates in _FIGURES.items():
        if panels := [panel for panel, data in candidates if any(map(data, runs))]:
            written += _write_figure(runs, panels, folder / stem, formats, columns)
    return written
