"""The commands that measure."""

import signal
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from hecc._runtime.checks import one_of
from hecc._runtime.files import keep_a_copy, prepare_file, user_path
from hecc._runtime.progress import Progress, progress_bar
from hecc.bench.compare import run as comparison
from hecc.bench.compare.families import FAMILIES
from hecc.bench.compare.own import gather
from hecc.bench.compare.report import summary
from hecc.bench.compare.request import DEFAULT_GENERA, checked_settings
from hecc.bench.compare.verdict import verdict_of, wrapped
from hecc.bench.compare.winners import Ranking
from hecc.bench.registry import EXPERIMENTS, PAPERS, tables_of
from hecc.bench.tune import tuning_of
from hecc.cli.inputs import names_or_files, numbers, suites_in, words
from hecc.cli.output import write_report
from hecc.cli.terminal import errors, say, show
from hecc.fields.tuning import active_tuning, save_tuning, tuning_path
from hecc.timing.keeping import ENDING_SIGNALS, kept
from hecc.timing.results import FILE_NAME, Results, new_seed

Quick = Annotated[
    bool,
    typer.Option(
        "--quick", help="Take fewer and shorter samples. The run ends sooner, and is less exact."
    ),
]
Out = Annotated[Path, typer.Option(metavar="DIR", help="Write the results to this folder.")]
Seed = Annotated[
    int | None,
    typer.Option(help="Use the same primes and curves as the earlier run that had this seed."),
]
Label = Annotated[str, typer.Option(help="Give the machine this name in tables and figures.")]


def _measure(
    results: Results,
    out: Path,
    run: Callable[[Results, Progress], None] | None = None,
    *,
    details: bool = True,
) -> None:
    """Runs an experiment, and saves and reports it even if a signal cuts it short."""
    signals = [signal.SIGINT]

    def stop(number: int, _: object) -> None:
        signals.append(signal.Signals(number))
        raise KeyboardInterrupt

    for number in ENDING_SIGNALS:
        if signal.getsignal(number) == signal.SIG_DFL:  # nohup has it ignored
            signal.signal(number, stop)
    out = user_path(out)
    with (
        suppress(KeyboardInterrupt),
        kept(results, out, lambda text: say(text, errors())),
        progress_bar() as progress,
    ):
        (run or EXPERIMENTS[results.experiment].run)(results, progress)
    results.measurements = [m for m in results.measurements if m["samples_ns"]]
    for table in tables_of(results).values() if details else ():
        show(replace(table, warnings=()))
    if results.experiment == "compare" and results.select("best"):
        say(verdict_of(results) if details else summary(results))
    for warning in Ranking(results).warnings():
        say(wrapped(f"Warning: {warning}"), errors())
    written = write_report([results], out)
    say(
        "\n".join([f"Saved {out / FILE_NAME}", *written])
        if details
        else f"\nSaved {out / FILE_NAME}, with tables and figures. --details prints more."
    )
    if not results.complete:
        raise typer.Exit(128 + signals[-1])


def compare(
    bits: Annotated[
        list[str] | None,
        typer.Option(
            metavar="N,N,...",
            help="Measure groups of these sizes, in bits.",
            show_default="128 to 512",
        ),
    ] = None,
    genus: Annotated[
        list[str] | None,
        typer.Option(
            metavar="G,G,...",
            help="Measure curves of these genera, from 1 to 6.",
            show_default="1,2,3",
        ),
    ] = None,
    family: Annotated[
        list[str] | None,
        typer.Option(
            metavar="F,F,...",
            help=f"Also measure these families of curves: {', '.join(FAMILIES[1:])}. "
            "Random curves over random primes are always measured. Give prime to measure only "
            "those.",
            show_default="special,a=-3,edwards,montgomery,kummer,glv,glv-gls",
        ),
    ] = None,
    curve: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME-OR-FILE,...",
            help="Also measure these groups. Each is a name from hecc curves, or a saved subgroup.",
        ),
    ] = None,
    formulae: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE.py",
            help="Run this Python file, and also measure each formulas.Suite that it defines.",
        ),
    ] = None,
    mode: Annotated[
        str,
        typer.Option(
            help="Choose what is timed: variable (k * D), constant-time (key exchange) or batch "
            "(mul_many)."
        ),
    ] = "variable",
    by: Annotated[
        str,
        typer.Option(
            help="Choose whether --bits means the size of a group or its security: size or "
            "security."
        ),
    ] = "size",
    baseline: Annotated[
        str | None,
        typer.Option(
            metavar="F",
            help="Divide every time by that of this family, group of --curve, or suite.",
            show_default="a random elliptic curve over the same kind of field",
        ),
    ] = None,
    quick: Quick = False,
    details: Annotated[bool, typer.Option("--details", help="Print every table too.")] = False,
    out: Out = Path("results/compare"),
    seed: Seed = None,
    label: Label = "",
) -> None:
    """Time scalar multiplication on elliptic and hyperelliptic curves, side by side.

    The command prints which genus is fastest. It also writes tables, figures and the raw
    measurements to a folder.
    """
    sizes = None if bits is None else numbers(bits, "--bits")
    genera = DEFAULT_GENERA if genus is None else numbers(genus, "--genus")
    own = gather(names_or_files(curve), (), suites_in(formulae))
    settings = checked_settings(
        sizes, genera, words(family), own, by=by, mode=mode, quick=quick, baseline=baseline
    )
    results = Results("compare", new_seed(seed), settings, label)
    _measure(results, out, partial(comparison.run, own=own), details=details)


def reproduce(
    paper: Annotated[str, typer.Argument(help=f"The paper is one of {', '.join(PAPERS)}.")],
    quick: Quick = False,
    full: Annotated[
        bool,
        typer.Option(
            "--full", help="Measure every case of the paper, where the default run has only some."
        ),
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Write the results to this folder.", show_default="results/PAPER"
        ),
    ] = None,
    seed: Seed = None,
    label: Label = "",
) -> None:
    """Repeat the experiments of a paper, and show the results beside the published ones."""
    one_of(paper, PAPERS, "the paper")
    if quick and full:
        raise ValueError("you can give --quick or --full, but not both")
    _measure(
        Results(paper, new_seed(seed), {"quick": quick, "full": full}, label),
        out or Path("results", paper),
    )


def tune(
    quick: Quick = False,
    out: Out = Path("results/tune"),
    save: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Save the tuned thresholds in this file.",
            show_default="the file that hecc reads",
        ),
    ] = None,
    seed: Seed = None,
) -> None:
    """Find the fastest algorithms for high genus on this machine, and save them for later runs."""
    prepare_file(path := user_path(save) if save else tuning_path())
    with warnings.catch_warnings(action="ignore"):  # about the file that this is about to write
        active_tuning()
    results = Results("tune", new_seed(seed), {"quick": quick})
    _measure(results, out)  # which exits if it is stopped, so that the old thresholds stay
    if earlier := keep_a_copy(path):
        say(f"The earlier thresholds are now in {earlier}.", errors())
    say(f"Saved the thresholds as {save_tuning(tuning_of(results), results.machine, path)}")
