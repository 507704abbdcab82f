"""Ratios of times, with 95% confidence intervals."""

import math
import statistics
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from hecc.timing.results import Measurement, ratios_by_round

# The 97.5% points of Student's t, from 1 degree of freedom up. The last also serves any more.
STUDENT = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262)


class Ratio(NamedTuple):
    value: float
    low: float = 0
    high: float = math.inf

    @property
    def is_bounded(self) -> bool:
        """Whether the ratio has an interval. Too few samples give none."""
        return self.high < math.inf

    def winner(self, numerator: str, denominator: str) -> str | None:
        """The name of the faster side, or None if the interval contains 1."""
        return numerator if self.high < 1 else denominator if self.low > 1 else None


def over_curves(ratios: Sequence[float], curves: int) -> Ratio:
    """Round r ran on curve r modulo `curves`. Each curve gives its median, so the curves are the
    independent samples. This is their geometric mean, with Student's interval."""
    logs = [math.log(statistics.median(ratios[i::curves])) for i in range(min(curves, len(ratios)))]
    mean = statistics.fmean(logs)
    if len(logs) < 2:
        return Ratio(math.exp(mean))
    t = STUDENT[min(len(logs) - 1, len(STUDENT)) - 1]
    reach = min(t * statistics.stdev(logs) / math.sqrt(len(logs)), 100)
    return Ratio(*(math.exp(mean + side * reach) for side in (0, -1, 1)))


def over_rounds(ratios: Sequence[float]) -> Ratio:
    """The median, between two order statistics. That assumes nothing of the distribution."""
    ordered, n = sorted(ratios), len(ratios)
    middle, ways = statistics.median(ordered), 1
    if n > 1000:  # the binomial distribution is normal by now
        outside = int(n / 2 - 0.98 * math.sqrt(n))
    else:
        terms = [1, *(ways := ways * (n - k) // (k + 1) for k in range(n // 2))]
        outside = sum(40 * total <= 2**n for total in accumulate(terms))
    return Ratio(middle, ordered[outside - 1], ordered[-outside]) if outside else Ratio(middle)


def ratio_between(numerator: Measurement, denominator: Measurement) -> Ratio:
    ratios, curves = ratios_by_round(numerator, denominator), numerator.get("curves", 1)
    return over_curves(ratios, curves) if curves > 1 else over_rounds(ratios)


def ratio_of_fastest(above: Sequence[Measurement], below: Sequence[Measurement]) -> Ratio:
    """The least time of one side over the least of the other. Its interval allows that a close
    second is really the fastest, which the same samples cannot tell."""
    pairs = [[ratio_between(a, b) for b in below] for a in above]
    return Ratio(*(min(max(pair[end] for pair in row) for row in pairs) for end in range(3)))
