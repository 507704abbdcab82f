"""Writing the tables and figures of results files."""

from collections.abc import Sequence
from pathlib import Path

from hecc._files import write_atomically
from hecc._tables import Table
from hecc.cli.terminal import say
from hecc.experiments.registry import tables_of
from hecc.timing.results import Results

TABLE_FORMATS = {"csv": Table.to_csv, "md": Table.to_markdown, "tex": Table.to_latex}
FIGURE_FORMATS = ("pdf", "svg", "png")
ALL_FORMATS = (*FIGURE_FORMATS, *TABLE_FORMATS)


def write_report(
    runs: Sequence[Results], out: Path, formats: Sequence[str] = ALL_FORMATS, columns: int = 2
) -> None:
    """Figures overlay the runs. Each run has its own tables, numbered if there are several."""
    from hecc.plot._figures import write_figures  # matplotlib takes a while to load

    tables = {
        stem + (f"-{number}" if len(runs) > 1 else ""): table
        for number, results in enumerate(runs, 1)
        for stem, table in tables_of(results).items()
    }
    out.mkdir(parents=True, exist_ok=True)
    written = write_figures(
        runs, out, [name for name in formats if name in FIGURE_FORMATS], columns
    )
    for stem, table in tables.items():
        written += [
            write_atomically(out / f"{stem}.{name}", TABLE_FORMATS[name](table))
            for name in formats
            if name in TABLE_FORMATS
        ]
    stems = ", ".join(dict.fromkeys(path.stem for path in written))
    kinds = ", ".join(dict.fromkeys(path.suffix[1:] for path in written))
    say(f"Wrote {stems} ({kinds}) in {out}" if written else "There is nothing to draw.")
