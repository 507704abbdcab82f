"""`hecc compare`: the fastest scalar multiplication of each group, at equal size or security."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from hecc._runtime.jobs import Job, current_job
from hecc._runtime.progress import Progress
from hecc.bench.compare.choosing import Entry
from hecc.bench.compare.entries import entries_at
from hecc.bench.compare.levels import empty_level, store_level
from hecc.bench.compare.names import MODES
from hecc.bench.compare.own import Own
from hecc.multiply.strategy import Strategy
from hecc.timing.cycles import CycleClock, cycle_clock
from hecc.timing.limit import word_products
from hecc.timing.modes import BatchTimer, Timer, TimerHeat, VariableTimer, batch_strategies
from hecc.timing.race import Heat, MultiplicationHeat, Pace, Phase, Workload, race
from hecc.timing.results import Measurement, Omission, Results, Settings, rank
from hecc.timing.secrets import secret_timers


class Effort(NamedTuple):
    curves: int  # of each family, genus and size
    formulas: Pace
    methods: Pace
    final: Pace  # its rounds are a multiple of the curves


_FULL = Effort(8, Pace(7, 0.0003), Pace(13, 0.0003), Pace(48, 0.001))
_SWEEP = Effort(8, Pace(5, 0.0002), Pace(9, 0.0002), Pace(24, 0.0005))  # beside a verdict's races
_QUICK = Effort(4, Pace(5, 0.0002), Pace(9, 0.0002), Pace(28, 0.0004))
_BATCH_PLAYOFF = Pace(3, 0)
_BATCHES_PER_CURVE = 2
_SIZES_IN_A_LEVEL = 2  # a race at one level takes about as long as so many sizes
_NOTHING = Own()

TimerMaker = Callable[[Workload], Timer]


class _Comparison:
    def __init__(
        self, results: Results, progress: Progress, clock: CycleClock, *, with_lanes: bool = False
    ) -> None:
        self.results, self.progress, self.clock = results, progress, clock
        self.quick, self.rng = results.settings["quick"], random.Random(results.seed)
        self.effort = (
            _QUICK if self.quick else _SWEEP if results.settings.get("level_modes") else _FULL
        )
        self.with_lanes = with_lanes

    def run(self, own: Own) -> None:
        entries = self.draw(own)
        ways = {
            "variable": self.ways_in_variable_time,
            "constant-time": self.ways_in_constant_time,
            "batch": self.ways_in_batches,
        }[self.results.mode](entries)
        self.time_winners(entries, self.play_off(entries, ways))

    def race(self, heats: Sequence[Heat], pace: Pace, title: str, start: float, end: float) -> None:
        race(heats, pace, self.rng, self.results.noise, Phase(self.progress, title, start, end))

    def draw(self, own: Own) -> list[Entry]:
        settings, entries = self.results.settings, list[Entry]()
        for done, bits in enumerate(settings["bits"]):
            self.progress("Drawing curves", 0.1 * done / len(settings["bits"]))
            entries += entries_at(self.results, own, bits, self.effort.curves)
        settings["curves"] = [w.describe() for e in entries if not e.suite for w in e.workloads]
        settings["omitted"] = []
        return entries

    def omit(self, entry: Entry, reason: str) -> None:
        w, suite = entry.first, entry.suite_name
        self.results.settings["omitted"].append(
            Omission(bits=w.bits, genus=w.genus, family=w.family, suite=suite, reason=reason)
        )

    def trials(self, entry: Entry, strategies: Sequence[Strategy]) -> MultiplicationHeat:
        heat = MultiplicationHeat(entry.first, self.results, "trial", strategies)
        for measurement in heat.timed.values():
            _name_suite(measurement, entry)
        return heat

    def timed(self, kind: str, entry: Entry, timers: Sequence[Timer]) -> TimerHeat:
        measurement = self.results.record(kind, **timers[0].about)
        if any(timer.about.get("through_table") for timer in timers):
            measurement["through_table"] = True
        _name_suite(measurement, entry)
        return TimerHeat(measurement, timers, self.clock)

    def rankings(self, entries: Sequence[Entry]) -> list[list[Strategy]]:
        """Ranks the strategies of each entry, by single multiplications in variable time."""
        heats = [self.trials(e, e.formula_candidates(self.quick)) for e in entries]
        self.race(heats, self.effort.formulas, "Choosing formulae", 0.1, 0.3)
        heats = [
            self.trials(entry, entry.method_candidates(heat.ranking(), self.quick))
            for entry, heat in zip(entries, heats, strict=True)
        ]
        self.race(heats, self.effort.methods, "Choosing methods", 0.3, 0.5)
        return [heat.ranking() for heat in heats]

    def ways_in_variable_time(self, entries: Sequence[Entry]) -> list[list[TimerMaker]]:
        return [[partial(VariableTimer, strategy=r[0])] for r in self.rankings(entries)]

    def ways_in_batches(self, entries: Sequence[Entry]) -> list[list[TimerMaker]]:
        """A batch goes in vector lanes or in lockstep, or it repeats the single multiplication."""
        return [
            [partial(BatchTimer, strategy=s) for s in batch_strategies(entry.first, ranking[0])]
            for entry, ranking in zip(entries, self.rankings(entries), strict=True)
        ]

    def ways_in_constant_time(self, entries: Sequence[Entry]) -> list[list[TimerMaker]]:
        found: list[list[TimerMaker]] = []
        for done, entry in enumerate(entries):
            self.progress("Preparing keys", 0.1 + 0.4 * done / len(entries))
            timers = {w: secret_timers(w, entry.generic, entry.suite) for w in entry.workloads}
            ways = [way for way in timers[entry.first] if all(way in t for t in timers.values())]
            if not ways:
                self.omit(entry, "no constant-time code")
            found.append([{w: t[way] for w, t in timers.items()}.__getitem__ for way in ways])
        return found

    def play_off(
        self, entries: Sequence[Entry], ways: Sequence[list[TimerMaker]]
    ) -> list[TimerMaker | None]:
        """The fastest way of each entry."""
        heats = [
            [self.timed("playoff", entry, [way(entry.first)]) for way in rivals if len(rivals) > 1]
            for entry, rivals in zip(entries, ways, strict=True)
        ]
        pace = _BATCH_PLAYOFF if self.results.mode == "batch" else self.effort.methods
        if any(heats):
            self.race([heat for some in heats for heat in some], pace, "Play-offs", 0.5, 0.6)
        places = (rank([h.measurement for h in some])[0] if some else 0 for some in heats)
        return [rivals[i] if rivals else None for rivals, i in zip(ways, places, strict=True)]

    def time_winners(self, entries: Sequence[Entry], ways: Sequence[TimerMaker | None]) -> None:
        """Times the winners again, since the least of several noisy medians would flatter them."""
        self.progress("Counting operations", 0.6)
        per_product, heats = self.clock.cycles_per_product(), []
        for entry, way in zip(entries, ways, strict=True):
            if way:
                timers = [*map(way, entry.workloads)]
                heats.append(heat := self.timed("best", entry, timers))
                m, counts = heat.measurement, timers[0].count()
                m["curves"], m["scalar_bits"] = self.effort.curves, entry.first.scalar_bits
                m["operations"] = {name: round(count, 2) for name, count in counts.items()}
                if counts and (products := word_products(entry.first.planner.model.field, counts)):
                    m["limit_cycles"] = round(products * per_product)
                in_lanes = [
                    t for timer in timers if self.with_lanes and (t := timer.across_lanes())
                ]
                if in_lanes:
                    heats.append(heat := self.timed("lanes", entry, in_lanes))
                    heat.measurement |= {"curves": m["curves"], "scalar_bits": m["scalar_bits"]}
        pace = self.effort.final
        if self.results.mode == "batch":
            pace = pace._replace(rounds=_BATCHES_PER_CURVE * self.effort.curves)
        self.race(heats, pace, "Timing the winners", 0.6, 1)


def _name_suite(measurement: Measurement, entry: Entry) -> None:
    if entry.suite:
        measurement["suite"] = measurement["coordinates"] = entry.suite_name


def run(results: Results, progress: Progress, own: Own = _NOTHING) -> None:
    """Fills results that have `checked_settings`."""
    modes = results.settings.get("level_modes", [])
    ends = [
        *accumulate([len(results.settings["bits"]), *[_SIZES_IN_A_LEVEL] * len(modes)], initial=0)
    ]

    def share(place: int, title: str = "") -> Progress:
        start, end = ends[place] / ends[-1], ends[place + 1] / ends[-1]
        return lambda stage, done: progress(title or stage, start + (end - start) * done)

    with cycle_clock() as clock:
        results.machine["cycles"] = clock.source
        _Comparison(results, share(0), clock).run(own)
        for place, mode in enumerate(modes, 1):
            level, shown = (
                empty_level(results, mode),
                share(place, f"Equal security, {MODES[mode]}"),
            )
            try:
                _Comparison(level, shown, clock, with_lanes=True).run(own)
            finally:
                store_level(results, level)


def _run_sizes(seed: int, settings: Settings, own: Own, sizes: list[int]) -> Results:
    results = Results("compare", seed, settings | {"bits": sizes})
    run(results, current_job().progress, own)
    return results


def run_by_size(results: Results, job: Job, own: Own) -> None:
    """Does what `run` does, with a task for each size. A user's group as the baseline joins them
    into one."""
    settings = results.settings.copy()
    is_joint = settings["baseline"] in own.groups
    shares = [settings["bits"]] if is_joint else [[bits] for bits in settings["bits"]]
    results.settings |= {"curves": [], "omitted": [], "workers": []}
    unlevelled = settings | {"level_modes": []}  # the first task runs the races for the verdict
    tasks = ((results.seed, unlevelled if i else settings, own, s) for i, s in enumerate(shares))
    for done, part in enumerate(job.map(_run_sizes, tasks), 1):
        results.measurements += part.measurements
        results.noise.cpu_seconds += part.noise.cpu_seconds
        results.noise.wall_seconds += part.noise.wall_seconds
        results.settings["curves"] += part.settings["curves"]
        results.settings["omitted"] += part.settings["omitted"]
        results.settings["workers"].append(part.machine)
        results.machine = part.machine
        if curves := part.settings.get("level_curves"):
            results.settings["level_curves"] = curves
        job.progress("Timing each size", done / len(shares))
    results.label = " and ".join(
        dict.fromkeys(machine["cpu"] for machine in results.settings["workers"])
    )
