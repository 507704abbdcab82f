"""Each experiment by name: how to run it, and how to report it from its results alone."""

from collections.abc import Callable
from typing import NamedTuple

from hecc._runtime.checks import shown
from hecc._runtime.progress import Progress
from hecc._runtime.tables import Table
from hecc.bench import tune
from hecc.bench.compare import report as compare_report
from hecc.bench.compare import run as compare
from hecc.bench.compare.winners import Ranking
from hecc.bench.papers.avanzi import report as avanzi_report
from hecc.bench.papers.avanzi import run as avanzi
from hecc.bench.papers.imbert_jacobson import report as imbert_jacobson_report
from hecc.bench.papers.imbert_jacobson import run as imbert_jacobson
from hecc.bench.papers.kovtun import report as kovtun_report
from hecc.bench.papers.kovtun import run as kovtun
from hecc.bench.papers.lim_hwang import report as lim_hwang_report
from hecc.bench.papers.lim_hwang import run as lim_hwang
from hecc.bench.papers.trace_zero import report as trace_zero_report
from hecc.bench.papers.trace_zero import run as trace_zero
from hecc.timing.results import Results


class Experiment(NamedTuple):
    run: Callable[[Results, Progress], None]
    tables: Callable[[Results], dict[str, Table]]  # by the stem of each one's file


PAPERS = {
    "avanzi": Experiment(avanzi.run, avanzi_report.tables),
    "imbert-jacobson": Experiment(imbert_jacobson.run, imbert_jacobson_report.tables),
    "kovtun": Experiment(kovtun.run, kovtun_report.tables),
    "lim-hwang": Experiment(lim_hwang.run, lim_hwang_report.tables),
    "trace-zero": Experiment(trace_zero.run, trace_zero_report.tables),
}
EXPERIMENTS = {
    "compare": Experiment(compare.run, compare_report.tables),
    "tune": Experiment(tune.run, tune.tables),
    **PAPERS,
}


def tables_of(results: Results, baseline: str | None = None) -> dict[str, Table]:
    """Returns the tables that have something to show. A baseline replaces the one that the run
    chose."""
    if results.experiment not in EXPERIMENTS:
        raise ValueError(
            f"this hecc does not know the experiment {shown(results.experiment)}: upgrade it"
        )
    tables = EXPERIMENTS[results.experiment].tables(results)
    if baseline and results.select("best"):
        tables["compare"] = compare_report.best_table(results, baseline)
    cautions = Ranking(results).cautions()
    for stem, table in tables.items():
        is_of_a_level = stem == "verdict" or stem.startswith("security-")
        table.warnings = table.warnings if is_of_a_level else cautions
    return {
        stem: table
        for stem, table in tables.items()
        if table.rows or table.note.startswith("Not measured")
    }
