"""The commands that measure."""

import random
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from hecc._checks import shown
from hecc._files import write_atomically
from hecc.cli.terminal import errors, progress_display, say, show
from hecc.experiments import compare as comparison
from hecc.experiments.compare_report import best_table
from hecc.experiments.machine import describe_machine
from hecc.experiments.race import Progress
from hecc.experiments.results import Results
from hecc.experiments.tables import to_csv

INTERRUPTED = 130

Quick = Annotated[bool, typer.Option("--quick", help="Take fewer and shorter samples.")]
Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")]
Seed = Annotated[int | None, typer.Option(help="Repeat the primes and curves of an earlier run.")]
Label = Annotated[str, typer.Option(help="The machine's name in tables and figures.")]


def _numbers(texts: Sequence[str] | None, default: Sequence[int], option: str) -> list[int]:
    if texts is None:
        return list(default)
    words = " ".join(texts).replace(",", " ").split()
    if not words or not all(word.isdecimal() and len(word) < 10 for word in words):
        raise ValueError(
            f"{option} takes whole numbers separated by commas; got {shown(' '.join(texts))}"
        )
    return sorted({int(word) for word in words})


def _measure(run: Callable[[Results, Progress], None], results: Results, out: Path) -> None:
    """Runs an experiment and saves it, even if it is cut short by Ctrl-C."""
    out.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=out).close()  # fail now, not after measuring
    path = out / "results.json"
    try:
        with progress_display() as progress:
            run(results, progress)
        results.complete = True
    except KeyboardInterrupt:
        if path.exists():
            say(
                f"The earlier results are now {path.replace(out / 'results.previous.json')}.",
                errors(),
            )
        say("Stopped: keeping what has been measured.", errors())
    results.save(path)


def _new_seed(seed: int | None) -> int:
    return random.SystemRandom().getrandbits(32) if seed is None else seed


def compare(
    bits: Annotated[
        list[str] | None,
        typer.Option(metavar="N,N,...", help="Group sizes.", show_default="128 to 512"),
    ] = None,
    genus: Annotated[
        list[str] | None, typer.Option(metavar="G,G,...", help="Genera.", show_default="1,2,3")
    ] = None,
    quick: Quick = False,
    out: Out = Path("results/compare"),
    seed: Seed = None,
    label: Label = "",
) -> None:
    """Time scalar multiplication on elliptic and hyperelliptic curves of equal group size."""
    from hecc.plot._figures import write_comparison  # matplotlib takes a while to load

    sizes = _numbers(bits, comparison.DEFAULT_BITS, "--bits")
    genera = _numbers(genus, comparison.DEFAULT_GENERA, "--genus")
    comparison.check_sizes(sizes, genera)
    results = Results(
        "compare", _new_seed(seed), {"bits": sizes, "genus": genera, "quick": quick}, label
    )
    _measure(comparison.run, results, out)

    results = Results.load(out)
    table = best_table(results)
    show(table)
    written = [out / "results.json", write_atomically(out / "compare.csv", to_csv(table))]
    written += write_comparison([results], out, ("pdf", "png"), columns=2)
    say(f"\nWrote {', '.join(path.name for path in written)} in {out}")
    if not results.complete:
        raise typer.Exit(INTERRUPTED)


def info() -> None:
    """Print the version, the CPU's features and the back end in use."""
    for name, value in describe_machine().items():
        say(f"{name + ':':10}{value}")
