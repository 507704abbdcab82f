"""`hecc reproduce trace-zero`: the table of Avanzi's (2004) slides, on the catalogue's groups."""

import random
from dataclasses import replace

from hecc._runtime.progress import Progress
from hecc.bench.papers.trace_zero.published import METHODS, SIZES, TIMES
from hecc.catalog.named import named_curve
from hecc.multiply.insides import model_of
from hecc.multiply.plan import Plan, recoding_of
from hecc.multiply.strategy import Strategy
from hecc.timing.race import MultiplicationHeat, Pace, Phase, Workload, race
from hecc.timing.results import Results

_FULL, _QUICK = (Pace(21, 0.001), Pace(101, 0.002)), (Pace(5, 0.0002), Pace(11, 0.0004))


class _SplitWorkload(Workload):
    """Every method recodes the parts of a split scalar."""

    def plan(self, strategy: Strategy) -> Plan:
        plan = super().plan(strategy)
        return replace(plan, method="frobenius", window=recoding_of(plan))


def _heat(
    results: Results, kind: str, workload: Workload, methods: tuple[str, ...]
) -> list[MultiplicationHeat]:
    systems = [name for name, suite in workload.plain_suites().items() if suite.is_contestant]
    return [
        MultiplicationHeat(
            workload, results, kind, [Strategy(method=method, coordinates=c) for c in systems]
        )
        for method in methods
    ]


def run(results: Results, progress: Progress) -> None:
    rng, (trial, final) = (
        random.Random(results.seed),
        _QUICK if results.settings["quick"] else _FULL,
    )
    heats: list[tuple[str, MultiplicationHeat]] = []
    for family in TIMES:
        for bits in SIZES:
            group = named_curve(f"{family}-{bits}").group
            about = model_of(group).genus, bits, rng, group, family
            splits = family.startswith("trace-zero")
            workload = (_SplitWorkload if splits else Workload)(*about)
            heats += [("variety", heat) for heat in _heat(results, "trial", workload, METHODS)]
            if splits:
                heats += [
                    ("unsplit", heat)
                    for heat in _heat(results, "playoff", Workload(*about), ("wnaf",))
                ]
    race(
        [heat for _, heat in heats],
        trial,
        rng,
        results.noise,
        Phase(progress, "Choosing coordinates", 0, 0.4),
    )
    winners = [MultiplicationHeat(h.workload, results, kind, h.ranking()[:1]) for kind, h in heats]
    race(winners, final, rng, results.noise, Phase(progress, "Timing the winners", 0.4, 1))
