"""This module runs `hecc compare` from Python, also with your own groups and formulae."""

import logging
import os
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from itertools import islice

from hecc._runtime.checks import integer, wrong_type
from hecc._runtime.files import user_path
from hecc._runtime.jobs import job_for
from hecc._runtime.progress import Progress
from hecc._runtime.tables import Table
from hecc.bench.compare import run as comparison
from hecc.bench.compare.own import GroupSource, gather
from hecc.bench.compare.report import best_table
from hecc.bench.compare.request import DEFAULT_GENERA, checked_settings
from hecc.bench.compare.winners import Ranking
from hecc.bench.samples import samples_table
from hecc.formulas import Suite
from hecc.timing.keeping import kept
from hecc.timing.results import Results, new_seed

__all__ = ["compare", "load"]

_MOST_CHOICES = 4096


def _few_integers(values: Iterable[int], name: str) -> list[int]:
    if len(numbers := [*islice(values, _MOST_CHOICES + 1)]) > _MOST_CHOICES:
        raise ValueError(f"{name} may have at most {_MOST_CHOICES} entries")
    return [integer(number, f"each of {name}") for number in numbers]


def compare(
    out: str | os.PathLike[str],
    *,
    bits: Iterable[int] | None = None,
    genus: Iterable[int] = DEFAULT_GENERA,
    family: Iterable[str] = (),
    curve: Iterable[str] = (),
    groups: Iterable[GroupSource] | Mapping[str, GroupSource] = (),
    suites: Iterable[Suite] | Mapping[str, Suite] = (),
    mode: str = "variable",
    by: str = "size",
    baseline: str | None = None,
    quick: bool = False,
    seed: int | None = None,
    progress: bool | Progress | None = None,
    executor: Executor | None = None,
) -> Table:
    """Times scalar multiplication as the command `hecc compare` does, and returns the table.

    The table's `verdict` has the sentences that the command prints.

    It writes the measurements to results.json in the folder `out`. An earlier file of that name is
    kept under another name. After Ctrl-C, the file has what was measured until then. The logger
    "hecc" says so, and it also warns of ratios that are too noisy to trust.

    - `bits`, `genus`, `family`, `curve`, `by`, `baseline`, `quick` and `seed` are the command's
      options.
    - `groups` are your own curves, Jacobians or subgroups. Each is measured at its own size.
    - `suites` are your own formulae. Each suite gets a row on every group where it holds. Give
      `groups` or `suites` as a dict to choose their names.
    - `mode` is "variable", "constant-time" or "batch".
    - `progress` is True for a bar, or a function of (stage, fraction).
    - An `executor` gets one task for each size, so that every ratio is measured on one worker. Give
      it no more workers than there are idle cores.
    """
    for name, values in {
        "bits": () if bits is None else bits,
        "genus": genus,
        "family": family,
    }.items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise wrong_type(name, "a list", values)
    sizes = None if bits is None else _few_integers(bits, "bits")
    genera, own = _few_integers(genus, "genus"), gather(curve, groups, suites)
    settings = checked_settings(
        sizes, genera, list(family), own, by=by, mode=mode, quick=bool(quick), baseline=baseline
    )
    results = Results(
        "compare", new_seed(None if seed is None else integer(seed, "seed")), settings
    )
    warn = logging.getLogger("hecc").warning
    with job_for(progress, executor) as job, kept(results, user_path(out), warn):
        if executor is None:
            comparison.run(results, job.progress, own)
        else:
            comparison.run_by_size(results, job, own)
    for warning in Ranking(results).warnings():
        warn(warning)
    return best_table(results)


def load(path: str | os.PathLike[str], *, baseline: str | None = None) -> Table:
    """Reads a results file, or the one in a folder, and returns its table.

    For a comparison, this is the table that `compare` returned. `baseline` may then name another
    group to divide the times by. For any other experiment, the table has one row for each
    measurement.
    """
    results = Results.load(path)
    if results.experiment == "compare":
        return best_table(results, baseline)
    if baseline is not None:
        raise ValueError(f"only a comparison has a baseline, and {path} holds another experiment")
    return samples_table(results)
