"""How figures look: sized for a journal's columns, and readable in grey.

Whatever the user's rcParams set is left to them.
"""

import textwrap
from typing import TypedDict

from matplotlib import RcParams, rcParams, rcParamsDefault
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.typing import ColorType, LineStyleType

from hecc._runtime.tables import text

WIDTH_INCHES = {1: 3.4, 2: 7.0}

_JOURNAL = RcParams(
    {
        "font.family": "serif",
        "font.size": 8,
        "axes.titlesize": 8,
        "legend.fontsize": 7,
        "legend.frameon": False,
        "axes.linewidth": 0.6,
        "axes.axisbelow": True,
        "lines.linewidth": 0.9,
        "lines.markersize": 3.8,
        "lines.markeredgewidth": 0.7,
        "errorbar.capsize": 1.5,
        "hatch.linewidth": 0.4,
        "patch.linewidth": 0.5,
        "axes.grid": True,
        "grid.color": "0.9",
        "grid.linewidth": 0.5,
        "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
        "svg.hashsalt": "hecc",
        "savefig.dpi": 300,
    }
)

BLUE, ORANGE = "#0072b2", "#e69f00"
_COLOURS = ("#000000", BLUE, ORANGE, "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#777777")
_MARKERS = "os^DvP<x>ph"
_DASHES: tuple[LineStyleType, ...] = (
    *("-", "--", ":", "-."),
    *((0, (8, 2)), (0, (4, 1, 1, 1, 1, 1)), (0, (2, 3)), (0, (8, 1.5, 1, 1.5))),
)
_HATCHES = ("", "////", "....", "xxxx", "\\\\\\\\", "++++")
_FITS_INSIDE = 3, 16  # the entries, and their characters, of a legend that can avoid the data
_HANDLE_EMS, _CHARACTER_EMS = 5, 0.5


def journal_settings() -> RcParams:
    """Returns the settings for the commands' files, wherever the user has not chosen otherwise."""
    return RcParams({k: v for k, v in _JOURNAL.items() if rcParams[k] == rcParamsDefault[k]})


def axes_or_new(ax: Axes | None) -> Axes:
    if ax is not None:
        return ax
    from matplotlib import pyplot  # only here, as it starts a user interface

    return pyplot.subplots(layout="constrained")[1]


def plain(label: str) -> str:
    """Returns a label without the characters that an SVG file cannot hold."""
    return text(label)


def wrapped(label: str, width: int) -> str:
    return textwrap.fill(label, max(width, 12), break_on_hyphens=False)


def keep_as_text(*labels: Text) -> None:
    """Keeps labels as text, whatever dollar signs they hold."""
    for label in labels:
        label.set_parse_math(False)
        label.set_usetex(False)


def name_axes(ax: Axes, x: str = "", y: str = "", title: str = "") -> None:
    """Names the axes, except where the user has named them."""
    if x and not ax.get_xlabel():
        keep_as_text(ax.set_xlabel(plain(x)))
    if y and not ax.get_ylabel():
        keep_as_text(ax.set_ylabel(wrapped(plain(y), 38)))
    if title and not ax.get_title():
        keep_as_text(ax.set_title(title, size=rcParams["legend.fontsize"]))


def add_legend(ax: Axes) -> Legend:
    """Adds a legend for all that has a label. A long one goes below the axes, and is no wider."""
    handles, labels = ax.get_legend_handles_labels()
    longest, ours = max(map(len, labels)), {container.get_label() for container in ax.containers}
    if len(labels) <= _FITS_INSIDE[0] and longest <= _FITS_INSIDE[1]:
        legend = ax.legend(handles, labels, handlelength=3)
    else:
        size = FontProperties(size=rcParams["legend.fontsize"]).get_size_in_points()
        ems = ax.get_position().width * ax.figure.bbox.width / ax.figure.dpi * 72 / size
        ems *= 1.05  # a layout widens the axes
        room = int((ems - _HANDLE_EMS) / _CHARACTER_EMS)
        legend = ax.legend(
            handles,
            [wrapped(label, room) if label in ours else label for label in labels],
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            borderaxespad=3.8 * rcParams["font.size"] / size,
            ncols=max(int(ems // (_HANDLE_EMS + _CHARACTER_EMS * longest)), 1),
            handlelength=3,
            columnspacing=1,
            labelspacing=0.3,
        )
    keep_as_text(*(t for t, label in zip(legend.get_texts(), labels, strict=True) if label in ours))
    return legend


def _colour(place: int) -> ColorType:
    cycle = rcParams["axes.prop_cycle"]
    theirs = cycle.by_key().get("color") if cycle != rcParamsDefault["axes.prop_cycle"] else None
    colours: list[ColorType] = theirs or [*_COLOURS]
    return colours[place % len(colours)]


class SeriesStyle(TypedDict):
    """Keywords of matplotlib's `errorbar`."""

    color: ColorType
    marker: str
    markerfacecolor: ColorType
    linestyle: LineStyleType
    elinewidth: float


def series_style(place: int, run: int | None) -> SeriesStyle:
    """A series is told by its marker and its dashes. Among several runs, the dashes and the filling
    of the marker tell the run."""
    colour, is_open = _colour(place), place // 3 % 2 if run is None else run % 2
    return {
        "color": colour,
        "marker": _MARKERS[place % len(_MARKERS)],
        "markerfacecolor": rcParams["axes.facecolor"] if is_open else colour,
        "linestyle": _DASHES[
            (place + place // len(_COLOURS) if run is None else run) % len(_DASHES)
        ],
        "elinewidth": 0.6 * rcParams["lines.linewidth"],
    }


class BarStyle(TypedDict):
    """Keywords of matplotlib's `barh`."""

    height: float
    facecolor: ColorType
    edgecolor: ColorType
    error_kw: dict[str, object]
    hatch: str


def bar_style(genus: int) -> BarStyle:
    """Returns a pale style, so that the hatching and the error bar show."""
    red, green, blue = (0.6 + 0.4 * part for part in to_rgb(_colour(genus - 1)))
    return {
        "height": 0.72,
        "facecolor": (red, green, blue),
        "edgecolor": rcParams["axes.edgecolor"],
        "error_kw": {"ecolor": rcParams["axes.edgecolor"], "lw": 0.7 * rcParams["lines.linewidth"]},
        "hatch": _HATCHES[(genus - 1) % len(_HATCHES)],
    }
