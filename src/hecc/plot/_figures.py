"""Whole figures, written to files."""

import io
from collections.abc import Callable, Sequence
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hecc._files import write_atomically
from hecc.experiments.results import Results
from hecc.plot import _panels
from hecc.plot._style import SETTINGS, WIDTH_INCHES

Panel = Callable[[Sequence[Results], Axes], Axes]
_PANEL_HEIGHT_INCHES = 2.5


def write_figure(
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


def write_comparison(
    runs: Sequence[Results], folder: Path, formats: Sequence[str], columns: int
) -> list[Path]:
    panels: list[Panel] = [_panels.times] if any(map(_panels.time_series, runs)) else []
    if any(map(_panels.ratio_series, runs)):
        panels.append(_panels.ratio)
    return write_figure(runs, panels, folder / "compare", formats, columns) if panels else []
