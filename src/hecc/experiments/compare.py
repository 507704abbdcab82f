"""`hecc compare`: the fastest scalar multiplication of each genus, at equal group size."""

import dataclasses
import random
from collections.abc import Sequence
from typing import NamedTuple

from hecc._checks import MAX_PRIME_BITS
from hecc.curves.strategy import REDUCTIONS, Strategy
from hecc.timing.race import MultiplicationHeat, Pace, Progress, Workload, phase, race
from hecc.timing.results import Results

DEFAULT_BITS = (128, 160, 192, 224, 256, 320, 384, 448, 512)
DEFAULT_GENERA = (1, 2, 3)
MAX_GENUS = 6
MIN_FIELD_BITS = 16
_WINDOWS = range(2, 7)
_FINALISTS = 2


class Paces(NamedTuple):
    formulas: Pace
    windows: Pace
    final: Pace


_FULL = Paces(Pace(15, 0.0005), Pace(31, 0.0005), Pace(51, 0.002))
_QUICK = Paces(Pace(7, 0.0002), Pace(11, 0.0002), Pace(11, 0.0005))


def check_sizes(sizes: Sequence[int], genera: Sequence[int]) -> None:
    for genus in genera:
        if not 1 <= genus <= MAX_GENUS:
            raise ValueError(f"genus must be from 1 to {MAX_GENUS}; got {genus}")
    least = MIN_FIELD_BITS * max(genera)
    for bits in sizes:
        if not least <= bits <= MAX_PRIME_BITS:
            raise ValueError(
                f"bits must be from {least} to {MAX_PRIME_BITS} in genus {max(genera)}; got {bits}"
            )


def _formula_candidates(workload: Workload) -> list[Strategy]:
    """Cantor's algorithm and NUCOMP run only where there are no explicit formulae."""
    systems = workload.group._explicit_coordinates() or workload.group._coordinates()
    return [Strategy(coordinates=name, reduction=r) for name in systems for r in REDUCTIONS]


def _window_candidates(heat: MultiplicationHeat) -> list[Strategy]:
    finalists = heat.ranking()[:_FINALISTS]
    return [dataclasses.replace(s, window=window) for s in finalists for window in _WINDOWS]


def run(results: Results, progress: Progress) -> None:
    """Fills results whose settings give the `bits`, the `genus` list and `quick`."""
    settings, rng = results.settings, random.Random(results.seed)
    paces = _QUICK if settings["quick"] else _FULL
    workloads = [
        Workload(genus, bits, rng) for bits in settings["bits"] for genus in settings["genus"]
    ]
    settings["curves"] = [workload.describe() for workload in workloads]

    heats = [MultiplicationHeat(w, results, "trial", _formula_candidates(w)) for w in workloads]
    race(heats, paces.formulas, rng, phase(progress, "Choosing formulae", 0, 0.2))
    heats = [MultiplicationHeat(h.workload, results, "trial", _window_candidates(h)) for h in heats]
    race(heats, paces.windows, rng, phase(progress, "Choosing windows", 0.2, 0.4))
    # Winners are timed afresh: the least of several noisy medians would flatter them.
    heats = [MultiplicationHeat(h.workload, results, "best", h.ranking()[:1]) for h in heats]
    race(
        heats,
        paces.final,
        rng,
        phase(progress, "Timing the winners", 0.4, 1),
    )
