"""The winners of a results file, and which of them is divided by which."""

from collections.abc import Iterator
from typing import NamedTuple

from hecc._runtime.checks import shown, wrong_type
from hecc.bench.compare.families import RANDOM, is_chosen
from hecc.bench.compare.names import Series
from hecc.timing.intervals import Ratio, ratio_between, ratio_of_fastest
from hecc.timing.noise import TOLERANCE, is_steady
from hecc.timing.results import Measurement, Results, ratios_by_round, time_of

_NEAR = 0.05
WEAKER = "At equal size, a group above genus 2 is less secure than the others."


def is_near(bits: int, size: int) -> bool:
    """Tells whether two sizes count as one. Named groups of one level differ by a few bits."""
    return abs(bits - size) <= _NEAR * max(bits, size)


class Match(NamedTuple):
    """A group against its baseline."""

    m: Measurement
    baseline: Measurement
    ratio: Ratio

    def verdict(self, name: str = "", its_rival: str = "") -> str:
        names = name or Series.of(self.m).label, its_rival or Series.of(self.baseline).label
        return self.ratio.winner(*names) or "no winner"

    @property
    def is_noisy(self) -> bool:
        return not is_steady(ratios_by_round(self.m, self.baseline))


class Ranking:
    def __init__(self, results: Results, baseline: str | None = None) -> None:
        """`baseline` replaces the one that the run chose. An unknown one raises ValueError."""
        self.results = results
        self.winners = sorted(results.select("best"), key=lambda m: m["bits"])
        self.series: dict[Series, dict[int, Measurement]] = {}
        for m in self.winners:
            self.series.setdefault(Series.of(m), {})[m["bits"]] = m
        self.sizes = sorted({m["bits"] for m in self.winners})
        self.least_genus = min((s.genus for s in self.series if s.family == "prime"), default=1)
        if not isinstance(baseline, str | None):
            raise wrong_type("baseline", "a string", baseline)
        name = baseline or results.settings.get("baseline")
        self.chosen = (self._find(name) or Series(name, 1)) if name else None
        if baseline and self.chosen not in self.series:
            raise ValueError(
                f"the results of {shown(results.name)} have no baseline {shown(baseline)}. They "
                f"have: {'; '.join(series.label for series in self.series) or 'no group'}."
            )

    def _find(self, name: str) -> Series | None:
        """A family stands for its elliptic curves, if it can have any."""
        found = [s for s in self.series if s.has_label(name)] or [
            s
            for s in self.series
            if s.answers_to(name) and (s.genus == 1 or s.suite or s.family not in (*RANDOM, "glv"))
        ]
        return min(found, key=lambda s: (s.genus, s.suite), default=None)

    def is_own(self, series: Series) -> bool:
        """Whether it is a single group, which the user named."""
        return series.family in self.results.settings.get("catalogue", ())

    def baseline_of(self, series: Series) -> Series:
        """Returns the chosen baseline, or else the random curves over the same kind of field. Those
        have the least genus that was measured."""
        if self.chosen:
            return self.chosen
        if series.family.endswith("-special") and is_chosen(series.family):
            return Series("special", self.least_genus)
        return Series(series.family if series.family in RANDOM else "prime", self.least_genus)

    def match(self, m: Measurement, against: Series | None = None) -> Match | None:
        """A single group as the baseline also serves the sizes near its own, in one race."""
        rival = against or self.baseline_of(Series.of(m))
        sizes = self.series.get(rival, {})
        baseline = sizes.get(m["bits"])
        if (
            not baseline
            and self.is_own(rival)
            and len(self.results.settings.get("workers", ())) < 2
        ):
            baseline = next((sizes[bits] for bits in sizes if is_near(bits, m["bits"])), None)
        if baseline is None or baseline is m:
            return None
        return Match(m, baseline, ratio_between(m, baseline))

    def matches(self) -> Iterator[Match]:
        return filter(None, map(self.match, self.winners))

    def generic_contest(self) -> Iterator[Match]:
        """Yields the matches of random curves over random primes."""
        generic = (m for m in self.winners if Series.of(m) == Series("prime", m["genus"]))
        return filter(None, (self.match(m, Series("prime", 1)) for m in generic))

    def sides(self, bits: int) -> dict[int, list[Measurement]]:
        """The groups of each genus, fastest first. There are none at a size that has no family of
        chosen curves, since its best would not be the best of today."""
        present = [s for s in self.series if bits in self.series[s]]
        sides: dict[int, list[Measurement]] = {}
        for s in present if any(is_chosen(s.family) for s in present) else ():
            if not s.family.startswith("trace-zero"):
                sides.setdefault(s.genus, []).append(self.series[s][bits])
        return {genus: sorted(side, key=time_of) for genus, side in sorted(sides.items())}

    def best_contest(self) -> Iterator[Match]:
        for sides in map(self.sides, self.sizes):
            elliptic = sides.pop(1, None)
            for side in sides.values():
                if elliptic:
                    yield Match(side[0], elliptic[0], ratio_of_fastest(side, elliptic))

    def suite_contest(self) -> Iterator[Match]:
        """Each of a user's suites against the fastest built-in way on the same curves."""
        for m in self.winners:
            if m.get("suite") and (match := self.match(m, Series.of(m)._replace(suite=""))):
                yield match

    def warnings(self) -> list[str]:
        """The reasons, if there are any, not to trust the ratios."""
        found = self.results.warnings()
        if doubtful := sum(match.is_noisy for match in self.matches()):
            found.append(
                f'The ratios that are marked "noisy" ({doubtful} in all) are uncertain by more '
                f"than {TOLERANCE:.0%}, and cannot be trusted."
            )
        return found

    def cautions(self) -> list[str]:
        """The warnings, and what else a reader of one table could miss."""
        is_unequal = not self.results.by_security and any(s.genus > 2 for s in self.series)
        return self.warnings() + [WEAKER] * is_unequal
