"""The commands that show what is known, and measure nothing."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from hecc._runtime.checks import one_of
from hecc._runtime.files import user_path
from hecc._runtime.machine import describe_machine
from hecc.bench.compare.winners import Ranking
from hecc.cli.inputs import formulas_in
from hecc.cli.output import ALL_FORMATS, TABLE_FORMATS, View, write_report
from hecc.cli.terminal import errors, say
from hecc.compiler.c import cache
from hecc.compiler.c.toolchain import find_compiler
from hecc.compiler.errors import FormulaError
from hecc.fields.tuning import active_tuning
from hecc.formulas import Formula, catalog, cost_table, derive, load_efd
from hecc.models.hyperelliptic.shape import LARGEST_GENUS
from hecc.timing.results import Results


def _derived(chosen: int | None) -> Iterator[Formula]:
    """Yields the formulae of odd degree in each genus. Other models come for a chosen genus, and
    where the literature has counts."""
    for g in [chosen] if chosen else range(2, LARGEST_GENUS + 1):
        yield from derive(genus=g)
        if chosen or g <= 3:
            yield from derive(genus=g, binary=True) + derive(degree=2 * g + 2)
        if chosen and g % 2:
            yield from derive(degree=2 * g + 2, inert=True)


def costs(
    path: Annotated[
        Path | None,
        typer.Argument(
            help="Count the formulae in this Python file, or in this file or folder of the "
            "Explicit-Formulas Database.",
            show_default="the built-in and the derived formulae",
        ),
    ] = None,
    genus: Annotated[
        int | None,
        typer.Option(min=1, max=LARGEST_GENUS, help="List only the formulae of this genus."),
    ] = None,
    format: Annotated[
        str, typer.Option(help="Print the table in this format: text, csv, md or tex.")
    ] = "text",
) -> None:
    """Print how many field operations each formula takes, beside the published counts."""
    one_of(format, ["text", *TABLE_FORMATS], "--format")
    if path is None:
        formulas = [*catalog(), *_derived(genus)]
    else:
        formulas = formulas_in(path) if path.suffix.casefold() == ".py" else load_efd(path)
    table = cost_table(f for f in formulas if genus in (None, f.genus))
    say(TABLE_FORMATS.get(format, str)(table).rstrip())


def plot(
    files: Annotated[
        list[Path],
        typer.Argument(help="Read these results files. Several files are drawn together."),
    ],
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Write the results to this folder.",
            show_default="the folder of the first file",
        ),
    ] = None,
    format: Annotated[
        list[str] | None,
        typer.Option(
            metavar="F,F,...",
            help=f"Write only these formats, from {', '.join(ALL_FORMATS)}.",
            show_default="all",
        ),
    ] = None,
    columns: Annotated[
        int,
        typer.Option(
            min=1, max=2, help="Make the figures as wide as so many columns of a journal."
        ),
    ] = 2,
    series: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Draw only this series. It is a family, a group, a suite, a label of the legend, "
            "or best. "
            "Repeat the option to draw several.",
        ),
    ] = None,
    baseline: Annotated[
        str | None, typer.Option(metavar="NAME", help="Divide every time by that of this series.")
    ] = None,
    unit: Annotated[
        str, typer.Option(help="Draw times in this unit: ns, us, ms, cycles or kcycles.")
    ] = "us",
    bits: Annotated[
        int | None,
        typer.Option(
            help="Draw the bar chart for groups of this size.",
            show_default="the size with the most groups",
        ),
    ] = None,
) -> None:
    """Draw the figures and write the tables of earlier measurements.

    If you give several comparisons, the command also says on which machines the winner is the same.
    """
    formats = ",".join(format).split(",") if format else ALL_FORMATS
    for name in formats:
        one_of(name, ALL_FORMATS, "--format")
    files, out = [*map(user_path, files)], out and user_path(out)
    runs = [Results.load(path) for path in files]
    for path, results in zip(files, runs, strict=True):
        for warning in Ranking(results).warnings():
            say(f"Warning about {path}: {warning}", errors())
    folder = out or (files[0] if files[0].is_dir() else files[0].parent)
    view = View(series or None, baseline, unit, bits)
    say("\n".join(write_report(runs, folder, formats, columns, view)))


def info() -> None:
    """Print the version, what this CPU offers, and which fast code is in use."""
    try:
        on_demand = find_compiler().version()
    except FormulaError:
        on_demand = "no C compiler was found"
    about = describe_machine() | {
        "tuning": str(active_tuning()[1]),
        "cc": on_demand,
        "cache": f"{cache.folder()} ({cache.size_in_bytes() / 2**20:.1f} MiB)",
    }
    for name, value in about.items():
        say(f"{name + ':':10}{value}")
