"""Writing the tables and figures of results files."""

import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from hecc._runtime.files import prepare_folder, write_atomically
from hecc._runtime.tables import Table
from hecc.bench.compare.agreement import agreement_table
from hecc.bench.compare.report import short_table
from hecc.bench.registry import tables_of
from hecc.cli.terminal import errors, say, show
from hecc.timing.results import Results

TABLE_FORMATS = {"csv": Table.to_csv, "md": Table.to_markdown, "tex": Table.to_latex}
FIGURE_FORMATS = ("pdf", "svg", "png")
ALL_FORMATS = (*FIGURE_FORMATS, *TABLE_FORMATS)


@contextmanager
def _one_warning_for_missing_characters() -> Iterator[None]:
    """matplotlib warns for each character, each time that it lays a label out."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", "Glyph ")
        yield
    missing: dict[str, None] = {}
    for warning in caught:
        if glyph := re.match(r"Glyph (\d+) ", str(warning.message)):
            missing[chr(int(glyph[1]))] = None
        elif not re.match(r"Matplotlib currently does not support", str(warning.message)):
            say(f"Warning: {warning.message}", errors())
    if missing:
        say(
            f"Warning: the font of the figures lacks the characters {''.join(missing)}, so they "
            "are drawn as boxes. Name a font that has them as font.serif in a matplotlibrc file.",
            errors(),
        )


class View(NamedTuple):
    """The options of `hecc plot` that choose what is shown."""

    series: Sequence[str] | None = None
    baseline: str | None = None
    unit: str = "us"
    bits: int | None = None


_USUAL_VIEW = View()


def _short(results: Results, view: View) -> dict[str, Table]:
    return {"short": short_table(results, view.baseline)} if results.select("best") else {}


def write_report(
    runs: Sequence[Results],
    out: Path,
    formats: Sequence[str] = ALL_FORMATS,
    columns: int = 2,
    view: View = _USUAL_VIEW,
) -> list[str]:
    """Returns lines that say what it wrote. Figures overlay the runs. Each run has its own tables,
    numbered if there are several."""
    tables = {
        stem + (f"-{number}" if len(runs) > 1 else ""): table
        for number, results in enumerate(runs, 1)
        for stem, table in (tables_of(results, view.baseline) | _short(results, view)).items()
    }
    if (agreement := agreement_table(runs, view.baseline)).rows:
        agreement.warnings = [*dict.fromkeys(w for t in tables.values() for w in t.warnings)]
        show(tables.setdefault("machines", agreement))
    elif sum(bool(results.select("best")) for results in runs) > 1:
        say("These results share no comparison, so their winners cannot be set side by side.")
    prepare_folder(out)
    figures: list[Path] = []
    if figure_formats := [name for name in formats if name in FIGURE_FORMATS]:
        from hecc.plot._figures import write_figures  # matplotlib takes a while to load

        with _one_warning_for_missing_characters():
            figures = write_figures(runs, out, figure_formats, columns, **view._asdict())
    table_files = [
        write_atomically(out / f"{stem}.{name}", TABLE_FORMATS[name](table))
        for stem, table in tables.items()
        for name in formats
        if name in TABLE_FORMATS
    ]
    lines = []
    for what, paths in ("figures", figures), ("tables", table_files):
        if paths:
            stems = ", ".join(dict.fromkeys(path.stem for path in paths))
            kinds = ", ".join(dict.fromkeys(path.suffix[1:] for path in paths))
            lines.append(f"Wrote the {what} {stems} ({kinds}) in {out}")
    return lines or ["There is nothing to draw."]
